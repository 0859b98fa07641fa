//! Lines in another order, or inverted.

mod solve;
mod words;

use std::array;

use game::Address;
pub(crate) use solve::rewired;
pub(crate) use words::exchanged;

use super::{Diagnosis, Line, contents::Comparison, line::DATA_LINES};
use crate::Encoding;

/// Where each of the board's lines is on the chip.
///
/// Entry n is `(m, inverted)`: the chip's line m carries the board's line n, or its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rewiring {
    /// Where A0 to A17 are.
    pub address: [(u8, bool); Address::LINES],
    /// Where D0 to D7 are.
    pub data: [(u8, bool); DATA_LINES],
    /// How a byte names a tile, once it is back on the board's lines.
    pub encoding: Encoding,
}

/// One of the board's lines, and where it is on the chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wire {
    /// The board's line.
    pub line: Line,
    /// The chip's line that carries it.
    pub on: Line,
    /// Whether the chip's line is high when the board's is low.
    pub inverted: bool,
}

impl Wire {
    /// How many things are odd about it: its place, its level or both.
    fn changes(&self) -> usize {
        usize::from(self.on != self.line) + usize::from(self.inverted)
    }
}

impl Rewiring {
    /// These wires, and every other line in its own place.
    fn of(wires: &[Wire], encoding: Encoding) -> Self {
        let straight = |line| (line as u8, false);
        let (mut address, mut data) = (array::from_fn(straight), array::from_fn(straight));
        for &Wire { line, on, inverted } in wires {
            let bus: &mut [_] = if line.is_data { &mut data } else { &mut address };
            bus[line.number] = (on.number as u8, inverted);
        }
        Self { address, data, encoding }
    }

    /// Two lines exchanged.
    pub(crate) fn swap([a, b]: [Line; 2], encoding: Encoding) -> Self {
        Self::of(&[(a, b), (b, a)].map(|(line, on)| Wire { line, on, inverted: false }), encoding)
    }

    /// The wires that are moved or inverted, in the order of the board's lines.
    pub fn wires(&self) -> Vec<Wire> {
        let wire = |(line, &(on, inverted)): (Line, &(u8, bool))| Wire {
            line,
            on: Line { number: on.into(), ..line },
            inverted,
        };
        let wires = Line::all().zip(self.address.iter().chain(&self.data)).map(wire);
        wires.filter(|wire| wire.changes() > 0).collect()
    }

    /// What a board with this wiring gets from a chip, at each of its addresses.
    pub(crate) fn reader(self, chip: &[u8]) -> impl Fn(usize) -> u8 {
        let (data, address) = self.buses();
        let to_chip = carry(address, |wire| (wire.line, wire.on));
        let from_chip = carry(data, |wire| (wire.on, wire.line));
        move |at| from_chip(chip[to_chip(at)].into()) as u8
    }

    /// Whether reading the dump through this wiring gives the reference exactly.
    fn mends(&self, pair: &Comparison<'_>) -> bool {
        let read = self.reader(pair.dump.bytes);
        pair.holds(|at| read(at) == pair.reference.bytes[at])
    }

    /// The odd wires of the data bus, and those of the address bus.
    fn buses(&self) -> (Vec<Wire>, Vec<Wire>) {
        self.wires().into_iter().partition(|wire| wire.line.is_data)
    }
}

/// The two lines that turn the dump into the reference when they are exchanged.
pub(crate) fn swapped(pair: &Comparison<'_>) -> Option<Diagnosis> {
    let (reference, encoding) = (&pair.original.name, pair.original.encoding);
    let lines = Line::pairs().find(|&lines| Rewiring::swap(lines, encoding).mends(pair))?;
    Some(exchanged(lines, encoding, &format!("gives {reference} exactly"), pair.pins))
}

/// What becomes of a value when it passes along these wires, from one of their ends to the other.
fn carry(wires: Vec<Wire>, ends: impl Fn(&Wire) -> (Line, Line)) -> impl Fn(usize) -> usize {
    move |value| {
        wires.iter().fold(value, |carried, wire| {
            let (from, to) = ends(wire);
            let level = value >> from.number & 1 ^ usize::from(wire.inverted);
            carried & !(1 << to.number) | level << to.number
        })
    }
}
