//! What is in the socket.

use std::sync::Arc;

use machine::{Fit, Rig};
use rom::{
    Encoding, Image,
    format::{Dump, Format, write_work},
};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use table::{Strategy, Table, Work};

use super::{
    own_image::OwnImage,
    workshop::{Method, SharedWork},
};

/// Where the image comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Rom {
    BuiltIn(#[serde(with = "As::<DisplayFromStr>")] Strategy),
    /// A table from the Make page, as it was when it was burnt.
    Made(SharedWork),
    /// The [`OwnImage`].
    Own,
}

impl Default for Rom {
    fn default() -> Self {
        Self::BuiltIn(Strategy::default())
    }
}

/// A [`Rom`] in one board's memory.
#[derive(Clone, Debug)]
pub(crate) struct Socket {
    pub(crate) name: String,
    /// The whole of the chip, with any edits.
    pub(crate) image: Image,
    /// The chip without them, and how that suits the board.
    pub(crate) fit: Fit,
    /// How many bytes have been edited.
    pub(crate) edits: usize,
    /// Why a table could not be laid out for the board.
    pub(crate) misfit: Option<String>,
    /// The table that was laid out, unless the image is a dump.
    pub(crate) table: Option<Table>,
    /// What that table was made from, if it is somebody's own.
    pub(crate) work: Option<Arc<Work>>,
    /// The file that it came from.
    pub(crate) dump: Option<Dump>,
}

impl Default for Socket {
    fn default() -> Self {
        Self::new(&Rom::default(), None, &Rig::default())
    }
}

impl Socket {
    /// The name of the table that takes the classic one's place on a board that it does not fit.
    pub(crate) const FITTED: &str = "fitted";

    pub(crate) fn new(rom: &Rom, own: Option<&OwnImage>, rig: &Rig) -> Self {
        match (rom, own) {
            (Rom::BuiltIn(strategy), _) => {
                let table = rig.table(*strategy);
                let is_fitted = table != strategy.table_for(rig.wheel());
                let name = if is_fitted { Self::FITTED.to_owned() } else { strategy.to_string() };
                Self::of_table(name, table, None, rig)
            }
            (Rom::Made(SharedWork(work)), _) => {
                let name = format!("my {}", Method::of(work).noun());
                Self::of_table(name, work.table(rig.wheel()), Some(work.clone()), rig)
            }
            (Rom::Own, Some(own)) => {
                let (fit, image) = own.fit(rig);
                let dump = (!own.kept.is_copy).then(|| own.dump());
                let work = dump.as_ref().and_then(Dump::work).cloned().map(Arc::new);
                let (name, edits) = (own.kept.file.name.clone(), own.kept.edits.len());
                let table = work.as_deref().map(|work| work.table(rig.wheel()));
                Self { name, image, fit, edits, misfit: None, table, work, dump }
            }
            (Rom::Own, None) => Self::new(&Rom::default(), None, rig),
        }
    }

    fn of_table(name: String, table: Table, work: Option<Arc<Work>>, rig: &Rig) -> Self {
        let (fit, misfit) = Fit::of_table(rig, &table, Encoding::Tile);
        let fit = Fit { is_handmade: work.is_some(), ..fit };
        let (image, table) = (fit.image.clone(), Some(table));
        Self { name, image, fit, edits: 0, misfit, table, work, dump: None }
    }

    pub(crate) fn is_edited(&self, address: u32) -> bool {
        self.image.byte(address as usize) != self.fit.image.byte(address as usize)
    }

    /// The format to offer first when saving.
    pub(crate) fn format(&self) -> Format {
        let own = self.dump.as_ref().map(Dump::format);
        own.filter(|format| Format::ALL.contains(format)).unwrap_or(Format::IntelHex)
    }

    /// The table, if a file in this format would hold that and not the chip. It is laid out when it is read.
    pub(crate) fn bare_table(&self, format: Format) -> Option<&Table> {
        self.table.as_ref().filter(|_| format == Format::Csv)
    }

    /// The content of a file that holds it.
    pub(crate) fn content(&self, format: Format) -> Vec<u8> {
        match self.bare_table(format) {
            Some(table) => write_work(&Work::Hand(table.clone())).into_bytes(),
            None => format.write(&self.image),
        }
    }
}
