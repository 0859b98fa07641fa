//! Every possible game, played through the circuit.
//!
//! ```
//! use machine::{Setup, verify};
//! use rom::Image;
//! use table::{Strategy, grade::Verdict};
//!
//! let mut setup = Setup::new(Image::from(Strategy::Classic));
//! assert_eq!(verify::all_games(&setup)?.verdict(), Verdict::Perfect);
//! setup.faults.push("A6=0".parse()?);
//! assert_eq!(verify::all_games(&setup)?.verdict(), Verdict::Faulty);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod defects;
mod lamps;
mod report;
mod trials;

use std::cell::RefCell;

use board::{Fault, FaultError};
pub use defects::Defects;
use game::{Player, Position, Tile};
pub use lamps::WrongLamp;
pub use report::Report;
use rom::{diagnosis::Diagnosis, report::Grader};
use table::Entry;
pub use table::Game;
use table::grade::{Answer, Opponent};

use crate::{Lamp, Lookup, Machine, Setup, Status, Stops, narration::last_read, probe::layout_of};

/// Plays every game, with each side starting, against a setup's image in its hardware.
pub fn all_games(setup: &Setup) -> Result<Report, FaultError> {
    examine(setup, &Grader::new(&setup.image, setup.encoding))
}

/// Grades an image in a setup's hardware. The image, its encoding and who starts are the grader's.
///
/// On a board whose address is not the position, it goes by the lamps alone and gives no diagnosis.
pub fn examine(hardware: &Setup, grader: &Grader<'_>) -> Result<Report, FaultError> {
    let unexplained = RefCell::default();
    let setup =
        Setup { image: grader.image.clone(), encoding: grader.encoding, ..hardware.clone() };
    let (stops, netlist) = (setup.stops()?, setup.netlist()?);
    let defects = RefCell::new(Defects::of_design(&setup));
    let power_on = |first| {
        let machine =
            Machine::with_netlist(&Setup { first, ..setup.clone() }, netlist.clone(), None)?;
        Ok::<_, FaultError>(MachinePlayer {
            machine,
            stops: &stops,
            strayed: false,
            defects: &defects,
            unexplained: &unexplained,
        })
    };
    let (waits, opens) = (power_on(Player::Human)?, power_on(Player::Machine)?);
    let grader = on_board(hardware, grader);
    let image = grader.run(|first| match first {
        Player::Human => {
            waits.inspect();
            waits.clone()
        }
        Player::Machine => opens.clone(),
    });
    let layout_in_play = layout_of(&unexplained.take(), hardware.rig.capacity());
    Ok(Report { image, defects: defects.take(), layout_in_play })
}

/// The diagnosis that [`examine`] would give, without the games.
pub fn diagnose(hardware: &Setup, grader: &Grader<'_>) -> Vec<Diagnosis> {
    on_board(hardware, grader).on_table().diagnosis
}

/// The grader, made to read its image as a board does.
fn on_board<'a>(hardware: &'a Setup, grader: &Grader<'a>) -> Grader<'a> {
    let rig = &hardware.rig;
    let first = grader.first.or((!rig.ports().has_first()).then_some(Player::Human));
    let layout = rig.layout(grader.encoding).ok();
    let fitted = layout.and_then(|_| rig.fitted().as_ref()?.as_ref().ok());
    Grader { layout, fitted, pins: Some(rig.pinout()), first, ..*grader }
}

/// A machine part of the way through a game.
#[derive(Clone)]
struct MachinePlayer<'a> {
    machine: Machine,
    stops: &'a Stops,
    /// Whether the circuit has already played something other than the stored reply.
    strayed: bool,
    defects: &'a RefCell<Defects>,
    /// The lookups that no layout accounts for.
    unexplained: &'a RefCell<Vec<Lookup>>,
}

impl Opponent for MachinePlayer<'_> {
    fn answer(&mut self, position: Position, human: Option<Tile>) -> Answer {
        if let Some(tile) = human {
            self.machine.play(tile).expect("the grader plays a free tile, on the human's turn");
        }
        self.machine.run();
        self.inspect();
        let lookup = *self.machine.lookups().last().expect("the machine has had its turn");
        let Lookup { address, byte, lamp, .. } = lookup;
        let answer = Answer { address, byte, tile: lamp.tile(), ..Answer::default() };
        let Some((table, entry)) =
            self.machine.table().and_then(|it| Some((it, it.entry(position)?)))
        else {
            self.unexplained.borrow_mut().push(lookup);
            let seen = self.machine.stall_reason().unwrap_or_else(|| last_read(&lookup));
            return Answer { circuit: Some(seen), cause_is_unknown: true, ..answer };
        };

        if lamp == Lamp::Unknown || lamp.tiles() != table.lamps(position) {
            self.strayed = true;
            return Answer { circuit: Some(self.explain(&lookup, entry)), ..answer };
        }
        // A table need not cover a game that its own replies never lead to.
        let earlier = || format!("{}, an earlier reply was not the stored one.", self.cause());
        Answer { circuit: self.strayed.then(earlier), ..answer }
    }

    fn spins(&self) -> Vec<(Answer, Self)> {
        let stop = |spin| {
            let mut machine = Machine::new(&Setup { spin, ..self.machine.setup() })
                .expect("it has been switched on once");
            machine.run();
            let (tile, circuit) = (machine.opening(), machine.stall_reason());
            let player = Self { machine, ..*self };
            player.inspect();
            (Answer { tile, circuit, ..Answer::default() }, player)
        };
        self.stops.spins().map(stop).collect()
    }
}

impl MachinePlayer<'_> {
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

    /// Why the lamps do not show the reply that is stored.
    fn explain(&self, lookup: &Lookup, entry: Entry) -> String {
        let Entry { address: place, byte: stored, .. } = entry;
        if let Some(violation) = self.machine.circuit().violations().first() {
            return format!("A timing rule was broken, so the byte is not to blame. {violation}");
        }
        if let Some(hazard) = self.machine.circuit().hazards().first() {
            return format!("The lamps do not show the stored reply. {hazard}");
        }
        let effect = match (lookup.address, lookup.lamp) {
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
        match &self.machine.faults()[..] {
            [] if circuit.violation_count() == 0 => "On this board".to_owned(),
            [] => format!("With a clock of {}", circuit.clock()),
            faults => format!(
                "With {}",
                faults.iter().map(Fault::phrase).collect::<Vec<_>>().join(" and ")
            ),
        }
    }
}
