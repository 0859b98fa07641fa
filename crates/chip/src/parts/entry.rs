//! A part as it is written, in TOML. docs/boards.md explains the keys.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::{cells::Kind, names};

pub(super) type Text = Spanned<String>;
/// Each key lists some pins or stored bits, and has an expression for them.
pub(super) type Formulas = BTreeMap<Text, Text>;
pub(super) type Figures = BTreeMap<Text, Spanned<f64>>;

/// The keys of a part.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with pins, logic and times")]
pub struct Entry {
    pub(super) like: Option<Text>,
    pub(super) about: Option<String>,
    pub(super) family: Option<Text>,
    pub(super) pins: Option<Text>,
    pub(super) passive: Option<Text>,
    pub(super) cell: Option<Kind>,
    pub(super) logic: Formulas,
    pub(super) clock: Formulas,
    pub(super) next: Formulas,
    pub(super) force: Formulas,
    pub(super) open: Option<Spanned<u8>>,
    pub(super) table: Option<Text>,
    pub(super) times: Option<Figures>,
    pub(super) hct: Option<Figures>,
    pub(super) ls: Option<Figures>,
    pub(super) grades: Option<Spanned<Vec<[u16; 3]>>>,
    pub(super) stand_in: Option<String>,
}

impl Entry {
    /// Takes what it leaves out from another. Its behaviour comes whole or not at all, and so do its times.
    pub(super) fn with_rest_from(self, base: Self) -> Self {
        let has_behaviour = self.has_equations() || self.cell.is_some() || self.table.is_some();
        let Self { cell, logic, clock, next, force, table, .. } =
            if has_behaviour { &self } else { &base }.clone();
        let Self { times, hct, ls, .. } = if self.times.is_some() { &self } else { &base }.clone();
        Self {
            like: self.like,
            about: self.about.or(base.about),
            family: self.family.or(base.family),
            pins: self.pins.or(base.pins),
            passive: self.passive.or(base.passive),
            open: self.open.or(base.open),
            grades: self.grades.or(base.grades),
            stand_in: self.stand_in.or(base.stand_in),
            cell,
            logic,
            clock,
            next,
            force,
            table,
            times,
            hct: self.hct.or(hct),
            ls: self.ls.or(ls),
        }
    }

    pub(super) fn has_equations(&self) -> bool {
        !self.logic.is_empty() || !self.next.is_empty()
    }
}

/// What is wrong with an entry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct EntryError {
    /// Where the value at fault starts in its file, and how many lines further on the fault is.
    /// `None` means the entry as a whole.
    pub place: Option<(usize, usize)>,
    pub(crate) cause: String,
}

pub(super) fn error<T>(at: &Spanned<T>, cause: impl ToString) -> EntryError {
    EntryError { place: Some((at.span().start, 0)), cause: cause.to_string() }
}

impl<T: Into<String>> From<T> for EntryError {
    fn from(cause: T) -> Self {
        Self { place: None, cause: cause.into() }
    }
}

/// The names in a list, in capitals and with their runs written out.
pub(super) fn names(list: &str) -> Result<Vec<String>, String> {
    const MOST: usize = 64;
    let mut all = Vec::new();
    for word in list.to_ascii_uppercase().split_whitespace() {
        let run = names::expand(word).filter(|run| all.len() + run.len() <= MOST);
        all.extend(run.ok_or_else(|| format!("the limit is {MOST} names in a list"))?);
    }
    Ok(all)
}

/// Whether this can name a pin or a stored bit: letters and digits, perhaps after a `/`.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    let plain = name.strip_prefix('/').unwrap_or(name);
    let is_sound = plain.len() <= 12
        && plain.bytes().all(|it| it.is_ascii_alphanumeric())
        && plain.contains(char::is_alphabetic);
    is_sound.then_some(()).ok_or_else(|| format!("{name:.20?} is not a name: use up to 12 letters and digits, with a / in front for active low"))
}
