//! Random use of the window, with what must always hold checked after every action.

use chip::{Bus, Frequency};
use egui::{Key, Modifiers};
use egui_kittest::kittest::NodeT;
use game::{Player, Tile};
use machine::{Machine, Rig, Setup};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use table::Strategy as Rom;

use super::{LARGE, SMALL, User};
use crate::{
    link::Link,
    model::{playback::Speed, session::Session, socket::Socket},
    pages::{Page, Workspace},
};

const KEYS: &[&str] = &[
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "Space", "Left", "Right", "Up", "Down", "Home",
    "End", "N", "F", "B", "T", "T", "T", "M", "M", "M", "M", "D", "D", "Plus", "K", "K", "G", "C",
    "R", "U", "L", "H", "Tab", "Enter", "Escape",
];
/// The keys that play and travel in time, which are where most faults have been.
const GAME_KEYS: usize = 16;

#[derive(Clone, Copy, Debug)]
enum HandAction {
    Key(&'static str, bool),
    Click(Index),
    Hold(Index, Option<bool>),
    Clock(u32),
    Miswire(&'static str),
}

fn action() -> impl Strategy<Value = HandAction> {
    let key =
        |keys| (prop::sample::select(keys), any::<bool>()).prop_map(|(k, s)| HandAction::Key(k, s));
    prop_oneof![
        8 => key(&KEYS[..GAME_KEYS]),
        6 => key(KEYS),
        5 => any::<Index>().prop_map(HandAction::Click),
        1 => any::<(Index, Option<bool>)>().prop_map(|(net, high)| HandAction::Hold(net, high)),
        1 => prop::sample::select(&[1, 1, 11, 12][..]).prop_map(HandAction::Clock),
        1 => prop::sample::select(&["swap:A3,A5", "bridge:D0,D1", "open:U11.9"][..]).prop_map(HandAction::Miswire),
    ]
}

impl User {
    fn attempt(&mut self, action: HandAction) {
        match action {
            HandAction::Key(name, shift) => {
                let modifiers =
                    if shift && name.len() > 1 { Modifiers::SHIFT } else { Modifiers::NONE };
                self.0.key_press_modifiers(modifiers, Key::from_name(name).unwrap());
            }
            HandAction::Click(index) => {
                let nodes = self.names().map(|(_, node)| node);
                let controls =
                    nodes.filter(|node| node.accesskit_node().role() != egui::Role::Label);
                index.get(&controls.collect::<Vec<_>>()).click();
            }
            HandAction::Hold(index, high) => {
                let nets: Vec<_> = self.session().now().circuit().netlist().nets().collect();
                self.session().hold(*index.get(&nets), high);
            }
            HandAction::Miswire(fault) => self.session().add_fault(&fault.parse().unwrap()),
            HandAction::Clock(megahertz) => {
                let clock = Frequency::from_hertz(megahertz * 1_000_000).unwrap();
                self.session().rebuild(|setup| setup.clock = clock);
            }
        }
        self.0.run_steps(2);
        // Nothing may be written to disk, so a request for a path is dropped.
        self.app().documents.host = Default::default();
        self.0.step();
    }

    fn check_views(&mut self) {
        let machine = self.session().now().clone();
        if self.app().documents.workspace().page != Page::Machine || self.can_see("The logic probe")
        {
            return;
        }
        let position = machine.discs().position().filter(|_| !machine.is_pattern());
        for (tile, position) in Tile::all().filter_map(|tile| Some((tile, position?))) {
            let disc = position.at(tile).map_or("empty".into(), |it| Player::disc(it).to_string());
            self.sees(&format!("Tile {tile}: {disc}"));
        }
        let shown = self.session().last_lookup().unwrap_or(&machine);
        let address = shown.circuit().bus(Bus::Address).value();
        self.sees(&format!("Address {}:", address.map_or("unknown".into(), |it| it.to_string())));
        let texts = self.texts();
        let shown = |start: &str| texts.iter().find(|text| text.starts_with(start));
        for (number, lookup) in (1..).zip(machine.lookups()) {
            let reply = lookup.lamp.tile().map_or("none".into(), |tile| format!("O{tile}"));
            let card = shown(&format!("Lookup {number}:"));
            assert!(card.is_none_or(|card| card.ends_with(&reply)), "{card:?}: {lookup:?}");
        }
        let why = texts.iter().find(|text| text.contains(" holds ") && text.ends_with(':'));
        if let (Some(why), Some(lookup), false) = (why, machine.lookups().last(), machine.is_busy())
        {
            assert!(why.starts_with(&format!("Address {} ", lookup.address.unwrap())), "{why}");
        }
    }

    fn check_time(&mut self) {
        let circuit = self.session().record().latest().circuit();
        let cycles = circuit.clock().period().nanos() * (circuit.cycle() + 1) as f64;
        assert!(circuit.now().nanos() < cycles + 1e6, "{}", circuit.now());
    }

    fn check_link(&mut self) {
        let workspace = self.app().documents.workspace();
        let session = &workspace.session;
        let Ok(link) = Link::of(workspace) else {
            let is_own_table =
                session.socket().work().is_some() && Link::rules_in(session.socket()).is_none();
            let is_excused = is_own_table || is_tampered_with(session) || has_idled(session);
            let (reason, view) = (Link::of(workspace), session.now());
            let place = (view.last_step(), view.status(), view.circuit().now());
            assert!(is_excused, "{reason:?} at {place:?} of {:?}", view.setup());
            return;
        };
        let mut opened = Workspace::new(Session::new(Socket::built_in(Rom::Classic)));
        link.to_string().parse::<Link>().unwrap().open().unwrap().show(&mut opened);
        let mut view = session.now().clone();
        if session.is_moving() {
            view.run();
        }
        match workspace.page {
            Page::Ultimate => {
                assert_eq!(opened.ultimate.game.moves(), workspace.ultimate.game.moves())
            }
            _ => assert_eq!(opened.session.now().discs(), view.discs(), "{link}"),
        }
    }

    fn check_undoing_hardware(&mut self) {
        let mut session = self.session().clone();
        let (was, script) = (session.setup(), session.script());
        let before = session.record().latest().clone();
        let other = if was.rig == Rig::default() {
            "clockless".parse::<Rig>().unwrap()
        } else {
            Rig::default()
        };
        let fast = |setup: &mut Setup| setup.clock = "50MHz".parse().unwrap();
        session.rebuild(fast);
        session.rebuild(|setup| setup.rig = other);
        session.rebuild(|setup| (setup.rig, setup.clock) = (was.rig, was.clock));
        // A net that is held for part of a scan can have an effect that no replay has.
        if !is_tampered_with(self.session()) {
            assert_eq!(session.record().latest().discs(), before.discs(), "{script:?}");
        }
        assert!(before.is_pattern() || session.script().moves == script.moves, "{script:?}");
    }
}

/// Whether the record holds anything but a game on a healthy board with a built-in image.
fn is_tampered_with(session: &Session) -> bool {
    let is_plain = |moment: &Machine| {
        moment.faults().is_empty()
            && !moment.is_pattern()
            && moment.image() == session.socket().original()
    };
    let record = session.record();
    // Even letting go of a net that was not held makes the machine scan again.
    let mut pairs = record.moments().zip(record.moments().skip(1));
    !record.moments().all(is_plain)
        || pairs.any(|(a, b)| b.last_step() == machine::Step::Intervention && a.hand() == b.hand())
}

/// Whether the clock has been stepped while the machine had nothing to do.
fn has_idled(session: &Session) -> bool {
    let record = session.record();
    let mut pairs = record.moments().zip(record.moments().skip(1));
    pairs.any(|(before, after)| !before.is_busy() && after.last_step() == machine::Step::Change)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 8, max_shrink_iters: 0, failure_persistence: None, ..Default::default() })]

    /// The harness also fails on a missing glyph, and on a control with no name.
    #[test]
    fn any_use_leaves_the_views_the_link_and_the_game_in_step(
        size in prop::sample::select(vec![LARGE, SMALL, SMALL / 1.5]),
        speed in prop::sample::select(vec![Speed::default(), Speed::INSTANT]),
        deeds in prop::collection::vec(action(), 120),
    ) {
        let mut user = User::at(size);
        user.app().settings.speed = speed;
        for action in deeds {
            user.attempt(action);
            let session = user.session();
            prop_assert_eq!(session.record().latest().image(), session.socket().image());
            user.check_views();
            user.check_time();
            user.check_link();
            user.check_undoing_hardware();
        }
    }
}
