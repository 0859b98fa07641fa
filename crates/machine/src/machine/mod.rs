//! A game on a board: its state, and what the user can do to it.

mod running;

use std::sync::Arc;

use chip::{Circuit, Net, Time, UnknownNet, detail::Ports};
use game::{Address, Player, Position, Tile};
use rom::{Encoding, Image, grade::Table};

use crate::{
    Hand, IllegalMove, Lookup, Setup, Status, Step,
    lookup::{Eye, lit},
    pace::Pace,
    socket,
};

/// A board with discs on it. A clone is a saved state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    circuit: Circuit,
    image: Image,
    upper: Option<Image>,
    hand: Hand,
    discs: Address,
    /// Whether the discs are a pattern, rather than a game.
    pattern: bool,
    status: Status,
    step: Step,
    pace: Pace,
    /// Whether a button is down.
    pressing: bool,
    /// A taken tile whose button has been pressed all the same.
    stray: Option<Tile>,
    /// Whether [`Machine::run`] should let the circuit settle, though nobody waits for the result.
    watching: bool,
    last_move: Option<Tile>,
    eye: Eye,
    lookups: Arc<Vec<Lookup>>,
}

impl Machine {
    /// Powers the board on for a new game. If the machine starts, [`Machine::run`] makes its move.
    pub fn new(setup: &Setup) -> Result<Self, UnknownNet> {
        Self::with_memory(
            setup,
            socket::contents(setup.design(), &setup.image, setup.upper.as_ref()),
        )
    }

    /// The same with the memory's contents given whole, so that many machines can share them.
    pub(crate) fn with_memory(setup: &Setup, contents: Arc<[u8]>) -> Result<Self, UnknownNet> {
        let machine_starts = setup.first == Player::Machine;
        let circuit = Circuit::new(setup.design(), contents, &setup.faults)?;
        Ok(Self {
            pace: Pace::new(&circuit, machine_starts),
            eye: Eye::new(&circuit),
            circuit,
            image: setup.image.clone(),
            upper: setup.upper.clone(),
            hand: Hand::default(),
            discs: Address::default(),
            pattern: false,
            status: if machine_starts { Status::Scanning } else { Status::HumanToMove },
            step: Step::Reset,
            pressing: false,
            stray: None,
            watching: false,
            last_move: None,
            lookups: Arc::default(),
        })
    }

    /// The setup that would start a new game on this hardware, with its present image and faults.
    pub fn setup(&self) -> Setup {
        let design = self.circuit.design();
        Setup {
            image: self.image.clone(),
            upper: self.upper.clone(),
            encoding: self.encoding(),
            first: self.first(),
            board: design.board,
            clock: design.clock,
            grade: design.grade,
            faults: self.circuit.faults(),
        }
    }

    /// The circuit, for reading its nets.
    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    /// What is in the EPROM.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The table that the board finds in its memory, if its address is the position.
    pub(crate) fn table(&self) -> Option<Table<'_>> {
        let layout = socket::layout(self.circuit.design().board, self.encoding()).ok()?;
        Some(Table::new(&self.image, self.encoding()).laid_out(layout, self.upper.as_ref()))
    }

    pub(crate) fn encoding(&self) -> Encoding {
        if self.circuit.design().one_hot_adapter { Encoding::OneHot } else { Encoding::Tile }
    }

    /// Who started.
    pub fn first(&self) -> Player {
        if self.circuit.design().first_switch { Player::Machine } else { Player::Human }
    }

    /// The discs on the board, as the address that they form on our own boards.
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
            Status::Reaching(_) | Status::Scanning => true,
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
            Status::Scanning | Status::LampLit(_) => return Err(IllegalMove::MachinesTurn),
            Status::Over(_) => return Err(IllegalMove::GameOver),
            Status::Stalled => return Err(IllegalMove::Stalled),
        }
        Ok(())
    }

    /// Like [`Machine::play`], but on a button machine it presses a taken tile too. If the lamps
    /// then show anything but the game, the machine has stalled.
    #[doc(hidden)]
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
        self.wait_for_hand();
        (self.pattern, self.last_move, self.lookups) = (true, None, Arc::default());
        self.discs = discs;
        self.sense(discs.value());
        self.eye = Eye::new(&self.circuit);
        (self.status, self.step) = (Status::Scanning, Step::Intervention);
    }

    /// Puts a pattern on the sensors, and runs until it has been looked up.
    pub(crate) fn look_up(&mut self, discs: Address) -> Option<Lookup> {
        self.set_discs(discs);
        self.run();
        self.lookups.last().copied()
    }

    /// Holds a net high (`true`) or low, or with `None` lets it go.
    pub fn hold(&mut self, net: Net, high: Option<bool>) {
        self.circuit.hold(net, high);
        self.look_again();
        self.watching = true;
    }

    /// Changes what is in the EPROM, without disturbing the discs.
    pub fn set_image(&mut self, image: &Image) {
        self.image = image.clone();
        self.circuit.set_memory(&socket::contents(
            self.circuit.design(),
            image,
            self.upper.as_ref(),
        ));
        self.look_again();
        self.watching |= !self.is_clocked();
    }

    /// Changes who puts the machine's disc down.
    pub fn set_hand(&mut self, hand: Hand) {
        (self.hand, self.step) = (hand, Step::Intervention);
    }

    /// The board as a player sees it: the discs or, on a button machine, the lamps.
    #[doc(hidden)]
    pub fn shown(&self) -> Address {
        let Ports { lamps, human_lamps, has_buttons, .. } = self.ports();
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
        self.eye.look_again(&self.circuit);
    }

    /// The discs as a position. Only a pattern can fail to be one, and no rule applies to those.
    fn position(&self) -> Position {
        self.discs.position().unwrap_or_default()
    }

    pub(crate) fn ports(&self) -> &'static Ports {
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
