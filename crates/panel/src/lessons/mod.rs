//! Guided lessons: each step sets a scene on a machine of its own, and checks what the learner does.

mod contents;
mod figures;
mod hunt;
mod judge;
mod scene;
mod script;
pub(crate) mod view;

use chip::Circuit;
pub(crate) use contents::{Contents, Pick};
use machine::Setup;
pub(crate) use script::LESSONS;
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use script::find;
use table::Strategy;

use self::{
    hunt::Hunt,
    script::{Goal, Lesson, Step},
};
use crate::{
    model::{progress::Done, socket::Socket, workshop::Way},
    pages::Workspace,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Trying,
    /// The last try was wrong. It stays on the board, so that the learner can see why.
    Missed,
    /// What was typed is not a number, or is not a net.
    Unreadable,
    /// The learner has left the step's scene, as by starting a new game.
    Strayed,
    Passed,
}

/// A learner's place in a course.
pub(crate) struct Course {
    lesson: usize,
    step: usize,
    state: State,
    /// The wrong tries at this step.
    misses: u32,
    /// Whether its passing has been added to the learner's progress.
    is_recorded: bool,
    typed: String,
    /// Whether the field for the answer should take the keyboard.
    wants_focus: bool,
    /// The most height that its strip has needed, or `None` before that is drawn.
    strip_height: Option<f32>,
    pub(crate) workspace: Workspace,
    /// The hardware and the image that the step began with, and the circuit as it then was.
    scene: Setup,
    scene_circuit: Circuit,
    /// The Make page's way in this step, and how many games its table lost to begin with.
    way: Way,
    scene_losses: usize,
    hunt: Option<Hunt>,
    /// The image that the figures come from, which the learner cannot edit.
    classic: Socket,
}

impl Course {
    /// `seed` chooses any hidden fault. Without one, the time does.
    pub(crate) fn new(lesson: usize, step: usize, seed: Option<u32>) -> Self {
        let script = &LESSONS[lesson].steps[step];
        let (workspace, scene) = (scene::set(script), &script.scene);
        let workshop = &workspace.make.workshop;
        Self {
            lesson,
            step,
            state: State::Trying,
            misses: 0,
            is_recorded: false,
            typed: String::new(),
            wants_focus: !scene.hidden_fault,
            strip_height: None,
            scene: workspace.session.setup(),
            scene_circuit: workspace.session.now().circuit().clone(),
            way: workshop.way,
            scene_losses: workshop.current().outcome().losing_games,
            hunt: scene.hidden_fault.then(|| Hunt::new(seed, scene.shows_symptom)),
            workspace,
            classic: Socket::built_in(Strategy::Classic),
        }
    }

    /// The lesson and the step.
    pub(crate) fn place(&self) -> (usize, usize) {
        (self.lesson, self.step)
    }

    /// The seed of the step's hidden fault, if it has one.
    pub(crate) fn seed(&self) -> Option<u32> {
        self.hunt.as_ref().map(Hunt::seed)
    }

    fn lesson(&self) -> &'static Lesson {
        LESSONS[self.lesson]
    }

    fn step(&self) -> &'static Step {
        &self.lesson().steps[self.step]
    }

    fn fill(&self, text: &str) -> String {
        figures::fill(text, self)
    }

    /// The task or, once it is done, what it showed.
    fn words(&self) -> String {
        self.fill(if self.state == State::Passed { &self.step().done } else { &self.step().task })
    }

    /// What is wrong with the last try.
    fn remark(&self) -> Option<String> {
        let text = match self.state {
            State::Missed => return Some(format!("Not quite. {}", self.fill(&self.step().hint))),
            State::Unreadable if self.hunt.is_some() => "Type the name of one of the nets below.",
            State::Unreadable => "Type the answer as a number, in digits.",
            State::Strayed => {
                "This is no longer the position, ROM or circuit that the step is about."
            }
            State::Trying | State::Passed => return None,
        };
        Some(text.to_owned())
    }

    /// All that its strip says.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn spoken(&self) -> String {
        self.remark().into_iter().chain([self.words()]).collect::<Vec<_>>().join(" ")
    }

    /// What the board with a hidden fault shows, if that is on view.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn symptom(&self) -> Option<String> {
        let is_on_view = self.workspace.page == crate::pages::Page::Machine;
        self.hunt.as_ref().filter(|_| is_on_view).map(Hunt::sentence)
    }

    /// Another step of this lesson, with the same hidden fault.
    fn at_step(&self, step: usize) -> Self {
        let misses = if step == self.step { self.misses } else { 0 };
        Self { misses, ..Self::new(self.lesson, step, self.seed()) }
    }

    fn is_in_last_lesson(&self) -> bool {
        LESSONS.get(self.lesson + 1).is_none_or(|next| next.course != self.lesson().course)
    }

    /// The next step of the course, which may be the first of the next lesson.
    fn next(&self) -> Option<Self> {
        match self.step + 1 {
            step if step < self.lesson().steps.len() => Some(self.at_step(step)),
            _ => (!self.is_in_last_lesson()).then(|| Self::new(self.lesson + 1, 0, None)),
        }
    }

    fn answer(&mut self, right: bool) {
        self.state = if right { State::Passed } else { State::Missed };
        self.misses += u32::from(!right);
        self.workspace.session.remark = None;
    }

    fn check_number(&mut self, expected: &str) {
        let number = |text: &str| {
            let text = text.to_lowercase().replace([',', ' '], "");
            text.trim_end_matches("ns").trim_end_matches("mhz").parse::<u64>().ok()
        };
        match number(&self.typed) {
            Some(typed) => self.answer(Some(typed) == number(&self.fill(expected))),
            None => self.state = State::Unreadable,
        }
    }

    fn check_fault(&mut self, high: bool) {
        match self.hunt.as_ref().and_then(|hunt| hunt.is_fault(&self.typed, high)) {
            Some(right) => self.answer(right),
            None => self.state = State::Unreadable,
        }
    }

    /// Judges what has been done on the machine. For a question, that is only whether its scene stands.
    fn watch(&mut self) {
        let waits = self.step().goal.is_question() || self.step().goal.is_gradual();
        let state = match (self.state, self.judge()) {
            (State::Passed, _) => return,
            _ if self.has_strayed() => State::Strayed,
            (_, Some(true)) => State::Passed,
            (State::Missed | State::Unreadable, _) if waits => return,
            (_, Some(false)) => State::Missed,
            (_, None) => State::Trying,
        };
        self.misses += u32::from(state == State::Missed && self.state != state);
        // One reply or one game that the step dictated is not work to ask about later.
        let is_judged = state != self.state && matches!(state, State::Passed | State::Missed);
        if is_judged && matches!(self.step().goal, Goal::Reply(_) | Goal::Teach) {
            self.workspace.make.workshop.piece_mut(self.way).mark_saved();
        }
        self.state = state;
    }

    /// The step and its result, once only, when it has been passed.
    fn take_result(&mut self) -> Option<(String, Done)> {
        let is_new = self.state == State::Passed && !std::mem::replace(&mut self.is_recorded, true);
        is_new.then(|| {
            (
                self.lesson().key(self.step),
                Done { misses: self.misses, result: self.fill(&self.step().keep) },
            )
        })
    }
}
