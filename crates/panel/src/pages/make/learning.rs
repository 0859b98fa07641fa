//! A table by learning: playing against the matchboxes, and training them.

use egui::{DragValue, Ui};
use game::{Ending, Player};
use table::{
    Work,
    learner::{Learner, Method},
};

use super::curve;
use crate::{
    look::{
        controls::{aside, heading, primary, segmented, title},
        layout::spot,
        screen::is_small,
    },
    model::{
        message::Make,
        place::Spot,
        workshop::{OwnTable, matchboxes::Matchboxes},
    },
    outbox::{Outbox, Sends},
    words::{plural, thousands},
};

const RUNS: [u32; 4] = [100, 2_000, 20_000, 200_000];

pub(super) fn headline(boxes: &Matchboxes) -> &'static str {
    match boxes.ending {
        _ if boxes.is_training() => "Training",
        None => "Your turn",
        Some(Ending::Draw) => "A draw",
        Some(Ending::Won(Player::Machine)) => "The matchboxes win",
        Some(_) if boxes.position.ending().is_none() => "The matchboxes resign",
        Some(_) => "You win",
    }
}

pub(super) fn sentence(table: &OwnTable, boxes: &Matchboxes) -> String {
    let Some(learner) = table.learner() else { return String::new() };
    let prunes = learner.method == Method::Prune;
    match (boxes.ending, boxes.opened.last().and_then(|it| it.drawn)) {
            _ if boxes.is_training() => "They are playing against random moves.".to_owned(),
            (None, None) => format!(
                "Put an X on a tile. After {}, their table would lose {}.",
                plural(learner.games() as usize, "game"),
                table.outcome().losing_games
            ),
            (None, Some(tile)) => format!("It opened the box for that board, and drew a bead for tile {tile}."),
            (Some(Ending::Won(Player::Human)), _) if prunes => "It lost, so every bead for its last move is taken away. It will never play that there again.".to_owned(),
            (Some(Ending::Won(Player::Human)), _) => "It lost, so each bead that it drew is taken away.".to_owned(),
            (Some(Ending::Draw), _) if prunes => "A draw changes no beads.".to_owned(),
            (Some(Ending::Draw), _) => "For a draw, each of its moves gets one more bead.".to_owned(),
            _ => format!("It won, so each of its moves gets {}.", if prunes { "one more bead" } else { "three more beads" }),
        }
}

pub(super) fn show(ui: &mut Ui, table: &OwnTable, boxes: &Matchboxes) {
    let Some(learner) = table.learner() else { return };
    show_settings(ui, learner);
    ui.separator();
    let training = ui.horizontal_wrapped(|ui| {
        title(ui, "Train for");
        for games in RUNS {
            ui.button(thousands(games))
                .accessible_name(format!("Train for {} games", thousands(games)))
                .sends(Make::Train(games));
        }
        // On a phone this word would have a line to itself.
        if !is_small(ui) {
            ui.label("games");
        }
        if boxes.is_training() {
            ui.add(primary(ui, "Stop")).sends(Make::Train(0));
        }
    });
    let games = plural(learner.games() as usize, "game");
    let left = plural(table.outcome().losing_games, "losing game");
    heading(ui, format!("After {games}: {left} left"), 16.0);
    curve::show(ui, &boxes.samples);
    spot(ui, Spot::Work, training.response.rect.with_max_y(ui.min_rect().bottom()));
}

/// Another method or seed starts again, since the beads so far came from the old ones.
fn show_settings(ui: &mut Ui, learner: &Learner) {
    let (mut method, mut seed) = (learner.method, learner.seed);
    ui.horizontal_wrapped(|ui| {
        let methods = [(Method::Prune, "Pruning"), (Method::Michie, "Michie's rewards")];
        method = segmented(ui, ("Method", "Changing it starts again"), method, methods)
            .unwrap_or(method);
        aside(ui, "Seed");
        let field = ui.add_enabled(learner.games() == 0, DragValue::new(&mut seed).speed(0.1));
        field
            .accessible_name("Seed")
            .on_hover_text("The same seed gives the same games")
            .on_disabled_hover_text("Start again to change it");
    });
    let about = match learner.method {
        Method::Prune => {
            "A loss takes away every bead for the last move, and a win adds one for each move. An empty box resigns."
        }
        Method::Michie => {
            "As in MENACE, 1961: each move gains three beads for a win or one for a draw, and loses one for a loss."
        }
    };
    aside(ui, about);
    if (method, seed) != (learner.method, learner.seed) {
        ui.send(Make::StartAgain(Work::Learned(Learner::new(method, seed))));
    }
}
