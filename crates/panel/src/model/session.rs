//! One machine on the bench: its image, its game, and every action that the views can take.

use chip::{Board, Bus, Net};
use game::{Address, Player, Tile};
use machine::{Breakpoint, Halt, Hand, Machine, Record, Setup, Status, Stride};
use rom::{Encoding, grade::Finding, report::Report};

use super::{
    playback::{Mode, Playback, Speed},
    socket::Socket,
};
use crate::look::canvas::sentence;

/// Something said in place of the step's own sentence, until the next action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    Refusal(String),
    Note(String),
}

#[derive(Debug)]
pub(crate) struct Session {
    socket: Socket,
    record: Record,
    pub(crate) playback: Playback,
    pub(crate) remark: Option<Remark>,
    /// Whose starts the verdict covers, or `None` for both sides'.
    pub(crate) tested: Option<Player>,
    /// Set by a lesson that wants an answer before the next disc.
    pub(crate) locked: bool,
    /// The moves that a change of hardware tried to replay. A stall must not lose the later ones.
    script: Option<Vec<Tile>>,
    /// The verdict, and what it was reached on.
    verdict: Option<((Setup, Option<Player>), Report)>,
}

impl Session {
    pub(crate) fn new(socket: Socket) -> Self {
        let mut setup = Setup::new(socket.image().clone());
        setup.encoding = socket.encoding();
        Self {
            record: power_on(setup).0,
            socket,
            playback: Playback::default(),
            remark: None,
            tested: None,
            locked: false,
            script: None,
            verdict: None,
        }
    }

    pub(crate) fn socket(&self) -> &Socket {
        &self.socket
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    /// The machine at the moment on view.
    pub(crate) fn now(&self) -> &Machine {
        self.record.now()
    }

    /// What is on the address bus, if that is known.
    pub(crate) fn live_address(&self) -> Option<Address> {
        self.now().circuit().bus(Bus::Address).value().and_then(Address::new)
    }

    /// What to say about the moment on view.
    pub(crate) fn sentence(&self) -> String {
        match &self.remark {
            Some(Remark::Refusal(text) | Remark::Note(text)) => text.clone(),
            None => self.record.sentence(),
        }
    }

    /// The hardware at the moment on view, with the latest image.
    pub(crate) fn setup(&self) -> Setup {
        let mut setup = self.now().setup();
        (setup.image, setup.encoding) = (self.socket.image().clone(), self.socket.encoding());
        setup
    }

    /// The result of playing every game on this hardware. It is redone whenever that changes.
    pub(crate) fn report(&mut self) -> &Report {
        let mut setup = self.setup();
        setup.first = Player::default();
        let key = (setup, self.tested);
        self.verdict.take_if(|(old, _)| *old != key);
        let socket = &self.socket;
        &self.verdict.get_or_insert_with(|| (key.clone(), examine(socket, &key.0, key.1))).1
    }

    /// Starts a game with the same hardware and hand, but for `change`.
    pub(crate) fn new_game(&mut self, change: impl FnOnce(&mut Setup)) {
        let hand = self.restart(change);
        self.set_hand(hand);
        self.resume();
    }

    /// Starts a game, and plays as many of these tiles as it allows at once.
    pub(crate) fn replay(&mut self, change: impl FnOnce(&mut Setup), tiles: &[Tile]) {
        let hand = self.restart(change);
        self.record.run();
        for &tile in tiles {
            if self.record.act(|machine| machine.play(tile)).is_err() {
                break;
            }
            self.record.run();
        }
        self.set_hand(hand);
    }

    /// Powers a new machine on, and returns the old one's hand.
    fn restart(&mut self, change: impl FnOnce(&mut Setup)) -> Hand {
        let (mut setup, hand) = (self.setup(), self.record.latest().hand());
        change(&mut setup);
        (self.record, self.remark) = power_on(setup);
        self.script = None;
        hand
    }

    /// Changes the hardware, and brings the discs on view back onto it.
    pub(crate) fn rebuild(&mut self, change: impl FnOnce(&mut Setup)) {
        if self.now().is_pattern() {
            let discs = self.now().discs();
            self.new_game(change);
            self.set_pattern(discs);
        } else {
            let tiles = self.script.take().unwrap_or_else(|| self.now().human_moves());
            self.replay(change, &tiles);
            self.script = Some(tiles);
        }
    }

    /// A game cannot change who started it, but a pattern can be looked up either way.
    pub(crate) fn set_first(&mut self, first: Player) {
        if self.now().is_pattern() {
            self.rebuild(|setup| setup.first = first);
        } else {
            self.new_game(|setup| setup.first = first);
        }
    }

    pub(crate) fn set_board(&mut self, board: Board) {
        self.rebuild(|setup| setup.board = board);
    }

    /// Plays the game that shows a finding, and goes back to the bad lookup.
    pub(crate) fn show_finding(&mut self, finding: &Finding) {
        self.replay(|setup| setup.first = finding.first, &finding.moves);
        self.seek_lookup(finding.after - usize::from(finding.first == Player::Human));
    }

    /// Goes to the moment at which a lookup, counted from 0, had just been made.
    pub(crate) fn seek_lookup(&mut self, index: usize) {
        let found = self.record.moments().rposition(|moment| moment.lookups().len() <= index);
        self.seek(found.map_or(0, |before| before + 1));
    }

    /// A click on a tile: a move in a game, or the next disc for that tile in a pattern.
    pub(crate) fn touch(&mut self, tile: Tile) {
        if self.locked {
            self.remark =
                Some(Remark::Refusal("The board waits while the lesson asks its question.".into()));
        } else if self.now().is_pattern() {
            let [x, o] = Player::BOTH.map(|player| 1 << Address::line(player, tile));
            // Empty, X, O and both count in binary.
            self.flip_lines(if self.now().discs().value() & x == 0 { x } else { x | o });
        } else {
            self.play(tile);
        }
    }

    fn play(&mut self, tile: Tile) {
        let cursor = self.record.cursor();
        let was_in_past = self.record.is_in_past();
        if was_in_past && self.now().is_busy() {
            // In the past, the tile takes the place of the move that the machine is answering.
            let turn =
                (0..=cursor).rfind(|&index| self.record[index].status() == Status::HumanToMove);
            self.record.seek(turn.unwrap_or(cursor));
        }
        // Someone quicker than the viewing speed should not have to wait for it.
        while self.now().is_busy() && !matches!(self.now().status(), Status::Reaching(_)) {
            match self.record.forward(Stride::Move, &self.playback.breakpoints) {
                Halt::Hit(breakpoint) => return self.stop_at(breakpoint),
                Halt::Idle => break,
                Halt::Arrived => {}
            }
        }

        if let Err(refusal) = self.record.act(|machine| machine.play(tile)) {
            if was_in_past {
                self.record.seek(cursor);
            }
            self.remark = Some(Remark::Refusal(sentence(refusal)));
            return;
        }
        (self.remark, self.script) = (None, None);
        self.resume();
        if matches!(self.now().status(), Status::Reaching(_))
            && let Halt::Hit(breakpoint) =
                self.record.forward(Stride::Move, &self.playback.breakpoints)
        {
            self.stop_at(breakpoint);
        }
    }

    /// Ends the game, and looks this pattern of discs up.
    pub(crate) fn set_pattern(&mut self, discs: Address) {
        self.intervene(|machine| machine.set_discs(discs));
        self.record.run();
    }

    /// Flips some address lines of the discs on view, and looks the pattern up.
    pub(crate) fn flip_lines(&mut self, lines: u32) {
        self.set_pattern(Address::new(self.now().discs().value() ^ lines).unwrap_or_default());
    }

    pub(crate) fn hold(&mut self, net: Net, high: Option<bool>) {
        self.intervene(|machine| machine.hold(net, high));
        self.resume();
    }

    pub(crate) fn set_hand(&mut self, hand: Hand) {
        if self.record.latest().hand() != hand {
            self.record.change(|machine| machine.set_hand(hand));
        }
    }

    fn intervene(&mut self, action: impl FnOnce(&mut Machine)) {
        self.record.change(action);
        (self.remark, self.script) = (None, None);
    }

    /// Puts another image in the socket, and starts a new game.
    pub(crate) fn load(&mut self, socket: Socket) {
        (self.socket, self.tested, self.verdict) = (socket, None, None);
        self.new_game(|_| {});
    }

    /// Takes a newer version of the same image, and replays the game on it.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn reload(&mut self, socket: Socket) {
        (self.socket, self.verdict) = (socket, None);
        self.rebuild(|_| {});
    }

    pub(crate) fn set_encoding(&mut self, encoding: Encoding) {
        self.socket.set_encoding(encoding);
        self.rebuild(|_| {});
    }

    /// Edits the image, or undoes or redoes an edit, and passes any change on to the EPROM.
    pub(crate) fn edit<T>(&mut self, change: impl FnOnce(&mut Socket) -> T) -> T {
        let result = change(&mut self.socket);
        let image = self.socket.image().clone();
        if image != *self.record.latest().image() {
            self.intervene(|machine| machine.set_image(&image));
        }
        result
    }

    pub(crate) fn tick(&mut self, speed: Speed, now: f64) {
        let before = self.now().circuit().now();
        let hit = self.playback.tick(&mut self.record, speed, now);
        if self.now().circuit().now() != before {
            self.remark = None;
        }
        if let Some(breakpoint) = hit {
            self.stop_at(breakpoint);
        }
    }

    pub(crate) fn next_step_in(&mut self, speed: Speed, now: f64) -> Option<f64> {
        self.playback.next_step_in(&self.record, speed, now)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.playback.mode == Mode::Running
    }

    pub(crate) fn run_or_pause(&mut self) {
        self.playback.mode = if self.is_running() { Mode::Paused } else { Mode::Running };
        self.playback.restart_beat();
        self.remark = None;
    }

    pub(crate) fn forward(&mut self, stride: Stride) {
        // Someone who steps through new cycles one by one wants the next lookup to wait as well.
        if stride != Stride::Move && !self.record.is_in_past() {
            self.playback.mode = Mode::Paused;
        }
        self.look();
        match self.record.forward(stride, &self.playback.breakpoints) {
            Halt::Hit(breakpoint) => self.stop_at(breakpoint),
            Halt::Idle => {
                self.remark = Some(Remark::Note("Nothing more will happen until you act.".into()))
            }
            Halt::Arrived => {}
        }
    }

    pub(crate) fn back(&mut self, stride: Stride) {
        self.look();
        self.record.back(stride);
    }

    pub(crate) fn seek(&mut self, index: usize) {
        self.look();
        self.record.seek(index);
    }

    fn stop_at(&mut self, breakpoint: Breakpoint) {
        self.look();
        self.remark =
            Some(Remark::Note(format!("Breakpoint on {breakpoint}. {}", self.record.sentence())));
    }

    fn look(&mut self) {
        if self.is_running() {
            self.playback.mode = Mode::Looking;
        }
        (self.remark, self.script) = (None, None);
    }

    fn resume(&mut self) {
        if self.playback.mode == Mode::Looking {
            self.playback.mode = Mode::Running;
        }
        self.playback.restart_beat();
    }
}

/// Builds the machine, without any fault on a net that this board lacks, and says if there was one.
fn power_on(mut setup: Setup) -> (Record, Option<Remark>) {
    let netlist = setup.design().netlist();
    let lost = setup.faults.extract_if(.., |fault| netlist.find(fault.net()).is_err());
    let lost = lost.map(|fault| fault.net().to_owned()).collect::<Vec<_>>().join(", ");
    let remark = (!lost.is_empty())
        .then(|| Remark::Note(format!("Not on this board, so no longer held: {lost}.")));
    (Record::new(Machine::new(&setup).expect("every fault names a net")), remark)
}

fn examine(socket: &Socket, setup: &Setup, tested: Option<Player>) -> Report {
    let exam = rom::report::Exam::new(socket.image(), socket.encoding()).with_first(tested);
    machine::verify::examine(setup, &exam.with_file(socket.file().map(|file| &file.dump)))
        .expect("every fault names a net")
}
