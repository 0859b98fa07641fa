use std::{fs, path::PathBuf, time::Duration};

use game::Address;
use rom::{Image, format::Format};
use table::Strategy;
use tempfile::TempDir;

use super::{User, damaged};

pub(super) fn dump(image: &Image) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("dump.hex");
    fs::write(&path, Format::IntelHex.write(image)).unwrap();
    (folder, path)
}

impl User {
    /// Waits in real time, as the file is watched by a thread.
    #[track_caller]
    pub(super) fn soon_sees(&mut self, text: &str) -> &mut Self {
        for _ in 0..400 {
            if self.settle().can_see(text) {
                break;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        self.sees(text)
    }

    pub(super) fn edit_8264(&mut self) -> &mut Self {
        self.click("Memory")
            .enter("Go to address", "8264")
            .enter("New byte", "3")
            .sees("1 byte edited")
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
    assert_eq!(user.session().socket().image.crc32(), 0xe98e_7a1a);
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
    user.soon_sees("has been read again").sees("Verdict: faulty").sees("Tile 3: O");
    fs::write(&path, ":0100400005BA\n").unwrap();
    user.soon_sees("The last good one stays").sees("truncated").sees("Tile 3: O");
}

#[test]
fn edits_that_a_changed_file_replaces_can_be_brought_back() {
    let (_folder, path) = dump(&Image::from(Strategy::Classic));
    let mut user = User::new();
    user.drop_file(&path).edit_8264();
    fs::write(&path, Image::from(Strategy::Complete).bytes()).unwrap();
    user.soon_sees("That replaced your edits to dump.hex");
    assert_eq!(user.session().socket().image, Image::from(Strategy::Complete));
    assert_eq!(user.click("Undo that").session().socket().image, damaged(&[(8264, 3)]));
}

#[test]
fn edits_stay_on_offer_while_another_image_is_played_and_closing_asks_nothing() {
    let mut user = User::new();
    user.edit_8264()
        .click("ROM: classic")
        .click("beatable")
        .click("ROM: beatable")
        .click("classic-edited");
    assert_eq!(user.session().socket().image, damaged(&[(8264, 3)]));
    assert!(user.close());
}

#[test]
fn a_folder_opens_as_the_files_in_it_that_are_not_hidden() {
    let folder = TempDir::new().unwrap();
    let mut user = User::new();
    fs::create_dir(folder.path().join("bo")).unwrap();
    user.drop_file(folder.path()).sees("holds no files");
    for name in ["ann.txt", "bo/bo.txt", ".directory"] {
        fs::write(folder.path().join(name), "win\nblock\nany\n").unwrap();
    }
    user.drop_file(folder.path()).sees("ann.txt").sees("bo.txt").sees_no(".directory");
    fs::create_dir(folder.path().join("bo/old")).unwrap();
    user.drop_file(folder.path()).sees("old is too many folders down");
}
