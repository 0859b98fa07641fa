//! The quick way through a cycle: the cells are evaluated as the [`Schedule`] lists them, with no events.
//!
//! Every flip-flop that an edge clocks stores what its inputs were before it, and the rest settles after them.

use super::{
    Circuit, Engine,
    engine::Node,
    schedule::{Schedule, Step},
};
use crate::{Levels, Time, Word, netlist::WORDS};

/// Where a circuit is in its schedule's round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// It was reset or had a net held at this time. It may be in any state, and a pulse may have been cut short.
    LostAt(Time),
    /// This many edges further on than the clock has counted.
    Ahead(usize),
}

impl Circuit {
    /// Runs through each half of a cycle that ends by `limit`, in level order wherever that is proved.
    #[inline]
    pub(super) fn run_whole_halves(&mut self, limit: Time) {
        let Self { schedule: Some(schedule), engine, netlist, place, .. } = self else { return };
        while engine.clock.edge_after_next() <= limit {
            if engine.queue.next_time() != Time::NEVER {
                engine.run_until(netlist, engine.clock.next_edge);
            }
            if let Place::LostAt(time) = *place {
                *place = engine.find_place(schedule, time).unwrap_or(*place);
            }
            match *place {
                Place::Ahead(by) if engine.is_ready(schedule) => {
                    engine.run_in_order(schedule, by, limit)
                }
                _ => engine.run_until(netlist, engine.clock.edge_after_next()),
            }
        }
    }
}

impl Engine {
    #[cold]
    fn find_place(&self, schedule: &Schedule, lost: Time) -> Option<Place> {
        let ([low, high], edges) = (self.clock.halves, schedule.round.len());
        let is_calm = self.held.is_empty()
            && self.queue.next_time() == Time::NEVER
            && lost + low + high <= self.clock.next_edge;
        let at = schedule.round.iter().position(|it| is_calm && it.blend(&self.levels) == *it)?;
        Some(Place::Ahead(at + edges - self.clock.edges as usize % edges))
    }

    /// Whether nothing is on its way, and nothing that the outside has done can upset the next edge.
    #[inline(always)]
    fn is_ready(&self, schedule: &Schedule) -> bool {
        let is_ready = |&(unit, lateness): &(usize, Time)| {
            let node = &self.nodes[unit];
            node.model.is_ready(node.inputs, self.clock.next_edge + lateness)
        };
        self.queue.next_time() == Time::NEVER && schedule.stores.iter().all(is_ready)
    }

    /// Takes one edge after another, until `limit`, for one round, or until some net is unknown.
    #[inline(always)]
    fn run_in_order(&mut self, schedule: &Schedule, ahead: usize, limit: Time) {
        let edges = schedule.round.len();
        let start = ((self.clock.edges + ahead as u64) % edges as u64) as usize;
        let mut end = start + self.clock.halves_by(limit).min(edges as u64) as usize;
        let mut next = schedule.starts[start];
        while let Some(last) = self.take_steps(&schedule.steps[next..schedule.starts[end]]) {
            next += last + 1;
            end = schedule.starts.partition_point(|&first| first < next);
        }
        let (nodes, levels, driven) = (&mut self.nodes[..], &mut self.levels, &mut self.driven);
        let taken = (end - start) as u64;
        // Each step was given the sequencer's levels, so that itself moves on only now.
        for step in schedule.sequencer.iter().filter(|_| end != start + edges) {
            let (word, shift, mask) = step.outputs;
            let outputs =
                Word((schedule.round[end % edges].0[usize::from(word)].0 & mask) >> shift);
            nodes[step.unit].model.settle(outputs);
            step.put(outputs, nodes, levels, driven);
        }
        self.clock.pass(taken);
        (self.now, self.edges_in_order) = (self.clock.next_edge, self.edges_in_order + taken);
    }

    /// If one of the steps makes a net unknown, stops after it and returns its place.
    #[inline(never)]
    fn take_steps(&mut self, steps: &[Step]) -> Option<usize> {
        let (nodes, levels, driven) = (&mut self.nodes[..], &mut self.levels, &mut self.driven);
        steps.iter().position(|step| {
            let node = &mut nodes[step.unit];
            let outputs = node.model.settle(step.inputs(node));
            step.put(outputs, nodes, levels, driven).unknown() != 0
        })
    }
}

impl Step {
    #[inline(always)]
    fn inputs(&self, node: &Node) -> Word {
        Word(node.inputs.0 & !self.given.0 | self.given.1.0)
    }

    /// Gives its unit new outputs, and passes them on. Returns the levels on its nets.
    #[inline(always)]
    fn put(
        &self,
        outputs: Word,
        nodes: &mut [Node],
        nets: &mut Levels,
        driven: &mut Levels,
    ) -> Word {
        let (word, shift, mask) = self.outputs;
        let (word, outputs) = (usize::from(word) % WORDS, Word(outputs.0 << shift));
        let levels = match self.pulls {
            (0, _) => outputs,
            (pulled, levels) => outputs.replace(outputs.floating() & pulled, levels),
        };
        driven.0[word] = driven.0[word].replace_bits(mask, outputs);
        let flips = (nets.0[word].0 ^ levels.0) & mask;
        nets.0[word].0 ^= flips;
        for link in &self.links {
            let node = &mut nodes[usize::from(link.unit)];
            node.inputs.0 ^= (flips & link.mask).rotate_left(link.rotation.into());
            node.seen = node.inputs;
        }
        levels
    }
}
