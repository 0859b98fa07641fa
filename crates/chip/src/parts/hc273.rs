//! 74HC273: eight D flip-flops with a common clock and clear (TI SCLS136F).
//!
//! | /CLR | CLK      | D | Q         |
//! |------|----------|---|-----------|
//! | L    | any      |   | L         |
//! | H    | rises    | d | d         |
//! | H    | the rest |   | unchanged |
//!
//! The hold time is zero. Left out: the recovery time from /CLR rising to the next clock edge.

use super::{Datasheet, Verilog, ns};
use crate::cells::{Cell, flip_flop::{Form, Timing}};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC273",
    pinout: "/CLR Q0 D0 D1 Q1 Q2 D2 D3 Q3 GND CLK Q4 D4 D5 Q5 Q6 D6 D7 Q7 VCC",
    cell: Cell::FlipFlop(Form::Register, &Timing { clock_to_q: ns(32), reset_to_q: ns(32), enable: ns(0), setup: ns(20), hold: ns(0), clock_pulse: ns(16), reset_pulse: ns(16) }),
    inputs: &["D0..7", "CLK", "/CLR"],
    outputs: &["Q0..7"],
    verilog: Verilog::OfFlipFlops(include_str!("hc273.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    const D: &[u8] = &[3, 4, 7, 8, 13, 14, 17, 18];
    const Q: &[u8] = &[2, 5, 6, 9, 12, 15, 16, 19];
    const CLR: &[u8] = &[1];
    const CLK: &[u8] = &[11];

    fn cleared() -> Bench {
        let mut bench = Bench::new(PartType::Hc273);
        bench.set(CLK, "0").set(D, "11010010").set(CLR, "0").wait(100).set(CLR, "1").wait(100);
        bench
    }

    #[test]
    fn powers_up_unknown_and_clears_in_32_ns() {
        Bench::new(PartType::Hc273).set(CLR, "0").changes(Q, 32, "xxxxxxxx", "00000000");
    }

    #[test]
    fn takes_the_data_32_ns_after_a_rising_edge_only() {
        let mut bench = cleared();
        bench.set(CLK, "1").changes(Q, 32, "00000000", "11010010");
        bench.set(D, "00101101").wait(100).set(CLK, "0").wait(100).reads(Q, "11010010").breaks(&[]);
    }

    #[test]
    fn ignores_the_clock_while_clear_is_low() {
        cleared().set(CLR, "0").wait(50).set(CLK, "1").wait(100).reads(Q, "00000000");
    }

    #[test]
    fn needs_20_ns_of_setup_and_only_the_late_bit_is_unknown() {
        cleared().set(&[7], "1").wait(20).set(CLK, "1").wait(50).reads(Q, "11110010").breaks(&[]);
        let mut late = cleared();
        late.set(&[7], "1").wait(19).set(CLK, "1").wait(50);
        late.reads(Q, "11x10010").breaks(&["setup [7] 1 ns"]);
    }

    #[test]
    fn needs_no_hold_time() {
        cleared().set(CLK, "1").set(D, "00000000").wait(50).reads(Q, "11010010").breaks(&[]);
    }

    #[test]
    fn needs_clock_and_clear_pulses_of_16_ns() {
        cleared().set(CLK, "1").wait(16).set(CLK, "0").wait(16).set(CLK, "1").breaks(&[]);
        let mut short = cleared();
        short.set(CLK, "1").wait(15).set(CLK, "0").wait(50);
        short.reads(Q, "xxxxxxxx").breaks(&["pulse-width [11] 1 ns"]);
        cleared().set(CLR, "0").wait(10).set(CLR, "1").breaks(&["pulse-width [1] 6 ns"]);
    }

    #[test]
    fn an_unknown_clock_makes_unknown_the_bits_that_an_edge_would_change() {
        cleared().set(CLK, "x").wait(50).reads(Q, "xx0x00x0");
    }

    #[test]
    fn a_floating_input_is_stored_as_unknown() {
        cleared().set(&[3], "z").wait(50).set(CLK, "1").wait(50).reads(Q, "x1010010").breaks(&[]);
    }
}
