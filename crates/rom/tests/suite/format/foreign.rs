//! Files that are not read, and are refused by name.

use rom::Image;
use table::Strategy;

use super::*;

#[track_caller]
fn named(file: impl AsRef<[u8]>, name: &str) {
    let error = parse(file).unwrap_err();
    assert!(error.cause.contains(name), "{error}");
    assert!(!error.could_be_raw && !error.cause.contains("may be one"), "{error}");
}

#[test]
fn other_tools_formats_are_refused() {
    let image = Image::from(Strategy::Classic);
    let used = image.bytes().iter().enumerate().filter(|&(_, &byte)| byte != 0xFF);
    let rows: String = used.map(|(at, byte)| format!("{at:05X} : {byte:02X};\n")).collect();
    let mif = format!("DEPTH = {CHIP};\nWIDTH = 8;\nCONTENT\nBEGIN\n{rows}END;\n");
    named(&mif, "srec_cat");

    named("-- ROM\nwidth=8; depth=2;\ncontent begin\n0 : 05 01;\nend;", "srec_cat");
    named(
        "; ROM\nmemory_initialization_radix=16;\nmemory_initialization_vector=\n05,\n01;",
        "srec_cat",
    );
    named("@0000\n05 01\nq\n", "\"q\" is not");
    named(";0100000F0010\r\n;0000010001\r\n", "");
    named(";0100000F0010\r\n\0\0\0\0\0\0;0000010001\r\n\x13", "");
}

#[test]
fn a_comment_that_looks_like_paper_tape_is_a_comment() {
    assert_eq!(parse(";0100000F0010\n05 01\n").unwrap().bytes(), [5, 1]);
}

#[test]
fn a_raw_image_that_was_saved_as_text_is_named() {
    let dense = (0..CHIP as u32).map(|at| (at.wrapping_mul(0x9E37_79B1) >> 24) as u8).collect();
    // What FF becomes in Latin-1, in code pages 437 and 866, in 1251, and in UTF-8.
    for erased in ['\u{FF}', '\u{A0}', '\u{44F}', '\u{FFFD}'] {
        for bytes in
            [Image::from(Strategy::Classic).bytes().to_vec(), vec![0xFF; CHIP], Vec::clone(&dense)]
        {
            let decode = |&byte: &u8| if byte == 0xFF { erased } else { byte.into() };
            let text: String = bytes.iter().map(decode).collect();
            named(format!("{text}\n"), "re-encoded as UTF-8");
            named(format!("\u{FEFF}{text}\r\n"), "re-encoded as UTF-8");
            for unit in [u16::to_le_bytes, u16::to_be_bytes] {
                named(utf16(&format!("\u{FEFF}{text}\r\n"), unit), "re-encoded as UTF-16");
            }
        }
    }
}

#[test]
fn text_in_another_script_is_not_a_raw_image() {
    let text = format!("// {}\r\n05 01\r\n\x1A", "表".repeat(40));
    assert_eq!(parse(text).unwrap().bytes(), [5, 1]);
}

#[test]
fn a_table_of_addresses_and_bytes_is_not_read_as_bytes() {
    let long: String = (0..500).map(|at| format!("{} 05\n", 3 * at)).collect();
    for text in ["16 01\n64 05\n", "64 5\n16 1", "0016 01\n8264 05", "00 05 01\n02 09 09", &long] {
        refused(text, 1, "may be a table");
    }
    assert_eq!(parse_as("16 01\n64 05", Format::Memh).unwrap().bytes(), [0x16, 1, 0x64, 5]);
    for text in ["@0 16 01\n64 05", "16 01 64 05", "16\n01\n64\n05", "0016 0001 0064 0005"] {
        assert_eq!(parse(text).unwrap().bytes(), [0x16, 1, 0x64, 5], "{text}");
    }
    assert_eq!(parse("05 01\nff ff\nff ff").unwrap().extent(), 6);
}

#[test]
fn a_known_kind_of_file_is_refused_by_name_even_at_the_size_of_a_chip() {
    let parse = |start: &[u8], size| {
        let mut file = start.to_vec();
        file.resize(size, 0xFF);
        rom::format::Dump::parse(&file, Default::default()).map_err(|error| error.to_string())
    };
    for (signature, name) in [
        (&b"%PDF-1.4\n"[..], "PDF"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", ".xls"),
        (b"\x89PNG\r\n\x1A\n", "PNG"),
        (b"\xFF\xD8\xFF\xE0", "JPG"),
        (b"7z\xBC\xAF\x27\x1C", "7Z"),
    ] {
        for size in [5000, 1 << 15, 1 << 18] {
            assert!(parse(signature, size).unwrap_err().contains(name), "{name} {size}");
        }
    }
    // A table may start as an icon or a sound does.
    for start in [&[0x00, 0x00, 0x01, 0x00][..], &[0xFF, 0xF1]] {
        assert!(parse(start, 1 << 15).is_ok() && parse(start, 1 << 18).is_ok());
    }
}
