//! The proof that a board's delays cannot change what it does, if its clock is slow enough.

use std::sync::Arc;

use super::{
    edges::Edge,
    graph::{Arrivals, Graph},
    stores,
};
use crate::{Bus, Netlist, Schedule, SpeedGrade, Time, parts::Span};

/// A longer round would take too long to find one's place in.
const MOST_EDGES: usize = 64;

impl Schedule {
    /// The schedule of a board that has a clock, and no loop, shared net or race. It holds at any speed grade.
    pub fn prove(netlist: &Arc<Netlist>) -> Option<Self> {
        (netlist.loops.is_empty() && netlist.junctions.is_empty()).then_some(())?;
        let graph = Graph::of(netlist, netlist.access_time(SpeedGrade::Ns120))?;
        let edges = Edge::round(netlist).ok().filter(|edges| edges.len() <= MOST_EDGES)?;
        let (mut latest, mut longest_rule) = (Time::ZERO, Time::ZERO);
        for edge in &edges {
            // The round was run with a blank memory, so nothing in it may depend on the bytes.
            edge.before().word(netlist.bus(Bus::Address)).value().is_none().then_some(())?;
            let mut arrivals = Arrivals::new(&graph, edge, None);
            latest = latest.max(arrivals.latest());
            for store in &graph.stores {
                let [data, strobe] = [store.data, store.strobe].map(|pin| store.part.wire(pin));
                let rules = [Span::Setup, Span::Hold, Span::Pulse].map(|span| store.needs(span));
                longest_rule = rules.into_iter().fold(longest_rule, Time::max);
                // Its data must wait for its strobe, and then for the hold time.
                let races = stores(store, &mut arrivals)
                    && (Arrivals::new(&graph, edge, graph.node(strobe)).time(data).is_some()
                        || graph.can_follow(strobe, data, store.needs(Span::Hold)));
                (!races).then_some(())?;
            }
        }
        // A part may still be slow to answer, from an input that changed just before the edge.
        let slowest = netlist.parts().iter().map(|part| part.identity.slowest()).max()?;
        let slowest = slowest.max(netlist.access_time(SpeedGrade::Ns120));
        let states: Vec<_> = edges.iter().map(|edge| *edge.before()).collect();
        Self::new(netlist, slowest + latest + longest_rule + Time::from_picos(1), &states)
    }
}
