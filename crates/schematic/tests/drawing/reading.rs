//! Follows a sheet's wires, labels and rails. It never asks which net anything claims to be on.

use std::collections::{BTreeMap, BTreeSet};

use emath::Rect;
use schematic::{Point, Sheet, Text};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    Place(Point),
    Name(String),
    Pin(usize, String),
}

#[derive(Debug, Default)]
pub(crate) struct Net {
    pub(crate) name: Option<String>,
    /// Each pin's part, and its number.
    pub(crate) pins: BTreeSet<(usize, String)>,
}

fn is_on(ends: [Point; 2], at: Point) -> bool {
    Rect::from_points(&ends.map(Point::spot)).contains(at.spot())
}

pub(crate) fn nets(sheet: &Sheet) -> Vec<Net> {
    check_joints(sheet);
    let mut links = BTreeMap::<Node, Vec<Node>>::new();
    let mut link = |a: Node, b: Node| {
        links.entry(a.clone()).or_default().push(b.clone());
        links.entry(b).or_default().push(a);
    };
    let name =
        |text: &Text| Node::Name(format!("{}{}", if text.is_barred { "/" } else { "" }, text.text));
    sheet.wires.iter().for_each(|wire| link(Node::Place(wire.ends[0]), Node::Place(wire.ends[1])));
    for figure in &sheet.figures {
        figure.pins().for_each(|pin| link(Node::Place(pin.at), Node::Pin(figure.part, pin.number)));
    }
    for rail in &sheet.rails {
        link(Node::Place(rail.at), rail.text.as_ref().map_or(Node::Name("GND".to_owned()), name));
    }
    for label in &sheet.labels {
        assert!(
            label.text.bounds().distance_to_pos(label.at.spot()) < 0.5,
            "{label:?} is far from its wire"
        );
        let under: Vec<_> = sheet.wires.iter().filter(|wire| is_on(wire.ends, label.at)).collect();
        assert!(!under.is_empty(), "{label:?} is on no wire");
        under.iter().for_each(|wire| link(Node::Place(wire.ends[0]), name(&label.text)));
    }

    let mut nets = Vec::new();
    while let Some(first) = links.keys().next().cloned() {
        let (mut net, mut waiting) = (Net::default(), vec![first]);
        while let Some(node) = waiting.pop() {
            let Some(next) = links.remove(&node) else { continue };
            waiting.extend(next);
            match node {
                Node::Name(name) => {
                    assert_eq!(net.name.replace(name), None, "{net:?} has two names")
                }
                Node::Pin(part, pin) => _ = net.pins.insert((part, pin)),
                Node::Place(_) => {}
            }
        }
        nets.push(net);
    }
    nets
}

/// Nothing ends on the middle of a wire, there is a dot just where three things meet, and each
/// entry goes from a wire to its bus.
fn check_joints(sheet: &Sheet) {
    let mut meetings = BTreeMap::<Point, usize>::new();
    let pins = sheet.figures.iter().flat_map(|figure| figure.pins().map(|pin| pin.at));
    for at in sheet
        .wires
        .iter()
        .flat_map(|wire| wire.ends)
        .chain(pins)
        .chain(sheet.rails.iter().map(|it| it.at))
    {
        *meetings.entry(at).or_default() += 1;
    }
    for (&at, &count) in &meetings {
        let passing =
            sheet.wires.iter().find(|wire| is_on(wire.ends, at) && !wire.ends.contains(&at));
        assert_eq!(passing, None, "something ends at {at:?}");
        assert_eq!(
            sheet.junctions.iter().any(|dot| dot.1 == at),
            count > 2,
            "{count} meet at {at:?}"
        );
    }
    assert!(sheet.junctions.iter().all(|dot| meetings.contains_key(&dot.1)));
    for bus in &sheet.buses {
        for [wire, foot] in bus.entries.iter().map(|entry| entry.ends) {
            assert!(
                meetings.contains_key(&wire) && bus.lines.iter().any(|&line| is_on(line, foot))
            );
        }
    }
}
