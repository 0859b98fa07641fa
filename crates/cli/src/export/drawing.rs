//! `noughts export schematic`, `noughts export wiring` and `noughts export kicad`.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use board::Board;
use schematic::{Project, Sheet};

use crate::{
    board_args::BoardArgs,
    files::{Files, ForceArgs, input_name},
    output::{self, Status},
    shell,
};

/// Write the board's schematic as an SVG file, to print in black and white
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts export schematic -o clocked.svg
  noughts export schematic --board mine.toml -o mine.svg")]
pub(super) struct SchematicArgs {
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE.svg")]
    output: PathBuf,

    #[command(flatten)]
    board: BoardArgs,
}

/// Write the board's parts and its wiring, pin by pin, as text
#[derive(clap::Args)]
#[command(after_help = "Example:
  noughts export wiring --board mine.toml -o wiring.txt")]
pub(super) struct WiringArgs {
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    board: BoardArgs,
}

/// Write a KiCad project to build from, with a parts list and a board file that reads it back
#[derive(clap::Args)]
#[command(after_help = "Example:
  noughts export kicad --board clockless -o project
  noughts verify roms/classic.bin --board project/clockless.toml")]
pub(super) struct KicadArgs {
    /// The folder to write, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    force: ForceArgs,

    #[command(flatten)]
    board: BoardArgs,
}

fn draw(board: &BoardArgs, files: &mut Files) -> anyhow::Result<(Board, Sheet)> {
    let described = board.described(files)?;
    let sheet = Sheet::of(described.listing(false));
    if let Some(warning) = &sheet.warning {
        output::warning(format!("{}: {warning}", input_name(board.path())));
    }
    Ok((described, sheet))
}

pub(super) fn schematic(args: &SchematicArgs, files: &mut Files) -> anyhow::Result<Status> {
    let path = &args.output;
    ensure!(
        path.extension().is_none_or(|it| it.eq_ignore_ascii_case("svg")),
        "{}: the schematic is written as SVG, so give it a name that ends in .svg",
        input_name(path)
    );
    let (_, sheet) = draw(&args.board, files)?;
    let (title, name, paper) = (&sheet.title, input_name(path), sheet.paper());
    let news = format!("Wrote the schematic of {title} to {name}, for {paper} paper");
    files.deliver(path, sheet.svg().as_bytes(), &news)?;
    Ok(Status::Fine)
}

pub(super) fn wiring(args: &WiringArgs, files: &mut Files) -> anyhow::Result<Status> {
    let board = args.board.described(files)?;
    let news = format!("Wrote the wiring of {} to {}", board.name(), input_name(&args.output));
    files.deliver(&args.output, schematic::wiring_list(board.listing(false)).as_bytes(), &news)?;
    Ok(Status::Fine)
}

pub(super) fn kicad(args: &KicadArgs, files: &mut Files) -> anyhow::Result<Status> {
    let folder = &args.output;
    let (described, sheet) = draw(&args.board, files)?;
    let project = Project::of(&described, &sheet).with_context(|| {
        format!("{}: its KiCad project would not read back", input_name(args.board.path()))
    })?;
    files.keep_edits(&args.force);
    files.write_folder(folder, &project.files)?;
    if !project.without_footprints.is_empty() {
        let parts = project.without_footprints.join(", ");
        output::warning(format!("no footprint is known for {parts}: assign them in KiCad"));
    }
    let file = |extension| folder.join(format!("{}.{extension}", project.name));
    let (opened, list) = (input_name(&file("kicad_pro")), input_name(&file("csv")));
    output::inform(format!("Wrote {opened}, with its parts list in {list}"));
    if described.compile().is_ok() {
        let board = shell::quote_path(&file("toml"));
        output::inform(format!("To check it: noughts verify IMAGE --board {board}"));
    }
    Ok(Status::Fine)
}
