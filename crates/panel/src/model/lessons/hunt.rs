//! A board with one net stuck, and a sound one to compare it with.

use std::{collections::HashSet, sync::Arc};

use board::Fault;
use chip::{Bus, Circuit, Net, Netlist};
use game::{Address, Dice, Player, Position, Tile, Tiles};
use itertools::Itertools;
use machine::{Machine, Rig, Setup};
use rom::{Encoding, Image};
use table::Strategy;

use crate::model::part::HuntPart;

/// The buses from the sensors to the lamps: each one's title, and how many of its lines reach a lamp.
pub(crate) const STAGES: [(Bus, &str, usize); 6] = [
    (Bus::Sensors, "Sensors", 18),
    (Bus::Registers, "Tile registers", 18),
    (Bus::Address, "Address", 18),
    (Bus::Data, "Data", 4),
    (Bus::Reply, "Reply register", 4),
    (Bus::Lamps, "Lamps, lit when low", 9),
];

pub(crate) struct Hunt {
    pub(crate) seed: u32,
    image: Image,
    fault: Fault,
    pub(crate) position: Position,
    /// The two boards after a scan of that position, the faulty one first.
    pub(crate) circuits: [Circuit; 2],
    /// The positions that a game can reach, shuffled. The next to be tried is first.
    tests: Vec<Position>,
    /// The nets that have a probe on them.
    pub(crate) probes: HashSet<Net>,
}

pub(crate) fn netlist() -> Arc<Netlist> {
    Rig::default().netlist(Encoding::Tile).clone()
}

/// The fault for a seed. Links carry seeds, so this must never change.
fn fault(seed: u32) -> Fault {
    let netlist = netlist();
    let nets: Vec<_> =
        STAGES[1..5].iter().flat_map(|&(bus, _, lines)| &netlist.bus(bus)[..lines]).collect();
    let mut dice = Dice::new(seed.into());
    Fault::held(netlist.name(*nets[dice.below(nets.len())]), dice.below(2) == 1)
}

/// Both boards after a scan, with FIRST set so that it is the machine's turn if it can be.
fn scan(image: &Image, fault: &Fault, position: Position) -> [Circuit; 2] {
    [vec![fault.clone()], Vec::new()].map(|faults| {
        let mut setup = Setup::new(image.clone());
        (setup.first, setup.faults) = (position.starter().unwrap_or_default(), faults);
        let mut machine = Machine::new(&setup).expect("the fault is on one of this board's nets");
        machine.set_discs(position.address());
        machine.run();
        machine.circuit().clone()
    })
}

pub(crate) fn lamps(circuit: &Circuit) -> Tiles {
    Tile::all()
        .filter(|tile| netlist().ports().lamps[tile.index()].read(circuit.levels()) == Some(true))
        .collect()
}

impl Hunt {
    /// It starts in a position that shows the fault, or in one that does not.
    pub(crate) fn new(seed: Option<u32>, shows_symptom: bool) -> Self {
        let now = || web_time::UNIX_EPOCH.elapsed().map_or(0, |it| it.subsec_millis());
        let (seed, image) = (seed.unwrap_or_else(|| 1 + now()), Image::from(Strategy::Classic));
        let mut tests: Vec<_> =
            Strategy::Classic.table().iter().filter_map(|(discs, _)| discs.position()).collect();
        let mut dice = Dice::new(u64::from(seed) << 32);
        (1..tests.len()).rev().for_each(|last| tests.swap(last, dice.below(last + 1)));
        let (fault, position) = (fault(seed), Position::EMPTY);
        let circuits = scan(&image, &fault, position);
        let mut hunt =
            Self { seed, image, fault, position, circuits, tests, probes: HashSet::new() };
        for _ in 0..hunt.tests.len() {
            if hunt.shows_symptom() == shows_symptom {
                break;
            }
            hunt.try_next();
        }
        hunt
    }

    pub(super) fn part(&self) -> HuntPart {
        let netlist = netlist();
        let probes = self.probes.iter().map(|&net| netlist.name(net).to_owned());
        (self.position.address().value(), probes.sorted().collect())
    }

    pub(super) fn restore(&mut self, (discs, probes): HuntPart) {
        self.set(Address::new(discs).and_then(Address::position).unwrap_or(self.position));
        self.probes = probes.iter().filter_map(|name| netlist().find(name).ok()).collect();
    }

    fn set(&mut self, position: Position) {
        (self.position, self.circuits) = (position, scan(&self.image, &self.fault, position));
    }

    pub(super) fn try_next(&mut self) {
        self.set(self.tests[0]);
        self.tests.rotate_left(1);
    }

    /// Changes a tile from empty to X, to O, and back.
    pub(crate) fn touch(&mut self, tile: Tile) {
        let cleared = self.position.without(tile);
        self.set(match self.position.at(tile) {
            None => cleared.with(Player::Human, tile),
            Some(Player::Human) => cleared.with(Player::Machine, tile),
            Some(Player::Machine) => cleared,
        });
    }

    pub(crate) fn shows_symptom(&self) -> bool {
        lamps(&self.circuits[0]) != lamps(&self.circuits[1])
    }

    pub(crate) fn sentence(&self) -> String {
        let [faulty, sound] = self.circuits.each_ref().map(|circuit| {
            let lit = lamps(circuit).iter().join(" and ");
            if lit.is_empty() { "no lamp".to_owned() } else { format!("lamp {lit}") }
        });
        let is_first = self.position.starter() == Some(Player::Machine);
        let it = if is_first { "With FIRST on, it" } else { "It" };
        format!("{it} lights {faulty}.\nA sound board lights {sound}.")
    }

    /// Whether this net is the one, and is stuck at this level. `None` means that there is no such net.
    pub(crate) fn is_fault(&self, net: &str, high: bool) -> Option<bool> {
        Some(self.fault == Fault::held(netlist().name(netlist().find(net.trim()).ok()?), high))
    }

    pub(crate) fn answer(&self) -> String {
        format!("{} is stuck {}", self.fault.net(), chip::Level::from(self.fault.is_high()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fault_has_a_position_that_shows_it_and_one_that_does_not_and_is_the_first_wrong_net() {
        let mut seen = HashSet::new();
        for seed in (1..=1000).filter(|&seed| seen.insert(fault(seed))) {
            let hunt = Hunt::new(Some(seed), true);
            assert!(
                hunt.shows_symptom() && !Hunt::new(Some(seed), false).shows_symptom(),
                "{}",
                hunt.fault
            );
            let netlist = netlist();
            let mut nets = STAGES.iter().flat_map(|&(bus, _, lines)| &netlist.bus(bus)[..lines]);
            let first = nets.find(|&&net| {
                hunt.circuits[0].levels().net(net) != hunt.circuits[1].levels().net(net)
            });
            assert_eq!(netlist.name(*first.unwrap()), hunt.fault.net());
        }
        assert_eq!(seen.len(), 2 * (18 + 18 + 4 + 4));
    }

    #[test]
    fn a_seed_that_has_been_handed_out_keeps_its_fault() {
        assert_eq!([1, 7, 1000].map(|seed| fault(seed).to_string()), ["A6=1", "X3=0", "O7=1"]);
    }
}
