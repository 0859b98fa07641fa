//! Files that must load, however they were saved.

use rom::Image;
use table::Strategy;

use super::*;

/// Checks that every sample, once `change`d, loads as it should and raises no warning.
#[track_caller]
fn survives<T: AsRef<[u8]>>(change: impl Fn(&str) -> T) {
    for (text, format, fill) in SAMPLES {
        let dump = parse(change(text)).unwrap_or_else(|error| panic!("{format}: {error}"));
        assert_eq!(dump.format(), format);
        assert_eq!(listed(&dump, fill), LISTED, "{format}");
        assert_eq!((dump.extent(), dump.banks()), (CHIP, 1), "{format}");
        assert_eq!(warnings(&dump), [""; 0], "{format}");
    }
}

#[test]
fn clean_files_load() {
    survives(str::to_owned);
}

#[test]
fn any_line_ending_will_do() {
    for ending in ["\r\n", "\r", "\r\r\n"] {
        survives(|text| text.replace('\n', ending));
    }
    survives(|text| text.trim_end().to_owned());
}

#[test]
fn either_case_will_do() {
    survives(str::to_lowercase);
    survives(str::to_uppercase);
}

#[test]
fn a_utf8_byte_order_mark_is_skipped() {
    survives(|text| format!("\u{FEFF}{text}"));
}

#[test]
fn utf16_is_read_in_either_order() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        survives(|text| utf16(&format!("\u{FEFF}// Größe 表\n{text}").replace('\n', "\r\n"), unit));
    }
}

#[test]
fn utf32_and_unmarked_utf16_are_refused_and_never_graded() {
    let text = String::from_utf8(Format::IntelHex.write(&Image::from(Strategy::Classic))).unwrap();
    let utf32 = |unit: fn(u32) -> [u8; 4]| {
        format!("\u{FEFF}{text}").chars().flat_map(|c| unit(c.into())).collect::<Vec<u8>>()
    };
    for file in [
        utf32(u32::to_le_bytes),
        utf32(u32::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        utf16("win\nblock\nany\n", u16::to_be_bytes),
    ] {
        assert!(parse(file).unwrap_err().cause.ends_with("save it as UTF-8"));
    }
}

#[test]
fn blank_lines_indentation_and_trailing_spaces_are_skipped() {
    survives(|text| format!("\n\n{}", text.replace('\n', "\n\n \n")));
    survives(|text| format!(" \t{}", text.replace('\n', "\n    ")));
    survives(|text| text.replace('\n', " \t \n"));
}

#[test]
fn comment_lines_are_skipped() {
    for mark in ["#", ";", "//"] {
        let comment = format!("{mark} :0100000007F8 read on Monday\n");
        survives(|text| comment.repeat(200) + &text.replace('\n', &format!("\n{comment}")));
    }
    survives(|text| [b"# Gr\xF6\xDFe in Latin-1\n", text.as_bytes()].concat());
}

#[test]
fn a_comment_may_follow_on_a_line() {
    survives(|text| text.replace('\n', " // 00000> ..@. flash\n"));
    survives(|text| text.replace('\n', "//tight\n"));
}

#[test]
fn padding_after_the_end_is_skipped() {
    for byte in [0x1A, 0x00, 0xFF] {
        for count in [1, 127, 4096] {
            let pad = |file: &[u8]| padded(file, byte, file.len() + count);
            survives(|text| pad(text.as_bytes()));
            survives(|text| pad(text.trim_end().as_bytes()));
            survives(|text| pad(&utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes)));
        }
    }
}

#[test]
fn an_address_may_be_listed_twice_with_the_same_byte() {
    for (file, fill) in [
        (&*intel(&[data(0, &[5, 1]), data(1, &[1, 2])]), 0xFF),
        ("S10500000501F4\nS10500000501F4\nS104000202F7\nS9030000FC", 0xFF),
        ("@0 05 01 @1 01 02", 0xFF),
        ("v3.0 hex words addressed\n0: 05 01\n1: 01 02", 0x00),
    ] {
        assert_eq!(listed(&parse(file).unwrap(), fill), [(0, 5), (1, 1), (2, 2)], "{file}");
    }
}

#[test]
fn intel_records_come_in_any_order_and_hold_up_to_255_bytes() {
    let dump = parse(intel(&[data(0x300, &[7]), data(0x500, &[]), data(0, &[3; 255])])).unwrap();
    let expected: Vec<_> = (0..255).map(|address| (address, 3)).chain([(0x300, 7)]).collect();
    assert_eq!(listed(&dump, 0xFF), expected);
    assert_eq!(dump.extent(), 0x301);
}

#[test]
fn an_intel_base_is_added_not_ored() {
    let file = intel(&[Record::ExtendedSegmentAddress(0x1FF1), data(0x0110, &[7])]);
    assert_eq!(listed(&parse(file).unwrap(), 0xFF), [(0x20020, 7)]);
}

#[test]
fn an_intel_record_wraps_under_type_02_and_carries_under_type_04() {
    let under = |base| listed(&parse(intel(&[base, data(0xFFFF, &[1, 2])])).unwrap(), 0xFF);
    assert_eq!(under(Record::ExtendedSegmentAddress(0x1000)), [(0x10000, 2), (0x1FFFF, 1)]);
    assert_eq!(under(Record::ExtendedLinearAddress(1)), [(0x1FFFF, 1), (0x20000, 2)]);
}

#[test]
fn intel_start_addresses_are_ignored() {
    let segment = Record::StartSegmentAddress { cs: 0x1234, ip: 0x5678 };
    let file = intel(&[segment, Record::StartLinearAddress(0xFFFF_0000), data(3, &[7])]);
    assert_eq!(listed(&parse(file).unwrap(), 0xFF), [(3, 7)]);
}

#[test]
fn s_records_may_be_of_any_width_and_end_with_any_count_or_terminator() {
    let records = "S10500000501F4\nS30600002048ABE6\nS20503FFFF09F0\n";
    for end in ["S5030003F9", "S604000003F8", "S70500000000FA", "S804000000FB", "S9030000FC"] {
        let dump = parse(format!("{records}{end}")).unwrap();
        assert_eq!(listed(&dump, 0xFF), LISTED, "{end}");
        assert_eq!(warnings(&dump), [""; 0], "{end}");
    }
}

#[test]
fn s_records_that_just_stop_load_with_a_warning() {
    let dump = parse(SREC.replace("S5030003F9\n", "")).unwrap();
    assert_eq!(listed(&dump, 0xFF), LISTED);
    assert!(warnings(&dump).concat().contains("may be truncated"));
}

#[test]
fn logisim_words_have_any_padding_and_runs_are_decimal() {
    let dump = parse("v2.0 raw # ROM\n\n0x05 00000000000000000001#x\n10*0 2*0xA 0*7 f").unwrap();
    assert_eq!(listed(&dump, 0), [(0, 5), (1, 1), (12, 10), (13, 10), (14, 15)]);
    assert_eq!((dump.extent(), dump.warnings().count()), (15, 0));
}

#[test]
fn logisim_3_has_four_layouts_and_tags_in_any_order() {
    for file in [
        "v3.0 hex words plain\n5 01\n00 ab",
        "v3.0 hex addressed words\n3: ab\n0:05 01",
        "v3.0 hex words addressed\n0x0 05 01\n0x3 ab",
        "v3.0 hex bytes plain big-endian\n0501\n00ab",
        "v3.0 little-endian addressed bytes hex\n000: 0501 00\n003: ab",
    ] {
        assert_eq!(listed(&parse(file).unwrap(), 0), [(0, 5), (1, 1), (3, 0xAB)], "{file}");
    }
}

#[test]
fn logisim_3_with_no_tag_for_it_is_addressed_if_its_first_line_has_a_colon() {
    for file in ["v3.0 hex words\n0 : 05 01\n3 : ab", "v3.0 hex words\n05 01 # 0: 07\n00 ab"] {
        assert_eq!(listed(&parse(file).unwrap(), 0), [(0, 5), (1, 1), (3, 0xAB)], "{file}");
    }
    let image = Image::from(table::Strategy::Classic);
    let rows = String::from_utf8(Format::Listing.write(&image)).unwrap().replace(':', " :");
    let dump = parse(format!("v3.0 hex words\n{rows}")).unwrap();
    assert_eq!((dump.format(), dump.image()), (Format::Logisim, &image));
    refused("v3.0 hex words plain\n0: 05", 2, "not a hex number");
}

#[test]
fn memh_has_block_comments_and_underscores() {
    let file = "/* notes\nv1.0\n:0100000007F8\n; */ 5/* 6 */0_1 // /* 7\n@20_48/**/ab\n@3_ffff 009";
    assert_eq!(listed(&parse(file).unwrap(), 0xFF), LISTED);
}

#[test]
fn gaps_are_reported_as_routine() {
    let dump = parse(INTEL).unwrap();
    assert_eq!(
        notes(&dump),
        ["the file lists 4 of the 262144 addresses; the rest are filled with FF"]
    );
    assert!(notes(&parse(LOGISIM_3).unwrap())[0].ends_with("filled with 00"));
    assert_eq!(notes(&parse(LOGISIM).unwrap()), [""; 0]);
}

#[test]
fn a_short_file_with_no_addresses_is_padded_with_a_warning() {
    for file in [&b"\x05\x01"[..], b"05 01\n", b"05 01\x1A", b"05 01\r\n\0\0\0\0"] {
        let dump = parse(file).unwrap();
        assert_eq!((listed(&dump, 0xFF), dump.extent()), (vec![(0, 5), (1, 1)], 2));
        assert!(warnings(&dump).concat().contains("short: it holds 2 bytes"), "{dump:?}");
    }
}
