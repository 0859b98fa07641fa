//! Why a file was refused.

/// Why a file could not be read. It shows as "line 12: the checksum is 3B, but …".
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    /// The line at fault, counted from 1, unless the fault is with the whole file.
    pub line: Option<usize>,
    /// The cause in words, without the line.
    pub cause: String,
    /// Whether the file was taken for text, but has the size and the look of a raw image.
    pub could_be_raw: bool,
    /// Whoever the file says that it is by.
    pub author: Option<String>,
}

impl ReadError {
    pub(super) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::from(cause) }
    }
}

impl<Cause: Into<String>> From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause: cause.into(), could_be_raw: false, author: None }
    }
}

pub(super) const NO_DATA: &str = "the file holds no data";
pub(super) const SECOND_HEADER: &str = "a second header follows the data; were two files joined?";

/// A piece of the file, shortened and escaped so that it is safe to print on a terminal.
pub(super) fn quote(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 32;
    let (shown, rest) = text.as_ref().split_at(text.as_ref().len().min(LONGEST));
    format!("\"{}{}\"", shown.escape_ascii(), if rest.is_empty() { "" } else { "..." })
}

/// A piece of the file, and then what is wrong with it.
pub(super) fn blame(text: &[u8], flaw: &str) -> String {
    format!("{} {flaw}", quote(text))
}
