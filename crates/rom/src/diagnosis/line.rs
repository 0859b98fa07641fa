//! The address and data lines of the EPROM.

use std::fmt;

use game::Address;

pub(super) const DATA_LINES: usize = 8;

/// An address or data line of the EPROM. It displays as `A3` or `D2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{}{number}", if *is_data { 'D' } else { 'A' })]
pub struct Line {
    pub(crate) is_data: bool,
    pub(crate) number: usize,
}

impl Line {
    pub(super) fn address(number: usize) -> Self {
        Self { is_data: false, number }
    }

    pub(super) fn data(number: usize) -> Self {
        Self { is_data: true, number }
    }

    /// The address lines and then the data lines.
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Address::LINES).map(Self::address).chain((0..DATA_LINES).map(Self::data))
    }

    /// Every two lines of one bus, the lower first.
    pub(crate) fn pairs() -> impl Iterator<Item = [Self; 2]> {
        let pairs = Self::all().flat_map(|a| Self::all().map(move |b| [a, b]));
        pairs.filter(|[a, b]| a.is_data == b.is_data && a < b)
    }
}

/// The name of each pin of a memory, pin 1 first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pinout(pub Vec<String>);

impl Default for Pinout {
    /// That of a 27C020.
    fn default() -> Self {
        let names = "VPP A16 A15 A12 A7 A6 A5 A4 A3 A2 A1 A0 D0 D1 D2 GND \
                     D3 D4 D5 D6 D7 /CE A10 /OE A11 A9 A8 A13 A14 A17 /PGM VCC";
        Self(names.split(' ').map(str::to_owned).collect())
    }
}

impl Pinout {
    /// The number of the pin with a name.
    pub fn number(&self, name: impl ToString) -> Option<u8> {
        let name = name.to_string();
        (1..).zip(&self.0).find(|(_, own)| **own == name).map(|(number, _)| number)
    }

    /// `A3 (pin 9)`.
    pub(super) fn name(&self, name: impl fmt::Display) -> String {
        self.number(&name).map_or(name.to_string(), |number| format!("{name} (pin {number})"))
    }
}
