//! An image that starts late in its file, as after a programmer's greeting.

use game::Address;

use super::contents::{Contents, MIN_BYTES};

/// How many likely places are compared in full. A table has one; a repeating pattern has thousands.
const MAX_TRIES: usize = 16;

/// How many bytes of the file come before the reference, if some do, but less than a bank. The
/// file may stop early, once it has all of the reference's data.
pub(crate) fn offset(file: &[u8], reference: &Contents<'_>) -> Option<usize> {
    let Contents { bytes, used, .. } = reference;
    let last = *used.last().filter(|_| used.len() >= MIN_BYTES)?;
    let samples: Vec<_> = used.iter().copied().step_by(used.len() / MIN_BYTES).collect();
    (1..Address::COUNT.min(file.len().saturating_sub(last)))
        .filter(|offset| samples.iter().all(|&at| file[offset + at] == bytes[at]))
        .take(MAX_TRIES)
        .find(|&offset| file[offset..].iter().zip(*bytes).all(|(read, right)| read == right))
}
