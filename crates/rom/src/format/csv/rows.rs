//! Splitting CSV into rows and cells.

use crate::format::error::{Cause, ReadError};

pub(super) const DELIMITERS: [u8; 3] = *b",;\t";
/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

pub(super) struct Row {
    /// Its number in a spreadsheet. A cell in quotes may take several lines of the file.
    pub(super) number: usize,
    /// Its cells, trimmed, and without the empty ones at its end.
    pub(super) cells: Vec<String>,
}

pub(super) fn of(text: &[u8], delimiter: u8) -> impl Iterator<Item = Result<Row, ReadError>> {
    let (mut bytes, mut number) = (text.iter().copied().peekable(), 0);
    std::iter::from_fn(move || {
        bytes.peek()?;
        number += 1;
        let (mut cells, mut cell, mut is_quoted) = (Vec::new(), Vec::new(), false);
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' if is_quoted && bytes.next_if_eq(&b'"').is_some() => cell.push(byte),
                b'"' if is_quoted || cell.trim_ascii().is_empty() => is_quoted = !is_quoted,
                _ if is_quoted => cell.push(byte),
                b'\r' | b'\n' => {
                    bytes.next_if(|&next| byte == b'\r' && next == b'\n');
                    break;
                }
                _ if byte == delimiter && cells.len() == MAX_COLUMNS => {
                    let cause = format!("a row may have at most {MAX_COLUMNS} cells");
                    return Some(Err(Cause::Row(number, cause).into()));
                }
                _ if byte == delimiter => cells.push(decode(std::mem::take(&mut cell))),
                _ => cell.push(byte),
            }
        }
        if is_quoted {
            let cause = "a quotation mark is never closed, so the rows after it would be lost";
            return Some(Err(Cause::Row(number, cause.to_owned()).into()));
        }
        cells.push(decode(cell));
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        Some(Ok(Row { number, cells }))
    })
}

/// UTF-8, or else Windows' own encoding. An apostrophe in front only tells a spreadsheet that it is text.
fn decode(cell: Vec<u8>) -> String {
    // Wide text has been narrowed, with 80 for whatever was not ASCII.
    let character = |&byte: &u8| if matches!(byte, 0x80 | 0x85) { '…' } else { char::from(byte) };
    let text =
        String::from_utf8(cell).unwrap_or_else(|it| it.as_bytes().iter().map(character).collect());
    text.trim().trim_start_matches('\'').to_owned()
}
