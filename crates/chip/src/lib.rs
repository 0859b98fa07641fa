//! Timed, pin-level models of an EPROM and 74HC logic, and the boards made of them.
//!
//! A [`Netlist`] says which pin joins which net, and a [`Circuit`] simulates it one net change at
//! a time, with datasheet delays and timing checks. Nothing here knows the game's rules. A [`Board`]
//! comes from a board file. The two built-in ones are reconstructions: the original's schematic is
//! not available.
//!
//! ```
//! use chip::{Bus, Circuit, Design};
//!
//! let mut memory = vec![0xFF; 1 << 18];
//! memory[64] = 0x05;
//! let mut circuit = Circuit::new(Design::default(), memory.into(), &[])?;
//! circuit.set_sensors(64);
//! circuit.run_cycles(4);
//! assert_eq!(circuit.bus(Bus::Address).value(), Some(64));
//! assert_eq!(circuit.bus(Bus::Reply).value(), Some(0x05));
//! # Ok::<(), chip::UnknownNet>(())
//! ```

mod board;
mod bus;
mod cells;
mod circuit;
mod fault;
mod level;
mod netlist;
mod parts;
mod problem;
mod spreadsheet;
mod time;
mod violation;

pub use board::{Board, BoardError, Design, LoadedBoard};
pub use bus::{Bus, Phase};
pub use circuit::{Circuit, Hazard, HazardKind, Levels};
pub use fault::{Fault, SensorMistake, UnknownNet};
pub use level::{Level, Word};
pub use netlist::{Net, Netlist, Part, Wire};
pub use parts::{Grade, PartType, Pin, Role};
pub use problem::Problem;
pub use time::{Frequency, Time};
pub use violation::{Rule, Violation};

/// What our other crates need to know of a board. Like all that is hidden, it may change.
#[doc(hidden)]
pub mod detail {
    /// Writing CSV whose cells stay text in a spreadsheet.
    pub mod spreadsheet {
        pub use crate::spreadsheet::{cell, file};
    }

    pub use crate::{
        board::{Draft, MOST_BYTES, PURPOSE, Starter},
        cells::gate::Function,
        fault::FaultKind,
        netlist::{
            Bridge, Check, Duty, Group, Input, ListedNet, ListedPart, Listing, Ports, Probe,
            Renaming, Scan, Sort, is_automatic, is_reserved, label,
        },
        parts::Logic,
    };
}

/// Text that does not name a board, a frequency, a speed grade or a fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct ParseError {
    text: String,
    expected: &'static str,
}

impl ParseError {
    fn new(text: &str, expected: &'static str) -> Self {
        Self { text: text.to_owned(), expected }
    }
}
