//! Flip-flops, the counter and the timer.

mod hc74 {
    use crate::bench::Bench;

    /// For each half, the pins /PRE, /CLR, CLK, D, Q and /Q.
    const HALVES: [[u8; 6]; 2] = [[4, 1, 3, 2, 5, 6], [10, 13, 11, 12, 9, 8]];

    fn cleared(inputs: &[u8]) -> Bench {
        let mut bench = Bench::new("74HC74");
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

mod hc109 {
    use crate::bench::Bench;

    /// For each half, the pins /PRE, /CLR, CLK, J, /K, Q and /Q.
    const HALVES: [[u8; 7]; 2] = [[5, 1, 4, 2, 3, 6, 7], [11, 15, 12, 14, 13, 10, 9]];

    #[test]
    fn follows_its_function_table_in_35_ns_and_resets_in_46() {
        let table = [
            ("01", "01"),
            ("10", "10"),
            ("01", "10"),
            ("11", "10"),
            ("10", "01"),
            ("00", "01"),
            ("11", "10"),
            ("00", "01"),
        ];
        for [pre, clr, clk, j, k, q, q_n] in HALVES {
            let (mut bench, outputs, mut before) = (Bench::new("74HC109"), [q, q_n], "01");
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

mod hc161 {
    use crate::bench::Bench;

    /// D first, so that a pattern reads as a binary number.
    const D: &[u8] = &[6, 5, 4, 3];
    const Q: &[u8] = &[11, 12, 13, 14];
    /// /LOAD, ENP and ENT.
    const MODE: &[u8] = &[9, 7, 10];

    fn cleared() -> Bench {
        let mut bench = Bench::new("74HC161");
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

mod timer555 {
    use crate::{Astable, bench::Bench};

    /// The datasheet's example of an astable, with its formulas: high for 0.693 (RA + RB) C, low for
    /// 0.693 RB C, and 1.1 R C to charge from empty.
    #[test]
    fn its_times_are_the_datasheets() {
        let Astable { first_high, high, low } = Astable::new(5e3, 3e3, 0.15e-6);
        for (time, expected) in
            [(first_high, 1.1 * 8.0 * 0.15), (high, 0.693 * 8.0 * 0.15), (low, 0.693 * 3.0 * 0.15)]
        {
            assert!((time.nanos() / 1e6 / expected - 1.0).abs() < 0.002, "{time}");
        }
    }

    #[test]
    fn runs_only_while_its_reset_is_high() {
        let mut bench = Bench::timer(Astable::new(1e3, 1e3, 1e-9));
        bench.set(&[4], "0").wait(9000).reads(&[3], "0");
        for _ in 0..2 {
            bench.set(&[4], "1").changes(&[3], 2197, "1", "0");
            bench.wait(692).reads(&[3], "0").wait(1).reads(&[3], "1").wait(1385).reads(&[3], "1");
            bench.wait(1).reads(&[3], "0").wait(700).reads(&[3], "1");
            bench.set(&[4], "0").reads(&[3], "0").wait(9000).reads(&[3], "0");
        }
    }
}
