//! Intel HEX: `:`, length, 16-bit offset, type, data, checksum.

use ihex::Record;

use super::{
    error::{Cause, Quote, ReadError},
    memory::Memory,
    record::{Frame, big_endian},
    text,
};

/// The length counts only the data: not itself, the offset, the type or the checksum.
const FRAME: Frame = Frame { uncounted: 5, sum: 0x00 };
/// The addresses that a record's offset can reach from one base.
const SEGMENT: usize = 1 << 16;
const BYTES_PER_RECORD: usize = 32;

pub(super) fn read(text: &[u8], memory: &mut Memory) -> Result<(), ReadError> {
    let mut reader = Reader::default();
    let mut lines = text::content_lines(text);
    let mut last = None;
    while let Some((number, line)) = lines.next() {
        reader.record(line, memory).map_err(|cause| cause.at(number))?;
        if reader.ended {
            return lines.next().map_or(Ok(()), |(next, _)| Err(Cause::AfterEnd(number).at(next)));
        }
        last = Some(number);
    }
    Err(last.map_or(Cause::NoData.into(), |number| Cause::NoEnd.at(number)))
}

#[derive(Default)]
struct Reader {
    base: u64,
    /// Under a type 02 base an offset wraps from FFFF to 0000; otherwise it carries.
    wraps: bool,
    ended: bool,
    scratch: Vec<u8>,
}

impl Reader {
    fn record(&mut self, line: &[u8], memory: &mut Memory) -> Result<(), Cause> {
        let Some(digits) = line.strip_prefix(b":") else {
            return Err(Cause::NotARecord { found: Quote::new(line), start: "a colon" });
        };
        let (head, data) = FRAME.decode(digits, &mut self.scratch)?.split_at(3);
        let (offset, kind) = (big_endian(&head[..2]), head[2]);
        match (kind, data.len()) {
            (0x00, length) => {
                let room = if self.wraps { SEGMENT - offset as usize } else { length };
                let (before, wrapped) = data.split_at(room.min(length));
                memory.put(self.base + offset, before)?;
                memory.put(self.base, wrapped)?;
            }
            (0x01, 0) => self.ended = true,
            (0x02, 2) => (self.base, self.wraps) = (big_endian(data) << 4, true),
            (0x04, 2) => (self.base, self.wraps) = (big_endian(data) << 16, false),
            // These tell a processor where to start, and there is no processor.
            (0x03 | 0x05, 4) => {}
            (0x01..=0x05, _) => return Err(Cause::RecordLength(format!("{kind:02X}"))),
            _ => return Err(Cause::RecordType(format!("{kind:02X}"))),
        }
        Ok(())
    }
}

pub(super) fn write(bytes: &[u8]) -> Vec<u8> {
    let mut records = Vec::new();
    for (base, segment) in (0..).zip(bytes.chunks(SEGMENT)) {
        records.push(Record::ExtendedLinearAddress(base));
        let offsets = (0..=u16::MAX).step_by(BYTES_PER_RECORD);
        let rows = offsets.zip(segment.chunks(BYTES_PER_RECORD));
        records.extend(rows.map(|(offset, data)| Record::Data { offset, value: data.to_vec() }));
    }
    records.push(Record::EndOfFile);
    ihex::create_object_file_representation(&records)
        .expect("the records are short, and only the last is an end record")
        .into_bytes()
}
