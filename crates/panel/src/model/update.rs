//! What each message does.

use super::{
    Model, Notice,
    lessons::{self, Course},
    message::{Document, Effect, Hardware, Lesson, Message, Play, Transport},
    place::{Dialog, Page, Spot, Tab},
    playback::Speed,
    settings::View,
    story::Story,
    tray,
    workspace::Workspace,
};

impl Model {
    pub(crate) fn update(&mut self, message: Message) {
        let before = self.before(&message);
        self.apply(message);
        self.settle();
        if let Some(before) = before {
            self.remember(before);
        }
    }

    fn apply(&mut self, message: Message) {
        let (speed, is_story) = (self.settings.speed, self.story.is_some());
        self.own.place.is_board_alone &= matches!(
            message,
            Message::Play(_)
                | Message::Transport(_)
                | Message::Tell(_)
                | Message::SetSettings(_)
                | Message::Adopt(_)
                | Message::Follow(_)
                | Message::Reread(_)
                | Message::StoreFailed(_)
        );
        if let Message::Play(Play::Touch(tile)) = message
            && let Some(Course { hunt: Some(hunt), workspace, .. }) = &mut self.course
            && workspace.place.page == Page::Machine
        {
            return hunt.touch(tile);
        }
        let Workspace { session, workshop, answers, ultimate, place } = self.workspace_mut();
        match message {
            Message::Play(Play::Touch(tile)) if place.page == Page::Make => {
                workshop.touch(tile, place.method, session)
            }
            Message::Play(message) => session.play(message),
            Message::Transport(message) => session.travel(message),
            Message::Hardware(_) | Message::ShowTab(_) if is_story => {
                self.story = None;
                self.apply(message);
            }
            Message::Hardware(message @ Hardware::SetRom(_)) => {
                session.change(message);
                self.notice = self.socket_news().map(Notice::news);
            }
            Message::Hardware(message) => session.change(message),
            Message::Make(message) => workshop.update(message, &mut place.method, session),
            Message::Troubleshoot(message) => answers.update(message),
            Message::Ultimate(message) => ultimate.update(message),
            Message::Lesson(message) => self.learn(message),
            Message::Mark(message) => self.mark(message),
            Message::SetName(name) => {
                (self.name, self.dialog) =
                    (Some(strings::printable(name.trim()).chars().take(60).collect()), None)
            }
            Message::ShowBoardAlone(is_alone) => {
                self.go_to_step(None);
                (self.own.place.page, self.own.place.is_board_alone) = (Page::Machine, is_alone);
                self.own.session.travel(Transport::GoOn);
            }
            Message::ShowPage(Page::Marks) => self.hand_in(Vec::new()),
            Message::ShowStory(is_shown) => {
                self.go_to_step(None);
                self.story = is_shown.then(Story::new);
                self.effects.extend([Effect::ResetViews, Effect::Reveal(Spot::Top)]);
            }
            // The example is only to be watched. Any other page is of the user's own machine.
            Message::ShowPage(page)
                if page != Page::Charts && page != Page::Machine && is_story =>
            {
                (self.story, self.own.place.page) = (None, page);
            }
            Message::ShowPage(page) => place.page = page,
            Message::ChooseTab(tab) => place.tab = tab,
            Message::ShowTab(tab) => {
                (place.page, place.tab, place.needs_bench) = (Page::Machine, tab, true);
                let spot = if tab == Tab::Lookups { Spot::Top } else { Spot::Tab };
                self.effects.push(Effect::Reveal(spot));
            }
            Message::ShowInMemory(address) => {
                self.apply(Message::ShowTab(Tab::Memory));
                self.effects.push(Effect::Select(address));
            }
            Message::ShowDialog(dialog) => {
                self.dialog = dialog;
                self.notice.take_if(|notice| dialog.is_some() && !notice.is_error);
            }
            Message::Tell(notice) => self.notice = notice,
            Message::SetView(view) => {
                place.needs_bench = false;
                if view == View::Simple {
                    session.travel(Transport::GoOn);
                }
                self.settings.view = Some(view);
                self.effects.push(Effect::Reveal(Spot::Top));
            }
            Message::SetSettings(settings) => {
                if speed == Speed::WAITING && settings.speed != speed {
                    session.resume();
                }
                self.settings = settings;
            }
            Message::Undo => self.undo(false),
            Message::Redo => self.undo(true),
            Message::StartAfresh => {
                self.start_afresh(self.cleared.wrapping_add(1), "Everything has been cleared.");
                self.effects.push(Effect::ClearStore);
            }
            Message::Close => {
                self.accepts_loss = true;
                self.effects.push(Effect::Close);
            }
            Message::Pick => self.effects.push(Effect::Choose(None)),
            Message::Open(files) if tray::are_hand_ins(&files, place.page == Page::Marks) => {
                self.hand_in(files)
            }
            Message::Open(files) => match self.tray.open(files) {
                Ok(opened) => self.open(opened),
                Err(cause) => self.notice = Some(Notice::failure(&cause)),
            },
            Message::Start(game, image) => self.start(*game, image),
            Message::Reread(path) => self.reread(&path),
            Message::Save(Document::Work(method)) if self.name.is_none() => {
                self.dialog = Some(Dialog::Name(Some(method)))
            }
            Message::Save(document) => match self.download(document) {
                Ok(download) => self.effects.push(Effect::Choose(Some(download))),
                Err(reason) => self.notice = Some(Notice::error(reason)),
            },
            Message::Follow(fragment) => {
                if let Err(cause) = self.follow(&fragment) {
                    self.notice =
                        Some(Notice::error(format!("This link does not hold a game: {cause}.")));
                }
            }
            #[cfg(target_arch = "wasm32")]
            Message::CopyLink => match self.link() {
                Ok(link) => self.effects.push(Effect::CopyLink(link)),
                Err(reason) => self.notice = Some(Notice::error(reason)),
            },
            Message::Restore(parts) => self.restore(parts),
            Message::Adopt(parts) => self.adopt(parts),
            Message::StoreFailed(cause) => {
                match (&cause, &self.store_error) {
                    (Some(cause), None) => self.notice = Some(Notice::error(not_kept(cause))),
                    (None, Some(old)) => {
                        _ = self.notice.take_if(|notice| notice.text == not_kept(old))
                    }
                    _ => {}
                }
                self.store_error = cause;
            }
        }
    }

    pub(super) fn start_afresh(&mut self, cleared: u32, news: &str) {
        let (notice, effects) = (Some(Notice::news(news.to_owned())), vec![Effect::ResetViews]);
        *self = Self { settings: self.settings, cleared, notice, effects, ..Self::default() };
    }

    fn learn(&mut self, message: Lesson) {
        let next = match (message, &mut self.course) {
            (Lesson::Open(lesson, step), _) => Some(Course::new((lesson, step), None)),
            (Lesson::Forget(course), _) => {
                return lessons::keys(course).for_each(|key| self.progress.forget(&key));
            }
            (Lesson::Leave, _) | (_, None) => None,
            (Lesson::Next, Some(course)) => {
                let next = course.next();
                self.dialog = next.is_none().then(|| Dialog::Certificate(course.lesson().course));
                return self.go_to_step(next);
            }
            (Lesson::SetUp(step), Some(course)) => Some(course.at_step(step)),
            // A drag sends many of these, and the first one's offer to undo must stay.
            (Lesson::SetSeed(seed), Some(course)) => {
                return *course = Course::new(course.place, Some(seed));
            }
            (message, Some(course)) => return course.update(message, &mut self.progress),
        };
        self.dialog = None;
        self.go_to_step(next);
    }

    /// `None` goes back to the user's own machine.
    pub(super) fn go_to_step(&mut self, course: Option<Course>) {
        if course.is_some() || self.course.is_some() {
            let spot = course.as_ref().map_or(Spot::Top, |course| course.step().scene.look_at);
            self.effects.extend([Effect::ResetViews, Effect::Reveal(spot)]);
        }
        (self.course, self.story, self.notice) = (course, None, None);
        self.own.place.is_board_alone = false;
    }
}

/// What to say when the store has refused some work.
pub(crate) fn not_kept(cause: &str) -> String {
    format!("Your work is not being kept: {cause}. Save what you need as a file before you leave.")
}
