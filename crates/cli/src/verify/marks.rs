//! A mark sheet: every file in order of merit, as CSV.

use std::{
    cmp::Reverse,
    io::{self, Write},
};

use rom::report::Hint;
use strings::spreadsheet::{self, cell};
use table::grade::Counts;

use super::Graded;

/// A file's name, and its report or why it could not be read.
pub(super) type Entry = (String, Result<Graded, String>);

/// The best is least. A table with gaps has few games to lose, so it comes after every whole one,
/// and goes by how many games it finishes unbeaten.
fn merit(Graded { report, .. }: &Graded) -> impl Ord + use<> {
    let Counts { wins, draws, losses, stalls, missed_wins, .. } = report.image.totals();
    let gaps = (stalls > 0).then_some(Reverse(wins + draws));
    (report.verdict(), gaps, losses, missed_wins)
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
            Ok(graded @ Graded { report, .. }) => {
                let Counts { wins, draws, losses, stalls, missed_wins, .. } = report.image.totals();
                let counts = format!("{wins},{draws},{losses},{stalls},{missed_wins}");
                let is_encoding = |hint: &&Hint| matches!(hint, Hint::OtherEncoding { .. });
                let misread = report.image.hints.iter().find(is_encoding).map(Hint::to_string);
                let remarks: Vec<_> =
                    misread.into_iter().chain(report.worst()).chain(graded.difference()).collect();
                format!(
                    "{rank},{name},{},{counts},{}\r\n",
                    report.verdict(),
                    cell(&remarks.join("; "))
                )
            }
            Err(cause) => format!(",{name},unreadable,,,,,,{}\r\n", cell(cause)),
        };
    }
    io::stdout().write_all(spreadsheet::file(&text).as_bytes())
}
