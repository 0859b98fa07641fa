//! Playing against the matchboxes, and training them.

use std::time::Duration;

use game::{Dice, Ending, Player, Position, Tile, Tiles};
use table::learner::{Beads, Results};
use web_time::Instant;

use super::OwnTable;

/// The most time that training takes from one frame, and the most games between looks at the clock.
const BUDGET: Duration = Duration::from_millis(5);
const BATCH: u32 = 250;

/// A box that was opened in this game.
pub(crate) struct Opened {
    pub(crate) position: Position,
    pub(crate) before: Beads,
    /// The bead that was drawn, unless the box was empty.
    pub(crate) drawn: Option<Tile>,
    /// Its beads once the game has ended.
    pub(crate) after: Option<Beads>,
}

/// A point on the curve of the training.
pub(crate) struct Sample {
    pub(crate) games: u32,
    /// Of the games since the sample before.
    pub(crate) results: Results,
    pub(crate) losing_games: usize,
}

#[derive(Default)]
pub(crate) struct Matchboxes {
    pub(crate) first: Player,
    pub(crate) position: Position,
    /// The boxes of this game.
    pub(crate) opened: Vec<Opened>,
    /// How this game ended. To resign is to lose.
    pub(crate) ending: Option<Ending>,
    pub(crate) samples: Vec<Sample>,
    /// The dice for this game, once it has begun.
    dice: Option<Dice>,
    /// How many games of training are still to be played.
    remaining: u32,
    /// The results since the last sample.
    recent: Results,
}

impl Matchboxes {
    pub(crate) fn is_training(&self) -> bool {
        self.remaining > 0
    }

    /// Clears the board. A game that was not finished teaches nothing.
    pub(super) fn restart(&mut self, first: Player, table: &OwnTable) {
        self.start_training(0);
        self.first = first;
        if first == Player::Machine {
            self.reply(table);
        }
    }

    pub(super) fn start_training(&mut self, games: u32) {
        (self.position, self.opened, self.ending, self.dice) = Default::default();
        (self.first, self.remaining) = (Player::Human, games);
    }

    pub(super) fn play(&mut self, tile: Tile, table: &mut OwnTable) {
        if self.ending.is_some() || self.remaining > 0 || self.position.at(tile).is_some() {
            return;
        }
        self.position = self.position.with(Player::Human, tile);
        if self.position.ending().is_none() {
            self.reply(table);
        }
        let has_resigned = self.opened.last().is_some_and(|last| last.drawn.is_none());
        self.ending = self.position.ending().or(has_resigned.then_some(Ending::Won(Player::Human)));
        let Some(ending) = self.ending else { return };
        let draws: Vec<_> = self
            .opened
            .iter()
            .filter_map(|opened| Some((opened.position, opened.drawn?)))
            .collect();
        table.teach(|learner| {
            learner.learn(&draws, ending);
            for opened in &mut self.opened {
                opened.after = Some(learner.beads(opened.position));
            }
        });
    }

    fn reply(&mut self, table: &OwnTable) {
        let (Some(learner), position) = (table.learner(), self.position) else { return };
        let drawn = learner.draw(position, self.dice.get_or_insert_with(|| learner.dice()));
        self.opened.push(Opened { position, before: learner.beads(position), drawn, after: None });
        self.position = drawn.map_or(position, |tile| position.with(Player::Machine, tile));
    }

    /// Plays for one frame's share of time. Samples grow further apart, as the curve's scale does.
    pub(super) fn train(&mut self, table: &mut OwnTable) {
        let start = Instant::now();
        while self.remaining > 0 && start.elapsed() < BUDGET {
            table.teach(|learner| {
                let played = self.recent.won + self.recent.drawn + self.recent.lost;
                let sampled = learner.games().saturating_sub(played);
                let due = (sampled / 5).max(25).saturating_sub(played);
                let games = due.clamp(1, BATCH).min(self.remaining);
                learner.train(games, &mut self.recent);
                self.remaining -= games;
                if games >= due || self.remaining == 0 {
                    let (results, losing_games) = (
                        std::mem::take(&mut self.recent),
                        learner.table(Tiles::NONE).losing_games(Tiles::NONE),
                    );
                    self.samples.push(Sample { games: learner.games(), results, losing_games });
                }
            });
        }
    }
}
