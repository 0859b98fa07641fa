//! Adding the user's actions to the log, and playing the log again.

use chip::Problem;
use game::{Address, Player, Tile};
use machine::{Halt, IllegalMove, Machine, Status, Stride};

use super::{Remark, Session};
use crate::{
    model::{
        game::{Action, Entry, MAX_MOMENTS, Run, awaits_reply, progress},
        message::Play,
    },
    words::sentence,
};

/// The fewest steps of a spin that nobody stops.
const UNSTOPPED_SPIN: u32 = 45;

impl Session {
    pub(crate) fn play(&mut self, message: Play) {
        match message {
            Play::Touch(_) if self.locked => {
                self.refuse("The board waits while the lesson asks its question.")
            }
            Play::Touch(tile) if self.now().is_pattern() => {
                let [x, o] = Player::BOTH.map(|player| 1 << Address::line(player, tile));
                // Empty, X, O and both count in binary.
                self.flip(if self.now().discs().value() & x == 0 { x } else { x | o });
            }
            Play::Touch(_) | Play::StopWheel if self.now().status() == Status::Spinning => {
                self.stop_wheel()
            }
            Play::StopWheel => {}
            Play::Touch(tile) => self.put_disc(tile),
            Play::Flip(sensor) => self.flip(1 << sensor),
            Play::NewGame => self.new_game(self.now().first()),
            Play::SetFirst(Player::Machine) if !self.ports().has_first() => {
                self.refuse("This board has no switch that makes the machine start.");
            }
            Play::SetFirst(first) => {
                // A game cannot change who started it, but a pattern can be looked up either way.
                let pattern = self.now().is_pattern().then(|| self.now().discs());
                self.new_game(first);
                if let Some(discs) = pattern {
                    self.play(Play::SetPattern(discs));
                }
            }
            Play::SetHand(hand) => {
                self.game.hand = hand;
                self.rebuild();
                if !self.record().is_in_past() {
                    self.resume();
                }
            }
            Play::SetPattern(_) if self.ports().has_buttons => {
                self.refuse("A button machine has no discs to set out in a pattern.");
            }
            Play::SetPattern(discs) => {
                self.intervene(Action::Pattern(discs));
                self.finish_turn();
            }
            Play::Replay(first, opening, tiles) => {
                self.replay(first, opening, &tiles);
                self.arrive_at(None);
            }
            Play::ShowFinding(finding) => {
                let index = finding.after - usize::from(finding.first == Player::Human);
                self.replay(finding.first, finding.opening, &finding.moves);
                self.look();
                self.arrive_at(self.first_moment(|moment| moment.lookups().len() > index));
            }
            Play::ShowDefect(game, text, problem) => {
                let is_it =
                    |seen: &Problem| problem.as_ref().is_some_and(|problem| problem.is_like(seen));
                self.replay(game.first, game.opening, &game.moves);
                self.look();
                self.arrive_at(
                    self.first_moment(|moment| moment.circuit().problems().iter().any(is_it)),
                );
                self.remark = Some(Remark::Note(text));
            }
            Play::Note(text) => self.remark = Some(Remark::Note(text)),
        }
    }

    fn flip(&mut self, lines: u32) {
        self.play(Play::SetPattern(
            Address::new(self.now().discs().value() ^ lines).unwrap_or_default(),
        ));
    }

    /// Empties the log. The nets that are held by its end are then held from power-on.
    pub(super) fn clear_log(&mut self, first: Player) {
        (self.game.first, self.game.faults) = (first, self.record().latest().faults());
        self.game.log.clear();
    }

    pub(super) fn new_game(&mut self, first: Player) {
        self.clear_log(first);
        // If nobody stops the wheel, it stops by itself at a step that the moment of this click has chosen.
        self.game.spin = Some(UNSTOPPED_SPIN + self.setup().spin_of(self.playback.clock));
        self.start();
    }

    /// Cuts the spin short at the step on view. The game starts again from there.
    fn stop_wheel(&mut self) {
        let spin = self.now().spun().max(1);
        self.game.spin = Some(spin);
        self.game.log.clear();
        self.run_log(Some(0));
        while self.now().status() == Status::Spinning {
            self.run.record.step();
        }
        self.resume();
    }

    /// Switches on, with an empty log. A machine that starts is yet to look its move up.
    pub(in crate::model) fn start(&mut self) {
        self.run_log(Some(0));
        self.resume();
    }

    fn replay(&mut self, first: Player, opening: Option<Tile>, tiles: &[Tile]) {
        self.clear_log(first);
        self.game.spin = self.setup().stops().unwrap_or_default().spin_to(opening);
        self.game.log.extend(tiles.iter().map(|&tile| Entry::from(Action::Play(tile))));
        self.run_log(None);
        self.cut_log(usize::MAX);
    }

    fn run_log(&mut self, stop: Option<usize>) {
        let lost = self.game.drop_impossible_faults(&self.socket);
        let lost: Vec<_> = lost.iter().map(board::Fault::phrase).collect();
        self.remark = (!lost.is_empty()).then(|| {
            Remark::Note(format!("Not possible on this board, so left out: {}.", lost.join(", ")))
        });
        self.run = Run::new(&self.game, &self.socket, stop);
    }

    /// Plays the whole log again on hardware that has changed, and goes back to the place on view.
    pub(in crate::model) fn rebuild(&mut self) {
        let (now, latest) = (self.now().clone(), self.record().latest().clone());
        // The last turn of an interrupted game stands for all the turns that it kept back.
        let is_interrupted = self.run.moments.contains(&None);
        let is_at_end = !self.record().is_in_past()
            || is_interrupted && now.human_moves() == latest.human_moves();
        self.run_log((awaits_reply(&latest) && !is_interrupted).then(|| progress(&latest)));
        let is_same_place = |moment: &Machine| {
            moment.is_pattern() == now.is_pattern() && progress(moment) == progress(&now)
        };
        let place = self.first_moment(is_same_place).filter(|_| !is_at_end);
        self.arrive_at(place.map(|place| place.max(self.opening())));
    }

    /// Goes from the opening to this moment or to the last, unless a breakpoint comes first.
    fn arrive_at(&mut self, index: Option<usize>) {
        let index = index.unwrap_or(self.record().moments().len() - 1);
        self.run.record.seek(self.opening().min(index));
        while self.record().cursor() < index {
            if let Halt::Hit(hit) =
                self.run.record.forward(Stride::Change, &self.playback.breakpoints)
                && self.record().cursor() <= index
            {
                return self.stop_at(hit);
            }
        }
        self.run.record.seek(index);
    }

    /// Takes out of the log what came after a moment, and the moves that this hardware did not allow.
    pub(super) fn cut_log(&mut self, last: usize) {
        let entries = self.game.log.drain(..).zip(self.run.moments.drain(..));
        (self.game.log, self.run.moments) =
            entries.filter(|(_, moment)| moment.is_some_and(|moment| moment <= last)).unzip();
    }

    /// Acts at the moment on view, which starts a new future.
    fn act(&mut self, action: Action) -> Result<(), IllegalMove> {
        let (moment, wait) = (self.run.moment(), self.wait_before(&action));
        let is_move = matches!(action, Action::Play(_));
        // Moves that a fault has cut off come back once it is mended, unless another has been played.
        let keeps_log = !self.record().is_in_past() && !is_move;
        let places_o = is_move && matches!(self.now().status(), Status::LampLit(_));
        let changes_choice = is_move && matches!(self.now().status(), Status::Reaching(_));
        self.run.act(&action)?;
        if !keeps_log {
            self.cut_log(moment);
        }
        let chosen =
            self.game.log.iter().rposition(|entry| matches!(entry.action, Action::Play(_)));
        if let Some(index) = chosen.filter(|_| changes_choice) {
            self.game.log.remove(index);
            self.run.moments.remove(index);
        }
        if !places_o {
            self.game.log.push(Entry { action, wait });
            self.run.moments.push(Some(self.run.moment()));
        }
        (self.run.opening, self.remark) = (self.run.opening.min(moment), None);
        Ok(())
    }

    /// How many moments a replay must wait before an action at the moment on view, unless it is at rest.
    fn wait_before(&self, action: &Action) -> Option<usize> {
        let (record, run) = (self.record(), &self.run);
        if let Action::Play(_) = action {
            return (run.moment() < run.opening).then(|| run.moment());
        }
        // A replay puts the O down as soon as its lamp is lit, so any time after that is left out.
        let is_lit = |index: &usize| {
            matches!(record[*index].status(), Status::LampLit(_)) && !record[*index].is_busy()
        };
        let lit_for = (0..=record.cursor()).rev().take_while(is_lit).count();
        let wait = (run.moment() - run.last_action()).saturating_sub(lit_for.saturating_sub(1));
        (wait < MAX_MOMENTS && (lit_for > 0 || !run.has_just_settled())).then_some(wait)
    }

    pub(super) fn intervene(&mut self, action: Action) {
        self.act(action).expect("only a move can be refused");
    }

    /// Runs until the machine is at rest or the human's disc is on its way. Returns false at a breakpoint.
    fn finish_turn(&mut self) -> bool {
        while self.now().is_busy() && !matches!(self.now().status(), Status::Reaching(_)) {
            match self.advance(Stride::Move) {
                Halt::Hit(_) => return false,
                Halt::Idle => break,
                Halt::Arrived => {}
            }
        }
        true
    }

    fn put_disc(&mut self, tile: Tile) {
        let cursor = self.record().cursor();
        if self.record().is_in_past() && self.now().is_busy() {
            // In the past, the tile takes the place of the move that the machine is answering.
            let turn =
                (0..=cursor).rfind(|&index| self.record()[index].status() == Status::HumanToMove);
            self.run.record.seek(turn.unwrap_or(cursor));
        }
        // Someone quicker than the viewing speed should not have to wait for it. A tile that is
        // refused changes nothing, so it is tried on a copy first.
        let mut copy = self.now().clone();
        if !matches!(copy.status(), Status::Reaching(_)) {
            copy.run();
        }
        let tried = copy.press(tile);
        if tried.is_ok() && !self.finish_turn() {
            return;
        }
        if let Err(refusal) = tried.and_then(|()| self.act(Action::Play(tile))) {
            self.run.record.seek(cursor);
            // What the copy found lies ahead, and is not on view yet.
            let refusal = match (refusal, self.now().discs().position()) {
                (IllegalMove::Taken { .. }, Some(discs)) if discs.at(tile).is_some() => refusal,
                _ if self.now().is_busy() && awaits_reply(self.now()) => IllegalMove::MachinesTurn,
                _ => refusal,
            };
            return self.refuse(sentence(refusal));
        }
        self.resume();
        if matches!(self.now().status(), Status::Reaching(_)) {
            self.advance(Stride::Move);
        }
    }
}
