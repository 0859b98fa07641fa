//! Joining the blocks: by buses, by wires, and by labels where those would tangle.

mod grid;
mod readouts;
mod route;

use self::grid::{Grid, Owner};
use crate::{
    Bus, Contents, Point, Rail, Rect, Sheet, Side, Wire,
    blocks::{Block, End, Port, PortState, Stub, Treatment},
    geometry::point,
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
    /// For each net, the most that a link may cost, or `None` for labels or its bus.
    wires: Vec<Option<u32>>,
    /// The same for each bus.
    buses: Vec<Option<u32>>,
    bus_of: Vec<Option<usize>>,
}

impl Plan {
    fn new(contents: &Contents, blocks: &[Block]) -> Self {
        let count = contents.nets.len();
        let (mut ports, mut is_pinned, mut bus_of) =
            (vec![Vec::new(); count], vec![true; count], vec![None; count]);
        for block in blocks {
            for port in block.ports.iter().filter(|port| port.state != PortState::Extended) {
                ports[port.net].push(*port);
                is_pinned[port.net] &= block.is_pinned;
            }
        }
        ports
            .iter_mut()
            .for_each(|it| it.sort_by_key(|port| (!port.drives, port.side.is_vertical())));
        for (bus, family) in contents.families.iter().enumerate() {
            family.nets.iter().for_each(|&net| bus_of[net] = Some(bus));
        }
        let limit = |net: usize| match (&ports[net][..], is_pinned[net], bus_of[net]) {
            _ if contents.nets[net].rail.is_some() => None,
            ([only], ..) => (only.state == PortState::Wired).then_some(0),
            // Between pins that face each other, plain wires are clearer than a bus.
            ([a, b], true, Some(_))
                if a.at.y == b.at.y
                    && a.side == b.side.opposite()
                    && a.at.x.cmp(&b.at.x).is_lt() == (a.side == Side::Right) =>
            {
                let is_level =
                    |net: &usize| ports[*net].iter().all(|it| it.at.y == ports[*net][0].at.y);
                bus_of[net]
                    .is_some_and(|bus| contents.families[bus].nets.iter().all(is_level))
                    .then_some(PINNED_LIMIT)
            }
            (_, _, Some(_)) => None,
            (_, true, None) => Some(PINNED_LIMIT),
            (ports, false, None) => (ports.len() <= MAX_PORTS).then_some(WIRE_LIMIT),
        };
        let bus_limit = |family: &crate::contents::Family| {
            Some(if family.nets.iter().any(|&net| is_pinned[net]) {
                PINNED_LIMIT
            } else {
                BUS_LIMIT
            })
        };
        let (wires, buses) =
            ((0..count).map(limit).collect(), contents.families.iter().map(bus_limit).collect());
        Self { ports, wires, buses, bus_of }
    }

    fn treatment(&self, contents: &Contents, port: &Port) -> Treatment {
        let has_label = || {
            contents.nets[port.net].is_named()
                && self.ports[port.net].first().is_some_and(|it| it.at == port.at)
        };
        match (self.wires[port.net], self.bus_of[port.net]) {
            (Some(_), _) if !has_label() => Treatment::Bare,
            (None, Some(bus)) if self.buses[bus].is_some() => Treatment::Bused(bus),
            _ => Treatment::Labelled,
        }
    }
}

/// The sheet, without its title, and whether everything on it had room.
pub(crate) fn draw(contents: &Contents, blocks: Vec<Block>) -> (Sheet, bool) {
    let area = Rect::around_all(blocks.iter().map(|block| block.extent(contents))).grown(MARGIN);
    let (mut fixed, mut plan) = (Grid::new(area), Plan::new(contents, &blocks));
    let unused = add_blocks(&mut fixed, contents, &blocks);
    // What cannot be joined gets labels. Those need room, so everything is then tried again.
    let mut round = 0;
    loop {
        round += 1;
        if round > PATIENT_ROUNDS {
            plan.wires.iter_mut().chain(&mut plan.buses).flatten().for_each(|limit| *limit /= 2);
        }
        let stubs = blocks
            .iter()
            .flat_map(|block| block.stubs(contents, |port| plan.treatment(contents, port)));
        let stubs: Vec<_> = stubs.filter(|stub| stub.port.state != PortState::Extended).collect();
        let mut grid = fixed.clone();
        stubs.iter().for_each(|stub| add_stub(&mut grid, contents, stub));
        if join_buses(&mut grid, &mut plan, &stubs) && join_nets(&mut grid, &mut plan, &stubs) {
            let mut sheet = assemble(contents, &grid, &blocks, &stubs, unused);
            readouts::add(&mut sheet, &mut grid, &plan.ports);
            measure(&mut sheet);
            return (sheet, grid.is_clear);
        }
    }
}

/// Returns the pins that are to be marked as left open. An input is not, as that is a mistake.
fn add_blocks(grid: &mut Grid, contents: &Contents, blocks: &[Block]) -> Vec<Point> {
    let mut unused = Vec::new();
    for block in blocks {
        for figure in &block.figures {
            let mut obstacles = figure.obstacles();
            for pin in figure.pins() {
                match contents.net_on(figure.part, &pin.number) {
                    Some(net) => grid.add_pin(net, pin.at),
                    None => {
                        obstacles.push(Rect::centred(pin.at.spot(), [0.2; 2]));
                        unused.extend(
                            (!matches!(pin.drive, Drive::Input | Drive::Power)).then_some(pin.at),
                        );
                    }
                }
            }
            grid.claim(&obstacles);
        }
        block.rails.iter().for_each(|rail| add_rail(grid, rail));
        block.remarks.iter().for_each(|text| grid.claim(&[text.bounds()]));
        block.wires.iter().for_each(|wire| grid.lay(Owner::Net(wire.net), wire.ends));
    }
    unused
}

fn add_rail(grid: &mut Grid, rail: &Rail) {
    grid.claim(&rail.obstacles());
    grid.add_pin(rail.net, rail.at);
}

fn add_stub(grid: &mut Grid, contents: &Contents, stub: &Stub) {
    let (net, tip) = (Owner::Net(stub.port.net), stub.tip());
    grid.lay(net, [stub.port.at, tip]);
    if let Some(label) = stub.label(contents) {
        grid.claim(&[label.text.bounds()]);
        grid.hold(net, label.at);
    }
    stub.rail(contents).iter().for_each(|rail| add_rail(grid, rail));
    match stub.end {
        End::Plain => {}
        End::Rail { top, .. } => grid.lay(net, [point(tip.x, top), tip]),
        End::Entry { bus, top } => {
            grid.claim(&[Rect::around([tip, stub.foot()].map(Point::spot)).grown(-0.2)]);
            grid.lay(Owner::Bus(bus), [point(stub.foot().x, top + 1), stub.foot()]);
        }
    }
}

/// Returns whether every bus in the plan could be drawn, and takes the others out of it.
fn join_buses(grid: &mut Grid, plan: &mut Plan, stubs: &[Stub]) -> bool {
    let mut is_done = true;
    for (index, limit) in plan.buses.iter_mut().enumerate() {
        let mut bars: Vec<[Point; 2]> = Vec::new();
        for stub in stubs {
            match (stub.end, bars.last_mut()) {
                (End::Entry { bus, top }, _) if bus == index && top == stub.port.at.y => {
                    bars.push([stub.foot(); 2])
                }
                (End::Entry { bus, .. }, Some(bar)) if bus == index => bar[1] = stub.foot(),
                _ => {}
            }
        }
        // A bar that leads nowhere would say no more than its labels do.
        let fails = |limit: &mut u32| {
            bars.len() == 1 || !route::join(grid, Owner::Bus(index), &bars, *limit)
        };
        is_done &= limit.take_if(fails).is_none();
    }
    is_done
}

/// The same for the wires. The shortest go first.
fn join_nets(grid: &mut Grid, plan: &mut Plan, stubs: &[Stub]) -> bool {
    let mut pieces = vec![Vec::new(); plan.wires.len()];
    // Each net's wires grow from its driver.
    let (drivers, loads): (Vec<&Stub>, Vec<_>) = stubs.iter().partition(|stub| stub.port.drives);
    drivers.into_iter().chain(loads).for_each(|stub| pieces[stub.port.net].push([stub.tip(); 2]));
    let mut order: Vec<_> = (0..pieces.len()).collect();
    order.sort_by_cached_key(|&net| {
        Rect::around(pieces[net].iter().map(|it| it[0].spot())).size().iter().sum::<f32>() as u32
    });
    let mut is_done = true;
    for net in order {
        is_done &= plan.wires[net]
            .take_if(|limit| !route::join(grid, Owner::Net(net), &pieces[net], *limit))
            .is_none();
    }
    is_done
}

fn assemble(
    contents: &Contents,
    grid: &Grid,
    blocks: &[Block],
    stubs: &[Stub],
    mut unused: Vec<Point>,
) -> Sheet {
    let bus = |family: &crate::contents::Family| Bus {
        name: family.name.clone(),
        vectors: family.vectors(contents),
        nets: family.nets.clone(),
        lines: Vec::new(),
        entries: Vec::new(),
        caption: None,
        readout: None,
    };
    let (mut buses, mut wires, mut junctions) = (
        contents.families.iter().chain(&contents.mixed_buses).map(bus).collect::<Vec<_>>(),
        Vec::new(),
        Vec::new(),
    );
    for (owner, ends) in grid.lines() {
        match owner {
            Owner::Bus(bus) => buses[bus].lines.push(ends),
            Owner::Net(net) => {
                wires.push(Wire { net, ends });
                junctions.extend(
                    ends.into_iter()
                        .filter(|&end| grid.is_junction(owner, end))
                        .map(|end| (net, end)),
                );
            }
        }
    }
    junctions.sort_unstable();
    junctions.dedup();
    for stub in stubs {
        if let End::Entry { bus, .. } = stub.end {
            buses[bus].entries.push(Wire { net: stub.port.net, ends: [stub.tip(), stub.foot()] });
        }
    }
    // An output may have a name for the sake of the waveform, and go nowhere.
    let is_spare = |stub: &&Stub| stub.port.drives && contents.nets[stub.port.net].pins.len() == 1;
    unused.extend(stubs.iter().filter(is_spare).map(Stub::tip));
    let rails = blocks.iter().flat_map(|block| block.rails.clone());
    Sheet {
        title: String::new(),
        about: String::new(),
        contents: contents.clone(),
        figures: blocks.iter().flat_map(|block| block.figures.clone()).collect(),
        wires,
        junctions,
        labels: stubs.iter().filter_map(|stub| stub.label(contents)).collect(),
        rails: rails.chain(stubs.iter().filter_map(|stub| stub.rail(contents))).collect(),
        unused,
        buses,
        remarks: blocks.iter().flat_map(|block| block.remarks.clone()).collect(),
        bounds: Rect::around([]),
        warning: None,
    }
}

fn measure(sheet: &mut Sheet) {
    let lines = sheet
        .wires
        .iter()
        .map(|wire| &wire.ends)
        .chain(sheet.buses.iter().flat_map(|bus| &bus.lines));
    let all: Vec<_> = (lines.map(|ends| Rect::around(ends.map(Point::spot))))
        .chain(sheet.figures.iter().flat_map(crate::Figure::obstacles))
        .chain(sheet.rails.iter().flat_map(Rail::obstacles))
        .chain(sheet.texts().map(|text| text.bounds()))
        .chain(sheet.buses.iter().filter_map(|bus| bus.readout))
        .collect();
    sheet.bounds = Rect::around_all(all).grown(0.5);
}
