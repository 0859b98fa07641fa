//! Numbering a board's nets, and finding the nets and parts that its file names.

use std::collections::HashMap;

use chip::{
    names,
    wiring::{GND, Node, VCC, is_rail},
};

use super::terminals;
use crate::{component::Component, description::Description, error::Refusal};

/// The rail that a net of this name is taken for without being listed.
pub(crate) fn usual_rail(name: &str) -> Option<Node> {
    match name.trim_start_matches('/').to_ascii_uppercase().as_str() {
        "VCC" | "VDD" | "+5V" | "5V" | "+5VD" => Some(VCC),
        "GND" | "VSS" | "0V" | "GNDD" => Some(GND),
        _ => None,
    }
}

/// Whether a board file would take the name for a rail's or a bus's.
pub fn is_reserved(name: &str) -> bool {
    usual_rail(name).is_some() || chip::Bus::ALL.iter().any(|bus| bus.1 == name)
}

/// A board's nets, numbered. The rails, and nets that a link or a closed switch joins, count once.
#[derive(Default)]
pub(crate) struct Nets<'a> {
    components: &'a [Component],
    /// Those that the board file does not ignore.
    pub(crate) fitted: Vec<&'a Component>,
    /// Every name in the description, and the node of each.
    pub(crate) spellings: Vec<&'a str>,
    nodes: HashMap<&'a str, Node>,
    pub(super) names: Vec<String>,
    pub(super) shorts: Vec<String>,
}

impl<'a> Nets<'a> {
    pub(crate) fn of(board: &'a Description) -> Result<Self, Refusal> {
        const MAX_NETS: usize = 5000;
        let names = vec!["GND".to_owned(), "VCC".to_owned()];
        let mut nets = Self { components: &board.components, names, ..Self::default() };
        for name in board.components.iter().flat_map(Component::nets) {
            nets.nodes.entry(name).or_insert_with(|| {
                nets.spellings.push(name);
                usual_rail(name).unwrap_or_else(|| {
                    nets.names.push(name.to_owned());
                    nets.names.len() - 1
                })
            });
        }
        if nets.names.len() > MAX_NETS {
            return Err(format!("the board has more than the limit of {MAX_NETS} nets").into());
        }
        let mut listed = HashMap::new();
        for (list, rail) in [(&board.gnd, GND), (&board.vcc, VCC)] {
            for text in list.iter() {
                let name = match nets.spelling(&text.text) {
                    // A usual name does no harm on a board that has no such net.
                    Err(_) if usual_rail(&text.text).is_some() => continue,
                    found => found.map_err(|cause| text.error(cause))?,
                };
                if listed.insert(name, rail).is_some_and(|other| other != rail) {
                    return Err(text.error(format!("{:?} is in both vcc and gnd", text.text)));
                }
                nets.nodes.insert(name, rail);
            }
        }
        nets.fitted = board.components.iter().collect();
        for text in board.ignore.iter() {
            let ignored = text.read(|reference| nets.component(reference))?;
            nets.fitted.retain(|part| part.reference != ignored.reference);
        }
        let worked = board.closed.iter().chain(&board.game.first).chain(&board.game.reset);
        let worked = worked.filter_map(|text| terminals::contacts(&nets, &text.text).ok());
        let worked: Vec<_> = worked.map(|(part, ..)| part).collect();
        for part in nets.fitted.clone().into_iter().filter(|part| !worked.contains(part)) {
            for pair in part.joined_pins().windows(2) {
                nets.join(part, [nets.on_pin(part, pair[0]), nets.on_pin(part, pair[1])]);
            }
        }
        for text in board.closed.iter() {
            let (switch, _, ends) = text.read(|terminal| terminals::contacts(&nets, terminal))?;
            nets.join(switch, ends.map(Some));
        }
        Ok(nets)
    }

    fn join(&mut self, link: &Component, ends: [Option<Node>; 2]) {
        if ends.contains(&Some(GND)) && ends.contains(&Some(VCC)) {
            self.shorts.push(link.reference.clone());
        } else if let [Some(a), Some(b)] = ends
            && !is_rail(a.max(b))
        {
            self.nodes
                .values_mut()
                .filter(|node| **node == a.max(b))
                .for_each(|node| *node = a.min(b));
        }
    }

    pub(crate) fn node(&self, spelling: &str) -> Node {
        self.nodes[spelling]
    }

    pub(crate) fn on_pin(&self, part: &Component, pin: &str) -> Option<Node> {
        part.net(pin).map(|name| self.node(name))
    }

    /// The nets on all of a part's pins.
    pub(super) fn on_pins(&self, part: &Component) -> Vec<Node> {
        part.nets().map(|name| self.node(name)).collect()
    }

    pub(crate) fn spelling(&self, name: &str) -> Result<&'a str, String> {
        let found = names::find(self.spellings.iter().copied(), name).map(|at| self.spellings[at]);
        found.ok_or_else(|| format!("the board has no net named {name:?}"))
    }

    /// The net that the board file names, which must not be a rail.
    pub(crate) fn signal(&self, name: &str) -> Result<Node, String> {
        let node = Some(self.node(self.spelling(name)?)).filter(|&node| !is_rail(node));
        node.ok_or_else(|| format!("{name:?} is a rail, and cannot change"))
    }

    pub(crate) fn component(&self, reference: &str) -> Result<&'a Component, String> {
        let all = || self.components.iter();
        let found = (all().find(|part| part.reference == reference))
            .or_else(|| all().find(|part| part.reference.eq_ignore_ascii_case(reference)));
        found.ok_or_else(|| format!("the board has no part named {reference:?}"))
    }
}
