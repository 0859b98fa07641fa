//! The edge of the panel: files and dialogs on the desktop, or the page around it in a browser.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod tray;
#[cfg(not(target_arch = "wasm32"))]
mod watcher;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::Host;
#[cfg(target_arch = "wasm32")]
pub(crate) use web::Host;

use rom::format::Format;

use crate::model::{socket::File, workshop::Way};

pub(crate) const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// Something to be saved.
pub(crate) struct Download {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    #[cfg_attr(
        target_arch = "wasm32",
        expect(dead_code, reason = "a browser never says that it was written")
    )]
    pub(crate) contents: Contents,
    /// A file that holds more than these bytes, and so must not be replaced by them.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser replaces no file"))]
    pub(crate) spared: Option<crate::model::source::Source>,
}

/// What a file holds, which is no longer unsaved once the file is known to be written.
#[derive(Clone, Copy)]
#[cfg_attr(
    target_arch = "wasm32",
    expect(dead_code, reason = "a browser never says that it was written")
)]
pub(crate) enum Contents {
    Image(Format),
    Work(Way),
    Other,
}

/// What the outside world has to report.
pub(crate) enum Event {
    Opened(File),
    /// A board file has been read, and any dump that came with it.
    Board(machine::Rig, Option<File>),
    /// A file could not be opened or saved, for this reason.
    Failed(String),
    #[cfg(not(target_arch = "wasm32"))]
    Saved {
        name: String,
        contents: Contents,
    },
    /// The file in the socket has changed on disk. It holds the new content, or why there is none.
    #[cfg(not(target_arch = "wasm32"))]
    Changed(Result<File, String>),
    /// Something to tell the user.
    News(String),
    /// The fragment of the page's address has been set.
    #[cfg(any(test, target_arch = "wasm32"))]
    Link(String),
}
