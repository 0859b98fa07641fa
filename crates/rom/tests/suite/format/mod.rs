//! The file formats, through the library's public interface.

mod arrays;
mod banks;
mod damaged;
mod detection;
mod files;
mod foreign;
mod listings;
mod ordinary;
mod properties;
mod shared;

use ihex::Record;
use proptest::test_runner::{Config, RngSeed};
use rom::format::{Dump, Format, ReadError, ReadOptions};

const CHIP: usize = 256 * 1024;

/// What each of `SAMPLES` lists.
const LISTED: [(usize, u8); 4] = [(0, 0x05), (1, 0x01), (0x2048, 0xAB), (0x3FFFF, 0x09)];

// srec_cat wrote the first three.
const INTEL: &str = "\
:020000040000FA
:020000000501F8
:01204800ABEC
:020000040003F7
:01FFFF0009F8
:00000001FF
";
const SREC: &str = "S00400007487\nS10500000501F4\nS1042048ABE8\nS20503FFFF09F0\nS5030003F9\n";
const MEMH: &str = "@00000000 05 01\n@00002048 AB\n@0003FFFF 09\n";
const LOGISIM: &str = "v2.0 raw\n5 1 8262*0\nAB 253878*0\n9\n";
const LOGISIM_3: &str = "v3.0 hex words addressed\n00000: 05 01\n02048: AB\n3ffff: 09\n";
const LISTING: &str = "\
00000: 05 01 FF FF
00004: FF FF FF FF
*
02048: AB FF FF FF
0204C: FF FF FF FF
*
3FFFC: FF FF FF 09
";

/// Each text, its format, and what the addresses that it leaves out should hold.
const SAMPLES: [(&str, Format, u8); 6] = [
    (INTEL, Format::IntelHex, 0xFF),
    (SREC, Format::SRecords, 0xFF),
    (MEMH, Format::Memh, 0xFF),
    (LOGISIM, Format::Logisim, 0x00),
    (LOGISIM_3, Format::Logisim, 0x00),
    (LISTING, Format::Listing, 0xFF),
];

fn parse(file: impl AsRef<[u8]>) -> Result<Dump, ReadError> {
    Dump::parse(file.as_ref(), ReadOptions::default())
}

fn parse_as(file: impl AsRef<[u8]>, format: Format) -> Result<Dump, ReadError> {
    Dump::parse(file.as_ref(), ReadOptions::default().with_format(format))
}

/// Checks the refusal under each line ending, and in UTF-16.
#[track_caller]
fn refused(text: &str, line: impl Into<Option<usize>> + Copy, cause: &str) {
    let endings = ["\n", "\r\n", "\r"].map(|ending| text.replace('\n', ending).into_bytes());
    for file in endings.into_iter().chain([utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes)]) {
        let error = parse(file).expect_err(text);
        assert!(error.cause.contains(cause), "{text:?}: {error}");
        assert_eq!(error.line, line.into(), "{text:?}: {error}");
    }
}

fn config(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(1);
    Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// The addresses that hold anything but `fill`, with their bytes.
fn listed(dump: &Dump, fill: u8) -> Vec<(usize, u8)> {
    dump.image().bytes().iter().copied().enumerate().filter(|&(_, byte)| byte != fill).collect()
}

fn notes(dump: &Dump) -> Vec<String> {
    dump.notes().iter().map(ToString::to_string).collect()
}

fn warnings(dump: &Dump) -> Vec<String> {
    dump.warnings().map(ToString::to_string).collect()
}

/// An Intel HEX file of these records and an end record, as the `ihex` crate spells them.
fn intel(records: &[Record]) -> String {
    ihex::create_object_file_representation(&[records, &[Record::EndOfFile]].concat()).unwrap()
}

fn data(offset: u16, bytes: &[u8]) -> Record {
    Record::Data { offset, value: bytes.to_vec() }
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// `start`, and then `fill` up to `length` bytes.
fn padded(start: impl AsRef<[u8]>, fill: u8, length: usize) -> Vec<u8> {
    let mut file = start.as_ref().to_vec();
    file.resize(length, fill);
    file
}
