//! The timing rules that cells check.

use std::fmt;

use crate::Time;

/// A kind of timing rule in a datasheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Data must be steady for a time before the edge that stores it.
    Setup,
    /// Data must stay steady for a time after that edge.
    Hold,
    /// A clock, enable or reset pulse must last for a time.
    PulseWidth,
}

impl Rule {
    /// The word for it, in JSON too.
    pub fn name(self) -> &'static str {
        match self {
            Self::Setup => "setup",
            Self::Hold => "hold",
            Self::PulseWidth => "pulse-width",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A violation as the part itself sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    pub(crate) rule: Rule,
    /// Which of the part's inputs.
    pub(crate) lines: u32,
    pub(crate) required: Time,
    /// Negative for data that settles only after the edge.
    pub(crate) actual: Time,
}
