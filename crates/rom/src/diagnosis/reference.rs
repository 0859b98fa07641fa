//! The images that a dump is compared with.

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

/// The image that a dump was compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Reference {
    /// The one that the user gave.
    #[display("the reference")]
    Given,
    /// A built-in image that it is close to.
    #[display("the built-in {_0} image")]
    Builtin(Strategy),
    /// The one that is fitted to a board on which positions share an address.
    #[display("the image that `build` makes for this board")]
    Fitted,
}

/// An image that the dump may have been meant to equal.
pub(crate) struct Original {
    pub(crate) name: Reference,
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
        return vec![Original { name: Reference::Given, encoding, image: image.clone() }];
    }
    let mut layouts = vec![(likeliest, layout.clone())];
    if layout.reads(likeliest) {
        let others = Encoding::ALL.iter().filter(|&&encoding| encoding != likeliest);
        layouts.extend(others.map(|&encoding| (encoding, layout.with_encoding(encoding))));
    }
    let built_in =
        Strategy::ALL.iter().map(|&it| (Reference::Builtin(it), it.table_for(layout.wheel())));
    let tables: Vec<_> =
        built_in.chain(fitted.map(|table| (Reference::Fitted, table.clone()))).collect();
    let mut originals = Vec::new();
    for (encoding, layout) in layouts {
        for &(name, ref table) in &tables {
            let image = laid_out(table, &layout);
            originals.extend(image.map(|image| Original { name, encoding, image }));
        }
    }
    originals
}

/// The bank that holds a table for a board, unless the table cannot be laid out for it.
fn laid_out(table: &Table, layout: &Layout) -> Option<Image> {
    Some(layout.write(table).ok()?.bank(0))
}
