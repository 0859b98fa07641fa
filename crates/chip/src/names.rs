//! The names of nets and pins: writing out a run, finding one as it was typed, listing them, and making identifiers of them.

use std::collections::HashSet;

use itertools::Itertools;

/// The most names in a run.
pub const LONGEST_RUN: usize = 64;

/// The names in a run such as `A0..7`, `D7..D0` or `SX1..9=1`, or the one name of any other text.
/// `None` means that the run is too long.
pub fn expand(text: &str) -> Option<Vec<String>> {
    let run = text.split_once("..").and_then(|(left, right)| {
        let stem = left.trim_end_matches(|c: char| c.is_ascii_digit());
        let right = right.strip_prefix(stem).unwrap_or(right);
        let suffix = right.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = |digits: &str| digits.parse::<usize>().ok();
        Some((
            stem,
            number(&left[stem.len()..])?,
            number(&right[..right.len() - suffix.len()])?,
            suffix,
        ))
    });
    let Some((stem, first, last, suffix)) = run else { return Some(vec![text.to_owned()]) };
    let number = |step| if first <= last { first + step } else { first - step };
    let steps = first.abs_diff(last);
    // `D08..10` keeps its zeros.
    let padded = text[stem.len()..].strip_prefix('0');
    let width = padded.map_or(0, |rest| 1 + rest.bytes().take_while(u8::is_ascii_digit).count());
    (steps < LONGEST_RUN)
        .then(|| (0..=steps).map(|n| format!("{stem}{:0width$}{suffix}", number(n))).collect())
}

/// The place of the name that is meant: the very one, or the same in another case, or the same
/// without its leading `/`, or the only one that ends so after a sheet's path, or has that
/// label.
pub fn find<'a>(names: impl Iterator<Item = &'a str>, typed: &str) -> Option<usize> {
    let names: Vec<_> = names.collect();
    let only =
        |test: &dyn Fn(&str) -> bool| names.iter().positions(|it| test(it)).exactly_one().ok();
    (names.iter().position(|name| *name == typed))
        .or_else(|| only(&|name| name.eq_ignore_ascii_case(typed)))
        .or_else(|| only(&|name| name.trim_start_matches('/').eq_ignore_ascii_case(typed)))
        .or_else(|| {
            only(&|name| name.rsplit('/').next().is_some_and(|it| it.eq_ignore_ascii_case(typed)))
        })
        .or_else(|| only(&|name| label(name).eq_ignore_ascii_case(typed)))
        .or_else(|| only(&|name| label(name).trim_start_matches('/').eq_ignore_ascii_case(typed)))
}

/// The last part of a KiCad name, with `/` for its bar: `/rom/~{CE}` is `/CE`.
pub fn label(name: &str) -> String {
    let last = name.rsplit('/').next().unwrap_or(name).replace("{slash}", "/");
    match last.strip_prefix('~') {
        Some(barred) => format!("/{}", barred.replace(['{', '}', '~'], "")),
        None => last,
    }
}

/// Whether KiCad made the name up.
pub fn is_automatic(name: &str) -> bool {
    name.starts_with("Net-(") || name.starts_with("unconnected-")
}

/// The names that someone chose, with numbered runs shortened as in `A0–A17`.
pub(crate) fn summary<'a>(names: impl Iterator<Item = &'a str>) -> String {
    const MOST: usize = 40;
    let (automatic, chosen): (Vec<_>, Vec<_>) = names.partition(|name| is_automatic(name));
    let stem = |name: &'a str| name.trim_end_matches(|c: char| c.is_ascii_digit());
    let runs = chosen.chunk_by(|a, b| stem(a) == stem(b)).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_owned(),
    });
    let mut runs: Vec<_> = runs.take(MOST + 1).collect();
    if runs.len() > MOST || !automatic.is_empty() {
        runs.truncate(MOST);
        runs.push("and others, which a pin such as U1.2 can name".to_owned());
    }
    runs.join(", ")
}

/// Makes an identifier of a name, unlike any that is `taken`.
///
/// Each has a capital letter and no `__`. Verilog's keywords and our own names differ in one of those.
pub(crate) fn identifier(name: &str, taken: &mut HashSet<String>) -> String {
    let (stem, suffix) = match name.strip_prefix(['/', '~']) {
        Some(stem) => (stem, "_n"),
        None => (name, ""),
    };
    let mut words =
        stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut base = words.join("_") + suffix;
    if !base.starts_with(|c: char| c.is_ascii_alphabetic())
        || !base.contains(|c: char| c.is_ascii_uppercase())
    {
        base = format!("N_{}", base.trim_start_matches('_')).trim_end_matches('_').to_owned();
    }
    let numbered = (2..).map(|number| format!("{base}_{number}"));
    [base.clone()].into_iter().chain(numbered).find(|it| taken.insert(it.clone())).unwrap_or(base)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_counts_up_or_down() {
        for (run, names) in [
            ("A0..2", "A0 A1 A2"),
            ("D2..D0", "D2 D1 D0"),
            ("/Y8..10=0", "/Y8=0 /Y9=0 /Y10=0"),
            ("D08..10", "D08 D09 D10"),
            ("a..b", "a..b"),
        ] {
            assert_eq!(expand(run).unwrap().join(" "), names);
        }
        assert_eq!(expand("A0..99999999"), None);
    }
}
