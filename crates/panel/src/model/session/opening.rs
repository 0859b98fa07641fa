//! Switching the machine on, and the first scan that it makes before a game.

use game::Player;
use machine::{Hand, Machine, Record, Setup, Status, Stride};

use super::{Remark, Session};

impl Session {
    /// Lets a board with latches fill them, so that it starts with an address and not with unknowns.
    pub(super) fn scan_empty_board(&mut self) {
        let waits = self.scans_first && self.now().status() == Status::HumanToMove;
        for _ in 0..self.ports().scan.filter(|_| waits).map_or(0, |scan| scan.cycles) {
            self.record.forward(Stride::Cycle, &[]);
        }
        self.opening = self.record.cursor();
    }

    /// The index of the moment at which a game opens, or 0 if the record has forgotten that.
    pub(crate) fn opening(&self) -> usize {
        if self.record[0].circuit().cycle() == 0 { self.opening } else { 0 }
    }

    pub(crate) fn is_at_opening(&self) -> bool {
        self.record.cursor() == self.opening() && self.record[0].circuit().cycle() == 0
    }
}

/// Builds the machine, without any fault that cannot be made on this board, and says if there was one.
pub(super) fn power_on(mut setup: Setup, hand: Hand) -> (Record, Option<Remark>) {
    let netlist = &setup.sound_netlist().clone();
    if !netlist.ports().has_first() {
        setup.first = Player::Human;
    }
    let lost = setup.faults.extract_if(.., |fault| fault.spelt(netlist).is_err());
    let mut lost: Vec<_> = lost.map(|fault| fault.phrase()).collect();
    if setup.netlist().is_err() {
        lost.extend(setup.faults.drain(..).map(|fault| fault.phrase()));
    }
    let remark = (!lost.is_empty()).then(|| {
        Remark::Note(format!("Not possible on this board, so left out: {}.", lost.join(", ")))
    });
    let mut machine = Machine::new(&setup).expect("every fault names a net");
    if machine.hand() != hand {
        machine.set_hand(hand);
    }
    (Record::new(machine), remark)
}
