//! The rules.

use game::{Ending, Player, Tile, Tiles};

use crate::{
    IllegalMove, Move,
    lines::{ALL, bits, has_line},
};

/// The 81 cells, whose turn it is and where they may play.
///
/// The sides are named as in the small game, whoever is playing them: [`Player::Human`] is X and
/// starts, and [`Player::Machine`] is O.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// By side (X is 0), then by board.
    pub(crate) discs: [[u16; 9]; 2],
    /// The boards that each side has won.
    pub(crate) won: [u16; 2],
    /// The boards that are won or full.
    pub(crate) closed: u16,
    /// The boards that the mover may play in: none once the game is over.
    pub(crate) playable: u16,
    x_to_move: bool,
}

impl Default for Position {
    fn default() -> Self {
        Self::START
    }
}

impl Position {
    /// No discs, with X to play anywhere.
    pub const START: Self =
        Self { discs: [[0; 9]; 2], won: [0; 2], closed: 0, playable: ALL, x_to_move: true };

    /// The position after these moves from the start.
    pub fn after(moves: &[Move]) -> Result<Self, IllegalMove> {
        moves.iter().try_fold(Self::START, |position, &next| position.play(next))
    }

    /// The position after one more move, or the reason why the rules refuse it.
    pub fn play(&self, next: Move) -> Result<Self, IllegalMove> {
        let (board, playable) = (next.board(), self.playable_boards());
        let small = self.board(board);
        let first = playable.iter().next().ok_or(IllegalMove::GameOver)?;
        match (small.ending(), small.at(next.cell())) {
            (Some(Ending::Won(winner)), _) => Err(IllegalMove::BoardWon(board, winner)),
            (Some(Ending::Draw), _) => Err(IllegalMove::BoardFull(board)),
            _ if !playable.contains(board) => Err(IllegalMove::SentTo(first)),
            (None, Some(owner)) => Err(IllegalMove::Taken(owner)),
            (None, None) => Ok(self.with(next)),
        }
    }

    /// Whose turn it is, or would be if the game were not over.
    pub const fn mover(&self) -> Player {
        if self.x_to_move { Player::Human } else { Player::Machine }
    }

    /// The legal moves, lowest first. A finished game has none.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        let position = *self;
        bits(self.playable)
            .flat_map(move |board| bits(position.free(board)).map(move |c| Move::at(board, c)))
    }

    /// The small boards that the mover may play in. A finished game has none.
    pub const fn playable_boards(&self) -> Tiles {
        Tiles::from_bits(self.playable)
    }

    /// One small board. It is closed if it has an [ending](game::Position::ending).
    pub fn board(&self, board: Tile) -> game::Position {
        let [x, o] = self.discs.map(|side| Tiles::from_bits(side[board.index()]));
        game::Position::new(x, o).expect("no move is to a taken cell")
    }

    /// How the whole game has finished, if it has.
    pub fn ending(&self) -> Option<Ending> {
        (self.playable == 0).then(|| match self.winning_line() {
            Some(_) => Ending::Won(self.mover().other()),
            None => Ending::Draw,
        })
    }

    /// Three small boards in a line that won the game.
    pub fn winning_line(&self) -> Option<Tiles> {
        Tiles::from_bits(self.won[self.side() ^ 1]).line()
    }

    /// How many sequences of exactly `depth` legal moves start here.
    pub fn perft(&self, depth: u32) -> u64 {
        let Some(below) = depth.checked_sub(1) else { return 1 };
        let mut count = 0;
        for board in bits(self.playable) {
            if below == 0 {
                count += u64::from(self.free(board).count_ones());
                continue;
            }
            for cell in bits(self.free(board)) {
                count += self.with(Move::at(board, cell)).perft(below);
            }
        }
        count
    }

    /// The mover's place in `discs` and `won`.
    pub(crate) const fn side(&self) -> usize {
        !self.x_to_move as usize
    }

    pub(crate) const fn free(&self, board: usize) -> u16 {
        ALL & !(self.discs[0][board] | self.discs[1][board])
    }

    /// Plays a move that is known to be legal.
    #[inline]
    pub(crate) fn with(mut self, next: Move) -> Self {
        let (side, board, cell) = (self.side(), next.board_index(), 1 << next.cell_index());
        self.x_to_move = !self.x_to_move;
        self.discs[side][board] |= cell;
        if has_line(self.discs[side][board]) {
            self.won[side] |= 1 << board;
            self.closed |= 1 << board;
            if has_line(self.won[side]) {
                self.playable = 0;
                return self;
            }
        } else if self.free(board) == 0 {
            self.closed |= 1 << board;
        }
        self.playable = if self.closed & cell == 0 { cell } else { ALL & !self.closed };
        self
    }
}
