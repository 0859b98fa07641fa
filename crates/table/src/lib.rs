//! Tables of replies: how they are made, how well they play, and how to draw them.
//!
//! Wherever a function takes a `wheel`, that is the tiles on which a board's wheel can open a game.
//! If it is empty, the table has an opening of its own.
//!
//! A [`Table`] gives a tile for a position. Where it lies in a chip is the `rom` crate's concern.
//!
//! ```
//! use game::{Player, Position, Tile};
//!
//! let position = Position::EMPTY.with(Player::Human, "7".parse()?);
//! assert_eq!(table::Strategy::Classic.table().at(position), Some(Tile::CENTRE));
//! # Ok::<(), strings::ParseError>(())
//! ```

pub mod chart;
pub mod grade;
pub mod learner;
mod markup;
mod positions;
pub mod rules;
mod sharing;
mod strategy;
mod table;
mod work;
pub mod worksheet;

pub use positions::{boards, discs, turns};
pub use strategy::{Choice, Reason, Strategy};
pub use table::{Entry, Game, Gap, Table, legal, walk};
pub use work::Work;
