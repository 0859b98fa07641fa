//! What can be said of a net, and the faults that can be put on it, wherever it is pointed at.

use board::Fault;
use chip::{Circuit, Level, Net, Netlist, names::is_automatic};
use egui::{ScrollArea, Ui};
use itertools::Itertools;
use machine::Machine;

use crate::{look::controls::button_if, model::message::Hardware, outbox::Sends};

pub(crate) fn hold_buttons(ui: &mut Ui, circuit: &Circuit, net: Net) {
    let name = circuit.netlist().name(net);
    let choices = [
        (Some(false), "Hold low", Hardware::AddFault(Fault::held(name, false))),
        (Some(true), "Hold high", Hardware::AddFault(Fault::held(name, true))),
        (None, "Let go", Hardware::ClearFault(Fault::held(name, false))),
    ];
    for (high, text, message) in choices {
        button_if(ui, circuit.held(net) != high, text).sends(message);
    }
}

/// The entries of a menu for a swap, a bridge and each pin that could be lifted.
pub(crate) fn wiring_menu(ui: &mut Ui, machine: &Machine, net: Net) {
    let (netlist, sound) = (machine.circuit().netlist(), machine.rig().netlist(machine.encoding()));
    let name = netlist.name(net);
    if sound.nets().all(|net| sound.name(net) != name) {
        ui.label("This pin is lifted.");
        return;
    }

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
                    let fault = kind([name, other].map(str::to_owned));
                    let other = with_plain_names(sound, other.to_owned());
                    ui.button(&other)
                        .accessible_name(format!("{text} {other}"))
                        .sends(Hardware::AddFault(fault));
                }
            });
        });
        menu.response.on_hover_text(tip);
    }
    for (part, pin) in netlist.connections(net) {
        let fault = Fault::Open([part.reference.clone(), pin.number().to_string()]);
        ui.button(format!("Lift {} pin {}", part.reference, pin.number()))
            .sends(Hardware::AddFault(fault));
    }
}

/// Every other net of the sound board, with those of the same bus first.
fn partners<'a>(sound: &'a Netlist, name: &str) -> Vec<&'a str> {
    let mut groups: Vec<_> = sound.ports().groups.iter().map(|group| &group.nets).collect();
    groups.sort_by_key(|nets| nets.iter().all(|&net| sound.name(net) != name));
    let nets = groups.into_iter().flatten().filter(|&&net| sound.rail(net).is_none());
    nets.map(|&net| sound.name(net)).filter(|&other| other != name).unique().collect()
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
    format!("{} is {how}{level}", name(circuit.netlist(), net))
}

/// What to call a net. One that KiCad has named goes by the pin that drives it, as in `U10.D7`.
pub(crate) fn name(netlist: &Netlist, net: Net) -> String {
    let Some(made_up) = netlist.name(net).strip_prefix("Net-(") else {
        return netlist.name(net).to_owned();
    };
    match netlist.connections(net).min_by_key(|(_, pin)| pin.output().is_none()) {
        Some((part, pin)) => format!("{}.{}", part.reference, pin.name()),
        None => made_up.trim_end_matches(')').replace("-Pad", "."),
    }
}

/// A text with each of its nets called by that name.
pub(crate) fn with_plain_names(netlist: &Netlist, text: String) -> String {
    netlist.nets().fold(text, |text, net| match netlist.name(net) {
        made_up if is_automatic(made_up) && text.contains(made_up) => {
            text.replace(made_up, &name(netlist, net))
        }
        _ => text,
    })
}
