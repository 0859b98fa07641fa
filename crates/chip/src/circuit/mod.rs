//! A board with the power on: what can be done to it, and what can be read from it.

mod engine;
pub(crate) mod queue;

use std::sync::Arc;

use crate::{
    Board, Bus, Design, Fault, Level, Net, Netlist, Phase, Time, UnknownNet, Violation, Word,
    boards::{FIRST_LINE, RESET_N_LINE, SENSOR_LINES},
    netlist::{OUTSIDE, SOURCES},
};
pub(crate) use engine::Engine;

/// The level of every net at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levels([Word; SOURCES]);

impl Levels {
    /// The level of one net.
    #[inline]
    pub fn net(&self, net: Net) -> Level {
        self.0[usize::from(net.source)].level(usize::from(net.line))
    }

    /// The levels of up to 32 nets, the first as line 0.
    #[inline]
    pub fn word(&self, nets: &[Net]) -> Word {
        Word((0..32).zip(nets).fold(0, |word, (line, net)| {
            let source = self.0[usize::from(net.source) % SOURCES];
            word | Word(source.0 >> net.line).only(1).0 << line
        }))
    }

    /// What is certain of both: a net that differs is unknown.
    #[must_use]
    pub fn blend(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|source| self.0[source].or_maybe(other.0[source])))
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
    /// When /RESET goes high. The clock's first rising edge is at time zero.
    const RESET_ENDS: Time = Time::from_nanos(-1000);

    /// About 104 days, which leaves room in 63 bits of picoseconds for any delay to be added.
    const END_OF_TIME: Time = Time::from_picos(9_000_000_000_000_000_000);

    /// Powers a board on with no discs, resets it and runs it to time zero.
    ///
    /// `memory` is the EPROM's contents; any address beyond its end reads FF.
    pub fn new(design: Design, memory: Arc<[u8]>, faults: &[Fault]) -> Result<Self, UnknownNet> {
        let netlist = design.netlist();
        let mut engine = Engine::new(netlist, Self::POWER_ON, design.grade, &memory);
        for fault in faults {
            engine.hold(netlist.find(fault.net())?, Some(fault.is_high()));
        }
        if design.board == Board::Clocked {
            engine.start_clock(Time::ZERO, design.clock.period());
        }
        let first = if design.first_switch { FIRST_LINE } else { 0 };
        engine.set(OUTSIDE, SENSOR_LINES | FIRST_LINE | RESET_N_LINE, Word::known(first));
        engine.run_until(Self::RESET_ENDS);
        engine.set(OUTSIDE, RESET_N_LINE, Word::known(RESET_N_LINE));
        engine.run_until(Time::ZERO);
        Ok(Self { design, engine })
    }

    /// The choices that it was built with.
    pub fn design(&self) -> Design {
        self.design
    }

    /// Its wiring.
    pub fn netlist(&self) -> &'static Netlist {
        self.engine.netlist
    }

    /// Sets the 18 sensor lines now. Bit k feeds address line k.
    pub fn set_sensors(&mut self, bits: u32) {
        self.engine.set(OUTSIDE, SENSOR_LINES, Word::known(bits));
    }

    /// Holds a net high (`true`) or low from now on, or with `None` lets it go.
    pub fn hold(&mut self, net: Net, high: Option<bool>) {
        self.engine.hold(net, high);
    }

    /// Whether a net is held, and if so whether high.
    pub fn held(&self, net: Net) -> Option<bool> {
        self.engine.held(net)
    }

    /// The nets that are held.
    pub fn faults(&self) -> Vec<Fault> {
        let netlist = self.netlist();
        let fault = |net| self.held(net).map(|high| Fault::new(netlist.name(net), high));
        netlist.nets().filter_map(fault).collect()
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

    /// The simulated time.
    pub fn now(&self) -> Time {
        self.engine.now
    }

    /// How many clock cycles have begun. It stays at zero on the clockless board.
    pub fn cycle(&self) -> u64 {
        self.engine.cycle()
    }

    /// The cycle that the sequencer's outputs show, unless there are none or they are unknown.
    pub fn phase(&self) -> Option<Phase> {
        Phase::of(self.levels().word(&self.netlist().sequencer?))
    }

    /// The level of every net.
    pub fn levels(&self) -> &Levels {
        &self.engine.levels
    }

    /// What each net's driver puts out, before pull-ups and faults have their say.
    pub fn driven(&self) -> &Levels {
        &self.engine.driven
    }

    /// The levels on a bus.
    #[inline]
    pub fn bus(&self, bus: Bus) -> Word {
        let runs = self.netlist().bus_runs[bus as usize].iter();
        runs.rfold(Word::default(), |higher, &(first, length)| {
            let source = self.levels().0[usize::from(first.source) % SOURCES];
            Word(higher.0 << length | Word(source.0 >> first.line).only((1 << length) - 1).0)
        })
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
