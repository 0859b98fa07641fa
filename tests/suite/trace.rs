//! `noughts trace`, `play`, `panel` and `completions`, as a user runs them.

use serde_json::{Value, json};

use crate::support::{Desk, classic_with};

#[track_caller]
fn trace(args: &str, code: i32) -> Value {
    let args: Vec<_> = ["trace", "--json"].into_iter().chain(args.split_whitespace()).collect();
    Desk::new().run(&args, code).json()
}

#[test]
fn the_published_game_is_the_same_however_it_is_typed_or_clocked() {
    let expected = json!({
        "lookups": [{"address": 64, "byte": 5, "tile": 5}, {"address": 8264, "byte": 1, "tile": 1}],
        "outcome": "in-progress",
        "violations": [],
    });
    for args in
        ["7 4", "7,4", "X7,4", "7 4 --clock 11MHz", "7 4 --board clockless", "7 4 --clock 1"]
    {
        assert_eq!(trace(args, 0), expected, "{args}");
    }
}

#[test]
fn twelve_megahertz_is_a_violation_and_later_tiles_are_ignored() {
    let report = trace("7 4 --clock 12MHz", 1);
    assert_eq!(report["lookups"], json!([{"address": 64, "byte": 5, "tile": null}]));
    assert_eq!(report["outcome"], "stalled");
    let violation = &report["violations"][0];
    assert_eq!((&violation["part"], &violation["pin"]), (&json!("U12"), &json!(3)));
    // The data needs 35 + 120 + 20 ns, and two cycles last 166.666.
    assert_eq!(violation["shortfall_ns"], 8.334);
    assert_eq!(trace("7 4 --clock 12MHz --grade 90", 0)["outcome"], "in-progress");
}

#[test]
fn a_fault_changes_the_address_that_the_eprom_sees() {
    assert_eq!(trace("7 4 --fault A6=0", 0)["lookups"][1]["address"], 8200);
}

#[test]
fn the_byte_at_8264_decides_the_move_and_the_game() {
    let desk = Desk::with("rom", classic_with(8264, 3));
    let report = desk.run(&["trace", "7", "4", "1", "--rom", "rom", "--json"], 0).json();
    assert_eq!(report["lookups"][1], json!({"address": 8264, "byte": 3, "tile": 3}));
    assert_eq!(report["outcome"], "human-wins");
}

#[test]
fn games_end_in_a_win_or_a_draw_with_either_side_first() {
    assert_eq!(trace("7 4 2", 0)["outcome"], "machine-wins");
    assert_eq!(trace("7 4 9 2 6", 0)["outcome"], "draw");
    let lookups =
        json!([{"address": 0, "byte": 5, "tile": 5}, {"address": 8256, "byte": 1, "tile": 1}]);
    assert_eq!(trace("7 --first machine", 0)["lookups"], lookups);
}

#[test]
fn a_rule_that_is_broken_again_and_again_is_printed_once() {
    let out = Desk::new().run(&["trace", "7", "--clock", "1GHz"], 1).out;
    assert_eq!(out.matches("U1 (sequencer) broke its 16 ns pulse-width").count(), 1, "{out}");
    assert!(out.contains("times in all") && out.lines().count() < 15, "{out}");
}

#[test]
fn cycles_show_the_scan_between_the_turns() {
    let report = trace("7 4 --cycles", 0);
    let shows =
        report["cycles"].as_array().unwrap().iter().filter(|cycle| cycle["phase"] == "SHOW");
    let shows: Vec<_> = shows.map(|cycle| json!([cycle["address"], cycle["reply"]])).collect();
    assert_eq!(json!(shows), json!([[64, 5], [8256, 255], [8264, 1]]));
}

#[test]
fn bad_usage_is_refused_with_its_cause_and_prints_nothing_else() {
    let desk = Desk::with("bad.hex", ":0100400005BB\n:00000001FF\n");
    for (args, cause) in [
        ("7 5", "tile 5 is taken"),
        ("10", "\"10\" is not a tile"),
        ("7 4 2 3", "the game is over"),
        ("--rom absent.bin", "absent.bin"),
        ("--rom bad.hex", "checksum"),
        ("--clock fast", "\"fast\" is not a whole frequency"),
        ("--board wooden", "clocked, clockless"),
        ("--fault A6", "use NET=0 or NET=1"),
        ("--fault A18=0", "no net named \"A18\""),
        ("--fault PA=0 --board clockless", "no net named \"PA\""),
        ("--fault A6=0 --fault a6=1", "both levels"),
        ("--vcd - --json", "cannot go with --json"),
    ] {
        let run = desk.run(&["trace"].into_iter().chain(args.split(' ')).collect::<Vec<_>>(), 2);
        assert!(run.err.contains(cause) && run.out.is_empty(), "{args}: {}", run.err);
    }
}

#[test]
fn play_shows_each_lookup_and_asks_again_after_a_bad_tile() {
    let run = Desk::new().pipe(b"7\n5\nten\n\xFF\n4\n2\n", &["play"], 0);
    assert!(
        run.out.contains("X4 → address   8264 → byte 01 → O1")
            && run.out.ends_with("The machine wins.\n")
    );
    assert!(
        run.err.contains("tile 5 is taken") && run.err.contains("\"ten\" is not a tile"),
        "{}",
        run.err
    );
}

#[test]
fn play_ends_quietly_with_its_input_and_fails_on_a_stall() {
    assert_eq!(Desk::new().pipe(b"7", &["play"], 0).err, "");
    assert!(
        Desk::new().pipe(b"7\n", &["play", "--fault", "/CE=1"], 1).out.contains("/CE is held high")
    );
    assert!(Desk::new().pipe(&[b'7'; 10_000], &["play"], 2).err.contains("too long"));
}

#[cfg(all(feature = "panel", target_os = "linux"))]
#[test]
fn with_no_display_the_panel_says_so_and_the_bare_command_plays() {
    let headless = "unset DISPLAY WAYLAND_DISPLAY WAYLAND_SOCKET;";
    let run = Desk::new().shell(&format!("{headless} noughts panel"));
    assert!(run.code == Some(2) && run.err.contains("no display"), "{}", run.err);
    let run = Desk::new().shell(&format!("{headless} echo 7 | noughts"));
    assert!(run.err.contains("no display") && run.err.lines().count() == 1, "{}", run.err);
    assert!(run.code == Some(0) && run.out.contains("byte 05"));
    let run = Desk::new().shell(&format!("{headless} noughts panel absent.bin"));
    assert!(run.code == Some(2) && run.err.contains("absent.bin"), "{}", run.err);
}

#[test]
fn every_command_has_an_example_and_completes() {
    let desk = Desk::new();
    let script = desk.run(&["completions", "bash"], 0).out;
    let commands = "play,trace,build,verify,convert,diff,chart,completions,export verilog,\
        ultimate play,ultimate best,ultimate perft";
    for command in commands.split(',') {
        let words: Vec<_> = command.split(' ').chain(["--help"]).collect();
        let help = desk.run(&words, 0).out;
        assert!(help.contains("Example") && script.contains(words[0]), "{command}");
    }
    assert_eq!(desk.run(&["--version"], 0).out, format!("noughts {}\n", env!("CARGO_PKG_VERSION")));
}
