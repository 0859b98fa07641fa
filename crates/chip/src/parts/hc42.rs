//! 74HC42: a BCD to one-of-ten decoder (TI SCHS133C).
//!
//! /Yn is low when A3–A0 spell n. For 10–15 every output is high.

use super::{Datasheet, Verilog, ns};
use crate::cells::{Cell, decoder::Timing};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC42",
    pinout: "/Y0..6 GND /Y7..9 A3..0 VCC",
    cell: Cell::Decoder(&Timing { select: ns(30), enable: ns(30) }),
    inputs: &["A0..3"],
    outputs: &["/Y0..9"],
    verilog: Verilog::Module(include_str!("hc42.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    /// A3 first, so that a pattern reads as a binary number.
    const A: &[u8] = &[12, 13, 14, 15];
    const Y: &[u8] = &[1, 2, 3, 4, 5, 6, 7, 9, 10, 11];

    #[test]
    fn pulls_one_output_low_for_0_to_9_and_none_above() {
        let mut bench = Bench::new(PartType::Hc42);
        for number in 0..16 {
            let row: String = (0..10).map(|y| if y == number { '0' } else { '1' }).collect();
            bench.set(A, &format!("{number:04b}")).wait(50).reads(Y, &row);
        }
    }

    #[test]
    fn takes_30_ns_and_doubts_only_the_outputs_that_an_unknown_input_could_select() {
        let mut bench = Bench::new(PartType::Hc42);
        bench.set(A, "0101").changes(Y, 30, "xxxxxxxxxx", "1111101111");
        bench.set(A, "0x01").changes(Y, 30, "1111101111", "1x111x1111");
    }
}
