//! Positions and a plain minimax that several test files share.
#![allow(dead_code, reason = "each test file uses a part")]

use game::{Ending, Value};
use ultimate::{Move, Position, Random};

// OpenSpiel and the ai-ultimate-tictactoe crate agree on the figures tested for these three.
pub(crate) const FREE_MOVE: &str =
    "13 32 26 69 99 93 35 53 34 49 96 63 36 66 84 46 44 42 21 19 95 58 82 23";
pub(crate) const DRAWN_BOARD: &str = "56 61 19 95 55 58 82 24 42 27 74 46 64 43 33 37 77 73 39 92 \
    26 65 54 44 47 78 88 85 69 93 34 41 16 67 71 14 49 94 45 18 84 48 86 63";
pub(crate) const ENDGAME: &str = "13 35 51 12 25 53 32 26 64 48 83 33 36 63 34 47 79 93 38 86 69 99 \
    91 15 57 77 74 44 49 97 71 18 88 81 31 68 84 42 23 39 95 55 56 61 76 66 67 78 89 96 65 59 24 46 \
    62 29";

pub(crate) fn after(moves: &str) -> Position {
    Position::after(&Move::parse_list(moves).unwrap()).unwrap()
}

/// Every unfinished position of a random game.
pub(crate) fn random_game(seed: u64) -> Vec<Position> {
    let mut random = Random::new(seed);
    let next = |position: &Position| position.play(random.choose(position)?).ok();
    let positions = std::iter::successors(Some(Position::START), next);
    positions.filter(|position| position.ending().is_none()).collect()
}

/// The empty cells of the boards that are not closed.
pub(crate) fn cells_left(position: &Position) -> usize {
    let boards = game::Tile::all().map(|board| position.board(board));
    boards.filter(|board| board.ending().is_none()).map(|board| board.free().len()).sum()
}

/// Minimax with no pruning, which shares only the rules with the search.
#[derive(Default)]
pub(crate) struct Minimax(std::collections::HashMap<Position, Value>);

impl Minimax {
    pub(crate) fn value(&mut self, position: &Position) -> Value {
        match position.ending() {
            Some(Ending::Won(_)) => return Value::Loss(0),
            Some(Ending::Draw) => return Value::Draw,
            None => {}
        }
        if let Some(&value) = self.0.get(position) {
            return value;
        }
        let value = position.moves().map(|next| self.value_of(position, next)).max().unwrap();
        self.0.insert(*position, value);
        value
    }

    pub(crate) fn value_of(&mut self, position: &Position, next: Move) -> Value {
        match self.value(&position.play(next).unwrap()) {
            Value::Win(discs) => Value::Loss(discs + 1),
            Value::Draw => Value::Draw,
            Value::Loss(discs) => Value::Win(discs + 1),
        }
    }
}
