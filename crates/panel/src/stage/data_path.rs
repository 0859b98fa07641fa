//! The circuit as a row of blocks, each showing what is on its pins.

use chip::{Bus, Circuit, Level, PartType, Phase, SpeedGrade};
use egui::{Align2, Color32, Rect, Ui, Vec2, pos2, vec2};
use game::{Address, Player, Tile};

use super::{Scene, awaits_first_latch};
use crate::look::{
    canvas::Canvas,
    controls::caption,
    discs::tile_rect,
    theme::{Palette, digits, mono, sans, strong},
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Block {
    Sensors,
    Registers,
    Latches,
    Eprom,
    Reply,
    Decoder,
}

impl Block {
    /// The blocks of a board, each with its share of the width.
    fn row(clocked: bool) -> &'static [(Self, f32)] {
        match clocked {
            true => &[
                (Self::Registers, 1.3),
                (Self::Latches, 1.3),
                (Self::Eprom, 1.3),
                (Self::Reply, 0.8),
                (Self::Decoder, 0.8),
            ],
            false => &[(Self::Sensors, 1.0), (Self::Eprom, 1.0), (Self::Decoder, 0.7)],
        }
    }

    /// Its title, the job of its parts in the netlist, and the bus that it drives.
    fn facts(self) -> (&'static str, &'static str, Bus) {
        match self {
            Self::Sensors => ("Sensors", "", Bus::Sensors),
            Self::Registers => ("Tile registers", "tile register", Bus::Registers),
            Self::Latches => ("Address latches", "address latch", Bus::Address),
            Self::Eprom => ("EPROM", "table", Bus::Socket),
            Self::Reply => ("Reply", "reply register", Bus::Reply),
            Self::Decoder => ("Decoder", "lamp decoder", Bus::Lamps),
        }
    }

    /// The cycle in which it does its work.
    fn phase(self) -> Phase {
        match self {
            Self::Sensors | Self::Registers => Phase::Sample,
            Self::Latches => Phase::Latch,
            Self::Eprom => Phase::Read,
            Self::Reply | Self::Decoder => Phase::Show,
        }
    }
}

pub(super) fn paint(ui: &Ui, rect: Rect, scene: &Scene<'_>) {
    let (canvas, circuit, scale) = (Canvas::new(ui), scene.circuit, scene.scale);
    let clocked = circuit.netlist().ports().scan.is_some();
    let row = Block::row(clocked);
    let gap = rect.width() * if clocked { 0.043 } else { 0.14 };
    let unit = (rect.width() - gap * (row.len() - 1) as f32)
        / row.iter().map(|block| block.1).sum::<f32>();
    let band = rect.top() + if clocked { 24.0 * scale } else { 0.0 }..=rect.bottom() - 38.0 * scale;
    let mut left = rect.left();
    let mut places: Vec<(Block, Rect)> = Vec::new();
    for &(block, share) in row {
        places.push((
            block,
            Rect::from_x_y_ranges(left.round()..=(left + unit * share).round(), band.clone()),
        ));
        left += unit * share + gap;
    }
    // The sequencer starts and rests in SHOW, where no block is at work.
    let phase = circuit.phase().filter(|_| circuit.cycle() > 0 && !scene.awaits_scan);
    let mut tail = rect.left() - 26.0;
    let mut feed = Bus::Sensors;
    for &(block, place) in &places {
        let (title, _, output) = block.facts();
        paint_bus(&canvas, tail, place, feed, block, scene);
        (tail, feed) = (place.right(), output);
        let active = if clocked {
            phase == Some(block.phase())
        } else {
            circuit.bus(output) != scene.before.bus(output)
        };
        let (fill, outline) = if active {
            (canvas.tint(canvas.accent, 0.07), canvas.accent)
        } else {
            (canvas.card, canvas.line)
        };
        canvas.plate(place, 10.0, fill, outline);
        let font = canvas.fitted(title, strong(13.0 * scale), place.width() - 10.0);
        canvas.centred(place.center_top() + vec2(0.0, 15.0 * scale), title, font, canvas.text);
        let body = Rect::from_x_y_ranges(
            place.x_range(),
            place.top() + 28.0 * scale..=place.bottom() - 24.0 * scale,
        );
        paint_body(&canvas, body, block, scene);
        let (foot, parts) = footer(block, circuit, scene.setup.grade);
        let font = canvas.fitted(&foot, sans(11.5 * scale), place.width() - 8.0);
        canvas.centred(place.center_bottom() - vec2(0.0, 13.0 * scale), &foot, font, canvas.faint);
        caption(ui, place, title, format!("{title}: {foot}")).on_hover_text(parts);
    }
    for cycle in Phase::ALL.into_iter().filter(|_| clocked) {
        let span = places
            .iter()
            .filter(|(block, _)| block.phase() == cycle)
            .fold(Rect::NOTHING, |all, (_, place)| all.union(*place));
        let pill = Rect::from_x_y_ranges(span.x_range(), rect.top()..=rect.top() + 19.0 * scale);
        let (fill, ink) = if phase == Some(cycle) {
            (canvas.accent, canvas.card)
        } else {
            (canvas.raised, canvas.faint)
        };
        canvas.painter.rect_filled(pill, 5.0, fill);
        canvas.centred(
            pill.center(),
            format!("{}  {cycle}", cycle as u8 + 1),
            strong(11.5 * scale),
            ink,
        );
    }
    if let Some(&(_, eprom)) = places.iter().find(|(block, _)| *block == Block::Eprom) {
        paint_turn_logic(ui, &canvas, places[0].1, eprom, scene);
    }
}

fn net(circuit: &Circuit, name: &str) -> Option<Level> {
    circuit.netlist().find(name).ok().map(|net| circuit.levels().net(net))
}

/// The line under a block, and the parts that it is made of.
fn footer(block: Block, circuit: &Circuit, grade: SpeedGrade) -> (String, String) {
    let parts: Vec<_> =
        circuit.netlist().parts().iter().filter(|part| part.job() == block.facts().1).collect();
    let references = parts.iter().map(|part| part.reference()).collect::<Vec<_>>().join(", ");
    let kind = match parts.first().map(|part| part.part_type()) {
        Some(PartType::W27C020) => format!("{}{grade}", PartType::W27C020),
        Some(kind) => kind.to_string(),
        None => {
            return (
                "two for each tile".to_owned(),
                "Hall sensors tell X discs from O discs".to_owned(),
            );
        }
    };
    let foot = match (block, net(circuit, "PB")) {
        (Block::Latches, Some(Level::High)) => format!("{kind} · open"),
        (Block::Latches, Some(Level::Low)) => format!("{kind} · holding"),
        _ => kind.clone(),
    };
    (foot, format!("{references}: {kind}"))
}

/// The arrow that brings a bus into a block. It is bright while it carries something new.
fn paint_bus(canvas: &Canvas, tail: f32, into: Rect, bus: Bus, block: Block, scene: &Scene<'_>) {
    let (colour, name) = match (bus, block) {
        (_, Block::Eprom) => (canvas.address, "A17–A0"),
        (Bus::Socket, _) => (canvas.byte, "D7–D0"),
        (Bus::Reply, _) => (canvas.byte, ""),
        _ => (canvas.soft, ""),
    };
    let fresh = scene.circuit.bus(bus) != scene.before.bus(bus);
    let ink = if fresh { colour } else { canvas.page.lerp_to_gamma(colour, 0.45) };
    let y = into.center().y;
    canvas.arrow(
        tail + 3.0,
        pos2(into.left() - 3.0, y),
        if fresh { 5.0 } else { 3.5 } * scene.scale,
        ink,
    );
    let (font, middle) = (mono(11.0 * scene.scale), (tail + into.left()) / 2.0);
    let name = if canvas.width(name, &font) + 6.0 < into.left() - tail {
        name
    } else {
        &name[..name.len().min(1)]
    };
    canvas.centred(pos2(middle, y - 18.0 * scene.scale), name, font, colour);
}

fn paint_body(canvas: &Canvas, body: Rect, block: Block, scene: &Scene<'_>) {
    let (circuit, scale) = (scene.circuit, scene.scale);
    let word = circuit.bus(block.facts().2);
    match block {
        Block::Sensors | Block::Registers | Block::Latches => {
            let side = (body.height() - 8.0).min(body.width() / 2.0 - 24.0 * scale).floor();
            for (player, way) in [(Player::Machine, -1.0), (Player::Human, 1.0)] {
                let grid = Rect::from_center_size(
                    body.center() + vec2(way * (side / 2.0 + 6.0), 0.0),
                    Vec2::splat(side),
                );
                let label = grid.center() + vec2(way * (side / 2.0 + 8.0 * scale), 0.0);
                canvas.centred(label, player.disc(), strong(12.0 * scale), canvas.ink(player));
                let colour =
                    if block == Block::Registers { canvas.ink(player) } else { canvas.address };
                for tile in Tile::all() {
                    let (cell, level) =
                        (tile_rect(grid, tile, 2.0), word.level(Address::line(player, tile)));
                    if level == Level::Unknown && awaits_first_latch(circuit) {
                        canvas.plate(cell, 2.0, canvas.card, canvas.line);
                        canvas.centred(
                            cell.center(),
                            "?",
                            mono((cell.height() * 0.75).round()),
                            canvas.faint,
                        );
                    } else {
                        canvas.level(cell, level, colour, None);
                    }
                }
            }
        }
        Block::Eprom => {
            let driven = circuit.driven().word(circuit.netlist().bus(Bus::Socket));
            let at = pos2(body.left() + body.width() * 0.73, body.center().y);
            if driven.floating() == 0 {
                let (text, ink) = byte(canvas, driven.value());
                canvas.centred(
                    at,
                    text,
                    digits((body.width() * 0.2).min(34.0 * scale).round()),
                    ink,
                );
            } else {
                canvas.centred(at, "floats", sans(13.0 * scale), canvas.faint);
            }
            for (name, way) in [("/CE", -1.0), ("/OE", 1.0)] {
                let at =
                    pos2(body.left() + body.width() * 0.42, body.center().y + way * 11.0 * scale);
                // On the clockless board /OE is grounded, and so is no net.
                let level = net(circuit, name).unwrap_or(Level::Low);
                canvas.level(
                    Rect::from_center_size(at, Vec2::splat(17.0 * scale)),
                    level,
                    canvas.soft,
                    Some(digits(11.0 * scale)),
                );
                let ink = if level == Level::Low { canvas.text } else { canvas.faint };
                canvas.write(
                    at - vec2(13.0 * scale, 0.0),
                    Align2::RIGHT_CENTER,
                    name,
                    mono(12.0 * scale),
                    ink,
                );
            }
        }
        Block::Reply => {
            let (text, ink) = byte(canvas, word.value());
            let ink = if scene.awaits_scan || circuit.cycle() < 4 && word.value() == Some(0) {
                canvas.faint
            } else {
                ink
            };
            canvas.centred(
                body.center(),
                text,
                digits((body.width() * 0.33).min(34.0 * scale).round()),
                ink,
            );
        }
        Block::Decoder => {
            let grid = Rect::from_center_size(
                body.center(),
                Vec2::splat((body.height() - 8.0).min(body.width() - 28.0)),
            );
            for tile in Tile::all() {
                let cell = tile_rect(grid, tile, 3.0);
                match word.level(tile.index()) {
                    Level::Low => canvas.painter.circle(
                        cell.center(),
                        cell.width() / 2.0,
                        Palette::GLOW,
                        (1.0, canvas.lamp),
                    ),
                    Level::High => canvas.painter.circle(
                        cell.center(),
                        cell.width() / 2.6,
                        canvas.card,
                        (1.0, canvas.line),
                    ),
                    _ => {
                        canvas.centred(
                            cell.center(),
                            "?",
                            digits(cell.width().round()),
                            canvas.unknown,
                        );
                        continue;
                    }
                };
            }
        }
    }
}

fn byte(canvas: &Canvas, value: Option<u32>) -> (String, Color32) {
    value.map_or(("??".to_owned(), canvas.unknown), |byte| (format!("{byte:02X}"), canvas.byte))
}

/// The parity chips and the gates, as a branch from the discs to the EPROM's /CE.
fn paint_turn_logic(ui: &Ui, canvas: &Canvas, source: Rect, eprom: Rect, scene: &Scene<'_>) {
    let (verdict, ink) = match net(scene.circuit, "/CE") {
        Some(Level::Low) => ("machine's turn", canvas.text),
        Some(Level::High) => ("human's turn", canvas.faint),
        _ => ("unknown", canvas.unknown),
    };
    let (from, to) =
        (source.center_bottom() - vec2(source.width() * 0.3, 0.0), eprom.center_bottom());
    let y = from.y + 17.0 * scene.scale;
    let wire = canvas.page.lerp_to_gamma(ink, 0.55);
    canvas
        .painter
        .line(vec![from, pos2(from.x, y), pos2(to.x, y), to + vec2(0.0, 6.0)], (1.5, wire));
    canvas.triangle([to + vec2(0.0, 1.0), to + vec2(4.5, 8.0), to + vec2(-4.5, 8.0)], wire);
    let when = if scene.unscanned.is_some() { " at that scan" } else { "" };
    let (text, font) = (format!("Turn logic{when}: {verdict}"), sans(12.0 * scene.scale));
    let size = vec2(canvas.width(&text, &font) + 20.0, 21.0 * scene.scale);
    let pill = Rect::from_center_size(pos2((from.x + to.x) / 2.0, y), size);
    canvas.plate(pill, size.y / 2.0, canvas.card, canvas.line);
    canvas.centred(pill.center(), &text, font, ink);
    caption(ui, pill, "turn logic", text)
        .on_hover_text("U8, U9 and U10 compare the parity of the X discs with that of the O discs, and with the FIRST switch");
}
