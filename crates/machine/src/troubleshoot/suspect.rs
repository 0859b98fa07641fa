//! The single faults that a board could have, and the lamps that each would give.

use std::sync::{Arc, OnceLock};

use board::{Fault, SensorMistake};
use chip::{Bus, Circuit, HazardKind, Net, Netlist, Part, Wire};
use game::{Player, Tile, Tiles};
use itertools::Itertools;
use strum::IntoEnumIterator;

use super::Pattern;
use crate::{Machine, Setup, wheel};

/// Every held net, swap within a bus, bridge between neighbouring pins, and mistake at all the sensors.
pub(super) fn faults(netlist: &Netlist) -> Vec<Fault> {
    let held = netlist
        .nets()
        .flat_map(|net| [false, true].map(|high| Fault::held(netlist.name(net), high)));
    let names = |nets: [Net; 2]| nets.map(|net| netlist.name(net).to_owned());

    let groups = netlist.ports().groups.iter().map(|group| &group.nets[..]);
    let buses = [Bus::Sensors, Bus::Address, Bus::Data, Bus::Lamps].map(|bus| netlist.bus(bus));
    let swaps = groups.chain(buses).flat_map(|bus| {
        let pairs = bus.iter().copied().array_combinations::<2>();
        // Between two outputs that both lead nowhere, there is no wire to be swapped.
        let wired = pairs.filter(|pair| pair.iter().any(|&net| !loads(netlist, net).is_empty()));
        wired.map(|pair| Fault::Swap(names(pair)))
    });
    let bridges =
        netlist.parts().iter().flat_map(neighbours).map(|(_, pair)| Fault::Bridge(names(pair)));

    let sensors = SensorMistake::iter().map(Fault::Sensors);
    let miswired = swaps.chain(bridges).chain(sensors).filter_map(|kind| kind.spelt(netlist).ok());
    held.chain(miswired).unique().collect()
}

/// Each pin that has a net and whose neighbour in the row has one: its number, and the two nets.
pub(super) fn neighbours(part: &Part) -> Vec<(u8, [Net; 2])> {
    let pins: Vec<_> = part.pins().collect();
    let pairs = pins.chunks(pins.len().div_ceil(2)).flat_map(|row| row.windows(2));
    let nets = pairs.filter_map(|pair| match *pair {
        [(pin, Wire::Net(a)), (_, Wire::Net(b))] => Some((pin.number(), [a, b])),
        _ => None,
    });
    nets.collect()
}

/// What drives a net, such as `U2 pin 2` or `tile 1's X sensor`.
pub(super) fn drivers(netlist: &Netlist, net: Net) -> Vec<String> {
    let sensors = Player::BOTH.into_iter().flat_map(|player| {
        let what = if netlist.ports().has_buttons {
            "button".to_owned()
        } else {
            format!("{} sensor", player.disc())
        };
        Tile::all().map(move |tile| format!("tile {tile}'s {what}"))
    });
    let names = sensors
        .chain(["the FIRST switch", "the reset button", "the SPIN button"].map(str::to_owned));
    let inputs = netlist.ports().inputs.iter().zip(names);
    let inputs =
        inputs.filter(|(input, _)| input.is_some_and(|it| it.net == net)).map(|(_, name)| name);
    let clock = (netlist.ports().clock == Some(net)).then(|| "the clock".to_owned());
    inputs.chain(clock).chain(netlist.pins_on(net, true)).collect()
}

/// What a net drives, such as `U5 pin 3` or `lamp 7`.
pub(super) fn loads(netlist: &Netlist, net: Net) -> Vec<String> {
    let lamps = Tile::all().zip(netlist.bus(Bus::Lamps)).filter(|lamp| *lamp.1 == net);
    netlist
        .pins_on(net, false)
        .into_iter()
        .chain(lamps.map(|(tile, _)| format!("lamp {tile}")))
        .collect()
}

/// The lamps that a board would show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Forecast {
    pub(super) lit: Tiles,
    /// Those that the simulation cannot tell, such as any that depend on how a latch powers up.
    pub(super) unknown: Tiles,
    /// How much work it was to simulate, in lookups of a sound board.
    pub(super) cost: usize,
}

/// A board with one fault, or with none.
#[derive(Clone, Debug)]
pub(super) struct Suspect {
    pub(super) fault: Option<Fault>,
    /// Its wiring, unless the fault takes that beyond what can be simulated.
    netlist: OnceLock<Option<Arc<Netlist>>>,
    /// That board just after the power comes on, for each way of the FIRST switch.
    machines: [OnceLock<Option<Box<Machine>>>; 2],
}

impl Suspect {
    pub(super) fn new(fault: Option<Fault>) -> Self {
        Self { fault, netlist: OnceLock::new(), machines: Default::default() }
    }

    /// Its board, once that has had time to settle on a pattern. It is `None` if the fault takes the
    /// board beyond what can be simulated.
    pub(super) fn machine(&self, setup: &Setup, pattern: Pattern) -> Option<Machine> {
        let fresh = self.machines[pattern.first as usize].get_or_init(|| {
            let (first, faults) = (pattern.first, self.fault.iter().cloned().collect());
            let setup = Setup { first, faults, ..setup.clone() };
            let netlist = self.netlist.get_or_init(|| setup.netlist().ok()).clone()?;
            Machine::with_netlist(&setup, netlist, None).ok().map(Box::new)
        });
        let mut machine = fresh.as_deref()?.clone();
        if machine.has_buttons() {
            machine.tap(pattern.presses());
            return Some(machine);
        }
        // With a fault among the clocks, the answer can come a scan late.
        for _ in 0..1 + usize::from(machine.is_clocked()) {
            machine.look_up(pattern.discs);
        }
        Some(machine)
    }

    pub(super) fn forecast(&self, setup: &Setup, pattern: Pattern) -> Forecast {
        let machine = self.machine(setup, pattern);
        let cost = machine.as_ref().map_or(1, |machine| cost(machine.circuit()));
        let Some(machine) = machine.filter(Machine::has_steady_lamps) else {
            return Forecast { lit: Tiles::NONE, unknown: Tile::all().collect(), cost };
        };
        let (mut lit, mut unknown) = (Tiles::NONE, Tiles::NONE);
        let mut look = |circuit: &Circuit| {
            for (tile, lamp) in Tile::all().zip(&machine.ports().lamps) {
                match lamp.read(circuit.levels()) {
                    Some(true) => lit = lit.with(tile),
                    Some(false) => {}
                    None => unknown = unknown.with(tile),
                }
            }
        };
        // With SPIN held down, each lamp that the wheel lights is seen to glow, wherever it had stopped.
        match machine.ports().wheel {
            Some(_) => wheel::turn(&mut machine.circuit().clone(), look),
            None => look(machine.circuit()),
        }
        Forecast { lit, unknown, cost }
    }
}

fn cost(circuit: &Circuit) -> usize {
    /// What a lookup counts for if a loop oscillates in it.
    const OSCILLATION: usize = 200;
    /// The same if a wheel is turned right round.
    const WHEEL: usize = 8;
    /// A board that needs more cycles than this is waiting for some long count to repeat.
    const USUAL_CYCLES: usize = 16;
    let oscillates = circuit.hazards().iter().any(|hazard| hazard.kind == HazardKind::Oscillation);
    let usual = if circuit.netlist().ports().wheel.is_some() { WHEEL } else { 1 };
    if oscillates { OSCILLATION } else { usual + circuit.cycle() as usize / USUAL_CYCLES }
}
