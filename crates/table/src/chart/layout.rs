//! Where a chart's boards and lines go. The SVG and the panel both draw from this.
//!
//! Most charts have a spine: at each turn every move but one loses at once. Those are drawn as a
//! plain tree, a row for each turn. Any other chart would be too wide that way, so each branch
//! gets a column, with its sequels indented below it.

use game::Tile;

use super::Chart;

/// A point. The units are pixels at the size where the text is 15 px, and y runs down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// From the left.
    pub x: f32,
    /// From the top.
    pub y: f32,
}

/// A rectangle, in the units of [`Point`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub width: f32,
    /// The height.
    pub height: f32,
}

impl Rect {
    /// The middle.
    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2.0, y: self.y + self.height / 2.0 }
    }

    /// The x of the right edge.
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    /// The y of the bottom edge.
    pub fn bottom(self) -> f32 {
        self.y + self.height
    }
}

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
    pub edge: Vec<Point>,
}

impl Card {
    /// One tile of the board.
    pub(super) fn tile(&self, tile: Tile) -> Rect {
        let side = self.board.width / 3.0;
        let (column, row) = ((tile.index() % 3) as f32, (tile.index() / 3) as f32);
        Rect {
            x: self.board.x + column * side,
            y: self.board.y + row * side,
            width: side,
            height: side,
        }
    }
}

/// A whole chart's drawing, with its top left corner at the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The width.
    pub width: f32,
    /// The height.
    pub height: f32,
    /// One for each of the chart's nodes, in the same order.
    pub cards: Vec<Card>,
}

/// A card's size, and its parts as x, y, width and height within it.
struct Shape {
    size: (f32, f32),
    gap: f32,
    board: [f32; 4],
    heading: [f32; 4],
    address: [f32; 4],
    byte: [f32; 4],
    note: [f32; 4],
    shared: [f32; 4],
}

/// The text above and below a large board. Five across and three down fit in 760 × 560.
const TALL: Shape = Shape {
    size: (136.0, 154.0),
    gap: 16.0,
    board: [23.0, 32.0, 90.0, 90.0],
    heading: [8.0, 7.0, 26.0, 18.0],
    address: [12.0, 128.0, 62.0, 20.0],
    byte: [78.0, 128.0, 44.0, 20.0],
    note: [39.0, 7.0, 58.0, 18.0],
    shared: [114.0, 11.0, 10.0, 10.0],
};

/// The text beside a small board. Five columns of five fit in 760 × 560.
const WIDE: Shape = Shape {
    size: (132.0, 88.0),
    gap: 8.0,
    board: [6.0, 15.5, 57.0, 57.0],
    heading: [84.0, 5.0, 26.0, 18.0],
    address: [67.0, 24.0, 60.0, 18.0],
    byte: [67.0, 43.0, 60.0, 18.0],
    note: [68.0, 64.0, 58.0, 18.0],
    shared: [116.0, 9.0, 10.0, 10.0],
};

/// Room for the thickness of an outline.
const MARGIN: f32 = 2.0;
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

impl Layout {
    pub(super) fn of(chart: &Chart) -> Self {
        let mut cards = vec![TALL.at(0.0, 0.0); chart.nodes().len()];
        if cards.len() > ROOT {
            let shape = match spine(chart) {
                Some(rows) => {
                    let shape = if rows.len() <= 3 { &TALL } else { &WIDE };
                    place_rows(chart, &rows, shape, &mut cards);
                    shape
                }
                None => {
                    place_columns(chart, &mut cards);
                    &WIDE
                }
            };
            let root = cards[ROOT].frame;
            cards[0] = shape.at(root.x - LEAD - root.width, root.y);
            let y = root.centre().y;
            cards[ROOT].edge = vec![Point { x: root.x - LEAD, y }, Point { x: root.x, y }];
        }
        let left = cards.iter().map(|card| card.frame.x).fold(0.0, f32::min);
        for card in &mut cards {
            card.shift(MARGIN - left, MARGIN);
        }
        let reach = |edge: fn(Rect) -> f32| {
            cards.iter().map(|card| edge(card.frame)).fold(0.0, f32::max) + MARGIN
        };
        Self { width: reach(Rect::right), height: reach(Rect::bottom), cards }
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

fn place_rows(chart: &Chart, rows: &[Vec<usize>], shape: &Shape, cards: &mut [Card]) {
    let pitch = shape.size.0 + shape.gap;
    let span = |row: &Vec<usize>| (row.len() - 1) as f32 * pitch;
    let widest = rows.iter().map(span).fold(0.0, f32::max);
    cards[ROOT] = shape.at(widest / 2.0, 0.0);
    for row in &rows[1..] {
        let parent = cards[chart.nodes()[row[0]].parent.unwrap_or(ROOT)].frame;
        // As near to centred under the parent as the page allows.
        let left = (parent.x - span(row) / 2.0).clamp(0.0, widest - span(row));
        for (place, &node) in row.iter().enumerate() {
            cards[node] = shape.at(left + place as f32 * pitch, parent.bottom() + DROP);
            cards[node].edge = fan(parent, cards[node].frame);
        }
    }
}

fn place_columns(chart: &Chart, cards: &mut [Card]) {
    let mut left = 0.0;
    let heads = chart.children(ROOT);
    for head in heads.clone() {
        let mut top = WIDE.size.1 + DROP;
        left = place_column(chart, head, left, &mut top, cards) + WIDE.gap;
    }
    let (sum, count) =
        heads.clone().fold((0.0, 0.0), |(x, n), head| (x + cards[head].frame.x, n + 1.0));
    // Over a column if one is near the middle, so that the line down to it does not jog.
    let near =
        heads.clone().map(|head| cards[head].frame.x).find(|x| (x - sum / count).abs() < DROP);
    cards[ROOT] = WIDE.at(near.unwrap_or(sum / count), 0.0);
    for head in heads {
        cards[head].edge = fan(cards[ROOT].frame, cards[head].frame);
    }
}

/// Stacks a node and its sequels from `top` down. Returns the right edge of the stack.
fn place_column(chart: &Chart, node: usize, left: f32, top: &mut f32, cards: &mut [Card]) -> f32 {
    cards[node] = WIDE.at(left, *top);
    let frame = cards[node].frame;
    *top = frame.bottom() + STACK;
    let rail = left + INDENT / 3.0;
    chart.children(node).fold(frame.right(), |right, child| {
        let reach = place_column(chart, child, left + INDENT, top, cards);
        let Rect { x, .. } = cards[child].frame;
        let y = cards[child].frame.centre().y;
        cards[child].edge =
            vec![Point { x: rail, y: frame.bottom() }, Point { x: rail, y }, Point { x, y }];
        right.max(reach)
    })
}

/// Down from the parent, across, and down to the child.
fn fan(parent: Rect, child: Rect) -> Vec<Point> {
    let (from, to, y) = (parent.centre().x, child.centre().x, child.y - DROP / 2.0);
    [(from, parent.bottom()), (from, y), (to, y), (to, child.y)].map(|(x, y)| Point { x, y }).into()
}

impl Shape {
    fn at(&self, left: f32, top: f32) -> Card {
        let part =
            |[x, y, width, height]: [f32; 4]| Rect { x: left + x, y: top + y, width, height };
        Card {
            frame: part([0.0, 0.0, self.size.0, self.size.1]),
            board: part(self.board),
            heading: part(self.heading),
            address: part(self.address),
            byte: part(self.byte),
            note: part(self.note),
            shared: part(self.shared),
            edge: Vec::new(),
        }
    }
}

impl Card {
    fn shift(&mut self, right: f32, down: f32) {
        let Self { frame, board, heading, address, byte, note, shared, edge } = self;
        let rects = [frame, board, heading, address, byte, note, shared];
        let corners = rects.into_iter().map(|rect| (&mut rect.x, &mut rect.y));
        for (x, y) in corners.chain(edge.iter_mut().map(|point| (&mut point.x, &mut point.y))) {
            *x += right;
            *y += down;
        }
    }
}
