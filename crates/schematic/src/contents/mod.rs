//! What a sheet shows: the board's parts, those that a builder must add, and the nets' names.

mod additions;
mod names;

use board::{ListedNet, ListedPart, Listing, Sort, Terminal};
use chip::names::is_automatic;
use derive_more::Deref;
use emath::Align;
use itertools::Itertools;

use crate::{
    Bus, Figure, Point, Rail, Side, Style, Text,
    symbol::{Symbol, terminal_block},
};

/// A net on the sheet. It derefs to what the board says of it.
#[derive(Clone, Debug, Deref)]
pub struct Net {
    #[deref]
    listed: ListedNet,
    /// Its name on the sheet. No two are the same, and `/` in front means active low.
    pub label: String,
    /// The pins that are on it.
    pub pins: Vec<Connection>,
    /// The bus whose lines may carry it.
    pub(crate) bus: Option<usize>,
}

/// A pin that is on a net.
#[derive(Clone, Debug)]
pub struct Connection {
    /// Its part.
    pub part: usize,
    /// Its number on the package.
    pub number: String,
    /// What it is, if its part is an IC that has a model.
    pub model: Option<chip::Pin>,
}

impl Connection {
    /// Whether it is an IC's output.
    pub fn drives(&self) -> bool {
        self.model.as_ref().is_some_and(|pin| pin.output().is_some())
    }
}

impl Net {
    /// The IC's output that is on it or, failing that, its first pin on any IC, or on anything.
    pub fn main_pin(&self) -> Option<&Connection> {
        self.pins.iter().min_by_key(|pin| (!pin.drives(), pin.model.is_none()))
    }

    pub(crate) fn is_driven(&self) -> bool {
        self.pins.iter().any(Connection::drives)
    }

    /// Whether its name is worth showing even where wires make all its connections.
    pub(crate) fn is_named(&self) -> bool {
        self.is_watched || !is_automatic(&self.name)
    }
}

/// The parts and the nets. Each is known by its place in these lists.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The board's parts, and then those that were added.
    pub parts: Vec<ListedPart>,
    /// The nets.
    pub nets: Vec<Net>,
    /// The first of the parts that the board's file does not have.
    pub first_added: usize,
    /// Each part's symbols.
    pub(crate) symbols: Vec<Vec<Symbol>>,
    /// The buses, with nothing yet drawn of them.
    pub(crate) buses: Vec<Bus>,
    /// The rails that most ICs take their power from, the high one first.
    pub(crate) supply: Option<[usize; 2]>,
    clock: Option<usize>,
    pub(crate) has_buttons: bool,
}

impl Contents {
    pub(crate) fn of(listing: Listing) -> Self {
        let net = |listed| Net { listed, label: String::new(), pins: Vec::new(), bus: None };
        let terminals = listing.parts.iter().map(|part| part.terminal);
        let mut terminals = terminals.chain(listing.nets.iter().map(|net| net.terminal));
        let mut contents = Self {
            first_added: listing.parts.len(),
            has_buttons: terminals.all(|terminal| terminal != Some(Terminal::Input(9))),
            nets: listing.nets.into_iter().map(net).collect(),
            clock: listing.clock.map(|(net, _)| net),
            ..Self::default()
        };
        listing.parts.into_iter().for_each(|part| contents.push(part));
        additions::add(&mut contents, listing.clock);

        // KiCad gives a net even to a pin that goes nowhere.
        for net in contents.nets.iter_mut().filter(|net| net.rail.is_none() && !net.is_named()) {
            if let [only] = &net.pins[..] {
                contents.parts[only.part].pins.retain(|(number, _)| *number != only.number);
                net.pins.clear();
            }
        }
        names::label(&mut contents, listing.has_paths);
        names::find_buses(&mut contents, listing.buses);
        contents.symbols = contents.parts.iter().map(|part| contents.symbols_of(part)).collect();
        contents
    }

    fn push(&mut self, part: ListedPart) {
        let models = if let Sort::Ic(part_type) = &part.sort { part_type.pins() } else { &[] };
        for (number, net) in part.pins.iter().cloned() {
            let model = models.iter().find(|pin| number.parse() == Ok(pin.number())).cloned();
            self.nets[net].pins.push(Connection { part: self.parts.len(), number, model });
        }
        self.parts.push(part);
    }

    fn symbols_of(&self, part: &ListedPart) -> Vec<Symbol> {
        let pin_on = |rail| part.pins.iter().find(|(number, net)| *net == rail && number.len() < 3);
        // A connector that has only the supply on it is the inlet.
        if let (Sort::Connector, 2) = (&part.sort, part.pins.len())
            && let Some([Some((high, _)), Some((low, _))]) = self.supply.map(|it| it.map(pin_on))
        {
            return vec![terminal_block(&part.reference, [high, low])];
        }
        let is_fed = part.pins.iter().any(|&(_, net)| self.nets[net].is_driven());
        Symbol::of(part, self.is_oscillator(part), if is_fed { Side::Left } else { Side::Right })
    }

    /// Whether a part is an oscillator in an eight-pin can, with its output on the clock's net.
    pub(crate) fn is_oscillator(&self, part: &ListedPart) -> bool {
        let numbers = part.pins.iter().map(|(number, _)| number).filter(|&it| it != "1");
        part.is_ignored
            && numbers.sorted().eq(["4", "5", "8"])
            && part.pins.iter().any(|(number, net)| number == "5" && Some(*net) == self.clock)
    }

    /// One of a part's symbols, at the origin.
    pub(crate) fn figure(&self, part: usize, unit: usize, texts: (Text, Option<Text>)) -> Figure {
        let (symbol, (reference, value)) = (self.symbols[part][unit].clone(), texts);
        Figure { part, unit, symbol, at: Point::default(), faces: Side::Right, reference, value }
    }

    /// The mark of a rail.
    pub(crate) fn rail(&self, net: usize, at: Point, faces: Side) -> Rail {
        let (label, is_high) = (&self.nets[net].label, self.nets[net].rail == Some(true));
        let distance = if faces.is_vertical() { 1.35 } else { 1.0 };
        let align = [Align::Max, Align::Min, Align::Center, Align::Center][faces as usize];
        let text = Text::new(label, Style::Plain, at.plus(faces.turn([distance, 0.0])), align);
        Rail { net, at, text: (label != "GND" || is_high).then_some(text), faces, is_high }
    }

    /// The net on a pin.
    pub fn net_on(&self, part: usize, pin: &str) -> Option<usize> {
        self.parts[part].pins.iter().find(|(number, _)| number == pin).map(|&(_, net)| net)
    }

    /// What is written under a part. That is its job, but a memory is always said to be one.
    pub fn caption(&self, part: usize) -> String {
        let ListedPart { sort, job, terminal, .. } = &self.parts[part];
        if let (Sort::Hall, &Some(Terminal::Input(sensor @ ..18)), false) =
            (sort, terminal, self.has_buttons)
        {
            return format!("{} on tile {}", ["X", "O"][sensor / 9], sensor % 9 + 1);
        }
        let is_memory = matches!(sort, Sort::Ic(part_type) if part_type.is_memory());
        if is_memory && !job.to_uppercase().contains("ROM") {
            format!("EPROM {job}").trim_end().to_owned()
        } else {
            job.clone()
        }
    }

    /// The parts that the board's file does not have.
    pub(crate) fn added(&self) -> &[ListedPart] {
        &self.parts[self.first_added..]
    }
}
