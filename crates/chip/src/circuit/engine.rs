//! The event loop.
//!
//! Each unit has one word of inputs, and some lines of a word of outputs. When an event changes
//! outputs, the unit's links flip the same lines in the inputs that they feed, and each unit so
//! disturbed is evaluated once for that instant. Delays are transport delays: a short pulse is
//! passed on.

use std::sync::Arc;

use super::{Hazard, Levels};
use crate::{
    FlipFlop, Level, Net, Netlist, Time, Violation, Word,
    cells::{self, Model, Pins, Report},
    level::both_halves,
    netlist::{
        CLOCK, OUTSIDE, RAILS, WORDS,
        units::{Link, Unit},
    },
    queue::{Event, Queue},
};

/// How many instants may follow one change from outside before the engine looks for an oscillation.
pub(super) const MAX_INSTANTS: u32 = 2048;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Clock {
    pub(super) next_edge: Time,
    /// How long it stays low, and how long high.
    pub(super) halves: [Time; 2],
    pub(super) edges: u64,
}

impl Clock {
    #[inline(always)]
    pub(super) fn edge_after_next(&self) -> Time {
        self.next_edge + self.halves[(self.edges as usize + 1) % 2]
    }

    /// How many halves of a cycle, from the next edge on, end by a time.
    #[inline(always)]
    pub(super) fn halves_by(&self, limit: Time) -> u64 {
        let (span, period) =
            ((limit - self.next_edge).picos(), (self.halves[0] + self.halves[1]).picos());
        2 * (span / period) as u64
            + u64::from(span % period >= (self.edge_after_next() - self.next_edge).picos())
    }

    #[inline(always)]
    pub(super) fn pass(&mut self, edges: u64) {
        let cycles =
            Time::from_picos((self.halves[0] + self.halves[1]).picos() * (edges / 2) as i64);
        self.next_edge =
            cycles + if edges % 2 == 1 { self.edge_after_next() } else { self.next_edge };
        self.edges += edges;
    }
}

/// A unit while it runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) inputs: Word,
    /// Its inputs when it was last evaluated.
    pub(super) seen: Word,

    /// Copies from the unit, as each event would otherwise wait for one more read of memory.
    word: u8,
    shift: u8,
    /// Whether its nets are just what it drives, with no pull, fault or junction to have a say.
    is_plain: bool,
    pub(super) model: Model,
}

/// All that changes while a netlist runs. Each call borrows that netlist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Engine {
    pub(crate) now: Time,
    pub(crate) levels: Levels,
    pub(super) driven: Levels,
    pub(crate) violations: Arc<Vec<Violation>>,
    pub(super) violation_count: u64,
    pub(super) hazards: Arc<Vec<Hazard>>,
    /// The nets that are held, and whether high.
    pub(super) held: Vec<(Net, bool)>,
    pub(super) nodes: Vec<Node>,
    pub(super) queue: Queue,
    pub(super) clock: Clock,
    /// How many of its edges have been taken in level order.
    pub(super) edges_in_order: u64,
    /// The instants that are left of [`MAX_INSTANTS`].
    pub(super) instants_left: u32,
    /// Whether this is a copy that is run to see what would happen.
    pub(super) is_looking_ahead: bool,
    /// The junctions whose drivers have changed at this instant.
    pub(super) unsolved: Vec<usize>,
    /// What the units have reported at this instant.
    pub(super) reports: Vec<Report>,
}

impl Engine {
    /// `access` chooses the memory's speed grade. With `high`, those flip-flops power up high, and all others low.
    pub(crate) fn new(
        netlist: &Netlist,
        now: Time,
        access: Time,
        memory: &Arc<[u8]>,
        high: Option<&[FlipFlop]>,
    ) -> Self {
        let unknown = Word::all(u32::MAX, Level::Unknown);
        let node = |unit: &Unit| Node {
            inputs: unknown.only(unit.wired),
            seen: unknown,

            word: unit.word,
            shift: unit.shift,
            is_plain: unit.pulled == 0 && unit.junctions.is_empty(),
            model: unit
                .cell
                .as_ref()
                .map_or(Model::Wires, |cell| Model::new(cell, unit.shape, access, memory)),
        };
        let mut engine = Self {
            now,
            levels: Levels([unknown; WORDS]),
            driven: Levels([unknown; WORDS]),
            violations: Arc::default(),
            violation_count: 0,
            hazards: Arc::default(),
            held: Vec::new(),
            nodes: netlist.units.iter().map(node).collect(),
            queue: Queue::EMPTY,
            clock: Clock { next_edge: Time::NEVER, ..Clock::default() },
            edges_in_order: 0,
            instants_left: MAX_INSTANTS,
            is_looking_ahead: false,
            unsolved: (0..netlist.junctions.len()).collect(),
            reports: Vec::new(),
        };
        if let Some(high) = high {
            for (unit, node) in engine.nodes.iter_mut().enumerate() {
                node.model
                    .power_up(high.iter().filter(|it| it.unit == unit).map(|it| it.bit).sum());
            }
        }
        for (number, unit) in netlist.units.iter().enumerate() {
            let levels = match number {
                OUTSIDE | CLOCK => continue,
                RAILS => Word::known(0b10 << unit.shift),
                _ if unit.cell.is_none() => Word::all(u32::MAX, Level::Floating),
                _ => continue,
            };
            engine.drive(netlist, number, both_halves(unit.lines()), levels);
        }
        engine.settle_instant(netlist, u64::MAX >> 64usize.saturating_sub(netlist.units.len()));
        engine
    }

    /// Drives the clock low, with its first rising edge to come at `first_edge`.
    pub(super) fn start_clock(&mut self, netlist: &Netlist, first_edge: Time, period: Time) {
        let high = Time::from_picos(period.picos() / 2);
        self.clock = Clock { next_edge: first_edge, halves: [period - high, high], edges: 0 };
        self.set(netlist, CLOCK, netlist.units[CLOCK].lines(), Word::known(0));
    }

    pub(super) fn cycle(&self) -> u64 {
        self.clock.edges.div_ceil(2)
    }

    /// Changes some of a unit's outputs now. The lines are those of its word.
    #[inline]
    pub(crate) fn set(&mut self, netlist: &Netlist, unit: usize, lines: u32, levels: Word) {
        self.instants_left = MAX_INSTANTS;
        let disturbed = self.drive(netlist, unit, both_halves(lines), levels);
        self.settle_instant(netlist, disturbed);
    }

    pub(super) fn hold(&mut self, netlist: &Netlist, net: Net, high: Option<bool>) {
        let Some(node) = self.nodes.get_mut(usize::from(net.unit)) else { return };
        self.held.retain(|held| held.0 != net);
        self.held.extend(high.map(|high| (net, high)));
        self.held.sort_unstable_by_key(|held| (held.0.word, held.0.line));
        let is_held = self.held.iter().any(|held| held.0.unit == net.unit);
        let unit = &netlist.units[usize::from(net.unit)];
        node.is_plain = !is_held && unit.pulled == 0 && unit.junctions.is_empty();
        let has_net = |junction: &crate::netlist::units::Junction| {
            junction.nets.iter().any(|&(joined, _)| joined == net)
        };
        match netlist.junctions.iter().position(has_net) {
            Some(junction) => {
                self.unsolved.push(junction);
                self.set(netlist, OUTSIDE, 0, Word::default());
            }
            None => self.set(
                netlist,
                net.unit.into(),
                1 << net.line,
                self.driven.0[usize::from(net.word)],
            ),
        }
    }

    pub(super) fn held(&self, net: Net) -> Option<bool> {
        self.held.iter().find(|held| held.0 == net).map(|held| held.1)
    }

    pub(crate) fn run_until(&mut self, netlist: &Netlist, limit: Time) {
        while self.advance_before::<true>(netlist, limit) {}
        self.now = self.now.max(limit);
    }

    pub(super) fn step_until(&mut self, netlist: &Netlist, limit: Time) -> bool {
        let before = self.levels;
        while self.advance(netlist, limit) {
            if self.levels != before {
                return true;
            }
        }
        self.now = self.now.max(limit);
        false
    }

    pub(super) fn next_change(&self, netlist: &Netlist) -> Option<Time> {
        // An event may change nothing, be overruled by a pull or a fault, or be undone by another
        // at the same instant.
        let mut driven = self.driven.0;
        let pending: Vec<_> = self.queue.pending().collect();
        let mut instants = pending.chunk_by(|a, b| a.time == b.time);
        let first = instants.find(|events| {
            let unit = |event: &Event| &netlist.units[usize::from(event.source)];
            for event in *events {
                let word = &mut driven[usize::from(unit(event).word)];
                *word = word.replace_bits(event.mask, event.levels);
            }
            events.iter().any(|event| {
                let word = usize::from(unit(event).word);
                (self.resolve(unit(event), driven[word]).0 ^ self.levels.0[word].0) & event.mask
                    != 0
            })
        });
        first.map(|events| events[0].time)
    }

    /// [`Engine::advance_before`], for callers that are not worth a copy of it.
    #[inline(never)]
    pub(super) fn advance(&mut self, netlist: &Netlist, limit: Time) -> bool {
        self.advance_before::<false>(netlist, limit)
    }

    /// Deals with the next instant at which anything is due, if it comes before `limit`. With
    /// `SKIPS`, a fall of the clock that nothing reacts to is no instant of its own.
    #[inline(always)]
    fn advance_before<const SKIPS: bool>(&mut self, netlist: &Netlist, limit: Time) -> bool {
        let next = self.queue.next_time().min(self.clock.next_edge);
        if next >= limit {
            return false;
        }
        self.now = next;
        let mut disturbed = 0;
        if SKIPS && next == self.clock.next_edge && self.is_idle_fall(netlist, limit) {
            disturbed = self.skip_to_rise(netlist);
        } else if next == self.clock.next_edge {
            self.clock.edges += 1;
            let level = self.clock.edges % 2;
            if self.queue.next_time() != Time::NEVER {
                if level == 1 {
                    self.look_before_edge(netlist);
                } else if !netlist.loops.is_empty() {
                    self.look_for_oscillation(netlist);
                }
            }
            self.clock.next_edge = next + self.clock.halves[level as usize];
            self.instants_left = MAX_INSTANTS;
            let line = 1 << self.nodes[CLOCK].shift;
            disturbed =
                self.drive(netlist, CLOCK, both_halves(line), Word::known(line * level as u32));
        }
        self.settle_instant(netlist, disturbed);
        self.instants_left -= 1;
        if self.instants_left == 0 {
            self.stop_runaway(netlist);
        }
        true
    }

    /// Whether the clock is about to fall, and to rise again before `limit`, with nothing between.
    #[inline(always)]
    fn is_idle_fall(&self, netlist: &Netlist, limit: Time) -> bool {
        let clock = &self.nodes[CLOCK];
        let is_idle = |link: &Link| {
            link.mask.rotate_left(link.rotation.into()) == both_halves(cells::CLOCK)
                && self.nodes[usize::from(link.unit)].model.is_calm(self.now)
        };
        self.clock.edges % 2 == 1
            && self.queue.next_time() == Time::NEVER
            && self.now + self.clock.halves[0] < limit
            && clock.is_plain
            && netlist.units[CLOCK].links.iter().all(is_idle)
    }

    /// Leaves the clock's net high, and returns the units that are to see it rise.
    #[inline(always)]
    fn skip_to_rise(&mut self, netlist: &Netlist) -> u64 {
        let mut disturbed = 0;
        for link in &netlist.units[CLOCK].links {
            let node = &mut self.nodes[usize::from(link.unit)];
            node.seen.0 ^= u64::from(cells::CLOCK);
            node.model.sleeps_through(self.now, node.inputs, node.seen);
            disturbed |= link.bit;
        }
        self.now = self.now + self.clock.halves[0];
        self.clock.next_edge = self.now + self.clock.halves[1];
        self.clock.edges += 2;
        self.instants_left = MAX_INSTANTS;
        disturbed
    }

    #[inline(never)]
    pub(super) fn settle(&mut self, netlist: &Netlist, disturbed: u64) {
        self.settle_instant(netlist, disturbed);
    }

    /// Applies what is due now and evaluates the disturbed units (a bit each), until none is left.
    #[inline(always)]
    fn settle_instant(&mut self, netlist: &Netlist, mut disturbed: u64) {
        loop {
            while let Some(Event { source, mask, levels, .. }) = self.queue.pop_at(self.now) {
                disturbed |= self.drive(netlist, usize::from(source), mask, levels);
            }
            if !self.unsolved.is_empty() {
                disturbed |= self.solve_junctions(netlist);
            }
            if self.nodes.len() > 64 {
                self.evaluate_past_64(disturbed);
            }
            while disturbed != 0 {
                self.evaluate(disturbed.trailing_zeros() as usize);
                disturbed &= disturbed - 1;
            }
            if self.queue.next_time() != self.now {
                break;
            }
        }
        if !self.reports.is_empty() {
            self.file_reports(netlist);
        }
    }

    /// Changes a unit's outputs, passes the change on, and returns the units that it disturbs.
    #[inline(always)]
    pub(super) fn drive(
        &mut self,
        netlist: &Netlist,
        source: usize,
        mask: u64,
        mut levels: Word,
    ) -> u64 {
        let Node { word, is_plain, .. } = self.nodes[source];
        let unit = &netlist.units[source];
        let word = usize::from(word) % WORDS;
        let before = self.driven.0[word];
        self.driven.0[word] = before.replace_bits(mask, levels);
        if !is_plain {
            let flips = (before.0 ^ levels.0) & mask;
            for &(_, junction) in unit.junctions.iter().filter(|(lines, _)| lines & flips != 0) {
                self.unsolved.push(junction);
            }
            levels = self.resolve(unit, levels);
        }
        self.publish(word, &unit.links, mask, levels)
    }

    /// Sets the levels of some of a unit's lines, and returns the units that this disturbs.
    #[inline(always)]
    pub(super) fn publish(&mut self, word: usize, links: &[Link], mask: u64, levels: Word) -> u64 {
        let word = &mut self.levels.0[word];
        let flips = (word.0 ^ levels.0) & mask;
        word.0 ^= flips;
        let mut disturbed = 0;
        for link in links {
            if flips & link.mask != 0 {
                let arriving = (flips & link.mask).rotate_left(link.rotation.into());
                self.nodes[usize::from(link.unit)].inputs.0 ^= arriving;
                disturbed |= link.bit;
            }
        }
        disturbed
    }

    /// The levels on a unit's nets when it drives these: a fault beats a driver beats a pull.
    #[inline(always)]
    fn resolve(&self, unit: &Unit, driven: Word) -> Word {
        let mut levels =
            driven.replace(driven.floating() & unit.pulled, Word::known(unit.pulled_high));
        for &(net, high) in self.held.iter().filter(|held| held.0.word == unit.word) {
            levels = levels.replace(1 << net.line, Word::all(u32::MAX, high.into()));
        }
        levels
    }

    /// Evaluates the units that share their bit with an earlier one.
    #[inline(never)]
    fn evaluate_past_64(&mut self, disturbed: u64) {
        for unit in (64..self.nodes.len()).filter(|unit| disturbed >> (unit % 64) & 1 == 1) {
            self.evaluate(unit);
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, unit: usize) {
        let node = &mut self.nodes[unit];
        let inputs = node.inputs;
        let before = std::mem::replace(&mut node.seen, inputs);
        if before == inputs || node.model.sleeps_through(self.now, before, inputs) {
            return;
        }
        // Both arms run the same models. In the first, the compiler can see that no input is
        // unknown, and drops the code that deals with one.
        match (before.value(), inputs.value()) {
            (Some(before), Some(inputs)) => {
                self.react(unit, Word::known(before), Word::known(inputs))
            }
            _ => self.react_to_unknown(unit, before, inputs),
        }
    }

    #[inline(never)]
    fn react_to_unknown(&mut self, unit: usize, before: Word, inputs: Word) {
        self.react(unit, before, inputs);
    }

    #[inline(always)]
    fn react(&mut self, unit: usize, before: Word, inputs: Word) {
        let node = &mut self.nodes[unit];
        node.model.evaluate(&mut Pins {
            now: self.now,
            inputs,
            before,
            unit: unit as u8,
            shift: node.shift,
            queue: &mut self.queue,
            reports: &mut self.reports,
        });
    }
}
