//! 74HC573: the '373, with its inputs on one side (Philips, December 1990).
//!
//! The outputs' enable time, 28 ns, is taken as the 30 ns of their disable time.

use super::{Datasheet, Verilog, ns};
use crate::cells::{Cell, latch::Timing};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC573",
    pinout: "/OE D0..7 GND LE Q7..0 VCC",
    cell: Cell::Latch(&Timing { data_to_q: ns(30), le_to_q: ns(30), enable: ns(30), setup: ns(10), hold: ns(5), pulse: ns(16) }),
    inputs: &["D0..7", "LE", "/OE"],
    outputs: &["Q0..7"],
    verilog: Verilog::Module(include_str!("hc573.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    const D: &[u8] = &[2, 3, 4, 5, 6, 7, 8, 9];
    const Q: &[u8] = &[19, 18, 17, 16, 15, 14, 13, 12];

    #[test]
    fn follows_its_function_table_in_30_ns() {
        let mut bench = Bench::new(PartType::Hc573);
        bench.set(&[1, 11], "00").set(D, "10110001").wait(100);
        bench.set(&[11], "1").changes(Q, 30, "xxxxxxxx", "10110001");
        bench.set(D, "01001100").changes(Q, 30, "10110001", "01001100");
        bench.set(&[11], "0").wait(5).set(D, "11111111").wait(50).reads(Q, "01001100");
        bench.set(&[1], "1").changes(Q, 30, "01001100", "zzzzzzzz").breaks(&[]);
    }
}
