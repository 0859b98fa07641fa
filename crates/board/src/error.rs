//! Why a board was refused.

/// Why a board file was refused. It shows as the line, if one is at fault, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct BoardError {
    pub(crate) line: Option<usize>,
    cause: String,
}

impl BoardError {
    pub(crate) fn new(line: impl Into<Option<usize>>, cause: impl ToString) -> Self {
        Self { line: line.into(), cause: strings::printable(cause.to_string()) }
    }
}
