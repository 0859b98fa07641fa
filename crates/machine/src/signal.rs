//! Nets grouped and named as a logic analyser would show them.

use chip::{Bus, Levels, Net, Netlist, Word};

use crate::Lamp;

/// One net, or one bus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signal {
    name: &'static str,
    meaning: &'static str,
    bus: Option<Bus>,
    nets: Vec<Net>,
}

/// Every signal that any board has, in the order of the data's flow.
const SIGNALS: &[(&str, &str, Option<Bus>)] = &[
    ("CLK", "the clock", None),
    ("/RESET", "the reset line", None),
    ("PA", "sequencer bit A, which is also the EPROM's /OE", None),
    ("PB", "sequencer bit B, which opens the latches", None),
    ("/PB", "the reply register's clock", None),
    ("sensors", "the sensor lines", Some(Bus::Sensors)),
    ("registers", "the tile registers", Some(Bus::Registers)),
    ("address", "the address bus", Some(Bus::Address)),
    ("FIRST", "high when the machine starts", None),
    ("XEVEN", "high for an even number of Xs", None),
    ("OODD", "high for an odd number of Os", None),
    ("EQUAL", "high when X and O have as many discs", None),
    ("/CE", "low on the machine's turn", None),
    ("socket", "the EPROM's data pins", Some(Bus::Socket)),
    ("data", "the data bus", Some(Bus::Data)),
    ("reply", "the reply register", Some(Bus::Reply)),
    ("lamps", "the lamps", Some(Bus::Lamps)),
];

impl Signal {
    /// The signals of a board. Each net is in exactly one.
    pub fn all(netlist: &'static Netlist) -> Vec<Self> {
        let signals = SIGNALS.iter().filter_map(|&(name, meaning, bus)| {
            let nets = match bus {
                // These two have no nets of their own on some boards.
                Some(bus @ Bus::Sensors) if netlist.bus(bus) == netlist.bus(Bus::Address) => &[],
                Some(bus @ Bus::Socket) if netlist.bus(bus) == netlist.bus(Bus::Data) => &[],
                Some(bus) => netlist.bus(bus),
                None => &[netlist.find(name).ok()?][..],
            };
            (!nets.is_empty()).then(|| Self { name, meaning, bus, nets: nets.to_vec() })
        });
        signals.collect()
    }

    /// A net's name, such as `/CE`, or a bus's, such as `address`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it is for, in a few words.
    pub fn meaning(&self) -> &'static str {
        self.meaning
    }

    /// Which bus it is, unless it is one net.
    pub fn bus(&self) -> Option<Bus> {
        self.bus
    }

    /// Its nets, least significant first.
    pub fn nets(&self) -> &[Net] {
        &self.nets
    }

    /// Its levels at some instant.
    pub fn read(&self, levels: &Levels) -> Word {
        levels.word(&self.nets)
    }

    /// Its value as we write it: addresses in decimal, bytes in hex, and lamps by tile.
    pub fn text(&self, word: Word) -> String {
        match (self.bus, word.value()) {
            (None, _) => word.level(0).to_string(),
            (_, None) if word.floating().count_ones() as usize == self.nets.len() => {
                "floating".into()
            }
            (_, None) => "unknown".into(),
            (Some(Bus::Sensors | Bus::Registers | Bus::Address), Some(value)) => value.to_string(),
            (Some(Bus::Lamps), Some(lines)) => match Lamp::from_lines(lines) {
                Lamp::Lit(tile) => format!("tile {tile}"),
                Lamp::Several(_) => "several".into(),
                _ => "dark".into(),
            },
            (_, Some(byte)) => format!("{byte:02X}"),
        }
    }
}

/// A net's name as VCD and Verilog allow it: `/CE` becomes `CE_n`.
pub(crate) fn identifier(name: &str) -> String {
    name.strip_prefix('/').map_or_else(|| name.to_owned(), |stem| format!("{stem}_n"))
}
