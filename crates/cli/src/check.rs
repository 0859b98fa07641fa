//! `noughts check`.

use std::path::PathBuf;

use board::{Board, BoardError, Check};
use chip::{PathStep, Problem, Timing};
use machine::{Fit, Rig, verify::Defects};
use rom::Encoding;
use serde_json::{Value, json};
use strings::count;
use table::Strategy;

use crate::{
    board_args,
    files::{Files, input_name},
    output::{self, BAD, CAUTION, FAINT, GOOD, Status, omitting, say},
    progress,
};

/// Look for what would keep a board from working, before it is built
///
/// It checks the wiring, the voltages and currents, the timing, power-on and switch bounce. A problem
/// fails with typical parts, and makes the exit code 1. A risk usually works, but is outside the datasheets.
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

/// All that is found.
struct Findings {
    problems: Vec<Problem>,
    risks: Vec<Problem>,
    timing: Option<Timing>,
    notes: Vec<String>,
    /// Why the board cannot be played, if it cannot. Only its wiring has then been checked.
    refusal: Option<BoardError>,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    let board = board_args::described(files, &args.board)?;
    let found = progress::show("Checking the board", || Findings::of(board));
    if args.json {
        output::json(&found.json());
    } else {
        found.print(&input_name(&args.board));
    }
    Ok(if found.problems.is_empty() { Status::Fine } else { Status::Failed })
}

impl Findings {
    fn of(board: Board) -> Self {
        let Check { problems, risks, .. } = board.check().clone();
        let mut found =
            Self { problems, risks, timing: None, notes: board.check().notes(), refusal: None };
        let rig = match Rig::new(board) {
            Ok(rig) => rig,
            Err(refusal) => return Self { refusal: Some(refusal), ..found },
        };
        let (fit, misfit) = Fit::of_table(&rig, &rig.table(Strategy::Classic), Encoding::Tile);
        let setup = fit.into_setup(rig);
        let defects = Defects::of_board(&setup);
        if misfit.is_none() {
            found.problems = defects.problems.into_iter().map(|(problem, _)| problem).collect();
        } else {
            // What it makes of an image that is not meant for it proves nothing.
            found.problems = defects.lasting().cloned().collect();
            let note = "No built-in image suits this board, so power-on and bounce were not tried. `noughts verify` tries them.";
            found.notes.extend(found.problems.is_empty().then(|| note.to_owned()));
        }
        Self { risks: defects.risks, timing: setup.timing(), ..found }
    }

    fn json(&self) -> Value {
        let step = |it: &PathStep| json!({ "part": it.part, "pin": it.pin, "net": it.net, "what": it.what, "ns": it.time.nanos() });
        let timing = self.timing.as_ref().map(|timing| {
            json!({
                "guaranteed_hz": timing.guaranteed.hertz(),
                "cycles": timing.half_cycles as f64 / 2.0,
                "path": timing.path.iter().map(step).collect::<Value>(),
            })
        });
        let [problems, risks] = [&self.problems, &self.risks]
            .map(|all| all.iter().map(problem_json).collect::<Value>());
        json!({ "problems": problems, "risks": risks, "timing": timing, "notes": self.notes })
    }

    fn print(&self, name: &str) {
        let problems = match self.problems.len() {
            0 => format!("{GOOD}no problems found{GOOD:#}"),
            problems => format!("{BAD}{}{BAD:#}", count(problems, "problem", "problems")),
        };
        match self.risks.len() {
            0 => say!("{name}: {problems}"),
            risks => {
                say!("{name}: {problems}; {CAUTION}{}{CAUTION:#}", count(risks, "risk", "risks"))
            }
        }
        for problem in &self.problems {
            say!("  {BAD}{:<14}{BAD:#}  {problem}", problem.kind);
        }
        for risk in &self.risks {
            say!("  {CAUTION}{:<14}{CAUTION:#}  {risk}", "risk");
        }
        if let Some(timing) =
            self.timing.as_ref().filter(|_| self.risks.iter().all(|it| it.kind != "clock"))
        {
            say!("  The datasheets guarantee a clock of {}. {timing}", timing.guaranteed);
        }
        for note in &self.notes {
            say!("{FAINT}  {note}{FAINT:#}");
        }
        if let Some(cause) = &self.refusal {
            say!("It cannot be played yet: {cause}.");
        }
    }
}

pub(crate) fn problem_json(problem: &Problem) -> Value {
    let also = problem.also.iter().map(|(part, pin)| json!({ "part": part, "pin": pin }));
    let object = json!({
        "kind": problem.kind,
        "part": problem.part,
        "pin": problem.pin,
        "net": problem.net,
        "also": also.collect::<Value>(),
        "text": problem.to_string(),
    });
    omitting(&["net", "also"], object)
}
