//! The nine tiles, singly and in sets.

use std::str::FromStr;

use strings::ParseError;

/// One of the nine tiles, numbered 1–9 row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub struct Tile(u8);

impl Tile {
    /// Tile 5.
    pub const CENTRE: Self = Self(5);

    /// The tile with this number, if it is 1–9.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=9) { Some(Self(number)) } else { None }
    }

    /// All nine tiles, in order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (1..=9).map(Self)
    }

    /// The number that a player uses, 1–9.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The place in an array or a bit set, 0–8.
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// Reads a list typed as `7 4`, `7,4` or `X7,4`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ParseError> {
        text.split(|c: char| c == ',' || c.is_whitespace())
            .filter(|word| !word.is_empty())
            .map(str::parse)
            .collect()
    }
}

impl FromStr for Tile {
    type Err = ParseError;

    /// Reads `7` or `X7`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.strip_prefix(['X', 'x']).unwrap_or(text).as_bytes() {
            &[digit @ b'1'..=b'9'] => Ok(Self(digit - b'0')),
            _ => Err(ParseError::new(text, "a tile: tiles are 1 to 9, row by row")),
        }
    }
}

/// A set of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tiles(u16);

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// For each set, the first line that lies in it, or 0. The solver asks this of every board.
static FIRST_LINE: [u16; 512] = {
    let (mut table, mut index) = ([0; 512], 0);
    while index < 512 * LINES.len() {
        let (set, line) = (index % 512, LINES[index / 512]);
        if table[set] == 0 && line & !(set as u16) == 0 {
            table[set] = line;
        }
        index += 1;
    }
    table
};

impl Tiles {
    /// No tile.
    pub const NONE: Self = Self(0);

    /// The set in which bit n stands for tile n + 1. Bits above the ninth are ignored.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & 0o777)
    }

    /// Bit n stands for tile n + 1.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether the tile is in the set.
    pub const fn contains(self, tile: Tile) -> bool {
        self.0 >> tile.index() & 1 == 1
    }

    /// This set and one more tile.
    #[must_use]
    pub const fn with(self, tile: Tile) -> Self {
        Self(self.0 | 1 << tile.index())
    }

    /// How many tiles the set holds.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no tile.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The tiles, lowest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Tile> + Clone {
        Tile::all().filter(move |&tile| self.contains(tile))
    }

    /// A row, column or diagonal that lies wholly in the set.
    pub fn line(self) -> Option<Self> {
        Some(Self(FIRST_LINE[usize::from(self.0)])).filter(|line| !line.is_empty())
    }
}

impl FromIterator<Tile> for Tiles {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().fold(Self::NONE, Self::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_may_be_typed_in_three_ways() {
        for text in ["7 4", "7,4", "X7,4", " x7, 4 "] {
            assert_eq!(Tile::parse_list(text), Ok(vec![Tile(7), Tile(4)]), "{text}");
        }
    }

    #[test]
    fn anything_but_one_digit_is_refused_by_name() {
        for text in ["0", "10", "74", "O5", "+7", "X"] {
            let error = Tile::parse_list(text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("{text:?} is not a tile")), "{error}");
        }
    }
}
