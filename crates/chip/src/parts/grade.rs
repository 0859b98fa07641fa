//! The speed grades of the W27C020.

use std::str::FromStr;

use strings::ParseError;

use crate::Time;

/// The EPROM's speed grade: the suffix of its part number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
pub enum SpeedGrade {
    /// `-70`.
    #[strum(to_string = "-70")]
    Ns70,
    /// `-90`.
    #[strum(to_string = "-90")]
    Ns90,
    /// `-12`.
    #[default]
    #[strum(to_string = "-12")]
    Ns120,
}

impl SpeedGrade {
    /// Every grade, fastest first.
    pub const ALL: &[Self] = &[Self::Ns70, Self::Ns90, Self::Ns120];

    /// The time from the address, or from /CE, to valid data.
    pub const fn access_time(self) -> Time {
        Time::from_nanos([70, 90, 120][self as usize])
    }
}

impl FromStr for SpeedGrade {
    type Err = ParseError;

    /// Reads the suffix, or the access time in nanoseconds.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.strip_prefix('-').unwrap_or(text) {
            "70" => Ok(Self::Ns70),
            "90" => Ok(Self::Ns90),
            "12" | "120" => Ok(Self::Ns120),
            _ => Err(ParseError::new(text, "a speed grade: use 70, 90 or 120")),
        }
    }
}
