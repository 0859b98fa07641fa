//! The simple view: a large board between its trays, and what the EPROM makes of it. The same layout,
//! without the trays, stands in for the bench on a small screen.

use egui::{Rect, Ui, Vec2, pos2};
use game::Player;
use machine::{Hand, Status, Step, wheel_opens};

use super::{Places, address, game_bar, show_machine, show_sentence, tray};
use crate::{
    look::{
        controls::{Icon, IconButton, primary},
        layout::{extend_page, is_stacked, region},
        screen::{control_height, is_small, margin},
    },
    model::{
        Model,
        message::{Play, Transport},
        session::Session,
    },
    outbox::Sends,
    story,
};

/// The heights, at scale 1, of two rows of bits, of a row of values, and of the sentence.
const BITS: f32 = 2.0 * (address::ROW - 8.0) + address::BETWEEN_ROWS;
const VALUES: f32 = 76.0;
const SENTENCE: f32 = 46.0;
const GAP: f32 = 8.0;

/// Lays the machine out to fill `rect`, or to run past its bottom if it must. Returns the places, and
/// the room below the values.
pub(super) fn arrange(rect: Rect, has_trays: bool, foot: f32) -> (Places, Rect) {
    let widened = if has_trays { 1.0 + 2.0 * (tray::WIDTH + tray::GAP) } else { 1.0 };
    let square = |centre: f32, top: f32, side: f32| {
        Rect::from_min_size(pos2(centre - side / 2.0, top).round(), Vec2::splat(side.floor()))
    };
    let is_beside = !is_stacked(rect) && rect.width() > rect.height();
    let (board, info, scale) = if is_beside {
        let side = rect.height().min((rect.width() * 0.6).min(rect.width() - 330.0) / widened);
        let info = rect.with_min_x(rect.left() + side * widened + 2.0 * GAP);
        let scale = (info.width() / 400.0).min(side / 400.0).clamp(1.0, 1.8);
        let height = side.max((BITS + VALUES + SENTENCE + GAP) * scale + foot);
        let top = rect.top() + ((rect.height() - height) / 2.0).max(0.0);
        let board = square(rect.left() + side * widened / 2.0, top, side);
        (board, info.with_min_y(top).with_max_y(top + height), scale)
    } else {
        let scale = (rect.width() / 520.0).clamp(1.0, 1.6);
        let below = (BITS + VALUES + SENTENCE + 2.0 * GAP) * scale + foot;
        let side = (rect.height() - below).max(240.0).min(rect.width() / widened);
        let top = rect.top() + side + GAP * scale;
        let info = rect.with_min_y(top).with_max_y(rect.bottom().max(top + below - GAP * scale));
        (square(rect.center().x, rect.top(), side), info, scale)
    };
    let bits = info.with_max_y(info.top() + BITS * scale);
    let top = bits.bottom() + GAP * scale;
    let spare = info.bottom() - top - SENTENCE * scale - foot;
    let is_grid = spare > 2.2 * VALUES * scale;
    let height = if is_grid {
        spare.min(3.2 * VALUES * scale).max(info.width() / 2.9)
    } else {
        spare.min(1.3 * VALUES * scale).min(info.width() / 3.1)
    };
    let values = info.with_min_y(top).with_max_y(top + height);
    (Places { board, path: None, bits, values, scale }, info.with_min_y(values.bottom() + GAP))
}

/// For the bench on an upright phone: the values stand beside a small board, and the bits go below both.
pub(super) fn arrange_tightly(rect: Rect) -> (Places, Rect) {
    let side = (rect.height() - BITS - GAP).clamp(140.0, rect.width() / 2.1).floor();
    let board = Rect::from_min_size(rect.min, Vec2::splat(side));
    let values = rect.with_min_x(board.right() + GAP).with_max_y(board.bottom());
    let bits = rect.with_min_y(board.bottom() + 4.0).with_max_y(board.bottom() + 4.0 + BITS);
    let below = bits.translate(Vec2::DOWN * (BITS + 4.0));
    (Places { board, path: None, bits, values, scale: 1.0 }, below)
}

pub(crate) fn show(ui: &mut Ui, rect: Rect, model: &Model) {
    let session = &model.workspace().session;
    let rest = game_bar::show_above(ui, rect, model);
    let has_trays = !session.ports().has_buttons;
    let rest = rest.with_max_y(rest.bottom() - margin(ui));
    let (places, below) = arrange(rest, has_trays, control_height(ui) + GAP);
    if has_trays {
        Player::BOTH.into_iter().for_each(|player| tray::show(ui, places.board, player, session));
    }
    show_machine(ui, &places, session);

    let ui = &mut region(ui, "below", below);
    ui.scope(|ui| {
        ui.set_min_height((SENTENCE - GAP) * places.scale);
        show_sentence(ui, sentence(session), 15.0 * places.scale.min(1.4), session);
    });
    ui.horizontal_wrapped(|ui| {
        show_choices(ui, session, model.course.as_ref().is_none_or(|course| course.has_moved()));
        if model.shows_own() && session.now().lookups().is_empty() {
            story::show_button(ui);
        }
    });
    extend_page(ui, ui.min_rect().bottom().max(places.board.bottom()));
}

/// The session's sentence, unless that would be about the cycles, which this view does not explain.
fn sentence(session: &Session) -> String {
    let machine = session.now();
    let is_in_scan =
        machine.is_busy() && session.is_running() && !matches!(machine.last_step(), Step::Disc(..));
    let has_scanned = machine.last_step() == Step::CycleEnd && !session.is_at_opening();
    match machine.status() {
        _ if wheel_opens(machine.circuit()) || session.remark.is_some() => session.sentence(),
        Status::Scanning if is_in_scan => {
            "The discs form an address, and the EPROM is read there.".to_owned()
        }
        Status::LampLit(tile) if is_in_scan => format!("The byte lights lamp {tile}."),
        Status::HumanToMove if has_scanned => {
            "It is your turn, so the EPROM is silent and no lamp is lit.".to_owned()
        }
        _ => session.sentence(),
    }
}

fn show_choices(ui: &mut Ui, session: &Session, may_go_back: bool) {
    let back = IconButton::new(Icon::Step(-1), "Step back", "Step back");
    let turn = session.last_turn().filter(|_| may_go_back && !session.locked);
    let back = ui.add_enabled(turn.is_some(), back).on_hover_text("Back to your last turn");
    back.sends(Transport::Seek(turn.unwrap_or_default()));
    // The keys can still stop the machine, and a link can open it stopped.
    if !session.is_running() && (session.now().is_busy() || session.record().is_in_past()) {
        ui.add(primary(ui, "Go on")).sends(Transport::GoOn);
    }
    if !session.ports().has_buttons {
        let mut is_manual = session.now().hand() == Hand::Manual;
        let tick = ui.checkbox(&mut is_manual, "Place the machine's O myself");
        let tick =
            tick.on_hover_text("The real machine only lights a lamp, and you put its O there");
        tick.sends(Play::SetHand(if is_manual { Hand::Manual } else { Hand::Automatic }));
    }
    if is_small(ui) {
        game_bar::show_first(ui, session);
        game_bar::show_faults(ui, session, ui.max_rect().width());
    }
}
