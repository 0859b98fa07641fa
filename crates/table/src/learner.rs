//! Matchboxes that learn, after Donald Michie's MENACE of 1961.
//!
//! The learner knows which moves are legal and how each game ended, and nothing else. It never
//! asks the solver.

use std::{collections::BTreeMap, str::FromStr};

use game::{Address, Dice, Ending, Player, Position, Tile, Tiles};
use strings::ParseError;

use crate::Table;

/// How many beads a box holds for each tile.
pub type Beads = [u32; 9];

/// What is done with the beads after a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Method {
    /// A loss removes every bead for the last move, and a win adds one for each move.
    #[default]
    Prune,
    /// For each move: three more beads for a win, one more for a draw, and one fewer for a loss.
    Michie,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Prune, Self::Michie];
}

impl FromStr for Method {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::find(text, "a method", Self::ALL)
    }
}

/// One bead that was drawn: its box, and its tile.
pub type Draw = (Position, Tile);

/// How some games ended, for the machine. To resign is to lose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Results {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

/// A matchbox for each position that it has met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Learner {
    /// How it learns.
    pub method: Method,
    /// With the count of games, this settles every chance in the next.
    pub seed: u32,
    /// How many games it has played.
    pub games: u32,
    /// The beads in each box that it has opened.
    pub boxes: BTreeMap<Address, Beads>,
}

impl Default for Learner {
    fn default() -> Self {
        Self::new(Method::default(), 1)
    }
}

impl Learner {
    /// One that has played no games.
    pub fn new(method: Method, seed: u32) -> Self {
        Self { method, seed, games: 0, boxes: BTreeMap::new() }
    }

    /// How many games it has learnt from.
    pub fn games(&self) -> u32 {
        self.games
    }

    /// The dice for its next game.
    pub fn dice(&self) -> Dice {
        Dice::new(u64::from(self.seed) << 32 | u64::from(self.games))
    }

    /// The beads in a position's box.
    pub fn beads(&self, position: Position) -> Beads {
        self.boxes.get(&position.address()).copied().unwrap_or_else(|| new_box(position))
    }

    /// Draws a bead. If the box is empty, it resigns.
    pub fn draw(&self, position: Position, dice: &mut Dice) -> Option<Tile> {
        let beads = self.beads(position).map(|count| count as usize);
        let total = beads.iter().fold(0_usize, |sum, &count| sum.saturating_add(count));
        let mut bead = dice.below(Some(total).filter(|&total| total > 0)?);
        Tile::all().find(|tile| {
            let is_here = bead < beads[tile.index()];
            bead = bead.saturating_sub(beads[tile.index()]);
            is_here
        })
    }

    /// Gives and takes beads for the moves of a game that has ended.
    pub fn learn(&mut self, draws: &[Draw], ending: Ending) {
        self.games = self.games.saturating_add(1);
        for (index, &(position, tile)) in draws.iter().enumerate() {
            let beads = self.boxes.entry(position.address()).or_insert_with(|| new_box(position));
            let count = &mut beads[tile.index()];
            *count = match (self.method, ending) {
                (Method::Prune, Ending::Won(Player::Machine)) => count.saturating_add(1),
                (Method::Prune, Ending::Won(Player::Human)) if index + 1 == draws.len() => 0,
                (Method::Prune, _) => *count,
                (Method::Michie, Ending::Won(Player::Machine)) => count.saturating_add(3),
                (Method::Michie, Ending::Draw) => count.saturating_add(1),
                (Method::Michie, Ending::Won(Player::Human)) => count.saturating_sub(1),
            };
            // With nothing in its first box it would resign every such game, and never learn again.
            if index == 0 && *beads == Beads::default() {
                *beads = new_box(position);
            }
        }
    }

    /// Plays against an opponent who moves at random. The sides take turns to start.
    pub fn train(&mut self, games: u32, results: &mut Results) {
        let mut draws = Vec::new();
        for _ in 0..games {
            let (mut dice, mut position) = (self.dice(), Position::EMPTY);
            let mut mover = Player::BOTH[self.games as usize % 2];
            draws.clear();
            while position.ending().is_none() {
                let tile = match mover {
                    Player::Human => position.free().iter().nth(dice.below(position.free().len())),
                    Player::Machine => {
                        self.draw(position, &mut dice).inspect(|&it| draws.push((position, it)))
                    }
                };
                let Some(tile) = tile else { break };
                (position, mover) = (position.with(mover, tile), mover.other());
            }
            let ending = position.ending().unwrap_or(Ending::Won(Player::Human));
            *match ending {
                Ending::Won(Player::Machine) => &mut results.won,
                Ending::Draw => &mut results.drawn,
                Ending::Won(Player::Human) => &mut results.lost,
            } += 1;
            self.learn(&draws, ending);
        }
    }

    /// The commonest bead of each box that play can reach. Of equals, it takes the lowest tile.
    pub fn table(&self, wheel: Tiles) -> Table {
        Table::reached(wheel, |position| {
            let beads = self.beads(position);
            position.free().iter().rev().max_by_key(|tile| beads[tile.index()])
        })
    }
}

/// A box for the first move has four beads for each free tile, and later ones have three, two and one.
fn new_box(position: Position) -> Beads {
    let count = 4 - position.discs(Player::Machine).len().min(3) as u32;
    let mut beads = Beads::default();
    position.free().iter().for_each(|tile| beads[tile.index()] = count);
    beads
}
