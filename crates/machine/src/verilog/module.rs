//! A netlist as a structural Verilog module.

use std::collections::HashSet;

use board::FaultError;
use chip::{
    Bus, Level, Net, Netlist, Part, Pin, Ports, Probe, Time, Wire, verilog_vector, wiring::Bridge,
};
use itertools::Itertools;

use crate::Setup;

/// The module `board`, with one wire for each net and one instance for each part.
pub(super) fn write(setup: &Setup) -> Result<String, FaultError> {
    let netlist = &*setup.netlist()?;
    let mut lines =
        vec![format!("// The {} board, written by noughts from its netlist.", setup.rig)];
    lines.extend(
        Some(setup.rig.board().about()).filter(|it| !it.is_empty()).map(|it| format!("// {it}")),
    );
    lines.push("`timescale 1ns / 1ps\n".to_owned());
    lines.extend(declarations(netlist));
    lines.extend(solder(netlist));
    lines.extend(terminals(netlist));
    lines.push("\n  // Resistors and switches.".to_owned());
    lines.extend(netlist.ports().bridges.iter().map(|it| bridge(netlist, it)));
    for part in netlist.parts() {
        lines.extend(instance(setup, netlist, part));
    }
    lines.extend(probes(netlist));
    for fault in setup.faults.iter().filter(|fault| fault.is_held()) {
        // The name comes from the netlist, never from what was typed.
        let name = name(netlist, netlist.find(fault.net())?);
        lines.push(format!(
            "\n  initial force {name} = {};  // A fault.",
            level(fault.is_high().into())
        ));
    }
    lines.push("endmodule\n".to_owned());
    Ok(lines.join("\n"))
}

/// The module's ports and wires. Every net's name has a capital, and so none of ours has.
fn declarations(netlist: &Netlist) -> Vec<String> {
    let top = netlist.bus(Bus::Address).len().saturating_sub(1);
    let mut lines = vec![format!(
        "module board (.CLK(clock), .RESET_n(reset_n), .FIRST(first), .SPIN(spin), sensors, lamps_n, address, socket);
  input clock, reset_n, first, spin;
  // X on tiles 1 to 9 and then O, or the nine buttons.
  input [17:0] sensors;
  output [9:1] lamps_n;
  // Probes on the memory's pins.
  output [{top}:0] address;
  output [7:0] socket;

  supply0 gnd;
  supply1 vcc;"
    )];
    let mut declared = HashSet::new();
    for group in &netlist.ports().groups {
        let new =
            group.nets.iter().filter(|&&net| netlist.rail(net).is_none() && declared.insert(net));
        let list = new.map(|&net| name(netlist, net)).join(", ");
        let remark = if group.meaning.is_empty() { &group.name } else { &group.meaning };
        lines.extend((!list.is_empty()).then(|| format!("  wire {list};  // {remark}")));
    }
    lines
}

/// The nets that solder bridges join to this one, and itself, in the netlist's order.
fn soldered(netlist: &Netlist, net: Net) -> Vec<Net> {
    let mut joined = vec![net];
    let bridges = || netlist.ports().bridges.iter().filter(|it| it.is_solder()).map(|it| it.ends);
    while let Some(ends) = bridges().find(|[a, b]| joined.contains(a) != joined.contains(b)) {
        joined.extend(ends);
    }
    netlist.nets().filter(|net| joined.contains(net)).collect()
}

/// The wire that a net's drivers go to. Those of bridged nets share one, on which low wins.
fn driven(netlist: &Netlist, net: Net) -> String {
    match soldered(netlist, net)[..] {
        [first, _, ..] => format!("bridged__{}", name(netlist, first)),
        _ => name(netlist, net),
    }
}

fn solder(netlist: &Netlist) -> Vec<String> {
    let is_first =
        |net: &Net| matches!(soldered(netlist, *net)[..], [first, _, ..] if first == *net);
    let wire = |net| {
        let (wire, net) = (driven(netlist, net), name(netlist, net));
        format!("\n  wand {wire};  // A fault. Low is assumed to win.\n  assign {net} = {wire};")
    };
    netlist.nets().filter(is_first).map(wire).collect()
}

/// What is true while an input is active.
fn is_active(input: usize) -> String {
    match input {
        Ports::FIRST => "first".to_owned(),
        Ports::RESET => "!reset_n".to_owned(),
        Ports::SPIN => "spin".to_owned(),
        tile => format!("sensors[{tile}]"),
    }
}

fn terminals(netlist: &Netlist) -> Vec<String> {
    let ports = netlist.ports();
    let mut lines = vec!["\n  // Where the board meets the game.".to_owned()];
    lines.extend(ports.clock.map(|net| format!("  assign {} = clock;", driven(netlist, net))));
    for (place, input) in ports.inputs.iter().enumerate() {
        if let Some((net, [active, idle])) =
            input.and_then(|it| Some((it.net, it.drives?.map(level))))
        {
            lines.push(format!(
                "  assign {} = {} ? {active} : {idle};",
                driven(netlist, net),
                is_active(place)
            ));
        }
    }
    for (tile, &Probe { ends }) in (1..).zip(&ports.lamps) {
        let signals = ends.iter().filter(|end| netlist.rail(end.0) != Some(end.1));
        let mut is_dark: Vec<_> = signals
            .map(|&(net, high)| {
                let (net, not) = (name(netlist, net), if high { "!" } else { "" });
                // An LED with a floating end is dark.
                if ends[0] == ends[1] {
                    format!("{not}{net}")
                } else {
                    format!("{net} === 1'bz || {not}{net}")
                }
            })
            .collect();
        is_dark.dedup();
        lines.push(format!(
            "  assign lamps_n[{tile}] = {};",
            if is_dark.is_empty() { "1'b0".to_owned() } else { is_dark.join(" || ") }
        ));
    }
    lines
}

/// A pull is weaker than whatever comes through a resistor in series.
fn bridge(netlist: &Netlist, bridge: &Bridge<Net>) -> String {
    let [a, b] = bridge.ends.map(|net| name(netlist, net));
    match (bridge.pull(netlist), bridge.switch) {
        (Some((net, true)), _) => format!("  pullup (weak1) ({});", name(netlist, net)),
        (Some((net, false)), _) => format!("  pulldown (weak0) ({});", name(netlist, net)),
        (None, Some((input, when))) => {
            format!("  tranif{} ({a}, {b}, {});", u8::from(when), is_active(input))
        }
        _ if bridge.is_diode => {
            format!("  nmos ({b}, {a}, {a} === 1'b1); pmos ({a}, {b}, {b} !== 1'b0);  // A diode.")
        }
        (None, None) if bridge.is_solder() => format!("  tran ({a}, {b});  // A fault."),
        (None, None) => format!("  rtran ({a}, {b});"),
    }
}

/// What the test bench watches.
fn probes(netlist: &Netlist) -> Vec<String> {
    let vector = |bus| verilog_vector(netlist.bus(bus).iter().map(|&net| name(netlist, net)));
    let storing = netlist.parts().iter().filter(|part| part.watched != 0);
    let stored =
        |part: &Part| format!("{}.state & 32'h{:X}", instance_name(netlist, part), part.watched);
    let stored: Vec<_> = storing.map(stored).collect();
    let nets: Vec<_> = netlist
        .nets()
        .filter(|&net| netlist.is_watched(net))
        .map(|net| name(netlist, net))
        .collect();
    let width = 1 + nets.len() + 32 * stored.len();
    let state = verilog_vector(nets.into_iter().chain(stored).chain([level(Level::Low)]));
    let memory = netlist
        .memory()
        .map(|part| format!("  wire [7:0] driven = {}.driven;", instance_name(netlist, part)));
    let lines = [
        format!("\n  assign address = {};", vector(Bus::Address)),
        format!("  assign socket = {};", vector(Bus::Socket)),
    ];
    // Only a bench that waits for it to repeat needs it.
    let is_watched = netlist.ports().clock.is_some() && netlist.ports().scan.is_none();
    let state = is_watched
        .then(|| format!("  // All that can reach a lamp.\n  wire [{width}:1] state = {state};"));
    lines.into_iter().chain(memory).chain(state).collect()
}

/// A part's reference, unless that is no identifier or is a net's.
fn instance_name(netlist: &Netlist, part: &Part) -> String {
    let reference = part.reference();
    let is_plain = reference.starts_with(|c: char| c.is_ascii_uppercase())
        && reference.chars().all(|c| c.is_ascii_alphanumeric())
        && netlist.nets().all(|net| netlist.identifier(net) != reference);
    let place = netlist.parts().iter().position(|other| std::ptr::eq(other, part)).unwrap_or(0);
    if is_plain { reference.to_owned() } else { format!("part{place}") }
}

fn instance(setup: &Setup, netlist: &Netlist, part: &Part) -> Vec<String> {
    let instance = instance_name(netlist, part);
    let joint = |(pin, wire): (&Pin, Wire)| {
        let end = match wire {
            _ if pin.output().is_none() && !part.has_power => level(Level::Unknown),
            Wire::Net(net) if pin.output().is_some() => driven(netlist, net),
            Wire::Net(net) => name(netlist, net),
            Wire::Ground if pin.is_input() => "gnd".to_owned(),
            Wire::Supply if pin.is_input() => "vcc".to_owned(),
            _ => String::new(),
        };
        format!("      .{}({end})", pin.identifier())
    };
    let signals = part.pins().filter(|(pin, _)| pin.is_input() || pin.output().is_some());
    let joints = signals.map(joint).join(",\n");
    let mut lines = vec![format!("\n  // {}: {}", part.reference(), part.purpose())];
    let module = part.identity.verilog().remove(0).0;
    let settings = match part.starts_low {
        _ if netlist.memory() == Some(part) => {
            format!(" #(.T_ACC({}))", setup.access_time().nanos())
        }
        _ if let Some(times) = part.astable => {
            let [first, high, low] = [times.first_high, times.high, times.low].map(Time::nanos);
            format!(" #(.FIRST_HIGH({first}), .HIGH({high}), .LOW({low}))")
        }
        0 => String::new(),
        bits => format!(" #(.STARTS_LOW({bits}))"),
    };
    lines.push(format!("  {module}{settings} {instance} (\n{joints}\n  );"));
    lines
}

fn level(level: Level) -> String {
    format!("1'b{}", level.symbol())
}

fn name(netlist: &Netlist, net: Net) -> String {
    netlist
        .rail(net)
        .map_or(netlist.identifier(net), |high| if high { "vcc" } else { "gnd" })
        .to_owned()
}
