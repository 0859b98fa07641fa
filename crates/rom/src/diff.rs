//! The bytes in which two images differ, read as positions and moves.

use std::{cmp::Ordering, fmt};

use game::{Address, Player, Position, Tile, Value};

use crate::grade::{Flaw, Grade, Table, legal};

/// What a changed byte does to the second image's play, the most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Worse => "worse",
            Self::Better => "better",
            Self::EquallyGood => "equally-good",
            Self::NeverReached => "never-reached",
        })
    }
}

/// What one image holds at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Change {
    /// The address.
    pub address: Address,
    /// The first image's entry.
    pub a: Entry,
    /// The second image's entry.
    pub b: Entry,
    /// How `b` compares with `a`, or with best play if only the second image's games come here.
    pub effect: Effect,
}

/// Every byte that differs, in order of address.
pub fn compare(a: Table<'_>, b: Table<'_>) -> Vec<Change> {
    let (entry_a, entry_b) = (entries(a), entries(b));
    Address::all()
        .filter(|&address| a.byte(address) != b.byte(address))
        .map(|address| {
            let (a, b) = (entry_a(address), entry_b(address));
            Change { address, a, b, effect: effect(address.position(), a, b) }
        })
        .collect()
}

fn entries(table: Table<'_>) -> impl Fn(Address) -> Entry {
    let reached = Player::BOTH.map(|first| Grade::of(table, first).reached);
    move |address| {
        let byte = table.byte(address);
        let tile = table.encoding().decode(byte);
        let turn = address.position().filter(|position| position.starter().is_some());
        Entry {
            byte,
            tile,
            value: turn.and_then(|at| Some(at.value_of(Player::Machine, legal(at, tile)?))),
            reached: reached.iter().any(|side| side.binary_search(&address).is_ok()),
        }
    }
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
