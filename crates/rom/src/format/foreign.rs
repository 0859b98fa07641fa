//! Files that are not read, but are known well enough to tell their owner what to do.

use std::collections::HashSet;

use super::{
    error::{Cause, Quote, ReadError},
    memh,
    text::{self, Token},
};

/// More words than a file with two on each line can have before a first byte comes again.
const TABLE_WORDS: usize = 1024;

/// Kinds of file whose signature is so short that a table, or some text, could start with it by chance.
const SHORT_SIGNATURES: [&str; 13] =
    ["aac", "bmp", "der", "dll", "exe", "ico", "jxl", "mp3", "mpg", "obj", "sh", "ttf", "Z"];

/// Any known kind of file that is not an image. `could_be_ours` asks for more than a short signature.
pub(super) fn other_kind(file: &[u8], could_be_ours: bool) -> Option<Cause> {
    Some(match infer::get(file)?.extension() {
        kind if could_be_ours && SHORT_SIGNATURES.contains(&kind) => return None,
        "xlsx" | "ods" => Cause::Document("a spreadsheet's own file", "CSV"),
        "docx" | "odt" | "rtf" => Cause::Document("a word processor's document", "plain text"),
        // All of Office's older files have one signature.
        "doc" => Cause::Document("an .xls, a .doc or another Office file", "CSV or plain text"),
        kind => Cause::OtherKind(kind.to_uppercase()),
    })
}

/// Another tool's text format. `opening` is the first few lines that hold anything.
pub(super) fn format(text: &[u8], opening: &[&[u8]]) -> Option<Cause> {
    let sets = |keys: &[&str]| {
        let is_key = |name: &[u8]| keys.iter().any(|key| name.eq_ignore_ascii_case(key.as_bytes()));
        let statements = opening.iter().flat_map(|line| line.rsplit(|&byte| byte == b';').skip(1));
        let mut settings = statements.filter_map(|statement| text::split_once(statement, b'='));
        settings.any(|(name, _)| is_key(name.trim_ascii()))
    };
    let (name, flag) = if sets(&["memory_initialization_radix", "memory_initialization_vector"]) {
        return Some(Cause::Coe);
    } else if sets(&["depth"]) && sets(&["width"]) {
        ("a Quartus memory initialization file (.mif)", "-mif")
    } else if matches!(opening, [[b'@', ..], ..]) && ends_with_q(text) {
        ("TI-TXT", "-ti-txt")
    } else if is_paper_tape(text) {
        ("MOS Technology paper tape", "-mos-technologies")
    } else {
        return None;
    };
    Some(Cause::Foreign { name, flag })
}

/// But for that last line, TI-TXT is `$readmemh`.
fn ends_with_q(text: &[u8]) -> bool {
    matches!(text, [.., b'q' | b'Q'])
        && matches!(text::content_lines(text).last(), Some((_, b"q" | b"Q")))
}

/// A record is `;`, length, address, data and checksum, which any other format takes for a comment.
fn is_paper_tape(text: &[u8]) -> bool {
    // A tape has NULs between its records, and XOFF at its end.
    let mut words = text.split(|&byte| byte <= b' ').filter(|word| !word.is_empty());
    let Some([b';', digits @ ..]) = words.next() else { return false };
    let length = digits.get(..2).and_then(|length| text::number(length, 16));
    length.is_some_and(|length| text::count_digits(digits) as u64 == 2 * length + 10)
        && words.all(|word| word.starts_with(b";"))
}

/// Numbers that `$readmemh` would take for bytes, though the first on each line seems an address.
pub(super) fn table(text: &[u8]) -> Option<ReadError> {
    let words: Vec<_> = memh::words(text).map_while(Result::ok).take(TABLE_WORDS).collect();
    let lines: Vec<_> = words.chunk_by(|one, next| one.0 == next.0).collect();
    let value = |&(_, word): &Token| text::number(text::without_0x(word), 16);
    let firsts: Vec<u64> = lines.iter().map(|line| value(&line[0])).collect::<Option<_>>()?;
    let [top, _, ..] = lines[..] else { return None };

    let is_pairs = lines.iter().all(|line| line.len() == 2)
        && firsts.iter().collect::<HashSet<_>>().len() == firsts.len();
    let counts_bytes = top.len() > 2
        && (0..).step_by(top.len() - 1).zip(&firsts).all(|(before, &first)| first == before);
    let (number, word) = top[0];
    let is_table = (is_pairs || counts_bytes) && words.iter().all(|word| value(word).is_some());
    is_table.then(|| Cause::Table(Quote::new(word)).at(number))
}
