//! `noughts diff`.

use std::path::PathBuf;

use anyhow::{anyhow, bail};
use game::{Position, Tile, Value};
use machine::Fit;
use rom::{
    StoredTable,
    diff::{self, Change, Effect, Entry},
};
use serde_json::json;

use crate::{
    board_args::BoardArgs,
    files::{self, Files},
    image_args::{EncodingArgs, ReadArgs, warn_of_fit},
    output::{self, ADDRESS, BAD, BYTE, FAINT, GOOD, STRONG, Status, say},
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
        let fit = fit.with_encoding(args.encoding.encoding, args.board.named().is_some());
        let layout = board.table_layout(fit.encoding).map_err(|reason| {
            anyhow!("no table can be read from this board's chip ({reason}): leave --board out")
        })?;
        Ok((fit.with_rest_of(&dump, args.read.has_bank()), layout, fit.encoding.to_string()))
    };
    let sides = [read(&args.a)?, read(&args.b)?];
    let [a, b] = sides.each_ref().map(|(image, layout, _)| StoredTable { image, layout });
    let changes = diff::compare(a, b);
    let encodings = sides.map(|(.., encoding)| encoding);
    if args.json {
        output::json(&report(args, &encodings, &changes));
    } else {
        print(args, &encodings, &changes);
    }
    Ok(if changes.is_empty() { Status::Fine } else { Status::Failed })
}

fn with_effect(changes: &[Change], effect: Effect) -> impl Iterator<Item = &Change> {
    changes.iter().filter(move |change| change.effect == effect)
}

fn print(args: &Args, encodings: &[String; 2], changes: &[Change]) {
    let (a, b) = (files::input_name(&args.a), files::input_name(&args.b));
    match changes.len() {
        0 => return say!("{a} and {b} hold the same image."),
        1 => say!("1 byte differs from {a} to {b}."),
        bytes => say!("{bytes} bytes differ from {a} to {b}."),
    }
    if encodings[0] != encodings[1] {
        say!("The encoding changes from {} to {}.", encodings[0], encodings[1]);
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
        say!("\n{style}{count} {heading}{style:#}");
        let shown = if args.all { count } else { SHOWN };
        for change in with_effect(changes, effect).take(shown) {
            say!("{}", row(change));
        }
        if count > shown {
            say!("  and {} more (--all lists them)", count - shown);
        }
    }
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

fn report(args: &Args, encodings: &[String; 2], changes: &[Change]) -> serde_json::Value {
    let count = |effect| with_effect(changes, effect).count();
    let entry = |entry: Entry| {
        let tile = entry.tile.map(Tile::number);
        json!({ "byte": entry.byte, "tile": tile, "result": result(entry), "reached": entry.reached })
    };
    let change = |change: &Change| {
        json!({
            "address": change.address,
            "board": change.position.map(Position::cells),
            "effect": change.effect.to_string(),
            "a": entry(change.a),
            "b": entry(change.b),
        })
    };
    json!({
        "a": { "file": args.a.to_string_lossy(), "encoding": encodings[0] },
        "b": { "file": args.b.to_string_lossy(), "encoding": encodings[1] },
        "worse": count(Effect::Worse),
        "better": count(Effect::Better),
        "equally_good": count(Effect::EquallyGood),
        "never_reached": count(Effect::NeverReached),
        "changes": changes.iter().map(change).collect::<Vec<_>>(),
    })
}
