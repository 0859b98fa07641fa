//! What the window shows and what can be done to it, with no drawing.

#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) mod link;
pub(crate) mod playback;
pub(crate) mod session;
pub(crate) mod settings;
pub(crate) mod socket;
