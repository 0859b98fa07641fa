//! Nets with several drivers, and nets that resistors and switches join.

use super::{Engine, HazardKind};
use crate::{
    Level, Netlist, Word,
    level::both_halves,
    netlist::units::Junction,
    wiring::{Bridge, VCC},
};

/// The least resistance from a net to something low, something high and something unknown.
type Paths = [u32; 3];
const NO_PATH: u32 = u32::MAX;

fn paths_of(level: Level) -> Paths {
    [Level::Low, Level::High, Level::Unknown].map(|it| if it == level { 0 } else { NO_PATH })
}

fn merge(a: Paths, b: Paths) -> Paths {
    [0, 1, 2].map(|way| a[way].min(b[way]))
}

/// One path wins if it has less than a third of any other's resistance, which is about what it
/// takes for a valid logic level.
fn level_of([low, high, unknown]: Paths) -> Level {
    if low.min(high).min(unknown) == NO_PATH {
        Level::Floating
    } else if low.saturating_mul(3) < high.min(unknown) {
        Level::Low
    } else if high.saturating_mul(3) < low.min(unknown) {
        Level::High
    } else {
        Level::Unknown
    }
}

impl Engine {
    /// Works out the junctions whose drivers have changed, and returns the units that they disturb.
    #[inline(never)]
    pub(super) fn solve_junctions(&mut self, netlist: &Netlist) -> u64 {
        let mut unsolved = std::mem::take(&mut self.unsolved);
        unsolved.sort_unstable();
        unsolved.dedup();
        let solve = |disturbed, at: usize| disturbed | self.solve(netlist, &netlist.junctions[at]);
        let disturbed = unsolved.drain(..).fold(0, solve);
        self.unsolved = unsolved;
        disturbed
    }

    fn solve(&mut self, netlist: &Netlist, junction: &Junction) -> u64 {
        let mut paths = vec![paths_of(Level::Low); 2 + junction.nets.len()];
        paths[VCC] = paths_of(Level::High);
        let mut is_fixed = vec![true; paths.len()];
        for (end, (net, drivers)) in (2..).zip(&junction.nets) {
            let own = drivers.iter().map(|driver| paths_of(self.driven.net(driver.0)));
            let own = own.fold([NO_PATH; 3], merge);
            let word = &mut self.driven.0[usize::from(net.word)];
            *word = word.replace(1 << net.line, Word::all(u32::MAX, level_of(own)));
            let held = self.held(*net);
            paths[end] = held.map_or(own, |high| paths_of(high.into()));
            is_fixed[end] = held.is_some();
        }
        // The timing analysis leaves open whether a switch is closed.
        let is_in_doubt = |(line, _): (usize, bool)| self.driven.0[0].level(line) == Level::Unknown;
        for bridge in junction.bridges.iter().filter(|it| it.switch.is_some_and(is_in_doubt)) {
            bridge.ends.into_iter().filter(|&end| !is_fixed[end]).for_each(|end| paths[end][2] = 0);
        }
        // Closed switches come first. Resistors then reach only the nets that nothing drives.
        self.spread(netlist, junction, &mut paths, &is_fixed, 0);
        is_fixed.clear();
        is_fixed.extend(paths.iter().map(|paths| paths.contains(&0)));
        self.spread(netlist, junction, &mut paths, &is_fixed, NO_PATH);

        let is_soldered = junction.bridges.iter().any(Bridge::is_solder);
        let mut disturbed = 0;
        for ((net, drivers), &(mut paths)) in junction.nets.iter().zip(&paths[2..]) {
            if is_soldered && paths[0] == 0 {
                // An assumption: most outputs sink more current than they source.
                paths = paths_of(Level::Low);
            } else if paths[..2] == [0, 0] {
                let driving = |level| {
                    let driver = drivers.iter().find(|&&(net, _)| self.driven.net(net) == level);
                    driver.map(|(_, name)| name.as_str())
                };
                let other = if junction.bridges.iter().any(|it| it.is_diode) {
                    "way of a diode"
                } else {
                    "a switch"
                };
                let [high, low] =
                    [Level::High, Level::Low].map(|level| driving(level).unwrap_or(other));
                let name = netlist.name(*net);
                let text = format!(
                    "At {}, {name} is driven high by {high} and low by {low}.",
                    self.when()
                );
                self.note(HazardKind::Contention, vec![*net], text);
            }
            let unit = &netlist.units[usize::from(net.unit)];
            disturbed |= self.publish(
                unit.word.into(),
                &unit.links,
                both_halves(1 << net.line),
                Word::all(u32::MAX, level_of(paths)),
            );
        }
        if let Some((line, rail, output)) = &junction.short
            && let Some(is_high) = self.driven.net(*line).value()
            && netlist.rail(*rail) != Some(is_high)
        {
            let (name, level) = (netlist.name(*rail), Level::from(is_high));
            let text = format!(
                "At {}, {output} drives {level}, though it is wired to {name}.",
                self.when()
            );
            self.note(HazardKind::Contention, vec![*rail], text);
        }
        if !junction.write_pins.is_empty() {
            self.check_write_pins(netlist);
        }
        disturbed
    }

    /// Carries paths across the closed bridges of at most this resistance, to the nets that are not fixed.
    fn spread(
        &self,
        netlist: &Netlist,
        junction: &Junction,
        paths: &mut [Paths],
        is_fixed: &[bool],
        most_ohms: u32,
    ) {
        let (inputs, [active, _]) = (self.driven.0[0], netlist.ports.levels);
        let is_closed =
            |(line, when): (usize, bool)| (inputs.level(line) == active.level(line)) == when;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            let bridges = junction
                .bridges
                .iter()
                .filter(|it| it.ohms <= most_ohms && it.switch.is_none_or(is_closed));
            for bridge in bridges {
                let [a, b] = bridge.ends;
                for (from, to) in [(a, b), (b, a)].into_iter().filter(|ends| !is_fixed[ends.1]) {
                    let mut passed = paths[from].map(|ohms| ohms.saturating_add(bridge.ohms));
                    if bridge.is_diode {
                        // It passes a high from its anode and a low from its cathode, and no doubt to a net that is driven.
                        passed[usize::from(from == b)] = NO_PATH;
                        if paths[to][..2].contains(&0) {
                            passed[2] = NO_PATH;
                        }
                    }
                    let merged = merge(paths[to], passed);
                    changed |= std::mem::replace(&mut paths[to], merged) != merged;
                }
            }
        }
    }
}
