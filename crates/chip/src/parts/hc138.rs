//! 74HC138: a one-of-eight decoder (TI SCLS107G).
//!
//! While G1 is high and /G2A and /G2B are low, /Yn is low when A2–A0 spell n. Otherwise every
//! output is high.

use super::{Datasheet, Verilog, ns};
use crate::cells::{Cell, decoder::Timing};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC138",
    pinout: "A0..2 /G2A /G2B G1 /Y7 GND /Y6..0 VCC",
    cell: Cell::Decoder(&Timing { select: ns(36), enable: ns(31) }),
    inputs: &["A0..2", "/G2A", "/G2B", "G1"],
    outputs: &["/Y0..7"],
    verilog: Verilog::Module(include_str!("hc138.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    /// C, B and A, and then G1, /G2A and /G2B.
    const INPUTS: &[u8] = &[3, 2, 1, 6, 4, 5];
    const Y: &[u8] = &[15, 14, 13, 12, 11, 10, 9, 7];

    #[test]
    fn follows_its_function_table() {
        let mut bench = Bench::new(PartType::Hc138);
        for (number, enables) in (0..8).flat_map(|number| (0..8).map(move |enables| (number, enables))) {
            let row: String = (0..8).map(|y| if y == number && enables == 0b100 { '0' } else { '1' }).collect();
            bench.set(INPUTS, &format!("{number:03b}{enables:03b}")).wait(50).reads(Y, &row);
        }
    }

    #[test]
    fn takes_36_ns_from_the_number_and_31_from_an_enable() {
        let mut bench = Bench::new(PartType::Hc138);
        bench.set(INPUTS, "010100").changes(Y, 36, "xxxxxxxx", "11011111");
        bench.set(&[6], "0").changes(Y, 31, "11011111", "11111111");
        bench.set(&[6], "x").changes(Y, 31, "11111111", "11x11111");
    }
}
