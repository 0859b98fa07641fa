//! Reply charts: the table drawn as trees of boards, one for each way that a game can begin.
//!
//! With the human first there is a chart for each first two moves, named as the article names
//! them: `X7,4`. With the machine first there is one for each answer to each of its openings: `O5,X1`.
//! An opening that stalls has no second move, and gets one chart named `X7` or `O`.
//!
//! ```
//! use game::Player;
//! use table::{Strategy, chart::Charts};
//!
//! let charts = Charts::of_table(&Strategy::Classic.table());
//! assert_eq!(charts.find("X7,4")?.replies().count(), 9);
//! assert_eq!(charts.tally(Player::Human).distinct, 285);
//! # Ok::<(), strings::ParseError>(())
//! ```

mod index;
mod layout;
mod svg;

use std::{collections::HashMap, fmt};

use game::{Player, Position, Tile, Tiles};
use itertools::Itertools;
pub use layout::{Card, Layout};

use strings::{ParseError, count, counts, either};

use crate::{Entry, Table, grade::Flaw, legal};

/// Looks a position up. `None` means that the board never asks about it.
type LookUp<'a> = &'a dyn Fn(Position) -> Option<Entry>;

/// How a path through a chart ends, for the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// The reply completes a line.
    Win,
    /// The reply fills the board, or leaves X one last tile that does not win.
    Draw,
    /// X has completed a line.
    Loss,
    /// The byte names no free tile.
    Stall,
}

impl Ending {
    /// The words on a card.
    pub fn label(self) -> &'static str {
        match self {
            Self::Win => "O wins",
            Self::Draw => "draw",
            Self::Loss => "X wins",
            Self::Stall => "stall",
        }
    }
}

/// One lookup in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply {
    /// The address in the chip.
    pub address: u32,
    /// The byte there.
    pub byte: u8,
    /// The tile that it names, free or not.
    pub tile: Option<Tile>,
    /// What is wrong with it, if it is to blame.
    pub flaw: Option<Flaw>,
    /// Whether another chart holds it too. Openings are never marked.
    pub shared: bool,
}

/// One board of a chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The node that it follows, as an index into [`Chart::nodes`].
    pub parent: Option<usize>,
    /// The human's tiles that lead here.
    pub moves: Vec<Tile>,
    /// The board after them, before the reply.
    pub position: Position,
    /// The lookup. There is none once X has won, nor for an opening that a wheel gave.
    pub reply: Option<Reply>,
    /// How the game ends, if it ends here.
    pub ending: Option<Ending>,
}

impl Node {
    /// The board once the reply, if it is legal, has been played.
    pub fn played(&self) -> Position {
        let tile = legal(self.position, self.reply.and_then(|reply| reply.tile));
        tile.map_or(self.position, |tile| self.position.with(Player::Machine, tile))
    }

    /// What is wrong with the reply, if it is to blame.
    pub fn flaw(&self) -> Option<Flaw> {
        self.reply?.flaw
    }

    /// The words for the card's note: the flaw if the reply has one, or else the ending.
    pub fn note(&self) -> Option<&'static str> {
        match self.flaw() {
            Some(Flaw::Loss) => Some("blunder"),
            Some(Flaw::MissedWin) => Some("missed"),
            None if self.reply.is_none() && self.parent.is_none() => Some("wheel"),
            Some(Flaw::Stall) | None => self.ending.map(Ending::label),
        }
    }
}

/// Every game that begins in one way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    /// Its name, such as `X7,4` or `O5,X1`.
    pub name: String,
    /// How many addresses it adds to those of the charts before it.
    pub fresh: usize,
    nodes: Vec<Node>,
}

impl Chart {
    /// Who starts.
    pub fn first(&self) -> Player {
        if self.nodes[0].moves.is_empty() { Player::Machine } else { Player::Human }
    }

    /// The tile on which a wheel opens its games, if one does.
    pub fn opening(&self) -> Option<Tile> {
        self.nodes[0].position.discs(Player::Machine).iter().next()
    }

    /// The human's tiles that select this chart.
    pub fn moves(&self) -> &[Tile] {
        &self.nodes.get(1).unwrap_or(&self.nodes[0]).moves
    }

    /// The boards, each followed by all that can come of it. The first is the machine's opening
    /// reply, which is shown for context and is not one of the chart's own.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The indices of the nodes that follow one node.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        (node..self.nodes.len()).filter(move |&index| self.nodes[index].parent == Some(node))
    }

    /// The chart's own replies: all but the opening.
    pub fn replies(&self) -> impl Iterator<Item = Reply> {
        let answered = self.nodes[1..].iter().filter(|node| node.ending != Some(Ending::Stall));
        answered.filter_map(|node| node.reply)
    }

    /// How many of its games end in one way.
    pub fn games(&self, ending: Ending) -> usize {
        self.nodes.iter().filter(|node| node.ending == Some(ending)).count()
    }

    /// Whether any reply in it, the opening included, is to blame for something.
    pub fn is_flawed(&self) -> bool {
        self.nodes.iter().any(|node| node.flaw().is_some())
    }

    /// Its counts in a line: `9 replies: 6 wins and 1 draw for the machine`.
    pub fn summary(&self) -> String {
        let games = counts(&[
            (self.games(Ending::Win), "win", "wins"),
            (self.games(Ending::Draw), "draw", "draws"),
            (self.games(Ending::Loss), "loss", "losses"),
            (self.games(Ending::Stall), "stall", "stalls"),
        ]);
        let replies = count(self.replies().count(), "reply", "replies");
        format!("{replies}: {games} for the machine")
    }
}

/// How the replies of one side's charts reduce to bytes. It displays as two sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// How many charts there are.
    pub charts: usize,
    /// Their replies, counted each time that they appear.
    pub replies: usize,
    /// The different addresses among those.
    pub distinct: usize,
    /// The addresses of the opening replies, which come before any chart.
    pub openings: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (replies, charts) =
            (count(self.replies, "reply", "replies"), count(self.charts, "chart", "charts"));
        write!(f, "{replies} in {charts}, or {} without duplicates. ", self.distinct)?;
        match self.openings {
            0 => write!(f, "The wheel's openings take no address."),
            openings => write!(
                f,
                "With {}, play uses {}.",
                count(openings, "opening", "openings"),
                count(self.distinct + openings, "address", "addresses")
            ),
        }
    }
}

/// All the charts of one image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Charts(Vec<Chart>);

impl Charts {
    /// Draws a table with the published addresses and bytes: the discs, and the tile's number.
    pub fn of_table(table: &Table) -> Self {
        Self::of(Tiles::NONE, &|position| {
            let tile = table.get(position);
            Some(Entry {
                address: position.address().value(),
                byte: tile.map_or(0xFF, Tile::number),
                tile,
            })
        })
    }

    /// Draws whatever a board finds in its chip.
    pub fn of(wheel: Tiles, look_up: LookUp<'_>) -> Self {
        let after = |player, tile| Position::EMPTY.with(player, tile);
        let human_first =
            Tile::all().map(|tile| node(look_up, None, vec![tile], after(Player::Human, tile)));
        let has_opening = wheel.is_empty() && look_up(Position::EMPTY).is_some();
        let stored = has_opening.then(|| node(look_up, None, Vec::new(), Position::EMPTY));
        let spun = wheel.iter().map(|tile| Node {
            parent: None,
            moves: Vec::new(),
            position: after(Player::Machine, tile),
            reply: None,
            ending: None,
        });
        let openings = human_first.chain(stored).chain(spun);
        let mut charts: Vec<Chart> =
            openings.flat_map(|opening| charts_after(look_up, &opening)).collect();
        let mut holders = HashMap::<u32, usize>::new();
        for chart in &mut charts {
            let known = holders.len();
            for address in chart.replies().map(|reply| reply.address).unique() {
                *holders.entry(address).or_default() += 1;
            }
            chart.fresh = holders.len() - known;
        }
        for node in charts.iter_mut().flat_map(|chart| &mut chart.nodes[1..]) {
            if let Some(reply) = &mut node.reply {
                reply.shared = holders.get(&reply.address).is_some_and(|&charts| charts > 1);
            }
        }
        Self(charts)
    }

    /// The human-first charts in order of their moves, and then the machine-first ones.
    pub fn all(&self) -> &[Chart] {
        &self.0
    }

    /// The chart that a game is in, once it has gone far enough to be in only one.
    pub fn of_game(&self, first: Player, opening: Option<Tile>, moves: &[Tile]) -> Option<&Chart> {
        self.side(first)
            .find(|chart| chart.opening() == opening && moves.starts_with(chart.moves()))
    }

    /// The charts that hold the reply at an address.
    pub fn holding(&self, address: u32) -> impl Iterator<Item = &Chart> {
        self.0.iter().filter(move |chart| chart.replies().any(|reply| reply.address == address))
    }

    /// The chart with a name, typed as `X7,4`, `7,4`, `7 4`, `O5,X1` or `O,X1`.
    pub fn find(&self, name: &str) -> Result<&Chart, ParseError> {
        let refuse =
            |names: String| ParseError::new(name, format!("a chart of this image: use {names}"));
        let example = |first| Some(format!("{} ({first} first)", self.side(first).next()?.name));
        let malformed = || {
            let names = Player::BOTH.into_iter().filter_map(example);
            refuse(format!("a name like {}", either(names)))
        };
        let (first, opening, moves) = match name.trim().strip_prefix(['O', 'o']) {
            Some(rest) => {
                let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
                (Player::Machine, &rest[..digits], &rest[digits..])
            }
            None => (Player::Human, "", name),
        };
        let moves = Tile::parse_list(moves).map_err(|_| malformed())?;
        let longest = if first == Player::Human { 2 } else { 1 };
        if moves.len() > longest
            || example(first).is_none()
            || (first == Player::Human && moves.is_empty())
        {
            return Err(malformed());
        }
        let opens_so = |chart: &&Chart| chart.name == "O" || chart.name[1..].starts_with(opening);
        let mut found =
            self.side(first).filter(opens_so).filter(|chart| moves.starts_with(chart.moves()));
        found.next().filter(|_| found.next().is_none()).ok_or_else(|| {
            let near = |chart: &&Chart| match (first, chart.opening()) {
                (Player::Human, _) => chart.moves()[0] == moves[0],
                (_, Some(_)) if opening.is_empty() => chart.moves() == moves,
                (_, tile) => tile.is_none() || opens_so(chart),
            };
            let near: Vec<_> = self.side(first).filter(near).map(|chart| &chart.name).collect();
            if near.is_empty() { malformed() } else { refuse(either(near)) }
        })
    }

    /// Counts one side's charts.
    pub fn tally(&self, first: Player) -> Tally {
        let stored = self.side(first).filter(|chart| chart.opening().is_none());
        let openings = stored.map(|chart| chart.nodes[0].position.address());
        Tally {
            charts: self.side(first).count(),
            replies: self.side(first).map(|chart| chart.replies().count()).sum(),
            distinct: self.side(first).map(|chart| chart.fresh).sum(),
            openings: openings.unique().count(),
        }
    }

    /// The charts in which one side starts.
    pub fn side(&self, first: Player) -> impl Iterator<Item = &Chart> {
        self.0.iter().filter(move |chart| chart.first() == first)
    }
}

/// The charts that begin with the machine's first move.
fn charts_after(look_up: LookUp<'_>, opening: &Node) -> Vec<Chart> {
    let played = opening.played();
    let (stem, disc) = match (opening.moves.first(), played.discs(Player::Machine).iter().next()) {
        (Some(tile), _) => (format!("X{tile}"), ""),
        (None, Some(tile)) => (format!("O{tile}"), "X"),
        (None, None) => ("O".to_owned(), "X"),
    };
    if opening.ending.is_some() {
        return vec![Chart { name: stem, nodes: vec![opening.clone()], fresh: 0 }];
    }
    let chart = |tile| {
        let mut nodes = vec![opening.clone()];
        grow(look_up, &mut nodes, 0, tile);
        Chart { name: format!("{stem},{disc}{tile}"), nodes, fresh: 0 }
    };
    played.free().iter().map(chart).collect()
}

/// Adds the node that the human's tile leads to, and all that follow it.
fn grow(look_up: LookUp<'_>, nodes: &mut Vec<Node>, parent: usize, tile: Tile) {
    let moves = [&nodes[parent].moves[..], &[tile]].concat();
    let child =
        node(look_up, Some(parent), moves, nodes[parent].played().with(Player::Human, tile));
    let (index, free, over) = (nodes.len(), child.played().free(), child.ending.is_some());
    nodes.push(child);
    if !over {
        free.iter().for_each(|tile| grow(look_up, nodes, index, tile));
    }
}

fn node(look_up: LookUp<'_>, parent: Option<usize>, moves: Vec<Tile>, position: Position) -> Node {
    let mut node = Node { parent, moves, position, reply: None, ending: Some(Ending::Loss) };
    // A last X that only draws gets no node, so a game that is over here is one that X has won.
    if let Some(Entry { address, byte, tile }) =
        look_up(position).filter(|_| position.ending().is_none())
    {
        let flaw = Flaw::of(position, tile);
        node.reply = Some(Reply { address, byte, tile, flaw, shared: false });
        let played = node.played();
        let nothing_left = played.free().len() <= 1 && played.threats(Player::Human).is_empty();
        node.ending = match played.ending() {
            _ if flaw == Some(Flaw::Stall) => Some(Ending::Stall),
            Some(game::Ending::Won(_)) => Some(Ending::Win),
            _ => nothing_left.then_some(Ending::Draw),
        };
    }
    node
}
