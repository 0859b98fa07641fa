//! Finding how a dump's lines are ordered and inverted, out of far too many ways to try each.
//!
//! Take each used address with its byte as one row of 26 bits. Rewiring shuffles and inverts the
//! columns, and so cannot change how many rows of any one sort have a given line high. A row's sort
//! is how common its byte is, and its levels on the lines that are already placed. Those counts
//! leave most lines one place to go, and each line that is placed sorts the rows more finely.

use std::array;

use game::Address;

use super::{Rewiring, Wire};
use crate::Layout;
use crate::diagnosis::{
    Diagnosis, Line,
    contents::{Comparison, Contents, MIN_BYTES},
};

/// How many rows the search may visit. A table needs a small part of this, but a test pattern can
/// have millions of symmetries, and then the best so far has to do.
const MAX_ROWS: usize = 24 << 20;
/// What a step costs besides its rows, in rows.
const STEP_ROWS: usize = 8 << 10;

/// The simplest wiring through which the dump reads as the reference.
pub(crate) fn rewired(pair: &Comparison<'_>, layout: &Layout) -> Option<Diagnosis> {
    let [ours, theirs] = [pair.reference.counts, pair.dump.counts].map(|mut counts| {
        counts.sort_unstable();
        counts
    });
    if ours != theirs || pair.reference.used.len() < MIN_BYTES {
        return None;
    }
    let sensor_lines = layout.sensor_lines();
    let mut search = Search { pair, sensor_lines, rows_left: MAX_ROWS, best: None };
    search.extend(&[]);
    let (_, rewiring) = search.best?;
    Some(rewiring.diagnosis(&pair.original.name, sensor_lines, pair.pins))
}

struct Search<'a> {
    pair: &'a Comparison<'a>,
    /// Of two wirings with as many changes, the one that takes fewer words to describe is kept.
    sensor_lines: Option<[usize; Address::LINES]>,
    rows_left: usize,
    /// The answer with the fewest changes and, of those, the shortest description.
    best: Option<((usize, usize), Rewiring)>,
}

impl Search<'_> {
    /// Tries every way to place the lines that are left.
    fn extend(&mut self, placed: &[Wire]) {
        let rows = self.pair.reference.used.len() + STEP_ROWS;
        let Some(rows_left) = self.rows_left.checked_sub(rows) else { return };
        self.rows_left = rows_left;
        let Some(open) = self.places(placed) else { return };
        let least = placed.iter().chain(open.iter().map(|places| &places[0]));
        let least: usize = least.map(Wire::changes).sum();
        let Some(fewest) = open.iter().min_by_key(|places| places.len()) else {
            return self.keep(least, Rewiring::of(placed, self.pair.original.encoding));
        };
        // The lines that have only one place can all be put there in one step.
        let forced = open.iter().filter(|places| fewest.len() == 1 && places.len() == 1);
        for &wire in fewest {
            let changes = least - fewest[0].changes() + wire.changes();
            if self.best.is_none_or(|((best, _), _)| changes <= best) {
                let mut next = [placed, &[wire]].concat();
                for other in forced.clone().map(|places| places[0]) {
                    if next.iter().all(|it| it.on != other.on) {
                        next.push(other);
                    }
                }
                self.extend(&next);
            }
        }
    }

    /// Where each line that is left could be, the plainest place first, unless one has nowhere.
    fn places(&self, placed: &[Wire]) -> Option<Vec<Vec<Wire>>> {
        let Comparison { dump, reference, .. } = self.pair;
        let unmoved = |wire: &Wire| Wire { on: wire.line, inverted: false, ..*wire };
        let ours = Tally::of(reference, &placed.iter().map(unmoved).collect::<Vec<_>>());
        let theirs = Tally::of(dump, placed);
        if ours.all != theirs.all {
            return None;
        }
        let fillers = reference.filler.zip(dump.filler);
        let fits = |&Wire { line, on, inverted }: &Wire| {
            let keeps_filler = |(ours, theirs): (u8, u8)| {
                (ours >> line.number ^ theirs >> on.number) & 1 == u8::from(inverted)
            };
            line.is_data == on.is_data
                && ours.with(line, true) == theirs.with(on, !inverted)
                && (!line.is_data || fillers.is_none_or(keeps_filler))
                && placed.iter().all(|wire| wire.on != on)
        };
        let places = |line| {
            let both = |on| [false, true].map(|inverted| Wire { line, on, inverted });
            let mut places: Vec<_> = Line::all().flat_map(both).filter(fits).collect();
            places.sort_by_key(Wire::changes);
            (!places.is_empty()).then_some(places)
        };
        let is_open = |line: &Line| placed.iter().all(|wire| wire.line != *line);
        Line::all().filter(is_open).map(places).collect()
    }

    fn keep(&mut self, changes: usize, rewiring: Rewiring) {
        let rank = (changes, rewiring.clauses(self.sensor_lines, self.pair.pins).len());
        // Tallies are only checksums, so the claim is checked byte by byte.
        if self.best.is_none_or(|(best, _)| rank < best) && rewiring.mends(self.pair) {
            self.best = Some((rank, rewiring));
        }
    }
}

/// A row is handled in three parts, each small enough to index a table.
const PARTS: usize = 3;
const PART_BITS: usize = 9;
const PART_VALUES: usize = 1 << PART_BITS;

/// A line's place in a row.
fn column(line: Line) -> usize {
    line.number + if line.is_data { Address::LINES } else { 0 }
}

/// Checksums of how many rows there are of each sort.
struct Tally {
    /// Over every row.
    all: u64,
    /// Over the rows that have each column high.
    high: [u64; PARTS * PART_BITS],
}

impl Tally {
    fn of(image: &Contents<'_>, placed: &[Wire]) -> Self {
        // What each value of each part says about the levels of the board's lines.
        let mut levels = [[0; PART_VALUES]; PARTS];
        for wire in placed {
            let (part, bit) = (column(wire.on) / PART_BITS, column(wire.on) % PART_BITS);
            for (value, levels) in levels[part].iter_mut().enumerate() {
                *levels |=
                    (value as u64 >> bit & 1 ^ u64::from(wire.inverted)) << column(wire.line);
            }
        }
        let mut by_part = [[0; PART_VALUES]; PARTS];
        for &at in &image.used {
            let byte = usize::from(image.bytes[at]);
            let [a, b, c] = [at % PART_VALUES, at / PART_VALUES, byte];
            let sort =
                (image.counts[byte] as u64) << 32 | levels[0][a] | levels[1][b] | levels[2][c];
            let weight = scramble(sort);
            for (sums, value) in by_part.iter_mut().zip([a, b, c]) {
                sums[value] += weight;
            }
        }
        let high = array::from_fn(|column| {
            let sums = by_part[column / PART_BITS].iter().enumerate();
            sums.filter(|(value, _)| value >> (column % PART_BITS) & 1 == 1)
                .map(|(_, sum)| sum)
                .sum()
        });
        Self { all: by_part[0].iter().sum(), high }
    }

    /// The checksum over the rows that have a line at a level.
    fn with(&self, line: Line, high: bool) -> u64 {
        let sum = self.high[column(line)];
        if high { sum } else { self.all - sum }
    }
}

/// A number that looks random, and is small enough for every row's to be added up.
fn scramble(value: u64) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = value.wrapping_mul(ODD);
    (mixed ^ mixed >> 32).wrapping_mul(ODD) >> Address::LINES
}
