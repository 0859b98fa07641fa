//! The terminals in a board file's `[game]`: `SX1=1`, `SW3`, `SW11:2-3`, `D7` and `D7:A2-K`.

use chip::{
    Level, Ports,
    wiring::{Bridge, Input, Node, Probe, VCC, Wiring, is_rail},
};

use super::Nets;
use crate::{
    component::{Component, Kind},
    description::{Description, Game, Text},
    error::Refusal,
};

/// Fills in the wiring's inputs and probes. Returns the references of the parts that they use.
pub(super) fn resolve(
    wiring: &mut Wiring,
    nets: &Nets<'_>,
    game: &Game,
) -> Result<Vec<String>, Refusal> {
    let (mut used, mut changeovers) = (Vec::new(), Vec::new());
    (wiring.has_buttons, wiring.inputs) = (!game.buttons.is_empty(), vec![None; Ports::SPIN + 1]);
    for (place, (line, text)) in game.inputs().enumerate() {
        if game.inputs().take(place).any(|(_, other)| other.text == text.text) {
            return Err(text.error(format!("{:?} is given twice", text.text)));
        }
        if let Some((node, high)) = text.read(|terminal| level(nets, terminal))? {
            wiring.inputs[line] =
                Some(Input { net: node, drives: Some([high.into(), (!high).into()]) });
            continue;
        }
        let (switch, pins, ends) = text.read(|terminal| contacts(nets, terminal))?;
        let node = if is_rail(ends[1]) { ends[0] } else { ends[1] };
        if is_rail(node) || ends[0] == ends[1] {
            let ([a, b], reference) = (pins, &switch.reference);
            let cause = format!("closing pins {a} and {b} of {reference} would change no signal");
            return Err(text.error(cause));
        }
        // A switch to a rail is a driver that can let go, which is far quicker to simulate.
        let rail = ends.into_iter().find(|&end| is_rail(end));
        wiring.inputs[line] =
            Some(Input { net: node, drives: rail.map(|it| [(it == VCC).into(), Level::Floating]) });
        if rail.is_none() {
            wiring.bridges.push(Bridge::switch(ends, line, true));
        }
        changeovers
            .extend(other_throw(nets, switch, pins).map(|ends| (&switch.reference, line, ends)));
        used.push(switch.reference.clone());
    }
    // With a terminal for each throw, the switch has a middle position in which neither is closed.
    for (reference, line, ends) in changeovers {
        if used.iter().filter(|it| *it == reference).count() == 1
            && !ends.iter().all(|&end| is_rail(end))
        {
            wiring.bridges.push(Bridge::switch(ends, line, false));
        }
    }

    let mut read = |text: &Text| text.read(|terminal| probe(nets, terminal, &mut used));
    wiring.lamps = game.lamps.iter().map(&mut read).collect::<Result<_, _>>()?;
    wiring.human_lamps = game.human_lamps.iter().map(&mut read).collect::<Result<_, _>>()?;
    wiring.win = game.win.as_ref().map(&mut read).transpose()?;
    wiring.draw = game.draw.as_ref().map(&mut read).transpose()?;
    Ok(used)
}

/// Each of the game's switches with a contact on a net that has nothing but such switches on it, and that net.
pub(super) fn dead_ends(board: &Description, nets: &Nets<'_>) -> Vec<(String, Node)> {
    let switches = board.game.inputs().filter_map(|(_, text)| contacts(nets, &text.text).ok());
    let switches: Vec<_> = switches.collect();
    let mut leads_on: Vec<_> = (0..nets.names.len()).map(is_rail).collect();
    for part in &board.components {
        // A switch with more than two pins may pass a signal on to the next.
        if part.pins.len() > 2 && part.kind() == Kind::Switch && part.net("4").is_none()
            || switches.iter().all(|it| it.0.reference != part.reference)
        {
            part.nets().for_each(|net| leads_on[nets.node(net)] = true);
        }
    }
    let ends = switches
        .iter()
        .flat_map(|(switch, _, ends)| ends.map(|end| (switch.reference.clone(), end)));
    ends.filter(|&(_, end)| !leads_on[end]).collect()
}

/// A terminal as it is written.
pub(crate) enum Written<'a> {
    /// A net, and its level.
    Net(&'a str, &'a str),
    /// A part, and perhaps two of its pins.
    Part(&'a str, Option<&'a str>),
}

pub(crate) fn split(terminal: &str) -> Written<'_> {
    match (terminal.rsplit_once('='), terminal.split_once(':')) {
        (Some((net, level)), _) => Written::Net(net.trim(), level.trim()),
        (_, Some((reference, pins))) => Written::Part(reference.trim(), Some(pins)),
        _ => Written::Part(terminal.trim(), None),
    }
}

/// The net and the level, if the terminal is written as `NET=0` or `NET=1`.
fn level(nets: &Nets<'_>, terminal: &str) -> Result<Option<(Node, bool)>, String> {
    match split(terminal) {
        Written::Part(..) => Ok(None),
        Written::Net(net, level @ ("0" | "1")) => Ok(Some((nets.signal(net)?, level == "1"))),
        Written::Net(..) => Err(format!("{terminal:?} is not a terminal: a net's level is 0 or 1")),
    }
}

/// The part that a terminal names, with advice if a net was meant.
fn part<'a>(nets: &Nets<'a>, reference: &str) -> Result<&'a Component, String> {
    match nets.component(reference) {
        Ok(part) if part.pins.is_empty() => {
            Err(format!("{reference} has no pin on any net, or is marked as not to be fitted"))
        }
        Err(_) if nets.signal(reference).is_ok() => {
            Err(format!("{reference:?} is a net: give its active level, as in \"{reference}=1\""))
        }
        found => found,
    }
}

/// The switch that a terminal names, the two pins that it joins, and their nets.
pub(crate) fn contacts<'a, 't>(
    nets: &Nets<'a>,
    terminal: &'t str,
) -> Result<(&'a Component, [&'t str; 2], [Node; 2]), String> {
    let (reference, pins) = terminal.split_once(':').unzip();
    let reference = reference.unwrap_or(terminal);
    let switch = part(nets, reference.trim())?;
    // A Hall switch joins its output to its ground pin.
    let pins = pins.unwrap_or(if switch.kind() == Kind::Hall { "2-3" } else { "1-2" });
    if matches!(switch.kind(), Kind::Ic(_) | Kind::Led | Kind::Resistor | Kind::Resistors) {
        return Err(format!("{reference} is not a switch"));
    }
    let [a, b] = two(pins).ok_or_else(|| format!("name two pins, as in \"{reference}:2-3\""))?;
    let node =
        |pin| nets.on_pin(switch, pin).ok_or(format!("{reference} has no pin {pin} on any net"));
    Ok((switch, [a, b], [node(a)?, node(b)?]))
}

/// The pins in `2-3`.
fn two(pins: &str) -> Option<[&str; 2]> {
    pins.split_once('-').map(|(a, b)| [a.trim(), b.trim()])
}

/// What a changeover switch joins while these pins are apart. KiCad's have pin 2 or 5 as common.
fn other_throw(nets: &Nets<'_>, switch: &Component, mut pins: [&str; 2]) -> Option<[Node; 2]> {
    pins.sort_unstable();
    let (common, other) = match pins {
        ["1", "2"] => ("2", "3"),
        ["2", "3"] => ("2", "1"),
        ["4", "5"] => ("5", "6"),
        ["5", "6"] => ("5", "4"),
        _ => return None,
    };
    // A push button with four legs is no changeover.
    let has_three_legs = switch.net("4").is_none() && switch.kind() != Kind::Hall;
    let is_changeover = switch.value.to_uppercase().contains("PDT") || has_three_legs;
    is_changeover.then_some([nets.on_pin(switch, common)?, nets.on_pin(switch, other)?])
}

fn probe(nets: &Nets<'_>, terminal: &str, used: &mut Vec<String>) -> Result<Probe, String> {
    if let Some(end) = level(nets, terminal)? {
        return Ok(Probe { ends: [end; 2] });
    }
    let (reference, pins) = terminal.split_once(':').unwrap_or((terminal, ""));
    let led = part(nets, reference.trim())?;
    let diode = two(pins).or(led.diodes().first().copied().filter(|_| pins.is_empty()));
    let (Kind::Led | Kind::Diode | Kind::Unknown, Some([Some(anode), Some(cathode)])) =
        (led.kind(), diode.map(|pins| pins.map(|pin| nets.on_pin(led, pin))))
    else {
        return Err(format!("{terminal} is not an LED with an anode and a cathode on nets"));
    };
    used.push(led.reference.clone());
    Ok(Probe { ends: [(anode, true), (cathode, false)] })
}
