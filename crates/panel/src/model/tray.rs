//! Sorting the files that are opened or dropped: a dump, a board file, and the KiCad file that it
//! names. They may come together, or one by one in any order.

use std::path::{Path, PathBuf};

use board::Board;
use machine::Rig;

use super::{
    file::File,
    own_board::OwnBoard,
    own_image::{ImageFile, OwnImage},
};

/// The last board file and the last KiCad file, each of which may be waiting for the other.
#[derive(Default)]
pub(crate) struct Tray {
    board: Option<File>,
    kicad: Option<File>,
}

#[derive(Default)]
pub(crate) struct Opened {
    pub(crate) board: Option<OwnBoard>,
    pub(crate) image: Option<OwnImage>,
    /// Which other file is needed.
    pub(crate) advice: Option<String>,
}

impl Tray {
    pub(crate) fn open(&mut self, files: Vec<File>) -> Result<Opened, String> {
        let [mut board, mut kicad, mut dump] = [None, None, None];
        for file in files {
            let place = match file.name.to_lowercase().rsplit_once('.') {
                Some((_, "toml")) => &mut board,
                Some((_, "kicad_pcb" | "net")) => &mut kicad,
                Some((_, "kicad_sch" | "sch")) => {
                    return Err(format!(
                        "{} is a schematic: export a netlist from it, or use the PCB's file",
                        file.name
                    ));
                }
                _ => &mut dump,
            };
            if place.replace(file).is_some() {
                return Err(
                    "give one board file and one KiCad file, with at most one dump".to_owned()
                );
            }
        }
        let image = dump.map(|file| OwnImage::read(ImageFile::new(file))).transpose()?;
        let is_new = board.is_some();
        if !is_new && kicad.is_none() {
            return Ok(Opened { image, ..Opened::default() });
        }
        self.board = board.or(self.board.take());
        let opened = self.read(is_new, kicad.as_ref());
        self.kicad = kicad.or(self.kicad.take());
        Ok(Opened { image, ..opened? })
    }

    /// Reads a board file whatever it is called, with the KiCad file that it had if none is beside it.
    pub(crate) fn read_board(path: &Path, kicad: Option<&PathBuf>) -> Result<OwnBoard, String> {
        let kicad = kicad.map(|path| File::read(path)).transpose()?;
        let opened = Self { board: Some(File::read(path)?), kicad }.read(true, None)?;
        opened.board.ok_or(opened.advice.unwrap_or_default().trim_end_matches('.').to_owned())
    }

    /// Reads the board file, if it `is_new` or if it names the KiCad file that has just been `given`.
    fn read(&self, is_new: bool, given: Option<&File>) -> Result<Opened, String> {
        let advise = |advice| Ok(Opened { advice: Some(advice), ..Opened::default() });
        let given_name = given.map_or("", |file| &file.name);
        let stray = format!(
            "{given_name} does not say which parts are the tiles. Open its board file too, which “noughts import” makes."
        );
        let Some(file) = &self.board else { return advise(stray) };
        let (name, mut wanted, mut found) = (&file.name, None, None);
        let board = Board::read(file.stem(), &file.bytes, |path| {
            let wanted =
                &*wanted.insert(path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned());
            let if_wanted =
                |file: Option<&File>| file.filter(|file| file.name == *wanted).cloned().map(Ok);
            let kicad = if_wanted(given)
                .or_else(|| file.beside(path))
                .or_else(|| if_wanted(self.kicad.as_ref()));
            let kicad = found.insert(kicad.ok_or_else(String::new)?).as_ref()?;
            Ok(kicad.bytes.to_vec())
        });
        match wanted {
            None if !is_new => advise(stray),
            Some(wanted)
                if given.is_some() && given_name != wanted && (!is_new || found.is_none()) =>
            {
                advise(format!(
                    "{name} takes its parts from {wanted}, and not from {given_name}. Rename that, or open its own board file."
                ))
            }
            Some(wanted) if found.is_none() => advise(format!(
                "{name} takes its parts from the KiCad file {wanted}. Open or drop that too."
            )),
            _ => {
                let kicad = found.and_then(Result::ok).and_then(|kicad| kicad.path);
                let board =
                    board.map(|board| kicad.iter().fold(board, |board, path| board.dated(path)));
                let rig = board.and_then(Rig::new).map_err(|cause| format!("{name}: {cause}"))?;
                let paths = file.path.clone().into_iter().chain(kicad).collect();
                Ok(Opened { board: Some(OwnBoard::new(rig, paths)), ..Opened::default() })
            }
        }
    }
}

/// Whether files are a class's work: several of them or, while marking, any, and none of them a board.
pub(super) fn are_hand_ins(files: &[File], is_marking: bool) -> bool {
    let is_board = |file: &File| {
        [".toml", ".kicad_pcb", ".net"].iter().any(|it| file.name.to_lowercase().ends_with(it))
    };
    files.len() > 3 || !files.iter().any(is_board) && (is_marking || files.len() > 1)
}

/// Why files that came together were not opened.
pub(crate) fn too_many(files: usize) -> String {
    format!(
        "that makes {files} files, and the most that can be marked is {}",
        super::marks::MAX_HAND_INS
    )
}
