//! Guided lessons: each step sets a scene on a machine of its own, and checks what the learner does.

mod figures;
pub(crate) mod hunt;
mod judge;
mod scene;
pub(crate) mod script;

use machine::Machine;
pub(crate) use script::{LESSONS, find, keys};

use self::{
    hunt::Hunt,
    script::{Goal, Step},
};
use super::{
    message::Lesson,
    part::{HuntPart, LessonPart},
    progress::{Done, Progress},
    workshop::{Method, SharedWork},
    workspace::Workspace,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum State {
    #[default]
    Trying,
    /// The last try was wrong. It stays on the board, so that the learner can see why.
    Missed,
    /// What was typed is not a number, or is not a net.
    Unreadable,
    /// The learner has left the step's scene, as by starting a new game.
    Strayed,
    Passed,
}

/// How a step began.
struct Start {
    machine: Machine,
    method: Method,
    work: SharedWork,
    hunt: Option<HuntPart>,
}

/// A learner's place in a course.
pub(crate) struct Course {
    /// The lesson and the step.
    pub(crate) place: (usize, usize),
    pub(crate) state: State,
    /// The wrong tries at this step.
    misses: u32,
    pub(crate) workspace: Workspace,
    pub(crate) hunt: Option<Hunt>,
    start: Start,
    /// The step's texts, with the figures of its scene, whatever the learner changes later.
    task: String,
    hint: String,
    done: String,
}

impl Course {
    /// `seed` chooses any hidden fault. Without one, the time does.
    pub(super) fn new(place @ (lesson, step): (usize, usize), seed: Option<u32>) -> Self {
        let step = &LESSONS[lesson].steps[step];
        let (workspace, scene) = (scene::set(step), &step.scene);
        let (machine, work) = (workspace.session.now().clone(), workspace.table().shared.clone());
        let hunt = scene.hidden_fault.then(|| Hunt::new(seed, scene.shows_symptom));
        let method = workspace.place.method;
        let start = Start { machine, method, work, hunt: hunt.as_ref().map(Hunt::part) };
        let (state, misses, task, hint, done) = Default::default();
        let course = Self { place, state, misses, workspace, hunt, start, task, hint, done };
        let [task, hint, done] =
            [&step.task, &step.hint, &step.done].map(|text| figures::fill(text, &course));
        Self { task, hint, done, ..course }
    }

    pub(super) fn part(&self) -> LessonPart {
        LessonPart {
            step: self.lesson().key(self.place.1),
            seed: self.seed(),
            misses: self.misses,
            is_passed: self.state == State::Passed,
            has_work: self.has_work(),
            hunt: self.hunt.as_ref().map(Hunt::part),
            parts: self.workspace.parts(),
        }
    }

    pub(super) fn restore(part: LessonPart) -> Result<Self, String> {
        let state = if part.is_passed { State::Passed } else { State::Trying };
        let mut course =
            Self { state, misses: part.misses, ..Self::new(find(&part.step)?, part.seed) };
        if let Some((hunt, kept)) = course.hunt.as_mut().zip(part.hunt) {
            hunt.restore(kept);
        }
        course.workspace.restore(part.parts).pop().map_or(Ok(course), Err)
    }

    /// Whether the learner has made anything in this step, or has begun to hunt for its fault.
    pub(super) fn has_work(&self) -> bool {
        let is_new = |work: &SharedWork| *work != self.start.work && !work.is_blank();
        Method::ALL.into_iter().any(|method| is_new(&self.workspace.workshop.table(method).shared))
            || self.hunt.as_ref().map(Hunt::part) != self.start.hunt
    }

    /// Whether the learner has played a tile beyond the step's own.
    pub(crate) fn has_moved(&self) -> bool {
        self.workspace.session.now().human_moves() != self.start.machine.human_moves()
    }

    /// The seed of the step's hidden fault, if it has one.
    pub(crate) fn seed(&self) -> Option<u32> {
        self.hunt.as_ref().map(|hunt| hunt.seed)
    }

    pub(crate) fn lesson(&self) -> &'static script::Lesson {
        LESSONS[self.place.0]
    }

    pub(crate) fn step(&self) -> &'static Step {
        &self.lesson().steps[self.place.1]
    }

    /// The task or, once it is done, what it showed.
    pub(crate) fn words(&self) -> &str {
        if self.state == State::Passed { &self.done } else { &self.task }
    }

    /// What is wrong with the last try.
    pub(crate) fn remark(&self) -> Option<String> {
        let text = match self.state {
            State::Missed => return Some(format!("Not quite. {}", self.hint)),
            State::Unreadable if self.hunt.is_some() => "Type the name of one of the nets below.",
            State::Unreadable => "Type the answer as a number, in digits.",
            State::Strayed => {
                "This is no longer the position, table or circuit that the step is about."
            }
            State::Trying | State::Passed => return None,
        };
        Some(text.to_owned())
    }

    /// A step of this lesson, with the same hidden fault.
    pub(super) fn at_step(&self, step: usize) -> Self {
        let misses = if step == self.place.1 { self.misses } else { 0 };
        Self { misses, ..Self::new((self.place.0, step), self.seed()) }
    }

    pub(crate) fn is_last_step(&self) -> bool {
        self.place.1 + 1 == self.lesson().steps.len()
    }

    pub(crate) fn is_in_last_lesson(&self) -> bool {
        LESSONS.get(self.place.0 + 1).is_none_or(|next| next.course != self.lesson().course)
    }

    /// The next step of the course, which may be the first of the next lesson.
    pub(super) fn next(&self) -> Option<Self> {
        if !self.is_last_step() {
            let mut next = self.at_step(self.place.1 + 1);
            // The fault is traced in the position in which the learner found it.
            if let (Some(hunt), Some(found)) = (&mut next.hunt, &self.hunt)
                && found.shows_symptom()
            {
                hunt.restore(found.part());
            }
            return Some(next);
        }
        (!self.is_in_last_lesson()).then(|| Self::new((self.place.0 + 1, 0), None))
    }

    /// Takes an answer, or something done to the board with the hidden fault.
    pub(super) fn update(&mut self, message: Lesson, progress: &mut Progress) {
        let is_right = match (message, &self.step().goal, &mut self.hunt) {
            (Lesson::TryAnotherPosition, _, Some(hunt)) => return hunt.try_next(),
            (Lesson::Probe(net), _, Some(hunt)) => return hunt.probes.extend([net]),
            _ if self.state == State::Passed => return,
            (Lesson::NameFault(net, high), _, Some(hunt)) => hunt.is_fault(&net, high),
            (Lesson::Number(typed), Goal::Number(expected), _) => {
                number(&typed).map(|typed| Some(typed) == number(&figures::fill(expected, self)))
            }
            (Lesson::Choose(choice), Goal::Choice { right, .. }, _) => Some(choice == *right),
            (Lesson::Hint, ..) => Some(false),
            _ => return,
        };
        match is_right {
            Some(true) => self.pass(progress),
            Some(false) => (self.state, self.misses) = (State::Missed, self.misses + 1),
            None => self.state = State::Unreadable,
        }
        self.workspace.session.remark = None;
    }

    /// Judges what has been done on the machine, and records a pass. For a question, that is only
    /// whether its scene stands.
    pub(super) fn judge(&mut self, progress: &mut Progress) {
        let waits = self.step().goal.is_question() || self.step().goal.is_gradual();
        let state = match self.state {
            State::Passed => return,
            _ if self.has_strayed() => State::Strayed,
            old => match self.is_right() {
                Some(true) => return self.pass(progress),
                _ if waits && old != State::Strayed => old,
                Some(false) => State::Missed,
                None => State::Trying,
            },
        };
        self.misses += u32::from(state == State::Missed && self.state != state);
        self.state = state;
    }

    fn pass(&mut self, progress: &mut Progress) {
        self.state = State::Passed;
        let result = figures::fill(&self.step().keep, self);
        progress.record(self.lesson().key(self.place.1), Done { misses: self.misses, result });
    }
}

/// Reads a number as a learner may type it, with its unit or with its thousands marked.
fn number(text: &str) -> Option<f64> {
    let text = text.to_lowercase().replace([',', ' '], "");
    let digits = text.trim_end_matches("ns").trim_end_matches("mhz");
    digits.parse().ok().filter(|number: &f64| number.is_finite())
}
