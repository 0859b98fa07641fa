//! The bytes in which two images differ, read as positions and moves.

use std::{cmp::Ordering, collections::HashMap};

use game::{Player, Position, Tile, Value};
use table::{Gap, grade::Flaw, legal};

use crate::StoredTable;

/// What a changed byte does to the second image's play, the most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Effect {
    /// The result falls, in the order win, draw, loss, stall.
    Worse,
    /// The result rises.
    Better,
    /// The result is the same, though it may come sooner or later.
    EquallyGood,
    /// No game against the second image looks the byte up.
    NeverReached,
}

impl Effect {
    /// Every effect, the most serious first.
    pub const ALL: [Self; 4] = [Self::Worse, Self::Better, Self::EquallyGood, Self::NeverReached];
}

/// What one image holds at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The byte.
    pub byte: u8,
    /// The tile that it names, free or not.
    pub tile: Option<Tile>,
    /// What playing it brings the machine. `None` means that it cannot be played there.
    pub value: Option<Value>,
    /// Whether some game against this image looks it up.
    pub reached: bool,
}

/// One address at which two images differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// The address in the chip.
    pub address: usize,
    /// The discs that form it, if any do.
    pub position: Option<Position>,
    /// The first image's entry.
    pub a: Entry,
    /// The second image's entry.
    pub b: Entry,
    /// How `b` compares with `a`, or with best play if only the second image's games come here.
    pub effect: Effect,
}

impl StoredTable<'_> {
    /// The addresses that some game looks up, each with its position.
    fn reached(self, length: usize) -> HashMap<usize, Position> {
        let mut reached = HashMap::new();
        for start in (0..length).step_by(self.layout.size()) {
            let address = |position| Some(start + self.layout.place(position)? as usize);
            let reply =
                |position| legal(position, self.layout.tile(self.image.byte(address(position)?)));
            let mut turns = table::walk(self.layout.wheel(), reply);
            // Of the positions that share an address, one with no legal reply says most.
            turns.sort_by_key(|(_, tile)| tile.is_none());
            for (Gap { position, .. }, _) in turns {
                reached.extend(address(position).map(|address| (address, position)));
            }
        }
        reached
    }

    fn compared(self, address: usize, position: Option<Position>, reached: bool) -> Entry {
        let byte = self.image.byte(address);
        let (tile, turn) = (self.layout.tile(byte), position.filter(|it| it.starter().is_some()));
        let value = turn.and_then(|turn| Some(turn.value_of(Player::Machine, legal(turn, tile)?)));
        Entry { byte, tile, value, reached }
    }
}

/// Every byte that differs, in order of address. An image that is larger than its layout is read as
/// several such chips, and the shorter image is taken to end in erased bytes.
pub fn compare(a: StoredTable<'_>, b: StoredTable<'_>) -> Vec<Change> {
    let (length, layout) = (a.image.size().max(b.image.size()), b.layout);
    let (reached_by_a, reached_by_b) = (a.reached(length), b.reached(length));
    let change = |address: usize| {
        let known = reached_by_b.get(&address).or(reached_by_a.get(&address));
        let position = known.copied().or_else(|| layout.position_at(address % layout.size()));
        let a = a.compared(address, position, reached_by_a.contains_key(&address));
        let b = b.compared(address, position, reached_by_b.contains_key(&address));
        Change { address, position, a, b, effect: effect(position, a, b) }
    };
    (0..length)
        .filter(|&address| a.image.byte(address) != b.image.byte(address))
        .map(change)
        .collect()
}

fn effect(position: Option<Position>, a: Entry, b: Entry) -> Effect {
    let Some(position) = position.filter(|_| b.reached) else { return Effect::NeverReached };
    let change = match (a.value, b.value) {
        // The first image never needed this byte, so what it holds here is no yardstick.
        _ if !a.reached => Flaw::of(position, b.tile).map_or(Ordering::Equal, |_| Ordering::Less),
        (Some(a), Some(b)) => b.cmp_result(a),
        (a, b) => b.is_some().cmp(&a.is_some()),
    };
    match change {
        Ordering::Less => Effect::Worse,
        Ordering::Equal => Effect::EquallyGood,
        Ordering::Greater => Effect::Better,
    }
}
