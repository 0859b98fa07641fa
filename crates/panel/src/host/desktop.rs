//! Opening, saving and watching files.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use egui::{Context, Id, Modal, RichText};

use super::{Download, Event, tray::Tray, watcher::Watcher};
use crate::{
    look::{
        controls::{aside, field, primary},
        theme::Palette,
    },
    model::{socket::File, source::Source},
};

const OPEN: &str = "Open a dump, a table or a board file";
/// Nobody cancels a dialog this fast. It is how a desktop with no file chooser answers.
const NO_DIALOG: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(crate) struct Host {
    /// Whether to try the desktop's own file chooser before asking for a typed path.
    pub(crate) has_chooser: bool,
    events: Vec<Event>,
    tray: Tray,
    watcher: Option<Watcher>,
    prompt: Option<Prompt>,
}

/// A request for a path, to save to if there is something to save, or else to open.
struct Prompt {
    typed: String,
    download: Option<Download>,
    wants_focus: bool,
    error: Option<String>,
}

impl Prompt {
    /// The typed path, with `~` as a shell would read it.
    fn path(&self) -> PathBuf {
        let in_home =
            self.typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        in_home.unwrap_or_else(|| self.typed.clone().into())
    }
}

impl Host {
    pub(crate) fn pick(&mut self) {
        self.ask(None, || rfd::FileDialog::new().set_title(OPEN).pick_files());
    }

    pub(crate) fn save(&mut self, download: Download) {
        let dialog = rfd::FileDialog::new().set_file_name(&download.name);
        self.ask(Some(download), || dialog.save_file().map(|path| vec![path]));
    }

    fn ask(&mut self, download: Option<Download>, chooser: impl FnOnce() -> Option<Vec<PathBuf>>) {
        let asked = Instant::now();
        match self.has_chooser.then(chooser).flatten() {
            Some(paths) => self.finish(paths, download.as_ref()),
            None if asked.elapsed() < NO_DIALOG => {
                let typed =
                    download.as_ref().map(|download| download.name.clone()).unwrap_or_default();
                self.prompt = Some(Prompt { typed, download, wants_focus: true, error: None });
            }
            None => {}
        }
    }

    fn finish(&mut self, paths: Vec<PathBuf>, download: Option<&Download>) {
        if let Err(cause) = self.transfer(paths, download) {
            self.events.push(Event::Failed(cause));
        }
    }

    /// Saves the download to the first path or, with none, opens them all.
    fn transfer(&mut self, paths: Vec<PathBuf>, download: Option<&Download>) -> Result<(), String> {
        if let (Some(Download { bytes, contents, .. }), Some(path)) = (download, paths.first()) {
            rom::file::write_whole(path, bytes).map_err(|error| error.to_string())?;
            self.events
                .push(Event::Saved { name: path.display().to_string(), contents: *contents });
        } else {
            self.events.extend(self.tray.open(paths.into_iter().map(Source::Path).collect())?);
        }
        Ok(())
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.prompt.is_some()
    }

    /// Collects what has happened. `file` is the one in the socket; it is left alone while `held`.
    pub(crate) fn poll(&mut self, ctx: &Context, file: Option<&File>, held: bool) -> Vec<Event> {
        let dropped = ctx.input(|input| input.raw.dropped_files.clone());
        self.finish(dropped.iter().map(|file| file.path().to_owned()).collect(), None);
        self.show_prompt(ctx);
        let path = file.and_then(|file| match &file.source {
            Source::Path(path) => Some(path.as_path()),
            Source::Content(..) => None,
        });
        if self.watcher.as_ref().map(Watcher::path) != path {
            self.watcher = path.map(|path| Watcher::new(path, ctx));
        }
        if let (Some(watcher), Some(file)) = (&self.watcher, file)
            && !held
            && watcher.take_change()
        {
            self.events.push(Event::Changed(file.reread(None)));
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
                ui.heading(if saving { "Save as" } else { OPEN });
                aside(ui, "This desktop offers no file chooser, so type the path.");
                let (response, entered) = field(ui, "Path", "", &mut prompt.typed, 440.0);
                if std::mem::take(&mut prompt.wants_focus) {
                    response.request_focus();
                }
                let replaces = saving && prompt.path().is_file();
                if let Some(error) = &prompt.error {
                    ui.set_max_width(456.0);
                    ui.label(RichText::new(error).color(Palette::of(ctx).bad));
                }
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
            if let Err(error) = self.transfer(vec![prompt.path()], prompt.download.as_ref()) {
                self.prompt = Some(Prompt { error: Some(error), wants_focus: true, ..prompt });
            }
            ctx.request_repaint();
        } else if !cancelled && !modal.should_close() {
            self.prompt = Some(prompt);
        }
    }
}
