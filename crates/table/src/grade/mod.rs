//! Playing every possible game against an opponent, and finding the replies to blame.

mod finding;

use std::collections::{BTreeMap, BTreeSet};

pub use finding::{Finding, Flaw};
use game::{Address, Ending, Player, Position, Tile, Tiles, Value};

use crate::{Game, Gap, legal, positions::turns_after};

/// Whatever plays the machine's side. It is cloned wherever the human has a choice.
pub trait Opponent: Clone {
    /// Replies to a position. `human` is the X disc that has just gone down, and is `None` when
    /// the machine opens the game.
    fn answer(&mut self, position: Position, human: Option<Tile>) -> Answer;

    /// If a wheel opens its games: each opening, with the opponent as it stands after that.
    fn spins(&self) -> Vec<(Answer, Self)> {
        Vec::new()
    }
}

/// What an [`Opponent`] did on its turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// The address on all the memory's pins, if it was known.
    pub address: Option<u32>,
    /// The byte that came out, if it was known.
    pub byte: Option<u8>,
    /// The lamp that lit.
    pub tile: Option<Tile>,
    /// How the circuit kept the stored reply from being played, in a sentence.
    pub circuit: Option<String>,
    /// Whether `circuit` says only what was seen, as neither it nor the byte can be blamed.
    pub cause_is_unknown: bool,
}

/// How well a table plays. Greater is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    /// No loss, stall or missed win.
    Perfect,
    /// No loss or stall, but some missed win.
    Unbeaten,
    /// Some loss or stall.
    Faulty,
}

/// The results of every game with one side starting. Games are counted as sequences of moves.
/// The fields are the keys in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    /// Distinct addresses at which the machine had to move.
    pub addresses: usize,
    /// Games that the machine won.
    pub wins: usize,
    /// Games drawn.
    pub draws: usize,
    /// Games that the machine lost.
    pub losses: usize,
    /// Games that ended because the machine made no legal move.
    pub stalls: usize,
    /// Distinct addresses at which a legal reply gave up a forced win.
    pub missed_wins: usize,
}

impl Counts {
    /// How many games there were.
    pub fn games(self) -> usize {
        self.wins + self.draws + self.losses + self.stalls
    }

    /// The verdict on these games.
    pub fn verdict(self) -> Verdict {
        match (self.losses + self.stalls, self.missed_wins) {
            (0, 0) => Verdict::Perfect,
            (0, _) => Verdict::Unbeaten,
            _ => Verdict::Faulty,
        }
    }
}

/// What came of playing every game with one side starting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// That side.
    pub first: Player,
    /// The results.
    pub counts: Counts,
    /// One for each flaw in each position, the gravest and then the shortest first.
    pub findings: Vec<Finding>,
    /// The chance that a game against random moves ends with no loss or stall.
    pub safety: Chance,
}

/// A chance, rounded down to a hundredth of one per cent. It displays as a percentage, without the sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
#[display("{}.{:02}", _0 / 100, _0 % 100)]
pub struct Chance(u32);

impl Chance {
    /// The mean of some chances.
    pub fn mean(all: impl ExactSizeIterator<Item = Self>) -> Self {
        let count = all.len().max(1) as u32;
        Self(all.map(|chance| chance.0).sum::<u32>() / count)
    }
}

/// A number that every game's odds divide: 9!, for the human's choices and a wheel's, times one more choice of up to nine.
const CERTAIN: u64 = 362_880 * 2520;

impl Score {
    /// Plays every game: the human tries every free tile at every turn.
    pub fn of(opponent: impl Opponent, first: Player) -> Self {
        let mut walk = Walk { game: Game { first, ..Game::default() }, odds: 1, ..Walk::default() };
        match first {
            Player::Human => walk.human_turn(&opponent, Position::EMPTY, None),
            Player::Machine => walk.open(opponent),
        }
        let Walk { mut counts, findings, reached, safe, .. } = walk;
        let mut findings: Vec<Finding> = findings.into_values().collect();
        findings.sort_by(Finding::cmp_urgency);
        counts.addresses = reached.len();
        counts.missed_wins = findings.iter().filter(|found| found.kind == Flaw::MissedWin).count();
        Self { first, counts, findings, safety: Chance((safe * 10_000 / CERTAIN) as u32) }
    }
}

/// One turn of the machine in the game being played.
#[derive(Clone)]
struct Turn {
    position: Position,
    answer: Answer,
    /// How many tiles the human had played by then.
    after: usize,
}

#[derive(Default)]
struct Walk {
    game: Game,
    counts: Counts,
    findings: BTreeMap<(Flaw, Address), Finding>,
    reached: BTreeSet<Address>,
    /// One in so many games against random moves is the one being played.
    odds: u64,
    /// The chances of the games that were won or drawn, out of [`CERTAIN`].
    safe: u64,
}

// `blunder` is the latest reply in the game that turned a safe position into a lost one.
impl Walk {
    fn open(&mut self, opponent: impl Opponent) {
        let spins = opponent.spins();
        if spins.is_empty() {
            return self.machine_turn(opponent, Position::EMPTY, None);
        }
        self.odds = spins.len() as u64;
        for (answer, opponent) in spins {
            self.game.opening = answer.tile;
            self.follow(&opponent, Position::EMPTY, answer, None);
        }
    }

    fn human_turn(&mut self, opponent: &impl Opponent, position: Position, blunder: Option<&Turn>) {
        self.odds *= position.free().len() as u64;
        for tile in position.free().iter() {
            let next = position.with(Player::Human, tile);
            self.game.moves.push(tile);
            if !self.ends(next, blunder) {
                self.machine_turn(opponent.clone(), next, blunder);
            }
            self.game.moves.pop();
        }
        self.odds /= position.free().len() as u64;
    }

    fn machine_turn(
        &mut self,
        mut opponent: impl Opponent,
        position: Position,
        blunder: Option<&Turn>,
    ) {
        self.reached.insert(position.address());
        let answer = opponent.answer(position, self.game.moves.last().copied());
        self.follow(&opponent, position, answer, blunder);
    }

    /// Plays the machine's answer, and every game that follows from it.
    fn follow(
        &mut self,
        opponent: &impl Opponent,
        position: Position,
        answer: Answer,
        blunder: Option<&Turn>,
    ) {
        let turn = Turn { position, answer, after: self.game.moves.len() };
        let Some(tile) = legal(position, turn.answer.tile) else {
            self.counts.stalls += 1;
            return self.note(Flaw::Stall, &turn);
        };
        let flaw = Flaw::of(position, Some(tile));
        // A reply that loses a won game has missed the win too.
        if flaw.is_some() && position.value(Player::Machine) > Value::Draw {
            self.note(Flaw::MissedWin, &turn);
        }
        let blunder = if flaw == Some(Flaw::Loss) { Some(&turn) } else { blunder };
        let next = position.with(Player::Machine, tile);
        if !self.ends(next, blunder) {
            self.human_turn(opponent, next, blunder);
        }
    }

    /// Counts the game if it is over.
    fn ends(&mut self, position: Position, blunder: Option<&Turn>) -> bool {
        match position.ending() {
            None => return false,
            Some(Ending::Draw) => self.counts.draws += 1,
            Some(Ending::Won(Player::Machine)) => self.counts.wins += 1,
            Some(Ending::Won(Player::Human)) => {
                self.counts.losses += 1;
                self.note(Flaw::Loss, blunder.expect("the empty board is safe for either side"));
                return true;
            }
        }
        self.safe += CERTAIN / self.odds;
        true
    }

    /// Keeps the shortest game that shows a flaw. Of equals, the first has the lowest tiles.
    fn note(&mut self, kind: Flaw, turn: &Turn) {
        let key = (kind, turn.position.address());
        if self.findings.get(&key).is_none_or(|known| self.game.moves.len() < known.moves.len()) {
            let Game { first, opening, moves } = self.game.clone();
            let Turn { position, answer, after } = turn.clone();
            self.findings
                .insert(key, Finding { kind, first, opening, moves, after, position, answer });
        }
    }
}

/// The verdict on a table, reached sooner than by [`Score::of`]: it stops at a loss or a stall.
pub fn verdict(reply: &impl Fn(Position) -> Option<Tile>, first: Player, wheel: Tiles) -> Verdict {
    let mut waiting = Vec::from_iter(Gap::first_turns(first, wheel).iter().map(|it| it.position));
    let mut verdict = Verdict::Perfect;
    while let Some(position) = waiting.pop() {
        let Some(tile) = reply(position) else { return Verdict::Faulty };
        match Flaw::of(position, Some(tile)) {
            Some(Flaw::Loss | Flaw::Stall) => return Verdict::Faulty,
            Some(Flaw::MissedWin) => verdict = Verdict::Unbeaten,
            None => {}
        }
        waiting.extend(turns_after(position.with(Player::Machine, tile)).map(|(_, turn)| turn));
    }
    verdict
}
