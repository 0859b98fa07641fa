//! Making a link to what is on view, and following one.

use table::Work;

use super::{
    Model, lessons::Course, link::Link, place::Page, socket::Rom, workshop::SharedWork,
    workspace::Workspace,
};

/// The most letters in a link. Browsers take more, but mail and chat programs may not.
const MAX_LETTERS: usize = 32_000;

impl Model {
    /// The fragment that opens what is on view, or the reason why there is none.
    pub(crate) fn link(&self) -> Result<String, String> {
        let link = match &self.course {
            Some(course) => {
                Link { lesson: Some(course.place), seed: course.seed(), ..Link::default() }
            }
            None => self.workspace().link()?,
        };
        Some(link.to_string()).filter(|text| text.len() <= MAX_LETTERS).ok_or_else(|| {
            format!("A link to this would have more than the limit of {MAX_LETTERS} letters. Share the board's file instead.")
        })
    }

    pub(super) fn follow(&mut self, fragment: &str) -> Result<(), String> {
        let link: Link = fragment.parse()?;
        // After a reload the address bar names what has just been put back, which may hold more.
        if self.link() == Ok(link.to_string()) {
            return Ok(());
        }
        if let Some(place) = link.lesson {
            self.go_to_step(Some(Course::new(place, link.seed)));
            return Ok(());
        }
        if link.page == Page::Ultimate {
            self.own.ultimate = link.ultimate()?;
        } else {
            let rules = link.rules.map(|rules| Rom::Made(SharedWork(Work::Rules(rules).into())));
            self.own.session.open(link.bookmark, rules.unwrap_or(Rom::BuiltIn(link.rom)), true)?;
            self.own.open_work();
        }
        self.go_to_step(None);
        (self.own.place.page, self.dialog) = (link.page, None);
        Ok(())
    }
}

impl Workspace {
    fn link(&self) -> Result<Link, &'static str> {
        let (session, page) = (&self.session, self.place.page);
        if page == Page::Ultimate {
            return Ok(Link::of_ultimate(&self.ultimate));
        }
        let mut link = Link { page, bookmark: session.bookmark(), ..Link::default() };
        let mut work = session.socket().work.as_deref();
        // The Make page shows its own table, whatever is in the socket.
        if page == Page::Make && !self.table().shared.is_blank() {
            work = Some(self.table().work());
            if !self.table().is_in(session.socket()) {
                (link.bookmark.game.log, link.bookmark.step, link.bookmark.waiting) =
                    Default::default();
            }
        }
        match (work, &session.rom) {
            (Some(Work::Rules(rules)), _) => link.rules = Some(rules.clone()),
            (None, Rom::BuiltIn(strategy)) => link.rom = *strategy,
            _ => {
                return Err(
                    "A link can hold only a built-in image or a list of rules, with no edits. Save this one as a file.",
                );
            }
        }
        Ok(link)
    }
}
