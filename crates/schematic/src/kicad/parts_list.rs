//! The parts list, as CSV.

use board::ListedPart;
use strings::spreadsheet::{self, cell};

use crate::lists::{Lot, value};

/// A row for each value and footprint.
pub(super) fn text(parts: &[ListedPart]) -> String {
    let mut text = "References,Quantity,Value,Footprint,Purpose\r\n".to_owned();
    for lot in Lot::all(parts, |part| (value(part), part.footprint.clone())) {
        let cells = [&lot.references(), &lot.0[0].value, &lot.0[0].footprint, &lot.jobs()];
        let [names, value, footprint, jobs] = cells.map(|it| cell(it));
        text += &format!("{names},{},{value},{footprint},{jobs}\r\n", lot.0.len());
    }
    spreadsheet::file(&text)
}
