//! Logisim and Digital images: a header line, then hex words.

use super::{
    error::{NO_DATA, ReadError, SECOND_HEADER, blame, quote},
    memory::Memory,
    text,
};

/// As Logisim itself writes them.
const WORDS_PER_LINE: usize = 8;
const SHORTEST_RUN: usize = 4;

/// Whether a line is meant as a header, though perhaps of a kind that is not read.
pub(super) fn is_header(line: &[u8]) -> bool {
    matches!(line, [b'v' | b'V', b'0'..=b'9', b'.', b'0'..=b'9', ..])
}

/// Whether a line starts as Logisim's own headers do, and so is not the version in some banner.
pub(super) fn is_own_header(line: &[u8]) -> bool {
    let starts =
        |start: &[u8]| line.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    starts(b"v2.0 raw") || starts(b"v3.0 hex") || (is_header(line) && Reader::new(line).is_some())
}

pub(super) fn read(text: &[u8], memory: &mut Memory) -> Result<(), ReadError> {
    let mut lines = text::content_lines(text);
    let (number, header) = lines.next().ok_or(NO_DATA)?;
    let flaw = r#"is not a Logisim header: expected "v2.0 raw" or "v3.0 hex" and its tags"#;
    let mut reader = Reader::new(header).ok_or(ReadError::at(number, blame(header, flaw)))?;
    for (number, line) in lines {
        reader.line(line, memory).map_err(|cause| ReadError::at(number, cause))?;
    }
    Ok(())
}

struct Reader {
    /// Digits go in pairs with no need for spaces, rather than a word to each address.
    packed: bool,
    /// Each line starts with its address. If the header does not say, the first line shows it.
    addressed: Option<bool>,
}

impl Reader {
    fn new(header: &[u8]) -> Option<Self> {
        let header = header.to_ascii_lowercase();
        let tags: Vec<&[u8]> = words(&header).take(8).collect();
        let has = |tag: &str| tags.contains(&tag.as_bytes());
        let (kind, options) = match *tags.first()? {
            b"v2.0" => ("raw", &[][..]),
            // Byte order means nothing in a memory that is one byte wide.
            b"v3.0" => (
                "hex",
                &["words", "bytes", "plain", "addressed", "big-endian", "little-endian"][..],
            ),
            _ => return None,
        };
        let is_known = |tag: &&[u8]| options.iter().chain([&kind]).any(|it| it.as_bytes() == *tag);
        let clashes = (has("words") && has("bytes")) || (has("plain") && has("addressed"));
        (has(kind) && tags[1..].iter().all(is_known) && !clashes).then(|| Self {
            packed: has("bytes"),
            addressed: (kind == "raw" || has("plain") || has("addressed"))
                .then(|| has("addressed")),
        })
    }

    fn line(&mut self, mut line: &[u8], memory: &mut Memory) -> Result<(), String> {
        if is_header(line) {
            return Err(SECOND_HEADER.to_owned());
        }
        let has_colon = || words(line).any(|word| word.contains(&b':'));
        let addressed = *self.addressed.get_or_insert_with(has_colon);
        if addressed {
            // Logisim lets the colon be left out.
            let end = line.iter().position(|&byte| byte == b':' || byte.is_ascii_whitespace());
            let (address, rest) = line.split_at(end.unwrap_or(line.len()));
            memory.seek(text::address(address)?)?;
            line = rest.trim_ascii_start().strip_prefix(b":").unwrap_or(rest);
        }
        for word in words(line) {
            // Runs have no place in an addressed file, where each could cost a mebibyte anew.
            let star = word.iter().position(|&byte| byte == b'*').filter(|_| !addressed);
            match star {
                _ if self.packed => memory.push(&unpack(word)?)?,
                Some(star) => memory.push(&expand(word, star, memory)?)?,
                None => memory.push(&[text::byte(word)?])?,
            }
        }
        Ok(())
    }
}

/// The bytes of a run such as `64*ff`, given the place of its star.
fn expand(run: &[u8], star: usize, memory: &Memory) -> Result<Vec<u8>, String> {
    let value = &run[star + 1..];
    match text::number(&run[..star], 10).filter(|_| !value.is_empty()) {
        Some(count) if memory.has_room(count) => Ok(vec![text::byte(value)?; count as usize]),
        Some(_) => Err(format!("the run {} goes beyond the limit of 1 MiB", quote(run))),
        None => Err(blame(run, "is not a run: expected a decimal count, a * and a hex byte")),
    }
}

/// The words of a line, up to its comment.
fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let comment = (0..line.len()).find(|&at| matches!(line[at..], [b'#', ..] | [b'/', b'/', ..]));
    text::words(&line[..comment.unwrap_or(line.len())])
}

fn unpack(word: &[u8]) -> Result<Vec<u8>, String> {
    let digits = text::without_0x(word);
    if text::count_digits(digits) < digits.len() {
        Err(blame(word, "is not a hex number"))
    } else if !digits.len().is_multiple_of(2) {
        Err(blame(word, "has an odd number of hex digits, so a byte is cut short"))
    } else {
        Ok(text::pairs(digits).collect())
    }
}

pub(super) fn write(bytes: &[u8]) -> Vec<u8> {
    let mut words = Vec::new();
    for run in bytes.chunk_by(u8::eq) {
        if run.len() >= SHORTEST_RUN {
            words.push(format!("{}*{:x}", run.len(), run[0]));
        } else {
            words.extend(run.iter().map(|byte| format!("{byte:x}")));
        }
    }
    let lines: String = words.chunks(WORDS_PER_LINE).map(|line| line.join(" ") + "\n").collect();
    // srec_cat throws the second line away.
    format!("v2.0 raw\n\n{lines}").into_bytes()
}
