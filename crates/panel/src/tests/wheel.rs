//! The static board's wheel, and the article's example.

use egui::Key;
use game::{Player, Tile};
use machine::Setup;
use rom::Image;

use super::{LARGE, PHONE, User, store::Disk};
use crate::{Start, Window, host::keeper::Keeper, model::playback::Speed};

impl User {
    fn at_the_wheel() -> Self {
        let mut user = Self::new();
        user.app().model.settings.speed = Speed::default();
        user.click("Board: Static").click("First: Machine");
        user
    }

    fn lit_tile(&self) -> usize {
        (1..=9).find(|tile| self.can_see(&format!("Tile {tile}: empty, lamp lit"))).unwrap_or(0)
    }
}

#[test]
fn the_wheel_is_seen_to_go_round_and_stops_where_the_user_stops_it() {
    let (mut user, mut lit) = (User::at_the_wheel(), Vec::new());
    for _ in 0..40 {
        lit.push(user.wait(0.07).sees("The wheel spins").lit_tile());
    }
    lit.retain(|&tile| tile > 0);
    lit.dedup();
    assert!(lit.len() > 9 && lit.windows(2).all(|pair| pair[1] == pair[0] % 9 + 1), "{lit:?}");

    let link = user.click("Stop the wheel").wait(5.0).sees("Your turn").link();
    let spin: usize = link.split_once("spin=").unwrap().1.parse().unwrap();
    let tile = (spin - 1) % 9 + 1;
    assert!(spin < 45 && spin >= lit.len());
    user.sees(&format!("The wheel stopped on {tile}")).sees(&format!("wheel → stops → O{tile}"));
    User::new().follow(&link).sees(&format!("Tile {tile}: O"));
}

#[test]
fn left_alone_it_stops_by_itself_and_not_always_on_one_tile() {
    let mut user = User::at_the_wheel();
    let mut openings: Vec<_> = (0..6)
        .map(|game| {
            user.wait(0.0137 * game as f32)
                .press(&[Key::N])
                .wait(12.0)
                .sees("Your turn")
                .session()
                .now()
                .opening()
        })
        .collect();
    openings.dedup();
    assert!(openings.len() > 1 && !openings.contains(&None));
}

#[test]
fn a_step_back_shows_the_wheel_one_tile_earlier() {
    let mut user = User::new();
    user.follow("#first=machine&board=static&spin=7").sees("Tile 7: O").press(&[Key::Home]);
    assert_eq!(user.press(&[Key::ArrowRight; 4]).lit_tile(), 3);
    assert_eq!(user.press(&[Key::ArrowLeft]).lit_tile(), 2);
    let link = user.link();
    assert_eq!(User::new().follow(&link).lit_tile(), 2);
}

#[test]
fn charts_findings_and_tables_cover_every_opening() {
    let mut user = User::new();
    user.click("Board: Static")
        .click("Charts")
        .sees("858 replies in 72 charts")
        .click("Open chart O3,X7");
    user.click("After X7:").click("Machine").sees("Tile 3: O").sees("Tile 7: X");
    user.click("Make").click("Make: By rules").click("Add any").sees("stalls: 0");
    user.click("Machine").drop_file(&super::boards::in_repository("roms/classic.hex"));
    user.sees("The wheel can open on tile 1, 2, 3, 4, 6, 7, 8 or 9")
        .click("Replay: Stalls after X1, opening on 2");
    user.sees("Tile 2: O").sees("Stalled");
}

#[test]
fn one_press_plays_the_articles_example_and_leaves_the_users_game_alone() {
    for mut user in [User::at(LARGE), User::touching(PHONE)] {
        user.click("Play the article's example").wait(12.0);
        user.sees("Tile 7: X")
            .sees("Tile 4: X")
            .sees("Tile 1: O")
            .sees("Address 8264")
            .sees("Byte 01");
        for words in [
            "address 64",
            "63 charts",
            "569 replies",
            "only 285",
            "count 591",
            "Silicon Chip, February 2023",
        ] {
            user.sees(words);
        }
        user.click("See its chart")
            .sees("Chart X7,4")
            .click("Back to my game")
            .sees("Tile 7: empty");
    }
    let disk = Disk::default();
    disk.open().click("Play the article's example").wait(5.0).sees("Tile 4: X");
    disk.open().sees("Tile 4: empty");
}

#[test]
fn a_wheel_that_is_paused_is_stopped_by_a_click() {
    let mut user = User::at(super::LARGE);
    user.follow("#board=static").send(crate::model::message::Transport::RunOrPause);
    user.press(&[egui::Key::F]).sees("Stop the wheel").play(&[1]).sees_no("Stop the wheel");
}

#[test]
fn an_opening_from_the_command_line_is_where_the_wheel_stops() {
    let rig = "static".parse().unwrap();
    let mut hardware = Setup { first: Player::Machine, ..Setup::on(rig, Image::erased(0)) };
    hardware.spin = hardware.stops().unwrap().spin_to(Tile::new(3)).unwrap();
    let start = Start {
        hardware,
        board_file: None,
        dump: None,
        options: Default::default(),
        encoding: None,
    };
    let mut user = User::new();
    *user.app() = Window::new(start)
        .unwrap()
        .into_app(&user.0.ctx.clone(), Keeper::new(Box::new(Disk::default()), None));
    user.app().model.settings.speed = Speed::INSTANT;
    user.settle().sees("Tile 3: O");
}
