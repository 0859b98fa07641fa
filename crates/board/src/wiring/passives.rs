//! Resistors, LEDs and capacitors, and doing away with the nets that only resistors touch.

use std::collections::HashMap;

use chip::wiring::{Bridge, Node, Terminals, Wiring, is_rail};

use super::{Nets, Unsimulated};
use crate::{
    component::{Component, Kind},
    units::resistance,
};

/// What is simulated in place of a resistance that cannot be read. The board then has a problem.
const UNREAD_OHMS: u32 = 10_000;

/// A resistor, or one of a pack.
#[derive(Clone, Debug)]
pub(crate) struct Resistor {
    pub(crate) reference: String,
    pub(crate) ends: [Node; 2],
    pub(crate) ohms: f64,
}

/// An LED, or one colour of it.
#[derive(Clone, Debug)]
pub(crate) struct Led {
    pub(crate) reference: String,
    pub(crate) anode: Node,
    pub(crate) cathode: Node,
}

/// The pins of each resistor in a part. They go by their names, such as `R1.1` and `R1.2`, if they have
/// those. Otherwise a network's share pin 1, and a pack's lie across it.
fn pairs(part: &Component, nets: &Nets<'_>) -> Vec<[String; 2]> {
    let named = part.pins.iter().filter_map(|pin| pin.0.strip_suffix(".1"));
    let named = named.map(|name| [1, 2].map(|end| format!("{name}.{end}")));
    let last = part.pins.iter().filter_map(|pin| pin.0.parse::<u8>().ok()).max().unwrap_or(0);
    let value = part.value.to_uppercase();
    let on_rails = part.pins.iter().filter(|pin| is_rail(nets.node(&pin.1))).map(|pin| &pin.0);
    let is_bussed = part.kind() == Kind::Resistors
        && !value.contains("PACK")
        && (last % 2 == 1 || value.contains("NETWORK") || on_rails.eq(["1"]));
    let numbered = |pins: [u8; 2]| pins.map(|pin| pin.to_string());
    match is_bussed {
        true => named.chain((2..=last).map(|pin| numbered([1, pin]))).collect(),
        false => named.chain((1..=last / 2).map(|pin| numbered([pin, last - pin + 1]))).collect(),
    }
}

/// Adds the resistors in a part.
pub(super) fn add_resistors(
    part: &Component,
    nets: &Nets<'_>,
    wiring: &mut Wiring,
    rest: &mut Unsimulated,
) {
    let ohms = resistance(&part.value);
    for pins in pairs(part, nets) {
        let [Some(a), Some(b)] = pins.map(|pin| nets.on_pin(part, &pin)) else { continue };
        match ohms {
            _ if a == b => continue,
            None => rest.unread.push((part.reference.clone(), part.value.clone())),
            // A lone one of 0 Ω has joined its nets already, or is known to be a short.
            Some(0) if part.kind() == Kind::Resistor => continue,
            Some(ohms) => rest.resistors.push(Resistor {
                reference: part.reference.clone(),
                ends: [a, b],
                ohms: ohms.max(1).into(),
            }),
        }
        if !is_rail(a.max(b)) {
            wiring.bridges.push(Bridge::resistor([a, b], ohms.unwrap_or(UNREAD_OHMS).max(1)));
        }
    }
}

/// Extends [`Unsimulated::connectors`] through resistors in series.
pub(super) fn follow_connectors(wiring: &Wiring, connectors: &mut HashMap<Node, String>) {
    let mut waiting: Vec<_> = connectors.keys().copied().collect();
    waiting.sort_unstable();
    while let Some(node) = waiting.pop() {
        let resistors = wiring.bridges.iter().filter(|it| it.ohms > 0 && it.ends.contains(&node));
        for end in resistors.flat_map(|resistor| resistor.ends) {
            if !is_rail(end) && !connectors.contains_key(&end) {
                connectors.insert(end, connectors[&node].clone());
                waiting.push(end);
            }
        }
    }
}

/// Makes a wire of each LED's series resistor, joins resistors in series, and drops those that
/// lead nowhere.
pub(super) fn simplify(wiring: &mut Wiring, rest: &Unsimulated) {
    // The nets that have more on them than resistors and LEDs.
    let mut is_busy = vec![false; wiring.names.len()];
    let ics = wiring.ics.iter().flat_map(|ic| ic.nodes.iter().copied().flatten());
    let unknown_parts = rest.unknown_parts.iter().flat_map(|it| it.nodes.iter().copied());
    let inputs = wiring.inputs.iter().flatten().map(|input| input.net);
    let listed = wiring.signals.iter().flat_map(|signal| signal.nodes.iter().copied());
    let switched = wiring.bridges.iter().filter(|it| it.ohms == 0).flat_map(|it| it.ends);
    let others = rest.idle_switches.iter().flatten().copied().chain(wiring.clock).chain([0, 1]);
    for node in ics.chain(unknown_parts).chain(inputs).chain(listed).chain(switched).chain(others) {
        is_busy[node] = true;
    }

    let mut bridges: Vec<_> = wiring.bridges.drain(..).map(Some).collect();
    let mut touching = vec![Vec::new(); is_busy.len()];
    for (at, bridge) in bridges.iter().enumerate() {
        bridge.iter().flat_map(|it| it.ends).for_each(|end| touching[end].push(at));
    }
    let beyond = |bridge: Bridge<Node>, node| bridge.ends[usize::from(bridge.ends[0] == node)];

    let Terminals { lamps, human_lamps, win, draw, .. } = &mut wiring.terminals;
    let mut probed = Vec::new();
    for probe in lamps.iter_mut().chain(human_lamps).chain(win).chain(draw) {
        let is_led = probe.ends[0] != probe.ends[1];
        for (node, _) in &mut probe.ends {
            if let ([only], true) = (&touching[*node][..], is_led && !is_busy[*node]) {
                *node = bridges[*only].map_or(*node, |resistor| beyond(resistor, *node));
            }
            probed.push(*node);
        }
    }
    probed.into_iter().for_each(|node| is_busy[node] = true);

    let mut waiting: Vec<Node> = (0..is_busy.len()).collect();
    while let Some(node) = waiting.pop() {
        if is_busy[node] {
            continue;
        }
        touching[node].retain(|&at| bridges[at].is_some());
        if touching[node].len() > 2 {
            continue;
        }
        let gone: Vec<_> = touching[node].drain(..).filter_map(|at| bridges[at].take()).collect();
        let ends: Vec<_> = gone.iter().map(|&resistor| beyond(resistor, node)).collect();
        if let [a, b] = ends[..]
            && a != b
            && !is_rail(a.max(b))
        {
            [a, b].into_iter().for_each(|end| touching[end].push(bridges.len()));
            let ohms = (gone[0].ohms + gone[1].ohms).min(100_000_000);
            bridges.push(Some(Bridge::resistor([a, b], ohms)));
        }
        waiting.extend(ends);
    }
    wiring.bridges = bridges.into_iter().flatten().collect();
}
