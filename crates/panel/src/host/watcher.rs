//! Noticing that a file has changed, without waking the window until it has.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, SystemTime},
};

const INTERVAL: Duration = Duration::from_millis(250);

/// Its thread ends when it is dropped.
pub(super) struct Watcher {
    pub(super) path: PathBuf,
    changed: Arc<AtomicBool>,
}

fn stamp(path: &Path) -> Option<(Option<SystemTime>, u64)> {
    // Reading a pipe again would block the window.
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok(), metadata.len()))
}

impl Watcher {
    pub(super) fn new(path: &Path, ctx: &egui::Context) -> Self {
        // It may have changed while it was not watched, as between two runs.
        let changed = Arc::new(AtomicBool::new(stamp(path).is_some()));
        let (flag, watched, ctx) = (Arc::downgrade(&changed), path.to_owned(), ctx.clone());
        let mut reported = stamp(path);
        thread::spawn(move || {
            let mut last = reported;
            loop {
                thread::sleep(INTERVAL);
                let (Some(flag), now) = (flag.upgrade(), stamp(&watched)) else { return };
                // A programmer writes a dump bit by bit, so wait until it has stopped changing.
                if std::mem::replace(&mut last, now) == now && now != reported {
                    reported = now;
                    flag.store(true, Ordering::Relaxed);
                    ctx.request_repaint();
                }
            }
        });
        Self { path: path.to_owned(), changed }
    }

    pub(super) fn take_change(&self) -> bool {
        self.changed.swap(false, Ordering::Relaxed)
    }
}
