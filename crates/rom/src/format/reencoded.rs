//! Raw images that were decoded as text and saved in another encoding, as by PowerShell's `>`.
//!
//! They cannot be mended: the code page is unknown, line endings were changed, and some bytes may
//! have become the same character.

/// So many characters beyond ASCII are never valid UTF-8 by chance.
const MIN_WIDE: usize = 16;
/// A run of one character that is longer than any line of text: an erased stretch of the chip.
const LONG_RUN: usize = 1024;

/// Why the file is refused, if it holds what seem to be raw bytes in some encoding.
pub(super) fn refusal(file: &[u8]) -> Option<String> {
    let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(file);
    let (name, is_likely) = if encoding == encoding_rs::UTF_8 {
        ("UTF-8", text.chars().filter(|c| !c.is_ascii()).nth(MIN_WIDE - 1).is_some())
    } else {
        // Nearly any bytes are valid UTF-16, so it also takes the line ending that a shell adds, or
        // a majority of the characters that FF is usually turned into.
        let erased = || text.matches(['\u{A0}', '\u{FF}', char::REPLACEMENT_CHARACTER]).count();
        ("UTF-16", text.ends_with("\r\n") || erased() * 2 > text.chars().count())
    };
    (!has_errors && is_likely && is_binary(&text)).then(|| format!(
            "this looks like a raw image that was re-encoded as {name} text, as by PowerShell's >, \
             which changes its bytes; read the chip again, and let the programmer's software write the file"
        ))
}

/// Whether the characters are mostly not ASCII text, and are not text in another script either.
fn is_binary(text: &str) -> bool {
    let text = text.trim_end_matches(['\0', '\x1A', '\r', '\n']);
    let (mut all, mut plain, mut run, mut previous, mut is_odd) = (0, 0, 0, '\0', false);
    for character in text.chars() {
        let is_plain = character.is_ascii_graphic() || character.is_ascii_whitespace();
        run = if character == previous { run + 1 } else { 1 };
        is_odd |= !is_plain && (character.is_ascii_control() || run >= LONG_RUN);
        (all, plain, previous) = (all + 1, plain + usize::from(is_plain), character);
    }
    is_odd && plain * 2 < all
}
