//! The small pieces of text that board files are made of.

/// Text as a TOML string.
pub(crate) fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

/// Orders references as people do, with U2 before U10.
pub(crate) fn natural(reference: &str) -> (&str, usize, &str) {
    let stem = reference.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem, reference.len(), reference)
}
