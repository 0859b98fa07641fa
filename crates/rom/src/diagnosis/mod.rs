//! What went wrong between the programmer and the chip: the cause behind a dump that plays badly.

pub(crate) mod bits;
pub(crate) mod burning;
pub(crate) mod contact;
pub(crate) mod contents;
mod line;
mod reference;
pub(crate) mod rewiring;
pub(crate) mod shift;
mod stuck;
mod text;

use game::Address;
pub use line::{Line, Pinout};
pub use reference::Reference;
pub(crate) use reference::{Original, for_another_layout, is_built_from, originals};
pub use rewiring::{Rewiring, Wire};
pub(crate) use stuck::{Dead, MAX_STUCK};

use crate::Encoding;

/// A likely cause. It displays as sentences that say what was seen and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    /// Every byte is the same.
    Blank {
        /// That byte.
        byte: u8,
    },
    /// The file stops early.
    Short {
        /// The bytes that it has.
        length: usize,
        /// The bytes that the chip holds.
        size: usize,
    },
    /// A line never changed.
    Stuck {
        /// The line.
        line: Line,
        /// Its level. For an address line only a reference can show that.
        high: Option<bool>,
    },
    /// Two lines of one bus are exchanged.
    Swapped {
        /// The lines, the lower first.
        lines: [Line; 2],
        /// What the mended dump equals. With none, it was enough that it passes.
        reference: Option<Reference>,
        /// The encoding of the mended dump.
        encoding: Encoding,
    },
    /// A few bits differ from the reference.
    BitErrors {
        /// What the dump was compared with.
        reference: Reference,
        /// The addresses in the chip of the bytes that differ, in order.
        addresses: Vec<u32>,
        /// Bits that read 1 and should be 0.
        risen: usize,
        /// Bits that read 0 and should be 1. Only an erase can mend these.
        fallen: usize,
        /// Whether every byte that differs is a legal move, as after an edit.
        could_be_edit: bool,
    },
    /// The reference was programmed over other data.
    NotErased {
        /// What the dump was compared with.
        reference: Reference,
        /// How many bytes have a 0 too many.
        bytes: usize,
    },
    /// Some pages are erased, and the rest are right.
    BlankPages {
        /// What the dump was compared with.
        reference: Reference,
        /// The bytes in a page.
        size: usize,
        /// The first address of each that should hold data.
        pages: Vec<u32>,
    },
    /// Two lines of one bus are joined.
    Bridged {
        /// The lines, the lower first.
        lines: [Line; 2],
        /// The level that wins when they differ.
        high: bool,
        /// What the dump was compared with.
        reference: Reference,
        /// Other pairs that would give the same dump.
        others: Vec<[Line; 2]>,
    },
    /// An address line was sometimes at the wrong level.
    Floating {
        /// The line.
        line: Line,
        /// What the dump was compared with.
        reference: Reference,
    },
    /// Lines are in another order, or inverted, and it is more than one swap.
    Rewired {
        /// Those that are moved or inverted.
        lines: Vec<Line>,
        /// What the mended dump equals.
        reference: Reference,
        /// Where each line is.
        rewiring: Rewiring,
        /// The address line of each sensor, if each has one of its own.
        sensor_lines: Option<[usize; Address::LINES]>,
    },
    /// Other bytes come before the image.
    Shifted {
        /// How many.
        offset: usize,
        /// What the image matches. With none, it was enough that it passes.
        reference: Option<Reference>,
    },
}

impl Diagnosis {
    /// The word for it in JSON, such as `address-swapped`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Blank { .. } => "blank",
            Self::Short { .. } => "short",
            Self::Stuck { line, .. } if line.is_data => "data-stuck",
            Self::Stuck { .. } => "address-stuck",
            Self::Swapped { lines, .. } if lines[0].is_data => "data-swapped",
            Self::Swapped { .. } => "address-swapped",
            Self::BitErrors { .. } => "bit-errors",
            Self::NotErased { .. } => "not-erased",
            Self::BlankPages { .. } => "blank-pages",
            Self::Bridged { lines, .. } if lines[0].is_data => "data-bridged",
            Self::Bridged { .. } => "address-bridged",
            Self::Floating { .. } => "address-floating",
            Self::Rewired { .. } => "rewired",
            Self::Shifted { .. } => "shifted",
        }
    }

    /// The lines to look at.
    pub fn lines(&self) -> &[Line] {
        match self {
            Self::Stuck { line, .. } | Self::Floating { line, .. } => std::slice::from_ref(line),
            Self::Swapped { lines, .. } | Self::Bridged { lines, .. } => lines,
            Self::Rewired { lines, .. } => lines,
            _ => &[],
        }
    }

    /// The wiring of a board on which a rewired or swapped dump reads as it should.
    pub fn rewiring(&self) -> Option<Rewiring> {
        match *self {
            Self::Swapped { lines, encoding, .. } => Some(Rewiring::swap(lines, encoding)),
            Self::Rewired { rewiring, .. } => Some(rewiring),
            _ => None,
        }
    }
}
