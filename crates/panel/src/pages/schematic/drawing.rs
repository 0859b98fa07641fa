//! A sheet, joined to the netlist that is being simulated.

use std::{collections::HashMap, sync::Arc};

use board::{Sort, Terminal};
use chip::{Bus, Circuit, Group, Level, Net, Netlist, Wire};
use egui::{Pos2, Rect, Vec2};
use itertools::chain;
use schematic::{Figure, Point, Sheet, Text};

/// Something on the sheet that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Net(usize),
    Bus(usize),
    Part(usize),
    Mark(usize),
}

/// A wire, a line of a bus, an entry to one, or the lead of a pin.
pub(super) struct Stroke {
    pub(super) ends: [Pos2; 2],
    /// Its net or its bus, unless it is a pin that is left open.
    pub(super) owner: Option<Target>,
    /// The net that it shows. A pin that is lifted or swapped is not on the net that is drawn.
    pub(super) live: Option<Net>,
}

pub(super) struct Drawing {
    pub(super) sheet: Arc<Sheet>,
    pub(super) netlist: Arc<Netlist>,
    /// The simulator's net for each of the sheet's, if it has one.
    pub(super) nets: Vec<Option<Net>>,
    pub(super) strokes: Vec<Stroke>,
    pub(super) texts: Vec<Text>,
    /// The simulator's signal for each of the sheet's buses, if it has one.
    signals: Vec<Option<Group>>,
}

impl Drawing {
    pub(super) fn new(sheet: Arc<Sheet>, netlist: Arc<Netlist>) -> Self {
        let (contents, mut strokes) = (&sheet.contents, Vec::new());
        let named: HashMap<_, _> = netlist.nets().map(|net| (netlist.name(net), net)).collect();
        let nets: Vec<_> =
            contents.nets.iter().map(|net| named.get(&*net.simulated).copied()).collect();
        for wire in chain(&sheet.wires, sheet.buses.iter().flat_map(|bus| &bus.entries)) {
            let (ends, owner) = (wire.ends.map(Point::spot), Some(Target::Net(wire.net)));
            strokes.push(Stroke { ends, owner, live: nets[wire.net] });
        }
        for figure in &sheet.figures {
            let reference = &contents.parts[figure.part].reference;
            let part = netlist.parts().iter().find(|part| part.reference() == reference);
            for pin in figure.pins() {
                let net = contents.net_on(figure.part, &pin.number);
                let mut wires = part.iter().flat_map(|part| part.pins());
                let live = match wires.find(|(it, _)| it.number().to_string() == pin.number) {
                    Some((_, Wire::Net(live))) => Some(live),
                    _ => net.and_then(|net| nets[net]),
                };
                strokes.push(Stroke { ends: pin.lead(), owner: net.map(Target::Net), live });
            }
        }
        let mut signals = Vec::new();
        for (index, bus) in sheet.buses.iter().enumerate() {
            let lines = bus.lines.iter().map(|ends| ends.map(Point::spot));
            let owner = Some(Target::Bus(index));
            strokes.extend(lines.map(|ends| Stroke { ends, owner, live: None }));
            let mut groups = netlist.ports().groups.iter();
            signals.push(groups.find(|it| Some(&it.name) == bus.name.as_ref()).cloned());
        }
        Self { texts: sheet.texts().collect(), sheet, netlist, nets, strokes, signals }
    }

    /// The end of one of a part's pins or, with no number, of its first.
    pub(super) fn pin(&self, reference: &str, number: Option<impl ToString>) -> Option<Pos2> {
        let is_own = |it: &&Figure| self.sheet.contents.parts[it.part].reference == reference;
        let mut pins = self.sheet.figures.iter().filter(is_own).flat_map(Figure::pins);
        let pin = pins.find(|pin| number.as_ref().is_none_or(|it| it.to_string() == pin.number))?;
        Some(pin.at.spot())
    }

    /// Where a net is best pointed out: at its main pin.
    pub(super) fn place(&self, net: usize) -> Option<Pos2> {
        let pin = self.sheet.contents.nets[net].main_pin()?;
        self.pin(&self.sheet.contents.parts[pin.part].reference, Some(&pin.number))
    }

    /// A net's level. `None` means that it is not simulated.
    pub(super) fn level(&self, circuit: &Circuit, net: usize) -> Option<Level> {
        let rail = self.sheet.contents.nets[net].rail.map(Level::from);
        self.nets[net].map(|live| circuit.levels().net(live)).or(rail)
    }

    /// What a bus is coloured as.
    pub(super) fn hue(&self, bus: usize) -> Bus {
        self.signals[bus].as_ref().and_then(|it| it.bus).unwrap_or(Bus::Sensors)
    }

    /// A bus's name and its value. One that the simulator has no name for is given in binary.
    pub(super) fn reading(&self, circuit: &Circuit, bus: usize) -> [String; 2] {
        if let Some(signal) = &self.signals[bus] {
            return [signal.name.replace('_', " "), signal.text(signal.read(circuit.levels()))];
        }
        let bit = |&net: &usize| match self.level(circuit, net) {
            Some(Level::High) => '1',
            Some(Level::Low) => '0',
            Some(Level::Floating) => 'z',
            _ => '?',
        };
        let bus = &self.sheet.buses[bus];
        [bus.vectors.clone(), bus.nets.iter().rev().map(bit).collect()]
    }

    /// The lamps that are on a net.
    pub(super) fn lamps(&self, net: usize) -> impl Iterator<Item = usize> {
        let parts = self.sheet.contents.nets[net].pins.iter().map(|pin| pin.part);
        parts.filter(|&part| self.sheet.contents.parts[part].sort == Sort::Led)
    }

    /// Whether a switch is worked, or a lamp is lit.
    pub(super) fn is_active(&self, circuit: &Circuit, part: usize) -> bool {
        let (ports, listed) = (self.netlist.ports(), &self.sheet.contents.parts[part]);
        let probe = match listed.terminal {
            Some(Terminal::Input(input)) => return circuit.is_active(input),
            Some(Terminal::Lamp(tile)) => ports.lamps.get(tile).copied(),
            Some(Terminal::HumanLamp(tile)) => ports.human_lamps.get(tile).copied(),
            Some(Terminal::Win) => ports.win,
            Some(Terminal::Draw) => ports.draw,
            Some(Terminal::Closed) | None => None,
        };
        probe.and_then(|probe| probe.read(circuit.levels())) == Some(true)
    }

    /// What is at a spot, or within `reach` pitches of it.
    pub(super) fn hit(&self, spot: Pos2, reach: f32) -> Option<Target> {
        let Sheet { figures, buses, labels, .. } = &*self.sheet;
        let bodies = figures.iter().map(|it| (it.body(), Target::Part(it.part)));
        let readouts = buses
            .iter()
            .enumerate()
            .filter_map(|(index, bus)| Some((bus.readout?.shrink(0.7), Target::Bus(index))));
        let strokes =
            self.strokes.iter().filter_map(|it| Some((Rect::from_points(&it.ends), it.owner?)));
        // A label may be too narrow to lose anything from its sides.
        let labels =
            labels.iter().map(|it| (it.text.bounds().shrink2(Vec2::Y * 0.2), Target::Net(it.net)));
        let all = chain!(bodies, readouts, strokes, labels);
        let near = all.map(|(rect, it)| (rect.distance_to_pos(spot), it));
        near.filter(|it| it.0 <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }
}
