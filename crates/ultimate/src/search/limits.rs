//! When a search stops, and the named levels of difficulty.

use std::{fmt, str::FromStr, time::Duration};

use strings::ParseError;

/// When a search must stop. It stops sooner if it proves the result.
///
/// Whatever the limits, it looks one move ahead, so that it always has a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) depth: u8,
    /// The most that is added to or taken from an estimate, in points.
    pub(super) blur: i32,
    pub(super) seed: u64,
}

impl Limits {
    /// Searches until the result is proven, which is practical only late in a game.
    pub const NONE: Self = Self { time: None, nodes: None, depth: u8::MAX, blur: 0, seed: 0 };

    /// Also stops after thinking for this long. Time between calls to the search does not count.
    #[must_use]
    pub const fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Also stops after looking at about this many positions. With no time limit, the search is
    /// then repeatable.
    #[must_use]
    pub const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// A guess at the positions that the search will look at, for sizing its table.
    pub(super) fn expected_nodes(&self) -> u64 {
        let by_time = |time: Duration| (time.as_secs_f64() * 1e7) as u64;
        self.nodes.or(self.time.map(by_time)).unwrap_or(u64::MAX)
    }
}

/// A difficulty. None depends on the clock, so each is equally strong on every computer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Looks one move ahead and misjudges wildly.
    Beginner,
    /// Looks two moves ahead and misjudges often.
    Easy,
    /// Looks four moves ahead and misjudges a little.
    #[default]
    Medium,
    /// Looks at 20,000 positions.
    Hard,
    /// Looks at 2,000,000 positions.
    Expert,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The limits that play at this level. The seed picks the misjudgements, so games vary with it.
    pub const fn limits(self, seed: u64) -> Limits {
        let (depth, nodes, blur) = match self {
            Self::Beginner => (1, 20_000, 1000),
            Self::Easy => (2, 20_000, 400),
            Self::Medium => (4, 20_000, 150),
            Self::Hard => (u8::MAX, 20_000, 30),
            Self::Expert => (u8::MAX, 2_000_000, 4),
        };
        Limits { time: None, nodes: Some(nodes), depth, blur, seed }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        })
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let found = Self::ALL.iter().find(|level| text.eq_ignore_ascii_case(&level.to_string()));
        found.copied().ok_or_else(|| {
            ParseError::new(text, "a level: use beginner, easy, medium, hard or expert")
        })
    }
}
