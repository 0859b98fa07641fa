//! 74HC373: eight transparent latches with three-state outputs (TI SCLS140G).
//!
//! | /OE | LE  | D | Q         |
//! |-----|-----|---|-----------|
//! | L   | H   | d | d         |
//! | L   | L   |   | unchanged |
//! | H   | any |   | floating  |
//!
//! It has no reset, so it powers up unknown. The latches work while the outputs float.

use super::{
    Pin, Pins,
    Role::{Ground, Input, Output, Supply},
    pins::Activity,
    pins::pin,
};
use crate::{Level, Rule, Time, Word};

pub(super) const PINS: &[Pin] = &[
    pin(1, "/OE", Input(9)),
    pin(2, "Q0", Output(0)),
    pin(3, "D0", Input(0)),
    pin(4, "D1", Input(1)),
    pin(5, "Q1", Output(1)),
    pin(6, "Q2", Output(2)),
    pin(7, "D2", Input(2)),
    pin(8, "D3", Input(3)),
    pin(9, "Q3", Output(3)),
    pin(10, "GND", Ground),
    pin(11, "LE", Input(8)),
    pin(12, "Q4", Output(4)),
    pin(13, "D4", Input(4)),
    pin(14, "D5", Input(5)),
    pin(15, "Q5", Output(5)),
    pin(16, "Q6", Output(6)),
    pin(17, "D6", Input(6)),
    pin(18, "D7", Input(7)),
    pin(19, "Q7", Output(7)),
    pin(20, "VCC", Supply),
];

const DATA: u32 = 0xFF;
const LE: u32 = 1 << 8;
const OE_N: u32 = 1 << 9;

/// From D to Q, and from /OE to Q in either direction.
const DELAY: Time = Time::from_nanos(30);
const LE_TO_Q: Time = Time::from_nanos(35);
const SETUP: Time = Time::from_nanos(10);
const HOLD: Time = Time::from_nanos(10);
const PULSE: Time = Time::from_nanos(16);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hc373 {
    stored: Word,
    activity: Activity,
    opened: Time,
    closed: Time,
}

impl Hc373 {
    pub(super) fn new() -> Self {
        Self {
            stored: Word::all(DATA, Level::Unknown),
            activity: Activity::NONE,
            opened: Time::LONG_AGO,
            closed: Time::LONG_AGO,
        }
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, pins: &mut Pins<'_>) {
        let (changed, data) = (pins.changed(), pins.inputs.only(DATA).sensed());
        self.activity.note(pins.now, changed & DATA, SETUP);
        let stored = if pins.inputs.high() & LE != 0 {
            if changed & LE != 0 {
                self.opened = pins.now;
            }
            data
        } else if pins.inputs.low() & LE == 0 {
            self.stored.or_maybe(data)
        } else if pins.fell(LE) {
            self.closed = pins.now;
            let wide_enough = pins.check(Rule::PulseWidth, LE, self.opened, PULSE);
            pins.sample(DATA, self.activity, SETUP).spoil(if wide_enough { 0 } else { DATA })
        } else if changed & DATA != 0 && !pins.check(Rule::Hold, changed & DATA, self.closed, HOLD)
        {
            self.stored.spoil(changed & DATA)
        } else {
            self.stored
        };
        if std::mem::replace(&mut self.stored, stored) == stored && changed & OE_N == 0 {
            return;
        }
        if pins.inputs.low() & OE_N != 0 {
            pins.drive(DELAY.max(self.opened + LE_TO_Q - pins.now), DATA, stored);
        } else {
            let off = if pins.inputs.high() & OE_N != 0 { Level::Floating } else { Level::Unknown };
            pins.drive(DELAY, DATA, Word::all(DATA, off));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{PartType, parts::bench::Bench};

    const D: &[u8] = &[3, 4, 7, 8, 13, 14, 17, 18];
    const Q: &[u8] = &[2, 5, 6, 9, 12, 15, 16, 19];
    const OE: &[u8] = &[1];
    const LE: &[u8] = &[11];

    fn open() -> Bench {
        let mut bench = Bench::new(PartType::Hc373);
        bench.set(OE, "0").set(D, "10110001").set(LE, "1").wait(100);
        bench
    }

    #[test]
    fn powers_up_unknown_and_opens_in_35_ns() {
        let mut bench = Bench::new(PartType::Hc373);
        bench.set(OE, "0").set(LE, "0").set(D, "10110001").wait(100);
        bench.set(LE, "1").changes(Q, 35, "xxxxxxxx", "10110001");
    }

    #[test]
    fn follows_the_data_in_30_ns_while_enable_is_high() {
        open().set(D, "01001110").changes(Q, 30, "10110001", "01001110");
    }

    #[test]
    fn holds_while_enable_is_low() {
        open().set(LE, "0").wait(10).set(D, "01001110").wait(100).reads(Q, "10110001").breaks(&[]);
    }

    #[test]
    fn floats_and_drives_30_ns_after_output_enable_and_latches_meanwhile() {
        let mut bench = open();
        bench.set(OE, "1").changes(Q, 30, "10110001", "zzzzzzzz").set(D, "11110000").wait(100);
        bench.set(OE, "0").changes(Q, 30, "zzzzzzzz", "11110000");
    }

    #[test]
    fn needs_10_ns_of_setup_and_of_hold() {
        open().set(&[3], "0").wait(10).set(LE, "0").wait(50).reads(Q, "00110001").breaks(&[]);
        let mut late = open();
        late.set(&[3], "0").wait(9).set(LE, "0").wait(50);
        late.reads(Q, "x0110001").breaks(&["setup [3] 1 ns"]);
        let mut early = open();
        early.set(LE, "0").wait(7).set(&[18], "0").wait(50);
        early.reads(Q, "1011000x").breaks(&["hold [18] 3 ns"]);
    }

    #[test]
    fn needs_an_enable_pulse_of_16_ns() {
        let mut bench = open();
        bench.set(LE, "0").wait(50).set(LE, "1").wait(15).set(LE, "0").wait(50);
        bench.reads(Q, "xxxxxxxx").breaks(&["pulse-width [11] 1 ns"]);
    }
}
