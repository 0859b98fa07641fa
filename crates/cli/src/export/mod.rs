//! `noughts export`.

mod drawing;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use machine::rewired_board;
use rom::{Encoding, diagnosis::Diagnosis, format::ReadOptions, report::Grader};

use crate::{
    board_args,
    circuit::{GameArgs, TileArgs},
    files::{Files, ForceArgs, input_name},
    image_args::{ReadArgs, read_reference},
    output::{self, Status},
    trace,
};

/// Write the board as a schematic or a wiring list, for KiCad, for another simulator, or as a file to edit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts export schematic -o clocked.svg
  noughts export wiring -o wiring.txt
  noughts export kicad -o project
  noughts export verilog -o game 7 4
  noughts export board -o mine.toml")]
pub(crate) struct Args {
    #[command(subcommand)]
    form: Form,
}

#[derive(clap::Subcommand)]
enum Form {
    Schematic(drawing::SchematicArgs),
    Wiring(drawing::WiringArgs),
    Kicad(drawing::KicadArgs),
    Verilog(VerilogArgs),
    Board(BoardFileArgs),
}

/// Write any board as one board file that needs no other
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts export board --board clockless -o mine.toml
  noughts export board --board from-kicad.toml -o whole.toml
  noughts export board --for rewired.bin -o rewired.toml")]
struct BoardFileArgs {
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// clocked, clockless, static, or a board file
    #[arg(long, default_value = "clocked")]
    board: PathBuf,

    /// Wire a built-in board so that it plays this dump, whose lines are swapped or rewired
    #[arg(long = "for", value_name = "DUMP")]
    dump: Option<PathBuf>,

    /// The memory that the dump is of [default: W27C020]
    #[arg(long, value_name = "NAME", requires = "dump")]
    chip: Option<String>,

    /// The image that the dump was made from [default: a built-in one]
    #[arg(long, value_name = "REFERENCE", requires = "dump")]
    against: Option<PathBuf>,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    force: ForceArgs,
}

/// Write the board as Verilog, with the image and a test bench that plays the human's tiles
#[derive(clap::Args)]
#[command(after_help = "Example:
  noughts export verilog -o game 7 4
  cd game && iverilog -g2012 -o sim *.v && vvp -n sim")]
struct VerilogArgs {
    #[command(flatten)]
    tiles: TileArgs,

    /// The folder to write, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    game: GameArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    match &args.form {
        Form::Schematic(args) => drawing::schematic(args, files),
        Form::Wiring(args) => drawing::wiring(args, files),
        Form::Kicad(args) => drawing::kicad(args, files),
        Form::Verilog(args) => verilog(args, files),
        Form::Board(args) => board_file(args, files),
    }
}

fn board_file(args: &BoardFileArgs, files: &mut Files) -> anyhow::Result<Status> {
    let (text, what) = match &args.dump {
        Some(dump) => {
            (rewired(args, dump, files)?, format!("a board that is wired for {}", input_name(dump)))
        }
        None if args.read.options() != ReadOptions::default() => {
            bail!("--input-format and --bank describe a dump: name one with --for")
        }
        None => (
            board_args::described(files, &args.board)?.self_contained(),
            args.board.display().to_string(),
        ),
    };
    files.keep_edits(&args.force);
    let news = format!("Wrote {what} to {}", args.output.display());
    files.deliver(&args.output, text.as_bytes(), &news)?;
    Ok(Status::Fine)
}

fn rewired(args: &BoardFileArgs, path: &Path, files: &mut Files) -> anyhow::Result<String> {
    let board =
        board_args::with_chip(&board_args::playable(files, &args.board)?, args.chip.as_deref())?;
    let reference =
        args.against.as_deref().map(|path| read_reference(files, path, &board)).transpose()?;
    let fit = args.read.fit(files, path, &board)?;
    let grader = Grader { reference: reference.as_ref(), ..Grader::new(&fit.image, fit.detected) };
    let diagnosis =
        machine::verify::diagnose(&machine::Setup::on(board.clone(), fit.image.clone()), &grader);
    rewired_board(&board, &diagnosis).with_context(|| {
        let cause = match diagnosis.iter().find_map(Diagnosis::rewiring) {
            Some(rewiring) if rewiring.encoding == Encoding::Tile => "its wiring needs an address line that this chip lacks",
            Some(_) => "its bytes are one-hot and its data lines have changed, which the adapter cannot undo",
            None => "no swapped or rewired lines were found in it",
        };
        format!("{}: {cause}", input_name(path))
    })
}

fn verilog(args: &VerilogArgs, files: &mut Files) -> anyhow::Result<Status> {
    let VerilogArgs { tiles, output: folder, game } = args;
    let (tiles, setup) = (tiles.tiles()?, game.setup(files)?);
    // Whether a tile is free depends on the machine's replies, so only playing can tell.
    trace::record(&setup, &tiles)?;
    let export = machine::verilog::export(&setup, &tiles)?;
    files.write_folder(folder, &export)?;
    output::inform(format!(
        "Wrote the {} board to {}. To run it there: iverilog -g2012 -o sim *.v && vvp -n sim",
        setup.rig,
        folder.display()
    ));
    Ok(Status::Fine)
}
