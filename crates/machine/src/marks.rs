//! A class's mark sheet, for the command line and the panel alike.

use std::cmp::Reverse;

use rom::{format::Dump, report::Remedy};
use strings::{
    short_list,
    spreadsheet::{self, cell},
};
use table::{
    Game,
    grade::{Chance, Counts, Verdict},
};

use crate::{Fit, verify::Report};

/// One hand-in.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What its file is called.
    pub file: String,
    /// Its pupil's name. It is empty if the file gives none.
    pub name: String,
    /// How it did, or why it could not be read.
    pub mark: Result<Mark, String>,
}

/// How a hand-in did.
#[derive(Clone, Debug)]
pub struct Mark {
    /// Its verdict.
    pub verdict: Verdict,
    /// What it is ranked by.
    pub safety: Chance,
    /// Its games, with each side starting.
    pub counts: Counts,
    /// The gravest thing that is wrong, if anything is.
    pub remark: String,
    /// The game that shows its gravest flaw.
    pub game: Option<Game>,
    /// The same for any two that fill the chip alike.
    checksum: u32,
}

impl Entry {
    /// `difference` says how it differs from a reference, if it does.
    pub fn new(
        file: String,
        (dump, fit): (&Dump, &Fit),
        report: &Report,
        difference: Option<String>,
    ) -> Self {
        let image = &report.image;
        let misread =
            image.hints.iter().find(|hint| matches!(hint.remedy, Some(Remedy::Encoding(_))));
        let one_sided = image.is_human_first_only.then(|| format!("It has {}", report.summary()));
        let remarks = [misread.map(ToString::to_string), one_sided.or(report.worst()), difference];
        let mark = Mark {
            verdict: report.verdict(),
            safety: image.safety,
            counts: image.totals(),
            remark: Vec::from_iter(remarks.into_iter().flatten()).join("; "),
            game: image.findings.first().map(|finding| finding.game()),
            checksum: fit.image.crc32(),
        };
        Self { file, name: dump.author().unwrap_or_default().to_owned(), mark: Ok(mark) }
    }

    /// One that could not be read.
    pub fn unreadable(file: String, name: Option<String>, cause: &str) -> Self {
        Self { file, name: name.unwrap_or_default(), mark: Err(strings::printable(cause)) }
    }

    /// Its pupil's name or, failing that, its file's.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { &self.file } else { &self.name }
    }

    /// Its verdict, or `unreadable`.
    pub fn word(&self) -> String {
        self.mark.as_ref().map_or("unreadable".to_owned(), |mark| mark.verdict.to_string())
    }

    /// The best is least. The verdict parts those that never lose.
    fn merit(&self) -> impl Ord + use<> {
        self.mark.as_ref().map(|mark| (Reverse(mark.safety), mark.verdict)).map_err(|_| ())
    }
}

/// A line of the sheet.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its place among the entries.
    pub entry: usize,
    /// Equals share a rank, and one that could not be read has none.
    pub rank: Option<usize>,
    /// The others that have the very same table, in words. It is empty if there are none.
    pub twins: String,
}

/// The sheet, with the best first.
pub fn rows(entries: &[Entry]) -> Vec<Row> {
    let mut order: Vec<_> = (0..entries.len()).collect();
    order.sort_by_key(|&at| (entries[at].merit(), &entries[at].file));
    let checksum = |at: usize| entries[at].mark.as_ref().ok().map(|mark| mark.checksum);
    let row = |&entry: &usize| {
        let better =
            order.partition_point(|&other| entries[other].merit() < entries[entry].merit());
        let twins = order.iter().filter(|&&other| {
            other != entry && checksum(entry).is_some() && checksum(other) == checksum(entry)
        });
        Row {
            entry,
            rank: checksum(entry).map(|_| 1 + better),
            twins: short_list(twins.map(|&other| entries[other].title())),
        }
    };
    order.iter().map(row).collect()
}

/// The sheet as CSV.
pub fn csv(entries: &[Entry]) -> String {
    let mut text = "rank,file,verdict,wins,draws,losses,stalls,missed wins,remark,name,safe %,same table as\r\n".to_owned();
    for Row { entry, rank, twins } in rows(entries) {
        let Entry { file, name, mark } = &entries[entry];
        let [file, name, twins] = [file, name, &twins].map(|text| cell(text));
        text += &match mark {
            Ok(Mark { verdict, safety, counts, remark, .. }) => {
                let Counts { wins, draws, losses, stalls, missed_wins, .. } = counts;
                let counts = format!("{wins},{draws},{losses},{stalls},{missed_wins}");
                let (rank, remark) = (rank.unwrap_or_default(), cell(remark));
                format!("{rank},{file},{verdict},{counts},{remark},{name},{safety},{twins}\r\n")
            }
            Err(cause) => format!(",{file},unreadable,,,,,,{},{name},,\r\n", cell(cause)),
        };
    }
    spreadsheet::file(&text)
}
