//! Every pattern of discs at once: X bits across, O bits down.

use std::f32::consts::FRAC_PI_2;

use egui::{
    Color32, ColorImage, Pos2, Rect, Role, Sense, Shape, TextureFilter, TextureHandle,
    TextureOptions, Ui, Vec2, epaint::TextShape, pos2, vec2,
};
use game::{Address, Player, Tiles};
use rom::{Cell, Census};

use crate::{
    address_card,
    look::{
        canvas::Canvas,
        controls::{arrows, aside, caption, named, title, zoom_buttons},
        layout::{is_stacked, is_upright, region, scroll, space, spot, square_and_rest},
        screen::{is_small, is_touch, worded},
        theme::{digits, mono, sans},
    },
    model::{message::Message, place::Spot, session::Session},
    outbox::Sends,
    words::thousands,
};

const SIDE: f32 = 512.0;
const AXIS: f32 = 22.0;
const MAX_ZOOM: f32 = 32.0;
/// With more programmed bytes than this, a dot on each would hide the map.
const MAX_DOTS: usize = 1500;

pub(super) struct MapPage {
    zoom: f32,
    /// The point of the map in the middle of the view, in cells.
    centre: Pos2,
    selected: Option<Address>,
    drawing: Option<Drawing>,
}

/// The map of one image in one theme.
struct Drawing {
    census: Census,
    ground: Color32,
    texture: TextureHandle,
    dots: Vec<Address>,
}

impl Default for MapPage {
    fn default() -> Self {
        Self { zoom: 1.0, centre: Pos2::new(SIDE / 2.0, SIDE / 2.0), selected: None, drawing: None }
    }
}

fn colour(canvas: &Canvas, cell: Cell) -> Color32 {
    match cell {
        Cell::Impossible => canvas.card,
        Cell::Possible => canvas.tint(canvas.faint, 0.5),
        Cell::MachineToMove => canvas.address,
        _ => canvas.byte,
    }
}

/// The top left corner of an address's cell.
fn corner(address: Address) -> Pos2 {
    let [x, o] = Player::BOTH.map(|player| f32::from(address.discs(player).bits()));
    pos2(x, o)
}

fn address_at(cell: Pos2) -> Address {
    let [x, o] =
        [cell.x, cell.y].map(|along| Tiles::from_bits(along.clamp(0.0, SIDE - 1.0) as u16));
    Address::of(x, o)
}

impl MapPage {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        let (Some(table), Some(census)) = (session.table(), session.census()) else { return };
        // Below the map there is always room for the board of the cell that was chosen.
        let reserve = vec2(350.0, if is_small(ui) { 170.0 } else { 380.0 });
        let (square, mut rest) = square_and_rest(ui, reserve, 170.0);
        let map = Rect::from_min_max(square.min + Vec2::splat(AXIS), square.max);
        let discs = |address: u32| session.discs_at(address);
        let live = session.live_address().and_then(discs);
        let pointed = self.interact(ui, map, live);
        let shown = pointed.or(self.selected).or(live).unwrap_or_default();
        let faults: Vec<_> =
            session.report().image.faults().filter_map(|(address, _)| discs(address)).collect();
        self.paint(ui, map, census, &faults, [live, pointed.or(self.selected)]);

        let heading = match (pointed, self.selected, live) {
            (Some(_), ..) => "Under the pointer",
            (_, Some(_), _) => "Selected",
            (.., Some(_)) => "On the address bus",
            _ => "Point at a cell to see its board",
        };
        if !is_upright(ui.max_rect()) {
            rest.set_width(rest.width().min(480.0));
        }
        scroll(&mut region(ui, "side", rest), "side", |ui| {
            let columns = if is_stacked(ui.max_rect()) { 1 } else { 2 };
            ui.columns(columns, |uis| {
                let address = table.layout.address(shown);
                uis[0].vertical(|ui| show_cell(ui, heading, address, shown, session));
                uis[columns - 1].vertical(|ui| {
                    show_key(ui, census, table.layout.sensor_lines().is_none());
                    show_marks(ui, faults.len());
                    ui.horizontal(|ui| self.show_zoom(ui, live));
                });
            });
        });
    }

    fn show_zoom(&mut self, ui: &mut Ui, live: Option<Address>) {
        let gesture = if is_touch(ui) { "pinch" } else { "scroll and drag" };
        if let Some(factor) = zoom_buttons(ui, gesture) {
            self.zoom = (self.zoom * factor).clamp(1.0, MAX_ZOOM);
            self.centre = self.selected.or(live).map_or(self.centre, corner);
        }
        if ui.button("Whole map").clicked() {
            self.zoom = 1.0;
        }
        aside(ui, format!("×{:.0}, or {gesture}", self.zoom));
    }

    fn cell_size(&self, map: Rect) -> f32 {
        map.width() / SIDE * self.zoom
    }

    /// Zooms, pans and selects. Returns the address under the pointer.
    fn interact(&mut self, ui: &Ui, map: Rect, live: Option<Address>) -> Option<Address> {
        // Until the map is zoomed, a drag on it scrolls the page.
        let sense = if self.zoom > 1.0 { Sense::click_and_drag() } else { Sense::click() };
        let response = ui.interact(map, ui.scope_id().with("map"), sense);
        let response = named(response, Role::Image, "Map of the ROM");
        self.centre -= response.drag_delta() / self.cell_size(map);
        let mut pointed = None;
        if let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) {
            let under = self.centre + (pointer - map.center()) / self.cell_size(map);
            let factor = ui
                .input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 200.0).exp());
            self.zoom = (self.zoom * factor).clamp(1.0, MAX_ZOOM);
            self.centre = under - (pointer - map.center()) / self.cell_size(map);
            pointed = Some(address_at(under));
        }
        if response.clicked() {
            self.selected = pointed;
        }
        let (across, down) = arrows(ui, &response);
        if (across, down) != (0, 0) {
            let from = corner(self.selected.or(live).unwrap_or_default());
            let moved = address_at(from + vec2(across as f32, down as f32));
            (self.selected, self.centre, pointed) = (Some(moved), corner(moved), None);
        }
        let half = SIDE / 2.0 / self.zoom;
        self.centre = self.centre.clamp(pos2(half, half), pos2(SIDE - half, SIDE - half));
        if response.has_focus() {
            let canvas = Canvas::new(ui);
            canvas.ring(map.expand(3.0), 3.0, canvas.accent);
        }
        pointed
    }

    fn paint(
        &mut self,
        ui: &Ui,
        map: Rect,
        census: &Census,
        faults: &[Address],
        [live, chosen]: [Option<Address>; 2],
    ) {
        let (canvas, size, centre) = (Canvas::new(ui), self.cell_size(map), self.centre);

        self.drawing.take_if(|drawing| {
            drawing.census != *census || drawing.ground != colour(&canvas, Cell::Possible)
        });
        let drawing = self.drawing.get_or_insert_with(|| {
            let pixels =
                Address::all().map(|address| colour(&canvas, census.cell(address))).collect();
            let options =
                TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
            let dots = Address::all().filter(|&address| {
                census.programmed <= MAX_DOTS && census.cell(address) == Cell::Programmed
            });
            Drawing {
                census: census.clone(),
                ground: colour(&canvas, Cell::Possible),
                texture: ui.ctx().load_texture("map", ColorImage::new([512, 512], pixels), options),
                dots: dots.collect(),
            }
        });
        let view = Rect::from_center_size(centre, map.size() / size);
        canvas.painter.image(drawing.texture.id(), map, view / SIDE, Color32::WHITE);
        canvas.plate(map.expand(1.0), 0.0, Color32::TRANSPARENT, canvas.line);

        let inside = canvas.clipped(map.expand(6.0));
        let place = |address| {
            let at = map.center() + (corner(address) + Vec2::splat(0.5) - centre) * size;
            map.contains(at).then_some(at)
        };
        for at in drawing.dots.iter().copied().filter(|_| size < 4.0).filter_map(place) {
            inside.painter.circle_filled(at, 1.7, canvas.byte);
        }
        for at in faults.iter().copied().filter_map(place) {
            paint_fault(&inside, at, size.max(8.0));
        }
        if let Some(at) = live.and_then(place) {
            paint_live(&inside, at, size.max(8.0));
        }
        if let Some(at) = chosen.and_then(place) {
            inside.ring(Rect::from_center_size(at, Vec2::splat(size + 8.0)), 2.0, canvas.text);
        }
        paint_axes(&canvas, map, view);
    }
}

fn show_cell(ui: &mut Ui, heading: &str, address: Option<u32>, discs: Address, session: &Session) {
    title(ui, worded(ui, heading));
    address_card::show(ui, address, Some(discs), session);
    ui.horizontal(|ui| {
        if let Some(address) = address {
            ui.button("Show in memory").sends(Message::ShowInMemory(address));
        }
        address_card::show_put_button(ui, Some(discs), session);
    });
    ui.add_space(6.0);
}

fn show_key(ui: &mut Ui, census: &Census, is_shared: bool) {
    let counts = ui.scope(|ui| {
        title(ui, "Why the chip is almost empty");
        show_census(ui, census);
    });
    spot(ui, Spot::Census, counts.response.rect);
    if is_shared {
        aside(
            ui,
            "On this board several patterns share a byte, so the chip holds fewer than that.",
        );
    }
    aside(
        ui,
        "A tile has four patterns of bits, and the one with both X and O cannot happen. Leaving that quarter out for each of the nine tiles draws the triangle.",
    );
}

fn paint_fault(canvas: &Canvas, at: Pos2, size: f32) {
    let corners =
        [vec2(0.0, -1.0), vec2(0.95, 0.7), vec2(-0.95, 0.7)].map(|way| at + way * size * 0.85);
    canvas.painter.add(Shape::closed_line(corners.to_vec(), (1.8, canvas.lamp)));
}

fn paint_live(canvas: &Canvas, at: Pos2, size: f32) {
    canvas.painter.circle_stroke(at, size, (2.0, canvas.text));
    for way in [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y] {
        canvas.painter.line_segment([at + way * size, at + way * (size + 5.0)], (2.0, canvas.text));
    }
}

fn paint_axes(canvas: &Canvas, map: Rect, view: Rect) {
    let font = canvas.fitted("O bits: 511 ← 511", mono(12.0), map.width());
    let above = map.top() - AXIS / 2.0 - 1.0;
    let across = format!("X bits: {:.0} → {:.0}", view.left(), view.right() - 1.0);
    canvas.centred(pos2(map.center().x, above), across, font.clone(), canvas.soft);
    let down = format!("O bits: {:.0} ← {:.0}", view.bottom() - 1.0, view.top());
    let galley = canvas.painter.layout_no_wrap(down, font, canvas.soft);
    let at = pos2(map.left() - AXIS + 1.0, map.center().y + galley.size().x / 2.0);
    canvas.painter.add(TextShape::new(at, galley, canvas.soft).with_angle(-FRAC_PI_2));
}

/// The counts, each with its colour on the map and a bar to scale.
fn show_census(ui: &mut Ui, census: &Census) {
    let canvas = Canvas::new(ui);
    for (count, cell, text) in [
        (census.addresses, Cell::Impossible, "patterns. Most claim a tile twice"),
        (census.possible, Cell::Possible, "are boards, in a Sierpinski triangle"),
        (census.machine_to_move, Cell::MachineToMove, "are legal, with the machine to move"),
        (census.programmed, Cell::Programmed, "are programmed in this image"),
    ] {
        let rect = space(ui, vec2(ui.available_width() - 8.0, 40.0));
        let at = |x: f32| rect.min + vec2(x, 13.0);
        let swatch = Rect::from_center_size(at(8.0), Vec2::splat(15.0));
        canvas.plate(swatch, 3.0, colour(&canvas, cell), canvas.line);
        canvas.right(at(100.0), thousands(count), digits(17.0), canvas.text);
        let font = canvas.fitted(text, sans(13.5), rect.width() - 108.0);
        canvas.left(at(108.0), text, font, canvas.soft);
        let track = rect.with_min_y(rect.bottom() - 11.0).with_max_y(rect.bottom() - 5.0);
        let ink = if cell == Cell::Impossible { canvas.line } else { colour(&canvas, cell) };
        let least = if count > 0 { 1.5 } else { 0.0 };
        let length = (track.width() * count as f32 / census.addresses as f32).max(least);
        canvas.painter.rect_filled(track, 1.0, canvas.raised);
        canvas.painter.rect_filled(track.with_max_x(track.left() + length), 1.0, ink);
        caption(ui, rect, text, format!("{} {text}", thousands(count)));
    }
}

fn show_marks(ui: &mut Ui, faults: usize) {
    let canvas = Canvas::new(ui);
    ui.horizontal(|ui| {
        paint_live(&canvas, space(ui, Vec2::splat(20.0)).center(), 5.5);
        aside(ui, "the live address");
        ui.add_space(6.0);
        paint_fault(&canvas, space(ui, Vec2::splat(20.0)).center(), 9.0);
        aside(ui, format!("bytes at fault: {faults}"));
    });
}
