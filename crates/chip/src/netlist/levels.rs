//! The levels on a netlist's nets.

use super::{Net, WORDS, Wire};
use crate::{Level, Word};

/// The level of every net at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Levels(pub(crate) [Word; WORDS]);

impl Levels {
    /// The level of one net.
    #[inline]
    pub fn net(&self, net: Net) -> Level {
        self.0[usize::from(net.word) % WORDS].level(usize::from(net.line))
    }

    /// The level at a pin.
    pub fn wire(&self, wire: Wire) -> Level {
        match wire {
            Wire::Net(net) => self.net(net),
            Wire::Ground => Level::Low,
            Wire::Supply => Level::High,
            Wire::Open => Level::Floating,
        }
    }

    /// The levels of up to 32 nets, the first as line 0.
    #[inline]
    pub fn word(&self, nets: &[Net]) -> Word {
        Word((0..32).zip(nets).fold(0, |word, (line, net)| {
            let source = self.0[usize::from(net.word) % WORDS];
            word | Word(source.0 >> net.line).only(1).0 << line
        }))
    }

    /// What is certain of both: a net that differs is unknown.
    #[must_use]
    pub fn blend(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word].merge(other.0[word])))
    }
}
