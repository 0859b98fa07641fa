//! Undoing a change, by putting back the parts that it changed. Kept work comes back the same way.

use super::{
    Model, Notice,
    lessons::Course,
    message::{Effect, Hardware, Lesson, Make, Mark, Message, Play, Troubleshoot, Ultimate},
    part::{Change, Part},
    place::Page,
    socket::Rom,
};

/// The most changes that can be undone.
const MAX_CHANGES: usize = 500;

#[derive(Default)]
pub(crate) struct History {
    undo: Vec<Change>,
    redo: Vec<Change>,
}

impl History {
    /// The names of the changes that Undo and Redo would act on.
    pub(crate) fn next(&self) -> [Option<&str>; 2] {
        [&self.undo, &self.redo].map(|changes| changes.last().map(|change| change.name.as_str()))
    }
}

impl Model {
    /// The parts that a change can touch.
    fn parts(&self) -> Vec<Part> {
        let mut parts = self.own.parts();
        parts.push(Part::Lesson(self.course.as_ref().map(Course::part)));
        parts
    }

    /// All that is kept between runs.
    pub(crate) fn kept(&self) -> Vec<Part> {
        let cleared = self.history.undo.iter().rfind(|change| change.clears).cloned();
        let mut parts = self.parts();
        parts.extend([
            Part::Progress(self.progress.clone()),
            Part::Settings(self.settings),
            Part::Name(self.name.clone()),
            Part::Undo(cleared),
            Part::Cleared(self.cleared),
        ]);
        parts
    }

    /// Whether leaving now would lose work, because the store has refused it.
    pub(crate) fn would_lose_work(&self) -> bool {
        self.store_error.is_some()
            && !self.accepts_loss
            && self.parts().iter().any(|part| part.work().is_some())
    }

    /// If a message can be undone, everything as it is before that.
    pub(super) fn before(&self, message: &Message) -> Option<Change> {
        let workspace = self.workspace();
        let has_work = self.course.as_ref().is_some_and(Course::has_work);
        let (name, clears) = match message {
            Message::Hardware(Hardware::Store(..)) => {
                ("the edit", workspace.session.edits_a_copy() && self.course.is_none())
            }
            Message::Hardware(Hardware::UseBoard(..)) => ("the change of board", false),
            Message::Play(Play::Touch(_))
                if workspace.place.page == Page::Make
                    && workspace.table().question(&workspace.session).is_some() =>
            {
                ("the reply", false)
            }
            Message::Make(Make::Reopen(_)) => ("taking the reply out", false),
            Message::Make(Make::Edit(_)) => ("the change of rules", false),
            Message::Make(Make::StartAgain(_))
            | Message::Troubleshoot(Troubleshoot::StartAgain) => ("starting again", true),
            Message::Troubleshoot(Troubleshoot::TakeBack(_))
            | Message::Ultimate(Ultimate::TakeBack) => ("taking it back", false),
            Message::Ultimate(Ultimate::NewGame) => ("the new game", true),
            Message::Lesson(Lesson::Forget(_)) => ("forgetting the steps", true),
            Message::Lesson(Lesson::SetUp(_) | Lesson::SetSeed(_)) if has_work => {
                ("clearing the step", true)
            }
            // Next comes only once the step is done, and its result is then in the progress.
            Message::Lesson(Lesson::Next) if has_work => ("leaving the step", false),
            Message::Lesson(Lesson::Open(..) | Lesson::Leave)
            | Message::ShowBoardAlone(_)
            | Message::ShowStory(_)
            | Message::ShowPage(Page::Marks)
                if has_work =>
            {
                ("leaving the step", true)
            }
            Message::Open(_) | Message::Mark(Mark::Play(_)) => ("opening the file", true),
            Message::Start(..) => ("what the command line asked for", true),
            Message::Reread(_) => ("reading the file again", true),
            Message::Follow(_) => ("following the link", true),
            _ => return None,
        };
        let parts = match message {
            Message::Lesson(Lesson::Forget(_)) => vec![Part::Progress(self.progress.clone())],
            _ => self.parts(),
        };
        Some(Change { name: name.to_owned(), clears, parts })
    }

    /// Keeps what has changed since [`Model::before`], and says so if that was some of the user's work.
    pub(super) fn remember(&mut self, mut change: Change) {
        let after = self.kept();
        let changed: Vec<_> = change.parts.iter().filter(|part| !after.contains(part)).collect();
        if changed.iter().all(|part| matches!(part, Part::Place(_))) {
            return;
        }
        let lost: Vec<_> = changed.into_iter().filter_map(Part::work).collect();
        // Undo goes back to where the change was made, so that it can be seen.
        change.parts.retain(|part| {
            !after.contains(part) || matches!(part, Part::Place(_) | Part::Lesson(_))
        });
        change.clears &= !lost.is_empty();
        if change.clears {
            let news = self.notice.take().map(|notice| notice.text + " ").unwrap_or_default();
            let text = format!("{news}That replaced {}.", strings::list(lost));
            self.notice = Some(Notice { offers_undo: true, ..Notice::news(text) });
        } else {
            self.notice.take_if(|notice| notice.offers_undo);
        }
        let History { undo, redo } = &mut self.history;
        undo.drain(..undo.len().saturating_sub(MAX_CHANGES));
        undo.push(change);
        redo.clear();
    }

    /// Undoes the last change, or redoes it.
    pub(super) fn undo(&mut self, redoes: bool) {
        let History { undo, redo } = &mut self.history;
        let Some(change) = if redoes { redo } else { undo }.pop() else { return };
        let mut parts = self.kept();
        parts.retain(|part| change.parts.iter().any(|other| other.key() == part.key()));
        let image = self.workspace().session.socket().image.clone();
        let news = format!("{} {}.", if redoes { "Redid" } else { "Undid" }, change.name);
        self.notice = Some(Notice::news(news));
        self.restore(change.parts);
        let History { undo, redo } = &mut self.history;
        if redoes { undo } else { redo }.push(Change { parts, ..change });

        let session = &self.workspace().session;
        let mut changed = session
            .board()
            .range_read()
            .filter(|&at| image.byte(at) != session.socket().image.byte(at));
        if let (Some(address), None) = (changed.next(), changed.next()) {
            self.effects.push(Effect::Select(address as u32));
        }
    }

    pub(super) fn restore(&mut self, parts: Vec<Part>) {
        let mut errors = self.own.restore(parts.clone());
        let step = |course: &Option<Course>| course.as_ref().map(|course| course.place);
        for part in parts {
            match part {
                Part::Progress(progress) => self.progress = progress,
                Part::Settings(settings) => self.settings = settings,
                Part::Name(name) => self.name = name,
                Part::Cleared(cleared) => self.cleared = cleared,
                Part::Undo(change) => self.history.undo.extend(change),
                Part::Lesson(part) if part == self.course.as_ref().map(Course::part) => {}
                Part::Lesson(part) => match part.map(Course::restore).transpose() {
                    Ok(course) if step(&course) == step(&self.course) => self.course = course,
                    Ok(course) => self.go_to_step(course),
                    Err(cause) => errors.push(cause),
                },
                _ => {}
            }
        }
        if !errors.is_empty() {
            let text = format!("Some work could not be put back: {}.", errors.join("; "));
            self.notice = Some(Notice::error(text));
        }
    }

    /// Takes the work that another window has done. Each window has its own game, and keeps what that uses.
    pub(super) fn adopt(&mut self, mut parts: Vec<Part>) {
        for part in &parts {
            if let &Part::Cleared(cleared) = part
                && cleared != self.cleared
            {
                self.start_afresh(cleared, "Everything has been cleared in another window.");
            }
        }
        let session = &self.own.session;
        parts.retain(|part| match part {
            Part::Table(_)
            | Part::Answers(_)
            | Part::Ultimate(_)
            | Part::Progress(_)
            | Part::Name(_) => true,
            Part::Board(_) => session.game.own_board.is_none(),
            Part::Image(theirs) => {
                let is_same_file = theirs.as_ref().map(|image| &image.file)
                    == session.own_image().map(|image| &image.kept.file);
                session.rom != Rom::Own || is_same_file
            }
            _ => false,
        });
        // Undoing an earlier change to the same part would wipe out what was done there.
        let spares = |change: &Change| {
            change.parts.iter().all(|old| parts.iter().all(|new| new.key() != old.key()))
        };
        self.history.undo.retain(spares);
        self.history.redo.retain(spares);
        let follows =
            self.own.table().is_in(session.socket()) && self.own.table().learner().is_none();
        self.restore(parts);
        if follows && self.own.session.socket().work.as_deref() != Some(self.own.table().work()) {
            self.own.session.burn(self.own.table().shared.clone());
        }
    }
}
