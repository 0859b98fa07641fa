//! Intel HEX: `:`, length, 16-bit offset, type, data, checksum.

use ihex::Record;

use super::{
    error::{ReadError, blame},
    memory::Memory,
    record::{self, DATA_BYTES, Frame},
    text,
};

/// The length counts only the data: not itself, the offset, the type or the checksum.
const FRAME: Frame = Frame { uncounted: 5, sum: 0x00 };
/// The addresses that a record's offset can reach from one base.
const SEGMENT: usize = 1 << 16;

pub(super) fn read(text: &[u8], memory: &mut Memory) -> Result<(), ReadError> {
    // Under a segment's base an offset wraps from FFFF to 0000; otherwise it carries.
    let (mut base, mut wraps) = (0, false);
    let has_ended = record::read(text, |line| {
        let record = decode(line)?;
        match &record {
            Record::Data { offset, value } => {
                let room = if wraps { SEGMENT - usize::from(*offset) } else { value.len() };
                let (before, wrapped) = value.split_at(room.min(value.len()));
                memory.put(base + u64::from(*offset), before)?;
                memory.put(base, wrapped)?;
            }
            Record::ExtendedSegmentAddress(high) => (base, wraps) = (u64::from(*high) << 4, true),
            Record::ExtendedLinearAddress(high) => (base, wraps) = (u64::from(*high) << 16, false),
            // The others end the file, or tell a processor where to start.
            _ => {}
        }
        Ok(record == Record::EndOfFile)
    })?;
    if !has_ended && let Some((last, _)) = text::content_lines(text).last() {
        let cause =
            "there is no end record (:00000001FF) after this line, so the file is truncated";
        return Err(ReadError::at(last, cause));
    }
    Ok(())
}

/// The record on a line, which may end in a comment.
fn decode(line: &[u8]) -> Result<Record, String> {
    let stray = || blame(line, "is not a record, which would start with a colon");
    let digits = line.strip_prefix(b":").ok_or_else(stray)?;
    let (record, rest) = line.split_at(1 + text::count_digits(digits));
    let is_whole = rest.is_empty() || text::is_comment(rest.trim_ascii_start());
    let record = str::from_utf8(record).ok().filter(|_| is_whole);
    if let Some(Ok(record)) = record.map(Record::from_record_string) {
        return Ok(record);
    }
    // The frame names the cause, as `ihex` would call a line that is cut short a bad checksum.
    Err(match FRAME.decode(digits)?[2] {
        kind @ 1..=5 => format!("the length is wrong for a record of type {kind:02X}"),
        kind => format!("there is no record type {kind:02X}"),
    })
}

pub(super) fn write(bytes: &[u8]) -> Vec<u8> {
    let mut records = Vec::new();
    for (base, segment) in (0..).zip(bytes.chunks(SEGMENT)) {
        records.push(Record::ExtendedLinearAddress(base));
        let rows = (0..=u16::MAX).step_by(DATA_BYTES).zip(segment.chunks(DATA_BYTES));
        records.extend(rows.map(|(offset, data)| Record::Data { offset, value: data.to_vec() }));
    }
    records.push(Record::EndOfFile);
    ihex::create_object_file_representation(&records)
        .expect("the records are short, and only the last is an end record")
        .into_bytes()
}
