//! The `eprom` player: the small game's table, asked through the emulated circuit.

use std::fmt;

use game::{Address, Player, Tile, Tiles};
use machine::{Machine, Setup};
use rom::Image;
use table::Strategy;

use crate::{Move, Position};

/// Plays each small board as the `complete` image says, blind to where that sends the opponent.
///
/// It puts the board's discs on the sensors with its own as O, whichever side it plays, sets the
/// FIRST switch to suit their numbers, runs a scan and plays the lit tile.
#[derive(Clone, Debug)]
pub struct Eprom {
    human_first: Machine,
    machine_first: Machine,
}

/// What the player did with a small board that has no entry in the table.
///
/// In the small game the sides take turns, so the table covers only boards where the opponent has
/// as many discs as the mover, or one more. Here a side can play twice running in one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fallback {
    /// It lifted these discs off the sensors. They belong to the side with too many, are as few as
    /// will do, and are on the lowest tiles for which the lamp then lights a free tile.
    Lifted(Tiles),
    /// Whichever discs it lifted, the lamp lit one of their tiles, so it took the lowest free one.
    LowestFree,
}

impl fmt::Display for Fallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Lifted(_) => "lifted",
            Self::LowestFree => "lowest-free",
        })
    }
}

/// Why the player answered in this small board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BoardChoice {
    /// It had no choice, or was asked about this board.
    Given,
    /// It is the lowest board that the reply wins.
    Wins,
    /// No reply wins a board, and this is the lowest in which the reply blocks a line.
    Blocks,
    /// No reply wins or blocks, and this is the lowest open board.
    Lowest,
}

/// The table's answer for one small board. It displays as an explanation in plain sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply {
    /// The move. Its cell is the lit tile, except under [`Fallback::LowestFree`].
    pub played: Move,
    /// The address on the EPROM's pins, in which the mover's discs are O. Under
    /// [`Fallback::Lifted`] it leaves the lifted discs out.
    pub address: Address,
    /// The byte on the data pins, which under [`Fallback::LowestFree`] is FF.
    pub byte: u8,
    /// The setting of the FIRST switch.
    pub first: Player,
    /// `None` if the table has an entry for the board as it stands.
    pub fallback: Option<Fallback>,
    /// Why it is this board.
    pub board_choice: BoardChoice,
}

impl Default for Eprom {
    fn default() -> Self {
        Self::new()
    }
}

impl Eprom {
    /// Builds the image and powers the circuit on. That solves the small game, so keep the player.
    pub fn new() -> Self {
        let mut setup = Setup::new(Image::from(Strategy::Complete));
        let [human_first, machine_first] = Player::BOTH.map(|first| {
            setup.first = first;
            Machine::new(&setup).expect("a setup with no faults names no nets")
        });
        Self { human_first, machine_first }
    }

    /// The player's move, or `None` if the game is over.
    pub fn choose(&self, position: &Position) -> Option<Reply> {
        let (boards, mover) = (position.playable_boards(), position.mover());
        let replies = boards.iter().filter_map(|board| {
            let reply = self.reply(position, board)?;
            let completes =
                |side| position.board(board).threats(side).contains(reply.played.cell());
            let board_choice = match boards.len() {
                1 => BoardChoice::Given,
                _ if completes(mover) => BoardChoice::Wins,
                _ if completes(mover.other()) => BoardChoice::Blocks,
                _ => BoardChoice::Lowest,
            };
            Some(Reply { board_choice, ..reply })
        });
        replies.min_by_key(|reply| reply.board_choice)
    }

    /// What the mover would play in one small board, or `None` if that board is closed.
    pub fn reply(&self, position: &Position, board: Tile) -> Option<Reply> {
        let small = position.board(board);
        if small.ending().is_some() {
            return None;
        }
        let (x, o) = (small.discs(position.mover().other()), small.discs(position.mover()));
        let lowest_free = Move::new(board, small.free().iter().next()?);
        let ask = |lifted: Tiles| {
            let [x, o] = [x, o].map(|discs| Tiles::from_bits(discs.bits() & !lifted.bits()));
            let first = if x.len() > o.len() { Player::Human } else { Player::Machine };
            let (address, byte, lit) = self.scan(Address::of(x, o), first);
            let (played, fallback) = match lit.filter(|&tile| small.free().contains(tile)) {
                Some(tile) if lifted.is_empty() => (Move::new(board, tile), None),
                Some(tile) => (Move::new(board, tile), Some(Fallback::Lifted(lifted))),
                None => (lowest_free, Some(Fallback::LowestFree)),
            };
            Reply { played, address, byte, first, fallback, board_choice: BoardChoice::Given }
        };
        let (crowded, surplus) = match x.len().checked_sub(o.len()) {
            Some(lead) => (x, lead.saturating_sub(1)),
            None => (o, o.len() - x.len()),
        };
        let subsets = (0..=crowded.bits()).filter(|bits| bits & !crowded.bits() == 0);
        let lifts = subsets.map(Tiles::from_bits).filter(|lifted| lifted.len() == surplus);
        let answered = lifts.map(ask).find(|reply| reply.fallback != Some(Fallback::LowestFree));
        Some(answered.unwrap_or_else(|| ask(Tiles::NONE)))
    }

    /// The address, the byte and the lit tile, all as read from the pins.
    fn scan(&self, discs: Address, first: Player) -> (Address, u8, Option<Tile>) {
        let mut machine = match first {
            Player::Human => self.human_first.clone(),
            Player::Machine => self.machine_first.clone(),
        };
        machine.set_discs(discs);
        machine.run();
        let read = |pins: &machine::Lookup| {
            Some((Address::new(pins.address?)?, pins.bus?, pins.lamp.tile()))
        };
        machine.lookups().last().and_then(read).expect("a healthy board leaves no pin unknown")
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { address, byte, .. } = self;
        let (board, tile) = (self.played.board(), self.played.cell());
        match self.fallback {
            None => write!(f, "Board {board} is address {address}")?,
            Some(Fallback::Lifted(lifted)) => {
                let tiles: Vec<_> = lifted.iter().map(|tile| tile.to_string()).collect();
                let discs = if lifted.len() == 1 { "disc" } else { "discs" };
                write!(
                    f,
                    "The table has no entry for board {board}: one side has too many discs. "
                )?;
                write!(
                    f,
                    "Without the {discs} on {} it is address {address}",
                    tiles.join(" and ")
                )?;
            }
            Some(Fallback::LowestFree) => write!(
                f,
                "The table has no entry for board {board}: address {address} reads {byte:02X}. \
                 Lifting discs lights no free tile, so it takes the lowest, {tile}."
            )?,
        }
        if self.fallback != Some(Fallback::LowestFree) {
            write!(f, ", which holds {byte:02X} and lights tile {tile}.")?;
        }
        f.write_str(match self.board_choice {
            BoardChoice::Given => "",
            BoardChoice::Wins => " It chose the first board that its reply wins.",
            BoardChoice::Blocks => " It chose the first board in which its reply blocks a line.",
            BoardChoice::Lowest => " No reply wins or blocks, so it chose the first open board.",
        })
    }
}
