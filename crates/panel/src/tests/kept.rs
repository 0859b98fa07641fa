//! Work is kept as it is made, and whatever clears it can be undone.

use egui::Key;

use super::{LARGE, User, boards, damaged, store::Disk};
use crate::{
    host::{desktop::Folder, keeper::Keeper},
    model::{
        part::Part,
        playback::Speed,
        settings::{Settings, Theme, View},
    },
};

impl User {
    /// Makes some work of every kind.
    fn work_at_everything(&mut self) -> &mut Self {
        self.click("Make").click("Start from a blank chip").play(&[7, 5]);
        self.click("Make: By rules").click("Add win").click("Add any");
        self.click("Make: By learning").click("Train for 100 games");
        self.click("Ultimate")
            .click("Who plays O")
            .click("Human")
            .click("Cell 55:")
            .click("Cell 51:");
        self.click("Machine").click("ROM: my rules").click("classic");
        self.debug("Troubleshoot").click("Start troubleshooting").troubleshoot(2).click("New game");
        self.debug("Breakpoints").enter("Breakpoint address", "99");
        self.click("Memory").enter("Go to address", "8264").click("Store tile 3");
        self.drop_file(&boards::example()).click("Board: Clocked").play(&[7, 4])
    }

    #[track_caller]
    fn has_everything(&mut self) -> &mut Self {
        self.sees("Tile 4: X").sees("Tile 3: O").sees("Board: Buttons");
        assert_eq!(self.session().socket().image, damaged(&[(8264, 3)]));
        self.debug("Breakpoints").sees("Remove the breakpoint on 99");
        self.debug("Troubleshoot").sees("Take back answer 2");
        self.click("Make").sees("After 100 games").click("Make: By rules").sees("Rule 2: any");
        self.click("Make: By hand").sees("4 replies in play");
        self.click("Ultimate").sees("Cell 51: O")
    }
}

#[test]
fn every_kind_of_work_is_there_when_the_window_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let open =
        || User::with(LARGE, Keeper::new(Box::new(Folder(Some(folder.path().join("new")))), None));
    let mut user = open();
    user.app().model.settings.speed = Speed::INSTANT;
    user.settle().work_at_everything();
    // The first is never asked to close, as when the power goes.
    open().settle().has_everything();
}

/// `kept-1.json` is what `work_at_everything` and a step of a lesson left in the store. It must never change.
#[test]
fn work_in_format_1_opens() {
    let stored: serde_json::Map<_, _> = serde_json::from_str(include_str!("kept-1.json")).unwrap();
    let stored: Vec<_> =
        stored.iter().map(|(key, value)| (key.as_str(), value.to_string())).collect();
    let stored: Vec<_> = stored.iter().map(|(key, text)| (*key, text.as_str())).collect();
    let mut user = Disk::holding(&stored).open();
    user.sees_no("not being kept").sees("Lesson 10").sees("Rule 4: win");
    user.click("Leave lesson").has_everything();
}

#[test]
fn a_step_of_a_lesson_is_taken_up_where_it_was_left() {
    let disk = Disk::default();
    disk.open().play(&[1]).follow("#lesson=by-rules/improve").click("Add win");
    disk.open().sees("Step 2 of").sees("Rule 4: win").follow("#lesson=bits").play(&[7]);
    let mut user = disk.open();
    user.sees("One sensor fired").click("Next step").sees("Step 2 of");
    user.click("Leave lesson").sees("Tile 1: X");
}

#[test]
fn every_way_out_of_an_unfinished_step_offers_its_work_back_even_after_a_restart() {
    for way in ["Restart step", "Previous step", "Leave lesson"] {
        let disk = Disk::default();
        let mut user = disk.open();
        user.follow("#lesson=by-rules/improve").click("Add win").click(way);
        user.sees("That replaced what you had in the lesson").sees_no("Rule 4: win");
        disk.open().undo().sees("Rule 4: win");
    }
}

#[test]
fn the_hunt_for_a_fault_is_taken_up_with_its_discs_and_its_probes() {
    let disk = Disk::default();
    let mut user = disk.open();
    user.follow("#lesson=fault&seed=3").click("Try another position").click("Probe A3");
    let tiles = |user: &User| {
        Vec::from_iter(
            user.texts().into_iter().filter(|it| it.starts_with("Tile ") && it.contains(':')),
        )
    };
    let before = tiles(user.click("Tile 9:"));
    assert_eq!(before.len(), 9);
    assert_eq!(tiles(disk.open().sees("1 probe used").sees("A3 is ")), before);
}

#[test]
fn however_the_hunt_is_left_it_is_offered_back() {
    let ways: [&[&str]; 3] =
        [&["Restart step"], &["View", "The board alone"], &["File", "Mark a class"]];
    for way in ways {
        let mut user = User::new();
        user.follow("#lesson=fault&seed=3").click("Probe A3");
        way.iter().for_each(|name| _ = user.click(name));
        user.sees("That replaced what you had in the lesson").click("Undo").sees("1 probe used");
    }
    let mut user = User::new();
    user.follow("#lesson=fault&seed=3").click("Probe A3").press(&[egui::Key::B]);
    assert_eq!(user.session().board_index(), 0);
    // Dragging the fault's number passes through several.
    [4, 5].into_iter().for_each(|seed| _ = user.send(crate::model::message::Lesson::SetSeed(seed)));
    user.sees("That replaced").click("Undo").sees("1 probe used");
}

#[test]
fn the_board_alone_gives_nothing_away_after_a_reload() {
    let disk = Disk::default();
    let link = disk.open().click("View").click("The board alone").play(&[7]).link();
    let mut user = disk.open();
    user.follow(&link).sees("Look inside").sees("Tile 7: X").sees_no("Address");
    user.follow("#moves=1").sees("Address 1");
}

#[test]
fn two_windows_keep_each_others_work() {
    let disk = Disk::default();
    let (mut one, mut two) = (disk.open(), disk.open());
    one.follow("#lesson=bits").play(&[7]).click("Leave lesson");
    two.follow("#lesson=bits/three").play(&[4]).click("Leave lesson");
    one.click("Make").click("Make: By rules").click("Add win");
    two.click("Make").click("Make: By rules").sees("Rule 1: win").click("Add any");
    one.come_back().sees("Rule 2: any").click("Add block");
    assert!(two.come_back().link().contains("rules=win,any,block"));
    disk.open().click("Make").sees("Rule 3: block").click("Lessons").sees("2 of 21 steps done");
}

#[test]
fn two_windows_each_play_their_own_game() {
    let disk = Disk::default();
    let (mut one, mut two) = (disk.open(), disk.open());
    one.play(&[7]);
    two.come_back().sees("Tile 7: empty").play(&[1]);
    one.come_back().sees("Tile 7: X").sees("Tile 2: empty");
}

#[test]
fn what_was_cleared_can_be_brought_back_even_after_a_reload() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.txt");
    std::fs::write(&other, "side").unwrap();
    let clearings: [&dyn Fn(&mut User); 3] =
        [&|user| _ = user.click("Start again"), &|user| _ = user.drop_file(&other), &|user| {
            _ = user.follow("#rules=side&page=make")
        }];
    for clear in clearings {
        let disk = Disk::default();
        let mut user = disk.open();
        user.click("Make").click("Make: By rules").click("Add win").click("Add any");
        clear(&mut user);
        user.sees_no("Rule 2: any")
            .sees("That replaced your rules.")
            .click("Undo that")
            .sees("Rule 2: any");
        clear(&mut user);
        disk.open().sees_no("Rule 2: any").undo().sees("Rule 2: any");
    }
}

#[test]
fn a_new_game_of_ultimate_and_forgotten_steps_can_be_undone() {
    let mut user = User::new();
    user.follow("#ultimate=55,51&o=human").click("New game").sees("Cell 55: open");
    user.click("Undo that").sees("Cell 51: O");
    user.follow("#lesson=bits").play(&[7]).click("Lessons").click("Forget them").click("Undo that");
    user.click("Lessons").sees("1 of 21 steps done");
}

#[test]
fn starting_afresh_clears_all_but_the_settings() {
    let disk = Disk::default();
    let mut user = disk.open();
    user.work_at_everything().follow("#lesson=bits").play(&[7]).click("View").click("Light");
    user.click("File").click("Start afresh").click("Keep my work").sees("Lesson 1");
    user.click("File").click("Start afresh").click("Clear everything").undo();
    let mut user = disk.open();
    assert_eq!(user.app().model.settings.theme, Theme::Light);
    let mut blank = User::new();
    blank.app().model.settings.theme = Theme::Light;
    let blank = blank.app().model.kept();
    let kept = user.app().model.kept();
    assert!(kept.iter().all(|part| blank.contains(part) || *part == Part::Cleared(1)));
}

#[test]
fn a_full_store_is_reported_and_takes_the_work_once_it_has_room() {
    let disk = Disk::default();
    let mut user = disk.open();
    user.click("Make").click("Make: By rules");
    disk.set_full(true);
    user.click("Add win").sees("Your work is not being kept: it is full.");
    assert!(!user.close());
    user.sees("Close the window?").click("Keep my work");
    disk.set_full(false);
    assert!(user.click("Machine").sees_no("not being kept").close());
    disk.open().click("Make").sees("Rule 1: win");
}

#[test]
fn a_forbidden_store_is_reported_and_the_panel_still_plays() {
    let disk = Disk::default();
    disk.forbid();
    assert!(
        disk.open().sees("not being kept: it is forbidden").play(&[7]).sees("Tile 5: O").close()
    );
}

#[test]
fn work_that_cannot_be_read_is_left_as_it_is() {
    for (text, cause) in [(r#"{"format":2,"work":[]}"#, "a later release"), ("{damaged", "line 1")]
    {
        let disk = Disk::holding(&[("noughts.work.rules", text)]);
        disk.open().sees(cause).click("Make").click("Make: By rules").click("Add win");
        assert_eq!(disk.text("noughts.work.rules"), text);
    }
}

#[test]
fn settings_are_stored_as_they_always_were() {
    let disk = Disk::default();
    let mut user = disk.open();
    user.click("View").click("High contrast").click("View").click("Zoom in").press(&[Key::S]);
    assert_eq!(
        disk.text("noughts.settings"),
        r#"{"theme":"high-contrast","zoom":1.1,"speed":30.0}"#
    );
    user.click("Simple view").click("Place the machine's O myself");
    disk.open().play(&[7]).sees("Tray of").sees("Tile 5: empty, lamp lit");
}

#[test]
fn settings_and_progress_of_earlier_releases_open() {
    let settings = r#"{"theme":"light","zoom":1.5,"speed":2.0,"view":"bench"}"#;
    let progress = r#"{"steps":{"bits/first":{"misses":2}}}"#;
    for key in ["settings", "noughts.settings"] {
        let old = Disk::holding(&[(key, settings), ("noughts.progress", progress)]);
        let keeper = Keeper::new(Box::new(Disk::default()), Some(&old));
        let model = crate::app::App::new(&egui::Context::default(), keeper).model;
        let expected = Settings {
            theme: Theme::Light,
            zoom: 1.5,
            speed: Speed::Rate(Some(2.0)),
            view: Some(View::Bench),
            ..Settings::default()
        };
        assert_eq!(model.settings, expected);
        assert!(model.progress.get("bits/first").is_some_and(|done| done.misses == 2));
    }
}

#[test]
fn one_bad_setting_costs_no_other() {
    let disk = Disk::holding(&[("noughts.settings", r#"{"theme":"light","zoom":"large"}"#)]);
    assert_eq!(disk.open().app().model.settings.theme, Theme::Light);
}

#[test]
fn undo_spares_what_another_window_has_done_since() {
    let disk = Disk::default();
    let (mut one, mut other) = (disk.open(), disk.open());
    one.click("Make").click("Make: By rules").click("Add win").click("Add block");
    other.come_back().click("Make").click("Make: By rules").click("Add any");
    one.come_back().undo().sees("Rule 3: any");
}

#[test]
fn starting_afresh_clears_every_window() {
    let (disk, tab) = (Disk::default(), Disk::default());
    let (mut one, mut other) = (disk.open(), disk.open());
    disk.open_tab(&tab).play(&[3]);
    one.drop_file(&boards::example())
        .play(&[7])
        .click("Make")
        .click("Make: By rules")
        .click("Add win");
    other.click("File").click("Start afresh…").click("Clear everything");
    one.come_back()
        .sees("cleared in another window")
        .sees("Tile 7: empty")
        .sees_no("Board: Buttons");
    one.undo().click("Make").click("Make: By rules").sees_no("Rule 1");
    disk.open_tab(&tab).sees_no("Tile 3: X");
}

#[test]
fn a_reload_gives_a_tab_its_own_game_back() {
    let (disk, tab) = (Disk::default(), Disk::default());
    let mut other = disk.open();
    disk.open_tab(&tab)
        .play(&[7, 4])
        .click("Memory")
        .enter("Go to address", "8264")
        .click("Store tile 3");
    other.come_back().click("Make").click("Make: By rules").click("Add win").follow("#lesson=bits");
    let mut user = disk.open_tab(&tab);
    user.sees_no("Lesson 1").sees("Tile 4: X");
    assert_eq!(user.session().socket().image, damaged(&[(8264, 3)]));
}
