//! Finding out how a disc machine reads its memory, by trying its circuit.

use std::{collections::HashSet, sync::Arc};

use chip::Board;
use game::{Player, Position, Tiles};
use rom::{
    Encoding, Image,
    layout::{Layout, discs},
};

use super::{capacity, netlist, unhurried};
use crate::{Lookup, Machine, Setup};

/// The board's layout, or the reason why it has none.
pub(super) fn layout(board: Board, encoding: Encoding) -> Result<Layout, String> {
    if netlist(board).ports().has_buttons {
        return Err("it has buttons, so its address is not known to be the position".to_owned());
    }
    if let Some(part) = netlist(board).parts().iter().find(|part| !part.has_power()) {
        return Err(format!("{} has no power", part.reference()));
    }
    let setup = Setup { encoding, ..unhurried(board, Image::erased()) };
    let places = places(&setup)?;
    let lamps = lamps(&setup, &places)?;
    Ok(Layout::new(capacity(board), places, lamps))
}

/// One machine for each side that can start.
struct Machines([Machine; 2]);

impl Machines {
    fn new(setup: &Setup, memory: Vec<u8>) -> Result<Self, String> {
        let memory: Arc<[u8]> = memory.into();
        let [waits, opens] = Player::BOTH.map(|first| {
            let machine = Machine::with_memory(&Setup { first, ..setup.clone() }, memory.clone());
            machine.map_err(|error| error.to_string())
        });
        Ok(Self([waits?, opens?]))
    }

    /// The one whose turn it is.
    fn on_turn(&mut self, position: Position) -> &mut Machine {
        &mut self.0[usize::from(position.starter() == Some(Player::Machine))]
    }
}

/// The address that each position forms, just after the power comes on.
fn places(setup: &Setup) -> Result<Vec<(Position, u32)>, String> {
    let has_first = netlist(setup.board).ports().has_first();
    let mut machines = Machines::new(setup, Vec::new())?;
    let place = |position: Position| {
        let mut machine = machines.on_turn(position).clone();
        let trouble = match machine.look_up(position.address()) {
            _ if !machine.has_steady_lamps() => "its lamps keep changing",
            Some(Lookup { enabled: false, .. }) => "its memory is not enabled",
            Some(Lookup { location: Some(place), .. }) => return Ok((position, place)),
            _ => "its address is unknown",
        };
        Err(format!("{trouble} when it has to answer {}", discs(position.address())))
    };
    let is_possible = |it: &Position| has_first || it.starter() == Some(Player::Human);
    Layout::positions().filter(is_possible).map(place).collect()
}

/// The lamps that each byte lights. Every byte is put at many addresses, and one position follows
/// another with no reset, so a board whose lamps depend on anything else is found out.
fn lamps(setup: &Setup, places: &[(Position, u32)]) -> Result<[Option<Tiles>; 256], String> {
    let (mut memory, mut used) = (vec![Image::ERASED; capacity(setup.board)], HashSet::new());
    for (number, (_, place)) in places.iter().filter(|it| used.insert(it.1)).enumerate() {
        memory[*place as usize] = number as u8;
    }
    let mut machines = Machines::new(setup, memory.clone())?;
    let seen: Vec<_> = (places.iter())
        .filter_map(|&(position, place)| {
            let lit = machines.on_turn(position).look_up(position.address())?.lamp.tiles()?;
            Some((position, memory[place as usize], lit))
        })
        .collect();

    let mut lamps = [None::<Tiles>; 256];
    for &(_, byte, lit) in &seen {
        let known = &mut lamps[usize::from(byte)];
        *known = Some(Tiles::from_bits(known.unwrap_or_default().bits() | lit.bits()));
    }
    // A board may keep the lamp of a taken tile dark.
    let differs = |(position, byte, lit): &&(Position, u8, Tiles)| {
        lamps[usize::from(*byte)]
            .is_some_and(|all| (all.bits() ^ lit.bits()) & position.free().bits() != 0)
    };
    match seen.iter().find(differs) {
        Some((_, byte, _)) => Err(format!(
            "the byte {byte:02X} does not always light the same lamps, so they depend on more than the discs"
        )),
        None => Ok(lamps),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This is what lets the built-in boards go without being probed.
    #[test]
    fn probing_a_built_in_board_finds_the_published_address_map() {
        for &board in Board::ALL {
            for &encoding in Encoding::ALL {
                assert!(
                    layout(board, encoding) == Ok(Layout::plain(1 << 18, 0, encoding)),
                    "{board}"
                );
            }
        }
    }
}
