//! Points, rectangles and quarter turns.

use derive_more::{Add, Mul, Sub};
use emath::{Pos2, Rect, pos2};

/// A place on the grid, where wires and pins can meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Add, Sub, Mul)]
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
    pub fn spot(self) -> Pos2 {
        pos2(self.x as f32, self.y as f32)
    }

    /// A place near it.
    pub(crate) fn plus(self, offset: impl Into<Pos2>) -> Pos2 {
        self.spot() + offset.into().to_vec2()
    }

    /// Every point from here to another in the same row or column, with both ends.
    pub(crate) fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let way = end - self;
        let step = point(way.x.signum(), way.y.signum());
        (0..=way.x.abs().max(way.y.abs())).map(move |count| self + step * count)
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
    pub(crate) fn turn(self, spot: impl Into<Pos2>) -> Pos2 {
        let Pos2 { x, y } = spot.into();
        [[-x, y], [x, y], [y, -x], [-y, x]][self as usize].into()
    }

    pub(crate) fn turn_point(self, at: Point) -> Point {
        nearest(self.turn(at.spot()))
    }

    pub(crate) fn turn_side(self, side: Self) -> Self {
        let step = self.turn_point(side.step());
        Self::ALL.into_iter().find(|it| it.step() == step).unwrap_or(side)
    }
}

fn nearest(spot: Pos2) -> Point {
    point(spot.x.round() as i32, spot.y.round() as i32)
}

/// The rectangle that has these points at opposite corners.
pub(crate) fn between(corners: [Point; 2]) -> Rect {
    Rect::from_points(&corners.map(Point::spot))
}

/// The smallest rectangle that holds these. With none, it is the origin.
pub(crate) fn around(rects: impl IntoIterator<Item = Rect>) -> Rect {
    rects.into_iter().reduce(Rect::union).unwrap_or(Rect::ZERO)
}

/// The corners of the smallest rectangle on the grid that holds this one.
pub(crate) fn on_grid(rect: Rect) -> [Point; 2] {
    [rect.min.floor(), rect.max.ceil()].map(nearest)
}

/// Whether two rectangles share more than an edge. Either may be as thin as a line.
pub fn overlap(a: Rect, b: Rect) -> bool {
    a.shrink(1e-3).intersects(b)
}
