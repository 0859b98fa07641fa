//! Gates, decoders, selectors and buffers.

mod gates {
    use crate::bench::Bench;

    #[test]
    fn each_gate_follows_its_function_table() {
        let usual = [[1, 2, 3], [4, 5, 6], [9, 10, 8], [12, 13, 11]];
        let nor = [[2, 3, 1], [5, 6, 4], [8, 9, 10], [11, 12, 13]];
        let together = [[1, 2, 3], [5, 6, 4], [8, 9, 10], [12, 13, 11]];
        let inputs = ["00", "01", "11", "10", "1z", "z0"];
        for (part_type, gates, delay, outputs) in [
            ("74HC00", usual, 18, "1101x1"),
            ("74HC02", nor, 18, "10000x"),
            ("74HC08", usual, 20, "0010x0"),
            ("74HC32", usual, 20, "01111x"),
            ("74HC86", usual, 20, "0101xx"),
            ("74C86", together, 20, "0101xx"),
            ("4011", together, 250, "1101x1"),
        ] {
            for [a, b, y] in gates {
                let (mut bench, mut before) = (Bench::new(part_type), "x");
                for (row, inputs) in inputs.into_iter().enumerate() {
                    bench.set(&[a, b], inputs).changes(&[y], delay, before, &outputs[row..=row]);
                    before = &outputs[row..=row];
                }
            }
        }
    }

    #[test]
    fn each_inverter_inverts() {
        for (part_type, delay) in [("74HC04", 19), ("74HC14", 25)] {
            for [a, y] in [[1, 2], [3, 4], [5, 6], [9, 8], [11, 10], [13, 12]] {
                let mut bench = Bench::new(part_type);
                bench.set(&[a], "0").changes(&[y], delay, "x", "1");
                bench.set(&[a], "1").changes(&[y], delay, "1", "0");
            }
        }
    }
}

mod hc42 {
    use crate::bench::Bench;

    /// A3 first, so that a pattern reads as a binary number.
    const A: &[u8] = &[12, 13, 14, 15];
    const Y: &[u8] = &[1, 2, 3, 4, 5, 6, 7, 9, 10, 11];

    #[test]
    fn pulls_one_output_low_for_0_to_9_and_none_above() {
        let mut bench = Bench::new("74HC42");
        for number in 0..16 {
            let row: String = (0..10).map(|y| if y == number { '0' } else { '1' }).collect();
            bench.set(A, &format!("{number:04b}")).wait(50).reads(Y, &row);
        }
    }

    #[test]
    fn takes_30_ns_and_doubts_only_the_outputs_that_an_unknown_input_could_select() {
        let mut bench = Bench::new("74HC42");
        bench.set(A, "0101").changes(Y, 30, "xxxxxxxxxx", "1111101111");
        bench.set(A, "0x01").changes(Y, 30, "1111101111", "1x111x1111");
    }
}

mod hc138 {
    use crate::bench::Bench;

    /// C, B and A, and then G1, /G2A and /G2B.
    const INPUTS: &[u8] = &[3, 2, 1, 6, 4, 5];
    const Y: &[u8] = &[15, 14, 13, 12, 11, 10, 9, 7];

    #[test]
    fn follows_its_function_table() {
        let mut bench = Bench::new("74HC138");
        for (number, enables) in
            (0..8).flat_map(|number| (0..8).map(move |enables| (number, enables)))
        {
            let row: String =
                (0..8).map(|y| if y == number && enables == 0b100 { '0' } else { '1' }).collect();
            bench.set(INPUTS, &format!("{number:03b}{enables:03b}")).wait(50).reads(Y, &row);
        }
    }

    #[test]
    fn takes_36_ns_from_the_number_and_31_from_an_enable() {
        let mut bench = Bench::new("74HC138");
        bench.set(INPUTS, "010100").changes(Y, 36, "xxxxxxxx", "11011111");
        bench.set(&[6], "0").changes(Y, 31, "11011111", "11111111");
        bench.set(&[6], "x").changes(Y, 31, "11111111", "11x11111");
    }
}

mod hc154 {
    use crate::bench::Bench;

    /// A3 first, and then the enables.
    const INPUTS: &[u8] = &[20, 21, 22, 23, 18, 19];
    const Y: &[u8] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16, 17];

    #[test]
    fn follows_its_function_table_in_35_ns() {
        let (mut bench, mut before) = (Bench::new("74HC154"), "x".repeat(16));
        for (number, enables) in
            (0..16).flat_map(|number| (0..4).map(move |enables| (number, enables)))
        {
            let row: String =
                (0..16).map(|y| if y == number && enables == 0 { '0' } else { '1' }).collect();
            bench.set(INPUTS, &format!("{number:04b}{enables:02b}")).changes(Y, 35, &before, &row);
            before = row;
        }
    }
}

mod hc157 {
    use crate::bench::Bench;

    /// The enable and the select, and then the datasheet's I0 and I1 pins.
    const INPUTS: &[u8] = &[15, 1, 2, 5, 11, 14, 3, 6, 10, 13];
    const Y: &[u8] = &[4, 7, 9, 12];

    #[test]
    fn follows_its_function_table() {
        let mut bench = Bench::new("74HC157");
        for (a, b) in
            (0..256).map(|both| (format!("{:04b}", both / 16), format!("{:04b}", both % 16)))
        {
            for (controls, y) in [("00", &*a), ("01", &*b), ("10", "0000"), ("11", "0000")] {
                bench.set(INPUTS, &format!("{controls}{a}{b}")).wait(50).reads(Y, y);
            }
        }
    }

    #[test]
    fn takes_25_ns_and_an_unknown_select_spoils_only_the_outputs_whose_inputs_differ() {
        let mut bench = Bench::new("74HC157");
        bench.set(INPUTS, "0000110101").changes(Y, 25, "xxxx", "0011");
        bench.set(&[1], "x").changes(Y, 25, "0011", "0xx1");
    }
}

mod hc280 {
    use crate::bench::Bench;

    const I: &[u8] = &[8, 9, 10, 11, 12, 13, 1, 2, 4];

    #[test]
    fn gives_the_parity_of_all_512_patterns() {
        let mut bench = Bench::new("74HC280");
        for bits in 0..512 {
            let pattern = format!("{bits:09b}");
            let even = [0, 2, 4, 6, 8].contains(&pattern.matches('1').count());
            bench.set(I, &pattern).wait(50).reads(&[5, 6], if even { "10" } else { "01" });
        }
    }

    #[test]
    fn takes_41_ns_and_is_unknown_if_any_input_is() {
        let mut bench = Bench::new("74HC280");
        bench.set(I, "000000000").changes(&[5, 6], 41, "xx", "10");
        bench.set(&[4], "z").changes(&[5, 6], 41, "10", "xx");
    }
}

mod hc541 {
    use crate::bench::Bench;

    const A: &[u8] = &[2, 3, 4, 5, 6, 7, 8, 9];
    const Y: &[u8] = &[18, 17, 16, 15, 14, 13, 12, 11];

    #[test]
    fn follows_its_inputs_in_23_ns_and_either_enable_in_30() {
        let mut bench = Bench::new("74HC541");
        bench.set(&[1, 19], "00").set(A, "00000000").wait(100);
        bench.set(A, "1101000z").changes(Y, 23, "00000000", "1101000x");
        for enable in [1, 19] {
            bench.set(&[enable], "1").changes(Y, 30, "1101000x", "zzzzzzzz");
            bench.set(&[enable], "0").changes(Y, 30, "zzzzzzzz", "1101000x");
        }
    }
}

mod adapter {
    use crate::bench::Bench;

    #[test]
    fn turns_one_bit_into_its_number_at_once() {
        let table = [
            ("00000001", "00000001"),
            ("00010000", "00000101"),
            ("10000000", "00001000"),
            ("00000000", "00001001"),
            ("00000011", "11111111"),
            ("000000xx", "xxxxxxxx"),
        ];
        let mut bench = Bench::new("adapter");
        for (inputs, outputs) in table {
            bench
                .set(&[8, 7, 6, 5, 4, 3, 2, 1], inputs)
                .reads(&[9, 10, 11, 12, 13, 14, 15, 16], outputs);
        }
    }
}
