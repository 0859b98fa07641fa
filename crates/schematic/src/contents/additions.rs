//! The parts that a real board needs and a simulated one does not.

use board::{ListedPart, Sort, Terminal, farads};
use chip::Frequency;
use itertools::Itertools;

use super::{Connection, Contents};
use crate::text::numbered;

/// The rail of this level that has the most pins on it.
fn main_rail(contents: &Contents, is_high: bool) -> Option<usize> {
    let rails = contents.nets.iter().positions(|net| net.rail == Some(is_high));
    rails.max_by_key(|&net| contents.nets[net].pins.len())
}

/// Finds the supply, and adds whichever of these the board lacks: an oscillator, headers for the
/// nets that the game works directly, a power inlet, and decoupling.
pub(super) fn add(contents: &mut Contents, clock: Option<(usize, Frequency)>) {
    let [Some(high), Some(low)] = [true, false].map(|it| main_rail(contents, it)) else { return };
    contents.supply = Some([high, low]);
    let (across, own) = ([(1, high), (2, low)], contents.clone());
    let has_connector = |net: usize| {
        own.nets[net].pins.iter().any(|pin| own.parts[pin.part].sort == Sort::Connector)
    };
    let could_drive = |pin: &Connection| match own.parts[pin.part].sort {
        Sort::Ic(_) => pin.drives(),
        Sort::Connector | Sort::Other => true,
        _ => own.parts[pin.part].is_ignored,
    };
    let is_ic = |part: &&ListedPart| match &part.sort {
        Sort::Ic(part_type) => part_type.pins().iter().any(chip::Pin::is_power),
        sort => *sort == Sort::Hall,
    };
    let mut powered: Vec<_> =
        own.parts.iter().filter(is_ic).map(|it| it.reference.clone()).collect();

    if let Some((net, frequency)) = clock
        && !own.nets[net].pins.iter().any(could_drive)
    {
        let value = frequency.to_string().replace(' ', "");
        let pins = [(1, high), (4, low), (5, net), (8, high)];
        powered.push(push(contents, Sort::Other, &value, "clock oscillator", pins));
    }
    // The power may come in through a fuse or a regulator, so a connector on 0 V alone will do.
    if !has_connector(low) {
        push(contents, Sort::Connector, "5V in", "power inlet", across);
    }
    let bare = own.nets.iter().enumerate().filter(|&(net, _)| !has_connector(net));
    let terminals = bare.filter_map(|(index, net)| Some((net.terminal?, index))).sorted();
    let (inputs, lamps): (Vec<_>, _) =
        terminals.partition(|(terminal, _)| matches!(terminal, Terminal::Input(_)));
    for (value, terminals) in [("inputs", inputs), ("lamps", lamps)] {
        if !terminals.is_empty() {
            let nets = terminals.into_iter().map(|(_, net)| net).chain([low]);
            push(contents, Sort::Connector, value, "", (1..).zip(nets));
        }
    }

    let is_across = |part: &&ListedPart| {
        [high, low].iter().all(|rail| part.pins.iter().any(|(_, net)| net == rail))
    };
    let capacitors = own.parts.iter().filter(|it| it.sort == Sort::Capacitor).filter(is_across);
    if capacitors.clone().count() == 0 {
        push(contents, Sort::Capacitor, "10uF", "across the supply", across);
    }
    if capacitors.map(|it| farads(&it.value)).all(|size| size > Some(0.99e-6)) {
        for reference in powered {
            push(contents, Sort::Capacitor, "100nF", &format!("decouples {reference}"), across);
        }
    }
}

/// Adds a connector, a capacitor or else an oscillator. Returns its reference, the next of its sort.
fn push(
    contents: &mut Contents,
    sort: Sort,
    value: &str,
    job: &str,
    pins: impl IntoIterator<Item = (u8, usize)>,
) -> String {
    let prefix = match sort {
        Sort::Connector => "CON",
        Sort::Capacitor => "C",
        _ => "OSC",
    };
    let taken = contents.parts.iter().filter_map(|part| numbered(&part.reference));
    let taken = taken.filter(|(other, _)| other.eq_ignore_ascii_case(prefix));
    let last = taken.map(|(_, number)| u64::from(number)).max().unwrap_or(0);
    let reference = format!("{prefix}{}", last + 1);
    contents.push(ListedPart {
        reference: reference.clone(),
        value: value.to_owned(),
        job: job.to_owned(),

        is_ignored: sort == Sort::Other,
        sort,
        pins: pins.into_iter().map(|(pin, net)| (pin.to_string(), net)).collect(),
        ..ListedPart::default()
    });
    reference
}
