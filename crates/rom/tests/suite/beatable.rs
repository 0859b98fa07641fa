//! The beatable image, played by a referee that shares no code with the grader.

use game::{Ending, Player, Position, Tile};
use rom::Image;
use table::Strategy;

use crate::support::tiles;

/// Who starts, the address, the losing reply, and a game that meets it and wins.
pub(crate) const MISTAKES: [(Player, u32, u8, &str); 4] = [
    (Player::Human, 8195, 4, "1 2 3"),
    (Player::Human, 536, 2, "5 4 6"),
    (Player::Human, 8449, 3, "1 9 7 4"),
    (Player::Machine, 9345, 3, "1 8 7 9"),
];

/// Puts the machine's disc down, unless the game is over. Panics if the machine stalls.
fn answer(image: &Image, position: Position) -> Position {
    if position.ending().is_some() {
        return position;
    }
    let tile = Tile::new(image.byte(position.address().index())).expect("a lamp lights");
    assert!(position.free().contains(tile), "{position:?}");
    position.with(Player::Machine, tile)
}

fn start(image: &Image, first: Player) -> Position {
    if first == Player::Machine { answer(image, Position::EMPTY) } else { Position::EMPTY }
}

fn human_wins(image: &Image, position: Position) -> usize {
    match position.ending() {
        Some(ending) => usize::from(ending == Ending::Won(Player::Human)),
        None => (position.free().iter())
            .map(|tile| human_wins(image, answer(image, position.with(Player::Human, tile))))
            .sum(),
    }
}

#[test]
fn it_never_stalls_and_can_be_beaten_whoever_starts() {
    let image = Image::from(Strategy::Beatable);
    for first in Player::BOTH {
        assert!(human_wins(&image, start(&image, first)) > 0, "{first}");
    }
}

#[test]
fn each_mistake_comes_with_a_game_that_meets_it_and_wins() {
    let image = Image::from(Strategy::Beatable);
    for mistake @ (first, address, reply, moves) in MISTAKES {
        let mut position = start(&image, first);
        let mut met = false;
        for tile in tiles(moves) {
            assert!(position.ending().is_none() && position.free().contains(tile), "{mistake:?}");
            position = position.with(Player::Human, tile);
            met |= position.address().value() == address;
            position = answer(&image, position);
        }
        assert!(met, "{mistake:?}");
        assert_eq!(image.byte(address as usize), reply);
        assert_eq!(position.ending(), Some(Ending::Won(Player::Human)), "{mistake:?}");
    }
}
