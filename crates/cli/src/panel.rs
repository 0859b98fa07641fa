//! `noughts panel`, and `noughts` by itself.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use machine::{Fit, Setup};
use panel::{Start, Window};
use rom::{Encoding, Image};

use crate::{
    circuit::GameArgs,
    files::{self, Files},
    output::Status,
    play,
};

/// Open the window: the board, the live circuit, the debugger and the lessons
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts panel
  noughts panel dump.hex --board clockless")]
pub(crate) struct Args {
    /// A dump to put in the socket. It is read again whenever it changes
    #[arg(value_name = "ROM", conflicts_with = "rom")]
    file: Option<PathBuf>,

    #[command(flatten)]
    game: GameArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    let (rom, board_args) = (&args.game.rom, &args.game.circuit.board);
    let (options, encoding) = (rom.read.options(), rom.encoding.encoding);
    let dump = args.file.as_deref().or(rom.path());
    ensure!(
        ![dump, board_args.named()].into_iter().flatten().any(files::is_standard),
        "the panel watches its files, so it cannot read standard input"
    );
    ensure!(
        dump.is_some() || options == Default::default() && encoding.is_none(),
        "--input-format, --bank and --encoding describe a file: name one"
    );
    let board = board_args.board(files)?;
    let encoding = encoding.or(board_args.named().map(|_| Encoding::Tile));
    let hardware =
        args.game.with_image(&board, Fit::plain(Image::erased(0), encoding.unwrap_or_default()))?;
    let window = if dump.is_none()
        && board_args.named().is_none()
        && hardware == Setup::new(Image::erased(0))
    {
        Window::default()
    } else {
        let board_file = board_args.named().filter(|_| !board.is_built_in()).map(Path::to_owned);
        let dump = dump.map(Path::to_owned);
        Window::new(Start { hardware, board_file, dump, options, encoding })?
    };
    match window.open() {
        Err(error @ panel::Error::NoDisplay) => {
            bail!("{error}; `noughts play` works in a terminal")
        }
        result => Ok(result.map(|()| Status::Fine)?),
    }
}

/// Opens the window if it can, and otherwise plays in the terminal.
pub(crate) fn run_by_default() -> anyhow::Result<Status> {
    match Window::default().open() {
        Err(panel::Error::NoDisplay) => play::instead_of_window("There is no display"),
        Err(error) => {
            crate::output::warning(error);
            play::instead_of_window("No window could be opened")
        }
        Ok(()) => Ok(Status::Fine),
    }
}
