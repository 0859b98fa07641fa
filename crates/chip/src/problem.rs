//! Anything that keeps a board from working, whether it is seen in the wiring or in play.

use std::fmt;

use crate::{Circuit, Hazard, HazardKind, Violation};

/// One thing that is wrong with a board. It displays as a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The word for it in JSON, such as `floating-input`.
    pub kind: &'static str,
    /// The reference of the part at fault, if one is.
    pub part: Option<String>,
    /// The number of its pin, unless the whole part is meant.
    pub pin: Option<u8>,
    /// The net at fault, or the first of a loop's.
    pub net: Option<String>,
    text: String,
}

impl Problem {
    /// A problem at no part or net in particular.
    pub fn new(kind: &'static str, text: impl ToString) -> Self {
        Self { kind, part: None, pin: None, net: None, text: text.to_string() }
    }

    /// Names the part at fault, and perhaps its pin.
    pub fn at(self, part: &str, pin: impl Into<Option<u8>>) -> Self {
        Self { part: Some(part.to_owned()), pin: pin.into(), ..self }
    }

    /// Names the net at fault.
    pub fn on(self, net: &str) -> Self {
        Self { net: Some(net.to_owned()), ..self }
    }

    /// A word or two for its kind, to go before it.
    pub fn label(&self) -> &'static str {
        match self.kind {
            "setup" | "hold" | "pulse-width" => "Timing violation",
            "contention" => "Contention",
            "oscillation" => "Oscillation",
            _ => "Wiring problem",
        }
    }

    /// Whether both have one cause, which may have been seen in different ways or at different times.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_fight = |problem: &Self| matches!(problem.kind, "two-drivers" | "contention");
        match self.kind {
            _ if is_fight(self) => is_fight(other) && self.net == other.net,
            "oscillation" => (self.kind, &self.net) == (other.kind, &other.net),
            "setup" | "hold" | "pulse-width" => {
                (self.kind, &self.part) == (other.kind, &other.part)
            }
            _ => (&self.part, self.pin) == (&other.part, other.pin),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Circuit {
    /// The hazards that there have been, and the first breach of each timing rule at each part.
    pub fn problems(&self) -> Vec<Problem> {
        let mut firsts: Vec<&Violation> = Vec::new();
        for violation in self.violations() {
            let is_same = |first: &&Violation| {
                (first.reference(), first.rule()) == (violation.reference(), violation.rule())
            };
            if !firsts.iter().any(is_same) {
                firsts.push(violation);
            }
        }
        let of_violation = |violation: &Violation| {
            let pin = violation.pins().next().map(|pin| pin.number());
            Problem::new(violation.rule().name(), violation).at(violation.reference(), pin)
        };
        let of_hazard = |hazard: &Hazard| {
            let netlist = self.netlist();
            let problem = Problem::new(hazard.kind.name(), hazard).on(netlist.name(hazard.nets[0]));
            match (hazard.kind, netlist.memory()) {
                (HazardKind::WrongLevel(pin), Some(memory)) => {
                    problem.at(memory.reference(), pin.number())
                }
                _ => problem,
            }
        };
        firsts.into_iter().map(of_violation).chain(self.hazards().iter().map(of_hazard)).collect()
    }
}
