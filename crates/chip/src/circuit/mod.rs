//! A board with the power on: what can be done to it, and what can be read from it.

mod engine;
mod hazards;
mod in_order;
mod junctions;
mod schedule;
mod timing;

use std::sync::Arc;

use self::in_order::Place;
use crate::Levels;

pub(crate) use engine::Engine;
pub use hazards::{Hazard, HazardKind};
pub use schedule::Schedule;

use crate::{
    Bus, FlipFlop, Frequency, Level, Net, Netlist, Part, Phase, Pin, SpeedGrade, Time, Violation,
    Word,
    netlist::{OUTSIDE, Ports, WORDS},
};

/// The lines of the sensors, or of the buttons.
const TILES: u32 = (1 << Ports::FIRST) - 1;

/// What is chosen before the power goes on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// The clock's frequency. A board with no clock ignores it.
    pub clock: Frequency,
    /// The speed grade of a W27C020. Any other memory has the speed in its value.
    pub grade: SpeedGrade,
    /// Whether the FIRST switch is on.
    pub first_switch: bool,
    /// The nets that are held from the start, and whether high.
    pub held: Vec<(Net, bool)>,
    /// A way of powering up to try, in place of the usual one.
    pub power_on: Option<PowerOn>,
    /// The netlist's own schedule, with which whole cycles that nobody watches are run more quickly.
    pub schedule: Option<Arc<Schedule>>,
}

/// One way in which a board may power up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PowerOn {
    /// The flip-flops that start high. All others start low.
    pub high: Vec<FlipFlop>,
    /// Whether the reset is worked. It then lasts for some cycles, as a real one does.
    pub has_reset: bool,
}

/// A deterministic simulation of one board. A clone is a saved state.
///
/// Simulated time stops after about a hundred days.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Circuit {
    netlist: Arc<Netlist>,
    clock: Frequency,
    engine: Engine,
    schedule: Option<Arc<Schedule>>,
    place: Place,
}

impl Circuit {
    /// About 104 days, which leaves room in 63 bits of picoseconds for any delay to be added.
    const END_OF_TIME: Time = Time::from_picos(9_000_000_000_000_000_000);

    /// Powers a board on with no discs, resets it and runs it to time zero.
    ///
    /// `memory` is the EPROM's contents; any address beyond its end reads FF.
    pub fn new(netlist: Arc<Netlist>, memory: Arc<[u8]>, conditions: &Conditions) -> Self {
        let Conditions { clock, grade, first_switch, ref held, ref power_on, ref schedule } =
            *conditions;
        let (access, high) = (netlist.access_time(grade), power_on.as_ref().map(|it| &*it.high));
        let mut engine = Engine::new(&netlist, Time::POWER_ON, access, &memory, high);
        for &(net, high) in held {
            engine.hold(&netlist, net, Some(high));
        }
        if netlist.ports.clock.is_some() {
            engine.start_clock(&netlist, Time::ZERO, clock.period());
        }
        let mut circuit =
            Self { netlist, clock, engine, schedule: None, place: Place::LostAt(Time::ZERO) };
        let first = u32::from(first_switch) << Ports::FIRST;
        let reset = u32::from(power_on.as_ref().is_none_or(|it| it.has_reset)) << Ports::RESET;
        circuit.set_inputs(circuit.netlist.units[OUTSIDE].lines(), first | reset);
        circuit.run_until(match power_on {
            // That is eight cycles and a quarter, which is clear of both edges.
            Some(_) if circuit.netlist.ports.clock.is_some() => {
                Time::from_picos(clock.period().picos() * 33 / 4)
            }
            _ => Time::RESET_ENDS,
        });
        circuit.set_inputs(reset, 0);
        circuit.place = Place::LostAt(circuit.now());
        circuit.schedule =
            schedule.clone().filter(|it| it.half_cycle + it.half_cycle <= clock.period());
        circuit.engine.run_until(&circuit.netlist, Time::ZERO);
        circuit.engine.try_unknown_loops(&circuit.netlist);
        circuit.engine.check_write_pins(&circuit.netlist);
        circuit
    }

    /// Makes some of the inputs active, and the rest of `lines` idle.
    #[inline]
    fn set_inputs(&mut self, lines: u32, active: u32) {
        let [when_active, when_idle] = self.netlist().ports.levels;
        self.engine.set(&self.netlist, OUTSIDE, lines, when_idle.replace(active, when_active));
    }

    /// Makes every input but the reset unknown, so that a net that stays known depends on none.
    pub(crate) fn doubt_inputs(&mut self) {
        let lines = self.netlist.units[OUTSIDE].lines() & !(1 << Ports::RESET);
        self.engine.set(&self.netlist, OUTSIDE, lines, Word::all(lines, Level::Unknown));
    }

    /// Whether one of the [inputs](crate::wiring::Terminals::inputs) is being worked: a disc is down, or a switch is on.
    pub fn is_active(&self, input: usize) -> bool {
        let word = usize::from(self.netlist().units[OUTSIDE].word);
        self.driven().0[word].level(input) == self.netlist().ports.levels[0].level(input)
    }

    /// The clock's frequency.
    pub fn clock(&self) -> Frequency {
        self.clock
    }

    /// Its wiring.
    pub fn netlist(&self) -> &Arc<Netlist> {
        &self.netlist
    }

    /// Sets the 18 sensors now: bits 0 to 8 for X on tiles 1 to 9, and the next nine for O.
    ///
    /// On a button machine, bits 0 to 8 press the buttons.
    pub fn set_sensors(&mut self, bits: u32) {
        self.set_inputs(TILES, bits);
    }

    /// Holds down the button that spins the wheel, or lets it go. The board must have a wheel.
    pub fn set_spin(&mut self, is_down: bool) {
        self.set_inputs(1 << Ports::SPIN, u32::from(is_down) << Ports::SPIN);
    }

    /// Holds a net high (`true`) or low from now on, or with `None` lets it go.
    pub fn hold(&mut self, net: Net, high: Option<bool>) {
        self.place = Place::LostAt(self.now());
        self.engine.hold(&self.netlist, net, high);
    }

    /// Whether a net is held, and if so whether high.
    pub fn held(&self, net: Net) -> Option<bool> {
        self.engine.held(net)
    }

    /// Runs through everything that happens before `limit`, and stops there.
    pub fn run_until(&mut self, limit: Time) {
        let limit = limit.min(Self::END_OF_TIME);
        self.run_whole_halves(limit);
        self.engine.run_until(&self.netlist, limit);
    }

    /// Runs for this many periods of the clock.
    pub fn run_cycles(&mut self, cycles: u32) {
        let span = self.clock.period().picos().saturating_mul(i64::from(cycles));
        self.run_until(Time::from_picos(self.now().picos().saturating_add(span)));
    }

    /// Runs to the next change of any net, and returns true. If none comes before `limit`, it
    /// runs to `limit` and returns false.
    pub fn step_until(&mut self, limit: Time) -> bool {
        self.engine.step_until(&self.netlist, limit.min(Self::END_OF_TIME))
    }

    /// When an output will next change, leaving aside the clock. `None` means that it has settled.
    pub fn next_change(&self) -> Option<Time> {
        self.engine.next_change(&self.netlist)
    }

    /// When a bus would change for the last time if the clock stopped now, unless it is steady.
    pub fn settling_time(&self, bus: Bus) -> Option<Time> {
        self.next_change()?;
        let nets = self.netlist().bus(bus);
        let (mut word, mut changed) = (self.levels().word(nets), None);
        self.engine.future().run_out(&self.netlist, |future| {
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

    /// How many edges of the clock have been taken by its [`Schedule`], with no events.
    pub fn edges_in_order(&self) -> u64 {
        self.engine.edges_in_order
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
    pub fn output(&self, part: &Part, pin: &Pin) -> Level {
        part.output_line(pin).map_or(Level::Floating, |line| self.driven().net(line))
    }

    /// What the memory itself drives, whatever else is on its pins.
    pub fn memory_output(&self) -> Word {
        let memory = self.netlist().memory();
        let first = memory.and_then(|part| part.output_line(&part.part_type().outputs()[0]));
        first.map_or(Word::all(0xFF, Level::Floating), |first| {
            Word(self.driven().0[usize::from(first.word)].0 >> first.line).only(0xFF)
        })
    }

    /// A number that is the same whenever all that can reach a lamp is the same.
    pub fn fingerprint(&self) -> u64 {
        let nets = self.levels().0.into_iter().zip(self.netlist().watched);
        let units = self.engine.nodes.iter().zip(&self.netlist.units);
        let stored = units.map(|(node, unit)| (node.model.stored(), unit.watched));
        let words = nets.chain(stored).filter(|&(_, watched)| watched != 0);
        words.map(|(word, watched)| word.only(watched)).fold(0, |hash: u64, word| {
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
