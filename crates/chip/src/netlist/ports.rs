//! Where a board meets the game: what the hand can work, and what the eye can read.

use derive_more::Deref;

use super::{Group, Net, Netlist};
use crate::{Level, Levels, Time, Word, wiring::Bridge};

/// What a board file says of a board beyond its ICs. `N` is a wiring's node, or a netlist's net.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terminals<N> {
    /// Whether the human presses buttons, rather than putting discs down.
    pub has_buttons: bool,
    /// The sensors or buttons whose contacts bounce, a bit each.
    pub bouncing: u32,
    /// Whether the reset is a switch, and nothing works it at power-on.
    pub has_manual_reset: bool,
    /// The net that the clock drives.
    pub clock: Option<N>,
    /// The 18 sensors or the 9 buttons, and then FIRST, the reset and SPIN at their own places.
    pub inputs: Vec<Option<Input<N>>>,
    /// The machine's nine lamps.
    pub lamps: Vec<Probe<N>>,
    /// The nine lamps for the human's tiles, if there are any.
    pub human_lamps: Vec<Probe<N>>,
    /// The lamp for the machine's win.
    pub win: Option<Probe<N>>,
    /// The lamp for a draw.
    pub draw: Option<Probe<N>>,
    /// The scan, if the file gives one.
    pub scan: Option<Scan<N>>,
    /// The resistors, and the switches that do more than tie a net to a rail.
    pub bridges: Vec<Bridge<N>>,
}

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input<N = Net> {
    /// The net that it is on.
    pub net: N,
    /// What it drives that net with when active and when not, unless it works a [`Bridge`].
    pub drives: Option<[Level; 2]>,
}

/// A terminal that the eye reads: an LED between two nets, or one net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe<N = Net> {
    /// It is active while each of these nets is at its level. They are the same if it is one net.
    pub ends: [(N, bool); 2],
}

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

/// A fixed number of cycles in which a board looks its discs up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scan<N = Net> {
    /// How many.
    pub cycles: u64,
    /// From the last cycle's rising edge to steady lamps, if the board file says.
    pub lamp_delay: Option<Time>,
    /// The two nets whose levels name each cycle.
    pub sequencer: Option<[N; 2]>,
}

impl Bridge<Net> {
    /// If it is a resistor to a rail, the net that it pulls, and whether that is up.
    pub fn pull(&self, netlist: &Netlist) -> Option<(Net, bool)> {
        let [a, b] = self.ends;
        let pull = netlist.rail(a).map(|high| (b, high)).or(netlist.rail(b).map(|high| (a, high)));
        pull.filter(|_| self.ohms > 0)
    }
}
