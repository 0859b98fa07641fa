//! Boards. Each comes from a board file, which lists its parts or names a KiCad file that does.

mod description;
mod draft;
mod file;
mod import;
mod kicad;
mod sexpr;
mod socket;
mod text;

use std::{
    collections::HashMap,
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
    sync::{Mutex, OnceLock, PoisonError},
};

pub(crate) use description::{Component, Description, Game, Kind, Text};
pub use draft::Draft;
pub use import::Starter;
pub use kicad::{MOST_BYTES, PURPOSE};
pub(crate) use text::{expand, intern, list, quoted};

use crate::{Fault, Frequency, Grade, Netlist, ParseError, UnknownNet};

/// Which machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Board {
    /// 13 ICs. A sequencer moves each lookup through registers and latches in four cycles.
    #[default]
    Clocked,
    /// 5 ICs, closer to the published description. The sensors drive the EPROM directly.
    Clockless,
    /// One from [`Board::read`].
    Loaded(LoadedBoard),
}

impl Board {
    /// Every built-in board.
    pub const ALL: &[Self] = &[Self::Clocked, Self::Clockless];

    /// Reads a board file. `name` serves if the file gives none, and `netlist` fetches the KiCad
    /// file that it names, if it names one.
    ///
    /// A board lasts as long as the program. Reading the same files again gives the same board,
    /// and takes no more memory.
    pub fn read(
        name: &str,
        file: &[u8],
        netlist: impl FnOnce(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Self, BoardError> {
        Draft::read(name, file, netlist)?.into_board()
    }

    /// The board as its file describes it.
    #[doc(hidden)]
    pub fn draft(self) -> &'static Draft {
        &self.entry().draft
    }

    fn entry(self) -> &'static Entry {
        static CLOCKED: OnceLock<Entry> = OnceLock::new();
        static CLOCKLESS: OnceLock<Entry> = OnceLock::new();
        let (entry, name, file) = match self {
            Self::Clocked => (&CLOCKED, "clocked", include_str!("../../boards/clocked.toml")),
            Self::Clockless => {
                (&CLOCKLESS, "clockless", include_str!("../../boards/clockless.toml"))
            }
            Self::Loaded(LoadedBoard(entry)) => return entry,
        };
        entry.get_or_init(|| {
            let draft = Draft::read(name, file.as_bytes(), |_| Err(String::new()));
            draft.and_then(Entry::new).expect("the tests read the built-in boards")
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            // Naming a board, as the help does, should not cost the reading of its file.
            Self::Clocked => "clocked",
            Self::Clockless => "clockless",
            Self::Loaded(_) => &self.draft().description.name,
        })
    }
}

impl FromStr for Board {
    type Err = ParseError;

    /// Reads the name of a built-in board.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let found = Self::ALL.iter().find(|board| text.eq_ignore_ascii_case(&board.to_string()));
        found.copied().ok_or_else(|| ParseError::new(text, "a board: use clocked or clockless"))
    }
}

/// A board that was read from a file.
#[derive(Clone, Copy)]
pub struct LoadedBoard(&'static Entry);

impl LoadedBoard {
    fn of(draft: Draft) -> Result<Self, BoardError> {
        static LOADED: Mutex<Vec<&'static Entry>> = Mutex::new(Vec::new());
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |it: &Draft| it.description == draft.description && it.base == draft.base;
        if let Some(known) = loaded.iter().find(|it| is_same(&it.draft)) {
            return Ok(Self(known));
        }
        let entry = Box::leak(Box::new(Entry::new(draft)?));
        loaded.push(entry);
        Ok(Self(entry))
    }
}

impl PartialEq for LoadedBoard {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for LoadedBoard {}

impl Hash for LoadedBoard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Debug for LoadedBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.draft.description.name.fmt(f)
    }
}

/// Whether the one-hot adapter is fitted, and the faults in the wiring.
type Changes = (bool, Vec<Fault>);

struct Entry {
    draft: Draft,
    netlist: Netlist,
    /// Each netlist with changes that has been asked for. Like the board, it lasts.
    changed: Mutex<HashMap<Changes, &'static Netlist>>,
}

impl Entry {
    fn new(draft: Draft) -> Result<Self, BoardError> {
        Ok(Self { netlist: Netlist::compile(&draft.wiring)?, draft, changed: Mutex::default() })
    }

    /// `None` means that the changes take the board beyond a limit.
    fn netlist(&'static self, changes: Changes) -> Option<&'static Netlist> {
        let (has_adapter, faults) = &changes;
        if !has_adapter && faults.is_empty() {
            return Some(&self.netlist);
        }
        let mut changed = self.changed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = changed.get(&changes) {
            return Some(known);
        }
        let sound = &self.draft.wiring;
        let mut wiring = if *has_adapter { sound.with_adapter()? } else { sound.clone() };
        faults.iter().try_for_each(|fault| wiring.miswire(fault))?;
        let netlist = Box::leak(Box::new(Netlist::compile(&wiring).ok()?));
        changed.insert(changes, netlist);
        Some(netlist)
    }
}

/// Why a board file was refused. It shows as the line, if one is at fault, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct BoardError {
    line: Option<usize>,
    cause: String,
}

impl BoardError {
    pub(crate) fn new(line: impl Into<Option<usize>>, cause: impl ToString) -> Self {
        Self { line: line.into(), cause: text::printable(&cause.to_string()) }
    }
}

/// The choices that are made before the power goes on. Start from the default and change fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Design {
    /// The board.
    pub board: Board,
    /// The clock's frequency. A board with no clock ignores it.
    pub clock: Frequency,
    /// The speed grade of a W27C020. Any other memory has the grade that its board file gives.
    pub grade: Grade,
    /// Whether an adapter between the socket and the data bus turns one-hot bytes into numbers.
    pub one_hot_adapter: bool,
    /// Whether the FIRST switch is on, as it is when the machine starts.
    pub first_switch: bool,
}

impl Design {
    /// The wiring.
    pub fn netlist(self) -> &'static Netlist {
        let entry = self.board.entry();
        entry.netlist((self.one_hot_adapter, Vec::new())).unwrap_or(&entry.netlist)
    }

    /// The wiring with the swaps, bridges and lifted pins among these faults.
    #[doc(hidden)]
    pub fn miswired(self, faults: &[Fault]) -> Result<&'static Netlist, UnknownNet> {
        let (sound, mut made) = (self.netlist(), Vec::new());
        for fault in faults.iter().filter(|fault| !fault.is_held()) {
            let fault = sound.spell(fault)?;
            // Given twice, a swap must not undo itself.
            if !made.contains(&fault) {
                made.push(fault);
            }
        }
        if made.is_empty() {
            return Ok(sound);
        }
        let netlist = self.board.entry().netlist((self.one_hot_adapter, made));
        netlist.ok_or_else(|| {
            UnknownNet::new("with these faults the board has too many nets to simulate")
        })
    }

    /// The access time of the board's memory.
    #[doc(hidden)]
    pub fn access_time(self) -> crate::Time {
        let draft = self.board.draft();
        let marked = draft.wiring.memory().and_then(|ic| ic.identity.grade());
        match marked.filter(|_| draft.grade().is_none()) {
            Some(timing) => timing.access,
            None => self.grade.access_time(),
        }
    }
}
