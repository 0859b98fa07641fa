//! How a byte names a tile.

use std::str::FromStr;

use game::Tile;
use strings::ParseError;

/// How a byte names a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Encoding {
    /// The low four bits are the tile's number. The high four never reach the decoder.
    #[default]
    Tile,
    /// Bit n is tile n + 1, and 00 is tile 9.
    OneHot,
}

impl Encoding {
    /// Every encoding.
    pub const ALL: &[Self] = &[Self::Tile, Self::OneHot];

    /// The encoding of a table's bytes. If they show no sign of either, it is [`Self::Tile`].
    ///
    /// It goes by which bytes occur, not by how well they play, so a stuck or swapped line does
    /// not change the answer.
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let bytes = || bytes.iter().copied();
        // A data line that never changes says nothing, and FF may have lost a bit to one.
        let always_high = bytes().fold(0xFF, |all, byte| all & byte);
        let erased = bytes().fold(0, |any, byte| any | byte) & !always_high;
        let (mut single, mut several, mut single_bits) = (0, 0, 0);
        for byte in bytes().map(|byte| byte & !always_high) {
            if byte.count_ones() == 1 {
                single += 1;
                single_bits |= byte;
            } else if byte != 0 && byte != erased {
                several += 1;
            }
        }
        // Five of the nine tile numbers have several bits. One swap can lift a lone bit into the
        // high four, and so can a flag, so it takes two such bits to mean one-hot.
        let one_hot = (single_bits & 0xF0).count_ones() >= 2 && single > 3 * several;
        if one_hot { Self::OneHot } else { Self::Tile }
    }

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

impl FromStr for Encoding {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::find(text, "an encoding", Self::ALL)
    }
}
