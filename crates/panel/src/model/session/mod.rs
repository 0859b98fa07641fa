//! One machine on the bench: its image, its game, and every action that the views can take.

mod hardware;
mod opening;
mod transport;

use chip::{Bus, Circuit, Net, Ports, Problem};
use game::{Address, Player, Tile};
use machine::{
    Halt, Hand, IllegalMove, Lookup, Machine, Record, Rig, Setup, Status, Step, Stride,
    verify::{self, Game, Report},
};
use rom::report::Grader;
use table::grade::Finding;

use self::opening::power_on;
use super::{
    playback::Playback,
    script::{Conditions, Script, awaits_reply, progress},
    socket::Socket,
};
use crate::words::sentence;

/// Something said in place of the step's own sentence, until the next action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    Refusal(String),
    Note(String),
    /// What was said when the machine came to rest, kept while its clock runs on.
    AtRest(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Session {
    socket: Socket,
    record: Record,
    /// The index of the moment at which the first scan, of the empty board, has ended.
    opening: usize,
    /// Whether that scan is made. A link from version 0.1.0 counts its steps without it.
    pub(crate) scans_first: bool,
    pub(crate) playback: Playback,
    pub(crate) remark: Option<Remark>,
    /// Whose starts the verdict covers, or `None` for both sides'.
    pub(crate) tested: Option<Player>,
    /// Set by a lesson that wants an answer before the next disc.
    pub(crate) locked: bool,
    /// A game that the present hardware could not repeat, kept so that other hardware can.
    interrupted: Option<Script>,
    /// The conditions of each lookup, for when the record has forgotten it.
    remembered: Vec<Conditions>,
    /// The last board that came from a file, which stays on offer beside the built-in ones.
    loaded: Option<Rig>,
    /// The verdict, and what it was reached on.
    verdict: Option<((Setup, Option<Player>), Report)>,
}

impl Session {
    pub(crate) fn new(socket: Socket) -> Self {
        let mut setup = Setup::new(socket.chip().clone());
        setup.encoding = socket.encoding();
        let mut session = Self {
            record: power_on(setup, Hand::default()).0,
            opening: 0,
            scans_first: true,
            socket,
            playback: Playback::default(),
            remark: None,
            tested: None,
            locked: false,
            interrupted: None,
            remembered: Vec::new(),
            loaded: None,
            verdict: None,
        };
        session.scan_empty_board();
        session
    }

    /// With no latches the address moves on as soon as the machine's O lands. Until the human's next
    /// disc, this is the moment of the lookup that chose that O, unless the user is stepping.
    pub(crate) fn last_lookup(&self) -> Option<&Machine> {
        let (now, ports) = (self.now(), self.ports());
        let lookup = now
            .lookups()
            .last()
            .filter(|_| ports.scan.is_none() && !ports.has_buttons && !now.is_pattern())?;
        let with_reply =
            lookup.discs.value() | 1 << Address::line(Player::Machine, lookup.lamp.tile()?);
        let then = self.record.moments().find(|it| it.lookups().last() == Some(lookup))?;
        let is_unchanged = then.faults() == now.faults() && then.image() == now.image();
        (now.discs().value() == with_reply && is_unchanged && (self.is_running() || !now.is_busy()))
            .then_some(then)
    }

    pub(crate) fn socket(&self) -> &Socket {
        &self.socket
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    /// The machine at the moment on view.
    pub(crate) fn now(&self) -> &Machine {
        self.record.now()
    }

    /// The circuit one step earlier, by which the views show what has changed.
    pub(crate) fn before(&self) -> &Circuit {
        if self.is_at_opening() {
            return self.now().circuit();
        }
        let stride =
            if self.now().last_step() == Step::Change { Stride::Change } else { Stride::Cycle };
        self.record[self.record.index_before(stride)].circuit()
    }

    pub(crate) fn board(&self) -> Rig {
        self.now().rig().clone()
    }

    /// The boards that can be chosen.
    pub(crate) fn boards(&self) -> Vec<Rig> {
        Rig::built_in().into_iter().chain(self.loaded.clone()).collect()
    }

    pub(crate) fn ports(&self) -> &Ports {
        self.now().circuit().netlist().ports()
    }

    /// If the board does not have our address map, a sentence that says so.
    pub(crate) fn lacks_map(&self) -> Option<String> {
        let board = self.board().full_name();
        (!self.socket.has_our_map()).then(|| {
            format!(
                "This view needs our address map, and {board} does not read its memory that way."
            )
        })
    }

    /// What is on the address bus, if that is known and in the half of the memory that is on view.
    pub(crate) fn live_address(&self) -> Option<Address> {
        let value = self.now().circuit().bus(Bus::Address).value()?;
        Address::new(value.checked_sub(self.board().first_address())?)
    }

    /// The lookup that the moment on view belongs to: the one under way, or else the last.
    pub(crate) fn lookup(&self) -> Option<Lookup> {
        let mut machine = self.now().clone();
        while machine.status() == Status::Scanning && machine.step() {}
        machine.lookups().last().copied()
    }

    /// The lookups made by the moment on view, and then those that follow from them in the record.
    pub(crate) fn lookups(&self) -> &[Lookup] {
        let mut all = self.now().lookups();
        for later in self.record.moments().skip(self.record.cursor()) {
            if later.is_pattern() != self.now().is_pattern() || !later.lookups().starts_with(all) {
                break;
            }
            all = later.lookups();
        }
        all
    }

    /// What to say about the moment on view.
    pub(crate) fn sentence(&self) -> String {
        match &self.remark {
            Some(Remark::Refusal(text) | Remark::Note(text) | Remark::AtRest(text)) => text.clone(),
            None if self.is_at_opening() => Record::new(self.record[0].clone()).sentence(),
            None if self.record.cursor() == 0 && self.opening() > 0 => {
                "The power has just come on. Until the first scan, the latches could hold anything."
                    .to_owned()
            }
            None => self.record.sentence(),
        }
    }

    /// The hardware at the moment on view, with the latest image.
    pub(crate) fn setup(&self) -> Setup {
        let mut setup = self.now().setup();
        (setup.image, setup.encoding) = (self.socket.chip().clone(), self.socket.encoding());

        setup
    }

    /// The result of playing every game on this hardware. It is redone whenever that changes.
    pub(crate) fn report(&mut self) -> &Report {
        let mut setup = self.setup();
        setup.first = Player::default();
        let key = (setup, self.tested);
        self.verdict.take_if(|(old, _)| *old != key);
        let socket = &self.socket;
        &self.verdict.get_or_insert_with(|| (key.clone(), examine(socket, &key.0, key.1))).1
    }

    /// The whole of the user's game, whatever moment of it is on view.
    pub(crate) fn script(&self) -> Script {
        self.interrupted.clone().unwrap_or_else(|| {
            // A pattern ends a game, which stays in the record before it.
            let latest = self.record.latest();
            let game = self.record.moments().rfind(|moment| !moment.is_pattern()).unwrap_or(latest);
            let mut script = self.script_to(game);
            script.conditions.extend(latest.is_pattern().then(|| Conditions::of(latest)));
            script
        })
    }

    /// The game that leads to one of the record's moments.
    pub(crate) fn script_to(&self, machine: &Machine) -> Script {
        Script::of(&self.record, machine, &self.remembered)
    }

    /// Whether the user has put any disc down.
    pub(crate) fn has_game(&self) -> bool {
        self.record.latest().is_pattern() || !self.script().moves.is_empty()
    }

    /// Starts a game with the latest hardware and hand, but for `change`.
    pub(crate) fn new_game(&mut self, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.setup();
        setup.faults = self.record.latest().faults();
        change(&mut setup);
        (self.record, self.remark) = power_on(setup, self.record.latest().hand());
        (self.interrupted, self.scans_first) = (None, true);
        self.scan_empty_board();
        self.resume();
    }

    /// Starts a game, and plays as many of these tiles as it allows at once.
    pub(crate) fn replay(&mut self, change: impl FnOnce(&mut Setup), tiles: &[Tile]) {
        let conditions = vec![Conditions::of(self.record.latest())];
        self.perform(change, &Script { moves: tiles.to_vec(), conditions, stop: None });
        self.arrive_at(usize::MAX);
    }

    /// Plays a script on a new machine.
    pub(crate) fn perform(&mut self, change: impl FnOnce(&mut Setup), script: &Script) {
        let (mut setup, Conditions { faults, image }) =
            (self.setup(), script.conditions(0).clone());
        (setup.faults, setup.image) = ([self.wiring_faults(), faults].concat(), image);
        change(&mut setup);
        (self.record, self.remark) = power_on(setup, self.record.latest().hand());
        self.interrupted = None;
        self.scan_empty_board();
        script.play(&mut self.record);
    }

    /// Changes the hardware, plays the whole game again on it, and goes back to the place on view.
    pub(crate) fn rebuild(&mut self, change: impl FnOnce(&mut Setup)) {
        self.rebuild_from(self.script(), change);
    }

    fn rebuild_from(&mut self, script: Script, change: impl FnOnce(&mut Setup)) {
        let (now, latest) = (self.now().clone(), self.record.latest().clone());
        // The last turn of an interrupted game stands for all the turns that it kept back.
        let is_at_end = !self.record.is_in_past()
            || self.interrupted.is_some() && now.human_moves() == latest.human_moves();
        self.perform(change, &script);
        let repeated = self.script_to(self.record.latest());
        // A pattern's conditions come after the game's own, and so never match.
        let differs =
            if latest.is_pattern() { repeated.moves != script.moves } else { repeated != script };
        self.interrupted = differs.then_some(script);
        if latest.is_pattern() {
            self.record.change(|machine| machine.set_discs(latest.discs()));
            self.record.run();
        }
        let is_same_place = |moment: &Machine| {
            moment.is_pattern() == now.is_pattern() && progress(moment) == progress(&now)
        };
        let place = self.record.moments().position(is_same_place).filter(|_| !is_at_end);
        self.arrive_at(place.map_or(usize::MAX, |place| place.max(self.opening())));
    }

    /// Goes from the opening to this moment, unless a breakpoint comes first.
    fn arrive_at(&mut self, index: usize) {
        let index = index.min(self.record.moments().len() - 1);
        self.record.seek(self.opening().min(index));
        while self.record.cursor() < index {
            if let Halt::Hit(hit) = self.record.forward(Stride::Change, &self.playback.breakpoints)
                && self.record.cursor() <= index
            {
                return self.stop_at(hit);
            }
        }
        self.record.seek(index);
    }

    /// A game cannot change who started it, but a pattern can be looked up either way.
    pub(crate) fn set_first(&mut self, first: Player) {
        if first == Player::Machine && !self.ports().has_first() {
            return self.refuse("This board has no switch that makes the machine start.");
        }
        let pattern = self.now().is_pattern().then(|| self.now().discs());
        self.new_game(|setup| setup.first = first);
        if let Some(discs) = pattern {
            self.set_pattern(discs);
        }
    }

    /// Takes another session's place, and keeps any board from a file on offer.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(crate) fn replace(&mut self, other: Self) {
        *self = Self { loaded: self.loaded.clone(), ..other };
    }

    fn refuse(&mut self, reason: &str) {
        self.remark = Some(Remark::Refusal(reason.to_owned()));
    }

    /// Plays the game that shows a finding, and goes back to the bad lookup.
    pub(crate) fn show_finding(&mut self, finding: &Finding) {
        self.replay(|setup| setup.first = finding.first, &finding.moves);
        let index = finding.after - usize::from(finding.first == Player::Human);
        let made = self.record.moments().position(|moment| moment.lookups().len() > index);
        self.look();
        self.arrive_at(made.unwrap_or(usize::MAX));
    }

    /// Plays a game, says what it shows, and goes back to where the problem arose if it is one.
    pub(crate) fn show_defect(&mut self, game: &Game, text: String, problem: Option<&Problem>) {
        self.replay(|setup| setup.first = game.first, &game.moves);
        let has_it = |moment: &Machine| {
            moment
                .circuit()
                .problems()
                .iter()
                .any(|seen| problem.is_some_and(|it| it.is_like(seen)))
        };
        let arose = self.record.moments().position(has_it);
        self.look();
        self.arrive_at(arose.unwrap_or(usize::MAX));
        self.remark = Some(Remark::Note(text));
    }

    /// Goes to the moment at which a lookup had just been made.
    pub(crate) fn seek_lookup(&mut self, lookup: &Lookup) {
        let made = self.record.moments().position(|moment| moment.lookups().contains(lookup));
        match made {
            Some(index @ 1..) => self.seek(index),
            _ => self
                .refuse("The clock has run for so long that the record has forgotten that lookup."),
        }
    }

    /// A click on a tile: a move in a game, or the next disc for that tile in a pattern.
    pub(crate) fn touch(&mut self, tile: Tile) {
        if self.locked {
            self.refuse("The board waits while the lesson asks its question.");
        } else if self.now().is_pattern() {
            let [x, o] = Player::BOTH.map(|player| 1 << Address::line(player, tile));
            // Empty, X, O and both count in binary.
            self.flip_lines(if self.now().discs().value() & x == 0 { x } else { x | o });
        } else {
            self.play(tile);
        }
    }

    fn play(&mut self, tile: Tile) {
        let cursor = self.record.cursor();
        let was_in_past = self.record.is_in_past();
        if was_in_past && self.now().is_busy() {
            // In the past, the tile takes the place of the move that the machine is answering.
            let turn =
                (0..=cursor).rfind(|&index| self.record[index].status() == Status::HumanToMove);
            self.record.seek(turn.unwrap_or(cursor));
        }
        // Someone quicker than the viewing speed should not have to wait for it. A tile that is
        // refused changes nothing, so it is tried on a copy first.
        let mut copy = self.now().clone();
        copy.set_hand(self.record.latest().hand());
        if !matches!(copy.status(), Status::Reaching(_)) {
            copy.run();
        }
        let tried = copy.press(tile);
        while tried.is_ok()
            && self.now().is_busy()
            && !matches!(self.now().status(), Status::Reaching(_))
        {
            match self.record.forward(Stride::Move, &self.playback.breakpoints) {
                Halt::Hit(breakpoint) => return self.stop_at(breakpoint),
                Halt::Idle => break,
                Halt::Arrived => {}
            }
        }
        if let Err(refusal) = tried.and_then(|()| self.record.act(|machine| machine.press(tile))) {
            self.record.seek(cursor);
            // What the copy found lies ahead, and is not on view yet.
            let refusal = match (refusal, self.now().discs().position()) {
                (IllegalMove::Taken { .. }, Some(discs)) if discs.at(tile).is_some() => refusal,
                _ if self.now().is_busy() && awaits_reply(self.now()) => IllegalMove::MachinesTurn,
                _ => refusal,
            };
            self.remark = Some(Remark::Refusal(sentence(refusal)));
            return;
        }
        (self.remark, self.interrupted, self.opening) = (None, None, self.opening.min(cursor));
        self.resume();
        if matches!(self.now().status(), Status::Reaching(_))
            && let Halt::Hit(breakpoint) =
                self.record.forward(Stride::Move, &self.playback.breakpoints)
        {
            self.stop_at(breakpoint);
        }
    }

    /// Ends the game, and looks this pattern of discs up.
    pub(crate) fn set_pattern(&mut self, discs: Address) {
        if self.ports().has_buttons {
            return self.refuse("A button machine has no discs to set out in a pattern.");
        }
        self.intervene(|machine| machine.set_discs(discs));
        while self.now().is_busy() {
            match self.record.forward(Stride::Move, &self.playback.breakpoints) {
                Halt::Hit(breakpoint) => return self.stop_at(breakpoint),
                Halt::Idle => break,
                Halt::Arrived => {}
            }
        }
    }

    /// Flips some address lines of the discs on view, and looks the pattern up.
    pub(crate) fn flip_lines(&mut self, lines: u32) {
        self.set_pattern(Address::new(self.now().discs().value() ^ lines).unwrap_or_default());
    }

    pub(crate) fn hold(&mut self, net: Net, high: Option<bool>) {
        self.intervene(|machine| machine.hold(net, high));
        self.resume();
    }

    /// The hand is a setting, and no part of the game, so changing it in the past starts no new future.
    pub(crate) fn set_hand(&mut self, hand: Hand) {
        if self.record.latest().hand() != hand {
            let cursor = self.record.is_in_past().then(|| self.record.cursor());
            self.record.seek(usize::MAX);
            self.record.change(|machine| machine.set_hand(hand));
            self.record.seek(cursor.unwrap_or(usize::MAX));
            if cursor.is_none() {
                self.resume();
            }
        }
    }

    fn intervene(&mut self, action: impl FnOnce(&mut Machine)) {
        let kept = self.interrupted.take().filter(|_| !self.record.is_in_past());
        self.opening = self.opening.min(self.record.cursor());
        self.record.change(action);
        self.interrupted = kept.map(|kept| Script { conditions: self.script().conditions, ..kept });
        self.remark = None;
    }
}

fn examine(socket: &Socket, setup: &Setup, tested: Option<Player>) -> Report {
    let file = socket.file().map(|file| &file.dump);
    let grader = |setup| Grader { first: tested, ..socket.fit().grader(setup, file) };
    let mut original = setup.clone();
    original.image = socket.fit().image.clone();
    let mut report = verify::examine(setup, &grader(setup)).expect("every fault names a net");
    if socket.edited() > 0 {
        // The user's own edits are no fault of the chip.
        report.image.diagnosis = verify::diagnose(&original, &grader(&original));
    }
    report
}
