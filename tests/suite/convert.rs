//! `noughts build` and `noughts convert`, and how the binary reads and writes files.

use std::fs;

use crate::support::{CLASSIC, Desk, words};

const CHIP: usize = 256 * 1024;

/// Runs `noughts`, checks its exit code, and gives its standard output and error.
#[track_caller]
fn pipe(desk: &Desk, input: &[u8], args: &str, code: i32) -> (Vec<u8>, String) {
    let output = desk.raw(input, &words(args), code);
    (output.stdout, String::from_utf8(output.stderr).unwrap())
}

/// Runs a command that should print on standard error alone, and gives what it printed.
#[track_caller]
fn run(desk: &Desk, args: &str, code: i32) -> String {
    let run = desk.run(&words(args), code);
    assert_eq!(run.out, "");
    run.err
}

#[test]
fn build_writes_classic_unless_told_otherwise() {
    let desk = Desk::new();
    assert!(run(&desk, "build -o a.bin", 0).contains("CRC-32 677a4893"));
    assert!(desk.bytes("a.bin") == CLASSIC);
    assert!(run(&desk, "build --strategy complete -o a.hex", 0).contains("CRC-32 e98e7a1a"));
    assert!(desk.bytes("a.hex") == include_bytes!("../../roms/complete.hex"));
}

#[test]
fn an_unknown_strategy_is_answered_with_the_known_ones() {
    assert!(run(&Desk::new(), "build --strategy best -o a.bin", 2).contains("classic, complete"));
}

#[test]
fn the_extension_chooses_the_format_and_the_image_converts_back() {
    let desk = Desk::new();
    for (name, start) in [
        ("a.hex", ":020000040000FA\n"),
        ("A.HEX", ":020000040000FA\n"),
        ("a.srec", "S0"),
        ("a.s28", "S0"),
        ("a.logisim", "v2.0 raw\n\n5 "),
        ("a.mem", "05 "),
        ("a.lst", "00000: 05 "),
        ("a.h", "const unsigned char rom[262144] = {\n  0x05, "),
        ("a.c", "const unsigned char rom[262144] = {\n  0x05, "),
    ] {
        run(&desk, &format!("build -o {name}"), 0);
        let file = desk.bytes(name);
        assert!(file.starts_with(start.as_bytes()) && file.ends_with(b"\n"), "{name}");
        assert!(!run(&desk, &format!("convert {name} -o back.bin"), 0).contains("warning"));
        assert!(desk.bytes("back.bin") == CLASSIC, "{name}");
    }
}

#[test]
fn a_stated_format_beats_the_extension_and_content_beats_it_when_reading() {
    let desk = Desk::new();
    run(&desk, "build --format logisim -o a.hex", 0);
    assert!(run(&desk, "convert a.hex -o a.bin", 0).contains("a.hex (Logisim)"));
    assert!(desk.bytes("a.bin") == CLASSIC);
}

#[test]
fn a_name_that_gives_no_format_is_bad_usage() {
    let desk = Desk::new();
    for name in ["a.rom", "a", "-"] {
        assert!(run(&desk, &format!("build -o {name}"), 2).contains("use --format"));
    }
    assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 0);
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let desk = Desk::new();
    let (text, _) = pipe(&desk, CLASSIC, "convert - --format srec -o -", 0);
    let (bytes, said) = pipe(&desk, &text, "convert - --format bin -o -", 0);
    assert!(bytes == CLASSIC);
    assert_eq!(said, "");
    let (_, said) = pipe(&desk, b":00000001FE", "convert - -o a.bin", 2);
    assert!(said.starts_with("error: standard input: line 1: bad checksum"), "{said}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let run = Desk::new().unread(&words("build --format ihex -o -"));
    assert_eq!((run.code, &*run.err), (Some(0), ""));
}

#[test]
fn a_damaged_file_is_named_and_the_output_is_left_alone() {
    let desk = Desk::with("bad.hex", ":0100400005BA\n:0100410005BA\n");
    run(&desk, "build -o a.bin", 0);
    assert_eq!(
        run(&desk, "convert bad.hex -o a.bin", 2),
        "error: bad.hex: line 2: bad checksum: found BA, expected B9\n"
    );
    assert!(run(&desk, "convert none.hex -o a.bin", 2).starts_with("error: none.hex: "));
    assert!(desk.bytes("a.bin") == CLASSIC);
}

#[test]
fn what_was_filled_in_is_reported() {
    let said = run(&Desk::with("a.hex", ":0100400005BA\n:00000001FF"), "convert a.hex -o a.bin", 0);
    assert!(said.contains("filled with FF") && !said.contains("warning"), "{said}");
    let said = run(&Desk::with("a.bin", &CLASSIC[..CHIP / 4 * 3]), "convert a.bin -o a.hex", 0);
    assert!(said.starts_with("warning: a.bin: the file is short: it holds 192 KiB"), "{said}");
}

#[test]
fn a_whole_chip_is_written_unless_a_bank_is_chosen() {
    let desk = Desk::with("two.bin", [&[7; CHIP], CLASSIC].concat());
    let said = run(&desk, "convert two.bin -o a.bin", 0);
    assert!(!said.contains("warning") && desk.bytes("a.bin") == desk.bytes("two.bin"), "{said}");
    let desk = desk.and("small.bin", &CLASSIC[..1 << 15]);
    run(&desk, "convert small.bin -o small.hex", 0);
    run(&desk, "convert small.hex -o back.bin", 0);
    assert!(desk.bytes("back.bin") == CLASSIC[..1 << 15]);

    let (bytes, said) = pipe(&desk, b"", "convert two.bin --bank 1 --format bin -o -", 0);
    assert!(said.contains("bank 1 is used") && bytes == CLASSIC, "{said}");
    assert!(run(&desk, "convert two.bin --bank 2 -o a.bin", 2).contains("no bank 2"));
}

#[test]
fn the_input_format_can_be_stated() {
    let desk = Desk::with("a.rom", "Words");
    assert!(!run(&desk, "convert a.rom -o a.bin", 2).contains("--input-format"));
    run(&desk, "convert a.rom --input-format bin -o a.bin", 0);
    assert!(desk.bytes("a.bin").starts_with(b"Words\xFF"));
}

#[test]
fn reading_as_raw_is_advised_for_a_file_that_could_be() {
    let mut file = b":0100400005BB\n".to_vec();
    file.resize(CHIP, 0xFF);
    let desk = Desk::with("a.rom", &file);
    assert!(run(&desk, "convert a.rom -o a.bin", 2).contains("use --input-format bin"));
    // The flag does not apply to a reference.
    assert!(!run(&desk, "verify a.rom --against a.rom", 2).contains("--input-format"));
    run(&desk, "convert a.rom --input-format bin -o a.bin", 0);
    assert!(desk.bytes("a.bin") == file);
}
