//! 74HC373: eight transparent latches with three-state outputs (TI SCLS140G).
//!
//! | /OE | LE  | D | Q         |
//! |-----|-----|---|-----------|
//! | L   | H   | d | d         |
//! | L   | L   |   | unchanged |
//! | H   | any |   | floating  |
//!
//! It has no reset, so it powers up unknown. The latches work while the outputs float.

use super::{Datasheet, Verilog, ns};
use crate::cells::{Cell, latch::Timing};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC373",
    pinout: "/OE Q0 D0 D1 Q1 Q2 D2 D3 Q3 GND LE Q4 D4 D5 Q5 Q6 D6 D7 Q7 VCC",
    cell: Cell::Latch(&Timing { data_to_q: ns(30), le_to_q: ns(35), enable: ns(30), setup: ns(10), hold: ns(10), pulse: ns(16) }),
    inputs: &["D0..7", "LE", "/OE"],
    outputs: &["Q0..7"],
    verilog: Verilog::Module(include_str!("hc373.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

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
