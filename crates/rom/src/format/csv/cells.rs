//! What the cells of a row mean.

use game::{Player, Position, Tile};

use crate::format::{error::quote, text};

/// Stands for a character of Windows' own encoding. In these cells that is one that the spreadsheet
/// put in: a thousands separator, or three dots made one.
const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Address { is_hex: bool },
    Board,
    Tile,
    Byte { radix: u8 },
}

impl Column {
    /// The column that a cell of the header names. It may add a remark, as in `Address (decimal)`.
    pub(super) fn named(cell: &str) -> Option<Self> {
        let cell = cell.to_lowercase();
        let (name, remark) = cell.split_once(['(', '[']).unwrap_or((&cell, ""));
        Some(match name.trim_end_matches([' ', ':']) {
            "address" | "addr" => Self::Address { is_hex: remark.starts_with("hex") },
            "board" => Self::Board,
            "tile" | "move" | "reply" => Self::Tile,
            "byte" => Self::Byte { radix: if remark.starts_with("dec") { 10 } else { 16 } },
            _ => return None,
        })
    }

    /// Whether it says where, rather than what.
    pub(super) fn is_place(self) -> bool {
        matches!(self, Self::Address { .. } | Self::Board)
    }

    fn read(self, cell: &str) -> Result<u64, String> {
        let (value, expected) = match self {
            Self::Address { is_hex: false } if is_ambiguous(cell) => {
                (None, "one address in every country: write it with no point or comma")
            }
            Self::Address { is_hex } => {
                (address(cell, is_hex), "an address: write it in decimal, or in hex after 0x")
            }
            Self::Board => (
                board(cell).map(|it| it.address().value().into()),
                "a board: write nine cells of X, O or a dot, as in .../XO./X..",
            ),
            Self::Tile => (tile(cell).map(|it| it.number().into()), "a tile from 1 to 9"),
            Self::Byte { radix } => (byte(cell, radix).map(u64::from), "a byte from 00 to FF"),
        };
        value.ok_or_else(|| format!("{} is not {expected}", quote(cell)))
    }
}

/// A row's address and its byte, unless it has no reply.
pub(super) fn entry(
    columns: &[Option<Column>],
    cells: &[String],
) -> Result<Option<(u64, u8)>, String> {
    let Some(byte) = agreed(columns, cells, false)? else { return Ok(None) };
    let address = agreed(columns, cells, true)?;
    Ok(Some((address.ok_or("there is a reply, but no address or board")?, byte as u8)))
}

/// The one value in the columns that say where, or else in those that say what.
fn agreed(
    columns: &[Option<Column>],
    cells: &[String],
    is_place: bool,
) -> Result<Option<u64>, String> {
    let mut known = None;
    for (column, cell) in columns.iter().zip(cells) {
        let Some(column) = column.filter(|column| column.is_place() == is_place) else { continue };
        if ["", "-", "?"].contains(&cell.as_str()) {
            continue;
        }
        let value = column.read(cell)?;
        let (other, first) = *known.get_or_insert((value, cell));
        if other != value {
            let means = format!(": they are addresses {other} and {value}");
            let means = if is_place { &means } else { "" };
            return Err(format!("{} and {} disagree{means}", quote(first), quote(cell)));
        }
    }
    Ok(known.map(|(value, _)| value))
}

/// `5.0` and `5,00` without their noughts.
fn whole(cell: &str) -> &str {
    let is_nought = |(_, fraction): &(&str, &str)| {
        !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0')
    };
    cell.rsplit_once(['.', ',']).filter(is_nought).map_or(cell, |(whole, _)| whole)
}

fn digits(cell: &str, radix: u8) -> Option<u64> {
    text::number(cell.as_bytes(), radix)
}

/// A whole number, which may have its thousands marked in any country's way.
pub(super) fn number(cell: &str) -> Option<u64> {
    grouped(whole(cell)).or_else(|| grouped(cell))
}

fn grouped(text: &str) -> Option<u64> {
    let groups: Vec<_> =
        text.split([',', '.', ' ', '\'', '’', UNREADABLE, '\u{A0}', '\u{202F}']).collect();
    let is_regular = groups.len() == 1
        || (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|it| it.len() == 3);
    digits(&groups.concat(), 10).filter(|_| is_regular)
}

pub(super) fn address(cell: &str, is_hex: bool) -> Option<u64> {
    if let Some(hex) =
        cell.strip_prefix("0x").or(cell.strip_prefix("0X")).or(is_hex.then_some(cell))
    {
        return digits(hex, 16);
    }
    number(cell).filter(|_| !is_ambiguous(cell))
}

/// `64.000` is 64 in some countries, and 64000 in others.
fn is_ambiguous(cell: &str) -> bool {
    grouped(cell).zip(grouped(whole(cell))).is_some_and(|(long, short)| long != short)
}

pub(super) fn board(cell: &str) -> Option<Position> {
    // A spreadsheet turns three typed dots into one character.
    let cell = cell
        .to_uppercase()
        .replace(['…', UNREADABLE], "...")
        .replace(['/', '|', ' ', '\n', '\r'], "");
    let put = |position: Position, (tile, disc)| match disc {
        'X' | '×' => Some(position.with(Player::Human, tile)),
        'O' => Some(position.with(Player::Machine, tile)),
        '.' | '-' | '_' | '·' => Some(position),
        _ => None,
    };
    Tile::all()
        .zip(cell.chars())
        .try_fold(Position::EMPTY, put)
        .filter(|_| cell.chars().count() == 9)
}

fn tile(cell: &str) -> Option<Tile> {
    Tile::new(digits(whole(cell.trim_start_matches(['O', 'o'])), 10)?.try_into().ok()?)
}

pub(super) fn byte(cell: &str, radix: u8) -> Option<u8> {
    let cell = cell.to_lowercase();
    let hex = cell.strip_prefix("0x").or(cell.strip_prefix('$')).or(cell.strip_suffix('h'));
    hex.map_or_else(|| digits(whole(&cell), radix), |hex| digits(hex, 16))?.try_into().ok()
}
