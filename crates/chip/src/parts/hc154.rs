//! 74HC154: a one-of-sixteen decoder (TI SCHS152D).
//!
//! While /E1 and /E2 are low, /Yn is low when A3–A0 spell n. Otherwise every output is high.

use super::{Datasheet, Verilog, ns};
use crate::cells::{Cell, decoder::Timing};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC154",
    pinout: "/Y0..10 GND /Y11..15 /E1 /E2 A3..0 VCC",
    cell: Cell::Decoder(&Timing { select: ns(35), enable: ns(35) }),
    inputs: &["A0..3", "/E1", "/E2"],
    outputs: &["/Y0..15"],
    verilog: Verilog::Module(include_str!("hc154.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    /// A3 first, and then the enables.
    const INPUTS: &[u8] = &[20, 21, 22, 23, 18, 19];
    const Y: &[u8] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16, 17];

    #[test]
    fn follows_its_function_table_in_35_ns() {
        let (mut bench, mut before) = (Bench::new(PartType::Hc154), "x".repeat(16));
        for (number, enables) in (0..16).flat_map(|number| (0..4).map(move |enables| (number, enables))) {
            let row: String = (0..16).map(|y| if y == number && enables == 0 { '0' } else { '1' }).collect();
            bench.set(INPUTS, &format!("{number:04b}{enables:02b}")).changes(Y, 35, &before, &row);
            before = row;
        }
    }
}
