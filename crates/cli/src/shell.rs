//! Quoting for the commands that a message suggests.

use std::{ffi::OsStr, path::Path};

use crate::files;

pub(crate) fn quote_path(path: &Path) -> String {
    // A name that starts with a hyphen would be taken for a flag.
    let is_flag = path.to_string_lossy().starts_with('-') && !files::is_standard(path);
    quote(if is_flag { Path::new(".").join(path) } else { path.to_owned() })
}

/// One word for the platform's shell, quoted only if it has to be.
pub(crate) fn quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=:+,".contains(c);
    match word.to_str() {
        // zsh expands a word that starts with =.
        Some(text) if text.chars().all(is_plain) && !text.starts_with('=') => text.to_owned(),
        _ if cfg!(windows) => format!("\"{}\"", strings::printable(word.display())),
        Some(text) if !text.contains(strings::is_unprintable) => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
