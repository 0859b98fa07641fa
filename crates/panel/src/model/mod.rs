//! All that the window shows, with no drawing. Views read it, and only a [`message::Message`] or the
//! passing of time changes it.

pub(crate) mod file;
mod files;
mod following;
pub(crate) mod game;
mod history;
pub(crate) mod lessons;
pub(crate) mod link;
pub(crate) mod marks;
pub(crate) mod message;
mod on_disk;
pub(crate) mod own_board;
pub(crate) mod own_image;
pub(crate) mod part;
pub(crate) mod place;
pub(crate) mod playback;
pub(crate) mod progress;
pub(crate) mod session;
pub(crate) mod settings;
pub(crate) mod socket;
mod story;
pub(crate) mod tray;
pub(crate) mod troubleshoot;
pub(crate) mod ultimate;
mod update;
pub(crate) mod workshop;
pub(crate) mod workspace;

pub(crate) use self::update::not_kept;
use self::{
    history::History,
    lessons::Course,
    message::Effect,
    place::{Dialog, Page},
    playback::Speed,
    progress::Progress,
    settings::{Settings, View},
    tray::Tray,
    workspace::Workspace,
};

#[derive(Default)]
pub(crate) struct Model {
    /// The user's own machine, which waits while a lesson or the article's example runs.
    pub(crate) own: Workspace,
    pub(crate) course: Option<Course>,
    pub(crate) story: Option<story::Story>,
    pub(crate) progress: Progress,
    pub(crate) settings: Settings,
    pub(crate) marks: marks::Marks,
    /// The name that saved work carries, once it has been asked for.
    pub(crate) name: Option<String>,
    pub(crate) history: History,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) notice: Option<Notice>,
    /// Why some work is not being kept.
    pub(crate) store_error: Option<String>,
    /// Whether the user has agreed to close the window all the same.
    accepts_loss: bool,
    /// Whether the screen is one that opens on the simple view.
    prefers_simple: bool,
    /// How often everything has been cleared.
    cleared: u32,
    tray: Tray,
    pub(crate) effects: Vec<Effect>,
}

/// A line that floats above the page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_error: bool,
    pub(crate) offers_undo: bool,
}

impl Notice {
    pub(crate) fn news(text: String) -> Self {
        Self { text, is_error: false, offers_undo: false }
    }

    pub(crate) fn error(text: String) -> Self {
        Self { is_error: true, ..Self::news(text) }
    }

    /// For a file that could not be opened or saved.
    pub(crate) fn failure(cause: &str) -> Self {
        Self::error(format!("{cause}. Nothing has changed."))
    }
}

impl Model {
    /// The workspace on view.
    pub(crate) fn workspace(&self) -> &Workspace {
        let story = self.story.as_ref().map(|story| &story.workspace);
        self.course.as_ref().map(|course| &course.workspace).or(story).unwrap_or(&self.own)
    }

    fn workspace_mut(&mut self) -> &mut Workspace {
        let story = self.story.as_mut().map(|story| &mut story.workspace);
        self.course.as_mut().map(|course| &mut course.workspace).or(story).unwrap_or(&mut self.own)
    }

    /// Whether the user's own machine is the one on view.
    pub(crate) fn shows_own(&self) -> bool {
        self.course.is_none() && self.story.is_none()
    }

    /// How the Machine page is shown.
    pub(crate) fn view(&self) -> View {
        let is_simple = match &self.course {
            Some(course) => course.lesson().simple,
            None if self.story.is_some() => true,
            None => self.settings.view.map_or(self.prefers_simple, |view| view == View::Simple),
        };
        if self.own.place.is_board_alone || is_simple && !self.workspace().place.needs_bench {
            View::Simple
        } else {
            View::Bench
        }
    }

    /// Does whatever is due at this time, in seconds. Returns how long it is until more is.
    pub(crate) fn tick(&mut self, now: f64, prefers_simple: bool) -> Option<f64> {
        self.prefers_simple = prefers_simple;
        // The simple view does not explain the cycles, so it has its own pace.
        let is_simple = self.view() == View::Simple && self.workspace().place.page == Page::Machine;
        let speed = if is_simple && self.settings.speed != Speed::INSTANT {
            Speed::BRISK
        } else {
            self.settings.speed
        };
        let next = self.workspace_mut().tick(speed, now);
        let next_move = self.story.as_mut().and_then(|story| story.tick(now));
        let is_marking = self.workspace().place.page == Page::Marks;
        if is_marking {
            self.marks.go_on(self.own.session.board());
        }
        self.settle();
        let marking = (is_marking && self.marks.is_busy()).then_some(0.0);
        [next, next_move, marking].into_iter().flatten().reduce(f64::min)
    }

    fn settle(&mut self) {
        let is_simple = self.view() == View::Simple;
        self.workspace_mut().settle(is_simple);
        if let Some(course) = &mut self.course {
            course.judge(&mut self.progress);
        }
    }
}
