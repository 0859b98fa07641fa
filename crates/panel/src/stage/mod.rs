//! The bench: the board, the data path, the address and the controls that step through them.

mod address;
mod board;
pub(crate) mod board_alone;
mod data_path;
mod game_bar;

mod readout;
pub(crate) mod simple;
mod transport;
mod tray;

use std::ops::RangeInclusive;

pub(crate) use board::touch;
use chip::{Circuit, Level};
use egui::{Color32, FontId, Label, Pos2, Rect, Response, RichText, Ui, Vec2};
use game::{Address, Player, Tile};
pub(crate) use game_bar::{headline, show_faults};
use machine::{Status, Step};

use crate::{
    look::{
        canvas::Canvas,
        controls::announce,
        layout::{extend_page, is_stacked, region, row, spot},
        screen::{WIDE, control_height, is_small},
        theme::{Palette, mono},
    },
    model::{
        Model,
        place::Spot,
        session::{Remark, Session},
    },
    net_menu::with_plain_names,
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

/// What every part of the stage draws from.
#[derive(Clone, Copy)]
struct Scene<'a> {
    session: &'a Session,
    circuit: &'a Circuit,
    /// The circuit one step earlier, to show what changed.
    before: &'a Circuit,
    /// The O that has landed since the board was last scanned.
    unscanned: Option<Tile>,
    /// Whether the last scan is done with: the game has yet to begin, or an X has just landed.
    awaits_scan: bool,
    /// The address line of each sensor, if each has one of its own.
    lines: Option<[usize; Address::LINES]>,
    /// How much larger than at 1280 × 800 everything is drawn.
    scale: f32,
}

impl Scene<'_> {
    /// One line of the address, or of what will form it. Until the latches first open, an unknown level
    /// does not look like a fault.
    fn paint_level(
        &self,
        canvas: &Canvas,
        cell: Rect,
        level: Level,
        ink: Color32,
        font: Option<FontId>,
    ) {
        if level != Level::Unknown || !awaits_first_latch(self.circuit) {
            return canvas.level(cell, level, ink, font);
        }
        canvas.level(cell, Level::Low, ink, None);
        let font = font.unwrap_or(mono((cell.height() * 0.75).round()));
        canvas.centred(cell.center(), "?", font, canvas.faint);
    }

    /// The circuit whose lamps are shown. A button machine's are its board, so they are not held back.
    fn lamps(&self) -> &Circuit {
        if self.session.ports().has_buttons { self.session.now().circuit() } else { self.circuit }
    }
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
pub(crate) fn show(ui: &mut Ui, rect: Rect, reserve: RangeInclusive<f32>, model: &Model) -> f32 {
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
    let bench = rect.with_max_y(rect.top() + height + frame_height(ui));
    let bottom = show_around(ui, bench, model, |ui, area| {
        let page = area.with_max_y(rect.bottom());
        let (places, below) = match is_small(ui) {
            false => arrange(area),
            true if is_stacked(page) => simple::arrange_tightly(page),
            true => simple::arrange(page, false, transport_height(ui)),
        };
        show_machine(ui, &places, &model.workspace().session);
        board_bottom = places.board.bottom();
        below.min
    });
    bottom.max(board_bottom)
}

/// The bench: the board at the left, and the data path above the address. On an upright screen the
/// data path goes below both. Returns the places, and the room below them.
fn arrange(rect: Rect) -> (Places, Rect) {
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
    let values = rest.with_min_y(bits.bottom() + 6.0 * scale);
    (Places { board, path, bits, values, scale }, rect.with_min_y(rect.bottom()))
}

/// Draws the game's bar above a view of the machine, and the sentence and the transport below it. The
/// view returns the top left corner for those, and this returns the bottom of it all.
pub(crate) fn show_around(
    ui: &mut Ui,
    rect: Rect,
    model: &Model,
    view: impl FnOnce(&mut Ui, Rect) -> Pos2,
) -> f32 {
    let (rest, session) = (game_bar::show_above(ui, rect, model), &model.workspace().session);
    let machine = rest.with_max_y(rest.bottom() - transport_height(ui) - SENTENCE);
    let rest = Rect::from_min_max(view(&mut region(ui, "machine", machine), machine), rest.max);
    if is_small(ui) {
        let below = rest.translate(Vec2::DOWN * 4.0).with_max_y(rest.top() + 400.0);
        let ui = &mut region(ui, "transport", below);
        let steps = ui.horizontal(|ui| transport::show_steps(ui, session, model.settings.speed));
        show_sentence(ui, session.sentence(), 15.0, session);
        let choices = ui.horizontal_wrapped(|ui| {
            game_bar::show_first(ui, session);
            game_bar::show_board(ui, session);
            transport::show_speed(ui, model.settings);
            game_bar::show_faults(ui, session, ui.max_rect().width());
        });
        spot(ui, Spot::Transport, steps.response.rect);
        spot(ui, Spot::Switches, choices.response.rect);
        return extend_page(ui, ui.min_rect().bottom());
    }
    let (sentence, transport) = rest.split_top_bottom_at_y(rest.top() + SENTENCE);
    transport::show(&mut row(ui, "transport", transport), model);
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
    session: &Session,
    on_click: impl FnOnce(Tile, &Response, &Session),
) -> Option<Tile> {
    let pointed = board::interact(ui, rect, session, on_click);
    board::paint(ui, rect, session.now(), pointed.map(|tile| (tile, None)));
    pointed
}

fn show_machine(ui: &Ui, places: &Places, session: &Session) {
    let (now, tile) = (session.now(), board::interact(ui, places.board, session, touch));
    let unscanned = match now.last_step() {
        Step::Disc(Player::Machine, tile) if session.ports().scan.is_some() => Some(tile),
        _ => session.held_lookup().and_then(|_| now.lookups().last()?.lamp.tile()),
    };
    let scene = Scene {
        session,
        circuit: session.circuit(),
        before: session.before(),
        unscanned,
        awaits_scan: session.is_at_opening()
            || matches!(now.last_step(), Step::Disc(Player::Human, _)),
        lines: session.table().and_then(|table| table.layout.sensor_lines()),
        scale: places.scale,
    };
    let line = address::show(ui, places.bits, &scene, tile);
    board::paint(ui, places.board, now, tile.map(|tile| (tile, None)).or(line));
    if let Some(path) = places.path {
        data_path::paint(ui, path, &scene);
    }
    readout::paint(ui, places.values, &scene);
}

fn show_sentence(ui: &mut Ui, text: String, size: f32, session: &Session) {
    let palette = Palette::of(ui.ctx());
    let text = with_plain_names(session.circuit().netlist(), text);
    let colour = match &session.remark {
        Some(Remark::Refusal(_)) => palette.lamp,
        Some(Remark::Note(_)) => palette.accent,
        _ if session.now().status() == Status::Stalled => palette.bad,
        _ => palette.text,
    };
    announce(&ui.add(Label::new(RichText::new(text).size(size).color(colour)).wrap()));
}
