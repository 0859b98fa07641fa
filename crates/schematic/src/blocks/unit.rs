//! A block of one symbol.

use emath::Align;

use super::{Block, Port};
use crate::{
    Contents, Side, Style, Text,
    symbol::{Drive, Form},
    text::shortened,
};

const LONGEST_JOB: usize = 24;

pub(super) fn block(contents: &Contents, part: usize, unit: usize) -> Block {
    let (listed, symbol) = (&contents.parts[part], &contents.symbols[part][unit]);
    let is_lettered =
        contents.symbols[part].iter().filter(|it| it.form != Form::Supply).count() > 1;
    let letter =
        (is_lettered && symbol.form != Form::Supply).then_some(char::from(b'A' + unit as u8));
    let reference: String = listed.reference.chars().chain(letter).collect();
    let port = |pin: &crate::Pin| {
        let net = contents.net_on(part, &pin.number)?;
        // Whatever is on a net that no IC drives may be its source.
        let drives = match pin.drive {
            Drive::Passive => {
                listed.terminal.is_some()
                    || listed.sort == board::Sort::Connector && pin.side == Side::Right
            }
            drive => matches!(drive, Drive::Output | Drive::ThreeState),
        };
        Some(Port::new(net, pin.at, pin.side, drives))
    };
    let ports: Vec<_> = symbol.pins.iter().filter_map(port).collect();
    let is_aside = ports.iter().all(|port| contents.nets[port.net].rail.is_some());

    let body = symbol.body();
    let (top, right, below) = (body.top(), body.right() + 0.3, body.bottom() + 0.7);
    let style = if symbol.form == Form::Discrete { Style::Plain } else { Style::Strong };
    // Where the reference, the value and the job go.
    let (places, align) = match symbol.form {
        Form::Box => {
            // The two are centred as one line.
            let middle = body.center().x;
            let first = middle - Style::Plain.room(&listed.value) / 2.0 - 0.4;
            let second = middle + style.room(&reference) / 2.0 + 0.4;
            ([[first, top - 0.65], [second, top - 0.58], [middle, below]], Align::Center)
        }
        Form::FlipFlop => ([[2.5, top - 1.55], [2.5, top - 0.58], [2.5, below]], Align::Min),
        Form::Supply => ([[right, -0.55], [right, 0.45], [right, 1.35]], Align::Min),
        Form::Gate => ([[0.0, -2.35], [0.0, 2.25], [0.0, 3.15]], Align::Center),
        Form::Discrete => ([[0.0, -1.35], [0.0, 1.25], [0.0, 2.15]], Align::Center),
    };
    let job = if is_aside && letter.is_some() { "spare" } else { &contents.caption(part) };
    let job = Text::new(&shortened(job, LONGEST_JOB), Style::Remark, places[2], align);
    let value = Text::new(&listed.value, Style::Plain, places[1], align);
    let texts = (Text::new(&reference, style, places[0], align), Some(value));
    let figure = contents.figure(part, unit, texts);
    let remarks = Some(job).filter(|job| !job.text.is_empty()).into_iter().collect();
    Block { figures: vec![figure], remarks, ports, is_aside, ..Block::default() }
}
