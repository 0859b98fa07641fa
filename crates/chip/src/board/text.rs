//! The small pieces of text that board files are made of.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    fmt::Display,
    sync::{Mutex, PoisonError},
};

/// The most names in a run.
pub(super) const LONGEST_RUN: usize = 64;

/// The names in a run such as `A0..7`, `D7..D0` or `SX1..9=1`, or the one name of any other text.
/// `None` means that the run is too long.
pub(crate) fn expand(text: &str) -> Option<Vec<String>> {
    let run = text.split_once("..").and_then(|(left, right)| {
        let stem = left.trim_end_matches(|c: char| c.is_ascii_digit());
        let right = right.strip_prefix(stem).unwrap_or(right);
        let suffix = right.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = |digits: &str| digits.parse::<usize>().ok();
        Some((
            stem,
            number(&left[stem.len()..])?,
            number(&right[..right.len() - suffix.len()])?,
            suffix,
        ))
    });
    let Some((stem, first, last, suffix)) = run else { return Some(vec![text.to_owned()]) };
    let number = |step| if first <= last { first + step } else { first - step };
    let steps = first.abs_diff(last);
    // `D08..10` keeps its zeros.
    let padded = text[stem.len()..].strip_prefix('0');
    let width = padded.map_or(0, |rest| 1 + rest.bytes().take_while(u8::is_ascii_digit).count());
    (steps < LONGEST_RUN)
        .then(|| (0..=steps).map(|n| format!("{stem}{:0width$}{suffix}", number(n))).collect())
}

/// A copy that lasts as long as the program. Each different text is kept only once.
pub(crate) fn intern(text: &str) -> &'static str {
    static TEXTS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    texts.get(text).copied().unwrap_or_else(|| {
        let kept = &*text.to_owned().leak();
        texts.insert(kept);
        kept
    })
}

/// Text with escapes such as `\n` for what a terminal or a comment would obey rather than show.
pub(super) fn printable(text: &str) -> String {
    let obeyed =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if obeyed(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// A file's text, whether it was saved as UTF-8, with or without a mark, as UTF-16 or as Latin-1.
pub(super) fn decode(file: &[u8]) -> Cow<'_, str> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    match file {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes).into(),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes).into(),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => text.into(),
            // One mark for every stray byte would give two nets the same name.
            Err(_) => rest.iter().copied().map(char::from).collect(),
        },
    }
}

/// Text as a TOML string.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// Orders references as people do, with U2 before U10.
pub(super) fn natural(reference: &str) -> (&str, usize, &str) {
    let stem = reference.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem, reference.len(), reference)
}

/// `a, b and c`, and for a long list `… and 3 more`.
pub(crate) fn list(items: impl IntoIterator<Item: Display>) -> String {
    const NAMED: usize = 8;
    let mut words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = match words.len().saturating_sub(NAMED) {
        0 | 1 => words.pop().unwrap_or_default(),
        more => format!("{more} more"),
    };
    words.truncate(NAMED);
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_counts_up_or_down() {
        for (run, names) in [
            ("A0..2", "A0 A1 A2"),
            ("D2..D0", "D2 D1 D0"),
            ("/Y8..10=0", "/Y8=0 /Y9=0 /Y10=0"),
            ("D08..10", "D08 D09 D10"),
            ("a..b", "a..b"),
        ] {
            assert_eq!(expand(run).unwrap().join(" "), names);
        }
        assert_eq!(expand("A0..99999999"), None);
    }
}
