//! The user's own image: a file that they have opened or a copy of another, with their edits.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use machine::{Fit, Rig};
use rom::{
    Encoding, Image,
    format::{Dump, Format, ReadOptions},
};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::file::File;

/// What is kept of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ImageFile {
    pub(crate) file: File,
    /// Whether the file is only the bytes of another image, copied so that they could be edited.
    pub(crate) is_copy: bool,
    /// These two override what is detected.
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub(crate) format: Option<Format>,
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub(crate) encoding: Option<Encoding>,
    /// The addresses of the file that are repeated to fill the chip. With none, it goes in as it is.
    pub(crate) repeated: Option<Range<usize>>,
    /// The new bytes, by their addresses in the file.
    pub(crate) edits: BTreeMap<usize, u8>,
}

impl ImageFile {
    pub(crate) fn new(file: File) -> Self {
        let (is_copy, format, encoding, repeated, edits) = Default::default();
        Self { file, is_copy, format, encoding, repeated, edits }
    }

    pub(crate) fn set_bank(&mut self, bank: usize) {
        self.repeated = Some(bank * Image::BANK..(bank + 1) * Image::BANK);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct OwnImage {
    pub(crate) kept: ImageFile,
    dump: Arc<Dump>,
}

impl OwnImage {
    /// The error begins with the file's name.
    pub(crate) fn read(kept: ImageFile) -> Result<Self, String> {
        let ImageFile { file: File { name, bytes, .. }, format, repeated, .. } = &kept;
        let bank = repeated.as_ref().map(|range| range.start / Image::BANK);
        let dump = Dump::read(&bytes[..], ReadOptions { format: *format, bank });
        let dump = dump.map_err(|error| format!("{name}: {error}"))?.into();
        if repeated.as_ref().is_some_and(|range| !(1..=16 * Image::BANK).contains(&range.len())) {
            return Err(format!("{name}: no chip is the size of the part that was chosen"));
        }
        Ok(Self { kept, dump })
    }

    /// A copy of all that a board can read of a chip.
    pub(crate) fn copy(name: &str, chip: &Image, rig: &Rig) -> Self {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).replace(' ', "-");
        let file = File::new(format!("{stem}-edited"), &chip.bytes()[rig.range_read()]);
        let (format, repeated) = (Some(Format::Binary), Some(0..file.bytes.len()));
        let kept = ImageFile { is_copy: true, format, repeated, ..ImageFile::new(file) };
        Self::read(kept).expect("any chip's bytes are a raw image")
    }

    /// What was learnt about the file, with the bank that is in use.
    pub(crate) fn dump(&self) -> Dump {
        match &self.kept.repeated {
            Some(range) => self.dump.with_bank(range.start / Image::BANK),
            None => Dump::clone(&self.dump),
        }
    }

    /// Has the part that a board reads fill any other chip, so that it plays the same in that.
    pub(crate) fn repeat_part_read(&mut self, rig: &Rig) {
        let range = rig.range_read();
        let range = if range.start < self.dump.extent() { range } else { 0..range.len() };
        self.kept.repeated.get_or_insert(range);
    }

    /// How it sits in a board's memory, and that memory with the edits.
    pub(crate) fn fit(&self, rig: &Rig) -> (Fit, Image) {
        let ImageFile { repeated, encoding, edits, is_copy, .. } = &self.kept;
        let (dump, capacity) = (self.dump(), rig.capacity());
        // Any board but the default has been chosen.
        let mut fit = Fit::new(rig, &dump, repeated.is_some())
            .with_encoding(*encoding, *rig.base() != Rig::default());
        if dump.work().is_some() {
            return (fit.clone(), fit.image);
        }
        let range = repeated.clone().unwrap_or(0..capacity);
        let file = dump.all_banks();
        let mut part = Image::padded(
            file.bytes().get(range.start..).unwrap_or_default(),
            range.len(),
            Image::ERASED,
        );
        fit.image = part.repeated_to(capacity);
        for (address, &byte) in edits.range(range.clone()) {
            part.set(address - range.start, byte);
        }
        if *is_copy || range.len() < capacity.min(Image::BANK) {
            (fit.notes, fit.warnings) = Default::default();
        }
        (fit, part.repeated_to(capacity))
    }

    /// Changes the byte at an address of the chip, and at each that repeats it.
    pub(crate) fn store(&mut self, address: usize, byte: u8) {
        let repeated = self.kept.repeated.as_ref();
        let address = repeated.map_or(address, |range| range.start + address % range.len());
        if self.dump.all_banks().byte(address) == byte {
            self.kept.edits.remove(&address);
        } else {
            self.kept.edits.insert(address, byte);
        }
    }
}
