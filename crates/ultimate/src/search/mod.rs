//! The `search` player: iterative deepening that can be paused and resumed.

mod features;
mod limits;
mod memory;
mod network;
mod node;
mod score;
mod walk;

use std::{cmp::Reverse, fmt, time::Duration};

use game::Value;
use web_time::Instant;

pub use self::{
    limits::{Level, Limits},
    score::Score,
};
use self::{score::Finding, walk::Walk};
use crate::{Move, Position};

/// The nodes between looks at the clock: some tens of microseconds.
const CLOCK_NODES: u64 = 512;

/// A move, its worth, and the play that the search expects to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    moves: Vec<Move>,
    score: Score,
}

impl Line {
    /// The move itself.
    pub fn first(&self) -> Move {
        self.moves[0]
    }

    /// The move, then the expected replies. They are legal, but may stop short of a proven end.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The worth of the move to the player who makes it.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether searching to this depth could add nothing. A win that is longer than the depth
    /// may yet be shortened.
    fn is_settled(&self, depth: u8) -> bool {
        match self.score.proven() {
            Some(Value::Win(discs) | Value::Loss(discs)) => discs < depth,
            proven => proven.is_some(),
        }
    }
}

/// A search of one position. It needs no thread: give it a little work at a time with
/// [`advance`](Self::advance), or all at once with [`finish`](Self::finish).
///
/// How the work is divided makes no difference to the result.
pub struct Search {
    position: Position,
    limits: Limits,
    walk: Walk,
    /// In an analysis each line gets a pass of its own. Otherwise there is one line.
    analysis: bool,
    /// Best first.
    lines: Vec<Line>,
    /// In an analysis, the moves still to be searched at this depth. The last is in hand.
    queue: Vec<Move>,
    /// The last depth that was completed.
    depth: u8,
    elapsed: Duration,
    finished: bool,
}

impl Search {
    /// A search for the best move, or `None` if the game is over.
    pub fn new(position: Position, limits: Limits) -> Option<Self> {
        Self::start(position, limits, false)
    }

    /// A search that scores every legal move, or `None` if the game is over. For the same work it
    /// sees less far than [`new`](Self::new).
    pub fn analysis(position: Position, limits: Limits) -> Option<Self> {
        Self::start(position, limits, true)
    }

    /// Looks at about `nodes` more positions, and tells whether the search has now finished.
    pub fn advance(&mut self, nodes: u64) -> bool {
        let (started, earlier) = (Instant::now(), self.elapsed);
        let pause = self.walk.nodes.saturating_add(nodes);
        let limit = self.limits.nodes.unwrap_or(u64::MAX);
        while !self.finished && self.walk.nodes < pause {
            self.work(pause.min(limit).min(self.walk.nodes + CLOCK_NODES));
            self.elapsed = earlier + started.elapsed();
            let late = self.limits.time.is_some_and(|time| self.elapsed >= time);
            if !self.finished && (late || self.walk.nodes >= limit) {
                self.finished = true;
                if let Some(finding) = self.walk.overtaker().filter(|_| !self.analysis) {
                    self.record(self.walk.expected_play(), finding);
                }
            }
        }
        self.finished
    }

    /// Searches until a limit is reached or the result is proven, and gives the best move.
    pub fn finish(&mut self) -> &Line {
        self.advance(u64::MAX);
        self.best()
    }

    /// Whether a limit has been reached or there is nothing left to prove.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The best move so far.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// In an analysis, every legal move, best first. Otherwise the best move alone.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The position being searched.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves ahead the last complete pass followed the promising lines.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// How many positions have been looked at.
    pub fn nodes(&self) -> u64 {
        self.walk.nodes
    }

    /// The time spent thinking.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    fn start(position: Position, limits: Limits, analysis: bool) -> Option<Self> {
        if position.ending().is_some() {
            return None;
        }
        let started = Instant::now();
        let mut search = Self {
            position,
            limits,
            walk: Walk::new(&limits),
            analysis,
            lines: Vec::new(),
            queue: Vec::new(),
            depth: 0,
            elapsed: Duration::ZERO,
            finished: false,
        };
        if analysis {
            // A move that ends the game leaves nothing to search.
            for next in position.moves() {
                let after = position.with(next);
                match node::decided(&after, 1).filter(|_| after.ending().is_some()) {
                    Some(finding) => search.record(vec![next], finding.reversed()),
                    None => search.queue.push(next),
                }
            }
            // Its first pass looks at each move and the reply.
            search.depth = 1;
        }
        search.begin_pass();
        let first = search.depth;
        while !search.finished && search.depth == first {
            search.work(u64::MAX);
        }
        search.elapsed = started.elapsed();
        Some(search)
    }

    /// Goes on with the pass in hand until the node count reaches `pause` or the pass ends.
    fn work(&mut self, pause: u64) {
        let Some(finding) = self.walk.run(pause) else { return };
        let play = self.walk.expected_play();
        match self.queue.pop() {
            Some(next) => self.record([vec![next], play].concat(), finding.reversed().delayed(1)),
            None => self.record(play, finding),
        }
        if self.queue.is_empty() {
            self.depth += 1;
            let mut open = self.lines.iter().filter(|line| self.is_open(line));
            if self.analysis {
                self.queue = open.rev().map(Line::first).collect();
            } else {
                self.finished = open.next().is_none();
            }
        }
        self.begin_pass();
    }

    fn is_open(&self, line: &Line) -> bool {
        !line.is_settled(self.depth) && self.position.with(line.first()).ending().is_none()
    }

    fn begin_pass(&mut self) {
        self.finished |= self.analysis && self.queue.is_empty();
        self.finished |= self.depth >= self.limits.depth && self.covers_every_move();
        match self.queue.last() {
            _ if self.finished => {}
            Some(&next) => self.walk.begin(self.position.with(next), self.depth),
            None => self.walk.begin(self.position, self.depth + 1),
        }
    }

    fn covers_every_move(&self) -> bool {
        self.lines.len() == if self.analysis { self.position.moves().count() } else { 1 }
    }

    fn record(&mut self, moves: Vec<Move>, finding: Finding) {
        let (next, line) = (moves[0], Line { moves, score: Score::new(finding) });
        match self.lines.iter_mut().find(|old| !self.analysis || old.first() == next) {
            // A deeper pass may miss a proof that has since dropped out of the table.
            Some(old) if old.score.proven().is_some() && line.score.proven().is_none() => {}
            Some(old) => *old = line,
            None => self.lines.push(line),
        }
        self.lines.sort_by_key(|line| Reverse(line.score));
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("depth", &self.depth)
            .field("nodes", &self.nodes())
            .field("lines", &self.lines)
            .finish_non_exhaustive()
    }
}
