//! Ultimate noughts and crosses, with the table's reply beside the search's.

mod board;

mod opinions;

use egui::{Ui, vec2};
use game::{Ending, Player};
use ultimate::Move;

use crate::{
    look::{
        canvas::Canvas,
        controls::{announce, aside, button_if, heading, picker, styled},
        layout::{from_right, is_upright, region, scroll, square_and_rest},
        screen::{is_small, is_touch},
        theme::{Palette, sans, strong},
    },
    model::{
        message::Ultimate,
        ultimate::{Seat, UltimateGame},
    },
    outbox::{Outbox, Sends},
};

const RULES: &str = "Ultimate noughts and crosses is also called Super or Meta tic-tac-toe. The cell that you take \
    names the small board where your opponent must answer. A board that is won or \
    full is closed, and a player sent to one may play in any open board. Three won boards in a line win the game.";

#[derive(Default)]
pub(crate) struct UltimatePage {
    /// The move that is pointed at in the engine's list.
    preview: Option<Move>,
    /// The move that a finger has tapped once, to see where it leads.
    tapped: Option<Move>,
}

impl UltimatePage {
    pub(super) fn show(&mut self, ui: &mut Ui, game: &UltimateGame) {
        let reserve = if is_small(ui) { vec2(290.0, 44.0) } else { vec2(384.0, 400.0) };
        let (square, rest) = square_and_rest(ui, reserve, 260.0);
        let is_below = is_upright(ui.max_rect());
        self.tapped.take_if(|it| game.position().play(*it).is_err());
        let pointed = board::show(ui, square, game, self.preview.or(self.tapped));
        if let Some((next, true)) = pointed {
            self.choose(ui, next, game);
        }
        scroll(&mut region(ui, "side", rest), "side", |ui| {
            self.show_side(ui, game, pointed.map(|(next, _)| next), is_below)
        });
    }

    /// A finger cannot hover, and the cells are small, so its first tap only shows where a move leads.
    fn choose(&mut self, ui: &Ui, next: Move, game: &UltimateGame) {
        let is_playable = game.is_humans_turn() && game.position().play(next).is_ok();
        let is_first_tap = is_touch(ui) && is_playable && self.tapped != Some(next);
        self.tapped = is_first_tap.then_some(next);
        ui.send(if is_first_tap { Ultimate::Cancel } else { Ultimate::Play(next) });
    }

    /// Below the board, the sentence comes first so as to be in view.
    fn show_side(
        &mut self,
        ui: &mut Ui,
        game: &UltimateGame,
        pointed: Option<Move>,
        is_below: bool,
    ) {
        if !is_below {
            show_controls(ui, game);
        }
        let mut text = sentence(game, self.tapped.or(pointed).or(self.preview));
        if self.tapped.is_some() {
            text += " Tap it again to play it.";
        }
        let palette = Palette::of(ui.ctx());
        let ink = if game.refusal.is_some() { palette.lamp } else { palette.text };
        ui.scope(|ui| {
            ui.set_min_height(40.0);
            announce(&styled(ui, text, sans(15.0), ink));
        });
        if is_below {
            show_controls(ui, game);
        }
        let (preview, chosen) = opinions::show(ui, game);
        if !game.wants_view {
            aside(ui, RULES);
        }
        if let Some(next) = chosen {
            self.choose(ui, next, game);
        }
        if std::mem::replace(&mut self.preview, preview) != preview {
            ui.ctx().request_repaint();
        }
    }
}

fn show_controls(ui: &mut Ui, game: &UltimateGame) {
    let position = *game.position();
    let headline = match position.ending() {
        Some(Ending::Won(side)) => format!("{} wins", side.disc()),
        Some(Ending::Draw) => "A draw".to_owned(),
        None => format!("{} to move", position.mover().disc()),
    };
    ui.horizontal(|ui| {
        heading(ui, headline, if ui.available_width() < 320.0 { 14.0 } else { 19.0 });
        ui.spacing_mut().item_spacing.x = 4.0;
        from_right(ui, |ui| {
            let (new, back, gap) = match ui.available_width() {
                ..250.0 => ("New", "Back", 6.0),
                _ => ("New game", "Take back", 14.0),
            };
            let button = |ui: &mut Ui, text: &str, key, is_enabled| {
                button_if(ui, is_enabled, text).on_hover_text(format!("{text} ({key})"))
            };
            button(ui, new, "N", true).sends(Ultimate::NewGame);
            ui.add_space(gap);
            button(ui, back, "←", !game.moves().is_empty()).sends(Ultimate::TakeBack);
            if game.has_no_human() {
                let text = if game.paused { "Run" } else { "Pause" };
                button(ui, text, "Space", position.ending().is_none()).sends(Ultimate::Pause);
            } else {
                button(ui, "Hint", "H", game.is_humans_turn()).sends(Ultimate::Hint);
            }
        });
    });
    ui.horizontal(|ui| {
        let width = (ui.available_width() / 2.0 - 34.0).min(142.0);
        for side in Player::BOTH {
            styled(ui, side.disc(), strong(16.0), Canvas::new(ui).ink(side));
            let (name, current) = (format!("Who plays {}", side.disc()), game.seat(side));
            picker(ui, &name, width, &current.name(), |ui| {
                for seat in Seat::all() {
                    let choice = ui.selectable_label(seat == current, seat.name());
                    choice.sends(Ultimate::SetSeat(side, seat));
                }
            });
        }
    });
    ui.add_space(2.0);
}

pub(crate) fn sentence(game: &UltimateGame, pointed: Option<Move>) -> String {
    let position = game.position();
    let (mover, other) = (position.mover().disc(), position.mover().other().disc());
    if let Some(refusal) = &game.refusal {
        return refusal.clone();
    }
    if let Some((next, after)) = pointed.and_then(|next| Some((next, position.play(next).ok()?))) {
        return match (after.ending(), after.board(next.cell()).ending()) {
            (Some(_), _) => format!("{next} ends the game."),
            (_, Some(_)) => format!(
                "{next} points to board {}, which is closed, so {other} may then play anywhere.",
                next.cell()
            ),
            _ => format!("{next} sends {other} to board {}.", next.cell()),
        };
    }
    match (position.ending(), game.hint(), game.typed, game.given_board()) {
        (Some(Ending::Won(side)), ..) => {
            format!("{} has three small boards in a line.", side.disc())
        }
        (Some(Ending::Draw), ..) => {
            "No move is left, and nobody has three boards in a line.".to_owned()
        }
        (_, Some(hint), ..) => {
            format!("The search suggests {hint}: board {}, cell {}.", hint.board(), hint.cell())
        }
        (_, _, Some(board), _) => format!("Board {board}. Now type the cell, or Escape."),
        _ if game.wants_hint => "Looking for a hint.".to_owned(),
        _ if !game.is_humans_turn() && !game.paused => format!("{mover} is thinking."),
        (.., Some(board)) => format!(
            "{mover} must play in board {board}. The cell names the board where {other} answers."
        ),
        _ => format!(
            "{mover} may play in any open board. The cell names the board where {other} answers. Three boards in a line win."
        ),
    }
}
