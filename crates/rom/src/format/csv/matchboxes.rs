//! A learner's file: a table like any other, with a title that holds its settings and a column of
//! beads for each tile.

use std::collections::BTreeSet;

use game::{Address, Tile, Tiles};
use table::learner::{Beads, Learner};

use super::{
    cells::{self, Column},
    place,
    rows::Row,
};
use crate::format::error::{ReadError, quote};

const TITLE: &str = "matchboxes";
const VERSION: u32 = 1;

pub(crate) fn of_learner(learner: &Learner) -> String {
    let Learner { method, seed, games, boxes } = learner;
    let mut text = format!(
        "{TITLE},{VERSION},method,{method},seed,{seed},games,{games}\r\naddress,board,tile"
    );
    text.extend(Tile::all().map(|tile| format!(",beads {tile}")));
    let replies = learner.table(Tiles::NONE);
    let answered = replies.iter().map(|(address, _)| address);
    for address in BTreeSet::from_iter(answered.chain(boxes.keys().copied())) {
        let tile = address.position().and_then(|position| replies.at(position));
        text += &format!("\r\n{},", place(address.index()));
        text.extend(tile.map(|tile| tile.to_string()));
        text.extend(boxes.get(&address).into_iter().flatten().map(|count| format!(",{count}")));
    }
    text + "\r\n"
}

/// The learner, if the title says that there is one.
pub(super) fn read(
    title: &[Row],
    header: &Row,
    rows: impl Iterator<Item = Row>,
    columns: &[Option<Column>],
) -> Result<Option<Learner>, ReadError> {
    let has = |row: &&Row, word: &str| row.cells.iter().any(|cell| cell == word);
    let Some(title) = title.iter().find(|row| has(row, TITLE) && has(row, "seed")) else {
        return Ok(None);
    };
    let count = |row: &Row, cell: &str| {
        let count = cells::number(cell).and_then(|it| u32::try_from(it).ok());
        count.ok_or_else(|| row.refuse(format!("{} is not a count", quote(cell))))
    };
    let setting = |name: &str| {
        title.cells.iter().skip_while(|cell| *cell != name).nth(1).map_or("", String::as_str)
    };
    if count(title, setting(TITLE))? > VERSION {
        return Err(title.refuse("these matchboxes were saved by a later release"));
    }
    let method = setting("method").parse().map_err(|error| title.refuse(error))?;
    let mut learner = Learner::new(method, count(title, setting("seed"))?);
    learner.games = count(title, setting("games"))?;

    let column = |name: String| header.cells.iter().position(|cell| *cell == name);
    let places: Vec<_> = Tile::all().map(|tile| column(format!("beads {tile}"))).collect();
    let address = columns.iter().position(|it| *it == Some(Column::Address { is_hex: false }));
    for row in rows {
        let cell = |at: Option<usize>| row.cells.get(at?).filter(|cell| !cell.is_empty());
        if places.iter().all(|&at| cell(at).is_none()) {
            continue;
        }
        let address =
            cell(address).and_then(|it| Address::new(cells::address(it, false)?.try_into().ok()?));
        let position = address
            .and_then(Address::position)
            .ok_or_else(|| row.refuse("these beads have no board's address"))?;
        let mut beads = Beads::default();
        for tile in position.free().iter() {
            beads[tile.index()] = cell(places[tile.index()]).map_or(Ok(0), |it| count(&row, it))?;
        }
        learner.boxes.insert(position.address(), beads);
    }
    Ok(Some(learner))
}
