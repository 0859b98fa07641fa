//! The sheet's text, and the value beside each bus.

use std::f32::consts::FRAC_PI_2;

use board::Sort;
use egui::{Pos2, Rect, Vec2, epaint::TextShape, vec2};
use itertools::chain;
use schematic::{Rail, Style, Text};

use super::paint::Scene;
use crate::look::{
    canvas::Canvas,
    theme::{digits, sans, strong},
};

/// The scale from which all the text can be read. Below it, only the main names are shown, enlarged.
pub(super) const LEGIBLE: f32 = 10.5;
/// The size of those names.
const ENLARGED: f32 = 10.0;

pub(super) fn paint(scene: &Scene<'_>) {
    let Scene { canvas, view, drawing, .. } = scene;
    let mut taken: Vec<_> = drawing.sheet.figures.iter().map(|it| view.area(it.body())).collect();
    let is_far_out = view.scale < LEGIBLE;
    if is_far_out {
        paint_overview(scene, &mut taken);
    }
    (0..drawing.sheet.buses.len()).for_each(|bus| paint_readout(scene, bus, &mut taken));
    if is_far_out {
        return;
    }
    let is_on_view = |text: &&Text| view.area(text.bounds()).intersects(view.rect);
    for text in drawing.texts.iter().filter(is_on_view) {
        // Every size of a font takes room in egui's texture, so there are few.
        let size = text.style.size() * view.scale;
        let size = if size < 12.0 { (size * 2.0).round() / 2.0 } else { size.round() };
        write(canvas, text, size, view.point(text.at), |_| true);
    }
}

/// The ICs' references, the remarks, and the names of the nets that are in no bus, where they have room.
fn paint_overview(scene: &Scene<'_>, taken: &mut Vec<Rect>) {
    let Scene { canvas, view, drawing, .. } = scene;
    let (sheet, mut references) = (&drawing.sheet, Vec::new());
    for figure in &sheet.figures {
        let (body, part) = (view.area(figure.body()), &sheet.contents.parts[figure.part]);
        // A gate has no room inside, whatever the scale.
        let rows = if figure.body().height() < 4.0 { 0 } else { (body.height() / 20.0) as usize };
        let (lines, room) = ([&figure.reference.text, &part.value], body.width() - 2.0);
        // Going by the count of characters, symbols that are alike are all treated alike.
        let fitting = lines.iter().take_while(|line| line.chars().count() as f32 * 6.8 < room);
        let rows = rows.min(fitting.count());
        if rows == 0 && matches!(part.sort, Sort::Ic(_)) {
            references.push(&figure.reference);
        }
        let looks = [(strong(12.0), canvas.text), (sans(10.0), canvas.soft)];
        for (row, (font, ink)) in looks.into_iter().enumerate().take(rows) {
            let at = body.center() + vec2(0.0, 13.0 * row as f32 - 6.5 * (rows - 1) as f32);
            canvas.centred(at, lines[row], canvas.fitted(lines[row], font, room), ink);
        }
    }
    let strokes = drawing.strokes.iter().map(|stroke| Rect::from_points(&stroke.ends));
    let rails = sheet.rails.iter().flat_map(Rail::shapes).map(|shape| shape.bounds());
    let lines = strokes.chain(rails).map(|line| view.area(line).expand(1.0));
    let lines: Vec<_> = lines.filter(|line| line.intersects(view.rect)).collect();
    let is_bused =
        |net| sheet.buses.iter().any(|bus| bus.readout.is_some() && bus.nets.contains(&net));
    let labels = sheet.labels.iter().filter(|label| !is_bused(label.net)).map(|label| &label.text);
    let remarks = sheet.remarks.iter().filter(|it| it.style == Style::Remark);
    for text in chain!(references, labels, remarks) {
        // A text grows away from the wire or the symbol that it belongs to.
        let growth = (ENLARGED - text.style.size() * view.scale).max(0.0) / 2.0;
        let place = |way: f32| view.point(text.at) + vec2(0.0, way * growth);
        let ways: &[f32] =
            if text.style == Style::Name { &[-1.2, -1.8, -2.4] } else { &[0.0, 1.2, -1.2, 2.0] };
        let mut claim = |room: Rect| {
            let is_free = view.rect.intersects(room)
                && !taken.iter().chain(&lines).any(|other| other.intersects(room));
            taken.extend(is_free.then_some(room.expand(1.5)));
            is_free
        };
        ways.iter().any(|&way| write(canvas, text, ENLARGED, place(way), &mut claim));
    }
}

/// Writes a text if `claim` finds the room that it needs, and returns whether it did.
fn write(
    canvas: &Canvas,
    text: &Text,
    size: f32,
    at: Pos2,
    claim: impl FnOnce(Rect) -> bool,
) -> bool {
    let (font, ink) = match text.style {
        Style::Strong => (strong(size), canvas.text),
        Style::Name => (sans(size), canvas.text),
        Style::Plain | Style::Remark => (sans(size), canvas.soft),
        Style::Number => (sans(size), canvas.faint),
    };
    let galley = canvas.painter.layout_no_wrap(text.text.clone(), font, ink);
    let Vec2 { x: length, y: height } = galley.size();
    let start = -length * text.align.to_factor();
    let place = |x: f32, y: f32| at + if text.is_vertical { vec2(y, -x) } else { vec2(x, y) };
    let room = Rect::from_two_pos(place(start, -0.38 * size), place(start + length, 0.38 * size));
    if !claim(room) {
        return false;
    }
    let angle = if text.is_vertical { -FRAC_PI_2 } else { 0.0 };
    canvas.painter.add(TextShape::new(place(start, -height / 2.0), galley, ink).with_angle(angle));
    if text.is_barred {
        let bar = [start, start + length].map(|x| place(x, -0.53 * size));
        canvas.painter.line_segment(bar, ((size / 14.0).max(1.0), ink));
    }
    true
}

fn paint_readout(scene: &Scene<'_>, bus: usize, taken: &mut Vec<Rect>) {
    let Scene { canvas, view, drawing, session, .. } = scene;
    let Some(room) = drawing.sheet.buses[bus].readout.map(|it| view.area(it)) else { return };
    // Far out, the value matters more than the lines that it may cover. It keeps off the symbols and the text.
    let room = Rect::from_center_size(room.center(), room.size().max(vec2(54.0, 28.0)));
    let ways = [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT];
    let mut places =
        (0..16_u8).flat_map(|step| ways.map(|way| room.translate(way * 3.0 * f32::from(step))));
    let room = places.find(|room| !taken.iter().any(|it| it.intersects(*room))).unwrap_or(room);
    taken.push(room);
    let [name, value] = drawing.reading(session.circuit(), bus);
    let (ink, radius) = (canvas.bus(drawing.hue(bus)), room.height() * 0.18);
    canvas.plate(room, radius, canvas.tint(ink, 0.08), canvas.tint(ink, 0.5));
    if scene.has_bus_changed(bus) {
        canvas.ring(room, radius, canvas.accent);
    }
    let lines =
        [(name, sans as fn(_) -> _, 0.32, 0.27, canvas.soft), (value, digits, 0.45, 0.68, ink)];
    for (text, font, size, down, ink) in lines {
        let font = canvas.fitted(&text, font((room.height() * size).round()), room.width() - 9.0);
        canvas.centred(room.center_top() + vec2(0.0, room.height() * down), text, font, ink);
    }
}
