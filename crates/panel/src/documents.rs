//! Opening boards, and opening, reloading and saving images, without ever losing the user's work unasked.

use egui::{Context, Ui, ViewportCommand};
use rom::format::{Format, write_work};
use table::{Strategy, Work};

#[cfg(any(test, target_arch = "wasm32"))]
use crate::link::Link;
use crate::{
    change::{Change, Losses},
    host::{Contents, Download, Event, Host},
    lessons::Course,
    model::{
        session::Session,
        socket::{Origin, Socket},
        workshop::Way,
    },
    notice::Notice,
    pages::{Page, Workspace},
    tabs::Tab,
    words::sentence,
};

/// All that the user has open.
pub(crate) struct Documents {
    /// The user's own machine, which waits while a lesson runs.
    pub(crate) own: Workspace,
    pub(crate) course: Option<Course>,
    pub(crate) host: Host,
    pub(crate) notice: Option<Notice>,
    /// A change that waits for the user to agree to what it would lose.
    pub(crate) pending: Option<Change>,
    /// Set once the user has agreed to close the window.
    closing: bool,
}

impl Documents {
    pub(crate) fn new(session: Session) -> Self {
        let (course, host, notice, pending, closing) = Default::default();
        let mut documents =
            Self { own: Workspace::new(session), course, host, notice, pending, closing };
        documents.own.open_work();
        documents.announce_image();
        documents
    }

    /// The workspace on view.
    pub(crate) fn workspace(&mut self) -> &mut Workspace {
        self.course.as_mut().map_or(&mut self.own, |course| &mut course.workspace)
    }

    /// Handles the files and links that have arrived. A file that has changed on disk waits for any
    /// lesson or dialog to end.
    pub(crate) fn poll_host(&mut self, ui: &Ui, has_dialog: bool) {
        let (ctx, waits) =
            (ui.ctx(), self.course.is_some() || self.pending.is_some() || has_dialog);
        for event in self.host.poll(ui, self.own.session.socket().file(), waits) {
            self.handle(ctx, event);
            ctx.request_repaint();
        }
    }

    pub(crate) fn handle(&mut self, ctx: &Context, event: Event) {
        match event {
            Event::Opened(file) => {
                self.propose(ctx, Change::Load(Box::new(Socket::new(Origin::File(file)))))
            }
            Event::Board(board, file) => {
                let socket = file.map(|file| Box::new(Socket::new(Origin::File(file))));
                self.propose(ctx, Change::Board(board, socket));
            }
            Event::Failed(message) => {
                self.notice = Some(Notice::error(format!("{message}. Nothing has changed.")))
            }
            #[cfg(not(target_arch = "wasm32"))]
            Event::Saved { name, contents } => {
                let mut how = String::new();
                let workspace = self.workspace_to_save();
                match contents {
                    Contents::Image(format) => {
                        how = format!(" as {}", format.name());
                        workspace.session.edit(Socket::mark_saved);
                    }
                    Contents::Work(way) => workspace.make.workshop.piece_mut(way).mark_saved(),
                    Contents::Other => {}
                }
                self.notice = Some(Notice::news(format!("Saved {name}{how}.")));
                match self.pending.take() {
                    Some(change) if !self.losses(&change).has_unsaved() => self.apply(ctx, change),
                    other => self.pending = other,
                }
            }
            #[cfg(not(target_arch = "wasm32"))]
            Event::Changed(Err(message)) => {
                let text = format!(
                    "The file changed, but cannot be read. {message}. The last good image stays in the socket."
                );
                self.notice = Some(Notice::error(text));
            }
            #[cfg(not(target_arch = "wasm32"))]
            Event::Changed(Ok(file)) => {
                self.notice.take_if(|notice| notice.is_error());
                let mut socket = Socket::new(Origin::File(file));
                socket.move_to(&self.own.session.board());
                let old = self.own.session.socket();
                if !old.was(&socket) || old.work() != socket.work() {
                    self.propose(ctx, Change::Reload(Box::new(socket)));
                }
            }
            Event::News(text) => self.notice = Some(Notice::news(text)),
            #[cfg(any(test, target_arch = "wasm32"))]
            Event::Link(fragment) => match fragment.parse().and_then(|link: Link| link.open()) {
                Ok(linked) => self.propose(ctx, Change::FollowLink(linked)),
                Err(cause) => {
                    let text = format!("This link does not hold a game: {cause}.");
                    self.notice = Some(Notice::error(text));
                }
            },
        }
    }

    /// In a lesson this changes the lesson's own copy, like every other control.
    pub(crate) fn use_built_in(&mut self, ctx: &Context, strategy: Strategy) {
        match &mut self.course {
            Some(course) => course.workspace.session.load(Socket::built_in(strategy).scratch()),
            None => self.propose(ctx, Change::Load(Box::new(Socket::built_in(strategy)))),
        }
    }

    /// Puts the Make page's table in the socket.
    pub(crate) fn burn(&mut self, ctx: &Context) {
        let socket = Socket::made(self.workspace().make.workshop.current());
        match &mut self.course {
            Some(course) => course.workspace.session.burn(socket.scratch()),
            None => self.propose(ctx, Change::Burn(Box::new(socket))),
        }
    }

    pub(crate) fn replace_work(&mut self, ctx: &Context, work: Work) {
        self.propose(ctx, Change::Replace(work));
    }

    /// `None` leaves the lessons.
    pub(crate) fn go_to_step(&mut self, ctx: &Context, step: Option<Course>) {
        self.propose(ctx, Change::Step(step.map(Box::new)));
    }

    pub(crate) fn reread(&mut self, ctx: &Context, bank: Option<usize>) {
        if let Some(file) = self.own.session.socket().file() {
            self.handle(ctx, file.reread(bank).map_or_else(Event::Failed, Event::Opened));
        }
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn copy_link(&mut self) {
        match self.course.as_ref().map_or_else(|| Link::of(&self.own), |it| Ok(Link::of_lesson(it)))
        {
            Ok(link) => crate::host::web::copy_link(&link.to_string()),
            Err(reason) => self.notice = Some(Notice::error(reason.to_owned())),
        }
    }

    pub(crate) fn guard_closing(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested())
            && !self.closing
            && self.losses(&Change::Close).has_unsaved()
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.propose(ctx, Change::Close);
        }
    }

    pub(crate) fn losses(&self, change: &Change) -> Losses {
        Losses::of(change, &self.own, self.course.as_ref())
    }

    /// Makes the change, after asking if anything would be lost.
    fn propose(&mut self, ctx: &Context, change: Change) {
        if self.losses(&change) == Losses::default() {
            self.apply(ctx, change);
        } else {
            self.pending = Some(change);
        }
    }

    pub(crate) fn apply(&mut self, ctx: &Context, change: Change) {
        self.notice = None;
        self.own.make.workshop.piece_mut(Way::Rules).leave_link();
        self.course.take_if(|_| !matches!(change, Change::Replace(_)));
        match change {
            Change::Load(socket) => {
                self.own.session.load(*socket);
                self.own.open_work();
                self.announce_image();
            }
            Change::Board(board, socket) => {
                let session = &mut self.own.session;
                let mut hardware = machine::Setup::new(session.socket().chip().clone());
                hardware.set_rig(board);
                if socket.is_none()
                    && let Some(file) = session.socket().file()
                {
                    let text = format!("The socket still holds {}.", file.name);
                    self.notice = Some(Notice::news(text));
                }
                let has_image = socket.map(|socket| session.load(*socket)).is_some();
                session.set_hardware(&hardware);
                if !self.own.page.is_playable() && self.own.page != Page::Make {
                    self.own.page = Page::Machine;
                }
                if has_image {
                    self.own.open_work();
                }
                self.announce_image();
            }
            #[cfg(not(target_arch = "wasm32"))]
            Change::Reload(socket) => {
                self.notice = Some(Notice::news(format!(
                    "{} changed on disk, and has been reloaded.",
                    socket.name()
                )));
                socket.work().into_iter().for_each(|work| self.own.make.open(work.clone()));
                self.own.session.reload(*socket);
            }
            #[cfg(any(test, target_arch = "wasm32"))]
            Change::FollowLink(linked) => self.course = linked.show(&mut self.own),
            Change::Burn(socket) => self.own.session.burn(*socket),
            Change::Replace(work) => self.workspace().start_again(work),
            Change::Step(step) => self.course = step.map(|it| *it),
            Change::Close => {
                self.closing = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// The one on view, unless the user is being asked about their own edits.
    fn workspace_to_save(&mut self) -> &mut Workspace {
        let is_own = self.pending.as_ref().is_some_and(|it| self.losses(it).lesson_work.is_empty());
        if is_own { &mut self.own } else { self.workspace() }
    }

    /// Whoever opens a dump or a board wants its verdict, and to hear of anything odd about it.
    fn announce_image(&mut self) {
        let (board, socket) = (self.own.session.board(), self.own.session.socket());
        let (name, fit, mut news) = (socket.name(), socket.fit(), Vec::new());
        if let Some(file) = socket.file() {
            let notes = file.dump.warnings().filter(|note| fit.notes.contains(note)).map(sentence);
            let warnings: Vec<_> = notes.chain(fit.warnings.iter().map(sentence)).collect();
            news.extend((!warnings.is_empty()).then(|| format!("{name}: {}", warnings.join(" "))));
        } else if let Some(reason) = socket.misfit() {
            let board = board.full_name();
            news.push(format!(
                "{board} cannot play from {name}: {reason}. Open or drop its own dump."
            ));
        } else if board.is_built_in() {
            return;
        } else if !socket.has_our_map() {
            news.push(format!("The {name} table has been laid out for this board's wiring. To burn it, save it from the File menu."));
        }
        if !news.is_empty() {
            self.notice = Some(Notice::news(news.join(" ")));
        }
        (self.own.tabs.open, self.own.needs_bench) = (Tab::Verdict, true);
        let is_dump = self.own.session.socket().work().is_none();
        if self.own.page == Page::Ultimate
            || self.own.page == Page::Make && is_dump && self.own.session.socket().file().is_some()
        {
            self.own.page = Page::Machine;
        }
    }

    pub(crate) fn save_image(&mut self, format: Format) {
        let session = &self.workspace_to_save().session;
        let (socket, board) = (session.socket(), session.board());
        // CSV holds the table itself, and bytes that the user has edited are theirs to keep.
        if let Some(reason) =
            socket.misfit().filter(|_| format != Format::Csv && !socket.can_undo())
        {
            let (name, board) = (socket.name(), board.full_name());
            let text = format!("There is no image of {name} for {board} to save: {reason}.");
            self.notice = Some(Notice::error(text));
            return;
        }
        let name =
            if socket.file().is_some() { socket.name() } else { socket.name().replace(' ', "-") };
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
        // Another name keeps the dump that was read from a chip, and any other banks in its file.
        let suffix = match socket.file() {
            _ if socket.can_undo() && !stem.ends_with("-edited") => "-edited",
            Some(file) if file.dump.format() == format && !socket.can_undo() => "-copy",
            _ => "",
        };
        let (name, bytes) =
            (format!("{stem}{suffix}.{}", format.extension()), socket.content(format));
        let spared = socket.larger_file().map(|file| file.source.clone());
        self.host.save(Download { name, bytes, contents: Contents::Image(format), spared });
    }

    pub(crate) fn save_work(&mut self, way: Way) {
        let bytes =
            write_work(self.workspace_to_save().make.workshop.piece(way).work()).into_bytes();
        self.host.save(Download {
            name: way.file_name(),
            bytes,
            contents: Contents::Work(way),
            spared: None,
        });
    }

    pub(crate) fn save_waveform(&mut self) {
        let mut bytes = Vec::new();
        match self.workspace().session.record().write_vcd(&mut bytes) {
            Ok(()) => self.save_other("noughts.vcd".to_owned(), bytes),
            Err(error) => self.notice = Some(Notice::error(sentence(error))),
        }
    }

    pub(crate) fn save_other(&mut self, name: String, bytes: Vec<u8>) {
        self.host.save(Download { name, bytes, contents: Contents::Other, spared: None });
    }
}
