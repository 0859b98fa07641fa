//! The error for a word that a user has typed.

use std::fmt::Display;

use crate::english::either;

/// Text that does not name what it should, such as a tile, a frequency or a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct ParseError {
    text: String,
    expected: String,
}

impl ParseError {
    /// `expected` says what was wanted and how to write it, as in `a tile: use 1 to 9`.
    pub fn new(text: &str, expected: impl Into<String>) -> Self {
        Self { text: text.to_owned(), expected: expected.into() }
    }

    /// The choice that displays as this text, in either case.
    pub fn find<T: Copy + Display>(text: &str, what: &str, choices: &[T]) -> Result<T, Self> {
        let found = choices.iter().find(|choice| text.eq_ignore_ascii_case(&choice.to_string()));
        found.copied().ok_or_else(|| Self::new(text, format!("{what}: use {}", either(choices))))
    }
}
