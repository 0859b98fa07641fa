//! The one-hot adapter: an ideal part with no delay, between the EPROM's socket and the data bus.
//!
//! | I7–I0           | Y7–Y0 |
//! |-----------------|-------|
//! | only bit n high | n + 1 |
//! | 00              | 09    |
//! | anything else   | FF    |

use super::{Datasheet, Verilog};
use crate::cells::Cell;

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "adapter",
    pinout: "I0..7 Y7..0",
    cell: Cell::Adapter,
    inputs: &["I0..7"],
    outputs: &["Y0..7"],
    verilog: Verilog::Module(include_str!("adapter.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    #[test]
    fn turns_one_bit_into_its_number_at_once() {
        let table = [
            ("00000001", "00000001"),
            ("00010000", "00000101"),
            ("10000000", "00001000"),
            ("00000000", "00001001"),
            ("00000011", "11111111"),
            ("0000000x", "xxxxxxxx"),
        ];
        let mut bench = Bench::new(PartType::OneHotAdapter);
        for (inputs, outputs) in table {
            bench
                .set(&[8, 7, 6, 5, 4, 3, 2, 1], inputs)
                .reads(&[9, 10, 11, 12, 13, 14, 15, 16], outputs);
        }
    }
}
