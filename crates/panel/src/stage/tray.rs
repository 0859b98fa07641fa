//! The discs that are not on the board. One can be dragged to a tile, or tapped and then the tile.

use egui::{CursorIcon, LayerId, Order, Pos2, Rect, Role, Sense, Ui, Vec2, vec2};
use game::{Player, Tile};
use machine::{Hand, Status};

use crate::{
    look::{board::cell, canvas::Canvas, controls::named, screen::worded},
    model::{
        message::Play,
        session::{Remark, Session},
    },
    outbox::Outbox,
};

/// How many discs each side has.
const DISCS: usize = 5;
/// A tray's width, and its distance from the board, as parts of the board's width.
pub(super) const WIDTH: f32 = 0.13;
pub(super) const GAP: f32 = 0.02;

/// Whose disc the user may put down now.
fn wanted(session: &Session) -> Option<Player> {
    let machine = session.now();
    match machine.status() {
        Status::LampLit(_) if machine.hand() == Hand::Manual => Some(Player::Machine),
        Status::HumanToMove => Some(Player::Human),
        _ => None,
    }
}

pub(super) fn show(ui: &Ui, board: Rect, player: Player, session: &Session) {
    let way = if player == Player::Human { Vec2::LEFT } else { Vec2::RIGHT };
    let centre = board.center() + way * board.width() * (0.5 + GAP + WIDTH / 2.0);
    let rect = Rect::from_center_size(centre, board.size() * vec2(WIDTH, 0.88));
    let (canvas, disc) = (Canvas::new(ui), player.disc());
    let left = DISCS.saturating_sub(session.now().discs().discs(player).len());
    let is_wanted = wanted(session) == Some(player);
    let response =
        ui.interact(rect, ui.scope_id().with(("tray", disc)), Sense::CLICK | Sense::DRAG);
    let response = named(response, Role::Button, format!("Tray of {disc} discs: {left} left"));
    let advice = match (player, is_wanted) {
        (Player::Human, true) => "Now click a free tile, to put your X there.",
        (Player::Machine, true) => "Now click the lit tile, to put the machine's O there.",
        (Player::Machine, _) if session.now().hand() == Hand::Automatic => {
            "The machine's O is put down for you, unless you tick the box to do that yourself."
        }
        _ => "That disc cannot be played now.",
    };
    let advice = worded(ui, advice);
    if response.clicked() || response.drag_started() && !is_wanted {
        ui.send(Play::Note(advice.clone()));
    }
    let is_lifted = is_wanted && session.remark == Some(Remark::Note(advice));
    let pointer = response.interact_pointer_pos().filter(|_| is_wanted);
    let target = pointer.and_then(|at| Tile::all().find(|&tile| cell(board, tile).contains(at)));
    let carried = pointer.filter(|_| response.dragged());

    let rim = if is_wanted { canvas.accent } else { canvas.line };
    canvas.plate(rect, rect.width() / 2.0, canvas.card, rim);
    let radius = rect.width() * 0.4;
    let pitch = ((rect.height() - rect.width()) / (DISCS - 1) as f32).min(rect.width() * 1.4);
    for place in 0..DISCS {
        let centre = rect.center() + Vec2::UP * pitch * (place as f32 - 2.0);
        canvas.painter.circle_filled(centre, radius * 0.9, canvas.page);
        let is_top = place + 1 == left;
        if place < left && !(is_top && carried.is_some()) {
            let lift = if is_top && is_lifted { 1.25 } else { 1.0 };
            paint_disc(&canvas, centre, radius * lift, player);
        }
    }
    if let Some(at) = carried {
        let mut canvas = canvas;
        canvas.painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, response.id));
        if let Some(tile) = target {
            canvas.ring(cell(board, tile), board.width() * 0.03, canvas.accent);
        }
        paint_disc(&canvas, at, board.width() * 0.1, player);
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    } else if let Some(tile) = target.filter(|_| response.drag_stopped()) {
        ui.send(Play::Touch(tile));
    } else if is_wanted {
        response.on_hover_cursor(CursorIcon::Grab);
    }
}

fn paint_disc(canvas: &Canvas, centre: Pos2, radius: f32, player: Player) {
    canvas.blank_disc(centre, radius, canvas.faint);
    canvas.mark(centre, radius * 0.62, player, canvas.ink(player));
}
