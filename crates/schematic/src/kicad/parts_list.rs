//! The parts list, as CSV.

use super::Design;
use crate::text::numbered;

/// Words that a spreadsheet takes for part of a number, a date or a time, or for a truth value.
const CONVERTED: [&str; 17] = [
    "e",
    "am",
    "pm",
    "true",
    "false",
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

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
    // Without this mark, Excel would not read the file as UTF-8.
    if text.is_ascii() { text } else { format!("\u{FEFF}{text}") }
}

/// A cell that stays text. An apostrophe goes before any that might become a formula, a number or a date.
fn cell(text: &str) -> String {
    let is_converted = |word: &str| {
        let word = word.to_lowercase();
        CONVERTED.iter().any(|it| *it == word || word.len() >= 3 && it.starts_with(&word))
    };
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if is_formula || !text.is_empty() && words.all(is_converted) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn what_a_spreadsheet_would_convert_gets_an_apostrophe() {
        for text in [
            "=SUM(A1)", " +5V", "-x", "@cmd", "470", "0805", "1E3", "1/4", "MAR1", "2 Sept",
            "TRUE", "5%",
        ] {
            assert_eq!(cell(text), format!("\"'{text}\""));
        }
    }

    #[test]
    fn other_text_is_only_quoted() {
        for text in ["10k", "74HC42", "100nF", "R1 R2", "a, b", ""] {
            assert_eq!(cell(text), format!("\"{text}\""));
        }
        assert_eq!(cell(r#"a",=b"#), r#""a"",=b""#);
    }
}
