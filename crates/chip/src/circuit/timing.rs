//! Turning what the cells report into violations, with a look ahead where a cell cannot tell.

use std::sync::Arc;

use super::Engine;
use crate::{
    Netlist, Rule, Time, Violation, Word,
    cells::{Breach, Report},
    netlist::CLOCK,
};

/// A board that is clocked too fast breaks a rule in every scan, so the list needs an end.
const MAX_VIOLATIONS: usize = 100;

/// When some lines change, and which.
type Change = (Time, u32);

impl Engine {
    /// Called when the clock is about to rise and something is still on its way. It reports any
    /// data that the edge overtakes: to a flip-flop, that is steady and changes only afterwards.
    #[cold]
    pub(super) fn look_before_edge(&mut self, netlist: &Netlist) {
        // Each unit on the clock, the line that it has that on, and the first change of its data.
        let mut late: Vec<(usize, u32, Option<Change>)> = (netlist.units[CLOCK].links.iter())
            .map(|link| (link.unit.into(), link.lines(), None))
            .collect();
        // Where a unit feeds its own inputs, unknown data never settles once the edge has taken it.
        let mut unsettled = late.clone();
        let oscillating = self.future().run_out(netlist, |future| {
            for (unit, clock, change) in
                unsettled.iter_mut().filter(|(.., change)| change.is_none())
            {
                let (node, later) = (&self.nodes[*unit], future.nodes[*unit].inputs);
                let lines = node.model.sampling(node.inputs, *clock).0 & node.inputs.unknown();
                *change =
                    (lines != 0 && later.unknown() & lines == 0).then_some((future.now, lines));
            }
            for (unit, clock, change) in late.iter_mut().filter(|(.., change)| change.is_none()) {
                let (node, later) = (&self.nodes[*unit], future.nodes[*unit].inputs);
                let sampled = node.model.sampling(node.inputs, *clock).0 & !node.inputs.unknown();
                let lines = node.inputs.differences(later) & sampled;
                *change = (lines != 0).then_some((future.now, lines));
            }
        });
        for (unit, clock, change) in late.into_iter().chain(unsettled) {
            if let Some((time, lines)) = change.filter(|change| change.0 > self.now) {
                let Self { nodes, now, .. } = self;
                let required = nodes[unit].model.sampling(nodes[unit].inputs, clock).1;
                let breach = Breach { rule: Rule::Setup, lines, required, actual: *now - time };
                self.reports.push(Report { unit: unit as u8, breach, certain: lines });
            }
        }
        self.stop_oscillation(netlist, oscillating);
    }

    #[cold]
    pub(super) fn file_reports(&mut self, netlist: &Netlist) {
        let reports = std::mem::take(&mut self.reports);
        if self.is_looking_ahead {
            return;
        }
        let mut found = Vec::new();
        for Report { unit, breach, certain } in reports {
            let unit = usize::from(unit);
            for owner in &netlist.units[unit].owners {
                let own = || owner.lines.iter().filter(|line| breach.lines >> line.0 & 1 == 1);
                let lines: u32 = own().map(|line| 1 << line.0).sum();
                let settled =
                    (breach.rule == Rule::Setup).then(|| self.settling_time(netlist, unit, lines));
                let actual = match settled.flatten() {
                    // The look before the edge found this too, but the cell's own report serves.
                    Some(_) if breach.actual < Time::ZERO => continue,
                    Some(settled) => self.now - settled,
                    // Data that is unknown for good is stored as unknown, but it is not late.
                    None if lines & certain == 0 => continue,
                    None => breach.actual,
                };
                let pins = own().map(|line| 1 << line.1).sum();
                found.push((owner.part, Breach { lines: pins, actual, ..breach }));
            }
        }
        found.sort_by_key(|&(part, _)| part);
        for (part, breach) in
            found.into_iter().filter(|(_, breach)| breach.actual < breach.required)
        {
            self.violation_count += 1;
            if self.violations.len() < MAX_VIOLATIONS {
                let Breach { rule, lines, required, actual } = breach;
                let (part, shortfall) = (netlist.parts()[part].device.clone(), required - actual);
                let violation =
                    Violation { part, rule, time: self.now, required, shortfall, lines };
                Arc::make_mut(&mut self.violations).push(violation);
            }
        }
    }

    /// If some of these inputs are unknown, when they would all be known were the clock to stop.
    fn settling_time(&self, netlist: &Netlist, unit: usize, lines: u32) -> Option<Time> {
        let is_known = |inputs: Word| inputs.unknown() & lines == 0;
        if is_known(self.nodes[unit].inputs) || self.queue.next_time() == Time::NEVER {
            return None;
        }
        let mut settled = None;
        self.future().run_out(netlist, |future| {
            settled = settled.or(is_known(future.nodes[unit].inputs).then_some(future.now));
        });
        settled
    }
}
