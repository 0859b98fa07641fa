//! What is worth saying about a file that loaded.

use crate::Image;

/// Something worth knowing about a file that loaded. It shows as a sentence, in lower case and
/// with no full stop, ready to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{text}")]
pub struct Note {
    /// What it is about, which says for what sizes of chip it holds.
    pub topic: Topic,
    /// Whether the image may not be the one that its owner meant. Other notes are routine.
    pub is_warning: bool,
    text: String,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The file leaves some addresses out, as its format allows.
    Filled,
    /// A file that has no addresses in it stops before the end of the first bank.
    Short,
    /// The file has several banks. This is a warning if they differ, and none was chosen.
    Banks,
    /// All the file's data lies outside the bank that is used.
    EmptyBank,
    /// The file was read as text, but has exactly the size of a raw image.
    SizedLikeRaw,
    /// The file may be damaged, whatever chip it is for.
    Damage,
}

impl Note {
    pub(super) fn new(topic: Topic, text: impl Into<String>) -> Self {
        Self { topic, is_warning: topic != Topic::Filled, text: text.into() }
    }

    /// For a file with these banks. Unless one is chosen, bank 0 is used.
    pub(super) fn of_banks(banks: &[Image], chosen: Option<usize>) -> Self {
        let are_equal = banks.iter().all(|bank| *bank == banks[0]);
        let (count, bank) = (banks.len(), chosen.unwrap_or(0));
        let alike = if are_equal { "are equal" } else { "differ" };
        let text =
            format!("the file holds {count} banks of 256 KiB, which {alike}; bank {bank} is used");
        Self { topic: Topic::Banks, is_warning: !are_equal && chosen.is_none(), text }
    }
}
