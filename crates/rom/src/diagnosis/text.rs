//! What a diagnosis says.

use std::fmt;

use strings::{count, either, list, size};

use super::{Diagnosis, Pinout, Reference};
use crate::{Encoding, Image};

const MAY_BE_RIGHT: &str =
    "Such an image may be right for its owner's board, if that is wired to match.";

impl fmt::Display for Diagnosis {
    /// With the pins of a 27C020.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentences(&Pinout::default()).join(" "))
    }
}

impl Diagnosis {
    /// What was found, and then what to do about it.
    pub fn sentences(&self, pins: &Pinout) -> Vec<String> {
        let lines = list(self.lines().iter().map(|line| pins.name(line)));
        let level = |high| if high { "high" } else { "low" };
        let [ce, oe, vcc, gnd] = ["/CE", "/OE", "VCC", "GND"].map(|name| pins.name(name));
        match self {
            Self::Blank { byte: Image::ERASED } => vec![
                "Every byte is FF: the chip is erased, or was not in the socket.".to_owned(),
                format!("If it was programmed, check {ce} and {oe}."),
            ],
            Self::Blank { byte } => vec![
                format!("Every byte is {byte:02X}, so the chip was probably not read."),
                format!("Check {vcc}, {gnd} and the part chosen in the programmer."),
            ],
            Self::Short { length, size: whole } => {
                let (length, whole) = (size(*length), size(*whole));
                vec![
                    format!("The file has only {length} of the chip's {whole}."),
                    format!(
                        "If it was read from a chip, check that the part chosen was one of {whole}."
                    ),
                ]
            }
            Self::Stuck { line, high } => {
                let level = high.map(|high| format!(" {}", level(high))).unwrap_or_default();
                let sign = match high.filter(|_| line.is_data) {
                    Some(high) => format!("that bit is {} in every byte", u8::from(high)),
                    None => "the dump is the same whether that line is 0 or 1".to_owned(),
                };
                vec![
                    format!("{lines} is stuck{level}: {sign}."),
                    "Look for a bent pin, a bad contact or a short.".to_owned(),
                ]
            }
            Self::Swapped { reference, .. } => vec![
                format!("{lines} are swapped: exchanging them {}.", result(*reference)),
                "Check those two wires.".to_owned(),
                MAY_BE_RIGHT.to_owned(),
            ],
            Self::Bridged { high, reference, others, .. } => {
                let both = format!("both {} whenever either is", level(*high));
                let mut sentences = vec![
                    format!("{lines} are bridged: the dump is {reference} with {both}."),
                    "Look for solder or a stray wire between them.".to_owned(),
                ];
                if !others.is_empty() {
                    let pairs = either(others.iter().map(|[a, b]| format!("{a} to {b}")));
                    sentences.push(format!("A bridge from {pairs} would give the same dump."));
                }
                sentences
            }
            Self::Floating { reference, .. } => vec![
                format!(
                    "{lines} is floating: every byte is from {reference}, but some were read with \
                     that line at the wrong level."
                ),
                "Look for a loose contact, and read the chip again.".to_owned(),
            ],
            Self::Rewired { reference, rewiring, sensor_lines, .. } => {
                let clauses = rewiring.clauses(*sensor_lines, pins).join("; ");
                let encoding = match rewiring.encoding {
                    Encoding::Tile => String::new(),
                    other => format!(", in the {other} encoding"),
                };
                vec![
                    format!("The dump is rewired: {clauses}."),
                    format!("Undoing that {}{encoding}.", result(Some(*reference))),
                    MAY_BE_RIGHT.to_owned(),
                ]
            }
            Self::Shifted { offset, reference } => {
                let before = count(*offset, "byte comes", "bytes come");
                let rest = reference.map_or("passes".to_owned(), |it| format!("matches {it}"));
                let places = "at the start of the file, or an offset in the programmer";
                vec![
                    format!("{before} before the image: what follows {rest}."),
                    format!("Look for a greeting or a header {places}."),
                ]
            }
            Self::NotErased { reference, bytes } => vec![
                format!(
                    "The chip may not have been erased: it has every 0 of {reference}, and more in {bytes} bytes."
                ),
                "Erase it, run the programmer's blank check, and program it again.".to_owned(),
            ],
            Self::BlankPages { reference, size: page, pages } => {
                let blank = format!("{} of {}", count(pages.len(), "page", "pages"), size(*page));
                let starts = first_few(pages);
                vec![
                    format!("The dump is {reference} with {blank} left blank, from address {starts}."),
                    "Program it again. Look for write protection, a write that stopped early, or a \
                     programmer that does not wait for each page.".to_owned(),
                ]
            }
            Self::BitErrors { reference, addresses, risen, fallen, could_be_edit } => {
                let at = if addresses.len() == 1 { "address" } else { "addresses" };
                let bits = count(risen + fallen, "bit differs", "bits differ");
                let found = format!("{bits} from {reference}, at {at} {}.", first_few(addresses));
                let cure = match *fallen {
                    0 => "Only 0s have become 1s, as can happen with age or weak programming, so \
                          programming the chip again will undo it, with no erase."
                        .to_owned(),
                    _ => format!(
                        "{} 0 in place of 1, which programming cannot undo: erase the chip first.",
                        count(*fallen, "bit reads", "bits read")
                    ),
                };
                let edit = "Every changed byte is a legal move, so this may be an edit.";
                if *could_be_edit { vec![found, edit.to_owned(), cure] } else { vec![found, cure] }
            }
        }
    }
}

/// `1, 2, 3, 4 and 9 more`.
fn first_few(addresses: &[u32]) -> String {
    const NAMED: usize = 4;
    let more = addresses.len().saturating_sub(NAMED);
    let named = addresses.iter().take(NAMED).map(|address| address.to_string());
    list(named.chain((more > 0).then(|| format!("{more} more"))))
}

/// What comes of putting a fault right.
fn result(reference: Option<Reference>) -> String {
    reference.map_or("makes the dump pass".to_owned(), |it| format!("gives {it} exactly"))
}
