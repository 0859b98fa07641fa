//! The symbols of resistors, capacitors, diodes, transistors, switches, lamps and rails. Each lies along the x axis, with
//! pin 1 at the left.

use board::{ListedPart, Sort, farads};
use chip::{Level, PartType};

use super::{Form, LEAD, Outline, Pin, Shape, Symbol, line, rectangle};
use crate::{Side, Style, geometry::point};

/// The switches that have a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Switch {
    Button,
    Toggle,
    Changeover,
    DoublePole,
}

impl Switch {
    pub(crate) fn of(part: &ListedPart) -> Option<Self> {
        let says = |word| part.value.to_uppercase().contains(word);
        Some(match () {
            () if part.sort != Sort::Switch => return None,
            () if fits(part, 2) && (says("PUSH") || says("BUTTON")) => Self::Button,
            () if fits(part, 2) && !says("PDT") => Self::Toggle,
            () if fits(part, 3) && !says("DPDT") => Self::Changeover,
            () if fits(part, 6) && says("PDT") => Self::DoublePole,
            () => return None,
        })
    }
}

/// Whether a part's pins are all numbered from 1 to this.
fn fits(part: &ListedPart, pins: u8) -> bool {
    part.pins.iter().all(|pin| (1..=pins).any(|number| number.to_string() == pin.0))
}

/// Whether a capacitor is of 10 µF or more, and so is taken to be electrolytic, with pin 1 positive.
pub(crate) fn is_polarised(part: &ListedPart) -> bool {
    farads(&part.value).is_some_and(|it| it > 9.9e-6)
}

/// `None` means that the part's pins do not suit its usual symbol.
pub(super) fn units(part: &ListedPart) -> Option<Vec<Symbol>> {
    let poles = [["1", "2", "3"], ["4", "5", "6"]];
    match Switch::of(part) {
        Some(Switch::Changeover) => Some(vec![changeover(part, poles[0])]),
        Some(Switch::DoublePole) => Some(poles.map(|pins| changeover(part, pins)).into()),
        _ => two_pins(part).filter(|_| fits(part, 2)).map(|symbol| vec![symbol]),
    }
}

fn contact(at: [f32; 2]) -> Shape {
    Shape::new(Outline::Ring(0.14), [at])
}

fn two_pins(part: &ListedPart) -> Option<Symbol> {
    let mut poses: [Vec<Shape>; 2] = Default::default();
    let body = rectangle([-0.9, -0.32], [0.9, 0.32]);
    // The shapes, and how far from the middle the pins end.
    let (shapes, half) = match part.sort {
        Sort::Resistor => (vec![body], 0.9),
        Sort::Link => (vec![body, line([[-0.9, 0.0], [0.9, 0.0]])], 0.9),
        Sort::Capacitor => {
            let mut shapes = [-0.2, 0.2].map(|x| line([[x, -0.6], [x, 0.6]])).to_vec();
            let plus = [[[-0.9, 0.42], [-0.5, 0.42]], [[-0.7, 0.22], [-0.7, 0.62]]];
            if is_polarised(part) {
                shapes.extend(plus.map(line));
            }
            (shapes, 0.2)
        }
        Sort::Led | Sort::Diode => {
            let anode = Shape::new(Outline::Body, [[0.4, -0.42], [0.4, 0.42], [-0.4, 0.0]]);
            let mut shapes = vec![anode, line([[-0.4, -0.42], [-0.4, 0.42]])];
            for x in [-0.58, -1.05].into_iter().filter(|_| part.sort == Sort::Led) {
                shapes.push(line([[x, -0.25], [x - 0.4, -0.65]]));
                shapes.push(line([[x - 0.2, -0.65], [x - 0.4, -0.65], [x - 0.4, -0.45]]));
            }
            (shapes, 0.4)
        }
        Sort::Switch => {
            let bar = |y| vec![line([[-0.9, y], [0.9, y]]), line([[0.0, y], [0.0, y - 0.26]])];
            let blades = [[[-0.57, -0.05], [0.7, -0.6]], [[-0.57, -0.02], [0.8, -0.17]]];
            poses = match Switch::of(part) {
                Some(Switch::Button) => [-0.4, -0.17].map(bar),
                _ => blades.map(|blade| vec![line(blade)]),
            };
            (vec![contact([-0.7, 0.0]), contact([0.7, 0.0])], 0.84)
        }
        _ => return None,
    };
    let pin =
        |number, side: Side| Pin { length: 2.0 - half, ..Pin::new(number, side.step() * 2, side) };
    let pins = vec![pin(1, Side::Left), pin(2, Side::Right)];
    Some(Symbol { poses, ..Symbol::new(Form::Discrete, shapes, pins) })
}

/// A switch whose middle pin is common. It is worked towards its last throw, unless the game uses its first.
fn changeover(part: &ListedPart, [first, common, last]: [&str; 3]) -> Symbol {
    let pin = |number, x, y, side| Pin { length: 1.16, ..Pin::new(number, point(x, y), side) };
    let pins = vec![
        pin(common, -2, 0, Side::Left),
        pin(first, 2, -1, Side::Right),
        pin(last, 2, 1, Side::Right),
    ];
    let shapes = [[-0.7, 0.0], [0.7, -1.0], [0.7, 1.0]].map(contact);
    let mut poses = [-1.0, 1.0].map(|y: f32| vec![line([[-0.58, 0.07 * y], [0.7, 0.82 * y]])]);
    if part.contacts.iter().flatten().any(|pin| pin == "1" || pin == "4") {
        poses.reverse();
    }
    Symbol { poses, ..Symbol::new(Form::Gate, shapes.into(), pins) }
}

/// Its base or gate is at the left. What it switches is above if it pulls that low, and otherwise below.
pub(super) fn transistor(part: &PartType) -> Symbol {
    let pin = |names: [&str; 2]| {
        names.into_iter().find_map(|name| part.pin(name)).unwrap_or(&part.pins()[0])
    };
    let [base, collector, emitter] = [["B", "G"], ["C", "D"], ["E", "S"]].map(pin);
    let y: f32 = if part.can_be(collector, Level::Low, |_| None) { 1.0 } else { -1.0 };
    let mut shapes = vec![line([[-0.4, -0.7], [-0.4, 0.7]])];
    let (arrow, reach) = if base.name() == "G" {
        let leg = |y: f32| line([[-0.4, 0.45 * y], [0.5, 0.45 * y], [0.5, y]]);
        shapes.extend([leg(1.0), leg(-1.0), line([[-0.65, -0.5], [-0.65, 0.5]])]);
        ([[0.25, 0.45], [-0.2, 0.25], [-0.2, 0.65]].map(|[x, down]| [0.1 + x * y, down * y]), 1.35)
    } else {
        shapes.extend([1.0, -1.0].map(|y| line([[-0.4, 0.25 * y], [0.5, y]])));
        let outwards = [[0.42, 0.93], [-0.07, 0.77], [0.18, 0.48]];
        let inwards = [[-0.3, -0.33], [0.19, -0.49], [-0.06, -0.78]];
        (if y > 0.0 { outwards } else { inwards }, 1.6)
    };
    shapes.push(Shape::new(Outline::Solid, arrow));
    let leg =
        |pin: &chip::Pin, at, side, length| Pin { length, ..Pin::new(pin.number(), at, side) };
    let pins = vec![
        leg(base, point(-2, 0), Side::Left, reach),
        leg(collector, point(2, -y as i32), Side::Right, 1.5),
        leg(emitter, point(2, y as i32), Side::Right, 1.5),
    ];
    Symbol::new(Form::Gate, shapes, pins)
}

/// A box with room for a reference, and a pin above and below it.
pub(crate) fn terminal_block(reference: &str, [high, low]: [&str; 2]) -> Symbol {
    // KiCad adds a letter to the reference.
    let half = (Style::Plain.room(reference) / 2.0 + 0.5).max(1.3);
    let pin = |number, side: Side| Pin::new(number, side.step() * (1 + LEAD), side);
    let pins = vec![pin(high, Side::Up), pin(low, Side::Down)];
    Symbol::new(Form::Supply, vec![rectangle([-half, -1.0], [half, 1.0])], pins)
}

/// The mark of a rail, which points right from the origin.
pub(crate) fn rail(is_high: bool) -> Vec<Shape> {
    let stem = line([[0.0, 0.0], [0.4, 0.0]]);
    let bar = |x: f32, half: f32| line([[x, -half], [x, half]]);
    match is_high {
        true => vec![stem, Shape::new(Outline::Solid, [[0.35, -0.24], [0.85, 0.0], [0.35, 0.24]])],
        false => vec![stem, bar(0.4, 0.45), bar(0.62, 0.28), bar(0.84, 0.1)],
    }
}
