//! Control codes in a name or an argument are shown, and never sent to the terminal.

#![cfg(unix)]

use assert_cmd::Command;

use crate::support::{Desk, classic_with, words};

const NAME: &str = "a\x1B[2J\n\u{9B}\u{202E}z";

fn is_raw(text: &str) -> bool {
    text.contains("\x1B[2J") || text.contains(['\u{9B}', '\u{202E}'])
}

#[test]
fn every_command_escapes_what_it_was_given() {
    let desk = Desk::with(NAME, [classic_with(64, 1), vec![0]].concat());
    for line in [
        "verify @ @.gone --against @",
        "verify @ --against @.gone",
        "diff @ @",
        "convert @ -o @.hex",
        "build -o @",
        "build -o @.gone/a.bin",
        "trace --rom @ --vcd @",
        "trace @",
        "trace --fault @=0",
        "trace --clock @",
        "trace --board @",
        "trace --@",
        "chart @",
        "chart X7,4 -o @.png",
        "chart --all -o @.charts",
        "export verilog -o @.game",
        "ultimate best @",
        "@",
    ] {
        let args = words(line).into_iter().map(|word| word.replace('@', NAME));
        let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
        // Without colour, some escape codes would be dropped on the way out.
        command.current_dir(desk.path()).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
        let output = command.args(args).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!is_raw(&said) && said.contains(r"a\u{1b}[2J"), "{line}: {said:?}");
    }
}

#[test]
fn json_keeps_the_exact_name() {
    let desk = Desk::with(NAME, classic_with(64, 1));
    let run = desk.run(&["verify", NAME, "--json"], 1);
    assert!(!is_raw(&run.out));
    assert_eq!(run.json()["file"], NAME);
    assert_eq!(desk.run(&["diff", NAME, NAME, "--json"], 0).json()["a"]["file"], NAME);
}
