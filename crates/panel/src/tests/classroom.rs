use egui::{Key, vec2};

use super::User;

#[test]
fn chart_x7_4_has_nine_replies_with_six_wins_and_a_draw() {
    let mut user = User::new();
    user.click("Charts").sees("591 replies fall to 285").click("Open chart X7,4");
    let mut cards: Vec<_> =
        user.texts().into_iter().filter(|text| text.starts_with("After X7,4")).collect();
    let count = |word| cards.iter().filter(|card| card.ends_with(word)).count();
    assert_eq!((count("wins"), count("draw")), (6, 1), "{cards:?}");
    cards.iter_mut().for_each(|card| {
        *card =
            card.split([':', ',']).find(|part| part.contains("holds")).unwrap().trim().to_owned()
    });
    cards.sort();
    let expected = [
        (74570, 3),
        (74572, 2),
        (74600, 2),
        (8264, 1),
        (8778, 9),
        (8780, 9),
        (8808, 9),
        (8904, 9),
        (9032, 8),
    ];
    assert_eq!(cards, expected.map(|(address, tile)| format!("{address} holds 0{tile}")));
}

#[test]
fn the_chart_follows_the_game_and_a_click_on_a_board_plays_to_it() {
    let mut user = User::new();
    user.play(&[1, 2])
        .click("Charts")
        .sees("Chart X1,2")
        .click("Open chart O5,X1")
        .click("After X1:");
    user.click("Machine").sees("Lookup 1: start").sees("Lookup 2: X1 → 8193");
}

#[test]
fn the_map_counts_its_cells_and_shows_the_board_under_the_pointer() {
    let mut user = User::new();
    user.press(&[Key::Num7, Key::Num4, Key::R])
        .sees("262,144 patterns")
        .sees("19,683 are boards")
        .sees("4,520 are legal");
    let map = user
        .sees("375 are programmed")
        .sees("Address 8264 as a board")
        .find("Map of the ROM")
        .rect();
    user.0.hover_at(map.min + vec2(64.5, 16.5) * map.width() / 512.0);
    user.settle()
        .sees("Address 8256 as a board: X7 O5")
        .click("Zoom in")
        .click("Zoom in")
        .sees("×4");
    user.click("Show in memory").sees("Memory: address 8264 holds 01");
}

#[test]
fn why_shows_each_tiles_result_and_the_part_of_the_rule_that_chose() {
    let mut user = User::new();
    user.click("Why this byte?")
        .play(&[7])
        .sees("O on tile 5: draws")
        .sees("O on tile 1: loses in 3")
        .sees("does none of it");
    user.play(&[4])
        .sees("Address 8264 holds 01. The rule chose tile 1")
        .sees("O on tile 2: loses in 1")
        .sees("tile 1 (draws)");
    user.play(&[2]).sees("O on tile 9: wins now");
}

#[test]
fn the_beatable_image_can_be_chosen_and_beaten() {
    User::new().click("ROM: classic").click("beatable").play(&[1, 2, 3]).sees("You win");
}

#[test]
fn the_help_lists_the_keys() {
    User::new()
        .press(&[Key::F1])
        .sees("Run or pause")
        .sees("Our reconstruction")
        .press(&[Key::Escape])
        .sees_no("Run or pause");
}

#[test]
fn the_charts_count_replies_and_not_stalls() {
    let mut user = User::new();
    user.click("Make").click("Start from a blank chip").click("Charts").sees("hold no replies yet");
}
