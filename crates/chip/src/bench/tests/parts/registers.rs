//! Octal registers and latches.

mod hc273 {
    use crate::bench::Bench;

    const D: &[u8] = &[3, 4, 7, 8, 13, 14, 17, 18];
    const Q: &[u8] = &[2, 5, 6, 9, 12, 15, 16, 19];
    const CLR: &[u8] = &[1];
    const CLK: &[u8] = &[11];

    fn cleared() -> Bench {
        let mut bench = Bench::new("74HC273");
        bench.set(CLK, "0").set(D, "11010010").set(CLR, "0").wait(100).set(CLR, "1").wait(100);
        bench
    }

    #[test]
    fn powers_up_unknown_and_clears_in_32_ns() {
        Bench::new("74HC273").set(CLR, "0").changes(Q, 32, "xxxxxxxx", "00000000");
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

mod hc373 {
    use crate::bench::Bench;

    const D: &[u8] = &[3, 4, 7, 8, 13, 14, 17, 18];
    const Q: &[u8] = &[2, 5, 6, 9, 12, 15, 16, 19];
    const OE: &[u8] = &[1];
    const LE: &[u8] = &[11];

    fn open() -> Bench {
        let mut bench = Bench::new("74HC373");
        bench.set(OE, "0").set(D, "10110001").set(LE, "1").wait(100);
        bench
    }

    #[test]
    fn powers_up_unknown_and_opens_in_35_ns() {
        let mut bench = Bench::new("74HC373");
        bench.set(OE, "0").set(LE, "0").set(D, "10110001").wait(100);
        bench.set(LE, "1").changes(Q, 35, "xxxxxxxx", "10110001");
    }

    #[test]
    fn follows_the_data_in_30_ns_while_enable_is_high() {
        open().set(D, "01001110").changes(Q, 30, "10110001", "01001110");
    }

    #[test]
    fn holds_while_enable_is_low() {
        open().set(LE, "0").wait(10).set(D, "01001110").wait(100).reads(Q, "10110001").breaks(&[]);
    }

    #[test]
    fn floats_and_drives_30_ns_after_output_enable_and_latches_meanwhile() {
        let mut bench = open();
        bench.set(OE, "1").changes(Q, 30, "10110001", "zzzzzzzz").set(D, "11110000").wait(100);
        bench.set(OE, "0").changes(Q, 30, "zzzzzzzz", "11110000");
    }

    #[test]
    fn needs_10_ns_of_setup_and_of_hold() {
        open().set(&[3], "0").wait(10).set(LE, "0").wait(50).reads(Q, "00110001").breaks(&[]);
        let mut late = open();
        late.set(&[3], "0").wait(9).set(LE, "0").wait(50);
        late.reads(Q, "x0110001").breaks(&["setup [3] 1 ns"]);
        let mut early = open();
        early.set(LE, "0").wait(7).set(&[18], "0").wait(50);
        early.reads(Q, "1011000x").breaks(&["hold [18] 3 ns"]);
    }

    #[test]
    fn needs_an_enable_pulse_of_16_ns() {
        let mut bench = open();
        bench.set(LE, "0").wait(50).set(LE, "1").wait(15).set(LE, "0").wait(50);
        bench.reads(Q, "xxxxxxxx").breaks(&["pulse-width [11] 1 ns"]);
    }
}

mod hc374 {
    use crate::bench::Bench;

    const D: &[u8] = &[3, 4, 7, 8, 13, 14, 17, 18];
    const Q: &[u8] = &[2, 5, 6, 9, 12, 15, 16, 19];

    #[test]
    fn follows_its_function_table_on_every_bit() {
        let mut bench = Bench::new("74HC374");
        for bit in 0..8 {
            let byte = format!("{:08b}", 1 << bit);
            bench
                .set(&[1, 11], "10")
                .set(D, &byte)
                .wait(50)
                .set(&[11], "1")
                .wait(50)
                .reads(Q, "zzzzzzzz");
            bench.set(D, "00000000").set(&[1], "0").wait(50).reads(Q, &byte);
        }
    }
}

mod hc573 {
    use crate::bench::Bench;

    const D: &[u8] = &[2, 3, 4, 5, 6, 7, 8, 9];
    const Q: &[u8] = &[19, 18, 17, 16, 15, 14, 13, 12];

    #[test]
    fn follows_its_function_table_in_30_ns() {
        let mut bench = Bench::new("74HC573");
        bench.set(&[1, 11], "00").set(D, "10110001").wait(100);
        bench.set(&[11], "1").changes(Q, 30, "xxxxxxxx", "10110001");
        bench.set(D, "01001100").changes(Q, 30, "10110001", "01001100");
        bench.set(&[11], "0").wait(5).set(D, "11111111").wait(50).reads(Q, "01001100");
        bench.set(&[1], "1").changes(Q, 30, "01001100", "zzzzzzzz").breaks(&[]);
    }
}

mod hc574 {
    use crate::bench::Bench;

    const D: &[u8] = &[2, 3, 4, 5, 6, 7, 8, 9];
    const Q: &[u8] = &[19, 18, 17, 16, 15, 14, 13, 12];

    fn loaded() -> Bench {
        let mut bench = Bench::new("74HC574");
        bench.set(&[1, 11], "00").set(D, "11010010").wait(100);
        bench.set(&[11], "1").changes(Q, 36, "xxxxxxxx", "11010010").set(&[11], "0").wait(50);
        bench
    }

    #[test]
    fn takes_the_data_while_its_outputs_float() {
        let mut bench = loaded();
        bench.set(&[1], "1").changes(Q, 30, "11010010", "zzzzzzzz").set(D, "00101101").wait(50);
        bench
            .set(&[11], "1")
            .wait(50)
            .set(&[1], "0")
            .changes(Q, 30, "zzzzzzzz", "00101101")
            .breaks(&[]);
    }

    #[test]
    fn needs_20_ns_of_setup_and_5_of_hold() {
        loaded()
            .set(&[2], "0")
            .wait(19)
            .set(&[11], "1")
            .wait(50)
            .reads(Q, "x1010010")
            .breaks(&["setup [2] 1 ns"]);
        loaded()
            .set(&[11], "1")
            .wait(4)
            .set(&[9], "1")
            .wait(50)
            .reads(Q, "1101001x")
            .breaks(&["hold [9] 1 ns"]);
    }
}
