//! Discs on a board, and the rules that apply to them.

use crate::{Address, Player, Tile, Tiles};

impl Address {
    /// The board that forms this address, or `None` if it claims a tile for both players.
    pub const fn position(self) -> Option<Position> {
        Position::new(self.discs(Player::Human), self.discs(Player::Machine))
    }
}

/// How a game finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// This player has three in a line.
    Won(Player),
    /// The board is full and nobody has a line.
    Draw,
}

/// A board with at most one disc on each tile. The disc counts need not be those of a real game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    x: Tiles,
    o: Tiles,
}

impl Position {
    /// No discs.
    pub const EMPTY: Self = Self { x: Tiles::NONE, o: Tiles::NONE };

    /// The board with these discs, or `None` if a tile is in both sets.
    pub const fn new(x: Tiles, o: Tiles) -> Option<Self> {
        if x.bits() & o.bits() == 0 { Some(Self { x, o }) } else { None }
    }

    /// The address that the discs form.
    pub const fn address(self) -> Address {
        Address::of(self.x, self.o)
    }

    /// The nine cells row by row, as in `.../XO./X..`.
    pub fn cells(self) -> String {
        let mut text = String::new();
        for tile in Tile::all() {
            text.extend(matches!(tile.number(), 4 | 7).then_some('/'));
            text.push(self.at(tile).map_or('.', Player::disc));
        }
        text
    }

    /// The tiles that a player holds.
    pub const fn discs(self, player: Player) -> Tiles {
        match player {
            Player::Human => self.x,
            Player::Machine => self.o,
        }
    }

    /// The tiles with no disc.
    pub const fn free(self) -> Tiles {
        Tiles::from_bits(!(self.x.bits() | self.o.bits()))
    }

    /// Whose disc is on a tile.
    pub fn at(self, tile: Tile) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.discs(player).contains(tile))
    }

    /// The board with this player's disc on the tile, in place of any that was there.
    #[must_use]
    pub const fn with(self, player: Player, tile: Tile) -> Self {
        let Self { x, o } = self.without(tile);
        match player {
            Player::Human => Self { x: x.with(tile), o },
            Player::Machine => Self { x, o: o.with(tile) },
        }
    }

    /// The board with the tile empty.
    #[must_use]
    pub const fn without(self, tile: Tile) -> Self {
        let keep = !(1 << tile.index());
        Self {
            x: Tiles::from_bits(self.x.bits() & keep),
            o: Tiles::from_bits(self.o.bits() & keep),
        }
    }

    /// How the game has finished, if it has.
    pub fn ending(self) -> Option<Ending> {
        let winner = Player::BOTH.into_iter().find(|&player| self.discs(player).line().is_some());
        winner.map(Ending::Won).or(self.free().is_empty().then_some(Ending::Draw))
    }

    /// The free tiles after which this player would have a line: all of them, if there is one already.
    pub fn threats(self, player: Player) -> Tiles {
        self.free().iter().filter(|&tile| self.discs(player).with(tile).line().is_some()).collect()
    }

    /// Who must have started if it is now the machine's turn in an unfinished game.
    ///
    /// `None` means that no game asks the machine to move here.
    pub fn starter(self) -> Option<Player> {
        let first = match self.x.len().checked_sub(self.o.len()) {
            Some(1) => Player::Human,
            Some(0) => Player::Machine,
            _ => return None,
        };
        self.ending().is_none().then_some(first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_games(position: Position, mover: Player, endings: &mut [u32; 3]) {
        match position.ending() {
            Some(Ending::Won(Player::Human)) => endings[0] += 1,
            Some(Ending::Won(Player::Machine)) => endings[1] += 1,
            Some(Ending::Draw) => endings[2] += 1,
            None => {
                for tile in position.free().iter() {
                    count_games(position.with(mover, tile), mover.other(), endings);
                }
            }
        }
    }

    #[test]
    fn the_255168_possible_games_end_as_is_well_known() {
        let mut endings = [0; 3];
        count_games(Position::EMPTY, Player::Human, &mut endings);
        assert_eq!(endings, [131_184, 77_904, 46_080]);
    }

    #[test]
    fn the_machine_can_be_asked_to_move_in_4520_positions() {
        let positions = Address::all().filter_map(Address::position);
        let count = |first| positions.clone().filter(|p| p.starter() == Some(first)).count();
        assert_eq!(Player::BOTH.map(count), [2097, 2423]);
    }
}
