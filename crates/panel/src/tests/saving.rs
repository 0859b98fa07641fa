//! Saving an image, and the chip that it is for.

use std::{fs, path::Path};

use egui::{Key, Modifiers};
use rom::{Image, format::Format};
use table::Strategy;
use tempfile::TempDir;

use super::{User, boards, damaged, files::dump};

impl User {
    pub(super) fn ask_to_save(&mut self, format: &str) -> &mut Self {
        self.click("File").click("Save the image…").click("Format").click(format)
    }

    pub(super) fn save_to(&mut self, path: &Path) -> &mut Self {
        self.click("Save the file").enter("Path", path.to_str().unwrap())
    }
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
        user.ask_to_save(&entry).save_to(&path);
        let dump = rom::file::read(&path, Default::default()).unwrap();
        assert_eq!((dump.format(), dump.image()), (format, &damaged(&[(8264, 3)])));
    }
}

#[test]
fn a_dump_that_is_saved_for_a_larger_chip_fills_it() {
    let (folder, path) = dump(&Image::from(Strategy::Classic));
    let saved = folder.path().join("large.bin");
    let mut user = User::new();
    user.drop_file(&path).ask_to_save("Raw binary").sees("all 256 KiB of a W27C020, for clocked");
    user.click("Chip")
        .click("27C040")
        .sees("all 512 KiB of a 27C040, for clocked")
        .sees("it is perfect");
    user.save_to(&saved).sees("Verdict: perfect");
    assert!(fs::read(saved).unwrap() == Image::from(Strategy::Classic).bytes().repeat(2));
}

#[test]
fn the_chip_stays_chosen_when_a_board_file_is_opened() {
    let mut user = User::new();
    user.choose_chip("27C040")
        .drop_file(&boards::example())
        .sees("The socket still holds the 27C040.");
    user.press_with(Modifiers::COMMAND, Key::S).sees("all 512 KiB of a 27C040, for buttons");
}

#[test]
fn a_table_that_does_not_fit_the_chip_has_no_image_to_save() {
    let mut user = User::new();
    user.follow("#chip=27C010&rom=complete").press_with(Modifiers::COMMAND, Key::S);
    user.sees("There is no image of complete").click("Save the file").sees_no("Path");
}

/// A file of 512 KiB whose upper half stalls after X4 and X7.
fn two_banks() -> (TempDir, std::path::PathBuf) {
    dump(&Image::new(
        &[Image::from(Strategy::Classic).bytes(), damaged(&[(8264, 5)]).bytes()].concat(),
    ))
}

#[test]
fn an_edit_is_still_there_after_a_change_of_chip_and_back() {
    let (_folder, path) = two_banks();
    let mut user = User::new();
    user.choose_chip("27C040").drop_file(&path).sees("Verdict: faulty");
    user.click("Memory").enter("Go to address", "270408").click("Store tile 1");
    user.choose_chip("W27C020").choose_chip("27C040").sees("Verdict: perfect");
    assert_eq!(user.session().socket().image.byte(270_408), 1);
}

#[test]
fn a_save_does_not_cut_the_other_bank_off_the_open_file() {
    let (_folder, path) = two_banks();
    let before = fs::read(&path).unwrap();
    let mut user = User::new();
    user.drop_file(&path)
        .ask_to_save("Intel HEX")
        .save_to(&path)
        .click("Replace")
        .sees("the rest would be lost");
    assert!(fs::read(&path).unwrap() == before);
}

#[test]
fn a_file_is_not_saved_under_the_extension_of_another_format() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let mut user = User::new();
    user.follow("#page=make&rules=any")
        .click("Save…")
        .click("Use this name")
        .enter("Path", &path("a.bin"));
    user.sees("and not raw binary").click("Cancel");
    user.ask_to_save("Raw binary").save_to(path("a.hex").as_ref());
    user.sees("would hold raw binary, and not Intel HEX").enter("Path", &path("a.rom"));
    let names = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.eq(["a.rom"]));
}

#[test]
fn the_error_for_a_path_goes_once_another_is_typed() {
    let (folder, _) = two_banks();
    let mut user = User::new();
    user.ask_to_save("Intel HEX").save_to(&folder.path().join("missing/classic.hex"));
    user.sees("cannot write").types("x").sees_no("cannot write").sees("Save as");
}
