//! Every part of a board and the net on each of its pins, with nothing simplified away.

use std::collections::HashMap;

use chip::{
    Frequency, Netlist, PartType, names,
    wiring::{VCC, Wiring, is_rail},
};
use strings::printable;

use crate::{
    component::{Component, Kind},
    description::{Description, Text},
    wiring::{Nets, terminals, usual_rail},
};

/// A board as a schematic needs it. Nets are given by their places in `nets`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// What the board is called.
    pub name: String,
    /// What its file says of it.
    pub about: String,
    /// Every part that has a pin on a net.
    pub parts: Vec<ListedPart>,
    /// Every net.
    pub nets: Vec<ListedNet>,
    /// Whether a `/` that begins a net's name is the path of KiCad's top sheet, and not a bar.
    pub has_paths: bool,
    /// The net that the clock drives, and its frequency.
    pub clock: Option<(usize, Frequency)>,
    /// Each bus that the simulator knows, and its nets, least significant first.
    pub buses: Vec<(String, Vec<usize>)>,
    /// The board file's `[sheet]`.
    pub placement: Vec<(String, [i32; 2])>,
}

/// One part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListedPart {
    /// Such as `U11`.
    pub reference: String,
    /// Such as `74HC42` or `10k`.
    pub value: String,
    /// What it does here. It may be empty.
    pub job: String,
    /// Its footprint, if it came from a KiCad file that gives one.
    pub footprint: String,
    /// What it is.
    pub sort: Sort,
    /// Each pin that is on a net, by its number.
    pub pins: Vec<(String, usize)>,
    /// Whether the simulator leaves it out.
    pub is_ignored: bool,
    /// What it does in the game.
    pub terminal: Option<Terminal>,
    /// The pins that its terminal joins, if it is a switch.
    pub contacts: Option<[String; 2]>,
}

/// One net.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListedNet {
    /// Its name in the board's files.
    pub name: String,
    /// Its name in the [`Netlist`], which differs if a link joins it to another.
    pub simulated: String,
    /// If it is a supply rail, whether it is the high one.
    pub rail: Option<bool>,
    /// What it does in the game, if the game uses it with no switch or LED between.
    pub terminal: Option<Terminal>,
    /// Whether the board file names it outside its parts, so that it must keep a name.
    pub is_watched: bool,
}

/// What a part is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named as it is known")]
pub enum Sort {
    Ic(PartType),
    Resistor,
    /// A fuse, a bead or a coil.
    Link,
    Switch,
    Hall,
    Led,
    Diode,
    Capacitor,
    Connector,
    #[default]
    Other,
}

/// What a terminal does in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Terminal {
    /// One of [`Terminals::inputs`](chip::wiring::Terminals::inputs).
    Input(usize),
    /// One of [`Terminals::lamps`](chip::wiring::Terminals::lamps).
    Lamp(usize),
    /// One of [`Terminals::human_lamps`](chip::wiring::Terminals::human_lamps).
    HumanLamp(usize),
    /// The lamp for a win.
    Win,
    /// The lamp for a draw.
    Draw,
    /// A switch that is always closed.
    Closed,
}

/// Every terminal in a board file.
fn terminals_of(board: &Description) -> impl Iterator<Item = (Terminal, &Text)> {
    let game = &board.game;
    (game.inputs().map(|(line, text)| (Terminal::Input(line), text)))
        .chain((0..).map(Terminal::Lamp).zip(game.lamps.iter()))
        .chain((0..).map(Terminal::HumanLamp).zip(game.human_lamps.iter()))
        .chain(game.win.iter().map(|text| (Terminal::Win, text)))
        .chain(game.draw.iter().map(|text| (Terminal::Draw, text)))
        .chain(board.closed.iter().map(|text| (Terminal::Closed, text)))
}

fn sort(part: &Component) -> Sort {
    match (part.kind(), &*part.prefix()) {
        (Kind::Ic(identity), _) if part.fits(&identity) => Sort::Ic(identity.part_type),
        (Kind::Resistor, _) => Sort::Resistor,
        (Kind::Link, _) => Sort::Link,
        (Kind::Switch, _) => Sort::Switch,
        (Kind::Hall, _) if part.pins.len() == 3 => Sort::Hall,
        (Kind::Led, _) if part.net("1").or(part.net("2")).is_some() => Sort::Led,
        (Kind::Diode, _) => Sort::Diode,
        (Kind::Inert, _) if part.is_capacitor() => Sort::Capacitor,
        (Kind::Inert, prefix) if part.is_connector() || prefix == "BT" => Sort::Connector,
        _ => Sort::Other,
    }
}

impl Listing {
    /// `None` means that the description has no wiring, which a [`Board`](crate::Board)'s has.
    pub(crate) fn of(board: &Description, wiring: &Wiring, has_adapter: bool) -> Option<Self> {
        let nets = Nets::of(board).ok()?;
        let places: HashMap<&str, usize> = nets.spellings.iter().copied().zip(0..).collect();
        let place = |name: &str| Some(places[nets.spelling(name).ok()?]);
        let listed_rails = board.vcc.iter().chain(board.gnd.iter());
        let listed_rails: Vec<_> = listed_rails.filter_map(|it| place(&it.text)).collect();
        let net = |(at, &name): (usize, &&str)| {
            let node = nets.node(name);
            // What a fuse joins to a rail is not that rail, or the fuse would be drawn shorted.
            let is_named = usual_rail(name).is_some() || listed_rails.contains(&at);
            ListedNet {
                name: name.to_owned(),
                simulated: wiring.names[node].clone(),
                rail: (is_named && is_rail(node)).then_some(node == VCC),
                ..ListedNet::default()
            }
        };
        let part = |part: &Component| ListedPart {
            reference: part.reference.clone(),
            value: part.value.clone(),
            job: part.job.clone(),
            footprint: part.footprint.clone(),
            sort: sort(part),
            pins: part.pins.iter().map(|(pin, net)| (pin.clone(), places[&**net])).collect(),
            is_ignored: !nets.fitted.iter().any(|it| it.reference == part.reference),
            ..ListedPart::default()
        };
        let is_chosen = |name: &&&str| !names::is_automatic(name) && !is_rail(nets.node(name));
        let has_paths = nets.spellings.iter().filter(is_chosen).all(|name| name.starts_with('/'));
        let clock = board.clock.as_ref();
        let mut listing = Self {
            name: board.name.clone()?.text,
            about: board.about.text.clone(),
            parts: board.components.iter().filter(|it| !it.pins.is_empty()).map(part).collect(),
            nets: nets.spellings.iter().enumerate().map(net).collect(),
            has_paths: has_paths || board.netlist.is_some(),
            clock: clock.and_then(|(net, frequency)| Some((place(&net.text)?, *frequency))),
            buses: Vec::new(),
            placement: board.sheet.iter().map(|(name, at)| (printable(name), at.0)).collect(),
        };
        listing.turn_capacitors();
        for (terminal, text) in terminals_of(board) {
            match terminals::split(&text.text) {
                terminals::Written::Net(name, _) => {
                    listing.nets[place(name)?].terminal = Some(terminal)
                }
                terminals::Written::Part(reference, _) => {
                    let reference = &nets.component(reference).ok()?.reference;
                    let part = listing.parts.iter_mut().find(|it| it.reference == *reference)?;
                    part.terminal.get_or_insert(terminal);
                    if let Ok((_, pins, _)) = terminals::contacts(&nets, &text.text) {
                        part.contacts.get_or_insert(pins.map(str::to_owned));
                    }
                }
            }
        }
        let signals = board.signals.iter().flat_map(|it| it.nets.iter().chain([&it.name]));
        let sequencer = board.scan.iter().flat_map(|scan| scan.get_ref().sequencer.iter());
        let others = sequencer.chain(clock.map(|(net, _)| net));
        for net in signals.chain(others).filter_map(|text| place(&text.text)) {
            listing.nets[net].is_watched = true;
        }
        listing.nets.iter_mut().for_each(|net| net.is_watched |= net.terminal.is_some());
        let adapted = has_adapter.then(|| wiring.with_adapter()).flatten();
        if let Ok(netlist) = Netlist::compile(adapted.as_ref().unwrap_or(wiring)) {
            listing.add_adapter(&netlist);
            listing.add_buses(&netlist);
        }
        Some(listing)
    }

    /// An electrolytic's footprint has pin 1 positive, and a board file does not say which way round one goes.
    fn turn_capacitors(&mut self) {
        for part in
            self.parts.iter_mut().filter(|it| it.sort == Sort::Capacitor && it.footprint.is_empty())
        {
            if let [(one, a), (two, b)] = &mut part.pins[..]
                && [&**one, &**two] == ["1", "2"]
                && (self.nets[*a].rail == Some(false) || self.nets[*b].rail == Some(true))
            {
                std::mem::swap(a, b);
            }
        }
    }

    fn simulated(&self, name: &str) -> Option<usize> {
        let exact = self.nets.iter().position(|net| net.name == name);
        exact.or_else(|| self.nets.iter().position(|net| net.simulated == name))
    }

    /// Makes the changes that [`Wiring::with_adapter`] has made, if the netlist has the adapter.
    fn add_adapter(&mut self, netlist: &Netlist) {
        let adapter = netlist.parts().iter().find(|it| it.part_type() == PartType::adapter());
        let (Some(adapter), Some(memory)) = (adapter, netlist.memory()) else { return };
        let mut pins = Vec::new();
        for (pin, wire) in adapter.pins() {
            let Some(net) = wire.net() else { continue };
            let name = netlist.name(net).to_owned();
            let place = self.simulated(&name).unwrap_or_else(|| {
                self.nets.push(ListedNet { simulated: name.clone(), name, ..ListedNet::default() });
                self.nets.len() - 1
            });
            pins.push((pin.number().to_string(), place));
        }
        // Its outputs face its inputs across the package.
        let socket = |net| {
            let output = pins.iter().rev().take(8).position(|pin| pin.1 == net);
            output.map_or(net, |bit| pins[bit].1)
        };
        for part in &mut self.parts {
            let is_pull = part.sort != Sort::Switch
                && !matches!(part.sort, Sort::Ic(_) | Sort::Led)
                && part.pins.iter().any(|pin| self.nets[pin.1].rail.is_some());
            if is_pull || part.reference == memory.reference() {
                part.pins.iter_mut().for_each(|pin| pin.1 = socket(pin.1));
            }
        }
        self.parts.push(ListedPart {
            reference: adapter.reference().to_owned(),
            value: adapter.value.clone(),
            job: adapter.job.clone(),

            sort: Sort::Ic(adapter.part_type().clone()),
            pins,
            ..ListedPart::default()
        });
    }

    fn add_buses(&mut self, netlist: &Netlist) {
        for group in netlist.ports().groups.iter().filter(|group| group.bus.is_some()) {
            let nets = group.nets.iter().filter_map(|&net| self.simulated(netlist.name(net)));
            let nets = nets.collect();
            self.buses.push((group.name.clone(), nets));
        }
    }
}
