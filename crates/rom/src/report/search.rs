//! The search for a cause. A false alarm costs a builder an evening, so each test asks for
//! evidence that a badly programmed table would not give.

use game::{Player, Tiles};
use table::grade::{self, Verdict};

use super::{explain::Bank, worst};
use crate::{
    Image,
    diagnosis::{
        Dead, Diagnosis, Line, Original, Rewiring, bits, burning, contact,
        contents::{Comparison, Contents},
        originals, reading, rewiring,
    },
    format::Dump,
};

impl Bank<'_> {
    pub(super) fn diagnose(&self) -> Vec<Diagnosis> {
        let (grader, image, verdict) = (self.grader, self.table.image, worst(&self.scores));
        if verdict == Verdict::Perfect && self.reference.is_none() {
            return Vec::new();
        }
        let size = grader.image.size();
        if verdict == Verdict::Faulty {
            let length = grader.file.and_then(Dump::short_length).filter(|&length| length < size);
            let short = length.map(|length| reading::short(length, size));
            let byte = Image::new(&image.bytes()[..size.min(Image::BANK)]).blank();
            let blank = byte.map(|byte| reading::blank(byte, self.pins));
            if blank.is_some() || short.is_some() {
                return blank.into_iter().chain(short).collect();
            }
        }
        let originals =
            originals(self.reference, grader.fitted, self.table.layout, grader.encoding);
        if originals.iter().any(|original| original.image == *image) {
            return Vec::new();
        }
        let dump = Contents::of(image);
        let dead = Dead::of(&dump, size.min(Image::BANK));
        // A smaller chip's dump is padded, and the padding is no evidence.
        let is_on_chip = |line: &Line| line.is_data || 1 << line.number < size;
        (self.by_reference(&dump, &dead, &originals))
            .or_else(|| self.bit_errors(&originals).map(|found| vec![found]))
            .or_else(|| self.without_reference(&dead).filter(|found| !found.is_empty()))
            .or_else(|| self.badly_burnt(&originals).map(|found| vec![found]))
            .filter(|found| found.iter().flat_map(|cause| &cause.lines).all(is_on_chip))
            .unwrap_or_default()
    }

    /// The simplest fault that accounts for every byte in which the dump differs from an original.
    fn by_reference(
        &self,
        dump: &Contents<'_>,
        dead: &Dead,
        originals: &[Original],
    ) -> Option<Vec<Diagnosis>> {
        // One byte throughout is no evidence: any lines that lead to an erased corner would give it.
        if dump.used.is_empty() {
            return None;
        }
        let pairs: Vec<_> =
            originals.iter().map(|it| Comparison::new(dump, it, self.pins)).collect();
        let stuck = pairs.iter().find_map(|pair| dead.explains(pair));
        // A floating line comes last, since a stuck or an inverted one would pass for it.
        let tests: [&Test<'_>; 5] = [
            &rewiring::swapped,
            &contact::bridged,
            &|pair| rewiring::rewired(pair, self.table.layout),
            &|pair| self.shifted(pair),
            &contact::floating,
        ];
        stuck.or_else(|| Some(vec![tests.iter().find_map(|test| pairs.iter().find_map(test))?]))
    }

    fn shifted(&self, pair: &Comparison<'_>) -> Option<Diagnosis> {
        // A table that plays soundly is in its place, which spares it the slowest test.
        let (start, file) =
            (worst(&self.scores) == Verdict::Faulty).then(|| self.file_from_bank())?;
        let offset = start + reading::offset(file, &pair.reference)?;
        Some(reading::shifted(offset, &format!("matches {}", pair.original.name)))
    }

    /// Where the dump starts in its file, and all that follows from there.
    fn file_from_bank(&self) -> (usize, &[u8]) {
        let Some(file) = self.file else { return (0, self.table.image.bytes()) };
        let start = file.bank() * Image::BANK;
        (start, file.bytes().get(start..).unwrap_or_default())
    }

    /// The difference from the nearest original, if it looks like failed cells.
    fn bit_errors(&self, originals: &[Original]) -> Option<Diagnosis> {
        let (table, encoding) = (self.table, self.grader.encoding);
        let alike = |it: &&Original| self.reference.is_some() || it.encoding == encoding;
        let nearest =
            originals.iter().filter(alike).min_by_key(|it| table.image.differing(&it.image))?;
        bits::errors(table, nearest, self.base)
    }

    /// A mistake in programming an original into the chip.
    fn badly_burnt(&self, originals: &[Original]) -> Option<Diagnosis> {
        let mut nearest: Vec<_> = originals.iter().collect();
        nearest.sort_by_cached_key(|original| self.table.image.differing(&original.image));
        nearest.into_iter().find_map(|original| {
            burning::not_erased(self.table, original)
                .or_else(|| burning::blank_pages(self.table.image, original, self.base))
        })
    }

    /// With nothing to compare the dump with, a mend counts only if it makes the dump pass.
    fn without_reference(&self, dead: &Dead) -> Option<Vec<Diagnosis>> {
        let (bytes, encoding) = (self.table.image.bytes(), self.grader.encoding);
        let sides: Vec<_> = self.opened().map(|score| score.first).collect();
        if self.verdict_of(&sides, |at| bytes[at]) != Verdict::Faulty {
            return None;
        }
        let (start, file) = self.file_from_bank();
        let excess = file.len() % Image::BANK;
        let rest = file.get(excess..excess + Image::BANK).map(Image::new);
        if excess > 0 && rest.is_some_and(|rest| self.passes(&rest)) {
            return Some(vec![reading::shifted(start + excess, "passes")]);
        }

        let mended = |lines| self.verdict_of(&sides, Rewiring::swap(lines, encoding).reader(bytes));
        if let Some((verdict, lines)) = Line::pairs().map(|lines| (mended(lines), lines)).min()
            && verdict != Verdict::Faulty
        {
            let read = Rewiring::swap(lines, encoding).reader(bytes);
            let proof = match self.passes(&Image::new(&Vec::from_iter((0..bytes.len()).map(read))))
            {
                true => "makes the dump pass",
                false => "gives a table that plays, though not after every opening on this board",
            };
            return Some(vec![rewiring::exchanged(lines, encoding, proof, self.pins)]);
        }

        // A dead line makes the machine ask for taken tiles, or none. A table that merely
        // ignores a line, as "take the lowest free tile" ignores tile 9, still plays legally.
        let stalls = sides.is_empty() || self.opened().any(|score| score.counts.stalls > 0);
        if stalls { dead.suspects(self.table, self.pins) } else { None }
    }

    fn verdict_of(&self, sides: &[Player], read: impl Fn(usize) -> u8) -> Verdict {
        let layout = self.table.layout;
        let reply = |position| layout.tile(read(layout.place(position)? as usize));
        // A table with an opening of its own shows its wiring faults on a board with a wheel too.
        let verdict = |&first| match grade::verdict(&reply, first, Tiles::NONE) {
            Verdict::Faulty if !layout.wheel().is_empty() => {
                grade::verdict(&reply, first, layout.wheel())
            }
            verdict => verdict,
        };
        sides.iter().map(verdict).max().unwrap_or(Verdict::Faulty)
    }
}

/// Looks for one kind of fault, given the dump beside an original.
type Test<'a> = dyn Fn(&Comparison<'_>) -> Option<Diagnosis> + 'a;
