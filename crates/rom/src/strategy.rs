//! The rule that fills the table, and the images built with it.

use std::fmt;

use game::{Address, Player, Position, Tile, Tiles};

use crate::Image;

/// A built-in way to fill the EPROM. All are reconstructions: the original ROM is not published.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The rule's reply at every address that play can reach.
    #[default]
    Classic,
    /// The rule's reply in every position where it could be the machine's turn.
    Complete,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Classic, Self::Complete];

    /// Solves the game and builds the image.
    pub fn image(self) -> Image {
        let mut image = Image::erased();
        match self {
            Self::Classic => {
                program_replies(&mut image, Position::EMPTY);
                program_answers(&mut image, Position::EMPTY);
            }
            Self::Complete => {
                for position in Address::all().filter_map(Address::position) {
                    if let Some(choice) = Choice::at(position) {
                        image.set(position.address(), choice.tile.number());
                    }
                }
            }
        }
        image
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classic => "classic",
            Self::Complete => "complete",
        })
    }
}

/// Programs the machine's reply here, and every reply that can follow it.
fn program_replies(image: &mut Image, position: Position) {
    if let Some(Choice { tile, .. }) = Choice::at(position) {
        image.set(position.address(), tile.number());
        program_answers(image, position.with(Player::Machine, tile));
    }
}

/// Programs the replies to each move that the human has here.
fn program_answers(image: &mut Image, position: Position) {
    if position.ending().is_none() {
        for tile in position.free().iter() {
            program_replies(image, position.with(Player::Human, tile));
        }
    }
}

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
