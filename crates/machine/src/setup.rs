//! Everything that is chosen before a game.

use std::sync::Arc;

use board::{Fault, FaultError};
use chip::{Circuit, Conditions, Frequency, Netlist, PowerOn, SpeedGrade, Time, Timing};
use game::Player;
use rom::{Encoding, Image};

use crate::Rig;

/// Everything that is chosen before a game. Start from [`Setup::new`] and change fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// What is in the memory. Any address beyond its end reads FF.
    pub image: Image,
    /// How its bytes name tiles. A one-hot image gets an adapter between socket and data bus.
    pub encoding: Encoding,
    /// Who starts.
    pub first: Player,
    /// For how many steps of its wheel SPIN is held down, if the machine starts and has one.
    pub spin: u32,
    /// The board.
    pub rig: Rig,
    /// The clock's frequency.
    pub clock: Frequency,
    /// The speed grade of a W27C020.
    pub grade: SpeedGrade,
    /// What is wrong with the board from the moment that the power goes on.
    pub faults: Vec<Fault>,
}

impl Setup {
    /// For finding out about the wiring, of which a clock that is too fast says nothing.
    pub(crate) fn slow(rig: &Rig, encoding: Encoding, image: Image) -> Self {
        let setup = Self::on(rig.clone(), image);
        Self { encoding, clock: setup.clock.min(Default::default()), ..setup }
    }

    /// The same hardware, with this byte at every address.
    pub(crate) fn filled(&self, byte: u8) -> Self {
        Self { image: Image::padded(&[], self.rig.capacity(), byte), ..self.clone() }
    }

    /// The spin when nobody chooses one. On the static board it stops in the centre.
    pub const USUAL_SPIN: u32 = 5;
    /// This image in the default board, with the human to start.
    pub fn new(image: Image) -> Self {
        Self::on(Rig::default(), image)
    }

    /// This image in a board with no fault, at the clock and the speed grade that its file gives.
    pub fn on(rig: Rig, image: Image) -> Self {
        Self {
            image,
            encoding: Encoding::default(),
            first: Player::default(),
            spin: Self::USUAL_SPIN,
            clock: rig.board().clock().unwrap_or_default(),
            grade: rig.board().grade().unwrap_or_default(),
            rig,
            faults: Vec::new(),
        }
    }

    /// The wiring without the faults.
    pub fn sound_netlist(&self) -> &Arc<Netlist> {
        self.rig.netlist(self.encoding)
    }

    /// The swaps, bridges and lifted pins among the faults, as the board spells them.
    pub(crate) fn wiring_faults(&self) -> Result<Vec<Fault>, FaultError> {
        let mut faults = Vec::new();
        for fault in self.faults.iter().filter(|fault| !fault.is_held()) {
            let fault = fault.spelt(self.sound_netlist())?;
            // Given twice, a swap must not undo itself.
            if !faults.contains(&fault) {
                faults.push(fault);
            }
        }
        Ok(faults)
    }

    /// The wiring with the faults made in it.
    pub fn netlist(&self) -> Result<Arc<Netlist>, FaultError> {
        match &self.wiring_faults()?[..] {
            [] => Ok(self.sound_netlist().clone()),
            faults => {
                Ok(self.rig.board().netlist(self.encoding == Encoding::OneHot, faults)?.into())
            }
        }
    }

    /// The access time of the memory.
    pub fn access_time(&self) -> Time {
        self.sound_netlist().access_time(self.grade)
    }

    /// What the datasheets guarantee of the board without its faults, if it has a clock.
    pub fn timing(&self) -> Option<Timing> {
        Timing::of(self.sound_netlist(), self.grade)
    }

    /// The circuit, just after its power-on reset.
    pub fn power_on(&self) -> Result<Circuit, FaultError> {
        self.power_on_with(self.netlist()?, None)
    }

    /// Like [`Setup::power_on`], given what [`Setup::netlist`] has already compiled.
    pub(crate) fn power_on_with(
        &self,
        netlist: Arc<Netlist>,
        power_on: Option<PowerOn>,
    ) -> Result<Circuit, FaultError> {
        let mut held = Vec::new();
        for fault in self.faults.iter().filter(|fault| fault.is_held()) {
            held.push((netlist.find(fault.net())?, fault.is_high()));
        }
        let (clock, grade, first_switch) = (self.clock, self.grade, self.first == Player::Machine);
        let schedule = self.faults.is_empty().then(|| self.rig.schedule(self.encoding)).flatten();
        Ok(Circuit::new(
            netlist,
            self.image.shared(),
            &Conditions { clock, grade, first_switch, held, power_on, schedule },
        ))
    }
}
