//! Following a listing's addresses in one radix, to see whether they advance with its bytes.

use super::row::{Label, Row};
use crate::format::{error::quote, memory::Memory};

/// The bytes of the rows so far, if their addresses are in this radix.
pub(super) struct Reading {
    pub(super) radix: u8,
    pub(super) bytes: Vec<u8>,
    /// How many bytes the last row had.
    width: usize,
    /// The most that any row had.
    widest: usize,
}

impl Reading {
    pub(super) fn new(radix: u8) -> Self {
        Self { radix, bytes: Vec::new(), width: 0, widest: 0 }
    }

    /// Whether this is the address of the next byte.
    pub(super) fn expects(&self, label: Label) -> bool {
        label.value(self.radix) == Some(self.bytes.len() as u64)
    }

    /// Adds a row. After a `*`, the row above is first repeated up to its address.
    pub(super) fn add(&mut self, label: Label, row: &Row, after_star: bool) -> Result<(), String> {
        let found = || quote(label.digits);
        // In octal, rows of 16 bytes pass for hex rows of which every other one is lost. So only
        // what `od` could have printed is read that way.
        let is_possible = match self.radix {
            8 => !label.marked && !label.colon && !row.barred,
            10 => !label.marked,
            _ => true,
        };
        let address = label.value(self.radix).filter(|_| is_possible);
        let end = self.bytes.len();
        self.widest = self.widest.max(row.bytes.len());
        if after_star {
            let misfit = || {
                format!(
                    "the row above the * is cut short, or repeating it does not lead to the address {}",
                    found()
                )
            };
            let start = Memory::span(address.ok_or_else(misfit)?, 0)?.start;
            // Only a whole row is ever repeated, so a narrow one has lost its end.
            if self.width < self.widest || start <= end || !(start - end).is_multiple_of(self.width)
            {
                return Err(misfit());
            }
            self.bytes.extend(self.bytes[end - self.width..].repeat((start - end) / self.width));
        } else if address != Some(end as u64) {
            let (found, expected) = (found(), self.spell_end(label));
            return Err(match end {
                0 => format!(
                    "the first row has the address {found}, not 0, so the start of the listing may be lost"
                ),
                _ => format!("the address is {found}, but the bytes before it lead to {expected}"),
            });
        }
        Memory::span(self.bytes.len() as u64, row.bytes.len() as u64)?;
        self.bytes.extend(&row.bytes);
        self.width = row.bytes.len();
        Ok(())
    }

    /// The address of the next byte, written as the listing would.
    fn spell_end(&self, like: Label) -> String {
        let (end, width) = (self.bytes.len(), like.digits.len().min(16));
        quote(match self.radix {
            8 => format!("{end:0width$o}"),
            10 => format!("{end:0width$}"),
            _ => format!("{end:0width$x}"),
        })
    }
}
