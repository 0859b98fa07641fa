//! The bracketed lists that KiCad's files are made of.

use std::borrow::Cow;

use crate::BoardError;

const DEEPEST: usize = 64;
/// The most lists and words that are kept. A large PCB has a few tens of thousands.
const MAX_ITEMS: usize = 1_000_000;

/// `(head word word (list …) …)`.
#[derive(Debug, Default)]
pub(super) struct List<'a> {
    pub(super) head: &'a str,
    pub(super) line: usize,
    words: Vec<&'a str>,
    lists: Vec<Self>,
}

impl<'a> List<'a> {
    /// Reads the first list of a text. Inner lists are dropped unless their heads are wanted, so
    /// that tracks and drawings take no memory.
    pub(super) fn parse(text: &'a str, is_wanted: fn(&str) -> bool) -> Result<Self, BoardError> {
        let mut tokens = Tokens { rest: text, line: 1 };
        let (mut open, mut skipped, mut items) = (Vec::<Self>::new(), 0, 0);
        while let Some(token) = tokens.next()? {
            items += usize::from(skipped == 0);
            if items > MAX_ITEMS {
                let cause = format!("the file has more than the limit of {MAX_ITEMS} items");
                return Err(BoardError::new(tokens.line, cause));
            } else if open.len() + skipped > DEEPEST {
                let cause = format!("the file nests deeper than the limit of {DEEPEST}");
                return Err(BoardError::new(tokens.line, cause));
            }
            match (token, open.last_mut()) {
                ("(", _) if skipped > 0 => skipped += 1,
                (")", _) if skipped > 0 => skipped -= 1,
                _ if skipped > 0 => {}
                ("(", parent) => match tokens.next()? {
                    Some("(" | ")") | None => {
                        return Err(BoardError::new(tokens.line, "a list has no name"));
                    }
                    Some(head) if parent.is_some() && !is_wanted(head) => {
                        (skipped, items) = (1, items - 1);
                    }
                    Some(head) => open.push(Self { head, line: tokens.line, ..Self::default() }),
                },
                (")", Some(_)) => match (open.pop(), open.last_mut()) {
                    (Some(list), Some(parent)) => parent.lists.push(list),
                    // Old editors end a file with a control character.
                    _ if tokens.rest.bytes().any(|byte| byte > b' ') => {
                        let cause = "a bracket closes the file here, but more follows";
                        return Err(BoardError::new(tokens.line, cause));
                    }
                    (list, _) => return Ok(list.unwrap_or_default()),
                },
                // KiCad 6 and 7 put this flag between a text's kind and the text.
                ("locked", Some(list)) if list.head == "fp_text" => {}
                (word, Some(list)) => list.words.push(word),
                (_, None) => return Ok(Self::default()),
            }
        }
        let cause = "a bracket is never closed, so the file is cut short";
        if open.is_empty() { Ok(Self::default()) } else { Err(BoardError::new(tokens.line, cause)) }
    }

    /// The lists in it that have this head.
    pub(super) fn all<'s>(&'s self, head: &'s str) -> impl Iterator<Item = &'s Self> {
        self.lists.iter().filter(move |list| list.head == head)
    }

    /// Its words, without their quotes and escapes.
    pub(super) fn words(&self) -> impl DoubleEndedIterator<Item = Cow<'a, str>> {
        self.words.iter().map(|word| unquote(word))
    }

    /// The last word of the first list in it with this head.
    pub(super) fn value(&self, head: &str) -> Option<Cow<'a, str>> {
        self.all(head).next()?.words().next_back()
    }
}

fn unquote(word: &str) -> Cow<'_, str> {
    let Some(inside) = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return word.into();
    };
    let (mut text, mut letters) = (String::new(), inside.chars());
    while let Some(letter) = letters.next() {
        text.extend(match letter {
            '\\' => letters.next().map(|next| if next == 'n' { '\n' } else { next }),
            _ => Some(letter),
        });
    }
    text.into()
}

struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    /// A bracket, a bare word, or a quoted one with its quotes.
    fn next(&mut self) -> Result<Option<&'a str>, BoardError> {
        self.take(self.rest.len() - self.rest.trim_ascii_start().len());
        let bytes = self.rest.as_bytes();
        let length = match bytes.first() {
            None => return Ok(None),
            Some(b'(' | b')') => 1,
            Some(b'"') => {
                let mut escaped = true;
                let end = bytes.iter().position(|&byte| {
                    !std::mem::replace(&mut escaped, false) && {
                        escaped = byte == b'\\';
                        byte == b'"'
                    }
                });
                end.ok_or_else(|| BoardError::new(self.line, "a quote is never closed"))? + 1
            }
            Some(_) => {
                let ends = |byte: &u8| byte.is_ascii_whitespace() || b"()".contains(byte);
                bytes.iter().position(ends).unwrap_or(bytes.len())
            }
        };
        Ok(Some(self.take(length)))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }
}
