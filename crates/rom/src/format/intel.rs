//! Intel HEX: `:`, length, 16-bit offset, type, data, checksum.

use ihex::Record;

use super::{
    error::{Cause, Quote, ReadError},
    memory::Memory,
    record::Frame,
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
}

impl Reader {
    fn record(&mut self, line: &[u8], memory: &mut Memory) -> Result<(), Cause> {
        let Some(digits) = line.strip_prefix(b":") else {
            return Err(Cause::NotARecord { found: Quote::new(line), start: "a colon" });
        };
        let read = |text: &[u8]| Record::from_record_string(str::from_utf8(text).ok()?).ok();
        let before_comment = || {
            let (record, rest) = line.split_at(1 + text::count_digits(digits));
            read(record).filter(|_| text::is_comment(rest.trim_ascii_start()))
        };
        let record = read(line).or_else(before_comment).ok_or_else(|| refusal(digits))?;
        match record {
            Record::Data { offset, value } => {
                let room = if self.wraps { SEGMENT - usize::from(offset) } else { value.len() };
                let (before, wrapped) = value.split_at(room.min(value.len()));
                memory.put(self.base + u64::from(offset), before)?;
                memory.put(self.base, wrapped)?;
            }
            Record::EndOfFile => self.ended = true,
            Record::ExtendedSegmentAddress(base) => {
                (self.base, self.wraps) = (u64::from(base) << 4, true)
            }
            Record::ExtendedLinearAddress(base) => {
                (self.base, self.wraps) = (u64::from(base) << 16, false)
            }
            // These tell a processor where to start, and there is no processor.
            Record::StartSegmentAddress { .. } | Record::StartLinearAddress(_) => {}
        }
        Ok(())
    }
}

/// What is wrong with a record. `ihex` would call a line that is cut short a bad checksum.
fn refusal(digits: &[u8]) -> Cause {
    match FRAME.decode(digits, &mut Vec::new()).map(|record| record[2]) {
        Err(cause) => cause,
        Ok(kind @ 0x01..=0x05) => Cause::RecordLength(format!("{kind:02X}")),
        Ok(kind) => Cause::RecordType(format!("{kind:02X}")),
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
