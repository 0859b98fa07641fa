//! A table as a list of replies, whoever chose them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use game::{Address, Ending, Player, Position, Tile, Tiles};

use crate::positions::turns_after;

/// The tile for each address that has one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table(BTreeMap<Address, Tile>);

/// A game, as `trace` takes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    /// Who starts.
    pub first: Player,
    /// The tile on which a wheel opens it, if one does.
    pub opening: Option<Tile>,
    /// The human's tiles.
    pub moves: Vec<Tile>,
}

/// A position in which a table is asked for a reply, and a game that leads there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    /// Who starts that game.
    pub first: Player,
    /// The tile on which a wheel opened it, if one did.
    pub opening: Option<Tile>,
    /// The human's tiles in it.
    pub moves: Vec<Tile>,
    /// The board that they lead to.
    pub position: Position,
}

impl Gap {
    /// Where the games that one side starts first ask for a reply.
    pub fn first_turns(first: Player, wheel: Tiles) -> Vec<Self> {
        let start = |opening: Option<Tile>| {
            let position = opening.map(|tile| Position::EMPTY.with(Player::Machine, tile));
            Self { first, opening, moves: Vec::new(), position: position.unwrap_or_default() }
        };
        match first {
            Player::Human => start(None).next_turns(),
            Player::Machine if wheel.is_empty() => vec![start(None)],
            Player::Machine => {
                wheel.iter().flat_map(|tile| start(Some(tile)).next_turns()).collect()
            }
        }
    }

    /// The same game after each move that the human could make now.
    fn next_turns(&self) -> Vec<Self> {
        let longer = |tile| [&self.moves[..], &[tile]].concat();
        let game = |(tile, position)| Self { moves: longer(tile), position, ..*self };
        turns_after(self.position).map(game).collect()
    }
}

/// Where a chip keeps the reply to a position, and what is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The address in the chip.
    pub address: u32,
    /// The byte there.
    pub byte: u8,
    /// The tile whose lamp it lights, free or not.
    pub tile: Option<Tile>,
}

/// The tile, if it can be played.
pub fn legal(position: Position, tile: Option<Tile>) -> Option<Tile> {
    tile.filter(|&tile| position.free().contains(tile))
}

impl FromIterator<(Address, Tile)> for Table {
    fn from_iter<T: IntoIterator<Item = (Address, Tile)>>(entries: T) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl Table {
    /// A player's reply at each position that play can reach.
    pub fn reached(wheel: Tiles, reply: impl Fn(Position) -> Option<Tile>) -> Self {
        let turns = walk(wheel, reply).into_iter();
        turns.filter_map(|(game, tile)| Some((game.position.address(), tile?))).collect()
    }

    /// Each address and its tile, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Address, Tile)> {
        self.0.iter().map(|(&address, &tile)| (address, tile))
    }

    /// The tile that is stored for a position, free or not.
    pub fn get(&self, position: Position) -> Option<Tile> {
        self.0.get(&position.address()).copied()
    }

    /// The reply to a position, if there is one and its tile is free.
    pub fn at(&self, position: Position) -> Option<Tile> {
        legal(position, self.get(position))
    }

    /// Stores a reply. With `symmetric`, it also fills in the turned and mirrored positions that
    /// have none. Returns how many were stored.
    pub fn store(&mut self, position: Position, tile: Tile, symmetric: bool) -> usize {
        self.0.remove(&position.address());
        let mut store = |(position, tile): &(Position, Tile)| {
            let is_missing = self.at(*position).is_none();
            self.0.extend(is_missing.then_some((position.address(), *tile)));
            is_missing
        };
        twins(position, tile).take(if symmetric { 8 } else { 1 }).filter(|it| store(it)).count()
    }

    /// Removes a reply. With `symmetric`, it also removes the same reply turned and mirrored.
    pub fn erase(&mut self, position: Position, symmetric: bool) {
        let Some(tile) = self.0.remove(&position.address()).filter(|_| symmetric) else { return };
        for (position, tile) in twins(position, tile) {
            if self.at(position) == Some(tile) {
                self.0.remove(&position.address());
            }
        }
    }

    /// What is missing, with the shortest games first.
    pub fn gaps(&self, wheel: Tiles) -> Vec<Gap> {
        let turns = walk(wheel, |position| self.at(position)).into_iter();
        turns.filter_map(|(game, tile)| tile.is_none().then_some(game)).collect()
    }

    /// The replies that play can reach, with the shortest games first.
    pub fn in_order_of_play(&self, wheel: Tiles) -> Vec<(Position, Tile)> {
        let turns = walk(wheel, |position| self.at(position)).into_iter();
        turns.filter_map(|(game, tile)| Some((game.position, tile?))).collect()
    }

    /// How many games it loses, with either side starting.
    pub fn losing_games(&self, wheel: Tiles) -> usize {
        let starts = Player::BOTH.into_iter().flat_map(|first| Gap::first_turns(first, wheel));
        starts.map(|start| self.losses_from(start.position, Player::Machine)).sum()
    }

    fn losses_from(&self, position: Position, mover: Player) -> usize {
        let after = |tile| self.losses_from(position.with(mover, tile), mover.other());
        match (position.ending(), mover) {
            (Some(ending), _) => usize::from(ending == Ending::Won(Player::Human)),
            (None, Player::Human) => position.free().iter().map(after).sum(),
            (None, Player::Machine) => self.at(position).map_or(0, after),
        }
    }
}

/// Each position in which a player has to move, once, with its reply. The shortest games come first.
pub fn walk(wheel: Tiles, reply: impl Fn(Position) -> Option<Tile>) -> Vec<(Gap, Option<Tile>)> {
    let starts = Player::BOTH.into_iter().flat_map(|first| Gap::first_turns(first, wheel));
    let (mut waiting, mut seen, mut turns) =
        (VecDeque::from_iter(starts), BTreeSet::new(), Vec::new());
    while let Some(game) = waiting.pop_front() {
        if seen.insert(game.position.address()) {
            let tile = reply(game.position);
            if let Some(position) = tile.map(|tile| game.position.with(Player::Machine, tile)) {
                waiting.extend(Gap { position, ..game.clone() }.next_turns());
            }
            turns.push((game, tile));
        }
    }
    turns
}

/// A position and a tile in each of the board's eight orientations, their own first.
fn twins(position: Position, tile: Tile) -> impl Iterator<Item = (Position, Tile)> {
    (0..8).filter_map(move |way: u8| {
        let moved = |tile: Tile| {
            let flip = |line: u8, bit: u8| if way & bit == 0 { line } else { 2 - line };
            let (row, column) = (flip(tile.index() as u8 / 3, 1), flip(tile.index() as u8 % 3, 2));
            Tile::new(1 + if way & 4 == 0 { 3 * row + column } else { 3 * column + row })
        };
        let [x, o] =
            Player::BOTH.map(|it| position.discs(it).iter().filter_map(moved).collect::<Tiles>());
        Position::new(x, o).zip(moved(tile))
    })
}
