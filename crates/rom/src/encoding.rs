//! How a byte names a tile.

use std::fmt;

use game::Tile;

/// How a byte names a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// The low four bits are the tile's number. The high four never reach the decoder.
    #[default]
    Tile,
    /// Bit n is tile n + 1, and 00 is tile 9.
    OneHot,
}

impl Encoding {
    /// The tile that a byte names, if it names one.
    pub fn decode(self, byte: u8) -> Option<Tile> {
        match self {
            Self::Tile => Tile::new(byte & 0x0F),
            Self::OneHot if byte.count_ones() <= 1 => Tile::new(byte.trailing_zeros() as u8 + 1),
            Self::OneHot => None,
        }
    }

    /// The byte that names a tile.
    pub fn encode(self, tile: Tile) -> u8 {
        match self {
            Self::Tile => tile.number(),
            Self::OneHot => (1u16 << tile.index()) as u8,
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tile => "tile",
            Self::OneHot => "one-hot",
        })
    }
}
