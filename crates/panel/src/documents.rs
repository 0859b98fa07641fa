//! Opening, reloading and saving images, without ever losing an edit unasked.

use egui::{Context, ViewportCommand};
use rom::{Strategy, format::Format};

use crate::{
    app::App,
    dialogs::{Dialog, Notice},
    host::{Download, Event},
    look::canvas::sentence,
    model::socket::{Origin, Socket},
    pages::Page,
    tabs::Tab,
};

/// Something that would discard the edits to the user's image.
pub(crate) enum Change {
    Load(Box<Socket>),
    #[cfg(not(target_arch = "wasm32"))]
    Reload(Box<Socket>),
    #[cfg(target_arch = "wasm32")]
    FollowLink(Box<crate::model::session::Session>),
    Close,
}

impl App {
    pub(crate) fn hear_host(&mut self, ctx: &Context) {
        let held = self.course.is_some() || self.dialog.is_some();
        for event in self.host.poll(ctx, self.own.session.socket().file(), held) {
            match event {
                Event::Opened(file) => {
                    self.propose(ctx, Change::Load(Box::new(Socket::new(Origin::File(file)))))
                }
                Event::Failed(message) => {
                    self.notice = Some(Notice::error(format!("{message}. Nothing has changed.")))
                }
                Event::Saved { name, is_image } => {
                    self.notice = Some(Notice::news(format!("Saved {name}.")));
                    if is_image {
                        self.workspace().session.edit(Socket::mark_saved);
                        if let Some(Dialog::Unsaved(change)) = self.dialog.take() {
                            self.apply(ctx, change);
                        }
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
                    if !self.own.session.socket().was(file.dump.image()) {
                        self.propose(
                            ctx,
                            Change::Reload(Box::new(Socket::new(Origin::File(file)))),
                        );
                    }
                }

                #[cfg(target_arch = "wasm32")]
                Event::Link(fragment) => {
                    match fragment.parse().and_then(|link: crate::model::link::Link| link.open()) {
                        Ok(session) => self.propose(ctx, Change::FollowLink(Box::new(session))),
                        Err(cause) => {
                            self.notice = Some(Notice::error(format!(
                                "This link does not hold a game: {cause}."
                            )))
                        }
                    }
                }
            }
            ctx.request_repaint();
        }
    }

    pub(crate) fn use_built_in(&mut self, ctx: &Context, strategy: Strategy) {
        self.propose(ctx, Change::Load(Box::new(Socket::built_in(strategy))));
    }

    pub(crate) fn guard_closing(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested())
            && !self.closing
            && self.own.session.socket().unsaved() > 0
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.propose(ctx, Change::Close);
        }
    }

    /// Makes the change, after asking if it would lose edits. Either way it ends any lesson.
    fn propose(&mut self, ctx: &Context, change: Change) {
        self.course = None;
        if self.own.session.socket().unsaved() > 0 {
            self.dialog = Some(Dialog::Unsaved(change));
        } else {
            self.apply(ctx, change);
        }
    }

    pub(crate) fn apply(&mut self, ctx: &Context, change: Change) {
        self.notice.take_if(|notice| notice.is_error());
        match change {
            Change::Load(socket) => {
                self.own.session.load(*socket);
                self.announce_image();
            }
            #[cfg(not(target_arch = "wasm32"))]
            Change::Reload(socket) => {
                self.notice = Some(Notice::news(format!(
                    "{} changed on disk, and has been reloaded.",
                    socket.name()
                )));
                self.own.session.reload(*socket);
            }
            #[cfg(target_arch = "wasm32")]
            Change::FollowLink(session) => self.own = crate::pages::Workspace::new(*session),
            Change::Close => {
                self.closing = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Whoever opens a dump wants its verdict, and to hear of anything odd about the file.
    pub(crate) fn announce_image(&mut self) {
        let Some(file) = self.own.session.socket().file() else { return };
        let warnings: Vec<_> = file.dump.warnings().map(sentence).collect();
        if !warnings.is_empty() {
            self.notice = Some(Notice::news(format!("{}: {}", file.name, warnings.join(" "))));
        }
        self.own.tabs.open = Tab::Verdict;
        if self.own.page == Page::Ultimate {
            self.own.page = Page::Machine;
        }
    }

    pub(crate) fn save_image(&mut self, format: Format) {
        let socket = self.workspace().session.socket();
        let name = socket.name();
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
        // Another name keeps the dump that was read from a chip, and any other banks in its file.
        let suffix = match socket.file() {
            _ if socket.can_undo() && !stem.ends_with("-edited") => "-edited",
            Some(file) if file.dump.format() == format && !socket.can_undo() => "-copy",
            _ => "",
        };
        let (name, bytes) =
            (format!("{stem}{suffix}.{}", format.extension()), format.write(socket.image()));
        self.host.save(Download { name, bytes, is_image: true });
    }

    pub(crate) fn save_waveform(&mut self) {
        let mut bytes = Vec::new();
        match self.workspace().session.record().write_vcd(&mut bytes) {
            Ok(()) => self.save_other("noughts.vcd".to_owned(), bytes),
            Err(error) => self.notice = Some(Notice::error(sentence(error))),
        }
    }

    pub(crate) fn save_other(&mut self, name: String, bytes: Vec<u8>) {
        self.host.save(Download { name, bytes, is_image: false });
    }
}
