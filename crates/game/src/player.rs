//! The two sides.

use std::{fmt, str::FromStr};

use strings::ParseError;

/// One of the two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Plays X.
    #[default]
    Human,
    /// Plays O.
    Machine,
}

impl Player {
    /// Both sides, the human first.
    pub const BOTH: [Self; 2] = [Self::Human, Self::Machine];

    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Human => Self::Machine,
            Self::Machine => Self::Human,
        }
    }

    /// `X` or `O`.
    pub const fn disc(self) -> char {
        match self {
            Self::Human => 'X',
            Self::Machine => 'O',
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Human => "human",
            Self::Machine => "machine",
        })
    }
}

impl FromStr for Player {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::BOTH
            .into_iter()
            .find(|player| text.eq_ignore_ascii_case(&player.to_string()))
            .ok_or_else(|| ParseError::new(text, "a player: use human or machine"))
    }
}
