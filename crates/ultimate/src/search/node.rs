//! A position as the search holds it, and what the rules alone say about it.

use super::{
    network::{Network, Sums},
    score::Finding,
};
use crate::{
    Move, Position,
    lines::{bits, has_line, threats},
};

/// A position, with what would be slow to work out afresh at every move.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    /// The boards that each side has won or could still win.
    pub(super) hopes: [u16; 2],
    /// The evaluation's sums as each side sees the position.
    pub(super) sums: [Sums; 2],
}

impl Node {
    pub(super) fn new(position: Position, network: &Network) -> Self {
        let hopes = [0, 1].map(|side| {
            (0..9).filter(|&board| has_hope(&position, side, board)).map(|board| 1 << board).sum()
        });
        Self { position, hopes, sums: [0, 1].map(|side| network.sums(&position, side)) }
    }

    /// The hopes that are left once the mover has played in `board`, giving `after`.
    pub(super) fn hopes_in(&self, after: &Position, board: usize) -> [u16; 2] {
        let (mut hopes, side) = (self.hopes, after.side());
        hopes[side] &= !(u16::from(!has_hope(after, side, board)) << board);
        hopes
    }

    /// The sums of `side` once the mover has played in `board`, giving `after`.
    #[inline(always)]
    pub(super) fn sums_in(
        &self,
        after: &Position,
        board: usize,
        side: usize,
        network: &Network,
    ) -> Sums {
        network.corrected(&self.sums[side], [&self.position, after], side, board)
    }
}

fn has_hope(position: &Position, side: usize, board: usize) -> bool {
    let other = position.discs[side ^ 1][board];
    !has_line(other) && has_line(!other)
}

/// The flags that follow from a side having no line of boards left to hope for.
pub(super) fn prospects(position: &Position, hopes: [u16; 2]) -> Finding {
    let side = position.side();
    Finding {
        points: 0,
        cannot_lose: !has_line(hopes[side ^ 1]),
        cannot_win: !has_line(hopes[side]),
    }
}

/// A move that wins the whole game at once.
#[inline]
pub(super) fn winning_move(position: &Position) -> Option<Move> {
    let side = position.side();
    bits(threats(position.won[side], 0) & position.playable).find_map(|board| {
        let cells = threats(position.discs[side][board], position.discs[side ^ 1][board]);
        bits(cells).next().map(|cell| Move::at(board, cell))
    })
}

/// The result for the mover, if the game is over or will be in one move. `ply` is the number of
/// discs played since the root.
#[inline]
pub(super) fn decided(position: &Position, ply: usize) -> Option<Finding> {
    if position.playable != 0 {
        winning_move(position).map(|_| Finding::win(ply + 1))
    } else if has_line(position.won[position.side() ^ 1]) {
        Some(Finding::win(ply).reversed())
    } else {
        Some(Finding::DRAW)
    }
}
