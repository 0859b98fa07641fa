//! Joining the blocks: by buses, by wires, and by labels where those would tangle.

mod grid;
mod readouts;
mod route;

use std::collections::HashMap;

use emath::{Rect, Vec2};
use itertools::Itertools;

use self::grid::{Grid, Owner};
use crate::{
    Contents, Point, Rail, Sheet, Side, Wire,
    blocks::{Block, Port, PortState, Stub, Treatment},
    geometry::{around, between, point},
    symbol::Drive,
};

/// The space round the blocks that wires may use.
const MARGIN: f32 = 6.0;
/// The most that one link may cost, in the terms of [`route`]: between blocks that the board file
/// has placed, and otherwise for a bus and for a wire.
const PINNED_LIMIT: u32 = 400;
const BUS_LIMIT: u32 = 170;
const WIRE_LIMIT: u32 = 45;
/// After so many tries the limits fall quickly, or a crowded sheet would take many seconds.
const PATIENT_ROUNDS: usize = 4;
/// The most ports that wires join, unless the board file has placed them all.
const MAX_PORTS: usize = 4;

/// How each net and each bus is to be joined.
struct Plan {
    /// For each net, its ports, with the one that has the label first.
    ports: Vec<Vec<Port>>,
    /// The most that a link may cost, for each net and each bus that has lines. The rest have labels.
    limits: HashMap<Owner, u32>,
}

impl Plan {
    fn new(contents: &Contents, blocks: &[Block]) -> Self {
        let count = contents.nets.len();
        let (mut ports, mut is_pinned) = (vec![Vec::new(); count], vec![true; count]);
        for block in blocks {
            for port in block.ports.iter().filter(|port| port.state != PortState::Extended) {
                ports[port.net].push(*port);
                is_pinned[port.net] &= block.is_pinned;
            }
        }
        for ports in &mut ports {
            ports.sort_by_key(|port| (!port.drives, port.side.is_vertical()));
        }
        let is_level = |&net: &usize| ports[net].iter().map(|port| port.at.y).all_equal();
        let face = |a: &Port, b: &Port| {
            a.side == b.side.opposite() && (a.at.x < b.at.x) == (a.side == Side::Right)
        };
        let mut limits = HashMap::new();
        for (index, net) in contents.nets.iter().enumerate().filter(|(_, net)| net.rail.is_none()) {
            let limit = match (&ports[index][..], is_pinned[index], net.bus) {
                ([only], ..) => (only.state == PortState::Wired).then_some(0),
                // Between pins that face each other, plain wires are clearer than a bus.
                ([a, b], true, Some(bus)) if face(a, b) => {
                    contents.buses[bus].nets.iter().all(is_level).then_some(PINNED_LIMIT)
                }
                (_, _, Some(_)) => None,
                (_, true, None) => Some(PINNED_LIMIT),
                (ports, false, None) => (ports.len() <= MAX_PORTS).then_some(WIRE_LIMIT),
            };
            limits.extend(limit.map(|limit| (Owner::Net(index), limit)));
        }
        for (index, bus) in contents.buses.iter().enumerate() {
            let is_pinned = bus.nets.iter().any(|&net| is_pinned[net]);
            limits.insert(Owner::Bus(index), if is_pinned { PINNED_LIMIT } else { BUS_LIMIT });
        }
        Self { ports, limits }
    }

    fn treatment(&self, contents: &Contents, port: &Port) -> Treatment {
        let net = &contents.nets[port.net];
        let has_label =
            net.is_named() && self.ports[port.net].first().is_some_and(|it| it.at == port.at);
        match (self.limits.contains_key(&Owner::Net(port.net)), net.bus) {
            (true, _) if !has_label => Treatment::Bare,
            (false, Some(bus)) if self.limits.contains_key(&Owner::Bus(bus)) => {
                Treatment::Bused(bus)
            }
            _ => Treatment::Labelled,
        }
    }

    /// Joins each owner's pieces. Returns whether it could, and takes the others out of the plan.
    fn join(&mut self, grid: &mut Grid, all: Vec<(Owner, Vec<[Point; 2]>)>) -> bool {
        let planned = self.limits.len();
        for (owner, pieces) in all {
            let Some(&limit) = self.limits.get(&owner) else { continue };
            // A bar that leads nowhere would say no more than its labels do.
            let is_idle = matches!(owner, Owner::Bus(_)) && pieces.len() == 1;
            if is_idle || !route::join(grid, owner, &pieces, limit) {
                self.limits.remove(&owner);
            }
        }
        self.limits.len() == planned
    }
}

/// The sheet, without its title, and whether everything on it had room.
pub(crate) fn draw(contents: &Contents, blocks: Vec<Block>) -> (Sheet, bool) {
    let area = around(blocks.iter().map(|block| between(block.corners))).expand(MARGIN);
    let (mut fixed, mut plan) = (Grid::new(area), Plan::new(contents, &blocks));
    let buses = contents.buses.clone();
    let mut sheet = Sheet { contents: contents.clone(), buses, ..Sheet::default() };
    blocks.iter().for_each(|block| add_block(&mut sheet, &mut fixed, block));
    // What cannot be joined gets labels. Those need room, so everything is then tried again.
    let mut round = 0;
    let (mut grid, stubs) = loop {
        round += 1;
        if round > PATIENT_ROUNDS {
            plan.limits.values_mut().for_each(|limit| *limit /= 2);
        }
        let treatment = |port: &Port| plan.treatment(contents, port);
        let stubs: Vec<_> = blocks.iter().flat_map(|it| it.stubs(contents, treatment)).collect();
        let mut grid = fixed.clone();
        stubs.iter().for_each(|stub| add_stub(&mut grid, stub));
        if plan.join(&mut grid, bars(&stubs)) && plan.join(&mut grid, tips(&stubs)) {
            break (grid, stubs);
        }
    };
    add_lines(&mut sheet, &grid, stubs);
    readouts::add(&mut sheet, &mut grid, &plan.ports);
    // A board may have nothing to draw.
    if grid.used.is_finite() {
        sheet.corners = [grid.used.min, grid.used.max];
    }
    (sheet, grid.is_clear)
}

fn add_block(sheet: &mut Sheet, grid: &mut Grid, block: &Block) {
    for figure in &block.figures {
        let mut obstacles = figure.obstacles();
        for pin in figure.pins() {
            if let Some(net) = sheet.contents.net_on(figure.part, &pin.number) {
                grid.add_pin(net, pin.at);
                continue;
            }
            obstacles.push(Rect::from_center_size(pin.at.spot(), Vec2::splat(0.2)));
            // An input is not marked as left open, as that is a mistake.
            if !matches!(pin.drive, Drive::Input | Drive::Power) {
                sheet.unused.push(pin.at);
            }
        }
        grid.claim(&obstacles);
    }
    block.rails.iter().for_each(|rail| add_rail(grid, rail));
    block.remarks.iter().for_each(|text| grid.claim(&[text.bounds()]));
    block.wires.iter().for_each(|wire| grid.lay(Owner::Net(wire.net), wire.ends));
    sheet.figures.extend_from_slice(&block.figures);
    sheet.rails.extend_from_slice(&block.rails);
    sheet.remarks.extend_from_slice(&block.remarks);
}

fn add_rail(grid: &mut Grid, rail: &Rail) {
    grid.claim(&rail.obstacles());
    grid.add_pin(rail.net, rail.at);
}

fn add_stub(grid: &mut Grid, stub: &Stub) {
    let (net, tip) = (Owner::Net(stub.port.net), stub.tip);
    grid.lay(net, [stub.port.at, tip]);
    if let Some(label) = &stub.label {
        grid.claim(&[label.text.bounds()]);
        grid.hold(net, label.at);
    }
    stub.rail.iter().for_each(|rail| add_rail(grid, rail));
    if let Some((bus, foot)) = stub.entry {
        grid.claim(&[between([tip, foot]).shrink(0.2)]);
        grid.lay(Owner::Bus(bus), [point(foot.x, stub.top + 1), foot]);
    } else {
        grid.lay(net, [point(tip.x, stub.top), tip]);
    }
}

/// Each bus's bars.
fn bars(stubs: &[Stub]) -> Vec<(Owner, Vec<[Point; 2]>)> {
    let runs = stubs.chunk_by(|_, next| next.port.at.y != next.top);
    let bars = runs.filter_map(|run| {
        let ((bus, top), (_, bottom)) = (run.first()?.entry?, run.last()?.entry?);
        Some((Owner::Bus(bus), [top, bottom]))
    });
    bars.into_group_map().into_iter().sorted().collect()
}

/// The tips of each net's stubs. Its wires grow from its driver, and the shortest nets go first.
fn tips(stubs: &[Stub]) -> Vec<(Owner, Vec<[Point; 2]>)> {
    let stubs = stubs.iter().sorted_by_key(|stub| !stub.port.drives);
    let nets = stubs.map(|stub| (Owner::Net(stub.port.net), [stub.tip; 2])).into_group_map();
    let length = |tips: &[[Point; 2]]| {
        let size = around(tips.iter().copied().map(between)).size();
        (size.x + size.y) as u32
    };
    nets.into_iter().sorted_by_cached_key(|(net, tips)| (length(tips), *net)).collect()
}

/// Copies the grid's lines to the sheet, with what the stubs end in.
fn add_lines(sheet: &mut Sheet, grid: &Grid, stubs: Vec<Stub>) {
    for (owner, ends) in grid.lines() {
        match owner {
            Owner::Bus(bus) => sheet.buses[bus].lines.push(ends),
            Owner::Net(net) => sheet.wires.push(Wire { net, ends }),
        }
    }
    let ends = sheet.wires.iter().flat_map(|wire| wire.ends.map(|end| (wire.net, end)));
    let junctions = ends.filter(|&(net, end)| grid.is_junction(Owner::Net(net), end));
    sheet.junctions = junctions.sorted().dedup().collect();
    for Stub { port, tip, label, rail, entry, .. } in stubs {
        sheet.labels.extend(label);
        sheet.rails.extend(rail);
        if let Some((bus, foot)) = entry {
            sheet.buses[bus].entries.push(Wire { net: port.net, ends: [tip, foot] });
        }
        // An output may have a name for the sake of the waveform, and go nowhere.
        if port.drives && sheet.contents.nets[port.net].pins.len() == 1 {
            sheet.unused.push(tip);
        }
    }
}
