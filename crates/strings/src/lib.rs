//! The text handling that the other crates share: English, safe printing, and one parse error.
//!
//! ```
//! assert_eq!(strings::list(["A0", "A1", "A2"]), "A0, A1 and A2");
//! assert_eq!(strings::printable("two\nlines"), "two\\nlines");
//! ```

mod english;
mod escape;
mod parse;
pub mod spreadsheet;

pub use english::{count, counts, either, list, short_list, size};
pub use escape::{escape, is_unprintable, printable, xml_text};
pub use parse::ParseError;
