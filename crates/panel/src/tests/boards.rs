//! Boards from files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use egui::Key;
use tempfile::TempDir;

use super::User;
use crate::link::Link;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub(super) fn example() -> PathBuf {
    in_repository("boards/buttons.toml")
}

/// A built-in board's file under another name, with some of its text replaced.
pub(super) fn clockless_but(changes: &[(&str, &str)]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let mut text = fs::read_to_string(in_repository("crates/board/boards/clockless.toml")).unwrap();
    for (old, new) in [("format = 1", "format = 1\nname = \"mine\"")].iter().chain(changes) {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    let path = folder.path().join("mine.toml");
    fs::write(&path, text).unwrap();
    (folder, path)
}

#[test]
fn a_button_machine_plays_the_published_game_and_goes_back_in_time() {
    let mut user = User::new();
    user.drop_file(&example()).sees("Verdict: perfect").play(&[7, 4]);
    user.sees("Tile 5: O").sees("Tile 1: O").click("Lookups").sees("X4 → 8264 → 01 → O1");
    user.press(&[Key::Home]).sees("Tile 7: empty").press(&[Key::End]).sees("Tile 7: X");
    for tab in ["Why this byte?", "Waveform", "Memory", "Chips", "Breakpoints", "Experiments"] {
        user.click(tab).sees("Tile 1: O");
    }
    user.sees_no("Set up any pattern")
        .click("Simple view")
        .sees_no("Place the machine's O")
        .sees_no("Tray of");
}

#[test]
fn a_loaded_board_stays_on_offer_and_takes_the_game_with_it() {
    let mut user = User::new();
    user.drop_file(&example()).play(&[7, 4]).click("Board: Clocked").sees("Tile 1: O");
    assert_eq!(user.session().setup().rig, machine::Rig::default());
    user.press(&[Key::B, Key::B]).sees("A button machine").sees("Tile 1: O");
    assert_eq!(Link::of(&user.app().documents.own), Err("A link can name only a built-in board."));
    user.hold("X1", Some(true))
        .click("Board: Clocked")
        .sees("have been cleared")
        .sees_no("X1 held");
    user.follow("moves=1").click("Go ahead").sees("Tile 1: X").sees("Board: Buttons");
}

#[test]
fn a_breakpoint_stops_a_button_machine() {
    let mut user = User::new();
    user.drop_file(&example()).click("Breakpoints").enter("Breakpoint address", "8264");
    user.play(&[7, 4]).sees("Breakpoint on").sees("Address 8264").sees("Tile 1: empty");
}

#[test]
fn a_bad_board_file_gives_its_line_and_changes_nothing() {
    let (_folder, path) = clockless_but(&[("format = 1", "format = 1\ncolour = 2")]);
    let mut user = User::new();
    user.play(&[7]).drop_file(&path).sees("mine.toml: line 3").sees("colour").sees("Tile 5: O");
}

/// The memory's four spare outputs are wired to the supply.
pub(super) const OUTPUTS_ON_VCC: (&str, &str) =
    (r#""D0..7" = "D0..7""#, r#""D0..3" = "D0..3", "D4..7" = "VCC""#);

#[test]
fn a_fault_of_the_board_is_in_the_verdict_and_can_be_replayed() {
    let (_folder, path) = clockless_but(&[OUTPUTS_ON_VCC]);
    let mut user = User::new();
    user.drop_file(&path)
        .click("Verdict: faulty")
        .click("Replay: Contention")
        .sees("At power-on, U11");
}

#[test]
fn a_board_with_no_first_switch_says_so() {
    let (_folder, path) = clockless_but(&[("first = \"SW19\"", "")]);
    let mut user = User::new();
    user.press(&[Key::F]).drop_file(&path).sees("Tile 5: empty");
    user.press(&[Key::F])
        .sees("no switch that makes the machine start")
        .play(&[7])
        .sees("Tile 5: O");
}

#[test]
fn views_that_need_our_map_say_why_they_are_empty() {
    let (_folder, path) = clockless_but(&[("x = [\"SW1..9\"]", "x = [\"SW2..9\", \"SW1\"]")]);
    let mut user = User::new();
    user.drop_file(&path).sees("laid out for this board's wiring").sees("Verdict: perfect");
    for view in ["Why this byte?", "Charts", "ROM map"] {
        user.click(view).sees("This view needs our address map, and mine does not");
    }
}

#[test]
fn a_board_that_no_built_in_table_suits_says_why() {
    let (_folder, path) = clockless_but(&[("\"/OE\" = \"GND\"", "\"/OE\" = \"VCC\"")]);
    User::new().drop_file(&path).sees("mine cannot play from classic: its memory is not enabled");
}

#[test]
fn a_board_file_and_its_kicad_file_can_come_in_either_order() {
    let (here, there) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (board, kicad) = (here.path().join("bare.toml"), there.path().join("bare.net"));
    let nets =
        (0..9).map(|line| format!("(net (name A{line}) (node (ref U1) (pin {})))", 10 - line));
    let nets: String = nets.collect();
    let design = format!("(export (components (comp (ref U1) (value 27C256))) (nets {nets}))");
    fs::write(&kicad, design).unwrap();
    let game = "[game]\nbuttons = [\"A0..8=1\"]\nlamps = [\"A0..8=1\"]";
    fs::write(&board, format!("format = 1\nnetlist = \"bare.net\"\n{game}")).unwrap();
    let mut user = User::new();
    user.drop_file(&board).sees("takes its parts from the KiCad file bare.net");
    user.drop_file(&kicad).sees("Board: Bare");
    let mut user = User::new();
    user.drop_file(&kicad).sees("does not say which parts are the tiles");
    user.drop_file(&board).sees("Board: Bare");
}

mod shared {
    use super::*;

    fn with_toomeys(user: &mut User) -> &mut User {
        user.drop_file(&in_repository("../shared/boards/toomey.toml"));
        user.drop_file(&in_repository("../shared/dumps/toomey-final-16k.rom"))
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn toomeys_machine_plays_and_lights_both_leds_of_a_taken_tile() {
        let mut user = User::new();
        with_toomeys(&mut user).sees("Verdict: perfect").sees("782 games").sees("Win lamp: dark");
        user.play(&[1]).sees("Tile 1: X").sees("Tile 5: O");
        user.wait(1.0).play(&[5]).sees("Tile 5: X and O").sees("Stalled");
        user.press(&[Key::F]).sees("Tile 1: O");
        user.set_clock("5MHz").sees("setup time");
        user.click("Memory").enter("Go to address", "32768").sees("memory ends at 32767");
    }
}
