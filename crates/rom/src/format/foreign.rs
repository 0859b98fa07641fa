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
