//! Flags whose value is one of a few words.

use std::fmt::Display;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Parses an argument that names one of these values, and lists them in help and completions.
pub(crate) fn one_of<T>(values: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Display + Send + Sync,
{
    // Clap wants names that live as long as the program.
    let names = values.iter().map(|value| PossibleValue::new(&*value.to_string().leak()));
    PossibleValuesParser::new(names).try_map(move |name| {
        let named = values.iter().find(|value| value.to_string().eq_ignore_ascii_case(&name));
        named.copied().ok_or("not a possible value")
    })
}
