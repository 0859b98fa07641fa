//! What is where on the sheet, so that nothing is drawn over anything else.

use std::collections::HashMap;

use emath::Rect;
use itertools::Itertools;

use crate::{
    Point, Side,
    geometry::{between, on_grid, overlap, point},
};

/// The side of the squares by which rectangles are looked up.
const SQUARE: i32 = 8;
/// The least space between a wire and anything that it does not join.
const CLEARANCE: f32 = 0.05;

/// Whose line it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Owner {
    Net(usize),
    Bus(usize),
}

/// One pitch of a grid line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Edge {
    #[default]
    Free,
    Blocked,
    Line(Owner),
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The edges to its right and below it.
    edges: [Edge; 2],
    /// Who has a corner or an end here. No other line may pass.
    holder: Option<Owner>,
    /// How many pins and rails' marks are here.
    pins: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    corners: [Point; 2],
    nodes: Vec<Node>,
    rects: HashMap<Point, Vec<Rect>>,
    /// The room that everything so far takes.
    pub(super) used: Rect,
    /// Whether everything so far has had room.
    pub(super) is_clear: bool,
}

impl Grid {
    pub(super) fn new(area: Rect) -> Self {
        let corners = on_grid(area);
        let size = corners[1] - corners[0];
        let nodes = vec![Node::default(); (size.x as usize + 1) * (size.y as usize + 1)];
        Self { corners, nodes, rects: HashMap::new(), used: Rect::NOTHING, is_clear: true }
    }

    fn index(&self, at: Point) -> Option<usize> {
        let (place, size) = (at - self.corners[0], self.corners[1] - self.corners[0]);
        let is_inside = (0..=size.x).contains(&place.x) && (0..=size.y).contains(&place.y);
        is_inside.then(|| place.y as usize * (size.x as usize + 1) + place.x as usize)
    }

    /// The node that an edge belongs to, and which of its edges it is.
    fn locate(&self, at: Point, way: Side) -> Option<(usize, usize)> {
        let ends = [self.index(at)?, self.index(at + way.step())?];
        Some((ends[0].min(ends[1]), usize::from(way.is_vertical())))
    }

    pub(super) fn edge(&self, at: Point, way: Side) -> Edge {
        self.locate(at, way).map_or(Edge::Blocked, |(node, edge)| self.nodes[node].edges[edge])
    }

    fn set(&mut self, at: Point, way: Side, state: Edge) {
        if let Some((node, edge)) = self.locate(at, way) {
            self.nodes[node].edges[edge] = state;
        }
    }

    pub(super) fn holder(&self, at: Point) -> Option<Owner> {
        self.nodes[self.index(at)?].holder
    }

    /// The owner of each line that meets a point.
    pub(super) fn lines_at(&self, at: Point) -> impl Iterator<Item = Owner> {
        Side::ALL.into_iter().filter_map(move |way| match self.edge(at, way) {
            Edge::Line(owner) => Some(owner),
            _ => None,
        })
    }

    /// Whether lines of two owners meet at a point.
    pub(super) fn is_crossed(&self, at: Point) -> bool {
        !self.lines_at(at).all_equal()
    }

    fn edges_in(rect: Rect) -> impl Iterator<Item = (Point, Side)> {
        let rect = rect.expand(CLEARANCE);
        let edges = points_between(on_grid(rect)).flat_map(edges_from);
        edges.filter(move |&(at, way)| overlap(between([at, at + way.step()]), rect))
    }

    fn squares(rect: Rect) -> impl Iterator<Item = Point> {
        let square = |at: Point| point(at.x.div_euclid(SQUARE), at.y.div_euclid(SQUARE));
        points_between(on_grid(rect).map(square))
    }

    pub(super) fn is_free(&self, rect: Rect) -> bool {
        let mut near = Self::squares(rect).flat_map(|square| self.rects.get(&square)).flatten();
        near.all(|&it| !overlap(it, rect))
            && Self::edges_in(rect).all(|(at, way)| !matches!(self.edge(at, way), Edge::Line(_)))
    }

    /// Takes room for the pieces of one thing, which may overlap each other.
    pub(super) fn claim(&mut self, rects: &[Rect]) {
        self.is_clear &= rects.iter().all(|&rect| self.is_free(rect));
        for &rect in rects {
            self.used |= rect;
            Self::squares(rect).for_each(|square| self.rects.entry(square).or_default().push(rect));
            for (at, way) in Self::edges_in(rect) {
                if self.edge(at, way) == Edge::Free {
                    self.set(at, way, Edge::Blocked);
                }
            }
        }
    }

    /// Keeps other lines away from a point.
    pub(super) fn hold(&mut self, owner: Owner, at: Point) {
        let others = self.lines_at(at).chain(self.holder(at)).any(|it| it != owner);
        self.is_clear &= !others;
        self.used.extend_with(at.spot());
        self.index(at).into_iter().for_each(|node| self.nodes[node].holder = Some(owner));
    }

    pub(super) fn add_pin(&mut self, net: usize, at: Point) {
        self.hold(Owner::Net(net), at);
        self.index(at).into_iter().for_each(|node| self.nodes[node].pins += 1);
    }

    /// Draws a line along a row or a column.
    pub(super) fn lay(&mut self, owner: Owner, [from, to]: [Point; 2]) {
        let (from, to) = (from.min(to), from.max(to));
        let way = if from.y == to.y { Side::Right } else { Side::Down };
        for at in from.line_to(to).filter(|&at| at != to) {
            self.is_clear &= [Edge::Free, Edge::Line(owner)].contains(&self.edge(at, way))
                && self.holder(at).is_none_or(|it| it == owner);
            self.set(at, way, Edge::Line(owner));
        }
        [from, to].into_iter().for_each(|end| self.hold(owner, end));
    }

    /// Whether lines of this owner branch at a point. A pin counts as one.
    pub(super) fn is_junction(&self, owner: Owner, at: Point) -> bool {
        let pins = self.index(at).map_or(0, |node| self.nodes[node].pins);
        self.lines_at(at).filter(|&it| it == owner).count() + usize::from(pins) > 2
    }

    /// Every line, cut wherever it branches or meets a pin.
    pub(super) fn lines(&self) -> Vec<(Owner, [Point; 2])> {
        let mut lines = Vec::new();
        for (start, way) in points_between(self.corners).flat_map(edges_from) {
            let edge @ Edge::Line(owner) = self.edge(start, way) else { continue };
            let goes_through = |at| {
                self.edge(at, way) == edge
                    && self.edge(at, way.opposite()) == edge
                    && !self.is_junction(owner, at)
            };
            if !goes_through(start) {
                let end =
                    (1..).map(|count| start + way.step() * count).find(|&at| !goes_through(at));
                lines.extend(end.map(|end| (owner, [start, end])));
            }
        }
        lines
    }
}

/// The edges that belong to a point.
fn edges_from(at: Point) -> [(Point, Side); 2] {
    [(at, Side::Right), (at, Side::Down)]
}

fn points_between([min, max]: [Point; 2]) -> impl Iterator<Item = Point> {
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| point(x, y)))
}
