//! EPROM images for the noughts machine: strategies, file formats, grading, diagnosis and charts.
//!
//! ```
//! use rom::Strategy;
//!
//! let image = Strategy::Classic.image();
//! assert_eq!(image.byte("8264".parse()?), 0x01);
//! # Ok::<(), game::ParseError>(())
//! ```

mod census;
pub mod chart;
pub mod diagnosis;
pub mod diff;
mod encoding;
pub mod english;
#[cfg(not(target_arch = "wasm32"))]
pub mod file;
pub mod format;
pub mod grade;
mod image;
#[doc(hidden)]
pub mod layout;
#[doc(hidden)]
pub mod make;
mod name;
pub mod report;
mod strategy;
#[doc(hidden)]
pub mod worksheet;

pub use census::{Cell, Census};
pub use encoding::Encoding;
pub use image::Image;
pub use name::ParseError;
pub use strategy::{Choice, Mistake, Reason, Strategy};
