//! The rules of noughts and crosses, a solver, and the map from discs to EPROM addresses.
//!
//! The human always plays X and the machine O; either may start. Nothing here knows of hardware
//! or files.
//!
//! ```
//! use game::{Player, Position, Tile, Value};
//!
//! let seven: Tile = "7".parse()?;
//! let position = Position::EMPTY.with(Player::Human, seven);
//! assert_eq!(position.address().value(), 64);
//! assert_eq!(position.value_of(Player::Machine, Tile::CENTRE), Value::Draw);
//! # Ok::<(), strings::ParseError>(())
//! ```

mod address;
mod dice;
mod player;
mod position;
mod solver;
mod tile;

pub use address::Address;
pub use dice::Dice;
pub use player::Player;
pub use position::{Ending, Position};
pub use solver::Value;
pub use tile::{Tile, Tiles};
