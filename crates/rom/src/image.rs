//! The contents of a memory chip.

use std::{fmt, sync::Arc};

use game::Address;
use table::{Strategy, Table};

/// Every byte of a chip, of any size. Clones share their bytes until one is changed.
#[derive(Clone, PartialEq, Eq)]
pub struct Image(Arc<[u8]>);

impl Image {
    /// What an erased cell reads.
    pub const ERASED: u8 = 0xFF;
    /// The bytes in a bank: 256 KiB, which is one for every pattern of the 18 sensors.
    pub const BANK: usize = Address::COUNT;

    /// A chip that holds these bytes.
    pub fn new(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }

    /// An erased chip of `size` bytes.
    pub fn erased(size: usize) -> Self {
        Self::padded(&[], size, Self::ERASED)
    }

    /// A chip of `size` bytes that starts with as many of these as fit, and has `fill` after them.
    pub fn padded(start: &[u8], size: usize, fill: u8) -> Self {
        let mut bytes = start[..start.len().min(size)].to_vec();
        bytes.resize(size, fill);
        Self(bytes.into())
    }

    /// This image in a chip of another size: repeated to fill a larger one, or cut short.
    #[must_use]
    pub fn repeated_to(&self, size: usize) -> Self {
        if size == self.size() {
            return self.clone();
        }
        Self::padded(&self.0.repeat(size.div_ceil(self.size().max(1))), size, Self::ERASED)
    }

    /// One bank of it, counted from 0. Whatever lies past its end is erased.
    #[must_use]
    pub fn bank(&self, bank: usize) -> Self {
        if (bank, self.size()) == (0, Self::BANK) {
            return self.clone();
        }
        Self::padded(self.0.get(bank * Self::BANK..).unwrap_or_default(), Self::BANK, Self::ERASED)
    }

    /// How many bytes it holds.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// All the bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// All the bytes, shared rather than copied.
    pub fn shared(&self) -> Arc<[u8]> {
        Arc::clone(&self.0)
    }

    /// The byte at an address. Past the end, that is FF.
    pub fn byte(&self, address: usize) -> u8 {
        self.0.get(address).copied().unwrap_or(Self::ERASED)
    }

    /// Changes one byte, which must be in the chip.
    pub fn set(&mut self, address: usize, byte: u8) {
        Arc::make_mut(&mut self.0)[address] = byte;
    }

    /// The addresses that do not hold FF, in order.
    pub fn programmed(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.size()).filter(|&address| self.0[address] != Self::ERASED)
    }

    /// The byte that fills the image, if there is only one.
    pub(crate) fn blank(&self) -> Option<u8> {
        self.0.first().copied().filter(|fill| self.0.iter().all(|byte| byte == fill))
    }

    /// At how many of the addresses that both have the two images differ.
    pub fn differing(&self, other: &Self) -> usize {
        self.count(other, |a, b| a != b)
    }

    /// At how many addresses this image's byte and the other's pass a test.
    pub(crate) fn count(&self, other: &Self, test: impl Fn(u8, u8) -> bool) -> usize {
        // A run's count fits in a byte, which lets the compiler test sixteen addresses at once.
        let runs = self.0.chunks(128).zip(other.0.chunks(128));
        let count = |(a, b): (&[u8], &[u8])| {
            a.iter().zip(b).map(|(&a, &b)| u8::from(test(a, b))).sum::<u8>()
        };
        runs.map(|run| usize::from(count(run))).sum()
    }

    /// The CRC-32 of all the bytes, as zip and most device programmers compute it.
    pub fn crc32(&self) -> u32 {
        crc32fast::hash(&self.0)
    }
}

/// The table as the article lays it out: the discs are the address, and the byte is the tile's number.
impl From<&Table> for Image {
    fn from(table: &Table) -> Self {
        let mut bytes = vec![Self::ERASED; Self::BANK];
        for (address, tile) in table.iter() {
            bytes[address.index()] = tile.number();
        }
        Self(bytes.into())
    }
}

impl From<Strategy> for Image {
    fn from(strategy: Strategy) -> Self {
        Self::from(&strategy.table())
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image(CRC-32 {:08x})", self.crc32())
    }
}
