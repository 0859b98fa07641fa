//! Another chip, faults in the wiring, and the troubleshooter.

use egui::{Key, Modifiers};
use game::Tile;
use machine::troubleshoot::Sighting;
use rom::Image;
use table::Strategy;

use super::User;

impl User {
    pub(super) fn choose_chip(&mut self, chip: &str) -> &mut Self {
        self.debug("Experiments").click("Chip").click(chip)
    }

    /// Answers the troubleshooter with the lamps of the emulated board, until it has no more to ask.
    pub(super) fn troubleshoot(&mut self, most: usize) -> &mut Self {
        for _ in 0..most {
            if !self.can_see("Try it above") {
                break;
            }
            self.click("Try it above");
            let lit = Tile::all().filter(|tile| {
                self.texts()
                    .iter()
                    .any(|it| it.starts_with(&format!("Tile {tile}:")) && it.ends_with("lamp lit"))
            });
            let lit: game::Tiles = lit.collect();
            lit.iter().for_each(|tile| _ = self.click(&format!("Your lamp {tile}:")));
            let button = match lit.len() {
                0 => "No lamp is lit".to_owned(),
                1 => format!("Lamp {} is lit", Sighting::write_lamps(lit)),
                count => format!("These {count} lamps are lit"),
            };
            self.click(&button);
        }
        self
    }
}

#[test]
fn another_chip_replays_the_game_and_goes_with_it_to_the_other_board_and_into_a_link() {
    let mut user = User::new();
    user.play(&[7, 4])
        .choose_chip("27C040")
        .sees("Verdict: perfect")
        .sees("Address 270408 holds 01");
    let link = user.click("Board: Clockless").link();
    assert_eq!(link, "first=human&board=clockless&rom=classic&moves=7,4&chip=27C040");
    User::new()
        .follow(&link)
        .sees("Address 270408 holds 01")
        .click("Memory")
        .sees("Memory: address 270408");
    user.choose_chip("27C010").sees("Verdict: perfect").sees("Tile 1: O");
    assert!(!user.choose_chip("W27C020").link().contains("chip"));
    User::new().follow("chip=27C512").sees("does not fit");
}

#[test]
fn a_table_that_collides_on_the_chip_says_so() {
    let mut user = User::new();
    user.follow("rom=complete").choose_chip("27C010").sees("X1 and X1,O9 both form address 1");
}

#[test]
fn every_view_and_a_breakpoint_use_the_address_on_a_larger_chips_pins() {
    let mut user = User::new();
    user.choose_chip("27C040").debug("Breakpoints").enter("Breakpoint address", "270408");
    user.play(&[7, 4]).sees("Breakpoint on address 270408").click("Run");
    user.click("Why this byte?").sees("Address 270408 holds 01. The rule chose");
    user.click("Charts").sees("After X7,4: 270408 holds 01");
}

#[test]
fn a_sound_board_has_no_suspects_on_the_schematic() {
    let mut user = User::new();
    user.debug("Troubleshoot")
        .click("Start troubleshooting")
        .troubleshoot(12)
        .sees_no("Try it above");
    user.click("Schematic").sees_no("uspect");
}

#[test]
fn a_swap_replays_the_game_and_lasts_until_it_is_cleared() {
    let mut user = User::new();
    user.play(&[4]).debug("Chips").click("U11 pin 9 (").click("Miswire").click("Swap with");
    user.click("Swap with A5").sees("Clear fault: A3 swapped with A5").sees("Address 32 holds");
    user.hold("D7", Some(true)).press(&[Key::N]).play(&[4]).sees("Address 32 holds");
    let link = user.link();
    assert!(link.ends_with("&hold=D7:1&wiring=swap:A3,A5"), "{link}");
    User::new()
        .follow(&link)
        .sees("Address 32 holds")
        .click("Board: Clockless")
        .sees("Address 32 holds");
    user.click("2 faults")
        .click("Clear all faults")
        .sees_no("Clear fault")
        .click("Lookups")
        .sees("X4 → 8 → ");
    User::new().follow("wiring=swap:A3,Z9").sees("no net named");
}

#[test]
fn a_lifted_pin_that_the_other_board_lacks_is_left_out_and_named() {
    let mut user = User::new();
    user.debug("Chips")
        .click("U5 pin 9 (")
        .click("Miswire")
        .click("Lift U5 pin 9")
        .play(&[7])
        .sees("Stalled");
    user.click("Board: Clockless").sees("so left out: U5 pin 9 lifted").sees("Tile 5: O");
}

#[test]
fn the_troubleshooter_finds_a_fault_from_the_lamps_that_are_clicked() {
    let mut user = User::new();
    user.click("Board: Clockless").hold("/Y5", Some(true));
    user.debug("Troubleshoot").click("Start troubleshooting").troubleshoot(12);
    user.sees("One fault fits: /Y5 held high.").sees("Look at U13 pin 6, lamp 5.");
    user.hold("A0", Some(true)).click("Make it above").sees("Clear fault: /Y5").sees_no("A0 held");
}

#[test]
fn answers_about_discs_are_not_held_against_a_button_machine() {
    let mut user = User::new();
    user.debug("Troubleshoot").click("Start troubleshooting").troubleshoot(2);
    user.click("Board: Clockless").sees("the board (clockless)").sees("Take back answer 2");
    user.drop_file(&super::boards::example())
        .debug("Troubleshoot")
        .sees("were for another board")
        .sees_no("fit");
    user.click("Board: Clocked").sees("Take back answer 2").click("Board: Buttons");
    user.click("Start again").sees("Pattern 1: start a new game");
}

#[test]
fn an_answer_that_no_fault_fits_is_marked_and_can_be_taken_back() {
    let mut user = User::new();
    user.click("Board: Clockless")
        .debug("Troubleshoot")
        .click("Start troubleshooting")
        .troubleshoot(1);
    (1..=4).for_each(|tile| _ = user.click(&format!("Your lamp {tile}:")));
    user.click("These 4 lamps are lit").sees("No single fault").sees("=1,2,3,4, doubtful");
    user.click("Take back answer 2").sees("Pattern 2:").click("Start again").sees("Pattern 1:");
}

#[test]
fn a_rewired_dump_can_be_played_on_the_board_that_it_suits() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut bytes) =
        (folder.path().join("low.bin"), Image::from(Strategy::Classic).bytes().to_vec());
    bytes.reverse();
    std::fs::write(&path, bytes).unwrap();
    let mut user = User::new();
    user.drop_file(&path).sees("active-low sensors").click("Play it on such a board");
    user.sees("Verdict: perfect").play(&[7]).sees("Address 262079 holds 05");
    user.click("ROM: low.bin")
        .click("beatable")
        .sees("laid out for this board's wiring")
        .sees("meant to lose");
}

#[test]
fn an_edit_goes_with_the_image_into_a_larger_chip() {
    let mut user = User::new();
    user.play(&[7, 4]).click("Memory").click("Store tile 3");
    user.choose_chip("27C040")
        .sees("Address 270408 holds 03")
        .click("Verdict")
        .sees("You have edited 1 byte");
}

#[test]
fn letters_that_come_in_one_frame_with_a_prompts_enter_are_no_shortcuts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("n.hex");
    let mut user = User::new();
    user.play(&[7]).press_with(Modifiers::COMMAND, Key::S).click("Save the file");
    let press = |key| egui::Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    let events = [press(Key::N), egui::Event::Text(path.display().to_string()), press(Key::Enter)];
    user.0.input_mut().events.extend(events);
    user.settle().sees("n.hex as Intel HEX").sees("Tile 7: X");
}

#[test]
fn the_wheel_is_asked_for_as_a_glow_and_cannot_be_tried_on_the_slowed_one() {
    let mut user = User::new();
    user.click("Board: Static").debug("Troubleshoot").click("Start troubleshooting");
    user.sees("whose lamp glows").sees_no("Try it above");
    Tile::all().for_each(|tile| _ = user.click(&format!("Your lamp {tile}:")));
    user.click("These 9 lamps are lit").sees("and so does a sound board").sees("Try it above");
}
