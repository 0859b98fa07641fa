//! A mark sheet: every file in order of merit, as CSV.

use std::{
    cmp::Reverse,
    io::{self, Write},
};

use chip::detail::spreadsheet::{self, cell};
use rom::{grade::Counts, report::Report};

/// A file's name, and its report or why it could not be read.
pub(super) type Entry = (String, Result<Report, String>);

/// A count, over the games of both sides.
fn total(report: &Report, count: fn(Counts) -> usize) -> usize {
    report.sides().map(|(_, counts)| count(counts)).sum()
}

/// The best is least. A table with gaps has few games to lose, so it comes after every whole one,
/// and goes by how many games it finishes unbeaten.
fn merit(report: &Report) -> impl Ord + use<> {
    let finished = total(report, |it| it.wins + it.draws);
    let gaps = (total(report, |it| it.stalls) > 0).then_some(Reverse(finished));
    (report.verdict, gaps, total(report, |it| it.losses), total(report, |it| it.missed_wins))
}

pub(super) fn print(entries: &mut [Entry]) -> io::Result<()> {
    let key = |entry: &Entry| entry.1.as_ref().map(merit).map_err(|_| ());
    entries.sort_by_key(key);
    let mut text = "rank,file,verdict,wins,draws,losses,stalls,missed wins,remark\r\n".to_owned();
    for entry @ (name, report) in &*entries {
        // Equals share a rank.
        let (rank, name) =
            (1 + entries.partition_point(|other| key(other) < key(entry)), cell(name));
        text += &match report {
            Ok(report) => {
                let counts: [fn(Counts) -> usize; 5] = [
                    |it| it.wins,
                    |it| it.draws,
                    |it| it.losses,
                    |it| it.stalls,
                    |it| it.missed_wins,
                ];
                let counts = counts.map(|count| total(report, count).to_string()).join(",");
                let remark =
                    cell(&report.findings.first().map(|it| it.title()).unwrap_or_default());
                format!("{rank},{name},{},{counts},{remark}\r\n", report.verdict)
            }
            Err(cause) => format!(",{name},unreadable,,,,,,{}\r\n", cell(cause)),
        };
    }
    io::stdout().write_all(spreadsheet::file(&text).as_bytes())
}
