//! The rule that fills the table, and the tables built with it.

use std::str::FromStr;

use game::{Address, Player, Position, Tile, Tiles};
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
    /// Like [`Self::Classic`], but for a few [mistakes](Self::mistakes). It never stalls.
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

    /// The replies that break the rule on purpose, the easiest to find first.
    pub fn mistakes(self) -> &'static [Mistake] {
        match self {
            Self::Classic | Self::Complete => &[],
            Self::Beatable => &MISTAKES,
        }
    }

    /// The table for a board with no wheel.
    pub fn table(self) -> Table {
        self.table_for(Tiles::NONE)
    }

    /// Solves the game and builds the table.
    pub fn table_for(self, wheel: Tiles) -> Table {
        let reply = |position: Position| {
            let mistake = self.mistakes().iter().find(|it| it.address == position.address());
            mistake.map(|mistake| mistake.tile).or_else(|| Some(Choice::at(position)?.tile))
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

/// A reply of [`Strategy::Beatable`] that loses on purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Who starts the game that meets it.
    pub first: Player,
    /// Where it is stored.
    pub address: Address,
    /// The losing reply.
    pub tile: Tile,
    /// The human's tiles in a game that meets it and wins.
    pub moves: &'static [Tile],
    /// A nudge for someone who is looking for it.
    pub clue: &'static str,
}

const fn tile(number: u8) -> Tile {
    Tile::new(number).expect("tiles are 1 to 9")
}

const fn address(value: u32) -> Address {
    Address::new(value).expect("addresses have 18 bits")
}

// Two missed blocks, which anyone can stumble on, and two forks, which take a plan or some luck.
const MISTAKES: [Mistake; 4] = [
    Mistake {
        first: Player::Human,
        address: address(8195),
        tile: tile(4),
        moves: &[tile(1), tile(2), tile(3)],
        clue: "Try the top row, from the left.",
    },
    Mistake {
        first: Player::Human,
        address: address(536),
        tile: tile(2),
        moves: &[tile(5), tile(4), tile(6)],
        clue: "Take the centre, then try the middle row.",
    },
    Mistake {
        first: Player::Human,
        address: address(8449),
        tile: tile(3),
        moves: &[tile(1), tile(9), tile(7), tile(4)],
        clue: "Take the top left corner and the one opposite, then block.",
    },
    Mistake {
        first: Player::Machine,
        address: address(9345),
        tile: tile(3),
        moves: &[tile(1), tile(8), tile(7), tile(9)],
        clue: "Let the machine start, take the top left corner, and keep blocking.",
    },
];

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
