//! Exact minimax values for every board.

use std::{cmp::Ordering, sync::LazyLock};

use crate::{Ending, Player, Position, Tile, Tiles};

/// What best play on both sides brings a player, and after how many more discs.
///
/// Greater is better: an earlier win beats a later one, and a later loss an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The player wins once this many more discs, of either side, are down.
    Win(u8),
    /// Neither side can force a win.
    Draw,
    /// The player loses once this many more discs, of either side, are down.
    Loss(u8),
}

impl Value {
    /// Compares as win, draw or loss alone, however long each takes.
    pub fn cmp_result(self, other: Self) -> Ordering {
        self.score().signum().cmp(&other.score().signum())
    }

    fn score(self) -> i16 {
        match self {
            Self::Win(discs) => 256 - i16::from(discs),
            Self::Draw => 0,
            Self::Loss(discs) => i16::from(discs) - 256,
        }
    }

    /// The same future as the opponent saw it one disc earlier.
    fn before(self) -> Self {
        match self {
            Self::Win(discs) => Self::Loss(discs + 1),
            Self::Draw => Self::Draw,
            Self::Loss(discs) => Self::Win(discs + 1),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.score().cmp(&other.score())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Position {
    /// The value of this board to the player whose turn it is.
    pub fn value(self, mover: Player) -> Value {
        VALUES[key(self.discs(mover), self.discs(mover.other()))]
    }

    /// The value to a player of taking a free tile. The count includes that disc.
    pub fn value_of(self, mover: Player, tile: Tile) -> Value {
        self.with(mover, tile).value(mover.other()).before()
    }
}

/// Each set of tiles read as a base-3 number whose digits are 0 and 1.
const TERNARY: [u16; 512] = {
    let mut table = [0; 512];
    let mut bits = 1;
    while bits < 512 {
        table[bits] = table[bits >> 1] * 3 + (bits & 1) as u16;
        bits += 1;
    }
    table
};

fn key(mover: Tiles, waiting: Tiles) -> usize {
    usize::from(TERNARY[usize::from(mover.bits())] + 2 * TERNARY[usize::from(waiting.bits())])
}

/// The value of all 3⁹ boards to the mover, by [`key`].
static VALUES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let mut values = vec![Value::Draw; 19_683];
    // A move only adds a disc, so counting the taken tiles down solves each board's sequels first.
    for taken in (0..512u16).rev() {
        let subsets = std::iter::successors(Some(taken), |&s| s.checked_sub(1).map(|s| s & taken));
        for own in subsets {
            let (mover, waiting) = (Tiles::from_bits(own), Tiles::from_bits(taken ^ own));
            let board = Position::new(mover, waiting).expect("the sets are disjoint");
            values[key(mover, waiting)] = match board.ending() {
                Some(Ending::Won(Player::Human)) => Value::Win(0),
                Some(Ending::Won(Player::Machine)) => Value::Loss(0),
                _ => (board.free().iter())
                    .map(|tile| values[key(waiting, mover.with(tile))].before())
                    .max()
                    .unwrap_or(Value::Draw),
            };
        }
    }
    values
});

#[cfg(test)]
mod tests {
    use super::*;

    fn board(x: &str, o: &str) -> Position {
        let tiles = |text| Tile::parse_list(text).unwrap().into_iter().collect();
        Position::new(tiles(x), tiles(o)).unwrap()
    }

    #[test]
    fn every_opening_is_a_draw() {
        for tile in Tile::all() {
            assert_eq!(Position::EMPTY.value_of(Player::Human, tile), Value::Draw);
        }
    }

    #[test]
    fn only_the_centre_answers_a_corner() {
        for tile in board("7", "").free().iter() {
            let expected = if tile == Tile::CENTRE { Value::Draw } else { Value::Loss(6) };
            assert_eq!(board("7", "").value_of(Player::Machine, tile), expected, "{tile}");
        }
    }

    #[test]
    fn a_win_is_counted_in_discs() {
        assert_eq!(board("4 5 9", "1 2").value(Player::Machine), Value::Win(1));
        assert_eq!(board("4 5 9", "1 2").value(Player::Human), Value::Win(1));
    }

    #[test]
    fn earlier_wins_and_later_losses_are_better() {
        let rising = [Value::Loss(2), Value::Loss(4), Value::Draw, Value::Win(3), Value::Win(1)];
        assert!(rising.is_sorted());
        assert!(Value::Win(3).cmp_result(Value::Win(1)).is_eq());
    }
}
