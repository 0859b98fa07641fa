//! Where to look, and what to measure, once the lamps have told all that they can.

use board::{Fault, SensorMistake};
use chip::{Level, Net, Netlist};
use game::{Address, Player};
use itertools::Itertools;
use strings::list;
use table::discs;

use super::{
    Outlook, Pattern, Sighting, Troubleshooter,
    question::{effort, simplest},
    suspect::{drivers, loads, neighbours},
};

use crate::{Machine, Setup, Status};

/// The most patterns to try for one that shows a held net on a meter.
const MAX_TRIES: usize = 400;

/// What to tell the builder when there is no more to ask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The result, in a sentence.
    pub headline: String,
    /// The suspects, in the order in which to check them.
    pub checks: Vec<Check>,
    /// What else is worth knowing, a sentence or two each.
    pub notes: Vec<String>,
    /// What has not been ruled out, to follow the checks.
    pub afterword: Option<String>,
}

/// How to confirm one fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    /// The fault.
    pub fault: Fault,
    /// The pins to look at, such as `U11 pin 9`.
    pub pins: Vec<String>,
    /// What to measure, and what a sound board would show, in a sentence.
    pub measure: String,
}

impl Troubleshooter {
    /// The advice for an outlook that has no next pattern.
    pub fn advice(&self, seen: &[Sighting], outlook: &Outlook) -> Advice {
        let mut faults: Vec<_> = outlook.suspects.iter().flatten().collect();
        let (is_sound, mut notes) = (outlook.suspects.contains(&None), Vec::new());
        let headline = match faults[..] {
            _ if is_sound => "The lamps are those of a sound board.".to_owned(),
            [] if outlook.unpredictable.is_empty() => {
                "No single fault fits all that you saw.".to_owned()
            }
            [] => "No single fault is known to give these lamps.".to_owned(),
            [fault] => format!("One fault fits: {}.", fault.phrase()),
            _ => format!(
                "{} faults fit, and no pattern that was tried tells them apart.",
                faults.len()
            ),
        };
        if is_sound && !faults.is_empty() {
            notes.push(format!(
                "In every pattern that was tried, {} on {} would light the same.",
                if faults.len() == 1 { "a fault" } else { "some faults" },
                list(names(&faults).iter())
            ));
            faults.clear();
        }
        if seen.iter().all(|it| it.lamps.is_empty()) {
            notes.push(
                "No lamp has lit at all. First check the supply at every IC, that the LEDs are the \
                 right way round, and that the chip holds this image."
                    .to_owned(),
            );
        }
        if outlook.suspects.is_empty() {
            notes.push(
                "An answer may be wrong, your board or your chip's image may not be this one, or there \
                 may be two faults or a loose pin."
                    .to_owned(),
            );
        }
        let afterword = (!is_sound && !outlook.unpredictable.is_empty()).then(|| {
            let others = list(outlook.unpredictable.iter().map(Fault::phrase));
            let look = if faults.is_empty() {
                "Look for these"
            } else {
                "If the measurements show nothing, look for these too"
            };
            format!("{look}, whose lamps the simulation cannot predict: {others}.")
        });
        if faults.len() > 1 {
            notes.push(
                "Measure in this order: one fault spoils the readings that come after it."
                    .to_owned(),
            );
        }
        // The checks with the power off each find one fault and no other, so they come first.
        faults.sort_by_key(|fault| fault.is_held());
        Advice {
            headline,
            checks: faults.into_iter().filter_map(|it| self.check(it)).collect(),
            notes,
            afterword,
        }
    }

    fn check(&self, fault: &Fault) -> Option<Check> {
        let netlist = self.setup.sound_netlist();
        let nets = |[a, b]: &[String; 2]| Some([netlist.find(a).ok()?, netlist.find(b).ok()?]);
        let (pins, measure) = match fault {
            Fault::Held(name, high) => {
                let net = netlist.find(name).ok()?;
                (ends(netlist, net), self.measure_level(net, Level::from(!high)))
            }
            Fault::Swap(names) => swapped(netlist, nets(names)?),
            Fault::Bridge(names) => bridged(netlist, nets(names)?),
            Fault::Sensors(mistake) => self.miswired_sensor(*mistake)?,
            Fault::Open(_) => return None,
        };
        Some(Check { fault: fault.clone(), pins, measure })
    }

    /// The mistake is at every sensor, so one that it moves or inverts will show it.
    fn miswired_sensor(&self, mistake: SensorMistake) -> Option<(Vec<String>, String)> {
        let netlist = self.setup.sound_netlist();
        let sensor =
            (0..Address::LINES).find(|&sensor| mistake.line(sensor) != sensor).unwrap_or(0);
        let net = netlist.ports().inputs[sensor]?.net;
        let pattern = Pattern::new(Address::new(1 << sensor)?, Player::Human);
        let sound = self.suspects[0].machine(&self.setup, pattern)?;
        let (name, level) = (netlist.name(net), sound.circuit().levels().net(net));
        let measure = format!("With only {}, {name} should be {level}.", discs(pattern.discs));
        Some((ends(netlist, net), measure))
    }

    /// Finds the simplest pattern with which a sound board takes a net to a level.
    fn measure_level(&self, net: Net, level: Level) -> String {
        let name = self.setup.sound_netlist().name(net);
        let patterns = simplest().chain(self.replies.iter().copied());
        let admitted = patterns.filter(|&it| self.admit(it).is_ok()).take(MAX_TRIES);
        let found = admitted
            .sorted_by_key(effort)
            .find_map(|it| Some((it, self.is_steady_at(it, net, level)?)));
        let Some((pattern, is_steady)) = found else {
            if self.is_moved_by_wheel(net) {
                return format!(
                    "As SPIN is pressed and let go, a logic probe on {name} should show both levels."
                );
            }
            let rail = if level == Level::High { "ground" } else { "the supply" };
            return format!("With the power off, {name} should not be joined to {rail}.");
        };
        let switch = if pattern.first == Player::Machine { " and FIRST on" } else { "" };
        let board = match list(pattern.presses()) {
            presses if !presses.is_empty() => format!("{presses} pressed in turn"),
            _ if pattern.discs.value() != 0 => discs(pattern.discs),
            _ if self.ports().has_buttons => "a new game".to_owned(),
            _ => "no discs".to_owned(),
        };
        match is_steady {
            true => format!("With {board}{switch}, {name} should be {level}."),
            false => format!("With {board}{switch}, a logic probe on {name} should show pulses."),
        }
    }

    fn is_moved_by_wheel(&self, net: Net) -> bool {
        let setup = Setup { first: Player::Machine, spin: 32, ..self.setup.clone() };
        let mut machine = Machine::sound(&setup);
        let at_rest = machine.circuit().levels().net(net);
        while machine.status() == Status::Spinning && machine.circuit().levels().net(net) == at_rest
        {
            machine.step();
        }
        machine.circuit().levels().net(net) != at_rest
    }

    /// If a sound board's net reaches the level while a pattern is down, whether it stays there.
    fn is_steady_at(&self, pattern: Pattern, net: Net, level: Level) -> Option<bool> {
        let mut machine = self.suspects[0].machine(&self.setup, pattern)?;
        machine.set_discs(pattern.discs);
        let mut levels = vec![machine.circuit().levels().net(net)];
        while machine.is_busy() && machine.step() {
            levels.push(machine.circuit().levels().net(net));
        }
        levels.contains(&level).then(|| levels.iter().all(|&it| it == level))
    }
}

/// The nets that some faults name, once each.
fn names(faults: &[&Fault]) -> Vec<String> {
    let of_fault = |fault: &&Fault| match fault {
        Fault::Sensors(_) => vec!["the sensors".to_owned()],
        _ => fault.nets(),
    };
    faults.iter().flat_map(of_fault).unique().collect()
}

fn ends(netlist: &Netlist, net: Net) -> Vec<String> {
    [drivers(netlist, net), loads(netlist, net)].concat()
}

fn swapped(netlist: &Netlist, [a, b]: [Net; 2]) -> (Vec<String>, String) {
    // A line that leads nowhere, such as D7, has no far end to test.
    let [a, b] = if loads(netlist, a).is_empty() { [b, a] } else { [a, b] };
    let (from, right, wrong) = (drivers(netlist, a), loads(netlist, a), loads(netlist, b));
    let measure = match (from.first(), right.first(), wrong.first()) {
        (Some(from), Some(right), Some(wrong)) => {
            format!("With the power off, {from} should be joined to {right}, and not to {wrong}.")
        }
        (Some(from), Some(right), None) => {
            format!("With the power off, {from} should be joined to {right}.")
        }
        _ => "With the power off, follow both wires from end to end.".to_owned(),
    };
    ([ends(netlist, a), ends(netlist, b)].concat(), measure)
}

fn bridged(netlist: &Netlist, [a, b]: [Net; 2]) -> (Vec<String>, String) {
    let places = netlist.parts().iter().flat_map(|part| {
        let pairs =
            neighbours(part).into_iter().filter(|pair| pair.1 == [a, b] || pair.1 == [b, a]);
        pairs.map(|(pin, _)| format!("{} pins {pin} and {}", part.reference(), pin + 1))
    });
    let places: Vec<_> = places.collect();
    let first = places.first().map_or("the two nets", String::as_str);
    let measure = format!("With the power off, {first} should not be joined.");
    (places, measure)
}
