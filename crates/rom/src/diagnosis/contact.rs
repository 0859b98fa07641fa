//! Bad contacts: two lines that touch, and a line that comes and goes.

use game::Address;
use strings::either;

use super::{Diagnosis, Line, contents::Comparison, level};

/// An edit may put a neighbour's byte at an unused address by chance, but not this many times.
const MIN_STRAYS: usize = 4;

/// The two lines that turn the reference into the dump when they are joined.
pub(crate) fn bridged(pair: &Comparison<'_>) -> Option<Diagnosis> {
    let Comparison { dump, reference, original, pins, .. } = pair;
    [false, true].into_iter().find_map(|high| {
        let gives_dump = |[a, b]: &[Line; 2]| {
            let both = 1 << a.number | 1 << b.number;
            let join = |bits: usize| match high {
                true if bits & both != 0 => bits | both,
                false if bits & both != both => bits & !both,
                _ => bits,
            };
            pair.holds(|at| match a.is_data {
                true => usize::from(dump.bytes[at]) == join(reference.bytes[at].into()),
                false => dump.bytes[at] == reference.bytes[join(at)],
            })
        };
        // Lines that always agree, as D4 to D7 do in our tile images, can stand in for each other.
        // Solder is likeliest to join the pins that are closest.
        let mut pairs: Vec<_> = Line::pairs().filter(gives_dump).collect();
        pairs.sort_by_key(|[a, b]| {
            pins.number(a).zip(pins.number(b)).map_or(u8::MAX, |(a, b)| a.abs_diff(b))
        });
        let (lines, others) = pairs.split_first()?;
        let (name, level) = (&original.name, level(high));
        let sign = format!("are bridged: the dump is {name} with both {level} whenever either is");
        let advice = "Look for solder or a stray wire between them.";
        let mut found = Diagnosis::in_lines("bridged", lines, pins, &sign, advice);
        if !others.is_empty() {
            let others = either(others.iter().map(|[a, b]| format!("{a} to {b}")));
            found.sentences.push(format!("A bridge from {others} would give the same dump."));
        }
        Some(Diagnosis { level: Some(high), ..found })
    })
}

/// The address line such that each byte of the dump is the reference's with that line high or low.
pub(crate) fn floating(pair: &Comparison<'_>) -> Option<Diagnosis> {
    let Comparison { dump, reference, original, pins, .. } = pair;
    let line = (0..Address::LINES).find(|line| {
        pair.holds(|at| {
            [at, at ^ 1 << line].iter().any(|&seen| dump.bytes[at] == reference.bytes[seen])
        })
    })?;
    // Erasing replies fits almost any line, and copying them fits a table made to ignore one.
    // A loose contact does both.
    let is_wrong = |at: usize| dump.bytes[at] != reference.bytes[at];
    let was_unused = |at: usize| reference.filler.is_none_or(|it| it == reference.bytes[at]);
    let has_lost = reference.used.iter().any(|&at| is_wrong(at));
    let strays = (0..Address::COUNT).filter(|&at| is_wrong(at) && was_unused(at)).count();
    let sign = format!(
        "is floating: every byte is from {}, but some were read with that line at the wrong level",
        original.name
    );
    let advice = "Look for a loose contact, and read the chip again.";
    (has_lost && strays >= MIN_STRAYS)
        .then(|| Diagnosis::in_lines("floating", &[Line::address(line)], pins, &sign, advice))
}
