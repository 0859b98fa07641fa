//! The matchboxes of one game, with their beads.

use egui::{Color32, Pos2, Rect, Ui, Vec2, ecolor::Hsva, emath::easing, vec2};
use game::Tile;

use crate::{
    look::{
        canvas::Canvas,
        controls::{age, caption},
        discs::tile_rect,
        layout::{band, cells},
        theme::{digits, sans, strong},
    },
    model::workshop::matchboxes::{Matchboxes, Opened},
    words::plural,
};

/// How many seconds a bead takes to move.
const MOTION: f32 = 0.7;
/// The most boxes in a game, and the most beads of one tile that are drawn one by one.
const BOXES: f32 = 5.0;
const LOOSE: u32 = 9;

impl Opened {
    /// How many beads it has gained or lost, in words.
    fn change(&self) -> Option<(String, bool)> {
        let [before, after] =
            [self.before, self.after?].map(|it| self.drawn.map_or(0, |tile| it[tile.index()]));
        let beads = plural(before.abs_diff(after) as usize, "bead");
        let sign = if after > before { '+' } else { '−' };
        (before != after).then(|| (format!("{sign} {beads}"), after > before))
    }
}

/// As in MENACE, each tile has beads of its own colour.
fn colour(tile: Tile) -> Color32 {
    Hsva::new((tile.index() * 4 % 9) as f32 / 9.0, 0.82, 0.62, 1.0).into()
}

pub(super) fn show(ui: &mut Ui, Matchboxes { opened: boxes, ending, .. }: &Matchboxes) {
    // The beads move when one is drawn, and when the game ends.
    let age = age(ui, (boxes.len(), *ending)) as f32;
    let side = ((ui.available_width() + 8.0) / BOXES - 8.0).clamp(84.0, 132.0).floor();
    let (canvas, pitch) = (Canvas::new(ui), vec2(side + 8.0, side + 46.0));
    if boxes.is_empty() {
        let text = "There is a matchbox for each position, with beads for each free tile. Play, and the boxes that it opens appear here.";
        let all = band(ui, pitch.y);
        let width = all.width().min(360.0);
        let galley = canvas.painter.layout(text.to_owned(), sans(14.0), canvas.faint, width);
        canvas.painter.galley(all.center() - galley.size() / 2.0, galley, canvas.faint);
        caption(ui, all, "boxes", text);
        return;
    }
    if age < MOTION {
        ui.ctx().request_repaint();
    }
    let corners = cells(ui, boxes.len(), pitch, Vec2::X * 8.0);
    let moved = easing::cubic_out((age / MOTION).min(1.0));
    for (index, (opened, corner)) in boxes.iter().zip(corners).enumerate() {
        let rect = Rect::from_min_size(corner, Vec2::splat(side));
        let is_new = index + 1 == boxes.len() && opened.after.is_none();
        paint(&canvas, rect, opened, if is_new { moved } else { 1.0 }, moved);
        let drew =
            opened.drawn.map_or("it was empty".to_owned(), |tile| format!("drew tile {tile}"));
        let change = opened.change().map(|(change, _)| format!(", {change}")).unwrap_or_default();
        caption(ui, rect, index, format!("Box {}: {drew}{change}", index + 1));
    }
}

/// `lifted` is how far the drawn bead has come out, and `settled` how far the gains and losses have gone.
fn paint(canvas: &Canvas, rect: Rect, opened: &Opened, lifted: f32, settled: f32) {
    canvas.plate(rect, 4.0, canvas.tint(canvas.lamp, 0.1), canvas.tint(canvas.lamp, 0.55));
    let cell = |tile| tile_rect(rect.shrink(4.0), tile, 2.0);
    for tile in Tile::all() {
        canvas.painter.rect_filled(cell(tile), 3.0, canvas.card);
        match opened.position.at(tile) {
            Some(player) => {
                canvas.mark(cell(tile).center(), cell(tile).width() * 0.3, player, canvas.faint)
            }
            None => {
                let counts = [opened.before, opened.after.unwrap_or(opened.before)]
                    .map(|it| it[tile.index()]);
                paint_beads(canvas, cell(tile), colour(tile), counts, settled);
            }
        }
    }
    let tray = rect.left_bottom() + vec2(10.0, 13.0);
    let Some(tile) = opened.drawn else {
        canvas.left(tray - vec2(8.0, 0.0), "empty", strong(13.0), canvas.bad);
        return;
    };
    canvas.ring(cell(tile), 3.0, canvas.lamp);
    let bead = cell(tile).center().lerp(tray, lifted);
    canvas.painter.circle(bead, 6.5, colour(tile), (1.0, canvas.text));
    let ink = canvas.text.gamma_multiply(lifted);
    canvas.left(tray + vec2(12.0, 0.0), format!("tile {tile}"), sans(13.0), ink);
    if let Some((text, is_gain)) = opened.change() {
        let ink = if is_gain { canvas.good } else { canvas.bad };
        canvas.left(tray + vec2(-7.0, 19.0), text, strong(13.0), ink);
    }
}

/// One tile's beads, before the game and after it.
fn paint_beads(
    canvas: &Canvas,
    cell: Rect,
    colour: Color32,
    [before, after]: [u32; 2],
    settled: f32,
) {
    let most = before.max(after);
    if most > LOOSE {
        let (text, radius) = (after.to_string(), cell.width() * 0.13);
        canvas.painter.circle_filled(cell.center() - vec2(0.0, 1.6 * radius), radius, colour);
        let font = canvas.fitted(&text, digits(11.0), cell.width() - 2.0);
        canvas.centred(cell.center() + vec2(0.0, 1.5 * radius), text, font, canvas.text);
        return;
    }
    let across = if most > 4 { 3 } else { 2 };
    let step = cell.width() / (across as f32 + 0.5);
    let place = |bead: u32| -> Pos2 {
        cell.min + step * (vec2((bead % across) as f32, (bead / across) as f32) + Vec2::splat(0.75))
    };
    let radius = step * 0.38;
    for bead in 0..most {
        if bead >= after {
            // One that is taken away leaves its outline.
            canvas.painter.circle_stroke(place(bead), radius, (1.0, canvas.bad));
            let fallen = place(bead) + vec2(0.0, 40.0 * settled);
            canvas.painter.circle_filled(fallen, radius, colour.gamma_multiply(1.0 - settled));
        } else {
            let growth = if bead >= before { settled } else { 1.0 };
            canvas.painter.circle_filled(place(bead), radius * growth, colour);
        }
    }
}
