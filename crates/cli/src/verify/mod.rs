//! `noughts verify`.

mod json;
mod replay;
mod text;

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use anyhow::bail;
use game::Player;
use machine::{
    Fit, Rig, Setup, marks, rewired_board,
    verify::{Report, examine},
};
use rom::{
    Encoding, Image,
    format::{Dump, ReadError, write_work},
    report::{Grader, Hint, Remedy},
};
use serde_json::json;
use strings::count;
use table::Work;

use crate::{
    circuit::{CircuitArgs, ensure_can_start},
    files::{self, Files},
    image_args::{EncodingArgs, ReadArgs, read_reference, warn_of_fit},
    output::{self, Status, say},
    program, progress, wildcards,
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
  noughts verify --program \"python3 player.py\"
  noughts verify class/* --csv > marks.csv")]
pub(crate) struct Args {
    /// The dumps, in any format, or tables in CSV, or lists of rules; - is standard input, and * and ? are wildcards
    #[arg(required_unless_present = "program", value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A program to ask for its table, as `build --program` does; may be repeated
    #[arg(long, value_name = "COMMAND")]
    program: Vec<String>,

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

impl Sides {
    fn only(self) -> Option<Player> {
        match self {
            Self::Human => Some(Player::Human),
            Self::Machine => Some(Player::Machine),
            Self::Both => None,
        }
    }
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    let inputs = args.files.iter().chain(&args.against).map(PathBuf::as_path);
    if inputs.chain([args.circuit.board.path()]).filter(|it| files::is_standard(it)).count() > 1 {
        bail!("standard input can be read only once");
    }
    let board = args.circuit.board.board(files)?;
    let reference = args.against.as_deref().map(|path| read_reference(files, path, &board));
    let reference = reference.transpose()?;
    let named = args.files.iter().flat_map(|it| wildcards::expand(it)).map(Source::File);
    let sources: Vec<_> = named.chain(args.program.iter().cloned().map(Source::Program)).collect();
    let has_summary = sources.len() > 1 && !args.json && !args.csv;
    let (mut status, mut reasons, mut marks) = (Status::Fine, Vec::new(), Vec::new());
    for source in &sources {
        let name = files::input_name(source.path());
        match source.read(args, files, &board) {
            Ok(dump) => {
                let graded = grade(args, &board, source, dump, reference.as_ref())?;
                if args.json {
                    output::json(&json::report(&graded));
                } else if !args.csv {
                    text::print(&graded);
                }
                status = status.max(graded.status());
                reasons.push(text::reason(&graded));
                let file = (&graded.dump, &graded.fit);
                marks.push(marks::Entry::new(name, file, &graded.report, graded.difference()));
            }
            Err(error) => {
                output::failure(&error);
                if args.json {
                    let file = source.path().to_string_lossy();
                    output::json(&json!({ "file": file, "error": format!("{error:#}") }));
                }
                status = Status::Unusable;
                reasons.push(String::new());
                let author = error.downcast_ref::<ReadError>().and_then(|it| it.author.clone());
                let cause = output::causes(&error).join(". ");
                marks.push(marks::Entry::unreadable(name, author, &cause));
            }
        }
        if has_summary {
            say!("");
        }
    }
    if has_summary {
        text::print_summary(&marks, &reasons);
    } else if args.csv {
        output::raw(marks::csv(&marks));
    }
    Ok(status)
}

/// Where a dump comes from.
enum Source {
    File(PathBuf),
    /// A command, whose answers make a table.
    Program(String),
}

impl Source {
    fn path(&self) -> &Path {
        match self {
            Self::File(path) => path,
            Self::Program(command) => Path::new(command),
        }
    }

    fn read(&self, args: &Args, files: &mut Files, board: &Rig) -> anyhow::Result<Dump> {
        match self {
            Self::File(path) => {
                wildcards::check(path).and_then(|()| args.read.read_quietly(files, path))
            }
            Self::Program(command) => {
                let table = program::table(command, board, args.first.only())?;
                Ok(Dump::parse(write_work(&Work::Hand(table)).as_bytes(), Default::default())?)
            }
        }
    }
}

/// Unless a bank or a chip is named, the board might read any bank of a file, so each one must pass.
fn grade<'a>(
    args: &'a Args,
    board: &Rig,
    source: &'a Source,
    dump: Dump,
    reference: Option<&Image>,
) -> anyhow::Result<Graded<'a>> {
    let (has_bank, first) = (args.read.has_bank(), args.first.only());
    let names_board = args.circuit.board.named().is_some();
    let names_chip = args.circuit.board.chip.is_some();
    let whole = Fit::new(board, &dump, has_bank);
    let banks = if names_chip { None } else { whole.banks(board, &dump) };
    let is_worst_bank = banks.is_some();
    warn_of_fit(source.path(), &whole, !is_worst_bank);
    let is_sized = has_bank || names_chip || names_board;
    let differing =
        reference.map(|it| differing(&whole.with_rest_of(&dump, has_bank), it, is_sized));
    let reference = reference.map(|image| image.repeated_to(board.capacity()));
    let mut graded = Vec::new();
    for (dump, fit) in banks.unwrap_or(vec![(dump, whole)]) {
        let encoded = fit.clone().with_encoding(args.encoding.encoding, names_board);
        let setup = args.circuit.setup(board, encoded)?;
        ensure_can_start(&setup, first.unwrap_or_default())?;
        let grader =
            Grader { first, reference: reference.as_ref(), ..fit.grader(&setup, Some(&dump)) };
        let report = progress::show("Playing every game", || examine(&setup, &grader))?;
        graded.push(Graded { args, source, dump, fit, setup, report, differing, is_worst_bank });
    }
    let worst = graded.into_iter().min_by_key(|graded| Reverse(graded.report.verdict()));
    Ok(worst.expect("a file has at least one bank"))
}

/// How many bytes differ. The shorter is repeated, as a chip is that is read as a larger one. If the
/// chip `is_sized` by a flag, what only the longer has is no difference.
fn differing(dump: &Image, reference: &Image, is_sized: bool) -> usize {
    let [shorter, longer] =
        [usize::min, usize::max].map(|pick| pick(dump.size(), reference.size()));
    let size = if is_sized { shorter } else { longer };
    dump.repeated_to(size).differing(&reference.repeated_to(size))
}

/// A file that has been read, the machine that it was put in, and how it did.
struct Graded<'a> {
    args: &'a Args,
    source: &'a Source,
    dump: Dump,
    fit: Fit,
    setup: Setup,
    report: Report,
    /// How many of its bytes differ from `--against`, if that was given.
    differing: Option<usize>,
    /// Whether every bank of the file was graded, and this is the one that did worst.
    is_worst_bank: bool,
}

impl Graded<'_> {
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

/// All that is worth saying beside the diagnosis. A note's second line is the flag or the command
/// that acts on it.
fn notes(graded: &Graded<'_>) -> Vec<Vec<String>> {
    let (report, rig) = (&graded.report.image, &graded.setup.rig);
    let rebuild = format!("For the classic image that suits it, run {}", replay::build(graded));
    let advice = |remedy| match remedy {
        Remedy::First(first) => format!("To test only those, use --first {first}."),
        Remedy::Encoding(Encoding::OneHot) => {
            "This board has no adapter for that. To fit one, use --encoding one-hot.".to_owned()
        }
        Remedy::Encoding(encoding) => format!("To read it so, use --encoding {encoding}."),
        Remedy::Bank(bank) => format!("To grade that one, use --bank {bank}."),
        Remedy::Wheel => "To grade it on such a machine, use --board static.".to_owned(),
        Remedy::Rebuild => rebuild.clone(),
    };
    let mut notes = Vec::new();
    for Hint { text, remedy } in &report.hints {
        // The report compares only the 256 KiB that it grades.
        if text != Hint::EQUAL || graded.difference().is_none() {
            notes.push([text.clone()].into_iter().chain(remedy.map(advice)).collect());
        }
    }
    if graded.is_worst_bank {
        let bank = graded.dump.bank();
        notes.push(vec![
            format!("The file's banks differ, so each was graded. This is bank {bank}, and none did worse."),
            "To grade only one, use --bank, or name the chip that it was read from with --chip.".to_owned(),
        ]);
    }
    if !graded.report.defects.wrong_lamps.is_empty() && rig.needs_one_sided_table() {
        let cause = "This board reads its memory on the human's turn too, so its table must hold only the games that the human starts.";
        notes.push(vec![cause.to_owned(), rebuild]);
    }
    let mut note = |text: &str| notes.push(vec![text.to_owned()]);
    if matches!(graded.source, Source::Program(_)) && !report.findings.is_empty() {
        note(&format!("To replay these games, first run {}", replay::build_program(graded)));
    }
    if report.encoding == Encoding::OneHot {
        note(
            "It was played through a one-hot adapter. To test a board that has none, use --encoding tile.",
        );
    }
    let is_half =
        graded.dump.short_length() == Some(Image::BANK / 2) && rig.capacity() == Image::BANK;
    if is_half && report.diagnosis.iter().any(|cause| cause.kind == "short") {
        note("If the chip is a 128 KiB one, name it, as in --chip 27C010.");
    }
    if rewired_board(rig, &report.diagnosis).is_some() {
        note(&format!(
            "For a board file that is wired to match, run {}",
            replay::export_board(graded)
        ));
    }
    // An input that was passed as harmless may be why the lamps are unknown.
    if report.totals().stalls > 0 {
        rig.board().check().loose_inputs.iter().for_each(|text| note(text));
    }
    notes
}
