//! The evaluation: a one-layer network in integers, so that every platform plays alike.
//!
//! Each filter sums the weights of the features that are on. The sums are clipped, squared and
//! weighted to give the mover's log-odds. A move changes only a few features, so the search keeps
//! the sums and corrects them.

use std::sync::LazyLock;

use super::{
    features::{self, FEATURE_ONE, FEATURES, FILTERS, FREE_MOVE, OUTPUT_ONE, SYMMETRIES},
    score::{LOG_ODDS, MAX_ESTIMATE},
};
use crate::{
    Position,
    lines::{ALL, bits},
};

const WIDTH: usize = FILTERS * SYMMETRIES;

/// Written by `examples/train.rs`, as little-endian `i16`: the filters of each feature, the output
/// weight of each filter, and the output bias.
static WEIGHTS: &[u8; 2 * (FEATURES * FILTERS + FILTERS + 1)] = include_bytes!("weights.bin");

pub(super) static NETWORK: LazyLock<Network> = LazyLock::new(Network::load);

/// One sum for each filter under each symmetry.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Sums([i16; WIDTH]);

impl Sums {
    pub(super) const ZERO: Self = Self([0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, row: &Self) {
        for i in 0..WIDTH {
            self.0[i] = self.0[i].wrapping_add(row.0[i]);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, row: &Self) {
        for i in 0..WIDTH {
            self.0[i] = self.0[i].wrapping_sub(row.0[i]);
        }
    }
}

pub(super) struct Network {
    rows: Vec<Sums>,
    output: Sums,
    bias: i32,
    /// Each set of cells read as a base-3 number whose digits are 0 and 1.
    ternary: [u16; 512],
    /// The class of all 3⁹ small boards.
    classes: Vec<u8>,
}

impl Network {
    fn load() -> Self {
        let weight = |i: usize| i16::from_le_bytes([WEIGHTS[2 * i], WEIGHTS[2 * i + 1]]);
        let row = |feature| {
            let starts: [_; SYMMETRIES] =
                std::array::from_fn(|s| features::transformed(feature, s) * FILTERS);
            Sums(std::array::from_fn(|i| weight(starts[i / FILTERS] + i % FILTERS)))
        };
        let ternary: [u16; 512] =
            std::array::from_fn(|set| bits(set as u16).map(|cell| 3u16.pow(cell as u32)).sum());
        let mut classes = vec![0; 19_683];
        for taken in 0..=ALL {
            for own in std::iter::successors(Some(taken), |s| s.checked_sub(1).map(|s| s & taken)) {
                let key = ternary[usize::from(own)] + 2 * ternary[usize::from(taken ^ own)];
                classes[usize::from(key)] = features::class(own, taken ^ own);
            }
        }
        Self {
            rows: (0..FEATURES).map(row).collect(),
            output: Sums(std::array::from_fn(|i| weight(FEATURES * FILTERS + i % FILTERS))),
            bias: weight(FEATURES * FILTERS + FILTERS).into(),
            ternary,
            classes,
        }
    }

    /// The class and the marks of one board, as `side` sees it.
    #[inline(always)]
    fn look(&self, position: &Position, side: usize, board: usize) -> (u8, u64) {
        let (own, other) = (position.discs[side][board], position.discs[side ^ 1][board]);
        let key = self.ternary[usize::from(own & ALL)] + 2 * self.ternary[usize::from(other & ALL)];
        let class = self.classes[usize::from(key)];
        (class, if features::is_open(class) { features::marks(own, other) } else { 0 })
    }

    /// The sums as `side` sees the position, from nothing.
    pub(super) fn sums(&self, position: &Position, side: usize) -> Sums {
        let mut sums = Sums::ZERO;
        for board in 0..9 {
            let (class, marks) = self.look(position, side, board);
            sums.add(&self.rows[features::class_feature(board, class)]);
            bits(marks).for_each(|mark| sums.add(&self.rows[features::mark_feature(board, mark)]));
        }
        sums
    }

    /// The sums of `after`, given those of `before`, which differs only in `board`.
    #[inline(always)]
    pub(super) fn corrected(
        &self,
        sums: &Sums,
        [before, after]: [&Position; 2],
        side: usize,
        board: usize,
    ) -> Sums {
        let (old_class, old_marks) = self.look(before, side, board);
        let (new_class, new_marks) = self.look(after, side, board);
        let mut sums = *sums;
        sums.subtract(&self.rows[features::class_feature(board, old_class)]);
        sums.add(&self.rows[features::class_feature(board, new_class)]);
        for mark in bits(old_marks & !new_marks) {
            sums.subtract(&self.rows[features::mark_feature(board, mark)]);
        }
        for mark in bits(new_marks & !old_marks) {
            sums.add(&self.rows[features::mark_feature(board, mark)]);
        }
        sums
    }

    /// The worth of an unfinished position to the mover, given the mover's sums.
    #[inline(always)]
    pub(super) fn estimate(&self, sums: &Sums, position: &Position) -> i32 {
        let in_play = if position.playable.is_power_of_two() {
            let board = position.playable.trailing_zeros() as usize;
            features::in_play_feature(board, self.look(position, position.side(), board).0)
        } else {
            FREE_MOVE
        };
        let one = i32::from(FEATURE_ONE);
        let total = self.weigh(sums, &self.rows[in_play]) / (one * one / LOG_ODDS);
        ((total + self.bias * LOG_ODDS) / i32::from(OUTPUT_ONE)).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    fn weigh(&self, sums: &Sums, in_play: &Sums) -> i32 {
        let mut total = 0i32;
        for i in 0..WIDTH {
            let level = sums.0[i].wrapping_add(in_play.0[i]).clamp(0, FEATURE_ONE);
            // The square fits 16 bits, which lets the compiler use a multiply-and-add of pairs.
            let square = level.wrapping_mul(level);
            total = total.wrapping_add(i32::from(square).wrapping_mul(self.output.0[i].into()));
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Move, Random};

    fn estimate(position: &Position) -> i32 {
        NETWORK.estimate(&NETWORK.sums(position, position.side()), position)
    }

    #[test]
    fn corrected_sums_equal_those_made_from_nothing() {
        for seed in 0..20 {
            let (mut random, mut position) = (Random::new(seed), Position::START);
            let mut sums = [0, 1].map(|side| NETWORK.sums(&position, side));
            while let Some(next) = random.choose(&position) {
                let after = position.with(next);
                for (side, sums) in sums.iter_mut().enumerate() {
                    *sums = NETWORK.corrected(sums, [&position, &after], side, next.board_index());
                    assert_eq!(sums.0, NETWORK.sums(&after, side).0);
                }
                position = after;
            }
        }
    }

    #[test]
    fn a_quarter_turn_leaves_the_estimate_unchanged() {
        const TURNED: [usize; 9] = [2, 5, 8, 1, 4, 7, 0, 3, 6];
        let (mut random, mut position, mut turned) =
            (Random::new(1), Position::START, Position::START);
        while let Some(next) = random.choose(&position) {
            assert_eq!(estimate(&position), estimate(&turned));
            position = position.with(next);
            turned = turned.with(Move::at(TURNED[next.board_index()], TURNED[next.cell_index()]));
        }
    }
}
