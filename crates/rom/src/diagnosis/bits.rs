//! A few wrong bits, as from cells that have failed.

use crate::{Census, Image};

/// This many wrong bits count as a few, wherever they lie.
const FEW_BITS: usize = 16;

/// The bits in which a dump differs from a reference.
pub(super) struct WrongBits {
    pub(super) addresses: Vec<usize>,
    /// Bits that read 1 and should be 0.
    pub(super) risen: usize,
    /// Bits that read 0 and should be 1.
    pub(super) fallen: usize,
}

impl WrongBits {
    /// The difference, if it is small.
    pub(super) fn of(dump: &Image, reference: &Image) -> Option<Self> {
        let bytes = dump.differing(reference);
        if bytes > FEW_BITS.max(Census::of(reference).programmed / 4) {
            return None;
        }
        let addresses: Vec<_> =
            (0..dump.size()).filter(|&at| dump.byte(at) != reference.byte(at)).collect();
        let only_in = |a: &Image, b: &Image| -> usize {
            addresses.iter().map(|&at| (a.byte(at) & !b.byte(at)).count_ones() as usize).sum()
        };
        let (risen, fallen) = (only_in(dump, reference), only_in(reference, dump));
        // Cells fail one at a time, whereas another choice of tile changes two bits or so.
        let scattered = 4 * (risen + fallen) <= 5 * bytes;
        (risen + fallen <= FEW_BITS || scattered).then_some(Self { addresses, risen, fallen })
    }
}
