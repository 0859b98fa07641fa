//! Running, pausing and stepping through the record.

use chip::Bus;
use machine::{Breakpoint, Halt, Lamp, Status, Step, Stride};

use super::{Remark, Session};
use crate::model::{
    playback::{Mode, Speed},
    script::awaits_reply,
};

/// The most cycles in one frame, which keeps a free-running clock from freezing the window.
const CYCLES_PER_FRAME: usize = 400;

impl Session {
    /// Takes the steps that are due.
    pub(crate) fn tick(&mut self, speed: Speed, now: f64) {
        if self.playback.has_work(&self.record) {
            self.remembered = self.script_to(self.record.latest()).conditions;
        }
        for _ in 0..CYCLES_PER_FRAME {
            if !self.playback.take_beat(&self.record, speed, now) {
                return;
            }
            let is_reaching = matches!(self.now().status(), Status::Reaching(_));
            if !std::mem::take(&mut self.playback.is_step_wanted)
                && speed == Speed::WAITING
                && !is_reaching
            {
                self.playback.mode = Mode::Looking;
                return;
            }
            let was_answering = awaits_reply(self.now());
            if self.now().is_busy() || self.record.is_in_past() {
                self.remark = None;
            } else if self.remark.is_none() {
                let text = match (self.now().status(), self.now().last_step()) {
                    (Status::HumanToMove, Step::Disc(..)) => self.record.sentence(),
                    (Status::HumanToMove, _) => "Your turn. The clock runs on meanwhile.".into(),
                    _ => self.record.sentence(),
                };
                self.remark = Some(Remark::AtRest(text));
            }
            match self.record.forward(Stride::Cycle, &self.playback.breakpoints) {
                Halt::Hit(breakpoint) => return self.stop_at(breakpoint),
                Halt::Idle => self.playback.mode = Mode::Looking,
                Halt::Arrived => {}
            }
            self.playback.lookups_seen += usize::from(was_answering && !awaits_reply(self.now()));
        }
    }

    /// Whether the moment on view is about to give way to the next.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(crate) fn is_moving(&self) -> bool {
        self.playback.has_work(&self.record)
    }

    pub(crate) fn next_step_in(&mut self, speed: Speed, now: f64) -> Option<f64> {
        self.playback.next_step_in(&self.record, speed, now)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.playback.mode == Mode::Running
    }

    /// Goes to the latest moment, and finishes whatever the machine is doing, for a view with no transport.
    pub(crate) fn catch_up(&mut self) {
        if self.record.is_in_past() || self.now().is_busy() {
            self.record.seek(usize::MAX);
            self.record.run();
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
            if is_settled && self.last_lookup().is_none() {
                return;
            }
            if let Halt::Hit(hit) = self.record.forward(Stride::Cycle, &self.playback.breakpoints) {
                return self.stop_at(hit);
            }
        }
    }

    pub(crate) fn run_or_pause(&mut self) {
        self.playback.mode = if self.is_running() { Mode::Paused } else { Mode::Running };
        self.playback.is_step_wanted = self.playback.has_work(&self.record);
        self.playback.restart_beat();
        self.remark = None;
    }

    /// Runs from the latest moment.
    pub(crate) fn go_on(&mut self) {
        self.record.seek(usize::MAX);
        (self.playback.mode, self.playback.free_running) = (Mode::Running, false);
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

    /// Goes on by exactly one moment, whatever the breakpoints.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(crate) fn step(&mut self) -> Halt {
        let next = self.record.cursor() + 1;
        let halt = self.record.forward(Stride::Change, &[]);
        self.record.seek(next);
        halt
    }

    /// The first scan is passed in one step, unless that is by net changes.
    pub(crate) fn back(&mut self, stride: Stride) {
        self.look();
        let (cursor, opening) = (self.record.cursor(), self.opening());
        self.record.back(stride);
        if cursor > opening {
            self.record.seek(self.record.cursor().max(opening));
        } else if cursor == opening && stride != Stride::Change {
            self.record.seek(0);
        }
    }

    pub(crate) fn seek(&mut self, index: usize) {
        self.look();
        self.record.seek(index);
    }

    pub(super) fn stop_at(&mut self, breakpoint: Breakpoint) {
        self.look();
        self.remark =
            Some(Remark::Note(format!("Breakpoint on {breakpoint}. {}", self.record.sentence())));
    }

    pub(super) fn look(&mut self) {
        if self.is_running() {
            self.playback.mode = Mode::Looking;
        }
        self.remark = None;
    }

    pub(super) fn resume(&mut self) {
        if self.playback.mode == Mode::Looking {
            self.playback.mode = Mode::Running;
        }
        self.playback.restart_beat();
    }
}
