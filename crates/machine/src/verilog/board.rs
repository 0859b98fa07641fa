//! A netlist as a structural Verilog module.

use chip::{Bus, Net, Netlist, Part, PartType, Role, UnknownNet, Wire};

use crate::{Setup, Signal, signal::identifier};

/// The module `board`, with one wire for each net and one instance for each part.
pub(super) fn write(setup: &Setup) -> Result<String, UnknownNet> {
    let netlist = setup.design().netlist();
    let mut lines = vec![
        format!("// The {} board, written by noughts from its netlist.", setup.board),
        "// It is a reconstruction, and not the original machine's circuit.".to_owned(),
        "`timescale 1ns / 1ps\n".to_owned(),
    ];
    lines.extend(declarations(netlist));
    for part in netlist.parts() {
        lines.extend(instance(setup, netlist, part));
    }
    for fault in &setup.faults {
        // The name comes from the netlist, never from what was typed.
        let name = name(netlist, netlist.find(fault.net())?);
        lines.push(format!("\n  initial force {name} = {};  // A fault.", bit(fault.is_high())));
    }
    lines.push("endmodule\n".to_owned());
    Ok(lines.join("\n"))
}

/// The module's ports and wires.
fn declarations(netlist: &'static Netlist) -> Vec<String> {
    let bus = |bus| concatenation(names(netlist, netlist.bus(bus)));
    let (mut ports, mut wires) = (Vec::new(), Vec::new());
    for signal in Signal::all(netlist) {
        let (list, meaning) = (names(netlist, signal.nets()).join(", "), signal.meaning());
        match *signal.nets() {
            [net] if netlist.is_input(net) => {
                ports.push(format!("    input {list},  // {meaning}"));
            }
            [_] => wires.push(format!("  wire {list};  // {meaning}")),
            _ => wires.push(format!("  // {meaning}\n  wire {list};")),
        }
    }
    let mut lines = vec!["module board (".to_owned()];
    lines.extend(ports);
    lines.push(
        "    input [17:0] sensors,
    output [9:1] lamps_n,
    // Probes on the EPROM's pins.
    output [17:0] address,
    output [7:0] socket
);"
        .to_owned(),
    );
    lines.extend(wires);
    lines.push(format!("\n  assign {} = sensors;", bus(Bus::Sensors)));
    for (port, nets) in
        [("lamps_n", Bus::Lamps), ("address", Bus::Address), ("socket", Bus::Socket)]
    {
        lines.push(format!("  assign {port} = {};", bus(nets)));
    }
    let pulled = netlist.nets().filter(|&net| netlist.is_pulled_up(net));
    let pulled: Vec<_> = pulled.map(|net| format!("({})", name(netlist, net))).collect();
    lines.push(format!("\n  pullup {};", pulled.join(", ")));
    lines
}

fn instance(setup: &Setup, netlist: &Netlist, part: &Part) -> Vec<String> {
    let (reference, part_type) = (part.reference(), part.part_type());
    let mut pins: Vec<_> = (part.pins())
        .filter(|(pin, _)| matches!(pin.role(), Role::Input(_) | Role::Output(_)))
        .map(|(pin, wire)| (matches!(pin.role(), Role::Output(_)), port(pin.name()), wire))
        .collect();
    pins.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));

    // A vector port cannot leave out some of its bits, so those go to wires that lead nowhere.
    let mut spare = Vec::new();
    let mut joints = Vec::new();
    for bits in pins.chunk_by(|a, b| a.1.0 == b.1.0) {
        let ends = bits.iter().map(|(_, (port, index), wire)| match (wire, index) {
            (Wire::Net(net), _) => name(netlist, *net),
            (Wire::Ground | Wire::Supply, _) => bit(*wire == Wire::Supply).to_owned(),
            (Wire::Open, None) => String::new(),
            (Wire::Open, Some(index)) => {
                let name = format!("{reference}_{port}{index}");
                spare.push(name.clone());
                name
            }
        });
        joints.push(format!("      .{}({})", bits[0].1.0, concatenation(ends.collect())));
    }

    let mut lines = vec![format!("\n  // {reference}: {}", part.job())];
    if !spare.is_empty() {
        lines.push(format!("  wire {};  // not connected", spare.join(", ")));
    }
    let module = super::modules(part_type)[0].0;
    let grade = match part_type {
        PartType::W27C020 => format!(" #(.T_ACC({}))", setup.grade.access_time().nanos()),
        _ => String::new(),
    };
    lines.push(format!("  {module}{grade} {reference} (\n{}\n  );", joints.join(",\n")));
    lines
}

/// A pin's port, and its bit if that is a vector: `/Y3` is `Y_n[3]`, and `/2CLR` is `CLR2_n`.
fn port(pin: &str) -> (String, Option<u8>) {
    let stem = pin.trim_end_matches(|c: char| c.is_ascii_digit());
    let unit: String = stem.matches(|c: char| c.is_ascii_digit()).collect();
    (identifier(&(stem.replace(&unit, "") + &unit)), pin[stem.len()..].parse().ok())
}

/// Joins bits that are given least significant first.
fn concatenation(mut bits: Vec<String>) -> String {
    bits.reverse();
    if bits.len() == 1 { bits.concat() } else { format!("{{{}}}", bits.join(", ")) }
}

fn bit(high: bool) -> &'static str {
    if high { "1'b1" } else { "1'b0" }
}

fn name(netlist: &Netlist, net: Net) -> String {
    identifier(netlist.name(net))
}

fn names(netlist: &Netlist, nets: &[Net]) -> Vec<String> {
    nets.iter().map(|&net| name(netlist, net)).collect()
}
