//! Reading a board file for a command, and the KiCad file that it names.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use board::{Board, MAX_BYTES};
use machine::Rig;
use rom::Encoding;

use crate::{
    files::{self, Files, input_name},
    output, progress,
};

// The board, and the memory in its socket.
#[derive(clap::Args)]
pub(crate) struct BoardArgs {
    /// clocked, clockless or static, which are our reconstructions, or a board file [default: clocked]
    #[arg(long)]
    board: Option<PathBuf>,

    /// The memory in the socket, such as 27C040 or SST39SF020A [default: the board's own]
    #[arg(long, value_name = "NAME")]
    pub(crate) chip: Option<String>,
}

impl BoardArgs {
    /// The board as it was named, if it was.
    pub(crate) fn named(&self) -> Option<&Path> {
        self.board.as_deref()
    }

    pub(crate) fn path(&self) -> &Path {
        self.named().unwrap_or(Path::new("clocked"))
    }

    pub(crate) fn board(&self, files: &mut Files) -> anyhow::Result<Rig> {
        let board = with_chip(&playable(files, self.path())?, self.chip.as_deref())?;
        // The answer is kept, and whatever is done with the board will ask for it.
        _ = progress::show("Finding how the board reads its memory", || {
            board.layout(Encoding::Tile).is_ok()
        });
        Ok(board)
    }

    /// The same for a command that gives no verdict, and so warns of the board's problems.
    pub(crate) fn board_with_warnings(&self, files: &mut Files) -> anyhow::Result<Rig> {
        let board = self.board(files)?;
        for problem in &board.board().check().problems {
            output::warning(format!("{}: {problem}", input_name(self.path())));
        }
        Ok(board)
    }

    /// The board, even if it cannot be played.
    pub(crate) fn described(&self, files: &mut Files) -> anyhow::Result<Board> {
        match self.chip {
            Some(_) => Ok(self.board(files)?.board().clone()),
            None => described(files, self.path()),
        }
    }
}

/// The board with the memory that `--chip` names, if it names one.
pub(crate) fn with_chip(board: &Rig, chip: Option<&str>) -> anyhow::Result<Rig> {
    chip.map_or(Ok(board.clone()), |chip| board.with_chip(chip).context("--chip"))
}

/// A built-in board or a board file, fit to be played.
pub(crate) fn playable(files: &mut Files, path: &Path) -> anyhow::Result<Rig> {
    if let Some(board) = built_in(path) {
        return Ok(board);
    }
    if is_kicad(path) {
        let name = input_name(path);
        bail!(
            "{name} does not say which parts are the tiles: `noughts import` makes a board file for it"
        );
    }
    Rig::new(described(files, path)?).with_context(|| input_name(path))
}

/// Any board, even one that cannot be played. A KiCad file is taken with the guesses of `import`.
pub(crate) fn described(files: &mut Files, path: &Path) -> anyhow::Result<Board> {
    if let Some(board) = built_in(path) {
        return Ok(board.board().clone());
    }
    if !files::is_standard(path) && !path.exists() {
        let names = Board::BUILT_IN;
        bail!("{} is neither a file nor a built-in board ({})", input_name(path), names.join(", "));
    }
    if path.is_dir() || path.extension().is_some_and(|it| it == "kicad_pro") {
        let what = if path.is_dir() { "a folder" } else { "a KiCad project" };
        bail!("{} is {what}: name the board file, which ends in .toml", input_name(path));
    }
    let (name, file) = (path.file_stem().unwrap_or_default().to_string_lossy(), read(files, path)?);
    // With its folder in front, a netlist that is named `-` is not standard input.
    let folder = path.parent().filter(|it| it != &Path::new("")).unwrap_or(Path::new("."));
    let mut kicad = folder.join(path.file_name().unwrap_or_default());
    let described = if is_kicad(path) {
        Board::guess(&name, &file)
    } else {
        Board::read(&name, &file, |netlist| {
            kicad = folder.join(netlist);
            read(files, &kicad).map_err(|error| error.root_cause().to_string())
        })
    };
    Ok(described.with_context(|| input_name(path))?.dated(&kicad))
}

/// Reads a file, or as much of an endless one as it takes to be refused.
pub(crate) fn read(files: &mut Files, path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = files.open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| input_name(path))?;
    Ok(bytes)
}

fn built_in(path: &Path) -> Option<Rig> {
    path.to_str()?.parse().ok()
}

fn is_kicad(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["kicad_pcb", "net", "kicad_sch", "sch"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}
