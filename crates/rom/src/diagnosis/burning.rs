//! Mistakes in programming a chip: not erasing it first, and pages that were never written.

use strings::count;

use super::{Diagnosis, Original, first_few};
use crate::{Census, Image, StoredTable};

/// Fewer bytes than this could be an edit, or cells that have failed.
const MIN_BYTES: usize = 8;
/// The smallest page of any EEPROM or flash memory that could hold a table.
const MIN_PAGE: usize = 64;

/// Programming only turns 1s into 0s. So over old data, a chip ends up with the 0s of both.
pub(crate) fn not_erased(table: StoredTable<'_>, original: &Original) -> Option<Diagnosis> {
    let (dump, Original { name, image: reference, .. }) = (table.image, original);
    let has_every_zero = dump.count(reference, |read, right| read & !right != 0) == 0;
    let bytes = dump.differing(reference);
    // An edited table may have more replies too, but it leaves none of the others illegal.
    let is_spoilt = |at| dump.byte(at) != reference.byte(at) && table.move_at(at).is_none();
    let is_found = has_every_zero
        && bytes >= MIN_BYTES
        && Census::of(dump).filler == Image::ERASED
        && reference.programmed().any(is_spoilt);
    let seen = format!(
        "The chip may not have been erased: it has every 0 of {name}, and more in {bytes} bytes."
    );
    let advice = "Erase it, run the programmer's blank check, and program it again.";
    let found = Diagnosis::new("not-erased", seen, advice);
    is_found.then_some(Diagnosis { needs_erase: Some(true), ..found })
}

/// The largest pages of which each is either right or erased. `base` is the dump's first address.
pub(crate) fn blank_pages(dump: &Image, original: &Original, base: u32) -> Option<Diagnosis> {
    let Original { name, image: reference, .. } = original;
    if dump.differing(reference) < MIN_BYTES || dump.blank().is_some() {
        return None;
    }
    let mut sizes = (MIN_PAGE.ilog2()..dump.bytes().len().ilog2()).rev().map(|bits| 1 << bits);
    let (size, addresses) = sizes.find_map(|size: usize| {
        let pairs = dump.bytes().chunks(size).zip(reference.bytes().chunks(size));
        let wrong = (base..).step_by(size).zip(pairs).filter(|(_, (read, right))| read != right);
        let is_erased = |page: &[u8]| page.iter().all(|&byte| byte == Image::ERASED);
        let pages = wrong.map(|(start, (read, _))| is_erased(read).then_some(start));
        Some((size, pages.collect::<Option<Vec<_>>>()?))
    })?;
    let pages = format!("{} of {}", count(addresses.len(), "page", "pages"), strings::size(size));
    let starts = first_few(&addresses);
    let seen = format!("The dump is {name} with {pages} left blank, from address {starts}.");
    let advice = "Program it again. Look for write protection, a write that stopped early, or a \
                  programmer that does not wait for each page.";
    let found = Diagnosis::new("blank-pages", seen, advice);
    Some(Diagnosis { addresses, needs_erase: Some(false), ..found })
}
