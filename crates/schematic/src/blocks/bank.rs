//! A bank: rows of switches or lamps on a shared rail, and a comb of the pulls on their nets.

use board::{ListedPart, Sort, Terminal};
use chip::Ports;
use emath::{Align, Pos2};
use itertools::Itertools;

use super::{Block, Port, chains::Row};
use crate::{
    Contents, Figure, Point, Side, Style, Text,
    geometry::{around, point},
    text::shortened,
};

/// A part's reference, and its value unless a remark gives that.
type Texts = (Text, Option<Text>);

/// A bank on its way from its outer end towards its ports.
struct Bank<'a> {
    contents: &'a Contents,
    rows: &'a [Row],
    faces: Side,
    block: Block,
    /// How far it has got.
    reach: i32,
    /// Where each row's wire has got to, if it has begun.
    tips: Vec<Option<Point>>,
}

/// The rows' chains must be alike. They lie from the origin towards `faces`, where the ports are.
pub(super) fn block(contents: &Contents, rows: &[Row], faces: Side) -> Block {
    let tips = rows.iter().map(|row| row.far.map(|_| point(0, row.y))).collect();
    let mut bank = Bank { contents, rows, faces, block: Block::default(), reach: 0, tips };
    bank.begin();
    (0..rows[0].chain.len()).rev().for_each(|link| bank.add_column(link));
    let rails = rows.iter().flat_map(|row| &row.shunts).map(|shunt| shunt.rail);
    rails.sorted().dedup().for_each(|rail| bank.add_comb(rail));
    for (index, row) in rows.iter().enumerate() {
        let at = bank.at(bank.reach, row.y);
        bank.extend(index, row.net, at);
        bank.block.ports.push(Port::new(row.net, at, faces, row.is_source));
    }
    bank.add_heading();
    bank.block
}

impl Bank<'_> {
    fn at(&self, reach: i32, y: i32) -> Point {
        self.faces.turn_point(point(reach, y))
    }

    /// Text that is mirrored with the bank.
    fn write(&self, text: &str, style: Style, spot: impl Into<Pos2>, align: Align) -> Text {
        let align = if self.faces == Side::Left { align.flipped() } else { align };
        Text::new(text, style, self.faces.turn(spot), align)
    }

    fn extend(&mut self, row: usize, net: usize, to: Point) {
        if let Some(tip) = self.tips[row].replace(to) {
            self.block.wire(net, tip, to);
        }
    }

    /// Adds a part, turned so that its pin on `net` points to `side`.
    fn add_figure(&mut self, part: usize, at: Point, (net, side): (usize, Side), texts: Texts) {
        let faces =
            if self.contents.net_on(part, "2") == Some(net) { side } else { side.opposite() };
        self.block.figures.push(Figure { at, faces, ..self.contents.figure(part, 0, texts) });
    }

    /// The way that a rail lies from the rows, and the y of the nearest.
    fn edge(&self, rail: usize) -> (Side, i32) {
        match self.contents.nets[rail].rail {
            Some(true) => (Side::Up, self.rows[0].y),
            _ => (Side::Down, self.rows[self.rows.len() - 1].y),
        }
    }

    /// The outer end: a rail that all the rows share, or a port for each.
    fn begin(&mut self) {
        let (rows, contents, outward) = (self.rows, self.contents, self.faces.opposite());
        let Some(rail) = rows[0].far.filter(|&net| contents.nets[net].rail.is_some()) else {
            let port = |row: &Row| Some(Port::new(row.far?, point(0, row.y), outward, false));
            return self.block.ports.extend(rows.iter().filter_map(port));
        };
        self.block.wire(rail, point(0, rows[0].y), point(0, rows[rows.len() - 1].y));
        let (side, edge) = self.edge(rail);
        let mark = contents.rail(rail, point(0, edge), side);
        self.reach = (around(mark.obstacles()).right() - 0.3).ceil() as i32;
        self.block.rails.push(mark);
        for row in rows {
            let purpose = row.terminal(contents).and_then(|it| purpose(it, rows.len() == 1));
            let text =
                purpose.map(|it| self.write(&it, Style::Remark, [-0.75, row.y as f32], Align::Max));
            self.block.remarks.extend(text);
        }
    }

    /// The value that some parts share, as `9 × 10k`, if there are enough to save room by it.
    fn shared_value(&self, parts: &[usize]) -> Option<String> {
        let values = parts.iter().map(|&part| &self.contents.parts[part].value);
        let value = values.dedup().exactly_one().ok()?;
        (parts.len() > 2).then(|| format!("{} × {value}", parts.len()))
    }

    /// One part of every chain.
    fn add_column(&mut self, link: usize) {
        let (rows, contents) = (self.rows, self.contents);
        let parts: Vec<_> = rows.iter().map(|row| row.chain[link].0).collect();
        let shared = self.shared_value(&parts);
        let need = |&part: &usize| {
            let listed = &contents.parts[part];
            let widest =
                room(&listed.reference).max(room(shared.as_ref().unwrap_or(&listed.value)));
            if shared.is_some() || rows.len() == 1 { widest } else { 2.0 * widest + 0.6 }
        };
        let half =
            ((parts.iter().map(need).fold(0.0, f32::max) + 0.4) / 2.0).ceil().max(2.0) as i32;
        let middle = self.reach + half;
        for (index, row) in rows.iter().enumerate() {
            let ((part, outer), at) = (row.chain[link], self.at(middle, row.y));
            let ListedPart { reference, value, .. } = &contents.parts[part];
            let write = |text, offset, align| Text::new(text, Style::Plain, at.plus(offset), align);
            let above = write(reference, [0.0, -1.08], Align::Center);
            let texts = match &shared {
                Some(_) => (above, None),
                None if rows.len() == 1 => (above, Some(write(value, [0.0, 1.08], Align::Center))),
                None => (
                    write(reference, [-0.3, -1.08], Align::Max),
                    Some(write(value, [0.3, -1.08], Align::Min)),
                ),
            };
            self.extend(index, outer, self.at(middle - 2, row.y));
            self.add_figure(part, at, (outer, self.faces.opposite()), texts);
            self.tips[index] = Some(self.at(middle + 2, row.y));
        }
        let below = point(middle, rows[rows.len() - 1].y).plus([0.0, 1.2]);
        let shared = shared.map(|text| self.write(&text, Style::Plain, below, Align::Center));
        self.block.remarks.extend(shared);
        self.reach = middle + half;
    }

    /// The pulls to one rail, side by side above the rows or below them.
    fn add_comb(&mut self, rail: usize) {
        let (rows, contents, mut teeth) = (self.rows, self.contents, Vec::new());
        for (index, row) in rows.iter().enumerate() {
            teeth.extend(row.shunts.iter().filter(|it| it.rail == rail).map(|it| (index, it.part)));
        }
        if self.faces == Side::Left {
            teeth.reverse();
        }
        let parts: Vec<_> = teeth.iter().map(|&(_, part)| part).collect();
        let is_slim = parts.iter().all(|&part| contents.parts[part].sort == Sort::Resistor);
        let shared = self.shared_value(&parts).filter(|_| is_slim);
        let longest =
            parts.iter().map(|&part| room(&contents.parts[part].reference)).fold(0.0, f32::max);
        // In a close comb, the references run along the wires.
        let depth = match shared {
            Some(_) => (longest + 1.6).ceil() as i32,
            None => 2 + i32::from(rows.len() > 1),
        };
        let (side, edge) = self.edge(rail);
        let (way, mut columns) = (side.step().y, Vec::new());
        let (middle, end) = (edge + way * depth, edge + way * (depth + 2));
        for (index, part) in teeth {
            let (ListedPart { reference, value, .. }, row) = (&contents.parts[part], &rows[index]);
            let column = self.reach + 1;
            let (at, root) = (self.at(column, middle), self.at(column, row.y));
            self.reach = column;
            let texts = if shared.is_some() {
                let align = if side == Side::Up { Align::Max } else { Align::Min };
                let spot = at.plus([-0.48, -way as f32 * 1.1]);
                (Text::new(reference, Style::Plain, spot, align).upright(), None)
            } else {
                self.reach += (room(reference).max(room(value)) + 0.5).ceil().max(3.0) as i32;
                let spot = |y| point(column, middle).plus([if is_slim { 0.55 } else { 0.8 }, y]);
                let write = |text, y| self.write(text, Style::Plain, spot(y), Align::Min);
                (write(reference, -0.42), Some(write(value, 0.42)))
            };
            self.extend(index, row.net, root);
            self.block.wire(row.net, root, at - side.step() * 2);
            self.add_figure(part, at, (rail, side), texts);
            columns.push(column);
        }
        let [first, centre, last] = [0, columns.len() / 2, columns.len() - 1].map(|it| columns[it]);
        self.block.wire(rail, self.at(first, end), self.at(last, end));
        self.block.rails.push(contents.rail(rail, self.at(centre, end), side));
        if let Some(shared) = shared {
            let spot = point(centre, end).plus([1.2, way as f32 * 0.7]);
            self.block.remarks.push(self.write(&shared, Style::Plain, spot, Align::Min));
            self.reach += 1;
        }
    }

    fn add_heading(&mut self) {
        let Some(part) = self.rows[0].parts().next().filter(|_| self.rows.len() > 2) else {
            return;
        };
        let heading = match self.rows[0].terminal(self.contents) {
            Some(Terminal::Input(..9)) if self.contents.has_buttons => "buttons, by tile",
            Some(Terminal::Input(..9)) => "X discs, by tile",
            Some(Terminal::Input(..18)) => "O discs, by tile",
            Some(Terminal::Lamp(_)) => "the machine's lamps, by tile",
            Some(Terminal::HumanLamp(_)) => "the human's lamps, by tile",
            _ => &self.contents.parts[part].job,
        };
        let bounds = around(self.block.obstacles());
        let at = [bounds.center().x, bounds.top() - 0.7];
        let heading = Text::new(&shortened(heading, 28), Style::Remark, at, Align::Center);
        self.block.remarks.extend((!heading.text.is_empty()).then_some(heading));
    }
}

fn room(text: &str) -> f32 {
    Style::Plain.room(text)
}

/// A word for the outer end of a row.
fn purpose(terminal: Terminal, is_alone: bool) -> Option<String> {
    Some(match terminal {
        Terminal::Input(Ports::FIRST) => "who starts".to_owned(),
        Terminal::Input(Ports::RESET) => "reset".to_owned(),
        Terminal::Input(Ports::SPIN) => "spin".to_owned(),
        Terminal::Lamp(tile) if is_alone => format!("O lamp {}", tile + 1),
        Terminal::HumanLamp(tile) if is_alone => format!("X lamp {}", tile + 1),
        Terminal::Input(line) | Terminal::Lamp(line) | Terminal::HumanLamp(line) => {
            format!("{}{}", if is_alone { "tile " } else { "" }, line % 9 + 1)
        }
        Terminal::Win => "win".to_owned(),
        Terminal::Draw => "draw".to_owned(),
        Terminal::Closed => return None,
    })
}
