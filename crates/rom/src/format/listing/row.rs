//! One line of a listing: an address, groups of hex digits, and perhaps a text column.

use crate::format::{error::blame, text};

pub(super) const NOT_A_BYTE: &str = "is not a byte of two hex digits";
const BYTE_ORDER: &str = "is wider than a byte, and the listing does not show the order of the \
    bytes in it; list single bytes, as hexdump -C, od -A x -t x1 and xxd -g 1 do";

/// With no colon after it, a shorter number could as well be a byte.
const SHORTEST_BARE_ADDRESS: usize = 3;
/// As many hex words in succession as no banner has.
const TELLING_WORDS: usize = 4;
/// The fewest column numbers that are taken for a heading.
const NARROWEST_HEADING: u64 = 8;
/// The most bytes that are compared with a text column. It is also the most that `xxd` prints.
const WIDEST_TEXT: usize = 256;

/// The address that opens a row. One row alone cannot tell its radix.
#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub(super) digits: &'a [u8],
    /// It is marked as hex, by `0x` or `$`.
    pub(super) marked: bool,
    pub(super) colon: bool,
}

impl<'a> Label<'a> {
    /// The label and what follows it, which is nothing or starts with a hex word.
    pub(super) fn split(line: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let unmarked = line.strip_prefix(b"$").unwrap_or(text::without_0x(line));
        let (digits, rest) = unmarked.split_at(text::count_digits(unmarked));
        let after_colon = rest.trim_ascii_start().strip_prefix(b":");
        let (marked, colon) = (unmarked.len() < line.len(), after_colon.is_some());
        let data = after_colon.unwrap_or(rest).trim_ascii_start();
        let group = if data.is_empty() { data } else { hex_digits(first_word(data))? };
        let stands_out = digits.len() >= SHORTEST_BARE_ADDRESS && digits.len() > group.len();
        (!digits.is_empty() && (colon || stands_out))
            .then_some((Self { digits, marked, colon }, data))
    }

    pub(super) fn value(self, radix: u8) -> Option<u64> {
        text::number(self.digits, radix)
    }
}

#[derive(Default)]
pub(super) struct Row<'a> {
    pub(super) bytes: Vec<u8>,
    /// The digits of each group.
    pub(super) groups: Vec<&'a [u8]>,
    /// It has a text column between bars, as `hexdump -C` prints.
    pub(super) barred: bool,
}

impl<'a> Row<'a> {
    /// Reads what follows a label.
    ///
    /// A text column can look like more bytes, so it is known by spelling the bytes before it.
    pub(super) fn parse(label: Label, mut rest: &'a [u8]) -> Result<Self, String> {
        let mut row = Self::default();
        let has_text = loop {
            let next = rest.trim_ascii_start();
            let word = first_word(next);
            let digits = hex_digits(word);
            let is_set_apart = rest.len() - next.len() > 1;
            if digits.is_none() || is_set_apart {
                row.barred = spells_between(b'|', next, b'|', &row.bytes);
                if row.barred
                    || spells_between(b'>', next, b'<', &row.bytes)
                    || after_spelling(next, &row.bytes).is_some_and(is_end)
                {
                    break true;
                }
            }
            match digits {
                Some(digits) => row.push(digits)?,
                None if is_end(next) => break false,
                // Some programs put a dash between the halves of a row.
                None if word == b"-" => {}
                None if is_set_apart && word.len() > 2 => {
                    return Err(blame(
                        next,
                        "is neither more bytes nor the text of the bytes before it",
                    ));
                }
                None => return Err(blame(word, NOT_A_BYTE)),
            }
            rest = &next[word.len()..];
        };
        // `xxd` prints pairs of bytes in the order of their addresses, and is known by its colon
        // and its text. `hexdump` and `od` print them in the byte order of their computer.
        match row.groups.iter().find(|group| group.len() > 2) {
            Some(word) if !(label.colon && has_text) => Err(blame(word, BYTE_ORDER)),
            _ => Ok(row),
        }
    }

    fn push(&mut self, digits: &'a [u8]) -> Result<(), String> {
        match digits.len() {
            1 => self.bytes.push(text::byte(digits)?),
            2 | 4 => self.bytes.extend(text::pairs(digits)),
            length if length % 2 == 0 => return Err(blame(digits, BYTE_ORDER)),
            _ => return Err(blame(digits, NOT_A_BYTE)),
        }
        self.groups.push(digits);
        Ok(())
    }
}

/// Whether a line is too much like a row to be a banner, though it may not read as one.
pub(super) fn resembles_row(line: &[u8]) -> bool {
    let mut run = 0;
    let is_telling = |word| {
        run = if hex_digits(word).is_some() { run + 1 } else { 0 };
        run >= TELLING_WORDS
    };
    text::words(line).any(is_telling) && !is_heading(line)
}

/// Whether a line numbers the columns, as in `Offset 00 01 02 ...`.
fn is_heading(line: &[u8]) -> bool {
    let mut columns = 0;
    for digits in text::words(line).filter_map(hex_digits) {
        if digits.len() > 2 || text::number(digits, 16) != Some(columns) {
            return false;
        }
        columns += 1;
    }
    columns >= NARROWEST_HEADING && Label::split(line).is_none()
}

/// The line without the time that the Arduino serial monitor can put first: `12:00:59.123 -> `.
pub(super) fn without_time(line: &[u8]) -> &[u8] {
    const SHAPE: &[u8] = b"00:00:00.000 ->";
    let fits =
        |(&found, &shape): (&u8, &u8)| found == shape || (shape == b'0' && found.is_ascii_digit());
    match line.split_at_checked(SHAPE.len()) {
        Some((time, rest)) if time.iter().zip(SHAPE).all(fits) => rest.trim_ascii_start(),
        _ => line,
    }
}

/// What is left of `text` once it has shown each byte as itself, or as a mark such as a full stop
/// if the byte cannot be printed. Spaces count for nothing, since lines are trimmed.
fn after_spelling<'a>(mut text: &'a [u8], bytes: &[u8]) -> Option<&'a [u8]> {
    if bytes.is_empty() || bytes.len() > WIDEST_TEXT {
        return None;
    }
    for &byte in bytes.iter().filter(|&&byte| byte != b' ') {
        let (&shown, rest) = text.trim_ascii_start().split_first()?;
        let fits =
            if byte.is_ascii_graphic() { shown == byte } else { shown.is_ascii_punctuation() };
        text = fits.then_some(rest)?;
    }
    Some(text.trim_ascii_start())
}

fn spells_between(open: u8, text: &[u8], close: u8, bytes: &[u8]) -> bool {
    let rest = text.strip_prefix(&[open]).and_then(|inside| after_spelling(inside, bytes));
    rest.is_some_and(|rest| is_end(rest.strip_prefix(&[close]).unwrap_or(rest).trim_ascii_start()))
}

/// Whether a line stands for repeats of the row above.
pub(super) fn is_star(line: &[u8]) -> bool {
    line.strip_prefix(b"*").is_some_and(|rest| is_end(rest.trim_ascii_start()))
}

fn is_end(rest: &[u8]) -> bool {
    rest.is_empty() || text::is_comment(rest)
}

fn first_word(text: &[u8]) -> &[u8] {
    let ends = |&at: &usize| text[at].is_ascii_whitespace() || text[at..].starts_with(b"//");
    &text[..(0..text.len()).find(ends).unwrap_or(text.len())]
}

/// The digits of a hex word, which may have `0x` before it and a comma after.
fn hex_digits(word: &[u8]) -> Option<&[u8]> {
    let digits = text::without_0x(word.strip_suffix(b",").unwrap_or(word));
    (!digits.is_empty() && text::count_digits(digits) == digits.len()).then_some(digits)
}
