//! The three values that matter: address, byte and lamp.

use chip::{Bus, Circuit, Level, names::is_automatic};
use egui::{Color32, Rect, Ui, pos2, vec2};
use game::Tile;
use itertools::Itertools;
use machine::{Lamp, wheel_opens};

use super::{Scene, awaits_first_latch};
use crate::look::{
    canvas::Canvas,
    controls::caption,
    theme::{digits, mono, sans, strong},
};

/// The height above which a large value sits clear of the line of its title.
const TALL: f32 = 80.0;

/// One of the three large values.
struct Reading {
    title: &'static str,
    /// `None` if it is unknown.
    value: Option<String>,
    detail: String,
    /// Whether the value is only that of a machine at rest.
    idle: bool,
}

fn address(circuit: &Circuit) -> Reading {
    let address = circuit.bus(Bus::Address).value();
    let idle = address.is_none() && awaits_first_latch(circuit);
    let detail = match address {
        Some(0) => "no bit is high".to_owned(),
        Some(value) if value.is_power_of_two() => "one bit is high".to_owned(),
        Some(value) => {
            let weights = (0..u32::BITS).rev().map(|line| value & 1 << line);
            weights.filter(|&weight| weight != 0).join(" + ")
        }
        None if idle => "nothing latched yet".to_owned(),
        None => "not settled".to_owned(),
    };
    Reading { title: "Address", value: address.map(|value| value.to_string()), detail, idle }
}

fn byte(circuit: &Circuit) -> Reading {
    let (byte, driven) = (circuit.bus(Bus::Socket).value(), circuit.memory_output());
    let has_adapter =
        circuit.netlist().parts().iter().any(|part| part.part_type() == chip::PartType::adapter());
    let idle = driven.floating() != 0 || wheel_opens(circuit);
    let detail = match (byte, driven.value(), circuit.bus(Bus::Data).value()) {
        _ if wheel_opens(circuit) => "not used".to_owned(),
        (None, ..) => "not valid yet".to_owned(),
        _ if idle => "EPROM silent".to_owned(),
        (_, None, _) => "held".to_owned(),
        (_, Some(driven), _) if Some(driven) != byte => format!("held; EPROM drives {driven:02X}"),
        (.., Some(bus)) if has_adapter => format!("adapted to {bus:02X}"),
        _ => "EPROM output".to_owned(),
    };
    Reading { title: "Byte", value: byte.map(|byte| format!("{byte:02X}")), detail, idle }
}

/// `lamps` is the circuit whose lamps are shown.
fn lamp(circuit: &Circuit, lamps: &Circuit) -> Reading {
    let (netlist, lamp) = (circuit.netlist(), Lamp::read(lamps));
    let (net, high) = netlist.ports().lamps[lamp.tile().map_or(0, Tile::index)].signal(netlist);
    let line = if is_automatic(netlist.name(net)) { "its line" } else { netlist.name(net) };
    let level = Level::from(high);
    let (value, detail) = match lamp {
        Lamp::Lit(tile) if wheel_opens(circuit) => {
            (Some(format!("tile {tile}")), "from the wheel".to_owned())
        }
        Lamp::Lit(tile) => (Some(format!("tile {tile}")), format!("{line} is {level}")),
        Lamp::Dark => (Some("none".to_owned()), format!("no line is {level}")),
        Lamp::Several(tiles) if netlist.ports().has_buttons => {
            (Some(tiles.iter().join(" ")), "the machine's tiles".to_owned())
        }
        Lamp::Several(tiles) => (Some(format!("{} lit", tiles.len())), "a fault".to_owned()),
        Lamp::Unknown => (None, "not settled".to_owned()),
    };
    Reading { title: "Lamp", value, detail, idle: lamp == Lamp::Dark }
}

/// Draws the three values in a row or, if `rect` is too tall for that, with the address above the others.
pub(super) fn paint(ui: &Ui, rect: Rect, scene: &Scene<'_>) {
    let (canvas, Scene { circuit, before, scale, .. }) = (Canvas::new(ui), *scene);
    let is_row = rect.width() > rect.height() * 3.0;
    let (gap, share) = if rect.width() < 420.0 { (8.0, 0.42) } else { (34.0 * scale, 0.51) };
    let (first, rest) = if is_row {
        let first = rect.with_max_x(rect.left() + (rect.width() - 2.0 * gap) * share);
        (first, rect.with_min_x(first.right() + gap))
    } else {
        let first = rect.with_max_y(rect.center().y - 4.0 * scale);
        (first, rect.with_min_y(first.bottom() + 8.0 * scale))
    };
    let second = rest.with_max_x(rest.left() + (rest.width() - gap) * 0.47);
    let third = rest.with_min_x(second.right() + gap);
    let has_buttons = circuit.netlist().ports().has_buttons;
    for (plate, reading, old, colour) in [
        (first, address(circuit), address(before), canvas.address),
        (second, byte(circuit), byte(before), canvas.byte),
        (third, lamp(circuit, scene.lamps()), lamp(before, before), canvas.lamp),
    ] {
        // A button machine has moved on to another address by the time that its lamp is lit.
        if plate.left() > rect.left() && gap > 30.0 && (!has_buttons || scene.unscanned.is_some()) {
            let tip = pos2(plate.left() - 8.0, plate.center().y);
            canvas.arrow(plate.left() - gap + 8.0, tip, 2.0, canvas.faint);
        }
        if reading.value != old.value && !reading.idle {
            canvas.plate(plate, 10.0, canvas.tint(colour, 0.1), colour);
        } else {
            canvas.plate(plate, 10.0, canvas.card, canvas.line);
        }
        paint_reading(&canvas, plate, &reading, colour, scale);
        let spoken = format!("{} {}", reading.title, reading.value.as_deref().unwrap_or("unknown"));
        caption(ui, plate, reading.title, format!("{spoken}: {}", reading.detail));
    }
    let when = match scene.unscanned {
        Some(tile) => Some(format!("before O{tile} landed")),
        None => has_buttons.then(|| "on the bus now".to_owned()),
    };
    if let Some(text) = when.filter(|_| first.height() > TALL && first.width() > 180.0 * scale) {
        let at = first.left_top() + vec2(66.0, 14.0) * scale;
        canvas.left(at, text, sans(12.0 * scale), canvas.faint);
    }
    if let Some(value) =
        circuit.bus(Bus::Address).value().filter(|_| is_row && first.width() > 285.0)
    {
        let at = first.right_top() + vec2(-12.0, 14.0) * scale;
        canvas.right(at, format!("0x{value:05X}"), mono(11.5 * scale), canvas.faint);
    }
}

fn paint_reading(canvas: &Canvas, plate: Rect, reading: &Reading, colour: Color32, scale: f32) {
    let at = plate.left_top() + vec2(12.0, 14.0) * scale;
    canvas.left(at, reading.title, strong(12.0 * scale), canvas.faint);
    let value = reading.value.as_deref().unwrap_or("?");
    let ink = match reading {
        Reading { idle: true, .. } => canvas.faint,
        Reading { value: None, .. } => canvas.unknown,
        _ => colour,
    };
    let room = plate.width() - 14.0;
    let tall = plate.height() > TALL || plate.width() < 150.0;
    let size = (plate.height() * if plate.height() > 100.0 { 0.5 } else { 0.44 }).round();
    let is_word = value.contains(char::is_lowercase);
    let font = if is_word { strong((size * 0.86).round()) } else { digits(size) };
    let width = if tall { room - plate.width() * 0.08 } else { (room - 82.0).max(room * 0.3) };
    let font = canvas.fitted(value, font, width);
    canvas.centred(plate.center() - vec2(0.0, if tall { 2.0 } else { 6.0 }), value, font, ink);
    let is_sum = reading.detail.starts_with(|c: char| c.is_ascii_digit());
    let (font, ink) = if is_sum {
        (mono(14.0 * scale), canvas.address)
    } else {
        (sans(12.5 * scale), canvas.faint)
    };
    let mut font = canvas.fitted(&reading.detail, font, room);
    font.size = font.size.max(9.5);
    let detail = canvas.shortened(&reading.detail, &font, room + 10.0);
    canvas.centred(plate.center_bottom() - vec2(0.0, 14.0 * scale), detail, font, ink);
}
