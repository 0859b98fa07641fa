//! W27C020: a 256 KiB electrically erasable EPROM (Winbond, revision A1).
//!
//! | /CE | /OE | D7–D0                  |
//! |-----|-----|------------------------|
//! | L   | L   | the byte at the address |
//! | H   | any | floating               |
//! | any | H   | floating               |
//!
//! The output hold time is zero, so the data is unknown from any change until it is valid or
//! floats. Left out: programming and erasing. VPP and /PGM are tied to the supply.

use std::{fmt, str::FromStr, sync::Arc};

use super::{
    Pin, Pins,
    Role::{Ground, Input, Output, Supply},
    pins::pin,
};
use crate::{Level, ParseError, Time, Word};

pub(super) const PINS: &[Pin] = &[
    pin(1, "VPP", Supply),
    pin(2, "A16", Input(16)),
    pin(3, "A15", Input(15)),
    pin(4, "A12", Input(12)),
    pin(5, "A7", Input(7)),
    pin(6, "A6", Input(6)),
    pin(7, "A5", Input(5)),
    pin(8, "A4", Input(4)),
    pin(9, "A3", Input(3)),
    pin(10, "A2", Input(2)),
    pin(11, "A1", Input(1)),
    pin(12, "A0", Input(0)),
    pin(13, "D0", Output(0)),
    pin(14, "D1", Output(1)),
    pin(15, "D2", Output(2)),
    pin(16, "GND", Ground),
    pin(17, "D3", Output(3)),
    pin(18, "D4", Output(4)),
    pin(19, "D5", Output(5)),
    pin(20, "D6", Output(6)),
    pin(21, "D7", Output(7)),
    pin(22, "/CE", Input(18)),
    pin(23, "A10", Input(10)),
    pin(24, "/OE", Input(19)),
    pin(25, "A11", Input(11)),
    pin(26, "A9", Input(9)),
    pin(27, "A8", Input(8)),
    pin(28, "A13", Input(13)),
    pin(29, "A14", Input(14)),
    pin(30, "A17", Input(17)),
    pin(31, "/PGM", Supply),
    pin(32, "VCC", Supply),
];

const ADDRESS: u32 = (1 << 18) - 1;
const CE_N: u32 = 1 << 18;
const OE_N: u32 = 1 << 19;
const DATA: u32 = 0xFF;

/// The EPROM's speed grade: the suffix of its part number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// `-70`.
    Ns70,
    /// `-90`.
    Ns90,
    /// `-12`.
    #[default]
    Ns120,
}

impl Grade {
    /// Every grade, fastest first.
    pub const ALL: &[Self] = &[Self::Ns70, Self::Ns90, Self::Ns120];

    /// The time from the address, or from /CE, to valid data.
    pub const fn access_time(self) -> Time {
        self.timing().access
    }

    const fn timing(self) -> Timing {
        let (access, enable, float) = match self {
            Self::Ns70 => (70, 30, 25),
            Self::Ns90 => (90, 40, 25),
            Self::Ns120 => (120, 55, 30),
        };
        Timing {
            access: Time::from_nanos(access),
            enable: Time::from_nanos(enable),
            float: Time::from_nanos(float),
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ns70 => "-70",
            Self::Ns90 => "-90",
            Self::Ns120 => "-12",
        })
    }
}

impl FromStr for Grade {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Timing {
    /// tACC and tCE.
    access: Time,
    /// tOE.
    enable: Time,
    /// tDF.
    float: Time,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct W27C020 {
    memory: Arc<[u8]>,
    timing: Timing,
    /// The latest of address + tACC, /CE + tCE and /OE + tOE.
    valid: Time,
}

impl W27C020 {
    pub(super) fn new(grade: Grade, memory: Arc<[u8]>) -> Self {
        Self { memory, timing: grade.timing(), valid: Time::LONG_AGO }
    }

    pub(super) fn set_memory(&mut self, memory: Arc<[u8]>) {
        self.memory = memory;
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, pins: &mut Pins<'_>) {
        let wait = match pins.changed() {
            // Only the contents have changed.
            0 => Time::ZERO,
            OE_N => self.timing.enable,
            _ => self.timing.access,
        };
        self.valid = self.valid.max(pins.now + wait);

        let disabled = |inputs: Word| inputs.high() & (CE_N | OE_N) != 0;
        if disabled(pins.inputs) && disabled(pins.before) {
            return;
        }
        pins.drive(Time::ZERO, DATA, Word::all(DATA, Level::Unknown));
        if disabled(pins.inputs) {
            pins.drive(self.timing.float, DATA, Word::all(DATA, Level::Floating));
        } else if let Some(address) = pins.inputs.only(ADDRESS | CE_N | OE_N).value() {
            let byte = self.memory.get(address as usize).copied().unwrap_or(0xFF);
            pins.drive(self.valid - pins.now, DATA, Word::known(byte.into()));
        }
    }
}

impl fmt::Debug for W27C020 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("W27C020").field("valid", &self.valid).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Grade, PartType, parts::bench::Bench};

    /// A0 first.
    const A: &[u8] = &[12, 11, 10, 9, 8, 7, 6, 5, 27, 26, 23, 25, 4, 28, 29, 3, 2, 30];
    /// D7 first, so that a pattern reads as a binary number.
    const D: &[u8] = &[21, 20, 19, 18, 17, 15, 14, 13];
    const CE: &[u8] = &[22];
    const OE: &[u8] = &[24];
    /// Each grade with its tACC, tOE and tDF.
    const GRADES: [(Grade, i64, i64, i64); 3] =
        [(Grade::Ns70, 70, 30, 25), (Grade::Ns90, 90, 40, 25), (Grade::Ns120, 120, 55, 30)];
    const UNKNOWN: &str = "xxxxxxxx";

    /// A chip that is reading C5 from address 0, and that holds 13 × n at address 2ⁿ.
    fn reading(grade: Grade) -> Bench {
        let mut memory = vec![0xFF; 1 << 18];
        memory[0] = 0xC5;
        (0..18).for_each(|line| memory[1 << line] = 13 * line);
        let mut bench = Bench::with(PartType::W27C020, grade, memory);
        bench.set(A, &"0".repeat(18)).set(CE, "0").set(OE, "0").wait(200).reads(D, "11000101");
        bench
    }

    #[test]
    fn every_address_pin_has_its_weight() {
        let mut bench = reading(Grade::Ns120);
        for (line, &pin) in A.iter().enumerate() {
            bench
                .set(&[pin], "1")
                .wait(200)
                .reads(D, &format!("{:08b}", 13 * line))
                .set(&[pin], "0");
        }
    }

    #[test]
    fn data_is_unknown_from_an_address_change_until_the_access_time() {
        for (grade, access, ..) in GRADES {
            reading(grade)
                .set(&[11], "1")
                .reads(D, UNKNOWN)
                .changes(D, access, UNKNOWN, "00001101");
        }
    }

    #[test]
    fn either_enable_floats_the_outputs_and_has_its_own_delay() {
        for (grade, access, enable, float) in GRADES {
            for (pin, delay) in [(CE, access), (OE, enable)] {
                let mut bench = reading(grade);
                bench.set(pin, "1").changes(D, float, UNKNOWN, "zzzzzzzz").wait(200);
                bench.set(pin, "0").changes(D, delay, UNKNOWN, "11000101");
            }
        }
    }

    #[test]
    fn data_is_valid_at_the_latest_of_its_three_deadlines() {
        for (lead, wait) in [(10, 110), (100, 55)] {
            let mut bench = reading(Grade::Ns120);
            bench.set(OE, "1").wait(200).set(&[11], "1").wait(lead);
            bench.set(OE, "0").changes(D, wait, UNKNOWN, "00001101");
        }
    }

    #[test]
    fn a_second_address_change_cancels_the_first_read() {
        let mut bench = reading(Grade::Ns120);
        bench.set(&[11], "1").wait(100).set(&[11], "0").changes(D, 120, UNKNOWN, "11000101");
    }

    #[test]
    fn an_unknown_address_or_enable_gives_unknown_data() {
        reading(Grade::Ns120).set(&[30], "z").wait(500).reads(D, UNKNOWN);
        reading(Grade::Ns120).set(CE, "x").wait(500).reads(D, UNKNOWN);
    }
}
