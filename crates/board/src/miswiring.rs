//! A board's wiring with swapped wires, solder bridges and lifted pins in it.

use chip::{
    Netlist, Ports, Role, names,
    wiring::{Bridge, Node, Terminals, Wiring},
};
use strings::short_list;

use crate::{Board, Fault, FaultError, SensorMistake, wiring::usual_rail};

impl Board {
    /// The netlist with the one-hot adapter or without, and with these faults wired into it. Each
    /// must have been [spelt](Fault::spelt) for that board. A held net is no change to the wiring.
    pub fn netlist(&self, has_adapter: bool, faults: &[Fault]) -> Result<Netlist, FaultError> {
        let adapted = has_adapter.then(|| self.wiring.with_adapter()).flatten();
        let mut wiring = adapted.unwrap_or_else(|| self.wiring.clone());
        for fault in faults {
            miswire(&mut wiring, fault)
                .ok_or_else(|| FaultError(format!("{fault} cannot be made on this board")))?;
        }
        let too_large = "with these changes the board has too many nets to simulate";
        Netlist::compile(&wiring).map_err(|_| FaultError(too_large.to_owned()))
    }
}

impl Fault {
    /// The same fault as a board spells it, if it can be made there.
    pub fn spelt(&self, netlist: &Netlist) -> Result<Self, FaultError> {
        Ok(match self {
            Self::Held(net, high) => Self::Held(spell_net(netlist, net)?, *high),
            Self::Swap(nets) => Self::Swap(spell_pair(netlist, nets)?),
            Self::Bridge(nets) => Self::Bridge(spell_pair(netlist, nets)?),
            Self::Open([part, pin]) => {
                Self::Open(spell_pin(netlist, part, pin).map_err(FaultError)?)
            }
            Self::Sensors(_) if netlist.ports().has_buttons => {
                return Err(FaultError("this machine has buttons, and no sensors".to_owned()));
            }
            Self::Sensors(_) => self.clone(),
        })
    }
}

fn spell_net(netlist: &Netlist, typed: &str) -> Result<String, FaultError> {
    match netlist.find(typed) {
        Err(_) if usual_rail(typed).is_some() => Err(FaultError(format!(
            "{typed} is a supply rail: for a short to one, hold the other net with NET=0 or NET=1"
        ))),
        found => Ok(netlist.name(found?).to_owned()),
    }
}

fn spell_pair(netlist: &Netlist, [a, b]: &[String; 2]) -> Result<[String; 2], FaultError> {
    let mut names = [spell_net(netlist, a)?, spell_net(netlist, b)?];
    if names[0] == names[1] {
        return Err(FaultError(format!("it takes two nets, and both are {}", names[0])));
    }
    // One order, so that a fault has one spelling.
    names.sort_by_key(|name| netlist.names().position(|it| it == name));
    Ok(names)
}

fn spell_pin(netlist: &Netlist, reference: &str, typed: &str) -> Result<[String; 2], String> {
    let references = || netlist.parts().iter().map(|part| part.reference());
    let Some(part) = names::find(references(), reference).map(|at| &netlist.parts()[at]) else {
        let all = short_list(references());
        return Err(format!("this board has no IC named {reference:?}; its ICs are {all}"));
    };
    let (reference, pins) = (part.reference(), part.part_type().pins());
    let Some(pin) = part.find_pin(typed).map(|at| &pins[at]) else {
        return Err(format!("{reference} has no pin {typed:?}: it has 1 to {}", pins.len()));
    };
    let (number, name) = (pin.number(), pin.name());
    match pin.role() {
        Role::Input(_) | Role::Output(_) => Ok([reference.to_owned(), number.to_string()]),
        _ => Err(format!(
            "{reference} pin {number} is {name}, and only inputs and outputs are simulated"
        )),
    }
}

fn miswire(wiring: &mut Wiring, fault: &Fault) -> Option<()> {
    let node = |name: &String| wiring.names.iter().position(|it| it == name);
    match fault {
        Fault::Held(..) => {}
        Fault::Sensors(mistake) => miswire_sensors(wiring, *mistake),
        Fault::Swap([a, b]) => {
            let (a, b) = (node(a)?, node(b)?);
            swap_drivers(wiring, a, b)
        }
        Fault::Bridge([a, b]) => {
            let solder = Bridge::resistor([node(a)?, node(b)?], 0);
            wiring.bridges.push(solder);
        }
        Fault::Open([reference, pin]) => {
            // The pin keeps a net of its own, on which it can be watched.
            let own = wiring.add_node(&format!("{reference}.{pin}"));
            let ic = wiring.ics.iter_mut().find(|ic| ic.reference == *reference)?;
            *ic.nodes.get_mut(pin.parse::<usize>().ok()? - 1)? = Some(own);
        }
    }

    Some(())
}

fn miswire_sensors(wiring: &mut Wiring, mistake: SensorMistake) {
    let (sound, is_inverted) = (wiring.inputs.clone(), mistake == SensorMistake::Inverted);
    for (sensor, input) in wiring.inputs.iter_mut().enumerate().take(Ports::FIRST) {
        *input = sound[mistake.line(sensor)];
        if is_inverted && let Some(levels) = input.as_mut().and_then(|it| it.drives.as_mut()) {
            levels.reverse();
        }
    }
    // Each of these mistakes is its own inverse.
    for (sensor, closes) in wiring.bridges.iter_mut().filter_map(|it| it.switch.as_mut()) {
        if *sensor < Ports::FIRST {
            *sensor = mistake.line(*sensor);
            *closes ^= is_inverted;
        }
    }
}

fn swap_drivers(wiring: &mut Wiring, a: Node, b: Node) {
    let outputs = wiring.ics.iter_mut().flat_map(|ic| {
        let drives: Vec<_> = ic.pins().map(|(pin, _)| ic.can_drive(pin)).collect();
        ic.nodes.iter_mut().zip(drives).filter(|&(_, drives)| drives).flat_map(|(node, _)| node)
    });
    let Terminals { inputs, bridges, clock, .. } = &mut wiring.terminals;
    let inputs = inputs.iter_mut().flatten().map(|input| &mut input.net);
    let switches = bridges.iter_mut().filter(|it| it.switch.is_some());
    let drivers = outputs.chain(inputs).chain(switches.flat_map(|it| &mut it.ends));
    for node in drivers.chain(clock).filter(|node| [a, b].contains(node)) {
        *node = a + b - *node;
    }
}
