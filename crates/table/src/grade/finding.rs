//! One bad reply, and the game that shows it.

use std::cmp::Ordering;

use game::{Player, Position, Tile, Tiles, Value};
use itertools::Itertools;
use strings::either;

use super::Answer;
use crate::{Game, legal};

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
    /// What it did there.
    pub answer: Answer,
}

impl Finding {
    /// The address that was looked up in the chip or, if that is not known, the one that the discs form.
    pub fn address(&self) -> u32 {
        self.answer.address.unwrap_or(self.position.address().value())
    }

    /// The shortest game that shows it.
    pub fn game(&self) -> Game {
        Game { first: self.first, opening: self.opening, moves: self.moves.clone() }
    }

    /// The replies that keep the best result that the position allows.
    pub fn good(&self) -> Tiles {
        let position = self.position;
        position.free().iter().filter(|&tile| Flaw::of(position, Some(tile)).is_none()).collect()
    }

    /// Orders findings with the gravest, and then the shortest, first.
    pub fn cmp_urgency(&self, other: &Self) -> Ordering {
        let key = |found: &Self| (found.kind, found.moves.len(), found.first);
        key(self).cmp(&key(other)).then_with(|| self.moves.cmp(&other.moves))
    }

    /// A few words that name the game, such as `X wins with 1 9 3 6`.
    pub fn title(&self) -> String {
        let (named, moves) = (self.moves.iter().join(","), self.moves.iter().join(" "));
        let side = match (self.first, self.opening) {
            (_, Some(tile)) => format!(", opening on {tile}"),
            (Player::Machine, None) => ", machine first".to_owned(),
            (Player::Human, None) => String::new(),
        };
        match self.kind {
            Flaw::Stall if self.moves.is_empty() => "Stalls on its opening move".to_owned(),
            Flaw::Stall => format!("Stalls after X{named}{side}"),
            Flaw::Loss => format!("X wins with {moves}{side}"),
            Flaw::MissedWin => format!("Misses a win after X{named}{side}"),
        }
    }

    /// What happened, why if the circuit is to blame, and what would have been right.
    pub fn sentences(&self) -> Vec<String> {
        let (Answer { byte, tile, circuit, cause_is_unknown, .. }, address) =
            (&self.answer, self.address());
        let effect = match (self.kind, tile) {
            (_, None) if circuit.is_some() => "makes no move".to_owned(),
            (_, None) => "lights no lamp".to_owned(),
            (Flaw::Stall, Some(tile)) => format!("lights tile {tile}, which is taken"),
            (Flaw::Loss, Some(tile)) => format!("plays tile {tile} and lets X force a win"),
            (Flaw::MissedWin, Some(tile)) => format!("plays tile {tile} and gives up a forced win"),
        };
        let mut sentences = match (circuit, byte) {
            (Some(circuit), _) => vec![format!("The machine {effect}."), circuit.clone()],
            (None, Some(byte)) => {
                vec![format!("Address {address} holds {byte:02X}, which {effect}.")]
            }
            (None, None) => vec![format!("At address {address} the machine {effect}.")],
        };
        if circuit.is_none() || *cause_is_unknown {
            sentences.push(self.better_reply());
        }
        sentences
    }

    fn better_reply(&self) -> String {
        let good = self.good();
        let tiles = if good.len() > 1 && good == self.position.free() {
            "Any free tile".to_owned()
        } else {
            format!("Tile {}", either(good.iter()))
        };
        match self.position.value(Player::Machine) {
            Value::Win(_) => format!("{tiles} would win."),
            Value::Draw => format!("{tiles} would hold the draw."),
            Value::Loss(_) => "An earlier reply had already let X force a win.".to_owned(),
        }
    }
}
