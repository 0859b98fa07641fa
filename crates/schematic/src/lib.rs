//! Draws a board as a schematic: for the panel, as SVG, and as a KiCad project.
//!
//! A [`Sheet`] is made in four stages. `contents` lists the parts and names the nets, `blocks`
//! gathers parts that are drawn together, `place` finds room for each block, and `wiring` joins them.
//! Lengths are in pin pitches, which KiCad makes 2.54 mm, and y runs down the page.
//!
//! ```
//! let sheet = schematic::Sheet::of(board::Board::built_in("clockless").unwrap().listing(false));
//! assert!(sheet.svg().contains("W27C020"));
//! ```

mod blocks;
mod contents;
mod draw;
mod figure;
mod geometry;
mod kicad;
mod lists;
mod place;
mod sheet;
mod svg;
mod symbol;
mod text;
mod wiring;

pub use contents::{Connection, Contents, Net};
pub use figure::{Bus, Figure, Label, Rail, Wire};
pub use geometry::{Point, Side, overlap};
pub use kicad::Project;
pub use lists::wiring_list;
pub use sheet::Sheet;
pub use symbol::{Outline, Pin, Shape};
pub use text::{Style, Text};
