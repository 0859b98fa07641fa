//! `noughts ultimate best`.

use std::time::Duration;

use anyhow::{Context, ensure};
use game::Value;
use serde_json::json;
use ultimate::{Eprom, Limits, Line, Random, Search};

use super::{
    Opening,
    players::{Computer, Strength},
    result, spell,
};
use crate::output::{self, FAINT, STRONG, say, texts};

/// Choose a move, thinking for one second unless told otherwise
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts ultimate best 55 51 --time 50ms --json
  noughts ultimate best 55 51 --all --nodes 1000000
  noughts ultimate best 55 51 --player eprom")]
pub(super) struct Args {
    #[command(flatten)]
    opening: Opening,
    /// Who chooses
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    player: Computer,
    #[command(flatten)]
    strength: Strength,
    /// Have the search score every legal move
    #[arg(long)]
    all: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn line_json(line: &Line) -> serde_json::Value {
    let (proven, plies) = match line.score().proven() {
        Some(Value::Win(plies)) => (Some("win"), Some(plies)),
        Some(Value::Draw) => (Some("draw"), None),
        Some(Value::Loss(plies)) => (Some("loss"), Some(plies)),
        None => (None, None),
    };
    json!({
        "move": line.first().to_string(),
        "proven": proven,
        "plies": plies,
        "outlook": f64::from((line.score().outlook() * 1000.0).round()) / 1000.0,
        "line": texts(line.moves()),
    })
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(!args.all || args.player == Computer::Search, "--all needs --player search");
    let (position, seed) = (args.opening.replay()?.1, args.strength.seed());
    let over = || format!("the game is over: {}", result(&position).unwrap_or_default());
    let (report, text) = match args.player {
        Computer::Search => {
            let second = Limits::NONE.with_time(Duration::from_secs(1));
            let start = if args.all { Search::analysis } else { Search::new };
            let limits = args.strength.limits(seed).unwrap_or(second);
            let mut search = start(position, limits).with_context(over)?;
            crate::progress::show("Searching", || search.finish());
            let mut report = line_json(search.best());
            report["depth"] = search.depth().into();
            report["nodes"] = search.nodes().into();
            if args.all {
                report["moves"] = search.lines().iter().map(line_json).collect();
            }
            (report, table(&search))
        }
        Computer::Eprom => {
            let reply = Eprom::new().choose(&position).with_context(over)?;
            let report = json!({
                "move": reply.played.to_string(),
                "proven": null,
                "address": reply.address.value(),
                "byte": reply.byte,
                "fallback": reply.fallback.map(|fallback| fallback.to_string()),
                "explanation": reply.to_string(),
            });
            (report, format!("{STRONG}{}{STRONG:#}  {reply}", reply.played))
        }
        Computer::Random => {
            let next = Random::new(seed).choose(&position).with_context(over)?;
            (json!({ "move": next.to_string(), "proven": null }), next.to_string())
        }
    };
    if args.json {
        output::json(&report)
    } else {
        say!("{text}")
    }
    Ok(())
}

fn table(search: &Search) -> String {
    let width = search.lines().iter().map(|line| line.score().to_string().len()).max().unwrap_or(0);
    let row = |line: &Line| {
        let (first, score, replies) = (line.first(), line.score(), spell(&line.moves()[1..]));
        let then = if replies.is_empty() { replies } else { format!("  then {replies}") };
        format!("{STRONG}{first}{STRONG:#}  {score:>width$}{then}\n")
    };
    let rows: String = search.lines().iter().map(row).collect();
    format!("{rows}{FAINT}depth {}, {} positions{FAINT:#}", search.depth(), search.nodes())
}
