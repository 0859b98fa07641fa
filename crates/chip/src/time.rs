//! Simulated time, and the clock's frequency.

use std::{fmt, str::FromStr};

use derive_more::{Add, Sub};
use strings::ParseError;

/// An instant or a span, in whole picoseconds. Zero is the end of the power-on reset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Add, Sub)]
pub struct Time(i64);

impl Time {
    /// When the power comes on. The clock first rises at zero.
    pub const POWER_ON: Self = Self::from_nanos(-2000);
    /// When the power-on reset is let go.
    pub(crate) const RESET_ENDS: Self = Self::from_nanos(-1000);
    /// The end of the power-on reset, or no time at all.
    pub const ZERO: Self = Self(0);
    pub(crate) const NEVER: Self = Self(i64::MAX);
    /// Earlier than any timing rule looks, yet safe to subtract from any later time.
    pub(crate) const LONG_AGO: Self = Self::from_nanos(-1_000_000);

    /// This many picoseconds.
    pub const fn from_picos(picos: i64) -> Self {
        Self(picos)
    }

    /// This many nanoseconds.
    pub const fn from_nanos(nanos: i64) -> Self {
        Self(nanos * 1000)
    }

    /// The time in picoseconds.
    pub const fn picos(self) -> i64 {
        self.0
    }

    /// The time in nanoseconds.
    pub fn nanos(self) -> f64 {
        self.0 as f64 / 1e3
    }
}

impl fmt::Display for Time {
    /// Writes `8.3 ns`, `12.035 µs` or `4 ms`: to the nanosecond, or finer below a microsecond.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scale, decimals, unit) = match self.0.unsigned_abs() {
            ..1_000_000 => (1e3, 1, "ns"),
            1_000_000..1_000_000_000 => (1e6, 3, "µs"),
            1_000_000_000..1_000_000_000_000 => (1e9, 6, "ms"),
            _ => (1e12, 9, "s"),
        };
        f.pad(&format!("{} {unit}", trimmed(self.0 as f64 / scale, decimals)))
    }
}

/// A number with at most this many decimals (at least one), and no trailing zero among them.
fn trimmed(number: f64, decimals: usize) -> String {
    format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A clock frequency, from 1 Hz to 1 GHz. The default is 1 MHz.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frequency(u32);

const UNITS: [(&str, f64); 4] = [("GHz", 1e9), ("MHz", 1e6), ("kHz", 1e3), ("Hz", 1.0)];

impl Frequency {
    /// This many hertz, if that is in range.
    pub const fn from_hertz(hertz: u32) -> Option<Self> {
        if matches!(hertz, 1..=1_000_000_000) { Some(Self(hertz)) } else { None }
    }

    /// The frequency in hertz.
    pub const fn hertz(self) -> u32 {
        self.0
    }

    /// The length of a cycle, to the nearest picosecond.
    pub const fn period(self) -> Time {
        let hertz = self.0 as i64;
        Time((1_000_000_000_000 + hertz / 2) / hertz)
    }
}

impl Default for Frequency {
    fn default() -> Self {
        Self(1_000_000)
    }
}

impl fmt::Display for Frequency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hertz = f64::from(self.0);
        let (unit, scale) = UNITS.into_iter().find(|unit| hertz >= unit.1).unwrap_or(UNITS[3]);
        f.pad(&format!("{} {unit}", trimmed(hertz / scale, 9)))
    }
}

impl FromStr for Frequency {
    type Err = ParseError;

    /// Reads `1MHz`, `500kHz`, `2.5 mhz` or `1000000`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lower = text.trim().to_ascii_lowercase();
        let (number, scale) = (UNITS.into_iter())
            .find_map(|(unit, scale)| Some((lower.strip_suffix(&unit.to_lowercase())?, scale)))
            .unwrap_or((&lower, 1.0));
        let hertz = number.trim().parse::<f64>().ok().map(|number| number * scale);
        // A bare `2.5` is more likely a forgotten unit than a wish for 3 Hz.
        let whole = hertz.filter(|hertz| *hertz >= 1e3 || (hertz - hertz.round()).abs() < 1e-6);
        whole.and_then(|hertz| Self::from_hertz(hertz.round() as u32)).ok_or_else(|| {
            ParseError::new(text, "a whole frequency from 1 Hz to 1 GHz, such as 1MHz or 500kHz")
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn a_frequency_may_be_typed_in_any_unit_and_case() {
        let cases = [
            ("1MHz", 1_000_000),
            ("500kHz", 500_000),
            ("2.5 mhz", 2_500_000),
            ("1000000", 1_000_000),
        ];
        for (text, hertz) in cases {
            assert_eq!(text.parse(), Ok(Frequency(hertz)), "{text}");
        }
    }

    #[test]
    fn nonsense_is_not_a_frequency() {
        for text in ["", "fast", "0", "-1MHz", "NaN", "infHz", "2GHz", "1 MHzz", "2.5", "1,5MHz"] {
            assert!(text.parse::<Frequency>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_time_is_written_in_its_natural_unit() {
        let cases =
            [(0, "0 ns"), (8_334, "8.3 ns"), (120_000, "120 ns"), (12_035_000, "12.035 µs")];
        for (picos, text) in cases {
            assert_eq!(Time(picos).to_string(), text);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_frequency_reads_back_as_written(hertz in 1u32..=1_000_000_000) {
            prop_assert_eq!(Frequency(hertz).to_string().parse(), Ok(Frequency(hertz)));
        }
    }
}
