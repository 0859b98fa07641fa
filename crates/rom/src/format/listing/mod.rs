//! Hex listings with an address on each row, as Arduino sketches, `xxd`, `hexdump -C` and `od`
//! print them.
//!
//! The rows must run from address 0 with no gap. That proves the radix of the addresses, and makes
//! it safe to pass over a banner or a prompt: a row that was taken for one would leave a gap.

mod reading;
mod row;

use reading::Reading;
use row::{Label, NOT_A_BYTE, Row, resembles_row};

use super::{
    error::{ReadError, blame, quote},
    memory::Memory,
    text,
};

const BYTES_PER_ROW: usize = 16;

/// Whether these lines have rows with an address, and no fewer of them than rows without.
pub(super) fn is_listing(lines: &[&[u8]]) -> bool {
    let (mut with, mut without) = (0, 0);
    for line in lines.iter().copied().map(row::without_time) {
        match Label::split(line) {
            Some((_, [])) => {}
            Some((label, data)) => {
                let is_sound = || label.colon && Row::parse(label, data).is_ok();
                with +=
                    usize::from(label.value(16) == Some(0) || resembles_row(line) || is_sound());
            }
            None => without += usize::from(resembles_row(line)),
        }
    }
    with > 0 && with >= without
}

pub(super) fn read(text: &[u8], memory: &mut Memory) -> Result<(), ReadError> {
    let mut reader = Reader { readings: [16, 10, 8].map(Reading::new).into(), ..Reader::default() };
    for (number, line) in text::lines(text) {
        reader.line(number, row::without_time(line))?;
    }
    Ok(memory.put(0, &reader.finish()?)?)
}

#[derive(Default)]
struct Reader<'a> {
    /// One for each radix that fits all the rows so far, the likeliest first. Never empty.
    readings: Vec<Reading>,
    /// The last row's label, and its line.
    last: Option<(Label<'a>, usize)>,
    /// The line of a `*` since the last row.
    star: Option<usize>,
    /// Why the latest line that was passed over, since the last row, is no row.
    passed: Option<ReadError>,
    barred: bool,
    digits: Digits,
}

impl<'a> Reader<'a> {
    fn line(&mut self, number: usize, line: &'a [u8]) -> Result<(), ReadError> {
        // A row that is commented out is missed like any other.
        if line.is_empty() || (text::is_comment(line) && !resembles_row(line)) {
            return Ok(());
        } else if row::is_star(line) && self.last.is_some() {
            self.star = Some(number);
            return Ok(());
        }
        // An address alone, written like those of the rows, ends the output of `hexdump` or `od`.
        let width = self.last.map(|(label, _)| label.digits.len());
        let labelled = Label::split(line)
            .filter(|(label, data)| !data.is_empty() || width == Some(label.digits.len()));
        let cause = match labelled.map(|(label, data)| (label, Row::parse(label, data))) {
            Some((label, Ok(row))) => return self.row(number, label, &row),
            Some((label, Err(cause))) if self.readings.iter().any(|it| it.expects(label)) => {
                return Err(ReadError::at(number, cause));
            }
            Some((_, Err(cause))) => cause,
            None => blame(
                line,
                "stands among the rows, but does not start with an address and a hex byte",
            ),
        };
        if resembles_row(line) && !text::is_comment(line) {
            return Err(ReadError::at(number, cause));
        }
        self.passed = Some(ReadError::at(number, cause));
        Ok(())
    }

    fn row(&mut self, number: usize, label: Label<'a>, row: &Row) -> Result<(), ReadError> {
        let (after_star, passed) = (self.star.take().is_some(), self.passed.take());
        // Beside a `*`, a lost row would leave no gap.
        let passed = match passed {
            Some(error) if after_star => return Err(error),
            passed => passed,
        };
        let mut first_cause = None;
        self.readings.retain_mut(|reading| {
            let added = reading.add(label, row, after_star);
            added.map_err(|cause| first_cause.get_or_insert(cause)).is_ok()
        });
        if let Some(cause) = first_cause.filter(|_| self.readings.is_empty()) {
            // Before the first row a banner is to be expected, and a row 0 follows one at the start
            // of a second listing.
            let is_suspect = self.last.is_some() && label.value(16) != Some(0);
            return Err(passed.filter(|_| is_suspect).unwrap_or(ReadError::at(number, cause)));
        }
        self.last = Some((label, number));
        self.barred |= row.barred;
        row.groups.iter().for_each(|group| self.digits.note(number, group));
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<u8>, ReadError> {
        let (label, number) = self.last.ok_or("there is no row with an address and hex bytes")?;
        if let Some(star) = self.star {
            return Err(ReadError::at(star, "no address follows the *, so the file is truncated"));
        }
        self.digits.check()?;
        let likeliest = self.readings.remove(0);
        // `hexdump -C` always counts in hex.
        let is_certain = (self.barred && likeliest.radix == 16)
            || self.readings.iter().all(|other| other.bytes == likeliest.bytes);
        if !is_certain {
            let cause = format!(
                "the rows do not show whether the address {} is hex, decimal or octal; list every \
                 row, as od -v does",
                quote(label.digits)
            );
            return Err(ReadError::at(number, cause));
        }
        Ok(likeliest.bytes)
    }
}

/// Tells bytes that are printed with no leading zero, as by Arduino's `print(byte, HEX)`, from
/// bytes that have lost a digit or may be decimal.
#[derive(Default)]
struct Digits {
    first_single: Option<ReadError>,
    singles: usize,
    has_leading_zero: bool,
    has_letter: bool,
}

impl Digits {
    fn note(&mut self, line: usize, group: &[u8]) {
        if group.len() == 1 {
            self.first_single.get_or_insert_with(|| ReadError::at(line, blame(group, NOT_A_BYTE)));
            self.singles += 1;
        }
        self.has_leading_zero |= matches!(group, [b'0', _, ..]);
        self.has_letter |= group.iter().any(u8::is_ascii_alphabetic);
    }

    fn check(self) -> Result<(), ReadError> {
        let is_habit = self.singles > 1 && self.has_letter && !self.has_leading_zero;
        self.first_single.filter(|_| !is_habit).map_or(Ok(()), Err)
    }
}

/// Writes rows that `xxd -r` reads too.
pub(super) fn write(bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::with_capacity(4 * bytes.len());
    for (address, row) in (0u32..).step_by(BYTES_PER_ROW).zip(bytes.chunks(BYTES_PER_ROW)) {
        file.extend(format!("{address:05X}: ").bytes());
        text::push_line(&mut file, row);
    }
    file
}
