//! Boards from files.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use egui::Key;
use tempfile::TempDir;

use super::{User, store::Disk};
use crate::model::message::Hardware;

pub(super) fn in_repository(path: &str) -> PathBuf {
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
    for tab in ["Why this byte?", "Memory", "Waveform", "Chips", "Breakpoints", "Experiments"] {
        user.debug(tab).sees("Tile 1: O");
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
    user.press(&[Key::B; 3]).sees("Verdict: perfect").sees("Tile 1: O");
    assert!(user.session().ports().has_buttons);
    user.follow("moves=1").sees("Tile 1: X").sees("Board: Buttons");
}

#[test]
fn a_link_carries_a_board_file() {
    let link = User::new().drop_file(&example()).play(&[7, 4]).link();
    let mut user = User::new();
    user.follow(&link).sees("Board: Buttons").sees("Tile 1: O");
    assert!(user.session().ports().has_buttons);
    User::new().follow(&link[..link.len() - 9]).sees("has been cut short").sees("Tile 7: empty");
}

impl User {
    /// What is written on the screen, and every shape that is painted on it.
    fn screen(&mut self) -> (Vec<String>, Vec<egui::Shape>) {
        let shapes = self.0.output().shapes.iter().map(|clipped| clipped.shape.clone()).collect();
        (self.texts(), shapes)
    }
}

#[test]
fn an_exported_copy_of_a_built_in_board_gives_the_same_screens() {
    for rig in machine::Rig::built_in() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(format!("{rig}.toml"));
        fs::write(&path, rig.board().self_contained()).unwrap();
        let [mut ours, mut theirs] = [(); 2].map(|()| User::new());
        // Both have the copy on offer, and only one uses it.
        ours.drop_file(&path).click(&format!("Board: {}", crate::words::capitalised(&rig)));
        theirs.drop_file(&path);
        assert_ne!(ours.session().board_index(), theirs.session().board_index());
        let tour = [
            &[Key::Escape, Key::Num7, Key::Num4][..],
            &[Key::T; 9],
            &[Key::D, Key::K, Key::C, Key::R],
        ];
        for key in tour.concat() {
            let [our_screen, their_screen] = [&mut ours, &mut theirs].map(|user| {
                user.0.remove_cursor();
                let (texts, shapes) = user.press(&[key]).wait(0.5).screen();
                let switch = user.can_see("Board: ").then(|| user.find("Board: ").rect().y_range());
                let is_elsewhere = |shape: &egui::Shape| {
                    switch
                        .is_none_or(|rows| !rows.contains(shape.visual_bounding_rect().center().y))
                };
                (texts, shapes.into_iter().filter(is_elsewhere).collect::<Vec<_>>())
            });
            assert_eq!(our_screen.0, their_screen.0, "{rig}, after {key:?}");
            assert!(our_screen.1 == their_screen.1, "{rig} is painted differently after {key:?}");
        }
    }
}

#[test]
fn a_board_file_is_read_again_when_it_changes() {
    let (_folder, path) = clockless_but(&[]);
    let mut user = User::new();
    user.drop_file(&path).play(&[7]).sees("Verdict: perfect");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace(OUTPUTS_ON_VCC.0, OUTPUTS_ON_VCC.1)).unwrap();
    user.soon_sees("mine.toml changed on disk").sees("Verdict: faulty").sees("Tile 7: X");
    fs::write(&path, "format = ").unwrap();
    user.soon_sees("The last good one stays").sees("Tile 7: X");
}

#[test]
fn a_breakpoint_stops_a_button_machine() {
    let mut user = User::new();
    user.drop_file(&example()).debug("Breakpoints").enter("Breakpoint address", "8264");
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
fn every_view_of_the_table_works_on_another_wiring() {
    let (_folder, path) =
        clockless_but(&[(r#""A0..17" = "A0..17""#, r#""A0..17" = "A9..17 A0..8""#)]);
    let mut user = User::new();
    user.drop_file(&path).sees("laid out for this board's wiring").sees("Verdict: perfect");
    // With the halves exchanged, X4, X7 and O5 are 4096 + 32768 + 16.
    user.play(&[7, 4])
        .click("Why this byte?")
        .sees("Address 36880 holds 01. The rule chose tile 1");
    user.sees("A15 is high: X on tile 7").sees("EPROM: W27C020");
    user.click("Charts").sees("After X7,4: 36880 holds 01");
    user.click("ROM map").sees("375 are programmed").sees("Address 36880 as a board: X4 X7 O5");
}

#[test]
fn a_board_that_no_built_in_table_suits_says_why() {
    let (_folder, path) = clockless_but(&[("\"/OE\" = \"GND\"", "\"/OE\" = \"VCC\"")]);
    User::new().drop_file(&path).sees("mine cannot play from classic: its memory is not enabled");
}

/// Writes a board file and the netlist that it names, and returns the netlist's text.
fn write_bare_board(board: &Path, kicad: &Path) -> String {
    let nets =
        (0..9).map(|line| format!("(net (name A{line}) (node (ref U1) (pin {})))", 10 - line));
    let nets: String = nets.collect();
    let design = format!("(export (components (comp (ref U1) (value 27C256))) (nets {nets}))");
    fs::write(kicad, &design).unwrap();
    let game = "[game]\nbuttons = [\"A0..8=1\"]\nlamps = [\"A0..8=1\"]";
    fs::write(board, format!("format = 1\nnetlist = \"bare.net\"\n{game}")).unwrap();
    design
}

#[test]
fn a_stale_netlist_is_still_stale_after_an_undo_and_when_the_window_opens_again() {
    let (folder, disk) = (TempDir::new().unwrap(), Disk::default());
    let at = |name| folder.path().join(name);
    write_bare_board(&at("bare.toml"), &at("bare.net"));
    let schematic = fs::File::create(at("bare.kicad_sch")).unwrap();
    schematic.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    let is_stale = |user: &mut User| {
        user.session().report().defects.lasting().any(|problem| problem.kind == "stale-netlist")
    };
    let mut user = disk.open();
    assert!(is_stale(user.drop_file(&at("bare.toml"))));
    let mut reopened = disk.open();
    assert!(is_stale(reopened.sees_no("changed on disk")));
    assert!(is_stale(user.drop_file(&example()).undo()));
    assert!(is_stale(user.send(Hardware::SetChip("27C512".to_owned()))));
    let mut reopened = disk.open();
    assert!(is_stale(reopened.sees_no("changed on disk")));
    assert_eq!(reopened.session().board().chip(), "27C512");
}

#[test]
fn a_board_file_and_its_kicad_file_can_come_in_either_order() {
    let (here, there) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (board, kicad) = (here.path().join("bare.toml"), there.path().join("bare.net"));
    let design = write_bare_board(&board, &kicad);
    let mut user = User::new();
    user.drop_file(&board).sees("takes its parts from the KiCad file bare.net");
    user.drop_file(&kicad).sees("Board: Bare");
    let mut user = User::new();
    user.drop_file(&kicad).sees("does not say which parts are the tiles");
    user.drop_file(&board).sees("Board: Bare");
    fs::write(&kicad, design.replace("27C256", "27C512")).unwrap();
    user.soon_sees("bare.net changed on disk");
    assert_eq!(user.session().board().capacity(), 64 * 1024);

    let other = there.path().join("bare-v2.net");
    fs::write(&other, design).unwrap();
    user.drop_file(&other).sees("from bare.net, and not from bare-v2.net");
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
        with_toomeys(&mut user).sees("Verdict: perfect").sees("782 games; 3 risks");
        user.click("Lookups").sees("Win lamp: dark");
        user.play(&[1]).sees("Tile 1: X").sees("Tile 5: O");
        user.wait(1.0).play(&[5]).sees("Tile 5: X and O").sees("Stalled");
        user.press(&[Key::F]).sees("Tile 1: O");
        user.set_clock("5MHz").sees("setup time");
        user.click("Memory").enter("Go to address", "32768").sees("use 0 to 32767");
    }
}

#[test]
fn on_the_small_board_each_view_shows_the_position_in_play_and_names_the_fitted_table() {
    let mut user = User::new();
    user.drop_file(&example().with_file_name("small.toml")).sees("ROM: fitted").play(&[3, 1]);
    let names = table::discs(user.session().lookup().unwrap().discs).replace(',', " ");
    user.click("ROM map").sees(&format!("as a board: {names}")).click("Machine").click("New game");
    user.play(&[6, 7, 2]).click("Why this byte?").sees("Shares the address: ");
}
