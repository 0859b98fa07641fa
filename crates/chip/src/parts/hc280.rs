//! 74HC280: a nine-bit parity generator (Hitachi HD74HC280).
//!
//! | Inputs that are high | EVEN | ODD |
//! |----------------------|------|-----|
//! | 0, 2, 4, 6 or 8      | H    | L   |
//! | 1, 3, 5, 7 or 9      | L    | H   |

use super::{
    Pin, Pins,
    Role::{Ground, Input, Output, Supply, Unused},
    pins::pin,
};
use crate::{Level, Time, Word};

pub(super) const PINS: &[Pin] = &[
    pin(1, "I6", Input(6)),
    pin(2, "I7", Input(7)),
    pin(3, "NC", Unused),
    pin(4, "I8", Input(8)),
    pin(5, "EVEN", Output(0)),
    pin(6, "ODD", Output(1)),
    pin(7, "GND", Ground),
    pin(8, "I0", Input(0)),
    pin(9, "I1", Input(1)),
    pin(10, "I2", Input(2)),
    pin(11, "I3", Input(3)),
    pin(12, "I4", Input(4)),
    pin(13, "I5", Input(5)),
    pin(14, "VCC", Supply),
];

const DELAY: Time = Time::from_nanos(41);

#[inline(always)]
pub(super) fn evaluate(pins: &mut Pins<'_>) {
    let outputs = match pins.inputs.only(0x1FF).value() {
        Some(bits) => Word::known(1 << (bits.count_ones() % 2)),
        None => Word::all(0b11, Level::Unknown),
    };
    pins.drive(DELAY, 0b11, outputs);
}

#[cfg(test)]
mod tests {
    use crate::{PartType, parts::bench::Bench};

    const I: &[u8] = &[8, 9, 10, 11, 12, 13, 1, 2, 4];

    #[test]
    fn gives_the_parity_of_all_512_patterns() {
        let mut bench = Bench::new(PartType::Hc280);
        for bits in 0..512 {
            let pattern = format!("{bits:09b}");
            let even = [0, 2, 4, 6, 8].contains(&pattern.matches('1').count());
            bench.set(I, &pattern).wait(50).reads(&[5, 6], if even { "10" } else { "01" });
        }
    }

    #[test]
    fn takes_41_ns_and_is_unknown_if_any_input_is() {
        let mut bench = Bench::new(PartType::Hc280);
        bench.set(I, "000000000").changes(&[5, 6], 41, "xx", "10");
        bench.set(&[4], "z").changes(&[5, 6], 41, "10", "xx");
    }
}
