//! Resistors: reading their values, and doing away with the nets that only they touch.

use std::collections::HashMap;

use chip::wiring::{Bridge, Node, Wiring, is_rail};

use super::{Nets, Unsimulated};
use crate::description::{Component, Kind};

/// Reads `470`, `470R`, `4k7`, `4.7 kΩ` or `1M`. Anything else is taken for 10 kΩ.
pub(crate) fn resistance(value: &str) -> u32 {
    let is_digit = |c: char| c.is_ascii_digit();
    // A comma is a decimal point in `4,7k`, and parts the thousands in `4,700`.
    let value = value.replace(',', if value.contains(['k', 'K', 'M']) { "." } else { "" });
    let (number, rest) =
        value.split_at(value.find(|c| !is_digit(c) && c != '.').unwrap_or(value.len()));
    let mut rest = rest.trim_start().chars();
    let scale = match rest.next() {
        Some('k' | 'K') => 1e3,
        Some('M') => 1e6,
        _ => 1.0,
    };
    let decimals: String = rest.take_while(|&c| is_digit(c)).collect();
    let written =
        if decimals.is_empty() { number.to_owned() } else { format!("{number}.{decimals}") };
    written.parse::<f64>().map_or(10_000, |ohms| (ohms * scale).ceil().min(1e8) as u32)
}

/// The resistors in a part. Those of a network share pin 1, and those of a pack lie across it.
pub(super) fn resistors(part: &Component, nets: &Nets<'_>) -> Vec<Bridge<Node>> {
    let numbers = part.pins.iter().filter_map(|pin| pin.0.parse::<u8>().ok());
    let last = numbers.max().unwrap_or(0);
    let value = part.value.to_uppercase();
    let on_rails = part.pins.iter().filter(|pin| is_rail(nets.node(&pin.1))).map(|pin| &pin.0);
    let is_bussed = part.kind() == Kind::Resistors
        && !value.contains("PACK")
        && (last % 2 == 1 || value.contains("NETWORK") || on_rails.eq(["1"]));
    let pairs: Vec<_> = match is_bussed {
        true => (2..=last).map(|pin| [1, pin]).collect(),
        false => (1..=last / 2).map(|pin| [pin, last - pin + 1]).collect(),
    };
    let resistor = |pins: [u8; 2]| {
        let [a, b] = pins.map(|pin| nets.on_pin(part, &pin.to_string()));
        let is_useful = a != b && !(is_rail(a?) && is_rail(b?));
        is_useful.then_some(Bridge {
            ends: [a?, b?],
            ohms: resistance(&part.value).max(1),
            switch: None,
        })
    };
    pairs.into_iter().filter_map(resistor).collect()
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
    let inputs = wiring.inputs.iter().flatten().map(|input| input.node);
    let listed = wiring.signals.iter().flat_map(|signal| signal.nodes.iter().copied());
    let switched = wiring.bridges.iter().filter(|it| it.switch.is_some()).flat_map(|it| it.ends);
    let others = rest.idle_switches.iter().flatten().copied().chain(wiring.clock).chain([0, 1]);
    ics.chain(unknown_parts)
        .chain(inputs)
        .chain(listed)
        .chain(switched)
        .chain(others)
        .for_each(|node| is_busy[node] = true);

    let mut bridges: Vec<_> = wiring.bridges.drain(..).map(Some).collect();
    let mut touching = vec![Vec::new(); is_busy.len()];
    for (at, bridge) in bridges.iter().enumerate() {
        bridge.iter().flat_map(|it| it.ends).for_each(|end| touching[end].push(at));
    }
    let beyond = |bridge: Bridge<Node>, node| bridge.ends[usize::from(bridge.ends[0] == node)];

    let Wiring { lamps, human_lamps, win, draw, .. } = wiring;
    let mut probed = Vec::new();
    for probe in lamps.iter_mut().chain(human_lamps).chain(win).chain(draw) {
        let is_led = probe[0] != probe[1];
        for (node, _) in probe {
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
            bridges.push(Some(Bridge {
                ends: [a, b],
                ohms: (gone[0].ohms + gone[1].ohms).min(100_000_000),
                switch: None,
            }));
        }
        waiting.extend(ends);
    }
    wiring.bridges = bridges.into_iter().flatten().collect();
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_value_is_read_as_it_is_marked() {
        let values = [
            ("470", 470),
            ("220R", 220),
            ("4k7", 4700),
            ("4.7 kΩ", 4700),
            ("4,7k", 4700),
            ("4,700", 4700),
            ("10K", 10_000),
            ("1M", 1_000_000),
            ("0R", 0),
            ("R_US", 10_000),
        ];
        for (value, ohms) in values {
            assert_eq!(super::resistance(value), ohms, "{value}");
        }
    }
}
