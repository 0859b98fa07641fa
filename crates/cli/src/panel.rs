//! `noughts panel`, and `noughts` by itself.

use std::path::PathBuf;

use anyhow::{bail, ensure};
use machine::Fit;
use panel::Window;
use rom::Encoding;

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
    let rom = args.game.rom();
    let mut window = match args.file.as_deref().or(rom.path()) {
        Some(path) => {
            ensure!(
                !files::is_standard(path),
                "the panel watches its file, so it cannot read standard input"
            );
            let as_built = args.game.circuit().board.named().map(|_| Encoding::Tile);
            Window::with_file(path, rom.options(), rom.encoding().or(as_built))?
        }
        None => {
            ensure!(
                rom.options() == Default::default() && rom.encoding().is_none(),
                "--input-format, --bank and --encoding describe a file: name one"
            );
            Window::default()
        }
    };
    let (board, socket) = (args.game.circuit().board.board(files)?, window.setup());
    window.set_hardware(&args.game.with_image(&board, Fit::plain(socket.image, socket.encoding))?);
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
