//! The search for a cause. A false alarm costs a builder an evening, so each test asks for
//! evidence that a badly programmed table would not give.

use std::sync::LazyLock;

use game::{Address, Player, Position};

use super::{Diagnosis, Line, Reference};
use crate::{
    Encoding, Image, Strategy, census,
    grade::{self, Table, Verdict},
};

const DATA_LINES: usize = 8;
/// A 27C020 read as a 27C256 loses three lines. A table that ignores more is just a poor table.
const MOST_STUCK: usize = 3;
/// Fewer programmed bytes than this could lack a bit by chance. One side's table needs 70 or so.
const FEWEST_BYTES: usize = 32;
/// This many wrong bits count as a few, wherever they lie.
const FEW_BITS: usize = 16;

static BUILTINS: LazyLock<Vec<(Strategy, Image)>> =
    LazyLock::new(|| Strategy::ALL.iter().map(|&strategy| (strategy, strategy.image())).collect());

/// The built-in image that this is, if any.
pub(crate) fn builtin(image: &Image) -> Option<Strategy> {
    BUILTINS.iter().find(|(_, builtin)| builtin == image).map(|&(strategy, _)| strategy)
}

/// A dump, and what is known about it.
pub(crate) struct Suspect<'a> {
    pub(crate) table: Table<'a>,
    /// The tested sides for which it has any opening.
    pub(crate) sides: &'a [Player],
    /// The bare table's verdict over every tested side.
    pub(crate) verdict: Verdict,
    /// Whether the bare table stalls on one of `sides`, or has none.
    pub(crate) stalls: bool,
    pub(crate) against: Option<&'a Image>,
    /// The file's length, if it stops early.
    pub(crate) short: Option<usize>,
}

impl Suspect<'_> {
    pub(crate) fn diagnose(&self) -> Vec<Diagnosis> {
        if self.verdict == Verdict::Perfect && self.against.is_none() {
            return Vec::new();
        }
        let bytes = self.table.image().bytes();
        let (always_high, ever_high) =
            bytes.iter().fold((0xFF, 0), |(all, any), byte| (all & byte, any | byte));
        if self.verdict == Verdict::Faulty {
            let short = self.short.map(|length| Diagnosis::Short { length });
            let blank = (always_high == 0xFF || ever_high == 0)
                .then_some(Diagnosis::Blank { byte: ever_high });
            if short.is_some() || blank.is_some() {
                return blank.into_iter().chain(short).collect();
            }
        }
        let references = self.references();
        if references.iter().any(|(_, image)| image.bytes() == bytes) {
            return Vec::new();
        }
        let dead = Dead {
            address: (0..Address::LINES).filter(|&line| ignores(bytes, line)).collect(),
            low: !ever_high,
            high: always_high,
        };
        let by_reference = |(name, image): &(Reference, Image)| {
            dead.explains(bytes, image.bytes()).or_else(|| swap_to(bytes, *name, image.bytes()))
        };
        (references.iter().find_map(by_reference))
            .or_else(|| bit_errors(self.table, &references).map(|found| vec![found]))
            .or_else(|| self.without_reference(&dead))
            .unwrap_or_default()
    }

    fn references(&self) -> Vec<(Reference, Image)> {
        if let Some(image) = self.against {
            return vec![(Reference::Given, image.clone())];
        }
        let encoding = self.table.encoding();
        let recoded = |(strategy, image): &(Strategy, Image)| {
            let mut copy = image.clone();
            if encoding != Encoding::Tile {
                for address in census::turns().map(Position::address) {
                    if let Some(tile) = Encoding::Tile.decode(image.byte(address)) {
                        copy.set(address, encoding.encode(tile));
                    }
                }
            }
            (Reference::Builtin(*strategy), copy)
        };
        BUILTINS.iter().map(recoded).collect()
    }

    fn without_reference(&self, dead: &Dead) -> Option<Vec<Diagnosis>> {
        if self.verdict_with(Wiring::Sound) != Verdict::Faulty {
            return None;
        }
        let mends = Wiring::swaps().map(|swap| (self.verdict_with(swap), swap));
        if let Some((verdict, swap)) = mends.min_by_key(|&(verdict, _)| verdict)
            && verdict != Verdict::Faulty
        {
            return Some(vec![swap.diagnosis(None)?]);
        }

        // A dead line makes the machine ask for taken tiles, or none. A table that merely
        // ignores a line, as "take the lowest free tile" ignores tile 9, still plays legally.
        let bytes = self.table.image().bytes();
        let unlike = |filler| bytes.iter().filter(|&&byte| byte != filler).count();
        let programmed = unlike(!dead.low).min(unlike(dead.high));
        if !self.stalls || programmed < FEWEST_BYTES {
            return None;
        }
        let used = if self.table.encoding() == Encoding::Tile { 0x0F } else { 0xFF };
        let data = dead.data((dead.low | dead.high) & used);
        let address: Vec<_> = (dead.address.iter())
            .map(|&line| Diagnosis::Stuck { line: Line::address(line), high: None })
            .collect();
        (data.len() <= 1 && address.len() <= MOST_STUCK).then(|| [address, data].concat())
    }

    fn verdict_with(&self, wiring: Wiring) -> Verdict {
        let (bytes, encoding) = (self.table.image().bytes(), self.table.encoding());
        let reply = |at: Position| encoding.decode(wiring.read(bytes, at.address().index()));
        let verdicts = self.sides.iter().map(|&first| grade::verdict(&reply, first));
        verdicts.max().unwrap_or(Verdict::Faulty)
    }
}

/// The lines that make no difference to a dump.
struct Dead {
    address: Vec<usize>,
    /// The data bits that are always 0.
    low: u8,
    /// The data bits that are always 1.
    high: u8,
}

impl Dead {
    /// The stuck lines, if holding them turns the reference into the dump.
    fn explains(&self, dump: &[u8], reference: &[u8]) -> Option<Vec<Diagnosis>> {
        if self.low | self.high == 0 && self.address.is_empty() {
            return None;
        }
        let lines: Vec<usize> =
            self.address.iter().copied().filter(|&line| !ignores(reference, line)).collect();
        let wrong = |bits, byte: &u8| bits | byte & self.low | !byte & self.high;
        let data = self.data(reference.iter().fold(0, wrong));
        if lines.len() + data.len() > MOST_STUCK {
            return None;
        }
        let held: usize = lines.iter().map(|line| 1 << line).sum();
        let mut levels = (0..1 << lines.len()).map(|choice: usize| {
            lines.iter().enumerate().map(|(n, line)| (choice >> n & 1) << line).sum::<usize>()
        });
        let high = levels.find(|high| {
            matches(|at| dump[at] == reference[at & !held | high] & !self.low | self.high)
        })?;
        let stuck = |&line: &usize| Diagnosis::Stuck {
            line: Line::address(line),
            high: Some(high >> line & 1 == 1),
        };
        Some(lines.iter().map(stuck).chain(data).collect())
    }

    fn data(&self, bits: u8) -> Vec<Diagnosis> {
        let stuck = |line| Diagnosis::Stuck {
            line: Line::data(line),
            high: Some(self.high >> line & 1 == 1),
        };
        (0..DATA_LINES).filter(|line| bits >> line & 1 == 1).map(stuck).collect()
    }
}

/// Whether the bytes are the same on both sides of an address line.
fn ignores(bytes: &[u8], line: usize) -> bool {
    let side = 1 << line;
    matches(|at| bytes[at] == bytes[at ^ side])
}

/// Whether a test holds at every address. It tries first where tables keep their replies, so
/// that a wrong guess fails at once.
fn matches(test: impl Fn(usize) -> bool) -> bool {
    census::turns().all(|position| test(position.address().index()))
        && (0..Address::COUNT).all(test)
}

/// A way that the chip may have been wired.
#[derive(Clone, Copy)]
enum Wiring {
    Sound,
    AddressSwap(usize, usize),
    DataSwap(usize, usize),
}

impl Wiring {
    fn swaps() -> impl Iterator<Item = Self> {
        let pairs = |lines| (0..lines).flat_map(move |a| (a + 1..lines).map(move |b| (a, b)));
        let address = pairs(Address::LINES).map(|(a, b)| Self::AddressSwap(a, b));
        address.chain(pairs(DATA_LINES).map(|(a, b)| Self::DataSwap(a, b)))
    }

    /// A swap undoes itself, so reading through it both makes the fault and mends it.
    fn read(self, bytes: &[u8], at: usize) -> u8 {
        let exchange = |bits: usize, a: usize, b: usize| {
            let differ = (bits >> a ^ bits >> b) & 1;
            bits ^ (differ << a | differ << b)
        };
        match self {
            Self::Sound => bytes[at],
            Self::AddressSwap(a, b) => bytes[exchange(at, a, b)],
            Self::DataSwap(a, b) => exchange(bytes[at].into(), a, b) as u8,
        }
    }

    fn diagnosis(self, reference: Option<Reference>) -> Option<Diagnosis> {
        let lines = match self {
            Self::Sound => return None,
            Self::AddressSwap(a, b) => [a, b].map(Line::address),
            Self::DataSwap(a, b) => [a, b].map(Line::data),
        };
        Some(Diagnosis::Swapped { lines, reference })
    }
}

/// The swap that turns the dump into the reference.
fn swap_to(dump: &[u8], name: Reference, reference: &[u8]) -> Option<Vec<Diagnosis>> {
    let swap = Wiring::swaps().find(|swap| matches(|at| swap.read(dump, at) == reference[at]))?;
    Some(vec![swap.diagnosis(Some(name))?])
}

/// The difference from the nearest reference, if it is small.
fn bit_errors(table: Table<'_>, references: &[(Reference, Image)]) -> Option<Diagnosis> {
    let (dump, encoding) = (table.image().bytes(), table.encoding());
    let differing = |image: &Image| table.image().count(image, |a, b| a != b);
    let measured = references.iter().map(|(name, image)| (differing(image), *name, image));
    let (bytes, reference, image) = measured.min_by_key(|&(bytes, ..)| bytes)?;
    if bytes > FEW_BITS.max(crate::Census::of(image).programmed / 4) {
        return None;
    }
    let addresses: Vec<_> =
        Address::all().filter(|&at| dump[at.index()] != image.byte(at)).collect();
    // No failing cell writes a whole new reply: someone has built a variant of the table.
    let is_new_reply = |&at: &Address| {
        let tile = at.position().and_then(|position| grade::legal(position, table.tile(position)));
        image.byte(at) == Image::ERASED
            && tile.is_some_and(|tile| encoding.encode(tile) == table.byte(at))
    };
    if addresses.iter().any(is_new_reply) {
        return None;
    }
    let bits = |wrong: fn(u8, u8) -> u8| -> usize {
        addresses
            .iter()
            .map(|&at| wrong(dump[at.index()], image.byte(at)).count_ones() as usize)
            .sum()
    };
    let (risen, fallen) = (bits(|read, right| read & !right), bits(|read, right| !read & right));
    // Cells fail one at a time, whereas another choice of tile changes two bits or so.
    let scattered = 4 * (risen + fallen) <= 5 * bytes;
    (risen + fallen <= FEW_BITS || scattered).then_some(Diagnosis::BitErrors {
        reference,
        addresses,
        risen,
        fallen,
    })
}
