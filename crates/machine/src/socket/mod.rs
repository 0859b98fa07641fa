//! How an image fits the memory of a board, and what that board makes of it.

mod fit;
mod probe;
mod rewired;

use std::sync::{Arc, Mutex, PoisonError};

use chip::{Board, Bus, Design, Netlist};
pub use fit::Fit;
use game::{Address, Player, Tile};
pub use rewired::rewired_board;
use rom::{Encoding, Image, Strategy, grade::Table, layout::Layout};

use crate::{Machine, Setup, Status};

fn netlist(board: Board) -> &'static Netlist {
    let mut design = Design::default();
    design.board = board;
    design.netlist()
}

/// How many bytes a board's memory holds.
pub fn capacity(board: Board) -> usize {
    1 << netlist(board).bus(Bus::Address).len()
}

/// The 256 KiB halves of a memory that a board can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    /// A18 is tied low, or the memory has none.
    Lower,
    /// A18 is tied high.
    Upper,
    /// A18 is a signal.
    Both,
}

/// The half that a board reads.
pub fn half_read(board: Board) -> Half {
    let netlist = netlist(board);
    match netlist.bus(Bus::Address).get(Address::LINES).map(|&a18| netlist.rail(a18)) {
        None | Some(Some(false)) => Half::Lower,
        Some(Some(true)) => Half::Upper,
        Some(None) => Half::Both,
    }
}

/// Where the image starts in a board's chip.
pub fn first_address(board: Board) -> u32 {
    if half_read(board) == Half::Upper { Address::COUNT as u32 } else { 0 }
}

/// What is in a memory: the image, and after it the second half of a 512 KiB one.
pub(crate) fn contents(design: Design, image: &Image, upper: Option<&Image>) -> Arc<[u8]> {
    if capacity(design.board) <= Address::COUNT {
        return image.shared();
    }
    [image.bytes(), upper.unwrap_or(image).bytes()].concat().into()
}

/// How a board reads its memory, with the adapter that an encoding needs. The error is the reason
/// why its address is not the position. Each board is probed once, and like the board the answer lasts.
pub fn layout(board: Board, encoding: Encoding) -> Result<&'static Layout, &'static str> {
    type Known = ((Board, Encoding), &'static Result<Layout, String>);
    static KNOWN: Mutex<Vec<Known>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let found = known.iter().find(|known| known.0 == (board, encoding)).map(|known| known.1);
    let found = found.unwrap_or_else(|| {
        let plain = |base| Layout::plain(capacity(board), base, encoding);
        let layout = match board {
            // A board with no FIRST switch was probed on only half of the positions.
            Board::Loaded(_) => probe::layout(board, encoding)
                .map(|found| found.base().filter(|_| found.reads(encoding)).map_or(found, plain)),
            _ => Ok(plain(0)),
        };
        let layout = &*Box::leak(Box::new(layout));
        known.push(((board, encoding), layout));
        layout
    });
    found.as_ref().map_err(String::as_str)
}

/// Whether a board looks its moves up as ours do, with the discs as the address and the tile's
/// number as the byte.
pub fn reads_our_table(board: Board) -> bool {
    let is_ours = |layout: &Layout| layout.base().is_some() && layout.reads(Encoding::Tile);
    Board::ALL.contains(&board)
        || half_read(board) != Half::Both && layout(board, Encoding::Tile).is_ok_and(is_ours)
}

/// The whole of the chip with which a board plays the table in one of our images, or why there is none.
pub fn build(board: Board, image: &Image, encoding: Encoding) -> Result<Vec<u8>, String> {
    let mut image = image.clone();
    if needs_one_sided_table(board) {
        let machine_first = Layout::positions().filter(|it| it.starter() == Some(Player::Machine));
        for position in machine_first {
            image.set(position.address(), Image::ERASED);
        }
    }
    table_layout(board, encoding)?.write(Table::new(&image, Encoding::Tile))
}

/// Where a board keeps a table. A button machine cannot be probed, but may be seen to play our images.
pub fn table_layout(board: Board, encoding: Encoding) -> Result<Layout, String> {
    match layout(board, encoding) {
        Ok(layout) => Ok(layout.clone()),
        Err(_) if capacity(board) >= Address::COUNT && plays_our_images(board) => {
            Ok(Layout::plain(capacity(board), 0, encoding))
        }
        Err(reason) => Err(reason.to_owned()),
    }
}

/// Whether only the human can start on a disc machine that reads its memory on the human's turn too.
/// The replies for games that the machine starts would then light lamps out of turn.
pub fn needs_one_sided_table(board: Board) -> bool {
    let ports = netlist(board).ports();
    let reads_empty_board = || {
        let mut machine = Machine::new(&unhurried(board, Image::erased())).ok()?;
        Some(machine.look_up(Address::default())?.enabled)
    };
    !ports.has_first() && !ports.has_buttons && reads_empty_board() == Some(true)
}

/// Whether the built-in images suit a board as they are. They may suit a button machine too, so it
/// plays a game from each opening, to see whether the replies are the stored ones.
pub fn plays_our_images(board: Board) -> bool {
    if layout(board, Encoding::Tile).is_ok() {
        return reads_our_table(board);
    }
    let setup = unhurried(board, Strategy::Classic.image());
    let table = Table::new(&setup.image, setup.encoding);
    let follows_table = |opening: Tile| {
        let Ok(mut machine) = Machine::new(&setup) else { return false };
        for tile in Tile::all().cycle().skip(opening.index()).take(9) {
            if machine.play(tile).is_ok() {
                machine.run();
            }
        }
        let stored = |discs: Address| table.tile(discs.position()?);
        machine.status() != Status::Stalled
            && machine.lookups().iter().all(|it| it.lamp.tile() == stored(it.discs))
    };
    Tile::all().all(follows_table)
}

/// A clock that is too fast is a fault of its own, and says nothing of the wiring.
fn unhurried(board: Board, image: Image) -> Setup {
    let mut setup = Setup::new(image);
    setup.set_board(board);
    setup.clock = setup.clock.min(Default::default());
    setup
}
