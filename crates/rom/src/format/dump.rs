//! Reading a file into an image.

use std::{io::Read, sync::Arc};

use game::{Address, Tiles};
use strings::size;
use table::{Work, rules::Rules};

use super::{
    Format, Note, Topic, author, c_array, csv, detect,
    error::{NO_DATA, ReadError},
    intel, listing, logisim, memh,
    memory::Memory,
    srec, text,
};
use crate::Image;

/// The most input that is read. A mebibyte as one-byte Intel HEX records in UTF-16 still fits.
const INPUT_LIMIT: usize = 32 << 20;
const BANK: usize = Address::COUNT;
/// A 2716.
pub(super) const SMALLEST_CHIP: usize = 2048;
/// The most that a transfer or a disk adds to the end of a file. No table fits in so little.
const MAX_EXCESS: usize = 4096;

/// Overrides for reading a file. By default the format is detected and bank 0 is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// `None` means that it is detected.
    pub format: Option<Format>,
    /// The 256 KiB bank to take from a larger file, counted from 0, if one has been chosen.
    pub bank: Option<usize>,
}

impl ReadOptions {
    /// Reads the file as this format, whatever it looks like.
    #[must_use]
    pub fn with_format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }
}

/// An image, and what was learnt about the file that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dump {
    banks: Vec<Image>,
    format: Format,
    bytes: Arc<[u8]>,
    bank: usize,
    notes: Vec<Note>,
    work: Option<Arc<Work>>,
    author: Option<String>,
}

impl Dump {
    /// Reads a stream to its end, or refuses it once it passes 32 MiB.
    pub fn read(input: impl Read, options: ReadOptions) -> Result<Self, ReadError> {
        // Room for a whole image as text, so that a usual file takes one read and is never moved.
        let mut file = Vec::with_capacity(4 * BANK);
        input
            .take(INPUT_LIMIT as u64 + 1)
            .read_to_end(&mut file)
            .map_err(|error| error.to_string())?;
        Self::parse(&file, options)
    }

    /// Reads the content of a file.
    pub fn parse(file: &[u8], options: ReadOptions) -> Result<Self, ReadError> {
        if file.len() > INPUT_LIMIT {
            return Err("the input is larger than the limit of 32 MiB".into());
        } else if file.is_empty() {
            return Err("the file is empty: it holds no data".into());
        }
        let text = text::decode(file);
        let signed = |error| ReadError { author: author::read(&text), ..error };
        let format =
            options.format.map_or_else(|| detect::format(file, &text), Ok).map_err(signed)?;
        let mut dump =
            Self::load(file, text::unpadded(&text), format, options.bank).map_err(signed);
        if options.format.is_none() && format != Format::Binary && file.len() == BANK {
            let doubt =
                "the file was read as text, but is exactly 256 KiB, the size of a raw image";
            match &mut dump {
                Ok(dump) => dump.notes.push(Note::new(Topic::SizedLikeRaw, doubt)),
                // Text from end to end is a damaged file, which would be nonsense as raw bytes.
                Err(_) if detect::is_printable(&text) => {}
                Err(error) => {
                    error.cause += "; the file has the size of a raw image, and may be one";
                    error.could_be_raw = true;
                }
            }
        }
        dump
    }

    fn load(
        file: &[u8],
        text: &[u8],
        format: Format,
        chosen: Option<usize>,
    ) -> Result<Self, ReadError> {
        let mut memory = Memory::new(format.fill());
        let (mut notes, mut work) = (Vec::new(), None);
        // A format that allows gaps may stop early. In any other, that is a sign of a cut file.
        let mut allows_gaps = !matches!(format, Format::Binary | Format::Listing | Format::CArray);
        match format {
            Format::Binary => {}
            Format::IntelHex => intel::read(text, &mut memory)?,
            Format::SRecords => {
                let doubt = "the S-records end with no count and no terminator, so the file may be truncated";
                let is_terminated = srec::read(text, &mut memory)?;
                notes.extend((!is_terminated).then(|| Note::new(Topic::Damage, doubt)));
            }
            Format::Logisim => logisim::read(text, &mut memory)?,
            Format::Memh => allows_gaps = memh::read(text, &mut memory)?,
            Format::Listing => listing::read(text, &mut memory)?,
            Format::CArray => c_array::read(text, &mut memory)?,
            Format::Csv => work = csv::read(text, &mut memory, &mut notes)?.map(Arc::new),
            Format::Rules => work = Some(read_rules(text, &mut memory)?.into()),
        }
        let bytes = if format == Format::Binary { file } else { memory.bytes() };

        let (extent, bank) = (bytes.len(), chosen.unwrap_or(0));
        let mut banks: Vec<_> =
            bytes.chunks(BANK).map(|part| Image::padded(part, BANK, format.fill())).collect();
        let last = banks.len().checked_sub(1).ok_or(NO_DATA)?;
        let tail = extent - last * BANK;
        // Where gaps are allowed, a few bytes can stand for a whole bank.
        let is_sparse_bank =
            || allows_gaps && (memory.count_listed(0..last * BANK) == 0 || banks[last] == banks[0]);
        if last > 0 && bank != last && tail <= MAX_EXCESS && !is_sparse_bank() {
            banks.pop();
            let text =
                format!("the file is {} too long; the excess at its end is left out", size(tail));
            notes.push(Note::new(Topic::Damage, text));
        }
        if bank >= banks.len() {
            let own = match banks.len() - 1 {
                0 => "only bank 0".to_owned(),
                1 => "banks 0 and 1".to_owned(),
                last => format!("banks 0 to {last}"),
            };
            return Err(format!("there is no bank {bank}: the file has {own}").into());
        }

        if banks.len() > 1 {
            notes.push(Note::of_banks(&banks, chosen));
        }
        let is_table = matches!(format, Format::Csv | Format::Rules);
        if is_table {
            // A table lists few addresses as a matter of course.
        } else if allows_gaps {
            notes.extend(gaps(memory.count_listed(bank * BANK..(bank + 1) * BANK), bank, format));
        } else if extent < banks.len() * BANK {
            notes.push(cut_short(last, tail));
        }
        let author = if is_table { author::read(text) } else { None };
        Ok(Self { author, banks, format, bytes: bytes.into(), bank, notes, work })
    }

    /// The bank that was taken, with its gaps filled.
    pub fn image(&self) -> &Image {
        &self.banks[self.bank]
    }

    /// The table that somebody made, if the file holds one and not just the bytes of some chip.
    /// The image is then in the published layout.
    pub fn work(&self) -> Option<&Work> {
        self.work.as_deref()
    }

    /// Whoever a table or a list of rules says that it is by.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// All that the file holds, at the size of a chip: its own size if that is one, and otherwise
    /// a whole number of banks.
    pub fn chip(&self) -> Image {
        match self.extent() {
            bytes @ SMALLEST_CHIP.. if bytes.is_power_of_two() => Image::new(&self.bytes),
            _ => self.all_banks(),
        }
    }

    /// The format that the file was read as.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The bytes that the file covers: its length if it is raw, or else one past the highest
    /// address that it lists.
    pub fn extent(&self) -> usize {
        self.bytes.len()
    }

    /// All that the file covers, whatever its banks, with its gaps filled.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its length, if it is under 256 KiB in a format that allows no gaps.
    pub fn short_length(&self) -> Option<usize> {
        self.notes.iter().any(|note| note.topic == Topic::Short).then(|| self.extent())
    }

    /// How many 256 KiB banks the file holds: at least one. A few bytes too many are no bank.
    pub fn banks(&self) -> usize {
        self.banks.len()
    }

    /// Every bank, with its gaps filled.
    pub fn all_banks(&self) -> Image {
        Image::new(&self.banks.iter().map(Image::bytes).collect::<Vec<_>>().concat())
    }

    /// The banks that were not taken, each with its number.
    pub(crate) fn other_banks(&self) -> impl Iterator<Item = (usize, &Image)> {
        self.banks.iter().enumerate().filter(|&(bank, _)| bank != self.bank)
    }

    /// The same file with another of its banks taken.
    pub fn with_bank(&self, bank: usize) -> Self {
        let mut dump = Self { bank, ..self.clone() };
        if let Some(note) = dump.notes.iter_mut().find(|note| note.topic == Topic::Banks) {
            *note = Note::of_banks(&self.banks, Some(bank));
        }
        dump
    }

    /// The bank that was taken, counted from 0.
    pub fn bank(&self) -> usize {
        self.bank
    }

    /// Everything worth saying about the file, whether routine or not.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The notes that should be shown even when nobody asked.
    pub fn warnings(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| note.is_warning)
    }
}

/// The note for a bank of which so many addresses are listed, unless all are.
fn gaps(listed: usize, bank: usize, format: Format) -> Option<Note> {
    if listed == 0 {
        return Some(Note::new(
            Topic::EmptyBank,
            format!("the file lists no address in bank {bank}"),
        ));
    }
    let fill = format.fill();
    let text = format!(
        "the file lists {listed} of the {BANK} addresses; the rest are filled with {fill:02X}"
    );
    (listed < BANK).then(|| Note::new(Topic::Filled, text))
}

/// The note for a file with no addresses in it that stops after `length` bytes of a bank.
fn cut_short(bank: usize, length: usize) -> Note {
    let length = size(length);
    if bank == 0 {
        let text = format!(
            "the file is short: it holds {length} of the chip's 256 KiB; the rest is padded with FF"
        );
        return Note::new(Topic::Short, text);
    }
    let text = format!(
        "the file is not a whole number of 256 KiB banks: bank {bank} holds only {length}, and is padded with FF"
    );
    Note::new(Topic::Damage, text)
}

fn read_rules(text: &[u8], memory: &mut Memory) -> Result<Work, ReadError> {
    let rules = String::from_utf8_lossy(text).parse::<Rules>();
    let rules = rules.map_err(|error| error.to_string())?;
    if rules.0.is_empty() {
        return Err("the file holds no rules".into());
    }
    memory.put(0, Image::from(&rules.table(Tiles::NONE)).bytes())?;
    Ok(Work::Rules(rules))
}
