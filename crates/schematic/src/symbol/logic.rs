//! The symbols of ICs: inputs at the left, and outputs at the right.

use board::{ListedPart, Terminal};
use chip::{Function, Level, PartType, Role};
use itertools::chain;

use super::{Drive, Form, LEAD, Outline, Pin, Shape, Symbol, arc, line, rectangle, terminal_block};
use crate::{Point, Side, geometry::point};

pub(super) fn units(part_type: &PartType, part: &ListedPart) -> Vec<Symbol> {
    let mut all: Vec<_> = part_type.pins().iter().collect();
    all.sort_by_key(|pin| (pin.port(), pin.number()));
    let those = |test: &dyn Fn(&chip::Pin) -> bool| {
        all.iter().copied().filter(|pin| test(pin)).collect::<Vec<_>>()
    };
    let (inputs, outputs) =
        (those(&|pin| matches!(pin.role(), Role::Input(_))), those(&|pin| pin.output().is_some()));
    let has_supply = those(&chip::Pin::is_power).len() == 2;
    let is_tie = |pin: &chip::Pin| match pin.role() {
        Role::Supply | Role::Ground => !pin.is_power() || !has_supply,
        Role::Unused => part.pins.iter().any(|(number, _)| *number == pin.number().to_string()),
        _ => false,
    };
    let (ties, passive) = (those(&is_tie), those(&|pin| pin.role() == Role::Analogue));
    let halves = [0, 1]
        .map(|half| those(&|pin| pin.name().trim_start_matches('/').starts_with(["1", "2"][half])));
    let is_flip_flop = |pins: &Vec<&chip::Pin>| {
        let names = ["D", "J", "K", "/K", "CLK", "/CLK", "/CLR", "/PRE", "Q", "/Q"];
        pins.len() > 4 && pins.iter().all(|pin| names.contains(&&*pin.stem()))
    };
    let has_flip_flops =
        halves.iter().all(is_flip_flop) && halves.concat().len() == inputs.len() + outputs.len();
    let is_one_way = outputs.iter().all(|pin| !pin.is_input());
    let can_split = ties.is_empty() && passive.is_empty() && is_one_way;
    let mut units: Vec<_> = match part_type.gates().filter(|_| can_split) {
        Some((function, gates)) => {
            let is_schmitt = part_type.about().contains("Schmitt");
            let unit = |pins: Vec<&chip::Pin>| match pins.split_at(pins.len() - 1) {
                (inputs @ [_, _, _, _, ..], output) => block(inputs, output, &[], 1),
                (inputs, output) => gate(function, is_schmitt, inputs, output[0]),
            };
            gates.into_iter().map(unit).collect()
        }
        None if can_split && has_flip_flops => halves.iter().map(|pins| flip_flop(pins)).collect(),
        None => {
            // A decoder's outputs leave room for a lamp on each.
            let pitch = if is_one_way && outputs.len() > inputs.len().max(7) { 2 } else { 1 };
            vec![block(&[passive, inputs].concat(), &outputs, &ties, pitch)]
        }
    };
    for output in outputs.iter().filter(|pin| part_type.can_be(pin, Level::Floating, |_| None)) {
        let pins = units.iter_mut().flat_map(|unit| &mut unit.pins);
        for pin in pins.filter(|pin| pin.number == output.number().to_string()) {
            pin.drive = Drive::ThreeState;
        }
    }
    let power =
        |name| all.iter().find(|pin| pin.name() == name).map(|pin| pin.number().to_string());
    if let (Some(high), Some(low)) = (power("VCC"), power("GND")) {
        units.push(supply(part, [&high, &low]));
    }
    units
}

fn supply(part: &ListedPart, numbers: [&str; 2]) -> Symbol {
    let mut symbol = terminal_block(&part.reference, numbers);
    symbol.pins.iter_mut().for_each(|pin| pin.drive = Drive::Power);
    symbol
}

fn pin(pin: &chip::Pin, at: Point, side: Side) -> Pin {
    let drive = match pin.role() {
        Role::Output(_) => Drive::Output,
        Role::Analogue | Role::Unused => Drive::Passive,
        _ => Drive::Input,
    };
    let (name, is_clock) = (pin.name().to_owned(), pin.stem().ends_with("CLK"));
    Pin { name, drive, is_clock, ..Pin::new(pin.number(), at, side) }
}

/// A box, with an empty row between one group of pins and the next.
fn block(inputs: &[&chip::Pin], outputs: &[&chip::Pin], ties: &[&chip::Pin], pitch: i32) -> Symbol {
    let column = |pins: &[&chip::Pin], pitch: i32, side| -> Vec<_> {
        let has_bus = pins.iter().filter(|pin| pin.port().0 == 0).count() > 2;
        let row = |(index, it): (i32, &&chip::Pin)| {
            pin(it, point(0, 1 + index * pitch + i32::from(has_bus && it.port().0 > 0)), side)
        };
        (0..).zip(pins).map(row).collect()
    };
    let (left, mut right) = (column(inputs, 1, Side::Left), column(outputs, pitch, Side::Right));
    let lowest = |pins: &[Pin]| pins.iter().map(|pin| pin.at.y).max().unwrap_or(0);
    let last = lowest(&left).max(lowest(&right) + 1 + ties.len() as i32);
    let rows = last + 1 - ties.len() as i32..;
    right.extend(rows.zip(ties).map(|(y, it)| pin(it, point(0, y), Side::Right)));
    Symbol::boxed(Form::Box, left, right)
}

fn flip_flop(pins: &[&chip::Pin]) -> Symbol {
    let (mut left, mut right, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    let has_k = pins.iter().any(|pin| pin.stem().ends_with('K') && !pin.stem().ends_with("CLK"));
    for own in pins {
        let at = |x, y, side| Pin { name: own.stem(), ..pin(own, point(x, y), side) };
        match &*own.stem() {
            "/PRE" => ends.push(at(2, -LEAD, Side::Up)),
            "/CLR" => ends.push(at(2, 6 + LEAD, Side::Down)),
            "Q" => right.push(at(0, 2, Side::Right)),
            "/Q" => right.push(at(0, 4, Side::Right)),
            "D" | "J" => left.push(at(0, 2, Side::Left)),
            // With no K, the clock can have the lower row.
            "CLK" | "/CLK" if has_k => left.push(at(0, 3, Side::Left)),
            _ => left.push(at(0, 4, Side::Left)),
        }
    }
    let mut symbol = Symbol::boxed(Form::FlipFlop, left, right);
    symbol.shapes = vec![rectangle([0.0; 2], [4.0, 6.0])];
    symbol.pins.append(&mut ends);
    symbol
}

/// A gate in its distinctive shape, around the origin.
fn gate(function: Function, is_schmitt: bool, inputs: &[&chip::Pin], output: &chip::Pin) -> Symbol {
    let back = |x: f32| arc([x, 0.0], [1.2, 1.732], [60.0, -60.0]);
    // The outline, and where the inputs meet it.
    let (outline, rear): (Vec<_>, f32) = match function {
        _ if inputs.len() == 1 => (vec![[-1.0, -1.2], [1.4, 0.0], [-1.0, 1.2]], -1.0),
        Function::And | Function::Nand => {
            let front = arc([-0.1, 0.0], [1.5; 2], [-90.0, 90.0]);
            (chain(front, [[-1.6, 1.5], [-1.6, -1.5]]).collect(), -1.6)
        }
        _ => {
            let upper = arc([-0.85, 1.5], [2.6, 3.0], [-90.0, -30.0]);
            let lower = upper.into_iter().rev().skip(1).map(|[x, y]| [x, -y]);
            (chain!(upper, lower, back(-2.2)).collect(), -1.22)
        }
    };
    let mut shapes = vec![Shape::new(Outline::Body, outline)];
    let is_inverting = matches!(function, Function::Nand | Function::Nor);
    shapes.extend(is_inverting.then(|| Shape::new(Outline::Ring(0.25), [[1.65, 0.0]])));
    shapes.extend((function == Function::Xor).then(|| line(back(-2.6))));
    if is_schmitt {
        shapes.push(line([[-0.75, 0.3], [-0.2, 0.3], [-0.2, -0.3]]));
        shapes.push(line([[-0.5, 0.3], [-0.5, -0.3], [0.05, -0.3]]));
    }
    let (rear, reach) = if function == Function::Xor { (rear - 0.4, 4) } else { (rear, 3) };
    let rows: &[i32] = [&[0][..], &[-1, 1], &[-1, 0, 1]][inputs.len().saturating_sub(1)];
    let length = reach as f32 + rear;
    let input = |(&row, &it)| Pin { length, ..pin(it, point(-reach, row), Side::Left) };
    let mut pins: Vec<_> = rows.iter().zip(inputs).map(input).collect();
    let length = if is_inverting { 1.1 } else { 1.6 };
    pins.push(Pin { length, ..pin(output, point(3, 0), Side::Right) });
    Symbol::new(Form::Gate, shapes, pins)
}

/// A Hall switch. While it is on, the magnet of its disc lies beside it, with the nearer pole marked.
pub(super) fn hall(part: &ListedPart) -> Vec<Symbol> {
    let cross = [0.5, -0.5].map(|y: f32| line([[-0.5, -y], [0.5, y]]));
    let plate = chain([rectangle([-1.0; 2], [1.0; 2])], cross).collect();
    let north = line([[-2.15, 0.35], [-2.15, -0.35], [-1.65, 0.35], [-1.65, -0.35]]);
    let bow = |y, angles| arc([-1.9, y], [0.26, 0.19], angles);
    let south = line(chain(bow(-0.19, [-20.0, -270.0]), bow(0.19, [-90.0, 160.0])));
    let magnet = vec![
        Shape { outline: Outline::Solid, ..rectangle([-3.6, -0.6], [-2.5, 0.6]) },
        rectangle([-2.5, -0.6], [-1.3, 0.6]),
        if let Some(Terminal::Input(9..18)) = part.terminal { north } else { south },
    ];
    let output = Pin { drive: Drive::Output, ..Pin::new(3, point(3, 0), Side::Right) };
    vec![
        Symbol { poses: [Vec::new(), magnet], ..Symbol::new(Form::Gate, plate, vec![output]) },
        supply(part, ["1", "2"]),
    ]
}

pub(super) fn oscillator(part: &ListedPart) -> Vec<Symbol> {
    let enable = Pin { name: "EN".to_owned(), ..Pin::new(1, point(0, 1), Side::Left) };
    let output = Pin::new(5, point(0, 1), Side::Right);
    let output = Pin { name: "OUT".to_owned(), drive: Drive::Output, ..output };
    let mut symbol = Symbol::boxed(Form::Box, vec![enable], vec![output]);
    let width = symbol.body().width();
    let wave = [(-1.2, 0), (-0.6, 0), (-0.6, 1), (0.0, 1), (0.0, 0), (0.6, 0), (0.6, 1), (1.2, 1)];
    let wave = wave.map(|(x, high): (f32, u8)| [width / 2.0 + x, 2.6 - 0.7 * f32::from(high)]);
    symbol.shapes = vec![rectangle([0.0; 2], [width, 3.2]), line(wave)];
    vec![symbol, supply(part, ["8", "4"])]
}
