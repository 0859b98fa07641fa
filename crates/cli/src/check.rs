//! `noughts check`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use board::Board;
use chip::Problem;
use serde_json::{Value, json};

use crate::{
    board_args,
    files::{Files, input_name},
    output::{self, BAD, FAINT, GOOD, Status},
};

/// Look for mistakes in a board's wiring, before it is built
///
/// It finds inputs that float, outputs that fight, ICs with no power, a memory that is missing or
/// not set to be read, and parts that have no model. The exit code is 1 if there are any.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts check mine.toml
  noughts check mine.kicad_pcb --json")]
pub(crate) struct Args {
    /// A board file, a KiCad .kicad_pcb or .net, or a built-in board
    board: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    let described = board_args::described(files, &args.board)?;
    let (problems, notes) = (described.check().problems.clone(), described.check().notes());
    let printed = if args.json {
        let problems: Value = problems.iter().map(problem_json).collect();
        output::json(&json!({ "problems": problems, "notes": notes }))
    } else {
        print(&input_name(&args.board), described, &problems).map_err(Into::into)
    };
    output::conclude(if problems.is_empty() { Status::Fine } else { Status::Failed }, printed)
}

fn print(name: &str, described: Board, problems: &[Problem]) -> io::Result<()> {
    let mut out = output::stdout();
    match problems.len() {
        0 => writeln!(out, "{name}: {GOOD}no problems found{GOOD:#}")?,
        1 => writeln!(out, "{name}: {BAD}1 problem{BAD:#}")?,
        count => writeln!(out, "{name}: {BAD}{count} problems{BAD:#}")?,
    }
    for problem in problems {
        writeln!(out, "  {:<14}  {problem}", problem.kind)?;
    }
    for note in described.check().notes() {
        writeln!(out, "{FAINT}  {note}{FAINT:#}")?;
    }
    match described.compile() {
        Err(cause) => writeln!(out, "It cannot be played yet: {cause}."),
        Ok(_) => Ok(()),
    }
}

pub(crate) fn problem_json(problem: &Problem) -> Value {
    let mut object = json!({ "kind": problem.kind, "part": problem.part, "pin": problem.pin });
    if let Some(net) = &problem.net {
        object["net"] = net.as_str().into();
    }
    object["text"] = problem.to_string().into();
    object
}
