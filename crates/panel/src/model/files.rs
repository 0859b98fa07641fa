//! Opening files, and saving them.

use rom::format::{Dump, Format, write_signed};
use schematic::Sheet;

use super::{
    Model, Notice,
    message::{Document, Download, Hardware},
    place::{Page, Tab},
    session::Session,
    socket::{Rom, Socket},
    tray::Opened,
    workspace::Workspace,
};
use crate::words::sentence;

impl Model {
    /// Whoever opens a dump or a board wants its verdict, and to hear of anything odd about it.
    pub(crate) fn open(&mut self, Opened { board, image, advice }: Opened) {
        let mut news: Vec<_> = advice.into_iter().collect();
        if board.is_some() || image.is_some() {
            self.go_to_step(None);
            let (has_image, session) = (image.is_some(), &mut self.own.session);
            news.extend(board.and_then(|board| session.open_board(board)));
            if has_image {
                session.own_image = image;
                session.change(Hardware::SetRom(Rom::Own));
                // Save must not put one pupil's name on another's work.
                let author = session.socket().dump.as_ref().and_then(Dump::author);
                self.name.take_if(|name| author.is_some_and(|author| author != name));
                self.own.open_work();
            } else if session.rom == Rom::Own {
                news.push(format!("The ROM is still {}.", session.socket().name));
            }
            news.extend(self.socket_news());
            let Workspace { session, place, .. } = &mut self.own;
            (place.tab, place.needs_bench) = (Tab::Verdict, true);
            place.page = match place.page {
                _ if has_image && session.socket().work.is_some() => Page::Make,
                Page::Make if !has_image => Page::Make,
                Page::Charts | Page::Map if has_image => place.page,
                Page::Schematic => Page::Schematic,
                _ => Page::Machine,
            };
        }
        self.notice = (!news.is_empty()).then(|| Notice::news(news.join(" ")));
    }

    /// What the user should hear about the image that has just gone into the socket.
    pub(super) fn socket_news(&self) -> Option<String> {
        let session = &self.workspace().session;
        let (socket, name) = (session.socket(), &session.socket().name);
        if let Some(dump) = &socket.dump {
            let notes =
                dump.warnings().filter(|note| socket.fit.notes.contains(note)).map(sentence);
            let warnings: Vec<_> = notes.chain(socket.fit.warnings.iter().map(sentence)).collect();
            (!warnings.is_empty()).then(|| format!("{name}: {}", warnings.join(" ")))
        } else if let Some(reason) = &socket.misfit {
            let board = session.board().full_name();
            let cure = if session.report().defects.lasting().next().is_some() {
                "See Verdict"
            } else {
                "Open or drop its own dump"
            };
            Some(format!("{board} cannot play from {name}: {reason}. {cure}."))
        } else if name == Socket::FITTED {
            Some("The classic table does not fit this wiring, so one that is as good has been fitted to it.".to_owned())
        } else {
            let published =
                rom::Image::from(socket.table.as_ref()?).repeated_to(socket.image.size());
            (socket.image != published).then(|| {
                format!("The {name} table has been laid out for this board's wiring. To burn it, save it from the File menu.")
            })
        }
    }

    /// The file that holds a document, or the reason why there is none.
    pub(super) fn download(&self, document: Document) -> Result<Download, String> {
        let Workspace { session, workshop, .. } = self.workspace();
        let (name, bytes, format) = match document {
            Document::Image(format) => return session.download(format),
            Document::Work(method) => {
                let (author, format) = (self.name.as_deref().unwrap_or_default(), method.format());
                let words = author.split(|c: char| !c.is_alphanumeric());
                let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
                let whose = if words.is_empty() { "my".to_owned() } else { words.join("-") };
                let name = format!("{whose}-{}.{}", method.noun(), format.extension());
                (name, write_signed(workshop.table(method).work(), author).into(), Some(format))
            }
            Document::Schematic => ("schematic.svg".into(), session.sheet().svg().into(), None),
            Document::Waveform => {
                let mut bytes = Vec::new();
                session.record().write_vcd(&mut bytes).map_err(sentence)?;
                ("noughts.vcd".into(), bytes, None)
            }
            Document::Text(name, text) => (name, text.into(), None),
        };
        Ok(Download { name, bytes, format, spared: None })
    }
}

impl Session {
    /// The schematic of the board on view.
    pub(crate) fn sheet(&self) -> Sheet {
        let setup = self.setup();
        let mut listing = setup.rig.board().listing(setup.encoding == rom::Encoding::OneHot);
        if let Some((_, frequency)) = &mut listing.clock {
            *frequency = setup.clock;
        }
        Sheet::of(listing)
    }

    /// Why the image cannot be saved in a format.
    pub(crate) fn refuses_to_save(&self, format: Format) -> Option<String> {
        let socket = self.socket();
        let reason = socket.misfit.as_ref().filter(|_| socket.bare_table(format).is_none())?;
        Some(format!(
            "There is no image of {} for {} to save: {reason}.",
            socket.name,
            self.board().full_name()
        ))
    }

    /// The name to suggest. It is never the open file's own, which may be all that is left of a chip.
    pub(crate) fn file_name(&self, format: Format) -> String {
        let socket = self.socket();
        let file = self.own_image().map(|image| &image.kept.file).filter(|_| socket.dump.is_some());
        let stem = file.map_or(socket.name.replace(' ', "-"), |file| file.stem().to_owned());
        let suffix = match &socket.dump {
            _ if socket.edits > 0 && !stem.ends_with("-edited") => "-edited",
            Some(dump) if dump.format() == format && socket.edits == 0 => "-copy",
            _ => "",
        };
        format!("{stem}{suffix}.{}", format.extension())
    }

    fn download(&self, format: Format) -> Result<Download, String> {
        if let Some(reason) = self.refuses_to_save(format) {
            return Err(reason);
        }
        let socket = self.socket();
        let is_cut = socket.work.is_none()
            && socket.dump.as_ref().is_some_and(|dump| dump.chip().size() > socket.image.size());
        let spared =
            self.own_image().filter(|_| is_cut).and_then(|image| image.kept.file.path.clone());
        let (name, bytes) = (self.file_name(format), socket.content(format));
        Ok(Download { name, bytes, format: Some(format), spared })
    }
}
