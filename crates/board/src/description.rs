//! A board as its files give it. These are the keys of a board file, which docs/boards.md lists.

use std::collections::BTreeMap;

use chip::{
    Entry, Frequency, Ports,
    names::{LONGEST_RUN, expand},
};
use derive_more::Deref;
use serde::Deserialize;
use strings::printable;
use toml::Spanned;

use crate::{
    component::{Component, short},
    error::Refusal,
};

/// The most names in one list, once its runs are written out.
pub(crate) const LONGEST_LIST: usize = 2000;

/// A string just as it is written, and its place.
pub(crate) type Word = Spanned<String>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Description {
    #[serde(rename = "format")]
    pub(crate) _format: i64,
    pub(crate) name: Option<Text>,
    pub(crate) about: Text,
    pub(crate) netlist: Option<Word>,
    pub(crate) vcc: List,
    pub(crate) gnd: List,
    pub(crate) ignore: List,
    /// Switches and jumpers that are always closed.
    pub(crate) closed: List,
    #[serde(rename = "clock")]
    pub(crate) clock_keys: Option<ClockKeys>,
    pub(crate) game: Game,
    pub(crate) scan: Option<Spanned<Scan>>,
    pub(crate) signals: Vec<Signal>,
    pub(crate) models: BTreeMap<Word, Entry>,
    pub(crate) parts: BTreeMap<Word, PartKeys>,
    /// Where symbols go on the schematic.
    pub(crate) sheet: BTreeMap<String, Place>,

    /// The board file's text.
    #[serde(skip)]
    pub(crate) source: String,
    /// From `parts`, or else from the netlist.
    #[serde(skip)]
    pub(crate) components: Vec<Component>,
    /// From its keys, or else from a 555.
    #[serde(skip)]
    pub(crate) clock: Option<(Text, Frequency)>,
    /// A schematic that was saved after the netlist that the parts came from.
    #[serde(skip)]
    pub(crate) newer_schematic: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with net and frequency")]
pub(crate) struct ClockKeys {
    pub(crate) net: Text,
    pub(crate) frequency: Option<Word>,
}

/// The terminals. Each list is left out or has nine.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of terminals")]
pub(crate) struct Game {
    pub(crate) x: List,
    pub(crate) o: List,
    pub(crate) buttons: List,
    pub(crate) lamps: List,
    pub(crate) human_lamps: List,
    pub(crate) first: Option<Text>,
    pub(crate) reset: Option<Text>,
    pub(crate) spin: Option<Text>,
    pub(crate) win: Option<Text>,
    pub(crate) draw: Option<Text>,
}

impl Game {
    /// The terminals that the hand works, each with its place in [`Ports::inputs`].
    pub(crate) fn inputs(&self) -> impl Iterator<Item = (usize, &Text)> {
        let tiles = self.x.iter().chain(self.o.iter()).chain(self.buttons.iter());
        let others =
            [(Ports::FIRST, &self.first), (Ports::RESET, &self.reset), (Ports::SPIN, &self.spin)];
        let others = others.into_iter().filter_map(|(line, text)| Some((line, text.as_ref()?)));
        tiles.enumerate().chain(others)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with cycles")]
pub(crate) struct Scan {
    pub(crate) cycles: u32,
    pub(crate) lamp_delay_ns: Option<u16>,
    #[serde(default)]
    pub(crate) sequencer: List,
}

/// A net or a bus that the board file lists, to be shown in its place.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a name")]
pub(crate) struct Signal {
    pub(crate) name: Text,
    pub(crate) meaning: Option<Text>,
    #[serde(default)]
    pub(crate) nets: List,
    #[serde(default)]
    pub(crate) trace: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with value and pins")]
pub(crate) struct PartKeys {
    pub(crate) value: String,
    pub(crate) job: String,
    pub(crate) pins: BTreeMap<Word, Word>,
    pub(crate) unused: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<i64>")]
pub(crate) struct Place(pub(crate) [i32; 2]);

impl TryFrom<Vec<i64>> for Place {
    type Error = String;

    fn try_from(numbers: Vec<i64>) -> Result<Self, String> {
        const FARTHEST: i64 = 999;
        match numbers[..] {
            [x @ 0..=FARTHEST, y @ 0..=FARTHEST] => Ok(Self([x as i32, y as i32])),
            _ => Err(format!("a place on the sheet is [x, y], each from 0 to {FARTHEST}")),
        }
    }
}

/// A string that is safe to print, and where it starts in the board file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Word")]
pub(crate) struct Text {
    pub(crate) text: String,
    pub(crate) offset: usize,
}

impl Text {
    pub(crate) fn error(&self, cause: impl ToString) -> Refusal {
        Refusal { offset: Some(self.offset), cause: cause.to_string() }
    }

    /// What it means, or else why it is refused.
    pub(crate) fn read<'a, T>(
        &'a self,
        read: impl FnOnce(&'a str) -> Result<T, String>,
    ) -> Result<T, Refusal> {
        read(&self.text).map_err(|cause| self.error(cause))
    }
}

impl From<Word> for Text {
    fn from(word: Word) -> Self {
        Self { text: printable(word.get_ref()), offset: word.span().start }
    }
}

/// Names, with their runs written out.
#[derive(Clone, Debug, Default, Deserialize, Deref)]
#[serde(try_from = "Spanned<Vec<Text>>")]
pub(crate) struct List {
    #[deref(forward)]
    names: Vec<Text>,
    /// Where it starts in the board file, unless it is left out.
    pub(crate) offset: Option<usize>,
}

impl TryFrom<Spanned<Vec<Text>>> for List {
    type Error = String;

    fn try_from(words: Spanned<Vec<Text>>) -> Result<Self, String> {
        let mut names = Vec::new();
        for word in words.get_ref() {
            names.extend(run(&word.text, 0)?.into_iter().map(|text| Text { text, ..*word }));
            if names.len() > LONGEST_LIST {
                return Err(format!("the limit is {LONGEST_LIST} names in a list"));
            }
        }
        Ok(Self { names, offset: Some(words.span().start) })
    }
}

/// The names that a word stands for, if they fit in a list that has so many already.
pub(crate) fn run(word: &str, before: usize) -> Result<Vec<String>, String> {
    let names = expand(short(word)?).filter(|names| before + names.len() <= LONGEST_LIST);
    names.ok_or_else(|| {
        format!("the limit is {LONGEST_RUN} names in a run, and {LONGEST_LIST} in a list")
    })
}
