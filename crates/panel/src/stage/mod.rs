//! The bench: the board, the data path, the address and the controls that step through them.

mod address;
mod board;
mod data_path;
mod game_bar;
mod loaded;
mod readout;
pub(crate) mod simple;
mod transport;
mod tray;

use std::ops::RangeInclusive;

use machine::Setup;

pub(crate) use board::{cell, touch};
use chip::Circuit;
use egui::{Label, Pos2, Rect, Response, RichText, Ui, Vec2};
use game::{Player, Tile};
pub(crate) use game_bar::{headline, show_fault_count};
use machine::Status;

use crate::{
    look::{
        controls::{announce, is_pointed},
        layout::{Spot, extend_page, is_stacked, region, row, spot},
        screen::{WIDE, control_height, is_small},
        theme::Palette,
    },
    model::{
        playback::Speed,
        session::{Remark, Session},
        settings::View,
    },
    request::Request,
};

const SENTENCE: f32 = 54.0;
/// The board's side when the data path fits beside it, and when only the address does.
const FULL: f32 = 318.0;
const COMPACT: f32 = 148.0;
/// The height of the data path when it has a row of its own.
const PATH: f32 = 200.0;

/// The tile under the pointer, and the disc too if the pointer is on one of its address lines.
type Pointed = Option<(Tile, Option<Player>)>;

/// Where the parts of the machine are drawn.
struct Places {
    board: Rect,
    path: Option<Rect>,
    bits: Rect,
    values: Rect,
    scale: f32,
}

/// What the controls around the machine can change, besides the machine.
pub(crate) struct Controls<'a> {
    /// The view that this is, if the user may choose the other.
    pub(crate) view: Option<View>,
    pub(crate) speed: &'a mut Speed,
    pub(crate) requests: &'a mut Vec<Request>,
}

/// What every part of the stage draws from.
#[derive(Clone, Copy)]
struct Scene<'a> {
    setup: &'a Setup,
    circuit: &'a Circuit,
    /// The circuit one step earlier, to show what changed.
    before: &'a Circuit,
    pointed: Pointed,
    /// The O that has landed since the board was last scanned.
    unscanned: Option<Tile>,
    /// Whether the last scan is done with: the game has yet to begin, or an X has just landed.
    awaits_scan: bool,
    /// Whether each address line stands for a disc.
    has_map: bool,
    /// How much larger than at 1280 × 800 everything is drawn.
    scale: f32,
}

/// Whether the latches have yet to open. An unknown address should not then look like a fault.
fn awaits_first_latch(circuit: &Circuit) -> bool {
    circuit.cycle() < 2 && circuit.netlist().ports().scan.is_some()
}

fn transport_height(ui: &Ui) -> f32 {
    control_height(ui) + 6.0
}

/// The height of all that is around the view of the machine.
fn frame_height(ui: &Ui) -> f32 {
    game_bar::height(ui) + SENTENCE + transport_height(ui)
}

pub(crate) fn least_height(ui: &Ui) -> f32 {
    frame_height(ui) + COMPACT
}

/// Draws the bench at the top of `rect`, leaving `reserve` below it if it can. Returns its bottom.
pub(crate) fn show(
    ui: &mut Ui,
    rect: Rect,
    reserve: RangeInclusive<f32>,
    session: &mut Session,
    controls: &mut Controls<'_>,
) -> f32 {
    let room = |reserve: &f32| rect.height() - reserve - frame_height(ui);
    let upright = (rect.width() * 0.46).floor();
    let height = match room(reserve.start()) {
        _ if is_small(ui) => rect.height() - game_bar::height(ui),
        most if rect.width() < WIDE && most > upright + PATH => upright + PATH,
        ..FULL if reserve.start() == reserve.end() => COMPACT,
        // With no room for the data path, a small tab still leaves some for a larger board.
        most if most < FULL || rect.width() < WIDE => most.clamp(COMPACT, 300.0).floor(),
        _ => room(reserve.end())
            .clamp(FULL, (rect.width() - 790.0).clamp(336.0, rect.width() * 0.37))
            .floor(),
    };
    let mut board_bottom = 0.0;
    let bottom = show_around(
        ui,
        rect.with_max_y(rect.top() + height + frame_height(ui)),
        session,
        controls,
        |ui, area, session| {
            let (places, corner) = if is_small(ui) {
                let area = area.with_max_y(rect.bottom());
                let (places, below) = match is_stacked(area) {
                    true => simple::arrange_tightly(area),
                    false => simple::arrange(area, false, transport_height(ui)),
                };
                (places, below.min)
            } else {
                (arrange(area), area.left_bottom())
            };
            show_machine(ui, &places, session);
            board_bottom = places.board.bottom();
            corner
        },
    );
    bottom.max(board_bottom)
}

/// The bench: the board at the left, and the data path above the address. On an upright screen the
/// data path goes below both.
fn arrange(rect: Rect) -> Places {
    let is_upright = rect.width() < WIDE && rect.height() > FULL;
    let side = rect.height() - if is_upright { PATH } else { 0.0 };
    let board = Rect::from_min_size(rect.min, Vec2::splat(side));
    let right = rect.with_min_x(board.right() + 26.0).with_max_y(board.bottom());
    let has_path = side >= FULL && !is_upright;
    let scale = if has_path { (side / 370.0).min(right.width() / 820.0).max(1.0) } else { 1.0 };
    let (path, rest) = right.split_top_bottom_at_fraction(if has_path { 0.5 } else { 0.0 });
    let rows = if rest.height() > 220.0 && right.width() < 700.0 { 2.0 } else { 1.0 };
    let bits = rest.with_max_y(rest.top() + address::ROW * scale * rows);
    let own_row = rect.with_min_y(board.bottom() + 14.0).with_min_x(rect.left() + 26.0);
    let path = if is_upright { Some(own_row) } else { has_path.then_some(path) };
    Places { board, path, bits, values: rest.with_min_y(bits.bottom() + 6.0 * scale), scale }
}

/// Draws the game's bar above a view of the machine, and the sentence and the transport below it. The
/// view returns the top left corner for those, and this returns the bottom of it all.
pub(crate) fn show_around(
    ui: &mut Ui,
    rect: Rect,
    session: &mut Session,
    controls: &mut Controls<'_>,
    view: impl FnOnce(&mut Ui, Rect, &mut Session) -> Pos2,
) -> f32 {
    let (bar, rest) = rect.split_top_bottom_at_y(rect.top() + game_bar::height(ui));
    game_bar::show(&mut row(ui, "game bar", bar), session, controls.view, controls.requests);
    let machine = rest.with_max_y(rest.bottom() - transport_height(ui) - SENTENCE);
    let rest =
        Rect::from_min_max(view(&mut region(ui, "machine", machine), machine, session), rest.max);
    if is_small(ui) {
        let ui = &mut region(
            ui,
            "transport",
            rest.translate(Vec2::DOWN * 4.0).with_max_y(rest.top() + 400.0),
        );
        let steps =
            ui.horizontal(|ui| transport::show_steps(ui, session, *controls.speed)).response.rect;
        show_sentence(ui, session.sentence(), 15.0, session);
        let choices = ui.horizontal_wrapped(|ui| {
            game_bar::show_first(ui, session);
            game_bar::show_board(ui, session);
            transport::show_speed(ui, session, controls.speed);
            game_bar::show_faults(ui, session);
        });
        spot(ui, Spot::Transport, steps);
        spot(ui, Spot::Switches, choices.response.rect);
        return extend_page(ui, ui.min_rect().bottom());
    }
    let (sentence, transport) = rest.split_top_bottom_at_y(rest.top() + SENTENCE);
    transport::show(&mut row(ui, "transport", transport), session, controls.speed);
    // One line in large type if it fits, and otherwise two in small.
    let text = session.sentence();
    let size = if text.chars().count() as f32 * 9.2 < sentence.width() { 18.0 } else { 15.0 };
    show_sentence(&mut row(ui, "sentence", sentence), text, size, session);
    rect.bottom()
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

fn show_machine(ui: &Ui, places: &Places, session: &mut Session) {
    let (has_map, is_pattern, scale) =
        (session.socket().has_our_map(), session.now().is_pattern(), places.scale);
    let tile = board::interact(ui, places.board, session, touch);
    let looked_up = session.last_lookup().unwrap_or(session.now()).circuit();
    let lines = address::sense(ui, places.bits, scale, looked_up, has_map, is_pattern);
    let line = lines.iter().find(|(.., response)| is_pointed(ui, response));
    let pointed =
        tile.map(|tile| (tile, None)).or(line.map(|&(player, tile, _)| (tile, Some(player))));
    if let Some(&(player, tile, _)) =
        lines.iter().find(|(.., response)| response.clicked() && is_pattern)
    {
        session.flip_lines(1 << game::Address::line(player, tile));
    }

    let (now, before) = (session.now(), session.before());
    let awaits_scan =
        session.is_at_opening() || matches!(now.last_step(), machine::Step::Disc(Player::Human, _));
    let unscanned = match now.last_step() {
        machine::Step::Disc(Player::Machine, tile) if session.ports().scan.is_some() => Some(tile),
        _ => None,
    };
    let setup = &now.setup();
    let scene = Scene {
        setup,
        circuit: now.circuit(),
        before,
        pointed,
        unscanned,
        awaits_scan,
        has_map,
        scale,
    };
    board::paint(ui, places.board, now, pointed);
    match places.path {
        Some(path) if session.board().is_built_in() && has_map => {
            data_path::paint(ui, path, &scene)
        }
        Some(path) => loaded::paint(ui, path, &scene),
        None => {}
    }
    let scene = session.last_lookup().map_or(scene, |then| {
        let unscanned = then.lookups().last().and_then(|lookup| lookup.lamp.tile());
        Scene { circuit: then.circuit(), before: then.circuit(), unscanned, ..scene }
    });
    address::paint(ui, places.bits, &scene);
    readout::paint(ui, places.values, &scene);
}

fn show_sentence(ui: &mut Ui, text: String, size: f32, session: &Session) {
    let palette = Palette::of(ui.ctx());
    let colour = match &session.remark {
        Some(Remark::Refusal(_)) => palette.lamp,
        Some(Remark::Note(_)) => palette.accent,
        _ if session.now().status() == Status::Stalled => palette.bad,
        _ => palette.text,
    };
    announce(&ui.add(Label::new(RichText::new(text).size(size).color(colour)).wrap()));
}
