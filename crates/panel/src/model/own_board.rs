//! A board from the user's own file.

use std::{path::PathBuf, sync::Arc};

use board::Board;
use machine::Rig;
use serde::{Deserialize, Serialize};

use super::file::{pack, unpack};

/// What is kept of it, and what a link carries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BoardFile {
    pub(crate) name: String,
    /// Its text, packed, with the parts of any KiCad file written in.
    pub(crate) packed: Arc<str>,
    /// Where the board file is on the disk, and then any KiCad file.
    pub(crate) paths: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OwnBoard {
    pub(crate) file: BoardFile,
    pub(crate) rig: Rig,
}

impl OwnBoard {
    pub(crate) fn new(rig: Rig, mut paths: Vec<PathBuf>) -> Self {
        // The store cannot hold a path that is not Unicode.
        if paths.iter().any(|path| path.to_str().is_none()) {
            paths.clear();
        }
        let packed = pack(rig.board().self_contained().as_bytes()).into();
        Self { file: BoardFile { name: rig.to_string(), packed, paths }, rig }
    }

    pub(crate) fn unpack(file: BoardFile) -> Result<Self, String> {
        Ok(Self { rig: compile(&file.name, &unpack(&file.packed)?, file.paths.get(1))?, file })
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (&self.file.name, &self.file.packed) == (&other.file.name, &other.file.packed)
    }
}

/// Reads a board file that needs no other. Any KiCad file that its parts came from is checked for its age.
pub(crate) fn compile(name: &str, text: &[u8], kicad: Option<&PathBuf>) -> Result<Rig, String> {
    let board = Board::read(name, text, |_| Err("no other file can be read from here".to_owned()));
    let board = board.map(|board| kicad.into_iter().fold(board, |board, path| board.dated(path)));
    board.and_then(Rig::new).map_err(|error| format!("{name}: {error}"))
}
