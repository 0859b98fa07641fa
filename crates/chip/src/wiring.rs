//! What a netlist is compiled from: ICs, resistors and switches on numbered nets.

use std::sync::Arc;

use derive_more::{Deref, DerefMut};

use crate::{Astable, Bus, Identity, Level, PartType, Pin, Role, Time};

/// A net, by its place in [`Wiring::names`].
pub type Node = usize;
/// 0 V.
pub const GND: Node = 0;
/// +5 V.
pub const VCC: Node = 1;

/// Whether a net is 0 V or +5 V.
pub fn is_rail(node: Node) -> bool {
    node <= VCC
}

/// A resistor, a switch, a diode or a solder bridge between two nets. Either may be a rail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bridge<End> {
    /// The nets.
    pub ends: [End; 2],
    /// Its resistance, which is zero but for a resistor.
    pub ohms: u32,
    /// The input that works it, and whether it is closed while that is active or while it is not.
    pub switch: Option<(usize, bool)>,
    /// Whether it is a diode, with its anode first.
    pub is_diode: bool,
}

impl<End> Bridge<End> {
    /// A resistor or, with no resistance, solder.
    pub fn resistor(ends: [End; 2], ohms: u32) -> Self {
        Self { ends, ohms, switch: None, is_diode: false }
    }

    /// A switch that an input works. It is closed while that is active, or else while it is not.
    pub fn switch(ends: [End; 2], input: usize, while_active: bool) -> Self {
        Self { switch: Some((input, while_active)), ..Self::resistor(ends, 0) }
    }

    /// Whether it is a solder bridge, which only a fault makes.
    pub fn is_solder(&self) -> bool {
        self.ohms == 0 && self.switch.is_none() && !self.is_diode
    }
}

/// An IC that there is a model of, apart from where its pins go. A wiring and its netlists share it.
#[derive(Debug, PartialEq, Eq)]
pub struct Device {
    /// Such as `U11`.
    pub reference: String,
    /// Such as `SN74LS161AN`.
    pub value: String,
    /// What it does here. It may be empty.
    pub job: String,
    /// What its value names.
    pub identity: Identity,
    /// If it is a timer, the times that its resistors and capacitor set.
    pub astable: Option<Astable>,
}

impl Device {
    /// What it is.
    pub fn part_type(&self) -> &PartType {
        &self.identity.part_type
    }

    /// Its job or, if its board gives it none, its value.
    pub fn purpose(&self) -> &str {
        if self.job.is_empty() { &self.value } else { &self.job }
    }
}

/// A device in a wiring.
#[derive(Clone, Debug, Deref)]
pub struct Ic {
    /// The device.
    #[deref]
    pub device: Arc<Device>,
    /// The net on each pin, pin 1 first.
    pub nodes: Vec<Option<Node>>,
}

impl Ic {
    /// Each pin and its net, pin 1 first.
    pub fn pins(&self) -> impl Iterator<Item = (&Pin, Option<Node>)> + Clone {
        self.part_type().pins().iter().zip(self.nodes.iter().copied())
    }

    /// The net on a pin.
    pub fn node(&self, pin: &Pin) -> Option<Node> {
        self.nodes[usize::from(pin.number()) - 1]
    }

    /// The power pins that are not on their rails.
    pub fn unpowered_pins(&self) -> impl Iterator<Item = &Pin> {
        let rail = |pin: &Pin| if pin.role() == Role::Ground { GND } else { VCC };
        let wrong =
            self.pins().filter(move |&(pin, node)| pin.is_power() && node != Some(rail(pin)));
        wrong.map(|(pin, _)| pin)
    }

    /// Whether both of its power pins are on their rails.
    pub fn has_power(&self) -> bool {
        self.unpowered_pins().next().is_none()
    }

    /// Whether an output can be low, high or floating, with the inputs tied as they are.
    pub fn can_be(&self, output: &Pin, level: Level) -> bool {
        let tie = |pin: &Pin| self.node(pin).filter(|&node| is_rail(node)).map(|node| node == VCC);
        self.part_type().can_be(output, level, tie)
    }

    /// Whether a pin can ever drive its net.
    pub fn can_drive(&self, pin: &Pin) -> bool {
        self.can_be(pin, Level::Low) || self.can_be(pin, Level::High)
    }

    /// Whether a pin always drives its net.
    pub fn never_lets_go(&self, pin: &Pin) -> bool {
        self.can_drive(pin) && !self.can_be(pin, Level::Floating)
    }

    /// Whether the part reads a pin, which it does not always drive itself.
    pub fn reads(&self, pin: &Pin) -> bool {
        pin.is_input() && !self.never_lets_go(pin)
    }

    /// A memory's /WE, /PGM and VPP, which must be high while it is in use.
    pub fn write_pins(&self) -> impl Iterator<Item = (&Pin, Option<Node>)> {
        self.pins().filter(|(pin, _)| pin.role() == Role::Supply && !pin.is_power())
    }

    /// The nets on one of its input ports, or on all its outputs, in the order of their lines.
    pub fn nodes_of(&self, input_port: Option<usize>) -> Vec<Node> {
        let part_type = self.part_type();
        let pins = if input_port.is_some() { part_type.inputs() } else { part_type.outputs() };
        let on_port = pins.iter().filter(|pin| input_port.is_none_or(|port| pin.port.0 == port));
        on_port.filter_map(|pin| self.node(pin)).collect()
    }
}

/// What a board file says of a board beyond its ICs. `N` is a wiring's node, or a netlist's net.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terminals<N> {
    /// Whether the human presses buttons, rather than putting discs down.
    pub has_buttons: bool,
    /// The sensors or buttons whose contacts bounce, a bit each.
    pub bouncing: u32,
    /// Whether the reset is a switch, and nothing works it at power-on.
    pub has_manual_reset: bool,
    /// The net that the clock drives.
    pub clock: Option<N>,
    /// The 18 sensors or the 9 buttons, and then FIRST, the reset and SPIN at their own places.
    pub inputs: Vec<Option<Input<N>>>,
    /// The machine's nine lamps.
    pub lamps: Vec<Probe<N>>,
    /// The nine lamps for the human's tiles, if there are any.
    pub human_lamps: Vec<Probe<N>>,
    /// The lamp for the machine's win.
    pub win: Option<Probe<N>>,
    /// The lamp for a draw.
    pub draw: Option<Probe<N>>,
    /// The scan, if the file gives one.
    pub scan: Option<Scan<N>>,
    /// The resistors, and the switches that do more than tie a net to a rail.
    pub bridges: Vec<Bridge<N>>,
}

/// A terminal that the hand works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input<N = Node> {
    /// The net that it is on.
    pub net: N,
    /// What it drives that net with when active and when not, unless it works a [`Bridge`].
    pub drives: Option<[Level; 2]>,
}

/// A terminal that the eye reads: an LED between two nets, or one net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe<N = Node> {
    /// It is active while each of these nets is at its level. They are the same if it is one net.
    pub ends: [(N, bool); 2],
}

/// A fixed number of cycles in which a board looks its discs up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scan<N = Node> {
    /// How many.
    pub cycles: u64,
    /// From the last cycle's rising edge to steady lamps, if the board file says.
    pub lamp_delay: Option<Time>,
    /// The two nets whose levels name each cycle.
    pub sequencer: Option<[N; 2]>,
}

/// A net or a bus that the board file lists.
#[derive(Clone, Debug)]
pub struct Signal {
    /// Which bus it is, unless it is one net.
    pub bus: Option<Bus>,
    /// Its nets, least significant first.
    pub nodes: Vec<Node>,
    /// What it is for.
    pub meaning: Option<String>,
    /// Whether a trace should have a column for it.
    pub is_traced: bool,
}

/// A board with its rails, resistors, switches and LEDs understood.
#[derive(Clone, Debug, Default, Deref, DerefMut)]
pub struct Wiring {
    /// The name of each net. The first two are the rails.
    pub names: Vec<String>,
    /// The ICs.
    pub ics: Vec<Ic>,
    /// Where it meets the game.
    #[deref]
    #[deref_mut]
    pub terminals: Terminals<Node>,
    /// The nets and buses to show first.
    pub signals: Vec<Signal>,
    /// The data bus: the nets that the board's file puts on the memory's outputs.
    pub data: Vec<Node>,
    /// The nets of the sensors or the buttons, before any fault moves them.
    pub tiles: Vec<Node>,
    /// Whether every flip-flop powers up unknown, whatever its wiring.
    pub starts_unknown: bool,
}

impl Wiring {
    /// The nets at both ends of every lamp.
    pub fn lamp_nodes(&self) -> impl Iterator<Item = Node> {
        let lamps = self.lamps.iter().chain(&self.human_lamps).chain(&self.win).chain(&self.draw);
        lamps.flat_map(|lamp| lamp.ends).map(|(node, _)| node)
    }

    /// The nets that have no resistor, and that a switch or a three-state output lets go of, but that
    /// feed only TTL. Those inputs then pull the net up from inside.
    pub fn held_by_ttl(&self) -> Vec<Node> {
        let (mut let_go, mut ttl, mut excluded) = (Vec::new(), Vec::new(), vec![GND, VCC]);
        if !self.ics.iter().any(|ic| ic.identity.is_ttl()) {
            return Vec::new();
        }
        for ic in &self.ics {
            for (pin, node) in ic.pins() {
                if ic.reads(pin) && ic.identity.is_ttl() {
                    ttl.extend(node);
                } else if ic.reads(pin) || !ic.can_be(pin, Level::Floating) {
                    excluded.extend(node);
                }
                if ic.can_drive(pin) {
                    let_go.extend(node);
                }
            }
        }
        let switches = self.inputs.iter().flatten();
        let switches =
            switches.filter(|it| it.drives.is_some_and(|it| it.contains(&Level::Floating)));
        let_go.extend(switches.map(|it| it.net));
        excluded.extend(self.bridges.iter().filter(|it| it.ohms > 0).flat_map(|it| it.ends));
        ttl.sort_unstable();
        ttl.dedup();
        ttl.retain(|node| let_go.contains(node) && !excluded.contains(node));
        ttl
    }

    /// Adds a net, with a `'` after its name as often as it takes to make that new.
    pub fn add_node(&mut self, name: &str) -> Node {
        let mut name = name.to_owned();
        while self.names.contains(&name) {
            name.push('\'');
        }
        self.names.push(name);
        self.names.len() - 1
    }

    /// The ICs that are memories.
    pub fn memories(&self) -> impl Iterator<Item = &Ic> {
        self.ics.iter().filter(|ic| ic.identity.is_memory())
    }

    /// The memory that holds the table.
    pub fn memory(&self) -> Option<&Ic> {
        self.memories().next()
    }

    /// The same board with the one-hot adapter, J1, between the memory and the data bus.
    pub fn with_adapter(&self) -> Option<Self> {
        let mut wiring = self.clone();
        let at = wiring.ics.iter().position(|ic| ic.identity.is_memory())?;
        let data = &self.data;
        let socket: Vec<_> =
            (0..data.len()).map(|bit| wiring.add_node(&format!("Q{bit}"))).collect();
        let moved =
            |node: Node| data.iter().position(|&it| it == node).map_or(node, |bit| socket[bit]);
        let memory = &mut wiring.ics[at];
        for (pin, node) in memory.device.part_type().pins().iter().zip(&mut memory.nodes) {
            if let Role::Output(bit) = pin.role() {
                *node = Some(socket[usize::from(bit)]);
            }
        }
        for pull in wiring.bridges.iter_mut().filter(|it| it.ends.iter().any(|&end| is_rail(end))) {
            pull.ends = pull.ends.map(moved);
        }
        let nodes = PartType::adapter().pins().iter().map(|pin| match pin.role() {
            Role::Input(bit) => Some(socket[usize::from(bit)]),
            Role::Output(bit) => Some(data[usize::from(bit)]),
            _ => None,
        });
        let adapter = Device {
            reference: "J1".to_owned(),
            value: PartType::adapter().to_string(),
            job: "one-hot adapter".to_owned(),
            identity: PartType::adapter().into(),

            astable: None,
        };
        wiring.ics.insert(at + 1, Ic { device: adapter.into(), nodes: nodes.collect() });
        Some(wiring)
    }
}
