//! Finding out how a board reads its memory, by trying its circuit.

use std::collections::BTreeMap;

use game::{Address, Player, Position, Tile, Tiles};
use rom::{Encoding, Image, Layout, StoredTable};
use table::{discs, turns};

use crate::{Lookup, Machine, Rig, Setup};

/// One position in this many is looked up again just after power-on, to see that it has the same address.
const RECHECKED: usize = 32;

/// A position, the byte that was read for it, and the lamps that lit.
type Sighting = (Position, u8, Tiles);

impl Rig {
    /// How it reads its memory, with the adapter that an encoding needs. The error is the reason
    /// why its address is not known from the position.
    pub fn layout(&self, encoding: Encoding) -> Result<&Layout, &str> {
        let layout = self.probed().layouts[encoding as usize].get_or_init(|| probe(self, encoding));
        layout.as_ref().map_err(String::as_str)
    }

    /// Where it keeps a table. A board that cannot be probed, as one with buttons cannot, may still
    /// be seen in play to give each disc address lines of its own.
    pub fn table_layout(&self, encoding: Encoding) -> Result<Layout, String> {
        self.layout(encoding).cloned().or_else(|reason| {
            let seen = self.probed().layouts_in_play[encoding as usize]
                .get_or_init(|| crate::observe::layout(self, encoding));
            seen.clone().ok_or_else(|| reason.to_owned())
        })
    }

    /// Why no image could make a disc machine play, if that is sure: some lamp is the reply to no
    /// first move, whatever byte fills the chip.
    pub(crate) fn why_none_plays(&self, encoding: Encoding) -> Option<&str> {
        let reason = self.layout(encoding).err().filter(|_| !self.ports().has_buttons)?;
        let setup = Setup::slow(self, encoding, Image::erased(0));
        let replies = (0..=u8::MAX).flat_map(|byte| {
            let fresh = Machine::sound(&setup.filled(byte));
            two_openings().filter_map(move |it| Some(fresh.clone().look_up(it.address())?.lamp))
        });
        // An unknown lamp has a cause of its own, which play will name.
        let known: Option<Vec<_>> = replies.map(|lamp| lamp.tiles().map(|_| lamp.tile())).collect();
        (known?.into_iter().flatten().collect::<Tiles>().len() < 9).then_some(reason)
    }

    /// Whether only the human can start on a disc machine that reads its memory on the human's turn too.
    /// The replies for games that the machine starts would then light lamps out of turn.
    pub fn needs_one_sided_table(&self) -> bool {
        let reads_empty_board = || {
            let mut machine = Machine::sound(&Setup::slow(self, Encoding::Tile, Image::erased(0)));
            machine.look_up(Address::default()).is_some_and(|lookup| lookup.enabled)
        };
        let ports = self.ports();
        !ports.has_first()
            && !ports.has_buttons
            && *self.probed().reads_out_of_turn.get_or_init(reads_empty_board)
    }
}

impl Machine {
    /// The table that the board finds in its memory, if its address is known from the position.
    pub fn table(&self) -> Option<StoredTable<'_>> {
        Some(StoredTable { image: self.image(), layout: self.rig().layout(self.encoding()).ok()? })
    }

    /// The address that a lookup's discs should form, if the memory saw another.
    pub fn missed_address(&self, lookup: &Lookup) -> Option<u32> {
        let seen = lookup.address?;
        self.table()?.layout.address(lookup.discs).filter(|&formed| formed != seen)
    }
}

/// The layout that some lookups show. A position that was looked up at several addresses keeps the first.
pub(crate) fn layout_of(lookups: &[Lookup], size: usize) -> Option<Layout> {
    let (mut places, mut lamps) = (BTreeMap::new(), [None; 256]);
    for lookup in lookups {
        let (position, lit) = (lookup.discs.position()?, lookup.lamp.tiles()?);
        places.entry(lookup.discs).or_insert((position, lookup.address?));
        let known = &mut lamps[usize::from(lookup.byte?)];
        // A lamp that was lit already is not seen to light.
        if !lit.is_empty() && *known.get_or_insert(lit) != lit {
            return None;
        }
    }
    (!places.is_empty()).then(|| Layout::new(size, places.into_values().collect(), lamps))
}

/// Looks up every position in a memory full of scattered bytes. That shows the address that each
/// forms and the lamps that each byte lights. One follows another with no reset, so a board that
/// depends on anything but its discs is found out.
fn probe(rig: &Rig, encoding: Encoding) -> Result<Layout, String> {
    if rig.ports().has_buttons {
        return Err("it has buttons, and its address is not known to be the position".to_owned());
    }
    if let Some(part) = rig.netlist(encoding).parts().iter().find(|part| !part.has_power) {
        return Err(format!("{} has no power", part.reference()));
    }
    let scatter = |address: u32| (address.wrapping_mul(0x9E37_79B9) >> 24) as u8;
    let bytes: Vec<_> = (0..rig.capacity() as u32).map(scatter).collect();
    let setup = Setup::slow(rig, encoding, Image::new(&bytes));
    let (mut places, mut seen) = (Vec::new(), Vec::new());
    for first in rig.starters() {
        let fresh = Machine::sound(&Setup { first, ..setup.clone() });
        let mut machine = fresh.clone();
        let is_read = |turn: &Position| *turn != Position::EMPTY || rig.ports().wheel.is_none();
        for (number, position) in
            turns().filter(|turn| turn.starter() == Some(first)).filter(is_read).enumerate()
        {
            let (address, lit) = look_up(&mut machine, position)?;
            if number % RECHECKED == 0 && look_up(&mut fresh.clone(), position)?.0 != address {
                return Err(format!(
                    "{} does not always form the same address, so that depends on more than the discs",
                    discs(position.address())
                ));
            }
            places.push((position, address));
            seen.extend(lit.map(|lit| (position, scatter(address), lit)));
        }
    }
    seen.extend(look_up_hidden_lamps(&setup, &seen)?);
    places.sort_by_key(|(position, _)| position.address());
    let lamps = lamps(&seen)?;
    // No image can then be right, and none is to blame.
    if let Some(tile) = Tile::all().find(|&tile| !lamps.contains(&Some(Tiles::NONE.with(tile)))) {
        return Err(format!("no byte lights lamp {tile} alone"));
    }
    Ok(Layout::new(rig.capacity(), places, lamps).with_wheel(rig.wheel()))
}

/// Two first moves that between them leave every tile free.
fn two_openings() -> impl Iterator<Item = Position> {
    Tile::all().take(2).map(|tile| Position::EMPTY.with(Player::Human, tile))
}

/// A board may keep the lamp of a taken tile dark. So a byte that has not been seen with each tile free
/// is tried again.
fn look_up_hidden_lamps(setup: &Setup, seen: &[Sighting]) -> Result<Vec<Sighting>, String> {
    let mut seen_free = [0; 256];
    for &(position, byte, _) in seen {
        seen_free[usize::from(byte)] |= position.free().bits();
    }
    let mut more = Vec::new();
    for byte in
        (0..=u8::MAX).filter(|&byte| seen_free[usize::from(byte)] != Position::EMPTY.free().bits())
    {
        let mut machine = Machine::sound(&setup.filled(byte));
        for position in two_openings() {
            more.extend(look_up(&mut machine, position)?.1.map(|lit| (position, byte, lit)));
        }
    }
    Ok(more)
}

/// The address that a position forms, and the lamps that light if those are known.
fn look_up(machine: &mut Machine, position: Position) -> Result<(u32, Option<Tiles>), String> {
    let trouble = match machine.look_up(position.address()) {
        _ if !machine.has_steady_lamps() => "its lamps keep changing",
        Some(Lookup { enabled: false, .. }) => "its memory is not enabled",
        Some(Lookup { address: Some(address), lamp, .. }) => return Ok((address, lamp.tiles())),
        _ => "its address is unknown",
    };
    Err(format!("{trouble} when it has to answer {}", discs(position.address())))
}

/// The lamps that each byte lights, from what was seen in each position.
fn lamps(seen: &[Sighting]) -> Result<[Option<Tiles>; 256], String> {
    let mut lamps = [None::<Tiles>; 256];
    for &(_, byte, lit) in seen {
        let known = &mut lamps[usize::from(byte)];
        *known = Some(Tiles::from_bits(known.unwrap_or_default().bits() | lit.bits()));
    }
    let differs = |(position, byte, lit): &&Sighting| {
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

    #[test]
    fn probing_a_built_in_board_finds_the_published_layout() {
        for rig in Rig::built_in() {
            for &encoding in Encoding::ALL {
                let published = Layout::published(encoding).clone().with_wheel(rig.wheel());
                assert!(rig.layout(encoding) == Ok(&published), "{rig}");
            }
        }
    }
}
