//! Files that must be refused, with the line and the cause.

use std::io;

use super::*;

#[test]
fn a_bad_checksum_gives_both_values() {
    refused(&INTEL.replace("ABEC", "ABED"), 3, "found ED, expected EC");
    refused(&SREC.replace("ABE8", "AAE8"), 3, "found E8, expected E9");
    let error = parse(INTEL.replace("00FA", "0000")).unwrap_err();
    assert_eq!(error.to_string(), "line 1: bad checksum: found 00, expected FA");
}

#[test]
fn a_line_cut_anywhere_is_called_cut() {
    for (text, record) in [(INTEL, ":01204800ABEC"), (SREC, "S1042048ABE8")] {
        for length in 1..record.len() {
            refused(&text.replace(record, &record[..length]), 3, "cut short");
        }
    }
    refused(":0200", 1, "cut short");
    refused("S105", 1, "cut short");
    refused("v3.0 hex bytes plain\n0501\n0", 3, "cut short");
}

#[test]
fn blank_and_comment_lines_count_toward_the_line_number() {
    refused(&format!("# dump\n\n{}", INTEL.replace("ABEC", "AB")), 5, "cut short");
    refused("/* one\ntwo */ 05\n\n// four\n100", 5, "above FF");
}

#[test]
fn a_record_with_more_on_its_line_is_refused() {
    refused(&INTEL.replace("ABEC", "ABEC00"), 3, "too long");
    refused(&INTEL.replace("ABEC\n", "ABEC"), 3, "follows the record");
    refused(&SREC.replace("ABE8\n", "ABE8 "), 3, "follows the record");
}

#[test]
fn a_stray_character_is_named() {
    refused(&INTEL.replace("2048", "2O48"), 3, "\"O\" is not a hex digit");
    refused(&INTEL.replacen(':', "", 1), 1, "is not a record");
    refused(&SREC.replace("S1042", "1042"), 3, "is not a record");
    refused(&format!("My dump\n{INTEL}"), 1, "\"My dump\" is not a record");
    refused("v2.0 raw\n5 1\n5,1", 3, "\"5,1\" is not a hex number");
    refused("v2.0 raw\n5 ; 1", 2, "\";\" is not a hex number");
    refused("05 01\n-1", 2, "\"-1\" is not a hex number");
    refused("05\n@1G 01", 2, "not a hex address");
}

#[test]
fn a_message_neither_repeats_control_codes_nor_runs_on() {
    let error = parse(format!("v2.0 raw\n\x1B[2J{}", "g".repeat(9999))).unwrap_err().to_string();
    assert!(error.contains("\\x1b[2J") && error.len() < 100, "{error}");
}

#[test]
fn intel_hex_with_no_end_record_is_truncated() {
    refused(&INTEL.replace(":00000001FF\n", ""), 5, "truncated");
}

#[test]
fn joined_files_are_refused() {
    refused(&INTEL.repeat(2), 7, "after the end record on line 6; were two files joined?");
    refused(&format!("{INTEL}\x1A{INTEL}"), 7, "joined");
    refused(&format!("{SREC}S9030000FC\n{SREC}"), 7, "joined");
    refused(&SREC.repeat(2), 6, "joined");
    refused(&LOGISIM.repeat(2), 5, "joined");
}

#[test]
fn a_lost_s_record_is_caught_by_the_count() {
    refused(
        &SREC.replace("S1042048ABE8\n", ""),
        4,
        "count is 3, but the data records before it number 2",
    );
}

#[test]
fn unknown_and_misshapen_records_are_refused() {
    refused(":00000006FA", 1, "no record type 06");
    refused(":0100000400FB", 1, "length is wrong for a record of type 04");
    refused("S4030000FC", 1, "no record type S4");
    refused("S2030000FC", 1, "length is wrong for a record of type S2");
}

#[test]
fn conflicting_overlaps_give_the_address_and_both_bytes() {
    let cause = "address 0x0 is 06 here, but 05 earlier";
    refused(&intel(&[data(0, &[5]), data(0, &[6])]), 2, cause);
    refused("S10500000501F4\nS104000006F5", 2, cause);
    refused("@0 05\n@0 06", 2, cause);
    refused("v3.0 hex words addressed\n0: 05\n0: 06", 3, cause);
    refused("@0 FF\n@0 06", 2, "is 06 here, but FF earlier");
}

#[test]
fn a_value_above_ff_is_refused() {
    refused("v2.0 raw\n5 100", 2, "\"100\" is above FF");
    refused("v2.0 raw\n4*1ff", 2, "above FF");
    refused("v2.0 raw\n10000000000000005", 2, "above FF");
    refused("v3.0 hex words plain\n0501", 2, "above FF");
    refused("1234\n5678", 1, "above FF");
}

#[test]
fn the_last_address_is_one_below_a_mebibyte() {
    let linear = Record::ExtendedLinearAddress;
    for file in [
        &*intel(&[linear(0xF), data(0xFFFF, &[1])]),
        "S2050FFFFF01EC",
        "@FFFFF 01",
        "v2.0 raw\n1048576*1",
    ] {
        assert_eq!(parse(file).unwrap().extent(), 1 << 20, "{file}");
    }
    let cause = "0x100000 is beyond the limit of 1 MiB";
    refused(&intel(&[linear(0xF), data(0xFFFF, &[1, 2])]), 2, cause);
    refused("S20510000001E9", 1, cause);
    refused("@FFFFF 01\n02", 2, cause);
    refused("v2.0 raw\n1048576*1\n1", 3, cause);
    refused("v2.0 raw\n1 1048576*1", 2, "beyond the limit of 1 MiB");
}

#[test]
fn numbers_too_large_for_any_integer_are_beyond_the_limit() {
    let huge = "9".repeat(40);
    refused(&format!("v2.0 raw\n1 {huge}*1"), 2, "1 MiB");
    refused(&format!("v3.0 hex words addressed\n{huge}: 1"), 2, "1 MiB");
    refused(&format!("@{huge} 1"), 1, "1 MiB");
}

#[test]
fn a_file_with_no_data_is_refused() {
    for text in ["", " \n\n", "// nothing\n", "/* */", "@10\n", "v2.0 raw\n", ":00000001FF\n"] {
        refused(text, None, "no data");
    }
    refused("S00400007487\nS9030000FC\n", None, "no data");
}

#[test]
fn logisim_headers_and_runs_are_checked() {
    for header in ["v2.0", "v4.0 hex", "v3.0 raw", "v2.0 raw 5", "v3.0 hex words bytes"] {
        refused(&format!("{header}\n5"), 1, "not a Logisim header");
    }
    for run in ["a*5", "*5", "5*"] {
        refused(&format!("v2.0 raw\n{run}"), 2, "not a run");
    }
}

#[test]
fn memh_that_a_chip_cannot_hold_is_refused() {
    refused("05\nxx", 2, "unknown (x) or floating (z)");
    refused("05\n/* 01\n02", 2, "never closed");
}

#[test]
fn input_stops_at_32_mib() {
    let error = Dump::read(io::repeat(b'\n'), ReadOptions::default()).unwrap_err();
    assert!(error.to_string().contains("32 MiB"), "{error}");
    assert_eq!(Dump::read(&vec![1; 32 << 20][..], ReadOptions::default()).unwrap().banks(), 128);
}
