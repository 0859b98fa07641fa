//! Where a chart's boards and lines go. The SVG and the panel both draw from this.
//!
//! Most charts have a spine: at each turn every move but one loses at once. Those are drawn as a
//! plain tree, a row for each turn. Any other chart would be too wide that way, so each branch
//! gets a column, with its sequels indented below it.
//!
//! The units are pixels at the size where the text is 15 px, and y runs down.

use emath::{Pos2, Rect, TSTransform, Vec2, pos2, vec2};

use super::Chart;

/// The places for one node's parts. Text goes in the middle of its rectangle.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// The outline of the whole card.
    pub frame: Rect,
    /// The board, a square.
    pub board: Rect,
    /// The human's latest move, such as `X4`.
    pub heading: Rect,
    /// The address: up to six digits.
    pub address: Rect,
    /// The byte: an arrow and two digits.
    pub byte: Rect,
    /// The node's [note](super::Node::note), in smaller text.
    pub note: Rect,
    /// The mark on a shared reply.
    pub shared: Rect,
    /// The corners of the line from the parent's card to this one. Empty for the opening.
    pub edge: Vec<Pos2>,
}

impl Card {
    /// The same card, moved and scaled.
    #[must_use]
    pub fn transformed(&self, by: TSTransform) -> Self {
        Self {
            frame: by * self.frame,
            board: by * self.board,
            heading: by * self.heading,
            address: by * self.address,
            byte: by * self.byte,
            note: by * self.note,
            shared: by * self.shared,
            edge: self.edge.iter().map(|&corner| by * corner).collect(),
        }
    }
}

/// A whole chart's drawing, with its top left corner at the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The width and the height.
    pub size: Vec2,
    /// One for each of the chart's nodes, in the same order.
    pub cards: Vec<Card>,
}

const fn part(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_min_max(pos2(x, y), pos2(x + width, y + height))
}

/// The text above and below a large board. Five across and three down fit in 760 × 560.
const TALL: Card = Card {
    frame: part(0.0, 0.0, 136.0, 154.0),
    board: part(23.0, 32.0, 90.0, 90.0),
    heading: part(8.0, 7.0, 26.0, 18.0),
    address: part(12.0, 128.0, 62.0, 20.0),
    byte: part(78.0, 128.0, 44.0, 20.0),
    note: part(39.0, 7.0, 58.0, 18.0),
    shared: part(114.0, 11.0, 10.0, 10.0),
    edge: Vec::new(),
};

/// The text beside a small board. Five columns of five fit in 760 × 560.
const WIDE: Card = Card {
    frame: part(0.0, 0.0, 132.0, 88.0),
    board: part(6.0, 15.5, 57.0, 57.0),
    heading: part(84.0, 5.0, 26.0, 18.0),
    address: part(67.0, 24.0, 60.0, 18.0),
    byte: part(67.0, 43.0, 60.0, 18.0),
    note: part(68.0, 64.0, 58.0, 18.0),
    shared: part(116.0, 9.0, 10.0, 10.0),
    edge: Vec::new(),
};

/// Room for the thickness of an outline.
const MARGIN: f32 = 2.0;
/// Between cards that are side by side.
const TALL_GAP: f32 = 16.0;
const WIDE_GAP: f32 = 8.0;
/// Between a row and the next, where a line fans out.
const DROP: f32 = 40.0;
/// Between the opening and the chart's first reply.
const LEAD: f32 = 40.0;
/// How far a sequel is set in from its parent in a column.
const INDENT: f32 = 12.0;
/// Between cards in a column.
const STACK: f32 = 12.0;

/// The index of the chart's first reply. The opening is 0.
const ROOT: usize = 1;

impl Chart {
    /// Where each board goes on the page.
    pub fn layout(&self) -> Layout {
        let (rows, mut places) = (spine(self), vec![Pos2::ZERO; self.nodes.len()]);
        let is_tall = rows.as_ref().is_some_and(|rows| rows.len() <= 3);
        let (card, gap) = if is_tall { (TALL, TALL_GAP) } else { (WIDE, WIDE_GAP) };
        if places.len() > ROOT {
            let pitch = card.frame.size() + vec2(gap, DROP);
            match &rows {
                Some(rows) => place_rows(self, rows, pitch, &mut places),
                None => place_columns(self, &mut places),
            }
            places[0] = places[ROOT] - vec2(LEAD + card.frame.width(), 0.0);
        }
        let offset = Vec2::splat(MARGIN) - Rect::from_points(&places).min.to_vec2();
        let at = |&place: &Pos2| card.transformed(TSTransform::new(place.to_vec2() + offset, 1.0));
        let mut cards: Vec<_> = places.iter().map(at).collect();
        for (index, node) in self.nodes.iter().enumerate() {
            let Some(parent) = node.parent else { continue };
            let (from, to) = (cards[parent].frame, cards[index].frame);
            cards[index].edge = if index == ROOT {
                vec![from.right_center(), to.left_center()]
            } else if parent == ROOT || rows.is_some() {
                // Down from the parent, across, and down to the child.
                let bends = [from, to].map(|card| pos2(card.center().x, to.top() - DROP / 2.0));
                vec![from.center_bottom(), bends[0], bends[1], to.center_top()]
            } else {
                let rail = from.left() + INDENT / 3.0;
                vec![pos2(rail, from.bottom()), pos2(rail, to.center().y), to.left_center()]
            };
        }
        let corner = cards.iter().map(|card| card.frame.max).fold(Pos2::ZERO, Pos2::max);
        Layout { size: corner.to_vec2() + Vec2::splat(MARGIN), cards }
    }
}

/// The rows of the chart, if no row has two nodes with sequels.
fn spine(chart: &Chart) -> Option<Vec<Vec<usize>>> {
    let mut rows = vec![vec![ROOT]];
    loop {
        let mut families = (rows.last()?.iter())
            .map(|&node| chart.children(node).collect::<Vec<_>>())
            .filter(|children| !children.is_empty());
        match (families.next(), families.next()) {
            (None, _) => return Some(rows),
            (Some(row), None) => rows.push(row),
            (Some(_), Some(_)) => return None,
        }
    }
}

fn place_rows(chart: &Chart, rows: &[Vec<usize>], pitch: Vec2, places: &mut [Pos2]) {
    let span = |row: &Vec<usize>| (row.len() - 1) as f32 * pitch.x;
    let widest = rows.iter().map(span).fold(0.0, f32::max);
    places[ROOT].x = widest / 2.0;
    for row in &rows[1..] {
        let parent = places[chart.nodes[row[0]].parent.unwrap_or(ROOT)];
        // As near to centred under the parent as the page allows.
        let left = (parent.x - span(row) / 2.0).clamp(0.0, widest - span(row));
        for (column, &node) in row.iter().enumerate() {
            places[node] = pos2(left + column as f32 * pitch.x, parent.y + pitch.y);
        }
    }
}

/// Each node is followed by its sequels, so one that heads no column goes below the node before it.
fn place_columns(chart: &Chart, places: &mut [Pos2]) {
    let (mut heads, mut right, size) = (Vec::new(), -WIDE_GAP, WIDE.frame.size());
    for (index, node) in chart.nodes.iter().enumerate().skip(ROOT + 1) {
        if let Some(parent) = node.parent.filter(|&parent| parent != ROOT) {
            places[index] = pos2(places[parent].x + INDENT, places[index - 1].y + size.y + STACK);
        } else {
            places[index] = pos2(right + WIDE_GAP, size.y + DROP);
            heads.push(places[index].x);
        }
        right = right.max(places[index].x + size.x);
    }
    // Over a column if one is near the middle, so that the line down to it does not jog.
    let middle = heads.iter().sum::<f32>() / heads.len() as f32;
    places[ROOT].x = heads.into_iter().find(|x| (x - middle).abs() < DROP).unwrap_or(middle);
}
