//! What the evaluation sees of a position. `examples/train.rs` compiles this file too.
//!
//! Each small board owns a block of features, always as one side ("own") sees it:
//!
//! | Features | On when |
//! |---|---|
//! | 36 marks | a cell of an open board holds own disc, the other's, own threat, the other's |
//! | 52 classes | the board is open with a given pair of prospects, or won, lost or drawn |
//! | 49 classes in play | the mover must play in this board, and it has that class |
//!
//! One last feature is on when the mover has a choice of boards.

use crate::lines::{ALL, LINES, has_line, threats};

const MARKS: usize = 36;
const PROSPECTS: usize = 7;
const OPEN_CLASSES: usize = PROSPECTS * PROSPECTS;
const CLASSES: usize = OPEN_CLASSES + 3;
const BLOCK: usize = MARKS + CLASSES + OPEN_CLASSES;
pub(crate) const FREE_MOVE: usize = 9 * BLOCK;
pub(crate) const FEATURES: usize = FREE_MOVE + 1;

/// The rotations and reflections of a square.
pub(crate) const SYMMETRIES: usize = 8;
/// The weights that each feature has. Every filter is applied under every symmetry.
pub(crate) const FILTERS: usize = 8;
/// A feature weight of 1.0 as an integer, and the level at which a filter's sum is clipped.
pub(crate) const FEATURE_ONE: i16 = 128;
/// An output weight of 1.0 as an integer.
pub(crate) const OUTPUT_ONE: i16 = 64;

pub(crate) const fn mark_feature(board: usize, mark: usize) -> usize {
    board * BLOCK + mark
}

pub(crate) const fn class_feature(board: usize, class: u8) -> usize {
    board * BLOCK + MARKS + class as usize
}

pub(crate) const fn in_play_feature(board: usize, class: u8) -> usize {
    class_feature(board, class) + CLASSES
}

/// The marks of an open board, one bit each.
pub(crate) fn marks(own: u16, other: u16) -> u64 {
    u64::from(own)
        | u64::from(other) << 9
        | u64::from(threats(own, other)) << 18
        | u64::from(threats(other, own)) << 27
}

pub(crate) const fn is_open(class: u8) -> bool {
    (class as usize) < OPEN_CLASSES
}

pub(crate) fn class(own: u16, other: u16) -> u8 {
    (match (has_line(own), has_line(other), own | other == ALL) {
        (true, _, _) => OPEN_CLASSES,
        (_, true, _) => OPEN_CLASSES + 1,
        (_, _, true) => OPEN_CLASSES + 2,
        _ => prospect(own, other) * PROSPECTS + prospect(other, own),
    }) as u8
}

/// 0: cannot win the board. 1–4: has begun none, one, two or more of the lines still possible.
/// 5, 6: has one winning cell, or more.
fn prospect(own: u16, other: u16) -> usize {
    match threats(own, other) {
        0 if !has_line(!other) => 0,
        0 => 1 + LINES.iter().filter(|&&line| line & other == 0 && line & own != 0).count().min(3),
        cells if cells.is_power_of_two() => 5,
        _ => 6,
    }
}

/// The feature that this one becomes when the whole position is turned or mirrored.
pub(crate) fn transformed(feature: usize, symmetry: usize) -> usize {
    let tile = |index: usize| {
        let flip = |place, bit| if symmetry & bit == 0 { place } else { 2 - place };
        let (row, column) = (flip(index / 3, 1), flip(index % 3, 2));
        if symmetry & 4 == 0 { row * 3 + column } else { column * 3 + row }
    };
    match (feature / BLOCK, feature % BLOCK) {
        _ if feature == FREE_MOVE => feature,
        (board, mark @ ..MARKS) => tile(board) * BLOCK + mark / 9 * 9 + tile(mark % 9),
        (board, class) => tile(board) * BLOCK + class,
    }
}
