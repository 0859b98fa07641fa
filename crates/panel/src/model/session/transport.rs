//! Running, pausing and stepping through the record.

use std::time::Duration;

use chip::Bus;
use machine::{Breakpoint, Halt, Lamp, Status, Step, Stride};

use super::{Remark, Session};
use crate::model::{
    game::awaits_reply,
    message::Transport,
    playback::{Mode, Speed},
};

/// The most cycles in one frame, which keeps a free-running clock from freezing the window.
const CYCLES_PER_FRAME: usize = 400;
/// For how many seconds each step of the wheel is shown.
const WHEEL_BEAT: f64 = 0.125;

impl Session {
    pub(crate) fn travel(&mut self, message: Transport) {
        match message {
            Transport::RunOrPause => self.run_or_pause(),
            Transport::GoOn => {
                self.run.record.seek(usize::MAX);
                (self.playback.mode, self.playback.free_running) = (Mode::Running, false);
            }
            Transport::Forward(stride) => self.forward(stride),
            Transport::Back(stride) => self.back(stride),
            Transport::Seek(index) => self.seek(index),
            Transport::SeekLookup(lookup) => {
                match self.first_moment(|moment| moment.lookups().contains(&lookup)) {
                    Some(index @ 1..) => self.seek(index),
                    _ => self.refuse(
                        "The clock has run for so long that the record has forgotten that lookup.",
                    ),
                }
            }
            Transport::ToggleBreakpoint(point) => {
                let points = &mut self.playback.breakpoints;
                if points.extract_if(.., |other| *other == point).count() == 0 {
                    points.push(point);
                }
            }
            Transport::SetFreeRunning(is_free) => self.playback.free_running = is_free,
        }
    }

    /// The index of the moment at which the machine came to wait for the human's last move.
    pub(crate) fn last_turn(&self) -> Option<usize> {
        let (record, moves) = (self.record(), self.now().human_moves().len().checked_sub(1)?);
        let waits = |moment: &machine::Machine| {
            moment.status() == Status::HumanToMove
                && !moment.is_busy()
                && moment.human_moves().len() == moves
        };
        (self.opening()..record.cursor()).find(|&index| waits(&record[index]))
    }

    /// Takes the steps that are due.
    pub(crate) fn tick(&mut self, speed: Speed, now: f64) {
        self.playback.clock = Duration::try_from_secs_f64(now).unwrap_or_default();
        for _ in 0..CYCLES_PER_FRAME {
            if self.next_step_in(speed, now) != Some(0.0) {
                return;
            }
            self.playback.shown_at = Some(now);
            let goes_on = matches!(self.now().status(), Status::Reaching(_) | Status::Spinning);
            if !std::mem::take(&mut self.playback.is_step_wanted)
                && speed == Speed::WAITING
                && !goes_on
            {
                self.playback.mode = Mode::Looking;
                return;
            }
            let was_answering = awaits_reply(self.now());
            if self.now().is_busy() || self.record().is_in_past() {
                self.remark = None;
            } else if self.remark.is_none() {
                let text = match (self.now().status(), self.now().last_step()) {
                    (Status::HumanToMove, Step::Disc(..)) => self.record().sentence(),
                    (Status::HumanToMove, _) => "Your turn. The clock runs on meanwhile.".into(),
                    _ => self.record().sentence(),
                };
                self.remark = Some(Remark::AtRest(text));
            }
            match self.advance(Stride::Cycle) {
                Halt::Hit(_) => return,
                Halt::Idle => self.playback.mode = Mode::Looking,
                Halt::Arrived => {}
            }
            // While the lookup stays on view, what follows its O would be told of and not seen.
            while self.now().last_step() == Step::Change
                && self.now().is_busy()
                && self.held_lookup().is_some()
            {
                match self.advance(Stride::Cycle) {
                    Halt::Hit(_) => return,
                    Halt::Idle => break,
                    Halt::Arrived => {}
                }
            }
            self.playback.lookups_seen += usize::from(was_answering && !awaits_reply(self.now()));
        }
    }

    /// Whether the moment on view is about to give way to the next.
    pub(crate) fn is_moving(&self) -> bool {
        let runs_free = self.playback.free_running && self.ports().clock.is_some();
        self.is_running() && (self.now().is_busy() || self.record().is_in_past() || runs_free)
    }

    /// The seconds until the next step is due, unless there is nothing to do.
    pub(crate) fn next_step_in(&mut self, speed: Speed, now: f64) -> Option<f64> {
        let seconds = speed.seconds(self.playback.lookups_seen);
        let beat = match self.now().status() {
            _ if !self.is_moving() => return None,
            // The scan that puts the last lamp out is not what the user asked to see.
            Status::Reaching(_) => 0.0,
            Status::Spinning if speed != Speed::INSTANT => WHEEL_BEAT,
            _ if self.ports().scan.is_some() => seconds,
            // With no scan a lookup has about twice as many steps, and as many again to put the lamp out.
            Status::HumanToMove | Status::Over(_) => seconds / 6.0,
            _ => seconds / 2.0,
        };
        Some((*self.playback.shown_at.get_or_insert(now) + beat - now).max(0.0))
    }

    pub(crate) fn is_running(&self) -> bool {
        self.playback.mode == Mode::Running
    }

    /// Goes to the latest moment, and finishes whatever the machine is doing, for a view with no transport.
    pub(crate) fn catch_up(&mut self) {
        if self.record().is_in_past() || self.now().is_busy() {
            self.run.record.seek(usize::MAX);
            self.run.record.run();
            self.remark = None;
        }
    }

    /// For a view that does not explain a board with no latches: runs on past the moments at which its
    /// outputs are changing, and past all that follows the machine's O.
    pub(crate) fn skip_settling(&mut self) {
        for _ in 0..CYCLES_PER_FRAME {
            if self.ports().scan.is_some() || !self.is_running() || !self.now().is_busy() {
                return;
            }
            let circuit = self.now().circuit();
            let is_settled =
                Lamp::read(circuit) != Lamp::Unknown && circuit.bus(Bus::Socket).value().is_some();
            if is_settled && self.held_lookup().is_none() {
                return;
            }
            self.advance(Stride::Cycle);
        }
    }

    fn run_or_pause(&mut self) {
        self.playback.mode = if self.is_running() { Mode::Paused } else { Mode::Running };
        self.playback.is_step_wanted = self.is_moving();
        self.playback.shown_at = None;
        self.remark = None;
    }

    fn forward(&mut self, stride: Stride) {
        // Someone who steps through new cycles one by one wants the next lookup to wait as well.
        if stride != Stride::Move && !self.record().is_in_past() {
            self.playback.mode = Mode::Paused;
        }
        self.look();
        if self.advance(stride) == Halt::Idle {
            self.remark = Some(Remark::Note("Nothing more will happen until you act.".into()));
        }
    }

    /// Steps forward, and stops running at a breakpoint.
    pub(super) fn advance(&mut self, stride: Stride) -> Halt {
        let halt = self.run.record.forward(stride, &self.playback.breakpoints);
        if let Halt::Hit(breakpoint) = halt {
            self.stop_at(breakpoint);
        }
        halt
    }

    /// The first scan is passed in one step, unless that is by net changes.
    fn back(&mut self, stride: Stride) {
        self.look();
        let (cursor, opening) = (self.record().cursor(), self.opening());
        let is_over = |record: &machine::Record| matches!(record.now().status(), Status::Over(_));
        let was_over = is_over(self.record());
        self.run.record.back(stride);
        // A game ends as its last disc lands, so a whole move back is from before that.
        if stride == Stride::Move && was_over && is_over(self.record()) {
            self.run.record.back(stride);
        }
        if cursor > opening {
            self.run.record.seek(self.record().cursor().max(opening));
        } else if cursor == opening && stride != Stride::Change {
            self.run.record.seek(0);
        }
    }

    fn seek(&mut self, index: usize) {
        self.look();
        self.run.record.seek(index);
    }

    pub(super) fn stop_at(&mut self, breakpoint: Breakpoint) {
        self.look();
        self.remark =
            Some(Remark::Note(format!("Breakpoint on {breakpoint}. {}", self.record().sentence())));
    }

    pub(super) fn look(&mut self) {
        if self.is_running() {
            self.playback.mode = Mode::Looking;
        }
        self.remark = None;
    }

    pub(in crate::model) fn resume(&mut self) {
        if self.playback.mode == Mode::Looking {
            self.playback.mode = Mode::Running;
        }
        self.playback.shown_at = None;
    }
}
