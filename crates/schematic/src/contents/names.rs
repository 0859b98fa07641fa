//! The nets' labels, and the buses that those make.

use std::collections::{BTreeMap, HashSet};

use board::is_reserved;
use chip::names::{is_automatic, label as without_path};
use itertools::Itertools;

use super::{Connection, Contents};
use crate::{
    Bus,
    text::{numbered, runs},
};

const LONGEST_LABEL: usize = 20;
/// The fewest nets that make a bus.
const NARROWEST_BUS: usize = 4;

/// Gives each net a label that is short, is its own, and means nothing special to KiCad.
pub(super) fn label(contents: &mut Contents, has_paths: bool) {
    let mut taken = HashSet::new();
    let supply = |net| contents.supply?.iter().position(|&rail| rail == net);
    let mut nets: Vec<_> = contents.nets.iter_mut().enumerate().collect();
    nets.sort_by_key(|(index, net)| (supply(*index).is_none(), is_automatic(&net.name)));
    for (index, net) in nets {
        let Some(pin) = net.main_pin() else { continue };
        let wanted = match supply(index) {
            Some(rail) => ["+5V", "GND"][rail].to_owned(),
            None if is_automatic(&net.name) => after_pin(&contents.parts[pin.part].reference, pin),
            None if has_paths || net.name.starts_with('~') => without_path(&net.name),
            None => net.name.clone(),
        };
        let (bar, rest) = wanted.split_at(usize::from(wanted.starts_with('/')));
        let plain =
            rest.chars().map(|c| if c.is_alphanumeric() || "_.+-".contains(c) { c } else { '_' });
        let plain = plain.take(LONGEST_LABEL).collect::<String>().replace("..", "__");
        let first = format!("{bar}{}", if plain.is_empty() { "NET" } else { &plain });
        let mut tries =
            [first.clone()].into_iter().chain((2..).map(|number| format!("{first}_{number}")));
        let is_rail = net.rail.is_some();
        let label =
            tries.find(|it| (is_rail || !is_reserved(it)) && taken.insert(it.to_lowercase()));
        net.label = label.unwrap_or(first);
    }
}

/// A name such as `U10.D7`, for a net that nobody has named.
fn after_pin(reference: &str, pin: &Connection) -> String {
    let name = pin.model.as_ref().map_or(&*pin.number, chip::Pin::name);
    let (bar, name) = name.split_at(usize::from(name.starts_with('/')));
    format!("{bar}{reference}.{name}")
}

/// Makes a bus of each set of nets whose labels differ only in their numbers. One that the simulator
/// knows replaces the sets that make it up. If none do, it is listed but carries no net.
pub(super) fn find_buses(contents: &mut Contents, known: Vec<(String, Vec<usize>)>) {
    let mut stems = BTreeMap::<_, Vec<_>>::new();
    for (index, net) in contents.nets.iter().enumerate() {
        let is_logic = net.rail.is_none() && net.pins.iter().any(|pin| pin.model.is_some());
        if let Some((stem, number)) = numbered(&net.label).filter(|_| is_logic) {
            stems.entry(stem).or_default().push((number, index));
        }
    }
    let sets = stems.into_values().filter(|set| set.len() >= NARROWEST_BUS);
    let sets = sets.map(|set| set.into_iter().sorted().map(|(_, net)| net).collect());
    let mut buses: Vec<_> = sets.map(|nets| bus(contents, None, nets)).collect();
    let mut mixed = Vec::new();
    for (name, nets) in known {
        let known = bus(contents, Some(name), nets);
        let is_inside =
            |set: &Bus| set.name.is_none() && set.nets.iter().all(|net| known.nets.contains(net));
        let covered: usize = buses.iter().filter(|it| is_inside(it)).map(|it| it.nets.len()).sum();
        if covered > 0 && covered == known.nets.len() {
            buses.retain(|set| !is_inside(set));
            buses.push(known);
        } else if buses.iter().all(|bus| bus.nets != known.nets) {
            mixed.push(known);
        }
    }
    for (index, bus) in buses.iter().enumerate() {
        bus.nets.iter().for_each(|&net| contents.nets[net].bus = Some(index));
    }
    contents.buses = [buses, mixed].concat();
}

fn bus(contents: &Contents, name: Option<String>, nets: Vec<usize>) -> Bus {
    let labels: Vec<_> = nets.iter().map(|&net| contents.nets[net].label.as_str()).collect();
    let vector = |run: &[&str]| match (numbered(run[0]), run.len() - 1) {
        (Some((stem, first)), more @ 1..) => format!("{stem}[{first}..{}]", first as usize + more),
        _ => run.concat(),
    };
    Bus { name, vectors: runs(&labels).map(vector).join(" "), nets, ..Bus::default() }
}
