//! A game on a board: its state, and what the user can do to it.

mod running;
mod trial;

use std::sync::Arc;

use board::{Fault, FaultError};
use chip::{Circuit, Net, Netlist, Ports, Time, wiring::Terminals};
use game::{Address, Player, Position, Tile};
use rom::{Encoding, Image};

pub(crate) use trial::{Bounce, Trial};

use crate::{
    Hand, IllegalMove, Lookup, Rig, Setup, Status, Step,
    lookup::{ReadFinder, lit},
    pace::Pace,
};

/// A board with discs on it. A clone is a saved state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    circuit: Circuit,
    /// What it was made from, with only the faults in its wiring.
    setup: Arc<Setup>,
    hand: Hand,
    discs: Address,
    /// Whether the discs are a pattern, rather than a game.
    pattern: bool,
    status: Status,
    step: Step,
    pace: Pace,
    bounce: Option<Bounce>,
    /// Whether a button is down.
    pressing: bool,
    /// A taken tile whose button has been pressed all the same.
    stray: Option<Tile>,
    /// Whether [`Machine::run`] should let the circuit settle, though nobody waits for the result.
    watching: bool,
    last_move: Option<Tile>,
    finder: ReadFinder,
    lookups: Arc<Vec<Lookup>>,
}

impl Machine {
    /// Powers the board on for a new game. If the machine starts, [`Machine::run`] makes its move.
    pub fn new(setup: &Setup) -> Result<Self, FaultError> {
        Self::with_netlist(setup, setup.netlist()?, None)
    }

    /// Like [`Machine::new`], for a setup with no faults.
    pub(crate) fn sound(setup: &Setup) -> Self {
        Self::new(setup).expect("only a fault can be refused")
    }

    /// Like [`Machine::new`], given what [`Setup::netlist`] has already compiled.
    pub(crate) fn with_netlist(
        setup: &Setup,
        netlist: Arc<Netlist>,
        trial: Option<&Trial>,
    ) -> Result<Self, FaultError> {
        let machine_starts = setup.first == Player::Machine;
        let circuit = setup.power_on_with(netlist, trial.map(|it| it.power_on.clone()))?;
        let status = match circuit.netlist().ports().wheel {
            _ if !machine_starts => Status::HumanToMove,
            Some(_) => Status::Spinning,
            None => Status::Scanning,
        };
        Ok(Self {
            pace: Pace::new(&circuit, machine_starts, trial.is_some()),
            bounce: trial.and_then(|it| it.bounce),
            finder: ReadFinder::new(&circuit),
            circuit,
            setup: Arc::new(Setup { faults: setup.wiring_faults()?, ..setup.clone() }),
            hand: Hand::default(),
            discs: Address::default(),
            pattern: false,
            status,
            step: Step::Reset,
            pressing: false,
            stray: None,
            watching: false,
            last_move: None,
            lookups: Arc::default(),
        })
    }

    /// The setup that would start a new game on this hardware, with its present faults.
    pub fn setup(&self) -> Setup {
        Setup { faults: self.faults(), ..Setup::clone(&self.setup) }
    }

    /// The board.
    pub fn rig(&self) -> &Rig {
        &self.setup.rig
    }

    /// The swaps, bridges and lifted pins, and then the nets that are held.
    pub fn faults(&self) -> Vec<Fault> {
        let netlist = self.circuit.netlist();
        let held = |net| self.circuit.held(net).map(|high| Fault::held(netlist.name(net), high));
        self.setup.faults.iter().cloned().chain(netlist.nets().filter_map(held)).collect()
    }

    /// The circuit, for reading its nets.
    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    /// What is in the EPROM.
    pub fn image(&self) -> &Image {
        &self.setup.image
    }

    /// How the memory's bytes are read.
    pub fn encoding(&self) -> Encoding {
        self.setup.encoding
    }

    /// Who started.
    pub fn first(&self) -> Player {
        self.setup.first
    }

    /// The tile on which the wheel has opened this game, if it has.
    pub fn opening(&self) -> Option<Tile> {
        self.lookups.first().filter(|lookup| lookup.is_spun)?.lamp.tile()
    }

    /// How many whole steps the wheel has taken, while it spins.
    pub fn spun(&self) -> u32 {
        self.ports().wheel.map_or(0, |step| (self.circuit.now().picos() / step.picos()) as u32)
    }

    /// The discs on the board, as the address that they form in the published layout.
    pub fn discs(&self) -> Address {
        self.discs
    }

    /// Whether the discs came from [`Machine::set_discs`], so that no game is in progress.
    pub fn is_pattern(&self) -> bool {
        self.pattern
    }

    /// Where the game stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What happened last.
    pub fn last_step(&self) -> Step {
        self.step
    }

    /// Who puts the machine's disc down.
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// The machine's turns so far, or the one lookup of a pattern.
    pub fn lookups(&self) -> &[Lookup] {
        &self.lookups
    }

    /// The tiles that the human has played, in order.
    pub fn human_moves(&self) -> Vec<Tile> {
        let mut moves: Vec<_> = self.lookups.iter().filter_map(|lookup| lookup.after).collect();
        moves.extend(self.last_move.filter(|last| !moves.contains(last)));
        moves
    }

    /// Whether something will happen without the user.
    pub fn is_busy(&self) -> bool {
        match self.status {
            Status::Reaching(_) | Status::Spinning | Status::Scanning => true,
            Status::LampLit(_) => !self.is_manual(),
            _ => self.watching,
        }
    }

    /// Chooses the human's tile or, with a manual hand, puts the machine's disc on the lit tile.
    pub fn play(&mut self, tile: Tile) -> Result<(), IllegalMove> {
        match self.status {
            Status::HumanToMove | Status::Reaching(_) => match self.position().at(tile) {
                Some(by) => return Err(IllegalMove::Taken { tile, by }),
                None => (self.status, self.step) = (Status::Reaching(tile), Step::Choice),
            },
            Status::LampLit(lit) if self.is_manual() && tile != lit => {
                return Err(IllegalMove::NotLit(lit));
            }
            Status::LampLit(_) if self.is_manual() => {
                self.wait_for_hand();
                self.land(Player::Machine, tile);
            }
            Status::Scanning if self.pattern => return Err(IllegalMove::NoGame),
            Status::Probed => return Err(IllegalMove::NoGame),
            Status::Spinning | Status::Scanning | Status::LampLit(_) => {
                return Err(IllegalMove::MachinesTurn);
            }
            Status::Over(_) => return Err(IllegalMove::GameOver),
            Status::Stalled => return Err(IllegalMove::Stalled),
        }
        Ok(())
    }

    /// Plays each of these tiles that can be played, and lets the machine answer.
    pub(crate) fn play_all(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        self.run();
        for tile in tiles {
            if self.play(tile).is_ok() {
                self.run();
            }
        }
    }

    /// Like [`Machine::play`], but on a button machine it presses a taken tile too. If the lamps
    /// then show anything but the game, the machine has stalled.
    pub fn press(&mut self, tile: Tile) -> Result<(), IllegalMove> {
        match self.play(tile) {
            Err(IllegalMove::Taken { .. }) if self.has_buttons() => {
                (self.status, self.step) = (Status::Reaching(tile), Step::Choice);
                Ok(())
            }
            result => result,
        }
    }

    /// Ends the game and puts any pattern on the sensors, legal or not, to be looked up.
    ///
    /// A button machine has no sensors, and is left as it is.
    pub fn set_discs(&mut self, discs: Address) {
        if self.has_buttons() {
            return;
        }
        if self.status == Status::Spinning {
            self.let_go();
        }
        self.wait_for_hand();
        (self.pattern, self.last_move, self.lookups) = (true, None, Arc::default());
        self.discs = discs;
        self.sense(discs.value());
        self.finder = ReadFinder::new(&self.circuit);
        (self.status, self.step) = (Status::Scanning, Step::Intervention);
    }

    /// Puts a pattern on the sensors, and runs until it has been looked up.
    pub(crate) fn look_up(&mut self, discs: Address) -> Option<Lookup> {
        self.set_discs(discs);
        self.run();
        self.lookups.last().copied()
    }

    /// Ends the game, presses these buttons whatever the lamps say, and lets the board settle after each.
    pub(crate) fn tap(&mut self, tiles: impl Iterator<Item = Tile>) {
        self.status = Status::Probed;
        for bits in tiles.flat_map(|tile| [1 << tile.index(), 0]).map(Some).chain([None]) {
            self.watching = !self.pace.is_settled(&self.circuit);
            self.run();
            if let Some(bits) = bits {
                self.wait_for_hand();
                self.sense(bits);
            }
        }
    }

    /// Holds a net high (`true`) or low, or with `None` lets it go.
    pub fn hold(&mut self, net: Net, high: Option<bool>) {
        self.circuit.hold(net, high);
        self.look_again();
        self.watching = true;
    }

    /// Changes who puts the machine's disc down.
    pub fn set_hand(&mut self, hand: Hand) {
        self.hand = hand;
    }

    /// The board as a player sees it: the discs or, on a button machine, the lamps.
    pub fn shown(&self) -> Address {
        let Terminals { lamps, human_lamps, has_buttons, .. } = &**self.ports();
        let tiles = |probes: &[_], player| {
            let shown = lit(probes, &self.circuit).filter(|_| *has_buttons && !probes.is_empty());
            shown.unwrap_or(self.discs.discs(player))
        };
        Address::of(tiles(human_lamps, Player::Human), tiles(lamps, Player::Machine))
    }

    /// After a change to the hardware, drops an answer that has not been acted on and asks again.
    fn look_again(&mut self) {
        if matches!(self.status, Status::LampLit(_) | Status::Stalled | Status::Probed) {
            if self.stray.is_none() {
                Arc::make_mut(&mut self.lookups).pop();
            }
            self.status = Status::Scanning;
        }
        self.step = Step::Intervention;
        self.pace.restart(&self.circuit);
        self.finder.look_again(&self.circuit);
    }

    /// The discs as a position. Only a pattern can fail to be one, and no rule applies to those.
    fn position(&self) -> Position {
        self.discs.position().unwrap_or_default()
    }

    pub(crate) fn ports(&self) -> &Ports {
        self.circuit.netlist().ports()
    }

    /// The taken tile whose button was pressed, while that matters.
    pub(crate) fn stray(&self) -> Option<Tile> {
        self.stray
    }

    pub(crate) fn has_steady_lamps(&self) -> bool {
        self.pace.has_steady_lamps()
    }

    pub(crate) fn lamp_delay(&self) -> Time {
        self.pace.lamp_delay()
    }

    pub(crate) fn is_clocked(&self) -> bool {
        self.ports().clock.is_some()
    }

    pub(crate) fn has_buttons(&self) -> bool {
        self.ports().has_buttons
    }

    pub(crate) fn is_manual(&self) -> bool {
        self.hand == Hand::Manual && !self.has_buttons()
    }

    pub(crate) fn can_take_disc(&self) -> bool {
        self.pace
            .landing(&self.circuit)
            .is_some_and(|time| !self.is_clocked() || time == self.circuit.now())
    }
}
