//! Checks that nothing on a sheet is drawn over anything else, by trying every pair.

use emath::Rect;
use schematic::{Point, Shape, Sheet, Text, overlap};

#[derive(Debug)]
enum Thing {
    /// A wire, a bus, or a pin of this figure. These may cross each other.
    Line(Option<usize>),
    /// The body of this figure.
    Body(usize),
    /// A rail's mark, or a bus's value.
    Mark,
    /// A text, and the figure that may have it inside.
    Text(Option<usize>, #[expect(dead_code, reason = "it is printed")] Text),
}

pub(crate) fn check(sheet: &Sheet) {
    let buses = sheet.buses.iter().flat_map(|bus| bus.lines.iter().copied());
    let lines = sheet.wires.iter().map(|wire| wire.ends).chain(buses);
    let mut things: Vec<_> =
        lines.map(|ends| (Thing::Line(None), Rect::from_points(&ends.map(Point::spot)))).collect();
    let mut texts = sheet.texts();
    for (index, figure) in sheet.figures.iter().enumerate() {
        things.push((Thing::Body(index), figure.body()));
        things.extend(
            figure.pins().map(|pin| (Thing::Line(Some(index)), Rect::from_points(&pin.lead()))),
        );
        let own = texts.by_ref().take(figure.texts().len());
        things.extend(own.map(|text| (Thing::Text(Some(index), text.clone()), text.bounds())));
    }
    things.extend(texts.map(|text| (Thing::Text(None, text.clone()), text.bounds())));
    let marks = sheet
        .rails
        .iter()
        .flat_map(|rail| rail.shapes().into_iter().skip(1).map(|it| Shape::bounds(&it)));
    things.extend(
        marks.chain(sheet.buses.iter().filter_map(|bus| bus.readout)).map(|it| (Thing::Mark, it)),
    );

    for (index, a) in things.iter().enumerate() {
        assert!(
            [a.1.min, a.1.max].iter().all(|&it| sheet.bounds().distance_to_pos(it) < 0.01),
            "{a:?} is off the sheet"
        );
        for b in things[index + 1..].iter().filter(|b| overlap(a.1, b.1)) {
            let is_allowed = match (&a.0, &b.0) {
                (Thing::Line(_), Thing::Line(_)) => true,
                (Thing::Body(figure), Thing::Line(owner) | Thing::Text(owner, _)) => {
                    *owner == Some(*figure)
                }
                _ => false,
            };
            assert!(is_allowed, "{}: {a:?} overlaps {b:?}", sheet.title);
        }
    }
}
