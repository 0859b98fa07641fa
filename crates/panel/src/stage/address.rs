//! The address bits, with their names and their weights.

use chip::{Bus, Level, Net, names::is_automatic};
use egui::{Rect, Role, Sense, Ui, Vec2, vec2};
use game::{Address, Player, Tile};

use super::{Pointed, Scene};
use crate::{
    look::{
        canvas::Canvas,
        controls::{is_pointed, named, with_tip},
        screen::is_touch,
        theme::{digits, mono, sans, strong},
    },
    model::message::Play,
    net_menu,
    outbox::Outbox,
};

/// The height of a row of bits with their names above and their weights below, at scale 1.
pub(super) const ROW: f32 = 68.0;
pub(super) const BETWEEN_ROWS: f32 = 6.0;

/// One of the memory's address pins.
struct Line {
    number: usize,
    net: Net,
    /// The disc that it stands for, if it stands for just one.
    disc: Option<(Player, Tile)>,
    column: Rect,
}

/// The lines from the highest down to A0, as a binary number is written. If `rect` is tall enough,
/// they make two rows.
fn lines(scene: &Scene<'_>, rect: Rect) -> Vec<Line> {
    let (nets, scale) = (scene.circuit.netlist().bus(Bus::Address), scene.scale);
    // A gap parts the Os from the Xs, where the Xs have the nine lowest lines.
    let has_halves = scene.lines.is_some_and(|lines| lines[..9].iter().all(|&line| line < 9));
    let rows = if rect.height() > 1.5 * ROW * scale { 2 } else { 1 };
    let across = nets.len().div_ceil(rows);
    let gap = if has_halves && rows == 1 { 14.0 * scale } else { 0.0 };
    let between = if rows == 1 { 0.0 } else { BETWEEN_ROWS * scale };
    let size = vec2((rect.width() - gap) / across as f32, (rect.height() - between) / rows as f32);
    let pitch = size + Vec2::Y * between;
    let line = |(place, (number, &net)): (usize, (usize, &Net))| {
        let sensor = scene.lines.and_then(|lines| lines.iter().position(|&line| line == number));
        let disc = sensor
            .and_then(|sensor| Some((Player::BOTH[sensor / 9], Tile::all().nth(sensor % 9)?)));
        let corner = rect.min + pitch * vec2((place % across) as f32, (place / across) as f32);
        let column =
            Rect::from_min_size(corner + Vec2::X * if number < 9 { gap } else { 0.0 }, size);
        Line { number, net, disc, column }
    };
    nets.iter().enumerate().rev().enumerate().map(line).collect()
}

impl Line {
    /// A net whose name is too long to read, or was made up by KiCad, goes by its pin. Returns the name,
    /// and the size at which it fits.
    fn name(&self, canvas: &Canvas, scene: &Scene<'_>) -> (String, f32) {
        let (netlist, pin) = (scene.circuit.netlist(), format!("A{}", self.number));
        let name = match self.disc {
            Some((player, tile)) => format!("{}{tile}", player.disc()),
            None if netlist.rail(self.net).is_some() => pin.clone(),
            None => netlist.name(self.net).to_owned(),
        };
        match canvas.legible(&name, strong(12.5 * scene.scale), self.column.width() - 9.0) {
            Some(font) if !is_automatic(&name) => (name, font.size),
            _ => (pin, 12.5 * scene.scale),
        }
    }

    /// In a pattern, a click changes its disc. Returns whether it is pointed at.
    fn interact(&self, ui: &Ui, scene: &Scene<'_>) -> bool {
        let (&Self { number, net, disc, column }, circuit) = (self, scene.circuit);
        let meaning = match disc {
            Some((player, tile)) => format!("{} on tile {tile}", player.disc()),
            None => format!("net {}", net_menu::name(circuit.netlist(), net)),
        };
        let level = circuit.levels().net(net);
        let text = format!("A{number} is {level}: {meaning}, worth {}", 1 << number);
        let flips = disc.filter(|_| scene.session.now().is_pattern());
        let (sense, role) = match flips {
            Some(_) => (Sense::click(), Role::Button),
            None => (if is_touch(ui) { Sense::CLICK } else { Sense::hover() }, Role::Label),
        };
        let response = ui.interact(column, ui.scope_id().with(("line", number)), sense);
        let response = with_tip(ui, named(response, role, &text), &text);
        if let Some((player, tile)) = flips.filter(|_| response.clicked()) {
            ui.send(Play::Flip(Address::line(player, tile)));
        }
        is_pointed(ui, &response)
    }
}

/// Marks the lines of any tile that is pointed at. Returns the disc whose line is pointed at instead.
pub(super) fn show(ui: &Ui, rect: Rect, scene: &Scene<'_>, tile: Option<Tile>) -> Pointed {
    let (canvas, scale, lines) = (Canvas::new(ui), scene.scale, lines(scene, rect));
    let (now, before) = (scene.circuit.bus(Bus::Address), scene.before.bus(Bus::Address));
    let names: Vec<_> = lines.iter().map(|line| line.name(&canvas, scene)).collect();
    let size = names.iter().map(|&(_, size)| size).fold(12.5 * scale, f32::min);
    let mut pointed = None;
    for (line, (name, _)) in lines.iter().zip(names) {
        let Line { number, net, disc, column } = *line;
        if line.interact(ui, scene) && tile.is_none() {
            pointed = pointed.or(disc);
        }
        let is_marked = disc.is_some_and(|disc| pointed == Some(disc) || tile == Some(disc.1));
        let level = now.level(number);
        let cell = Rect::from_center_size(column.center(), column.size() - vec2(4.0, 36.0) * scale);
        scene.paint_level(&canvas, cell, level, canvas.address, Some(digits(19.0 * scale)));
        if scene.circuit.held(net).is_some() {
            canvas.ring(cell, 6.0, canvas.bad);
        }
        let has_changed = (level == Level::High) != (before.level(number) == Level::High);
        if is_marked || has_changed {
            canvas.ring(cell.expand(2.5), 8.0, if is_marked { canvas.accent } else { canvas.text });
        }
        // In the font of even width, O5 looks too much like 05.
        let (ink, name_font, weight_font) = match level {
            _ if is_marked => (canvas.accent, strong(size), digits(12.0 * scale)),
            Level::High => (canvas.address, strong(size), digits(12.0 * scale)),
            _ => (canvas.faint, sans(size), mono(12.0 * scale)),
        };
        canvas.centred(column.center_top() + vec2(0.0, 7.0 * scale), name, name_font, ink);
        let weight = (1 << number).to_string();
        let weight_font = canvas.fitted(&weight, weight_font, column.width() * 0.78);
        canvas.centred(column.center_bottom() - vec2(0.0, 8.0 * scale), weight, weight_font, ink);
    }
    pointed.map(|(player, tile)| (tile, Some(player)))
}
