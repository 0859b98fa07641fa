//! A broken timing rule.

use std::fmt;

use crate::{Part, Pin, Role, Time};

/// A kind of timing rule in a datasheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Data must be steady for a time before the edge that stores it.
    Setup,
    /// Data must stay steady for a time after that edge.
    Hold,
    /// A clock, enable or reset pulse must last for a time.
    PulseWidth,
}

impl Rule {
    /// The word for it, in JSON too.
    pub fn name(self) -> &'static str {
        match self {
            Self::Setup => "setup",
            Self::Hold => "hold",
            Self::PulseWidth => "pulse-width",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One rule broken at one part, on one or more pins. What the part stored cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    pub(crate) part: &'static Part,
    pub(crate) time: Time,
    pub(crate) breach: Breach,
}

/// A violation as the part itself sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    pub(crate) rule: Rule,
    /// Which of the part's inputs.
    pub(crate) lines: u32,
    pub(crate) required: Time,
    /// Negative for data that settles only after the edge.
    pub(crate) actual: Time,
}

impl Violation {
    /// The part whose rule was broken.
    pub fn part(&self) -> &'static Part {
        self.part
    }

    /// The pins on which it was broken, lowest data bit first. There is at least one.
    pub fn pins(&self) -> impl Iterator<Item = &'static Pin> + use<> {
        let (lines, pins) = (self.breach.lines, self.part.part_type().pins());
        (0..32)
            .filter(move |line| lines >> line & 1 == 1)
            .filter_map(move |line| pins.iter().find(|pin| pin.role() == Role::Input(line)))
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.breach.rule
    }

    /// When it was broken.
    pub fn time(&self) -> Time {
        self.time
    }

    /// The time that the datasheet asks for.
    pub fn required(&self) -> Time {
        self.breach.required
    }

    /// How much more time the part needed.
    pub fn shortfall(&self) -> Time {
        self.breach.required - self.breach.actual
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Breach { rule, required, actual, .. } = self.breach;
        let pins: Vec<_> = self.pins().collect();
        // Rounded as usual, a near miss would read as no miss at all.
        let is_near = self.shortfall() < Time::from_picos(100);
        let span =
            |time: Time| if is_near { format!("{} ns", time.nanos()) } else { time.to_string() };
        let (shortfall, margin) = (span(self.shortfall()), span(actual));
        write!(f, "At {}, {} ({}) ", self.time, self.part.reference(), self.part.job())?;
        write!(f, "broke its {required} {rule} time by {shortfall}: ")?;
        if let Some(pin) = pins.first() {
            write!(f, "pin {} ({})", pin.number(), pin.name())?;
        }
        if pins.len() > 1 {
            write!(f, " and {} more", pins.len() - 1)?;
        }
        match rule {
            Rule::Setup if actual < Time::ZERO => {
                write!(f, " needed {} after the edge to settle.", Time::ZERO - actual)
            }
            Rule::Setup => write!(f, " changed only {margin} before the edge."),
            Rule::Hold => write!(f, " changed only {margin} after the edge."),
            Rule::PulseWidth => write!(f, " had a pulse of only {margin}."),
        }
    }
}
