//! Room beside each bus for its caption and its value.

use emath::{Align, Rect, Vec2, vec2};

use super::grid::Grid;
use crate::{
    Point, Sheet, Style, Text,
    blocks::Port,
    geometry::{between, point},
};

/// The room for a bus's name and its value, one above the other.
const SIZE: Vec2 = vec2(7.0, 3.2);
/// How far a readout's middle may be from its bus: at best, and at worst.
const REACHES: [i32; 2] = [5, 12];

pub(super) fn add(sheet: &mut Sheet, grid: &mut Grid, ports: &[Vec<Port>]) {
    for bus in &mut sheet.buses {
        bus.caption = caption(grid, &bus.lines, &bus.vectors);
        if let Some((_, text)) = &bus.caption {
            grid.claim(&[text.bounds()]);
        }
    }
    for bus in &mut sheet.buses {
        // It is best at the bus's highest end.
        let mut anchors: Vec<_> = bus.lines.iter().flatten().copied().collect();
        if anchors.is_empty() {
            anchors = side_by_side(bus.nets.iter().flat_map(|&net| &ports[net]), bus.nets.len());
        }
        anchors.sort_by_key(|it| (it.y, it.x));
        let near = |reach| anchors.iter().find_map(|&anchor| readout(grid, anchor, reach));
        bus.readout = REACHES.into_iter().find_map(near);
        bus.readout.iter().for_each(|&room| grid.claim(&[room]));
    }
}

/// Places beside the longest row of neighbouring ports, if it has a good part of a bus's nets.
fn side_by_side<'a>(ports: impl Iterator<Item = &'a Port>, width: usize) -> Vec<Point> {
    let mut places: Vec<_> = ports.map(|port| port.at + port.side.step() * 2).collect();
    places.sort_unstable();
    let rows = places.chunk_by(|a, b| a.x == b.x && b.y - a.y <= 2);
    let longest = rows.rev().max_by_key(|row| row.len());
    longest.filter(|row| 2 * row.len() >= width).unwrap_or_default().to_vec()
}

/// Above a level line if one has room, and otherwise to the left of an upright one.
fn caption(grid: &Grid, lines: &[[Point; 2]], vectors: &str) -> Option<(Point, Text)> {
    let length = Style::Plain.room(vectors);
    let mut places = Vec::new();
    for &[from, to] in lines {
        let line = between([from, to]);
        for at in from.line_to(to).filter(|&at| !grid.is_crossed(at)) {
            let write = |offset| Text::new(vectors, Style::Plain, at.plus(offset), Align::Min);
            let text =
                if from.y == to.y { write([0.2, -0.62]) } else { write([-0.62, -0.2]).upright() };
            let overhang = (length - line.size().max_elem()).max(0.0);
            let cost = 4.0 * overhang + 8.0 * f32::from(text.is_vertical);
            places.push((cost + line.center().distance(text.bounds().center()), at, text));
        }
    }
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut captions = places.into_iter().map(|(_, tick, text)| (tick, text));
    captions.find(|(_, text)| grid.is_free(text.bounds().expand(0.1)))
}

fn readout(grid: &Grid, anchor: Point, reach: i32) -> Option<Rect> {
    let place = |offset: Point| {
        let room = Rect::from_center_size((anchor + offset).plus([0.0, -0.2]), SIZE);
        (room.distance_to_pos(anchor.spot()) + 0.15 * offset.x.abs() as f32, room)
    };
    let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| point(x, y)));
    let mut places: Vec<_> = offsets.map(place).collect();
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    places.into_iter().map(|(_, room)| room).find(|room| grid.is_free(room.expand(0.15)))
}
