//! Motorola S-records: `S`, type, length, address of 2 to 4 bytes, data, checksum.

use super::{
    error::{ReadError, SECOND_HEADER, blame},
    memory::Memory,
    record::{self, DATA_BYTES, Frame, big_endian},
};

/// The length counts every byte after itself.
const FRAME: Frame = Frame { uncounted: 1, sum: 0xFF };

/// Reads the records, and tells whether a count or a terminator shows that none is lost from the
/// end. Neither is required: srec_cat writes only the first, and objcopy only the second.
pub(super) fn read(text: &[u8], memory: &mut Memory) -> Result<bool, ReadError> {
    // The data records so far, and whether a count has come since the last of them.
    let (mut found, mut is_counted) = (0, false);
    let has_ended = record::read(text, |line| {
        let (kind, digits) = match line {
            [b'S' | b's', kind @ b'0'..=b'9', digits @ ..] => (usize::from(kind - b'0'), digits),
            // The frame says that this one is cut short.
            [b'S' | b's'] => (0, &[][..]),
            _ => return Err(blame(line, "is not a record, which would start with S0 to S9")),
        };
        let body = FRAME.decode(digits)?;
        match (kind, body.len()) {
            (0, _) if is_counted => return Err(SECOND_HEADER.to_owned()),
            // A terminator's address is a processor's entry point, so its width does not matter.
            (0, _) | (7..=9, ..=4) => {}
            (1, 2..) | (2, 3..) | (3, 4..) => {
                let (address, data) = body.split_at(kind + 1);
                memory.put(big_endian(address), data)?;
                (found, is_counted) = (found + 1, false);
            }
            (4, _) => return Err("there is no record type S4".to_owned()),
            (5 | 6, 2..=4) if big_endian(&body) == found => is_counted = true,
            (5 | 6, 2..=4) => {
                let stated = big_endian(&body);
                return Err(format!(
                    "the record count is {stated}, but the data records before it number {found}"
                ));
            }
            _ => return Err(format!("the length is wrong for a record of type S{kind}")),
        }
        Ok(kind >= 7)
    })?;
    Ok(has_ended || is_counted)
}

/// Writes S2 records throughout, as the extension `.s28` promises.
pub(super) fn write(bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let rows = bytes.chunks(DATA_BYTES);
    let count = rows.len() as u16;
    FRAME.write(&mut file, b"S0", &[&[0, 0], b"noughts"]);
    for (address, data) in (0u32..).step_by(DATA_BYTES).zip(rows) {
        FRAME.write(&mut file, b"S2", &[&address.to_be_bytes()[1..], data]);
    }
    FRAME.write(&mut file, b"S5", &[&count.to_be_bytes()]);
    FRAME.write(&mut file, b"S8", &[&[0, 0, 0]]);
    file
}
