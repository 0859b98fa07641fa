//! A sheet as a KiCad 6 project, which later versions open too.

mod footprints;
mod library;
mod netlist;
mod parts_list;
mod schematic;
mod syntax;

use std::collections::HashSet;

use board::{Board, ListedPart, Renaming};

use self::library::Library;
use crate::{Sheet, text::numbered};

/// The files of a KiCad project.
#[derive(Clone, Debug)]
pub struct Project {
    /// The name that its files share.
    pub name: String,
    /// Each file's name and its text. The netlist is last, so that it can be written last.
    pub files: Vec<(String, String)>,
    /// The parts for which no footprint is known.
    pub without_footprints: Vec<String>,
}

/// A sheet, with the names that KiCad needs.
struct Design<'a> {
    name: String,
    sheet: &'a Sheet,
    /// The sheet's parts, with KiCad's references and footprints.
    parts: Vec<ListedPart>,
}

impl Project {
    /// The project for a board, whose sheet this is.
    ///
    /// # Errors
    /// If the project's board file and netlist would not read back.
    pub fn of(board: &Board, sheet: &Sheet) -> Result<Self, board::BoardError> {
        let mut parts = sheet.contents.parts.clone();
        let references = references(parts.iter().map(|part| part.reference.as_str()));
        for (part, reference) in parts.iter_mut().zip(references) {
            part.reference = reference;
            if part.footprint.is_empty() {
                part.footprint = footprints::usual(&sheet.contents, part);
            }
        }
        let design = Design { name: file_name(&sheet.title), sheet, parts };
        let (name, library) = (&design.name, Library::of(&design));
        let (board_file, netlist) = (design.board_file(board), netlist::text(&design));
        Board::read(name, board_file.as_bytes(), |_| Ok(netlist.clone().into_bytes()))?;

        let settings = format!(r#"{{"meta": {{"filename": "{name}.kicad_pro", "version": 1}}}}"#);
        let files = vec![
            (format!("{name}.kicad_pro"), settings + "\n"),
            (format!("{name}.kicad_sch"), schematic::text(&design, &library)),
            (format!("{name}.kicad_sym"), library.file()),
            ("sym-lib-table".to_owned(), library.table()),
            (format!("{name}.csv"), parts_list::text(&design.parts)),
            (format!("{name}.toml"), board_file),
            (format!("{name}.net"), netlist),
        ];
        let bare = design.parts.into_iter().filter(|part| part.footprint.is_empty());
        let without_footprints = bare.map(|part| part.reference).collect();
        Ok(Self { name: design.name, files, without_footprints })
    }
}

impl Design<'_> {
    fn label(&self, net: usize) -> String {
        syntax::barred(&self.sheet.contents.nets[net].label)
    }

    fn board_file(&self, board: &Board) -> String {
        let (name, contents) = (&self.name, &self.sheet.contents);
        let nets = contents.nets.iter().enumerate().filter(|(_, net)| !net.pins.is_empty());
        let references = self.parts.iter().map(|part| part.reference.clone());
        let parts = contents.parts.iter().map(|part| part.reference.clone()).zip(references);
        let ignored = self.parts[contents.first_added..].iter().filter(|part| part.is_ignored);
        // In the panel it stands beside the board that it was made from.
        let title = &self.sheet.title;
        let is_built_in = Board::BUILT_IN.contains(&title.as_str());
        let renaming = Renaming {
            name: if is_built_in { format!("my {title}") } else { title.clone() },
            netlist: format!("{name}.net"),
            nets: nets.map(|(index, net)| (net.name.clone(), self.label(index))).collect(),
            parts: parts.rev().collect(),
            ignore: ignored.map(|part| part.reference.clone()).collect(),
        };
        format!(
            "# After changing the schematic, save {name}.net again with KiCad's File > Export > Netlist.\n\
             # Then check the board with: noughts verify IMAGE --board {name}.toml\n{}",
            board.renamed(&renaming)
        )
    }
}

/// A name that is safe as a file's, as a library's and on a command line.
fn file_name(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let name: String = words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("-");
    if name.is_empty() { "board".to_owned() } else { name.chars().take(40).collect() }
}

/// KiCad wants each reference to be a word and a number, and no two to be alike.
fn references<'a>(given: impl Iterator<Item = &'a str>) -> Vec<String> {
    let plain = |reference: &str| {
        let is_safe = |c: char| c.is_ascii_alphanumeric();
        let plain: String = reference.chars().map(|c| if is_safe(c) { c } else { '_' }).collect();
        if plain.starts_with(char::is_alphabetic) { plain } else { format!("X{plain}") }
    };
    let mut taken = HashSet::new();
    let mut claim = |reference: &str| {
        numbered(reference)
            .is_some_and(|(prefix, number)| taken.insert((prefix.to_uppercase(), number)))
    };
    let claimed: Vec<_> = given.map(plain).map(|it| (claim(&it), it)).collect();
    let settle = |(is_free, reference): (bool, String)| {
        let stem = reference.trim_end_matches(|c: char| c.is_ascii_digit());
        let mut others = (1..).map(|number| format!("{stem}{number}"));
        (!is_free).then(|| others.find(|it| claim(it))).flatten().unwrap_or(reference)
    };
    claimed.into_iter().map(settle).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_get_numbers_and_keep_those_that_they_have() {
        let given = ["H", "H", "H1", "SW_RESET", "#R1", "U1A", "r5", "R5", "R\"6"];
        let expected = ["H2", "H3", "H1", "SW_RESET1", "X_R1", "U1A1", "r5", "R1", "R_6"];
        assert_eq!(references(given.into_iter()), expected);
    }

    #[test]
    fn a_projects_name_cannot_leave_its_folder() {
        assert_eq!(file_name("../Tom's board"), "Tom-s-board");
        assert_eq!(file_name("../.."), "board");
    }
}
