//! In KiCad, VCC, +5V and VDD are different nets unless something joins them. So are GND and VSS.

use std::collections::{BTreeMap, HashSet};

use chip::{
    names,
    wiring::{GND, VCC},
};

use crate::{
    component::{Component, Kind},
    description::Text,
    wiring::usual_rail,
};

/// Renames each net that has a rail's name but no supply, so that it is no longer taken for that rail.
/// `listed` is the board file's `vcc` and `gnd`, which are taken at their word.
pub(crate) fn part_rails(components: &mut [Component], listed: [&[Text]; 2]) {
    let mut pins = BTreeMap::<String, usize>::new();
    for net in components.iter().flat_map(Component::nets) {
        *pins.entry(net.to_owned()).or_default() += 1;
    }
    let spelt =
        |text: &Text| pins.keys().nth(names::find(pins.keys().map(String::as_str), &text.text)?);
    for (rail, listed) in [VCC, GND].into_iter().zip(listed) {
        let listed: Vec<_> = listed.iter().filter_map(spelt).collect();
        let named =
            pins.keys().filter(|name| usual_rail(name) == Some(rail)).chain(listed.iter().copied());
        let inlets = components.iter().filter(|part| can_supply(part)).flat_map(|part| &part.pins);
        let mut fed = joined_to(components, inlets.map(|pin| &pin.1).chain(listed.iter().copied()));
        // With no inlet drawn, the supply is taken to be on the net with the most pins.
        let Some(main) = named.clone().max_by_key(|&name| (fed.contains(name), pins[name])) else {
            continue;
        };
        fed.extend(joined_to(components, [main].into_iter()));
        let unfed: Vec<_> = named.filter(|&name| !fed.contains(name)).collect();
        for (_, net) in components.iter_mut().flat_map(|part| &mut part.pins) {
            if unfed.contains(&&*net) {
                *net = format!("{net} (not joined to {main})");
            }
        }
    }
}

/// A connector or a battery, or a small part that we have no model of, such as a regulator or a diode.
fn can_supply(part: &Component) -> bool {
    part.is_connector()
        || part.prefix() == "BT"
        || matches!(part.kind(), Kind::Unknown | Kind::Diode) && part.pins.len() <= 5
}

/// These nets, and all that links and switches can join them to.
fn joined_to<'a>(
    components: &[Component],
    nets: impl Iterator<Item = &'a String>,
) -> HashSet<String> {
    let mut joined: HashSet<_> = nets.cloned().collect();
    let mut links: Vec<_> = components
        .iter()
        .filter(|it| it.kind() == Kind::Switch || !it.joined_pins().is_empty())
        .collect();
    while let Some(at) = links.iter().position(|link| link.nets().any(|net| joined.contains(net))) {
        joined.extend(links.swap_remove(at).nets().map(str::to_owned));
    }
    joined
}
