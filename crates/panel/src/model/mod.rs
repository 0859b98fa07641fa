//! What the window shows and what can be done to it, with no drawing.

pub(crate) mod playback;
pub(crate) mod progress;
pub(crate) mod script;
pub(crate) mod session;
pub(crate) mod settings;
pub(crate) mod socket;
pub(crate) mod source;
pub(crate) mod workshop;
