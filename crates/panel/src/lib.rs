//! The window of the noughts emulator, for the desktop and the browser.
//!
//! It draws the state of a [`machine::Record`] and passes the user's actions on to it. Every value
//! on the bench is read from a simulated net.
//!
//! ```
//! let mut window = panel::Window::default();
//! let mut setup = window.setup();
//! setup.rig = "clockless".parse().unwrap();
//! window.set_hardware(&setup);
//! assert_eq!(window.setup().rig.to_string(), "clockless");
//! // `window.open()` would now show it, until the user closes it.
//! ```

mod app;
#[cfg(target_arch = "wasm32")]
mod browser;
mod change;
mod dialogs;
mod documents;
mod host;
mod keys;
mod lessons;
#[cfg(any(test, target_arch = "wasm32"))]
mod link;
mod look;
mod model;
mod net_menu;
mod notice;
mod pages;
mod request;
mod stage;
mod tabs;
#[cfg(test)]
mod tests;
mod top_bar;
#[cfg(not(target_arch = "wasm32"))]
mod window;
mod words;

#[cfg(target_arch = "wasm32")]
pub use browser::start;
#[cfg(not(target_arch = "wasm32"))]
pub use window::{Error, Window};
