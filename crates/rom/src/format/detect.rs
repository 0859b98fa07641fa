//! Telling a file's format from its content.
//!
//! Any bytes at all are a raw image, so the costly mistake is to take damaged text for one. A file
//! is therefore text if it bears a format's signature or consists of printable characters, however
//! badly it then parses. A file with the exact size of a chip must do both.

use game::Address;
use table::rules::Rules;

use super::{
    Format, c_array, csv,
    dump::SMALLEST_CHIP,
    error::{NO_DATA, ReadError, blame},
    foreign, listing, logisim,
    memh::{self, Word},
    reencoded, text,
};

/// How many lines or words are searched for a signature, since the first may be the damaged ones.
const SEARCHED: usize = 64;
/// How many bytes must be text at the start of a file that is damaged further on.
const OPENING: usize = 1024;
/// How some line of a board file or a KiCad file starts.
const BOARD_STARTS: [&[u8]; 4] = [b"format = ", b"[parts.", b"(kicad_", b"(export"];
const UNKNOWN: &str = "is text, but not Intel HEX, S-records, Logisim, $readmemh, a hex listing, \
    a C array, CSV with a header, or rules; srec_cat converts most other formats";

/// The format of `file`, of which `text` is the decoding.
pub(super) fn format(file: &[u8], text: &[u8]) -> Result<Format, ReadError> {
    let body = text::unpadded(text);
    let signed = signature(body);
    let is_chip_sized = file.len() >= SMALLEST_CHIP && file.len().is_power_of_two();
    if let Some(kind) = foreign::other_kind(file, is_chip_sized || opens_as_text(body)) {
        return Err(kind.into());
    } else if is_wide(file) {
        return Err("this is UTF-32, or UTF-16 with no byte-order mark: save it as UTF-8".into());
    } else if is_chip_sized && file.len() >= Address::COUNT {
        let is_text = |_: &_| opens_as_text(body) || is_printable(body);
        return signed.filter(is_text).unwrap_or(Ok(Format::Binary));
    }
    if let Some(signed) = signed {
        return signed;
    } else if let Some(cause) = reencoded::refusal(file) {
        return Err(cause.into());
    }
    // FF and 00 are what a raw image is mostly made of, so with no signature they pass for padding
    // only after the end of a line, or after more text than chance would give.
    let is_padded = matches!(text.get(body.len()), Some(b'\r' | b'\n' | 0x1A)) || body.len() >= 16;
    if is_printable(if is_padded && !body.is_empty() { body } else { text }) {
        foreign::table(body).map_or_else(|| likeliest(body), Err)
    } else {
        Ok(Format::Binary)
    }
}

/// The format that the text shows too clearly for it to be chance, or why that one is not read.
fn signature(text: &[u8]) -> Option<Result<Format, ReadError>> {
    let lines = opening_lines(text);
    if let Some(format) = lines.iter().find_map(|line| format_of_line(line)) {
        return Some(Ok(format));
    }
    if opens_as_text(text) {
        if lines.iter().any(|line| BOARD_STARTS.iter().any(|start| line.starts_with(start))) {
            return Some(Err("this describes a board, and is not a ROM image".into()));
        } else if csv::has_header(text) {
            return Some(Ok(Format::Csv));
        } else if listing::is_listing(&lines) && !lines.iter().any(|line| is_setting(line)) {
            return Some(Ok(Format::Listing));
        } else if c_array::is_array(text) {
            return Some(Ok(Format::CArray));
        }
    }
    if lines.iter().any(|line| logisim::is_header(line)) {
        return Some(Ok(Format::Logisim));
    }
    if !matches!(lines[..], [[b'@', ..], ..]) && has_rules(&lines, false) && opens_as_text(text) {
        return Some(Ok(Format::Rules));
    }
    is_memh(text).then(|| foreign::table(text).map_or(Ok(Format::Memh), Err))
}

/// A line such as `DEPTH = 256;`. The rows that follow it are in some other tool's format.
fn is_setting(line: &[u8]) -> bool {
    line.first().is_some_and(u8::is_ascii_alphabetic)
        && line.contains(&b'=')
        && line.ends_with(b";")
}

fn has_rules(lines: &[&[u8]], nearly: bool) -> bool {
    let short = lines.iter().filter(|line| line.len() <= OPENING).copied().collect::<Vec<_>>();
    Rules::are_in(&String::from_utf8_lossy(&short.join(&b'\n')), nearly)
}

/// The first lines that hold anything. They end where a block comment opens, since that may hold
/// anything, such as a version number or a record.
fn opening_lines(text: &[u8]) -> Vec<&[u8]> {
    let mut lines = Vec::new();
    for (_, line) in text::content_lines(text).take(SEARCHED) {
        let comment = line.windows(2).position(|pair| pair == b"/*");
        lines.push(&line[..comment.unwrap_or(line.len())]);
        if comment.is_some() {
            break;
        }
    }
    lines
}

fn format_of_line(line: &[u8]) -> Option<Format> {
    match line {
        [b':', digits @ ..] if text::count_digits(digits) >= 10 => Some(Format::IntelHex),
        [b'S' | b's', b'0'..=b'9', digits @ ..] if text::count_digits(digits) >= 8 => {
            Some(Format::SRecords)
        }
        _ => logisim::is_own_header(line).then_some(Format::Logisim),
    }
}

/// `$readmemh` has no header, so it takes an address and a byte, or a good many bytes.
fn is_memh(text: &[u8]) -> bool {
    let words = memh::words(text).map_while(Result::ok).take(SEARCHED);
    let words: Vec<Option<Word>> = words.map(|(_, word)| Word::parse(word).ok()).collect();
    let good = words.iter().flatten().count();
    matches!(words[..], [Some(Word::Address(_)), Some(Word::Byte(_)), ..])
        || (good >= SEARCHED / 4 && good * 2 > words.len())
}

/// The format whose parser can best say what is wrong with text that has no signature.
fn likeliest(text: &[u8]) -> Result<Format, ReadError> {
    let Some((number, line)) = text::content_lines(text).next() else {
        // To the other formats, `#1 win` is a comment.
        let lines: Vec<_> = text::lines(text).take(SEARCHED).map(|(_, line)| line).collect();
        return if has_rules(&lines, false) { Ok(Format::Rules) } else { Err(NO_DATA.into()) };
    };
    let word = line.split(|&byte| byte.is_ascii_whitespace() || byte == b'/').next();
    let word = word.unwrap_or(line);
    let bad_header = |otherwise| match csv::missing_column(line) {
        Some(column) => {
            Err(ReadError::at(number, format!("this header has no column named {column}")))
        }
        None => Err(otherwise),
    };
    match line {
        [b':', ..] => Ok(Format::IntelHex),
        [b'S' | b's', b'0'..=b'9', ..] => Ok(Format::SRecords),
        [b'@', ..] | [b'/', b'*', ..] => Ok(Format::Memh),
        _ if csv::lacks_header(text) && !line.contains(&b'\t') => bad_header(csv::NO_HEADER.into()),
        _ if has_rules(&opening_lines(text), true) => Ok(Format::Rules),
        _ if memh::is_number(word) => Ok(Format::Memh),
        _ if csv::lacks_header(text) => bad_header(csv::NO_HEADER.into()),
        _ => bad_header(ReadError::at(number, blame(line, UNKNOWN))),
    }
}

/// Whether a file opens with ASCII that has NULs between its letters, which must not pass for a raw image.
fn is_wide(file: &[u8]) -> bool {
    let opening = file.get(4..OPENING.min(file.len())).unwrap_or_default();
    let letters =
        opening.iter().filter(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    let is_marked_utf16 =
        encoding_rs::Encoding::for_bom(file).is_some() && file.get(2..4) != Some(&[0, 0]);
    !is_marked_utf16
        && letters.count() >= 8.max(opening.len() / 5)
        && opening.windows(2).all(|pair| pair.contains(&0))
}

fn opens_as_text(text: &[u8]) -> bool {
    is_printable(&text[..text.len().min(OPENING)])
}

/// Whether three bytes in four are text, which leaves room for damage and for Latin-1 comments.
pub(super) fn is_printable(bytes: &[u8]) -> bool {
    let is_stray = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let strays = bytes
        .utf8_chunks()
        .map(|chunk| chunk.invalid().len() + chunk.valid().bytes().filter(is_stray).count());
    strays.sum::<usize>() * 4 <= bytes.len()
}
