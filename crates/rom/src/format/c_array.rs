//! One array of bytes in C source, or the bare list that `xxd -i` makes of standard input.

use super::{
    error::{ReadError, blame, quote},
    memory::Memory,
    text::{self, Token},
};

const BYTES_PER_LINE: usize = 16;
/// How many tokens are searched for the start of an array, and the most in a declaration.
const SEARCHED: usize = 4096;
/// The types that are known to be 8 bits wide, in either case.
const BYTE_TYPES: [&str; 9] =
    ["char", "uint8_t", "int8_t", "byte", "u8", "uint8", "uchar", "prog_uchar", "prog_uint8_t"];

pub(super) fn is_array(text: &[u8]) -> bool {
    let mut tokens = tokens(text).take(SEARCHED);
    is_bare_list(text) || matches!(next_array(&mut tokens), Ok(Some(_)))
}

fn is_bare_list(text: &[u8]) -> bool {
    let mut tokens = tokens(text).map_while(Result::ok).map(|(_, token)| token);
    tokens.next().is_some_and(is_hex) && tokens.next() == Some(b",")
}

pub(super) fn read(text: &[u8], memory: &mut Memory) -> Result<(), ReadError> {
    let mut tokens = tokens(text);
    if is_bare_list(text) {
        return elements(&mut tokens, None, memory);
    }
    let (line, declaration) =
        next_array(&mut tokens)?.ok_or("there is no C array with its elements in braces")?;
    let declared = declared_length(&declaration).map_err(|cause| ReadError::at(line, cause))?;
    elements(&mut tokens, Some(line), memory)?;
    if let Some((second, _)) = next_array(&mut tokens)? {
        let cause =
            format!("there is a second array, after the one on line {line}; keep only the image");
        return Err(ReadError::at(second, cause));
    }
    // A compiler would fill the rest with 00, but lost lines look just the same.
    let listed = memory.bytes().len() as u64;
    if let Some(declared) = declared.filter(|&declared| declared != listed) {
        let cause =
            format!("the array's length is given as {declared}, but its elements number {listed}");
        return Err(ReadError::at(line, cause));
    }
    Ok(())
}

/// The line of an array's opening brace, and the tokens that declare the array.
type Opening<'a> = (usize, Vec<&'a [u8]>);

/// Moves past the next brace that opens an array's elements.
fn next_array<'a>(
    tokens: &mut impl Iterator<Item = Result<Token<'a>, ReadError>>,
) -> Result<Option<Opening<'a>>, ReadError> {
    let mut statement: Vec<&[u8]> = Vec::new();
    for token in tokens {
        match token? {
            (line, b"{") if declares_array(&statement) => return Ok(Some((line, statement))),
            (_, b"{" | b"}" | b";") => statement.clear(),
            (_, [b'#', ..]) => {}
            _ if statement.len() == SEARCHED => {}
            (_, token) => statement.push(token),
        }
    }
    Ok(None)
}

/// C++ lets the `=` be left out.
fn declares_array(statement: &[&[u8]]) -> bool {
    matches!(statement, [.., b"=" | b"]"]) && statement.iter().any(|token| token == b"[")
}

/// Checks that an array is one of bytes, and gives its length if that is stated as a number.
fn declared_length(declaration: &[&[u8]]) -> Result<Option<u64>, String> {
    let mut parts = declaration.split(|token| token == b"[");
    let (named, size) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let kind = &named[..named.len().saturating_sub(1)];
    let is_byte =
        |word: &&[u8]| BYTE_TYPES.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()));
    if !kind.iter().any(is_byte) || kind.iter().any(|token| token == b"*") {
        let kind = quote(kind.join(&b' '));
        return Err(format!(
            "the elements are {kind}, which is not known to be 8 bits wide, as uint8_t is"
        ));
    } else if parts.next().is_some() {
        return Err("the array has more than one dimension".to_owned());
    }
    Ok(match size {
        [length, b"]", ..] => integer(length),
        _ => None,
    })
}

/// Reads numbers and commas, up to the closing brace if one was `opened` on some line.
fn elements<'a>(
    tokens: &mut impl Iterator<Item = Result<Token<'a>, ReadError>>,
    opened: Option<usize>,
    memory: &mut Memory,
) -> Result<(), ReadError> {
    let mut wants_number = true;
    for token in tokens {
        let (line, token) = token?;
        let taken = match token {
            b"}" if opened.is_some() => return Ok(()),
            b"," if !wants_number => Ok(()),
            _ if !wants_number => Err(blame(token, "stands where a comma should")),
            // Only a declaration shows that a number with no prefix is decimal.
            _ => match integer(token).filter(|_| opened.is_some() || is_hex(token)) {
                Some(value) => text::to_byte(token, value).and_then(|byte| memory.push(&[byte])),
                None => Err(blame(token, "stands where a number such as 0x05 should")),
            },
        };
        taken.map_err(|cause| ReadError::at(line, cause))?;
        wants_number = !wants_number;
    }
    let cause = "the array is never closed, so the file may be truncated";
    opened.map_or(Ok(()), |line| Err(ReadError::at(line, cause)))
}

fn is_hex(token: &[u8]) -> bool {
    text::without_0x(token).len() < token.len()
}

/// The value that a compiler gives to a constant.
fn integer(token: &[u8]) -> Option<u64> {
    let last = token.iter().rposition(|byte| !b"uUlL".contains(byte))?;
    match &token[..=last] {
        [b'0', b'x' | b'X', digits @ ..] => text::number(digits, 16),
        [b'0', b'b' | b'B', digits @ ..] => text::number(digits, 2),
        digits @ [b'0', ..] => text::number(digits, 8),
        digits => text::number(digits, 10),
    }
}

/// Each name, number, quoted text, directive or other character outside the comments.
fn tokens(text: &[u8]) -> impl Iterator<Item = Result<Token<'_>, ReadError>> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let length = move |rest: &[u8]| match rest[0] {
        b'#' => rest.windows(2).position(|pair| pair == b"/*").unwrap_or(rest.len()),
        quote @ (b'"' | b'\'') => {
            let mut at = 1;
            while at < rest.len() && rest[at] != quote {
                at += if rest[at] == b'\\' { 2 } else { 1 };
            }
            rest.len().min(at + 1)
        }
        _ => rest.iter().take_while(|byte| is_word(byte)).count().max(1),
    };
    // A line that starts with `;` is a comment in the other formats, and declares nothing in C.
    text::tokens(text, |line| line.starts_with(b";"), length)
}

pub(super) fn write(bytes: &[u8]) -> Vec<u8> {
    let mut file = format!("const unsigned char rom[{}] = {{\n", bytes.len()).into_bytes();
    for line in bytes.chunks(BYTES_PER_LINE) {
        file.push(b' ');
        for [high, low] in line.iter().copied().map(text::spell) {
            file.extend([b' ', b'0', b'x', high, low, b',']);
        }
        file.push(b'\n');
    }
    file.extend(b"};\n");
    file
}
