//! 74HC374: the '574, with its pins in the order of the '373's.

use super::{Datasheet, Verilog, hc574};

pub(super) const DATASHEET: Datasheet = Datasheet {
    name: "74HC374",
    pinout: "/OE Q0 D0 D1 Q1 Q2 D2 D3 Q3 GND CLK Q4 D4 D5 Q5 Q6 D6 D7 Q7 VCC",
    verilog: Verilog::OfFlipFlops(include_str!("hc374.v")),
    stand_in: Some("the 74HC574's delays stand in"),
    ..hc574::DATASHEET
};

#[cfg(test)]
mod tests {
    use crate::{PartType, bench::Bench};

    const D: &[u8] = &[3, 4, 7, 8, 13, 14, 17, 18];
    const Q: &[u8] = &[2, 5, 6, 9, 12, 15, 16, 19];

    #[test]
    fn follows_its_function_table_on_every_bit() {
        let mut bench = Bench::new(PartType::Hc374);
        for bit in 0..8 {
            let byte = format!("{:08b}", 1 << bit);
            bench.set(&[1, 11], "10").set(D, &byte).wait(50).set(&[11], "1").wait(50).reads(Q, "zzzzzzzz");
            bench.set(D, "00000000").set(&[1], "0").wait(50).reads(Q, &byte);
        }
    }
}
