//! What stands in for the data path on a board from a file, whose blocks we cannot know: the board's
//! own facts, its memory's data pins, and its lamps for the end of a game.

use chip::Bus;
use egui::{Align2, Rect, Ui, pos2, vec2};
use machine::Setup;

use super::Scene;
use crate::{
    look::{
        canvas::Canvas,
        controls::caption,
        theme::{Palette, digits, sans, strong},
    },
    words::plural,
};

pub(super) fn paint(ui: &Ui, rect: Rect, scene: &Scene<'_>) {
    let (canvas, scale) = (Canvas::new(ui), scene.scale);
    let ports = scene.circuit.netlist().ports();
    let rect = rect.with_max_y(rect.bottom() - 22.0 * scale);
    let lamps = if ports.win.or(ports.draw).is_some() { 144.0 * scale } else { 0.0 };
    let (rest, ending) = rect.split_left_right_at_x(rect.right() - lamps);
    let (facts, memory) = rest.split_left_right_at_fraction(0.4);
    let gap = 14.0 * scale;
    paint_facts(ui, &canvas, facts.with_max_x(facts.right() - gap), scene);
    paint_memory(ui, &canvas, memory, scene);
    if lamps > 0.0 {
        paint_ending(ui, &canvas, ending.with_min_x(ending.left() + gap), scene);
    }
}

/// Draws a card with a title, and returns the room below that.
fn card(canvas: &Canvas, rect: Rect, title: &str, scale: f32) -> Rect {
    canvas.plate(rect, 10.0, canvas.card, canvas.line);
    let (inner, font) = (rect.shrink(12.0 * scale), strong(13.0 * scale));
    let title = canvas.shortened(title, &font, inner.width());
    canvas.write(inner.min, Align2::LEFT_TOP, title, font, canvas.text);
    inner.with_min_y(inner.top() + 24.0 * scale)
}

fn facts(setup: &Setup) -> String {
    let netlist = setup.sound_netlist();
    let ports = netlist.ports();
    format!(
        "A {} machine of {}, with {}. {}",
        if ports.has_buttons { "button" } else { "disc" },
        plural(netlist.parts().len(), "IC"),
        ports.clock.map_or("no clock".to_owned(), |_| format!("a {} clock", setup.clock)),
        setup.rig.board().about()
    )
}

fn paint_facts(ui: &Ui, canvas: &Canvas, rect: Rect, scene: &Scene<'_>) {
    let (name, text) = (scene.setup.rig.to_string(), facts(scene.setup));
    let (body, size) = (card(canvas, rect, &name, scene.scale), 13.0 * scene.scale);
    let mut job =
        egui::text::LayoutJob::simple(text.clone(), sans(size), canvas.soft, body.width());
    job.wrap.max_rows = ((body.height() / (size * 1.25)) as usize).max(1);
    canvas.painter.galley(body.min, canvas.painter.layout_job(job), canvas.soft);
    caption(ui, rect, "facts", format!("{name}: {text}")).on_hover_text(text);
}

fn paint_memory(ui: &Ui, canvas: &Canvas, rect: Rect, scene: &Scene<'_>) {
    let (circuit, scale) = (scene.circuit, scene.scale);
    let netlist = circuit.netlist();
    let Some(memory) = netlist.memory() else { return };
    let title = format!("{} {}: data pins", memory.reference(), memory.value());
    let body = card(canvas, rect, &title, scale);
    let pitch = body.width() / 8.0;
    for (line, &net) in netlist.bus(Bus::Socket).iter().enumerate() {
        let middle = pos2(body.right() - pitch * (line as f32 + 0.5), body.center().y);
        let cell = Rect::from_center_size(middle, vec2(pitch - 5.0 * scale, 32.0 * scale));
        let (name, level) = (netlist.name(net), circuit.levels().net(net));
        canvas.level(cell, level, canvas.byte, Some(digits(19.0 * scale)));
        if circuit.held(net).is_some() {
            canvas.ring(cell, 6.0, canvas.bad);
        }
        let (above, below) = (cell.center_top(), cell.center_bottom());
        if let Some(font) = canvas
            .legible(name, sans(12.5 * scale), pitch - 2.0)
            .filter(|_| !super::address::is_made_up(name))
        {
            canvas.centred(above - vec2(0.0, 11.0 * scale), name, font, canvas.soft);
        }
        let (pin, font) = (format!("D{line}"), sans(11.5 * scale));
        if pin != name {
            canvas.centred(below + vec2(0.0, 11.0 * scale), &pin, font, canvas.faint);
        }
        let text = format!("{pin} is {level}: net {name}");
        caption(ui, cell, ("data", line), &text).on_hover_text(text);
    }
}

fn paint_ending(ui: &Ui, canvas: &Canvas, rect: Rect, scene: &Scene<'_>) {
    let (ports, scale) = (scene.circuit.netlist().ports(), scene.scale);
    let body = card(canvas, rect, "Result lamps", scale);
    let lamps = [("Win", ports.win), ("Draw", ports.draw)];
    let lamps = lamps.into_iter().filter_map(|(name, probe)| Some((name, probe?)));
    for (row, (name, probe)) in lamps.enumerate() {
        let at = body.left_center() + vec2(12.0, 32.0 * row as f32 - 16.0) * scale;
        let (state, fill, rim) = match probe.read(scene.circuit.levels()) {
            Some(true) => ("lit", Palette::GLOW, canvas.lamp),
            Some(false) => ("dark", canvas.raised, canvas.line),
            None => ("unknown", canvas.raised, canvas.unknown),
        };
        canvas.painter.circle(at, 10.0 * scale, fill, (1.5, rim));
        let (left, font) = (at + vec2(20.0 * scale, 0.0), sans(14.0 * scale));
        let label = canvas.write(left, Align2::LEFT_CENTER, name, font, canvas.text);
        caption(ui, label, name, format!("{name} lamp: {state}"));
    }
}
