//! A link as text.

use std::{fmt, str::FromStr};

use board::Fault;
use game::Tile;
use machine::Hand;
use table::rules::{Rules, RulesError};
use ultimate::Move;

use super::{Hold, Link, MAX_STEPS};
use crate::{
    lessons::{self, LESSONS},
    pages::{Page, ultimate::game::Seat},
};

const PAGES: [(&str, Page); 6] = [
    ("machine", Page::Machine),
    ("schematic", Page::Schematic),
    ("make", Page::Make),
    ("charts", Page::Charts),
    ("map", Page::Map),
    ("ultimate", Page::Ultimate),
];
const HANDS: [(&str, Hand); 2] = [("automatic", Hand::Automatic), ("manual", Hand::Manual)];
const REPLIES: [(&str, bool); 2] = [("played", false), ("waiting", true)];
const EMPTY: [(&str, bool); 2] = [("unscanned", false), ("scanned", true)];
const LEVELS: [(&str, Option<bool>); 3] = [("0", Some(false)), ("1", Some(true)), ("free", None)];

fn word<T: PartialEq>(words: &[(&str, T)], value: T) -> String {
    words.iter().filter(|word| word.1 == value).map(|word| word.0).collect()
}

fn choose<T: Copy>(words: &[(impl AsRef<str>, T)], text: &str) -> Result<T, String> {
    let names = || words.iter().map(|word| word.0.as_ref());
    let found = names().position(|name| name.eq_ignore_ascii_case(text)).map(|at| words[at].1);
    found
        .ok_or_else(|| format!("{text:?} is not one of {}", names().collect::<Vec<_>>().join(", ")))
}

fn parse<T: FromStr<Err: fmt::Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn count(text: &str, most: usize) -> Result<usize, String> {
    let number = text.parse().ok().filter(|&number| number <= most);
    number.ok_or_else(|| format!("{text:?} is not a number from 0 to {most}"))
}

fn list(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}

fn seat_word(seat: Seat) -> String {
    match seat {
        Seat::Human => "human".to_owned(),
        Seat::Random => "random".to_owned(),
        Seat::Eprom => "eprom".to_owned(),
        Seat::Search(level) => level.to_string(),
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.net, word(&LEVELS, self.high))?;
        if self.after > 0 { write!(f, "@{}", self.after) } else { Ok(()) }
    }
}

impl FromStr for Hold {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (hold, after) = text.split_once('@').unwrap_or((text, "0"));
        let (net, level) = (hold.split_once([':', '=']))
            .ok_or_else(|| format!("{text:?} is not a held net, such as A6:0"))?;
        Ok(Self { net: net.to_owned(), high: choose(&LEVELS, level)?, after: count(after, 5)? })
    }
}

impl Link {
    /// Each key and its value, if it has one. The first four are written even if they are the usual.
    fn pairs(&self) -> [(&'static str, Option<String>); 21] {
        let small =
            |value: String| (self.page != Page::Ultimate && self.lesson.is_none()).then_some(value);
        [
            ("first", small(self.first.to_string())),
            ("board", small(self.board.to_string())),
            ("rom", small(self.rom.to_string()).filter(|_| self.rules.is_none())),
            ("moves", small(list(&self.moves))),
            (
                "rules",
                self.rules.as_ref().map(|it| it.to_string().replace(", ", ",").replace(' ', "-")),
            ),
            ("clock", Some(self.clock.to_string().replace(' ', ""))),
            ("grade", Some(self.grade.access_time().nanos().to_string())),
            ("chip", self.chip.clone()),
            ("hand", Some(word(&HANDS, self.hand))),
            ("hold", Some(list(&self.holds))),
            (
                "wiring",
                Some(self.wiring.iter().map(Fault::to_string).collect::<Vec<_>>().join(";")),
            ),
            ("reply", Some(word(&REPLIES, self.waiting))),
            ("pattern", self.pattern.map(|discs| discs.to_string())),
            ("step", self.step.map(|step| step.to_string())),
            ("empty", Some(word(&EMPTY, self.scanned))),
            ("page", Some(word(&PAGES, self.page))),
            ("x", self.seats[0].map(seat_word)),
            ("o", self.seats[1].map(seat_word)),
            ("ultimate", Some(list(&self.ultimate))),
            ("lesson", self.lesson.map(|(lesson, step)| LESSONS[lesson].key(step))),
            ("seed", self.seed.map(|seed| seed.to_string())),
        ]
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let seats: Vec<_> = Seat::all().map(|seat| (seat_word(seat), Some(seat))).collect();
        match key {
            "first" => self.first = parse(value)?,
            "board" => self.board = parse(value)?,
            "rom" => self.rom = parse(value)?,
            "rules" => {
                self.rules = Some(
                    Rules::from_line(value)
                        .map_err(|RulesError(mut lines)| lines.remove(0).cause)?,
                )
            }
            "lesson" => self.lesson = Some(lessons::find(value)?),
            "seed" => self.seed = Some(count(value, u32::MAX as usize)? as u32),
            "moves" => self.moves = Tile::parse_list(value).map_err(|error| error.to_string())?,
            "clock" => self.clock = parse(value)?,
            "grade" => self.grade = parse(value)?,
            "chip" => self.chip = Some(value.to_owned()),
            "empty" => self.scanned = choose(&EMPTY, value)?,
            "hand" => self.hand = choose(&HANDS, value)?,
            "hold" => {
                let holds = value.split(',').filter(|hold| !hold.is_empty());
                self.holds = holds.map(str::parse).collect::<Result<_, _>>()?;
            }
            "wiring" => {
                let faults = value.split(';').filter(|fault| !fault.is_empty());
                self.wiring = faults.map(parse).collect::<Result<_, _>>()?;
                if let Some(held) = self.wiring.iter().find(|fault| fault.is_held()) {
                    return Err(format!(
                        "{:?} is a held net, which goes under hold",
                        held.to_string()
                    ));
                }
            }
            "reply" => self.waiting = choose(&REPLIES, value)?,
            "pattern" => self.pattern = Some(parse(value)?),
            "step" => self.step = Some(count(value, MAX_STEPS)?),
            "page" => self.page = choose(&PAGES, value)?,
            "x" => self.seats[0] = choose(&seats, value)?,
            "o" => self.seats[1] = choose(&seats, value)?,
            "ultimate" => {
                self.ultimate = Move::parse_list(value).map_err(|error| error.to_string())?;
            }
            _ => {
                let keys = self.pairs().map(|pair| pair.0).join(", ");
                return Err(format!("{key:?} is not one of a link's keys, which are {keys}"));
            }
        }
        Ok(())
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.pairs().into_iter().zip(Self::default().pairs()).enumerate();
        let written = pairs.filter_map(|(index, ((key, value), (_, usual)))| {
            (index < 4 || value != usual).then_some(format!("{key}={}", value?))
        });
        f.write_str(&written.collect::<Vec<_>>().join("&"))
    }
}

impl FromStr for Link {
    type Err = String;

    fn from_str(fragment: &str) -> Result<Self, String> {
        let mut link = Self::default();
        for pair in fragment.trim_start_matches('#').split('&').filter(|pair| !pair.is_empty()) {
            let pair = unescape(pair);
            let (key, value) = pair.split_once('=').unwrap_or((&pair, ""));
            link.set(key, value)?;
        }
        if !link.ultimate.is_empty() || link.seats != [None; 2] {
            link.page = Page::Ultimate;
        }
        Ok(link)
    }
}

/// Undoes the `%2C` that mail programs write for a comma, and the like.
fn unescape(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece.split_at_checked(2).map(|(hex, rest)| (u8::from_str_radix(hex, 16), rest)) {
            Some((Ok(byte), rest)) => bytes.extend([byte].into_iter().chain(rest.bytes())),
            _ => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
