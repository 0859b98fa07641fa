//! This crate's tests from outside. They are one program, since each would take seconds to link.

mod boards;
mod files;
