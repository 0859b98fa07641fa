//! A report for a person to read: the verdict first.

use anstyle::Style;
use game::{Player, Tile};
use machine::marks::Entry;
use table::grade::{Counts, Finding, Verdict};

use super::{Graded, Source, notes, replay};
use crate::{
    files::input_name,
    output::{BAD, CAUTION, FAINT, GOOD, STRONG, say},
};

/// How many findings are drawn without `--all`.
const SHOWN: usize = 3;

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Perfect => GOOD,
        Verdict::Unbeaten => CAUTION,
        Verdict::Faulty => BAD,
    }
}

pub(super) fn print(graded: &Graded<'_>) {
    let (report, name) = (&graded.report.image, input_name(graded.source.path()));
    let (verdict, style) = (graded.report.verdict(), style(graded.report.verdict()));
    say!("{name}: {style}{verdict}{style:#}: {}", graded.summary());
    let format = match graded.source {
        Source::File(_) => graded.dump.format().name(),
        Source::Program(_) => "a program",
    };
    // The checksum is of what the memory holds, as a device programmer would show it.
    let crc = graded.fit.image.crc32();
    if let Ok(layout) = graded.setup.rig.layout(report.encoding) {
        let coding = match layout.reads(report.encoding) {
            true => format!("{} encoding", report.encoding),
            false => "the board's own lamp coding".to_owned(),
        };
        say!("{FAINT}  {format}, {coding}, CRC-32 {crc:08x}{FAINT:#}");
    } else {
        say!("{FAINT}  {format}, CRC-32 {crc:08x}{FAINT:#}");
        say!(
            "{FAINT}  graded by its lamps alone, as no byte can be blamed for a move on this board{FAINT:#}"
        );
    }
    for note in graded.fit.notes.iter().filter(|note| !note.is_warning) {
        say!("{FAINT}  {note}{FAINT:#}");
    }

    say!("\n{FAINT}{:17}addresses  wins  draws  losses  stalls  missed wins{FAINT:#}", "");
    for (first, counts) in report.sides() {
        let Counts { addresses, wins, draws, losses, stalls, missed_wins } = counts;
        let side = format!("{first} first");
        say!(
            "  {side:<15}{addresses:>9}{wins:>6}{draws:>7}{losses:>8}{stalls:>8}{missed_wins:>13}"
        );
    }

    print_defects(graded);

    let causes = report.diagnosis.iter().map(|cause| (BAD, "Diagnosis", cause.sentences.clone()));
    let notes = notes(graded).into_iter().map(|note| (CAUTION, "Note", note));
    for (style, label, lines) in causes.chain(notes) {
        say!("\n{style}{label}:{style:#} {}", lines.join("\n  "));
    }

    let shown = if graded.args.all { report.findings.len() } else { SHOWN };
    for finding in report.findings.iter().take(shown) {
        print_finding(finding);
        say!("  {}", replay::trace(graded, &finding.game()));
    }
    if report.findings.len() > shown {
        say!("\nand {} more (--all lists them)", report.findings.len() - shown);
    }
}

/// The problems and the wrong lamps, each with the command that shows it, and then the risks.
fn print_defects(graded: &Graded<'_>) {
    let defects = &graded.report.defects;
    let problems = defects
        .problems
        .iter()
        .map(|(problem, game)| (problem.label(), problem.to_string(), game.as_ref()));
    let lamps =
        defects.wrong_lamps.iter().map(|(lamp, game)| ("Wrong lamp", lamp.to_string(), Some(game)));

    for (label, text, game) in problems.chain(lamps) {
        say!("\n{BAD}{label}.{BAD:#} {text}");
        if let Some(game) = game {
            say!("  {}", replay::trace(graded, game));
        }
    }
    for risk in &defects.risks {
        say!("\n{CAUTION}{}.{CAUTION:#} {risk}", risk.label());
    }
}

/// The board with the lit tile in brackets, and a sentence beside each row.
fn print_finding(finding: &Finding) {
    let cell = |tile: Tile| {
        let disc = finding.position.at(tile).map_or('.', Player::disc);
        if finding.answer.tile == Some(tile) {
            format!("{BAD}[{disc}]{BAD:#}")
        } else {
            format!(" {disc} ")
        }
    };
    let cells: Vec<String> = Tile::all().map(cell).collect();
    let mut sentences = finding.sentences().into_iter();
    say!("\n{STRONG}{}{STRONG:#}", finding.title());
    for row in cells.chunks(3) {
        let beside = sentences.next().unwrap_or_default();
        say!("{}", format!("  {}  {beside}", row.concat()).trim_end());
    }
}

/// What follows a file's verdict in the summary.
pub(super) fn reason(graded: &Graded<'_>) -> String {
    let causes = graded.report.image.diagnosis.iter().map(|cause| {
        let lines = cause.lines.iter().map(|line| format!(" {line}"));
        format!("; {}{}", cause.kind, lines.collect::<String>())
    });
    graded.summary() + &causes.collect::<String>()
}

/// A line for each file, with its [`reason`].
pub(super) fn print_summary(entries: &[Entry], reasons: &[String]) {
    let total = |word| {
        let count = entries.iter().filter(|entry| entry.word() == word).count();
        (count > 0).then(|| format!("{count} {word}"))
    };
    let totals: Vec<_> =
        ["perfect", "unbeaten", "faulty", "unreadable"].into_iter().filter_map(total).collect();
    say!("{STRONG}{} files: {}{STRONG:#}", entries.len(), totals.join(", "));
    let width = entries.iter().map(|entry| entry.file.chars().count()).max().unwrap_or(0);
    for (entry, reason) in entries.iter().zip(reasons) {
        let style = entry.mark.as_ref().map_or(BAD, |mark| style(mark.verdict));
        let line =
            format!("  {:<width$}  {style}{:<8}{style:#}  {reason}", entry.file, entry.word());
        say!("{}", line.trim_end());
    }
}
