//! What lies straight across the supply: the inlet, the ICs' power pins and their capacitors.

use board::Sort;
use emath::Align;

use super::Block;
use crate::{
    Contents, Figure, Side, Style, Text,
    geometry::{around, point},
    symbol::Form,
};

/// The length at which a strip is ended, and another begun.
const LONGEST: i32 = 130;

/// One of a part's symbols, with the high rail above it, if it lies across the supply.
pub(super) fn figure(contents: &Contents, part: usize, unit: usize) -> Option<Figure> {
    let (listed, symbol) = (&contents.parts[part], &contents.symbols[part][unit]);
    let [high, low] = contents.supply?.map(Some);
    let nets: Vec<_> = symbol.pins.iter().map(|pin| contents.net_on(part, &pin.number)).collect();
    let faces = match symbol.form {
        Form::Supply if nets == [high, low] => Side::Right,
        Form::Discrete if nets == [high, low] => Side::Down,
        Form::Discrete if nets == [low, high] => Side::Up,
        _ => return None,
    };
    let reference = |at, align| Text::new(&listed.reference, Style::Plain, at, align);
    let value = |at| Text::new(&listed.value, Style::Plain, at, Align::Min);
    let texts = if symbol.form == Form::Supply {
        let value = value([symbol.body().right() + 0.3, 0.0]);
        (reference([0.0; 2], Align::Center), (listed.sort == Sort::Connector).then_some(value))
    } else {
        (reference([0.25, -1.75], Align::Min), Some(value([0.25, 1.75])))
    };
    Some(Figure { faces, ..contents.figure(part, unit, texts) })
}

pub(super) fn strips(contents: &Contents, figures: Vec<Figure>) -> Vec<Block> {
    let Some([high, low]) = contents.supply else { return Vec::new() };
    let is_box = |figure: &Figure| figure.symbol.form == Form::Supply;
    let is_ic = |it: &Figure| is_box(it) && contents.parts[it.part].sort != Sort::Connector;
    let (ics, mut others): (Vec<_>, Vec<_>) = figures.into_iter().partition(is_ic);
    others.sort_by_key(|figure| !is_box(figure));
    // Each capacitor that was added for an IC goes beside it.
    let mut pairs = Vec::new();
    for ic in ics {
        let job = format!("decouples {}", contents.parts[ic.part].reference);
        pairs.push(ic);
        pairs.extend(others.extract_if(.., |figure| contents.parts[figure.part].job == job));
    }

    let (mut strips, mut reach) = (Vec::<Block>::new(), 0);
    for mut figure in others.into_iter().chain(pairs) {
        if strips.is_empty() || reach > LONGEST && is_box(&figure) {
            let marks = [(high, -3, Side::Up), (low, 3, Side::Down)];
            let rails = marks.map(|(net, y, faces)| contents.rail(net, point(0, y), faces));
            strips.push(Block { rails: rails.into(), is_aside: true, ..Block::default() });
            reach = 0;
        }
        let Some(strip) = strips.last_mut() else { continue };
        let bounds = around(figure.obstacles());
        let x = (reach as f32 - bounds.left() + 0.1).ceil() as i32;
        figure.shift(point(x, 0));
        for pin in figure.pins() {
            let (net, y) = if pin.side == Side::Up { (high, -3) } else { (low, 3) };
            strip.wire(net, point(0, y), point(x, y));
            strip.wire(net, point(x, y), pin.at);
        }
        reach = x + (bounds.right() - 0.1).ceil() as i32;
        strip.figures.push(figure);
    }
    strips
}
