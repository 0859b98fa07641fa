//! Counts and sentences, as the panel writes them.

/// Writes a count with its thousands marked. Addresses are not counts, and go without.
pub(crate) fn thousands(count: impl ToString) -> String {
    let digits: Vec<char> = count.to_string().chars().collect();
    digits.rchunks(3).rev().map(String::from_iter).collect::<Vec<_>>().join(",")
}

/// Writes `1 byte` or `2 bytes`.
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// Makes a sentence of an error message.
pub(crate) fn sentence(message: impl ToString) -> String {
    let text = capitalised(message);
    if text.ends_with('.') { text } else { text + "." }
}

pub(crate) fn capitalised(word: impl ToString) -> String {
    let word = word.to_string();
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A name with its middle left out, if it has more letters than `most`.
pub(crate) fn abridged(name: &str, most: usize) -> String {
    let mut letters: Vec<char> = name.chars().collect();
    if letters.len() > most {
        letters.splice(most / 2 - 1..letters.len() - most / 2, ['…']);
    }
    String::from_iter(letters)
}
