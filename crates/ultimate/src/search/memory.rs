//! The transposition table: what is known of positions already searched.

use super::score::Finding;
use crate::{Move, Position, random::mix};

/// 32 MiB.
const MAX_SLOTS: u64 = 1 << 21;
const MIN_SLOTS: u64 = 1 << 12;

/// A 64-bit hash of all that bears on the rest of the game.
pub(super) fn key(position: &Position) -> u64 {
    // The discs in a closed board no longer matter, and leaving them out finds more transpositions.
    let board = |board: usize| {
        let discs = u64::from(position.discs[0][board]) << 9 | u64::from(position.discs[1][board]);
        discs * u64::from(!position.closed >> board & 1)
    };
    let row = |first| board(first) << 36 | board(first + 1) << 18 | board(first + 2);
    let large = [position.won[0], position.won[1], position.closed, position.playable]
        .into_iter()
        .fold(position.side() as u64, |word, set| word << 9 | u64::from(set));
    mix(mix(mix(mix(row(0)) ^ row(3)) ^ row(6)) ^ large)
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Wins and losses are counted from the position itself.
    pub(super) finding: Finding,
    pub(super) best: Move,
    pub(super) depth: u8,
    /// The true worth is at least the points found. With `at_most`, it is exactly that.
    pub(super) at_least: bool,
    pub(super) at_most: bool,
}

/// Each slot is a key and a packed [`Entry`]. Plain zeroed words cost nothing until they are
/// touched, which keeps start-up quick.
pub(super) struct Memory(Vec<[u64; 2]>);

impl Memory {
    pub(super) fn for_nodes(nodes: u64) -> Self {
        // Most nodes are leaves, which are not stored.
        let slots = (nodes / 4).clamp(MIN_SLOTS, MAX_SLOTS).next_power_of_two();
        Self(vec![[0; 2]; slots as usize])
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let [stored, word] = self.0[self.slot(key)];
        let [low, high, best, depth, at_least, at_most, cannot_lose, cannot_win] =
            word.to_le_bytes();
        (stored == key).then(|| Entry {
            finding: Finding {
                points: i16::from_le_bytes([low, high]).into(),
                cannot_lose: cannot_lose != 0,
                cannot_win: cannot_win != 0,
            },
            best: Move::from_code(best),
            depth,
            at_least: at_least != 0,
            at_most: at_most != 0,
        })
    }

    pub(super) fn put(&mut self, key: u64, entry: Entry) {
        let [low, high] = (entry.finding.points as i16).to_le_bytes();
        let word = u64::from_le_bytes([
            low,
            high,
            entry.best.code(),
            entry.depth,
            entry.at_least.into(),
            entry.at_most.into(),
            entry.finding.cannot_lose.into(),
            entry.finding.cannot_win.into(),
        ]);
        let slot = self.slot(key);
        self.0[slot] = [key, word];
    }
}
