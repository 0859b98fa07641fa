//! What Intel HEX and S-records share: a record on each line, as hex pairs from a length to a checksum.

use super::{
    error::{ReadError, blame},
    text,
};

/// The data in each record that is written.
pub(super) const DATA_BYTES: usize = 32;

/// Gives each line to `take`, which tells whether it was the end record. Returns whether one was.
pub(super) fn read(
    text: &[u8],
    mut take: impl FnMut(&[u8]) -> Result<bool, String>,
) -> Result<bool, ReadError> {
    let mut end = None;
    for (number, line) in text::content_lines(text) {
        if let Some(end) = end {
            let cause =
                format!("there is more after the end record on line {end}; were two files joined?");
            return Err(ReadError::at(number, cause));
        }
        end = take(line).map_err(|cause| ReadError::at(number, cause))?.then_some(number);
    }
    Ok(end.is_some())
}

pub(super) struct Frame {
    /// The bytes in a record that its length does not count.
    pub(super) uncounted: usize,
    /// What all the bytes add up to, with the checksum.
    pub(super) sum: u8,
}

impl Frame {
    /// Checks a line from its length onward, and gives the bytes between length and checksum.
    pub(super) fn decode(&self, line: &[u8]) -> Result<Vec<u8>, String> {
        let (digits, tail) = line.split_at(text::count_digits(line));
        let (found, mut bytes) = (digits.len(), Vec::from_iter(text::pairs(digits)));
        let length = bytes.first().map_or(0, |&length| usize::from(length));
        // Even a record with a length of 00 has that length and a checksum.
        let needed = 2 * (length + self.uncounted).max(2);

        let remark = tail.trim_ascii_start();
        if !remark.is_empty() && !text::is_comment(remark) {
            return Err(if found < needed {
                blame(&tail[..1], "is not a hex digit")
            } else {
                blame(remark, "follows the record on its line")
            });
        } else if found < needed {
            return Err(format!(
                "the record is cut short: it has {found} hex digits and needs {needed}"
            ));
        } else if found > needed {
            return Err(format!(
                "the record is too long: it has {found} hex digits, and its length calls for {needed}"
            ));
        }

        let (found, expected) = (bytes.pop().unwrap_or_default(), self.checksum(&bytes));
        if found != expected {
            return Err(format!("bad checksum: found {found:02X}, expected {expected:02X}"));
        }
        bytes.remove(0);
        Ok(bytes)
    }

    /// Writes a line, with these fields between its length and its checksum.
    pub(super) fn write(&self, file: &mut Vec<u8>, start: &[u8], fields: &[&[u8]]) {
        let mut record = fields.concat();
        record.insert(0, (record.len() + 2 - self.uncounted) as u8);
        record.push(self.checksum(&record));
        file.extend(start);
        file.extend(record.into_iter().flat_map(text::spell));
        file.push(b'\n');
    }

    fn checksum(&self, bytes: &[u8]) -> u8 {
        bytes.iter().fold(self.sum, |rest, &byte| rest.wrapping_sub(byte))
    }
}

pub(super) fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u64::from(byte))
}
