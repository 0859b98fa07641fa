//! The static board and its wheel. The counts come from an independent solver.

use serde_json::{Value, json};

use crate::support::{Desk, Run, words};

const IMAGE: &[u8] = include_bytes!("../../roms/static.hex");
const BOARD: &str = include_str!("../../crates/board/boards/static.toml");

fn desk() -> Desk {
    Desk::with("static.hex", IMAGE).and("classic.hex", include_bytes!("../../roms/classic.hex"))
}

fn run(desk: &Desk, line: &str, code: i32) -> Run {
    desk.run(&words(line), code)
}

/// The desk with `mine.toml`, which is the static board with one change.
fn changed(old: &str, new: &str) -> Desk {
    assert!(BOARD.contains(old));
    desk().and("mine.toml", BOARD.replace(old, new))
}

fn counts(side: &Value) -> Value {
    ["addresses", "wins", "draws", "stalls"].iter().map(|&key| side[key].clone()).collect()
}

#[test]
fn every_opening_is_played() {
    let report = run(&desk(), "verify static.hex --board static --json", 0).json();
    assert_eq!(report["verdict"], "perfect");
    assert_eq!(counts(&report["human_first"]), json!([294, 366, 91, 0]));
    assert_eq!(counts(&report["machine_first"]), json!([612, 643, 38, 0]));
}

#[test]
fn the_opening_comes_from_the_counters_pins() {
    let opening = |flags: &str, code| {
        let trace =
            run(&desk(), &format!("trace --board static --first machine --json {flags}"), code)
                .json();
        assert_eq!(trace["lookups"][0]["wheel"], true);
        trace["lookups"][0]["tile"].clone()
    };
    for tile in 1..=9 {
        assert_eq!(opening(&format!("--opening {tile}"), 0), tile);
    }
    // Five steps give 0101, and each of these changes one bit of that or stops the count.
    assert_eq!(opening("", 0), 5);
    assert_eq!(opening("--fault W1=1", 0), 7);
    assert_eq!(opening("--fault TICK=0", 1), Value::Null);
}

#[test]
fn an_opening_that_cannot_be_had_is_refused() {
    for (flags, cause) in [
        ("--first machine --opening 3", "the clocked board has no wheel"),
        ("--board static --opening 3", "add --first machine"),
        ("--board static --first machine --opening 10", "is not a tile"),
        ("--board static --first machine --opening 2 --fault W0=1", "never stops on tile 2"),
    ] {
        let error = run(&desk(), &format!("trace {flags}"), 2).err;
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn each_finding_replays_with_its_opening() {
    let desk = desk();
    for flags in ["classic.hex", "static.hex --fault /NINE=1"] {
        let report = run(&desk, &format!("verify {flags} --board static --json"), 1).json();
        let replay = report["findings"][0]["replay"].as_str().unwrap();
        assert!(run(&desk, replay.strip_prefix("noughts ").unwrap(), 1).out.contains("Stalled"));
        assert_eq!(report["diagnosis"], json!([]));
    }
}

#[test]
fn an_image_for_the_other_kind_of_board_is_told_so() {
    assert!(run(&desk(), "verify static.hex", 1).out.contains("use --board static"));
    assert!(
        run(&desk(), "verify classic.hex --board static", 1).out.contains("build --board static")
    );
}

#[test]
fn a_wheel_with_fewer_places_gets_a_table_for_just_those() {
    // The counter starts again after 3, where it did after 9.
    let desk = changed("W0 W3 /NINE", "W0 W1 /NINE");
    run(&desk, "build --board mine.toml -o mine.bin", 0);
    let report = run(&desk, "verify mine.bin --board mine.toml --json", 0).json();
    assert_eq!(
        [&report["machine_first"]["wins"], &report["machine_first"]["draws"]],
        [71 + 71 + 72, 2 + 5 + 4]
    );
}

#[test]
fn a_wheel_or_a_sensor_that_is_wrongly_wired_is_named() {
    for (old, new, cause) in [
        (
            "value = \"1nF\"",
            "value = \"small\"",
            "U4 (TLC555, until the value of C1, \"small\", is",
        ),
        ("value = \"1nF\"", "value = \"1pF\"", "R38 and C1 make it run at 1 Hz to 1 MHz"),
        ("VCC = \"VCC\", GND = \"GND\", OUT", "GND = \"GND\", OUT", "HX1 has no power"),
    ] {
        assert!(run(&changed(old, new), "check mine.toml", 1).out.contains(cause));
    }
    let error = run(&changed("first = \"SW1\"", ""), "check mine.toml", 2).err;
    assert!(error.contains("game.first"), "{error}");
}

#[test]
fn rules_and_charts_cover_every_opening() {
    let desk = desk().and("rules.txt", "win\nblock\nany\n");
    assert_eq!(
        run(&desk, "verify rules.txt --board static --json", 1).json()["machine_first"]["stalls"],
        0
    );
    assert!(
        run(&desk, "chart --board static", 0)
            .out
            .contains("in 72 charts, or 612 without duplicates")
    );
    assert!(run(&desk, "chart O3,X7 --board static", 0).out.contains("opening, by the wheel"));
    assert!(run(&desk, "chart O,X7 --board static", 2).err.contains("O1,X7, O2,X7"));
}

#[test]
fn its_kicad_project_comes_back_with_its_board_file_or_with_a_guessed_one() {
    let desk = desk();
    run(&desk, "export kicad --board static -o p", 0);
    run(&desk, "import p/static.net -o guessed.toml", 0);
    assert!(run(&desk, "verify static.hex --board p/static.toml", 0).out.contains("in 1138 games"));
    assert!(desk.text("guessed.toml").contains("spin = \"SW2\""));
    run(&desk, "check guessed.toml", 0);
}
