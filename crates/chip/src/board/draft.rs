//! A board file that has been read, though its board may not be fit to play yet.

use std::fmt::Write;

use super::{
    Board, BoardError, Component, Description, Kind, LoadedBoard, Starter, file, list, text::quoted,
};
use crate::{
    Frequency, Grade, PartType,
    netlist::{Check, Listing, Renaming, wiring::Wiring},
};

/// A board file that has been read. It can be checked and written out even if it cannot be played.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(super) description: Description,
    pub(super) wiring: Wiring,
    check: Check,
    /// The board that this is with another chip in its socket, if it is.
    pub(super) base: Option<Board>,
}

impl Draft {
    /// Takes what [`Board::read`] does.
    pub fn read(
        name: &str,
        file: &[u8],
        netlist: impl FnOnce(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Self, BoardError> {
        Self::new(file::read(name, file, netlist)?, None)
    }

    /// A KiCad file by itself, with the guesses of [`Starter`].
    pub fn guess(name: &str, kicad: &[u8]) -> Result<Self, BoardError> {
        let starter = Starter::new(name, kicad)?;
        // The line would be one of a board file that nobody has seen.
        Self::read(name, starter.text.as_bytes(), |_| Ok(kicad.to_vec()))
            .map_err(|error| BoardError { line: None, ..error })
    }

    pub(super) fn new(description: Description, base: Option<Board>) -> Result<Self, BoardError> {
        let wiring = Wiring::of(&description)?;
        Ok(Self { check: Check::of(&wiring), wiring, description, base })
    }

    /// The board, if it can be played.
    pub fn into_board(self) -> Result<Board, BoardError> {
        let (game, wiring) = (&self.description.game, &self.wiring);
        let strangers = wiring.strangers.iter().filter(|it| it.is_ic);
        let strangers: Vec<_> =
            strangers.map(|it| format!("{} ({})", it.reference, it.value)).collect();
        let memories: Vec<_> = wiring.memories().map(|ic| &ic.reference).collect();
        let cause = if !strangers.is_empty() {
            format!(
                "there is no model of {}; a part that the game does not depend on can go in `ignore`",
                list(strangers)
            )
        } else if game.x.is_empty() && game.buttons.is_empty() {
            "[game] names no tiles: it needs buttons, or x and o".to_owned()
        } else if game.lamps.is_empty() {
            "[game] names no lamps".to_owned()
        } else if memories.len() != 1 {
            match &memories[..] {
                [] => "the board has no memory to hold the table".to_owned(),
                _ => format!("a board can have only one memory, and this has {}", list(memories)),
            }
        } else {
            return LoadedBoard::of(self).map(Board::Loaded);
        };
        Err(BoardError::new(None, cause))
    }

    /// What its file says of it, in a sentence or two.
    pub fn about(&self) -> &str {
        &self.description.about
    }

    /// The frequency that its file gives its clock.
    pub fn clock(&self) -> Option<Frequency> {
        self.description.clock.as_ref().map(|clock| clock.1)
    }

    /// The speed grade in its memory's value, if that is one of the W27C020's.
    pub fn grade(&self) -> Option<Grade> {
        let memory =
            self.wiring.memory().filter(|ic| ic.identity.part_type == PartType::W27C020)?;
        let access = memory.identity.grade()?.access;
        Grade::ALL.iter().copied().find(|grade| grade.access_time() == access)
    }

    /// The mistakes in its wiring, and what else is worth saying of it.
    pub fn check(&self) -> &Check {
        &self.check
    }

    /// Every part and every net, with the one-hot adapter or without.
    pub fn listing(&self, has_adapter: bool) -> Listing {
        Listing::of(&self.description, &self.wiring, has_adapter).expect("it has been wired once")
    }

    /// A board file that takes its parts from a KiCad file of this board.
    pub fn renamed(&self, renaming: &Renaming) -> String {
        renaming.board_file(&self.description).expect("it has been wired once")
    }

    /// A board file that needs no other: its own text, with the KiCad file's parts written out.
    pub fn self_contained(&self) -> String {
        let (mut text, had_netlist) = self.description.source.clone();
        if had_netlist {
            text = text.trim_end().to_owned() + "\n";
            let wired = self.description.components.iter().filter(|it| !it.pins.is_empty());
            let mut written = std::collections::HashSet::new();
            for component in wired.filter(|it| written.insert(&it.reference)) {
                // Writing to a string cannot fail.
                let _ = write_part(&mut text, component);
            }
        }
        text
    }
}

fn write_part(text: &mut String, part: &Component) -> std::fmt::Result {
    let key = |name: &str| {
        let is_bare =
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_bare { name.to_owned() } else { quoted(name) }
    };
    let (value, identity) = match part.kind() {
        Kind::Ic(identity) if part.fits(&identity) => (part.value.clone(), Some(identity)),
        // In another package, it must not be read back as the DIP.
        Kind::Ic(_) => (format!("{}-pin {:.40}", part.pins.len(), part.value), None),
        _ => (part.value.clone(), None),
    };
    writeln!(text, "\n[parts.{}]\nvalue = {}", key(&part.reference), quoted(&value))?;
    let Some(identity) = identity else {
        let pins = part.pins.iter().map(|(pin, net)| format!("{} = {}", key(pin), quoted(net)));
        return writeln!(text, "pins = {{ {} }}", pins.collect::<Vec<_>>().join(", "));
    };
    for pin in identity.part_type.pins() {
        let number = pin.number().to_string();
        // Power that is left out would be wired by default.
        if let Some(net) = part.net(&number).or(pin.is_power().then_some("")) {
            writeln!(text, "pins.{number} = {} # {}", quoted(net), pin.name())?;
        }
    }
    Ok(())
}
