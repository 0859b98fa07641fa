//! `noughts verify`.

mod json;
mod replay;
mod text;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use game::Player;
use machine::Setup;
use rom::{
    Image,
    format::{Dump, ReadOptions},
    grade::Verdict,
    report::{Exam, Report},
};

use self::replay::Replay;
use crate::{
    circuit::CircuitArgs,
    files::{self, EncodingArgs, ReadArgs},
    output::{self, Status},
};

/// Play every possible game against a dump, grade it, and say what is wrong with it
///
/// The games go through the emulated circuit. The verdict is perfect, unbeaten (it misses a win)
/// or faulty (it loses or stalls). The exit code is 1 if any dump is faulty, and 2 if any cannot
/// be read.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts verify dump.bin
  noughts verify dump.hex --against classic.bin
  noughts verify class/*.bin --first human --json")]
pub(crate) struct Args {
    /// The dumps, in any format; - is standard input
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

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    if args.files.iter().chain(&args.against).filter(|path| files::is_standard(path)).count() > 1 {
        bail!("standard input can be read only once");
    }
    let reference = args.against.as_deref().map(read_reference).transpose()?;
    let mut status = Status::Fine;
    let printed = verify_all(args, reference.as_ref(), &mut status);
    output::conclude(status, printed)
}

/// Reports on each file. `status` is raised before each report, in case that cannot be printed.
fn verify_all(args: &Args, against: Option<&Image>, status: &mut Status) -> anyhow::Result<()> {
    let has_summary = args.files.len() > 1 && !args.json;
    let mut summary = Vec::new();
    for path in &args.files {
        let report = match args.read.read(path) {
            Ok(dump) => {
                let setup =
                    args.circuit.setup(dump.image().clone(), args.encoding.of(dump.image()))?;
                let report = examine(&setup, &dump, args.first, against)?;
                if report.verdict == Verdict::Faulty {
                    *status = Status::Failed.max(*status);
                }
                print(args, path, &dump, &setup, &report)?;
                Some(report)
            }
            Err(error) => {
                *status = Status::Unusable;
                output::error(format_args!("{error:#}"));
                if args.json {
                    output::json(&json::Unreadable::new(path, &error))?;
                }
                None
            }
        };
        if has_summary {
            writeln!(output::stdout())?;
            summary.push(text::Line::new(files::input_name(path), report.as_ref()));
        }
    }
    if has_summary {
        text::print_summary(&summary)?;
    }
    Ok(())
}

/// `--bank` and `--input-format` describe the dumps, so the reference is read without them.
fn read_reference(path: &Path) -> anyhow::Result<Image> {
    let dump = files::read(path, ReadOptions::default()).context("--against")?;
    for note in dump.warnings() {
        output::warning(format_args!("{}: {note}", files::input_name(path)));
    }
    Ok(dump.image().clone())
}

fn examine(
    setup: &Setup,
    dump: &Dump,
    sides: Sides,
    against: Option<&Image>,
) -> anyhow::Result<Report> {
    let first = match sides {
        Sides::Human => Some(Player::Human),
        Sides::Machine => Some(Player::Machine),
        Sides::Both => None,
    };
    let exam = Exam::new(&setup.image, setup.encoding);
    let exam = exam.with_first(first).with_reference(against).with_file(dump);
    Ok(machine::verify::examine(setup, &exam)?)
}

fn print(
    args: &Args,
    path: &Path,
    dump: &Dump,
    setup: &Setup,
    report: &Report,
) -> anyhow::Result<()> {
    let replay = Replay::new(path, dump, args.read.options(), setup);
    if args.json {
        output::json(&json::Verified::new(path, dump, report, &replay))
    } else {
        Ok(text::print(&files::input_name(path), dump, report, &replay, args.all)?)
    }
}
