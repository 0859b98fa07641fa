//! 74HC86: four two-input exclusive-OR gates (TI SCLS100E).
//!
//! Y is high when A and B differ.

use super::{
    Pin, Pins,
    Role::{Ground, Input, Output, Supply},
    pins::pin,
};
use crate::{Time, Word};

pub(super) const PINS: &[Pin] = &[
    pin(1, "1A", Input(0)),
    pin(2, "1B", Input(4)),
    pin(3, "1Y", Output(0)),
    pin(4, "2A", Input(1)),
    pin(5, "2B", Input(5)),
    pin(6, "2Y", Output(1)),
    pin(7, "GND", Ground),
    pin(8, "3Y", Output(2)),
    pin(9, "3A", Input(2)),
    pin(10, "3B", Input(6)),
    pin(11, "4Y", Output(3)),
    pin(12, "4A", Input(3)),
    pin(13, "4B", Input(7)),
    pin(14, "VCC", Supply),
];

const DELAY: Time = Time::from_nanos(20);

#[inline(always)]
pub(super) fn evaluate(pins: &mut Pins<'_>) {
    let outputs = gates(pins.inputs);
    if outputs != gates(pins.before) {
        pins.drive(DELAY, 0xF, outputs);
    }
}

#[inline(always)]
fn gates(inputs: Word) -> Word {
    let (high, unknown) = (inputs.high(), inputs.unknown());
    Word::known(high ^ high >> 4).spoil(unknown | unknown >> 4).only(0xF)
}

#[cfg(test)]
mod tests {
    use crate::{PartType, parts::bench::Bench};

    #[test]
    fn each_gate_follows_its_function_table_in_20_ns() {
        let table = [("00", "0"), ("01", "1"), ("11", "0"), ("10", "1"), ("1z", "x")];
        for [a, b, y] in [[1, 2, 3], [4, 5, 6], [9, 10, 8], [12, 13, 11]] {
            let (mut bench, mut before) = (Bench::new(PartType::Hc86), "x");
            for (inputs, output) in table {
                bench.set(&[a, b], inputs).changes(&[y], 20, before, output);
                before = output;
            }
        }
    }
}
