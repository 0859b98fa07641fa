//! A table by learning: playing against the matchboxes, and training them.

use std::time::Duration;

use egui::{DragValue, Rect, RichText, Ui, vec2};
use game::{Dice, Ending, Player, Position, Tile};
use table::{
    Work,
    learner::{Learner, Method, Results},
};
use web_time::Instant;

use super::{
    curve::{self, Sample},
    matchbox::{self, Opened},
};
use crate::{
    look::{
        canvas::Canvas,
        controls::{aside, hotspot, primary, segmented, title},
        discs::tile_rect,
        layout::{Spot, spot},
        screen::is_small,
        theme::{mono, strong},
    },
    model::workshop::Piece,
    request::Request,
    words::{plural, thousands},
};

/// The most time that training takes from one frame, and the most games between looks at the clock.
const BUDGET: Duration = Duration::from_millis(8);
const BATCH: u32 = 250;
const RUNS: [u32; 4] = [100, 2_000, 20_000, 200_000];

#[derive(Default)]
pub(crate) struct Learning {
    first: Player,
    position: Position,
    /// The dice for this game, once it has begun.
    dice: Option<Dice>,
    /// The boxes of this game.
    opened: Vec<Opened>,
    /// How this game ended. To resign is to lose.
    pub(crate) ending: Option<Ending>,
    /// When the boxes last changed, unless that has yet to be drawn.
    changed_at: Option<f64>,
    /// How many games of training are still to be played.
    remaining: u32,
    /// The results since the last sample.
    recent: Results,
    samples: Vec<Sample>,
}

fn learner(piece: &Piece) -> Option<&Learner> {
    if let Work::Learned(learner) = piece.work() { Some(learner) } else { None }
}

impl Learning {
    pub(super) fn first(&self) -> Player {
        self.first
    }

    /// Clears the board. A game that was not finished teaches nothing.
    pub(super) fn restart(&mut self, first: Player, piece: &Piece) {
        (self.position, self.opened, self.ending, self.dice) = Default::default();
        (self.first, self.remaining) = (first, 0);
        if first == Player::Machine {
            self.reply(piece);
        }
    }

    pub(super) fn play(&mut self, tile: Tile, piece: &mut Piece) {
        if self.ending.is_some() || self.remaining > 0 || self.position.at(tile).is_some() {
            return;
        }
        self.position = self.position.with(Player::Human, tile);
        if self.position.ending().is_none() {
            self.reply(piece);
        }
        let has_resigned = self.opened.last().is_some_and(|it| it.drawn.is_none());
        self.ending = self.position.ending().or(has_resigned.then_some(Ending::Won(Player::Human)));
        let Some(ending) = self.ending else { return };
        let draws: Vec<_> =
            self.opened.iter().filter_map(|it| Some((it.position, it.drawn?))).collect();
        piece.teach(|learner| {
            learner.learn(&draws, ending);
            self.opened.iter_mut().for_each(|it| it.after = Some(learner.beads(it.position)));
        });
        self.changed_at = None;
    }

    fn reply(&mut self, piece: &Piece) {
        let (Some(learner), position) = (learner(piece), self.position) else { return };
        let drawn = learner.draw(position, self.dice.get_or_insert_with(|| learner.dice()));
        self.opened.push(Opened { position, before: learner.beads(position), drawn, after: None });
        self.position = drawn.map_or(position, |tile| position.with(Player::Machine, tile));
        self.changed_at = None;
    }

    pub(super) fn headline(&self) -> &'static str {
        match self.ending {
            _ if self.remaining > 0 => "Training",
            None => "Your turn",
            Some(Ending::Draw) => "A draw",
            Some(Ending::Won(Player::Machine)) => "The matchboxes win",
            Some(_) if self.position.ending().is_none() => "The matchboxes resign",
            Some(_) => "You win",
        }
    }

    pub(super) fn sentence(&self, piece: &Piece) -> String {
        let Some(learner) = learner(piece) else { return String::new() };
        let prunes = learner.method == Method::Prune;
        match (self.ending, self.opened.last().and_then(|it| it.drawn)) {
            _ if self.remaining > 0 => "They are playing against random moves.".to_owned(),
            (None, None) => format!(
                "Put an X on a tile. After {}, their table would lose {}.",
                plural(learner.games() as usize, "game"),
                piece.outcome().losing_games
            ),
            (None, Some(tile)) => format!("It opened the box for that board, and drew a bead for tile {tile}."),
            (Some(Ending::Won(Player::Human)), _) if prunes => "It lost, so every bead for its last move is taken away. It will never play that there again.".to_owned(),
            (Some(Ending::Won(Player::Human)), _) => "It lost, so each bead that it drew is taken away.".to_owned(),
            (Some(Ending::Draw), _) if prunes => "A draw changes no beads.".to_owned(),
            (Some(Ending::Draw), _) => "For a draw, each of its moves gets one more bead.".to_owned(),
            _ => format!("It won, so each of its moves gets {}.", if prunes { "one more bead" } else { "three more beads" }),
        }
    }

    /// Returns any tile that was clicked.
    pub(super) fn show_board(&self, ui: &Ui, board: Rect) -> Option<Tile> {
        let (canvas, mut clicked) = (Canvas::new(ui), None);
        canvas.small_board(board, self.position.address(), None);
        let cell = |tile| tile_rect(board, tile, 4.0);
        for tile in Tile::all() {
            let disc =
                self.position.at(tile).map_or("empty".to_owned(), |it| it.disc().to_string());
            let response = hotspot(ui, cell(tile), tile, format!("Tile {tile}: {disc}"));
            canvas.centred(cell(tile).min + vec2(11.0, 12.0), tile, mono(11.0), canvas.faint);
            if response.hovered() || response.has_focus() {
                canvas.ring(cell(tile), cell(tile).width() * 0.14, canvas.accent);
            }
            clicked = clicked.or(response.clicked().then_some(tile));
        }
        for player in Player::BOTH {
            let mut line = self.position.discs(player).line().unwrap_or_default().iter();
            if let (Some(from), Some(to)) = (line.next(), line.next_back()) {
                canvas.strike(
                    [from, to].map(|it| cell(it).center()),
                    board.width() * 0.014,
                    canvas.ink(player),
                );
            }
        }
        clicked
    }

    pub(super) fn show(&mut self, ui: &mut Ui, piece: &mut Piece, requests: &mut Vec<Request>) {
        if self.remaining > 0 {
            piece.teach(|learner| self.train(learner));
            if self.remaining == 0 {
                self.restart(self.first, piece);
            }
            ui.ctx().request_repaint();
        }
        let Some(learner) = learner(piece) else { return };
        let now = ui.input(|input| input.time);
        let age = now - *self.changed_at.get_or_insert(now);
        matchbox::show_row(ui, &self.opened, age as f32);
        show_settings(ui, learner, requests);
        ui.separator();
        let training = ui.horizontal_wrapped(|ui| {
            title(ui, "Train for");
            for games in RUNS {
                if ui
                    .button(thousands(games))
                    .accessible_name(format!("Train for {} games", thousands(games)))
                    .clicked()
                {
                    self.restart(Player::Human, piece);
                    self.remaining = games;
                    ui.ctx().request_repaint();
                }
            }
            // On a phone this word would have a line to itself.
            if !is_small(ui) {
                ui.label("games");
            }
            if self.remaining > 0 && ui.add(primary(ui, "Stop")).clicked() {
                self.remaining = 0;
            }
        });
        let (games, left) = (
            plural(learner.games() as usize, "game"),
            plural(piece.outcome().losing_games, "losing game"),
        );
        ui.label(RichText::new(format!("After {games}: {left} left")).font(strong(16.0)));
        curve::show(ui, &self.samples);
        spot(ui, Spot::Work, training.response.rect.with_max_y(ui.min_rect().bottom()));
    }

    /// Plays for one frame's share of time. Samples grow further apart, as the curve's scale does.
    fn train(&mut self, learner: &mut Learner) {
        let start = Instant::now();
        while self.remaining > 0 && start.elapsed() < BUDGET {
            let sampled = self.samples.last().map_or(0, |it| it.games);
            let due = sampled.saturating_add((sampled / 5).max(25)).saturating_sub(learner.games());
            let games = due.clamp(1, BATCH).min(self.remaining);
            learner.train(games, &mut self.recent);
            self.remaining -= games;
            if games >= due || self.remaining == 0 {
                let (results, losing_games) =
                    (std::mem::take(&mut self.recent), learner.table().losing_games());
                self.samples.push(Sample { games: learner.games(), results, losing_games });
            }
        }
    }

    /// Trains at once, for a lesson's scene.
    pub(crate) fn train_at_once(&mut self, games: u32, piece: &mut Piece) {
        self.remaining = games;
        while self.remaining > 0 {
            piece.teach(|learner| self.train(learner));
        }
    }
}

/// Another method or seed starts again, since the beads so far came from the old ones.
fn show_settings(ui: &mut Ui, learner: &Learner, requests: &mut Vec<Request>) {
    let (mut method, mut seed) = (learner.method, learner.seed);
    ui.horizontal_wrapped(|ui| {
        let methods = [(Method::Prune, "Pruning"), (Method::Michie, "Michie's rewards")];
        method = segmented(ui, ("Method", "Changing it starts again"), method, &methods)
            .unwrap_or(method);
        aside(ui, "Seed");
        let field = ui.add_enabled(learner.games() == 0, DragValue::new(&mut seed).speed(0.1));
        field
            .accessible_name("Seed")
            .on_hover_text("The same seed gives the same games")
            .on_disabled_hover_text("Start again to change it");
    });
    aside(
        ui,
        match learner.method {
            Method::Prune => {
                "A loss takes away every bead for the last move, and a win adds one for each move. An empty box resigns."
            }
            Method::Michie => {
                "As in MENACE, 1961: each move gains three beads for a win or one for a draw, and loses one for a loss."
            }
        },
    );
    if (method, seed) != (learner.method, learner.seed) {
        requests.push(Request::ReplaceWork(Work::Learned(Learner::new(method, seed))));
    }
}
