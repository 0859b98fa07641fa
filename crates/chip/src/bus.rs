//! The groups of nets that are read as numbers.

use crate::Word;

/// A group of nets that is read as one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bus {
    /// The 18 sensor lines, in address order. On the clockless board they are the address bus.
    Sensors,
    /// The 18 outputs of the tile registers. The clockless board has none.
    Registers,
    /// The memory's address pins, A0 first. One that is tied has a net of its own that never changes.
    Address,
    /// The EPROM's eight data pins: the data bus, unless the one-hot adapter is fitted.
    Socket,
    /// D0–D7.
    Data,
    /// The outputs of the counter that picks the opening, on a board with a wheel.
    Wheel,
    /// The eight outputs of the reply register. The clockless board has none.
    Reply,
    /// The nets of the machine's lamps. On our boards they are /Y1–/Y9, and a lamp is lit while its line is low.
    Lamps,
    /// The nets of a button machine's nine buttons.
    Buttons,
    /// The nets of the lamps that show the human's tiles.
    HumanLamps,
}

impl Bus {
    /// Every bus in the order of the data's flow, with its name and what it is.
    pub const ALL: [(Self, &str, &str); 10] = [
        (Self::Sensors, "sensors", "the sensor lines"),
        (Self::Buttons, "buttons", "the button lines"),
        (Self::Registers, "registers", "the tile registers"),
        (Self::Address, "address", "the address bus"),
        (Self::Socket, "socket", "the EPROM's data pins"),
        (Self::Data, "data", "the data bus"),
        (Self::Wheel, "wheel", "the wheel"),
        (Self::Reply, "reply", "the reply register"),
        (Self::Lamps, "lamps", "the lamps"),
        (Self::HumanLamps, "human_lamps", "the human's lamps"),
    ];
}

/// One of the four cycles in a scan of the clocked board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Phase {
    /// The tile registers take the sensors.
    Sample,
    /// The latches open, and the address appears on the bus.
    Latch,
    /// /OE falls, and on the machine's turn the EPROM drives the data bus.
    Read,
    /// The latches close, the reply register takes the byte, and a lamp lights.
    Show,
}

impl Phase {
    /// The cycles of a scan, in order.
    pub const ALL: [Self; 4] = [Self::Sample, Self::Latch, Self::Read, Self::Show];

    /// The cycle that the sequencer's outputs stand for, given as PA and then PB, if both are known.
    pub fn of(sequencer: Word) -> Option<Self> {
        Some(match sequencer.value()? & 0b11 {
            0b01 => Self::Sample,
            0b11 => Self::Latch,
            0b10 => Self::Read,
            _ => Self::Show,
        })
    }
}
