//! Every possible game, played through the circuit.
//!
//! ```
//! use machine::{Setup, verify};
//! use rom::{Strategy, grade::Verdict};
//!
//! let mut setup = Setup::new(Strategy::Classic.image());
//! assert_eq!(verify::all_games(&setup)?.verdict(), Verdict::Perfect);
//! setup.faults.push("A6=0".parse()?);
//! assert_eq!(verify::all_games(&setup)?.verdict(), Verdict::Faulty);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod defects;
mod lamps;
mod report;

use std::cell::RefCell;

use chip::{Fault, UnknownNet};
pub use defects::{Defects, Game};
use game::{Address, Player, Position, Tile};
pub use lamps::WrongLamp;
pub use report::Report;
use rom::{
    diagnosis::Diagnosis,
    grade::{Answer, Opponent},
    report::Exam,
};

use crate::{
    Lamp, Lookup, Machine, Setup, Status,
    narration::last_read,
    socket::{capacity, layout, reads_our_table},
};

/// Plays every game, with each side starting, against a setup's image in its hardware.
pub fn all_games(setup: &Setup) -> Result<Report, UnknownNet> {
    examine(setup, &Exam::new(&setup.image, setup.encoding))
}

/// Runs an exam in a setup's hardware. The image, its encoding and who starts are the exam's.
///
/// On a board whose address is not the position, it goes by the lamps alone and gives no diagnosis.
pub fn examine(hardware: &Setup, exam: &Exam<'_>) -> Result<Report, UnknownNet> {
    let defects = RefCell::new(Defects::of_wiring(hardware.board));
    let power_on = |first| {
        let (image, encoding) = (exam.image().clone(), exam.encoding());
        let machine = Machine::new(&Setup { image, encoding, first, ..hardware.clone() })?;
        Ok(Contestant { machine, strayed: false, defects: &defects })
    };
    let (waits, opens) = (power_on(Player::Human)?, power_on(Player::Machine)?);
    let exam = on_board(hardware, exam);
    let image = exam.run(|first| match first {
        Player::Human => {
            waits.inspect();
            waits.clone()
        }
        Player::Machine => opens.clone(),
    });
    Ok(Report { image, defects: defects.take() })
}

/// The diagnosis that [`examine`] would give, without the games.
#[doc(hidden)]
pub fn diagnose(hardware: &Setup, exam: &Exam<'_>) -> Vec<Diagnosis> {
    on_board(hardware, exam).on_table().diagnosis
}

/// The exam, made to read its image as a board does.
fn on_board<'a>(hardware: &'a Setup, exam: &Exam<'a>) -> Exam<'a> {
    let layout = layout(hardware.board, exam.encoding()).ok();
    // A diagnosis names the pins of a 32-pin chip, and looks at no more than 256 KiB.
    let is_table = layout.is_some()
        && capacity(hardware.board) >= Address::COUNT / 2
        && hardware.upper.is_none();
    let exam = exam.on_board(hardware.design().netlist().ports().has_first(), is_table);
    match layout {
        Some(layout) if !reads_our_table(hardware.board) => {
            exam.laid_out(layout, hardware.upper.as_ref())
        }
        _ => exam,
    }
}

/// A machine part of the way through a game.
#[derive(Clone)]
struct Contestant<'a> {
    machine: Machine,
    /// Whether the circuit has already played something other than the stored reply.
    strayed: bool,
    defects: &'a RefCell<Defects>,
}

impl Opponent for Contestant<'_> {
    fn answer(&mut self, position: Position, human: Option<Tile>) -> Answer {
        if let Some(tile) = human {
            self.machine.play(tile).expect("the grader plays a free tile, on the human's turn");
        }
        self.machine.run();
        self.inspect();
        let lookup = *self.machine.lookups().last().expect("the machine has had its turn");
        let answer = Answer::new(None, lookup.byte, lookup.lamp.tile()).at(lookup.location);
        let Some((table, entry)) =
            self.machine.table().and_then(|it| Some((it, it.entry(position)?)))
        else {
            return answer.with_unknown_cause(
                self.machine.stall_reason().unwrap_or_else(|| last_read(&lookup)),
            );
        };

        if lookup.lamp.tiles() != table.lamps(position) {
            self.strayed = true;
            answer.spoilt_by(self.explain(&lookup, entry))
        } else if self.strayed {
            // A table need not cover a game that its own replies never lead to.
            answer.spoilt_by(format!("{}, an earlier reply was not the stored one.", self.cause()))
        } else {
            answer
        }
    }
}

impl Contestant<'_> {
    /// Looks for defects now, and after each move with which the human could end the game.
    fn inspect(&self) {
        let (machine, mut defects) = (&self.machine, self.defects.borrow_mut());
        defects.note(machine);
        if machine.status() != Status::HumanToMove {
            return;
        }
        let position = machine.discs().position().unwrap_or_default();
        let ends_game = |&tile: &Tile| position.with(Player::Human, tile).ending().is_some();
        for tile in position.free().iter().filter(ends_game) {
            let mut last = machine.clone();
            last.play(tile).expect("the tile is free, and it is the human's turn");
            last.run();
            defects.note(&last);
        }
    }

    /// Why the lamps do not show the reply that is stored at `place`.
    fn explain(&self, lookup: &Lookup, (place, stored): (u32, u8)) -> String {
        if let Some(violation) = self.machine.circuit().violations().first() {
            return format!("A timing rule was broken, so the byte is not to blame. {violation}");
        }
        if let Some(hazard) = self.machine.circuit().hazards().first() {
            return format!("The lamps do not show the stored reply. {hazard}");
        }
        let effect = match (lookup.location, lookup.lamp) {
            (None, _) => "the address bus is unknown".to_owned(),
            (Some(seen), _) if seen != place => {
                format!("the EPROM sees address {seen}, not {place}")
            }
            _ if !lookup.enabled => "the EPROM is not enabled".to_owned(),
            (_, Lamp::Several(_)) => "several lamps light at once".to_owned(),
            _ => format!("the byte {stored:02X} at address {place} does not reach the lamps"),
        };
        format!("{}, {effect}.", self.cause())
    }

    /// What is wrong with the hardware, as the start of a sentence.
    fn cause(&self) -> String {
        let circuit = self.machine.circuit();
        match &circuit.faults()[..] {
            [] if circuit.violation_count() == 0 => "On this board".to_owned(),
            [] => format!("With a clock of {}", circuit.design().clock),
            faults => format!(
                "With {}",
                faults.iter().map(Fault::phrase).collect::<Vec<_>>().join(" and ")
            ),
        }
    }
}
