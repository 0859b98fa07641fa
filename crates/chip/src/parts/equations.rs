//! Reading a part's equations. A run in one is dealt out, a name to each pin that it is for.

use std::collections::BTreeMap;

use super::{
    Entry, EntryError, Pin, Role,
    define::{in_line_order, number_pins},
    entry::{Formulas, Text, check_name, error, names},
};
use crate::{
    Level, Word,
    cells::{
        expression::{Expression, Operator},
        logic::{Equations, Stored},
    },
};

const MOST_WORDS: usize = 20_000;
const DEEPEST: usize = 300;

/// A pin or a stored bit, the words of its expression, and where that is written.
type Formula<'a> = (String, Vec<String>, &'a Text);

/// Also gives the pins their roles.
pub(super) fn read(entry: &Entry, pins: &mut [Pin]) -> Result<Equations, EntryError> {
    let [logic, clock, next, force] =
        [&entry.logic, &entry.clock, &entry.next, &entry.force].map(deal);
    let (logic, clock, next, force) = (logic?, clock?, next?, force?);
    let has = |formulas: &[Formula<'_>], name: &str| formulas.iter().any(|it| it.0 == name);
    let is_signal =
        |name: &str| pins.iter().any(|pin| pin.name == name && pin.role == Role::Analogue);
    if let Some((name, _, text)) = logic.iter().find(|it| !is_signal(&it.0)) {
        return Err(error(text, format!("{name} is not a pin that can be an output")));
    } else if let Some((name, _, text)) = clock.iter().chain(&force).find(|it| !has(&next, &it.0)) {
        return Err(error(text, format!("{name} is stored, so it needs an entry in next")));
    }
    let all = || logic.iter().chain(&clock).chain(&next).chain(&force);
    let inputs = groups(pins, |name| {
        !has(&next, name) && all().any(|it| it.1.iter().any(|word| word == name))
    });
    let outputs = groups(pins, |name| has(&logic, name) || has(&next, name));
    let [inputs, outputs] = [(inputs, false), (outputs, true)]
        .map(|(groups, are_outputs)| number_pins(pins, groups, are_outputs));
    if usize::from(inputs) + next.len() > 30 || !(1..=30).contains(&outputs) || inputs == 0 {
        return Err(
            "a part has from 1 to 30 outputs, and from 1 to 30 inputs and stored bits".into()
        );
    }

    let mut lines: BTreeMap<_, _> =
        pins.iter().filter_map(|pin| Some((&*pin.name, pin.input?))).collect();
    lines.extend(next.iter().map(|it| &*it.0).zip(inputs..));
    let parse = |formulas: &[Formula<'_>], name: &str| match formulas.iter().find(|it| it.0 == name)
    {
        Some((_, words, text)) => {
            Parser { words, lines: &lines }.whole().map_err(|cause| error(text, cause))
        }
        None => Ok(Expression::Line(lines[name])),
    };
    let stored = next.iter().map(|(name, _, text)| match has(&clock, name) {
        true => Ok(Stored {
            name: name.clone(),
            clock: parse(&clock, name)?,
            next: parse(&next, name)?,
            force: parse(&force, name)?,
        }),
        false => Err(error(text, format!("{name} is stored, so it needs an entry in clock"))),
    });
    let driven = in_line_order(pins, Pin::output);
    let outputs = driven.iter().map(|pin| parse(&logic, &pin.name)).collect::<Result<_, _>>()?;
    let open = match &entry.open {
        Some(level) if *level.get_ref() > 1 => {
            return Err(error(level, "an open input reads 0 or 1"));
        }
        Some(level) => (*level.get_ref() == 1).into(),
        None => Level::Unknown,
    };
    Ok(Equations::new(inputs, outputs, stored.collect::<Result<_, _>>()?, open))
}

/// The signal pins that pass a test, gathered by their stems, with the buses first.
fn groups(pins: &[Pin], test: impl Fn(&str) -> bool) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (at, pin) in
        pins.iter().enumerate().filter(|(_, pin)| pin.role == Role::Analogue && test(&pin.name))
    {
        groups
            .entry((pin.stem().replace('/', ""), pin.name.starts_with('/')))
            .or_default()
            .push(at);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| group.len() < 3);
    groups
}

/// One formula for each name in each key.
fn deal(formulas: &Formulas) -> Result<Vec<Formula<'_>>, EntryError> {
    let mut dealt: Vec<Formula<'_>> = Vec::new();
    for (key, text) in formulas {
        let targets = names(key.get_ref()).map_err(|cause| error(text, cause))?;
        for (place, name) in targets.iter().enumerate() {
            check_name(name).map_err(|cause| error(text, cause))?;
            if dealt.len() == 64 || dealt.iter().any(|it| it.0 == *name) {
                return Err(error(text, format!("{name} is given twice, or is one too many")));
            }
            let words =
                words(text.get_ref(), place, targets.len()).map_err(|cause| error(text, cause))?;
            dealt.push((name.clone(), words, text));
        }
    }
    Ok(dealt)
}

/// The names, numbers and signs for one place of so many. A run between brackets is written out whole.
pub(super) fn words(text: &str, place: usize, places: usize) -> Result<Vec<String>, String> {
    let (mut words, mut rest, mut is_in_brackets) = (Vec::new(), text.trim_start(), false);
    while let Some(first) = rest.chars().next() {
        let name = rest
            .find(|c: char| !c.is_ascii_alphanumeric() && !"/.".contains(c))
            .unwrap_or(rest.len());
        let sign =
            if rest.starts_with("==") || rest.starts_with(">>") { 2 } else { first.len_utf8() };
        let word;
        (word, rest) = rest.split_at(if name > 0 { name } else { sign });
        (rest, is_in_brackets) = (rest.trim_start(), word == "[" || is_in_brackets && word != "]");
        match names(word)? {
            _ if words.len() > MOST_WORDS => return Err("the expression is too long".to_owned()),
            run if is_in_brackets || run.len() == 1 => words.extend(run),
            mut run if run.len() == places => words.push(run.swap_remove(place)),
            run => {
                return Err(format!(
                    "{word:.20} is {} names, where {places} are needed: write [{word:.20}] for a number",
                    run.len()
                ));
            }
        }
    }
    Ok(words)
}

struct Parser<'a> {
    words: &'a [String],
    lines: &'a BTreeMap<&'a str, u8>,
}

impl Parser<'_> {
    fn whole(mut self) -> Result<Expression, String> {
        let expression = self.choice(0)?;
        self.words
            .first()
            .map_or(Ok(expression), |word| Err(format!("{word:.20?} is out of place")))
    }

    fn takes(&mut self, sign: &str) -> bool {
        self.words.first().is_some_and(|word| word == sign)
            && self.words.split_off_first().is_some()
    }

    fn needs(&mut self, sign: &str) -> Result<(), String> {
        self.takes(sign).then_some(()).ok_or_else(|| format!("a {sign} is missing"))
    }

    fn choice(&mut self, depth: usize) -> Result<Expression, String> {
        let condition = self.binary(0, depth)?;
        if !self.takes("?") {
            return Ok(condition);
        }
        let if_so = self.choice(depth + 1)?;
        self.needs(":")?;
        Ok(Expression::Choice([condition, if_so, self.choice(depth + 1)?].into()))
    }

    /// Reads what the operators from this rank up join.
    fn binary(&mut self, rank: usize, mut depth: usize) -> Result<Expression, String> {
        let Some(&(operator, sign)) = Operator::ALL.get(rank) else { return self.operand(depth) };
        let mut left = self.binary(rank + 1, depth)?;
        while self.takes(sign) {
            depth += 1;
            left = Expression::Binary(operator, [left, self.binary(rank + 1, depth)?].into());
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<Expression, String> {
        let word = self.words.split_off_first().ok_or("the expression ends too soon")?;
        Ok(match word.as_str() {
            _ if depth > DEEPEST => return Err("the expression is nested too deeply".to_owned()),
            name if let Some(&line) = self.lines.get(name) => Expression::Line(line),
            "!" => Expression::Not(self.operand(depth + 1)?.into()),
            "(" => {
                let inner = self.choice(depth + 10)?;
                self.needs(")")?;
                inner
            }
            "[" => {
                let lines: Vec<_> = self
                    .words
                    .iter()
                    .map_while(|name| self.lines.get(&**name).copied())
                    .take(30)
                    .collect();
                self.words = &self.words[lines.len()..];
                if lines.is_empty() || !self.takes("]") {
                    return Err("brackets hold the pins of a number, the highest first".to_owned());
                }
                Expression::Lines(lines)
            }
            "Z" => Expression::Constant(Word::all(1, Level::Floating)),
            "X" => Expression::Constant(Word::all(1, Level::Unknown)),
            number if let Ok(number) = number.parse::<u16>() => {
                Expression::Constant(Word::known(number.into()))
            }
            "~" => return Err("write ! for not".to_owned()),
            other => {
                return Err(format!(
                    "{other:.20?} is not one of the part's signal pins, nor a stored bit"
                ));
            }
        })
    }
}
