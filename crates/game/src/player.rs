//! The two sides.

use std::str::FromStr;

use strings::ParseError;

/// One of the two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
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

impl FromStr for Player {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::find(text, "a player", &Self::BOTH)
    }
}
