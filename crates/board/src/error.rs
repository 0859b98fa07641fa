//! Why a board was refused.

use toml::Spanned;

/// Why a board file was refused. It shows as the line, if one is at fault, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct BoardError {
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
}

impl BoardError {
    pub(crate) fn new(line: impl Into<Option<usize>>, cause: impl ToString) -> Self {
        Self { line: line.into(), cause: strings::printable(cause.to_string()) }
    }
}

/// A [`BoardError`] that knows its place in the board file, but not yet its line.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    pub(crate) offset: Option<usize>,
    pub(crate) cause: String,
}

impl Refusal {
    pub(crate) fn at<T>(value: &Spanned<T>, cause: impl ToString) -> Self {
        Self { offset: Some(value.span().start), cause: cause.to_string() }
    }

    pub(crate) fn in_file(self, source: &str) -> BoardError {
        let line = |offset| 1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        BoardError::new(self.offset.map(line), self.cause)
    }
}

impl<T: Into<String>> From<T> for Refusal {
    fn from(cause: T) -> Self {
        Self { offset: None, cause: cause.into() }
    }
}
