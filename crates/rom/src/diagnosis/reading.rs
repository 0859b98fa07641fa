//! Mistakes in reading a chip: nothing was read, the file stops early, or the image starts late in it.

use game::Address;
use strings::{count, size};

use super::{
    Diagnosis, Pinout,
    contents::{Contents, MIN_BYTES},
};
use crate::Image;

/// How many likely places are compared in full. A table has one; a repeating pattern has thousands.
const MAX_TRIES: usize = 16;

/// Every byte is this one.
pub(crate) fn blank(byte: u8, pins: &Pinout) -> Diagnosis {
    let [ce, oe, vcc, gnd] = ["/CE", "/OE", "VCC", "GND"].map(|name| pins.name(name));
    if byte == Image::ERASED {
        let seen = "Every byte is FF: the chip is erased, or was not in the socket.".to_owned();
        return Diagnosis::new(
            "blank",
            seen,
            &format!("If it was programmed, check {ce} and {oe}."),
        );
    }
    let seen = format!("Every byte is {byte:02X}, so the chip was probably not read.");
    let advice = format!("Check {vcc}, {gnd} and the part chosen in the programmer.");
    Diagnosis::new("blank", seen, &advice)
}

/// The file has only `length` bytes of a chip that holds `whole`.
pub(crate) fn short(length: usize, whole: usize) -> Diagnosis {
    let (length, whole) = (size(length), size(whole));
    let advice =
        format!("If it was read from a chip, check that the part chosen was one of {whole}.");
    Diagnosis::new("short", format!("The file has only {length} of the chip's {whole}."), &advice)
}

/// Other bytes come before the image. `proof` is what shows that, such as `passes`.
pub(crate) fn shifted(offset: usize, proof: &str) -> Diagnosis {
    let before = count(offset, "byte comes", "bytes come");
    let seen = format!("{before} before the image: what follows {proof}.");
    let advice =
        "Look for a greeting or a header at the start of the file, or an offset in the programmer.";
    Diagnosis { offset: Some(offset), ..Diagnosis::new("shifted", seen, advice) }
}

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
