//! The ways through a board's parts, and the latest that a change can arrive by them.

use std::collections::HashMap;

use super::edges::Edge;
use crate::{
    Net, Netlist, Part, Pin, Time, Wire,
    parts::{self, How, Span},
};

/// A way through a part, from an input to an output.
pub(super) struct Way<'a> {
    pub(super) part: &'a Part,
    pub(super) pins: [&'a Pin; 2],
    pub(super) delay: Time,
    source: usize,
    how: How<'a>,
}

/// An input that a part stores, and the clock or the latch's enable that takes it.
pub(super) struct Store<'a> {
    pub(super) part: &'a Part,
    pub(super) data: &'a Pin,
    pub(super) strobe: &'a Pin,
    pub(super) is_latch: bool,
    /// The level to which the strobe goes to store.
    pub(super) stores_high: bool,
}

impl Store<'_> {
    /// The setup or hold time of its data, or the least pulse of its strobe.
    pub(super) fn needs(&self, span: Span) -> Time {
        let pin = if span == Span::Pulse { self.strobe } else { self.data };
        self.part.identity.time(span, pin, None)
    }
}

/// Nets that resistors and switches join count as one node.
pub(super) struct Graph<'a> {
    nodes: HashMap<Net, usize>,
    /// The ways that end at each node.
    ways: Vec<Vec<Way<'a>>>,
    pub(super) stores: Vec<Store<'a>>,
    clock: usize,
}

/// How long after an edge a node may change, and the way that takes so long, unless it is the clock.
#[derive(Clone, Copy)]
pub(super) struct Arrival<'a> {
    pub(super) time: Time,
    way: Option<&'a Way<'a>>,
}

impl<'a> Graph<'a> {
    /// `None` means that the board has no clock.
    pub(super) fn of(netlist: &'a Netlist, access: Time) -> Option<Self> {
        let mut nodes: HashMap<_, _> = netlist.nets().zip(0..).collect();
        for bridge in &netlist.ports().bridges {
            if let [Some(a), Some(b)] = bridge.ends.map(|net| nodes.get(&net).copied()) {
                nodes.values_mut().filter(|node| **node == a).for_each(|node| *node = b);
            }
        }
        let (ways, clock) =
            (nodes.iter().map(|_| Vec::new()).collect(), nodes[&netlist.ports().clock?]);
        let mut graph = Self { nodes, ways, stores: Vec::new(), clock };
        for part in netlist.parts() {
            let ways = part.part_type().ways().into_iter();
            ways.filter(|way| part.can_drive(way.output))
                .for_each(|way| graph.add(part, way, access));
        }
        Some(graph)
    }

    fn add(
        &mut self,
        part: &'a Part,
        parts::Way { input, output, how }: parts::Way<'a>,
        access: Time,
    ) {
        let mut store = |strobe, is_latch, stores_high| {
            self.stores.push(Store { part, data: input, strobe, is_latch, stores_high })
        };
        match how {
            How::Data((strobe, high)) => return store(strobe, false, high),
            How::Latched(strobe) => store(strobe, true, false),
            How::Direct | How::Strobe(_) => {}
        }
        if let Some((source, end)) = self.node(part.wire(input)).zip(self.node(part.wire(output))) {
            let delay = part.identity.delay(input, output, access);
            self.ways[end].push(Way { part, pins: [input, output], delay, source, how });
        }
    }

    /// Whether a change of one pin can reach another within a time. The board must have no loops.
    pub(super) fn can_follow(&self, from: Wire, to: Wire, time: Time) -> bool {
        let (start, mut least) = (self.node(from), HashMap::new());
        let mut waiting = Vec::from_iter(self.node(to).map(|node| (node, Time::ZERO)));
        while let Some((node, taken)) = waiting.pop() {
            if taken <= time && least.get(&node).is_none_or(|&before| taken < before) {
                least.insert(node, taken);
                // A memory's outputs are unknown at once.
                let delay = |way: &Way<'_>| {
                    if way.part.identity.is_memory() { Time::ZERO } else { way.delay }
                };
                waiting.extend(self.ways[node].iter().map(|way| (way.source, taken + delay(way))));
            }
        }
        start.is_some_and(|start| least.contains_key(&start))
    }

    pub(super) fn node(&self, wire: Wire) -> Option<usize> {
        self.nodes.get(&wire.net()?).copied()
    }
}

/// The arrivals after one edge, each worked out when it is first asked for.
pub(super) struct Arrivals<'a> {
    graph: &'a Graph<'a>,
    pub(super) edge: &'a Edge,
    found: Vec<Option<Option<Arrival<'a>>>>,
}

impl<'a> Arrivals<'a> {
    /// Paths through the node `without` are left out.
    pub(super) fn new(graph: &'a Graph<'a>, edge: &'a Edge, without: Option<usize>) -> Self {
        let mut found = vec![None; graph.ways.len()];
        found[graph.clock] = Some(Some(Arrival { time: Time::ZERO, way: None }));
        without.into_iter().for_each(|node| found[node] = Some(None));
        Self { graph, edge, found }
    }

    /// The latest that a change can reach a pin, if one can.
    pub(super) fn time(&mut self, wire: Wire) -> Option<Time> {
        Some(self.at(self.graph.node(wire)?)?.time)
    }

    /// The latest that a change can reach any net.
    pub(super) fn latest(&mut self) -> Time {
        (0..self.found.len())
            .filter_map(|node| self.at(node))
            .fold(Time::ZERO, |latest, it| latest.max(it.time))
    }

    /// The ways that take that long, from the clock on.
    pub(super) fn path(&mut self, wire: Wire) -> Vec<&'a Way<'a>> {
        let (mut path, mut node) = (Vec::new(), self.graph.node(wire));
        while let Some(way) = node.and_then(|node| self.at(node)?.way) {
            path.insert(0, way);
            node = Some(way.source);
        }
        path
    }

    fn at(&mut self, node: usize) -> Option<Arrival<'a>> {
        if let Some(found) = self.found[node] {
            return found;
        }
        // A loop of gates is followed only once round.
        self.found[node] = Some(None);
        let mut latest: Option<Arrival<'a>> = None;
        for way in &self.graph.ways[node] {
            let [input, output] = way.pins.map(|pin| way.part.wire(pin));
            // A gate that blocks a change now may show its effect later, so gates always count.
            let is_open = match way.how {
                How::Direct => true,
                How::Data(_) => false,
                How::Strobe(high) => {
                    self.edge.may_take(input, high) && self.edge.may_change(output)
                }
                How::Latched(enable) => self.edge.may_end(way.part.wire(enable), true),
            };
            if is_open && let Some(before) = self.at(way.source) {
                let time = before.time + way.delay;
                if latest.is_none_or(|other| time > other.time) {
                    latest = Some(Arrival { time, way: Some(way) });
                }
            }
        }
        self.found[node] = Some(latest);
        latest
    }
}
