//! Sorting the files that are opened or dropped: a dump, a board file, and the KiCad file that it
//! names. They may come together, or one by one in any order.

use board::Board;
use machine::Rig;

use super::Event;
use crate::model::{socket::File, source::Source};

/// The last board file and the last KiCad file, each of which may be waiting for the other.
#[derive(Default)]
pub(super) struct Tray {
    board: Option<Source>,
    kicad: Option<Source>,
}

impl Tray {
    pub(super) fn open(&mut self, files: Vec<Source>) -> Result<Vec<Event>, String> {
        let count = files.len();
        let [mut board, mut kicad, mut dump] = [None, None, None];
        for file in files {
            let place = match file.name().to_lowercase().rsplit_once('.') {
                Some((_, "toml")) => &mut board,
                Some((_, "kicad_pcb" | "net")) => &mut kicad,
                Some((_, "kicad_sch" | "sch")) => {
                    return Err(format!(
                        "{} is a schematic: export a netlist from it, or use the PCB's file",
                        file.name()
                    ));
                }
                _ => &mut dump,
            };
            if place.replace(file).is_some() {
                return Err(too_many(count));
            }
        }
        let dump = dump.map(|source| File::read(source, Default::default(), None)).transpose()?;
        let is_new = board.is_some();
        if !is_new && kicad.is_none() {
            return Ok(dump.map(Event::Opened).into_iter().collect());
        }
        self.board = board.or(self.board.take());
        let read = self.read(is_new, kicad.as_ref());
        self.kicad = kicad.or(self.kicad.take());
        Ok(match read? {
            Read::Board(board) => vec![Event::Board(board, dump)],
            Read::Wanting(advice) => {
                dump.map(Event::Opened).into_iter().chain([Event::News(advice)]).collect()
            }
        })
    }

    /// Reads the board file, if it `is_new` or if it names the KiCad file that has just been `given`.
    fn read(&self, is_new: bool, given: Option<&Source>) -> Result<Read, String> {
        let stray = || {
            Read::Wanting(format!(
                "{} does not say which parts are the tiles. Open its board file too, which “noughts import” makes.",
                given.map(Source::name).unwrap_or_default()
            ))
        };
        let Some(file) = &self.board else { return Ok(stray()) };
        let (name, mut missing, mut takes_given) = (file.name(), None, false);
        let board = file.bytes().and_then(|bytes| {
            let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
            let board = Board::read(stem, &bytes, |path| {
                let wanted = path.rsplit(['/', '\\']).next().unwrap_or(path);
                let if_wanted = |it: Option<&Source>| it.filter(|it| it.name() == wanted).cloned();
                takes_given = if_wanted(given).is_some();
                let found = if_wanted(given)
                    .or_else(|| file.beside(path))
                    .or_else(|| if_wanted(self.kicad.as_ref()));
                missing = found.is_none().then(|| wanted.to_owned());
                found.ok_or_else(String::new)?.bytes()
            });
            board.and_then(Rig::new).map_err(|error| error.to_string())
        });
        match missing {
            _ if !is_new && !takes_given => Ok(stray()),
            Some(wanted) => Ok(Read::Wanting(format!(
                "{name} takes its parts from the KiCad file {wanted}. Open or drop that too."
            ))),
            None => board.map(Read::Board).map_err(|cause| format!("{name}: {cause}")),
        }
    }
}

enum Read {
    Board(Rig),
    /// Another file is needed, as this says.
    Wanting(String),
}

/// Why files that came together were not opened.
pub(super) fn too_many(files: usize) -> String {
    format!("{files} files were given, and the most is one dump, one board file and one KiCad file")
}
