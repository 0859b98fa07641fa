//! Opening, saving and watching files.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use egui::{Context, Id, Modal, RichText};
use rom::{Encoding, format::ReadOptions};

use super::{Download, Event, watcher::Watcher};
use crate::{
    look::{
        controls::{aside, field, primary},
        theme::Palette,
    },
    model::socket::File,
};

/// Nobody cancels a dialog this fast. It is how a desktop with no file chooser answers.
const NO_DIALOG: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(crate) struct Host {
    /// Whether to try the desktop's own file chooser before asking for a typed path.
    pub(crate) has_chooser: bool,
    events: Vec<Event>,
    watcher: Option<Watcher>,
    prompt: Option<Prompt>,
}

/// A request for a path, to save to if there is something to save, or else to open.
struct Prompt {
    typed: String,
    download: Option<Download>,
    is_new: bool,
}

pub(crate) fn read(
    path: &Path,
    options: ReadOptions,
    encoding: Option<Encoding>,
) -> Result<File, rom::file::Error> {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    Ok(File {
        name,
        path: Some(path.to_owned()),
        dump: rom::file::read(path, options)?,
        options,
        encoding,
    })
}

impl Host {
    pub(crate) fn pick(&mut self) {
        self.ask(None, || rfd::FileDialog::new().set_title("Open a ROM dump").pick_file());
    }

    pub(crate) fn save(&mut self, download: Download) {
        let dialog = rfd::FileDialog::new().set_file_name(&download.name);
        self.ask(Some(download), || dialog.save_file());
    }

    fn ask(&mut self, download: Option<Download>, chooser: impl FnOnce() -> Option<PathBuf>) {
        let asked = Instant::now();
        match self.has_chooser.then(chooser).flatten() {
            Some(path) => self.finish(&path, download),
            None if asked.elapsed() < NO_DIALOG => {
                let typed =
                    download.as_ref().map(|download| download.name.clone()).unwrap_or_default();
                self.prompt = Some(Prompt { typed, download, is_new: true });
            }
            None => {}
        }
    }

    fn finish(&mut self, path: &Path, download: Option<Download>) {
        let event = match download {
            Some(Download { bytes, is_image, .. }) => rom::file::write_whole(path, &bytes)
                .map(|()| Event::Saved { name: path.display().to_string(), is_image })
                .map_err(|error| error.to_string()),
            None => read(path, ReadOptions::default(), None)
                .map(Event::Opened)
                .map_err(|error| error.to_string()),
        };
        self.events.push(event.unwrap_or_else(Event::Failed));
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.prompt.is_some()
    }

    /// Collects what has happened. `file` is the one in the socket; it is left alone while `held`.
    pub(crate) fn poll(&mut self, ctx: &Context, file: Option<&File>, held: bool) -> Vec<Event> {
        match &ctx.input(|input| input.raw.dropped_files.clone())[..] {
            [] => {}
            [dropped] => self.finish(dropped.path(), None),
            _ => self.events.push(Event::Failed(
                "The socket takes one file at a time; `noughts verify` takes many".to_owned(),
            )),
        }
        self.show_prompt(ctx);
        let path = file.and_then(|file| file.path.as_deref());
        if self.watcher.as_ref().map(Watcher::path) != path {
            self.watcher = path.map(|path| Watcher::new(path, ctx));
        }
        if let (Some(watcher), Some(file)) = (&self.watcher, file)
            && !held
            && watcher.take_change()
        {
            let reread = read(watcher.path(), file.options, file.encoding);
            self.events.push(Event::Changed(reread.map_err(|error| error.to_string())));
        }
        std::mem::take(&mut self.events)
    }

    fn show_prompt(&mut self, ctx: &Context) {
        let Some(mut prompt) = self.prompt.take() else { return };
        let (mut confirmed, mut cancelled) = (false, false);
        let modal = Modal::new(Id::unique("path prompt")).frame(crate::dialogs::frame(ctx)).show(
            ctx,
            |ui| {
                let saving = prompt.download.is_some();
                ui.heading(if saving { "Save as" } else { "Open a ROM dump" });
                aside(ui, "This desktop offers no file chooser, so type the path.");
                let (response, entered) = field(ui, "Path", "", &mut prompt.typed, 440.0);
                if std::mem::take(&mut prompt.is_new) {
                    response.request_focus();
                }
                let replaces = saving && Path::new(&prompt.typed).is_file();
                if replaces {
                    ui.label(
                        RichText::new("There is already a file of that name.")
                            .color(Palette::of(ctx).lamp),
                    );
                }
                ui.horizontal(|ui| {
                    let verb = if replaces {
                        "Replace"
                    } else if saving {
                        "Save"
                    } else {
                        "Open"
                    };
                    confirmed = ui.add(primary(ui, verb)).clicked() || entered && !replaces;
                    cancelled = ui.button("Cancel").clicked();
                });
            },
        );
        if confirmed && !prompt.typed.is_empty() {
            self.finish(Path::new(&prompt.typed), prompt.download);
        } else if !cancelled && !modal.should_close() {
            self.prompt = Some(prompt);
        }
    }
}
