//! Finding a way for a wire or a bus: short, with few bends and few crossings.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use super::grid::{Edge, Grid, Owner};
use crate::{Point, Side};

/// The costs of one pitch, a bend, a crossing, and one pitch close beside a symbol, a text or a bus.
const STEP: u32 = 2;
const BEND: u32 = 7;
const CROSSING: u32 = 8;
const CROWDING: u32 = 1;
/// The cost of joining a bus's bar anywhere but at an end.
const MID_BAR: u32 = 4;
/// The cost of a branch that seems to go on from another net's pin, up to so many pitches away.
const MISLEADING: u32 = 5;
const SIGHT: i32 = 7;
/// The most places that one search tries.
const MAX_STATES: usize = 150_000;

/// A point, and the way that the line was going when it got there.
type State = (Point, Option<Side>);

/// Joins some straight pieces of one owner. If any link would cost more than `limit`, it draws nothing.
pub(super) fn join(grid: &mut Grid, owner: Owner, pieces: &[[Point; 2]], limit: u32) -> bool {
    let Some((first, rest)) = pieces.split_first() else { return true };
    let (mut tree, mut rest): (Vec<_>, _) = (first[0].line_to(first[1]).collect(), rest.to_vec());
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let Some(corners) = search(grid, owner, &tree, &rest, limit) else { return false };
        let reached = rest.extract_if(.., |piece| distance(*piece, corners[0]) == 0);
        tree.extend(reached.flat_map(|piece| piece[0].line_to(piece[1])));
        for pair in corners.windows(2) {
            tree.extend(pair[0].line_to(pair[1]));
            lines.push([pair[0], pair[1]]);
        }
    }
    lines.into_iter().for_each(|line| grid.lay(owner, line));
    true
}

fn distance([a, b]: [Point; 2], at: Point) -> u32 {
    let gap = |a: i32, b: i32, at: i32| (a.min(b) - at).max(at - a.max(b)).max(0) as u32;
    gap(a.x, b.x, at.x) + gap(a.y, b.y, at.y)
}

/// The corners of the cheapest way from the tree to any piece, that piece's end first.
fn search(
    grid: &Grid,
    owner: Owner,
    tree: &[Point],
    pieces: &[[Point; 2]],
    limit: u32,
) -> Option<Vec<Point>> {
    let is_crossed = |at| grid.lines_at(at).any(|it| it != owner);
    let nearest = |at| pieces.iter().map(|&piece| distance(piece, at)).min().unwrap_or(0) * STEP;
    let is_bus = matches!(owner, Owner::Bus(_));
    let is_mid_bar = |at| is_bus && grid.lines_at(at).filter(|&it| it == owner).count() > 1;
    let joining = |at| MID_BAR * u32::from(is_mid_bar(at));
    let is_held = |at| grid.holder(at).is_some_and(|it| it != owner);
    let mut best = HashMap::<State, (u32, Option<State>)>::new();
    let mut waiting = BinaryHeap::new();
    for &at in tree.iter().filter(|&&at| !is_crossed(at)) {
        best.insert((at, None), (joining(at), None));
        waiting.push(Reverse((nearest(at) + joining(at), joining(at), (at, None))));
    }
    while let Some(Reverse((estimate, cost, state @ (at, heading)))) = waiting.pop() {
        if estimate > limit || best.len() > MAX_STATES {
            return None;
        } else if cost > best[&state].0 {
            continue;
        } else if estimate == cost && !is_crossed(at) {
            let path: Vec<_> = std::iter::successors(Some(state), |state| best[state].1).collect();
            let bends = path.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[1].0);
            return Some([at].into_iter().chain(bends).collect());
        }
        for way in Side::ALL {
            let (next, turns) = (at + way.step(), heading.is_some_and(|it| it != way));
            if grid.edge(at, way) != Edge::Free || turns && is_crossed(at) || is_held(next) {
                continue;
            }
            let beside = Side::ALL.into_iter().filter(|it| it.is_vertical() != way.is_vertical());
            let crowding = beside.filter(|it| match grid.edge(at + it.step(), way) {
                Edge::Blocked => !is_bus,
                Edge::Line(other) => other != owner && (is_bus || matches!(other, Owner::Bus(_))),
                Edge::Free => false,
            });
            // A branch in line with another net's pin, just behind it, would look like that net's wire.
            let mut behind = (1..=SIGHT).map(|count| at - way.step() * count);
            let misleads = !is_bus && heading.is_none() && behind.any(is_held);
            let cost = cost
                + MISLEADING * u32::from(misleads)
                + STEP
                + BEND * u32::from(turns)
                + CROSSING * u32::from(is_crossed(next))
                + CROWDING * crowding.count() as u32
                + joining(next);
            if best.get(&(next, Some(way))).is_none_or(|known| cost < known.0) {
                best.insert((next, Some(way)), (cost, Some(state)));
                waiting.push(Reverse((cost + nearest(next), cost, (next, Some(way)))));
            }
        }
    }
    None
}
