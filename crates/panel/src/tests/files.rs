use std::{fs, path::PathBuf, time::Duration};

use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use game::Address;
use rom::{Image, format::Format};
use table::Strategy;
use tempfile::TempDir;

use super::{User, damaged};

fn dump(image: &Image) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("dump.hex");
    fs::write(&path, Format::IntelHex.write(image)).unwrap();
    (folder, path)
}

impl User {
    /// Waits in real time, as the file is watched by a thread.
    #[track_caller]
    fn soon_sees(&mut self, text: &str) -> &mut Self {
        for _ in 0..400 {
            if self.settle().can_see(text) {
                break;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        self.sees(text)
    }

    fn edit_8264(&mut self) -> &mut Self {
        self.click("Memory")
            .enter("Go to address", "8264")
            .enter("New byte", "3")
            .sees("1 unsaved byte")
    }

    /// Asks the window to close, and returns the commands that the panel answers with.
    pub(super) fn close(&mut self) -> Vec<ViewportCommand> {
        let mut input = egui::RawInput::default();
        input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        let mut output = egui::Context::default()
            .run_ui(input, |ui| self.app().documents.guard_closing(ui.ctx()));
        let commands = output.viewport_output.remove(&ViewportId::ROOT).unwrap().commands;
        output.drop_without_applying_deltas();
        self.settle();
        commands
    }
}

#[test]
fn a_dropped_dump_is_verified_and_a_finding_replays_to_its_bad_lookup() {
    let (_folder, path) = dump(&damaged(&[(8264, 3)]));
    let mut user = User::new();
    user.sees("Verdict: perfect").drop_file(&path).sees("ROM: dump.hex").sees("Verdict: faulty");
    user.click("Replay: X wins with")
        .sees("Address 8264")
        .sees("Byte 03")
        .sees("Tile 3: empty, lamp lit");
    user.click("Run")
        .sees("You win")
        .click("Charts")
        .sees("Verdict: faulty")
        .sees("8264 holds 03, shared, blunder");
}

#[test]
fn a_dump_opens_from_the_file_menu() {
    let (_folder, path) = dump(&Image::from(Strategy::Complete));
    let mut user = User::new();
    user.click("File")
        .click("Open a dump, a table or a board file…")
        .enter("Path", path.to_str().unwrap())
        .sees("ROM: dump.hex");
    assert_eq!(user.session().socket().image().crc32(), 0xe98e_7a1a);
}

#[test]
fn a_missing_file_or_a_bad_checksum_is_explained_and_changes_nothing() {
    let (folder, path) = dump(&Image::erased(Address::COUNT));
    fs::write(&path, ":0100400005BB\n:00000001FF\n").unwrap();
    let mut user = User::new();
    user.play(&[7]).drop_file(&folder.path().join("absent.bin")).sees("absent.bin: ");
    user.drop_file(&path).sees("line 1").sees("checksum").sees("ROM: classic").sees("Tile 5: O");
    user.click("Dismiss").sees_no("checksum");
}

#[test]
fn either_bank_of_a_larger_file_can_be_chosen() {
    let (_folder, path) = dump(&Image::erased(Address::COUNT));
    fs::write(
        &path,
        [damaged(&[(8264, 3)]).bytes(), Image::from(Strategy::Classic).bytes()].concat(),
    )
    .unwrap();
    User::new()
        .drop_file(&path)
        .sees("Verdict: faulty")
        .click("Dismiss")
        .click("Use: Bank 1")
        .sees("Verdict: perfect");
}

#[test]
fn a_stall_is_explained() {
    let (_folder, path) = dump(&damaged(&[(64, 7)]));
    User::new()
        .drop_file(&path)
        .play(&[7])
        .sees("Address 64 holds 07, so the lamp lights tile 7, which is taken.");
}

#[test]
fn a_changed_file_reloads_and_an_unreadable_one_leaves_the_last_good_image() {
    let (_folder, path) = dump(&Image::from(Strategy::Classic));
    let mut user = User::new();
    user.drop_file(&path).play(&[7, 4]);
    fs::write(&path, damaged(&[(8264, 3)]).bytes()).unwrap();
    user.soon_sees("has been reloaded").sees("Verdict: faulty").sees("Tile 3: O");
    fs::write(&path, ":0100400005BA\n").unwrap();
    user.soon_sees("The last good image stays").sees("truncated").sees("Tile 3: O");
}

#[test]
fn a_reload_asks_before_losing_edits() {
    let (_folder, path) = dump(&Image::from(Strategy::Classic));
    let mut user = User::new();
    user.drop_file(&path).edit_8264();
    fs::write(&path, Image::from(Strategy::Complete).bytes()).unwrap();
    user.soon_sees("Reloading it would lose your edits")
        .click("Keep editing")
        .sees("ROM: dump.hex *");
    assert_eq!(*user.session().socket().image(), damaged(&[(8264, 3)]));
    user.click("File").click("Read the dump again").click("Discard the edits");
    assert_eq!(*user.session().socket().image(), Image::from(Strategy::Complete));
}

#[test]
fn opening_another_image_asks_and_can_save_first() {
    let (folder, path) = dump(&Image::from(Strategy::Complete));
    let saved = folder.path().join("saved.hex");
    let mut user = User::new();
    user.edit_8264()
        .click("ROM: classic")
        .click("beatable")
        .sees("would lose your edits")
        .press(&[Key::Escape]);
    user.sees("ROM: classic *").drop_file(&path).click("Save them first…");
    user.enter("Path", folder.path().join("no/such/folder.hex").to_str().unwrap())
        .sees("cannot write");
    user.enter("Path", saved.to_str().unwrap()).sees("ROM: dump.hex");
    assert_eq!(
        *rom::file::read(&saved, Default::default()).unwrap().image(),
        damaged(&[(8264, 3)])
    );
}

#[test]
fn closing_asks_only_if_there_are_edits_even_from_inside_a_lesson() {
    let mut user = User::new();
    assert!(!user.close().contains(&ViewportCommand::CancelClose));
    user.edit_8264().press(&[Key::Escape, Key::L]).click("Start lesson");
    assert!(user.close().contains(&ViewportCommand::CancelClose));
    user.sees("Closing the window would lose your edits.").click("Discard the edits");
    assert!(!user.close().contains(&ViewportCommand::CancelClose));
}

#[test]
fn an_edited_image_saves_in_every_format() {
    let folder = TempDir::new().unwrap();
    let mut user = User::new();
    user.edit_8264();
    for &format in Format::ALL {
        let path = folder.path().join(format.extension());
        let entry =
            format!("{} (.{})", crate::words::capitalised(format.name()), format.extension());
        user.click("Save as…")
            .click(&entry)
            .enter("Path", path.to_str().unwrap())
            .sees_no("unsaved");
        let dump = rom::file::read(&path, Default::default()).unwrap();
        assert_eq!((dump.format(), dump.image()), (format, &damaged(&[(8264, 3)])));
    }
    // Undoing a saved edit is itself an edit.
    user.press_with(Modifiers::COMMAND, Key::Z).sees("1 unsaved byte");
}

/// A file of 512 KiB whose upper half stalls after X4 and X7.
fn two_banks() -> (TempDir, PathBuf) {
    dump(&Image::new(
        &[Image::from(Strategy::Classic).bytes(), damaged(&[(8264, 5)]).bytes()].concat(),
    ))
}

impl User {
    fn save_as_hex(&mut self, path: &std::path::Path) -> &mut Self {
        self.click("Memory")
            .click("Save as…")
            .click("Intel HEX (.hex)")
            .enter("Path", path.to_str().unwrap())
    }
}

#[test]
fn a_saved_edit_is_still_there_after_a_change_of_chip_and_back() {
    let (folder, path) = two_banks();
    let mut user = User::new();
    user.choose_chip("27C040").drop_file(&path).sees("Verdict: faulty");
    user.click("Memory").enter("Go to address", "270408").click("Store tile 1");
    user.save_as_hex(&folder.path().join("mended.hex")).sees("Verdict: perfect").click("Dismiss");
    user.choose_chip("W27C020").choose_chip("27C040").sees("Verdict: perfect");
    assert_eq!(user.session().socket().chip().byte(270_408), 1);
}

#[test]
fn a_save_does_not_cut_the_other_bank_off_the_open_file() {
    let (_folder, path) = two_banks();
    let before = fs::read(&path).unwrap();
    let mut user = User::new();
    user.drop_file(&path)
        .click("Dismiss")
        .save_as_hex(&path)
        .click("Replace")
        .sees("the rest would be lost");
    assert!(fs::read(&path).unwrap() == before);
}
