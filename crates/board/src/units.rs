//! Reading a part's value as people write it, and writing volts, amps and ohms.

use itertools::Itertools;

/// The sizes of surface-mount parts, which are often written beside their values.
const PACKAGES: [&str; 9] =
    ["0201", "0402", "0603", "0805", "1206", "1210", "1812", "2010", "2512"];

/// Reads `470`, `4k7`, `4.7 kΩ`, `1meg`, `8x100k`, `0805 100k` or `1/4W 10k`.
///
/// `None` means that it holds no resistance, or more than one. Nor is `1m` read, which could be milli or
/// mega, or `1,000k`, which could be 1 kΩ or 1 MΩ.
pub(crate) fn resistance(value: &str) -> Option<u32> {
    let mut text = value.replace(", ", " ").replace('×', "x").replace(['\u{2126}', 'ω'], "Ω");
    let is_grouped = has_thousands(&text);
    if is_grouped && text.contains(['k', 'K', 'M']) {
        return None;
    }
    text = text.replace(',', if is_grouped { "" } else { "." });
    let is_separator = |c: char| !c.is_alphanumeric() && !".%/".contains(c);
    let mut words: Vec<String> = Vec::new();
    for word in text.split(is_separator).flat_map(split_fields).filter(|word| !word.is_empty()) {
        let is_unit = scale(word).is_some()
            || ["W", "V", "X", "%", "PPM", "M"].contains(&&*word.to_uppercase());
        match words.last_mut() {
            Some(number) if is_unit && number.ends_with(|c: char| c.is_ascii_digit()) => {
                *number += word
            }
            _ => words.push(word.to_owned()),
        }
    }
    let read = words
        .iter()
        .filter(|word| !PACKAGES.contains(&word.as_str()))
        .filter_map(|word| ohms_in(word));
    let (marked, bare): (Vec<_>, Vec<_>) = read.partition(|&(_, has_unit)| has_unit);
    match if marked.is_empty() { &bare[..] } else { &marked[..] } {
        [(ohms, _)] => Some(ohms.ceil().min(1e8) as u32),
        _ => None,
    }
}

/// Whether a comma may part the thousands, as in `4,700`. In `47,5` and `0,470` it is a decimal point.
fn has_thousands(text: &str) -> bool {
    text.split(',').tuple_windows().any(|(before, after)| {
        let whole = before.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        !matches!(whole, "" | "0") && after.bytes().take_while(u8::is_ascii_digit).count() == 3
    })
}

/// Parts a word at its slashes, as in `10k/1%`, but leaves a fraction such as `1/4W` whole.
fn split_fields(word: &str) -> Vec<&str> {
    if word.starts_with("1/") { vec![word] } else { word.split('/').collect() }
}

/// The resistance in one word, after any count such as `8x`, and whether it has a unit.
fn ohms_in(word: &str) -> Option<(f64, bool)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let counted = word.split_once(['x', 'X']).filter(|(count, _)| count.chars().all(is_digit));
    let word = counted.map_or(word, |(_, each)| each);
    let (whole, rest) =
        word.split_at(word.find(|c| !is_digit(c) && c != '.').unwrap_or(word.len()));
    let (unit, rest) = rest.split_at(rest.find(is_digit).unwrap_or(rest.len()));
    let decimals = rest.trim_end_matches('Ω');
    let number = if decimals.is_empty() { whole.to_owned() } else { format!("{whole}.{decimals}") };
    let scale = if unit.is_empty() { 1.0 } else { scale(unit)? };
    // Rounding first keeps 4.7 × 1000 from coming out a little over.
    let ohms =
        (number.parse::<f64>().ok().filter(|_| !whole.is_empty())? * scale * 1e3).round() / 1e3;
    Some((ohms, !unit.is_empty()))
}

fn scale(unit: &str) -> Option<f64> {
    let lower = unit.to_lowercase();
    let prefix = ["ohms", "ohm", "ω", "r", "e"].iter().find_map(|ohm| lower.strip_suffix(ohm));
    match prefix.unwrap_or(&lower) {
        "" => Some(1.0),
        "k" => Some(1e3),
        "meg" => Some(1e6),
        "m" if unit.starts_with('M') => Some(1e6),
        _ => None,
    }
}

/// Reads `1nF`, `4n7`, `470 pF`, `0,01uF` or `10nF NP0`, but not `4,700pF`, which has two readings.
pub fn farads(value: &str) -> Option<f64> {
    (!has_thousands(value)).then_some(())?;
    let units = [('p', 1e-12), ('n', 1e-9), ('u', 1e-6), ('µ', 1e-6), ('μ', 1e-6)];
    let value = value.to_lowercase().replace(',', ".");
    let (whole, rest) = value.split_at(value.find(char::is_alphabetic)?);
    let (rest, scale) =
        units.into_iter().find_map(|(unit, scale)| Some((rest.strip_prefix(unit)?, scale)))?;
    let decimals: String = rest.chars().take_while(char::is_ascii_digit).collect();
    let number =
        if decimals.is_empty() { whole.trim().to_owned() } else { format!("{whole}.{decimals}") };
    Some(number.parse::<f64>().ok()? * scale)
}

/// A number to three figures, with no trailing zero.
fn rounded(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

pub(crate) fn volts(volts: f64) -> String {
    format!("{} V", (volts * 100.0).round() / 100.0)
}

pub(crate) fn amps(amps: f64) -> String {
    if amps < 1e-4 {
        format!("{} µA", rounded(amps * 1e6))
    } else {
        format!("{} mA", rounded(amps * 1e3))
    }
}

pub(crate) fn ohms(ohms: f64) -> String {
    match ohms {
        1e6.. => format!("{} MΩ", rounded(ohms / 1e6)),
        1e3.. => format!("{} kΩ", rounded(ohms / 1e3)),
        _ => format!("{} Ω", rounded(ohms)),
    }
}

/// The E6 values, which any shop has, from 10 Ω to 6.8 MΩ.
fn stocked() -> impl Iterator<Item = f64> {
    (0..6).flat_map(|decade| {
        [10.0, 15.0, 22.0, 33.0, 47.0, 68.0].map(|ohms| ohms * 10f64.powi(decade))
    })
}

/// Advice such as `1.5 kΩ or less`.
pub(crate) fn at_most(limit: f64) -> String {
    format!("{} or less", ohms(stocked().take_while(|&it| it <= limit).last().unwrap_or(limit)))
}

/// Advice such as `2.2 kΩ or more`.
pub(crate) fn at_least(limit: f64) -> String {
    format!("{} or more", ohms(stocked().find(|&it| it >= limit).unwrap_or(limit)))
}

#[cfg(test)]
mod tests {
    use super::{farads, resistance};

    #[test]
    fn a_resistance_is_read_however_it_is_written() {
        let spellings: [(u32, &[&str]); 8] = [
            (0, &["0", "0R", "0 ohm", "0R0", "0805 0R"]),
            (48, &["47.5", "47,5", "47,5R", "47,50 Ω", "47R5"]),
            (
                470,
                &[
                    "470",
                    "470R",
                    "470 Ω",
                    "470 ohms",
                    "470E",
                    "0,470k",
                    "4 x 470",
                    "0603 470",
                    "470 1/4 W",
                    "470 5%",
                    "470 pack",
                ],
            ),
            (
                4700,
                &["4k7", "4K7Ω", "4.7 kΩ", "4,7k", "4,700", "4.7 k", "R_4k7", "4k7, 1%", "4.7kohm"],
            ),
            (
                10_000,
                &[
                    "10K 1%",
                    "0805 10k",
                    "1/4W 10k",
                    "10k/0.25W",
                    "10k 1/4W 5%",
                    "8 x 10k (SIP)",
                    "10k-0805",
                    "10kR",
                ],
            ),
            (100_000, &["8x100k", "8×100K", "100k x8", "0805 100k"]),
            (1_000_000, &["1M", "1meg", "1 MEG", "1MΩ", "1M0"]),
            (2_200_000, &["2M2", "2.2M"]),
        ];
        for (ohms, spellings) in spellings {
            for spelling in spellings {
                assert_eq!(resistance(spelling), Some(ohms), "{spelling}");
            }
        }
    }

    #[test]
    fn a_capacitance_is_read_however_it_is_written() {
        for value in ["4n7", "4.7nF", "4,7 nF", "4700p", "0.0047uF", "4n7 NP0", "4.7nF/63V PP"] {
            assert_eq!(farads(value).map(|it| (it * 1e12).round()), Some(4700.0), "{value}");
        }
        assert_eq!(["C", "472", "cap", "4,700pF"].map(farads), [None; 4]);
    }

    #[test]
    fn what_is_not_one_resistance_is_not_guessed() {
        for value in [
            "", "R", "R1", "R_Small", "R_Pack04", "0805", "1m", "1 m", "10k 4k7", "1k/10k",
            "470 330", "1/4W", "A103J", "1,000k",
        ] {
            assert_eq!(resistance(value), None, "{value}");
        }
    }
}
