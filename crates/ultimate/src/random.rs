//! The `random` player.

use crate::{Move, Position};

/// Plays any legal move with equal chance. The same seed gives the same moves on every platform.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// A player with this seed.
    pub const fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    /// A legal move, or `None` if the game is over.
    pub fn choose(&mut self, position: &Position) -> Option<Move> {
        self.0 = self.0.wrapping_add(1);
        let place = mix(self.0).checked_rem(position.moves().count() as u64)?;
        position.moves().nth(place as usize)
    }
}

pub(crate) const fn mix(n: u64) -> u64 {
    game::Dice::mix(n)
}
