//! Telling text from raw bytes.

use rom::Image;
use table::Strategy;

use super::*;

#[track_caller]
fn is_raw(file: &[u8]) {
    let dump = parse(file).unwrap();
    assert_eq!((dump.format(), dump.extent()), (Format::Binary, file.len()));
    assert!(dump.image().bytes() == padded(file, 0xFF, CHIP));
}

#[test]
fn a_binary_that_starts_like_text_is_binary() {
    let table = Image::from(Strategy::Classic);
    let starts = [":", ":10", ":\n", "S", "S1", "S113", "v2", "@0", "5 1", "#", "//", "/*", " \n"];
    let marks: [&[u8]; 3] = [b"\xFF\xFE", b"\xFE\xFF", b"\xEF\xBB\xBF"];
    for start in starts.map(str::as_bytes).into_iter().chain(marks) {
        for length in [CHIP, CHIP / 2, 1000] {
            is_raw(&[start, &table.bytes()[start.len()..length]].concat());
        }
        is_raw(&padded(start, 0xFF, CHIP));
        is_raw(&padded(start, 0x00, CHIP));
    }
    is_raw(&padded(":", 0xFF, 1000));
}

#[test]
fn a_whole_image_that_starts_with_a_whole_record_is_binary() {
    let table = Image::from(Strategy::Classic);
    for start in [":00000001FF\n", "S10500000501F4\n", "v2.0 raw\n"] {
        is_raw(&[start.as_bytes(), &table.bytes()[start.len()..]].concat());
    }
}

#[test]
fn a_whole_image_of_any_one_byte_is_binary() {
    for byte in 0..=0xFF {
        is_raw(&vec![byte; CHIP]);
    }
}

#[test]
fn a_whole_image_of_printable_characters_is_binary() {
    is_raw(&b"159372468".repeat(CHIP)[..CHIP]);
    is_raw(&b"Some words.\n".repeat(CHIP)[..CHIP]);
}

#[test]
fn raw_bytes_are_never_trimmed() {
    for byte in [0x00, 0x1A, 0xFF, b'\n', b' '] {
        is_raw(&[byte, 5, 1, 2, byte, byte]);
    }
}

#[test]
fn a_file_that_is_both_text_and_a_whole_image_says_so() {
    let file = padded(INTEL, 0xFF, CHIP);
    let dump = parse(&file).unwrap();
    assert_eq!(listed(&dump, 0xFF), LISTED);
    assert!(warnings(&dump).concat().contains("the size of a raw image"));
    assert!(parse_as(&file, Format::Binary).unwrap().image().bytes() == file);
    assert_eq!(warnings(&parse_as(&file, Format::IntelHex).unwrap()), [""; 0]);
}

#[test]
fn text_cut_to_the_size_of_a_chip_is_not_taken_for_one() {
    let file = Format::IntelHex.write(&Image::from(Strategy::Classic));
    for length in [CHIP, 2 * CHIP] {
        let error = parse(&file[..length]).unwrap_err();
        assert!(error.cause.contains("cut short"), "{error}");
    }
}

#[test]
fn a_refused_file_is_said_to_be_raw_only_if_it_could_be() {
    let error = parse(padded(INTEL.replace("ABEC", "ABED"), 0xFF, CHIP)).unwrap_err();
    assert!(error.could_be_raw && error.cause.contains("raw image"), "{error}");

    let hex = Format::IntelHex.write(&Image::from(Strategy::Classic));
    let files: [&[u8]; 5] = [
        b"0000000 0505 ff05 ff05 ffff\n",
        b"const unsigned short rom[] = {\n  0x05, 0x05\n};\n",
        b"DEPTH = 262144;\nWIDTH = 8;\n",
        b"PK\x03\x04\x14\0\0\0",
        &hex[..CHIP],
    ];
    for error in files.map(|file| parse(file).unwrap_err()) {
        assert!(!error.could_be_raw && !error.cause.contains("raw"), "{error}");
    }
}

#[test]
fn memh_that_happens_to_have_the_size_of_a_chip_is_text() {
    let dump = parse("5\n".repeat(CHIP)).unwrap();
    assert_eq!((dump.format(), dump.image().bytes()), (Format::Memh, &[5; CHIP][..]));
    assert_eq!(parse("x\n".to_owned() + &"5\n".repeat(CHIP - 1)).unwrap_err().line, Some(1));
}

#[test]
fn text_with_binary_rubbish_in_it_is_refused_not_read_raw() {
    let rubbish: Vec<u8> = (0..=0xFF).rev().cycle().take(4096).collect();
    for format in [Format::IntelHex, Format::SRecords, Format::Logisim, Format::Memh] {
        let file = format.write(&Image::from(Strategy::Complete));
        for at in [0, 100, file.len() / 2, file.len()] {
            for rubbish in [&rubbish[..1], &[0; 512], &rubbish] {
                let damaged = [&file[..at], rubbish, b"!", &file[at..]].concat();
                let error = parse(damaged).expect_err(format.name());
                assert!(error.line.is_some(), "{format} at {at}: {error}");
            }
        }
    }
}

#[test]
fn a_record_inside_a_comment_that_opens_mid_line_is_no_signature() {
    let dump = parse("87/*0\nS1000505F4*/").unwrap();
    assert_eq!((dump.format(), listed(&dump, 0xFF)), (Format::Memh, vec![(0, 0x87)]));
}

#[test]
fn other_text_and_archives_are_refused_by_name() {
    let reason = |file: &[u8]| parse(file).unwrap_err().cause;
    assert!(reason(b"<!DOCTYPE html>\n<html>").contains("HTML"));
    assert!(reason(b"Dear Sir,").contains("is text, but not Intel HEX"));
    assert!(reason(b"PK\x03\x04\x14\0\0\0").contains("ZIP"));
    assert!(reason(b"\x1F\x8B\x08\0\0\0").contains("GZ"));
    assert!(reason(&padded("\x7FELF\x02\x01\x01", 0, 64)).contains("ELF"));
}

#[test]
fn a_stated_format_overrides_detection() {
    assert!(parse_as(INTEL, Format::Binary).unwrap().image().bytes() == padded(INTEL, 0xFF, CHIP));
    assert_eq!(parse_as(INTEL, Format::SRecords).unwrap_err().line, Some(1));
}

#[test]
fn formats_have_their_keywords_and_extensions() {
    let keywords = ["bin", "ihex", "srec", "logisim", "memh", "listing", "c", "csv"];
    let extensions = ["bin", "hex", "srec", "logisim", "mem", "lst", "h", "csv"];
    assert_eq!(Format::ALL.len(), keywords.len());
    for ((&format, keyword), extension) in Format::ALL.iter().zip(keywords).zip(extensions) {
        assert_eq!((&*format.to_string(), keyword.parse()), (keyword, Ok(format)));
        assert_eq!(format.extension(), extension);
        assert_eq!(Format::from_extension(&extension.to_uppercase()), Some(format));
    }
    assert_eq!(Format::from_extension("s28"), Some(Format::SRecords));
    assert_eq!(Format::from_extension("rom"), None);
    assert!("elf".parse::<Format>().is_err());
}
