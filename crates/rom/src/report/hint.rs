//! What a report says beside its diagnosis.

use game::Player;

use crate::Encoding;

/// Something that helps to read a report, short of a diagnosis. It displays as its text.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{text}")]
pub struct Hint {
    /// A sentence or a few.
    pub text: String,
    /// What the user could try. The command line words this as a flag, and the panel as a button.
    pub remedy: Option<Remedy>,
}

/// Another way to grade an image, in which it may do better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Test only the games that this side starts.
    First(Player),
    /// Read it in this encoding.
    Encoding(Encoding),
    /// Take this bank of the file.
    Bank(usize),
    /// Put it in a board that has a wheel.
    Wheel,
    /// Build an image that suits the board.
    Rebuild,
}

impl Hint {
    /// The text for an image that has no difference from its reference.
    pub const EQUAL: &str = "Every byte equals the reference.";

    pub(super) fn new(text: impl Into<String>, remedy: impl Into<Option<Remedy>>) -> Self {
        Self { text: text.into(), remedy: remedy.into() }
    }
}
