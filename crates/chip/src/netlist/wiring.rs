//! A board's components sorted by what they do, with its nets numbered.

use std::collections::{HashMap, HashSet};

use super::{Bridge, Ports, names, passives, terminals};
use crate::{
    BoardError, Bus, Fault, Level, PartType, Pin, Role, Time,
    board::{Component, Description, Kind, Text},
    parts::Identity,
};

/// The most ICs that a board may have.
const MOST_ICS: usize = 64;

/// A net, by its place in [`Wiring::names`].
pub(crate) type Node = usize;
pub(crate) const GND: Node = 0;
pub(crate) const VCC: Node = 1;

pub(crate) fn is_rail(node: Node) -> bool {
    node <= VCC
}

/// The rail that a net of this name is taken for without being listed.
pub(crate) fn usual_rail(name: &str) -> Option<Node> {
    match name.trim_start_matches('/').to_ascii_uppercase().as_str() {
        "VCC" | "VDD" | "+5V" | "5V" | "+5VD" => Some(VCC),
        "GND" | "VSS" | "0V" | "GNDD" => Some(GND),
        _ => None,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Ic {
    pub(crate) reference: String,
    pub(crate) value: String,
    pub(crate) job: String,
    pub(crate) identity: Identity,
    /// The net on each pin, pin 1 first.
    pub(crate) nodes: Vec<Option<Node>>,
}

impl Ic {
    pub(crate) fn pins(&self) -> impl Iterator<Item = (&'static Pin, Option<Node>)> + Clone {
        self.identity.part_type.pins().iter().zip(self.nodes.iter().copied())
    }

    pub(crate) fn node(&self, pin: &Pin) -> Option<Node> {
        self.nodes[usize::from(pin.number()) - 1]
    }

    /// The power pins that are not on their rails.
    pub(super) fn unpowered_pins(&self) -> impl Iterator<Item = &'static Pin> {
        let rail = |pin: &Pin| if pin.role() == Role::Ground { GND } else { VCC };
        let wrong =
            self.pins().filter(move |&(pin, node)| pin.is_power() && node != Some(rail(pin)));
        wrong.map(|(pin, _)| pin)
    }

    pub(super) fn has_power(&self) -> bool {
        self.unpowered_pins().next().is_none()
    }

    /// A memory's /WE, /PGM and VPP, which must be high while it is in use.
    pub(super) fn write_pins(&self) -> impl Iterator<Item = (&'static Pin, Option<Node>)> {
        self.pins().filter(|(pin, _)| pin.role() == Role::Supply && !pin.is_power())
    }

    /// The nets on one of its input ports, or on all its outputs, in the order of their lines.
    pub(super) fn nodes_of(&self, input_port: Option<usize>) -> Vec<Node> {
        let on_port = self.pins().filter_map(|(pin, node)| match (pin.role(), input_port) {
            (Role::Input(line), Some(port)) if pin.port.0 == port => Some((line, node?)),
            (Role::Output(line), None) => Some((line, node?)),
            _ => None,
        });
        let mut nodes: Vec<_> = on_port.collect();
        nodes.sort_unstable();
        nodes.into_iter().map(|(_, node)| node).collect()
    }
}

/// A part that has no model.
#[derive(Clone, Debug)]
pub(crate) struct Stranger {
    pub(crate) reference: String,
    pub(crate) value: String,
    pub(crate) is_ic: bool,
    pub(super) nodes: Vec<Node>,
}

/// A terminal that the hand works.
#[derive(Clone, Copy, Debug)]
pub(super) struct Input {
    pub(super) node: Node,
    /// What it drives the node with when active and when not, unless it works a bridge.
    pub(super) drives: Option<[Level; 2]>,
}

/// The nets that must be at these levels for a terminal to be active.
pub(super) type Probe = [(Node, bool); 2];

/// A net or a bus that the board file lists.
#[derive(Clone, Debug)]
pub(super) struct Signal {
    pub(super) bus: Option<Bus>,
    pub(super) nodes: Vec<Node>,
    pub(super) meaning: Option<String>,
    pub(super) is_traced: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Wiring {
    pub(super) names: Vec<String>,
    pub(crate) ics: Vec<Ic>,
    pub(crate) strangers: Vec<Stranger>,
    pub(super) bridges: Vec<Bridge<Node>>,
    /// The pins of the switches that the game does not work, and which are therefore open.
    pub(super) idle_switches: Vec<Vec<Node>>,
    /// Each net that leads to a connector, straight or through resistors, and that connector.
    pub(super) connectors: HashMap<Node, String>,
    /// The nets that are more than a wire from one logic output to some logic inputs.
    pub(super) loaded: Vec<Node>,
    /// The links and closed switches that join VCC to GND.
    pub(super) shorts: Vec<String>,
    pub(super) clock: Option<Node>,
    pub(super) has_buttons: bool,
    pub(super) inputs: Vec<Option<Input>>,
    pub(super) lamps: Vec<Probe>,
    pub(super) human_lamps: Vec<Probe>,
    pub(super) win: Option<Probe>,
    pub(super) draw: Option<Probe>,
    /// The cycles, the lamps' delay and the sequencer.
    pub(super) scan: Option<(u32, Option<Time>, Vec<Node>)>,
    pub(super) signals: Vec<Signal>,
    /// The data bus: the nets that the board's file puts on the memory's outputs.
    pub(super) data: Vec<Node>,
    /// The same for the sensors or the buttons, which a fault may move to other nets.
    pub(super) tiles: Vec<Node>,
    /// The swaps, bridges and lifted pins that have been made in it.
    pub(super) faults: Vec<Fault>,
    /// Whether every flip-flop powers up unknown, whatever its wiring.
    pub(super) starts_unknown: bool,
}

impl Wiring {
    pub(crate) fn of(board: &Description) -> Result<Self, BoardError> {
        let nets = Nets::of(board)?;
        let mut wiring =
            Self { names: nets.names.clone(), shorts: nets.shorts.clone(), ..Self::default() };
        wiring.clock =
            board.clock.as_ref().map(|clock| nets.signal(&clock.0, &clock.0.text)).transpose()?;
        let used = terminals::resolve(&mut wiring, &nets, &board.game)?;
        for part in nets.fitted()? {
            if !used.contains(&part.reference) {
                wiring.add(part, &nets);
            }
        }
        if wiring.ics.len() > MOST_ICS {
            let count = wiring.ics.len();
            return Err(BoardError::new(
                None,
                format!("the board has {count} ICs, and the limit is {MOST_ICS}"),
            ));
        }

        let nodes = |texts: &[Text]| {
            texts.iter().map(|it| nets.signal(it, &it.text)).collect::<Result<Vec<_>, _>>()
        };
        if let Some(scan) = &board.scan {
            wiring.scan = Some((scan.cycles, scan.lamp_delay, nodes(&scan.sequencer)?));
        }
        for signal in &board.signals {
            let bus = Bus::ALL.iter().find(|bus| bus.1 == signal.name.text).map(|bus| bus.0);
            if signal.nets.is_empty() == matches!(bus, Some(Bus::Registers | Bus::Reply)) {
                return Err(signal.name.error(
                    "the signals named registers and reply list their nets, and no others do",
                ));
            }
            let nodes = nodes(if bus.is_some() {
                &signal.nets
            } else {
                std::slice::from_ref(&signal.name)
            })?;
            wiring.signals.push(Signal {
                bus,
                nodes,
                meaning: signal.meaning.clone(),
                is_traced: signal.traced,
            });
        }
        wiring.data = wiring.memory().map(|ic| ic.nodes_of(None)).unwrap_or_default();
        wiring.tiles =
            wiring.inputs.iter().take(Ports::FIRST).flatten().map(|input| input.node).collect();
        wiring.find_loads(board, &nets);
        passives::follow_connectors(&mut wiring);
        passives::simplify(&mut wiring);
        Ok(wiring)
    }

    fn find_loads(&mut self, board: &Description, nets: &Nets<'_>) {
        let is_logic = |part: &&Component| matches!(part.kind(), Kind::Ic(identity) if identity.grade().is_none());
        let others =
            board.components.iter().filter(|part| !is_logic(part)).flat_map(|part| &part.pins);
        let mut outputs: Vec<_> = self.ics.iter().flat_map(|ic| ic.nodes_of(None)).collect();
        outputs.sort_unstable();
        let shared = outputs.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        self.loaded =
            others.map(|(_, net)| nets.node(net)).chain(shared).chain(self.lamp_nodes()).collect();
    }

    /// The nets at both ends of every lamp.
    pub(super) fn lamp_nodes(&self) -> impl Iterator<Item = Node> {
        let lamps = self.lamps.iter().chain(&self.human_lamps).chain(&self.win).chain(&self.draw);
        lamps.flatten().map(|&(node, _)| node)
    }

    fn add(&mut self, part: &Component, nets: &Nets<'_>) {
        let nodes = || part.pins.iter().map(|pin| nets.node(&pin.1)).collect();
        let (reference, value) = (part.reference.clone(), part.value.clone());
        match part.kind() {
            Kind::Ic(identity) => {
                if !part.fits(&identity) {
                    let count = identity.part_type.pins().len();
                    let value = format!("{value}, in another package than DIP-{count}");
                    return self.strangers.push(Stranger {
                        reference,
                        value,
                        is_ic: true,
                        nodes: nodes(),
                    });
                }
                let mut nodes = Vec::new();
                for pin in identity.part_type.pins() {
                    let mut node = nets.on_pin(part, &pin.number().to_string());
                    let is_output = matches!(pin.role(), Role::Output(_));
                    // The clock takes the place of whatever drove its net.
                    node.take_if(|node| is_output && Some(*node) == self.clock);
                    // Every address and data pin has a net, so that the buses are whole.
                    let is_bus =
                        is_output || matches!(pin.role(), Role::Input(_)) && pin.port.0 == 0;
                    if node.is_none() && is_bus && identity.grade().is_some() {
                        node = Some(self.add_node(&format!("{reference}.{}", pin.name())));
                    }
                    nodes.push(node);
                }
                self.ics.push(Ic { reference, value, job: part.job.clone(), identity, nodes });
            }
            Kind::Resistor | Kind::Resistors => {
                self.bridges.extend(passives::resistors(part, nets))
            }
            Kind::Switch => self.idle_switches.push(nodes()),
            kind @ (Kind::UnknownIc | Kind::Unknown) => {
                self.strangers.push(Stranger {
                    reference,
                    value,
                    is_ic: kind == Kind::UnknownIc,
                    nodes: nodes(),
                });
            }
            Kind::Inert if part.is_connector() => {
                let nodes = part.pins.iter().map(|(_, net)| nets.node(net));
                let signals = nodes.filter(|&node| !is_rail(node));
                self.connectors.extend(signals.map(|node| (node, reference.clone())));
            }
            Kind::Link | Kind::Led | Kind::Inert => {}
        }
    }

    /// Adds a net, with a `'` after its name as often as it takes to make that new.
    pub(super) fn add_node(&mut self, name: &str) -> Node {
        let mut name = name.to_owned();
        while self.names.contains(&name) {
            name.push('\'');
        }
        self.names.push(name);
        self.names.len() - 1
    }

    pub(crate) fn memories(&self) -> impl Iterator<Item = &Ic> {
        self.ics.iter().filter(|ic| ic.identity.grade().is_some())
    }

    pub(crate) fn memory(&self) -> Option<&Ic> {
        self.memories().next()
    }

    /// The same board with the one-hot adapter, J1, between the memory and the data bus.
    pub(crate) fn with_adapter(&self) -> Option<Self> {
        let mut wiring = self.clone();
        let at = wiring.ics.iter().position(|ic| ic.identity.grade().is_some())?;
        let data = &self.data;
        let socket: Vec<_> =
            (0..data.len()).map(|bit| wiring.add_node(&format!("Q{bit}"))).collect();
        let moved =
            |node: Node| data.iter().position(|&it| it == node).map_or(node, |bit| socket[bit]);
        let memory = &mut wiring.ics[at];
        for (pin, node) in memory.identity.part_type.pins().iter().zip(&mut memory.nodes) {
            if let Role::Output(bit) = pin.role() {
                *node = Some(socket[usize::from(bit)]);
            }
        }
        for pull in wiring.bridges.iter_mut().filter(|it| it.ends.iter().any(|&end| is_rail(end))) {
            pull.ends = pull.ends.map(moved);
        }
        let nodes = PartType::OneHotAdapter.pins().iter().map(|pin| match pin.role() {
            Role::Input(bit) => Some(socket[usize::from(bit)]),
            Role::Output(bit) => Some(data[usize::from(bit)]),
            _ => None,
        });
        let adapter = Ic {
            reference: "J1".to_owned(),
            value: PartType::OneHotAdapter.to_string(),
            job: "one-hot adapter".to_owned(),
            identity: Identity::of_type(PartType::OneHotAdapter),
            nodes: nodes.collect(),
        };
        wiring.ics.insert(at + 1, adapter);
        Some(wiring)
    }

    /// One part, with a net on each of its pins, and its inputs driven from outside.
    #[cfg(test)]
    pub(crate) fn around(identity: Identity) -> Self {
        let names = vec!["GND".to_owned(), "VCC".to_owned()];
        let (mut wiring, mut nodes) =
            (Self { names, starts_unknown: true, ..Self::default() }, Vec::new());
        for pin in identity.part_type.pins() {
            let node = usual_rail(pin.name()).unwrap_or_else(|| wiring.add_node(pin.name()));
            if matches!(pin.role(), Role::Input(_)) {
                wiring.inputs.push(Some(Input { node, drives: Some([Level::Unknown; 2]) }));
            }
            nodes.push(Some(node));
        }
        let (reference, value, job) = ("U1".to_owned(), String::new(), String::new());
        wiring.ics.push(Ic { reference, value, job, identity, nodes });
        wiring
    }
}

/// A board's nets, numbered. The rails, and nets that a link or a closed switch joins, count once.
pub(super) struct Nets<'a> {
    board: &'a Description,
    /// Every name in the description, and the node of each.
    spellings: Vec<&'a str>,
    nodes: HashMap<&'a str, Node>,
    names: Vec<String>,
    shorts: Vec<String>,
}

impl<'a> Nets<'a> {
    pub(super) fn of(board: &'a Description) -> Result<Self, BoardError> {
        const MOST_NETS: usize = 5000;
        let names = vec!["GND".to_owned(), "VCC".to_owned()];
        let mut nets =
            Self { board, spellings: Vec::new(), nodes: HashMap::new(), names, shorts: Vec::new() };
        for (_, name) in board.components.iter().flat_map(|part| &part.pins) {
            nets.nodes.entry(name).or_insert_with(|| {
                nets.spellings.push(name);
                usual_rail(name).unwrap_or_else(|| {
                    nets.names.push(name.clone());
                    nets.names.len() - 1
                })
            });
        }
        if nets.names.len() > MOST_NETS {
            return Err(BoardError::new(
                None,
                format!("the board has more than the limit of {MOST_NETS} nets"),
            ));
        }
        let mut listed = HashMap::new();
        for (text, rail) in
            (board.gnd.iter().map(|it| (it, GND))).chain(board.vcc.iter().map(|it| (it, VCC)))
        {
            // A usual name does no harm on a board that has no such net.
            let found = nets.spelling(text, &text.text);
            if found.is_ok() || usual_rail(&text.text).is_none() {
                if listed.insert(found.clone()?, rail).is_some_and(|other| other != rail) {
                    return Err(text.error(format!("{:?} is in both vcc and gnd", text.text)));
                }
                nets.nodes.insert(found?, rail);
            }
        }
        for part in nets.fitted()? {
            if part.kind() == Kind::Link
                || part.kind() == Kind::Resistor && passives::resistance(&part.value) == 0
            {
                nets.join(part, [nets.on_pin(part, "1"), nets.on_pin(part, "2")]);
            }
        }
        for text in &board.closed {
            let (switch, _, ends) = terminals::contacts(&nets, text)?;
            nets.join(switch, ends.map(Some));
        }
        Ok(nets)
    }

    /// The components that the board file does not ignore.
    pub(super) fn fitted(&self) -> Result<Vec<&'a Component>, BoardError> {
        let ignored =
            self.board.ignore.iter().map(|it| Ok(&self.component(it, &it.text)?.reference));
        let ignored = ignored.collect::<Result<HashSet<_>, BoardError>>()?;
        Ok(self.board.components.iter().filter(|it| !ignored.contains(&it.reference)).collect())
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

    pub(super) fn node(&self, spelling: &str) -> Node {
        self.nodes[spelling]
    }

    pub(super) fn on_pin(&self, part: &Component, pin: &str) -> Option<Node> {
        part.net(pin).map(|name| self.node(name))
    }

    pub(super) fn spellings(&self) -> &[&'a str] {
        &self.spellings
    }

    pub(super) fn spelling(&self, at: &Text, name: &str) -> Result<&'a str, BoardError> {
        let all = || self.spellings.iter().copied();
        let found = names::find(all(), name).map(|place| self.spellings[place]);
        found.ok_or_else(|| at.error(format!("the board has no net named {name:?}")))
    }

    /// The net that the board file names here, which must not be a rail.
    pub(super) fn signal(&self, at: &Text, name: &str) -> Result<Node, BoardError> {
        let node = self.node(self.spelling(at, name)?);
        if is_rail(node) {
            Err(at.error(format!("{name:?} is a rail, and cannot change")))
        } else {
            Ok(node)
        }
    }

    pub(super) fn component(
        &self,
        at: &Text,
        reference: &str,
    ) -> Result<&'a Component, BoardError> {
        let all = || self.board.components.iter();
        let found = (all().find(|part| part.reference == reference))
            .or_else(|| all().find(|part| part.reference.eq_ignore_ascii_case(reference)));
        found.ok_or_else(|| at.error(format!("the board has no part named {reference:?}")))
    }
}
