//! How the logic inside a part behaves. A part is a package around some cells of one kind.
//!
//! A cell's inputs are the lines of one word, and its outputs those of another. Flip-flops or latches that
//! share their control nets sit side by side in those words, each in a lane, and are evaluated
//! together. So three registers on one clock cost no more than one.

pub(crate) mod expression;
pub(crate) mod flip_flop;
pub(crate) mod latch;
pub(crate) mod logic;
pub(crate) mod memory;
mod pins;
mod rule;
pub(crate) mod timer;

use std::sync::Arc;

pub(crate) use pins::{Pins, Report};
pub(crate) use rule::Breach;
pub use rule::Rule;

use crate::{Time, Word};

/// The input line on which a flip-flop takes its clock.
pub(crate) const CLOCK: u32 = 1 << 28;

/// A cell whose behaviour is built in, and not given by equations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    FlipFlop,
    Latch,
    Memory,
    Timer,
}

/// A cell with its times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Logic(Arc<logic::Timed>),
    FlipFlop(flip_flop::Timing),
    Latch(latch::Timing),
    /// With each of its speed grades, fastest first.
    Memory(Vec<memory::Timing>),
    /// Its times come from the parts around it.
    Timer(timer::Astable),
}

impl Cell {
    /// Whether [`Model::settle`] serves for it. A timer or a counter needs events.
    pub(crate) fn can_be_levelled(&self) -> bool {
        match self {
            Self::Logic(timed) => timed.equations.stored.is_empty(),
            Self::Timer(_) => false,
            _ => true,
        }
    }

    /// The outputs that a change of these inputs can reach, with no clock's edge.
    pub(crate) fn outputs_that_follow(&self, inputs: u32) -> u32 {
        match self {
            Self::Logic(timed) => {
                let outputs = timed.equations.outputs.iter().zip(0..);
                outputs.map(|(it, line)| u32::from(it.lines() & inputs != 0) << line).sum()
            }
            Self::Latch(_) if inputs & latch::LE == 0 => inputs,
            _ => u32::MAX,
        }
    }

    /// Whether it is a memory that these inputs disable.
    pub(crate) fn is_disabled(&self, inputs: Word) -> bool {
        matches!(self, Self::Memory(_)) && inputs.high() & memory::DISABLES != 0
    }

    /// The line that makes it store, and the other lines that control what it stores or shows.
    pub(crate) fn strobe_and_controls(&self) -> (u32, u32) {
        match self {
            Self::FlipFlop(_) => (CLOCK, flip_flop::CONTROLS),
            Self::Latch(_) => (latch::LE, latch::OE_N),
            _ => (0, 0),
        }
    }
}

/// Where one group of a part's input pins lies in its cell's input word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Port {
    /// A pin for each lane, from line 0 up.
    Lanes,
    /// A pin that all the lanes share. It is high on a part that has none, unless `idles_low`.
    Control { line: u8, idles_low: bool },
    /// The bits of a number, from line 0 up.
    Number,
}

impl Port {
    const fn high(line: u32) -> Self {
        Self::Control { line: line.trailing_zeros() as u8, idles_low: false }
    }

    const fn low(line: u32) -> Self {
        Self::Control { line: line.trailing_zeros() as u8, idles_low: true }
    }
}

impl Kind {
    /// Its input ports, each with the name of its pins.
    pub(crate) fn ports(self) -> &'static [(&'static str, Port)] {
        match self {
            Self::FlipFlop => flip_flop::PORTS,
            Self::Latch => latch::PORTS,
            Self::Memory => memory::PORTS,
            Self::Timer => timer::PORTS,
        }
    }

    /// The names of its outputs, which follow one another from line 0 up.
    pub(crate) fn outputs(self) -> &'static [&'static str] {
        match self {
            Self::FlipFlop => &["Q", "/Q"],
            Self::Latch => &["Q"],
            Self::Memory => &["D"],
            Self::Timer => &["OUT"],
        }
    }
}

/// Some cells side by side, with whatever they remember.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Model {
    /// Lines that no cell drives, and so nothing evaluates.
    Wires,
    Logic(logic::Logic),
    FlipFlop(flip_flop::FlipFlops),
    Latch(latch::Latches),
    Memory(memory::Memory),
    Timer(timer::Timer),
}

/// How many cells a [`Model`] has, and how they start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) lanes: u8,
    pub(crate) outputs: u8,
    /// The stored bits that are low at power-on, rather than unknown.
    pub(crate) starts_low: u32,
}

impl Shape {
    fn lane_mask(self) -> u32 {
        (1 << self.lanes) - 1
    }
}

impl Model {
    /// `access` chooses a memory's speed grade.
    pub(crate) fn new(cell: &Cell, shape: Shape, access: Time, contents: &Arc<[u8]>) -> Self {
        match cell {
            Cell::Logic(timed) => Self::Logic(logic::Logic::new(timed, shape)),
            Cell::FlipFlop(timing) => Self::FlipFlop(flip_flop::FlipFlops::new(*timing, shape)),
            Cell::Latch(timing) => Self::Latch(latch::Latches::new(*timing, shape)),
            Cell::Memory(grades) => {
                Self::Memory(memory::Memory::new(memory::grade(grades, access), contents))
            }
            Cell::Timer(times) => Self::Timer(timer::Timer::new(*times)),
        }
    }

    /// Gives flip-flops or a counter these bits to power up with.
    pub(crate) fn power_up(&mut self, bits: u32) {
        match self {
            Self::FlipFlop(cells) => cells.power_up(bits),
            Self::Logic(cell) => cell.power_up(bits),
            _ => {}
        }
    }

    /// Whether it would sleep through a fall of its clock now.
    #[inline(always)]
    pub(crate) fn is_calm(&self, now: Time) -> bool {
        matches!(self, Self::FlipFlop(cells) if cells.calm <= now)
    }

    /// Whether it has dealt with this change already, so that there is no need to evaluate it. Most
    /// of what reaches a flip-flop is data between edges, or the edge that it ignores.
    #[inline(always)]
    pub(crate) fn sleeps_through(&mut self, now: Time, before: Word, inputs: Word) -> bool {
        let Self::FlipFlop(cells) = self else { return false };
        cells.sleeps_through(now, before, inputs)
    }

    /// Reacts to a change of the inputs.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, pins: &mut Pins<'_>) {
        match self {
            Self::Wires => {}
            Self::Logic(cell) => cell.evaluate(pins),
            Self::FlipFlop(cells) => cells.evaluate(pins),
            Self::Latch(cells) => cells.evaluate(pins),

            Self::Memory(cell) => cell.evaluate(pins),

            Self::Timer(cell) => cell.evaluate(pins),
        }
    }

    /// Whether it could store at this time with no rule broken, and with all its inputs known and its controls idle.
    #[inline(always)]
    pub(crate) fn is_ready(&self, inputs: Word, strobe: Time) -> bool {
        match self {
            Self::FlipFlop(cells) => cells.is_ready(inputs, strobe),
            Self::Latch(cells) => cells.is_ready(inputs, strobe),
            _ => true,
        }
    }

    /// The outputs at which it settles, with no thought for time. Flip-flops are clocked, and a latch is open.
    #[inline(always)]
    pub(crate) fn settle(&mut self, inputs: Word) -> Word {
        match self {
            Self::Logic(cell) => cell.settle(inputs),
            Self::FlipFlop(cells) => cells.settle(inputs),
            Self::Latch(cells) => cells.settle(inputs),
            Self::Memory(cell) => cell.settle(inputs),
            Self::Wires | Self::Timer(_) => Word::default(),
        }
    }

    /// What it stores, which its outputs may not show.
    pub(crate) fn stored(&self) -> Word {
        match self {
            Self::FlipFlop(cells) => cells.stored(),
            Self::Latch(cells) => cells.stored(),
            Self::Logic(cell) => cell.stored(),
            _ => Word::default(),
        }
    }

    /// The lines that a rise of this one would now take, and their setup time.
    pub(crate) fn sampling(&self, inputs: Word, rising: u32) -> (u32, Time) {
        match self {
            Self::FlipFlop(cells) if rising == CLOCK => cells.sampling(inputs),
            Self::Logic(cell) => cell.sampling(inputs, rising),
            _ => (0, Time::ZERO),
        }
    }
}
