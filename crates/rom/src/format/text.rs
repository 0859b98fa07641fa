//! What the text formats share: encodings, padding, lines, comments and hex numbers.

use std::{borrow::Cow, iter};

use super::error::{ReadError, blame, quote};

/// Ends a text file under CP/M and DOS, and pads an XMODEM transfer.
const CTRL_Z: u8 = 0x1A;

/// The file as UTF-8, if it has a byte-order mark. Any other may be a raw image, and is left as it is.
pub(super) fn decode(file: &[u8]) -> Cow<'_, [u8]> {
    /// What padding with FF or with Ctrl-Z is decoded as.
    const PADDING: [char; 3] = [char::REPLACEMENT_CHARACTER, '\u{FFFF}', '\u{1A1A}'];
    match encoding_rs::Encoding::for_bom(file) {
        Some((encoding, _)) => encoding.decode(file).0.replace(PADDING, "\0").into_bytes().into(),
        None => file.into(),
    }
}

fn is_padding(byte: u8) -> bool {
    matches!(byte, 0x00 | CTRL_Z | 0xFF)
}

/// The text without the padding that a transfer or a block device left after it.
pub(super) fn unpadded(text: &[u8]) -> &[u8] {
    let last = text.iter().rposition(|&byte| !is_padding(byte) && !byte.is_ascii_whitespace());
    &text[..last.map_or(0, |last| last + 1)]
}

/// Each line, trimmed, with its number from 1. A line ends at LF, CRLF or CR.
pub(super) fn lines(mut text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', text);
        let (line, rest) = text.split_at(end.unwrap_or(text.len()));
        text = match rest {
            [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
            [] => rest,
        };
        Some(line.trim_ascii())
    });
    (1..).zip(lines)
}

/// The lines that are neither blank nor comments.
pub(super) fn content_lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    lines(text).filter(|(_, line)| !line.is_empty() && !is_comment(line))
}

pub(super) fn is_comment(text: &[u8]) -> bool {
    matches!(text, [b'#' | b';', ..] | [b'/', b'/', ..])
}

/// A piece of text, after the number of its line.
pub(super) type Token<'a> = (usize, &'a [u8]);

/// Each token outside `//` and `/* */` comments and the lines that are skipped. `length` measures
/// the token at the start of the rest of a line.
pub(super) fn tokens(
    text: &[u8],
    is_skipped: impl Fn(&[u8]) -> bool,
    length: impl Fn(&[u8]) -> usize,
) -> impl Iterator<Item = Result<Token<'_>, ReadError>> {
    let mut lines = lines(text);
    let (mut number, mut rest) = (0, &text[..0]);
    // The line on which the open block comment began.
    let mut comment = None;
    iter::from_fn(move || {
        loop {
            rest = rest.trim_ascii_start();
            if rest.is_empty() {
                let Some(next) = lines.next() else {
                    let cause = "the /* comment is never closed, so the file may be truncated";
                    return comment.take().map(|line| Err(ReadError::at(line, cause)));
                };
                (number, rest) = next;
                if comment.is_none() && is_skipped(rest) {
                    rest = &[];
                }
            } else if comment.is_some() {
                match rest.windows(2).position(|pair| pair == b"*/") {
                    Some(at) => (comment, rest) = (None, &rest[at + 2..]),
                    None => rest = &[],
                }
            } else if let Some(inside) = rest.strip_prefix(b"/*") {
                (comment, rest) = (Some(number), inside);
            } else if rest.starts_with(b"//") {
                rest = &[];
            } else {
                let token;
                (token, rest) = rest.split_at(length(rest));
                return Some(Ok((number, token)));
            }
        }
    })
}

/// The words of a line, between its spaces.
pub(super) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The value of each hex digit, and FF for any other character.
static DIGITS: [u8; 256] = {
    let mut values = [0xFF; 256];
    let mut character = 0;
    while character < values.len() {
        if let Some(value) = (character as u8 as char).to_digit(16) {
            values[character] = value as u8;
        }
        character += 1;
    }
    values
};

/// How many hex digits the text starts with.
pub(super) fn count_digits(text: &[u8]) -> usize {
    text.iter().position(|&byte| DIGITS[usize::from(byte)] > 0xF).unwrap_or(text.len())
}

/// The bytes that pairs of hex digits spell. The caller has checked that they are digits.
pub(super) fn pairs(digits: &[u8]) -> impl Iterator<Item = u8> {
    let value = |digit: u8| DIGITS[usize::from(digit)];
    digits.as_chunks().0.iter().map(move |&[high, low]| value(high) << 4 | value(low))
}

pub(super) fn without_0x(word: &[u8]) -> &[u8] {
    match word {
        [b'0', b'x' | b'X', digits @ ..] if !digits.is_empty() => digits,
        _ => word,
    }
}

/// A number of any length. One that overflows becomes `u64::MAX`, which is beyond every limit.
pub(super) fn number(digits: &[u8], radix: u8) -> Option<u64> {
    if digits.is_empty() {
        return None;
    }
    digits.iter().try_fold(0u64, |total, &digit| {
        let value = DIGITS[usize::from(digit)];
        (value < radix).then(|| total.saturating_mul(radix.into()).saturating_add(value.into()))
    })
}

/// A hex word, with any number of leading zeros.
pub(super) fn hex(word: &[u8]) -> Option<u64> {
    number(without_0x(word), 16)
}

/// A byte written as a hex word.
pub(super) fn byte(word: &[u8]) -> Result<u8, String> {
    to_byte(word, hex(word).ok_or_else(|| blame(word, "is not a hex number"))?)
}

/// The value of a word, if it fits in a byte.
pub(super) fn to_byte(word: &[u8], value: u64) -> Result<u8, String> {
    let cause = |_| format!("the value {} is above FF, and the EPROM is 8 bits wide", quote(word));
    value.try_into().map_err(cause)
}

/// An address written as a hex word.
pub(super) fn address(word: &[u8]) -> Result<u64, String> {
    hex(word).ok_or_else(|| blame(word, "is not a hex address"))
}

/// A byte as two upper-case hex digits.
pub(super) fn spell(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 0xF].map(|digit| b"0123456789ABCDEF"[usize::from(digit)])
}

/// Writes some bytes with a space between them, and ends the line.
pub(super) fn push_line(file: &mut Vec<u8>, bytes: &[u8]) {
    for &byte in bytes {
        file.extend(spell(byte));
        file.push(b' ');
    }
    file.pop();
    file.push(b'\n');
}
