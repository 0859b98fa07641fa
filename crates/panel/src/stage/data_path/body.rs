//! What each block shows of the bus that it drives.

use std::f32::consts::TAU;

use chip::{Bus, Level, Probe, Word};
use egui::{Color32, Pos2, Rect, Ui, Vec2, pos2, vec2};
use game::{Address, Player, Tile};
use machine::wheel_opens;

use super::{Scene, blocks::Block};
use crate::look::{
    canvas::Canvas,
    controls::caption,
    discs::tile_rect,
    theme::{Palette, digits, mono, sans, strong},
};

pub(super) fn paint(ui: &Ui, body: Rect, block: &Block<'_>, scene: &Scene<'_>) {
    let (canvas, circuit, scale) = (&Canvas::new(ui), scene.circuit, scene.scale);
    let word = circuit.bus(block.bus);
    let size = |part: f32| digits((body.width() * part).min(34.0 * scale).round());
    let side = (body.height() - 8.0).min(body.width() - 28.0);
    let grid = Rect::from_center_size(body.center(), Vec2::splat(side));
    match (block.bus, scene.lines) {
        (Bus::Sensors | Bus::Registers, _) => {
            paint_discs(canvas, body, block.bus, std::array::from_fn(|sensor| sensor), scene)
        }
        (Bus::Address, Some(lines)) => paint_discs(canvas, body, block.bus, lines, scene),
        (Bus::Address, None) => {
            let address = word.value().map_or("?".to_owned(), |address| address.to_string());
            canvas.centred(body.center(), address, size(0.2), canvas.address);
        }
        (Bus::Buttons, _) => {
            for tile in Tile::all() {
                let level = circuit.is_active(tile.index()).into();
                canvas.level(tile_rect(grid, tile, 2.0), level, canvas.soft, None);
            }
        }
        (Bus::Socket, _) => {
            let (driven, at) =
                (circuit.memory_output(), pos2(body.left() + body.width() * 0.73, body.center().y));
            if driven.floating() == 0 {
                let (text, ink) = byte(canvas, driven);
                canvas.centred(at, text, size(0.2), ink);
            } else {
                canvas.centred(at, "floats", sans(13.0 * scale), canvas.faint);
            }
            paint_enables(canvas, body, scene);
        }
        (Bus::Reply, _) if circuit.netlist().ports().wheel.is_some() => {
            paint_wheel(canvas, body, scene)
        }
        (Bus::Reply, _) => {
            let (text, ink) = byte(canvas, word);
            let is_stale = scene.awaits_scan || circuit.cycle() < 4 && word.value() == Some(0);
            let ink = if is_stale { canvas.faint } else { ink };
            canvas.centred(body.center(), text, size(0.33), ink);
        }
        _ => paint_lamps(ui, body, grid, scene),
    }
}

fn byte(canvas: &Canvas, word: Word) -> (String, Color32) {
    word.value()
        .map_or(("??".to_owned(), canvas.unknown), |byte| (format!("{byte:02X}"), canvas.byte))
}

/// A ring of the wheel's nine places, around the number that goes on to the lamps.
fn paint_wheel(canvas: &Canvas, body: Rect, scene: &Scene<'_>) {
    let (circuit, radius) = (scene.circuit, body.size().min_elem() / 2.0 - 5.0 * scene.scale);
    let ink = if wheel_opens(circuit) { Palette::GLOW } else { canvas.faint };
    for place in 1..=9 {
        let at = body.center() - Vec2::angled(TAU * ((place - 1) as f32 / 9.0 + 0.25)) * radius;
        match circuit.bus(Bus::Wheel).value() == Some(place) {
            true => canvas.painter.circle(at, 4.5 * scene.scale, ink, (1.0, canvas.soft)),
            false => canvas.painter.circle_filled(at, 2.0 * scene.scale, canvas.line),
        };
    }
    let (text, ink) = byte(canvas, circuit.bus(Bus::Reply));
    canvas.centred(body.center(), text, digits((radius * 0.8).round()), ink);
}

/// A bus as two small boards. `lines` has the line of each sensor.
fn paint_discs(
    canvas: &Canvas,
    body: Rect,
    bus: Bus,
    lines: [usize; Address::LINES],
    scene: &Scene<'_>,
) {
    let (word, scale) = (scene.circuit.bus(bus), scene.scale);
    let side = (body.height() - 8.0).min(body.width() / 2.0 - 24.0 * scale).floor();
    for (player, way) in [(Player::Machine, -1.0), (Player::Human, 1.0)] {
        let centre = body.center() + vec2(way * (side / 2.0 + 6.0), 0.0);
        let grid = Rect::from_center_size(centre, Vec2::splat(side));
        let label = grid.center() + vec2(way * (side / 2.0 + 8.0 * scale), 0.0);
        canvas.centred(label, player.disc(), strong(12.0 * scale), canvas.ink(player));
        let colour = if bus == Bus::Registers { canvas.ink(player) } else { canvas.address };
        for tile in Tile::all() {
            let level = word.level(lines[Address::line(player, tile)]);
            scene.paint_level(canvas, tile_rect(grid, tile, 2.0), level, colour, None);
        }
    }
}

fn paint_enables(canvas: &Canvas, body: Rect, scene: &Scene<'_>) {
    let (memory, scale) = (scene.circuit.netlist().memory(), scene.scale);
    for (name, way) in [("/CE", -1.0), ("/OE", 1.0)] {
        let Some(wire) = memory.and_then(|memory| memory.wire_on(name)) else { continue };
        let at = pos2(body.left() + body.width() * 0.42, body.center().y + way * 11.0 * scale);
        let (cell, level) = (
            Rect::from_center_size(at, Vec2::splat(17.0 * scale)),
            scene.circuit.levels().wire(wire),
        );
        canvas.level(cell, level, canvas.soft, Some(digits(11.0 * scale)));
        let ink = if level == Level::Low { canvas.text } else { canvas.faint };
        canvas.right(at - vec2(13.0 * scale, 0.0), name, mono(12.0 * scale), ink);
    }
}

/// The machine's nine lamps and, beside them, any for the end of a game.
fn paint_lamps(ui: &Ui, body: Rect, mut grid: Rect, scene: &Scene<'_>) {
    let (canvas, ports, scale) = (Canvas::new(ui), scene.circuit.netlist().ports(), scene.scale);
    let paint = |at: Pos2, width: f32, probe: Probe| match probe.read(scene.lamps().levels()) {
        Some(true) => _ = canvas.painter.circle(at, width / 2.0, Palette::GLOW, (1.0, canvas.lamp)),
        Some(false) => _ = canvas.painter.circle(at, width / 2.6, canvas.card, (1.0, canvas.line)),
        None => _ = canvas.centred(at, "?", digits(width.round()), canvas.unknown),
    };
    let results = [("Win", ports.win, -1.0), ("Draw", ports.draw, 1.0)];
    if ports.win.or(ports.draw).is_some() {
        grid = grid.translate(Vec2::X * (body.left() + 12.0 - grid.left()));
    }
    for tile in Tile::all() {
        let cell = tile_rect(grid, tile, 3.0);
        paint(cell.center(), cell.width(), ports.lamps[tile.index()]);
    }
    for (name, probe, way) in results {
        let Some(probe) = probe else { continue };
        let at = grid.right_center() + vec2(22.0, way * 13.0) * scale;
        paint(at, 16.0 * scale, probe);
        let state = probe
            .read(scene.lamps().levels())
            .map_or("unknown", |is_lit| if is_lit { "lit" } else { "dark" });
        let label = canvas.left(at + Vec2::X * 13.0 * scale, name, sans(12.5 * scale), canvas.text);
        caption(ui, label, name, format!("{name} lamp: {state}"));
    }
}
