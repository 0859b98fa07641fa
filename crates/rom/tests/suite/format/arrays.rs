//! Arrays in C source.

use proptest::{collection::vec, prelude::*, sample::select};
use rom::Image;

use super::*;

#[track_caller]
fn reads(text: &str, bytes: &[u8]) {
    let dump = parse(text).unwrap_or_else(|error| panic!("{text:.300}: {error}"));
    assert!(dump.format() == Format::CArray && dump.bytes() == bytes, "{text:.300}");
}

#[test]
fn the_classic_image_loads_from_an_array() {
    let image = Image::from(table::Strategy::Classic);
    let line = |row: &[u8]| row.iter().map(|byte| format!("0x{byte:02x}, ")).collect::<String>();
    let lines: Vec<_> = image.bytes().chunks(16).map(line).collect();
    let text = format!("const unsigned char rom[] = {{\n  {}\n}};\n", lines.join("\n  "));
    let dump = parse(text).unwrap();
    assert_eq!((dump.format(), dump.image(), dump.notes()), (Format::CArray, &image, &[][..]));
}

#[test]
fn an_array_may_be_declared_in_many_ways_and_among_other_code() {
    for text in [
        "unsigned char rom_bin[] = {\n  0x05, 0xff\n};\nunsigned int rom_bin_len = 2;\n",
        "  0x05, 0xff\n",
        "#include <avr/pgmspace.h>\nconst uint8_t rom[2] PROGMEM = {5, 255,};",
        "#pragma once\nextern \"C\" {\nstatic const PROGMEM byte rom[2 * SIZE]\n=\n{ 5, 255 };\n}",
        "constexpr std::uint8_t rom[]{0b101, 0377};",
        "/* int old[] = {1};\n*/ char rom[] = { /* 0000: 01 */ 5u, // 6,\n 0XFFU };",
        "byte rom[] = {5, 255};\nvoid setup() { if (rom[0]) { puts(\"/* \\\" a[] = {\"); } }",
    ] {
        reads(text, &[5, 0xFF]);
    }
    assert!(warnings(&parse("char a[] = {5};").unwrap()).concat().contains("short"));
}

#[test]
fn an_array_that_is_not_surely_one_of_bytes_is_refused() {
    for kind in ["uint16_t", "unsigned int", "word", "const char *", "mine"] {
        refused(&format!("\n{kind} byte[] = {{5, 1}};"), 2, &format!("\"{kind}\", which is not"));
    }
    refused("char rom[2][1] = {{5}, {1}};", 1, "more than one dimension");
    refused("char a[] = {5};\nchar b[] = {1};", 2, "second array, after the one on line 1");
    refused("char rom[] = {5,\n256};", 2, "\"256\" is above FF");
    refused("char rom[4] = {5, 1};", 1, "given as 4, but its elements number 2");
}

#[test]
fn an_element_that_is_not_a_plain_number_is_refused() {
    for element in ["-1", "'a'", "EMPTY", "08", "0x", "[4] = 1", ",", "#if 0\n1,\n#endif\n"] {
        refused(&format!("char rom[] = {{5,\n{element}}};"), 2, "where a number");
    }
    refused("0x05,\n10", 2, "where a number");
    refused("char rom[] = {5\n1};", 2, "\"1\" stands where a comma should");
    refused("char rom[] = {5 | 1};", 1, "\"|\" stands where a comma should");
}

#[test]
fn a_cut_or_empty_array_is_refused() {
    refused("char rom[] = {\n0x05, 0x0", 1, "truncated");
    refused("char rom[] = {};", None, "no data");
    assert!(parse_as("05 01", Format::CArray).unwrap_err().cause.contains("no C array"));
}

const GAPS: [&str; 6] = ["", " ", "\r\n", "\t", "/* 1,\n} */", "// 2,\n"];

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn elements_may_be_in_any_radix_and_have_anything_blank_between_them(
        elements in vec((any::<u8>(), 0..4usize, select(&GAPS)), 1..80),
    ) {
        let mut text = "const uint8_t rom[] = {".to_owned();
        for &(byte, radix, gap) in &elements {
            let number = match radix {
                0 => format!("{byte}"),
                1 => format!("{byte:#x}"),
                2 => format!("0{byte:o}"),
                _ => format!("{byte:#b}"),
            };
            text += &format!("{gap}{number}{gap},");
        }
        reads(&format!("{text}}};"), &elements.iter().map(|it| it.0).collect::<Vec<_>>());
        prop_assert!(parse(&text).is_err());
    }
}
