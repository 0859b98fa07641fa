//! Blocks: parts that are drawn together, and placed as one.

mod bank;
mod chains;
mod stubs;
mod supply;
mod unit;

use std::collections::{BTreeMap, HashSet};

use board::{Sort, Terminal};
use emath::Rect;
use itertools::{Itertools, chain};

use self::chains::Row;
pub(crate) use self::stubs::{Stub, Treatment};
use crate::{
    Contents, Figure, Point, Rail, Side, Text, Wire,
    geometry::{around, between, on_grid, overlap, point},
    symbol::{Form, Symbol},
};

/// Where a net leaves a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Port {
    pub(crate) net: usize,
    pub(crate) at: Point,
    pub(crate) side: Side,
    pub(crate) drives: bool,
    pub(crate) state: PortState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PortState {
    Open,
    /// A wire in the block already starts here, with room along it for a label.
    Wired,
    /// The same, but the wire goes on to another port, which stands for this one.
    Extended,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub(crate) figures: Vec<Figure>,
    pub(crate) wires: Vec<Wire>,
    pub(crate) rails: Vec<Rail>,
    pub(crate) remarks: Vec<Text>,
    pub(crate) ports: Vec<Port>,
    /// The corners of its [extent](Self::extent), once it is finished.
    pub(crate) corners: [Point; 2],
    /// Whether it has no part in the logic, and goes at the foot of the sheet.
    pub(crate) is_aside: bool,
    /// Whether the board file has said where it goes.
    pub(crate) is_pinned: bool,
}

impl Port {
    fn new(net: usize, at: Point, side: Side, drives: bool) -> Self {
        Self { net, at, side, drives, state: PortState::Open }
    }
}

impl Block {
    fn wire(&mut self, net: usize, from: Point, to: Point) {
        self.wires.extend((from != to).then_some(Wire { net, ends: [from, to] }));
    }

    pub(crate) fn shift(&mut self, by: Point) {
        self.figures.iter_mut().for_each(|figure| figure.shift(by));
        self.wires.iter_mut().for_each(|wire| wire.ends = wire.ends.map(|end| end + by));
        self.rails.iter_mut().for_each(|rail| rail.shift(by));
        self.remarks.iter_mut().for_each(|text| text.at = by.plus(text.at));
        self.ports.iter_mut().for_each(|port| port.at = port.at + by);
        self.corners = self.corners.map(|corner| corner + by);
    }

    /// The room that its own parts, wires and text take.
    fn obstacles(&self) -> Vec<Rect> {
        let figures = self.figures.iter().flat_map(Figure::obstacles);
        let rails = self.rails.iter().flat_map(Rail::obstacles);
        let wires = self.wires.iter().map(|wire| between(wire.ends));
        chain!(figures, rails, wires, self.remarks.iter().map(Text::bounds)).collect()
    }

    /// The most room that it can need, however its nets come to be joined.
    fn extent(&self, contents: &Contents) -> Rect {
        around(chain(self.obstacles(), self.widest_stubs(contents).iter().map(Stub::bounds)))
    }

    /// The same block, with a bank of rows beside the ports that they are for, if there is room.
    fn with_bank(&self, contents: &Contents, rows: &[(usize, Row)]) -> Option<Self> {
        let (mut host, Port { side, at: first, .. }) = (self.clone(), self.ports[rows.first()?.0]);
        let level = |(port, row): &(usize, Row)| {
            // The wire to a pull-up goes on past it.
            let far = row.far.or(Some(row.net));
            Row { y: self.ports[*port].at.y, far, ..row.clone() }
        };
        let mut bank =
            bank::block(contents, &rows.iter().map(level).collect_vec(), side.opposite());
        let (near, far): (Vec<Port>, Vec<_>) =
            bank.ports.iter().partition(|port| port.side != side);
        bank.ports = far;
        let mut gap = 1;
        for &(index, _) in rows {
            let port = &mut host.ports[index];
            match bank.ports.iter_mut().find(|it| it.net == port.net) {
                Some(beyond) => (beyond.drives, port.state) = (port.drives, PortState::Extended),
                None => {
                    port.drives |= near.iter().any(|it| it.net == port.net && it.drives);
                    port.state = PortState::Wired;
                    gap = gap.max(stubs::label_length(contents, port.net));
                }
            }
        }
        let mut stubs = host.widest_stubs(contents);
        stubs.retain(|stub| stub.port.state == PortState::Open);
        let obstacles: Vec<_> = chain(host.obstacles(), stubs.iter().map(Stub::bounds)).collect();
        let is_clear = |rect: Rect| obstacles.iter().all(|&it| !overlap(it, rect));
        let extent = bank.extent(contents).expand(0.1);
        let offset = |gap| point(first.x - near[0].at.x, 0) + side.step() * gap;
        let fits = |&gap: &i32| is_clear(extent.translate(offset(gap).spot().to_vec2()));
        let gap = (gap..gap + 12).find(fits)?;
        bank.shift(offset(gap));
        for &(index, _) in rows {
            let Port { net, at, .. } = host.ports[index];
            let end = at + side.step() * gap;
            if !is_clear(Rect::from_two_pos(at.spot(), end.plus([0.0, -0.85]))) {
                return None;
            }
            host.wire(net, at, end);
        }
        host.figures.append(&mut bank.figures);
        host.wires.append(&mut bank.wires);
        host.rails.append(&mut bank.rails);
        host.remarks.append(&mut bank.remarks);
        host.ports.append(&mut bank.ports);
        Some(host)
    }
}

/// Every part of the board, in one block or, for an IC, in one for each of its symbols.
pub(crate) fn of(contents: &Contents) -> Vec<Block> {
    let rows = chains::rows(contents);
    let in_rows: HashSet<_> = rows.iter().flat_map(Row::parts).collect();
    let (mut blocks, mut across) = (Vec::new(), Vec::new());
    for part in (0..contents.parts.len()).filter(|part| !in_rows.contains(part)) {
        for unit in 0..contents.symbols[part].len() {
            match supply::figure(contents, part, unit) {
                Some(figure) => across.push(figure),
                None => blocks.push(unit::block(contents, part, unit)),
            }
        }
    }
    let left_over = attach_rows(contents, &mut blocks, rows);
    let blocks = chain!(blocks, banks(contents, left_over), supply::strips(contents, across));
    blocks.map(|block| Block { corners: on_grid(block.extent(contents)), ..block }).collect()
}

/// What rows must share to be in one bank.
fn likeness(contents: &Contents, row: &Row) -> impl Ord + use<> {
    let is_resistor = |&(part, _): &(usize, usize)| contents.parts[part].sort == Sort::Resistor;
    let rail = row.far.map(|net| contents.nets[net].rail.map(|_| net));
    (row.is_source, row.chain.iter().map(is_resistor).collect_vec(), rail)
}

/// Wires rows straight to the ICs that they serve, where there is room. Returns the rest.
fn attach_rows(contents: &Contents, blocks: &mut [Block], rows: Vec<Row>) -> Vec<Row> {
    let (mut wanted, mut left_over) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for row in rows {
        match host(contents, blocks, &row) {
            Some((block, port)) => {
                let bank = (block, blocks[block].ports[port].side, likeness(contents, &row));
                wanted.entry(bank).or_default().push((port, row));
            }
            None => left_over.push(row),
        }
    }
    for ((block, ..), mut rows) in wanted {
        let (host, mut seen) = (&mut blocks[block], HashSet::new());
        rows.sort_by_key(|(port, _)| host.ports[*port].at.y);
        let mut is_taken =
            |port: usize| host.ports[port].state != PortState::Open || !seen.insert(port);
        left_over.extend(rows.extract_if(.., |(port, _)| is_taken(*port)).map(|(_, row)| row));
        match host.with_bank(contents, &rows) {
            Some(joined) => *host = joined,
            None => left_over.extend(rows.into_iter().map(|(_, row)| row)),
        }
    }
    left_over
}

/// The block and the port beside which a row would best lie, if any.
fn host(contents: &Contents, blocks: &[Block], row: &Row) -> Option<(usize, usize)> {
    let net = Some(&contents.nets[row.net]).filter(|net| net.rail.is_none())?;
    let main = match net.pins.iter().filter(|pin| pin.model.is_some()).count() {
        0 => net.pins.iter().find(|pin| contents.parts[pin.part].sort == Sort::Other)?,
        _ if net.is_driven() && row.is_source => return None,
        2.. if !net.is_driven() => return None,
        _ => net.main_pin()?,
    };
    let mut own = blocks.iter().enumerate().filter(|(_, block)| block.figures[0].part == main.part);
    own.find_map(|(index, block)| {
        let Symbol { form, pins, .. } = &block.figures[0].symbol;
        let at = pins.iter().find(|pin| pin.number == main.number)?.at;
        let port = block.ports.iter().position(|port| port.at == at && !port.side.is_vertical())?;
        // A switch or a lamp takes two rows, which a register's pins do not have.
        let is_crowded = pins.iter().any(|pin| pin.at.x == at.x && (pin.at.y - at.y).abs() == 1);
        (row.chain.is_empty() || *form != Form::Box || !is_crowded).then_some((index, port))
    })
}

/// Gathers like rows in banks of their own.
fn banks(contents: &Contents, mut rows: Vec<Row>) -> Vec<Block> {
    const LONGEST: usize = 10;
    let key = |row: &Row| {
        let class = row.terminal(contents).map(|terminal| match terminal {
            Terminal::Input(line @ ..18) => Terminal::Input(line / 9),
            Terminal::Lamp(_) => Terminal::Lamp(0),
            Terminal::HumanLamp(_) => Terminal::HumanLamp(0),
            other => other,
        });
        let shunts: Vec<_> =
            row.shunts.iter().map(|it| (it.rail, &contents.parts[it.part].value)).collect();
        (class, likeness(contents, row), shunts)
    };
    rows.sort_by_cached_key(|row| (key(row), row.terminal(contents)));
    let mut blocks = Vec::new();
    for alike in rows.chunk_by_mut(|a, b| key(a) == key(b)) {
        for rows in alike.chunks_mut(alike.len().div_ceil(alike.len().div_ceil(LONGEST))) {
            let pitch = if rows[0].chain.is_empty() { 1 } else { 2 };
            rows.iter_mut().zip(0..).for_each(|(row, index)| row.y = index * pitch);
            let faces = if rows[0].is_source { Side::Right } else { Side::Left };
            blocks.push(bank::block(contents, rows, faces));
        }
    }
    blocks
}
