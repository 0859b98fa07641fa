//! 74HC574: eight D flip-flops with three-state outputs (TI SCLS148F).
//!
//! | /OE | CLK      | D | Q         |
//! |-----|----------|---|-----------|
//! | L   | rises    | d | d         |
//! | L   | the rest |   | unchanged |
//! | H   | any      |   | floating  |

use super::{Datasheet, Verilog, ns};
use crate::cells::{Cell, flip_flop::{Form, Timing}};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC574",
    pinout: "/OE D0..7 GND CLK Q7..0 VCC",
    cell: Cell::FlipFlop(Form::Register, &Timing { clock_to_q: ns(36), reset_to_q: ns(36), enable: ns(30), setup: ns(20), hold: ns(5), clock_pulse: ns(16), reset_pulse: ns(0) }),
    inputs: &["D0..7", "CLK", "", "/OE"],
    outputs: &["Q0..7"],
    verilog: Verilog::OfFlipFlops(include_str!("hc574.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    const D: &[u8] = &[2, 3, 4, 5, 6, 7, 8, 9];
    const Q: &[u8] = &[19, 18, 17, 16, 15, 14, 13, 12];

    fn loaded() -> Bench {
        let mut bench = Bench::new(PartType::Hc574);
        bench.set(&[1, 11], "00").set(D, "11010010").wait(100);
        bench.set(&[11], "1").changes(Q, 36, "xxxxxxxx", "11010010").set(&[11], "0").wait(50);
        bench
    }

    #[test]
    fn takes_the_data_while_its_outputs_float() {
        let mut bench = loaded();
        bench.set(&[1], "1").changes(Q, 30, "11010010", "zzzzzzzz").set(D, "00101101").wait(50);
        bench.set(&[11], "1").wait(50).set(&[1], "0").changes(Q, 30, "zzzzzzzz", "00101101").breaks(&[]);
    }

    #[test]
    fn needs_20_ns_of_setup_and_5_of_hold() {
        loaded().set(&[2], "0").wait(19).set(&[11], "1").wait(50).reads(Q, "x1010010").breaks(&["setup [2] 1 ns"]);
        loaded().set(&[11], "1").wait(4).set(&[9], "1").wait(50).reads(Q, "1101001x").breaks(&["hold [9] 1 ns"]);
    }
}
