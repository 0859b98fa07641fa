//! Turning a board's description into the wiring that the simulator compiles.

mod capacitors;
mod nets;
mod passives;
pub(crate) mod terminals;
pub(crate) mod timer;

use std::collections::HashMap;

use chip::{
    Bus, Identity, Ports, Role, Time,
    wiring::{Bridge, Device, GND, Ic, Node, Scan, Signal, VCC, Wiring, is_rail},
};
use itertools::Itertools;
pub use nets::is_reserved;
pub(crate) use nets::{Nets, usual_rail};
pub(crate) use passives::{Led, Resistor};

use crate::{
    component::{Component, Kind},
    description::{Description, Text},
    error::Refusal,
};

/// The most ICs that a board may have.
const MAX_ICS: usize = 64;

/// A part that has no model.
#[derive(Clone, Debug)]
pub(crate) struct UnknownPart {
    pub(crate) reference: String,
    /// Its value, and anything else that helps.
    pub(crate) value: String,
    pub(crate) nodes: Vec<Node>,
}

/// What is on a board but not in its [`Wiring`]. Only the checks need it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unsimulated {
    pub(crate) unknown_parts: Vec<UnknownPart>,
    /// The pins of the switches that the game does not work, and which are therefore open.
    pub(crate) idle_switches: Vec<Vec<Node>>,
    /// Each net that leads to a connector, straight or through resistors, and that connector.
    pub(crate) connectors: HashMap<Node, String>,
    /// The nets that are more than a wire from one logic output to some logic inputs.
    pub(crate) loaded: Vec<Node>,
    /// The links and closed switches that join VCC to GND.
    pub(crate) shorts: Vec<String>,
    /// The Hall switches whose supply pins are not on the rails.
    pub(crate) unpowered: Vec<String>,
    /// Every resistor, before those in series are joined.
    pub(crate) resistors: Vec<Resistor>,
    /// The reference and the value of each resistor whose value cannot be read.
    pub(crate) unread: Vec<(String, String)>,
    pub(crate) leds: Vec<Led>,
    /// The nets of each capacitor.
    capacitors: Vec<[Node; 2]>,
    /// Each of the game's switches that has a contact on a net that leads nowhere, and that net.
    pub(crate) dead_ends: Vec<(String, Node)>,
}

pub(crate) fn read(board: &Description) -> Result<(Wiring, Unsimulated), Refusal> {
    let nets = Nets::of(board)?;
    let mut wiring = Wiring { names: nets.names.clone(), ..Wiring::default() };
    let mut rest = Unsimulated { shorts: nets.shorts.clone(), ..Unsimulated::default() };
    let node = |text: &Text| text.read(|name| nets.signal(name));
    wiring.clock = board.clock.as_ref().map(|(net, _)| node(net)).transpose()?;
    let used = terminals::resolve(&mut wiring, &nets, &board.game)?;
    for &part in &nets.fitted {
        if part.kind() == Kind::Hall
            && ["1", "2"].map(|pin| nets.on_pin(part, pin)) != [Some(VCC), Some(GND)]
        {
            rest.unpowered.push(part.reference.clone());
        }
        for [anode, cathode] in part.diodes().into_iter().filter(|_| part.kind() == Kind::Led) {
            if let Some((anode, cathode)) = nets.on_pin(part, anode).zip(nets.on_pin(part, cathode))
            {
                rest.leds.push(Led { reference: part.reference.clone(), anode, cathode });
            }
        }
        if !used.contains(&part.reference) {
            add(part, &nets, &mut wiring, &mut rest);
        }
    }
    let has_timer = wiring.ics.iter().filter(|ic| ic.astable.is_some()).count() == 1;
    if let Some(spin) =
        board.game.spin.as_ref().filter(|_| !has_timer && rest.unknown_parts.is_empty())
    {
        return Err(spin.error("a wheel needs one 555, as its oscillator"));
    }
    let count = wiring.ics.iter().filter(|ic| !ic.part_type().is_transistor()).count();
    if count > MAX_ICS {
        return Err(format!("the board has {count} ICs, and the limit is {MAX_ICS}").into());
    }

    let nodes = |texts: &[Text]| texts.iter().map(node).collect::<Result<Vec<_>, _>>();
    if let Some(scan) = board.scan.as_ref().map(|scan| scan.get_ref()) {
        let lamp_delay = scan.lamp_delay_ns.map(|nanos| Time::from_nanos(nanos.into()));
        let sequencer = nodes(&scan.sequencer)?.try_into().ok();
        wiring.scan = Some(Scan { cycles: scan.cycles.into(), lamp_delay, sequencer });
    }
    for signal in &board.signals {
        let bus = Bus::ALL.iter().find(|bus| bus.1 == signal.name.text).map(|bus| bus.0);
        // With no nets, `wheel` is the name of a net.
        let bus = bus.filter(|&bus| bus != Bus::Wheel || !signal.nets.is_empty());
        if signal.nets.is_empty() == matches!(bus, Some(Bus::Registers | Bus::Wheel | Bus::Reply)) {
            return Err(signal.name.error(
                "the signals named registers, wheel and reply list their nets, and no others do",
            ));
        }
        let nodes =
            nodes(if bus.is_some() { &signal.nets } else { std::slice::from_ref(&signal.name) })?;
        let meaning = signal.meaning.clone().map(|meaning| meaning.text);
        wiring.signals.push(Signal { bus, nodes, meaning, is_traced: signal.trace });
    }
    wiring.data = wiring.memory().map(|ic| ic.nodes_of(None)).unwrap_or_default();
    wiring.tiles =
        wiring.inputs.iter().take(Ports::FIRST).flatten().map(|input| input.net).collect();
    rest.loaded = loaded_nets(board, &nets, &wiring);
    rest.dead_ends = terminals::dead_ends(board, &nets);
    capacitors::resolve(&mut wiring, &nets, &board.game, &rest);
    passives::follow_connectors(&wiring, &mut rest.connectors);
    passives::simplify(&mut wiring, &rest);
    Ok((wiring, rest))
}

fn loaded_nets(board: &Description, nets: &Nets<'_>, wiring: &Wiring) -> Vec<Node> {
    let is_logic = |part: &&Component| matches!(part.kind(), Kind::Ic(identity) if !identity.is_memory() && identity.part_type.open_input().is_none());
    let others = board.components.iter().filter(|part| !is_logic(part)).flat_map(Component::nets);
    let shared = wiring.ics.iter().flat_map(|ic| ic.nodes_of(None)).duplicates();
    others.map(|net| nets.node(net)).chain(shared).chain(wiring.lamp_nodes()).collect()
}

fn add(part: &Component, nets: &Nets<'_>, wiring: &mut Wiring, rest: &mut Unsimulated) {
    let unknown = |remark: &str| UnknownPart {
        reference: part.reference.clone(),
        value: format!("{}{remark}", part.value),
        nodes: nets.on_pins(part),
    };
    let (reference, value) = (part.reference.clone(), part.value.clone());
    match part.kind() {
        Kind::Ic(identity) => {
            let is_timer = identity.part_type.is_timer();
            if is_timer && wiring.clock.is_some() && nets.on_pin(part, "3") == wiring.clock {
                return;
            }
            let astable = is_timer.then(|| match timer::astable(part, nets) {
                Ok(_) if timer::runs_freely(part, nets) => Err(timer::WANTED.to_owned()),
                times => times,
            });
            let astable = match misfit(part, &identity, nets).map_or(astable.transpose(), Err) {
                Ok(astable) => astable,
                Err(misfit) => return rest.unknown_parts.push(unknown(&format!(", {misfit}"))),
            };
            let mut nodes = Vec::new();
            for pin in identity.part_type.pins() {
                let mut node = nets.on_pin(part, &pin.number().to_string());
                let is_output = matches!(pin.role(), Role::Output(_));
                // The clock takes the place of whatever drove its net.
                node.take_if(|node| is_output && Some(*node) == wiring.clock);
                node.take_if(|_| pin.role() == Role::Analogue);
                // Every address and data pin has a net, so that the buses are whole.
                let is_bus = is_output || matches!(pin.role(), Role::Input(_)) && pin.port().0 == 0;
                if node.is_none() && is_bus && identity.is_memory() {
                    node = Some(wiring.add_node(&format!("{reference}.{}", pin.name())));
                }
                nodes.push(node);
            }
            let device = Device { reference, value, job: part.job.clone(), identity, astable };
            wiring.ics.push(Ic { device: device.into(), nodes });
        }
        Kind::Resistor | Kind::Resistors => passives::add_resistors(part, nets, wiring, rest),
        Kind::Switch => rest.idle_switches.push(nets.on_pins(part)),
        Kind::Diode => match part.diodes()[0].map(|pin| nets.on_pin(part, pin)) {
            [Some(VCC), Some(GND)] => rest.shorts.push(reference),
            [Some(a), Some(k)] if a != k && !is_rail(a.max(k)) => {
                wiring.bridges.push(Bridge { is_diode: true, ..Bridge::resistor([a, k], 0) })
            }
            _ => {}
        },
        Kind::Unknown => {
            let nearest = Identity::nearest_memory(&value)
                .map(|it| format!("; the nearest memory that we know is the {it}"));
            rest.unknown_parts.push(unknown(&nearest.unwrap_or_default()));
        }
        Kind::Inert if part.is_connector() => {
            let signals = nets.on_pins(part).into_iter().filter(|&node| !is_rail(node));
            rest.connectors.extend(signals.map(|node| (node, reference.clone())));
        }
        Kind::Inert if part.is_capacitor() => {
            rest.capacitors.extend(<[Node; 2]>::try_from(nets.on_pins(part)))
        }
        Kind::Link | Kind::Hall | Kind::Led | Kind::Inert => {}
    }
}

/// Why a part's model does not serve for it as it is wired, if it does not.
fn misfit(part: &Component, identity: &Identity, nets: &Nets<'_>) -> Option<String> {
    let kind = &identity.part_type;
    let is_on_rail = |pin: &chip::Pin| {
        pin.output().is_some() && nets.on_pin(part, &pin.number().to_string()).is_some_and(is_rail)
    };
    match (part.fits(identity), kind.is_transistor()) {
        (false, false) => Some(format!("in another package than DIP-{}", kind.pins().len())),
        (false, true) => Some("with other than three pins".to_owned()),
        (true, true) if kind.pins().iter().any(is_on_rail) => Some(
            "with its collector or drain on a rail, and so not as a switch: are its pins swapped?"
                .to_owned(),
        ),
        _ => None,
    }
}
