//! A board that has been read, whether or not it can be played.

use std::path::Path;

use chip::{Frequency, Netlist, SpeedGrade, wiring::Wiring};
use itertools::Itertools;
use strings::{ParseError, either, printable, short_list};

use crate::{
    BoardError, Check, Listing, Renaming, Starter,
    component::{Component, Kind},
    description::{Description, Text},
    file, kicad,
    text::quoted,
    wiring::{self, Unsimulated},
};

const MAX_BYTES: usize = 1 << 20;

/// The name and the file of each built-in board. The first is the default.
const BUILT_IN: [(&str, &str); 3] = [
    ("clocked", include_str!("../boards/clocked.toml")),
    ("clockless", include_str!("../boards/clockless.toml")),
    ("static", include_str!("../boards/static.toml")),
];

/// What a board file says. It can be checked and written out even if it cannot be played.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) description: Description,
    pub(crate) wiring: Wiring,
    unsimulated: Unsimulated,
    check: Check,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|board| {
            let Description { source, components, newer_schematic, .. } = &board.description;
            (board.name(), source, components, newer_schematic)
        });
        ours == theirs
    }
}

impl Eq for Board {}

impl Board {
    /// The names of the built-in boards. The first is the default.
    pub const BUILT_IN: [&str; 3] = [BUILT_IN[0].0, BUILT_IN[1].0, BUILT_IN[2].0];

    /// Reads a board file. `name` serves if the file gives none, and `netlist` fetches the KiCad
    /// file that it names, if it names one.
    pub fn read(
        name: &str,
        file: &[u8],
        netlist: impl FnOnce(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Self, BoardError> {
        if file.len() > MAX_BYTES {
            return Err(BoardError::new(None, "a board file may be at most 1 MiB"));
        }
        let source = encoding_rs::UTF_8.decode(file).0;
        let mut description = file::read(&source, netlist).map_err(|it| it.in_file(&source))?;
        description.name.get_or_insert(Text { text: printable(name), offset: 0 });
        Self::new(description)
    }

    /// Reads the file of a built-in board, given its name in either case.
    pub fn built_in(name: &str) -> Result<Self, ParseError> {
        let found = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let expected = || format!("a board: use {}", either(Self::BUILT_IN));
        let (name, file) = found.ok_or_else(|| ParseError::new(name, expected()))?;
        let board = Self::read(name, file.as_bytes(), |_| Err(String::new()));
        Ok(board.expect("the tests read the built-in boards"))
    }

    /// A KiCad file by itself, with the guesses of [`Starter`].
    pub fn guess(name: &str, kicad: &[u8]) -> Result<Self, BoardError> {
        let starter = Starter::new(name, kicad)?;
        let board = Self::read(name, starter.text.as_bytes(), |_| Ok(kicad.to_vec()));
        // The line would be one of a board file that nobody has seen.
        board.map_err(|error| BoardError { line: None, ..error })
    }

    /// Gives the board a problem if its parts came from the netlist at this path, and that is older than its schematic.
    #[must_use]
    pub fn dated(mut self, netlist: &Path) -> Self {
        self.description.newer_schematic = kicad::newer_schematic(netlist);
        self.check = Check::of(&self.description, &self.wiring, &self.unsimulated);
        self
    }

    pub(crate) fn new(description: Description) -> Result<Self, BoardError> {
        let (wiring, unsimulated) =
            wiring::read(&description).map_err(|it| it.in_file(&description.source))?;
        let check = Check::of(&description, &wiring, &unsimulated);
        Ok(Self { description, wiring, unsimulated, check })
    }

    /// The netlist to simulate, or why the board cannot be played.
    pub fn compile(&self) -> Result<Netlist, BoardError> {
        let game = &self.description.game;
        let alike = self.unsimulated.unknown_parts.chunk_by(|a, b| a.value == b.value);
        let unknown: Vec<_> = alike
            .map(|parts| {
                format!("{} ({})", short_list(parts.iter().map(|it| &it.reference)), parts[0].value)
            })
            .collect();
        let memories: Vec<_> = self.wiring.memories().map(|ic| &ic.reference).collect();
        let cause = if !unknown.is_empty() {
            format!(
                "there is no model of {}: define one under `models` or, if the game does not depend on it, put it in `ignore`",
                short_list(unknown)
            )
        } else if game.x.is_empty() && game.buttons.is_empty() {
            "[game] names no tiles: it needs buttons, or x and o".to_owned()
        } else if game.lamps.is_empty() {
            "[game] names no lamps".to_owned()
        } else if memories.is_empty() {
            "the board has no memory to hold the table".to_owned()
        } else if memories.len() > 1 {
            format!("a board can have only one memory, and this has {}", short_list(memories))
        } else {
            return Netlist::compile(&self.wiring).map_err(|error| BoardError::new(None, error));
        };
        Err(BoardError::new(None, cause))
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        self.description.name.as_ref().map_or("", |name| &name.text)
    }

    /// What its file says of it, in a sentence or two.
    pub fn about(&self) -> &str {
        &self.description.about.text
    }

    /// The frequency that its file gives its clock.
    pub fn clock(&self) -> Option<Frequency> {
        self.description.clock.as_ref().map(|clock| clock.1)
    }

    /// The speed grade in its memory's value, if that is one of the W27C020's.
    pub fn grade(&self) -> Option<SpeedGrade> {
        self.wiring.memory()?.identity.speed_grade()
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
        let Description { source, netlist, components, .. } = &self.description;
        let Some(netlist) = netlist else { return source.clone() };
        // The line that names the KiCad file is left out.
        let start = source[..netlist.span().start].rfind('\n').map_or(0, |at| at + 1);
        let rest = source[netlist.span().end..].split_once('\n').map_or("", |(_, rest)| rest);
        let mut text = [&source[..start], rest].concat().trim_end().to_owned() + "\n";
        let wired = components.iter().filter(|part| !part.pins.is_empty());
        text.extend(wired.unique_by(|part| &part.reference).map(part_table));
        text
    }
}

fn part_table(part: &Component) -> String {
    let key = |name: &str| toml_edit::Key::new(name).to_string();
    let (value, identity) = match part.kind() {
        Kind::Ic(identity) if part.fits(&identity) => (part.value.clone(), Some(identity)),
        // In another package, it must not be read back as the DIP.
        Kind::Ic(_) => (format!("{}-pin {:.40}", part.pins.len(), part.value), None),
        _ => (part.value.clone(), None),
    };
    let mut text = format!("\n[parts.{}]\nvalue = {}\n", key(&part.reference), quoted(&value));
    let Some(identity) = identity else {
        let mut pins = part.pins.iter().map(|(pin, net)| format!("{} = {}", key(pin), quoted(net)));
        return format!("{text}pins = {{ {} }}\n", pins.join(", "));
    };
    for pin in identity.part_type.pins() {
        let number = pin.number().to_string();
        // Power that is left out would be wired by default.
        if let Some(net) = part.net(&number).or(pin.is_power().then_some("")) {
            text += &format!("pins.{number} = {} # {}\n", quoted(net), pin.name());
        }
    }
    text
}
