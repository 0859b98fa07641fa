//! The short wire at each port, and what it ends in.

use emath::{Align, Rect};
use itertools::chain;

use super::{Block, Port, PortState};
use crate::{
    Contents, Label, Point, Rail, Side, Style, Text,
    geometry::{around, between, point},
};

/// How a port is to be joined to the rest of its net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Treatment {
    /// By a wire, with no label here.
    Bare,
    /// By its label, and perhaps by a wire too.
    Labelled,
    /// Through this bus, if a neighbour goes the same way, and otherwise by its label.
    Bused(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Stub {
    pub(crate) port: Port,
    pub(crate) tip: Point,
    /// The row of the first stub of its run. A wire or a bus's bar joins it to that one.
    pub(crate) top: i32,
    pub(crate) label: Option<Label>,
    pub(crate) rail: Option<Rail>,
    /// The bus that a slanting line joins its tip to, and the foot of that line.
    pub(crate) entry: Option<(usize, Point)>,
}

/// The length of wire that a net's label needs.
pub(super) fn label_length(contents: &Contents, net: usize) -> i32 {
    (Style::Name.room(&contents.nets[net].label) + 0.3).ceil() as i32 + overrun(contents, net)
}

/// How far a stub goes on past its label. One that leads nowhere needs room for a cross.
fn overrun(contents: &Contents, net: usize) -> i32 {
    (contents.nets[net].pins.len() == 1).into()
}

impl Stub {
    pub(super) fn bounds(&self) -> Rect {
        let wire = between([self.port.at, self.entry.map_or(self.tip, |(_, foot)| foot)]);
        let label = self.label.iter().map(|label| label.text.bounds());
        around(chain!([wire], label, self.rail.iter().flat_map(Rail::obstacles)))
    }

    /// How far from the port it goes.
    fn reach(&self) -> i32 {
        let (Rect { min, max }, x) = (self.bounds(), self.port.at.x as f32);
        (if self.port.side == Side::Right { max.x - x } else { x - min.x }).ceil() as i32
    }
}

impl Block {
    pub(super) fn widest_stubs(&self, contents: &Contents) -> Vec<Stub> {
        let bus = |port: &Port| contents.nets[port.net].bus;
        self.stubs(contents, |port| bus(port).map_or(Treatment::Labelled, Treatment::Bused))
    }

    pub(crate) fn stubs(
        &self,
        contents: &Contents,
        wanted: impl Fn(&Port) -> Treatment,
    ) -> Vec<Stub> {
        let treatment = |port: &Port| {
            let has_company = contents.nets[port.net].pins.len() > 1;
            let can_enter =
                port.state == PortState::Open && !port.side.is_vertical() && has_company;
            match wanted(port) {
                _ if port.state == PortState::Extended => Treatment::Bare,
                Treatment::Bused(_) if !can_enter => Treatment::Labelled,
                treatment => treatment,
            }
        };
        let goes_with = |a: &Port, b: &Port| {
            let is_rail = contents.nets[a.net].rail.is_some() && a.net == b.net;
            let is_bus =
                matches!(treatment(a), Treatment::Bused(_)) && treatment(a) == treatment(b);
            b.at.y - a.at.y <= 2 && (is_rail || is_bus)
        };
        let (mut ports, mut stubs) = (self.ports.clone(), Vec::new());
        ports.sort_by_key(|port| (port.side, port.at));
        for column in ports.chunk_by(|a, b| (a.side, a.at.x) == (b.side, b.at.x)) {
            // From the bottom up, since what a run ends in must clear the row below it.
            let mut below: Option<Stub> = None;
            for run in column.chunk_by(goes_with).rev() {
                let neighbour = below.filter(|it| it.port.at.y == run[run.len() - 1].at.y + 1);
                let run = finish(contents, run, treatment(&run[0]), neighbour.as_ref());
                below = run.first().cloned();
                stubs.extend(run.into_iter().filter(|it| it.port.state != PortState::Extended));
            }
        }
        stubs
    }
}

/// The stubs of ports that go to one rail or one bus, or of a port on its own.
fn finish(contents: &Contents, run: &[Port], how: Treatment, below: Option<&Stub>) -> Vec<Stub> {
    let (first, last) = (run[0], run[run.len() - 1]);
    let (net, clearance) = (&contents.nets[first.net], below.map_or(0, Stub::reach));
    // From a pin that points up or down, a stub turns left.
    let is_upright = first.side.is_vertical();
    let way = if is_upright { Side::Left } else { first.side };
    let bus = if let (Treatment::Bused(bus), 2..) = (how, run.len()) { Some(bus) } else { None };
    let length = match (net.rail, bus) {
        (Some(_), _) if is_upright => 0,
        (Some(_), _) if run.len() == 1 && below.is_some_and(|it| it.label.is_some()) => clearance,
        (Some(_), _) => 1,
        (None, Some(bus)) => {
            let lengths = contents.buses[bus].nets.iter().map(|&net| label_length(contents, net));
            lengths.fold(clearance, i32::max)
        }
        _ if how == Treatment::Bare => i32::from(!is_upright),
        // Beside an upright pin, the label must clear the pin's number.
        _ => label_length(contents, first.net) + i32::from(is_upright),
    };
    // One stub of a run has the rail's mark.
    let hangs = net.label == "GND" && below.is_none() && !is_upright;
    let (marked, faces) = if hangs { (last.at, Side::Down) } else { (first.at, first.side) };
    let (inset, align) = if way == Side::Left { (0.2, Align::Min) } else { (-0.2, Align::Max) };
    let stub = |&port: &Port| {
        let tip = port.at + way.step() * length;
        let at = tip - way.step() * overrun(contents, port.net);
        let name = &contents.nets[port.net].label;
        let text = Text::new(name, Style::Name, at.plus([inset, -0.47]), align);
        let has_label = net.rail.is_none() && how != Treatment::Bare;
        let has_mark = net.rail.is_some() && port.at == marked;
        Stub {
            port,
            tip,
            top: first.at.y,
            label: has_label.then_some(Label { net: port.net, at, text }),
            rail: has_mark.then(|| contents.rail(port.net, tip, faces)),
            entry: bus.map(|bus| (bus, tip + way.step() + point(0, 1))),
        }
    };
    run.iter().map(stub).collect()
}
