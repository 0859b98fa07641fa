//! What capacitors do for the logic: they hold a reset at power-on, and they smooth a switch's bounce.

use chip::{
    Ports,
    wiring::{Bridge, GND, Node, VCC, Wiring, is_rail},
};

use super::{Nets, Unsimulated};
use crate::{
    component::Kind,
    description::{Game, Text},
};

pub(super) fn resolve(wiring: &mut Wiring, nets: &Nets<'_>, game: &Game, rest: &Unsimulated) {
    let inputs = wiring.inputs.clone();
    // An input's net, and those that are one resistor from it.
    let around = |line: usize| -> Vec<Node> {
        let Some(input) = inputs[line] else { return Vec::new() };
        let joined =
            rest.resistors.iter().map(|it| it.ends).filter(|ends| ends.contains(&input.net));
        joined.flatten().chain([input.net]).filter(|&node| !is_rail(node)).collect()
    };
    let has_contacts = |text: &Text| {
        super::terminals::contacts(nets, &text.text)
            .is_ok_and(|(part, ..)| part.kind() != Kind::Hall)
    };

    for (line, text) in game.inputs().filter(|&(line, _)| line < Ports::FIRST) {
        let is_smoothed =
            around(line).iter().any(|node| rest.capacitors.iter().any(|ends| ends.contains(node)));
        // A changeover's contact bounces, but never as far as the other throw.
        let is_changeover = wiring.bridges.iter().any(|it| it.switch == Some((line, false)));
        wiring.bouncing |= u32::from(has_contacts(text) && !is_smoothed && !is_changeover) << line;
    }

    // An empty capacitor is as good as a switch to its rail, until a resistor from the other has charged it.
    let switched: Vec<_> =
        (0..inputs.len()).filter(|&line| line != Ports::RESET).flat_map(around).collect();
    let mut is_automatic = false;
    for &[a, b] in &rest.capacitors {
        let (rail, node) = (a.min(b), a.max(b));
        let charges = |ends: [Node; 2]| {
            ends.contains(&node) && ends.contains(&if rail == GND { VCC } else { GND })
        };
        let is_read = wiring.ics.iter().any(|ic| ic.nodes.contains(&Some(node)))
            || around(Ports::RESET).contains(&node);
        if is_rail(rail)
            && is_read
            && !is_rail(node)
            && !switched.contains(&node)
            && rest.resistors.iter().any(|it| charges(it.ends))
        {
            is_automatic = true;
            if inputs[Ports::RESET].is_none_or(|reset| reset.net != node) {
                wiring.bridges.push(Bridge::switch([rail, node], Ports::RESET, true));
            }
        }
    }
    wiring.has_manual_reset = !is_automatic && game.reset.as_ref().is_some_and(has_contacts);
}
