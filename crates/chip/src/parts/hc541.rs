//! 74HC541: eight three-state buffers (TI SCLS305D).
//!
//! Y follows A while /OE1 and /OE2 are both low, and otherwise floats.

use super::{Datasheet, Verilog, ns};
use crate::cells::{Cell, buffer::Timing};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC541",
    pinout: "/OE1 A0..7 GND Y7..0 /OE2 VCC",
    cell: Cell::Buffer(&Timing { data: ns(23), enable: ns(30) }),
    inputs: &["A0..7", "/OE1", "/OE2"],
    outputs: &["Y0..7"],
    verilog: Verilog::Module(include_str!("hc541.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    const A: &[u8] = &[2, 3, 4, 5, 6, 7, 8, 9];
    const Y: &[u8] = &[18, 17, 16, 15, 14, 13, 12, 11];

    #[test]
    fn follows_its_inputs_in_23_ns_and_either_enable_in_30() {
        let mut bench = Bench::new(PartType::Hc541);
        bench.set(&[1, 19], "00").set(A, "00000000").wait(100);
        bench.set(A, "1101000z").changes(Y, 23, "00000000", "1101000x");
        for enable in [1, 19] {
            bench.set(&[enable], "1").changes(Y, 30, "1101000x", "zzzzzzzz");
            bench.set(&[enable], "0").changes(Y, 30, "zzzzzzzz", "1101000x");
        }
    }
}
