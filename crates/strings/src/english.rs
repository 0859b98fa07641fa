//! The small pieces of English that messages share.

use std::fmt::Display;

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item: Display>) -> String {
    join(items, "and")
}

/// A [`list`] that names at most nine things. A longer one ends `… and 3 more`.
pub fn short_list(items: impl IntoIterator<Item: Display>) -> String {
    const NAMED: usize = 8;
    let mut words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if let more @ 2.. = words.len().saturating_sub(NAMED) {
        words.truncate(NAMED);
        words.push(format!("{more} more"));
    }
    list(words)
}

/// `a`, `a or b`, `a, b or c`.
pub fn either(items: impl IntoIterator<Item: Display>) -> String {
    join(items, "or")
}

fn join(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let mut words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

/// `1 loss`, `4 losses`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// A [`list`] of each [`count`] that is not zero: `4 losses and 1 stall`.
pub fn counts(all: &[(usize, &str, &str)]) -> String {
    let some = all.iter().filter(|(number, ..)| *number > 0);
    list(some.map(|&(number, one, many)| count(number, one, many)))
}

/// `1 byte`, `100 bytes`, `16 KiB`.
pub fn size(bytes: usize) -> String {
    if bytes.is_multiple_of(1024) {
        format!("{} KiB", bytes / 1024)
    } else {
        count(bytes, "byte", "bytes")
    }
}
