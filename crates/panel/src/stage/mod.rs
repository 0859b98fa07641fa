//! The first screen: the board, the data path, the address and the controls that step through them.

mod address;
mod board;
mod data_path;
mod game_bar;
mod loaded;
mod transport;

use std::ops::RangeInclusive;

pub(crate) use board::{cell, touch};
use chip::Circuit;
use egui::{Rect, Response, RichText, Ui, Vec2};
use game::{Player, Tile};
pub(crate) use game_bar::{headline, show_fault_count};
use machine::Status;

use crate::{
    look::{
        controls::{WIDE, region, row},
        theme::Palette,
    },
    model::{
        playback::Speed,
        session::{Remark, Session},
    },
};

const BAR: f32 = 46.0;
const SENTENCE: f32 = 54.0;
const TRANSPORT: f32 = 34.0;
/// The board's side when the data path fits beside it, and when only the address does.
const FULL: f32 = 318.0;
const COMPACT: f32 = 148.0;
pub(crate) const LEAST_HEIGHT: f32 = BAR + COMPACT + SENTENCE + TRANSPORT;

/// The tile under the pointer, and the disc too if the pointer is on one of its address lines.
type Pointed = Option<(Tile, Option<Player>)>;

/// What every part of the stage draws from.
struct Scene<'a> {
    circuit: &'a Circuit,
    /// The circuit one step earlier, to show what changed.
    before: &'a Circuit,
    pointed: Pointed,
    /// The O that has landed since the board was last scanned.
    unscanned: Option<Tile>,
    /// Whether each address line stands for a disc.
    has_map: bool,
    /// How much larger than at 1280 × 800 everything is drawn.
    scale: f32,
}

/// Whether the latches have yet to open. An unknown address should not then look like a fault.
fn awaits_first_latch(circuit: &Circuit) -> bool {
    circuit.cycle() < 2 && circuit.netlist().ports().scan.is_some()
}

/// Draws the stage at the top of `rect`, leaving `reserve` below it if it can. Returns its bottom.
pub(crate) fn show(
    ui: &mut Ui,
    rect: Rect,
    reserve: RangeInclusive<f32>,
    session: &mut Session,
    speed: &mut Speed,
) -> f32 {
    let room = |reserve: &f32| rect.height() - reserve - BAR - SENTENCE - TRANSPORT;
    let side = match room(reserve.start()) {
        ..FULL if reserve.start() == reserve.end() => COMPACT,
        // With no room for the data path, a small tab still leaves some for a larger board.
        most if most < FULL || rect.width() < WIDE => most.clamp(COMPACT, 200.0).floor(),
        _ => room(reserve.end()).clamp(FULL, (rect.width() * 0.315).max(336.0)).floor(),
    };
    let rect = rect.with_max_y(rect.top() + BAR + side + SENTENCE + TRANSPORT);
    show_around(ui, rect, session, speed, |ui, rect, session| show_machine(ui, rect, session));
    rect.bottom()
}

/// Draws the game's bar above a view of the machine, and the sentence and the transport below it.
pub(crate) fn show_around(
    ui: &mut Ui,
    rect: Rect,
    session: &mut Session,
    speed: &mut Speed,
    view: impl FnOnce(&mut Ui, Rect, &mut Session),
) {
    let (bar, rest) = rect.split_top_bottom_at_y(rect.top() + BAR);
    let (rest, transport) = rest.split_top_bottom_at_y(rest.bottom() - TRANSPORT);
    let (machine, sentence) = rest.split_top_bottom_at_y(rest.bottom() - SENTENCE);

    game_bar::show(&mut row(ui, "game bar", bar), session);
    view(&mut region(ui, "machine", machine), machine, session);
    transport::show(&mut row(ui, "transport", transport), session, speed);
    show_sentence(&mut row(ui, "sentence", sentence), session);
}

/// The board on its own, to be played on.
/// Returns the tile that is pointed at.
pub(crate) fn show_board(
    ui: &Ui,
    rect: Rect,
    session: &mut Session,
    on_click: impl FnOnce(Tile, &Response, &mut Session),
) -> Option<Tile> {
    let pointed = board::interact(ui, rect, session, on_click);
    board::paint(ui, rect, session.now(), pointed.map(|tile| (tile, None)));
    pointed
}

fn show_machine(ui: &Ui, rect: Rect, session: &mut Session) {
    let board = Rect::from_min_size(rect.min, Vec2::splat(rect.height()));
    let right = rect.with_min_x(board.right() + 26.0);
    let compact = rect.height() < FULL;
    let scale =
        if compact { 1.0 } else { (rect.height() / 370.0).min(right.width() / 820.0).max(1.0) };
    let (path, address) = right.split_top_bottom_at_fraction(if compact { 0.0 } else { 0.5 });

    let has_map = session.socket().has_our_map();
    let tile = board::interact(ui, board, session, touch);
    let lines = address::sense(ui, address, scale, session.now(), has_map);
    let line = lines.iter().find(|(.., response)| response.hovered() || response.has_focus());
    let pointed =
        tile.map(|tile| (tile, None)).or(line.map(|&(player, tile, _)| (tile, Some(player))));
    if let Some(&(player, tile, _)) = lines.iter().find(|(.., response)| response.clicked()) {
        session.flip_lines(1 << game::Address::line(player, tile));
    }

    let (record, before) = (session.record(), session.before());
    let unscanned = match record.now().last_step() {
        machine::Step::Disc(Player::Machine, tile) if session.ports().scan.is_some() => Some(tile),
        _ => None,
    };
    let scene =
        Scene { circuit: record.now().circuit(), before, pointed, unscanned, has_map, scale };
    board::paint(ui, board, record.now(), pointed);
    match session.board().is_built_in() && has_map {
        _ if compact => {}
        true => data_path::paint(ui, path, &scene),
        false => loaded::paint(ui, path, &scene),
    }
    address::paint(ui, address, &scene);
}

fn show_sentence(ui: &mut Ui, session: &Session) {
    let palette = Palette::of(ui.ctx());
    let colour = match &session.remark {
        Some(Remark::Refusal(_)) => palette.lamp,
        Some(Remark::Note(_)) => palette.accent,
        _ if session.now().status() == Status::Stalled => palette.bad,
        _ => palette.text,
    };
    let text = session.sentence();
    // One line in large type if it fits, and otherwise two in small.
    let size = if text.chars().count() as f32 * 9.2 < ui.available_width() { 18.0 } else { 15.0 };
    let response = ui.add(egui::Label::new(RichText::new(text).size(size).color(colour)).wrap());
    ui.ctx()
        .accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
}
