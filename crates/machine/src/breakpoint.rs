//! Events at which a run can be made to stop.

use std::str::FromStr;

use chip::{Bus, Circuit};
use strings::ParseError;

/// An event at which a run stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Breakpoint {
    /// This address appears on the address bus.
    #[display("address {_0}")]
    Address(u32),
    /// The EPROM starts to drive a valid byte.
    #[display("an EPROM read")]
    Read,
    /// A timing rule is broken.
    #[display("a timing violation")]
    Violation,
}

impl Breakpoint {
    pub(crate) fn is_hit(self, before: &Circuit, after: &Circuit) -> bool {
        let begins = |holds: &dyn Fn(&Circuit) -> bool| holds(after) && !holds(before);
        match self {
            Self::Address(address) => {
                begins(&|circuit| circuit.bus(Bus::Address).value() == Some(address))
            }
            Self::Read => begins(&|circuit| circuit.memory_output().value().is_some()),
            Self::Violation => after.violation_count() > before.violation_count(),
        }
    }
}

impl FromStr for Breakpoint {
    type Err = ParseError;

    /// Reads it as it is displayed.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.strip_prefix("address ").and_then(|address| address.parse().ok()) {
            Some(address) => Ok(Self::Address(address)),
            None => ParseError::find(text, "a breakpoint", &[Self::Read, Self::Violation]),
        }
    }
}
