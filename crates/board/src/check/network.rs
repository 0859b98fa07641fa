//! A board as its currents see it: what is on each net, and what can feed it through resistors.

use chip::{
    Family, Level, Pin, nets_leading_to,
    wiring::{Ic, Node, VCC, Wiring, is_rail},
};
use strings::list;

use crate::{
    units::ohms,
    wiring::{Resistor, Unsimulated},
};

/// The supply's voltage.
pub(super) const SUPPLY: f64 = 5.0;

/// A pin of an IC whose family we know.
#[derive(Clone, Copy)]
pub(super) struct Leg<'a> {
    pub(super) ic: &'a Ic,
    pub(super) pin: &'a Pin,
    pub(super) family: &'static Family,
}

impl Leg<'_> {
    pub(super) fn can_be(&self, high: bool) -> bool {
        self.ic.can_be(self.pin, high.into())
    }

    pub(super) fn name(&self) -> String {
        self.pin.of(&self.ic.reference)
    }
}

/// What is on one net.
#[derive(Clone, Default)]
pub(super) struct Joint<'a> {
    /// The inputs that play can depend on.
    pub(super) inputs: Vec<Leg<'a>>,
    pub(super) outputs: Vec<Leg<'a>>,
    /// Each resistor, and the net at its other end.
    resistors: Vec<(&'a Resistor, Node)>,
    /// Whether something that we have no figures for can take it low, and high: a rail, a switch,
    /// the clock or a connector.
    is_fed: [bool; 2],
}

/// The nearest thing that can give a net some level.
pub(super) struct Source<'a> {
    pub(super) node: Node,
    /// The output, if it is one.
    pub(super) output: Option<Leg<'a>>,
    /// The resistors on the way, and their sum.
    pub(super) through: Vec<&'a Resistor>,
    pub(super) ohms: f64,
}

impl Source<'_> {
    /// A typical one as a voltage behind a resistance, with the resistors on the way.
    pub(super) fn typical(&self, high: bool) -> (f64, f64) {
        match self.output.map(|output| output.family.at(high)) {
            Some(figures) => (figures.typical_volts, figures.typical_ohms + self.ohms),
            None => (if high { SUPPLY } else { 0.0 }, self.ohms),
        }
    }
}

pub(super) struct Network<'a> {
    pub(super) wiring: &'a Wiring,
    pub(super) rest: &'a Unsimulated,
    pub(super) joints: Vec<Joint<'a>>,
    /// The nets that lead to more than logic inputs, in order.
    used: Vec<Node>,
}

impl<'a> Network<'a> {
    pub(super) fn new(wiring: &'a Wiring, rest: &'a Unsimulated) -> Self {
        let mut network =
            Self { wiring, rest, joints: Vec::new(), used: nets_leading_to(wiring, &rest.loaded) };
        let mut joints = vec![Joint::default(); wiring.names.len()];
        for ic in &wiring.ics {
            let family = ic.identity.family().filter(|_| ic.has_power());
            for (pin, node) in ic.pins() {
                let Some(node) = node.filter(|&node| !is_rail(node)) else { continue };
                let leg = family.map(|family| Leg { ic, pin, family });
                if ic.reads(pin) && network.matters(ic, pin) {
                    joints[node].inputs.extend(leg);
                }
                match leg {
                    _ if !ic.can_drive(pin) => {}
                    Some(leg) => joints[node].outputs.push(leg),
                    None => joints[node].is_fed = [true; 2],
                }
            }
        }
        // We have no figures for what comes through a diode.
        for diode in wiring.bridges.iter().filter(|it| it.is_diode) {
            (0..2).for_each(|end| joints[diode.ends[end]].is_fed[end] = true);
        }
        for resistor in &rest.resistors {
            let [a, b] = resistor.ends;
            joints[a].resistors.push((resistor, b));
            joints[b].resistors.push((resistor, a));
        }
        for input in wiring.inputs.iter().flatten() {
            for high in input.drives.into_iter().flatten().filter_map(Level::value) {
                joints[input.net].is_fed[usize::from(high)] = true;
            }
        }
        let unknown = rest.unknown_parts.iter().flat_map(|part| &part.nodes);
        for &node in unknown.chain(rest.connectors.keys()).chain(&wiring.clock) {
            joints[node].is_fed = [true; 2];
        }
        for (rail, joint) in joints.iter_mut().enumerate().take(2) {
            joint.is_fed = [rail != VCC, rail == VCC];
        }
        network.joints = joints;
        network
    }

    /// Whether an input can change an output that leads somewhere.
    pub(super) fn matters(&self, ic: &Ic, input: &Pin) -> bool {
        let is_loaded = |pin| {
            ic.node(pin).is_some_and(|node| is_rail(node) || self.used.binary_search(&node).is_ok())
        };
        ic.part_type().outputs_of(input).into_iter().any(is_loaded)
    }

    /// The source of a level that has the least resistance to a net. The net's own outputs count only if it says so.
    pub(super) fn source(
        &self,
        start: Node,
        high: bool,
        with_own_outputs: bool,
    ) -> Option<Source<'a>> {
        let mut waiting =
            vec![Source { node: start, output: None, through: Vec::new(), ohms: 0.0 }];
        let mut seen = Vec::new();
        while let Some(nearest) =
            (0..waiting.len()).min_by(|&a, &b| waiting[a].ohms.total_cmp(&waiting[b].ohms))
        {
            let path = waiting.swap_remove(nearest);
            let joint = &self.joints[path.node];
            let output = joint
                .outputs
                .iter()
                .copied()
                .find(|it| it.can_be(high))
                .filter(|_| with_own_outputs || path.node != start);
            if output.is_some() || joint.is_fed[usize::from(high)] {
                return Some(Source { output, ..path });
            } else if is_rail(path.node) || seen.contains(&path.node) {
                continue;
            }
            seen.push(path.node);
            waiting.extend(joint.resistors.iter().map(|&(resistor, node)| Source {
                node,
                output: None,
                through: [&path.through[..], &[resistor]].concat(),
                ohms: path.ohms + resistor.ohms,
            }));
        }
        None
    }

    /// The resistors from a net straight to a rail, and their resistance side by side. That is infinite if there are none.
    pub(super) fn pulls(&self, node: Node, high: bool) -> (Vec<&'a Resistor>, f64) {
        let to_rail =
            self.joints[node].resistors.iter().filter(|&&(_, end)| end == Node::from(high));
        let pulls: Vec<_> = to_rail.map(|&(resistor, _)| resistor).collect();
        let ohms = 1.0 / pulls.iter().map(|it| 1.0 / it.ohms).fold(0.0, |sum, it| sum + it);
        (pulls, ohms)
    }
}

/// `R4 (10 kΩ) and R5 (1 kΩ)`.
pub(super) fn named(resistors: &[&Resistor]) -> String {
    list(resistors.iter().map(|it| format!("{} ({})", it.reference, ohms(it.ohms))))
}
