//! What a probe would read on one line, or on up to 32 at once.

use std::fmt;

/// The state of one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// Driven low.
    Low,
    /// Driven or pulled high.
    High,
    /// Driven by nothing.
    Floating,
    /// Could be anything: not yet settled, or never set.
    Unknown,
}

impl Level {
    /// `0`, `1`, `z` or `x`, as in Verilog and VCD.
    pub const fn symbol(self) -> char {
        match self {
            Self::Low => '0',
            Self::High => '1',
            Self::Floating => 'z',
            Self::Unknown => 'x',
        }
    }

    /// Whether the line is high, if that is known.
    pub const fn value(self) -> Option<bool> {
        match self {
            Self::Low => Some(false),
            Self::High => Some(true),
            Self::Floating | Self::Unknown => None,
        }
    }
}

impl From<bool> for Level {
    fn from(high: bool) -> Self {
        if high { Self::High } else { Self::Low }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Low => "low",
            Self::High => "high",
            Self::Floating => "floating",
            Self::Unknown => "unknown",
        })
    }
}

/// The levels of up to 32 lines, line 0 first. Lines that are not in use are low.
// Bit n is set when line n is high or unknown, and bit n + 32 when it is floating or unknown. One
// rotation and one mask therefore move a whole run of lines from one chip to the next.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Word(pub(crate) u64);

impl Word {
    /// The lines as a number, if each is low or high.
    pub const fn value(self) -> Option<u32> {
        if self.unknown() == 0 { Some(self.0 as u32) } else { None }
    }

    /// The level of one line. Any beyond the 32nd is low.
    pub const fn level(self, line: usize) -> Level {
        if line >= 32 {
            return Level::Low;
        }
        match (self.unknown() >> line & 1, self.0 >> line & 1) {
            (0, 0) => Level::Low,
            (0, _) => Level::High,
            (_, 0) => Level::Floating,
            _ => Level::Unknown,
        }
    }

    /// The lines that are high.
    pub(crate) const fn high(self) -> u32 {
        self.0 as u32 & !self.unknown()
    }

    /// The lines that are low.
    pub(crate) const fn low(self) -> u32 {
        !(self.0 as u32 | self.unknown())
    }

    /// The lines that are floating.
    pub const fn floating(self) -> u32 {
        self.unknown() & !(self.0 as u32)
    }

    /// The lines that are neither low nor high.
    pub(crate) const fn unknown(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub(crate) const fn known(value: u32) -> Self {
        Self(value as u64)
    }

    /// `lines` at one level, and the rest low.
    pub(crate) const fn all(lines: u32, level: Level) -> Self {
        Self(match level {
            Level::Low => 0,
            Level::High => lines as u64,
            Level::Floating => (lines as u64) << 32,
            Level::Unknown => both_halves(lines),
        })
    }

    /// `lines` as they are here, and the rest low.
    pub(crate) const fn only(self, lines: u32) -> Self {
        Self(self.0 & both_halves(lines))
    }

    /// `lines` as they are in `other`, and the rest as they are here.
    pub(crate) const fn replace(self, lines: u32, other: Self) -> Self {
        self.replace_bits(both_halves(lines), other)
    }

    /// Like [`Word::replace`], with the lines already spread by [`both_halves`].
    pub(crate) const fn replace_bits(self, mask: u64, other: Self) -> Self {
        Self(self.0 ^ (self.0 ^ other.0) & mask)
    }

    /// The same, but with `lines` unknown.
    pub(crate) const fn with_unknown(self, lines: u32) -> Self {
        Self(self.0 | both_halves(lines))
    }

    /// As a CMOS input reads it: a floating line could be anything.
    pub(crate) const fn sensed(self) -> Self {
        self.with_unknown(self.unknown())
    }

    /// Keeps the lines on which both agree, and makes the others unknown.
    pub(crate) const fn merge(self, other: Self) -> Self {
        self.with_unknown(self.differences(other))
    }

    /// The lines whose levels differ.
    pub(crate) const fn differences(self, other: Self) -> u32 {
        let both = self.0 ^ other.0;
        (both | both >> 32) as u32
    }
}

/// The bits of a [`Word`] that hold these lines.
pub(crate) const fn both_halves(lines: u32) -> u64 {
    lines as u64 | (lines as u64) << 32
}

/// The numbers of the lines in a set, lowest first.
pub(crate) fn each_line(mut lines: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (lines != 0).then_some(lines.trailing_zeros())?;
        lines &= lines - 1;
        Some(lowest as usize)
    })
}

impl FromIterator<Level> for Word {
    /// Takes the first 32 levels, line 0 first.
    fn from_iter<I: IntoIterator<Item = Level>>(levels: I) -> Self {
        Self(
            (0..32).zip(levels).fold(0, |word, (line, level)| word | Self::all(1, level).0 << line),
        )
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..32).rev().try_for_each(|line| write!(f, "{}", self.level(line).symbol()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};

    use super::*;

    const LEVELS: &[Level] = &[Level::Low, Level::High, Level::Floating, Level::Unknown];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_word_keeps_every_level(levels in prop::collection::vec(select(LEVELS), 0..=32)) {
            let word: Word = levels.iter().copied().collect();
            let back: Vec<_> = (0..levels.len()).map(|line| word.level(line)).collect();
            prop_assert_eq!(&back, &levels);
            prop_assert_eq!(word.value().is_some(), levels.iter().all(|l| l.value().is_some()));
        }
    }
}
