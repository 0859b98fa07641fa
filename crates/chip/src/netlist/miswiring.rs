//! A board's wiring with swapped wires, solder bridges and lifted pins in it.

use super::{
    Bridge, Netlist, Ports, names,
    wiring::{Node, Wiring, usual_rail},
};
use crate::{Fault, Role, SensorMistake, UnknownNet, board::list, fault::FaultKind};

impl Netlist {
    /// A fault as this board spells it, if it can be made here.
    #[doc(hidden)]
    pub fn spell(&self, fault: &Fault) -> Result<Fault, UnknownNet> {
        let name = |typed: &str| match self.find(typed) {
            Ok(net) => Ok(self.name(net).to_owned()),
            Err(_) if usual_rail(typed).is_some() => Err(UnknownNet::new(format!(
                "{typed} is a supply rail: for a short to one, hold the other net with NET=0 or NET=1"
            ))),
            Err(error) => Err(error),
        };
        let pair = |[a, b]: &[String; 2]| match [name(a)?, name(b)?] {
            [a, b] if a == b => {
                Err(UnknownNet::new(format!("it takes two nets, and both are {a}")))
            }
            mut names => {
                // One order, so that a fault has one spelling.
                names.sort_by_key(|name| self.nets.iter().position(|net| net.1 == *name));
                Ok(names)
            }
        };
        Ok(Fault::from(match fault.kind() {
            FaultKind::Held(net, high) => FaultKind::Held(name(net)?, *high),
            FaultKind::Swap(nets) => FaultKind::Swap(pair(nets)?),
            FaultKind::Bridge(nets) => FaultKind::Bridge(pair(nets)?),
            FaultKind::Open([part, pin]) => FaultKind::Open(self.spell_pin(part, pin)?),
            FaultKind::Sensors(_) if self.ports.has_buttons => {
                return Err(UnknownNet::new("this machine has buttons, and no sensors"));
            }
            FaultKind::Sensors(mistake) => FaultKind::Sensors(*mistake),
        }))
    }

    fn spell_pin(&self, reference: &str, typed: &str) -> Result<[String; 2], UnknownNet> {
        let references = || self.parts.iter().map(|part| part.reference);
        let part =
            names::find(references(), reference).map(|at| &self.parts[at]).ok_or_else(|| {
                let all = list(references());
                UnknownNet::new(format!(
                    "this board has no IC named {reference:?}; its ICs are {all}"
                ))
            })?;
        let (reference, pins) = (part.reference, part.part_type.pins());
        let pin = part.find_pin(typed).map(|at| &pins[at]).ok_or_else(|| {
            UnknownNet::new(format!("{reference} has no pin {typed:?}: it has 1 to {}", pins.len()))
        })?;
        if !matches!(pin.role(), Role::Input(_) | Role::Output(_)) {
            return Err(UnknownNet::new(format!(
                "{reference} pin {} is {}, and only inputs and outputs are simulated",
                pin.number(),
                pin.name()
            )));
        }
        Ok([reference.to_owned(), pin.number().to_string()])
    }
}

impl Wiring {
    /// Makes a fault that [`Netlist::spell`] has passed. A held net is no change to the wiring.
    pub(crate) fn miswire(&mut self, fault: &Fault) -> Option<()> {
        let node = |name: &String| self.names.iter().position(|it| it == name);
        match fault.kind() {
            FaultKind::Held(..) => {}
            FaultKind::Sensors(mistake) => self.miswire_sensors(*mistake),
            FaultKind::Swap([a, b]) => self.swap_drivers(node(a)?, node(b)?),
            FaultKind::Bridge([a, b]) => {
                self.bridges.push(Bridge { ends: [node(a)?, node(b)?], ohms: 0, switch: None });
            }
            FaultKind::Open([reference, pin]) => {
                // The pin keeps a net of its own, on which it can be watched.
                let own = self.add_node(&format!("{reference}.{pin}"));
                let ic = self.ics.iter_mut().find(|ic| ic.reference == *reference)?;
                *ic.nodes.get_mut(pin.parse::<usize>().ok()? - 1)? = Some(own);
            }
        }
        self.faults.push(fault.clone());
        Some(())
    }

    fn miswire_sensors(&mut self, mistake: SensorMistake) {
        let (sound, is_inverted) = (self.inputs.clone(), mistake == SensorMistake::Inverted);
        for (sensor, input) in self.inputs.iter_mut().enumerate().take(Ports::FIRST) {
            *input = sound[mistake.line(sensor)];
            if is_inverted && let Some(levels) = input.as_mut().and_then(|it| it.drives.as_mut()) {
                levels.reverse();
            }
        }
        // Each of these mistakes is its own inverse.
        for (sensor, closes) in self.bridges.iter_mut().filter_map(|it| it.switch.as_mut()) {
            if *sensor < Ports::FIRST {
                *sensor = mistake.line(*sensor);
                *closes ^= is_inverted;
            }
        }
    }

    fn swap_drivers(&mut self, a: Node, b: Node) {
        let outputs = self.ics.iter_mut().flat_map(|ic| {
            let pins = ic.identity.part_type.pins().iter().zip(&mut ic.nodes);
            pins.filter(|(pin, _)| matches!(pin.role(), Role::Output(_))).flat_map(|pin| pin.1)
        });
        let inputs = self.inputs.iter_mut().flatten().map(|input| &mut input.node);
        let switches = self.bridges.iter_mut().filter(|it| it.switch.is_some());
        let drivers = outputs.chain(inputs).chain(switches.flat_map(|it| &mut it.ends));
        for node in drivers.chain(&mut self.clock).filter(|node| [a, b].contains(node)) {
            *node = a + b - *node;
        }
    }
}
