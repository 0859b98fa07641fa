//! The frame that Intel HEX and S-records share: hex pairs from a length to a checksum.

use super::{
    error::{Cause, Quote},
    text,
};

pub(super) struct Frame {
    /// The bytes in a record that its length does not count.
    pub(super) uncounted: usize,
    /// What all the bytes add up to, with the checksum.
    pub(super) sum: u8,
}

impl Frame {
    /// Checks a line from its length onward, and gives the bytes between length and checksum.
    pub(super) fn decode<'a>(
        &self,
        line: &[u8],
        bytes: &'a mut Vec<u8>,
    ) -> Result<&'a [u8], Cause> {
        let (digits, tail) = line.split_at(text::count_digits(line));
        let found = digits.len();
        let length = text::pairs(digits).next().unwrap_or(0);
        // Even a record with a length of 00 has that length and a checksum.
        let needed = 2 * (usize::from(length) + self.uncounted).max(2);

        let remark = tail.trim_ascii_start();
        if !remark.is_empty() && !text::is_comment(remark) {
            return Err(if found < needed {
                Cause::NotADigit(Quote::new(&tail[..1]))
            } else {
                Cause::AfterRecord(Quote::new(remark))
            });
        } else if found < needed {
            return Err(Cause::Cut { found, needed });
        } else if found > needed {
            return Err(Cause::Overlong { found, needed });
        }

        bytes.clear();
        bytes.extend(text::pairs(digits));
        let (checked, found) = (&bytes[..bytes.len() - 1], bytes[bytes.len() - 1]);
        match self.checksum(checked) {
            expected if expected == found => Ok(&checked[1..]),
            expected => Err(Cause::Checksum { found, expected }),
        }
    }

    pub(super) fn checksum(&self, bytes: &[u8]) -> u8 {
        bytes.iter().fold(self.sum, |rest, &byte| rest.wrapping_sub(byte))
    }
}

pub(super) fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u64::from(byte))
}
