//! What each edge of the clock can change, whatever the player does.
//!
//! The circuit is run with every input unknown. A net that stays known, as a sequencer's do, then
//! depends on the clock alone. Any other may change whenever something that feeds it does.

use std::{collections::HashMap, sync::Arc};

use crate::{Circuit, Conditions, Frequency, Levels, Netlist, Time, Wire};

/// The most edges that are followed in search of a state that repeats.
const MAX_EDGES: usize = 2048;

/// The levels that the circuit settles at, before and after one edge.
pub(super) struct Edge([Levels; 2]);

impl Edge {
    /// One round of the edges that come again and again.
    pub(super) fn all(netlist: &Arc<Netlist>) -> Vec<Self> {
        Self::round(netlist).unwrap_or_else(|edges| edges)
    }

    /// The error is what can be said if no state has come again.
    pub(super) fn round(netlist: &Arc<Netlist>) -> Result<Vec<Self>, Vec<Self>> {
        let clock = Frequency::from_hertz(1000).unwrap_or_default();
        let conditions = Conditions { clock, ..Conditions::default() };
        let mut circuit = Circuit::new(netlist.clone(), Arc::new([]), &conditions);
        circuit.doubt_inputs();
        let (mut states, mut seen) = (Vec::new(), HashMap::new());
        while states.len() < MAX_EDGES {
            circuit.run_until(circuit.now() + Time::from_picos(clock.period().picos() / 2));
            let earlier = seen.insert(*circuit.levels(), states.len());
            states.push(*circuit.levels());
            if let Some(start) = earlier {
                return Ok(states[start..]
                    .windows(2)
                    .map(|pair| Self([pair[0], pair[1]]))
                    .collect());
            }
        }
        // A long counter hides the round, so only the nets that follow every edge are taken as known.
        let mut halves = [states[0], states[1]];
        for (at, state) in states.iter().enumerate() {
            halves[at % 2] = halves[at % 2].blend(state);
        }
        Err(vec![Self(halves), Self([halves[1], halves[0]])])
    }

    pub(super) fn before(&self) -> &Levels {
        &self.0[0]
    }

    /// Whether a pin may go to this level.
    pub(super) fn may_take(&self, wire: Wire, high: bool) -> bool {
        self.0[0].wire(wire) != high.into() && self.may_end(wire, high)
    }

    /// Whether it may be at this level afterwards.
    pub(super) fn may_end(&self, wire: Wire, high: bool) -> bool {
        self.0[1].wire(wire) != (!high).into()
    }

    pub(super) fn may_change(&self, wire: Wire) -> bool {
        self.may_take(wire, false) || self.may_take(wire, true)
    }

    /// Whether it is sure to change.
    pub(super) fn must_change(&self, wire: Wire) -> bool {
        self.0[0].wire(wire).value().is_some_and(|high| self.0[1].wire(wire) == (!high).into())
    }
}
