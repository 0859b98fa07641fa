//! This crate's tests from outside. They are one program, since each would take seconds to link.

mod beatable;
mod census;
mod chart;
mod checksums;
mod diagnosis;
mod diff;
mod encoding;
mod format;
mod grade;
mod make;
mod support;
