//! `noughts build` and `noughts convert`, and how the binary reads and writes files.

use std::{
    fs,
    process::{self, Stdio},
};

use assert_cmd::Command;
use tempfile::TempDir;

const NOUGHTS: &str = env!("CARGO_BIN_EXE_noughts");
const CLASSIC: &[u8] = include_bytes!("../roms/classic.bin");
const CHIP: usize = 256 * 1024;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        fs::write(folder.0.path().join(name), content).unwrap();
        folder
    }

    /// Runs `noughts` here, checks its exit code, and gives its standard output and error.
    #[track_caller]
    fn pipe(&self, input: &[u8], args: &str, code: i32) -> (Vec<u8>, String) {
        let mut command = Command::new(NOUGHTS);
        command.current_dir(&self.0).args(args.split(' ')).write_stdin(input);
        let output = command.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{args}: {said}");
        (output.stdout, said)
    }

    /// Runs a command that should print on standard error alone, and gives what it printed.
    #[track_caller]
    fn run(&self, args: &str, code: i32) -> String {
        let (printed, said) = self.pipe(b"", args, code);
        assert_eq!(printed, b"");
        said
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn build_writes_classic_unless_told_otherwise() {
    let folder = Folder::new();
    assert!(folder.run("build -o a.bin", 0).contains("CRC-32 677a4893"));
    assert!(folder.read("a.bin") == CLASSIC);
    assert!(folder.run("build --strategy complete -o a.hex", 0).contains("CRC-32 e98e7a1a"));
    assert!(folder.read("a.hex") == include_bytes!("../roms/complete.hex"));
}

#[test]
fn an_unknown_strategy_is_answered_with_the_known_ones() {
    assert!(Folder::new().run("build --strategy best -o a.bin", 2).contains("classic, complete"));
}

#[test]
fn the_extension_chooses_the_format_and_the_image_converts_back() {
    let folder = Folder::new();
    for (name, start) in [
        ("a.hex", ":020000040000FA\n"),
        ("A.HEX", ":020000040000FA\n"),
        ("a.srec", "S0"),
        ("a.s28", "S0"),
        ("a.logisim", "v2.0 raw\n5 "),
        ("a.mem", "05 "),
    ] {
        folder.run(&format!("build -o {name}"), 0);
        let file = folder.read(name);
        assert!(file.starts_with(start.as_bytes()) && file.ends_with(b"\n"), "{name}");
        assert!(!folder.run(&format!("convert {name} -o back.bin"), 0).contains("warning"));
        assert!(folder.read("back.bin") == CLASSIC, "{name}");
    }
}

#[test]
fn a_stated_format_beats_the_extension_and_content_beats_it_when_reading() {
    let folder = Folder::new();
    folder.run("build --format logisim -o a.hex", 0);
    assert!(folder.run("convert a.hex -o a.bin", 0).contains("a.hex (Logisim)"));
    assert!(folder.read("a.bin") == CLASSIC);
}

#[test]
fn a_name_that_gives_no_format_is_bad_usage() {
    let folder = Folder::new();
    for name in ["a.rom", "a", "-"] {
        assert!(folder.run(&format!("build -o {name}"), 2).contains("use --format"));
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let folder = Folder::new();
    let (text, _) = folder.pipe(CLASSIC, "convert - --format srec -o -", 0);
    let (bytes, said) = folder.pipe(&text, "convert - --format bin -o -", 0);
    assert!(bytes == CLASSIC);
    assert_eq!(said, "");
    let (_, said) = folder.pipe(b":00000001FE", "convert - -o a.bin", 2);
    assert!(said.starts_with("error: standard input: line 1: bad checksum"), "{said}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = process::Command::new(NOUGHTS);
    command.args(["build", "--format", "ihex", "-o", "-"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_damaged_file_is_named_and_the_output_is_left_alone() {
    let folder = Folder::with("bad.hex", ":0100400005BA\n:0100410005BA\n");
    folder.run("build -o a.bin", 0);
    assert_eq!(
        folder.run("convert bad.hex -o a.bin", 2),
        "error: bad.hex: line 2: bad checksum: found BA, expected B9\n"
    );
    assert!(folder.run("convert none.hex -o a.bin", 2).starts_with("error: none.hex: "));
    assert!(folder.read("a.bin") == CLASSIC);
}

#[test]
fn what_was_filled_in_is_reported() {
    let said = Folder::with("a.hex", ":0100400005BA\n:00000001FF").run("convert a.hex -o a.bin", 0);
    assert!(said.contains("filled with FF") && !said.contains("warning"), "{said}");
    let said = Folder::with("a.bin", &CLASSIC[..CHIP / 2]).run("convert a.bin -o a.hex", 0);
    assert!(said.starts_with("warning: a.bin: the file is short: it holds 128 KiB"), "{said}");
}

#[test]
fn the_bank_that_was_written_is_named() {
    let folder = Folder::with("two.bin", [&[7; CHIP], CLASSIC].concat());
    let said = folder.run("convert two.bin -o a.bin", 0);
    assert!(said.starts_with("warning:") && said.contains("--bank"), "{said}");
    assert!(said.contains("Wrote bank 0 of two.bin") && folder.read("a.bin") == [7; CHIP]);

    let (bytes, said) = folder.pipe(b"", "convert two.bin --bank 1 --format bin -o -", 0);
    assert!(said.contains("bank 1 is used") && bytes == CLASSIC, "{said}");
    assert!(folder.run("convert two.bin --bank 2 -o a.bin", 2).contains("no bank 2"));
}

#[test]
fn a_file_converts_in_place_unless_that_would_lose_a_bank() {
    let folder = Folder::with("a.rom", CLASSIC);
    folder.run("convert a.rom --format ihex -o a.rom", 0);
    assert!(folder.read("a.rom") == include_bytes!("../roms/classic.hex"));

    let folder = Folder::with("two.bin", [&[7; CHIP], CLASSIC].concat());
    assert!(folder.run("convert two.bin -o ./two.bin", 2).contains("would lose the rest"));
    assert_eq!(folder.read("two.bin").len(), 2 * CHIP);
}

#[test]
fn the_input_format_can_be_stated() {
    let folder = Folder::with("a.rom", "Words");
    assert!(folder.run("convert a.rom -o a.bin", 2).contains("set the input format to bin"));
    folder.run("convert a.rom --input-format bin -o a.bin", 0);
    assert!(folder.read("a.bin").starts_with(b"Words\xFF"));
}
