//! Names that users type, and the small pieces of English that reports share.

use std::fmt::Display;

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
        found.copied().ok_or_else(|| Self::new(text, what, list(choices, "or")))
    }
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn list(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let mut words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

/// `1 loss`, `4 losses`.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
