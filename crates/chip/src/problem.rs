//! Anything that keeps a board from working, or may, whether it is seen in the wiring or in play.

use std::fmt;

use itertools::Itertools;
use strings::short_list;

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
    /// Whether it is only a risk: it usually works, but the datasheets do not promise it.
    pub is_risk: bool,
    /// The other parts, and perhaps their pins, of which the same is true.
    pub also: Vec<(String, Option<u8>)>,
    text: String,
    /// The arithmetic and the cure, which like problems share.
    reason: String,
}

impl Problem {
    /// A problem at no part or net in particular.
    pub fn new(kind: &'static str, text: impl ToString) -> Self {
        let (text, (also, reason)) = (text.to_string(), Default::default());
        Self { kind, part: None, pin: None, net: None, is_risk: false, also, text, reason }
    }

    /// Names the part at fault, and perhaps its pin.
    pub fn at(self, part: &str, pin: impl Into<Option<u8>>) -> Self {
        Self { part: Some(part.to_owned()), pin: pin.into(), ..self }
    }

    /// Names the net at fault.
    pub fn on(self, net: &str) -> Self {
        Self { net: Some(net.to_owned()), ..self }
    }

    /// Adds the arithmetic and the cure. They must not name the part, or like problems cannot be merged.
    pub fn because(self, reason: impl ToString) -> Self {
        Self { reason: reason.to_string(), ..self }
    }

    /// Makes it only a risk, or not.
    pub fn risk_if(self, is_risk: bool) -> Self {
        Self { is_risk, ..self }
    }

    /// Makes one of all those that have the same kind and reason.
    pub fn merged(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut merged: Vec<Self> = Vec::new();
        for problem in all {
            let is_same = |it: &&mut Self| {
                (it.kind, it.is_risk, &it.reason)
                    == (problem.kind, problem.is_risk, &problem.reason)
            };
            match (merged.iter_mut().find(is_same), &problem.part) {
                (Some(first), Some(part)) if !problem.reason.is_empty() => {
                    if !first.places().any(|place| place == (part, problem.pin)) {
                        first.also.push((part.clone(), problem.pin));
                    }
                }
                _ => merged.push(problem),
            }
        }
        merged
    }

    /// Every part at fault, and perhaps its pin.
    pub fn places(&self) -> impl Iterator<Item = (&str, Option<u8>)> {
        let first = self.part.as_deref().map(|part| (part, self.pin));
        first.into_iter().chain(self.also.iter().map(|(part, pin)| (&**part, *pin)))
    }

    /// A word or two for its kind, to go before it.
    pub fn label(&self) -> &'static str {
        match self.kind {
            _ if self.is_risk => "Risk",
            "setup" | "hold" | "pulse-width" => "Timing violation",
            "power-on" => "Power-on problem",
            "bounce" => "Switch bounce",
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
            "glitch" => self.kind == other.kind,
            _ => self.places().any(|place| other.places().any(|it| it == place)),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        if !self.reason.is_empty() {
            write!(f, " {}", self.reason)?;
        }
        let place = |(part, pin): &(String, Option<u8>)| {
            pin.map_or(part.clone(), |pin| format!("{part} pin {pin}"))
        };
        if !self.also.is_empty() {
            write!(f, " The same goes for {}.", short_list(self.also.iter().map(place)))?;
        }
        Ok(())
    }
}

impl Circuit {
    /// The hazards that there have been, and the first breach of each timing rule at each part.
    pub fn problems(&self) -> Vec<Problem> {
        let firsts = self.violations().iter().unique_by(|it| (&it.part.reference, it.rule));
        let of_violation = |violation: &Violation| {
            let pin = violation.pins().next().map(|pin| pin.number());
            Problem::new(violation.rule.into(), violation).at(&violation.part.reference, pin)
        };
        let of_hazard = |hazard: &Hazard| {
            let netlist = self.netlist();
            let problem = Problem::new(hazard.kind.into(), hazard).on(netlist.name(hazard.nets[0]));
            match (hazard.kind, netlist.memory()) {
                (HazardKind::WrongLevel(pin), Some(memory)) => problem.at(memory.reference(), pin),
                _ => problem,
            }
        };
        firsts.map(of_violation).chain(self.hazards().iter().map(of_hazard)).collect()
    }
}
