//! 74HC280: a nine-bit parity generator (Hitachi HD74HC280).
//!
//! | Inputs that are high | EVEN | ODD |
//! |----------------------|------|-----|
//! | 0, 2, 4, 6 or 8      | H    | L   |
//! | 1, 3, 5, 7 or 9      | L    | H   |

use super::{Datasheet, Verilog, ns};
use crate::cells::Cell;

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC280",
    pinout: "I6 I7 NC I8 EVEN ODD GND I0..5 VCC",
    cell: Cell::Parity(ns(41)),
    inputs: &["I0..8"],
    outputs: &["EVEN ODD"],
    verilog: Verilog::Module(include_str!("hc280.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    const I: &[u8] = &[8, 9, 10, 11, 12, 13, 1, 2, 4];

    #[test]
    fn gives_the_parity_of_all_512_patterns() {
        let mut bench = Bench::new(PartType::Hc280);
        for bits in 0..512 {
            let pattern = format!("{bits:09b}");
            let even = [0, 2, 4, 6, 8].contains(&pattern.matches('1').count());
            bench.set(I, &pattern).wait(50).reads(&[5, 6], if even { "10" } else { "01" });
        }
    }

    #[test]
    fn takes_41_ns_and_is_unknown_if_any_input_is() {
        let mut bench = Bench::new(PartType::Hc280);
        bench.set(I, "000000000").changes(&[5, 6], 41, "xx", "10");
        bench.set(&[4], "z").changes(&[5, 6], 41, "10", "xx");
    }
}
