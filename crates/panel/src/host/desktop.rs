//! Opening, saving and watching files.

use std::{
    fs, io,
    path::{Path, PathBuf},
    pin::Pin,
    sync::Arc,
    task::{self, Poll, Wake, Waker},
};

use egui::{Context, Id, Modal, RichText, Ui};
use itertools::Itertools;
use rom::format::Format;

use super::{keeper::Store, watcher::Watcher};
use crate::{
    look::{
        controls::{aside, dialog_frame, field, modal, primary},
        entry::select_all,
        theme::Palette,
    },
    model::{
        Model, Notice,
        file::File,
        marks::MAX_HAND_INS,
        message::{Download, Message},
        settings::Settings,
        tray::too_many,
    },
    outbox::Outbox,
};

const OPEN: &str = "Open a dump, a table or a board file";

#[derive(Default)]
pub(crate) struct Host {
    /// The desktop's own file chooser, with our window as its parent. Without one, paths are typed.
    pub(crate) chooser: Option<rfd::AsyncFileDialog>,
    request: Option<Request>,
    watchers: Vec<Watcher>,
}

type Chosen = Pin<Box<dyn Future<Output = Option<Vec<rfd::FileHandle>>>>>;

/// A request for a path, to save to if there is a download, or else to open.
struct Request {
    download: Option<Download>,
    /// The file chooser, while it is open. The window goes on drawing meanwhile.
    chosen: Option<Chosen>,
    typed: String,
    wants_focus: bool,
    error: Option<String>,
}

/// Asks for a frame when the chooser has closed.
struct Repaint(Context);

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}

impl Host {
    pub(crate) fn choose(&mut self, download: Option<Download>, settings: &Settings) {
        let typed = download.as_ref().map(|download| download.name.clone()).unwrap_or_default();
        let open = |chooser: rfd::AsyncFileDialog| -> Chosen {
            if download.is_none() {
                return Box::pin(chooser.set_title(OPEN).pick_files());
            }
            let file = chooser.set_file_name(&typed).save_file();
            Box::pin(async { Some(vec![file.await?]) })
        };
        let chosen = self.chooser.clone().filter(|_| !settings.types_paths).map(open);
        self.request = Some(Request { download, chosen, typed, wants_focus: true, error: None });
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.request.is_some()
    }

    /// Sends word of what has happened. Returns whether the store is known to have changed, which a
    /// desktop never says.
    pub(crate) fn poll(&mut self, ui: &Ui, model: &Model) -> bool {
        let ctx = ui.ctx();
        let dropped = ctx.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            finish(ctx, dropped.iter().map(|file| file.path().to_owned()).collect(), None);
        }
        if self.request.take_if(|request| request.show(ui)).is_some() {
            ctx.request_repaint();
        }
        let paths = model.watched();
        if !self.watchers.iter().map(|watcher| &watcher.path).eq(&paths) {
            self.watchers = paths.iter().map(|path| Watcher::new(path, ctx)).collect();
        }
        // A file that has changed waits for any lesson or dialog to end.
        if model.shows_own() && model.dialog.is_none() && !self.is_asking() {
            for watcher in self.watchers.iter().filter(|watcher| watcher.take_change()) {
                ctx.send(Message::Reread(watcher.path.clone()));
            }
        }
        false
    }
}

impl Request {
    /// Blocks the page, so that what is saved is what is on view. Returns whether it is over.
    fn show(&mut self, ui: &Ui) -> bool {
        let Some(chosen) = &mut self.chosen else { return self.show_prompt(ui) };
        let waker = Waker::from(Arc::new(Repaint(ui.ctx().clone())));
        if let Poll::Ready(files) = chosen.as_mut().poll(&mut task::Context::from_waker(&waker)) {
            if let Some(files) = files {
                let paths = files.iter().map(|file| file.path().to_owned()).collect();
                finish(ui.ctx(), paths, self.download.as_ref());
            } else if cfg!(target_os = "linux") {
                // A desktop that has no chooser gives the same answer as Cancel.
                let hint =
                    "No file was chosen. If no chooser appeared, tick Type paths in the File menu.";
                ui.ctx().send(Message::Tell(Some(Notice::news(hint.to_owned()))));
            }
            return true;
        }
        Modal::new(Id::unique("choosing")).frame(dialog_frame(ui)).show(ui.ctx(), |ui| {
            ui.label("Waiting for the file chooser.");
            if ui.button("Type the path instead").clicked() {
                self.chosen = None;
                ui.ctx().request_repaint();
            }
        });
        false
    }

    fn show_prompt(&mut self, ui: &Ui) -> bool {
        let (ctx, palette, is_saving) = (ui.ctx(), Palette::of(ui.ctx()), self.download.is_some());
        let (mut confirmed, mut cancelled) = (false, false);
        let modal = modal(ui, Id::unique("path prompt"), 456.0, |ui| {
            ui.heading(if is_saving { "Save as" } else { OPEN });
            aside(
                ui,
                if is_saving {
                    "Type the path."
                } else {
                    "Type the path of a file, or of a folder of files."
                },
            );
            let width = ui.available_width() - 16.0;
            let (response, entered) = field(ui, "Path", "", &mut self.typed, width);
            self.error.take_if(|_| response.changed());
            if std::mem::take(&mut self.wants_focus) {
                response.request_focus();
                if self.error.is_none() {
                    select_all(&response);
                }
            }
            if let Some(error) = &self.error {
                let text = RichText::new(error).color(palette.bad);
                egui::ScrollArea::vertical().max_height(150.0).show(ui, |ui| ui.label(text));
            }
            let replaces = is_saving && self.path().is_file();
            let mut verb = if is_saving { "Save" } else { "Open" };
            if replaces {
                verb = "Replace";
                ui.colored_label(palette.lamp, "There is already a file of that name.");
            }
            ui.horizontal(|ui| {
                confirmed = ui.add(primary(ui, verb)).clicked() || entered && !replaces;
                cancelled = ui.button("Cancel").clicked();
            });
        });
        if !confirmed || self.typed.is_empty() {
            return cancelled || modal.should_close();
        }
        self.error = transfer(ctx, vec![self.path()], self.download.as_ref()).err();
        self.wants_focus = true;
        ctx.request_repaint();
        self.error.is_none()
    }

    /// The typed path, with `~` as a shell would read it.
    fn path(&self) -> PathBuf {
        let in_home =
            self.typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        in_home.unwrap_or_else(|| self.typed.clone().into())
    }
}

fn finish(ctx: &Context, paths: Vec<PathBuf>, download: Option<&Download>) {
    if let Err(cause) = transfer(ctx, paths, download) {
        ctx.send(Message::Tell(Some(Notice::failure(&cause))));
    }
}

/// The path itself or, if it is a folder's, the files that are not hidden, to a depth of so many
/// folders. A school's system may give each pupil a folder within the class's.
fn files_at(path: &Path, depth: u8) -> Result<Vec<PathBuf>, String> {
    let Ok(entries) = path.read_dir() else { return Ok(vec![path.to_owned()]) };
    let deep = || format!("{} is too many folders down: open it by itself", path.display());
    let depth = depth.checked_sub(1).ok_or_else(deep)?;
    let shown = entries.flatten().filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
    let paths = shown.map(|entry| entry.path()).sorted();
    paths.map(|path| files_at(&path, depth)).flatten_ok().collect()
}

/// Saves the download to the first path or, with none, opens them all.
fn transfer(ctx: &Context, paths: Vec<PathBuf>, download: Option<&Download>) -> Result<(), String> {
    let (Some(Download { bytes, format, spared, .. }), Some(path)) = (download, paths.first())
    else {
        let paths: Vec<_> =
            paths.iter().map(|path| files_at(path, 2)).flatten_ok().try_collect()?;
        if paths.is_empty() {
            return Err("the folder holds no files".to_owned());
        } else if paths.len() > MAX_HAND_INS {
            return Err(too_many(paths.len()));
        }
        let files = paths.iter().map(|path| File::read(path)).try_collect()?;
        ctx.send(Message::Open(files));
        return Ok(());
    };
    if let Some(format) = *format {
        check_name(path, format)?;
    }
    if spared.as_ref().is_some_and(|spared| same_file::is_same_file(spared, path).unwrap_or(false))
    {
        return Err(format!(
            "{} holds more than this board's memory, and the rest would be lost. Choose another name",
            path.display()
        ));
    }
    rom::file::write_whole(path, bytes).map_err(|error| error.to_string())?;
    let how = format.map(|format| format!(" as {}", format.name())).unwrap_or_default();
    ctx.send(Message::Tell(Some(Notice::news(format!("Saved {}{how}.", path.display())))));
    Ok(())
}

/// Refuses a name whose extension is that of another format. A device programmer would go by it.
fn check_name(path: &Path, format: Format) -> Result<(), String> {
    match path.extension().and_then(|extension| Format::from_extension(extension.to_str()?)) {
        // Logisim's and Verilog's files are often called .hex.
        Some(Format::IntelHex) if matches!(format, Format::Logisim | Format::Memh) => Ok(()),
        Some(named) if named != format => Err(format!(
            "{} would hold {}, and not {}. End its name in .{}",
            path.display(),
            format.name(),
            named.name(),
            format.extension()
        )),
        _ => Ok(()),
    }
}

/// A store with a file for each key. `None` means that the user has no home folder.
pub(crate) struct Folder(pub(crate) Option<PathBuf>);

impl Folder {
    fn path(&self, key: &str) -> Result<PathBuf, String> {
        let folder = self.0.as_ref().ok_or("there is no home folder to keep it in")?;
        Ok(folder.join(format!("{key}.json")))
    }
}

impl Store for Folder {
    fn get(&self, key: &str) -> Result<Option<String>, String> {
        let path = self.path(key)?;
        match fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => {
                read.map(Some).map_err(|error| format!("cannot read {}: {error}", path.display()))
            }
        }
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let path = self.path(key)?;
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| error.to_string())?;
        rom::file::write_whole(&path, text).map_err(|error| error.to_string())
    }
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use super::*;

    #[test]
    fn a_chooser_that_gives_nothing_brings_the_hint_to_type_paths() {
        let (mut host, ctx) = (Host::default(), Context::default());
        host.choose(None, &Settings::default());
        host.request.as_mut().unwrap().chosen = Some(Box::pin(async { None }));
        ctx.run_ui(Default::default(), |ui| _ = host.poll(ui, &Model::default()))
            .drop_without_applying_deltas();
        let messages = crate::outbox::take_messages(&ctx);
        assert!(!host.is_asking());
        assert!(
            matches!(&messages[..], [Message::Tell(Some(it))] if it.text.contains("Type paths"))
        );
    }
}
