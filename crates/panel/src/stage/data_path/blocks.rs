//! Finding a board's data path from its buses, and from the jobs of the parts that drive them.

use chip::{Bus, Net, Netlist, Part, Phase, Wire};

use crate::words::capitalised;

/// The parts that drive one bus.
pub(super) struct Block<'a> {
    pub(super) bus: Bus,
    pub(super) title: String,
    pub(super) parts: Vec<&'a Part>,
    /// Its share of the width.
    pub(super) share: f32,
    /// The cycle in which it does its work, on a board with a sequencer.
    pub(super) phase: Phase,
}

/// Each bus in the order of the flow, with its block's title if its parts have no one job.
const STAGES: [(Bus, &str, f32, Phase); 7] = [
    (Bus::Buttons, "Buttons", 0.8, Phase::Sample),
    (Bus::Sensors, "Sensors", 1.3, Phase::Sample),
    (Bus::Registers, "Registers", 1.3, Phase::Sample),
    (Bus::Address, "Address logic", 1.3, Phase::Latch),
    (Bus::Socket, "EPROM", 1.25, Phase::Read),
    (Bus::Reply, "Reply", 0.9, Phase::Show),
    (Bus::Lamps, "Lamps", 0.9, Phase::Show),
];

pub(super) fn all(netlist: &Netlist) -> Vec<Block<'_>> {
    let block = |(bus, usual, share, phase): (Bus, &str, f32, Phase)| {
        let parts = drivers(netlist, netlist.bus(bus));
        let is_left_out = match bus {
            // The board beside the path shows the same.
            Bus::Sensors if !netlist.bus(Bus::Registers).is_empty() => true,
            // With no parts of its own, the address is the bus before it.
            Bus::Address => {
                parts.is_empty() || parts == drivers(netlist, netlist.bus(Bus::Registers))
            }
            _ => netlist.bus(bus).is_empty(),
        };
        // Parts that hold the tiles and also light the lamps have their job over the first of their blocks.
        let holds_tiles = bus == Bus::Lamps
            && drivers(netlist, netlist.bus(Bus::Address)).iter().any(|part| parts.contains(part));
        let title = title(&parts)
            .filter(|_| bus != Bus::Socket && !holds_tiles)
            .unwrap_or(usual.to_owned());
        (!is_left_out).then_some(Block { bus, title, parts, share, phase })
    };
    STAGES.into_iter().filter_map(block).collect()
}

pub(super) fn drivers<'a>(netlist: &'a Netlist, nets: &[Net]) -> Vec<&'a Part> {
    let drives = |part: &&Part| {
        part.pins().any(|(pin, wire)| {
            pin.output().is_some() && matches!(wire, Wire::Net(net) if nets.contains(&net))
        })
    };
    netlist.parts().iter().filter(drives).collect()
}

/// The job that these parts share, if their file gives them one.
pub(super) fn title(parts: &[&Part]) -> Option<String> {
    let job = parts.first()?.purpose();
    let ending = match job {
        _ if parts.len() == 1 || job.ends_with('s') || job.contains(" of ") => "",
        _ if job.ends_with("ch") => "es",
        _ if job.ends_with("er") => "s",
        _ => "",
    };
    parts
        .iter()
        .all(|part| part.purpose() == job && job != part.value)
        .then(|| capitalised(job) + ending)
}
