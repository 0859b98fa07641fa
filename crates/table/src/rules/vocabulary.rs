//! What the words of an action or a condition mean. Every word counts, or the phrase is refused.

use std::fmt;

use game::{Player, Tile};

use super::{Action, Condition, Holding, words::is_number};

/// Words that change the meaning of neither an action nor a condition.
const FILLERS: [&str; 10] = ["a", "an", "the", "in", "on", "it", "its", "s", "is", "got"];
/// The most edits between what was typed and a name that is suggested for it.
const MAX_SLIPS: usize = 3;
/// Words that may begin an action, and say only that it is one.
pub(super) const VERBS: [&str; 10] =
    ["take", "play", "go", "make", "pick", "choose", "put", "place", "create", "try"];
/// Words that add nothing to an action. Only a free tile is ever played.
const IDLE: [&str; 9] = ["free", "empty", "available", "always", "just", "to", "for", "your", "my"];
/// Other ways to name an action, once the words that add nothing have gone.
const OTHER_NAMES: [(&str, &str); 13] = [
    (
        "win",
        "win game, winning move, winning tile, get three row, get 3 row, three row, complete line",
    ),
    (
        "block",
        "block x, block them, block other player, block line, block x line, block win, block x win, block x from winning, block x winning, stop x, stop them, stop x winning, stop x from winning, stop them winning",
    ),
    ("block fork", "block x fork, stop fork, stop x fork"),
    ("any", "any move, any where, at any, whatever, first tile"),
    ("tile 1", "top left, top left corner"),
    ("tile 2", "top centre"),
    ("tile 3", "top right, top right corner"),
    ("tile 4", "centre left, left centre"),
    ("tile 6", "centre right, right centre"),
    ("tile 7", "bottom left, bottom left corner"),
    ("tile 8", "bottom centre"),
    ("tile 9", "bottom right, bottom right corner"),
    ("centre", "centre one"),
];

/// The words that count, each in our own spelling.
fn plain_words(words: &[String]) -> impl Iterator<Item = &str> {
    words.iter().filter(|word| !FILLERS.contains(&word.as_str())).map(|word| match word.as_str() {
        "center" | "middle" => "centre",
        "edge" => "side",
        "edges" => "sides",
        "square" | "space" | "spot" | "box" | "cell" => "tile",
        "squares" => "tiles",
        // A table cannot throw dice, and any one choice is as good as another.
        "anywhere" | "random" | "randomly" => "any",
        "human" | "opponent" => "x",
        "machine" => "o",
        other => other,
    })
}

fn actions() -> impl Iterator<Item = Action> {
    Action::NAMED.into_iter().chain(Tile::all().map(Action::Tile))
}

/// The words that name an action.
pub(super) fn action_name(words: &[String]) -> String {
    let named = plain_words(words).filter(|word| !VERBS.contains(word) && !IDLE.contains(word));
    let singular = named.map(|word| match word {
        "corners" | "sides" | "forks" | "tiles" => word.trim_end_matches('s'),
        _ => word,
    });
    let name = singular.collect::<Vec<_>>().join(" ");
    OTHER_NAMES
        .iter()
        .find(|(_, others)| others.split(", ").any(|it| it == name))
        .map_or(name, |(own, _)| (*own).to_owned())
}

/// The actions that single words of a text name.
pub(super) fn mentioned(text: &str) -> Vec<Action> {
    let words = text.split(|c: char| !c.is_alphanumeric()).take(200);
    let words: Vec<_> = words.map(|word| action_name(&[word.to_lowercase()])).collect();
    Action::NAMED.into_iter().filter(|action| words.contains(&action.to_string())).collect()
}

/// Whether these words are an action, or a slip or two away from one.
pub(super) fn is_nearly_an_action(words: &[String]) -> bool {
    let typed = action_name(words);
    let letters = typed.replace(' ', "").len();
    nearest(&typed, actions()).is_some_and(|(edits, _)| edits <= 2 && letters > edits + 1)
}

pub(super) fn read_action(words: &[String]) -> Result<Action, String> {
    let typed = action_name(words);
    let name = match typed.strip_prefix("any ") {
        Some("tile") => "any",
        Some(rest) => rest,
        None => typed.strip_suffix(" tile").unwrap_or(&typed),
    };
    let found = actions().find(|it| it.to_string().replace(' ', "") == name.replace(' ', ""));
    found.ok_or_else(|| {
        let number = typed.strip_prefix("tile ").filter(|number| is_number(number));
        let quoted = shown(&words.join(" "));
        match nearest(&typed, actions()) {
            _ if number.is_some() => format!("there is no {typed:.20}: tiles are 1 to 9"),
            _ if typed.parse::<Tile>().is_ok() => {
                format!("{quoted} is not a rule; the nearest is \"tile {typed}\"")
            }
            _ if typed.strip_prefix("move ").is_some_and(is_number) => {
                format!("{quoted} is not a rule; write it as in \"corner if it is {typed:.20}\"")
            }
            _ if typed == "x fork" => {
                format!("{quoted} is not a rule; write \"fork\" or \"block fork\"")
            }
            Some((slips @ ..=MAX_SLIPS, nearest)) if slips < typed.len() => {
                format!("{quoted} is not a rule; the nearest is \"{nearest}\"")
            }
            _ if let [action] = mentioned(&typed)[..] => {
                format!("{quoted} is not a rule; if you mean \"{action}\", write just that")
            }
            _ if let [a, b, ..] = mentioned(&typed)[..] => {
                format!("{quoted} is not one rule; write \"{a}\" or \"{b}\", or give each a line")
            }
            _ => format!("{quoted} is not a rule such as \"block\" (a comment begins with #)"),
        }
    })
}

/// What a condition has just read, which limits what may follow.
#[derive(Clone, Copy, PartialEq)]
enum After {
    /// The start, or `and`.
    Join,
    /// `X has` or `O has`.
    Player,
    /// A tile's number, which another may follow.
    Number,
    /// A whole condition of any other sort.
    Condition,
}

pub(super) fn read_conditions(words: &[String]) -> Result<Vec<Condition>, String> {
    let plain: Vec<_> = plain_words(words).collect();
    let refuse = || {
        let of_discs = Player::BOTH.into_iter().flat_map(Condition::of);
        let all = of_discs.chain((1..=Condition::MOVES).map(Condition::Move));
        let quoted = shown(&words.join(" "));
        match nearest(&plain.join(" ").replace("0 ", "o "), all) {
            Some((..=MAX_SLIPS, nearest))
                if matches!(plain[..], ["x" | "o" | "0", ..] | [_, _]) =>
            {
                format!("{quoted} is not a condition; the nearest is \"{nearest}\"")
            }
            _ => format!(
                "{quoted} is not a condition such as \"X has the centre\" or \"it is move 2\""
            ),
        }
    };
    let (mut rest, mut conditions) = (&plain[..], Vec::new());
    // The side whose discs are being listed.
    let (mut player, mut after) = (None, After::Join);
    while !rest.is_empty() {
        (rest, after) = match (rest, after) {
            (["and", more @ ..], After::Number | After::Condition) => (more, After::Join),
            ([disc @ ("x" | "o"), more @ ..], After::Join | After::Number | After::Condition) => {
                player = Some(if *disc == "x" { Player::Human } else { Player::Machine });
                (more.strip_prefix(&["has"]).unwrap_or(more), After::Player)
            }
            (["move", number, more @ ..], After::Join) if is_number(number) => {
                let last = Condition::MOVES;
                let found = number.parse().ok().filter(|number| (1..=last).contains(number));
                conditions.push(Condition::Move(found.ok_or_else(|| {
                    format!("there is no move {number:.20}: the machine's moves are 1 to {last}")
                })?));
                player = None;
                (more, After::Condition)
            }
            (_, After::Condition) => return Err(refuse()),
            _ => {
                let (holding, more, now) = read_holding(rest).ok_or_else(refuse)?;
                // `X has 2 corners` counts them, and does not mean tile 2 and a corner.
                if after == After::Number && now != After::Number {
                    return Err(refuse());
                }
                conditions.push(Condition::Has(player.ok_or_else(refuse)?, holding));
                (more, now)
            }
        };
    }
    if matches!(after, After::Join | After::Player) { Err(refuse()) } else { Ok(conditions) }
}

/// What a side has, the words after it, and which sort it is.
fn read_holding<'a>(words: &'a [&'a str]) -> Option<(Holding, &'a [&'a str], After)> {
    let (holding, rest) = match words {
        ["opposite", "corners", rest @ ..] => (Holding::OppositeCorners, rest),
        ["centre", rest @ ..] => (Holding::Tile(Tile::CENTRE), rest),
        ["corner", rest @ ..] => (Holding::Corner, rest),
        ["side", rest @ ..] => (Holding::Side, rest),
        ["tile" | "tiles", number, rest @ ..] | [number, rest @ ..] => {
            return Some((Holding::Tile(number.parse().ok()?), rest, After::Number));
        }
        [] => return None,
    };
    Some((holding, rest.strip_prefix(&["tile"]).unwrap_or(rest), After::Condition))
}

/// A choice's name as it is compared with what was typed.
fn name_of(choice: &impl fmt::Display) -> String {
    let name = choice.to_string().to_lowercase();
    name.split(' ').filter(|word| !FILLERS.contains(word)).collect::<Vec<_>>().join(" ")
}

fn shown(typed: &str) -> String {
    format!("{:?}", typed.chars().take(40).collect::<String>())
}

/// The fewest edits that it takes to reach the name of a choice, and that choice.
fn nearest<T: fmt::Display>(typed: &str, choices: impl Iterator<Item = T>) -> Option<(usize, T)> {
    let typed: String = typed.chars().take(60).collect();
    let edits = |choice: &T| strsim::osa_distance(&typed, &name_of(choice));
    choices.map(|choice| (edits(&choice), choice)).min_by_key(|&(edits, _)| edits)
}
