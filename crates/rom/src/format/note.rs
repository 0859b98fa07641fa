//! What is worth saying about a file that loaded.

use game::Address;
use strings::size;

/// Something worth knowing about a file that loaded. It shows as a sentence, in lower case and
/// with no full stop, ready to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Note {
    /// The file leaves some addresses out, as its format allows.
    #[display(
        "the file lists {} of the {} addresses; the rest are filled with {byte:02X}",
        Address::COUNT - count,
        Address::COUNT
    )]
    Filled {
        /// How many addresses of the image it leaves out.
        count: usize,
        /// What they now hold.
        byte: u8,
    },
    /// A file that has no addresses in it stops before the end of the chip.
    #[display(
        "the file is short: it holds {} of the chip's 256 KiB; the rest is padded with FF",
        size(*length)
    )]
    Short {
        /// The bytes that it holds.
        length: usize,
    },
    /// A file that has no addresses in it stops part of the way through a later bank.
    #[display(
        "the file is not a whole number of 256 KiB banks: bank {bank} holds only {}, \
         and is padded with FF",
        size(*length)
    )]
    ShortBank {
        /// The last bank.
        bank: usize,
        /// The bytes that it holds.
        length: usize,
    },
    /// The file has several banks.
    #[display(
        "the file holds {banks} banks of 256 KiB, which {}; bank {} is used",
        if *equal { "are equal" } else { "differ" },
        chosen.unwrap_or(0)
    )]
    Banked {
        /// How many.
        banks: usize,
        /// Whether they all hold the same image.
        equal: bool,
        /// The one that the caller asked for. Without one, bank 0 is used.
        chosen: Option<usize>,
    },
    /// All the file's data lies outside the bank that is used.
    #[display("the file lists no address in bank {bank}")]
    EmptyBank {
        /// The bank that is used.
        bank: usize,
    },
    /// S-records stop with neither a count nor a terminator, so a lost tail would not show.
    #[display("the S-records end with no count and no terminator, so the file may be truncated")]
    Unterminated,
    /// The file was read as text, but has exactly the size of a raw image.
    #[display("the file was read as text, but is exactly 256 KiB, the size of a raw image")]
    SizedLikeRaw,
    /// The file goes on past the end of the image, but too little to hold another.
    #[display("the file is {} too long; the excess at its end is left out", size(*excess))]
    Long {
        /// The bytes that are left out.
        excess: usize,
    },
    /// Some rows of a table give a reply where no game asks for one.
    #[display(
        "no game asks the machine to move on the board in row {row}{}; give each board as \
         it is before the reply",
        if *rows > 1 { format!(", or on {} more", rows - 1) } else { String::new() }
    )]
    NoTurn {
        /// How many.
        rows: usize,
        /// The first of them.
        row: usize,
    },
}

impl Note {
    /// Whether the image may not be the one that its owner meant. Other notes are routine.
    pub fn is_warning(&self) -> bool {
        match *self {
            Self::Filled { .. } => false,
            Self::Banked { equal, chosen, .. } => !equal && chosen.is_none(),
            _ => true,
        }
    }
}
