//! The rule that fills the table, and the images built with it.

use std::{fmt, str::FromStr};

use game::{Address, Player, Position, Tile, Tiles};

use crate::{Image, ParseError, census};

/// A built-in way to fill the EPROM. All are reconstructions: the original ROM is not published.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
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

    /// Solves the game and builds the image.
    pub fn image(self) -> Image {
        let mut bytes = vec![Image::ERASED; Address::COUNT];
        if self == Self::Complete {
            for position in census::turns() {
                self.program(&mut bytes, position);
            }
        } else {
            self.program_reply(&mut bytes, Position::EMPTY);
            self.program_answers(&mut bytes, Position::EMPTY);
        }
        Image::from_bytes(&bytes).expect("there is a byte for each address")
    }

    /// Programs one reply, and returns it.
    fn program(self, bytes: &mut [u8], position: Position) -> Option<Tile> {
        let address = position.address();
        let tile = match self.mistakes().iter().find(|mistake| mistake.address == address) {
            Some(mistake) => mistake.tile,
            None => Choice::at(position)?.tile,
        };
        bytes[address.index()] = tile.number();
        Some(tile)
    }

    /// Programs the machine's reply here, and every reply that can follow it.
    fn program_reply(self, bytes: &mut [u8], position: Position) {
        if bytes[position.address().index()] == Image::ERASED
            && let Some(tile) = self.program(bytes, position)
        {
            self.program_answers(bytes, position.with(Player::Machine, tile));
        }
    }

    /// Programs the replies to each move that the human has here.
    fn program_answers(self, bytes: &mut [u8], position: Position) {
        if position.ending().is_none() {
            for tile in position.free().iter() {
                self.program_reply(bytes, position.with(Player::Human, tile));
            }
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classic => "classic",
            Self::Complete => "complete",
            Self::Beatable => "beatable",
        })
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
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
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

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;

    // The expected figures in these tests come from an independent solver.

    #[test]
    fn classic_has_its_checksums() {
        let image = Strategy::Classic.image();
        assert_eq!(image.programmed().count(), 375);
        assert_eq!(image.crc32(), 0x677a_4893);
        assert_eq!(
            format!("{:x}", Sha256::digest(image.bytes())),
            "6e233164cee6cae6e7d04629ef246cf1a67b3e17911c0a8b2082f804a4872d8a"
        );
    }

    #[test]
    fn complete_has_its_checksum() {
        let image = Strategy::Complete.image();
        assert_eq!(image.programmed().count(), 4520);
        assert_eq!(image.crc32(), 0xe98e_7a1a);
    }
}
