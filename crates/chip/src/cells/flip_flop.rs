//! Flip-flops on one rising clock edge, with a clear and a preset that act at once.
//!
//! Left out: the recovery time from clear or preset rising to the next edge.

use super::{CLOCK, Pins, Port, Shape, pins::Activity};
use crate::{Level, Rule, Time, Word, level::both_halves};

const DATA: u32 = (1 << 24) - 1;
const CLEAR_N: u32 = 1 << 29;
const PRESET_N: u32 = 1 << 30;
const OE_N: u32 = 1 << 31;
const RESETS: u32 = CLEAR_N | PRESET_N;
pub(super) const CONTROLS: u32 = RESETS | OE_N;
pub(super) const PORTS: &[(&str, Port)] = &[
    ("D", Port::Lanes),
    ("CLK", Port::low(CLOCK)),
    ("/CLR", Port::high(CLEAR_N)),
    ("/OE", Port::low(OE_N)),
    ("/PRE", Port::high(PRESET_N)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    pub(crate) clock_to_q: Time,
    pub(crate) reset_to_q: Time,
    /// From /OE to Q, in either direction.
    pub(crate) enable: Time,
    pub(crate) setup: Time,
    pub(crate) hold: Time,
    pub(crate) clock_pulse: Time,
    pub(crate) reset_pulse: Time,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FlipFlops {
    timing: Timing,
    shape: Shape,
    lanes: u32,
    q: Word,
    activity: Activity,
    clock_changed: Time,
    /// From when a change of the data or a fall of the clock can break no rule.
    pub(super) calm: Time,
    /// When clear last fell, and when preset did.
    reset_fell: [Time; 2],
}

impl FlipFlops {
    pub(super) fn new(timing: Timing, shape: Shape) -> Self {
        let lanes = shape.lane_mask();
        Self {
            timing,
            shape,
            lanes,
            q: Word::all(lanes, if shape.starts_low != 0 { Level::Low } else { Level::Unknown }),
            activity: Activity::NONE,
            clock_changed: Time::LONG_AGO,
            calm: Time::NEVER,
            reset_fell: [Time::LONG_AGO; 2],
        }
    }

    pub(super) fn power_up(&mut self, bits: u32) {
        (self.q, self.shape.starts_low) = (Word::known(bits), self.lanes);
    }

    pub(super) fn stored(&self) -> Word {
        self.q
    }

    pub(super) fn sampling(&self, inputs: Word) -> (u32, Time) {
        (if inputs.low() & RESETS == 0 { DATA } else { 0 }, self.timing.setup)
    }

    #[inline(always)]
    pub(super) fn is_ready(&self, inputs: Word, edge: Time) -> bool {
        inputs.value().is_some_and(|it| it & CONTROLS == RESETS)
            && self.activity.is_over(edge, self.timing.setup)
    }

    #[inline(always)]
    pub(super) fn settle(&mut self, inputs: Word) -> Word {
        self.q = inputs.only(self.lanes);
        self.outputs(inputs).1
    }

    /// If a change can do nothing now, notes its time for the next edge and returns true.
    #[inline(always)]
    pub(super) fn sleeps_through(&mut self, now: Time, before: Word, inputs: Word) -> bool {
        let flips = before.0 ^ inputs.0;
        if now < self.calm {
            false
        } else if flips & !both_halves(DATA) == 0 {
            self.activity.note(now, inputs.differences(before), self.timing.setup);
            true
        } else if flips == CLOCK.into() && inputs.low() & CLOCK != 0 {
            self.clock_changed = now;
            true
        } else {
            false
        }
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, pins: &mut Pins<'_>) {
        let (timing, changed) = (self.timing, pins.changed());
        self.activity.note(pins.now, changed & DATA, timing.setup);
        let steady = u64::from(RESETS);
        let controls = (pins.before.0 ^ steady | pins.inputs.0 ^ steady) & both_halves(CONTROLS);
        if controls != 0 || pins.now < Time::ZERO {
            self.calm = Time::NEVER;
            return self.evaluate_controls(pins.reborrow());
        }
        if changed & CLOCK != 0 {
            self.calm = pins.now + timing.hold.max(timing.clock_pulse);
        }
        if self.clock(pins) {
            let (lines, levels) = self.outputs(pins.inputs);
            pins.drive(timing.clock_to_q, lines, levels);
        }
    }

    /// Evaluates when more than the clock and the data may matter.
    #[inline(never)]
    fn evaluate_controls(&mut self, mut pins: Pins<'_>) {
        let (pins, timing) = (&mut pins, self.timing);
        let is_starting = self.shape.starts_low != 0 && pins.ignore_power_on(RESETS);
        let delay = if pins.before.high() & pins.inputs.high() & RESETS != RESETS {
            self.reset(pins).then_some(timing.reset_to_q)
        } else {
            self.clock(pins).then_some(timing.clock_to_q)
        };
        let (lines, levels) = self.outputs(pins.inputs);
        let enable =
            (pins.changed() & OE_N != 0 && timing.enable != Time::ZERO).then_some(timing.enable);
        if is_starting {
            // Every line counts as changed, so that outputs which are disabled let go.
            pins.before = Word::all(u32::MAX, Level::Unknown);
        }
        if let Some(delay) = delay.max(enable).or(is_starting.then_some(timing.reset_to_q)) {
            pins.drive_three_state(OE_N, [delay, timing.enable], lines, levels);
        }
    }

    /// Follows the clock and the data, and returns whether what is stored has changed.
    #[inline(always)]
    fn clock(&mut self, pins: &mut Pins<'_>) -> bool {
        let (timing, changed) = (self.timing, pins.changed());
        let is_high = pins.inputs.high() & CLOCK != 0;
        let q = if changed & CLOCK == 0 {
            let moved = changed & DATA;
            if !is_high
                || moved == 0
                || pins.check(Rule::Hold, moved, self.clock_changed, timing.hold)
            {
                return false;
            }
            self.q.with_unknown(moved & self.lanes)
        } else {
            let since = std::mem::replace(&mut self.clock_changed, pins.now);
            if (pins.before.unknown() | pins.inputs.unknown()) & CLOCK != 0 {
                self.after_doubtful_edge(pins)
            } else if !pins.check(Rule::PulseWidth, CLOCK, since, timing.clock_pulse) {
                self.q.with_unknown(self.lanes)
            } else if is_high {
                pins.sample(DATA, self.activity, timing.setup)
            } else {
                return false;
            }
        };
        std::mem::replace(&mut self.q, q) != q
    }

    /// What is stored if the clock's change may have been a rising edge.
    #[inline(always)]
    fn after_doubtful_edge(&self, pins: &Pins<'_>) -> Word {
        let may_have_risen = !pins.before.high() & !pins.inputs.low() & pins.changed() & CLOCK;
        if may_have_risen == 0 { self.q } else { self.q.merge(pins.inputs.only(DATA).sensed()) }
    }

    /// Evaluates while clear or preset is, or has just been, anything but high. Returns whether
    /// the outputs need driving.
    fn reset(&mut self, pins: &mut Pins<'_>) -> bool {
        let changed = pins.changed();
        if changed & CLOCK != 0 {
            self.clock_changed = pins.now;
            self.q = self.after_doubtful_edge(pins);
        }
        let mut cut_short = false;
        for (line, fell) in [CLEAR_N, PRESET_N].into_iter().zip(&mut self.reset_fell) {
            if pins.fell(line) {
                *fell = pins.now;
            }
            cut_short |= pins.rose(line)
                && !pins.check(Rule::PulseWidth, line, *fell, self.timing.reset_pulse);
        }
        if cut_short || pins.before.low() & RESETS == RESETS {
            self.q = self.q.with_unknown(self.lanes);
        }
        for (line, level) in [(CLEAR_N, Level::Low), (PRESET_N, Level::High)] {
            let forced = Word::all(self.lanes, level);
            if pins.inputs.low() & line != 0 {
                self.q = forced;
            } else if pins.inputs.unknown() & line != 0 {
                self.q = self.q.merge(forced);
            }
        }
        changed & (RESETS | CLOCK) != 0
    }

    /// The output lines, and their levels.
    #[inline(always)]
    fn outputs(&self, inputs: Word) -> (u32, Word) {
        let (lanes, count) = (self.lanes, self.shape.lanes);
        if self.shape.outputs == count {
            return (lanes, self.q);
        }
        // Clear drives /Q high by itself, whatever preset does to Q.
        let q_n = if inputs.low() & CLEAR_N != 0 {
            Word::known(lanes)
        } else {
            let doubted = if inputs.unknown() & CLEAR_N != 0 { self.q.high() } else { 0 };
            Word::known(self.q.low() & lanes).with_unknown(self.q.unknown() | doubted)
        };
        (lanes | lanes << count, Word(self.q.0 | q_n.0 << count))
    }
}
