//! Packing the parts' cells into units.

use std::ops::Range;

use super::{Compiler, Load, Store, TooLarge};
use crate::{
    Control, Pin,
    cells::{Cell, Kind, Port, Shape},
    netlist::{
        Part, Ports,
        units::{Junction, Owner, Unit},
    },
    wiring::{GND, Ic, Node, VCC, is_rail},
};

/// The most flip-flops or latches in a unit, counting each output.
const MOST_LANES: usize = 24;

/// The cells of one part that share their control pins.
struct Section<'a> {
    part: usize,
    ic: &'a Ic,
    /// The part's flip-flops or latches that it covers. Any other part is a single lane.
    lanes: Range<usize>,
    /// Each control line of a built-in cell, its pin if it has one, and its net.
    controls: Vec<(u8, Option<&'a Pin>, Option<Node>)>,
}

impl<'a> Section<'a> {
    fn of(part: usize, ic: &'a Ic) -> Vec<Self> {
        let inputs = ic.part_type().inputs();
        let on_port = |port| inputs.iter().filter(|pin| pin.port.0 == port).collect::<Vec<_>>();
        let (lanes, count) =
            if has_lanes(ic) { (on_port(0).len(), on_port(1).len()) } else { (1, 1) };
        let ports = ic.part_type().kind().map_or(&[][..], Kind::ports);
        let section = |number: usize| {
            let control = |(port, &(_, kind)): (usize, &(_, Port))| {
                let Port::Control { line, idles_low } = kind else { return None };
                let pins = on_port(port);
                let pin = pins.get(number * pins.len() / count).copied();
                Some((
                    line,
                    pin,
                    pin.map_or(Some(if idles_low { GND } else { VCC }), |pin| ic.node(pin)),
                ))
            };
            let controls = ports.iter().enumerate().filter_map(control).collect();
            Self { part, ic, lanes: number * lanes / count..(number + 1) * lanes / count, controls }
        };
        (0..count).map(section).collect()
    }

    fn has(&self, pin: &Pin) -> bool {
        !has_lanes(self.ic) || self.lanes.contains(&pin.port.1)
    }

    fn outputs(&self) -> impl Iterator<Item = &'a Pin> {
        self.ic.part_type().outputs().iter().filter(|pin| self.has(pin))
    }

    /// Whether two can share a unit.
    fn is_like(&self, other: &Self) -> bool {
        let mut controls = self.controls.iter().zip(&other.controls);
        has_lanes(self.ic)
            && self.ic.identity == other.ic.identity
            && controls.all(|(own, other)| own.2 == other.2)
            && self.ic.has_power() == other.ic.has_power()
    }
}

fn has_lanes(ic: &Ic) -> bool {
    matches!(ic.part_type().kind(), Some(Kind::FlipFlop | Kind::Latch))
}

impl Compiler<'_> {
    /// The stored bits that the game's reset does not reach. They must start somewhere, or a counter
    /// would be unknown for ever.
    fn starts_low(&self, section: &Section<'_>, lanes: usize) -> u32 {
        let (ic, part_type) = (section.ic, section.ic.part_type());
        let reset = self.wiring.inputs.get(Ports::RESET).copied().flatten().map(|input| input.net);
        let is_reset = |pin: &Pin| {
            reset.is_some()
                && ic.node(pin) == reset
                && part_type.control(pin) == Some(Control::Reset)
        };
        match (part_type.equations(), part_type.kind()) {
            _ if !ic.has_power() || self.wiring.starts_unknown => 0,
            (Some(equations), _) => {
                let lines: u32 = part_type
                    .inputs()
                    .iter()
                    .zip(0..)
                    .filter(|(pin, _)| is_reset(pin))
                    .map(|(_, line)| 1 << line)
                    .sum();
                equations
                    .stored
                    .iter()
                    .zip(0..)
                    .filter(|(it, _)| it.force.controls() & lines == 0)
                    .map(|(_, bit)| 1 << bit)
                    .sum()
            }
            (_, Some(Kind::FlipFlop))
                if !section.controls.iter().any(|control| control.1.is_some_and(is_reset)) =>
            {
                (1 << lanes) - 1
            }
            _ => 0,
        }
    }

    /// Packs the sections that are alike and share their control nets into units.
    pub(super) fn add_cells(&mut self) -> Result<(), TooLarge> {
        let mut packs: Vec<Vec<Section<'_>>> = Vec::new();
        let outputs = |pack: &[Section<'_>]| pack.iter().flat_map(Section::outputs).count();
        for (part, ic) in self.wiring.ics.iter().enumerate() {
            self.netlist.parts.push(Part {
                device: ic.device.clone(),
                wires: Vec::new(),
                outputs: vec![None; ic.nodes.len()],
                starts_low: 0,
                watched: 0,
                has_power: ic.has_power(),
            });
            for section in Section::of(part, ic) {
                let has_room = |pack: &&mut Vec<Section<'_>>| {
                    section.is_like(&pack[0])
                        && outputs(pack) + section.outputs().count() <= MOST_LANES
                };
                match packs.iter_mut().find(has_room) {
                    Some(pack) => pack.push(section),
                    None => packs.push(vec![section]),
                }
            }
        }
        self.netlist.memory = self.wiring.ics.iter().position(|ic| ic.identity.is_memory());
        for pack in packs {
            let (Section { part, ic, controls, .. }, lanes) =
                (&pack[0], pack.iter().map(|it| it.lanes.len()).sum());
            let shape = Shape {
                lanes: lanes as u8,
                outputs: outputs(&pack) as u8,
                starts_low: self.starts_low(&pack[0], lanes),
            };
            let cell = Some(ic.astable.map_or_else(|| ic.identity.cell(), Cell::Timer));
            let unit = self.add_unit(Unit { cell, shape, ..Unit::default() })?;
            let feedback = ic.astable.map(|_| (0, ic.nodes_of(None).pop()));
            let shared = controls.iter().map(|&(line, _, node)| (line, node)).chain(feedback);
            self.loads.extend(shared.map(|(line, node)| Load { unit, line, node, part: *part }));
            let mut first_lane = 0;
            for section in &pack {
                self.add_inputs(unit, first_lane, section);
                section.outputs().for_each(|pin| self.add_output(unit, first_lane, section, pin));
                first_lane += section.lanes.len();
            }
        }
        Ok(())
    }

    fn add_inputs(&mut self, unit: usize, first_lane: usize, section: &Section<'_>) {
        let Section { part, ic, .. } = *section;
        let mut lines = Vec::with_capacity(ic.nodes.len());
        lines.extend(
            section.controls.iter().filter_map(|&(line, pin, _)| Some((line, pin?.input?))),
        );
        let ports = ic.part_type().kind().map(Kind::ports);
        for (pin, number) in ic.part_type().inputs().iter().zip(0..) {
            let line = match ports.map(|ports| ports[pin.port.0].1) {
                None | Some(Port::Number) => number,
                Some(Port::Lanes) if section.has(pin) => {
                    (first_lane + pin.port.1 - section.lanes.start) as u8
                }
                Some(_) => continue,
            };
            self.loads.push(Load { unit, line, node: ic.node(pin), part });
            lines.push((line, number));
        }
        self.netlist.units[unit].owners.push(Owner { part, lines });
    }

    fn add_output(&mut self, unit: usize, first_lane: usize, section: &Section<'_>, pin: &Pin) {
        let (ic, shape, own_line) =
            (section.ic, self.netlist.units[unit].shape, pin.output().unwrap_or(0));
        // Its line in the unit, and the stored bits that it shows: as the unit has them, and as the part does.
        let (line, of_unit, of_part) = match ic.part_type().equations() {
            Some(equations) => {
                (own_line, equations.stored_behind[own_line], equations.stored_behind[own_line])
            }
            None if has_lanes(ic) => {
                let lane = first_lane + pin.port.1 - section.lanes.start;
                (pin.port.0 * usize::from(shape.lanes) + lane, 1 << lane, 1 << pin.port.1)
            }
            None => (own_line, 0, 0),
        };
        let net = self.line(unit, line);
        let part = &mut self.netlist.parts[section.part];
        part.outputs[usize::from(pin.number()) - 1] = Some(net);
        part.starts_low |=
            if has_lanes(ic) && shape.starts_low != 0 { of_part } else { shape.starts_low };
        let driver = (net, Some((section.part, pin.number())));
        match ic.node(pin) {
            Some(rail) if is_rail(rail) => {
                let short = Some((net, self.net(rail), self.named(driver).1));
                self.push_junction(Junction { short, ..Junction::default() }, vec![net]);
            }
            // A two-way pin that is tied to be an input drives nothing.
            Some(node) if !pin.is_input() || ic.can_drive(pin) => {
                self.drivers[node].push(driver);
                self.stores.push(Store {
                    node,
                    unit: (unit, of_unit),
                    part: (section.part, of_part),
                });
            }
            _ => {}
        }
    }
}
