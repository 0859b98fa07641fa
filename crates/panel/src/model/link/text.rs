//! A link as text.

use std::{fmt, str::FromStr};

use ::ultimate::Move;
use board::Fault;
use game::{Player, Tile};
use itertools::Itertools;
use machine::{Hand, Setup};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use strum::VariantArray;
use table::rules::{Rules, RulesError};

use super::Link;
use crate::model::{
    game::{Action, Entry, MAX_MOMENTS},
    lessons::{self, LESSONS},
    own_board::{BoardFile, OwnBoard},
    place::Page,
    ultimate::Seat,
};

/// What a value cannot hold as it is.
const ESCAPED: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'&').add(b'<').add(b'>').add(b'`');
/// The most actions that a link may ask to have played.
const MAX_ACTIONS: usize = 1000;

const HANDS: [(&str, Hand); 2] = [("automatic", Hand::Automatic), ("manual", Hand::Manual)];
const REPLIES: [(&str, bool); 2] = [("played", false), ("waiting", true)];
const EMPTY: [(&str, bool); 2] = [("unscanned", false), ("scanned", true)];
const LEVELS: [(&str, Option<bool>); 3] = [("0", Some(false)), ("1", Some(true)), ("free", None)];

fn word<T: PartialEq>(words: &[(&str, T)], value: T) -> String {
    words.iter().filter(|(_, meaning)| *meaning == value).map(|&(word, _)| word).collect()
}

fn choose<T: Copy>(words: &[(impl AsRef<str>, T)], text: &str) -> Result<T, String> {
    let found = words.iter().find(|(word, _)| word.as_ref().eq_ignore_ascii_case(text));
    let names = words.iter().map(|(word, _)| word.as_ref()).format(", ");
    found.map(|&(_, value)| value).ok_or_else(|| format!("{text:?} is not one of {names}"))
}

/// Chooses among values by the words that they display.
fn one_of<T: Copy + fmt::Display>(values: &[T], text: &str) -> Result<T, String> {
    choose(&values.iter().map(|&value| (value.to_string(), value)).collect_vec(), text)
}

fn parse<T: FromStr<Err: fmt::Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn count(text: &str, most: usize) -> Result<usize, String> {
    let number = text.parse().ok().filter(|&number| number <= most);
    number.ok_or_else(|| format!("{text:?} is not a number from 0 to {most}"))
}

fn items(text: &str, separator: char) -> impl Iterator<Item = &str> {
    text.split(separator).filter(|item| !item.is_empty())
}

/// Reads `A6:0`, `A6:1` or `A6:free`.
fn read_hold(text: &str) -> Result<(String, Option<bool>), String> {
    let (net, level) = text
        .rsplit_once([':', '='])
        .ok_or_else(|| format!("{text:?} is not a held net, such as A6:0"))?;
    Ok((net.to_owned(), choose(&LEVELS, level)?))
}

/// An entry is a tile, `A6:0` for a hold or `@8264` for a pattern. `+12` after it is its wait.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.action {
            Action::Play(tile) => write!(f, "{tile}")?,
            Action::Hold(net, high) => write!(f, "{net}:{}", word(&LEVELS, *high))?,
            Action::Pattern(discs) => write!(f, "@{discs}")?,
        }
        self.wait.map_or(Ok(()), |wait| write!(f, "+{wait}"))
    }
}

fn read_log(text: &str) -> Result<Vec<Entry>, String> {
    let mut log = Vec::new();
    for item in items(text, ',') {
        let (item, wait) = match item.rsplit_once('+').filter(|(_, wait)| !wait.contains(':')) {
            Some((item, wait)) => (item, Some(count(wait, MAX_MOMENTS)?)),
            None => (item, None),
        };
        let actions = if item.contains(':') {
            let (net, high) = read_hold(item)?;
            vec![Action::Hold(net, high)]
        } else if let Some(discs) = item.strip_prefix('@') {
            vec![Action::Pattern(parse(discs)?)]
        } else {
            let tiles = Tile::parse_list(item).map_err(|error| error.to_string())?;
            tiles.into_iter().map(Action::Play).collect()
        };
        log.extend(actions.into_iter().map(|action| Entry { action, wait }));
    }
    Ok(log)
}

impl Link {
    /// Each key and its value, if it has one. The first four are written even if they are the usual.
    fn pairs(&self) -> [(&'static str, Option<String>); 22] {
        let small =
            |value: String| (self.page != Page::Ultimate && self.lesson.is_none()).then_some(value);
        let (game, step) = (&self.bookmark.game, self.bookmark.step);
        let rules = self.rules.as_ref().map(Rules::to_string);
        let (held, wiring): (Vec<_>, Vec<_>) =
            game.faults.iter().partition(|fault| fault.is_held());
        let hold = |fault: &Fault| format!("{}:{}", fault.net(), u8::from(fault.is_high()));
        [
            ("first", small(game.first.to_string())),
            ("board", small(game.rig.to_string())),
            ("rom", small(self.rom.to_string()).filter(|_| self.rules.is_none())),
            ("moves", small(game.log.iter().join(","))),
            ("rules", rules.map(|rules| rules.replace(", ", ",").replace(' ', "-"))),
            ("spin", game.spin().map(|spin| spin.to_string())),
            ("clock", game.clock.map(|clock| clock.to_string().replace(' ', ""))),
            ("grade", game.grade.map(|grade| grade.access_time().nanos().to_string())),
            ("chip", (game.rig != *game.rig.base()).then(|| game.rig.chip().to_owned())),
            ("hand", Some(word(&HANDS, game.hand))),
            ("hold", Some(held.into_iter().map(hold).join(","))),
            ("wiring", Some(wiring.iter().join(";"))),
            ("reply", Some(word(&REPLIES, self.bookmark.waiting))),
            ("step", step.map(|step| step.to_string())),
            ("empty", Some(word(&EMPTY, step.is_some()))),
            ("page", Some(self.page.to_string())),
            ("x", self.seats[0].map(|seat| seat.to_string())),
            ("o", self.seats[1].map(|seat| seat.to_string())),
            ("ultimate", Some(self.ultimate.iter().join(","))),
            ("lesson", self.lesson.map(|(lesson, step)| LESSONS[lesson].key(step))),
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("file", game.own_board.as_ref().map(|board| board.file.packed.to_string())),
        ]
    }
}

/// A link that is being read, with the keys that can be acted on only once all are known.
#[derive(Default)]
struct Reader {
    link: Link,
    board: Option<String>,
    file: Option<String>,
    chip: Option<String>,
    /// Each net that is held or let go, and how many lookups come before that.
    holds: Vec<(usize, String, Option<bool>)>,
    pattern: Option<Action>,
    /// Whether `step` was counted in a game that began with a scan of the empty board.
    is_scanned: bool,
}

impl Reader {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let link = &mut self.link;
        let game = &mut link.bookmark.game;
        match key {
            "first" => game.first = parse(value)?,
            "board" => self.board = Some(value.to_owned()),
            "file" => self.file = Some(value.to_owned()),
            "chip" => self.chip = Some(value.to_owned()),
            "rom" => link.rom = parse(value)?,
            "rules" => {
                let first_cause = |RulesError(mut lines)| lines.remove(0).cause;
                link.rules = Some(Rules::from_line(value).map_err(first_cause)?);
            }
            "moves" => game.log = read_log(value)?,
            "spin" => game.spin = Some(count(value, Setup::LONGEST_SPIN as usize)? as u32),
            "clock" => game.clock = Some(parse(value)?),
            "grade" => game.grade = Some(parse(value)?),
            "hand" => game.hand = choose(&HANDS, value)?,
            "hold" => {
                for hold in items(value, ',') {
                    let (hold, after) = hold.split_once('@').unwrap_or((hold, "0"));
                    let (net, high) = read_hold(hold)?;
                    self.holds.push((count(after, 5)?, net, high));
                }
            }
            "wiring" => {
                game.faults = items(value, ';').map(parse).collect::<Result<_, _>>()?;
                if let Some(held) = game.faults.iter().find(|fault| fault.is_held()) {
                    let held = held.to_string();
                    return Err(format!("{held:?} is a held net, which goes under hold"));
                }
            }
            "reply" => link.bookmark.waiting = choose(&REPLIES, value)?,
            "pattern" => self.pattern = Some(Action::Pattern(parse(value)?)),
            "step" => link.bookmark.step = Some(count(value, MAX_MOMENTS)?),
            "empty" => self.is_scanned = choose(&EMPTY, value)?,
            "page" => link.page = one_of(Page::VARIANTS, value)?,
            "x" => link.seats[0] = Some(one_of(&Seat::all().collect_vec(), value)?),
            "o" => link.seats[1] = Some(one_of(&Seat::all().collect_vec(), value)?),
            "ultimate" => {
                link.ultimate = Move::parse_list(value).map_err(|error| error.to_string())?
            }
            "lesson" => link.lesson = Some(lessons::find(value)?),
            "seed" => link.seed = Some(count(value, u32::MAX as usize)? as u32),
            _ => {
                let keys = link.pairs().map(|(key, _)| key).join(", ");
                return Err(format!(
                    "{key:?} is not one of a link's keys, which are {keys} and pattern"
                ));
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Link, String> {
        self.log_holds();
        let Self { mut link, board, file, chip, pattern, is_scanned, .. } = self;
        let game = &mut link.bookmark.game;
        game.log.extend(pattern.map(Entry::from));
        if game.log.len() > MAX_ACTIONS {
            return Err(format!("it has more than the limit of {MAX_ACTIONS} actions"));
        }
        if link.bookmark.step.is_some()
            && !is_scanned
            && game.first == Player::Human
            && let Some(first) = game.log.first_mut()
        {
            first.wait.get_or_insert(0);
        }
        match (board, file) {
            (name, Some(packed)) => {
                let (name, packed) = (name.unwrap_or("board".to_owned()), packed.into());
                let own = OwnBoard::unpack(BoardFile { name, packed, paths: Vec::new() })?;
                (game.rig, game.own_board) = (own.rig.clone(), Some(own));
            }
            (Some(name), None) => game.rig = parse(&name)?,
            (None, None) => {}
        }
        if let Some(chip) = chip {
            game.rig = game.rig.with_chip(&chip).map_err(|error| error.to_string())?;
        }
        if !link.ultimate.is_empty() || link.seats != [None; 2] {
            link.page = Page::Ultimate;
        }
        Ok(link)
    }

    /// Puts each of `holds` in the log after its lookup or, if it comes before any, among the faults.
    fn log_holds(&mut self) {
        let game = &mut self.link.bookmark.game;
        self.holds.sort_by_key(|&(after, ..)| after);
        let mut last = 0;
        for (after, net, high) in self.holds.drain(..) {
            if after == 0 {
                game.faults.retain(|fault| !fault.is_held() || fault.net() != net);
                game.faults.extend(high.map(|high| Fault::held(&net, high)));
                continue;
            }
            let mut moves =
                (0..game.log.len()).filter(|&at| matches!(game.log[at].action, Action::Play(_)));
            let next_move = moves.nth(after - usize::from(game.first == Player::Machine));
            let entry =
                Entry { action: Action::Hold(net, high), wait: (after == last).then_some(0) };
            game.log.insert(next_move.unwrap_or(game.log.len()), entry);
            last = after;
        }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.pairs().into_iter().zip(Self::default().pairs()).enumerate();
        let written = pairs.filter_map(|(index, ((key, value), (_, usual)))| {
            (index < 4 || value != usual)
                .then_some(format!("{key}={}", utf8_percent_encode(&value?, ESCAPED)))
        });
        written.format("&").fmt(f)
    }
}

impl FromStr for Link {
    type Err = String;

    fn from_str(fragment: &str) -> Result<Self, String> {
        let mut reader = Reader::default();
        for pair in items(fragment.trim_start_matches('#'), '&') {
            // Mail programs escape more than they need to, such as the commas.
            let pair = percent_decode_str(pair).decode_utf8_lossy();
            let (key, value) = pair.split_once('=').unwrap_or((&pair, ""));
            reader.set(key, value)?;
        }
        reader.finish()
    }
}
