//! Where a board meets the game: what the hand can work, and what the eye can read.

use derive_more::Deref;

use super::{Group, Net, Netlist};
use crate::{
    Level, Levels, Time, Word,
    wiring::{self, Bridge, Terminals},
};

/// A netlist's terminals, and what follows from them.
#[derive(Debug, Default, PartialEq, Eq, Deref)]
pub struct Ports {
    #[deref]
    pub(crate) terminals: Terminals<Net>,
    /// How long the wheel takes to go on by one step, if there is one.
    pub wheel: Option<Time>,
    /// Whole microseconds that are longer than any path through the board.
    pub patience: Time,
    /// Every net, singly or in a bus, in the order in which to show them.
    pub groups: Vec<Group>,
    /// The levels of the inputs' lines when all are active, and when none is.
    pub(crate) levels: [Word; 2],
}

impl Ports {
    /// The place of the FIRST switch among the inputs.
    pub const FIRST: usize = 18;
    /// The place of the reset.
    pub const RESET: usize = 19;
    /// The place of the button that spins the wheel.
    pub const SPIN: usize = 20;

    /// Whether the machine can be made to start.
    pub fn has_first(&self) -> bool {
        matches!(self.inputs.get(Self::FIRST), Some(Some(_)))
    }
}

/// A terminal that the hand works.
pub type Input = wiring::Input<Net>;

/// A terminal that the eye reads.
pub type Probe = wiring::Probe<Net>;

/// The cycles in which a board looks its discs up.
pub type Scan = wiring::Scan<Net>;

impl Probe {
    /// Whether it is active, if that is known.
    pub fn read(&self, levels: &Levels) -> Option<bool> {
        let is_led = self.ends[0] != self.ends[1];
        let holds = self.ends.map(|(net, high)| match levels.net(net) {
            Level::Floating if is_led => Some(false),
            level => level.value().map(|level| level == high),
        });
        if holds.contains(&Some(false)) { Some(false) } else { holds[0].and(holds[1]) }
    }

    /// Its end that is not on a rail, and the level there that makes it active.
    pub fn signal(&self, netlist: &Netlist) -> (Net, bool) {
        self.ends[usize::from(netlist.rail(self.ends[0].0).is_some())]
    }
}

impl Bridge<Net> {
    /// If it is a resistor to a rail, the net that it pulls, and whether that is up.
    pub fn pull(&self, netlist: &Netlist) -> Option<(Net, bool)> {
        let [a, b] = self.ends;
        let pull = netlist.rail(a).map(|high| (b, high)).or(netlist.rail(b).map(|high| (a, high)));
        pull.filter(|_| self.ohms > 0)
    }
}
