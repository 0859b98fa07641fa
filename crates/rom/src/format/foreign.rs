//! Files that are not read, but are known well enough to tell their owner what to do.

use std::collections::HashSet;

use super::{
    error::{ReadError, quote},
    memh,
    text::{self, Token},
};

/// More words than a file with two on each line can have before a first byte comes again.
const TABLE_WORDS: usize = 1024;

/// Kinds of file whose signature is so short that a table, or some text, could start with it by chance.
const SHORT_SIGNATURES: [&str; 13] =
    ["aac", "bmp", "der", "dll", "exe", "ico", "jxl", "mp3", "mpg", "obj", "sh", "ttf", "Z"];

/// Any known kind of file that is not an image. `could_be_ours` asks for more than a short signature.
pub(super) fn other_kind(file: &[u8], could_be_ours: bool) -> Option<String> {
    let save = |what, format| format!("this is {what}: save it as {format}");
    Some(match infer::get(file)?.extension() {
        kind if could_be_ours && SHORT_SIGNATURES.contains(&kind) => return None,
        "xlsx" | "ods" => save("a spreadsheet's own file", "CSV"),
        "docx" | "odt" | "rtf" => save("a word processor's document", "plain text"),
        // All of Office's older files have one signature.
        "doc" => save("an .xls, a .doc or another Office file", "CSV or plain text"),
        kind => format!("this file is in {} format, and is not a ROM image", kind.to_uppercase()),
    })
}

/// Numbers that `$readmemh` would take for bytes, though the first on each line seems an address.
pub(super) fn table(text: &[u8]) -> Option<ReadError> {
    let words: Vec<_> = memh::words(text).map_while(Result::ok).take(TABLE_WORDS).collect();
    let lines: Vec<_> = words.chunk_by(|one, next| one.0 == next.0).collect();
    let value = |&(_, word): &Token| text::hex(word);
    let firsts: Vec<u64> = lines.iter().map(|line| value(&line[0])).collect::<Option<_>>()?;
    let [top, _, ..] = lines[..] else { return None };

    let is_pairs = lines.iter().all(|line| line.len() == 2)
        && firsts.iter().collect::<HashSet<_>>().len() == firsts.len();
    let counts_bytes = top.len() > 2
        && (0..).step_by(top.len() - 1).zip(&firsts).all(|(before, &first)| first == before);
    let (number, word) = top[0];
    let is_table = (is_pairs || counts_bytes) && words.iter().all(|word| value(word).is_some());
    let cause = format!(
        "each line seems to start with an address, such as {}, so this may be a table; put @ \
         before each address, in hex, or if all the numbers are bytes, put @0 before the first; \
         or for CSV, put a header such as address,tile above them",
        quote(word)
    );
    is_table.then(|| ReadError::at(number, cause))
}
