//! A game as the user played it, so that it can be played again on other hardware or from a link.

use board::Fault;
use game::Tile;
use machine::{Halt, Machine, Record, Status, Stride};
use rom::Image;

/// How far a game has got. Each disc that lands and each lookup counts one.
pub(crate) fn progress(machine: &Machine) -> usize {
    machine.discs().value().count_ones() as usize + machine.lookups().len()
}

/// Whether the machine has yet to answer, or its O to be put down.
pub(crate) fn awaits_reply(machine: &Machine) -> bool {
    matches!(machine.status(), Status::Scanning | Status::LampLit(_))
}

/// What the user can change in the middle of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Conditions {
    /// The held nets.
    pub(crate) faults: Vec<Fault>,
    pub(crate) image: Image,
}

impl Conditions {
    pub(crate) fn of(machine: &Machine) -> Self {
        let faults = machine.faults().into_iter().filter(Fault::is_held).collect();
        Self { faults, image: machine.image().clone() }
    }

    /// Brings the machine into these conditions, as far as its board has the nets.
    fn apply(&self, record: &mut Record) {
        let netlist = record.now().circuit().netlist().clone();
        let held: Vec<_> = (self.faults.iter())
            .filter_map(|fault| Some((netlist.find(fault.net()).ok()?, fault.is_high())))
            .collect();
        for net in netlist.nets() {
            let high = held.iter().find(|held| held.0 == net).map(|held| held.1);
            if record.now().circuit().held(net) != high {
                record.change(|machine| machine.hold(net, high));
            }
        }
        if *record.now().image() != self.image {
            record.change(|machine| machine.set_image(&self.image));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Script {
    /// The human's tiles.
    pub(crate) moves: Vec<Tile>,
    /// Those of each lookup in turn. The last holds from then on, and there is at least one.
    pub(crate) conditions: Vec<Conditions>,
    /// The [`progress`] at which the machine's turn is left unfinished, if it is.
    pub(crate) stop: Option<usize>,
}

impl Script {
    /// The game that leads to one of a record's moments. `remembered` has the conditions of any
    /// lookups that came before its first.
    pub(crate) fn of(record: &Record, machine: &Machine, remembered: &[Conditions]) -> Self {
        let made = machine.lookups().iter().enumerate().filter_map(|(index, lookup)| {
            let at = record.moments().position(|it| it.lookups().get(index) == Some(lookup))?;
            let forgotten = remembered.get(index).filter(|_| at == 0);
            Some(forgotten.cloned().unwrap_or_else(|| Conditions::of(&record[at])))
        });
        Self {
            moves: machine.human_moves(),
            conditions: made.chain([Conditions::of(machine)]).collect(),
            stop: awaits_reply(machine).then(|| progress(machine)),
        }
    }

    /// The conditions for a lookup, counted from 0.
    pub(crate) fn conditions(&self, lookup: usize) -> &Conditions {
        &self.conditions[lookup.min(self.conditions.len() - 1)]
    }

    /// Plays on a machine that has just been switched on, as far as it allows.
    pub(crate) fn play(&self, record: &mut Record) {
        while self.advance(record, true) {}
        // A game that ends early must not leave a net held that was let go later, or undo an edit.
        self.conditions(usize::MAX).apply(record);
        while self.advance(record, false) {}
    }

    /// Takes one step, and returns false if there is none left to take.
    fn advance(&self, record: &mut Record, sets_conditions: bool) -> bool {
        if sets_conditions
            && !record.now().is_busy()
            && record.now().status() == Status::HumanToMove
        {
            self.conditions(record.now().lookups().len()).apply(record);
        }
        let machine = record.now();
        let tile = match machine.status() {
            _ if awaits_reply(machine) && self.stop.is_some_and(|at| at <= progress(machine)) => {
                None
            }
            _ if machine.is_busy() => return record.forward(Stride::Cycle, &[]) != Halt::Idle,
            Status::LampLit(tile) => Some(tile),
            Status::HumanToMove => self.moves.get(machine.human_moves().len()).copied(),
            _ => None,
        };
        tile.is_some_and(|tile| record.act(|machine| machine.play(tile)).is_ok())
    }
}
