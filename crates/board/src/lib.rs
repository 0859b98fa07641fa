//! Board files, the KiCad files that they name, and the faults that a built board can have.
//!
//! A [`Board`] is what a board file says. It can be checked, listed and written out, and it gives
//! the netlist that the `chip` crate simulates. The built-in boards are ordinary board files.
//! All are reconstructions: the original's schematic is not available.
//!
//! ```
//! use chip::{Bus, Circuit, Conditions};
//!
//! let board = board::Board::built_in("clocked")?;
//! let mut memory = vec![0xFF; 1 << 18];
//! memory[64] = 0x05;
//! let netlist = board.netlist(false, &[])?;
//! let mut circuit = Circuit::new(netlist.into(), memory.into(), &Conditions::default());
//! circuit.set_sensors(64);
//! circuit.run_cycles(4);
//! assert_eq!(circuit.bus(Bus::Reply).value(), Some(0x05));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod check;
mod component;
mod description;
mod error;
mod fault;
mod file;
mod import;
mod kicad;
mod listing;
mod miswiring;
mod renaming;
mod rewiring;
mod socket;
mod text;
mod units;
mod wiring;

pub use board::Board;
pub use check::Check;
pub use error::BoardError;
pub use fault::{Fault, FaultError, SensorMistake};
pub use import::Starter;
pub use kicad::{MAX_BYTES, PURPOSE};
pub use listing::{ListedNet, ListedPart, Listing, Sort, Terminal};
pub use renaming::Renaming;
pub use units::farads;
pub use wiring::is_reserved;
