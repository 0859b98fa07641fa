//! A broken timing rule.

use std::{fmt, sync::Arc};

use crate::{Pin, Rule, Time, level::each_line, wiring::Device};

/// One rule broken at one part, on one or more pins. What the part stored cannot be trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The part whose rule was broken.
    pub part: Arc<Device>,
    /// The rule.
    pub rule: Rule,
    /// When it was broken.
    pub time: Time,
    /// The time that the datasheet asks for.
    pub required: Time,
    /// How much more time the part needed.
    pub shortfall: Time,
    /// Which of the part's inputs.
    pub(crate) lines: u32,
}

impl Violation {
    /// The pins on which it was broken, lowest data bit first. There is at least one.
    pub fn pins(&self) -> impl Iterator<Item = &Pin> {
        each_line(self.lines).filter_map(|line| self.part.part_type().inputs().get(line))
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, required, shortfall, .. } = *self;
        let actual = required - shortfall;
        let pins: Vec<_> = self.pins().collect();
        // Rounded as usual, a near miss would read as no miss at all.
        let is_near = shortfall < Time::from_picos(100);
        let span =
            |time: Time| if is_near { format!("{} ns", time.nanos()) } else { time.to_string() };
        let (shortfall, margin) = (span(shortfall), span(actual));
        write!(f, "At {}, {} ({}) ", self.time, self.part.reference, self.part.purpose())?;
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
