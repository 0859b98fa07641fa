//! A cell that is given by equations: for each output, and for each bit that it stores.
//!
//! An output is due at the latest of each input's last change plus its delay. A broken timing rule
//! makes a bit unknown, and is reported if nothing then forces that bit.

use std::sync::Arc;

use super::{Breach, Pins, Shape, expression::Expression};
use crate::{Level, Rule, Time, Word, level::each_line};

/// The outputs of a cell with no more inputs and stored bits than this are looked up in a table.
const MOST_IN_TABLE: usize = 10;

/// The equations read the inputs' lines, and above those one line for each stored bit.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Equations {
    pub(crate) inputs: u8,
    pub(crate) outputs: Vec<Expression>,
    pub(crate) stored: Vec<Stored>,
    /// What an input reads while nothing drives it.
    pub(crate) open: Level,
    /// For each output, the stored bits that it depends on, now or after some edges.
    pub(crate) stored_behind: Vec<u32>,
    /// The outputs for each value of the lines, if they are few.
    table: Arc<[Word]>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Stored {
    pub(crate) name: String,
    pub(crate) clock: Expression,
    /// What it takes as its clock rises, from the levels just before.
    pub(crate) next: Expression,
    /// What it is at all times: itself, unless something clears or loads it.
    pub(crate) force: Expression,
}

impl Stored {
    /// The lines on which a pulse can be too short.
    pub(crate) fn controls(&self) -> u32 {
        self.clock.lines() | self.force.controls()
    }
}

impl Equations {
    pub(crate) fn new(
        inputs: u8,
        outputs: Vec<Expression>,
        stored: Vec<Stored>,
        open: Level,
    ) -> Self {
        let stored_in = |it: &Expression| (u64::from(it.lines()) >> inputs) as u32;
        let one_edge_back = |bits: u32| {
            each_line(bits).map(|bit| &stored[bit]).fold(bits, |all, it| {
                all | stored_in(&it.clock) | stored_in(&it.next) | stored_in(&it.force)
            })
        };
        let behind = |output| stored.iter().fold(stored_in(output), |bits, _| one_edge_back(bits));
        let stored_behind = outputs.iter().map(behind).collect();
        let lines = usize::from(inputs) + stored.len();
        let mut equations =
            Self { inputs, outputs, stored, open, stored_behind, table: Arc::default() };
        if lines <= MOST_IN_TABLE {
            equations.table =
                (0..1 << lines).map(|bits| equations.outputs(Word::known(bits))).collect();
        }
        equations
    }

    fn outputs(&self, lines: Word) -> Word {
        let listed = lines.value().and_then(|bits| self.table.get(bits as usize).copied());
        listed.unwrap_or_else(|| self.outputs.iter().map(|it| it.level(lines)).collect())
    }

    /// The outputs of a cell that stores nothing.
    #[cold]
    fn outputs_for(&self, inputs: Word) -> Word {
        self.outputs(self.lines(inputs, Word::default()))
    }

    /// What the equations read, given the levels on the inputs and what is stored.
    pub(crate) fn lines(&self, inputs: Word, stored: Word) -> Word {
        let inputs = inputs.replace(inputs.floating(), Word::all(u32::MAX, self.open));
        Word(inputs.only(self.input_lines()).0 | stored.0 << self.inputs)
    }

    pub(crate) fn input_lines(&self) -> u32 {
        ((1u64 << self.inputs) - 1) as u32
    }
}

/// Some times, each with the input lines that it is for.
pub(crate) type Spans = Vec<(Time, u32)>;

/// The equations with one family's times.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Timed {
    pub(crate) equations: Arc<Equations>,
    /// For each stored bit, the lines that its clock reads, those that its next level does, and its controls.
    pub(crate) reads: Vec<[u32; 3]>,
    /// For each output.
    pub(crate) delays: Vec<Spans>,
    pub(crate) setup: Spans,
    pub(crate) hold: Spans,
    pub(crate) pulse: Spans,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Logic {
    timed: Arc<Timed>,
    /// The equations' table, if every path takes `delay`. Otherwise it is empty.
    table: Arc<[Word]>,
    delay: Time,
    output_lines: u32,
    /// The outputs, once all that is on its way has arrived.
    planned: Word,
    stored: Word,
    starts_low: u32,
    /// When each input last changed. It is empty if the table serves.
    changed: Box<[Time]>,
}

impl Logic {
    pub(super) fn new(timed: &Arc<Timed>, shape: Shape) -> Self {
        let Timed { equations, delays, .. } = &**timed;
        let mut times = delays.iter().flatten().map(|&(time, _)| time);
        let delay = times.next().unwrap_or_default();
        let is_simple = times.all(|time| time == delay)
            && equations.stored.is_empty()
            && !equations.table.is_empty();
        let output_lines = ((1u64 << shape.outputs) - 1) as u32;
        let bits = (1 << equations.stored.len()) - 1;
        Self {
            timed: timed.clone(),
            table: if is_simple { equations.table.clone() } else { Arc::default() },
            delay,
            output_lines,
            planned: Word::all(output_lines, Level::Unknown),
            stored: Word::all(bits & !shape.starts_low, Level::Unknown),
            starts_low: shape.starts_low,
            changed: vec![Time::LONG_AGO; if is_simple { 0 } else { equations.inputs.into() }]
                .into(),
        }
    }

    pub(super) fn power_up(&mut self, bits: u32) {
        (self.stored, self.starts_low) = (Word::known(bits), u32::MAX);
    }

    pub(super) fn stored(&self) -> Word {
        self.stored
    }

    #[inline(always)]
    pub(super) fn settle(&mut self, inputs: Word) -> Word {
        self.planned = match usize::try_from(inputs.0).ok().and_then(|bits| self.table.get(bits)) {
            Some(&outputs) => outputs,
            None => self.timed.equations.outputs_for(inputs),
        };
        self.planned
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, pins: &mut Pins<'_>) {
        match pins.inputs.value().and_then(|bits| self.table.get(bits as usize)) {
            Some(&outputs) if outputs == self.planned => {}
            Some(&outputs) => {
                self.planned = outputs;
                pins.drive(self.delay, self.output_lines, outputs);
            }
            None => self.work_out(pins.reborrow()),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, mut pins: Pins<'_>) {
        let timed = self.timed.clone();
        let [before, inputs] =
            [pins.before, pins.inputs].map(|it| timed.equations.lines(it, self.stored));
        if !timed.equations.stored.is_empty() {
            self.store(&mut pins, before, inputs);
        }
        for line in each_line(inputs.differences(before)).take(self.changed.len()) {
            self.changed[line] = pins.now;
        }
        let outputs = timed.equations.outputs(timed.equations.lines(inputs, self.stored));
        let moved = outputs.differences(std::mem::replace(&mut self.planned, outputs));
        if self.changed.is_empty() && moved != 0 {
            return pins.drive(self.delay, moved, outputs);
        }
        for output in each_line(moved) {
            let each =
                timed.delays[output].iter().map(|&(delay, lines)| self.last_change(lines) + delay);
            pins.drive(each.fold(pins.now, Time::max) - pins.now, 1 << output, outputs);
        }
    }

    fn last_change(&self, lines: u32) -> Time {
        each_line(lines).map(|line| self.changed[line]).fold(Time::LONG_AGO, Time::max)
    }

    /// The lines among these whose time `since` is within their span. Each is added to `found`.
    #[inline(always)]
    fn broken_lines(
        rule: Rule,
        spans: &Spans,
        lines: u32,
        since: impl Fn(usize) -> Time,
        found: &mut impl FnMut(Breach),
    ) -> u32 {
        let mut broken = 0;
        for &(required, own) in spans {
            for line in each_line(own & lines).filter(|&line| since(line) < required) {
                found(Breach { rule, lines: 1 << line, required, actual: since(line) });
                broken |= 1 << line;
            }
        }
        broken
    }

    fn store(&mut self, pins: &mut Pins<'_>, before: Word, inputs: Word) {
        let Timed { equations, reads, setup, hold, pulse, .. } = &*self.timed;
        let (now, moved) = (pins.now, inputs.differences(before));
        let edges = moved & !before.unknown() & !inputs.unknown();
        let held_still = if now < Time::RESET_ENDS { self.starts_low } else { 0 };
        let (mut levels, mut blames) = (self.stored, Vec::new());
        for (bit, Stored { clock, next, .. }) in equations.stored.iter().enumerate() {
            let (mut level, [clocks, data, controls]) = (self.stored.level(bit), reads[bit]);
            let blame = &mut |breach| blames.push((bit, breach));
            let age = |line: usize| now - self.changed[line];
            let mut broken =
                Self::broken_lines(Rule::PulseWidth, pulse, edges & controls, age, blame);
            match [clock.level(before), clock.level(inputs)] {
                [Level::Low, Level::High] => {
                    let since = |line| if moved >> line & 1 == 1 { Time::ZERO } else { age(line) };
                    let late = Self::broken_lines(Rule::Setup, setup, data, since, blame);
                    level = next.level(before.with_unknown(late));
                }
                [Level::High, Level::High] => {
                    let since = |_| now - self.last_change(clocks & equations.input_lines());
                    broken |= Self::broken_lines(Rule::Hold, hold, moved & data, since, blame);
                }
                // An edge that may or may not have happened leaves only what is the same either way.
                [Level::Low, Level::Unknown] | [Level::Unknown, Level::High]
                    if next.level(inputs) != level =>
                {
                    level = Level::Unknown
                }
                _ => {}
            }
            level = if broken == 0 { level } else { Level::Unknown };
            levels = levels.replace(1 << bit & !held_still, Word::all(1 << bit, level));
        }
        let lines = equations.lines(inputs, levels);
        let forced: Word = equations.stored.iter().map(|it| it.force.level(lines)).collect();
        self.stored = forced.sensed().replace(forced.unknown() & held_still, self.stored);
        let mut reported = 0;
        for (_, breach) in
            blames.into_iter().filter(|&(bit, _)| self.stored.level(bit) == Level::Unknown)
        {
            if breach.lines & reported == 0 {
                pins.check(breach.rule, breach.lines, now - breach.actual, breach.required);
            }
            reported |= breach.lines;
        }
    }

    /// The lines that matter to what a rise of this line would now store, and their longest setup time.
    pub(super) fn sampling(&self, inputs: Word, rising: u32) -> (u32, Time) {
        let Timed { equations, setup, .. } = &*self.timed;
        let lines = equations.lines(inputs, self.stored);
        let risen = lines.replace(rising, Word::known(rising));
        let is_clocked = |it: &&Stored| {
            [lines, risen].map(|lines| it.clock.level(lines)) == [Level::Low, Level::High]
        };
        let is_free = |it: &&Stored| {
            it.force.level(
                equations.lines(inputs, Word::all(u32::MAX >> equations.inputs, Level::Unknown)),
            ) == Level::Unknown
        };
        let matters = |&line: &usize| {
            let mut taking = equations.stored.iter().filter(is_clocked).filter(is_free);
            taking.any(|it| {
                it.next.lines() >> line & 1 == 1
                    && it.next.level(lines.with_unknown(1 << line)) == Level::Unknown
            })
        };
        let each = setup
            .iter()
            .flat_map(|&(time, own)| each_line(own).filter(matters).map(move |line| (line, time)));
        each.fold((0, Time::ZERO), |(all, longest), (line, time)| {
            (all | 1 << line, longest.max(time))
        })
    }
}
