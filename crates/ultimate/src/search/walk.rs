//! One alpha-beta pass over the game tree, with its own stack so that it can pause at any node.
//!
//! This is principal variation search, failing soft. Reductions and pruning only ever put an
//! estimate in place of a search, and an estimate proves nothing, so they cannot make a proof wrong.

use super::{
    Limits,
    memory::{self, Entry, Memory},
    network::{NETWORK, Network},
    node::{self, Node},
    score::{Finding, WIN, is_decisive},
};
use crate::{
    Move, Position,
    lines::{bits, threats},
    random::mix,
};

/// Up to this depth, a position whose estimate beats beta by `MARGIN` a move is not searched.
const PRUNING_DEPTH: i32 = 4;
const MARGIN: i32 = 50;
/// From this depth, moves are ordered by the estimates of the positions that they give.
const ORDERING_DEPTH: i32 = 2;
/// A move is searched one move less deep for each of these by which it trails the favourite.
const GAP: i32 = 64;

/// How the move in hand is being searched. Each step is taken only if the move beats alpha.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Reduced,
    NullWindow,
    FullWindow,
}

/// What a recursive search would keep in its local variables.
#[derive(Clone)]
struct Frame {
    node: Node,
    key: u64,
    depth: i32,
    /// Alpha on entry.
    floor: i32,
    alpha: i32,
    beta: i32,
    /// The flags known on entry.
    known: Finding,
    /// The best points so far. `cannot_win` covers only the moves tried.
    found: Finding,
    best: Move,
    /// `best` and the replies to it. It stays empty under a null window.
    line: Vec<Move>,
    /// Each legal move with its promise. Those before `tried` are done with.
    moves: [(Move, i16); 81],
    count: usize,
    tried: usize,
    /// The table's move goes first, and the rest are weighed only if it fails to cut off.
    remembered: bool,
    /// The promise of the most promising move.
    favourite: i32,
    step: Step,
}

pub(super) struct Walk {
    network: &'static Network,
    memory: Memory,
    stack: Vec<Frame>,
    /// The frames in use, which is also the ply of the next position to be entered.
    height: usize,
    /// The finding for the position after the top frame's move in hand, not yet taken in.
    returned: Option<Finding>,
    /// How often each side's moves have lately cut off.
    history: [[i16; Move::CODES]; 2],
    blur: i32,
    seed: u64,
    pub(super) nodes: u64,
}

impl Walk {
    pub(super) fn new(limits: &Limits) -> Self {
        let (network, none) = (&*NETWORK, Move::at(0, 0));
        let blank = Frame {
            node: Node::new(Position::START, network),
            key: 0,
            depth: 0,
            floor: 0,
            alpha: 0,
            beta: 0,
            known: Finding::default(),
            found: Finding::default(),
            best: none,
            line: Vec::new(),
            moves: [(none, 0); 81],
            count: 0,
            tried: 0,
            remembered: false,
            favourite: 0,
            step: Step::FullWindow,
        };
        Self {
            network,
            memory: Memory::for_nodes(limits.expected_nodes()),
            stack: vec![blank; 82],
            height: 0,
            returned: None,
            history: [[0; Move::CODES]; 2],
            blur: limits.blur,
            seed: mix(limits.seed),
            nodes: 0,
        }
    }

    /// Begins a pass over an unfinished position.
    pub(super) fn begin(&mut self, root: Position, depth: u8) {
        let key = memory::key(&root);
        (self.height, self.returned) = (0, None);
        self.stack[0].node = Node::new(root, self.network);
        self.stack[0].line.clear();
        let remembered = self.memory.get(key).map(|entry| entry.best);
        self.push(key, depth.into(), (-WIN, WIN), Finding::default(), remembered);
    }

    /// Goes on until the pass ends, giving its finding, or until `nodes` reaches `pause`.
    pub(super) fn run(&mut self, pause: u64) -> Option<Finding> {
        let mut returned = self.returned;
        while self.height > 0 && self.nodes < pause {
            returned = match returned {
                Some(finding) => self.take_in(finding.reversed()),
                None => self.try_next_move(),
            };
        }
        self.returned = returned;
        returned.filter(|_| self.height == 0)
    }

    /// In a paused pass, the finding of a move that has overtaken the first one tried.
    pub(super) fn overtaker(&self) -> Option<Finding> {
        let root = &self.stack[0];
        // Untried moves may yet be better, so this can prove a win but nothing less.
        let lost = root.found.points < 0 && is_decisive(root.found.points);
        (self.height > 0 && !lost && root.best != root.moves[0].0)
            .then_some(Finding { cannot_win: false, ..root.found })
    }

    /// The pass's best move so far and the play expected after it. Where the pass stopped short
    /// because the table knew the answer, the table carries on.
    pub(super) fn expected_play(&self) -> Vec<Move> {
        let mut line = self.stack[0].line.clone();
        let mut position = line.iter().fold(self.stack[0].node.position, |p, &next| p.with(next));
        line.extend(std::iter::from_fn(|| {
            // An entry that failed low with nothing proven holds only the first move tried.
            let trusted = |entry: &Entry| entry.at_least || entry.finding.cannot_win;
            let remembered = || Some(self.memory.get(memory::key(&position)).filter(trusted)?.best);
            let next = node::winning_move(&position).or_else(remembered)?;
            position = position.play(next).ok()?;
            Some(next)
        }));
        line
    }

    /// Opens a frame on the node that is already in place above the top of the stack.
    fn push(
        &mut self,
        key: u64,
        depth: i32,
        (alpha, beta): (i32, i32),
        known: Finding,
        remembered: Option<Move>,
    ) {
        let frame = &mut self.stack[self.height];
        self.height += 1;
        (frame.count, frame.tried, frame.remembered) = (0, 0, false);
        for board in bits(frame.node.position.playable) {
            for cell in bits(frame.node.position.free(board)) {
                frame.moves[frame.count].0 = Move::at(board, cell);
                if remembered == Some(Move::at(board, cell)) {
                    frame.moves.swap(0, frame.count);
                    frame.remembered = true;
                }
                frame.count += 1;
            }
        }
        (frame.key, frame.depth, frame.known) = (key, depth, known);
        (frame.floor, frame.alpha, frame.beta) = (alpha, alpha, beta);
        frame.found = Finding { points: -WIN, cannot_lose: false, cannot_win: true };
        frame.best = frame.moves[0].0;
    }

    /// Gives each untried move of the top frame its promise.
    fn weigh_moves(&mut self) {
        let frame = &mut self.stack[self.height - 1];
        let (node, side) = (&frame.node, frame.node.position.side());
        let position = &node.position;
        frame.favourite = -WIN;
        for (next, promise) in &mut frame.moves[frame.tried..frame.count] {
            let (board, cell) = (next.board_index(), next.cell_index());
            let points = if frame.depth >= ORDERING_DEPTH {
                self.nodes += 1;
                let after = position.with(*next);
                -node::decided(&after, self.height).map_or_else(
                    || {
                        let sums = node.sums_in(&after, board, side ^ 1, self.network);
                        self.network.estimate(&sums, &after)
                    },
                    |finding| finding.points,
                )
            } else {
                let wins_board = threats(position.discs[side][board], 0) >> cell & 1;
                let frees_opponent = position.closed >> cell & 1;
                i32::from(self.history[side][usize::from(next.code())])
                    + 1024 * (i32::from(wins_board) - i32::from(frees_opponent))
            };
            *promise = points as i16;
            frame.favourite = frame.favourite.max(points);
        }
    }

    fn try_next_move(&mut self) -> Option<Finding> {
        let frame = &self.stack[self.height - 1];
        if frame.tried == usize::from(frame.remembered) {
            self.weigh_moves();
        }
        let frame = &mut self.stack[self.height - 1];
        if frame.tried > 0 || !frame.remembered {
            let untried = frame.tried..frame.count;
            let pick = untried.max_by_key(|&i| frame.moves[i].1).unwrap_or(frame.tried);
            frame.moves.swap(frame.tried, pick);
        }
        let reduction = frame.reduction();
        frame.step = match reduction {
            _ if frame.tried == 0 || frame.depth <= 1 => Step::FullWindow,
            0 => Step::NullWindow,
            _ => Step::Reduced,
        };
        self.enter(reduction)
    }

    /// Plays the top frame's move in hand. Either the new position is settled at once, or it gets
    /// a frame.
    fn enter(&mut self, reduction: i32) -> Option<Finding> {
        self.nodes += 1;
        let ply = self.height;
        let (below, above) = self.stack.split_at_mut(ply);
        let (parent, child) = (&below[ply - 1], &mut above[0]);
        child.line.clear();
        let next = parent.moves[parent.tried].0;
        let (position, board) = (parent.node.position.with(next), next.board_index());
        if let Some(finding) = node::decided(&position, ply) {
            return Some(finding);
        }

        // A forced move costs no depth.
        let depth = parent.depth - i32::from(parent.count > 1) - reduction;
        let beta = -parent.alpha;
        let alpha = if parent.step == Step::FullWindow { -parent.beta } else { beta - 1 };
        let hopes = parent.node.hopes_in(&position, board);
        let mut known = node::prospects(&position, hopes);
        let (mut key, mut entry) = (0, None);
        if depth > 0 || self.blur > 0 {
            key = memory::key(&position);
            entry = self.memory.get(key);
        }
        if let Some(entry) = entry {
            known.cannot_lose |= entry.finding.cannot_lose;
            known.cannot_win |= entry.finding.cannot_win;
            let points = entry.finding.delayed(ply as i32).points;
            let cuts = (entry.at_least && points >= beta) || (entry.at_most && points <= alpha);
            let proven = is_decisive(points) && (points > 0) == (points >= beta);
            if cuts && (proven || (i32::from(entry.depth) >= depth && alpha + 1 == beta)) {
                return Some(known.with_points(points));
            }
        }
        if (known.cannot_lose && (known.cannot_win || beta <= 0))
            || (known.cannot_win && alpha >= 0)
        {
            return Some(known);
        }
        // Nothing found from here can beat a quicker win that is already in hand.
        let (quickest_win, quickest_loss) = (WIN - ply as i32 - 3, ply as i32 + 2 - WIN);
        if alpha >= quickest_win || beta <= quickest_loss {
            return Some(known.with_points(if beta > 0 { quickest_win } else { quickest_loss }));
        }

        let side = position.side();
        let sums = parent.node.sums_in(&position, board, side, self.network);
        let prunable = depth <= PRUNING_DEPTH && alpha + 1 == beta && !is_decisive(beta);
        if depth <= 0 || prunable {
            let mut estimate = self.network.estimate(&sums, &position);
            if self.blur > 0 {
                estimate += (mix(key ^ self.seed) % (2 * self.blur as u64 + 1)) as i32 - self.blur;
            }
            let finding = known.with_points(estimate);
            if depth <= 0 || finding.points - MARGIN * depth >= beta {
                return Some(finding);
            }
        }
        child.node.sums[side] = sums;
        child.node.sums[side ^ 1] = parent.node.sums_in(&position, board, side ^ 1, self.network);
        (child.node.position, child.node.hopes) = (position, hopes);
        self.push(key, depth, (alpha, beta), known, entry.map(|entry| entry.best));
        None
    }

    /// Takes in the finding for the top frame's move in hand, as its mover sees it.
    fn take_in(&mut self, finding: Finding) -> Option<Finding> {
        let (below, above) = self.stack.split_at_mut(self.height);
        let frame = &mut below[self.height - 1];
        if finding.points > frame.alpha {
            if frame.step == Step::Reduced {
                frame.step = Step::NullWindow;
                return self.enter(0);
            }
            if frame.step == Step::NullWindow && finding.points < frame.beta {
                frame.step = Step::FullWindow;
                return self.enter(0);
            }
        }
        let found = &mut frame.found;
        // Between equals a proof wins, so that a proven draw comes with a move that holds it.
        if (finding.points, finding.cannot_lose) > (found.points, found.cannot_lose) {
            found.points = finding.points;
            if finding.points > frame.floor {
                frame.best = frame.moves[frame.tried].0;
                if frame.beta > frame.floor + 1 {
                    frame.line.clear();
                    frame.line.push(frame.best);
                    frame.line.extend(&above[0].line);
                }
            }
        }
        found.cannot_lose |= finding.cannot_lose;
        found.cannot_win &= finding.cannot_win;
        frame.alpha = frame.alpha.max(finding.points);
        frame.tried += 1;
        (frame.alpha >= frame.beta || frame.tried == frame.count).then(|| self.pop())
    }

    fn pop(&mut self) -> Finding {
        self.height -= 1;
        let frame = &self.stack[self.height];
        let Frame { known, found, .. } = *frame;
        let flags = Finding {
            points: 0,
            cannot_lose: known.cannot_lose || found.cannot_lose,
            cannot_win: known.cannot_win || (found.cannot_win && frame.tried == frame.count),
        };
        let finding = flags.with_points(found.points);
        if finding.points >= frame.beta {
            let history = &mut self.history[frame.node.position.side()];
            for &(tried, _) in &frame.moves[..frame.tried] {
                let count = &mut history[usize::from(tried.code())];
                *count += (if tried == frame.best { 1024 } else { -1024 } - *count) / 16;
            }
        }
        let entry = Entry {
            finding: finding.delayed(-(self.height as i32)),
            best: frame.best,
            depth: frame.depth as u8,
            at_least: finding.points > frame.floor,
            at_most: finding.points < frame.beta,
        };
        self.memory.put(frame.key, entry);
        finding
    }
}

impl Frame {
    /// How much less deeply to search the move in hand at first.
    fn reduction(&self) -> i32 {
        if self.tried == 0 || self.depth < ORDERING_DEPTH {
            return 0;
        }
        let gap = self.favourite - i32::from(self.moves[self.tried].1);
        let lateness = (self.tried.ilog2() + 1) * self.depth.ilog2() / 4;
        (lateness as i32 + gap / GAP).min(self.depth / 2).min(6)
    }
}
