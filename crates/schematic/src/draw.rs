//! The stages that make a sheet, in order.

use board::Listing;

use crate::{Contents, Sheet, blocks, place, text::shortened, wiring};

const ADAPTER: &str = "J1";
const MISPLACED: &str =
    "symbols would collide where [sheet] puts them, so all were placed automatically";
const CROWDED: &str =
    "some things on the schematic touch or overlap, so check it against the board";

impl Sheet {
    /// Draws a board.
    pub fn of(mut listing: Listing) -> Self {
        let (title, about) = (listing.name.clone(), listing.about.clone());
        let placement = std::mem::take(&mut listing.placement);
        let contents = Contents::of(listing);
        let blocks = blocks::of(&contents);
        let draw = |placement| wiring::draw(&contents, place::all(&contents, &blocks, placement));
        let (sheet, warning) = match draw(&placement) {
            (sheet, true) => (sheet, None),
            (sheet, false) if placement.is_empty() => (sheet, Some(CROWDED)),
            _ => match draw(&[]) {
                (sheet, true) => (sheet, Some(MISPLACED)),
                (sheet, false) => (sheet, Some(CROWDED)),
            },
        };
        // The adapter has a place even while it is not fitted.
        let is_known = |name: &&str| {
            *name == ADAPTER || blocks.iter().any(|it| it.figures[0].reference.text == *name)
        };
        let unknown = placement.iter().map(|(name, _)| name.as_str()).find(|name| !is_known(name));
        let unknown = unknown.map(|name| {
            format!("[sheet] places {}, but no symbol or row begins so", shortened(name, 40))
        });
        Self { title, about, warning: warning.map(str::to_owned).or(unknown), ..sheet }
    }
}
