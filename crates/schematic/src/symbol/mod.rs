//! The symbols. A part has one for each of its gates or flip-flops, and one for its power pins.

mod discrete;
mod logic;

use board::{ListedPart, Sort, Terminal};
use emath::{Align, Pos2, Rect, vec2};

pub(crate) use self::discrete::{Switch, is_polarised, rail, terminal_block};
use crate::{
    Point, Side, Style, Text,
    geometry::{around, point},
    text::numbered,
};

/// The length of an IC's pin, which has room for its number.
const LEAD: i32 = 2;

/// A stroke of a symbol.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// How it is drawn.
    pub outline: Outline,
    /// Its corners, or a ring's centre.
    pub spots: Vec<Pos2>,
}

/// How a shape's spots are joined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    /// By an open line.
    Line,
    /// By a closed one, tinted inside.
    Body,
    /// By a closed one, solid inside.
    Solid,
    /// There is only one, with a ring of this radius round it.
    Ring(f32),
}

impl Shape {
    pub(crate) fn new(outline: Outline, spots: impl IntoIterator<Item = [f32; 2]>) -> Self {
        Self { outline, spots: spots.into_iter().map(Pos2::from).collect() }
    }

    /// The same shape with each of its spots moved.
    pub(crate) fn map(&self, to: impl Fn(Pos2) -> Pos2) -> Self {
        Self { spots: self.spots.iter().copied().map(to).collect(), ..*self }
    }

    /// The room that it takes.
    pub fn bounds(&self) -> Rect {
        let radius = if let Outline::Ring(radius) = self.outline { radius } else { 0.0 };
        Rect::from_points(&self.spots).expand(radius)
    }
}

pub(crate) fn line(spots: impl IntoIterator<Item = [f32; 2]>) -> Shape {
    Shape::new(Outline::Line, spots)
}

fn rectangle(min: [f32; 2], max: [f32; 2]) -> Shape {
    Shape::new(Outline::Body, [min, [max[0], min[1]], max, [min[0], max[1]]])
}

/// What a pin does to its net, in the terms of KiCad's rules check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drive {
    Input,
    Output,
    ThreeState,
    Power,
    Passive,
}

/// A pin of a symbol.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    /// Its number on the package.
    pub number: String,
    /// The end that a wire joins.
    pub at: Point,
    /// The way that it points, away from the body.
    pub side: Side,
    pub(crate) length: f32,
    pub(crate) name: String,
    pub(crate) drive: Drive,
    pub(crate) is_clock: bool,
}

impl Pin {
    /// A passive pin of the usual length.
    fn new(number: impl ToString, at: Point, side: Side) -> Self {
        let (number, name, length) = (number.to_string(), String::new(), LEAD as f32);
        Self { number, at, side, length, name, drive: Drive::Passive, is_clock: false }
    }

    /// The spot so far in from its end, and so far to the left or above it.
    fn along(&self, inward: f32, aside: f32) -> Pos2 {
        let aside = if self.side.is_vertical() { vec2(aside, 0.0) } else { vec2(0.0, aside) };
        self.at.plus(self.side.step().spot() * -inward - aside)
    }

    /// Its line, from the end that a wire joins to the body.
    pub fn lead(&self) -> [Pos2; 2] {
        [self.at.spot(), self.along(self.length, 0.0)]
    }

    /// The wedge that marks a clock.
    pub(crate) fn wedge(&self) -> Option<Shape> {
        let corner = |(along, across): (f32, f32)| self.along(self.length + along, across).into();
        self.is_clock.then(|| line([(0.0, 0.3), (0.45, 0.0), (0.0, -0.3)].map(corner)))
    }

    pub(crate) fn number_text(&self) -> Text {
        let at = self.along(self.length / 2.0, 0.44);
        let text = Text::new(&self.number, Style::Number, at, Align::Center);
        Text { is_vertical: self.side.is_vertical(), ..text }
    }

    pub(crate) fn name_text(&self) -> Text {
        let inset = match self.side {
            Side::Up => 0.75,
            Side::Down => 0.6,
            _ if self.is_clock => 0.6,
            _ => 0.3,
        };
        let align = [Align::Min, Align::Max, Align::Center, Align::Center][self.side as usize];
        Text::new(&self.name, Style::Name, self.along(self.length + inset, 0.0), align)
    }

    /// The room that it takes with its number, but for the end that a wire joins.
    pub(crate) fn bounds(&self, has_number: bool) -> Rect {
        let height = if has_number { 0.76 } else { 0.05 };
        Rect::from_two_pos(self.along(0.15, -0.05), self.along(self.length, height))
    }
}

/// Where a symbol's reference and value go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A box with pins at its sides.
    Box,
    /// A box with pins above and below as well.
    FlipFlop,
    Gate,
    /// A part that lies along a wire.
    Discrete,
    /// A small box between the rails.
    Supply,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Symbol {
    pub(crate) form: Form,
    shapes: Vec<Shape>,
    /// A switch's moving part, at rest and while it is worked.
    poses: [Vec<Shape>; 2],
    pub(crate) pins: Vec<Pin>,
    pub(crate) shows_names: bool,
    pub(crate) shows_numbers: bool,
}

impl Symbol {
    fn new(form: Form, shapes: Vec<Shape>, pins: Vec<Pin>) -> Self {
        let (shows_names, shows_numbers) =
            (matches!(form, Form::Box | Form::FlipFlop), form != Form::Discrete);
        Self { form, shapes, poses: Default::default(), pins, shows_names, shows_numbers }
    }

    /// A part's symbols, in the order of KiCad's units.
    pub(crate) fn of(part: &ListedPart, is_oscillator: bool, faces: Side) -> Vec<Self> {
        let mut units = match &part.sort {
            Sort::Ic(part_type) if part_type.is_transistor() => {
                vec![discrete::transistor(part_type)]
            }
            Sort::Ic(part_type) => logic::units(part_type, part),
            Sort::Hall => logic::hall(part),
            _ if is_oscillator => logic::oscillator(part),
            _ => discrete::units(part).unwrap_or_else(|| vec![Self::package(part, faces)]),
        };
        if part.terminal == Some(Terminal::Closed) {
            units.iter_mut().for_each(|unit| unit.poses[0] = unit.poses[1].clone());
        }
        units
    }

    /// A box with its top left corner at the origin, and pins at these rows of each side.
    fn boxed(form: Form, mut left: Vec<Pin>, mut right: Vec<Pin>) -> Self {
        let room = |pin: &Pin| Style::Name.room(&pin.name) + if pin.is_clock { 0.3 } else { 0.0 };
        let widest = |pins: &[Pin]| pins.iter().map(room).fold(0.0, f32::max);
        let width = match form {
            Form::FlipFlop => 4,
            _ => ((widest(&left) + widest(&right) + 1.6).ceil() as i32).max(2),
        };
        let height = left.iter().chain(&right).map(|pin| pin.at.y).max().unwrap_or(0) + 1;
        left.iter_mut().for_each(|pin| pin.at.x = -pin.length as i32);
        right.iter_mut().for_each(|pin| pin.at.x = width + pin.length as i32);
        left.append(&mut right);
        Self::new(form, vec![rectangle([0.0; 2], [width as f32, height as f32])], left)
    }

    /// A part of which only the pins' numbers are known. A connector has them all on one side.
    fn package(part: &ListedPart, faces: Side) -> Self {
        let mut numbers: Vec<_> = part.pins.iter().map(|pin| pin.0.as_str()).collect();
        numbers.sort_by_key(|&number| (numbered(number), number));
        let on_left = match part.sort {
            Sort::Connector => numbers.len() * usize::from(faces == Side::Left),
            _ => numbers.len().div_ceil(2),
        };
        let longest = numbers.iter().map(|it| Style::Number.room(it)).fold(0.0, f32::max);
        let length = (longest + 0.4).ceil().max(LEAD as f32);
        let column = |numbers: &[&str], side| {
            let pin = |(number, row)| Pin { length, ..Pin::new(number, point(0, row), side) };
            numbers.iter().zip(1..).map(pin).collect()
        };
        let (left, right) = numbers.split_at_mut(on_left);
        if part.sort != Sort::Connector {
            right.reverse();
        }
        let symbol = Self::boxed(Form::Box, column(left, Side::Left), column(right, Side::Right));
        Self { shows_names: false, ..symbol }
    }

    /// Its shapes, with a switch worked or at rest.
    pub(crate) fn posed(&self, is_worked: bool) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().chain(&self.poses[usize::from(is_worked)])
    }

    /// The room that its shapes take, in any pose.
    pub(crate) fn body(&self) -> Rect {
        around(self.posed(false).chain(&self.poses[1]).map(Shape::bounds))
    }
}

/// Part of an ellipse, between two angles in degrees.
fn arc([x, y]: [f32; 2], [across, down]: [f32; 2], [from, to]: [f32; 2]) -> [[f32; 2]; 13] {
    std::array::from_fn(|step| {
        let angle = (from + (to - from) * step as f32 / 12.0).to_radians();
        [x + across * angle.cos(), y + down * angle.sin()]
    })
}
