//! A part's pins: as the datasheet lists them, and as its model sees them while it is evaluated.

use crate::{
    Rule, Time, Word,
    circuit::queue::{Event, Queue},
    level::both_halves,
    violation::Breach,
};

/// What a pin is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// An input. The number tells it from the part's other inputs.
    Input(u8),
    /// An output. The number tells it from the part's other outputs.
    Output(u8),
    /// Goes to 0 V.
    Ground,
    /// Goes to +5 V.
    Supply,
    /// Not connected inside the package.
    Unused,
}

/// One pin of a package.
#[derive(Debug, PartialEq, Eq)]
pub struct Pin {
    number: u8,
    name: &'static str,
    role: Role,
}

pub(super) const fn pin(number: u8, name: &'static str, role: Role) -> Pin {
    Pin { number, name, role }
}

impl Pin {
    /// Its number on the DIP package.
    pub fn number(&self) -> u8 {
        self.number
    }

    /// Its name. A leading `/` means active low.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it is for.
    pub fn role(&self) -> Role {
        self.role
    }
}

/// All that a model can see and do. Inputs and outputs are lines, numbered by their [`Role`].
pub(crate) struct Pins<'a> {
    pub(crate) now: Time,
    pub(crate) inputs: Word,
    /// The inputs at the last evaluation.
    pub(crate) before: Word,
    pub(crate) part: u8,
    pub(crate) queue: &'a mut Queue,
    pub(crate) breaches: &'a mut Vec<(u8, Breach)>,
}

impl Pins<'_> {
    /// The inputs that have just changed.
    #[inline(always)]
    pub(super) fn changed(&self) -> u32 {
        self.inputs.differences(self.before)
    }

    /// Whether any of these inputs has just gone from low to high.
    #[inline(always)]
    pub(super) fn rose(&self, lines: u32) -> bool {
        self.before.low() & self.inputs.high() & lines != 0
    }

    /// Whether any of these inputs has just gone from high to low.
    #[inline(always)]
    pub(super) fn fell(&self, lines: u32) -> bool {
        self.before.high() & self.inputs.low() & lines != 0
    }

    /// Plans new levels for some outputs, in place of any planned for them at that time or later.
    #[inline(always)]
    pub(super) fn drive(&mut self, delay: Time, lines: u32, levels: Word) {
        let (time, mask) = (self.now + delay, both_halves(lines));
        self.queue.push(Event { time, levels, mask, source: self.part });
    }

    /// Reports a violation on these inputs unless `required` has passed `since` an earlier event.
    /// Returns whether the rule was kept.
    #[inline(always)]
    pub(super) fn check(&mut self, rule: Rule, lines: u32, since: Time, required: Time) -> bool {
        let actual = self.now - since;
        if actual < required {
            report(self.breaches, self.part, Breach { rule, lines, required, actual });
        }
        actual >= required
    }

    /// Takes the `data` inputs at a storing edge. Those that broke the setup time are unknown.
    #[inline(always)]
    pub(super) fn sample(&mut self, data: u32, activity: Activity, setup: Time) -> Word {
        let actual = self.now - activity.time;
        let late = if actual < setup { activity.lines } else { 0 };
        // Unknown data may be on its way. The engine finds out whether, and how late.
        let lines = late | self.inputs.unknown() & data;
        if lines != 0 {
            let breach = Breach { rule: Rule::Setup, lines, required: setup, actual };
            report(self.breaches, self.part, breach);
        }
        self.inputs.only(data).spoil(lines)
    }
}

#[cold]
fn report(breaches: &mut Vec<(u8, Breach)>, part: u8, breach: Breach) {
    breaches.push((part, breach));
}

/// The last burst of changes on a part's data inputs.
///
/// Changes less than a setup time apart count as one burst, and an edge that catches the end of a
/// burst spoils all its lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Activity {
    time: Time,
    lines: u32,
}

impl Activity {
    pub(super) const NONE: Self = Self { time: Time::LONG_AGO, lines: 0 };

    #[inline(always)]
    pub(super) fn note(&mut self, now: Time, lines: u32, setup: Time) {
        if lines != 0 {
            let earlier = if now - self.time < setup { self.lines } else { 0 };
            *self = Self { time: now, lines: lines | earlier };
        }
    }
}
