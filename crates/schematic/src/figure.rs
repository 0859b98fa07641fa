//! The things on a sheet.

use emath::{Pos2, Rect};
use itertools::chain;

use crate::{
    Pin, Point, Shape, Side, Text,
    symbol::{self, Symbol},
};

/// A symbol in its place.
#[derive(Clone, Debug)]
pub struct Figure {
    /// Which part it is of.
    pub part: usize,
    /// Its reference, with a letter if the part has several gates.
    pub reference: Text,
    /// Its value, unless a remark gives that of a whole row.
    pub value: Option<Text>,
    pub(crate) unit: usize,
    pub(crate) symbol: Symbol,
    pub(crate) at: Point,
    /// The way that the symbol's right-hand side faces.
    pub(crate) faces: Side,
}

/// A straight length of one net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wire {
    /// The net.
    pub net: usize,
    /// Its ends.
    pub ends: [Point; 2],
}

/// A net's name, written along a wire.
#[derive(Clone, Debug)]
pub struct Label {
    /// The net.
    pub net: usize,
    /// The point of the wire that it belongs to.
    pub at: Point,
    /// The name.
    pub text: Text,
}

/// The mark of a supply rail.
#[derive(Clone, Debug)]
pub struct Rail {
    /// The rail's net.
    pub net: usize,
    /// Where it joins a wire or a pin.
    pub at: Point,
    /// The rail's name. 0 V needs none.
    pub text: Option<Text>,
    pub(crate) faces: Side,
    pub(crate) is_high: bool,
}

/// Nets whose labels differ only in their numbers, or that the simulator reads as one number.
#[derive(Clone, Debug, Default)]
pub struct Bus {
    /// What the simulator calls it, if it knows it.
    pub name: Option<String>,
    /// Its nets' labels, as in `X[1..9] O[1..9]`.
    pub vectors: String,
    /// Its nets, least significant first.
    pub nets: Vec<usize>,
    /// Its thick lines. There are none if wires or labels alone join its nets.
    pub lines: Vec<[Point; 2]>,
    /// The slanting lines from each net's wires to those.
    pub entries: Vec<Wire>,
    /// A point of its lines, and its vectors written along them from there, if there is room.
    pub caption: Option<(Point, Text)>,
    /// Room beside it for its value.
    pub readout: Option<Rect>,
}

impl Figure {
    fn spot(&self, spot: Pos2) -> Pos2 {
        self.at.plus(self.faces.turn(spot))
    }

    /// Its pins, in their places.
    pub fn pins(&self) -> impl Iterator<Item = Pin> {
        self.symbol.pins.iter().map(|pin| Pin {
            at: self.at + self.faces.turn_point(pin.at),
            side: self.faces.turn_side(pin.side),
            ..pin.clone()
        })
    }

    /// Its shapes, but for its pins. A switch is drawn worked, or at rest.
    pub fn shapes(&self, is_worked: bool) -> Vec<Shape> {
        let shapes = self.symbol.posed(is_worked).map(|shape| shape.map(|it| self.spot(it)));
        shapes.chain(self.pins().filter_map(|pin| pin.wedge())).collect()
    }

    /// The room that its shapes take.
    pub fn body(&self) -> Rect {
        let Rect { min, max } = self.symbol.body();
        Rect::from_two_pos(self.spot(min), self.spot(max))
    }

    /// Its reference and its value, and its pins' numbers and names.
    pub fn texts(&self) -> Vec<Text> {
        let mut texts: Vec<_> = chain([&self.reference], &self.value).cloned().collect();
        for pin in self.pins() {
            texts.extend(self.symbol.shows_numbers.then(|| pin.number_text()));
            texts.extend(self.symbol.shows_names.then(|| pin.name_text()));
        }
        texts
    }

    /// The room that no wire may enter.
    pub(crate) fn obstacles(&self) -> Vec<Rect> {
        let pins = self.pins().map(|pin| pin.bounds(self.symbol.shows_numbers));
        let texts = chain([&self.reference], &self.value).map(Text::bounds);
        chain!([self.body()], pins, texts).collect()
    }

    pub(crate) fn shift(&mut self, by: Point) {
        self.at = self.at + by;
        chain([&mut self.reference], &mut self.value).for_each(|text| text.at = by.plus(text.at));
    }
}

impl Rail {
    /// Its shapes.
    pub fn shapes(&self) -> Vec<Shape> {
        let place = |shape: &Shape| shape.map(|spot| self.at.plus(self.faces.turn(spot)));
        symbol::rail(self.is_high).iter().map(place).collect()
    }

    pub(crate) fn obstacles(&self) -> Vec<Rect> {
        let mark = [[0.2, -0.45], [0.85, 0.45]].map(|it| self.at.plus(self.faces.turn(it)));
        chain([Rect::from_points(&mark)], self.text.iter().map(Text::bounds)).collect()
    }

    pub(crate) fn shift(&mut self, by: Point) {
        self.at = self.at + by;
        self.text.iter_mut().for_each(|text| text.at = by.plus(text.at));
    }
}
