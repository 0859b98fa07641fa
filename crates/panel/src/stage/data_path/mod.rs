//! The circuit as a row of blocks, each showing what is on its pins.

mod blocks;
mod body;

use chip::{Bus, Level, Part, Phase, Wire};
use egui::{Rect, Ui, pos2, vec2};

use self::blocks::Block;
use super::Scene;
use crate::{
    look::{
        canvas::Canvas,
        controls::caption,
        theme::{mono, sans, strong},
    },
    words::plural,
};

pub(super) fn paint(ui: &Ui, rect: Rect, scene: &Scene<'_>) {
    let (canvas, circuit, scale) = (Canvas::new(ui), scene.circuit, scene.scale);
    let (ports, mut blocks) = (circuit.netlist().ports(), blocks::all(circuit.netlist()));
    let has_phases = ports.scan.is_some_and(|scan| scan.sequencer.is_some());
    if let Some(lamps) = blocks.last_mut().filter(|_| ports.win.or(ports.draw).is_some()) {
        lamps.share += 0.5;
    }
    let gap = rect.width() * [0.14, 0.075, 0.043][blocks.len().clamp(3, 5) - 3];
    let unit = (rect.width() - gap * (blocks.len() - 1) as f32)
        / blocks.iter().map(|block| block.share).sum::<f32>();
    let band =
        rect.top() + if has_phases { 24.0 * scale } else { 0.0 }..=rect.bottom() - 38.0 * scale;
    // The sequencer starts and rests in SHOW, where no block is at work.
    let phase = circuit.phase().filter(|_| circuit.cycle() > 0 && !scene.awaits_scan);
    let (mut left, mut tail, mut feed) = (rect.left(), rect.left() - 26.0, Bus::Sensors);
    let mut places = Vec::new();
    for block in &blocks {
        let place =
            Rect::from_x_y_ranges(left.round()..=(left + unit * block.share).round(), band.clone());
        let bus = if block.bus == Bus::Socket { Bus::Address } else { feed };
        paint_bus(&canvas, tail, place, bus, scene);
        let is_active = if has_phases {
            phase == Some(block.phase)
        } else {
            circuit.bus(block.bus) != scene.before.bus(block.bus)
        };
        paint_block(ui, place, block, is_active, scene);
        (left, tail, feed) = (left + unit * block.share + gap, place.right(), block.bus);
        places.push((block, place));
    }
    for cycle in Phase::ALL.into_iter().filter(|_| has_phases) {
        let at_work = places.iter().filter(|(block, _)| block.phase == cycle);
        let Some(span) = at_work.map(|&(_, place)| place).reduce(Rect::union) else { continue };
        let pill = Rect::from_x_y_ranges(span.x_range(), rect.top()..=rect.top() + 19.0 * scale);
        let (fill, ink) = if phase == Some(cycle) {
            (canvas.accent, canvas.card)
        } else {
            (canvas.raised, canvas.faint)
        };
        canvas.painter.rect_filled(pill, 5.0, fill);
        let text = format!("{}  {cycle}", cycle as u8 + 1);
        canvas.centred(pill.center(), text, strong(11.5 * scale), ink);
    }
    if let Some(&(_, eprom)) = places.iter().skip(1).find(|(block, _)| block.bus == Bus::Socket) {
        paint_chip_enable(ui, places[0].1, eprom, scene);
    }
}

fn paint_block(ui: &Ui, place: Rect, block: &Block<'_>, is_active: bool, scene: &Scene<'_>) {
    let (canvas, scale) = (Canvas::new(ui), scene.scale);
    if is_active {
        canvas.plate(place, 10.0, canvas.tint(canvas.accent, 0.07), canvas.accent);
    } else {
        canvas.plate(place, 10.0, canvas.card, canvas.line);
    }
    let foot = footer(block, scene);
    for (text, y, font, ink) in [
        (&block.title, place.top() + 15.0 * scale, strong(13.0 * scale), canvas.text),
        (&foot, place.bottom() - 13.0 * scale, sans(11.5 * scale), canvas.faint),
    ] {
        let room = place.width() - 8.0;
        let font = canvas.legible(text, font.clone(), room).unwrap_or(font);
        let text = canvas.shortened(text, &font, room);
        canvas.centred(pos2(place.center().x, y), text, font, ink);
    }
    let body =
        place.with_min_y(place.top() + 28.0 * scale).with_max_y(place.bottom() - 24.0 * scale);
    let response = caption(ui, place, block.bus, format!("{}: {foot}", block.title));
    if !block.parts.is_empty() {
        response.on_hover_text(names(&block.parts));
    }
    body::paint(ui, body, block, scene);
}

fn names(parts: &[&Part]) -> String {
    strings::list(parts.iter().map(|part| format!("{} ({})", part.reference(), part.value)))
}

/// The line under a block: what it is made of, and whether a latch is open.
fn footer(block: &Block<'_>, scene: &Scene<'_>) -> String {
    let Some(part) = block.parts.first() else {
        return if block.bus == Bus::Sensors { "two for each tile" } else { "one for each tile" }
            .to_owned();
    };
    let (value, setup) = (&*part.value, scene.session.setup());
    match part.wire_on("LE").map(|wire| scene.circuit.levels().wire(wire)) {
        _ if block.parts.iter().any(|other| other.value != value) => {
            plural(block.parts.len(), "IC")
        }
        _ if block.bus == Bus::Socket && setup.rig.board().grade().is_some() => {
            format!("{}{}", part.part_type(), setup.grade)
        }
        Some(Level::High) => format!("{value} · open"),
        Some(Level::Low) => format!("{value} · holding"),
        _ => value.to_owned(),
    }
}

/// The arrow that brings a bus into a block. It is bright while it carries something new.
fn paint_bus(canvas: &Canvas, tail: f32, into: Rect, bus: Bus, scene: &Scene<'_>) {
    let (colour, name) = match bus {
        Bus::Address => {
            (canvas.address, format!("A{}–A0", scene.circuit.netlist().bus(bus).len() - 1))
        }
        Bus::Socket => (canvas.byte, "D7–D0".to_owned()),
        Bus::Reply => (canvas.byte, String::new()),
        _ => (canvas.soft, String::new()),
    };
    let fresh = scene.circuit.bus(bus) != scene.before.bus(bus);
    let (ink, thickness) =
        if fresh { (colour, 5.0) } else { (canvas.page.lerp_to_gamma(colour, 0.45), 3.5) };
    let y = into.center().y;
    canvas.arrow(tail + 3.0, pos2(into.left() - 3.0, y), thickness * scene.scale, ink);
    let (font, middle) = (mono(11.0 * scene.scale), (tail + into.left()) / 2.0);
    let name = if canvas.width(&name, &font) + 6.0 < into.left() - tail {
        &name
    } else {
        &name[..name.len().min(1)]
    };
    canvas.centred(pos2(middle, y - 18.0 * scene.scale), name, font, colour);
}

/// Any logic that enables the memory, as a branch from the first block to its /CE.
fn paint_chip_enable(ui: &Ui, source: Rect, eprom: Rect, scene: &Scene<'_>) {
    let (canvas, netlist) = (Canvas::new(ui), scene.circuit.netlist());
    let Some(Wire::Net(enable)) = netlist.memory().and_then(|memory| memory.wire_on("/CE")) else {
        return;
    };
    let parts = blocks::drivers(netlist, &[enable]);
    if parts.is_empty() {
        return;
    }
    // Only a board with a FIRST switch can know whose turn it is.
    let (verdict, ink) = match (scene.circuit.levels().net(enable), netlist.ports().has_first()) {
        (Level::Low, true) => ("machine's turn", canvas.text),
        (Level::High, true) => ("human's turn", canvas.faint),
        (Level::Low, false) => ("EPROM on", canvas.text),
        (Level::High, false) => ("EPROM off", canvas.faint),
        _ => ("unknown", canvas.unknown),
    };
    let title = blocks::title(&parts).unwrap_or("Chip enable".to_owned());
    let (from, to) =
        (source.center_bottom() - vec2(source.width() * 0.3, 0.0), eprom.center_bottom());
    let y = from.y + 17.0 * scene.scale;
    let wire = canvas.page.lerp_to_gamma(ink, 0.55);
    canvas
        .painter
        .line(vec![from, pos2(from.x, y), pos2(to.x, y), to + vec2(0.0, 6.0)], (1.5, wire));
    canvas.triangle([to + vec2(0.0, 1.0), to + vec2(4.5, 8.0), to + vec2(-4.5, 8.0)], wire);
    let when = if scene.unscanned.is_some() { " at that scan" } else { "" };
    let (text, font) = (format!("{title}{when}: {verdict}"), sans(12.0 * scene.scale));
    let size = vec2(canvas.width(&text, &font) + 20.0, 21.0 * scene.scale);
    let pill = Rect::from_center_size(pos2((from.x + to.x) / 2.0, y), size);
    canvas.plate(pill, size.y / 2.0, canvas.card, canvas.line);
    canvas.centred(pill.center(), &text, font, ink);
    caption(ui, pill, "chip enable", text)
        .on_hover_text(format!("/CE comes from {}", names(&parts)));
}
