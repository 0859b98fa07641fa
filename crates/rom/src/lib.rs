//! Images of the machine's memory chip: how a table is laid out in one, the files that hold one,
//! and what has gone wrong with a dump.
//!
//! ```
//! let image = rom::Image::from(table::Strategy::Classic);
//! assert_eq!(image.byte(8264), 0x01);
//! ```

mod census;
pub mod diagnosis;
pub mod diff;
mod encoding;
#[cfg(not(target_arch = "wasm32"))]
pub mod file;
pub mod format;
mod image;
mod layout;
pub mod report;
mod stored;

pub use census::{Cell, Census};
pub use encoding::Encoding;
pub use image::Image;
pub use layout::Layout;
pub use stored::StoredTable;
