//! A memory one byte wide, which is only ever read.
//!
//! | /CE | /OE | D7–D0                   |
//! |-----|-----|-------------------------|
//! | L   | L   | the byte at the address |
//! | H   | any | floating                |
//! | any | H   | floating                |
//!
//! The output hold time is zero, so the data is unknown from any change until it is valid or floats.

use std::sync::Arc;

use super::{Pins, Port};
use crate::{Level, Time, Word};

const CE_N: u32 = 1 << 30;
const OE_N: u32 = 1 << 31;
const DATA: u32 = 0xFF;
pub(super) const DISABLES: u32 = CE_N | OE_N;
pub(super) const PORTS: &[(&str, Port)] =
    &[("A", Port::Number), ("/CE", Port::low(CE_N)), ("/OE", Port::low(OE_N))];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    /// tACC and tCE.
    pub(crate) access: Time,
    /// tOE.
    pub(crate) enable: Time,
    /// tDF.
    pub(crate) float: Time,
}

/// The timing of a part with this access time. Its other times are those of the first grade that is
/// no faster or, beyond the slowest, that one's in proportion.
pub(crate) fn grade(grades: &[Timing], access: Time) -> Timing {
    if let Some(&listed) = grades.iter().find(|grade| grade.access >= access) {
        return Timing { access, ..listed };
    }
    let slowest = grades[grades.len() - 1];
    let scaled = |time: Time| {
        Time::from_nanos((time.nanos() * access.nanos() / slowest.access.nanos()).ceil() as i64)
    };
    Timing { access, enable: scaled(slowest.enable), float: scaled(slowest.float) }
}

#[derive(Clone, PartialEq, Eq, derive_more::Debug)]
pub(crate) struct Memory {
    #[debug(skip)]
    pub(crate) contents: Arc<[u8]>,
    timing: Timing,
    /// The latest of address + tACC, /CE + tCE and /OE + tOE.
    valid: Time,
}

impl Memory {
    pub(super) fn new(timing: Timing, contents: &Arc<[u8]>) -> Self {
        Self { contents: Arc::clone(contents), timing, valid: Time::LONG_AGO }
    }

    #[inline(always)]
    pub(super) fn settle(&self, inputs: Word) -> Word {
        match inputs.value() {
            _ if inputs.high() & DISABLES != 0 => Word::all(DATA, Level::Floating),
            Some(address) => {
                Word::known(self.contents.get(address as usize).copied().unwrap_or(0xFF).into())
            }
            None => Word::all(DATA, Level::Unknown),
        }
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, pins: &mut Pins<'_>) {
        let wait = match pins.changed() {
            OE_N => self.timing.enable,
            _ => self.timing.access,
        };
        self.valid = self.valid.max(pins.now + wait);

        let disabled = |inputs: Word| inputs.high() & DISABLES != 0;
        if disabled(pins.inputs) && disabled(pins.before) {
            return;
        }
        pins.drive(Time::ZERO, DATA, Word::all(DATA, Level::Unknown));
        if disabled(pins.inputs) {
            pins.drive(self.timing.float, DATA, self.settle(pins.inputs));
        } else if pins.inputs.value().is_some() {
            pins.drive(self.valid - pins.now, DATA, self.settle(pins.inputs));
        }
    }
}
