//! The images that a dump is compared with.

use game::{Tile, Tiles};
use table::{Strategy, Table};

use crate::{Encoding, Image, Layout, StoredTable};

/// The built-in table that an image holds in the published layout, if this board needs other bytes for it.
pub(crate) fn for_another_layout(stored: StoredTable<'_>) -> Option<Strategy> {
    let in_chip = &stored.image.bytes()[..stored.layout.size()];
    let is_published = |strategy: &&Strategy| {
        Image::from(&strategy.table_for(stored.layout.wheel())).bytes().starts_with(in_chip)
    };
    let &strategy = Strategy::ALL.iter().find(is_published)?;
    (!is_built_from(stored, strategy)).then_some(strategy)
}

/// Whether an image is a built-in table, laid out for this board.
pub(crate) fn is_built_from(stored: StoredTable<'_>, strategy: Strategy) -> bool {
    laid_out(&strategy.table_for(stored.layout.wheel()), stored.layout).as_ref()
        == Some(stored.image)
}

/// An image that the dump may have been meant to equal.
pub(crate) struct Original {
    /// What to call it, such as `the reference`.
    pub(crate) name: String,
    pub(crate) encoding: Encoding,
    pub(crate) image: Image,
}

/// The image that the user gave, or else every built-in one for the board. If its lamps follow an
/// encoding, that is in every encoding: a wiring fault can disguise a dump's, so `likeliest` only
/// comes first.
pub(crate) fn originals(
    given: Option<&Image>,
    fitted: Option<&Table>,
    layout: &Layout,
    likeliest: Encoding,
) -> Vec<Original> {
    if let Some(image) = given {
        let encoding = layout.detect(image);
        return vec![Original { name: "the reference".to_owned(), encoding, image: image.clone() }];
    }
    let mut layouts = vec![(likeliest, layout.clone())];
    if layout.reads(likeliest) {
        let others = Encoding::ALL.iter().filter(|&&encoding| encoding != likeliest);
        layouts.extend(others.map(|&encoding| (encoding, layout.with_encoding(encoding))));
    }
    let built_in = |strategy: &Strategy| {
        (format!("the built-in {strategy} image"), strategy.table_for(layout.wheel()))
    };
    let mut tables: Vec<_> = Strategy::ALL.iter().map(built_in).collect();
    // The chip may have been programmed for the other kind of board.
    let (other, kind) =
        if layout.wheel().is_empty() { (Tile::all().collect(), "a") } else { (Tiles::NONE, "no") };
    for strategy in Strategy::ALL {
        let table = strategy.table_for(other);
        if tables.iter().all(|(_, known)| *known != table) {
            tables.push((
                format!("the built-in {strategy} image for a board with {kind} wheel"),
                table,
            ));
        }
    }
    if let Some(table) = fitted {
        tables.push(("the image that `build` makes for this board".to_owned(), table.clone()));
    }
    let mut originals = Vec::new();
    for (encoding, layout) in layouts {
        for (name, table) in &tables {
            let image = laid_out(table, &layout);
            originals.extend(image.map(|image| Original { name: name.clone(), encoding, image }));
        }
    }
    originals
}

/// The bank that holds a table for a board, unless the table cannot be laid out for it.
fn laid_out(table: &Table, layout: &Layout) -> Option<Image> {
    Some(layout.write(table).ok()?.bank(0))
}
