//! The Make page.

use std::fs;

use egui::{Key, Modifiers};
use game::{Player, Position, Tile, Tiles};
use machine::Rig;
use rom::Image;
use table::learner::{Learner, Results};
use tempfile::TempDir;

use super::User;

impl User {
    fn making(way: &str) -> Self {
        let mut user = Self::new();
        user.settle().click("Make").click(&format!("Make: By {way}"));
        user
    }

    /// Moves a rule up the list.
    pub(super) fn raise(&mut self, from: usize, to: usize) -> &mut Self {
        (to + 1..=from).rev().for_each(|rule| _ = self.click(&format!("Move rule {rule} up")));
        self
    }

    fn position(&self) -> Position {
        let put = |position: Position, tile| {
            let holder = Player::BOTH
                .into_iter()
                .find(|it| self.can_see(&format!("Tile {tile}: {}", it.disc())));
            holder.map_or(position, |player| position.with(player, tile))
        };
        Tile::all().fold(Position::EMPTY, put)
    }

    /// Plays one game against the matchboxes, as well as can be or as badly.
    pub(super) fn play_matchboxes(&mut self, well: bool) -> &mut Self {
        while self.can_see("Your turn") {
            let position = self.position();
            let mut tiles: Vec<_> = position.free().iter().collect();
            tiles.sort_by_key(|&tile| position.value_of(Player::Human, tile));
            self.play(&[tiles[if well { tiles.len() - 1 } else { 0 }].number()]);
        }
        self
    }

    fn save_work(&mut self, path: &std::path::Path) -> &mut Self {
        self.send(crate::model::message::Message::SetName(String::new()));
        self.click("Save…").enter("Path", path.to_str().unwrap()).press(&[Key::Escape])
    }
}

#[test]
fn a_blank_chip_asks_what_to_play_and_then_plays_it() {
    let mut user = User::making("hand");
    user.sees("ROM: classic").click("Start from a blank chip").sees("10 replies are missing");
    user.play(&[7])
        .sees("Address 64 holds no reply")
        .wait(1.0)
        .play(&[7])
        .sees("What should it play?");
    user.play(&[5]).sees("Tile 5: O").sees("Address 64 holds 05").sees("4 replies in play");
    user.click("Also store it")
        .press(&[Key::Num4, Key::Num1])
        .sees("Address 8264 holds 01")
        .sees("5 replies in play");
    user.click("Change the reply to X4,X7,O5")
        .sees("Address 8264 holds no reply")
        .play(&[3])
        .sees("which loses");
    user.press_with(Modifiers::COMMAND, Key::Z)
        .press_with(Modifiers::COMMAND, Key::Z)
        .sees("X4,X7,O5: tile 1");
}

#[test]
fn going_to_each_missing_reply_makes_a_perfect_table() {
    let mut user = User::making("hand");
    user.click("Start from a blank chip");
    while !user.can_see("No reply is missing") {
        let choice = table::Choice::at(user.press(&[Key::G]).position()).unwrap();
        user.press(&[Key::from_name(&choice.tile.to_string()).unwrap()]);
    }
    user.sees("Verdict: perfect");
}

#[test]
fn each_change_to_the_rules_is_judged_and_the_losing_game_is_offered() {
    let mut user = User::making("rules");
    user.click("Add centre")
        .click("Add corner")
        .click("Add side")
        .sees("losses: 318")
        .sees("ROM: my rules");
    user.click("Add win")
        .click("Add block")
        .sees("never used")
        .raise(4, 1)
        .raise(5, 2)
        .sees("losses: 12");
    user.click("Show that game")
        .sees("You win")
        .click("Why this byte?")
        .sees("Rule 4, “corner”, chose tile");
    user.press(&[Key::K])
        .click("Remove rule 5")
        .sees_no("stalls: 0")
        .click("Undo")
        .sees("stalls: 0");
}

#[test]
fn a_link_carries_the_rules_that_are_on_view() {
    let mut user = User::making("rules");
    user.click("Add win").click("Add side").click("Conditions of rule 2").click("O has the centre");
    user.press(&[Key::Escape]).click("Add any").play(&[5]);
    let link = user.link();
    assert_eq!(
        link,
        "first=human&board=clocked&moves=5&rules=win,side-if-O-has-the-centre,any&page=make"
    );
    User::new()
        .follow(&link)
        .sees("Rule 2: side if O has the centre")
        .sees("Rule 3: any, which is marked")
        .sees("Tile 1: O");
    assert!(user.click("ROM: my rules").click("classic").link().contains("rules=win,side"));
    user.follow("#rules=wni").sees("the nearest is \"win\"");
}

#[test]
fn a_lost_game_takes_beads_away_and_training_gives_the_commands_bytes() {
    let mut user = User::making("learning");
    user.play_matchboxes(true)
        .sees("You win")
        .sees("Box 1: drew tile")
        .sees(" bead")
        .sees("After 1 game:");
    user.click("Start again")
        .sees("That replaced your matchboxes")
        .click("Dismiss")
        .sees("After 0 games");
    user.find("Train for 200,000 games").click();
    user.0.run_steps(4);
    user.sees("Stop").settle().sees("After 200,000 games: 0 losing games left").sees("Curve. ");
    user.sees("ROM: classic")
        .click("Burn it")
        .sees("losses: 0")
        .click("Play it on the machine")
        .play(&[7])
        .sees("Tile 5: O");
    let mut learner = Learner::default();
    learner.train(200_000, &mut Results::default());
    assert_eq!(user.session().socket().image, Image::from(&learner.table(Tiles::NONE)));
}

#[test]
fn each_way_is_saved_and_opened_as_a_file() {
    let folder = TempDir::new().unwrap();
    let [table, rules, boxes] = ["t.csv", "r.txt", "b.csv"].map(|it| folder.path().join(it));
    User::making("hand").click("Start from a blank chip").play(&[5, 1]).save_work(&table);
    User::making("rules").click("Add block").click("Add any").save_work(&rules);
    User::making("learning").click("Method: Michie").click("Train for 100 games").save_work(&boxes);
    assert_eq!(fs::read_to_string(&table).unwrap(), "address,board,tile\r\n16,.../.X./...,1\r\n");
    assert_eq!(fs::read_to_string(&rules).unwrap(), "block\nany\n");

    let mut user = User::new();
    user.drop_file(&table)
        .sees("1 reply in play")
        .sees("ROM: t.csv")
        .drop_file(&boxes)
        .sees("After 100 games")
        .sees("As in MENACE");
    user.drop_file(&rules)
        .sees("Rule 2: any")
        .click("Make: By hand")
        .click("Burn my table")
        .play(&[5])
        .sees("Tile 1: O");
}

#[test]
fn the_curve_of_reopened_matchboxes_does_not_start_from_a_single_game() {
    let folder = TempDir::new().unwrap();
    let boxes = folder.path().join("b.csv");
    User::making("learning").click("Train for 100 games").save_work(&boxes);
    let mut user = User::new();
    user.drop_file(&boxes).click("Train for 100 games").sees("After 200 games");
    let first = user.0.state().model.workspace().workshop.matchboxes.samples[0].results;
    assert_eq!(first.won + first.drawn + first.lost, 25);
}

#[test]
fn a_table_is_laid_out_for_another_chip_and_another_wiring() {
    let folder = TempDir::new().unwrap();
    let (board, csv) = (folder.path().join("mine.toml"), folder.path().join("mine.csv"));
    let file = "clockless".parse::<Rig>().unwrap().board().self_contained();
    fs::write(&board, file.replace(r#""A0..17" = "A0..17""#, r#""A0..17" = "A9..17 A0..8""#))
        .unwrap();
    let mut user = User::new();
    user.follow("#rules=win,block,centre,corner,side&chip=27C040&page=make")
        .sees("losses: 12")
        .sees("stalls: 0");
    user.drop_file(&board)
        .sees("losses: 12")
        .sees("stalls: 0")
        .play(&[7])
        .sees("Address 294912 holds 05");
    user.ask_to_save("CSV").save_to(&csv);
    assert!(fs::read_to_string(csv).unwrap().contains("\n64,.../.../X..,5\r"));
    user.press(&[Key::Escape])
        .drop_file(&super::boards::example())
        .click("Make: By hand")
        .click("Start from a blank chip");
    user.play(&[7]).sees("What should it play?").play(&[3]).sees("Tile 3: O");
}

#[test]
fn work_in_a_lesson_is_left_with_no_question_and_undo_brings_it_back() {
    let mut user = User::making("rules");
    user.click("Add any").follow("#lesson=by-rules/improve").click("Add win");
    for way_out in ["Leave lesson", "Previous step", "Restart step", "Start again"] {
        user.click(way_out).sees_no("Rule 4: win").undo().sees("Rule 4: win");
    }
    user.click("Leave lesson").sees("Rule 1: any");
}

#[test]
fn a_double_click_removes_one_rule() {
    let mut user = User::new();
    user.follow("#page=make&rules=win,block,any").wait(1.0);
    let cross = user.find("Remove rule 1").rect().center();
    user.double_click(cross).sees("Rule 1: block");
}

#[test]
fn on_a_phone_a_new_rule_is_in_view_and_the_tap_that_closes_a_menu_presses_nothing() {
    let mut user = User::touching(egui::vec2(390.0, 844.0));
    user.follow("#page=make&rules=win,block,centre,corner,side").click("Add any");
    assert!(user.0.ctx.content_rect().contains_rect(user.find("Remove rule 6").rect()));
    assert!(user.painted().iter().any(|text| text.contains("never used")));
    user.click("Conditions of rule 6").sees("only if all").wait(1.0);
    let cross = user.find("Remove rule 6").rect().center();
    user.click_at(cross).sees_no("only if all").sees("Rule 6: any");
}

#[test]
fn starting_again_in_a_lesson_keeps_the_lesson_and_the_users_own_work() {
    let mut user = User::making("rules");
    user.click("Add any").follow("#lesson=by-rules/improve").click("Start again");
    user.sees("Lesson 10").sees_no("Rule 1").click("Leave lesson").sees("Rule 1: any");
}
