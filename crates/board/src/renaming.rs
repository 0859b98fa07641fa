//! A board file for the same board, once its parts are in a KiCad file under other names.

use std::collections::HashMap;

use chip::{Bus, names::expand};
use strings::printable;
use toml_edit::{
    Array, DocumentMut, InlineTable, Item, KeyMut, value,
    visit_mut::{VisitMut, visit_item_mut},
};

use crate::{
    description::Description,
    text::quoted,
    wiring::{
        Nets,
        terminals::{self, Written},
    },
};

/// How a KiCad file differs from the board that it was made from.
#[derive(Clone, Debug, Default)]
pub struct Renaming {
    /// What to call the board.
    pub name: String,
    /// What the board file should call the KiCad file.
    pub netlist: String,
    /// The new name of each net that has another.
    pub nets: HashMap<String, String>,
    /// The same for parts.
    pub parts: HashMap<String, String>,
    /// Parts that have been added, and that the simulator must leave out.
    pub ignore: Vec<String>,
}

impl Renaming {
    /// The board's own file, with the new names and without its parts.
    pub(crate) fn board_file(&self, board: &Description) -> Option<String> {
        let mut file: DocumentMut = board.source.parse().ok()?;
        file.retain(|key, _| !["format", "name", "netlist", "parts"].contains(&key));
        if let Some((net, frequency)) = &board.clock {
            let keys = [("net", net.text.clone()), ("frequency", frequency.to_string())];
            file.insert("clock", value(InlineTable::from_iter(keys)));
        }
        Renamer { nets: Nets::of(board).ok()?, renaming: self }.visit_document_mut(&mut file);
        if !self.ignore.is_empty() {
            file.entry("ignore")
                .or_insert(value(Array::new()))
                .as_array_mut()?
                .extend(&self.ignore);
        }
        let (name, netlist) = (quoted(&self.name), quoted(&self.netlist));
        Some(format!("format = 1\nname = {name}\nnetlist = {netlist}\n{file}"))
    }
}

struct Renamer<'a> {
    nets: Nets<'a>,
    renaming: &'a Renaming,
}

impl VisitMut for Renamer<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        let rename = match key.get() {
            "clock" | "game" | "scan" | "signals" => return visit_item_mut(self, item),
            "about" | "frequency" | "meaning" | "models" | "sheet" => return,
            "name" if Bus::ALL.iter().any(|bus| Some(bus.1) == item.as_str()) => return,
            "name" | "net" | "nets" | "sequencer" | "vcc" | "gnd" => Self::net,
            "ignore" => Self::part,
            _ => Self::terminal,
        };
        if let Some(list) = item.as_array_mut() {
            let names = list.iter().filter_map(|word| expand(&printable(word.as_str()?))).flatten();
            *list = names.filter_map(|name| rename(self, &name)).collect();
        } else if let Some(name) = item.as_str().and_then(|name| rename(self, &printable(name))) {
            *item = value(name);
        }
    }
}

impl Renamer<'_> {
    fn net(&self, typed: &str) -> Option<String> {
        let name = self.nets.spelling(typed).ok()?;
        Some(self.renaming.nets.get(name).map_or(name, String::as_str).to_owned())
    }

    /// A part with no pins is not in the KiCad file.
    fn part(&self, typed: &str) -> Option<String> {
        let part = self.nets.component(typed).ok().filter(|part| !part.pins.is_empty())?;
        Some(self.renaming.parts.get(&part.reference).unwrap_or(&part.reference).clone())
    }

    fn terminal(&self, typed: &str) -> Option<String> {
        Some(match terminals::split(typed) {
            Written::Net(name, level) => format!("{}={level}", self.net(name)?),
            Written::Part(reference, None) => self.part(reference)?,
            Written::Part(reference, Some(pins)) => format!("{}:{pins}", self.part(reference)?),
        })
    }
}
