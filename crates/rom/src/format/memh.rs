//! What Verilog's `$readmemh` reads: hex words, `@` addresses and comments.

use std::borrow::Cow;

use super::{
    error::{ReadError, blame},
    memory::Memory,
    text::{self, Token},
};

const BYTES_PER_LINE: usize = 16;

/// Reads the words, and tells whether the file gives any address.
pub(super) fn read(text: &[u8], memory: &mut Memory) -> Result<bool, ReadError> {
    let mut addressed = false;
    for word in words(text) {
        let (line, word) = word?;
        addressed |= word.starts_with(b"@");
        let taken = Word::parse(word).and_then(|word| match word {
            Word::Address(address) => memory.seek(address),
            Word::Byte(byte) => memory.push(&[byte]),
        });
        taken.map_err(|cause| ReadError::at(line, cause))?;
    }
    Ok(addressed)
}

pub(super) enum Word {
    Address(u64),
    Byte(u8),
}

impl Word {
    pub(super) fn parse(word: &[u8]) -> Result<Self, String> {
        // Verilog allows underscores anywhere in a number but first.
        let word: Cow<[u8]> = if word.contains(&b'_') && word[0] != b'_' {
            word.iter().copied().filter(|&byte| byte != b'_').collect()
        } else {
            word.into()
        };
        if let Some(address) = word.strip_prefix(b"@") {
            return text::address(address).map(Self::Address);
        }
        match text::hex(&word) {
            Some(value) => text::to_byte(&word, value).map(Self::Byte),
            None if is_number(&word) => Err(blame(
                &word,
                "has an unknown (x) or floating (z) digit, which an EPROM cannot hold",
            )),
            None => Err(blame(&word, "is not a hex number")),
        }
    }
}

/// Whether Verilog would take a word for a number, though it may not be a byte.
pub(super) fn is_number(word: &[u8]) -> bool {
    let is_digit = |byte: &u8| byte.is_ascii_hexdigit() || b"xXzZ_".contains(byte);
    !word.starts_with(b"_") && word.iter().all(is_digit)
}

/// Each word outside the comments, with its line.
pub(super) fn words(text: &[u8]) -> impl Iterator<Item = Result<Token<'_>, ReadError>> {
    text::tokens(text, text::is_comment, |rest| {
        let ends_word = |&at: &usize| {
            rest[at].is_ascii_whitespace() || matches!(rest[at..], [b'/', b'/' | b'*', ..])
        };
        (1..rest.len()).find(ends_word).unwrap_or(rest.len())
    })
}

/// Ends every line, the last too: Verilator 5.006 drops a word that has no newline after it.
pub(super) fn write(bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::with_capacity(3 * bytes.len());
    for line in bytes.chunks(BYTES_PER_LINE) {
        text::push_line(&mut file, line);
    }
    file
}
