//! A rewiring in a builder's words.

use game::Address;
use strings::list;

use super::{Rewiring, Wire};
use crate::{
    Encoding,
    diagnosis::{Diagnosis, Line, Pinout, line::DATA_LINES},
};

const TILES: usize = Address::LINES / 2;
const MAY_BE_RIGHT: &str =
    "Such an image may be right for its owner's board, if that is wired to match.";

/// The address line of each sensor, if each has one of its own.
type SensorLines = Option<[usize; Address::LINES]>;

/// Other ways to number the sensors: the number that each of our tiles has, row by row.
const SENSOR_ORDERS: [(&str, [usize; TILES]); 4] = [
    ("the sensors are in keypad order, with 7 8 9 on top", [7, 8, 9, 4, 5, 6, 1, 2, 3]),
    ("the sensors are mirrored left to right", [3, 2, 1, 6, 5, 4, 9, 8, 7]),
    ("the sensors are numbered down the columns", [1, 4, 7, 2, 5, 8, 3, 6, 9]),
    ("the sensors are numbered backwards", [9, 8, 7, 6, 5, 4, 3, 2, 1]),
];

/// Two lines of one bus are swapped. `proof` is what comes of putting that right.
pub(crate) fn exchanged(
    lines: [Line; 2],
    encoding: Encoding,
    proof: &str,
    pins: &Pinout,
) -> Diagnosis {
    let sign = format!("are swapped: exchanging them {proof}");
    let mut found = Diagnosis::in_lines("swapped", &lines, pins, &sign, "Check those two wires.");
    found.sentences.push(MAY_BE_RIGHT.to_owned());
    Diagnosis { rewiring: Some(Rewiring::swap(lines, encoding)), ..found }
}

impl Rewiring {
    /// For a dump that reads through this wiring as the image with some name.
    pub(super) fn diagnosis(self, name: &str, sensors: SensorLines, pins: &Pinout) -> Diagnosis {
        let seen = format!("The dump is rewired: {}.", self.clauses(sensors, pins).join("; "));
        let proof = match self.encoding {
            Encoding::Tile => format!("Undoing that gives {name} exactly."),
            other => format!("Undoing that gives {name} exactly, in the {other} encoding."),
        };
        let lines: Vec<_> = self.wires().iter().map(|wire| wire.line).collect();
        let mut found = Diagnosis::new("rewired", seen, &proof).at(&lines, pins);
        found.sentences.push(MAY_BE_RIGHT.to_owned());
        Diagnosis { rewiring: Some(self), ..found }
    }

    /// Each thing that is odd about it, in lower case: `X and O are exchanged`.
    pub(super) fn clauses(&self, sensor_lines: SensorLines, pins: &Pinout) -> Vec<String> {
        let (data, address) = self.buses();
        let address_order = self.address.map(|(on, _)| usize::from(on));
        let data_order = self.data.map(|(on, _)| usize::from(on));
        let mut clauses = (named_order("address", &address_order))
            .or_else(|| named_sensors(&address_order, &sensor_lines?))
            .unwrap_or_else(|| moves(&address, pins));
        clauses.extend(inversions(&address, pins));
        clauses.extend(named_order("data", &data_order).unwrap_or_else(|| moves(&data, pins)));
        clauses.extend(inversions(&data, pins));
        clauses
    }
}

/// The words for a whole bus, if there are any.
fn named_order(bus: &str, order: &[usize]) -> Option<Vec<String>> {
    let is_reversed = order.iter().copied().eq((0..order.len()).rev());
    is_reversed.then(|| vec![format!("the {bus} lines are in reverse order")])
}

/// The words for an order that keeps the X sensors together, and the O sensors in the same order.
fn named_sensors(order: &[usize], sensor_lines: &[usize]) -> Option<Vec<String>> {
    let moved_to =
        |&line: &usize| sensor_lines.iter().position(|other| Some(other) == order.get(line));
    let order: Vec<usize> = sensor_lines.iter().map(moved_to).collect::<Option<_>>()?;
    let (x, o) = order.split_at(TILES);
    let is_exchanged = x[0] >= TILES;
    let (lower, upper) = if is_exchanged { (o, x) } else { (x, o) };
    if lower.iter().zip(upper).any(|(lower, upper)| lower + TILES != *upper) {
        return None;
    }
    let mut clauses = Vec::from_iter(is_exchanged.then(|| "X and O are exchanged".to_owned()));
    if !lower.is_sorted() {
        let is_this = |tiles: &[usize; TILES]| tiles.map(|tile| tile - 1) == lower;
        let (words, _) = SENSOR_ORDERS.iter().find(|(_, tiles)| is_this(tiles))?;
        clauses.push((*words).to_owned());
    }
    Some(clauses)
}

/// Each line that is out of its place. Two that have each other's are named together.
fn moves(wires: &[Wire], pins: &Pinout) -> Vec<String> {
    let clause = |&Wire { line, on, .. }: &Wire| {
        if wires.iter().any(|back| (back.line, back.on) == (on, line)) {
            (line < on).then(|| format!("{} and {} are swapped", pins.name(line), pins.name(on)))
        } else {
            Some(format!("{line} has moved to {}", pins.name(on)))
        }
    };
    wires.iter().filter_map(clause).collect()
}

/// The chip's lines that are inverted, among the wires of one bus.
fn inversions(wires: &[Wire], pins: &Pinout) -> Option<String> {
    let mut lines: Vec<_> = wires.iter().filter(|it| it.inverted).map(|it| it.on).collect();
    lines.sort_unstable();
    let first = *lines.first()?;
    Some(match (first.is_data, lines.len()) {
        (false, Address::LINES) => {
            "every address line is inverted, as by active-low sensors".to_owned()
        }
        (true, DATA_LINES) => "every data line is inverted".to_owned(),
        (_, 1) if first == Line::address(0) => {
            "A0 is inverted, as by a programmer's byte swap".to_owned()
        }
        (_, 1) => format!("{} is inverted", pins.name(first)),
        _ => format!("{} are inverted", list(lines.into_iter().map(|line| pins.name(line)))),
    })
}
