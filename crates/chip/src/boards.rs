//! The wiring of the two boards.

use std::{fmt, ops::RangeInclusive, str::FromStr, sync::OnceLock};

use crate::{Frequency, Grade, Netlist, ParseError, PartType, Word, netlist::Schematic};

/// Which reconstruction of the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Board {
    /// 13 ICs. A sequencer moves each lookup through registers and latches in four cycles.
    #[default]
    Clocked,
    /// 5 ICs, closer to the published description. The sensors drive the EPROM directly.
    Clockless,
}

impl Board {
    /// Every board.
    pub const ALL: &[Self] = &[Self::Clocked, Self::Clockless];
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Clocked => "clocked",
            Self::Clockless => "clockless",
        })
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let found = Self::ALL.iter().find(|board| text.eq_ignore_ascii_case(&board.to_string()));
        found.copied().ok_or_else(|| ParseError::new(text, "a board: use clocked or clockless"))
    }
}

/// A group of nets that is read as one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bus {
    /// The 18 sensor lines, in address order. On the clockless board they are the address bus.
    Sensors,
    /// The 18 outputs of the tile registers. The clockless board has none.
    Registers,
    /// A0–A17.
    Address,
    /// The EPROM's eight data pins: the data bus, unless the one-hot adapter is fitted.
    Socket,
    /// D0–D7.
    Data,
    /// The eight outputs of the reply register. The clockless board has none.
    Reply,
    /// /Y1–/Y9. A lamp is lit while its line is low.
    Lamps,
}

impl Bus {
    /// Every bus, from the sensors to the lamps.
    pub(crate) const ALL: &[Self] = &[
        Self::Sensors,
        Self::Registers,
        Self::Address,
        Self::Socket,
        Self::Data,
        Self::Reply,
        Self::Lamps,
    ];
}

/// One of the four cycles in a scan of the clocked board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sample => "SAMPLE",
            Self::Latch => "LATCH",
            Self::Read => "READ",
            Self::Show => "SHOW",
        })
    }
}

/// The choices that are made before the power goes on. Start from the default and change fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Design {
    /// The board.
    pub board: Board,
    /// The clock's frequency. The clockless board ignores it.
    pub clock: Frequency,
    /// The EPROM's speed grade.
    pub grade: Grade,
    /// Whether an adapter between the socket and the data bus turns one-hot bytes into numbers.
    pub one_hot_adapter: bool,
    /// Whether the FIRST switch is high, as it is when the machine starts.
    pub first_switch: bool,
}

impl Design {
    /// The wiring.
    pub fn netlist(self) -> &'static Netlist {
        static NETLISTS: [[OnceLock<Netlist>; 2]; 2] =
            [const { [const { OnceLock::new() }; 2] }; 2];
        NETLISTS[self.board as usize][usize::from(self.one_hot_adapter)].get_or_init(|| match self
            .board
        {
            Board::Clocked => clocked(self.one_hot_adapter),
            Board::Clockless => clockless(self.one_hot_adapter),
        })
    }
}

/// Where the inputs lie in the word that comes from outside: the order in which both boards add them.
pub(crate) const SENSOR_LINES: u32 = (1 << 18) - 1;
pub(crate) const FIRST_LINE: u32 = 1 << 18;
pub(crate) const RESET_N_LINE: u32 = 1 << 19;

fn clocked(adapter: bool) -> Netlist {
    let sensors = [names("SX", 1..=9), names("SO", 1..=9)].concat();
    let registers = [names("X", 1..=9), names("O", 1..=9)].concat();
    let (address, data, reply) = (names("A", 0..=17), names("D", 0..=7), names("R", 0..=7));
    let mut board = Schematic::default();
    board.clock("CLK");
    sensors.iter().for_each(|sensor| board.input(sensor));
    board.input("FIRST");
    board.input("/RESET");

    // A two-bit Johnson counter: PA PB run 10, 11, 01, 00.
    let sequencer = [
        wires(&[("1CLK", "CLK"), ("1D", "/PB"), ("1Q", "PA")]),
        wires(&[("2CLK", "CLK"), ("2D", "PA"), ("2Q", "PB"), ("/2Q", "/PB")]),
        wires(&[("/1CLR", "/RESET"), ("/2CLR", "/RESET"), ("/1PRE", "VCC"), ("/2PRE", "VCC")]),
    ];
    board.part(("U1", PartType::Hc74, "sequencer"), &sequencer.concat());
    for ((reference, d), q) in
        ["U2", "U3", "U4"].into_iter().zip(sensors.chunks(8)).zip(registers.chunks(8))
    {
        let joints = [row("D", d), row("Q", q), wires(&[("CLK", "PA"), ("/CLR", "/RESET")])];
        board.part((reference, PartType::Hc273, "tile register"), &joints.concat());
    }
    for ((reference, d), q) in
        ["U5", "U6", "U7"].into_iter().zip(registers.chunks(8)).zip(address.chunks(8))
    {
        let joints = [row("D", d), row("Q", q), wires(&[("LE", "PB"), ("/OE", "GND")])];
        board.part((reference, PartType::Hc373, "address latch"), &joints.concat());
    }
    turn_logic(&mut board, &registers);
    table(&mut board, &address, "PA", adapter);
    let joints = [row("D", &data), row("Q", &reply), wires(&[("CLK", "/PB"), ("/CLR", "/RESET")])];
    board.part(("U12", PartType::Hc273, "reply register"), &joints.concat());
    lamp_decoder(&mut board, &reply);

    board.sequencer(["PA", "PB"]);
    board.alias("/OE", "PA");
    board.bus(Bus::Sensors, &sensors);
    board.bus(Bus::Registers, &registers);
    board.bus(Bus::Reply, &reply);
    board.finish()
}

fn clockless(adapter: bool) -> Netlist {
    let address = names("A", 0..=17);
    let mut board = Schematic::default();
    address.iter().for_each(|sensor| board.input(sensor));
    board.input("FIRST");
    turn_logic(&mut board, &address);
    table(&mut board, &address, "GND", adapter);
    lamp_decoder(&mut board, &names("D", 0..=7));
    board.bus(Bus::Sensors, &address);
    board.finish()
}

/// /CE = EVEN(X) xor ODD(O) xor FIRST, which is low on the machine's turn.
fn turn_logic(board: &mut Schematic, discs: &[String]) {
    let (x, o) = discs.split_at(9);
    let x_parity = [row("I", x), wires(&[("EVEN", "XEVEN")])];
    board.part(("U8", PartType::Hc280, "parity of X"), &x_parity.concat());
    let o_parity = [row("I", o), wires(&[("ODD", "OODD")])];
    board.part(("U9", PartType::Hc280, "parity of O"), &o_parity.concat());
    let gates = [
        wires(&[("1A", "XEVEN"), ("1B", "OODD"), ("1Y", "EQUAL")]),
        wires(&[("2A", "EQUAL"), ("2B", "FIRST"), ("2Y", "/CE")]),
    ];
    board.part(("U10", PartType::Hc86, "turn logic"), &gates.concat());
}

fn table(board: &mut Schematic, address: &[String], oe_n: &str, adapter: bool) {
    let data = names("D", 0..=7);
    let socket = if adapter { names("Q", 0..=7) } else { data.clone() };
    let joints = [row("A", address), row("D", &socket), wires(&[("/CE", "/CE"), ("/OE", oe_n)])];
    board.part(("U11", PartType::W27C020, "table"), &joints.concat());
    board.pull_up(&socket);
    if adapter {
        let joints = [row("I", &socket), row("Y", &data)];
        board.part(("J1", PartType::OneHotAdapter, "one-hot adapter"), &joints.concat());
    }
    board.bus(Bus::Address, address);
    board.bus(Bus::Socket, &socket);
    board.bus(Bus::Data, &data);
}

fn lamp_decoder(board: &mut Schematic, byte: &[String]) {
    let lamps = names("/Y", 1..=9);
    let outputs = lamps.iter().map(|lamp| (lamp.clone(), lamp.clone())).collect();
    board.part(("U13", PartType::Hc42, "lamp decoder"), &[row("A", &byte[..4]), outputs].concat());
    board.bus(Bus::Lamps, &lamps);
}

fn names(stem: &str, numbers: RangeInclusive<u8>) -> Vec<String> {
    numbers.map(|number| format!("{stem}{number}")).collect()
}

/// Joins the pins `{stem}0`, `{stem}1`, … to these nets.
fn row(stem: &str, nets: &[String]) -> Vec<(String, String)> {
    nets.iter().enumerate().map(|(n, net)| (format!("{stem}{n}"), net.clone())).collect()
}

/// Joins pins to nets, each given as (pin, net).
fn wires(joints: &[(&str, &str)]) -> Vec<(String, String)> {
    joints.iter().map(|&(pin, net)| (pin.to_owned(), net.to_owned())).collect()
}
