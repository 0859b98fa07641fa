//! The board and nothing else, for a class that has yet to guess how the machine chooses.

use egui::{Rect, Ui, Vec2};

use super::{game_bar, headline, show_board, touch};
use crate::{
    look::{
        controls::heading,
        layout::{from_right, row},
        screen::{is_small, margin},
    },
    model::{
        message::{Message, Play},
        session::Session,
    },
    outbox::Sends,
};

pub(crate) fn show(ui: &mut Ui, rect: Rect, session: &Session) {
    let rect = rect.shrink2(Vec2::X * margin(ui));
    let (bar, rest) = rect.split_top_bottom_at_y(rect.top() + game_bar::height(ui));
    let top = &mut row(ui, "board alone", bar);
    heading(top, headline(session.now()), if is_small(ui) { 16.0 } else { 22.0 });
    from_right(top, |ui| {
        ui.button("Look inside").sends_once(Message::ShowBoardAlone(false));
        ui.button("New game").sends_once(Play::NewGame);
        if !is_small(ui) {
            game_bar::show_first(ui, session);
        }
    });
    let side = rest.width().min(rest.height() - margin(ui)).floor();
    let board = Rect::from_center_size(rest.center(), Vec2::splat(side));
    show_board(ui, board, session, touch);
}
