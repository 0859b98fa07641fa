//! A table as a spreadsheet saves it. The header names the columns.

mod cells;
mod matchboxes;
mod rows;

use std::collections::BTreeMap;

use game::{Address, Tile, Tiles};
pub(crate) use matchboxes::of_learner;

use table::{Table, Work};

use self::{cells::Column, rows::Row};
use super::{Note, ReadError, Topic, memory::Memory, text};
use crate::Image;

/// How many lines are searched for the header.
const SEARCHED: usize = 64;
/// Enough for a row for every byte of the largest chip.
const MAX_BYTES: usize = 16 << 20;
pub(super) const NO_HEADER: &str = "this table has no header to say what its columns are: put \
    one such as address,tile or board,tile above it";

/// Whether the text has a header that names some of our columns.
pub(super) fn has_header(text: &[u8]) -> bool {
    delimiter(text).is_some()
}

/// Whether the first lines are rows of a table, such as `64,5`, with nothing to say what they mean.
pub(super) fn lacks_header(text: &[u8]) -> bool {
    let is_row = |line: &[u8]| {
        let cells =
            |delimiter| rows::of(line, delimiter).next().and_then(Result::ok).map(|it| it.cells);
        let is_table = |cells: Vec<String>| match &cells[..] {
            [place, reply, ..] => {
                (cells::address(place, false).is_some() || cells::board(place).is_some())
                    && cells::byte(reply, 16).is_some()
            }
            _ => false,
        };
        rows::DELIMITERS.into_iter().filter_map(cells).any(is_table)
    };
    text::content_lines(text).take(2).any(|(_, line)| is_row(line))
}

/// The column that this line would need to be a header, if it names only the other kind.
pub(super) fn missing_column(line: &[u8]) -> Option<&'static str> {
    let rows = rows::DELIMITERS.into_iter().filter_map(|it| rows::of(line, it).next()?.ok());
    let named = rows.flat_map(|row| row.cells).find_map(|cell| Column::named(&cell))?;
    Some(if named.is_place() { "tile or byte" } else { "address or board" })
}

/// The delimiter by which some line is a header.
fn delimiter(text: &[u8]) -> Option<u8> {
    let opening = &text[..text.len().min(1 << 16)];
    // A comment in a C array may hold anything.
    let comment = opening.windows(2).position(|pair| pair == b"/*");
    let opening = &opening[..comment.unwrap_or(opening.len())];
    rows::DELIMITERS.into_iter().find(|&it| {
        rows::of(opening, it).map_while(Result::ok).take(SEARCHED).any(|row| is_header(&row))
    })
}

fn is_header(row: &Row) -> bool {
    let columns: Vec<_> = row.cells.iter().filter_map(|cell| Column::named(cell)).collect();
    columns.iter().any(|it| it.is_place()) && columns.iter().any(|it| !it.is_place())
}

/// Lists the file's bytes. Returns its table, if it has a column of tiles.
pub(super) fn read(
    text: &[u8],
    memory: &mut Memory,
    notes: &mut Vec<Note>,
) -> Result<Option<Work>, ReadError> {
    if text.len() > MAX_BYTES {
        return Err("a CSV file may be at most 16 MiB".into());
    }
    let delimiter = delimiter(text).ok_or(NO_HEADER)?;
    let mut rows = rows::of(text, delimiter);
    let mut title = Vec::new();
    let header = loop {
        match rows.next().ok_or(NO_HEADER)?? {
            row if is_header(&row) => break row,
            row => title.push(row),
        }
    };
    let columns: Vec<_> = header.cells.iter().map(|cell| Column::named(cell)).collect();
    // Each address, with its byte and its row.
    let mut entries = BTreeMap::new();
    for row in rows {
        let row = row?;
        // A header comes again where two tables have been joined.
        if row.cells == header.cells {
            continue;
        }
        let refuse = |cause| row.refuse(cause);
        let Some((address, byte)) = cells::entry(&columns, &row.cells).map_err(refuse)? else {
            continue;
        };
        let (old, earlier) = *entries.entry(address).or_insert((byte, row.number));
        if old != byte {
            return Err(refuse(format!(
                "address {address} gets {byte:X} here, but {old:X} in row {earlier}"
            )));
        }
        memory.put(address, &[byte]).map_err(refuse)?;
    }
    if !columns.contains(&Some(Column::Tile)) {
        return Ok(None);
    }
    memory.extend_to(Address::COUNT);

    entries.retain(|_, entry| entry.0 != Image::ERASED);
    let reply =
        |(&address, &(byte, _))| Address::new(u32::try_from(address).ok()?).zip(Tile::new(byte));
    let Some(replies) = entries.iter().map(reply).collect::<Option<Table>>() else {
        return Ok(None);
    };
    let strays = replies.iter().filter(|&(address, _)| !is_turn(address));
    let strays: Vec<_> =
        strays.map(|(address, _)| entries[&u64::from(address.value())].1).collect();
    if let Some(row) = strays.iter().min() {
        let others = match strays.len() - 1 {
            0 => String::new(),
            more => format!(", or on {more} more"),
        };
        let text = format!(
            "no game asks the machine to move on the board in row {row}{others}; give each board as it is before the reply"
        );
        notes.push(Note::new(Topic::Damage, text));
    }
    // If its tiles have been edited, the beads no longer say what it plays.
    let rows = rows::of(text, delimiter).skip(header.number).flatten();
    let learner = matchboxes::read(&title, &header, rows, &columns)?
        .filter(|it| it.table(Tiles::NONE) == replies);
    Ok(Some(learner.map_or(Work::Hand(replies), Work::Learned)))
}

fn is_turn(address: Address) -> bool {
    address.position().is_some_and(|position| position.starter().is_some())
}

/// An address, and its board if it is one.
fn place(address: usize) -> String {
    let board = u32::try_from(address).ok().and_then(Address::new).and_then(Address::position);
    format!("{address},{}", board.map(|it| it.cells()).unwrap_or_default())
}

pub(crate) fn of_table(replies: &Table) -> String {
    let rows =
        replies.iter().map(|(address, tile)| format!("{},{tile}\r\n", place(address.index())));
    ["address,board,tile\r\n".to_owned()].into_iter().chain(rows).collect()
}

/// A row for each byte that is not erased, and for the last, which gives the size of the chip.
pub(super) fn write(bytes: &[u8]) -> Vec<u8> {
    let is_listed =
        |&(address, &byte): &(usize, &u8)| byte != Image::ERASED || address + 1 == bytes.len();
    // With its 0x, a spreadsheet leaves a byte as it is.
    let row = |(address, byte)| format!("{},0x{byte:02X}\r\n", place(address));
    let rows = bytes.iter().enumerate().filter(is_listed).map(row);
    ["address,board,byte\r\n".to_owned()].into_iter().chain(rows).collect::<String>().into_bytes()
}
