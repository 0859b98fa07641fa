//! The bytes that a text file lists, gathered by address.

use std::ops::Range;

/// One past the highest address that a text file may list: a 27C080, the largest 32-pin EPROM.
const LIMIT: u64 = 1 << 20;

pub(super) struct Memory {
    bytes: Vec<u8>,
    listed: Vec<bool>,
    fill: u8,
    /// The address of the next byte.
    next: u64,
}

impl Memory {
    pub(super) fn new(fill: u8) -> Self {
        Self { bytes: Vec::new(), listed: Vec::new(), fill, next: 0 }
    }

    /// The offsets of `length` bytes from `address`, if all are within the limit.
    pub(super) fn span(address: u64, length: u64) -> Result<Range<usize>, String> {
        match address.checked_add(length) {
            Some(end) if end <= LIMIT => Ok(address as usize..end as usize),
            _ => Err(format!("address 0x{:X} is beyond the limit of 1 MiB", address.max(LIMIT))),
        }
    }

    /// Sets the address of the next byte.
    pub(super) fn seek(&mut self, address: u64) -> Result<(), String> {
        self.next = Self::span(address, 0)?.start as u64;
        Ok(())
    }

    /// Whether so many bytes can follow the last.
    pub(super) fn has_room(&self, length: u64) -> bool {
        Self::span(self.next, length).is_ok()
    }

    /// Lists the bytes that follow the last.
    pub(super) fn push(&mut self, data: &[u8]) -> Result<(), String> {
        self.put(self.next, data)
    }

    /// Lists some bytes. An address may be listed again, but only with the same byte.
    pub(super) fn put(&mut self, address: u64, data: &[u8]) -> Result<(), String> {
        if data.is_empty() {
            return Ok(());
        }
        let span = Self::span(address, data.len() as u64)?;
        for (address, &new) in (span.start..span.end.min(self.bytes.len())).zip(data) {
            let old = self.bytes[address];
            if self.listed[address] && old != new {
                return Err(format!(
                    "conflicting overlap: address 0x{address:X} is {new:02X} here, but {old:02X} earlier"
                ));
            }
        }
        self.next = span.end as u64;
        self.extend_to(span.end);
        self.bytes[span.clone()].copy_from_slice(data);
        self.listed[span].fill(true);
        Ok(())
    }

    /// Makes it cover at least so many bytes, without listing any.
    pub(super) fn extend_to(&mut self, length: usize) {
        self.bytes.resize(length.max(self.bytes.len()), self.fill);
        self.listed.resize(self.bytes.len(), false);
    }

    /// Every byte up to the last one listed, with the gaps filled.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many of these addresses are listed.
    pub(super) fn count_listed(&self, span: Range<usize>) -> usize {
        self.listed.iter().take(span.end).skip(span.start).filter(|&&listed| listed).count()
    }
}
