//! `noughts diff`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{anyhow, bail};
use game::{Position, Tile, Value};
use machine::Fit;
use rom::{
    StoredTable,
    diff::{self, Change, Effect, Entry},
};
use serde::Serialize;

use crate::{
    board_args::BoardArgs,
    files::{self, Files},
    image_args::{EncodingArgs, ReadArgs, warn_of_fit},
    output::{self, ADDRESS, BAD, BYTE, FAINT, GOOD, STRONG, Status},
};

/// How many changes of each effect are listed without `--all`.
const SHOWN: usize = 10;

/// Compare two images, as positions and moves
///
/// Each byte of B that differs from A is worse, better, equally good, or never reached in any game
/// against B. The exit code is 0 if the images are the same, and 1 if they differ.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts diff classic.bin dump.hex
  noughts diff mine.bin dump.hex --board mine.toml")]
pub(crate) struct Args {
    /// The image to compare with; - is standard input
    a: PathBuf,

    /// The image to judge; - is standard input
    b: PathBuf,

    /// List every byte that differs, not only the first few of each sort
    #[arg(long)]
    all: bool,

    /// Print one JSON object, with every byte that differs
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    board: BoardArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    if files::is_standard(&args.a) && files::is_standard(&args.b) {
        bail!("standard input can be only one of the two images");
    }
    let board = args.board.board_with_warnings(files)?;
    let mut read = |path| -> anyhow::Result<_> {
        let dump = args.read.read_quietly(files, path)?;
        let fit = Fit::new(&board, &dump, args.read.has_bank());
        warn_of_fit(path, &fit, false);
        let fit = args.encoding.apply(fit, args.board.named().is_some());
        let layout = board.table_layout(fit.encoding).map_err(|reason| {
            anyhow!("no table can be read from this board's chip ({reason}): leave --board out")
        })?;
        Ok((fit.with_rest_of(&dump, args.read.has_bank()), layout, fit.encoding.to_string()))
    };
    let sides = [read(&args.a)?, read(&args.b)?];
    let [a, b] = sides.each_ref().map(|(image, layout, _)| StoredTable { image, layout });
    let changes = diff::compare(a, b);
    let encodings = sides.map(|(.., encoding)| encoding);
    let printed = if args.json {
        output::json(&Json::new(args, encodings, &changes))
    } else {
        print(args, &encodings, &changes).map_err(Into::into)
    };
    output::conclude(if changes.is_empty() { Status::Fine } else { Status::Failed }, printed)
}

fn with_effect(changes: &[Change], effect: Effect) -> impl Iterator<Item = &Change> {
    changes.iter().filter(move |change| change.effect == effect)
}

fn print(args: &Args, encodings: &[String; 2], changes: &[Change]) -> io::Result<()> {
    let mut out = output::stdout();
    let (a, b) = (files::input_name(&args.a), files::input_name(&args.b));
    match changes.len() {
        0 => return writeln!(out, "{a} and {b} hold the same image."),
        1 => writeln!(out, "1 byte differs from {a} to {b}.")?,
        bytes => writeln!(out, "{bytes} bytes differ from {a} to {b}.")?,
    }
    if encodings[0] != encodings[1] {
        writeln!(out, "The encoding changes from {} to {}.", encodings[0], encodings[1])?;
    }
    for effect in Effect::ALL {
        let count = with_effect(changes, effect).count();
        if count == 0 {
            continue;
        }
        let (style, heading) = match effect {
            Effect::Worse => (BAD, "worse"),
            Effect::Better => (GOOD, "better"),
            Effect::EquallyGood => (STRONG, "equally good"),
            Effect::NeverReached => (FAINT, "never reached"),
        };
        writeln!(out, "\n{style}{count} {heading}{style:#}")?;
        let shown = if args.all { count } else { SHOWN };
        for change in with_effect(changes, effect).take(shown) {
            writeln!(out, "{}", row(change))?;
        }
        if count > shown {
            writeln!(out, "  and {} more (--all lists them)", count - shown)?;
        }
    }
    Ok(())
}

fn row(&Change { address, position, a, b, .. }: &Change) -> String {
    let board = position.map(Position::cells).unwrap_or_default();
    let moves = match position {
        None => "not a board".to_owned(),
        Some(position) if position.starter().is_none() => "not the machine's turn".to_owned(),
        Some(position) if b.reached && !a.reached => {
            format!("newly reached: {}", describe(position, b))
        }
        Some(_) if a.reached && !b.reached => "no longer reached".to_owned(),
        Some(position) => format!("{} → {}", describe(position, a), describe(position, b)),
    };
    let bytes = format!("{BYTE}{:02X}{BYTE:#} → {BYTE}{:02X}{BYTE:#}", a.byte, b.byte);
    format!("  {ADDRESS}{address:>6}{ADDRESS:#}  {board:<11}  {bytes}  {moves}")
}

fn describe(position: Position, entry: Entry) -> String {
    match entry.tile {
        None => "no move".to_owned(),
        Some(tile) if position.at(tile).is_some() => format!("tile {tile} (taken)"),
        Some(tile) => format!("tile {tile} ({})", result(entry).unwrap_or_default()),
    }
}

fn result(entry: Entry) -> Option<&'static str> {
    entry.value.map(|value| match value {
        Value::Win(_) => "win",
        Value::Draw => "draw",
        Value::Loss(_) => "loss",
    })
}

#[derive(Serialize)]
struct Json {
    a: JsonFile,
    b: JsonFile,
    worse: usize,
    better: usize,
    equally_good: usize,
    never_reached: usize,
    changes: Vec<JsonChange>,
}

#[derive(Serialize)]
struct JsonFile {
    file: String,
    encoding: String,
}

#[derive(Serialize)]
struct JsonChange {
    address: usize,
    board: Option<String>,
    effect: String,
    a: JsonEntry,
    b: JsonEntry,
}

#[derive(Serialize)]
struct JsonEntry {
    byte: u8,
    tile: Option<u8>,
    result: Option<&'static str>,
    reached: bool,
}

impl Json {
    fn new(args: &Args, [a, b]: [String; 2], changes: &[Change]) -> Self {
        let count = |effect| with_effect(changes, effect).count();
        let entry = |entry: Entry| JsonEntry {
            byte: entry.byte,
            tile: entry.tile.map(Tile::number),
            result: result(entry),
            reached: entry.reached,
        };
        let change = |change: &Change| JsonChange {
            address: change.address,
            board: change.position.map(Position::cells),
            effect: change.effect.to_string(),
            a: entry(change.a),
            b: entry(change.b),
        };
        Self {
            a: JsonFile { file: args.a.display().to_string(), encoding: a },
            b: JsonFile { file: args.b.display().to_string(), encoding: b },
            worse: count(Effect::Worse),
            better: count(Effect::Better),
            equally_good: count(Effect::EquallyGood),
            never_reached: count(Effect::NeverReached),
            changes: changes.iter().map(change).collect(),
        }
    }
}
