//! Giving each net a line and a name, and joining it to the inputs that it feeds.

use std::collections::BTreeMap;

use super::{Compiler, Load, TooLarge};
use crate::{
    Pin, Role,
    level::both_halves,
    names,
    netlist::{
        Net, OUTSIDE, Wire,
        units::{Junction, Link},
    },
    wiring::{Bridge, GND, Ic, Node, VCC, Wiring, is_rail},
};

impl Compiler<'_> {
    /// The nodes that are signal nets: the inputs, each part's outputs in turn, and then the rest.
    pub(super) fn order(&self) -> Vec<Node> {
        let wiring = self.wiring;
        let inputs =
            wiring.clock.into_iter().chain(wiring.inputs.iter().flatten().map(|it| it.net));

        let listed = wiring
            .signals
            .iter()
            .flat_map(|it| &it.nodes)
            .chain(wiring.scan.iter().flat_map(|scan| &scan.sequencer).flatten());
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
    pub(super) fn write_pins(&self) -> impl Iterator<Item = (&Pin, Node)> {
        let pins = self.wiring.memory().into_iter().flat_map(Ic::write_pins);
        pins.filter_map(|(pin, node)| Some((pin, node.filter(|&node| !is_rail(node))?)))
    }

    /// Gives each net a line: its driver's if it is plain, and otherwise one of its own.
    pub(super) fn place_nets(&mut self, order: &[Node], cluster: &[Node]) -> Result<(), TooLarge> {
        // For each node, whether it is pulled down, pulled up, and joined to anything in another way.
        let mut joints = vec![[false; 3]; self.nets.len()];
        for &Bridge { ends: [a, b], ohms, .. } in &self.wiring.bridges {
            for (node, other) in [(a, b), (b, a)] {
                let way = [GND, VCC].iter().position(|&rail| rail == other && ohms > 0);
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
        let nets = nodes.iter().map(|&node| {
            (self.net(node), self.drivers[node].iter().map(|&it| self.named(it)).collect())
        });
        let write_pins = self.write_pins().filter(|(_, node)| nodes.contains(node));
        let write_pins = write_pins.map(|(pin, node)| (self.net(node), pin.clone())).collect();
        let junction =
            Junction { nets: nets.collect(), bridges: bridges.collect(), write_pins, short: None };
        let switches =
            junction.bridges.iter().filter_map(|it| Some(self.line(OUTSIDE, it.switch?.0)));
        let drivers = junction.nets.iter().flat_map(|(_, drivers)| drivers);
        let feeds: Vec<_> = drivers.map(|&(net, _)| net).chain(switches).collect();
        self.push_junction(junction, feeds);
    }

    /// Has a junction solved whenever one of these lines changes.
    pub(super) fn push_junction(&mut self, junction: Junction, feeds: Vec<Net>) {
        for feed in feeds {
            let entry = (both_halves(1 << feed.line), self.netlist.junctions.len());
            self.netlist.units[usize::from(feed.unit)].junctions.push(entry);
        }
        self.netlist.junctions.push(junction);
    }

    /// Whether nothing at all can give a pin a level. A TTL input then reads high.
    fn is_loose(&self, node: Option<Node>) -> bool {
        let is_bridged = |node| self.wiring.bridges.iter().any(|it| it.ends.contains(&node));
        node.is_none_or(|node| !is_rail(node) && self.drivers[node].is_empty() && !is_bridged(node))
    }

    pub(super) fn link(&mut self) {
        for Load { unit, line, node, part } in std::mem::take(&mut self.loads) {
            let ic = &self.wiring.ics[part];
            let node = match node {
                // Current may still reach it through its inputs, so nothing can be said of its outputs.
                _ if !self.netlist.parts[part].has_power => None,
                _ if self.is_loose(node) && ic.identity.is_ttl() => Some(VCC),
                None => ic.part_type().open_input().map(Node::from),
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

    pub(super) fn name_nets(&mut self, order: &[Node]) {
        let named = |&node: &Node| (self.net(node), self.wiring.names[node].clone());
        self.netlist.nets = order.iter().map(named).collect();
        for (part, ic) in self.wiring.ics.iter().enumerate() {
            let wire = |(pin, node): (&Pin, Option<Node>)| match (pin.role(), node) {
                (Role::Input(_), _) if self.is_loose(node) && ic.identity.is_ttl() => Wire::Supply,
                (_, Some(GND)) => Wire::Ground,
                (_, Some(VCC)) => Wire::Supply,
                (_, node) => node.and_then(|node| self.nets[node]).map_or(Wire::Open, Wire::Net),
            };
            self.netlist.parts[part].wires = ic.pins().map(wire).collect();
        }
    }
}

/// For each node, the lowest one that resistors and switches join it to, other than by a rail.
pub(super) fn clusters(wiring: &Wiring) -> Vec<Node> {
    let mut cluster: Vec<Node> = (0..wiring.names.len()).collect();
    for ends in
        wiring.bridges.iter().map(|it| it.ends).filter(|ends| !ends.iter().any(|&end| is_rail(end)))
    {
        let [a, b] = ends.map(|end| cluster[end]);
        cluster.iter_mut().filter(|it| **it == a.max(b)).for_each(|it| *it = a.min(b));
    }
    cluster
}
