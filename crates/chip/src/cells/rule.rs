//! The timing rules that cells check.

use crate::Time;

/// A kind of timing rule in a datasheet. It displays as the word for it, in JSON too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    /// Data must be steady for a time before the edge that stores it.
    Setup,
    /// Data must stay steady for a time after that edge.
    Hold,
    /// A clock, enable or reset pulse must last for a time.
    PulseWidth,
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
