//! What the pins showed during one turn of the machine.

use chip::{Bus, Circuit, Time};
use game::{Address, Tile, Tiles};

/// What the nine lamps show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lamp {
    /// None is lit.
    Dark,
    /// Exactly one is lit.
    Lit(Tile),
    /// More than one is lit, which takes a fault.
    Several(Tiles),
    /// At least one lamp's line is neither low nor high.
    Unknown,
}

impl Lamp {
    /// Reads the lamp pins.
    pub fn read(circuit: &Circuit) -> Self {
        circuit.bus(Bus::Lamps).value().map_or(Self::Unknown, Self::from_lines)
    }

    /// A lamp is lit while its line is low.
    pub(crate) fn from_lines(lines: u32) -> Self {
        let lit = Tiles::from_bits(!lines as u16);
        match lit.iter().next() {
            None => Self::Dark,
            Some(tile) if lit.len() == 1 => Self::Lit(tile),
            Some(_) => Self::Several(lit),
        }
    }

    /// The tile, if exactly one lamp is lit.
    pub fn tile(self) -> Option<Tile> {
        if let Self::Lit(tile) = self { Some(tile) } else { None }
    }
}

/// One turn of the machine, as read from the pins. `None` stands for an unknown level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lookup {
    /// The human's move that led here. There is none when the machine opens.
    pub after: Option<Tile>,
    /// The address that the discs should form.
    pub discs: Address,
    /// The address that the EPROM's pins saw.
    pub address: Option<Address>,
    /// Whether the EPROM was driving its data pins at all.
    pub enabled: bool,
    /// The byte that it drove, or that its pins floated to if it was not enabled.
    pub byte: Option<u8>,
    /// The byte on the data bus, which a fault or the one-hot adapter can make different.
    pub bus: Option<u8>,
    /// The lamps, once they had settled.
    pub lamp: Lamp,
    /// When the lamps were read.
    pub time: Time,
}

impl Lookup {
    pub(crate) fn read(circuit: &Circuit, discs: Address, after: Option<Tile>) -> Self {
        let driven = circuit.driven().word(circuit.netlist().bus(Bus::Socket));
        let enabled = driven.floating() == 0;
        let socket = if enabled { driven } else { circuit.bus(Bus::Socket) };
        Self {
            after,
            discs,
            address: circuit.bus(Bus::Address).value().and_then(Address::new),
            enabled,
            byte: socket.value().map(|byte| byte as u8),
            bus: circuit.bus(Bus::Data).value().map(|byte| byte as u8),
            lamp: Lamp::read(circuit),
            time: circuit.now(),
        }
    }
}
