//! EPROMs, EEPROMs and flash.

use crate::{SpeedGrade, bench::Bench};

/// A0 first.
const A: &[u8] = &[12, 11, 10, 9, 8, 7, 6, 5, 27, 26, 23, 25, 4, 28, 29, 3, 2, 30];
/// D7 first, so that a pattern reads as a binary number.
const D: &[u8] = &[21, 20, 19, 18, 17, 15, 14, 13];
const CE: &[u8] = &[22];
const OE: &[u8] = &[24];
/// Each grade with its tACC, tOE and tDF.
const GRADES: [(SpeedGrade, i64, i64, i64); 3] = [
    (SpeedGrade::Ns70, 70, 30, 25),
    (SpeedGrade::Ns90, 90, 40, 25),
    (SpeedGrade::Ns120, 120, 55, 30),
];
const UNKNOWN: &str = "xxxxxxxx";

/// A chip that is reading C5 from address 0, and that holds 13 × n at address 2ⁿ.
fn reading(grade: SpeedGrade) -> Bench {
    let mut memory = vec![0xFF; 1 << 18];
    memory[0] = 0xC5;
    (0..18).for_each(|line| memory[1 << line] = 13 * line);
    let mut bench = Bench::with(&format!("W27C020{grade}"), memory);
    bench.set(A, &"0".repeat(18)).set(CE, "0").set(OE, "0").wait(200).reads(D, "11000101");
    bench
}

#[test]
fn every_address_pin_has_its_weight() {
    let mut bench = reading(SpeedGrade::Ns120);
    for (line, &pin) in A.iter().enumerate() {
        bench.set(&[pin], "1").wait(200).reads(D, &format!("{:08b}", 13 * line)).set(&[pin], "0");
    }
}

#[test]
fn data_is_unknown_from_an_address_change_until_the_access_time() {
    for (grade, access, ..) in GRADES {
        reading(grade).set(&[11], "1").reads(D, UNKNOWN).changes(D, access, UNKNOWN, "00001101");
    }
}

#[test]
fn either_enable_floats_the_outputs_and_has_its_own_delay() {
    for (grade, access, enable, float) in GRADES {
        for (pin, delay) in [(CE, access), (OE, enable)] {
            let mut bench = reading(grade);
            bench.set(pin, "1").changes(D, float, UNKNOWN, "zzzzzzzz").wait(200);
            bench.set(pin, "0").changes(D, delay, UNKNOWN, "11000101");
        }
    }
}

#[test]
fn data_is_valid_at_the_latest_of_its_three_deadlines() {
    for (lead, wait) in [(10, 110), (100, 55)] {
        let mut bench = reading(SpeedGrade::Ns120);
        bench.set(OE, "1").wait(200).set(&[11], "1").wait(lead);
        bench.set(OE, "0").changes(D, wait, UNKNOWN, "00001101");
    }
}

#[test]
fn a_second_address_change_cancels_the_first_read() {
    let mut bench = reading(SpeedGrade::Ns120);
    bench.set(&[11], "1").wait(100).set(&[11], "0").changes(D, 120, UNKNOWN, "11000101");
}

#[test]
fn an_unknown_address_or_enable_gives_unknown_data() {
    reading(SpeedGrade::Ns120).set(&[30], "z").wait(500).reads(D, UNKNOWN);
    reading(SpeedGrade::Ns120).set(CE, "x").wait(500).reads(D, UNKNOWN);
}

#[test]
fn every_memory_has_its_datasheets_pins_and_times() {
    // A0 to A13 and the data lie alike in both packages, two pins apart.
    let table: [(&str, &[u8], [i64; 3]); 9] = [
        ("27C256-12", &[27], [120, 55, 35]),
        ("AT28C256-15", &[1], [150, 70, 50]),
        ("M27C512-90", &[27, 1], [90, 40, 30]),
        ("AM27C010-70", &[29, 3, 2], [70, 35, 25]),
        ("NM27C020-120", &[29, 3, 2, 30], [120, 45, 45]),
        ("AM27C040-150", &[29, 3, 2, 30, 31], [150, 65, 35]),
        ("SST39SF010A-70", &[29, 3, 2], [70, 35, 25]),
        ("SST39SF020A-55", &[29, 3, 2, 30], [55, 35, 20]),
        ("SST39SF040-70", &[29, 3, 2, 30, 1], [70, 35, 25]),
    ];
    for (value, upper, [access, enable, float]) in table {
        let offset = if upper.len() <= 2 { 2 } else { 0 };
        let moved = |pins: &[u8]| pins.iter().map(|pin| pin - offset).collect::<Vec<_>>();
        let (address, data, oe) = ([&moved(&A[..14]), upper].concat(), moved(D), moved(OE));
        let mut memory = vec![0; 1 << address.len()];
        (0..address.len()).for_each(|line| memory[1 << line] = 13 * line as u8 + 1);
        let mut bench = Bench::with(value, memory);
        bench
            .set(&address, &"0".repeat(address.len()))
            .set(&moved(CE), "0")
            .set(&oe, "0")
            .wait(500);
        for (line, &pin) in address.iter().enumerate() {
            let byte = format!("{:08b}", 13 * line + 1);
            bench
                .set(&[pin], "1")
                .changes(&data, access, UNKNOWN, &byte)
                .set(&[pin], "0")
                .wait(500);
        }
        bench.set(&oe, "1").changes(&data, float, UNKNOWN, "zzzzzzzz").wait(500);
        bench.set(&oe, "0").changes(&data, enable, UNKNOWN, "00000000");
    }
}
