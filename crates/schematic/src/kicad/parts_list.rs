//! The parts list, as CSV.

use strings::spreadsheet::{self, cell};

use super::Design;
use crate::text::numbered;

/// A row for each value and footprint.
pub(super) fn text(design: &Design<'_>) -> String {
    let Design { sheet, references, footprints, .. } = design;
    let parts = &sheet.contents.parts;
    let mut order: Vec<_> = (0..parts.len()).collect();
    order.sort_by_key(|&part| numbered(&references[part]));
    let mut rows: Vec<Vec<usize>> = Vec::new();
    for part in order {
        let key = |part: usize| (&parts[part].value, &footprints[part]);
        match rows.iter_mut().find(|row| key(row[0]) == key(part)) {
            Some(row) => row.push(part),
            None => rows.push(vec![part]),
        }
    }
    let mut text = "References,Quantity,Value,Footprint,Purpose\r\n".to_owned();
    for row in rows {
        let names: Vec<_> = row.iter().map(|&part| references[part].as_str()).collect();
        let mut jobs = Vec::new();
        for job in row.iter().map(|&part| parts[part].job.as_str()).filter(|job| !job.is_empty()) {
            let job = if job.starts_with("decouples ") { "decoupling" } else { job };
            jobs.extend((!jobs.contains(&job)).then_some(job));
        }
        let cells = [&names.join(" "), &parts[row[0]].value, &footprints[row[0]], &jobs.join("; ")];
        let [names, value, footprint, jobs] = cells.map(|it| cell(it));
        text += &format!("{names},{},{value},{footprint},{jobs}\r\n", row.len());
    }
    spreadsheet::file(&text)
}
