//! The file formats that device programmers and simulators keep an image in.
//!
//! Nothing here touches the file system. A file's format is found from its content.
//!
//! ```
//! use rom::format::{Dump, Format, ReadOptions};
//!
//! let dump = Dump::parse(b":0100400005BA\n:00000001FF\n", ReadOptions::default())?;
//! assert_eq!(dump.format(), Format::IntelHex);
//! assert_eq!(dump.image().bytes()[64], 0x05);
//! assert_eq!(Format::Logisim.write(dump.image()), b"v2.0 raw\n\n64*ff 5 262079*ff\n");
//! # Ok::<(), rom::format::ReadError>(())
//! ```

mod author;
mod c_array;
mod csv;
mod detect;
mod dump;
mod error;
mod foreign;
mod intel;
mod listing;
mod logisim;
mod memh;
mod memory;
mod note;
mod record;
mod reencoded;
mod srec;
mod text;

use std::str::FromStr;

use table::Work;

pub use author::write_signed;
pub use dump::{Dump, ReadOptions};
pub use error::ReadError;
pub use note::{Note, Topic};

use strings::ParseError;
use strum::VariantArray;

use crate::Image;

/// A way to keep an image in a file. It displays as its word on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, derive_more::Display)]
#[display("{}", self.words().0)]
pub enum Format {
    /// The bytes themselves: `bin`.
    Binary,
    /// Intel HEX: `ihex`.
    IntelHex,
    /// Motorola S-records: `srec`.
    SRecords,
    /// A Logisim or Digital image: `logisim`. Written as `v2.0 raw`; `v3.0 hex` is read too.
    Logisim,
    /// What Verilog's `$readmemh` reads: `memh`.
    Memh,
    /// Rows of hex bytes, each with its address, as from `xxd` or an Arduino sketch: `listing`.
    Listing,
    /// An array of bytes in C source: `c`.
    CArray,
    /// A row for each reply, as a spreadsheet saves it: `csv`.
    Csv,
    /// A list of rules: `rules`. It can be read, but an image cannot be written as one.
    Rules,
}

impl Format {
    /// Every format that can be written.
    pub const ALL: &[Self] = Self::VARIANTS.split_last().expect("rules come last").1;

    /// Every format that can be read.
    pub fn readable() -> &'static [Self] {
        Self::VARIANTS
    }

    /// The format to write for a file name's extension, given without its dot, in either case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let is_it = |known: &&str| known.eq_ignore_ascii_case(extension);
        Self::ALL.iter().copied().find(|format| format.words().2.iter().any(is_it))
    }

    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        self.words().2[0]
    }

    /// The name to show a person, such as "Intel HEX".
    pub fn name(self) -> &'static str {
        self.words().1
    }

    /// Its word on the command line, its name and its extensions.
    fn words(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Binary => ("bin", "raw binary", &["bin"]),
            Self::IntelHex => ("ihex", "Intel HEX", &["hex", "ihex"]),
            Self::SRecords => ("srec", "S-records", &["srec", "s28"]),
            Self::Logisim => ("logisim", "Logisim", &["logisim"]),
            Self::Memh => ("memh", "$readmemh", &["mem", "memh"]),
            Self::Listing => ("listing", "hex listing", &["lst"]),
            Self::CArray => ("c", "C array", &["h", "c"]),
            Self::Csv => ("csv", "CSV", &["csv"]),
            Self::Rules => ("rules", "rules", &["txt"]),
        }
    }

    /// The content of a file that holds this image.
    ///
    /// Erased bytes are listed too. Other tools fill a gap with 00, or with whatever their buffer
    /// last held, and would get another image from a sparse file. CSV is for people, and leaves them out.
    /// Rules cannot be found from an image, so that format writes CSV too.
    pub fn write(self, image: &Image) -> Vec<u8> {
        let bytes = image.bytes();
        match self {
            Self::Binary => bytes.to_vec(),
            Self::IntelHex => intel::write(bytes),
            Self::SRecords => srec::write(bytes),
            Self::Logisim => logisim::write(bytes),
            Self::Memh => memh::write(bytes),
            Self::Listing => listing::write(bytes),
            Self::CArray => c_array::write(bytes),
            Self::Csv | Self::Rules => csv::write(bytes),
        }
    }

    /// What an address holds if the file does not list it.
    fn fill(self) -> u8 {
        if self == Self::Logisim { 0x00 } else { Image::ERASED }
    }
}

/// The text of a file that holds a table, and all that it was made from.
pub fn write_work(work: &Work) -> String {
    match work {
        Work::Hand(table) => csv::of_table(table),
        Work::Rules(rules) => rules.file(),
        Work::Learned(learner) => csv::of_learner(learner),
    }
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::find(text.trim(), "a format", Self::readable())
    }
}
