//! 74HC109: two J-/K flip-flops, each with its own clock, preset and clear (TI SCLS470C).
//!
//! | J | /K | Q after CLK rises |
//! |---|----|-------------------|
//! | L | L  | L                 |
//! | H | L  | the opposite      |
//! | L | H  | unchanged         |
//! | H | H  | H                 |
//!
//! Preset and clear act as on the '74.

use super::{Datasheet, Verilog, ns};
use crate::cells::{Cell, flip_flop::{Form, Timing}};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC109",
    pinout: "/1CLR 1J /1K 1CLK /1PRE 1Q /1Q GND /2Q 2Q /2PRE 2CLK /2K 2J /2CLR VCC",
    cell: Cell::FlipFlop(Form::Jk, &Timing { clock_to_q: ns(35), reset_to_q: ns(46), enable: ns(0), setup: ns(20), hold: ns(0), clock_pulse: ns(16), reset_pulse: ns(20) }),
    inputs: &["1J 2J", "/1K /2K", "1CLK 2CLK", "/1CLR /2CLR", "/1PRE /2PRE"],
    outputs: &["1Q 2Q", "/1Q /2Q"],
    verilog: Verilog::OfFlipFlops(include_str!("hc109.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    /// For each half, the pins /PRE, /CLR, CLK, J, /K, Q and /Q.
    const HALVES: [[u8; 7]; 2] = [[5, 1, 4, 2, 3, 6, 7], [11, 15, 12, 14, 13, 10, 9]];

    #[test]
    fn follows_its_function_table_in_35_ns_and_resets_in_46() {
        let table =
            [("01", "01"), ("10", "10"), ("01", "10"), ("11", "10"), ("10", "01"), ("00", "01"), ("11", "10"), ("00", "01")];
        for [pre, clr, clk, j, k, q, q_n] in HALVES {
            let (mut bench, outputs, mut before) = (Bench::new(PartType::Hc109), [q, q_n], "01");
            bench.set(&[pre, clr, clk, j, k], "01000").changes(&outputs, 46, "xx", "10");
            bench.set(&[clr], "0").changes(&outputs, 46, "10", "11");
            bench.set(&[pre], "1").changes(&outputs, 46, "11", "01").set(&[clr], "1");
            for (inputs, after) in table {
                bench.set(&[j, k, clk], &format!("{inputs}0")).wait(50);
                bench.set(&[clk], "1").changes(&outputs, 35, before, after);
                before = after;
            }
            bench.set(&[clk], "0").wait(50).set(&[j], "1").wait(19).set(&[clk], "1").wait(50);
            bench.reads(&outputs, "xx").breaks(&[&format!("setup [{j}] 1 ns")]);
        }
    }
}
