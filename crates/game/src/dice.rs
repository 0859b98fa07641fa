//! Chance that can be repeated.

/// A sequence of random numbers. The same seed always gives the same ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(u64);

impl Dice {
    /// The sequence for a seed.
    pub const fn new(seed: u64) -> Self {
        Self(Self::mix(seed))
    }

    /// A number below `count`, which must not be zero.
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(1);
        (Self::mix(self.0) % count as u64) as usize
    }

    /// The nth output of the SplitMix64 generator: a one-to-one scramble of 64 bits.
    pub const fn mix(n: u64) -> u64 {
        let mut z = n.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }
}
