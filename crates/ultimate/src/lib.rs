//! Ultimate noughts and crosses: the rules and three players.
//!
//! Nine small boards form a large one, and the cell played names the board in which the opponent
//! must answer. Nothing here needs a thread or a file, so it also runs in a browser.
//!
//! ```
//! use ultimate::{Limits, Move, Position, Search};
//!
//! let position = Position::after(&Move::parse_list("55 51")?)?;
//! let refusal = position.play("99".parse()?).unwrap_err();
//! assert_eq!(refusal.to_string(), "the last move was to cell 1, so this one must be in board 1");
//!
//! let mut search = Search::new(position, Limits::NONE.with_nodes(10_000)).ok_or("the game is over")?;
//! while !search.advance(1_000) {
//!     // A window would draw a frame here.
//! }
//! assert_eq!(search.best().first().board().number(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eprom;
mod lesson;
mod lines;
mod moves;
mod position;
mod random;
mod search;

pub use eprom::{BoardChoice, Eprom, Fallback, Reply};
pub use lesson::{Puzzle, TableSize};
pub use moves::{IllegalMove, Move};
pub use position::Position;
pub use random::Random;
pub use search::{Level, Limits, Line, Score, Search};
