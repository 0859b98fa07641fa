//! A table or a dump, as it sits in a board's memory.

use rom::{
    Encoding, Image, Layout,
    format::{Dump, Note, Topic},
    report::Grader,
};
use table::Table;

use crate::{Rig, Setup};

/// What is in a board's memory.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The whole of the chip.
    pub image: Image,
    /// How the board reads a byte. One-hot puts an adapter in the socket, which only the user may ask for.
    pub encoding: Encoding,
    /// The encoding that the dump seems to use, if the board can take the adapter for it.
    pub detected: Encoding,
    /// The dump's notes that hold for a memory of this size.
    pub notes: Vec<Note>,
    /// Warnings about how it fits such a memory, worded as notes are.
    pub warnings: Vec<String>,
    /// Whether it is a table that somebody has made, and not a dump.
    pub is_handmade: bool,
}

impl Fit {
    /// An image that is already the whole of a board's chip.
    pub fn plain(image: Image, encoding: Encoding) -> Self {
        let (notes, warnings) = Default::default();
        Self { image, encoding, detected: encoding, notes, warnings, is_handmade: false }
    }

    /// A table, laid out for a board. If it cannot be, it has the published layout, and comes with the reason.
    pub fn of_table(rig: &Rig, table: &Table, encoding: Encoding) -> (Self, Option<String>) {
        let (image, misfit) = match rig.build(table, encoding) {
            Ok(image) => (image, None),
            Err(reason) => {
                let published = Layout::published(encoding).write(table);
                let image =
                    published.expect("it has a place for each position, and a byte for each tile");
                (image.repeated_to(rig.capacity()), Some(reason))
            }
        };
        (Self::plain(image, encoding), misfit)
    }

    /// A file's content. A bank that `is_chosen` is repeated to fill a larger memory.
    pub fn new(rig: &Rig, dump: &Dump, is_chosen: bool) -> Self {
        if let Some(work) = dump.work() {
            let (fit, misfit) = Self::of_table(rig, &work.table(rig.wheel()), Encoding::Tile);
            let warning = misfit
                .map(|reason| format!("the table cannot be laid out for this board ({reason})"));
            let (notes, warnings) = (dump.notes().to_vec(), warning.into_iter().collect());
            return Self { notes, warnings, is_handmade: true, ..fit };
        }
        let capacity = rig.capacity();
        let image = if is_chosen {
            dump.image().repeated_to(capacity)
        } else {
            Image::padded(dump.all_banks().bytes(), capacity, Image::ERASED)
        };
        let holds = |note: &&Note| match note.topic {
            Topic::Short | Topic::Filled => capacity == Image::BANK,
            Topic::Banks => is_chosen || dump.banks() * Image::BANK > capacity,
            Topic::EmptyBank => capacity <= Image::BANK,
            _ => true,
        };
        // Only a board whose lamps take a tile's number has any use for the adapter.
        let layout =
            rig.table_layout(Encoding::Tile).ok().filter(|layout| layout.reads(Encoding::Tile));
        Self {
            detected: layout.map_or(Encoding::Tile, |layout| layout.detect(&image)),
            notes: dump.notes().iter().filter(holds).cloned().collect(),
            warnings: warnings(rig, dump, is_chosen),
            ..Self::plain(image, Encoding::Tile)
        }
    }

    /// Each bank of the file by itself, if they differ and the board might read any of them.
    pub fn banks(&self, rig: &Rig, dump: &Dump) -> Option<Vec<(Dump, Self)>> {
        let differ = self.notes.iter().any(|note| note.topic == Topic::Banks && note.is_warning);
        let banks = (0..dump.banks()).map(|bank| dump.with_bank(bank));
        let fits = banks.map(|dump| (dump.clone(), Self::new(rig, &dump, true)));
        (differ && rig.capacity() <= Image::BANK).then(|| fits.collect())
    }

    /// Takes the encoding that was asked for, or else the one that is detected. One-hot needs an
    /// adapter, and a board that the user has chosen is taken to be just as its file says.
    #[must_use]
    pub fn with_encoding(self, asked: Option<Encoding>, is_board_chosen: bool) -> Self {
        let unasked = if is_board_chosen { self.encoding } else { self.detected };
        Self { encoding: asked.unwrap_or(unasked), ..self }
    }

    /// This in a board, with the clock and the speed grade that its file gives.
    pub fn into_setup(self, rig: Rig) -> Setup {
        Setup { encoding: self.encoding, ..Setup::on(rig, self.image) }
    }

    /// How to grade a setup's image, which is this one or an edit of it, and came from `file`.
    pub fn grader<'a>(&self, setup: &'a Setup, file: Option<&'a Dump>) -> Grader<'a> {
        let (detected, is_handmade) = (self.detected, self.is_handmade);
        Grader { detected, is_handmade, file, ..Grader::new(&setup.image, setup.encoding) }
    }

    /// The chip, and after it whatever more its file holds. A chosen bank has nothing after it.
    pub fn with_rest_of(&self, dump: &Dump, is_chosen: bool) -> Image {
        let file = dump.chip();
        let rest =
            file.bytes().get(self.image.size()..).filter(|_| !is_chosen && !self.is_handmade);
        Image::new(&[self.image.bytes(), rest.unwrap_or_default()].concat())
    }
}

fn warnings(rig: &Rig, dump: &Dump, is_chosen: bool) -> Vec<String> {
    let (capacity, extent) = (rig.capacity(), dump.extent());
    let chip = format!("the board's {} KiB memory", capacity / 1024);
    let is_short = dump.short_length().is_some();
    let beyond = dump.image().bytes().get(capacity..extent.min(Image::BANK)).unwrap_or_default();
    let warnings = [
        (is_short && capacity != Image::BANK && extent < capacity).then(|| {
            format!("the file holds only {extent} bytes for {chip}; the rest is padded with FF")
        }),
        (beyond.iter().any(|byte| ![0, Image::ERASED].contains(byte)))
            .then(|| format!("the file has data beyond the end of {chip}, which is left out")),
        (!is_chosen && dump.banks() == 1 && rig.bank() != Some(0)).then(|| {
            format!("the file fills only the lower half of {chip}, and the board reads the upper")
        }),
    ];
    warnings.into_iter().flatten().collect()
}
