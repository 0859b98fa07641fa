//! Points, rectangles and quarter turns.

use std::ops::{Add, Mul, Sub};

/// A place anywhere on the sheet, as x and y.
pub type Spot = [f32; 2];

/// A place on the grid, where wires and pins can meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// To the right.
    pub x: i32,
    /// Down.
    pub y: i32,
}

pub(crate) const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

impl Point {
    /// The same place.
    pub fn spot(self) -> Spot {
        [self.x as f32, self.y as f32]
    }

    /// A place near it.
    pub(crate) fn plus(self, [x, y]: Spot) -> Spot {
        [self.x as f32 + x, self.y as f32 + y]
    }

    /// Every point from here to another in the same row or column, with both ends.
    pub(crate) fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let way = end - self;
        let step = point(way.x.signum(), way.y.signum());
        (0..=way.x.abs().max(way.y.abs())).map(move |count| self + step * count)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// The way that something faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    Left,
    Right,
    Up,
    Down,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// One pitch that way.
    pub fn step(self) -> Point {
        [point(-1, 0), point(1, 0), point(0, -1), point(0, 1)][self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// Where a spot of a symbol goes when the symbol's right-hand side is made to face this way.
    /// To face left, it is mirrored.
    pub(crate) fn turn(self, [x, y]: Spot) -> Spot {
        [[-x, y], [x, y], [y, -x], [-y, x]][self as usize]
    }

    pub(crate) fn turn_point(self, at: Point) -> Point {
        let [x, y] = self.turn(at.spot());
        point(x as i32, y as i32)
    }

    pub(crate) fn turn_side(self, side: Self) -> Self {
        let step = self.turn_point(side.step());
        Self::ALL.into_iter().find(|it| it.step() == step).unwrap_or(side)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// Its top left corner.
    pub min: Spot,
    /// Its bottom right corner.
    pub max: Spot,
}

impl Rect {
    /// The smallest that holds these spots. With none, it is the origin.
    pub fn around(spots: impl IntoIterator<Item = Spot>) -> Self {
        let mut spots = spots.into_iter();
        let first = spots.next().unwrap_or_default();
        spots.fold(Self { min: first, max: first }, |Self { min, max }, [x, y]| Self {
            min: [min[0].min(x), min[1].min(y)],
            max: [max[0].max(x), max[1].max(y)],
        })
    }

    pub(crate) fn around_all(rects: impl IntoIterator<Item = Self>) -> Self {
        Self::around(rects.into_iter().flat_map(|rect| [rect.min, rect.max]))
    }

    pub(crate) fn centred([x, y]: Spot, [width, height]: Spot) -> Self {
        Self { min: [x - width / 2.0, y - height / 2.0], max: [x + width / 2.0, y + height / 2.0] }
    }

    /// Its width and its height.
    pub fn size(self) -> Spot {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    /// Its middle.
    pub fn centre(self) -> Spot {
        [0, 1].map(|axis| (self.min[axis] + self.max[axis]) / 2.0)
    }

    /// The same, with a margin all round.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min.map(|it| it - margin), max: self.max.map(|it| it + margin) }
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        Self { min: by.plus(self.min), max: by.plus(self.max) }
    }

    /// Whether they share more than an edge. Either may be as thin as a line.
    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| {
            self.min[axis] + 1e-3 < other.max[axis] && other.min[axis] + 1e-3 < self.max[axis]
        })
    }

    /// How far a spot lies outside it.
    pub fn distance(self, spot: Spot) -> f32 {
        let gap =
            |axis: usize| (self.min[axis] - spot[axis]).max(spot[axis] - self.max[axis]).max(0.0);
        gap(0).hypot(gap(1))
    }

    /// The corners of the smallest rectangle on the grid that holds it.
    pub(crate) fn on_grid(self) -> [Point; 2] {
        let ([left, top], [right, bottom]) = (self.min.map(f32::floor), self.max.map(f32::ceil));
        [point(left as i32, top as i32), point(right as i32, bottom as i32)]
    }
}
