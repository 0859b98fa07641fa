//! `noughts verify`.

mod json;
mod marks;
mod replay;
mod text;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::bail;
use game::{Address, Player};
use machine::{
    Setup,
    socket::{Fit, capacity, needs_one_sided_table, rewired_board},
    verify::Report,
};
use rom::{Encoding, diagnosis::Diagnosis, english::count, format::Dump, report::Hint};

use self::replay::Replay;
use crate::{
    circuit::{CircuitArgs, ensure_can_start},
    files::{self, Files},
    image_args::{EncodingArgs, ReadArgs, read_reference},
    output::{self, Status},
    progress, wildcards,
};

/// Play every possible game against a dump, grade it, and say what is wrong with it
///
/// The games go through the emulated circuit. The verdict is perfect, unbeaten (it misses a win)
/// or faulty (it loses or stalls, or the board has a problem). The exit code is 1 if any dump is
/// faulty or differs from --against, and 2 if any cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts verify dump.bin
  noughts verify dump.hex --against classic.bin
  noughts verify class/*.bin --first human --json
  noughts verify class/* --csv > marks.csv")]
pub(crate) struct Args {
    /// The dumps, in any format, or tables in CSV, or lists of rules; - is standard input, and * and ? are wildcards
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Who starts the games
    #[arg(long, value_name = "WHO", value_enum, default_value_t = Sides::Both, ignore_case = true)]
    first: Sides,

    /// The image that the dumps should equal [default: the nearest built-in one, if any is close]
    #[arg(long, value_name = "REFERENCE")]
    against: Option<PathBuf>,

    /// Show every finding, not only the first few
    #[arg(long)]
    all: bool,

    /// Print one line of JSON for each file, with every finding
    #[arg(long)]
    json: bool,

    /// Print only a mark sheet for a spreadsheet, with the best file first
    #[arg(long, conflicts_with_all = ["json", "all"])]
    csv: bool,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    circuit: CircuitArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sides {
    Human,
    Machine,
    Both,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    let inputs = args.files.iter().chain(&args.against).map(PathBuf::as_path);
    if inputs.chain([args.circuit.board.path()]).filter(|it| files::is_standard(it)).count() > 1 {
        bail!("standard input can be read only once");
    }
    let board = args.circuit.board.board(files)?;
    let reference = args.against.as_deref().map(|path| read_reference(files, path, board));
    let reference = reference.transpose()?;
    let paths: Vec<_> = args.files.iter().flat_map(|it| wildcards::expand(it)).collect();
    let has_summary = paths.len() > 1 && !args.json && !args.csv;
    let (mut status, mut summary, mut marks) = (Status::Fine, Vec::new(), Vec::new());
    // Every file counts towards the exit code, whether or not anyone is still reading.
    for path in &paths {
        let read = wildcards::check(path).and_then(|()| args.read.fit(files, path, board));
        let (report, mut printed) = match read {
            Ok((dump, fit)) => {
                let is_named = args.circuit.board.named().is_some();
                let setup =
                    args.circuit.setup(board, args.encoding.apply(fit.clone(), is_named))?;
                let subject = Subject { path, dump, fit, setup, reference: reference.as_ref() };
                let graded = Graded {
                    report: examine(&subject, args.first)?,
                    differing: subject.differing(),
                };
                let printed = if args.csv { Ok(()) } else { print(args, &subject, &graded) };
                (Ok(graded), printed)
            }
            Err(error) => {
                (Err(output::printable(error.root_cause())), print_unreadable(args, path, &error))
            }
        };
        if has_summary {
            printed = printed.and_then(|()| Ok(writeln!(output::stdout())?));
            summary.push(text::Line::new(files::input_name(path), report.as_ref().ok()));
        }
        let earned = report.as_ref().map_or(Status::Unusable, Graded::status);
        marks.extend(args.csv.then(|| (files::input_name(path), report)));
        status = status.max(output::conclude(earned, printed)?);
    }
    let printed = match has_summary {
        true => text::print_summary(&summary),
        false if args.csv => marks::print(&mut marks),
        false => Ok(()),
    };
    output::conclude(status, printed.map_err(Into::into))
}

fn examine(
    Subject { dump, fit, setup, reference, .. }: &Subject<'_>,
    sides: Sides,
) -> anyhow::Result<Report> {
    let first = match sides {
        Sides::Human => Some(Player::Human),
        Sides::Machine => Some(Player::Machine),
        Sides::Both => None,
    };
    ensure_can_start(setup, first.unwrap_or_default())?;
    let exam = fit.exam(setup, Some(dump));
    // What lies beyond the end of a smaller memory is no difference.
    let mut against = reference.map(|it| it.image.clone());
    if let Some(reference) = &mut against {
        let beyond =
            (capacity(setup.board)..Address::COUNT).filter_map(|at| Address::new(at as u32));
        beyond.for_each(|address| reference.set(address, setup.image.byte(address)));
    }
    let exam = exam.with_first(first).with_reference(against.as_ref());
    Ok(progress::show("Playing every game", || machine::verify::examine(setup, &exam))?)
}

/// A file's report, and how many of its bytes differ from `--against`, if that was given.
struct Graded {
    report: Report,
    differing: Option<usize>,
}

impl Graded {
    fn status(&self) -> Status {
        if self.difference().is_some() { Status::Failed } else { self.report.verdict().into() }
    }

    fn difference(&self) -> Option<String> {
        let bytes =
            count(self.differing.filter(|&bytes| bytes > 0)?, "byte differs", "bytes differ");
        Some(format!("{bytes} from the reference"))
    }

    /// What follows the verdict on the report's first line.
    fn summary(&self) -> String {
        match self.difference() {
            Some(difference) => format!("{}; {difference}", self.report.summary()),
            None => self.report.summary(),
        }
    }
}

/// A file that has been read, and the machine that it was put in.
struct Subject<'a> {
    path: &'a Path,
    dump: Dump,
    fit: Fit,
    setup: Setup,
    reference: Option<&'a Fit>,
}

impl Subject<'_> {
    fn differing(&self) -> Option<usize> {
        let [dump, reference] =
            [&self.fit, self.reference?].map(|fit| fit.chip(self.setup.board, &fit.image));
        Some(dump.iter().zip(&reference).filter(|(read, right)| read != right).count())
    }

    /// How many bytes differ from the reference in the half of a 512 KiB chip that the report leaves out.
    fn differing_elsewhere(&self) -> usize {
        let reference = self.reference.filter(|_| capacity(self.setup.board) > Address::COUNT);
        reference.map_or(0, |it| self.fit.other_half().differing(it.other_half()))
    }

    /// The checksum of what the memory holds, as a device programmer would show it.
    fn crc32(&self) -> u32 {
        crc32fast::hash(&self.fit.chip(self.setup.board, &self.fit.image))
    }
}

fn print(args: &Args, subject: &Subject<'_>, graded: &Graded) -> anyhow::Result<()> {
    let replay = Replay::new(
        subject,
        args.read.options(),
        args.circuit.board.named(),
        args.against.as_deref(),
    );
    if args.json {
        output::json(&json::Verified::new(subject, graded, &replay))
    } else {
        Ok(text::print(subject, graded, &replay, args.all)?)
    }
}

fn print_unreadable(args: &Args, path: &Path, error: &anyhow::Error) -> anyhow::Result<()> {
    output::failure(error);
    if args.json { output::json(&json::Unreadable::new(path, error)) } else { Ok(()) }
}

/// All that is worth saying beside the diagnosis. A note's second line is the flag or the command
/// that acts on it.
fn notes(subject: &Subject<'_>, report: &Report, replay: &Replay) -> Vec<Vec<String>> {
    let out_of_turn = (!report.defects.wrong_lamps.is_empty() && needs_one_sided_table(subject.setup.board)).then(|| {
        vec![
            "This board reads its memory on the human's turn too, so its table must hold only the games that the human starts.".to_owned(),
            format!("For the classic image that suits it, run {}", replay.build()),
        ]
    });
    let report = &report.image;
    let advice = |hint: &Hint| match hint {
        Hint::OneSided { first, .. } => Some(format!("To test only those, use --first {first}.")),
        Hint::OtherEncoding { encoding: Encoding::OneHot, .. } => Some(
            "This board has no adapter for that. To fit one, use --encoding one-hot.".to_owned(),
        ),
        Hint::OtherEncoding { encoding, .. } => {
            Some(format!("To read it so, use --encoding {encoding}."))
        }
        Hint::OtherBank { bank, .. } => Some(format!("To grade that one, use --bank {bank}.")),
        Hint::OtherHalf { .. } | Hint::NotLaidOut { .. } => {
            Some(format!("For the classic image that suits it, run {}", replay.build()))
        }
        _ => None,
    };
    let board_file = rewired_board(subject.setup.board, &report.diagnosis)
        .map(|_| format!("For a board file that plays it, run {}", replay.export_board()));
    let smaller_chip = (report.diagnosis.iter())
        .any(|it| matches!(it, Diagnosis::Short { length, size, .. } if [2 * length, *size] == [Address::COUNT; 2]))
        .then(|| "If the chip is a 128 KiB one, name it, as in --chip 27C010.".to_owned());
    let elsewhere = subject.differing_elsewhere();
    let other_half = (elsewhere > 0).then(|| {
        let bytes = if elsewhere == 1 { "byte differs" } else { "bytes differ" };
        format!("In the chip's other half, {elsewhere} {bytes} from the reference.")
    });
    let says_equal = |hint: &Hint| {
        matches!(hint, Hint::Compared { differing: 0, .. } | Hint::Unmatched { differing: 0, .. })
    };
    let hints = report.hints.iter().filter(|hint| elsewhere == 0 || !says_equal(hint));
    let adapter = (report.encoding == Encoding::OneHot).then(|| {
        "It was played through a one-hot adapter. To test a board that has none, use --encoding tile.".to_owned()
    });
    let others = [adapter, other_half, smaller_chip, board_file].into_iter().flatten();
    hints
        .map(|hint| [hint.to_string()].into_iter().chain(advice(hint)).collect())
        .chain(out_of_turn)
        .chain(others.map(|note| vec![note]))
        .collect()
}
