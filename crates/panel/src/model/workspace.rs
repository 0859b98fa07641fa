//! Both games and all that the user has made. A lesson gets one of its own, so the user's is untouched.

use super::{
    link::Link,
    own_board::OwnBoard,
    own_image::OwnImage,
    part::Part,
    place::{Page, Place, Tab},
    playback::Speed,
    session::Session,
    socket::Rom,
    troubleshoot::Answers,
    ultimate::UltimateGame,
    workshop::{Method, OwnTable, SharedWork, Workshop},
};

#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) session: Session,
    pub(crate) workshop: Workshop,
    pub(crate) answers: Answers,
    pub(crate) ultimate: UltimateGame,
    pub(crate) place: Place,
}

impl Workspace {
    /// The Make page's table that is on view.
    pub(crate) fn table(&self) -> &OwnTable {
        self.workshop.table(self.place.method)
    }

    /// If the socket holds somebody's table, opens that on the Make page.
    pub(super) fn open_work(&mut self) {
        if let Some(work) = self.session.socket().work.clone() {
            self.place.method = self.workshop.open(SharedWork(work));
        }
    }

    /// Does whatever is due at this time. Returns the seconds until more is.
    pub(super) fn tick(&mut self, speed: Speed, now: f64) -> Option<f64> {
        self.session.tick(speed, now);
        self.workshop.train();
        let training = self.workshop.matchboxes.is_training().then_some(0.0);
        let thinking =
            (self.place.page == Page::Ultimate).then(|| self.ultimate.think(now)).flatten();
        let stepping = self.session.next_step_in(speed, now);
        [stepping, training, thinking].into_iter().flatten().reduce(f64::min)
    }

    /// Works out all that the page on view will need.
    pub(super) fn settle(&mut self, is_simple: bool) {
        let Place { page, tab, method, .. } = self.place;
        self.workshop.set_wheel(self.session.board().wheel());
        match page {
            Page::Machine if is_simple => self.session.skip_settling(),
            Page::Machine if tab == Tab::Troubleshoot => self.answers.consult(&self.session),
            Page::Schematic if !self.answers.seen().is_empty() => {
                self.answers.consult(&self.session)
            }
            Page::Make
                if method != Method::Learning && self.table().is_in(self.session.socket()) =>
            {
                self.session.catch_up()
            }
            _ => {}
        }
        self.session.analyse();
    }

    pub(super) fn parts(&self) -> Vec<Part> {
        let Self { session, workshop, answers, ultimate, place } = self;
        let mut parts =
            Method::ALL.map(|method| Part::Table(workshop.table(method).shared.clone())).to_vec();
        parts.extend([
            Part::Board(session.own_board.as_ref().map(|board| board.file.clone())),
            Part::Image(session.own_image.as_ref().map(|image| image.kept.clone())),
            Part::Rom(session.rom.clone()),
            Part::Game(Link { bookmark: session.bookmark(), ..Link::default() }.into()),
            Part::Breakpoints(session.playback.breakpoints.clone()),
            Part::Answers(answers.seen().to_vec()),
            Part::Ultimate(Link::of_ultimate(ultimate).into()),
            Part::Place(*place),
        ]);
        parts
    }

    /// Puts back those of the parts that belong to a workspace. Returns why any could not be.
    pub(super) fn restore(&mut self, parts: Vec<Part>) -> Vec<String> {
        let (present, mut errors) = (self.parts(), Vec::new());
        let (mut bookmark, mut has_new_rom) = (None, false);
        for part in parts.into_iter().filter(|part| !present.contains(part)) {
            has_new_rom |= matches!(part, Part::Rom(_))
                || matches!(part, Part::Image(_)) && self.session.rom == Rom::Own;
            match part {
                Part::Game(link) => bookmark = Some(link.bookmark),
                part => errors.extend(self.put_back(part).err()),
            }
        }
        if has_new_rom {
            self.session.reload();
        }
        if let Some(bookmark) = bookmark {
            errors.extend(self.session.open(bookmark, self.session.rom.clone(), false).err());
        }
        errors
    }

    fn put_back(&mut self, part: Part) -> Result<(), String> {
        let session = &mut self.session;
        match part {
            Part::Table(work) => _ = self.workshop.open(work),
            Part::Board(file) => session.own_board = file.map(OwnBoard::unpack).transpose()?,
            Part::Image(file) => session.own_image = file.map(OwnImage::read).transpose()?,
            Part::Rom(rom) => session.rom = rom,
            Part::Breakpoints(points) => session.playback.breakpoints = points,
            Part::Answers(seen) => self.answers.set(seen),
            Part::Ultimate(link) => self.ultimate = link.ultimate()?,
            Part::Place(place) => self.place = place,
            _ => {}
        }
        Ok(())
    }
}
