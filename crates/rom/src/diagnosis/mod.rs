//! What went wrong between the programmer and the chip: the cause behind a dump that plays badly.

pub(crate) mod bits;
pub(crate) mod burning;
pub(crate) mod contact;
pub(crate) mod contents;
mod line;
pub(crate) mod reading;
mod reference;
pub(crate) mod rewiring;
mod stuck;

pub use line::{Line, Pinout};
pub(crate) use reference::{Original, for_another_layout, is_built_from, originals};
pub use rewiring::{Rewiring, Wire};
use strings::list;
pub(crate) use stuck::{Dead, MAX_STUCK};

/// A likely cause. It displays as sentences that say what was seen and what to do.
#[derive(Clone, Debug, Default, PartialEq, Eq, derive_more::Display)]
#[display("{}", sentences.join(" "))]
pub struct Diagnosis {
    /// The word for it in JSON, such as `address-swapped`.
    pub kind: String,
    /// What was found, and then what to do about it.
    pub sentences: Vec<String>,
    /// The lines to look at.
    pub lines: Vec<Line>,
    /// The numbers of their pins.
    pub pins: Vec<u8>,
    /// Whether a stuck line is high, if that is known, or whether high wins on a bridge.
    pub level: Option<bool>,
    /// How many bytes come before a shifted image.
    pub offset: Option<usize>,
    /// The bytes in the chip that have wrong bits, or the start of each blank page.
    pub addresses: Vec<u32>,
    /// Whether some bit must go from 0 to 1, if programming the chip again is the cure.
    pub needs_erase: Option<bool>,
    rewiring: Option<Rewiring>,
}

impl Diagnosis {
    fn new(kind: &str, seen: String, advice: &str) -> Self {
        Self { kind: kind.to_owned(), sentences: vec![seen, advice.to_owned()], ..Self::default() }
    }

    /// A fault in some lines of one bus. `sign` follows their names: `is stuck low: …`.
    fn in_lines(fault: &str, lines: &[Line], pins: &Pinout, sign: &str, advice: &str) -> Self {
        let bus = if lines[0].is_data { "data" } else { "address" };
        let names = list(lines.iter().map(|line| pins.name(line)));
        Self::new(&format!("{bus}-{fault}"), format!("{names} {sign}."), advice).at(lines, pins)
    }

    fn at(self, lines: &[Line], pins: &Pinout) -> Self {
        let pins = lines.iter().filter_map(|line| pins.number(line)).collect();
        Self { lines: lines.to_vec(), pins, ..self }
    }

    /// The wiring of a board on which a rewired or swapped dump reads as it should.
    pub fn rewiring(&self) -> Option<Rewiring> {
        self.rewiring
    }
}

/// The word for a line's level.
fn level(is_high: bool) -> &'static str {
    if is_high { "high" } else { "low" }
}

/// `1, 2, 3, 4 and 9 more`.
fn first_few(addresses: &[u32]) -> String {
    const NAMED: usize = 4;
    let more = addresses.len().saturating_sub(NAMED);
    let named = addresses.iter().take(NAMED).map(|address| address.to_string());
    list(named.chain((more > 0).then(|| format!("{more} more"))))
}
