//! Finding room for the blocks: where the board file says, or in columns that follow the signals.

use std::collections::{BTreeMap, VecDeque};

use board::{Sort, Terminal};
use itertools::Itertools;

use crate::{
    Contents, Point, Side,
    blocks::Block,
    geometry::{around, between, on_grid, overlap, point},
};

/// The space between columns, which wires run in, and between the blocks of one column.
const GAPS: Point = point(4, 1);
/// The space round blocks that are fitted in among others.
const CLEARANCE: i32 = 2;
/// The shape to aim for: that of a page on its side, less its title.
const ASPECT: f32 = 1.5;

/// The most comparisons in one search for an empty space.
const MAX_TRIES: usize = 300_000;

/// The blocks in their places.
pub(crate) fn all(
    contents: &Contents,
    blocks: &[Block],
    placement: &[(String, [i32; 2])],
) -> Vec<Block> {
    let (mut page, mut strips, mut spares) = (Vec::new(), Vec::new(), Vec::new());
    // The blocks that the tiles lead to, and the rest, such as the clock and the reset.
    let mut groups = [(); 2].map(|()| BTreeMap::<_, Vec<_>>::new());
    for (mut block, (is_service, depth)) in blocks.iter().cloned().zip(depths(contents, blocks)) {
        match placement.iter().find(|(name, _)| *name == block.figures[0].reference.text) {
            _ if block.is_aside && block.rails.is_empty() => spares.push(block),
            _ if block.is_aside => strips.push(block),
            Some(&(_, [x, y])) => {
                block.shift(point(x, y));
                page.push(Block { is_pinned: true, ..block });
            }
            None => groups[usize::from(is_service)].entry(depth).or_default().push(block),
        }
    }
    let [of_tiles, services] = groups.map(BTreeMap::into_values);
    fit(&mut page, of_tiles.collect(), Side::Up);
    // One layer at a time, these fit into the gaps.
    services.for_each(|layer| fit(&mut page, vec![layer], Side::Up));
    fit(&mut page, vec![strips], Side::Down);
    fit(&mut page, vec![spares], Side::Down);
    page
}

/// Puts layers of blocks in as many columns as suit the page, and finds room for the whole.
fn fit(page: &mut Vec<Block>, layers: Vec<Vec<Block>>, edge: Side) {
    let heights = layers.iter().flatten().map(need);
    let (tallest, total) = (heights.clone().max().unwrap_or(0), heights.sum::<i32>());
    let heights = (tallest..=total).step_by((total as usize / 400).max(1));
    let tries = heights.map(|height| arrange(&layers, height));
    let best = tries.min_by_key(|(size, _)| size.x.max((size.y as f32 * ASPECT) as i32));
    let (size, offsets) = best.unwrap_or_default();
    let corner = room(page, size - GAPS, edge);
    for (mut block, offset) in layers.into_iter().flatten().zip(offsets) {
        block.shift(corner + offset);
        page.push(block);
    }
}

/// The top left corner of an empty space as near this edge as can be, or else of one below all else.
fn room(page: &[Block], size: Point, edge: Side) -> Point {
    let taken: Vec<_> = page.iter().map(|block| between(block.corners)).collect();
    let [min, max] = on_grid(around(taken.iter().copied()));
    let is_empty = |&corner: &Point| {
        let room = between([corner, corner + size]).expand(CLEARANCE as f32);
        taken.iter().all(|&it| !overlap(it, room))
    };
    // A space begins at the page's left edge, or just past a block.
    let lefts = page.iter().map(|block| block.corners[1].x + GAPS.x).chain([min.x]);
    let lefts: Vec<_> = lefts.filter(|left| left + size.x <= max.x).sorted().dedup().collect();
    let tops = (0..=max.y - min.y - size.y)
        .map(|step| if edge == Side::Up { min.y + step } else { max.y - size.y - step });
    let corners = tops.flat_map(|y| lefts.iter().map(move |&x| point(x, y)));
    // On a crowded page the search would be slow, and of little use.
    let found = corners.take(MAX_TRIES / page.len().max(1)).find(is_empty);
    found.unwrap_or(point(min.x, max.y + CLEARANCE))
}

/// For each block, whether it is out of the tiles' reach, and how many blocks lie between it and the
/// tiles or any other source.
fn depths<'a>(contents: &Contents, blocks: &'a [Block]) -> Vec<(bool, usize)> {
    let mut loads = vec![Vec::new(); contents.nets.len()];
    let mut has_driver = vec![false; contents.nets.len()];
    for (index, block) in blocks.iter().enumerate() {
        for port in block.ports.iter().filter(|port| contents.nets[port.net].rail.is_none()) {
            if port.drives { has_driver[port.net] = true } else { loads[port.net].push(index) }
        }
    }
    let is_tile = |terminal: Option<Terminal>| matches!(terminal, Some(Terminal::Input(..18)));
    let parts = |block: &'a Block| block.figures.iter().map(|figure| &contents.parts[figure.part]);
    let outputs = |block: &'a Block| block.ports.iter().filter(|port| port.drives);
    let tiles = blocks.iter().positions(|block| {
        parts(block).any(|part| is_tile(part.terminal))
            || outputs(block).any(|port| is_tile(contents.nets[port.net].terminal))
    });
    let is_source = |block: &Block| block.ports.iter().all(|it| it.drives || !has_driver[it.net]);
    let starts = [tiles.collect(), blocks.iter().positions(is_source).collect()];
    let rest = (0..blocks.len()).map(|index| vec![index]);
    let mut depths = vec![None; blocks.len()];
    for (round, starts) in starts.into_iter().chain(rest).enumerate() {
        let is_ic = |index: usize| parts(&blocks[index]).any(|it| matches!(it.sort, Sort::Ic(_)));
        let mut waiting: VecDeque<_> =
            starts.into_iter().map(|index| (index, usize::from(is_ic(index)))).collect();
        while let Some((index, depth)) = waiting.pop_front() {
            if depths[index].is_none() {
                depths[index] = Some((round > 0, depth));
                let next = outputs(&blocks[index]).flat_map(|port| &loads[port.net]);
                waiting.extend(next.map(|&next| (next, depth + 1)));
            }
        }
    }
    depths.into_iter().flatten().collect()
}

/// The height that a block takes in a column.
fn need(block: &Block) -> i32 {
    block.corners[1].y - block.corners[0].y + GAPS.y
}

/// The size of the whole, and each block's offset, if columns are at most about this high.
fn arrange(layers: &[Vec<Block>], height: i32) -> (Point, Vec<Point>) {
    let used = |column: &[&Block]| column.iter().copied().map(need).sum::<i32>();
    // Each column's blocks, and the height of the tallest column of its layer.
    let mut columns: Vec<(Vec<&Block>, i32)> = Vec::new();
    for layer in layers {
        let layer: Vec<_> = layer.iter().collect();
        // A small layer may finish a column that was left short.
        if let Some(last) =
            columns.last_mut().filter(|(column, height)| used(column) + used(&layer) <= *height)
        {
            last.0.extend(layer);
            continue;
        }
        let (mut rest, first) = (&layer[..], columns.len());
        while !rest.is_empty() {
            // The columns of one layer are made about equal.
            let share = used(rest) / ((used(rest) + height - 1) / height);
            let is_full =
                |&count: &usize| used(&rest[..count]) >= share || used(&rest[..=count]) > height;
            let (column, after) =
                rest.split_at((1..rest.len()).find(is_full).unwrap_or(rest.len()));
            columns.push((column.to_vec(), 0));
            rest = after;
        }
        let tallest = columns[first..].iter().map(|(column, _)| used(column)).max().unwrap_or(0);
        columns[first..].iter_mut().for_each(|(_, height)| *height = tallest);
    }
    let height = columns.iter().map(|&(_, height)| height).max().unwrap_or(0);
    let (mut width, mut offsets) = (0, Vec::new());
    for (column, tallest) in columns {
        // The symbols line up, but for any that has much more on its left than the first has.
        let lefts = column.iter().map(|block| block.corners[0].x);
        let left = lefts.filter(|&left| left >= column[0].corners[0].x - GAPS.x).min().unwrap_or(0);
        let mut corner = point(width, (height - tallest) / 2);
        for block in column {
            let [min, max] = block.corners;
            let offset = corner - point(left.min(min.x), min.y);
            offsets.push(offset);
            width = width.max(offset.x + max.x + GAPS.x);
            corner.y += need(block);
        }
    }
    (point(width, height), offsets)
}
