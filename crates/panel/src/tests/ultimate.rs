use egui::Key;
use ultimate::{Level, Move};

use super::User;
use crate::model::ultimate::{Seat, UltimateGame};

/// Two positions whose facts are known from other programs.
const FREE_MOVE: &str = "13 32 26 69 99 93 35 53 34 49 96 63 36 66 84 46 44 42 21 19 95 58 82 23";
const ENDGAME: &str = "13 35 51 12 25 53 32 26 64 48 83 33 36 63 34 47 79 93 38 86 69 99 91 15 57 77 74 44 49 97 71 18 \
    88 81 31 68 84 42 23 39 95 55 56 61 76 66 67 78 89 96 65 59 24 46 62 29";

impl User {
    pub(super) fn ultimate(&mut self, moves: &str, seats: [Seat; 2], with_view: bool) -> &mut Self {
        let mut game = UltimateGame::from_moves(&Move::parse_list(moves).unwrap(), seats.map(Some));
        game.wants_view = with_view;
        self.app().model.own.ultimate = game;
        self.click("Ultimate")
    }

    fn moves(&mut self) -> usize {
        self.app().model.own.ultimate.moves().len()
    }
}

#[test]
fn a_cell_says_where_it_sends_the_opponent_and_an_illegal_one_says_why_not() {
    let mut user = User::new();
    user.ultimate("", [Seat::Human; 2], false)
        .point_at("Cell 57:")
        .sees("57 sends O to board 7.")
        .click("Cell 57:");
    user.sees("Cell 71: open")
        .sees("Cell 11: empty")
        .click("Cell 11:")
        .sees("this one must be in board 7");
}

#[test]
fn digits_play_the_cell_and_on_a_free_move_the_board_first() {
    let mut user = User::new();
    user.ultimate(FREE_MOVE, [Seat::Human; 2], false)
        .sees("Board 3 is won by")
        .sees("X may play in any open board");
    assert_eq!(user.texts().iter().filter(|text| text.ends_with(": open")).count(), 46);
    user.press(&[Key::Num7])
        .sees("Board 7. Now type the cell")
        .press(&[Key::Num1, Key::Num1])
        .sees("Cell 71: X")
        .sees("Cell 11: O");
}

#[test]
fn the_computer_answers_and_taking_back_goes_back_to_the_humans_turn() {
    let mut user = User::new();
    user.ultimate("", [Seat::Human, Seat::Search(Level::Easy)], false)
        .click("Cell 55:")
        .wait(1.0)
        .sees("X to move");
    assert_eq!(user.moves(), 2);
    assert_eq!(user.click("Take back").wait(1.0).moves(), 0);
}

#[test]
fn the_hint_and_the_engines_view_find_the_only_winning_move() {
    let mut user = User::new();
    user.ultimate(ENDGAME, [Seat::Human; 2], false)
        .click("Hint")
        .sees("The search suggests 54")
        .sees_no("Move 54");
    user.click("Show what the table")
        .sees("Move 54: wins in 5")
        .sees("Search: plays 54")
        .sees("Table, board")
        .sees(" holds ");
}

#[test]
fn two_computers_play_to_the_end() {
    let mut user = User::new();
    user.ultimate("", [Seat::Human, Seat::Random], false)
        .click("Who plays X")
        .click("EPROM table")
        .wait(50.0);
    assert!(user.app().model.own.ultimate.position().ending().is_some());
    let played = user.moves();
    assert_eq!(user.click("Take back").wait(1.0).sees("Run").moves(), played - 1);
}

#[test]
fn a_long_think_is_spread_over_frames() {
    let mut user = User::new();
    user.app().model.own.ultimate =
        UltimateGame::from_moves(&[], [Seat::Search(Level::Expert), Seat::Human].map(Some));
    user.0.key_press(Key::U);
    user.0.run_steps(2);
    // Long after the pause that is only for the eye.
    user.0.input_mut().time = Some(100.0);
    user.0.run_steps(2);
    assert_eq!(user.sees("X is thinking.").moves(), 0);
}

#[test]
fn the_scores_are_hidden_until_asked_for() {
    User::new().click("Ultimate").sees("Super or Meta").sees_no("Every move");
}

#[test]
fn a_finger_taps_once_to_look_and_again_to_play() {
    let mut user = User::touching(super::PHONE);
    user.follow("#page=ultimate&o=human").click("Cell 57:").sees("57 sends O to board 7.");
    assert_eq!(user.moves(), 0);
    assert_eq!(user.wait(1.0).click("Cell 57:").moves(), 1);
}
