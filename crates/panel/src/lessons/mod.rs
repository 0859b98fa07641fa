//! Guided lessons: each step sets a scene on a machine of its own, and checks what the learner does.

mod figures;
mod script;
pub(crate) mod view;

use chip::{Bus, Phase};
use game::{Address, Ending, Player, Tile};
use machine::Status;
use rom::Strategy;
pub(crate) use script::LESSONS;

use self::script::{Byte, Goal, Lesson, Step};
use crate::{
    model::{playback::Mode, session::Session, socket::Socket},
    pages::{
        Workspace,
        ultimate::game::{Game, Seat},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Trying,
    /// The last try was wrong.
    Missed,
    Passed,
}

/// A learner's place in a lesson.
pub(crate) struct Course {
    lesson: usize,
    step: usize,
    progress: Progress,
    typed: String,
    pub(crate) workspace: Workspace,
    /// The image that the figures come from, which the learner cannot spoil.
    classic: Socket,
}

impl Course {
    pub(crate) fn new(lesson: usize, step: usize) -> Self {
        let workspace = stage(&LESSONS[lesson].steps[step]);
        let classic = Socket::built_in(Strategy::Classic);
        Self { lesson, step, progress: Progress::Trying, typed: String::new(), workspace, classic }
    }

    fn lesson(&self) -> &'static Lesson {
        &LESSONS[self.lesson]
    }

    fn step(&self) -> &'static Step {
        &self.lesson().steps[self.step]
    }

    fn fill(&self, text: &str) -> String {
        figures::fill(text, &self.classic, self.step().scene.puzzle.map(script::Puzzle::get))
    }

    /// The task or, once it is done, what it showed.
    pub(crate) fn words(&self) -> String {
        self.fill(if self.progress == Progress::Passed {
            &self.step().done
        } else {
            &self.step().task
        })
    }

    /// The next step, which may be the first of the next lesson.
    fn next(&self) -> Option<Self> {
        match self.step + 1 {
            step if step < self.lesson().steps.len() => Some(Self::new(self.lesson, step)),
            _ => (self.lesson + 1 < LESSONS.len()).then(|| Self::new(self.lesson + 1, 0)),
        }
    }

    fn answer(&mut self, right: bool) {
        self.progress = if right { Progress::Passed } else { Progress::Missed };
        self.workspace.session.remark = None;
    }

    fn check_number(&mut self, expected: &str) {
        let number = |text: &str| text.replace([',', ' '], "").parse::<u64>().ok();
        self.answer(
            number(&self.typed).is_some_and(|typed| Some(typed) == number(&self.fill(expected))),
        );
    }

    /// Judges what has been done on the machine. A wrong move puts the scene back.
    fn watch(&mut self) -> bool {
        let Some(right) = self.judge().filter(|_| self.progress != Progress::Passed) else {
            return false;
        };
        self.answer(right);
        if !right {
            self.workspace = stage(self.step());
        }
        true
    }

    /// Whether the learner has done the right thing, or `None` while there is nothing to judge.
    fn judge(&self) -> Option<bool> {
        let (session, scene) = (&self.workspace.session, &self.step().scene);
        let machine = session.now();
        // The first lookups of a game are part of the scene, and going back through them is no answer.
        let moved = !Tile::parse_list(&scene.moves).ok()?.starts_with(&machine.human_moves());
        match &self.step().goal {
            Goal::Number(_) | Goal::Choice { .. } => None,
            Goal::Bus(_) if moved => Some(false),
            _ if machine.is_busy() => None,
            Goal::Discs(discs) => moved.then(|| figures::discs(discs) == Some(machine.discs())),
            Goal::Bus(discs) => {
                let circuit = machine.circuit();
                let shown =
                    circuit.bus(Bus::Address).value() == figures::discs(discs).map(Address::value);
                (shown && circuit.phase().is_none_or(|phase| phase == Phase::Show)).then_some(true)
            }
            Goal::Stored(byte) => {
                let ((address, byte), image) = (resolve(byte)?, session.socket().image());
                (moved || image != self.classic.image()).then(|| image.byte(address) == byte)
            }
            Goal::Beat => match machine.status() {
                Status::Over(ending) => Some(ending == Ending::Won(Player::Human)),
                Status::Stalled => Some(false),
                _ => None,
            },
            Goal::Puzzle => {
                let (puzzle, played) = (scene.puzzle?.get(), self.workspace.ultimate.game.moves());
                let set = puzzle.moves();
                (played != set).then(|| {
                    played.strip_prefix(&set[..]).is_some_and(|rest| rest[0] == puzzle.answer())
                })
            }
        }
    }
}

fn resolve(byte: &Byte) -> Option<(Address, u8)> {
    Some((figures::discs(&byte.at)?, byte.tile.parse::<Tile>().ok()?.number()))
}

/// Sets a step's scene.
fn stage(step: &Step) -> Workspace {
    let (scene, mut socket) = (&step.scene, Socket::built_in(Strategy::Classic));
    if let Some((address, byte)) = scene.store.as_ref().and_then(resolve) {
        socket.edit(address, byte);
    }
    let mut session = Session::new(socket);
    let first = scene.first.as_deref().and_then(|first| first.parse().ok()).unwrap_or_default();
    session
        .replay(|setup| setup.first = first, &Tile::parse_list(&scene.moves).unwrap_or_default());
    session.locked = matches!(step.goal, Goal::Number(_) | Goal::Choice { .. });
    if scene.paused {
        session.playback.mode = Mode::Paused;
    }
    let mut workspace = Workspace::new(session);
    (workspace.page, workspace.tabs.open) = (scene.page, scene.tab);
    if let Some(puzzle) = scene.puzzle {
        workspace.ultimate.game = Game::from_moves(
            &puzzle.get().moves(),
            [Seat::Search(ultimate::Level::Hard), Seat::Human],
        );
    }
    workspace.ultimate.game.hide_view();
    workspace
}
