//! The parts. Each is one entry of data, in `library` or in a board file.

mod define;
mod entry;
mod equations;
mod families;
mod grade;
mod identify;
mod library;
pub(crate) mod table;
mod times;
mod verilog;
mod ways;

use std::sync::Arc;

pub use entry::{Entry, EntryError};
pub use families::{Family, Figures};
pub use grade::SpeedGrade;
pub use identify::Identity;
pub(crate) use times::Span;
pub use verilog::verilog_vector;
pub use ways::{Control, Function};
pub(crate) use ways::{How, Way};

use self::{table::Table, times::Times};
use crate::{
    cells::{Cell, Kind, logic::Equations, memory},
    memo::Memo,
};

/// A kind of part. Clones share it.
#[derive(Clone, PartialEq, Eq, derive_more::Debug, derive_more::Display)]
#[debug("{}", self.name())]
#[display("{}", self.name())]
pub struct PartType(Arc<Datasheet>);

/// An entry that has been understood.
#[derive(PartialEq, Eq)]
struct Datasheet {
    /// The first is its own, and the rest are other makers'.
    names: Vec<String>,
    about: String,
    is_built_in: bool,
    pins: Vec<Pin>,
    inputs: Vec<Pin>,
    outputs: Vec<Pin>,
    behaviour: Behaviour,
    /// The name of the family that `times[0]` is for.
    family: Option<&'static str>,
    /// Its own, and those in 74HCT and in 74LS.
    times: [Option<Times>; 3],
    grades: Vec<memory::Timing>,
    stand_in: Option<String>,
    table: Option<Table>,
    /// Its cell with each of its sets of times. Troubleshooting compiles one board hundreds of times.
    cells: [Memo<Cell>; 3],
    joins: Memo<Vec<([usize; 2], bool)>>,
}

#[derive(PartialEq, Eq)]
enum Behaviour {
    Cell(Kind),
    Equations(Arc<Equations>),
}

impl PartType {
    /// Such as `74HC161`.
    pub fn name(&self) -> &str {
        &self.0.names[0]
    }

    /// What it is, in a few words.
    pub fn about(&self) -> &str {
        &self.0.about
    }

    /// Its pins, pin 1 first.
    pub fn pins(&self) -> &[Pin] {
        &self.0.pins
    }

    /// The pin with this name.
    pub fn pin(&self, name: &str) -> Option<&Pin> {
        self.pins().iter().find(|pin| pin.name == name)
    }

    /// Whether it is a memory.
    pub fn is_memory(&self) -> bool {
        self.kind() == Some(Kind::Memory)
    }

    /// Whether it is a 555.
    pub fn is_timer(&self) -> bool {
        self.kind() == Some(Kind::Timer)
    }

    /// Whether it is a single transistor.
    pub fn is_transistor(&self) -> bool {
        self.pins().len() == 3 && matches!(self.0.family, Some("NPN" | "PNP" | "MOSFET"))
    }

    /// The level that its inputs read while nothing drives them, if it is made to have one.
    pub fn open_input(&self) -> Option<bool> {
        self.equations()?.open.value()
    }

    /// The built-in cell that it is made of, unless it has equations.
    pub(crate) fn kind(&self) -> Option<Kind> {
        if let Behaviour::Cell(kind) = self.0.behaviour { Some(kind) } else { None }
    }

    pub(crate) fn equations(&self) -> Option<&Arc<Equations>> {
        if let Behaviour::Equations(it) = &self.0.behaviour { Some(it) } else { None }
    }

    pub(crate) fn table(&self) -> Option<&Table> {
        self.0.table.as_ref()
    }

    /// The pins that it reads, in the order of their lines.
    pub(crate) fn inputs(&self) -> &[Pin] {
        &self.0.inputs
    }

    /// The pins that it drives, in the order of their lines.
    pub(crate) fn outputs(&self) -> &[Pin] {
        &self.0.outputs
    }
}

/// What a pin is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An input. The number tells it from the part's other inputs.
    Input(u8),
    /// An output, which may be [an input too](Pin::is_input). The number tells it from the part's other outputs.
    Output(u8),
    /// Goes to 0 V.
    Ground,
    /// Goes to +5 V.
    Supply,
    /// Takes a resistor or a capacitor, and carries no logic level.
    Analogue,
    /// Not connected inside the package.
    Unused,
}

/// One pin of a package.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    number: u8,
    name: String,
    role: Role,
    /// Its place among the pins that the part reads.
    pub(crate) input: Option<u8>,
    pub(crate) port: (usize, usize),
}

impl Pin {
    /// Its number on the DIP package.
    pub fn number(&self) -> u8 {
        self.number
    }

    /// Its name. A leading `/` means active low.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name without its digits: `/CLR` for `/2CLR`.
    pub fn stem(&self) -> String {
        self.name.replace(|c: char| c.is_ascii_digit(), "")
    }

    /// What it is for.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Whether the part reads it.
    pub fn is_input(&self) -> bool {
        self.input.is_some()
    }

    /// Its place among the outputs, if it is one.
    pub fn output(&self) -> Option<usize> {
        if let Role::Output(line) = self.role { Some(line.into()) } else { None }
    }

    /// For an input or an output, which group of like pins it is in, and its place among them.
    pub fn port(&self) -> (usize, usize) {
        self.port
    }

    /// How a sentence names it on a part: `U11 pin 31 (/PGM)`.
    pub fn of(&self, reference: &str) -> String {
        format!("{reference} pin {} ({})", self.number, self.name)
    }

    /// Whether it brings the power, and is not one such as VPP that is only tied to the supply.
    pub fn is_power(&self) -> bool {
        matches!(self.name(), "VCC" | "GND")
    }

    /// The bit that stands for it in a set of its part's pins.
    fn bit(&self) -> u64 {
        1 << (self.number - 1)
    }
}
