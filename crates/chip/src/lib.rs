//! Timed, pin-level models of memories and 74-series logic, and the simulator that runs them.
//!
//! A [`Wiring`](wiring::Wiring) says which pin joins which net, and compiles to a [`Netlist`]. A
//! [`Circuit`] simulates that one net change at a time, with datasheet delays and timing checks.
//! Nothing here reads a file or knows the game's rules.
//!
//! ```
//! let part = chip::Identity::of("SN74LS161AN").unwrap().part_type;
//! assert_eq!((part.name(), part.pins()[15].name()), ("74HC161", "VCC"));
//! ```

mod bench;
mod bus;
mod cells;
mod circuit;
mod level;
mod memo;
pub mod names;
mod netlist;
mod parts;
mod problem;
mod queue;
mod steady;
mod time;
mod timing;
mod violation;
pub mod wiring;

pub use bus::{Bus, Phase};
pub use cells::{Rule, timer::Astable};
pub use circuit::{Circuit, Conditions, Hazard, HazardKind, PowerOn, Schedule};
pub use level::{Level, Word};
pub use netlist::{
    FlipFlop, Group, Input, Levels, Net, Netlist, Part, Ports, Probe, Scan, TooLarge, UnknownNet,
    Wire, nets_leading_to,
};
pub use parts::{
    Control, Entry, EntryError, Family, Figures, Function, Identity, PartType, Pin, Role,
    SpeedGrade, verilog_vector,
};
pub use problem::Problem;
pub use time::{Frequency, Time};
pub use timing::{PathStep, Timing};
pub use violation::Violation;
