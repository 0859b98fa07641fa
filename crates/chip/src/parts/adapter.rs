//! The one-hot adapter: an ideal part with no delay, between the EPROM's socket and the data bus.
//!
//! | I7–I0           | Y7–Y0 |
//! |-----------------|-------|
//! | only bit n high | n + 1 |
//! | 00              | 09    |
//! | anything else   | FF    |

use super::{
    Pin, Pins,
    Role::{Input, Output},
    pins::pin,
};
use crate::{Level, Time, Word};

pub(super) const PINS: &[Pin] = &[
    pin(1, "I0", Input(0)),
    pin(2, "I1", Input(1)),
    pin(3, "I2", Input(2)),
    pin(4, "I3", Input(3)),
    pin(5, "I4", Input(4)),
    pin(6, "I5", Input(5)),
    pin(7, "I6", Input(6)),
    pin(8, "I7", Input(7)),
    pin(9, "Y7", Output(7)),
    pin(10, "Y6", Output(6)),
    pin(11, "Y5", Output(5)),
    pin(12, "Y4", Output(4)),
    pin(13, "Y3", Output(3)),
    pin(14, "Y2", Output(2)),
    pin(15, "Y1", Output(1)),
    pin(16, "Y0", Output(0)),
];

pub(super) fn evaluate(pins: &mut Pins<'_>) {
    let outputs = match pins.inputs.only(0xFF).value() {
        Some(byte) if byte.count_ones() <= 1 => Word::known((byte as u8).trailing_zeros() + 1),
        Some(_) => Word::known(0xFF),
        None => Word::all(0xFF, Level::Unknown),
    };
    pins.drive(Time::ZERO, 0xFF, outputs);
}

#[cfg(test)]
mod tests {
    use crate::{PartType, parts::bench::Bench};

    #[test]
    fn turns_one_bit_into_its_number_at_once() {
        let table = [
            ("00000001", "00000001"),
            ("00010000", "00000101"),
            ("10000000", "00001000"),
            ("00000000", "00001001"),
            ("00000011", "11111111"),
            ("0000000x", "xxxxxxxx"),
        ];
        let mut bench = Bench::new(PartType::OneHotAdapter);
        for (inputs, outputs) in table {
            bench
                .set(&[8, 7, 6, 5, 4, 3, 2, 1], inputs)
                .reads(&[9, 10, 11, 12, 13, 14, 15, 16], outputs);
        }
    }
}
