//! The edge of the panel: files and dialogs on the desktop, or the page around it in a browser.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod watcher;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod window;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::Host;
#[cfg(target_arch = "wasm32")]
pub(crate) use web::Host;
#[cfg(target_arch = "wasm32")]
pub use web::start;

use crate::model::socket::File;

/// Something to be saved.
pub(crate) struct Download {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    /// Whether it is the image, whose edits are then no longer unsaved.
    pub(crate) is_image: bool,
}

/// What the outside world has to report.
pub(crate) enum Event {
    Opened(File),
    Saved {
        name: String,
        is_image: bool,
    },
    Failed(String),
    /// The file in the socket has changed on disk. It holds the new content, or why there is none.
    #[cfg(not(target_arch = "wasm32"))]
    Changed(Result<File, String>),
    /// The fragment of the page's address has been set.
    #[cfg(target_arch = "wasm32")]
    Link(String),
}
