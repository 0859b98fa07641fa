//! The rule that fills the table, and the tables built with it.

use std::str::FromStr;

use game::{Player, Position, Tile, Tiles};
use strings::ParseError;

use crate::{Table, turns};

/// A built-in way to fill the EPROM. All are reconstructions: the original ROM is not published.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Strategy {
    /// The rule's reply at every address that play can reach.
    #[default]
    Classic,
    /// The rule's reply in every position where it could be the machine's turn.
    Complete,
    /// Like [`Self::Classic`], but for a few mistakes. It never stalls.
    Beatable,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Classic, Self::Complete, Self::Beatable];

    /// What the image is for, in one line.
    pub fn description(self) -> &'static str {
        match self {
            Self::Classic => "Perfect play, stored only at the addresses that a game can reach",
            Self::Complete => "Perfect play from every position, even one set up by hand",
            Self::Beatable => "Good play with a few mistakes for a younger player to find",
        }
    }

    /// The table for a board with no wheel.
    pub fn table(self) -> Table {
        self.table_for(Tiles::NONE)
    }

    /// Solves the game and builds the table.
    pub fn table_for(self, wheel: Tiles) -> Table {
        let reply = |position: Position| match MISTAKES
            .iter()
            .find(|(address, _)| *address == position.address().value())
        {
            Some(&(_, tile)) if self == Self::Beatable => Tile::new(tile),
            _ => Some(Choice::at(position)?.tile),
        };
        match self {
            Self::Complete => {
                turns().filter_map(|turn| Some((turn.address(), reply(turn)?))).collect()
            }
            Self::Classic | Self::Beatable => Table::reached(wheel, reply),
        }
    }
}

impl FromStr for Strategy {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::find(text, "a strategy", Self::ALL)
    }
}

/// Each address at which [`Strategy::Beatable`] loses on purpose, and its tile there: two missed
/// blocks, which anyone can stumble on, and two forks, which take a plan or some luck.
const MISTAKES: [(u32, u8); 4] = [(8195, 4), (536, 2), (8449, 3), (9345, 3)];

/// The part of the rule that settled a [`Choice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The first O goes to the centre, or to tile 1 if X has the centre.
    Opening,
    /// No other tile has as good a minimax value.
    BestValue,
    /// Of the tiles with the best value, it leaves O the most tiles that would complete a line.
    MostThreats,
    /// It is the lowest of the tiles that are equal in value and in threats.
    LowestTile,
}

/// The rule's reply in one position, and how it got there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The reply.
    pub tile: Tile,
    /// The part of the rule that settled it.
    pub reason: Reason,
    /// The tiles with the best minimax value.
    pub best: Tiles,
    /// Those of `best` that leave the most threats.
    pub sharpest: Tiles,
}

impl Choice {
    /// Applies the rule. `None` means that no game asks the machine to move here.
    pub fn at(position: Position) -> Option<Self> {
        position.starter()?;
        let best = greatest(position.free(), |tile| position.value_of(Player::Machine, tile));
        let sharpest = greatest(best, |tile| {
            position.with(Player::Machine, tile).threats(Player::Machine).len()
        });
        let (tile, reason) = if position.discs(Player::Machine).is_empty() {
            let centre_is_free = position.free().contains(Tile::CENTRE);
            (if centre_is_free { Tile::CENTRE } else { Tile::new(1)? }, Reason::Opening)
        } else {
            let reason = match (best.len(), sharpest.len()) {
                (1, _) => Reason::BestValue,
                (_, 1) => Reason::MostThreats,
                _ => Reason::LowestTile,
            };
            (sharpest.iter().next()?, reason)
        };
        Some(Self { tile, reason, best, sharpest })
    }
}

fn greatest<K: Ord + Copy>(tiles: Tiles, key: impl Fn(Tile) -> K) -> Tiles {
    let top = tiles.iter().map(&key).max();
    tiles.iter().filter(|&tile| Some(key(tile)) == top).collect()
}
