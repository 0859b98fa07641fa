//! Motorola S-records: `S`, type, length, address of 2 to 4 bytes, data, checksum.

use super::{
    error::{Cause, Quote, ReadError},
    memory::Memory,
    record::{Frame, big_endian},
    text,
};

/// The length counts every byte after itself.
const FRAME: Frame = Frame { uncounted: 1, sum: 0xFF };
const BYTES_PER_RECORD: usize = 32;

/// Reads the records, and tells whether a count or a terminator shows that none is lost from the
/// end. Neither is required: srec_cat writes only the first, and objcopy only the second.
pub(super) fn read(text: &[u8], memory: &mut Memory) -> Result<bool, ReadError> {
    let mut reader = Reader::default();
    let mut lines = text::content_lines(text);
    while let Some((number, line)) = lines.next() {
        reader.record(line, memory).map_err(|cause| cause.at(number))?;
        if reader.ended {
            return lines
                .next()
                .map_or(Ok(true), |(next, _)| Err(Cause::AfterEnd(number).at(next)));
        }
    }
    Ok(reader.counted)
}

#[derive(Default)]
struct Reader {
    data_records: u64,
    /// A count has come, and no data since.
    counted: bool,
    ended: bool,
    scratch: Vec<u8>,
}

impl Reader {
    fn record(&mut self, line: &[u8], memory: &mut Memory) -> Result<(), Cause> {
        let (kind, digits) = match line {
            [b'S' | b's', kind @ b'0'..=b'9', digits @ ..] => (usize::from(kind - b'0'), digits),
            [b'S' | b's'] => return Err(Cause::Cut { found: 0, needed: 4 }),
            _ => return Err(Cause::NotARecord { found: Quote::new(line), start: "S0 to S9" }),
        };
        let body = FRAME.decode(digits, &mut self.scratch)?;
        match (kind, body.len()) {
            (0, _) if self.counted => return Err(Cause::SecondHeader),
            (0, _) => {}
            (1, 2..) | (2, 3..) | (3, 4..) => {
                let (address, data) = body.split_at(kind + 1);
                memory.put(big_endian(address), data)?;
                self.data_records += 1;
                self.counted = false;
            }
            (4, _) => return Err(Cause::RecordType("S4".to_owned())),
            (5 | 6, 2..=4) => {
                let (stated, found) = (big_endian(body), self.data_records);
                if stated != found {
                    return Err(Cause::Count { stated, found });
                }
                self.counted = true;
            }
            // The address here is a processor's entry point, so its width does not matter.
            (7..=9, ..=4) => self.ended = true,
            _ => return Err(Cause::RecordLength(format!("S{kind}"))),
        }
        Ok(())
    }
}

/// Writes S2 records throughout, as the extension `.s28` promises.
pub(super) fn write(bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let rows = bytes.chunks(BYTES_PER_RECORD);
    let count = rows.len() as u16;
    push_record(&mut file, b'0', &[0, 0], b"noughts");
    for (address, data) in (0u32..).step_by(BYTES_PER_RECORD).zip(rows) {
        push_record(&mut file, b'2', &address.to_be_bytes()[1..], data);
    }
    push_record(&mut file, b'5', &count.to_be_bytes(), &[]);
    push_record(&mut file, b'8', &[0, 0, 0], &[]);
    file
}

fn push_record(file: &mut Vec<u8>, kind: u8, address: &[u8], data: &[u8]) {
    let length = (address.len() + data.len() + 1) as u8;
    let mut record = [&[length], address, data].concat();
    record.push(FRAME.checksum(&record));
    file.extend([b'S', kind]);
    file.extend(record.into_iter().flat_map(text::spell));
    file.push(b'\n');
}
