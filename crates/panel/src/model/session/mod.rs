//! One machine on the bench. Its game and its ROM are what the user has chosen, and the rest follows from those.

mod analysis;
mod bookmark;
mod hardware;
mod play;
mod transport;

use std::cell::OnceCell;

pub(crate) use bookmark::Bookmark;
use chip::{Bus, Circuit, Ports};
use game::Player;
use machine::{Lookup, Machine, Record, Rig, Setup, Status, Step, Stride};

use self::analysis::Analysis;
use super::{
    game::{Game, Run},
    own_board::OwnBoard,
    own_image::OwnImage,
    playback::Playback,
    socket::{Rom, Socket},
};

/// Something said in place of the step's own sentence, until the next action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    Refusal(String),
    Note(String),
    /// What was said when the machine came to rest, kept while its clock runs on.
    AtRest(String),
}

#[derive(Default)]
pub(crate) struct Session {
    pub(super) game: Game,
    pub(super) rom: Rom,
    /// The user's own board and image stay on offer while others are in use.
    pub(super) own_board: Option<OwnBoard>,
    pub(super) own_image: Option<OwnImage>,
    pub(crate) playback: Playback,
    pub(crate) remark: Option<Remark>,
    /// Whose starts the verdict covers, or `None` for both sides'.
    pub(crate) tested: Option<Player>,
    /// Set by a lesson that wants an answer before the next disc.
    pub(crate) locked: bool,
    socket: Socket,
    run: Run,
    analysis: OnceCell<Analysis>,
}

impl Session {
    pub(crate) fn socket(&self) -> &Socket {
        &self.socket
    }

    pub(crate) fn rom(&self) -> &Rom {
        &self.rom
    }

    pub(crate) fn own_image(&self) -> Option<&OwnImage> {
        self.own_image.as_ref()
    }

    pub(crate) fn record(&self) -> &Record {
        &self.run.record
    }

    /// The game at the moment on view.
    pub(crate) fn now(&self) -> &Machine {
        self.record().now()
    }

    /// The lookup whose circuit stays on view after its O has landed. Stepping on shows what follows.
    pub(crate) fn held_lookup(&self) -> Option<&Machine> {
        let now = self.now();
        let is_stepping =
            !self.is_running() && now.is_busy() && !matches!(now.last_step(), Step::Disc(..));
        self.record().last_lookup().filter(|_| !is_stepping)
    }

    /// The circuit on view. Every view that shows a level or an address reads it from this.
    pub(crate) fn circuit(&self) -> &Circuit {
        self.held_lookup().unwrap_or(self.now()).circuit()
    }

    /// That circuit one step earlier, by which the views show what has changed.
    pub(crate) fn before(&self) -> &Circuit {
        if self.is_at_opening() || self.held_lookup().is_some() {
            return self.circuit();
        }
        let stride =
            if self.now().last_step() == Step::Change { Stride::Change } else { Stride::Cycle };
        self.record()[self.record().index_before(stride)].circuit()
    }

    /// What is on the address bus, if that is known.
    pub(crate) fn live_address(&self) -> Option<u32> {
        self.circuit().bus(Bus::Address).value()
    }

    /// The board, with the chip that is in its socket.
    pub(crate) fn board(&self) -> &Rig {
        &self.game.rig
    }

    pub(crate) fn ports(&self) -> &Ports {
        self.now().circuit().netlist().ports()
    }

    /// The hardware at the moment on view.
    pub(crate) fn setup(&self) -> Setup {
        self.now().setup()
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
        for later in self.record().moments().skip(self.record().cursor()) {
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
            None if self.is_at_opening() => Record::new(self.record()[0].clone()).sentence(),
            None if self.run.moment() == 0 => {
                "The power has just come on. Until the first scan, the latches could hold anything."
                    .to_owned()
            }
            None => self.record().sentence(),
        }
    }

    /// The index of the moment at which a game opens, or 0 if the record has forgotten that.
    fn opening(&self) -> usize {
        self.run.opening.saturating_sub(self.record().forgotten())
    }

    pub(crate) fn is_at_opening(&self) -> bool {
        self.run.moment() == self.run.opening
    }

    /// The index of the first moment in the record that passes a test.
    fn first_moment(&self, test: impl Fn(&Machine) -> bool) -> Option<usize> {
        self.record().moments().position(test)
    }

    fn refuse(&mut self, reason: impl Into<String>) {
        self.remark = Some(Remark::Refusal(reason.into()));
    }
}
