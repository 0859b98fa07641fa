//! A move, its spelling, and the reasons for refusing one.

use std::{fmt, str::FromStr};

use game::{Player, Tile};
use strings::ParseError;

/// A cell of a small board, written as two digits: the board, then the cell. `55` is the centre.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    /// Every move's `code` is below this.
    pub(crate) const CODES: usize = 9 << 4;

    /// The move to this cell of this small board.
    pub const fn new(board: Tile, cell: Tile) -> Self {
        Self::at(board.index(), cell.index())
    }

    /// The small board played in.
    pub const fn board(self) -> Tile {
        tile(self.board_index())
    }

    /// The cell taken, which also names the small board that the opponent is sent to.
    pub const fn cell(self) -> Tile {
        tile(self.cell_index())
    }

    /// Reads moves separated by spaces or commas.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ParseError> {
        text.split(|c: char| c == ',' || c.is_whitespace())
            .filter(|word| !word.is_empty())
            .map(str::parse)
            .collect()
    }

    /// Both counted from 0.
    pub(crate) const fn at(board: usize, cell: usize) -> Self {
        Self((board << 4 | cell) as u8)
    }

    pub(crate) const fn board_index(self) -> usize {
        self.0 as usize >> 4
    }

    pub(crate) const fn cell_index(self) -> usize {
        self.0 as usize & 15
    }

    /// One byte, for tables.
    pub(crate) const fn code(self) -> u8 {
        self.0
    }

    pub(crate) const fn from_code(code: u8) -> Self {
        Self(code)
    }
}

const fn tile(index: usize) -> Tile {
    Tile::new(index as u8 + 1).expect("a move holds two indices below 9")
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.board().number() * 10 + self.cell().number()).fmt(f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match *text.as_bytes() {
            [board @ b'1'..=b'9', cell @ b'1'..=b'9'] => {
                Ok(Self::at(usize::from(board - b'1'), usize::from(cell - b'1')))
            }
            _ => Err(ParseError::new(
                text,
                "a move: use two digits from 1 to 9, the board then the cell, as in 55",
            )),
        }
    }
}

/// Why the rules refuse a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The game has finished.
    #[error("the game is over")]
    GameOver,
    /// The last move sent the player to this board, and the move is in another.
    #[error("the last move was to cell {0}, so this one must be in board {0}")]
    SentTo(Tile),
    /// This board has been won by this player.
    #[error("board {board} is closed, because {disc} has won it", board = .0, disc = .1.disc())]
    BoardWon(Tile, Player),
    /// This board is full.
    #[error("board {0} is closed, because it is full")]
    BoardFull(Tile),
    /// The cell holds this player's disc.
    #[error("that cell already holds an {}", .0.disc())]
    Taken(Player),
}
