//! Gates of two inputs. An inverter is a NOR gate whose second input is low.

use super::{Pins, Port, Shape};
use crate::{Time, Word};

pub(super) const LANES: usize = 16;
/// A and B.
pub(super) const PORTS: &[Port] = &[Port::Lanes(0), Port::Lanes(LANES as u8)];

/// What a gate computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named as it is known")]
pub enum Function {
    And,
    Nand,
    Or,
    Nor,
    Xor,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gates {
    function: Function,
    delay: Time,
    lanes: u32,
}

impl Gates {
    pub(super) fn new(function: Function, delay: Time, shape: Shape) -> Self {
        Self { function, delay, lanes: shape.lane_mask() }
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, pins: &mut Pins<'_>) {
        let outputs = self.outputs(pins.inputs);
        if outputs != self.outputs(pins.before) {
            pins.drive(self.delay, self.lanes, outputs);
        }
    }

    #[inline(always)]
    fn outputs(&self, inputs: Word) -> Word {
        let both = |lines: u32| lines & lines >> LANES;
        let either = |lines: u32| lines | lines >> LANES;
        let (high, low) = (inputs.high(), inputs.low());
        let (ones, zeros) = match self.function {
            Function::And => (both(high), either(low)),
            Function::Nand => (either(low), both(high)),
            Function::Or => (either(high), both(low)),
            Function::Nor => (both(low), either(high)),
            Function::Xor => (either(high) & either(low), both(high) | both(low)),
        };
        Word::known(ones).with_unknown(!(ones | zeros)).only(self.lanes)
    }
}
