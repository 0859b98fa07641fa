//! A few wrong bits, as from cells that have failed.

use strings::count;

use super::{Diagnosis, Original, first_few};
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
    if !is_scattered || addresses.iter().any(is_new_reply) {
        return None;
    }
    let could_be_edit = addresses.iter().all(|&at| table.move_at(at).is_some());
    let addresses: Vec<_> = addresses.iter().map(|&at| base + at as u32).collect();

    let bits = count(risen + fallen, "bit differs", "bits differ");
    let at = if bytes == 1 { "address" } else { "addresses" };
    let seen = format!("{bits} from {}, at {at} {}.", original.name, first_few(&addresses));
    let mut found = Diagnosis::new("bit-errors", seen, &cure(fallen));
    if could_be_edit {
        let doubt = "Every changed byte is a legal move, so this may be an edit.";
        found.sentences.insert(1, doubt.to_owned());
    }
    Some(Diagnosis { addresses, needs_erase: Some(fallen > 0), ..found })
}

/// What to do when so many bits read 0 and should be 1.
fn cure(fallen: usize) -> String {
    if fallen == 0 {
        return "Only 0s have become 1s, as can happen with age or weak programming, so \
                programming the chip again will undo it, with no erase."
            .to_owned();
    }
    let bits = count(fallen, "bit reads", "bits read");
    format!("{bits} 0 in place of 1, which programming cannot undo: erase the chip first.")
}
