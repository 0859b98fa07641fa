//! Splitting CSV into rows and cells.

use std::{fmt::Display, io::Cursor};

use crate::format::ReadError;

pub(super) const DELIMITERS: [u8; 3] = *b",;\t";
/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

pub(super) struct Row {
    /// Its number in a spreadsheet. A cell in quotes may take several lines of the file.
    pub(super) number: usize,
    /// Its cells, trimmed, and without the empty ones at its end.
    pub(super) cells: Vec<String>,
}

impl Row {
    pub(super) fn refuse(&self, cause: impl Display) -> ReadError {
        format!("row {}: {cause}", self.number).into()
    }
}

/// A last row that no file has. If it does not come back, a quotation mark has swallowed it.
const END: &str = "\u{1}";

pub(super) fn of(
    text: &[u8],
    delimiter: u8,
) -> impl Iterator<Item = Result<Row, ReadError>> + use<> {
    let text = String::from_utf8_lossy(text).replace("\r\n", "\n");
    // The reader skips an empty line, but a spreadsheet counts it as a row.
    let lines = text.split(['\r', '\n']).map(|line| if line.is_empty() { " " } else { line });
    let text = lines.chain([END]).collect::<Vec<_>>().join("\n");
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::new(text));
    let records = reader.into_records().flatten().take_while(|record| record.as_slice() != END);
    (1..).zip(records).map(|(number, record)| {
        let refuse = |cause: &str| Err(Row { number, cells: Vec::new() }.refuse(cause));
        if record.as_slice().ends_with(END) {
            return refuse("a quotation mark is never closed, so the rows after it would be lost");
        } else if record.len() > MAX_COLUMNS {
            return refuse(&format!("a row may have at most {MAX_COLUMNS} cells"));
        }
        // An apostrophe in front only tells a spreadsheet that the cell is text.
        let clean = |cell: &str| cell.trim().trim_matches('"').trim_start_matches('\'').to_owned();
        let mut cells: Vec<_> = record.iter().map(clean).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        Ok(Row { number, cells })
    })
}
