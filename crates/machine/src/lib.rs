//! A game of noughts and crosses played on an emulated board, with its record and exports.
//!
//! The circuit knows no rules. Around it, a hand puts the O disc on whichever tile's lamp is
//! lit, and a referee calls the result.
//!
//! ```
//! use machine::{Machine, Setup};
//! use rom::Image;
//! use table::Strategy;
//!
//! let mut machine = Machine::new(&Setup::new(Image::from(Strategy::Classic)))?;
//! for tile in game::Tile::parse_list("7 4")? {
//!     machine.play(tile)?;
//!     machine.run();
//! }
//! let lookup = machine.lookups()[1];
//! assert_eq!(lookup.address, Some(8264));
//! assert_eq!(lookup.byte, Some(0x01));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod breakpoint;
mod building;
mod clock_limit;
mod fit;
mod lookup;
mod machine;
pub mod marks;
mod narration;
mod observe;
mod pace;
mod probe;
mod record;
mod rewired;
mod rig;
mod setup;

mod status;
pub mod troubleshoot;
mod vcd;
pub mod verify;
pub mod verilog;
mod wheel;

pub use breakpoint::Breakpoint;
pub use clock_limit::clock_limit;
pub use fit::Fit;
pub use lookup::{Lamp, Lookup, wheel_opens};
pub use machine::Machine;
pub use record::{Halt, Record, Stride};
pub use rewired::rewired_board;
pub use rig::Rig;
pub use setup::Setup;
pub use status::{Hand, IllegalMove, Status, Step};
pub use wheel::Stops;
