//! Pins that are joined to the wrong thing, or to nothing.

use std::collections::BTreeMap;

use chip::{
    Control, Level, Pin, Problem, Role,
    wiring::{GND, Ic, Input, Node, VCC, Wiring, is_rail},
};
use strings::short_list;

use super::network::{Network, SUPPLY};
use crate::{
    units::{amps, ohms},
    wiring::Unsimulated,
};

/// A resistor across the supply of less than this takes more than the ¼ W that a usual one can bear.
const LEAST_ACROSS_SUPPLY: f64 = 100.0;

pub(super) fn missing_parts(wiring: &Wiring, rest: &Unsimulated) -> Vec<Problem> {
    let mut found = Vec::new();
    for part in &rest.unknown_parts {
        let (reference, value) = (&part.reference, &part.value);
        let text =
            format!("There is no model of {reference} ({value}), so the board cannot be played.");
        let name = value.split([',', ';']).next().unwrap_or_default();
        let cure = format!(
            "Define the {name} under `models` or, if the game does not depend on it, put it in `ignore`."
        );
        found.push(Problem::new("unknown-part", text).because(cure).at(reference, None));
    }
    if wiring.memory().is_none() {
        let text = "The board has no memory that we know, so nothing holds the table.";
        found.push(Problem::new("no-memory", text));
    }
    for (reference, value) in &rest.unread {
        let text = format!("The value of {reference}, {value:?}, cannot be read as a resistance.");
        let cure = "Write it as 470R, 4k7 or 1M.";
        found.push(Problem::new("unknown-value", text).because(cure).at(reference, None));
    }
    found
}

pub(super) fn power(network: &Network<'_>) -> Vec<Problem> {
    let Network { wiring, rest, .. } = network;
    let mut found = Vec::new();
    for reference in &rest.shorts {
        let text = format!("{reference} joins VCC to GND, which shorts the supply.");
        found.push(Problem::new("short", text).because("Take it out.").at(reference, None));
    }
    let nearly_short = |reference: &str, text: &str, resistance: f64, cure: &str| {
        let (across, current) = (ohms(resistance), amps(SUPPLY / resistance));
        let problem = Problem::new("short", format!("{reference} {text}.")).at(reference, None);
        let problem = problem.because(format!("5 V across {across} is {current}. {cure}"));
        (resistance < LEAST_ACROSS_SUPPLY).then_some(problem)
    };
    for resistor in rest.resistors.iter().filter(|it| it.ends.into_iter().all(is_rail)) {
        let text = "joins VCC to GND, which all but shorts the supply";
        found.extend(nearly_short(&resistor.reference, text, resistor.ohms, "Take it out."));
    }
    for input in wiring.inputs.iter().flatten() {
        let Some([level, Level::Floating]) = input.drives else { continue };
        let (pulls, resistance) = network.pulls(input.net, level == Level::Low);
        let Some(pull) = pulls.first() else { continue };
        let text = "all but shorts the supply when its switch closes";
        found.extend(nearly_short(&pull.reference, text, resistance, "Use 1 kΩ or more."));
    }
    for reference in &rest.unpowered {
        let (text, cure) =
            (format!("{reference} has no power."), "Its pin 1 goes to VCC, and its pin 2 to GND.");
        found.push(Problem::new("no-power", text).because(cure).at(reference, None));
    }
    for ic in &wiring.ics {
        for pin in ic.unpowered_pins() {
            let (reference, rail) = (&ic.reference, pin.name());
            let place = ic
                .node(pin)
                .map_or("no net".to_owned(), |node| format!("{:?}", wiring.names[node]));
            let text = format!("{} is on {place}, so {reference} has no power.", pin.of(reference));
            let cure = match ic.node(pin).filter(|&node| !is_rail(node)) {
                Some(_) => format!(
                    "Join that net to the supply or, if it is a rail already, list it in `{}`.",
                    rail.to_lowercase()
                ),
                None => format!("Wire it to {rail}."),
            };
            found.push(Problem::new("no-power", text).because(cure).at(reference, pin.number()));
        }
    }
    found
}

/// The transistors that are tied to the very rail that they should switch away from.
pub(super) fn idle_transistors(wiring: &Wiring) -> Vec<Problem> {
    let is_idle =
        |ic: &&Ic| ic.part_type().is_transistor() && !ic.pins().any(|(pin, _)| ic.can_drive(pin));
    let problem = |ic: &Ic| {
        let text = format!("{} ({}) can never turn on.", ic.reference, ic.value);
        let cure = "The emitter or source goes to GND on an NPN or N-channel part, and to VCC on a PNP or P-channel one.";
        Problem::new("never-enabled", text).because(cure).at(&ic.reference, None)
    };
    wiring.ics.iter().filter(is_idle).map(problem).collect()
}

/// The inputs that float and matter, and sentences about those that do not.
pub(super) fn floating_inputs(network: &Network<'_>) -> (Vec<Problem>, Vec<String>) {
    let Network { wiring, rest, .. } = network;
    let (has_level, held_by_ttl) = (has_level(wiring, rest), wiring.held_by_ttl());
    let (mut found, mut notes) = (Vec::new(), Vec::new());
    for ic in wiring.ics.iter().filter(|ic| ic.part_type().open_input().is_none()) {
        let (reference, mut unused, mut from_connector) = (&ic.reference, Vec::new(), Vec::new());
        let inputs = ic.pins().filter(|(pin, _)| ic.reads(pin));
        for (pin, node) in inputs.chain(ic.write_pins()) {
            if node.is_some_and(|node| has_level[node] && !held_by_ttl.contains(&node)) {
                continue;
            }
            let is_switched = wiring.inputs.iter().flatten().any(|it| Some(it.net) == node);
            let connector = node.and_then(|node| rest.connectors.get(&node));
            // A write pin acts on the whole memory, and the simulator cannot show what it would do.
            let is_input = pin.role() != Role::Supply;
            if is_input && !network.matters(ic, pin) {
                unused.push(pin.number());
            } else if let Some(connector) = connector.filter(|_| is_input && !is_switched) {
                from_connector.push(format!("{} from {connector}", pin.number()));
            } else {
                let place = node.map_or("no net".to_owned(), |node| {
                    format!("{:?}, which nothing always drives or pulls", wiring.names[node])
                });
                let cure = match ic.identity.is_ttl() {
                    true => "A TTL input then reads high, but picks up noise. Give it a pull-up.",
                    false => "Tie it to a rail, or give it a pull-up or a pull-down.",
                };
                let text = format!("{} is on {place}, so it floats.", pin.of(reference));
                let problem =
                    Problem::new("floating-input", text).because(cure).at(reference, pin.number());
                found.push(problem.risk_if(ic.identity.is_ttl()));
            }
        }
        if !unused.is_empty() {
            notes.push(format!(
                "{reference} has unused inputs that float (pin {}). Play does not depend on them, \
                 but tie them to a rail.",
                short_list(unused)
            ));
        }
        if !from_connector.is_empty() {
            notes.push(format!(
                "{reference} has inputs that only a connector drives (pin {}). They are simulated \
                 with nothing plugged in.",
                short_list(from_connector)
            ));
        }
    }
    (found, notes)
}

/// A /WE, /PGM or VPP that is sure to go low, and an enable that never does.
/// A write pin that an IC drives is watched in play instead.
pub(super) fn memory_pins(wiring: &Wiring) -> Vec<Problem> {
    let mut found = Vec::new();
    for ic in wiring.memories() {
        let problem = |kind, pin: &Pin, text: String| {
            let text = format!("{} {text}", pin.of(&ic.reference));
            Problem::new(kind, text).at(&ic.reference, pin.number())
        };
        for (pin, node) in ic.write_pins().filter_map(|(pin, node)| Some((pin, node?))) {
            let in_play = is_worked(wiring, node)
                .then(|| format!("is on {:?}, which goes low in play", wiring.names[node]));
            if let Some(cause) = in_play.or(stuck(wiring, node, GND)) {
                let text = format!("{cause}. Tie it to VCC for the memory to be read.");
                found.push(problem("wrong-level", pin, text));
            }
        }
        for (pin, node) in ic.pins() {
            if ic.part_type().control(pin) == Some(Control::OutputEnable)
                && let Some(cause) = node.and_then(|node| stuck(wiring, node, VCC))
            {
                let text =
                    format!("{cause}, so the memory is never enabled. It must be low for a read.");
                found.push(problem("never-enabled", pin, text));
            }
        }
    }
    found
}

/// Whether the clock or the hand works a net.
fn is_worked(wiring: &Wiring, node: Node) -> bool {
    wiring.clock == Some(node) || wiring.inputs.iter().flatten().any(|input| input.net == node)
}

/// The nets that a terminal of the game always drives, whether it is active or not.
fn driven_outside(wiring: &Wiring) -> impl Iterator<Item = Node> {
    let always_drives =
        |input: &&Input| input.drives.is_some_and(|[_, idle]| idle != Level::Floating);
    wiring.inputs.iter().flatten().filter(always_drives).map(|input| input.net)
}

/// How a net is kept at a rail's level, if nothing can take it from there.
fn stuck(wiring: &Wiring, node: Node, rail: Node) -> Option<String> {
    let level = Level::from(rail == VCC);
    let bridges = || wiring.bridges.iter().filter(|bridge| bridge.ends.contains(&node));
    let is_driven =
        wiring.ics.iter().any(|ic| ic.nodes_of(None).contains(&node)) || is_worked(wiring, node);
    if is_rail(node) {
        return (node == rail).then(|| format!("is tied {level}"));
    }
    (!is_driven
        && bridges().count() > 0
        && bridges().all(|it| it.ends.contains(&rail) && !it.is_diode))
    .then(|| format!("is on {:?}, which is pulled {level}", wiring.names[node]))
}

pub(super) fn dead_ends(wiring: &Wiring, rest: &Unsimulated) -> Vec<Problem> {
    let problem = |(reference, node): &(String, Node)| {
        let net = &wiring.names[*node];
        let text =
            format!("{reference} is on {net:?}, which leads nowhere, so the switch does nothing.");
        Problem::new("dead-end", text).because("Check the net's name.").at(reference, None).on(net)
    };
    rest.dead_ends.iter().map(problem).collect()
}

/// Whether each net gets a level from somewhere. A part with no model may be its driver.
fn has_level(wiring: &Wiring, rest: &Unsimulated) -> Vec<bool> {
    let mut has_level = vec![false; wiring.names.len()];
    let outputs = wiring
        .ics
        .iter()
        .flat_map(|ic| ic.pins().filter(|(pin, _)| ic.can_drive(pin)).flat_map(|(_, node)| node));
    let unknown_parts = rest.unknown_parts.iter().flat_map(|it| it.nodes.iter().copied());
    // A changeover switch always joins its net to something.
    let changeovers = wiring.bridges.iter().filter(|it| it.switch.is_some_and(|(_, when)| !when));
    let changeovers =
        changeovers.filter(|it| it.ends.iter().any(|&end| is_rail(end))).flat_map(|it| it.ends);
    let idle = rest.idle_switches.iter().filter(|nodes| nodes.len() > 2).flatten().copied();
    let sources =
        outputs.chain(unknown_parts).chain(driven_outside(wiring)).chain(changeovers).chain(idle);
    let mut reached: Vec<Node> = sources.chain(wiring.clock).chain([GND, VCC]).collect();
    let mut neighbours = vec![Vec::new(); has_level.len()];
    for [a, b] in wiring.bridges.iter().filter(|it| it.switch.is_none()).map(|it| it.ends) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    while let Some(node) = reached.pop() {
        has_level[node] = true;
        reached.append(&mut neighbours[node]);
    }
    has_level
}

pub(super) fn clashes(wiring: &Wiring) -> Vec<Problem> {
    let mut drivers = BTreeMap::<Node, Vec<_>>::new();
    for ic in &wiring.ics {
        for (pin, node) in ic.pins().filter(|(pin, _)| ic.never_lets_go(pin)) {
            node.into_iter().for_each(|node| drivers.entry(node).or_default().push((ic, pin)));
        }
    }
    let clash = |(node, pins): (Node, Vec<(&Ic, &Pin)>)| {
        let mut all: Vec<_> = pins.iter().map(|(ic, pin)| pin.of(&ic.reference)).collect();
        all.extend(is_rail(node).then(|| "the supply".to_owned()));
        let is_terminal = driven_outside(wiring).any(|terminal| terminal == node);
        all.extend(is_terminal.then(|| "a terminal of the game".to_owned()));
        let (net, (ic, pin)) = (&wiring.names[node], pins[0]);
        let text = format!("{net:?} is driven by {}, which can never let go.", short_list(&all));
        let problem = Problem::new("two-drivers", text).at(&ic.reference, pin.number());
        (all.len() > 1).then(|| problem.on(net))
    };
    drivers.into_iter().filter_map(clash).collect()
}
