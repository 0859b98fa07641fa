//! An image or a dump, as it sits in a board's memory.

use chip::Board;
use game::{Address, Position};
use rom::{
    Encoding, Image,
    format::{Dump, Note},
    grade::Table,
    layout::Layout,
    report::{Chip, Exam},
};

use super::{
    Half, build, capacity, first_address, half_read, layout, needs_one_sided_table, reads_our_table,
};
use crate::Setup;

/// What is in a board's memory.
#[derive(Clone, Debug)]
pub struct Fit {
    /// What goes in [`Setup::image`].
    pub image: Image,
    /// What goes in [`Setup::upper`].
    pub upper: Option<Image>,
    /// The half of a 512 KiB memory that the board never reads, if that differs from the other.
    pub unread: Option<Image>,
    /// What the file holds past the end of the board's memory, unless a bank was chosen.
    pub beyond: Vec<u8>,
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
    /// An image that came from no file. It fills a 512 KiB memory twice over.
    pub fn plain(image: Image, encoding: Encoding) -> Self {
        Self {
            image,
            upper: None,
            unread: None,
            beyond: Vec::new(),
            encoding,
            detected: encoding,
            notes: Vec::new(),
            warnings: Vec::new(),
            is_handmade: false,
        }
    }

    /// A table in our own address map, laid out for a board or, with the reason why it cannot be, as it is.
    pub fn of_table(board: Board, image: Image, encoding: Encoding) -> (Self, Option<String>) {
        if encoding == Encoding::Tile && reads_our_table(board) && !needs_one_sided_table(board) {
            return (Self::plain(image, encoding), None);
        }
        match build(board, &image, encoding) {
            Ok(chip) => {
                let mut halves =
                    chip.chunks(Address::COUNT).map(|half| Image::padded(half, Image::ERASED));
                let lower = halves.next().unwrap_or(image);
                (
                    Self {
                        encoding,
                        detected: encoding,
                        ..Self::of_halves(board, lower, halves.next())
                    },
                    None,
                )
            }
            Err(reason) => (Self::plain(image, encoding), Some(reason)),
        }
    }

    /// A bank that `is_chosen` fills a 512 KiB memory twice over.
    pub fn new(board: Board, dump: &Dump, is_chosen: bool) -> Self {
        if dump.work().is_some() {
            let (fit, misfit) = Self::of_table(board, dump.image().clone(), Encoding::Tile);
            let warning = misfit
                .map(|reason| format!("the table cannot be laid out for this board ({reason})"));
            return Self {
                notes: dump.notes().to_vec(),
                warnings: warning.into_iter().collect(),
                is_handmade: true,
                ..fit
            };
        }
        let capacity = capacity(board);
        let second = (capacity > Address::COUNT && !is_chosen)
            .then(|| dump.bank_image(1).cloned().unwrap_or_else(Image::erased));
        let mut fit = Self::of_halves(board, dump.image().clone(), second);
        let holds = |note: &&Note| match note {
            Note::Short { .. } | Note::Filled { .. } => capacity == Address::COUNT,
            Note::Banked { banks, .. } => is_chosen || banks * Address::COUNT > capacity,
            Note::EmptyBank { .. } => capacity <= Address::COUNT,
            _ => true,
        };
        fit.notes = dump.notes().iter().filter(holds).cloned().collect();
        if !is_chosen {
            fit.beyond = dump.chip().get(capacity..).unwrap_or_default().to_vec();
        }
        fit.warnings = warnings(board, dump, is_chosen);
        fit.detected = fit.detect_encoding(board);
        fit
    }

    fn of_halves(board: Board, lower: Image, upper: Option<Image>) -> Self {
        let upper = upper.filter(|upper| *upper != lower);
        let plain = |image| Self::plain(image, Encoding::Tile);
        match (half_read(board), upper) {
            (Half::Upper, Some(upper)) => Self { unread: Some(lower), ..plain(upper) },
            (Half::Both, upper) => Self { upper, ..plain(lower) },
            (_, unread) => Self { unread, ..plain(lower) },
        }
    }

    /// Only a board whose lamps take a tile's number, as ours do, has any use for the adapter.
    fn detect_encoding(&self, board: Board) -> Encoding {
        if reads_our_table(board) {
            return Encoding::detect(&self.image);
        }
        let Some(layout) = layout(board, Encoding::Tile).ok().filter(|it| it.reads(Encoding::Tile))
        else {
            return Encoding::Tile;
        };
        let table = Table::new(&self.image, Encoding::Tile).laid_out(layout, self.upper.as_ref());
        let mut ours = Image::erased();
        let entry = |position: Position| Some((position.address(), table.entry(position)?.1));
        Layout::positions().filter_map(entry).for_each(|(address, byte)| ours.set(address, byte));
        Encoding::detect(&ours)
    }

    /// This in a board, with the clock and the speed grade that its file gives.
    pub fn into_setup(self, board: Board) -> Setup {
        let mut setup =
            Setup { upper: self.upper, encoding: self.encoding, ..Setup::new(self.image) };
        setup.set_board(board);
        setup
    }

    /// The exam of a setup's image, which is this one or an edit of it, and came from `file`.
    pub fn exam<'a>(&'a self, setup: &'a Setup, file: Option<&'a Dump>) -> Exam<'a> {
        let (exam, size) = (Exam::new(&setup.image, setup.encoding), capacity(setup.board));
        let exam = exam.detected_as(self.detected);
        let exam = if self.is_handmade { exam.handmade() } else { exam };
        // What an exam makes of a file's banks holds only for a 256 KiB memory.
        if size == Address::COUNT {
            return exam.with_file(file);
        }
        exam.in_chip(Chip {
            size,
            base: first_address(setup.board),
            unread: self.unread.as_ref(),
            length: file.and_then(Dump::short_length),
        })
    }

    /// The whole of the board's memory, and whatever its file has after that.
    pub fn bytes(&self, board: Board) -> Vec<u8> {
        [self.chip(board, &self.image), self.beyond.clone()].concat()
    }

    /// The whole of the board's memory, as a device programmer would read it, with `image` in place of its own.
    pub fn chip(&self, board: Board, image: &Image) -> Vec<u8> {
        let other = self.upper.as_ref().or(self.unread.as_ref()).unwrap_or(image);
        let halves = if half_read(board) == Half::Upper { [other, image] } else { [image, other] };
        let count = capacity(board).div_ceil(Address::COUNT);
        let mut bytes = halves.map(Image::bytes)[..count].concat();
        bytes.truncate(capacity(board));
        bytes
    }
}

fn warnings(board: Board, dump: &Dump, is_chosen: bool) -> Vec<String> {
    let (capacity, extent) = (capacity(board), dump.extent());
    let chip = format!("the board's {} KiB memory", capacity / 1024);
    let is_short = dump.short_length().is_some();
    let beyond = dump.image().bytes().get(capacity..extent.min(Address::COUNT)).unwrap_or_default();
    let warnings = [
        (is_short && capacity != Address::COUNT && extent < capacity).then(|| {
            format!("the file holds only {extent} bytes for {chip}; the rest is padded with FF")
        }),
        (beyond.iter().any(|byte| ![0, Image::ERASED].contains(byte)))
            .then(|| format!("the file has data beyond the end of {chip}, which is left out")),
        (!is_chosen && dump.banks() == 1 && half_read(board) != Half::Lower).then(|| {
            format!("the file fills only the lower half of {chip}, and the board reads the upper")
        }),
    ];
    warnings.into_iter().flatten().collect()
}
