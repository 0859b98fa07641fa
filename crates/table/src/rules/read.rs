//! Reading rules as people type them. A line is understood in full, or it is refused.

use std::str::FromStr;

use super::{
    Action, Rule, Rules,
    link::unlinked,
    vocabulary::{VERBS, action_name, is_nearly_an_action, read_action, read_conditions},
    words::{Clause, Join, clauses, is_number, unnumbered},
};

/// The most text in a list, with its comments.
const MAX_BYTES: usize = 1 << 20;
/// The most words in one rule. One with every condition that there is has about 150.
const MAX_WORDS: usize = 200;
/// What a line such as `Name: Ada` may begin with.
const LABELS: [&str; 7] = ["name", "names", "class", "date", "by", "author", "title"];
/// One of these makes a heading of a line such as `My rules:`.
const TITLES: &str = "rules strategy plan list priority priorities order homework group team";
/// The other words that it may have. Any more might say when the rules below apply, as `Opening rules:` does.
const TITLE_FILLERS: &str = "my our the for of in and o machine noughts crosses tic tac toe";
/// Conditions that every rule has anyway.
const IDLE_CONDITIONS: [&str; 10] = [
    "if you can",
    "if i can",
    "if possible",
    "if free",
    "if it is free",
    "if it s free",
    "if empty",
    "if it is empty",
    "if available",
    "if it is available",
];

/// A line that is not a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadLine {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong with it, and what may have been meant.
    pub cause: String,
}

/// Every bad line of a list. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(BadLine::to_string).collect::<Vec<_>>().join("\n"))]
pub struct RulesError(pub Vec<BadLine>);

impl Rules {
    /// Reads what `Display` wrote, where `tile 9` after a comma is always a rule of its own.
    pub fn from_line(line: &str) -> Result<Self, RulesError> {
        line.replace(", tile", "\ntile").replace(",tile", "\ntile").parse()
    }

    /// Whether some line of a text is a rule or, if `nearly`, is a slip away from one.
    pub fn are_in(text: &str, nearly: bool) -> bool {
        let Ok(text) = unlinked(text) else { return true };
        lines(&text).take(64).any(|(line, _)| {
            let line = unnumbered(line, 1).1;
            let is_near = |clause: &Clause| {
                clause.words.split(|word| word == "if").next().is_some_and(is_nearly_an_action)
            };
            read_line(line).is_ok_and(|rules| !rules.is_empty())
                || nearly && clauses(line).is_ok_and(|clauses| clauses.iter().any(is_near))
        })
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        if text.len() > MAX_BYTES {
            let cause = "a list of rules may be at most 1 MiB".to_owned();
            return Err(RulesError(vec![BadLine { line: 1, cause }]));
        }
        let text = &unlinked(text)
            .map_err(|(line, cause)| RulesError(vec![BadLine { line, cause: cause.to_owned() }]))?;
        let (mut reader, mut bad) = (Reader::default(), Vec::new());
        for (line, (text, comment)) in (1..).zip(lines(text)) {
            if let Err(cause) = reader.add(text, comment) {
                bad.push(BadLine { line, cause });
            }
            if reader.rules.len() + bad.len() > Self::LONGEST {
                let cause = format!("a list may have at most {} rules", Self::LONGEST);
                bad.push(BadLine { line, cause });
                break;
            }
        }
        if let Some(last) = reader.rules.last_mut() {
            last.comments.append(&mut reader.comments);
        }
        if bad.is_empty() { Ok(Self(reader.rules)) } else { Err(RulesError(bad)) }
    }
}

#[derive(Default)]
struct Reader {
    rules: Vec<Rule>,
    /// Those that wait for the next rule.
    comments: Vec<String>,
    /// The number that the last numbered line had.
    number: u32,
}

impl Reader {
    fn add(&mut self, line: &str, comment: Option<&str>) -> Result<(), String> {
        let heading = is_heading(line)?.then_some(line);
        self.comments.extend(heading.into_iter().chain(comment).map(|it| it.trim().to_owned()));
        if heading.is_some() {
            return Ok(());
        }
        let (number, text) = unnumbered(line, self.number.saturating_add(1));
        let earlier = self.number;
        if let Some(tile @ 2..=9) = number.filter(|_| earlier == 0 && !self.rules.is_empty())
            && line.starts_with(&format!("{tile} "))
            && tile as usize != self.rules.len() + 1
        {
            return Err(format!(
                "{tile} may number this line or name a tile: write \"tile {tile}\", or leave it out"
            ));
        }
        self.number = number.unwrap_or(earlier);
        if self.number < earlier {
            return Err(format!(
                "rule {} comes after rule {earlier}: put the lines in the order in which to try them",
                self.number
            ));
        }
        for rule in read_line(text)? {
            self.rules.push(Rule { comments: std::mem::take(&mut self.comments), ..rule });
        }
        Ok(())
    }
}

/// Each line's text, and any comment. A `#` just before a digit is part of a number, as in `#1 win`.
fn lines(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.map(str::trim).map(|line| {
        let starts_comment = |&at: &usize| match line.as_bytes()[at..] {
            [b'#', b'0'..=b'9', ..] => false,
            [b'#', ..] | [b'/', b'/', ..] => true,
            _ => at == 0 && line.starts_with(';'),
        };
        match (0..line.len()).find(starts_comment) {
            Some(at) => (line[..at].trim(), Some(line[at..].trim_start_matches(['#', '/', ';']))),
            None => (line, None),
        }
    })
}

/// Whether a line is such as `My rules:` or `Name: Ada`. One that may hold rules too is refused.
fn is_heading(line: &str) -> Result<bool, String> {
    let lower = line.to_lowercase();
    let Some((label, rest)) = lower.split_once(':') else { return Ok(false) };
    if !LABELS.contains(&label.trim()) {
        let is_in = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
        let is_owner = |word: &str| word.ends_with("'s") || word.ends_with("’s");
        let mut words = label.split([' ', '-']).filter(|word| !is_number(word) && !is_owner(word));
        let has_title = words.clone().any(|word| is_in(TITLES, word));
        let is_title =
            has_title && words.all(|word| is_in(TITLES, word) || is_in(TITLE_FILLERS, word));
        return if is_title && !rest.is_empty() { Err(CROWDED.to_owned()) } else { Ok(is_title) };
    }
    let is_rule = |text: &&str| read_line(text).is_ok_and(|rules| !rules.is_empty());
    let words = rest.split(|c: char| !c.is_alphanumeric()).take(MAX_WORDS);
    let mut later = rest.split([',', ';', ':', '.']).skip(1).take(MAX_WORDS);
    if later.any(|text| is_rule(&text)) || words.filter(is_rule).count() > 1 {
        return Err(CROWDED.to_owned());
    }
    Ok(true)
}

fn read_line(line: &str) -> Result<Vec<Rule>, String> {
    let clauses = tidied(clauses(line)?)?;
    let (mut rules, mut rest) = (Vec::new(), &clauses[..]);
    while let [first, later @ ..] = rest
        && rules.len() <= Rules::LONGEST
    {
        let phrase = match first.words.iter().position(|word| word == "if") {
            Some(0) => condition_first(&first.words[1..], later)?,
            Some(at) => Phrase {
                action: &first.words[..at],
                condition: Some(&first.words[at + 1..]),
                later,
            },
            None => action_first(&first.words, later)?,
        };
        // In `side if X has tile 1, tile 9`, tile 9 may be another rule or another tile of X's.
        // So may `a side` after any condition.
        let is_holding = |last: &str, next: &Clause| match read_action(&next.words) {
            Ok(Action::Tile(_)) => is_number(last),
            Ok(Action::Centre | Action::Corner | Action::Side) => {
                ["a", "the"].contains(&&*next.words[0])
            }
            _ => false,
        };
        if let (Some([.., last]), [next, ..]) = (phrase.condition, phrase.later)
            && next.join == Join::Comma
            && !has_if(next)
            && is_holding(last, next)
        {
            return Err(UNCLEAR.to_owned());
        }
        let action = read_action(phrase.action)?;
        let conditions = match phrase.condition {
            Some([]) => return Err("nothing follows the if".to_owned()),
            Some(words) => read_conditions(words)?,
            None => Vec::new(),
        };
        rules.push(Rule { conditions, ..action.into() });
        rest = phrase.later;
    }
    Ok(rules)
}

/// Joins the clauses that are one condition, and drops the conditions that say nothing.
fn tidied(clauses: Vec<Clause>) -> Result<Vec<Clause>, String> {
    let mut tidy: Vec<Clause> = Vec::new();
    for mut clause in clauses {
        if let Some(at) = clause.words.iter().rposition(|word| word == "if")
            && IDLE_CONDITIONS.contains(&&*clause.words[at..].join(" "))
        {
            clause.words.truncate(at);
        }
        let Some(first) = clause.words.first() else { continue };
        match tidy.last_mut() {
            // Commas also part the tiles of `X has 1, 9`, and may come before an `and`.
            Some(before)
                if clause.join == Join::Comma
                    && has_if(before)
                    && (is_number(first) || first == "and") =>
            {
                before.words.append(&mut clause.words);
            }
            // `If you can win, win` and `If you can win, take it`.
            Some(before) if is_repeat(&before.words, &clause.words) => _ = before.words.drain(..3),
            _ => tidy.push(clause),
        }
        if tidy.last().is_some_and(|clause| clause.words.len() > MAX_WORDS) {
            return Err(format!("a rule may have at most {MAX_WORDS} words"));
        }
    }
    Ok(tidy)
}

fn has_if(clause: &Clause) -> bool {
    clause.words.iter().any(|word| word == "if")
}

fn is_repeat(condition: &[String], action: &[String]) -> bool {
    let Some((start, possible)) = condition.split_at_checked(3) else { return false };
    let action = action_name(action);
    IDLE_CONDITIONS[..2].contains(&&*start.join(" "))
        && (action.is_empty() || action == action_name(possible))
}

/// The words of one rule, and the clauses after it.
struct Phrase<'a> {
    action: &'a [String],
    condition: Option<&'a [String]>,
    later: &'a [Clause],
}

/// Where the action starts in `X has the centre take a corner`.
fn find_action(words: &[String]) -> Option<usize> {
    words.iter().position(|word| word == "block" || VERBS.contains(&&**word))
}

/// Reads `if X has the centre, corner`.
fn condition_first<'a>(words: &'a [String], later: &'a [Clause]) -> Result<Phrase<'a>, String> {
    let phrase = match (find_action(words), later) {
        (Some(at), _) => Phrase { action: &words[at..], condition: Some(&words[..at]), later },
        (None, [action, later @ ..]) if action.join != Join::Stop => {
            Phrase { action: &action.words, condition: Some(words), later }
        }
        _ => {
            return Err("this says when, but not what to play: put a rule before the if".to_owned());
        }
    };
    match phrase.later.first() {
        Some(next) if next.join != Join::Stop && !has_if(next) => Err(UNCLEAR.to_owned()),
        _ => Ok(phrase),
    }
}

/// Reads `corner`, or `corner, if X has the centre`.
fn action_first<'a>(action: &'a [String], later: &'a [Clause]) -> Result<Phrase<'a>, String> {
    let plain = Phrase { action, condition: None, later };
    let Some((next, rest)) = later.split_first() else { return Ok(plain) };
    if next.join == Join::Stop || next.words[0] != "if" || find_action(&next.words).is_some() {
        return Ok(plain);
    }
    match rest.first().map(|clause| clause.join) {
        None | Some(Join::Stop) => {
            Ok(Phrase { action, condition: Some(&next.words[1..]), later: rest })
        }
        Some(Join::Then) => Ok(plain),
        Some(Join::Comma) => Err(UNCLEAR.to_owned()),
    }
}

const CROWDED: &str = "this heading has rules on its line: give them lines of their own";
const UNCLEAR: &str = "it is not clear which rules the if is for: give each rule a line of its own";
