//! Stuck lines. One can make another look stuck too, so the fewest that account for a dump are named.

use game::Address;
use itertools::Itertools;

use super::{
    Diagnosis, Line, Pinout,
    contents::{Comparison, Contents, MIN_BYTES},
    level,
    line::DATA_LINES,
};
use crate::StoredTable;

/// A 27C020 read as a 27C256 loses three lines. A table that ignores more is just a poor table.
pub(crate) const MAX_STUCK: usize = 3;

/// The lines that make no difference to a dump.
pub(crate) struct Dead {
    address: Vec<usize>,
    /// The data bits that are always 0.
    low: u8,
    /// The data bits that are always 1.
    high: u8,
    /// How many bytes are the chip's. The rest are padding.
    size: usize,
}

impl Dead {
    pub(crate) fn of(dump: &Contents<'_>, size: usize) -> Self {
        let Contents { bytes, used, .. } = dump;
        let ignores = |&line: &usize| used.iter().all(|&at| bytes[at] == bytes[at ^ 1 << line]);
        let (high, ever_high) =
            bytes[..size].iter().fold((0xFF, 0), |(all, any), byte| (all & byte, any | byte));
        Self { address: (0..Address::LINES).filter(ignores).collect(), low: !ever_high, high, size }
    }

    /// The fewest lines that turn the reference into the dump when they are held.
    pub(crate) fn explains(&self, pair: &Comparison<'_>) -> Option<Vec<Diagnosis>> {
        let Comparison { dump, reference, pins, .. } = pair;
        let address = (self.address.iter())
            .flat_map(|&line| [false, true].map(|high| Held { line: Line::address(line), high }));
        let candidates: Vec<Held> = address.chain(self.data()).collect();
        let gives_dump = |held: &Vec<Held>| {
            let (address, data) = (Held::apply(held, false), Held::apply(held, true));
            let read = |at| data(reference.bytes[address(at)].into());
            pair.holds(|at| at >= self.size || usize::from(dump.bytes[at]) == read(at))
        };
        let choices = |count| candidates.iter().copied().combinations(count);
        let held = (1..=MAX_STUCK).flat_map(choices).find(gives_dump)?;
        Some(held.iter().map(|held| stuck(held.line, Some(held.high), pins)).collect())
    }

    /// The lines to blame for a table that stalls, where there is no reference.
    pub(crate) fn suspects(&self, table: StoredTable<'_>, pins: &Pinout) -> Option<Vec<Diagnosis>> {
        let (bytes, tied) = (&table.image.bytes()[..self.size], table.layout.tied_lines());
        // Unused bytes hold FF or 00, less any stuck bits.
        let unlike = |filler| bytes.iter().filter(|&&byte| byte != filler).count();
        let (unlike_ones, unlike_zeros) = (unlike(!self.low), unlike(self.high));
        if unlike_ones.min(unlike_zeros) < MIN_BYTES {
            return None;
        }
        // A stuck address line hides half of the table, perhaps with every reply that changes some
        // bit. Only the unused bytes can then show that a data line is stuck as well.
        let is_shown = |held: &Held| {
            let programmed = if held.high { unlike_zeros } else { unlike_ones };
            self.address.is_empty() || programmed < bytes.len() / 2
        };

        let data = self
            .data()
            .filter(|held| table.layout.uses_data_line(held.line.number))
            .filter(is_shown);
        let data: Vec<_> = data.map(|held| stuck(held.line, Some(held.high), pins)).collect();
        let address: Vec<_> = (self.address.iter())
            .filter(|&&line| tied >> line & 1 == 0)
            .map(|&line| stuck(Line::address(line), None, pins))
            .collect();
        (data.len() <= 1 && address.len() <= MAX_STUCK).then(|| [address, data].concat())
    }

    fn data(&self) -> impl Iterator<Item = Held> {
        let lines = (0..DATA_LINES).filter(|line| (self.low | self.high) >> line & 1 == 1);
        lines.map(|line| Held { line: Line::data(line), high: self.high >> line & 1 == 1 })
    }
}

/// A line at a fixed level.
#[derive(Clone, Copy)]
struct Held {
    line: Line,
    high: bool,
}

impl Held {
    /// What these do to a value on the data bus, or else on the address bus.
    fn apply(held: &[Self], is_data: bool) -> impl Fn(usize) -> usize {
        let [low, high] = [false, true].map(|high| {
            let lines = held.iter().filter(|it| it.line.is_data == is_data && it.high == high);
            lines.fold(0, |bits, it| bits | 1 << it.line.number)
        });
        move |value| value & !low | high
    }
}

/// Only a reference can show the level of an address line.
fn stuck(line: Line, high: Option<bool>, pins: &Pinout) -> Diagnosis {
    let state = high.map_or("is stuck".to_owned(), |high| format!("is stuck {}", level(high)));
    let sign = match high.filter(|_| line.is_data) {
        Some(high) => format!("{state}: that bit is {} in every byte", u8::from(high)),
        None => format!("{state}: the dump is the same whether that line is 0 or 1"),
    };
    let advice = "Look for a bent pin, a bad contact or a short.";
    Diagnosis { level: high, ..Diagnosis::in_lines("stuck", &[line], pins, &sign, advice) }
}
