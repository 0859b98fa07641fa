//! One bad reply, and the game that shows it.

use std::cmp::Ordering;

use game::{Player, Position, Tile, Tiles, Value};
use strings::either;

use super::Turn;
use crate::legal;

/// What can be wrong with a reply, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Flaw {
    /// It turns a safe position into a lost one.
    Loss,
    /// It lights no lamp, or the lamp of a taken tile.
    Stall,
    /// It gives up a forced win. A slower win is not a miss.
    MissedWin,
}

impl Flaw {
    /// The gravest flaw in a reply.
    pub fn of(position: Position, tile: Option<Tile>) -> Option<Self> {
        let Some(tile) = legal(position, tile) else { return Some(Self::Stall) };
        let (best, got) =
            (position.value(Player::Machine), position.value_of(Player::Machine, tile));
        match got {
            _ if got.cmp_result(best).is_eq() => None,
            Value::Loss(_) => Some(Self::Loss),
            _ => Some(Self::MissedWin),
        }
    }
}

/// A flawed reply. It displays as sentences that say what happened and what would have been right.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", self.sentences().join(" "))]
pub struct Finding {
    /// What is wrong.
    pub kind: Flaw,
    /// Who starts the game.
    pub first: Player,
    /// The tile on which a wheel opened it, if one did.
    pub opening: Option<Tile>,
    /// The human's tiles in the shortest game that shows it. For a loss they run on to X's win.
    pub moves: Vec<Tile>,
    /// How many of `moves` come before the flawed reply.
    pub after: usize,
    /// The board that the machine had to answer.
    pub position: Position,
    /// The address that was looked up in the chip.
    pub address: u32,
    /// The byte that the EPROM drove, if it was known.
    pub byte: Option<u8>,
    /// The lamp that lit.
    pub tile: Option<Tile>,
    /// The replies that keep the best result that the position allows.
    pub good: Tiles,
    /// Why the circuit, and not the stored byte, is to blame.
    pub circuit: Option<String>,
    /// Whether `circuit` says only what was seen, because the board's address is not the position.
    pub cause_is_unknown: bool,
}

impl Finding {
    pub(super) fn new(
        kind: Flaw,
        (first, opening): (Player, Option<Tile>),
        moves: &[Tile],
        turn: &Turn,
    ) -> Self {
        let Turn { position, answer, after } = turn;
        let keeps = |&tile: &Tile| Flaw::of(*position, Some(tile)).is_none();

        Self {
            kind,
            first,
            opening,
            moves: moves.to_vec(),
            after: *after,
            position: *position,
            address: answer.address.unwrap_or(position.address().value()),
            byte: answer.byte,
            tile: answer.tile,
            good: position.free().iter().filter(keeps).collect(),
            circuit: answer.circuit.clone(),
            cause_is_unknown: answer.cause_is_unknown,
        }
    }

    /// Orders findings with the gravest, and then the shortest, first.
    pub fn cmp_urgency(&self, other: &Self) -> Ordering {
        let key = |found: &Self| (found.kind, found.moves.len(), found.first);
        key(self).cmp(&key(other)).then_with(|| self.moves.cmp(&other.moves))
    }

    /// A few words that name the game, such as `X wins with 1 9 3 6`.
    pub fn title(&self) -> String {
        let moves: Vec<String> = self.moves.iter().map(Tile::to_string).collect();
        let (named, moves) = (format!("X{}", moves.join(",")), moves.join(" "));
        let side = match (self.first, self.opening) {
            (_, Some(tile)) => format!(", opening on {tile}"),
            (Player::Machine, None) => ", machine first".to_owned(),
            (Player::Human, None) => String::new(),
        };
        match self.kind {
            Flaw::Stall if self.moves.is_empty() => "Stalls on its opening move".to_owned(),
            Flaw::Stall => format!("Stalls after {named}{side}"),
            Flaw::Loss => format!("X wins with {moves}{side}"),
            Flaw::MissedWin => format!("Misses a win after {named}{side}"),
        }
    }

    /// What happened, why if the circuit is to blame, and what would have been right.
    pub fn sentences(&self) -> Vec<String> {
        let effect = match (self.kind, self.tile) {
            (_, None) if self.circuit.is_some() => "makes no move".to_owned(),
            (_, None) => "lights no lamp".to_owned(),
            (Flaw::Stall, Some(tile)) => format!("lights tile {tile}, which is taken"),
            (Flaw::Loss, Some(tile)) => format!("plays tile {tile} and lets X force a win"),
            (Flaw::MissedWin, Some(tile)) => format!("plays tile {tile} and gives up a forced win"),
        };
        let mut sentences = match (&self.circuit, self.byte) {
            (Some(circuit), _) => vec![format!("The machine {effect}."), circuit.clone()],
            (None, Some(byte)) => {
                vec![format!("Address {} holds {byte:02X}, which {effect}.", self.address)]
            }
            (None, None) => vec![format!("At address {} the machine {effect}.", self.address)],
        };
        if self.circuit.is_none() || self.cause_is_unknown {
            sentences.push(self.better_reply());
        }
        sentences
    }

    fn better_reply(&self) -> String {
        let tiles = if self.good.len() > 1 && self.good == self.position.free() {
            "Any free tile".to_owned()
        } else {
            format!("Tile {}", either(self.good.iter()))
        };
        match self.position.value(Player::Machine) {
            Value::Win(_) => format!("{tiles} would win."),
            Value::Draw => format!("{tiles} would hold the draw."),
            Value::Loss(_) => "An earlier reply had already let X force a win.".to_owned(),
        }
    }
}
