//! Rules as text, read as people type them.

use std::{fmt, str::FromStr};

use game::{Player, Tile};

use super::{Action, Condition, Holding, Rule, Rules};

/// Words that may be left out without changing what a rule means.
const FILLERS: [&str; 17] = [
    "a", "an", "the", "take", "play", "go", "in", "on", "make", "free", "empty", "it", "its", "s",
    "is", "got", "square",
];
/// The other words for our own.
const SYNONYMS: [(&str, &str); 13] = [
    ("center", "centre"),
    ("middle", "centre"),
    ("edge", "side"),
    ("edges", "side"),
    ("sides", "side"),
    ("corners", "corner"),
    ("forks", "fork"),
    ("tiles", "tile"),
    ("anywhere", "any"),
    ("when", "if"),
    ("human", "x"),
    ("opponent", "x"),
    ("machine", "o"),
];
/// What a line such as `Name: Ada` may begin with.
const HEADINGS: [&str; 7] = ["name", "names", "class", "date", "by", "author", "title"];

/// A line that is not a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RuleError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong with it, and what may have been meant.
    pub cause: String,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Win => "win",
            Self::Block => "block",
            Self::Fork => "fork",
            Self::BlockFork => "block fork",
            Self::Centre => "centre",
            Self::OppositeCorner => "opposite corner",
            Self::Corner => "corner",
            Self::Side => "side",
            Self::Any => "any",
            Self::Tile(tile) => return write!(f, "tile {tile}"),
        })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Move(number) => write!(f, "it is move {number}"),
            Self::Has(player, holding) => {
                write!(f, "{} has ", player.disc())?;
                match holding {
                    Holding::Corner => f.write_str("a corner"),
                    Holding::OppositeCorners => f.write_str("opposite corners"),
                    Holding::Side => f.write_str("a side"),
                    Holding::Tile(Tile::CENTRE) => f.write_str("the centre"),
                    Holding::Tile(tile) => write!(f, "tile {tile}"),
                }
            }
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.action)?;
        let mut conditions = self.conditions.iter().enumerate();
        conditions.try_for_each(|(index, it)| {
            write!(f, " {} {it}", if index == 0 { "if" } else { "and" })
        })
    }
}

impl fmt::Display for Rules {
    /// On one line, with commas between.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Rule::to_string).collect::<Vec<_>>().join(", "))
    }
}

impl Rules {
    /// The text of a rule file.
    pub fn file(&self) -> String {
        let lines = |rule: &Rule| {
            rule.comments.iter().map(|it| format!("# {it}\n")).collect::<String>()
                + &format!("{rule}\n")
        };
        self.0.iter().map(lines).collect()
    }

    /// Whether some line of a text is a rule or, if `nearly`, is a slip away from one.
    pub(crate) fn are_in(text: &str, nearly: bool) -> bool {
        lines(text).take(64).any(|(_, line, _)| {
            let is_near = |piece: &Vec<String>| {
                let action = piece.split(|word| word == "if").next().unwrap_or_default();
                nearly
                    && nearest(&action.join(" "), actions())
                        .is_some_and(|it| it.1 <= 2 && action.concat().len() > it.1 + 1)
            };
            pieces(line).iter().any(is_near) || read_line(line).is_ok_and(|rules| !rules.is_empty())
        })
    }
}

impl FromStr for Rules {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (mut rules, mut comments) = (Vec::<Rule>::new(), Vec::new());
        for (number, line, comment) in lines(text) {
            let refuse = |cause| RuleError { line: number, cause };
            let read =
                if is_heading(line) { Vec::new() } else { read_line(line).map_err(refuse)? };
            let heading = is_heading(line).then_some(line);
            comments.extend(heading.into_iter().chain(comment).map(|it| it.trim().to_owned()));
            rules.extend(
                read.into_iter()
                    .map(|rule| Rule { comments: std::mem::take(&mut comments), ..rule }),
            );
            if rules.len() > Self::LONGEST {
                return Err(refuse(format!("a list may have at most {} rules", Self::LONGEST)));
            }
        }
        rules.last_mut().into_iter().for_each(|last| last.comments.append(&mut comments));
        Ok(Self(rules))
    }
}

/// Each line's number, its text, and any comment.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str, Option<&str>)> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines).map(|(number, line)| {
        let start = [line.find('#'), line.find("//")].into_iter().flatten().min();
        let (line, comment) = line.split_at(start.unwrap_or(line.len()));
        (number, line.trim(), start.map(|_| comment.trim_start_matches(['#', '/'])))
    })
}

/// Whether a line is such as `My rules:` or `Name: Ada`.
fn is_heading(line: &str) -> bool {
    let Some((label, rest)) = line.split_once(':') else { return false };
    let label = label.trim().to_lowercase();
    HEADINGS.contains(&&*label)
        || rest.is_empty() && !label.starts_with("if") && read_line(&label).is_err()
}

/// The words of each part of a line, with no fillers, numbering or punctuation.
fn pieces(line: &str) -> Vec<Vec<String>> {
    let line = ["then", "else", "otherwise"]
        .iter()
        .fold(line.to_lowercase(), |line, it| line.replace(it, ","));
    let line = ["if you can", "if possible", "if i can", "if free", "if it is free"]
        .iter()
        .fold(line, |line, it| line.replace(it, ""));
    // `tile5` and `x1` are two words each.
    let spaced: String = line
        .chars()
        .zip(line.chars().skip(1).chain([' ']))
        .flat_map(|(c, next)| {
            [c].into_iter().chain((c.is_alphabetic() && next.is_ascii_digit()).then_some(' '))
        })
        .collect();
    let words = |piece: &str| -> Vec<String> {
        let words = piece
            .split(|c: char| !c.is_alphanumeric())
            .filter(|it| !it.is_empty() && !FILLERS.contains(it));
        words
            .map(|word| SYNONYMS.iter().find(|it| it.0 == word).map_or(word, |it| it.1).to_owned())
            .collect()
    };
    let mut pieces: Vec<_> =
        spaced.split([',', ';', ':']).map(words).filter(|it| !it.is_empty()).collect();
    // The number of a line, as in `1. win` or `Rule 1: win`.
    let has_more = pieces.iter().flatten().skip(1).any(|word| !is_number(word));
    if let Some(first) = pieces.first_mut().filter(|_| has_more) {
        let label = usize::from(first[0] == "rule");
        let numbered = first.get(label).is_some_and(|it| is_number(it));
        first.drain(..if numbered { label + 1 } else { 0 });
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn read_line(line: &str) -> Result<Vec<Rule>, String> {
    let mut pieces = pieces(line);
    // Commas also part the tiles of `X has 1, 9`, and may come before an `and` or a last `if`.
    let last = pieces.last().cloned();
    pieces.dedup_by(|next, before| {
        let has_if = before.iter().any(|word| word == "if");
        let goes_on = has_if && (is_number(&next[0]) || next[0] == "and")
            || !has_if
                && next[0] == "if"
                && Some(&*next) == last.as_ref()
                && leading_condition(next).is_none();
        before.extend(next.iter().filter(|_| goes_on).cloned());
        goes_on
    });
    let (mut rules, mut pieces) = (Vec::new(), pieces.iter());
    while let Some(piece) = pieces.next() {
        let (action, condition) = match piece.iter().position(|word| word == "if") {
            Some(0) => match pieces.next() {
                Some(action) => (&action[..], &piece[1..]),
                None => leading_condition(piece)
                    .ok_or("this says when, but not what to play: put a rule before the if")?,
            },
            Some(at) if at + 1 == piece.len() => return Err("nothing follows the if".to_owned()),
            Some(at) => (&piece[..at], &piece[at + 1..]),
            None => (&piece[..], &[][..]),
        };
        rules.push(Rule { conditions: read_conditions(condition)?, ..read_action(action)?.into() });
    }
    Ok(rules)
}

/// The action and the condition in `if X has the centre take a corner`.
fn leading_condition(piece: &[String]) -> Option<(&[String], &[String])> {
    let is_whole = |it: &(_, _)| read_action(it.0).is_ok() && read_conditions(it.1).is_ok();
    (2..piece.len()).map(|at| (&piece[at..], &piece[1..at])).find(is_whole)
}

fn actions() -> impl Iterator<Item = Action> {
    Action::NAMED.into_iter().chain(Tile::all().map(Action::Tile))
}

fn read_action(words: &[String]) -> Result<Action, String> {
    let typed = words.join(" ");
    let name = match typed.strip_prefix("any ") {
        Some("tile") => "any",
        Some(rest) => rest,
        None => typed.strip_suffix(" tile").unwrap_or(&typed),
    };
    let found = actions().find(|it| it.to_string().replace(' ', "") == name.replace(' ', ""));
    found.ok_or_else(|| match nearest(&typed, actions()) {
        _ if words.len() == 2 && words[0] == "tile" && is_number(&words[1]) => {
            format!("there is no {typed:.20}: tiles are 1 to 9")
        }
        Some((nearest, distance)) if distance <= 3 => {
            format!("{} is not a rule; the nearest is \"{nearest}\"", shown(&typed))
        }
        other => format!(
            "{} is not a rule; the nearest is \"{}\", and a comment begins with #",
            shown(&typed),
            other.map_or(Action::Win, |it| it.0)
        ),
    })
}

fn read_conditions(words: &[String]) -> Result<Vec<Condition>, String> {
    let refuse = || {
        let all = Player::BOTH
            .into_iter()
            .flat_map(Condition::of)
            .chain((1..=Condition::MOVES).map(Condition::Move));
        let (typed, nearest) =
            (words.join(" "), nearest(&words.join(" "), all).map_or(Condition::Move(1), |it| it.0));
        format!("{} is not a condition; the nearest is \"{nearest}\"", shown(&typed))
    };
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    // `player` is the side whose discs are being listed, and `owes` says that none has been yet.
    let (mut rest, mut conditions, mut player, mut owes) = (&words[..], Vec::new(), None, false);
    while let Some(&word) = rest.first() {
        let (holding, length) = match rest {
            ["x" | "o", more @ ..] if !owes => {
                (player, owes) =
                    (Some(if word == "x" { Player::Human } else { Player::Machine }), true);
                (None, 1 + usize::from(more.first() == Some(&"has")))
            }
            ["and", _, ..] if !owes => (None, 1),
            ["tile", number, ..] if is_number(number) => (None, 1),
            ["move", number, ..] if !owes && is_number(number) => {
                let last = Condition::MOVES;
                let found = number.parse().ok().filter(|it| (1..=last).contains(it));
                conditions.push(Condition::Move(found.ok_or_else(|| {
                    format!("there is no move {number:.20}: the machine's moves are 1 to {last}")
                })?));
                (None, 2)
            }
            ["opposite", "corner", ..] => (Some(Holding::OppositeCorners), 2),
            ["centre", ..] => (Some(Holding::Tile(Tile::CENTRE)), 1),
            ["corner", ..] => (Some(Holding::Corner), 1),
            ["side", ..] => (Some(Holding::Side), 1),
            _ => (Some(Holding::Tile(word.parse().map_err(|_| refuse())?)), 1),
        };
        if let Some(holding) = holding {
            conditions.push(Condition::Has(player.ok_or_else(refuse)?, holding));
            owes = false;
        }
        rest = &rest[length..];
    }
    if owes { Err(refuse()) } else { Ok(conditions) }
}

fn shown(typed: &str) -> String {
    format!("{:?}", typed.chars().take(40).collect::<String>())
}

/// The choice whose name takes the fewest edits to reach, and how many.
fn nearest<T: fmt::Display>(typed: &str, choices: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let typed: Vec<char> = typed.chars().take(60).collect();
    let edits = |choice: &T| {
        let name: Vec<char> = pieces(&choice.to_string()).concat().join(" ").chars().collect();
        let mut rows = vec![(0..=name.len()).collect::<Vec<_>>()];
        for i in 0..typed.len() {
            let mut row = vec![i + 1];
            for j in 0..name.len() {
                let is_swap = i > 0 && j > 0 && typed[i] == name[j - 1] && typed[i - 1] == name[j];
                let swap = if is_swap { rows[i - 1][j - 1] + 1 } else { usize::MAX };
                row.push(
                    (rows[i][j] + usize::from(typed[i] != name[j]))
                        .min(rows[i][j + 1] + 1)
                        .min(row[j] + 1)
                        .min(swap),
                );
            }
            rows.push(row);
        }
        rows[typed.len()][name.len()]
    };
    choices
        .map(|choice| (edits(&choice), choice))
        .min_by_key(|it| it.0)
        .map(|(edits, choice)| (choice, edits))
}
