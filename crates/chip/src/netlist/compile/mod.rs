//! Turning a board's wiring into the units that the engine runs.

mod ports;

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashSet},
};

use super::{
    CLOCK, Net, Netlist, OUTSIDE, Part, Ports, RAILS, WORDS, Wire,
    paths::Paths,
    units::{Junction, Link, Owner, Section, Unit},
};
use crate::{
    Level, Pin, Role,
    cells::{Cell, Shape},
    level::both_halves,
    names,
    wiring::{self, Bridge, GND, Ic, Node, VCC, Wiring, is_rail},
};

/// The most resistors and switches, beyond those in series with LEDs.
const MAX_BRIDGES: usize = 500;

/// A board that is beyond one of the simulator's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    /// It has too many resistors and switches.
    #[error("the board has more than the limit of {MAX_BRIDGES} resistors")]
    Resistors,
    /// It has too many levels to keep.
    #[error("the board has more outputs and nets than fit in the limit of {}", 32 * WORDS)]
    Nets,
}

impl Netlist {
    /// Packs a wiring into the units, links and junctions that the engine runs.
    pub fn compile(wiring: &Wiring) -> Result<Self, TooLarge> {
        if wiring.bridges.len() > MAX_BRIDGES {
            return Err(TooLarge::Resistors);
        }
        let (mut wiring, pulls) = (Cow::Borrowed(wiring), ttl_pulls(wiring));
        pulls.into_iter().for_each(|pull| wiring.to_mut().bridges.push(pull));
        let wiring = &*wiring;
        let count = wiring.names.len();
        let mut compiler = Compiler {
            wiring,
            netlist: Self::default(),
            used: [0; WORDS],
            drivers: vec![Vec::new(); count],
            nets: vec![None; count],
            loads: Vec::new(),
            stores: Vec::new(),
        };
        let sections = Section::all(wiring);
        compiler.add_sources()?;
        compiler.add_cells(&sections)?;
        let (order, cluster) = (compiler.order(), clusters(wiring));
        compiler.place_nets(&order, &cluster)?;
        compiler.link();
        compiler.name_nets(&order);
        compiler.add_ports();
        compiler.add_groups();
        let paths = Paths::new(wiring, &sections, &cluster);
        let looped = paths.loops().into_iter();
        compiler.netlist.loops = looped.filter_map(|node| compiler.nets[node]).collect();
        compiler.watch(&paths.leading_to(wiring.lamp_nodes()));
        Ok(compiler.netlist)
    }
}

struct Compiler<'a> {
    wiring: &'a Wiring,
    netlist: Netlist,
    /// How many lines of each word are taken.
    used: [u8; WORDS],
    /// For each node, the lines that drive it, with their names.
    drivers: Vec<Vec<(Net, String)>>,
    /// For each node, where its level is kept.
    nets: Vec<Option<Net>>,
    loads: Vec<Load>,
    stores: Vec<Store>,
}

/// One input line of a unit.
struct Load {
    unit: usize,
    line: u8,
    node: Option<Node>,
    /// The IC that it belongs to.
    part: usize,
}

/// An output that shows some of what a cell stores.
struct Store {
    node: Node,
    /// The unit, and those bits of what it stores.
    unit: (usize, u32),
    /// The same for the IC.
    part: (usize, u8),
}

impl Compiler<'_> {
    /// Finds room for a unit's outputs, and returns its number.
    fn add_unit(&mut self, mut unit: Unit) -> Result<usize, TooLarge> {
        let word = self.used.iter().position(|used| used + unit.shape.outputs <= 32);
        let word =
            word.filter(|_| self.netlist.units.len() <= u8::MAX.into()).ok_or(TooLarge::Nets)?;
        (unit.word, unit.shift) = (word as u8, self.used[word]);
        self.used[word] += unit.shape.outputs;
        self.netlist.units.push(unit);
        Ok(self.netlist.units.len() - 1)
    }

    fn add_wires(&mut self, lines: usize) -> Result<usize, TooLarge> {
        self.add_unit(Unit {
            shape: Shape { outputs: lines as u8, ..Shape::default() },
            ..Unit::default()
        })
    }

    fn line(&self, unit: usize, line: usize) -> Net {
        let Unit { word, shift, .. } = self.netlist.units[unit];
        Net { unit: unit as u8, word, line: shift + line as u8 }
    }

    /// The outside world, the clock and the rails.
    fn add_sources(&mut self) -> Result<(), TooLarge> {
        for lines in [self.wiring.inputs.len().max(1), 1, 2] {
            self.add_wires(lines)?;
        }
        for (line, input) in self.wiring.inputs.iter().enumerate() {
            if let Some(wiring::Input { node, drives: Some(_) }) = *input {
                let driver = (self.line(OUTSIDE, line), "a switch or sensor".to_owned());
                self.drivers[node].push(driver);
            }
        }
        if let Some(node) = self.wiring.clock {
            let driver = (self.line(CLOCK, 0), "the clock".to_owned());
            self.drivers[node].push(driver);
        }
        (self.nets[GND], self.nets[VCC]) = (Some(self.line(RAILS, 0)), Some(self.line(RAILS, 1)));
        Ok(())
    }

    fn node(&self, section: &Section, pin: &Pin) -> Option<Node> {
        self.wiring.ics[section.part].node(pin)
    }

    /// The node on each of a section's control lines.
    fn controls(&self, section: &Section) -> Vec<(u8, Option<Node>)> {
        let node = |&(line, pin, idles_low): &(u8, Option<&Pin>, bool)| match pin {
            Some(pin) => (line, self.node(section, pin)),
            None => (line, Some(if idles_low { GND } else { VCC })),
        };
        section.controls.iter().map(node).collect()
    }

    /// Flip-flops that the game's reset does not reach must start somewhere, or a counter would be
    /// unknown for ever.
    fn starts_low(&self, section: &Section) -> bool {
        let reset = self.wiring.inputs.get(Ports::RESET).copied().flatten().map(|input| input.node);
        let resets = section.cell().resets();
        let is_reset = |&(line, node): &(u8, Option<Node>)| {
            1 << line & resets != 0 && node.is_some() && node == reset
        };
        resets != 0
            && self.wiring.ics[section.part].has_power()
            && !self.wiring.starts_unknown
            && !self.controls(section).iter().any(is_reset)
    }

    /// Packs the sections that are alike and share their control nets into units.
    fn add_cells(&mut self, sections: &[Section]) -> Result<(), TooLarge> {
        for ic in &self.wiring.ics {
            self.netlist.parts.push(Part {
                reference: ic.reference.clone(),
                identity: ic.identity.clone(),
                job: if ic.job.is_empty() { &ic.value } else { &ic.job }.clone(),
                value: ic.value.clone(),
                wires: Vec::new(),
                outputs: vec![None; ic.nodes.len()],
                starts_low: 0,
                watched: 0,
                has_power: ic.has_power(),
            });
        }
        self.netlist.memory = self.wiring.ics.iter().position(|ic| ic.identity.is_memory());
        let mut packs: Vec<(_, Vec<&Section>)> = Vec::new();
        let lanes = |pack: &[&Section]| pack.iter().map(|it| it.lanes.len()).sum::<usize>();
        for section in sections {
            let ic = &self.wiring.ics[section.part];
            let key =
                (section.part_type, self.controls(section), ic.identity.is_ttl(), ic.has_power());
            let has_room =
                |pack: &[&Section]| lanes(pack) + section.lanes.len() <= section.cell().layout().1;
            match packs.iter_mut().find(|(other, pack)| *other == key && has_room(pack)) {
                Some((_, pack)) => pack.push(section),
                None => packs.push((key, vec![section])),
            }
        }
        for ((_, controls, ..), pack) in packs {
            let outputs = pack.iter().flat_map(|section| section.outputs()).count();
            let shape = Shape {
                lanes: lanes(&pack) as u8,
                outputs: outputs as u8,
                starts_low: self.starts_low(pack[0]),
            };
            let unit =
                self.add_unit(Unit { cell: Some(pack[0].cell()), shape, ..Unit::default() })?;
            let part = pack[0].part;
            self.loads.extend(controls.into_iter().map(|(line, node)| Load {
                unit,
                line,
                node,
                part,
            }));
            let mut first_lane = 0;
            for section in pack {
                self.add_section(unit, first_lane, section);
                first_lane += section.lanes.len();
            }
        }
        Ok(())
    }

    fn add_section(&mut self, unit: usize, first_lane: usize, section: &Section) {
        let shape = self.netlist.units[unit].shape;
        let mut inputs: Vec<_> =
            section.controls.iter().filter_map(|&(line, pin, _)| Some((line, pin?))).collect();
        for (pin, lane, port_line) in section.pins() {
            let (lane, node) = (first_lane + lane, self.node(section, pin));
            if let Some(line) = port_line.map(|line| line + lane as u8) {
                self.loads.push(Load { unit, line, node, part: section.part });
                inputs.push((line, pin));
                continue;
            }
            let line = match (pin.role(), section.cell().layout().1) {
                (Role::Output(line), 1) => line.into(),
                _ => pin.port.0 * usize::from(shape.lanes) + lane,
            };
            let net = self.line(unit, line);
            let part = &mut self.netlist.parts[section.part];
            part.outputs[usize::from(pin.number()) - 1] = Some(net);
            let name = format!("{} pin {}", part.reference, pin.number());
            if let Some(rail) = node.filter(|&node| is_rail(node)) {
                let short = Some((net, self.net(rail), name));
                self.push_junction(Junction { short, ..Junction::default() }, vec![net]);
            } else if let Some(node) = node {
                self.drivers[node].push((net, name));
                let (of_unit, of_part) = match section.cell() {
                    Cell::Counter(_) => (0xF, 0xF),
                    Cell::FlipFlop(..) | Cell::Latch(_) => (1 << lane, 1 << pin.port.1),
                    _ => continue,
                };
                self.stores.push(Store {
                    node,
                    unit: (unit, of_unit),
                    part: (section.part, of_part),
                });
            }
        }
        self.netlist.parts[section.part].starts_low |= u8::from(shape.starts_low) << section.number;
        let lines = inputs.into_iter().filter_map(|(line, pin)| match pin.role() {
            Role::Input(number) => Some((line, number)),
            _ => None,
        });
        self.netlist.units[unit].owners.push(Owner { part: section.part, lines: lines.collect() });
    }

    /// The nodes that are signal nets: the inputs, each part's outputs in turn, and then the rest.
    fn order(&self) -> Vec<Node> {
        let wiring = self.wiring;
        let inputs =
            wiring.clock.into_iter().chain(wiring.inputs.iter().flatten().map(|it| it.node));

        let listed = wiring
            .signals
            .iter()
            .flat_map(|it| &it.nodes)
            .chain(wiring.scan.iter().flat_map(|it| &it.2));
        let rest: Vec<_> = (self.loads.iter().filter_map(|load| load.node))
            .chain(wiring.bridges.iter().flat_map(|it| it.ends))
            .chain(wiring.lamp_nodes())
            .chain(listed.copied())
            .chain(wiring.memory().into_iter().flat_map(|ic| ic.nodes_of(None)))
            .chain(wiring.data.iter().copied())
            .chain(self.write_pins().map(|(_, node)| node))
            .collect();
        // KiCad gives a net even to an output that goes nowhere.
        let matters = |&node: &Node| {
            !names::is_automatic(&wiring.names[node])
                || self.drivers[node].len() > 1
                || rest.contains(&node)
        };
        let outputs = wiring.ics.iter().flat_map(|ic| ic.nodes_of(None)).filter(matters);
        let mut seen: Vec<_> = (0..wiring.names.len()).map(is_rail).collect();
        inputs
            .chain(outputs)
            .chain(rest.iter().copied())
            .filter(|&node| !std::mem::replace(&mut seen[node], true))
            .collect()
    }

    /// Those of the memory's /WE, /PGM and VPP that are on a signal net, and not on a rail.
    fn write_pins(&self) -> impl Iterator<Item = (&'static Pin, Node)> {
        let pins = self.wiring.memory().into_iter().flat_map(Ic::write_pins);
        pins.filter_map(|(pin, node)| Some((pin, node.filter(|&node| !is_rail(node))?)))
    }

    /// Gives each net a line: its driver's if it is plain, and otherwise one of its own.
    fn place_nets(&mut self, order: &[Node], cluster: &[Node]) -> Result<(), TooLarge> {
        // For each node, whether it is pulled down, pulled up, and joined to anything in another way.
        let mut joints = vec![[false; 3]; self.nets.len()];
        for &Bridge { ends: [a, b], switch, .. } in &self.wiring.bridges {
            for (node, other) in [(a, b), (b, a)] {
                let way = [GND, VCC].iter().position(|&rail| rail == other && switch.is_none());
                joints[node][way.unwrap_or(2)] = true;
            }
        }
        // A junction is solved at each change, which is when the level on such a pin is checked.
        for (_, node) in self.write_pins() {
            joints[node][2] = true;
        }
        let pulls = |node: Node| [joints[node][0], joints[node][1]];
        let is_plain = |node: Node, drivers: usize| {
            drivers <= 1 && !joints[node][2] && pulls(node) != [true; 2]
        };

        let mut homeless = Vec::new();
        for &node in order {
            match self.drivers[node][..] {
                [(net, _)] if is_plain(node, 1) => self.nets[node] = Some(net),
                _ => homeless.push(node),
            }
        }
        for nodes in homeless.chunks(8) {
            let unit = self.add_wires(nodes.len())?;
            (0..nodes.len()).for_each(|line| self.nets[nodes[line]] = Some(self.line(unit, line)));
        }
        let mut clusters = BTreeMap::<Node, Vec<Node>>::new();
        for &node in order {
            let (net, [down, up]) = (self.net(node), pulls(node));
            if is_plain(node, self.drivers[node].len()) {
                let unit = &mut self.netlist.units[usize::from(net.unit)];
                unit.pulled |= u32::from(down || up) << net.line;
                unit.pulled_high |= u32::from(up) << net.line;
            } else {
                clusters.entry(cluster[node]).or_default().push(node);
            }
        }
        clusters.values().for_each(|nodes| self.add_junction(nodes));
        Ok(())
    }

    fn add_junction(&mut self, nodes: &[Node]) {
        let place = |node| {
            if is_rail(node) {
                Some(node)
            } else {
                Some(nodes.iter().position(|&it| it == node)? + 2)
            }
        };
        let bridges = self.wiring.bridges.iter().filter_map(|bridge| {
            Some(Bridge { ends: [place(bridge.ends[0])?, place(bridge.ends[1])?], ..*bridge })
        });
        let nets = nodes.iter().map(|&node| (self.net(node), self.drivers[node].clone()));
        let write_pins = self.write_pins().filter(|(_, node)| nodes.contains(node));
        let write_pins = write_pins.map(|(pin, node)| (self.net(node), pin)).collect();
        let junction =
            Junction { nets: nets.collect(), bridges: bridges.collect(), write_pins, short: None };
        let switches =
            junction.bridges.iter().filter_map(|it| Some(self.line(OUTSIDE, it.switch?.0)));
        let feeds: Vec<_> =
            junction.nets.iter().flat_map(|it| &it.1).map(|it| it.0).chain(switches).collect();
        self.push_junction(junction, feeds);
    }

    /// Has a junction solved whenever one of these lines changes.
    fn push_junction(&mut self, junction: Junction, feeds: Vec<Net>) {
        for feed in feeds {
            let entry = (both_halves(1 << feed.line), self.netlist.junctions.len());
            self.netlist.units[usize::from(feed.unit)].junctions.push(entry);
        }
        self.netlist.junctions.push(junction);
    }

    fn net(&self, node: Node) -> Net {
        self.nets[node].expect("every node in use is in the order, or is a rail")
    }

    /// Whether nothing at all can give a pin a level. A TTL input then reads high.
    fn is_loose(&self, node: Option<Node>) -> bool {
        let is_bridged = |node| self.wiring.bridges.iter().any(|it| it.ends.contains(&node));
        node.is_none_or(|node| !is_rail(node) && self.drivers[node].is_empty() && !is_bridged(node))
    }

    fn link(&mut self) {
        for Load { unit, line, node, part } in std::mem::take(&mut self.loads) {
            let ic = &self.wiring.ics[part];
            let node = match node {
                // Current may still reach it through its inputs, so nothing can be said of its outputs.
                _ if !ic.has_power() => None,
                _ if ic.identity.is_ttl() && self.is_loose(node) => Some(VCC),
                _ => node,
            };
            // An input that is marked as wired, and has no link, stays unknown.
            self.netlist.units[unit].wired |= u32::from(node != Some(GND)) << line;
            let Some(net) = node.filter(|&node| node != GND).map(|node| self.net(node)) else {
                continue;
            };
            let (rotation, mask) = (line.wrapping_sub(net.line) % 64, both_halves(1 << net.line));
            let links = &mut self.netlist.units[usize::from(net.unit)].links;
            match links
                .iter_mut()
                .find(|it| (usize::from(it.unit), it.rotation) == (unit, rotation))
            {
                Some(link) => link.mask |= mask,
                None => {
                    links.push(Link { mask, bit: 1 << (unit % 64), rotation, unit: unit as u8 })
                }
            }
        }
    }

    /// Marks these nets, and whatever is stored behind them, as able to reach a lamp.
    fn watch(&mut self, nodes: &[Node]) {
        for net in nodes.iter().filter_map(|&node| self.nets[node]) {
            self.netlist.watched[usize::from(net.word)] |= 1 << net.line;
        }
        for store in self.stores.iter().filter(|store| nodes.binary_search(&store.node).is_ok()) {
            let ((unit, of_unit), (part, of_part)) = (store.unit, store.part);
            self.netlist.units[unit].watched |= of_unit;
            self.netlist.parts[part].watched |= of_part;
        }
    }

    fn name_nets(&mut self, order: &[Node]) {
        let mut taken = HashSet::with_capacity(order.len());
        for &node in order {
            let name = &self.wiring.names[node];
            self.netlist.nets.push((
                self.net(node),
                name.clone(),
                names::identifier(name, &mut taken),
            ));
        }
        for (part, ic) in self.wiring.ics.iter().enumerate() {
            let wire = |(pin, node): (&Pin, Option<Node>)| match (pin.role(), node) {
                (Role::Input(_), _) if ic.identity.is_ttl() && self.is_loose(node) => Wire::Supply,
                (_, Some(GND)) => Wire::Ground,
                (_, Some(VCC)) => Wire::Supply,
                (_, node) => node.and_then(|node| self.nets[node]).map_or(Wire::Open, Wire::Net),
            };
            self.netlist.parts[part].wires = ic.pins().map(wire).collect();
        }
    }
}

/// For each node, the lowest one that resistors and switches join it to, other than by a rail.
fn clusters(wiring: &Wiring) -> Vec<Node> {
    let mut cluster: Vec<Node> = (0..wiring.names.len()).collect();
    for ends in
        wiring.bridges.iter().map(|it| it.ends).filter(|ends| !ends.iter().any(|&end| is_rail(end)))
    {
        let [a, b] = ends.map(|end| cluster[end]);
        cluster.iter_mut().filter(|it| **it == a.max(b)).for_each(|it| *it = a.min(b));
    }
    cluster
}

/// The pull-ups that TTL inputs have inside them, where a switch to a rail has no resistor.
fn ttl_pulls(wiring: &Wiring) -> Vec<Bridge<Node>> {
    let ttl = wiring.ics.iter().filter(|ic| ic.identity.is_ttl()).flat_map(Ic::pins);
    let loaded = ttl.filter(|pin| matches!(pin.0.role(), Role::Input(_))).filter_map(|pin| pin.1);
    let loaded: Vec<_> = loaded.collect();
    let has_resistor =
        |node| wiring.bridges.iter().any(|it| it.ohms > 0 && it.ends.contains(&node));
    let inputs = wiring.inputs.iter().flatten();
    let switched =
        inputs.filter(|it| it.drives.is_some_and(|levels| levels.contains(&Level::Floating)));
    let bare = switched.filter(|it| loaded.contains(&it.node) && !has_resistor(it.node));
    bare.map(|it| Bridge { ends: [VCC, it.node], ohms: 20_000, switch: None }).collect()
}
