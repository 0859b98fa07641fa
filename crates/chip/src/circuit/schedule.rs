//! For each edge of the clock, the cells that it can disturb, in level order.
//!
//! The flip-flops that depend on the clock alone are the sequencer. It goes through one round of states
//! again and again, so it is known beforehand which registers each edge clocks, and which latches it opens.

use itertools::Itertools;

use crate::{
    Levels, Netlist, Time, Word,
    cells::Cell,
    level::both_halves,
    netlist::{
        CLOCK, OUTSIDE, RAILS,
        units::{Link, Unit},
    },
};

/// The order in which to evaluate a board's cells, and the conditions under which that may stand in for its delays.
#[derive(Debug, PartialEq, Eq)]
pub struct Schedule {
    /// The shortest half of a cycle in which every net settles and every rule holds.
    pub(super) half_cycle: Time,
    /// The state that each edge of the round starts from. An unknown net may have any level.
    pub(super) round: Vec<Levels>,
    /// The steps of two rounds, so that those of one round lie together from whichever edge it starts.
    pub(super) steps: Vec<Step>,
    /// Where each edge's begin among them, and then where the last one's end.
    pub(super) starts: Vec<usize>,
    /// The units of the clock and the sequencer.
    pub(super) sequencer: Vec<Step>,
    /// Each unit that stores, and the least time from an edge of the clock to its own.
    pub(super) stores: Vec<(usize, Time)>,
}

/// One evaluation of a unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) unit: usize,
    /// The bits of its inputs that the sequencer gives, and their levels.
    pub(super) given: (u64, Word),
    /// Where its outputs lie: the word, the first line, and the bits.
    pub(super) outputs: (u8, u8, u64),
    /// Those that are pulled, and their levels.
    pub(super) pulls: (u32, Word),
    pub(super) links: Box<[Link]>,
}

impl Schedule {
    /// `None` means that a part needs events, or that more than the sequencer can reach a clock, a clear or an enable.
    pub(crate) fn new(netlist: &Netlist, half_cycle: Time, states: &[Levels]) -> Option<Self> {
        let units = &netlist.units[..];
        let is_known = |unit: &Unit| {
            states.iter().all(|it| it.0[usize::from(unit.word)].unknown() & unit.lines() == 0)
        };
        let lateness = |number: usize| match &units[number].cell {
            Some(Cell::FlipFlop(timing)) if is_known(&units[number]) => Some(timing.clock_to_q),
            _ => (number == CLOCK).then_some(Time::ZERO),
        };
        let mut stores = Vec::new();
        for (source, unit) in units.iter().enumerate() {
            unit.cell.as_ref().is_none_or(Cell::can_be_levelled).then_some(())?;
            for link in &unit.links {
                let (target, lines) = (usize::from(link.unit), link.lines());
                let (strobe, controls) = units[target].cell.as_ref()?.strobe_and_controls();
                if lines & strobe != 0 {
                    stores.push((
                        target,
                        lateness(source).or((source == RAILS).then_some(Time::ZERO))?,
                    ));
                }
                (lines & controls == 0 || [OUTSIDE, RAILS].contains(&source)).then_some(())?;
            }
        }
        let sequencer = (0..units.len()).filter(|&unit| lateness(unit).is_some()).collect();
        let board = Board { units, sequencer };
        let edge = |at: usize| board.edge(&states[at], &states[(at + 1) % states.len()]);
        let edges: Vec<_> = (0..states.len()).map(edge).collect::<Option<_>>()?;
        let (mut steps, mut starts) = (Vec::new(), vec![0]);
        for edge in edges.iter().chain(&edges) {
            steps.extend_from_slice(edge);
            starts.push(steps.len());
        }
        Some(Self {
            half_cycle,
            round: states.to_vec(),
            steps,
            starts,
            sequencer: board.sequencer.iter().map(|&unit| board.step(unit, &states[0])).collect(),
            stores,
        })
    }
}

struct Board<'a> {
    units: &'a [Unit],
    sequencer: Vec<usize>,
}

impl Board<'_> {
    fn step(&self, number: usize, state: &Levels) -> Step {
        let mut given = (0, Word::default());
        for source in self.sequencer.iter().copied().chain([RAILS]).map(|it| &self.units[it]) {
            for link in source.links.iter().filter(|link| usize::from(link.unit) == number) {
                let levels = state.0[usize::from(source.word)].0 & link.mask;
                given.0 |= both_halves(link.lines());
                given.1.0 |= levels.rotate_left(link.rotation.into());
            }
        }
        let unit = &self.units[number];
        Step {
            unit: number,
            given,
            outputs: (unit.word, unit.shift, both_halves(unit.lines())),
            pulls: (unit.pulled & unit.lines(), Word::known(unit.pulled_high)),
            links: unit.links[..].into(),
        }
    }

    /// The flip-flops that an edge clocks, and then all that may follow. A part whose gates lie at several
    /// levels comes up for each. `None` means that the flip-flops feed one another in a ring.
    fn edge(&self, before: &Levels, after: &Levels) -> Option<Vec<Step>> {
        // For each unit, the inputs that may have changed since it was last evaluated.
        let mut moved = vec![0; self.units.len()];
        let (mut clocked, mut waiting) = (Vec::new(), Vec::new());
        for (number, unit) in self.units.iter().enumerate() {
            let Some(cell) = unit.cell.as_ref().filter(|_| !self.sequencer.contains(&number))
            else {
                continue;
            };
            let [old, new] = [before, after].map(|state| self.step(number, state));
            let (strobe, flips) =
                (cell.strobe_and_controls().0, old.given.1.differences(new.given.1));
            let is_high = new.given.1.high() & strobe == strobe;
            if !matches!(cell, Cell::FlipFlop(_)) {
                moved[number] |= flips;
                // A closed latch passes nothing on, and nor does a memory that stays disabled.
                let is_off = cell.is_disabled(old.given.1) && cell.is_disabled(new.given.1);
                waiting.extend((is_high && !is_off).then_some(new));
            } else if is_high && flips & strobe != 0 {
                self.pass_on(unit, u32::MAX, &mut moved);
                clocked.push(old);
            }
        }
        // Each must take its data before the one that feeds it changes.
        let mut steps = in_level_order(clocked);
        steps.reverse();
        steps.iter().array_combinations().all(|[first, later]| !first.feeds(later)).then_some(())?;
        let order = in_level_order(waiting);
        while let Some(step) = order.iter().find(|step| moved[step.unit] != 0) {
            let (unit, inputs) = (&self.units[step.unit], std::mem::take(&mut moved[step.unit]));
            let outputs = unit.cell.as_ref().map_or(0, |cell| cell.outputs_that_follow(inputs));
            self.pass_on(unit, outputs, &mut moved);
            steps.push(step.clone());
        }
        Some(steps)
    }

    /// Marks the inputs that some of a unit's outputs feed.
    fn pass_on(&self, unit: &Unit, outputs: u32, moved: &mut [u32]) {
        for link in &unit.links {
            let mask = link.mask & both_halves(outputs << unit.shift);
            moved[usize::from(link.unit)] |= Link { mask, ..*link }.lines();
        }
    }
}

impl Step {
    fn feeds(&self, other: &Self) -> bool {
        self.unit != other.unit
            && self.links.iter().any(|link| usize::from(link.unit) == other.unit)
    }
}

/// Each unit after those that feed it, as far as that can be.
fn in_level_order(mut waiting: Vec<Step>) -> Vec<Step> {
    let next = || {
        let feeders = |&at: &usize| waiting.iter().filter(|it| it.feeds(&waiting[at])).count();
        (0..waiting.len()).min_by_key(feeders).map(|at| waiting.remove(at))
    };
    std::iter::from_fn(next).collect()
}
