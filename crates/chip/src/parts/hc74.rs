//! 74HC74: two D flip-flops, each with its own clock, preset and clear (TI SCLS094E).
//!
//! | /PRE | /CLR | CLK      | D | Q         | /Q        |
//! |------|------|----------|---|-----------|-----------|
//! | L    | H    | any      |   | H         | L         |
//! | H    | L    | any      |   | L         | H         |
//! | L    | L    | any      |   | H         | H         |
//! | H    | H    | rises    | d | d         | not d     |
//! | H    | H    | the rest |   | unchanged | unchanged |
//!
//! The hold time is zero. Left out: the recovery time from /PRE or /CLR to the next clock edge.

use super::{Datasheet, Verilog, ns};
use crate::cells::{Cell, flip_flop::{Form, Timing}};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC74",
    pinout: "/1CLR 1D 1CLK /1PRE 1Q /1Q GND /2Q 2Q /2PRE 2CLK 2D /2CLR VCC",
    cell: Cell::FlipFlop(Form::D, &Timing { clock_to_q: ns(35), reset_to_q: ns(46), enable: ns(0), setup: ns(20), hold: ns(0), clock_pulse: ns(16), reset_pulse: ns(20) }),
    inputs: &["1D 2D", "1CLK 2CLK", "/1CLR /2CLR", "/1PRE /2PRE"],
    outputs: &["1Q 2Q", "/1Q /2Q"],
    verilog: Verilog::OfFlipFlops(include_str!("hc74.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    /// For each half, the pins /PRE, /CLR, CLK, D, Q and /Q.
    const HALVES: [[u8; 6]; 2] = [[4, 1, 3, 2, 5, 6], [10, 13, 11, 12, 9, 8]];

    fn cleared(inputs: &[u8]) -> Bench {
        let mut bench = Bench::new(PartType::Hc74);
        bench.set(inputs, "1000").wait(100).set(inputs, "1100").wait(100);
        bench
    }

    #[test]
    fn follows_its_function_table() {
        let table = [
            ("0100", "10"),
            ("1000", "01"),
            ("1001", "01"),
            ("1011", "01"),
            ("0001", "11"),
            ("1001", "01"),
            ("1101", "01"),
            ("1111", "10"),
            ("1110", "10"),
            ("1100", "10"),
            ("1110", "01"),
        ];
        for pins in HALVES {
            let mut bench = cleared(&pins[..4]);
            for (inputs, outputs) in table {
                bench.set(&pins[..4], inputs).wait(100).reads(&pins[4..], outputs);
            }
            bench.breaks(&[]);
        }
    }

    #[test]
    fn takes_35_ns_from_the_clock_and_46_from_preset_or_clear() {
        for [pre, clr, clk, d, q, q_n] in HALVES {
            let mut bench = cleared(&[pre, clr, clk, d]);
            bench.set(&[d], "1").wait(20).set(&[clk], "1").changes(&[q, q_n], 35, "01", "10");
            bench.set(&[clr], "0").changes(&[q, q_n], 46, "10", "01").set(&[clr], "1");
            bench.set(&[pre], "0").changes(&[q, q_n], 46, "01", "10").breaks(&[]);
        }
    }

    #[test]
    fn is_unknown_after_preset_and_clear_rise_together() {
        let mut bench = cleared(&HALVES[0][..4]);
        bench.set(&[4, 1], "00").wait(100).set(&[4, 1], "11").wait(100).reads(&[5, 6], "xx");
    }

    #[test]
    fn needs_preset_and_clear_pulses_of_20_ns() {
        for pins in HALVES {
            for pin in [pins[0], pins[1]] {
                cleared(&pins[..4]).set(&[pin], "0").wait(20).set(&[pin], "1").breaks(&[]);
                let mut short = cleared(&pins[..4]);
                short.set(&[pin], "0").wait(19).set(&[pin], "1").wait(50).reads(&pins[4..], "xx");
                short.breaks(&[&format!("pulse-width [{pin}] 1 ns")]);
            }
        }
    }

    #[test]
    fn needs_20_ns_of_setup_and_clock_pulses_of_16_ns() {
        let mut late = cleared(&HALVES[1][..4]);
        late.set(&[12], "1").wait(15).set(&[11], "1").wait(50);
        late.reads(&[9, 8], "xx").breaks(&["setup [12] 5 ns"]);
        let mut short = cleared(&HALVES[0][..4]);
        short.set(&[3], "1").wait(12).set(&[3], "0").breaks(&["pulse-width [3] 4 ns"]);
    }
}
