//! `noughts export verilog`, as a user runs it.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use crate::support::{CLASSIC, Desk, Run, words};

#[track_caller]
fn export(desk: &Desk, args: &str, code: i32) -> Run {
    desk.run(&words(&format!("export verilog {args}")), code)
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

fn icarus(folder: &Path, vvp_args: &str) -> Output {
    let script = format!("iverilog -g2012 -Wall -o sim *.v && vvp -n sim {vvp_args}");
    Command::new("sh").args(["-c", &script]).current_dir(folder).output().unwrap()
}

/// Exports into `out`, and returns what Icarus prints there.
#[track_caller]
fn simulate(desk: &Desk, args: &str) -> String {
    export(desk, &format!("-o out {args}"), 0);
    let output = icarus(&desk.path().join("out"), "");
    assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_board_gets_the_modules_of_its_own_parts() {
    let desk = Desk::new();
    assert_eq!(export(&desk, "-o new/clocked", 0).out, "");
    export(&desk, "-o new/clockless --board clockless", 0);
    assert_eq!(
        names(&desk.path().join("new/clocked")).join(" "),
        "bench.v board.v flip_flop.v game.v hand.vh hc273.v hc280.v hc373.v hc42.v hc74.v hc86.v \
         rom.mem w27c020.v"
    );
    assert_eq!(
        names(&desk.path().join("new/clockless")).join(" "),
        "bench.v board.v game.v hand.vh hc280.v hc42.v hc86.v rom.mem w27c020.v"
    );
}

#[test]
fn the_image_is_in_rom_mem() {
    let desk = Desk::new();
    export(&desk, "-o .", 0);
    let text = desk.text("rom.mem");
    let bytes = text.split_whitespace().map(|word| u8::from_str_radix(word, 16).unwrap());
    assert!(bytes.eq(CLASSIC.iter().copied()));
}

#[test]
fn bad_usage_is_explained_and_writes_nothing() {
    let desk = Desk::with("file", "kept");
    for (args, cause) in [
        ("-o out 7 5", "tile 5 is taken"),
        ("-o out 7 4 2 3", "the game is over"),
        ("-o out 10", "10"),
        ("-o out --fault A99=0", "no net named \"A99\""),
        ("-o out --rom missing.bin", "missing.bin"),
        ("-o -", "name a folder"),
        ("-o file", "cannot make the folder file"),
        ("7 4", "--output"),
    ] {
        let said = export(&desk, args, 2).err;
        assert!(said.contains(cause), "{args}: {said}");
        assert_eq!(names(desk.path()), ["file"], "{args}");
    }
}

#[test]
#[ignore = "needs iverilog"]
fn the_bench_prints_each_lookup() {
    let published = "LOOKUP 64 5 5\nLOOKUP 8264 1 1\n";
    let desk = Desk::new();
    // One folder serves for all, so what an earlier export left behind must do no harm.
    for (args, expected) in [
        ("7 4", published),
        ("X7,4 --board clockless", published),
        ("7 4 --clock 11MHz", published),
        ("7 4 --clock 12MHz --grade 70", published),
        ("", ""),
        ("--first machine", "LOOKUP 0 5 5\n"),
        ("7 --first machine --board clockless", "LOOKUP 0 5 5\nLOOKUP 8256 1 1\n"),
        ("7 4 --clock 12MHz", "LOOKUP 64 5 x\nSTALLED\n"),
        // 05 with D1 high is 07, the tile that X has just taken.
        ("7 4 --fault d1=1", "LOOKUP 64 5 7\nSTALLED\n"),
        ("7 4 --fault CE=1", "LOOKUP 64 255 0\nSTALLED\n"),
    ] {
        assert_eq!(simulate(&desk, args), expected, "{args}");
    }
}

#[test]
#[ignore = "needs iverilog"]
fn a_one_hot_image_plays_through_the_adapter() {
    let mut image = vec![0xFF; 1 << 18];
    // X7 gets tile 5. X4 then gets tile 9, which is 00.
    (image[64], image[8264]) = (0x10, 0x00);
    let desk = Desk::with("a\"*.bin", image);
    let printed = simulate(&desk, "7 4 --rom a\"*.bin --encoding one-hot");
    assert_eq!(printed, "LOOKUP 64 16 5\nLOOKUP 8264 0 9\n");
}

#[test]
#[ignore = "needs iverilog"]
fn the_bench_writes_a_waveform_and_refuses_an_edited_move_that_is_illegal() {
    let desk = Desk::new();
    export(&desk, "-o . 7 4", 0);
    assert!(icarus(desk.path(), "+vcd").status.success());
    assert!(desk.text("game.vcd").contains(" CE_n "));

    let game = desk.path().join("game.v");
    fs::write(&game, fs::read_to_string(&game).unwrap().replace("play(4)", "play(5)")).unwrap();
    let output = icarus(desk.path(), "");
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stdout).contains("cannot play tile 5"));
}
