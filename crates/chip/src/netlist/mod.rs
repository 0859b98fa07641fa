//! Which pin joins which net. The simulator, the chip view and every export read this.
//!
//! A [`Wiring`](crate::wiring::Wiring) is compiled to a [`Netlist`], which never changes.

mod compile;
mod group;
mod levels;
mod paths;
mod ports;
pub(crate) mod units;

pub use compile::TooLarge;
pub use group::Group;
pub use levels::Levels;
pub use paths::nets_leading_to;
pub use ports::{Input, Ports, Probe, Scan};

use std::{collections::HashSet, sync::Arc};

use derive_more::Deref;

use self::units::{Junction, Unit};
use crate::{Bus, Identity, Level, Pin, SpeedGrade, Time, memo::Memo, names, wiring::Device};

/// A name that no net on the board has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this board has no net named {name:?}; its nets are {nets}")]
pub struct UnknownNet {
    name: String,
    nets: String,
}

/// How many words hold the levels of a board, at 32 lines each.
pub(crate) const WORDS: usize = 32;
/// The unit whose lines are the sensors, the buttons and the switches.
pub(crate) const OUTSIDE: usize = 0;
/// The unit whose one line is the clock.
pub(crate) const CLOCK: usize = 1;
/// The unit whose lines are 0 V and +5 V.
pub(crate) const RAILS: usize = 2;

/// One net of a [`Netlist`]. It means nothing on another board.
// It is known by where its level is kept: on an output line of the unit that decides it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Net {
    pub(crate) unit: u8,
    pub(crate) word: u8,
    pub(crate) line: u8,
}

/// What a pin is soldered to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    /// A signal net.
    Net(Net),
    /// 0 V.
    Ground,
    /// +5 V.
    Supply,
    /// Nothing.
    Open,
}

impl Wire {
    /// Its net, if it is on a signal net.
    pub fn net(self) -> Option<Net> {
        if let Self::Net(net) = self { Some(net) } else { None }
    }
}

/// One bit that a flip-flop or a counter stores, and that can reach a lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlipFlop {
    /// Its place among [`Netlist::parts`].
    pub part: usize,
    /// Whether its clear or its preset is on the net of the game's reset.
    pub has_reset: bool,
    pub(crate) unit: usize,
    pub(crate) bit: u32,
}

/// A device in a netlist.
#[derive(Debug, PartialEq, Eq, Deref)]
pub struct Part {
    #[deref]
    pub(crate) device: Arc<Device>,
    wires: Vec<Wire>,
    /// For each pin that is an output, the line that holds what it drives.
    outputs: Vec<Option<Net>>,
    /// The bits of what it stores that no reset reaches. They power up low.
    pub starts_low: u32,
    /// The bits of what it stores that can reach a lamp.
    pub watched: u32,
    /// Whether both of its power pins are on their rails. If not, its outputs are unknown.
    pub has_power: bool,
}

impl Part {
    /// The name on the schematic, such as `U11`.
    pub fn reference(&self) -> &str {
        &self.reference
    }

    /// What one of its pins is soldered to.
    pub fn wire(&self, pin: &Pin) -> Wire {
        self.wires[usize::from(pin.number()) - 1]
    }

    /// What is on the pin of this name, if it has one.
    pub fn wire_on(&self, name: &str) -> Option<Wire> {
        Some(self.wire(self.part_type().pin(name)?))
    }

    /// The line that holds what a pin drives, if it is an output.
    pub(crate) fn output_line(&self, pin: &Pin) -> Option<Net> {
        self.outputs[usize::from(pin.number()) - 1]
    }

    /// Whether an output can ever drive its net, with the part's inputs tied as they are.
    pub(crate) fn can_drive(&self, output: &Pin) -> bool {
        let tie = |pin: &Pin| match self.wire(pin) {
            Wire::Ground => Some(false),
            Wire::Supply => Some(true),
            _ => None,
        };
        [Level::Low, Level::High]
            .into_iter()
            .any(|level| self.part_type().can_be(output, level, tie))
    }

    /// Every pin and what it is soldered to, pin 1 first.
    pub fn pins(&self) -> impl Iterator<Item = (&Pin, Wire)> {
        self.part_type().pins().iter().zip(self.wires.iter().copied())
    }

    /// The place among its pins of the one with this name or number.
    pub fn find_pin(&self, typed: &str) -> Option<usize> {
        let by_number = typed.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let by_name = names::find(self.pins().map(|(pin, _)| pin.name()), typed);
        by_name.or(by_number).filter(|&at| at < self.wires.len())
    }
}

/// The parts of a board, and the nets that join them.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Netlist {
    /// Each signal net, with its name.
    nets: Vec<(Net, String)>,
    identifiers: Memo<Vec<String>>,
    parts: Vec<Part>,
    /// Which of the parts is the memory.
    memory: Option<usize>,
    buses: [Vec<Net>; Bus::ALL.len()],
    /// Each bus as runs of neighbouring lines: the first net of a run, and its length.
    pub(crate) bus_runs: [Vec<(Net, u8)>; Bus::ALL.len()],
    pub(crate) ports: Ports,
    pub(crate) units: Vec<Unit>,
    pub(crate) junctions: Vec<Junction>,
    /// The nets that lie in a loop with no clocked input in it, and so could oscillate.
    pub(crate) loops: Vec<Net>,
    /// The nets that follow the memory's outputs with no clock's edge between, and so glitch as those do.
    pub(crate) after_memory: Vec<Net>,
    flip_flops: Vec<FlipFlop>,
    /// In each word of the levels, the lines whose nets can reach a lamp.
    pub(crate) watched: [u32; WORDS],
}

impl Netlist {
    /// The parts, in the order of their references.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The stored bits that can reach a lamp, but for those of latches.
    pub fn flip_flops(&self) -> &[FlipFlop] {
        &self.flip_flops
    }

    /// Every signal net, from the inputs towards the lamps.
    pub fn nets(&self) -> impl Iterator<Item = Net> + '_ {
        self.nets.iter().map(|entry| entry.0)
    }

    /// Their names, in the same order.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.nets.iter().map(|entry| entry.1.as_str())
    }

    /// The net's name, such as `A6` or `/CE`. It is empty for a net of another board.
    pub fn name(&self, net: Net) -> &str {
        match self.rail(net) {
            Some(true) => "VCC",
            Some(false) => "GND",
            None => self.nets.iter().find(|entry| entry.0 == net).map_or("", |entry| &entry.1),
        }
    }

    /// Finds a net by name, in any case. The `/` of an active-low net may be left out.
    ///
    /// If no net has the name, it may be that of a pin of the memory, or of any pin as in `U11.9`.
    pub fn find(&self, name: &str) -> Result<Net, UnknownNet> {
        let named = names::find(self.names(), name);
        let on_pin = || {
            let (part, name) = match name.rsplit_once('.') {
                Some((reference, pin)) => (
                    self.parts.iter().find(|it| it.reference.eq_ignore_ascii_case(reference))?,
                    pin,
                ),
                None => (self.memory()?, name),
            };
            part.wires[part.find_pin(name)?].net()
        };
        let is_bare_number = name.parse::<usize>().is_ok();
        let found =
            named.map(|at| self.nets[at].0).or_else(|| on_pin().filter(|_| !is_bare_number));
        found.ok_or_else(|| {
            let nets = names::summary(self.names());
            UnknownNet { name: name.to_owned(), nets }
        })
    }

    /// The nets of a bus, least significant first. It is empty if the board has no such bus.
    pub fn bus(&self, bus: Bus) -> &[Net] {
        &self.buses[bus as usize]
    }

    /// Whether the net is driven from outside the ICs: by the clock, a switch or a sensor.
    pub fn is_input(&self, net: Net) -> bool {
        matches!(usize::from(net.unit), OUTSIDE | CLOCK)
    }

    /// Whether a change of the net can reach a lamp.
    pub fn is_watched(&self, net: Net) -> bool {
        self.watched[usize::from(net.word)] >> net.line & 1 == 1
    }

    /// Where the board meets the game.
    pub fn ports(&self) -> &Ports {
        &self.ports
    }

    /// The part that holds the table.
    pub fn memory(&self) -> Option<&Part> {
        self.parts.get(self.memory?)
    }

    /// The access time of its memory. `grade` counts only for a memory that comes in those grades.
    pub fn access_time(&self, grade: SpeedGrade) -> Time {
        let identity = self.memory().map(|memory| &memory.identity);
        let marked = identity.filter(|it| it.speed_grade().is_none()).and_then(Identity::timing);
        marked.map_or(grade.access_time(), |timing| timing.access)
    }

    /// Every pin on a net, with its part.
    pub fn connections(&self, net: Net) -> impl Iterator<Item = (&Part, &Pin)> {
        self.parts.iter().flat_map(move |part| {
            let on_net = part.pins().filter(move |&(_, wire)| wire == Wire::Net(net));
            on_net.map(move |(pin, _)| (part, pin))
        })
    }

    /// The outputs on a net, or else all its other pins, each as `U11 pin 9`.
    pub fn pins_on(&self, net: Net, are_outputs: bool) -> Vec<String> {
        let pins = self.connections(net).filter(|(_, pin)| pin.output().is_some() == are_outputs);
        pins.map(|(part, pin)| format!("{} pin {}", part.reference, pin.number())).collect()
    }

    /// If the net is one of the rails, whether it is the high one.
    pub fn rail(&self, net: Net) -> Option<bool> {
        let rails = self.units.get(RAILS).filter(|_| usize::from(net.unit) == RAILS)?;
        Some(net.line > rails.shift)
    }

    /// The net's name as VCD and Verilog allow it: `/CE` becomes `CE_n`. No two are the same.
    pub fn identifier(&self, net: Net) -> &str {
        let identifiers = self.identifiers.get(|| {
            let mut taken = HashSet::new();
            self.names().map(|name| names::identifier(name, &mut taken)).collect()
        });
        self.nets().position(|other| other == net).map_or("", |at| &identifiers[at])
    }
}
