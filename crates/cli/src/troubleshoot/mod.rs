//! `noughts troubleshoot`.

mod dialogue;
mod text;

use anyhow::{anyhow, ensure};
use machine::troubleshoot::{Outlook, Pattern, Sighting, Troubleshooter};
use serde_json::{Value, json};

use crate::{
    board_args::BoardArgs,
    files::{self, Files},
    image_args::RomArgs,
    output::{self, Status, say, texts},
    progress,
};

/// Find the fault in a machine that you have built, from the lamps that it lights
///
/// It asks for one pattern of discs, or of presses, after another, and keeps the faults that would explain what
/// you saw: held nets, swaps within a bus, bridges between neighbouring pins, and sensors that are
/// all inverted or out of order. It takes the chip to hold the image, so verify a dump of that first. The exit code is 1 if no single fault fits.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts troubleshoot
  noughts troubleshoot --board mine.toml --rom dump.bin
  noughts troubleshoot --saw 64=5 --saw X7,X4,O5=2,3 --saw machine:0=none --json")]
pub(crate) struct Args {
    /// Discs and the lamps that they lit, in place of the dialogue; may be repeated
    ///
    /// The discs are an address or a list such as X7,X4,O5, after machine: if the FIRST switch was
    /// on. For buttons, give the presses in order: P7,P4. The lamps are a list of tiles, or none.
    #[arg(long, value_name = "DISCS=LAMPS")]
    saw: Vec<Sighting>,

    /// Print one JSON object, in place of the dialogue
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: BoardArgs,

    #[command(flatten)]
    rom: RomArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    let is_dialogue = args.saw.is_empty() && !args.json;
    let takes_input =
        args.rom.path().into_iter().chain([args.board.path()]).any(files::is_standard);
    ensure!(
        !(is_dialogue && takes_input),
        "the answers come from standard input, so --rom and --board must name files"
    );
    let board = args.board.board_with_warnings(files)?;
    let setup =
        args.rom.fit(files, &board, args.board.named().is_some())?.into_setup(board.clone());
    let troubleshooter = Troubleshooter::new(&setup).map_err(anyhow::Error::msg)?;
    if let Some(caution) = progress::show("Playing every game", || troubleshooter.caution()) {
        output::warning(caution);
    }
    if is_dialogue {
        return dialogue::run(&troubleshooter, &board);
    }

    for sighting in &args.saw {
        troubleshooter.admit(sighting.pattern).map_err(|why| anyhow!("--saw {sighting}: {why}"))?;
    }
    let outlook = outlook(&troubleshooter, &args.saw);
    if args.json {
        output::json(&report(&troubleshooter, &args.saw, &outlook));
    } else {
        text::print(&troubleshooter, &args.saw, &outlook);
        if let Some(pattern) = outlook.next {
            say!("Then add --saw {pattern}=LAMPS, with the lamps that lit or none.");
        }
    }
    Ok(status(&outlook))
}

fn outlook(troubleshooter: &Troubleshooter, seen: &[Sighting]) -> Outlook {
    progress::show("Trying the suspects", || troubleshooter.outlook(seen))
}

fn status(outlook: &Outlook) -> Status {
    if outlook.suspects.is_empty() { Status::Failed } else { Status::Fine }
}

/// Scripts rely on these keys: add to them, but do not rename them.
fn report(troubleshooter: &Troubleshooter, seen: &[Sighting], outlook: &Outlook) -> Value {
    let suspects = outlook
        .suspects
        .iter()
        .map(|it| it.as_ref().map_or("none".to_owned(), ToString::to_string));
    let checks = outlook.next.is_none().then(|| troubleshooter.advice(seen, outlook).checks);
    let checks = checks.into_iter().flatten().map(
        |check| json!({"fault": check.fault.to_string(), "pins": check.pins, "measure": check.measure}),
    );
    let next = |it: Pattern| match troubleshooter.ports().has_buttons {
        true => {
            json!({"presses": it.presses().map(|tile| tile.number()).collect::<Value>(), "first": it.first.to_string()})
        }
        false => json!({"address": it.discs.value(), "first": it.first.to_string()}),
    };
    json!({
        "suspects": suspects.collect::<Value>(),
        "next": outlook.next.map(next),
        "checks": checks.collect::<Value>(),
        "unpredictable": texts(&outlook.unpredictable),
        "doubtful": texts(outlook.doubtful.iter().map(|&at| seen[at])),
    })
}
