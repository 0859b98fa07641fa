//! What is on view, in the fragment of a URL: `first=machine&board=clockless&rom=beatable&moves=7,4`.
//!
//! Links that have been handed out must keep opening, so keys may be added but never changed.

mod keys;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use board::Fault;
use chip::{Frequency, SpeedGrade};
use game::{Address, Player, Tile};
use machine::{Halt, Hand, Lookup, Machine, Rig, Setup, Status, Step};
use table::{Strategy, Work, rules::Rules};
use ultimate::{Move, Position};

use crate::{
    lessons::Course,
    model::{
        script::{Conditions, Script, awaits_reply},
        session::Session,
        socket::{Origin, Socket},
        workshop::Way,
    },
    pages::{
        Page, Workspace,
        ultimate::game::{Game, Seat},
    },
};

/// More moments than lie between any disc and the end of the next whole scan.
const MAX_STEPS: usize = 200;

const NO_SUCH_INSTANT: &str = "A link would open this game, but with other levels on some nets. \
    Step on to the end of the next scan, and try again.";

/// A net that is held or let go.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Hold {
    net: String,
    high: Option<bool>,
    /// How many lookups come before it.
    after: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Link {
    page: Page,
    first: Player,
    board: Rig,
    /// The memory in the socket, if it is not the board's own.
    chip: Option<String>,
    rom: Strategy,
    /// These take the place of `rom`.
    rules: Option<Rules>,
    moves: Vec<Tile>,
    clock: Frequency,
    grade: SpeedGrade,
    hand: Hand,
    holds: Vec<Hold>,
    /// The swaps, bridges and lifted pins.
    wiring: Vec<Fault>,
    /// Whether the machine's last O is not down yet.
    waiting: bool,
    pattern: Option<Address>,
    /// The moment on view, counted from the landing of the last disc, unless the machine is at rest.
    step: Option<usize>,
    /// Whether `step` was counted in a game that began with a scan of the empty board.
    scanned: bool,
    ultimate: Vec<Move>,
    /// Who plays X and O in Ultimate, if not the usual players.
    seats: [Option<Seat>; 2],
    /// A lesson and one of its steps, in place of any game.
    lesson: Option<(usize, usize)>,
    /// Chooses the fault that a lesson hides.
    seed: Option<u32>,
}

/// The game that a link holds.
pub(crate) enum Linked {
    Small(Page, Box<Session>),
    Ultimate(Box<Game>),
    Lesson(Box<Course>),
}

impl Linked {
    /// Whether opening it would wipe a game that the user has begun.
    pub(crate) fn replaces_game(&self, workspace: &Workspace) -> bool {
        match self {
            Self::Small(..) => workspace.session.has_game(),
            Self::Ultimate(_) => !workspace.ultimate.game.moves().is_empty(),
            Self::Lesson(_) => false,
        }
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        if let Self::Small(_, session) = self { Some(session) } else { None }
    }

    /// Shows it, and leaves the other game as it is. A lesson is returned, to be shown over both.
    pub(crate) fn show(self, workspace: &mut Workspace) -> Option<Course> {
        match self {
            Self::Small(page, session) => {
                workspace.session.replace(*session);
                workspace.open_work();
                if Link::rules_in(workspace.session.socket()).is_some() {
                    workspace.make.workshop.piece_mut(Way::Rules).mark_linked();
                }
                workspace.page = page;
            }
            Self::Ultimate(game) => {
                (workspace.page, workspace.ultimate) = (Page::Ultimate, Default::default());
                workspace.ultimate.game = *game;
            }
            Self::Lesson(course) => return Some(*course),
        }
        None
    }
}

impl Link {
    pub(crate) fn rules_in(socket: &Socket) -> Option<&Rules> {
        if let Work::Rules(rules) = socket.work()? { Some(rules) } else { None }
    }

    pub(crate) fn of_lesson(course: &Course) -> Self {
        Self { lesson: Some(course.place()), seed: course.seed(), ..Self::default() }
    }

    /// A link that has been seen to open what is on view, or the reason why there is none.
    pub(crate) fn of(workspace: &Workspace) -> Result<Self, &'static str> {
        let Workspace { session, page, ultimate, .. } = workspace;
        if *page == Page::Ultimate {
            let seats = Player::BOTH.map(|side| Some(ultimate.game.seat(side)));
            let ultimate = ultimate.game.moves().to_vec();
            return Ok(Self { page: *page, ultimate, seats, ..Self::default() });
        }
        if !session.board().is_built_in() {
            return Err("A link can name only a built-in board.");
        }
        let socket = session.socket();
        let rules = Self::rules_in(socket).cloned();
        let rom = socket
            .strategy()
            .or(rules.as_ref().map(|_| Strategy::default()))
            .filter(|_| socket.edited() == 0);
        let rom =
            rom.ok_or("A link can hold only a built-in image or a list of rules, with no edits.")?;

        // A machine that is running is linked to where it will come to rest.
        let mut view = session.now().clone();
        if session.is_moving() {
            view.run();
        }
        let script = session.script_to(&view);
        let (setup, is_pattern) = (view.setup(), view.is_pattern());
        let mut link = Self {
            page: *page,
            first: setup.first,
            board: setup.rig.base().clone(),
            chip: (setup.rig != *setup.rig.base()).then(|| setup.rig.chip().to_owned()),
            rom,
            rules,
            clock: setup.clock,
            grade: setup.grade,
            hand: session.record().latest().hand(),
            holds: holds(&script),
            wiring: session.wiring_faults(),
            waiting: awaits_reply(&view) && !is_pattern,
            pattern: is_pattern.then(|| view.discs()),
            moves: script.moves.clone(),
            ..Self::default()
        };
        let is_view = |machine: &Machine| {
            same_game(machine, &view) && (session.is_moving() || same_instant(machine, &view))
        };
        let refusal = if script.conditions.iter().any(|each| each.image != *socket.chip()) {
            "This game was played with an edit that has since been undone, so a link would open another game."
        } else {
            "A net was held or let go in a way that a link cannot repeat, so it would open another game."
        };
        let reread: Self = link.to_string().parse().map_err(|_| refusal)?;
        let mut replay = reread.replay(true).map_err(|_| refusal)?;
        if !is_view(replay.now()) {
            // A game from an older link, or one begun at the moment of power-on, had no first scan.
            link.scanned = session.opening() > 0;
            replay = reread.replay(link.scanned).map_err(|_| refusal)?;
            let mut has_game = false;
            rewind(&mut replay);
            let mut steps = (0..=MAX_STEPS).map_while(|step| {
                (step == 0 || replay.step() != Halt::Idle).then(|| {
                    has_game |= same_game(replay.now(), &view);
                    is_view(replay.now())
                })
            });
            link.step = steps.position(|found| found);
            if link.step.is_none() {
                return Err(if has_game { NO_SUCH_INSTANT } else { refusal });
            }
        }
        Ok(link)
    }

    /// Plays the game afresh.
    pub(crate) fn open(&self) -> Result<Linked, String> {
        if let Some((lesson, step)) = self.lesson {
            return Ok(Linked::Lesson(Box::new(Course::new(lesson, step, self.seed))));
        }
        if self.page == Page::Ultimate {
            Position::after(&self.ultimate).map_err(|refusal| refusal.to_string())?;
            let usual = Game::default();
            let seat = |side: Player| self.seats[side as usize].unwrap_or(usual.seat(side));
            let mut game = Game::from_moves(&self.ultimate, Player::BOTH.map(seat));
            game.wait_for_user();
            return Ok(Linked::Ultimate(Box::new(game)));
        }
        let mut session = self.replay(self.scanned || self.step.is_none())?;
        if let Some(steps) = self.step {
            rewind(&mut session);
            (0..steps).for_each(|_| _ = session.step());
        } else if self.waiting {
            session.seek(usize::MAX);
        }
        Ok(Linked::Small(self.page, Box::new(session)))
    }

    fn replay(&self, scans_first: bool) -> Result<Session, String> {
        let mut session = Session::new(match &self.rules {
            Some(rules) => {
                Socket::new(Origin::Made(Arc::new(Work::Rules(rules.clone())), rules.table()))
            }
            None => Socket::built_in(self.rom),
        });
        session.set_hand(self.hand);
        let mut hardware = session.setup();
        let with_chip =
            self.chip.as_ref().map_or(Ok(self.board.clone()), |chip| self.board.with_chip(chip));
        (hardware.first, hardware.rig) =
            (self.first, with_chip.map_err(|error| error.to_string())?);
        (hardware.clock, hardware.grade) = (self.clock, self.grade);
        hardware.faults.clone_from(&self.wiring);
        Setup { faults: self.wiring.clone(), ..hardware.clone() }
            .netlist()
            .map_err(|error| error.to_string())?;
        session.set_hardware(&hardware);
        session.scans_first = scans_first;
        session.perform(|_| {}, &self.script(session.now())?);
        if let Some(&tile) = self.moves.get(session.now().human_moves().len()) {
            let refusal = session.now().clone().play(tile).err().map(|it| format!(": {it}"));
            return Err(format!("X{tile} cannot be played{}", refusal.unwrap_or_default()));
        }
        if let Some(discs) = self.pattern {
            session.set_pattern(discs);
        }
        Ok(session)
    }

    fn script(&self, machine: &Machine) -> Result<Script, String> {
        let netlist = machine.circuit().netlist();
        let mut conditions = vec![Conditions::of(machine); Tile::all().count()];
        let mut holds: Vec<_> = self.holds.iter().collect();
        holds.sort_by_key(|hold| hold.after);
        for hold in holds {
            let net = netlist.name(netlist.find(&hold.net).map_err(|error| error.to_string())?);
            for Conditions { faults, .. } in conditions.iter_mut().skip(hold.after) {
                faults.retain(|fault| fault.net() != net);
                faults.extend(hold.high.map(|high| Fault::held(net, high)));
            }
        }
        // Each turn of the human brings three steps of progress: X, the lookup and O.
        let lookups = self.moves.len() + usize::from(self.first == Player::Machine);
        let stop = self.waiting.then(|| (self.moves.len() + 2 * lookups).saturating_sub(1));
        Ok(Script { moves: self.moves.clone(), conditions, stop })
    }
}

/// Each change to the nets that are held.
fn holds(script: &Script) -> Vec<Hold> {
    let (mut holds, mut before) = (Vec::new(), &[][..]);
    for (after, Conditions { faults, .. }) in script.conditions.iter().enumerate() {
        let hold = |fault: &Fault, high| Hold { net: fault.net().to_owned(), high, after };
        let is_gone = |old: &&Fault| faults.iter().all(|new| new.net() != old.net());
        holds.extend(before.iter().filter(is_gone).map(|old| hold(old, None)));
        let new = faults.iter().filter(|new| !before.contains(new));
        holds.extend(new.map(|new| hold(new, Some(new.is_high()))));
        before = faults;
    }
    holds
}

/// Goes back to the landing of the last disc.
fn rewind(session: &mut Session) {
    let landed =
        session.record().moments().rposition(|it| matches!(it.last_step(), Step::Disc(..)));
    session.seek(landed.unwrap_or(0));
}

fn same_game(a: &Machine, b: &Machine) -> bool {
    let facts = |machine: &Machine| {
        let read = |it: &Lookup| (it.discs, it.address, it.byte, it.lamp);
        let status = match machine.status() {
            Status::Reaching(_) => Status::HumanToMove,
            status => status,
        };
        let lookups: Vec<_> = machine.lookups().iter().map(read).collect();
        (machine.discs(), status, lookups, machine.faults())
    };
    facts(a) == facts(b)
}

/// Whether every net is the same. That leaves only the wait for the end of a cycle to tell apart.
fn same_instant(replayed: &Machine, view: &Machine) -> bool {
    replayed.circuit().levels() == view.circuit().levels()
        && (view.last_step() != Step::CycleEnd || replayed.last_step() == Step::CycleEnd)
}
