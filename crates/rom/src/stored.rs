//! A table as a board finds it in a chip.

use game::{Address, Position, Tile, Tiles};
use table::{
    Entry, Table,
    chart::Charts,
    grade::{Answer, Opponent},
};

use crate::{Census, Encoding, Image, Layout};

/// An image that is looked up through a layout, with no circuit around it.
#[derive(Clone, Copy, Debug)]
pub struct StoredTable<'a> {
    /// The chip.
    pub image: &'a Image,
    /// How the board reads it.
    pub layout: &'a Layout,
}

impl<'a> StoredTable<'a> {
    /// An image in the article's layout.
    pub fn published(image: &'a Image, encoding: Encoding) -> Self {
        Self { image, layout: Layout::published(encoding) }
    }

    /// What is stored for a position, unless the board never looks that one up.
    pub fn entry(self, position: Position) -> Option<Entry> {
        let address = self.layout.place(position)?;
        let byte = self.image.byte(address as usize);
        Some(Entry { address, byte, tile: self.layout.tile(byte) })
    }

    /// The tile that is stored for a position, free or not.
    pub fn tile(self, position: Position) -> Option<Tile> {
        self.entry(position)?.tile
    }

    /// The legal move that it holds at an address, if it holds one.
    pub(crate) fn move_at(self, address: usize) -> Option<Tile> {
        table::legal(self.layout.position_at(address)?, self.layout.tile(self.image.byte(address)))
    }

    /// All the lamps that the byte for a position lights, if that is known.
    pub fn lamps(self, position: Position) -> Option<Tiles> {
        self.layout.lamps(self.entry(position)?.byte)
    }

    /// Every reply that it holds.
    pub fn table(self) -> Table {
        let reply =
            |&(position, _): &(Position, u32)| Some((position.address(), self.tile(position)?));
        self.layout.places().iter().filter_map(reply).collect()
    }

    /// The other positions that its games reach, and that form the same address as this one.
    pub fn sharing(self, position: Position) -> Vec<Position> {
        let place = self.layout.place(position).filter(|_| self.layout.sensor_lines().is_none());
        let reached = place
            .map(|_| Table::reached(self.layout.wheel(), |it| table::legal(it, self.tile(it))));
        let others = reached.iter().flat_map(Table::iter).filter_map(|(discs, _)| discs.position());
        others.filter(|&other| other != position && self.layout.place(other) == place).collect()
    }

    /// What each pattern of discs reads, counted. A pattern with no known address counts as blank.
    pub fn census(self) -> Census {
        let filler = Census::of(self.image).filler;
        let byte =
            |discs| self.layout.address(discs).map_or(filler, |at| self.image.byte(at as usize));
        Census::of(&Image::new(&Address::all().map(byte).collect::<Vec<_>>()))
    }

    /// Its reply charts.
    pub fn charts(self) -> Charts {
        Charts::of(self.layout.wheel(), &|position| self.entry(position))
    }
}

impl Opponent for StoredTable<'_> {
    fn answer(&mut self, position: Position, _: Option<Tile>) -> Answer {
        let Some(Entry { address, byte, tile }) = self.entry(position) else {
            return Answer::default();
        };
        Answer { address: Some(address), byte: Some(byte), tile, ..Answer::default() }
    }

    fn spins(&self) -> Vec<(Answer, Self)> {
        let spin = |tile| (Answer { tile: Some(tile), ..Answer::default() }, *self);
        self.layout.wheel().iter().map(spin).collect()
    }
}
