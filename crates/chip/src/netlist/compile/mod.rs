//! Turning a board's wiring into the units that the engine runs.

mod cells;
mod nets;
mod ports;

use std::borrow::Cow;

use super::{CLOCK, FlipFlop, Net, Netlist, OUTSIDE, RAILS, WORDS, paths::Paths, units::Unit};
use crate::{
    cells::{Cell, Shape},
    wiring::{Bridge, GND, Input, Node, VCC, Wiring},
};

/// The most resistors and switches, beyond those in series with LEDs.
const MAX_BRIDGES: usize = 500;

/// A board that is beyond one of the simulator's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    /// It has too many resistors and switches.
    #[error("the board has more than the limit of {MAX_BRIDGES} resistors")]
    Resistors,
    /// It has too many levels to keep.
    #[error("the board has more outputs and nets than fit in the limit of {}", 32 * WORDS)]
    Nets,
}

impl Netlist {
    /// Packs a wiring into the units, links and junctions that the engine runs.
    pub fn compile(wiring: &Wiring) -> Result<Self, TooLarge> {
        if wiring.bridges.len() > MAX_BRIDGES {
            return Err(TooLarge::Resistors);
        }
        let (mut wiring, pulls) = (Cow::Borrowed(wiring), wiring.held_by_ttl());
        if !pulls.is_empty() {
            let pull = |node| Bridge::resistor([VCC, node], 20_000);
            wiring.to_mut().bridges.extend(pulls.into_iter().map(pull));
        }
        let wiring = &*wiring;
        let count = wiring.names.len();
        let mut compiler = Compiler {
            wiring,
            netlist: Self::default(),
            used: [0; WORDS],
            drivers: vec![Vec::new(); count],
            nets: vec![None; count],
            loads: Vec::new(),
            stores: Vec::new(),
        };
        compiler.add_sources()?;
        compiler.add_cells()?;
        let (order, cluster) = (compiler.order(), nets::clusters(wiring));
        compiler.place_nets(&order, &cluster)?;
        compiler.link();
        compiler.name_nets(&order);
        compiler.add_ports();
        compiler.add_groups();
        let paths = Paths::new(wiring, &cluster);
        let looped = paths.loops().into_iter();
        compiler.netlist.loops = looped.filter_map(|node| compiler.nets[node]).collect();
        let glitching = paths.following(&wiring.data).into_iter();
        compiler.netlist.after_memory = glitching.filter_map(|node| compiler.nets[node]).collect();
        compiler.watch(&paths.leading_to(wiring.lamp_nodes()));
        Ok(compiler.netlist)
    }
}

struct Compiler<'a> {
    wiring: &'a Wiring,
    netlist: Netlist,
    /// How many lines of each word are taken.
    used: [u8; WORDS],
    /// For each node, the lines that drive it.
    drivers: Vec<Vec<Driver>>,
    /// For each node, where its level is kept.
    nets: Vec<Option<Net>>,
    loads: Vec<Load>,
    stores: Vec<Store>,
}

/// A line, and the part and the pin that it is of. The clock and the inputs have none.
type Driver = (Net, Option<(usize, u8)>);

/// One input line of a unit.
struct Load {
    unit: usize,
    line: u8,
    node: Option<Node>,
    /// The IC that it belongs to.
    part: usize,
}

/// An output that shows some of what a cell stores.
struct Store {
    node: Node,
    /// The unit, and those bits of what it stores.
    unit: (usize, u32),
    /// The same for the IC.
    part: (usize, u32),
}

impl Compiler<'_> {
    /// Finds room for a unit's outputs, and returns its number.
    fn add_unit(&mut self, mut unit: Unit) -> Result<usize, TooLarge> {
        let word = self.used.iter().position(|used| used + unit.shape.outputs <= 32);
        let word =
            word.filter(|_| self.netlist.units.len() <= u8::MAX.into()).ok_or(TooLarge::Nets)?;
        (unit.word, unit.shift) = (word as u8, self.used[word]);
        self.used[word] += unit.shape.outputs;
        self.netlist.units.push(unit);
        Ok(self.netlist.units.len() - 1)
    }

    fn add_wires(&mut self, lines: usize) -> Result<usize, TooLarge> {
        self.add_unit(Unit {
            shape: Shape { outputs: lines as u8, ..Shape::default() },
            ..Unit::default()
        })
    }

    fn line(&self, unit: usize, line: usize) -> Net {
        let Unit { word, shift, .. } = self.netlist.units[unit];
        Net { unit: unit as u8, word, line: shift + line as u8 }
    }

    /// The outside world, the clock and the rails.
    fn add_sources(&mut self) -> Result<(), TooLarge> {
        for lines in [self.wiring.inputs.len().max(1), 1, 2] {
            self.add_wires(lines)?;
        }
        for (line, input) in self.wiring.inputs.iter().enumerate() {
            if let Some(Input { net: node, drives: Some(_) }) = *input {
                let driver = (self.line(OUTSIDE, line), None);
                self.drivers[node].push(driver);
            }
        }
        if let Some(node) = self.wiring.clock {
            let driver = (self.line(CLOCK, 0), None);
            self.drivers[node].push(driver);
        }
        (self.nets[GND], self.nets[VCC]) = (Some(self.line(RAILS, 0)), Some(self.line(RAILS, 1)));
        Ok(())
    }

    fn named(&self, (line, pin): Driver) -> (Net, String) {
        let name = match pin {
            Some((part, pin)) => format!("{} pin {pin}", self.wiring.ics[part].reference),
            None if usize::from(line.unit) == CLOCK => "the clock".to_owned(),
            None => "a switch or sensor".to_owned(),
        };
        (line, name)
    }

    fn net(&self, node: Node) -> Net {
        self.nets[node].expect("every node in use is in the order, or is a rail")
    }

    /// Marks these nets, and whatever is stored behind them, as able to reach a lamp.
    fn watch(&mut self, nodes: &[Node]) {
        for net in nodes.iter().filter_map(|&node| self.nets[node]) {
            self.netlist.watched[usize::from(net.word)] |= 1 << net.line;
        }
        for store in self.stores.iter().filter(|store| nodes.binary_search(&store.node).is_ok()) {
            let ((unit, of_unit), (part, of_part)) = (store.unit, store.part);
            let Unit { cell, shape, watched, .. } = &mut self.netlist.units[unit];
            let can_be_set = !matches!(cell, Some(Cell::Latch(_)));
            let new = (0..32)
                .map(|bit| 1 << bit)
                .filter(|bit| can_be_set && of_unit & !*watched & bit != 0);
            self.netlist.flip_flops.extend(new.map(|bit| FlipFlop {
                part,
                has_reset: shape.starts_low & bit == 0,
                unit,
                bit,
            }));
            *watched |= of_unit;
            self.netlist.parts[part].watched |= of_part;
        }
    }
}
