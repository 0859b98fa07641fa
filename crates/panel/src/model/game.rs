//! A game as the user played it: the hardware that was switched on, and a log of their actions.

use board::Fault;
use chip::{Frequency, SpeedGrade};
use game::{Address, Player, Tile};
use machine::{Halt, Hand, IllegalMove, Machine, Record, Rig, Setup, Status, Stride};

use super::{own_board::OwnBoard, socket::Socket};

/// The most moments that are counted, before an action or in a link. Only an idle clock makes more.
pub(crate) const MAX_MOMENTS: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Game {
    /// The board, with the chip that is in its socket.
    pub(crate) rig: Rig,
    /// The file that the board came from, unless it is built in.
    pub(crate) own_board: Option<OwnBoard>,
    pub(crate) first: Player,
    /// For how many steps the wheel was spun, on a board that has one.
    pub(crate) spin: Option<u32>,
    /// These two override what the board's file gives.
    pub(crate) clock: Option<Frequency>,
    pub(crate) grade: Option<SpeedGrade>,
    /// What is wrong from the moment that the power goes on.
    pub(crate) faults: Vec<Fault>,
    pub(crate) hand: Hand,
    pub(crate) log: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// The human's tile. The machine's O follows from it, whoever puts that down.
    Play(Tile),
    /// A net is held high or low, or let go.
    Hold(String, Option<bool>),
    Pattern(Address),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) action: Action,
    /// How many moments after the action before it came. `None` means once the machine was at rest.
    pub(crate) wait: Option<usize>,
}

impl From<Action> for Entry {
    fn from(action: Action) -> Self {
        Self { action, wait: None }
    }
}

/// How far a game has got. Each disc that lands and each lookup counts one.
pub(crate) fn progress(machine: &Machine) -> usize {
    machine.discs().value().count_ones() as usize + machine.lookups().len()
}

/// Whether the machine has yet to answer, or its O to be put down.
pub(crate) fn awaits_reply(machine: &Machine) -> bool {
    matches!(machine.status(), Status::Spinning | Status::Scanning | Status::LampLit(_))
        && !machine.is_pattern()
}

impl Game {
    pub(crate) fn setup(&self, socket: &Socket) -> Setup {
        let usual = Setup::on(self.rig.clone(), socket.image.clone());
        Setup {
            encoding: socket.fit.encoding,
            first: if self.rig.ports().has_first() { self.first } else { Player::Human },
            spin: self.spin().unwrap_or(usual.spin),
            clock: self.clock.unwrap_or(usual.clock),
            grade: self.grade.unwrap_or(usual.grade),
            faults: self.faults.clone(),
            ..usual
        }
    }

    /// The spin, if the wheel opens this game.
    pub(crate) fn spin(&self) -> Option<u32> {
        self.spin.filter(|_| self.first == Player::Machine && self.rig.ports().wheel.is_some())
    }

    /// Takes out the faults that cannot be made on its board, and returns them.
    pub(crate) fn drop_impossible_faults(&mut self, socket: &Socket) -> Vec<Fault> {
        let netlist = self.setup(socket).sound_netlist().clone();
        let is_impossible = |fault: &mut Fault| !fault.is_held() && fault.spelt(&netlist).is_err();
        let mut lost: Vec<_> = self.faults.extract_if(.., is_impossible).collect();
        let netlist = self.setup(socket).netlist().unwrap_or_else(|_| {
            lost.extend(self.faults.extract_if(.., |fault| !fault.is_held()));
            netlist
        });
        lost.extend(
            self.faults
                .extract_if(.., |fault| fault.is_held() && netlist.find(fault.net()).is_err()),
        );
        self.log.retain(|entry| match &entry.action {
            Action::Hold(net, high) if netlist.find(net).is_err() => {
                lost.extend(high.map(|high| Fault::held(net, high)));
                false
            }
            _ => true,
        });
        lost
    }
}

/// A game, played on the circuit. All of it follows from the log.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) record: Record,
    /// When each entry of the log was acted on, counted from power-on. This hardware may not allow every move.
    pub(crate) moments: Vec<Option<usize>>,
    /// The moment at which the first scan, of the empty board, had ended.
    pub(crate) opening: usize,
    /// Why the first move that could not be played was refused.
    pub(crate) refusal: Option<(Tile, IllegalMove)>,
}

impl Default for Run {
    fn default() -> Self {
        Self::new(&Game::default(), &Socket::default(), None)
    }
}

impl Run {
    /// Plays a game whose faults can all be made. The machine's last turn is left unfinished at any
    /// [`progress`] that is given.
    pub(crate) fn new(game: &Game, socket: &Socket, stop: Option<usize>) -> Self {
        let mut machine = Machine::new(&game.setup(socket)).expect("every fault names a net");
        machine.set_hand(game.hand);
        let mut run =
            Self { record: Record::new(machine), moments: Vec::new(), opening: 0, refusal: None };
        if game.log.first().is_none_or(|entry| entry.wait.is_none()) {
            run.scan_empty_board();
        }
        for Entry { action, wait } in &game.log {
            let is_refused = run.refusal.is_some() && matches!(action, Action::Play(_));
            match wait {
                Some(moments) => {
                    run.advance_until(|run| run.moment() >= run.last_action() + moments, true)
                }
                None => run.advance_until(|_| false, false),
            }
            let is_done = !is_refused && run.act(action).is_ok();
            if let (Action::Play(tile), false, None) = (action, is_done, run.refusal) {
                run.refusal =
                    run.record.now().clone().press(*tile).err().map(|cause| (*tile, cause));
            }
            run.moments.push(is_done.then(|| run.moment()));
        }
        let has_stopped =
            |now: &Machine| awaits_reply(now) && stop.is_some_and(|stop| stop <= progress(now));
        run.advance_until(|run| has_stopped(run.record.now()), false);
        run
    }

    /// Lets a board with latches fill them, so that it starts with an address and not with unknowns.
    fn scan_empty_board(&mut self) {
        let now = self.record.now();
        let scan = now.rig().ports().scan.filter(|_| now.status() == Status::HumanToMove);
        for _ in 0..scan.map_or(0, |scan| scan.cycles) {
            self.record.forward(Stride::Cycle, &[]);
        }
        self.opening = self.moment();
    }

    /// Goes on, with the machine's O put down for it. Unless it `idles`, it also stops once it is at rest.
    fn advance_until(&mut self, is_far_enough: impl Fn(&Self) -> bool, idles: bool) {
        while !is_far_enough(self) {
            let now = self.record.now();
            let has_moved = match now.status() {
                Status::LampLit(tile) if !now.is_busy() => {
                    self.record.act(|machine| machine.play(tile)).is_ok()
                }
                _ => (idles || now.is_busy()) && self.record.step() != Halt::Idle,
            };
            if !has_moved {
                return;
            }
        }
    }

    /// Acts at the moment on view.
    pub(crate) fn act(&mut self, action: &Action) -> Result<(), IllegalMove> {
        self.record.act(|machine| {
            match action {
                Action::Play(tile) => machine.press(*tile)?,
                Action::Pattern(discs) => machine.set_discs(*discs),
                Action::Hold(name, high) => {
                    if let Ok(net) = machine.circuit().netlist().find(name) {
                        machine.hold(net, *high);
                    }
                }
            }
            Ok(())
        })
    }

    /// The moment on view, counted from power-on.
    pub(crate) fn moment(&self) -> usize {
        self.record.forgotten() + self.record.cursor()
    }

    /// The moment of the last action before the moment on view.
    pub(crate) fn last_action(&self) -> usize {
        self.moments.iter().flatten().copied().rfind(|&moment| moment <= self.moment()).unwrap_or(0)
    }

    /// Whether the machine has just come to rest, with no more to do until the human's next tile.
    pub(crate) fn has_just_settled(&self) -> bool {
        let (cursor, now) = (self.record.cursor(), self.record.now());
        let before = &self.record[cursor.saturating_sub(1)];
        !now.is_busy()
            && (self.moment() == self.opening
                || before.is_busy()
                || before.status() != now.status())
    }
}
