//! A board with the power on: what can be done to it, and what can be read from it.

mod engine;
mod hazards;
mod junctions;
pub(crate) mod queue;
mod timing;

use std::sync::Arc;

pub(crate) use engine::Engine;
pub use hazards::{Hazard, HazardKind};

use crate::{
    Bus, Design, Fault, Level, Net, Netlist, Part, Phase, Pin, Role, Time, UnknownNet, Violation,
    Word,
    netlist::{OUTSIDE, Ports, WORDS},
};

/// The lines of the sensors, or of the buttons.
const TILES: u32 = (1 << Ports::FIRST) - 1;

/// The level of every net at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levels([Word; WORDS]);

impl Levels {
    /// The level of one net.
    #[inline]
    pub fn net(&self, net: Net) -> Level {
        self.0[usize::from(net.word) % WORDS].level(usize::from(net.line))
    }

    /// The levels of up to 32 nets, the first as line 0.
    #[inline]
    pub fn word(&self, nets: &[Net]) -> Word {
        Word((0..32).zip(nets).fold(0, |word, (line, net)| {
            let source = self.0[usize::from(net.word) % WORDS];
            word | Word(source.0 >> net.line).only(1).0 << line
        }))
    }

    /// What is certain of both: a net that differs is unknown.
    #[must_use]
    pub fn blend(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word].merge(other.0[word])))
    }
}

/// A deterministic simulation of one board. A clone is a saved state.
///
/// Simulated time stops after about a hundred days.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Circuit {
    design: Design,
    engine: Engine,
}

impl Circuit {
    /// When the power comes on. Every net is unknown until then.
    pub const POWER_ON: Time = Time::from_nanos(-2000);
    /// When the reset is let go. The clock's first rising edge is at time zero.
    pub(crate) const RESET_ENDS: Time = Time::from_nanos(-1000);

    /// About 104 days, which leaves room in 63 bits of picoseconds for any delay to be added.
    const END_OF_TIME: Time = Time::from_picos(9_000_000_000_000_000_000);

    /// Powers a board on with no discs, resets it and runs it to time zero.
    ///
    /// `memory` is the EPROM's contents; any address beyond its end reads FF.
    pub fn new(design: Design, memory: Arc<[u8]>, faults: &[Fault]) -> Result<Self, UnknownNet> {
        let netlist = design.miswired(faults)?;
        let mut engine = Engine::new(netlist, Self::POWER_ON, design.access_time(), &memory);
        for fault in faults.iter().filter(|fault| fault.is_held()) {
            engine.hold(netlist.find(fault.net())?, Some(fault.is_high()));
        }
        if netlist.ports.clock.is_some() {
            engine.start_clock(Time::ZERO, design.clock.period());
        }
        let mut circuit = Self { design, engine };
        let (first, reset) = (u32::from(design.first_switch) << Ports::FIRST, 1 << Ports::RESET);
        circuit.set_inputs(TILES | 1 << Ports::FIRST | reset, first | reset);
        circuit.engine.run_until(Self::RESET_ENDS);
        circuit.set_inputs(reset, 0);
        circuit.engine.run_until(Time::ZERO);
        circuit.engine.try_unknown_loops();
        circuit.engine.check_write_pins();
        Ok(circuit)
    }

    /// Makes some of the inputs active, and the rest of `lines` idle.
    #[inline]
    fn set_inputs(&mut self, lines: u32, active: u32) {
        let [when_active, when_idle] = self.netlist().ports.levels;
        self.engine.set(OUTSIDE, lines, when_idle.replace(active, when_active));
    }

    /// Whether one of [`Ports::inputs`] is being worked: a disc is down, or a switch is on.
    #[doc(hidden)]
    pub fn is_active(&self, input: usize) -> bool {
        let word = usize::from(self.netlist().units[OUTSIDE].word);
        self.driven().0[word].level(input) == self.netlist().ports.levels[0].level(input)
    }

    /// The choices that it was built with.
    pub fn design(&self) -> Design {
        self.design
    }

    /// Its wiring. With a swap, a bridge or a lifted pin, that is not its design's.
    pub fn netlist(&self) -> &'static Netlist {
        self.engine.netlist.0
    }

    /// Sets the 18 sensors now: bits 0 to 8 for X on tiles 1 to 9, and the next nine for O.
    ///
    /// On a button machine, bits 0 to 8 press the buttons.
    pub fn set_sensors(&mut self, bits: u32) {
        self.set_inputs(TILES, bits);
    }

    /// Holds a net high (`true`) or low from now on, or with `None` lets it go.
    pub fn hold(&mut self, net: Net, high: Option<bool>) {
        self.engine.hold(net, high);
    }

    /// Whether a net is held, and if so whether high.
    pub fn held(&self, net: Net) -> Option<bool> {
        self.engine.held(net)
    }

    /// The swaps, bridges and lifted pins, and then the nets that are held.
    pub fn faults(&self) -> Vec<Fault> {
        let netlist = self.netlist();
        let fault = |net| self.held(net).map(|high| Fault::new(netlist.name(net), high));
        netlist.faults.iter().cloned().chain(netlist.nets().filter_map(fault)).collect()
    }

    /// Changes the EPROM's contents. If a valid byte is on its pins, that changes at once.
    pub fn set_memory(&mut self, memory: &Arc<[u8]>) {
        self.engine.set_memory(memory);
    }

    /// Runs through everything that happens before `limit`, and stops there.
    pub fn run_until(&mut self, limit: Time) {
        self.engine.run_until(limit.min(Self::END_OF_TIME));
    }

    /// Runs for this many periods of the clock.
    pub fn run_cycles(&mut self, cycles: u32) {
        let span = self.design.clock.period().picos().saturating_mul(i64::from(cycles));
        self.run_until(Time::from_picos(self.now().picos().saturating_add(span)));
    }

    /// Runs to the next change of any net, and returns true. If none comes before `limit`, it
    /// runs to `limit` and returns false.
    pub fn step_until(&mut self, limit: Time) -> bool {
        self.engine.step_until(limit.min(Self::END_OF_TIME))
    }

    /// When an output will next change, leaving aside the clock. `None` means that it has settled.
    pub fn next_change(&self) -> Option<Time> {
        self.engine.next_change()
    }

    /// When a bus would change for the last time if the clock stopped now, unless it is steady.
    pub fn settling_time(&self, bus: Bus) -> Option<Time> {
        self.next_change()?;
        let nets = self.netlist().bus(bus);
        let (mut word, mut changed) = (self.levels().word(nets), None);
        self.engine.future().run_out(|future| {
            let later = future.levels.word(nets);
            if later != word {
                (word, changed) = (later, Some(future.now));
            }
        });
        changed
    }

    /// The simulated time.
    pub fn now(&self) -> Time {
        self.engine.now
    }

    /// How many clock cycles have begun. It stays at zero on a board with no clock.
    pub fn cycle(&self) -> u64 {
        self.engine.cycle()
    }

    /// The cycle that the sequencer's outputs show, unless there are none or they are unknown.
    pub fn phase(&self) -> Option<Phase> {
        Phase::of(self.levels().word(&self.netlist().ports.scan?.sequencer?))
    }

    /// The level of every net.
    pub fn levels(&self) -> &Levels {
        &self.engine.levels
    }

    /// What each net's driver puts out, before pulls and faults have their say.
    pub fn driven(&self) -> &Levels {
        &self.engine.driven
    }

    /// The levels on a bus.
    #[inline]
    pub fn bus(&self, bus: Bus) -> Word {
        let runs = self.netlist().bus_runs[bus as usize].iter();
        runs.rfold(Word::default(), |higher, &(first, length)| {
            let source = self.levels().0[usize::from(first.word) % WORDS];
            Word(
                higher.0 << length | Word(source.0 >> first.line).only(u32::MAX >> (32 - length)).0,
            )
        })
    }

    /// What a pin itself drives, whatever else is on its net. It is floating for any but an output.
    #[doc(hidden)]
    pub fn output(&self, part: &Part, pin: &Pin) -> Level {
        part.outputs[usize::from(pin.number()) - 1]
            .map_or(Level::Floating, |line| self.driven().net(line))
    }

    /// What the memory itself drives, whatever else is on its pins.
    #[doc(hidden)]
    pub fn memory_output(&self) -> Word {
        let is_first = |(pin, _): &(&Pin, _)| pin.role() == Role::Output(0);
        let first = self.netlist().memory().and_then(|part| {
            part.pins().map(|it| it.0).zip(&part.outputs).find(is_first).and_then(|it| *it.1)
        });
        first.map_or(Word::all(0xFF, Level::Floating), |first| {
            Word(self.driven().0[usize::from(first.word)].0 >> first.line).only(0xFF)
        })
    }

    /// A number that is the same whenever all that can reach a lamp is the same.
    pub fn fingerprint(&self) -> u64 {
        let nets = self.levels().0.into_iter().zip(self.netlist().watched);
        let stored =
            self.engine.nodes.iter().map(|node| (node.model.stored(), node.unit.0.watched));
        nets.chain(stored).map(|(word, watched)| word.only(watched)).fold(0, |hash: u64, word| {
            let mixed = u128::from(hash ^ word.0 ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
            (mixed >> 64) as u64 ^ mixed as u64
        })
    }

    /// The first hazard of each kind on each net.
    pub fn hazards(&self) -> &[Hazard] {
        &self.engine.hazards
    }

    /// The first hundred timing violations.
    pub fn violations(&self) -> &[Violation] {
        &self.engine.violations
    }

    /// How many timing violations there have been in all.
    pub fn violation_count(&self) -> u64 {
        self.engine.violation_count
    }
}
