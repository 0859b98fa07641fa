//! Nets grouped and named as a logic analyser would show them.

use itertools::Itertools;

use crate::{Bus, Levels, Net, Word, level::each_line};

/// One net or one bus. Each net is in one group, or in more if it serves several buses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Group {
    /// A net's name, such as `/CE`, or a bus's, such as `address`.
    pub name: String,
    /// What it is for. It may be empty.
    pub meaning: String,
    /// Which bus it is, unless it is one net.
    pub bus: Option<Bus>,
    /// Its nets, least significant first.
    pub nets: Vec<Net>,
    /// Whether a trace should have a column for it.
    pub is_traced: bool,
    /// Whether the board file lists it.
    pub is_listed: bool,
    /// If its nets stand for the nine tiles, those that are high when they are active, a bit each.
    pub active_high: Option<u32>,
    /// Whether several tiles at once are usual.
    pub is_set: bool,
}

impl Group {
    /// Its levels at some instant.
    pub fn read(&self, levels: &Levels) -> Word {
        levels.word(&self.nets)
    }

    /// Whether all its nets float, when they have these levels.
    pub fn is_floating(&self, word: Word) -> bool {
        word.floating().count_ones() as usize == self.nets.len()
    }

    /// Its value as we write it: addresses in decimal, bytes in hex, and lamps by tile.
    pub fn text(&self, word: Word) -> String {
        match (self.bus, word.value(), self.active_high) {
            (None, ..) => word.level(0).to_string(),
            (_, None, _) if self.is_floating(word) => "floating".into(),
            (_, None, _) => "unknown".into(),
            (Some(Bus::Socket | Bus::Data | Bus::Reply), Some(byte), _) => format!("{byte:02X}"),
            (_, Some(value), None) => value.to_string(),
            (bus, Some(lines), Some(high)) => {
                let active = !(lines ^ high) & ((1 << self.nets.len()) - 1);
                let tiles = each_line(active).map(|line| line + 1).join(",");
                match active.count_ones() {
                    0 if bus == Some(Bus::Buttons) => "none".into(),
                    0 => "dark".into(),
                    1 => format!("tile {tiles}"),
                    _ if self.is_set => tiles,
                    _ => "several".into(),
                }
            }
        }
    }
}
