//! What can go wrong in a running circuit though it breaks no timing rule.

use std::sync::Arc;

use strings::short_list;

use super::{Engine, engine::MAX_INSTANTS};
use crate::{Level, Net, Netlist, Time, Word, level::both_halves};

/// What a [`Hazard`] is. It converts to the word for it in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum HazardKind {
    /// Outputs fight over a net.
    Contention,
    /// A loop never settles.
    Oscillation,
    /// This pin of the memory, which must stay high, does not.
    WrongLevel(u8),
}

/// Something that went wrong on a net. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{text}")]
pub struct Hazard {
    /// What went wrong.
    pub kind: HazardKind,
    /// The net, or those of the loop.
    pub nets: Vec<Net>,
    /// When it was first seen.
    pub time: Time,
    text: String,
}

impl Engine {
    /// The present moment, to follow "At".
    pub(super) fn when(&self) -> String {
        if self.now < Time::ZERO { "power-on".to_owned() } else { self.now.to_string() }
    }

    /// Keeps the first hazard of each kind on each net.
    pub(super) fn note(&mut self, kind: HazardKind, nets: Vec<Net>, text: String) {
        let is_known = |it: &Hazard| it.kind == kind && it.nets.contains(&nets[0]);
        if !self.hazards.iter().any(is_known) {
            Arc::make_mut(&mut self.hazards).push(Hazard { kind, nets, time: self.now, text });
        }
    }

    /// Notes each /WE, /PGM or VPP that is not high, once the power-on reset is over.
    pub(super) fn check_write_pins(&mut self, netlist: &Netlist) {
        let Some(memory) = netlist.memory().filter(|_| self.now >= Time::ZERO) else { return };
        for &(net, ref pin) in netlist.junctions.iter().flat_map(|junction| &junction.write_pins) {
            let level = self.levels.net(net);
            if level != Level::High {
                let text = format!(
                    "At {}, {} is {level}, on {}. It must stay high while the memory is in use.",
                    self.now,
                    pin.of(memory.reference()),
                    netlist.name(net)
                );
                self.note(HazardKind::WrongLevel(pin.number()), vec![net], text);
            }
        }
    }

    /// A copy with its clock stopped, to run and see what would happen.
    pub(super) fn future(&self) -> Self {
        let mut future = self.clone();
        (future.clock.next_edge, future.is_looking_ahead) = (Time::NEVER, true);
        future
    }

    /// Runs until nothing more is due, calling `watch` after each instant. If that time never
    /// comes, returns the nets that keep changing.
    pub(super) fn run_out(&mut self, netlist: &Netlist, mut watch: impl FnMut(&Self)) -> Vec<Net> {
        let mut moving = self.levels.0.map(|_| 0);
        for instant in 0..MAX_INSTANTS {
            let before = self.levels;
            if !self.advance(netlist, Time::NEVER) {
                return Vec::new();
            }
            watch(self);
            for word in (0..moving.len()).filter(|_| instant > MAX_INSTANTS / 2) {
                moving[word] |= before.0[word].differences(self.levels.0[word]);
            }
        }
        let moves = |net: &Net| moving[usize::from(net.word)] >> net.line & 1 == 1;
        let looped: Vec<_> = netlist.loops.iter().copied().filter(moves).collect();
        if looped.is_empty() { netlist.nets().filter(moves).collect() } else { looped }
    }

    #[cold]
    pub(super) fn stop_runaway(&mut self, netlist: &Netlist) {
        self.instants_left = MAX_INSTANTS;
        if !self.is_looking_ahead {
            self.look_for_oscillation(netlist);
            let mut future = self.future();
            future.run_out(netlist, |_| {});
            if future.queue.next_time() != Time::NEVER {
                self.make_pending_outputs_unknown(netlist);
            }
        }
    }

    #[cold]
    pub(super) fn look_for_oscillation(&mut self, netlist: &Netlist) {
        let nets = self.future().run_out(netlist, |_| {});
        self.stop_oscillation(netlist, nets);
    }

    /// Stops a loop that goes on though its nets were made unknown, as one of three-state outputs
    /// can. Lines only ever become unknown here, so this ends.
    fn make_pending_outputs_unknown(&mut self, netlist: &Netlist) {
        while self.queue.next_time() != Time::NEVER
            && let Some(event) = self.queue.pop_at(self.queue.next_time())
        {
            let disturbed = self.drive(
                netlist,
                event.source.into(),
                event.mask,
                Word::all(u32::MAX, Level::Unknown),
            );
            self.settle(netlist, disturbed);
        }
    }

    /// Reports a loop, and makes its nets unknown. That is what they are, and it brings them to rest.
    pub(super) fn stop_oscillation(&mut self, netlist: &Netlist, nets: Vec<Net>) {
        if nets.is_empty() {
            return;
        }
        let mut disturbed = 0;
        let shared = netlist.junctions.iter().flat_map(|junction| &junction.nets);
        let shared = shared.filter(|(net, _)| nets.contains(net));
        let drivers = shared.flat_map(|(_, drivers)| drivers).map(|(net, _)| net);
        for net in drivers.filter(|&&line| !netlist.is_input(line)).chain(&nets) {
            let (unit, mask) = (usize::from(net.unit), both_halves(1 << net.line));
            self.queue.cancel(net.unit, mask);
            disturbed |= self.drive(netlist, unit, mask, Word::all(u32::MAX, Level::Unknown));
        }
        self.settle(netlist, disturbed);
        self.note_oscillation(netlist, nets);
    }

    fn note_oscillation(&mut self, netlist: &Netlist, nets: Vec<Net>) {
        let names = short_list(nets.iter().map(|&net| netlist.name(net)));
        let text = format!("A loop through {names} oscillates, and never settles.");
        self.note(HazardKind::Oscillation, nets, text);
    }

    /// A loop that powers up unknown stays so, where a real one would start. This tries each such
    /// loop from a known level, to see whether it would then oscillate.
    pub(super) fn try_unknown_loops(&mut self, netlist: &Netlist) {
        let mut tried = Vec::new();
        for &net in &netlist.loops {
            if self.levels.net(net) == Level::Unknown && !tried.contains(&net) {
                let mut future = self.future();
                future.hold(netlist, net, Some(false));
                future.run_out(netlist, |_| {});
                future.hold(netlist, net, None);
                let nets = future.run_out(netlist, |_| {});
                tried.extend(&nets);
                if !nets.is_empty() {
                    self.note_oscillation(netlist, nets);
                }
            }
        }
    }
}
