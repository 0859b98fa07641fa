//! The look: colours, type, and the shapes and controls that every view shares.

pub(crate) mod board;
pub(crate) mod canvas;
pub(crate) mod controls;
pub(crate) mod discs;
pub(crate) mod entry;
pub(crate) mod layout;
pub(crate) mod screen;
pub(crate) mod theme;
