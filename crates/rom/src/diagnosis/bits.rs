//! A few wrong bits, as from cells that have failed.

use super::{Diagnosis, Original};
use crate::{Census, Image, StoredTable};

/// This many wrong bits count as a few, wherever they lie.
const FEW_BITS: usize = 16;

/// The difference from an original, if it looks like failed cells. `base` is the dump's first address.
pub(crate) fn errors(table: StoredTable<'_>, original: &Original, base: u32) -> Option<Diagnosis> {
    let (StoredTable { image: dump, layout }, reference) = (table, &original.image);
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
    let is_scattered = risen + fallen <= FEW_BITS || 4 * (risen + fallen) <= 5 * bytes;
    // No failing cell writes a whole new reply: someone has built a variant of the table.
    let is_new_reply = |&at: &usize| {
        reference.byte(at) == layout.filler()
            && table.move_at(at).is_some_and(|tile| layout.byte(tile) == Some(dump.byte(at)))
    };
    (is_scattered && !addresses.iter().any(is_new_reply)).then(|| Diagnosis::BitErrors {
        reference: original.name,
        could_be_edit: addresses.iter().all(|&at| table.move_at(at).is_some()),
        addresses: addresses.iter().map(|&at| base + at as u32).collect(),
        risen,
        fallen,
    })
}
