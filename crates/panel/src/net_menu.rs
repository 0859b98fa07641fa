//! What can be said of a net, and the faults that can be put on it, wherever it is pointed at.

use board::Fault;
use chip::{Circuit, Level, Net, Netlist, Wire};
use egui::{Button, ScrollArea, Ui};
use machine::Machine;

use crate::model::session::Session;

/// What the user has asked for.
pub(crate) enum Change {
    /// To hold a net high or low, or to let it go.
    Hold(Net, Option<bool>),
    Miswire(Fault),
}

impl Change {
    pub(crate) fn make(self, session: &mut Session) {
        match self {
            Self::Hold(net, high) => session.hold(net, high),
            Self::Miswire(fault) => session.add_fault(&fault),
        }
    }
}

pub(crate) fn hold_buttons(ui: &mut Ui, circuit: &Circuit, net: Net) -> Option<Change> {
    let mut chosen = None;
    for (high, text) in [(Some(false), "Hold low"), (Some(true), "Hold high"), (None, "Let go")] {
        if ui.add_enabled(circuit.held(net) != high, Button::new(text)).clicked() {
            chosen = Some(Change::Hold(net, high));
        }
    }
    chosen
}

/// The entries of a menu for a swap, a bridge and each pin that could be lifted.
pub(crate) fn wiring_menu(ui: &mut Ui, machine: &Machine, net: Net) -> Option<Change> {
    let (netlist, sound) = (machine.circuit().netlist(), machine.rig().netlist(machine.encoding()));
    let name = netlist.name(net);
    if sound.nets().all(|net| sound.name(net) != name) {
        ui.label("This pin is lifted.");
        return None;
    }
    let mut chosen = None;
    let pairs = [
        ("Swap with", Fault::Swap as fn(_) -> _, "Exchanges the two nets' drivers"),
        (
            "Bridge to",
            Fault::Bridge,
            "Joins the two nets. Where outputs disagree, low is assumed to win",
        ),
    ];
    for (text, kind, tip) in pairs {
        let menu = ui.menu_button(text, |ui| {
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for other in partners(sound, name) {
                    if ui.button(other).accessible_name(format!("{text} {other}")).clicked() {
                        chosen = Some(kind([name, other].map(str::to_owned)));
                    }
                }
            });
        });
        menu.response.on_hover_text(tip);
    }
    for part in netlist.parts() {
        for (pin, _) in part.pins().filter(|pin| pin.1 == Wire::Net(net)) {
            if ui.button(format!("Lift {} pin {}", part.reference(), pin.number())).clicked() {
                chosen = Some(Fault::Open([part.reference().to_owned(), pin.number().to_string()]));
            }
        }
    }
    chosen.map(Change::Miswire)
}

/// Every other net of the sound board, with those of the same bus first.
fn partners<'a>(sound: &'a Netlist, name: &str) -> Vec<&'a str> {
    let mut groups: Vec<_> = sound.ports().groups.iter().map(|group| &group.nets).collect();
    groups.sort_by_key(|nets| nets.iter().all(|&net| sound.name(net) != name));
    let mut names = Vec::new();
    for &net in groups.into_iter().flatten().filter(|&&net| sound.rail(net).is_none()) {
        let other = sound.name(net);
        names.extend((other != name && !names.contains(&other)).then_some(other));
    }
    names
}

/// The nets that are held, swapped or bridged, and those of lifted pins.
pub(crate) fn faulty_nets(machine: &Machine) -> Vec<Net> {
    let names = machine.faults().into_iter().flat_map(|fault| fault.nets());
    names.filter_map(|name| machine.circuit().netlist().find(&name).ok()).collect()
}

/// Such as `A6 is high` or `D0 is pulled high`.
pub(crate) fn state(circuit: &Circuit, net: Net) -> String {
    let level = circuit.levels().net(net);
    let how = match (circuit.held(net), circuit.driven().net(net)) {
        (Some(_), _) => "held ",
        (None, Level::Floating) if level.value().is_some() => "pulled ",
        _ => "",
    };
    format!("{} is {how}{level}", circuit.netlist().name(net))
}
