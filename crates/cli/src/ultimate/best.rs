//! `noughts ultimate best`.

use std::{io::Write, time::Duration};

use anyhow::{Context, ensure};
use game::Value;
use serde::Serialize;
use ultimate::{Eprom, Limits, Line, Move, Random, Reply, Search};

use super::{
    Opening,
    players::{Computer, Strength},
    result, spell,
};
use crate::output::{self, FAINT, STRONG};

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

/// Whichever part is `None` adds no keys.
#[derive(Serialize)]
struct Report {
    #[serde(rename = "move")]
    played: String,
    proven: Option<&'static str>,
    #[serde(flatten)]
    view: Option<View>,
    #[serde(flatten)]
    effort: Option<Effort>,
    #[serde(flatten)]
    lookup: Option<Lookup>,
}

#[derive(Serialize)]
struct View {
    plies: Option<u8>,
    outlook: f32,
    line: Vec<String>,
}

#[derive(Serialize)]
struct Effort {
    depth: u8,
    nodes: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moves: Vec<Report>,
}

#[derive(Serialize)]
struct Lookup {
    address: u32,
    byte: u8,
    fallback: Option<String>,
    explanation: String,
}

impl Report {
    fn of_move(played: Move) -> Self {
        Self { played: played.to_string(), proven: None, view: None, effort: None, lookup: None }
    }

    fn of_line(line: &Line) -> Self {
        let (proven, plies) = match line.score().proven() {
            Some(Value::Win(plies)) => (Some("win"), Some(plies)),
            Some(Value::Draw) => (Some("draw"), None),
            Some(Value::Loss(plies)) => (Some("loss"), Some(plies)),
            None => (None, None),
        };
        let view = View {
            plies,
            outlook: (line.score().outlook() * 1000.0).round() / 1000.0,
            line: line.moves().iter().map(Move::to_string).collect(),
        };
        Self { proven, view: Some(view), ..Self::of_move(line.first()) }
    }

    fn of_search(search: &Search, all: bool) -> Self {
        let moves = search.lines().iter().filter(|_| all).map(Self::of_line).collect();
        let effort = Effort { depth: search.depth(), nodes: search.nodes(), moves };
        Self { effort: Some(effort), ..Self::of_line(search.best()) }
    }

    fn of_reply(reply: &Reply) -> Self {
        let lookup = Lookup {
            address: reply.address.value(),
            byte: reply.byte,
            fallback: reply.fallback.map(|fallback| fallback.to_string()),
            explanation: reply.to_string(),
        };
        Self { lookup: Some(lookup), ..Self::of_move(reply.played) }
    }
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
            (Report::of_search(&search, args.all), table(&search))
        }
        Computer::Eprom => {
            let reply = Eprom::new().choose(&position).with_context(over)?;
            (Report::of_reply(&reply), format!("{STRONG}{}{STRONG:#}  {reply}", reply.played))
        }
        Computer::Random => {
            let next = Random::new(seed).choose(&position).with_context(over)?;
            (Report::of_move(next), next.to_string())
        }
    };
    if args.json { output::json(&report) } else { Ok(writeln!(output::stdout(), "{text}")?) }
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
