//! 74HC161: a four-bit binary counter (TI SCLS297D).
//!
//! | /CLR | /LOAD | ENP and ENT | When CLK rises |
//! |------|-------|-------------|----------------|
//! | L    | any   | any         | 0, at once     |
//! | H    | L     | any         | takes D        |
//! | H    | H     | both H      | counts         |
//! | H    | H     | either L    | unchanged      |
//!
//! RCO is high while ENT is high and the count is 15.

use super::{Datasheet, Verilog, ns};
use crate::cells::{Cell, counter::Timing};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC161",
    pinout: "/CLR CLK D0..3 ENP GND /LOAD ENT Q3..0 RCO VCC",
    cell: Cell::Counter(&Timing {
        clock: [ns(41), ns(43)],
        clear: [ns(42), ns(44)],
        ent_to_carry: ns(39),
        setup: [ns(30), ns(27), ns(34)],
        pulse: ns(16),
    }),
    inputs: &["D0..3", "ENP", "ENT", "/LOAD", "CLK", "/CLR"],
    outputs: &["Q0..3", "RCO"],
    verilog: Verilog::Module(include_str!("hc161.v")),
    stand_in: None,
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    /// D first, so that a pattern reads as a binary number.
    const D: &[u8] = &[6, 5, 4, 3];
    const Q: &[u8] = &[11, 12, 13, 14];
    /// /LOAD, ENP and ENT.
    const MODE: &[u8] = &[9, 7, 10];

    fn cleared() -> Bench {
        let mut bench = Bench::new(PartType::Hc161);
        bench.set(&[1, 2], "00").set(D, "1101").set(MODE, "111").changes(Q, 42, "xxxx", "0000");
        bench.wait(50).set(&[1], "1").wait(50);
        bench
    }

    #[test]
    fn follows_the_datasheets_sequence_in_41_ns() {
        let table = [
            ("000", "1101"),
            ("111", "1110"),
            ("111", "1111"),
            ("101", "1111"),
            ("110", "1111"),
            ("111", "0000"),
            ("111", "0001"),
        ];
        let (mut bench, mut before) = (cleared(), "0000");
        for (mode, after) in table {
            bench.set(MODE, mode).wait(50).set(&[2], "1").changes(Q, 41, before, after).wait(10);
            bench
                .reads(&[15], if after == "1111" && mode.ends_with('1') { "1" } else { "0" })
                .set(&[2], "0");
            before = after;
        }
        bench.breaks(&[]);
    }

    #[test]
    fn the_carry_follows_the_clock_in_43_ns_and_ent_in_39() {
        let mut bench = cleared();
        bench.set(D, "1111").set(MODE, "001").wait(50).set(&[2], "1").changes(&[15], 43, "0", "1");
        bench.set(&[10], "0").changes(&[15], 39, "1", "0");
    }

    #[test]
    fn only_the_inputs_that_an_edge_uses_have_a_setup_time() {
        cleared().set(D, "0000").wait(1).set(&[2], "1").wait(50).reads(Q, "0001").breaks(&[]);
        cleared().set(&[7], "0").wait(33).set(&[2], "1").breaks(&["setup [7] 1 ns"]);
        let mut doubted = cleared();
        doubted.set(&[9], "0").wait(50).set(&[9], "1").wait(26).set(&[2], "1").wait(50);
        doubted.reads(Q, "xx01").breaks(&["setup [9] 1 ns"]);
        let mut late = cleared();
        late.set(&[9], "0").wait(50).set(&[3], "0").wait(29).set(&[2], "1").wait(50);
        late.reads(Q, "110x").breaks(&["setup [3] 1 ns"]);
    }
}
