//! Ways to damage an image, written apart from the code that has to find them out.

// Each test program uses only some of these.
#![allow(dead_code)]

use game::{Address, Tile};
use rom::{Image, diagnosis::Diagnosis, report::ImageReport};
use table::{Choice, grade::Counts};

pub(crate) fn address(value: u32) -> Address {
    Address::new(value).unwrap()
}

pub(crate) fn tiles(text: &str) -> Vec<Tile> {
    Tile::parse_list(text).unwrap()
}

pub(crate) fn with_byte(image: &Image, at: u32, byte: u8) -> Image {
    let mut image = image.clone();
    image.set(address(at).index(), byte);
    image
}

pub(crate) fn map_addresses(image: &Image, map: impl Fn(usize) -> usize) -> Image {
    let bytes = image.bytes();
    Image::new(&(0..bytes.len()).map(|at| bytes[map(at)]).collect::<Vec<_>>())
}

pub(crate) fn map_bytes(image: &Image, map: impl Fn(usize) -> usize) -> Image {
    let bytes: Vec<u8> = image.bytes().iter().map(|&byte| map(byte.into()) as u8).collect();
    Image::new(&bytes)
}

pub(crate) fn stuck(line: usize, high: bool) -> impl Fn(usize) -> usize {
    move |value| if high { value | 1 << line } else { value & !(1 << line) }
}

pub(crate) fn swapped(a: usize, b: usize) -> impl Fn(usize) -> usize {
    move |value| value & !(1 << a | 1 << b) | (value >> a & 1) << b | (value >> b & 1) << a
}

pub(crate) fn pairs(lines: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..lines).flat_map(move |a| (a + 1..lines).map(move |b| (a, b)))
}

/// The same replies, with bit n for tile n + 1 and 00 for tile 9.
pub(crate) fn one_hot(image: &Image) -> Image {
    map_bytes(image, |byte| if byte == 0xFF { byte } else { 1 << (byte - 1) })
}

/// A repeatable number from a seed and a key (the SplitMix64 finaliser).
pub(crate) fn scatter(seed: u64, key: u64) -> u64 {
    let z = seed.wrapping_add(key.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}

/// Someone else's table: a legal reply everywhere, chosen at random among the best, except that
/// `percent` of them are chosen among all the free tiles.
pub(crate) fn careless_table(seed: u64, percent: u64) -> Image {
    let mut image = Image::erased(Address::COUNT);
    for position in Address::all().filter_map(Address::position) {
        if let Some(choice) = Choice::at(position) {
            let luck = scatter(seed, position.address().value().into());
            let from = if luck % 100 < percent { position.free() } else { choice.best };
            let tile = from.iter().nth((luck >> 32) as usize % from.len()).unwrap();
            image.set(position.address().index(), tile.number());
        }
    }
    image
}

/// Each diagnosis as its kind and its lines: `address-swapped A3 A11`.
pub(crate) fn named(report: &ImageReport) -> Vec<String> {
    let words = |found: &Diagnosis| {
        found.lines.iter().fold(found.kind.to_owned(), |words, line| format!("{words} {line}"))
    };
    report.diagnosis.iter().map(words).collect()
}

/// Addresses, wins, draws, losses, stalls and missed wins.
pub(crate) fn figures(counts: Option<Counts>) -> [usize; 6] {
    let c = counts.unwrap();
    [c.addresses, c.wins, c.draws, c.losses, c.stalls, c.missed_wins]
}
