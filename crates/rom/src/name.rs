//! Names that users type.

use std::fmt::Display;

use crate::english::either;

/// Text that does not name a strategy, an encoding, a format or a chart.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {what}: use {names}")]
pub struct ParseError {
    text: String,
    what: &'static str,
    names: String,
}

impl ParseError {
    pub(crate) fn new(text: &str, what: &'static str, names: impl Into<String>) -> Self {
        Self { text: text.to_owned(), what, names: names.into() }
    }

    /// The choice that displays as this text, in either case.
    pub(crate) fn find<T: Copy + Display>(
        text: &str,
        what: &'static str,
        choices: &[T],
    ) -> Result<T, Self> {
        let found = choices.iter().find(|choice| text.eq_ignore_ascii_case(&choice.to_string()));
        found.copied().ok_or_else(|| Self::new(text, what, either(choices)))
    }
}
