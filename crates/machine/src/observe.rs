//! Finding out how a board reads its memory by playing it, where it cannot be put into a position.

use game::{Address, Player, Position, Tile, Tiles};
use rom::{Encoding, Image, Layout};
use table::{Choice, Table, turns};

use crate::{Lamp, Lookup, Machine, Rig, Setup};

/// The published layout or else another in which each disc changes lines of its own, if the board plays by one.
pub(crate) fn layout(rig: &Rig, encoding: Encoding) -> Option<Layout> {
    let setup = Setup::slow(rig, encoding, Image::erased(0));
    let published = (rig.capacity() >= Image::BANK)
        .then(|| Layout::published(encoding).moved(rig.capacity(), rig.first_address()));
    let found = published
        .filter(|it| plays_by(&setup, it))
        .or_else(|| guess(&setup).filter(|it| plays_by(&setup, it)));
    Some(found?.with_wheel(rig.wheel()))
}

fn lookups(setup: &Setup, moves: impl IntoIterator<Item = Tile>) -> Vec<Lookup> {
    let mut machine = Machine::sound(setup);
    machine.play_all(moves);
    machine.lookups().to_vec()
}

/// Whether a game from each opening goes as it should, with only its own replies in the chip.
fn plays_by(setup: &Setup, layout: &Layout) -> bool {
    Tile::all().all(|opening| {
        let moves = || Tile::all().cycle().skip(opening.index()).take(9);
        let (mut position, mut replies) = (Position::EMPTY, Vec::new());
        for tile in moves() {
            if position.free().contains(tile) && position.ending().is_none() {
                position = position.with(Player::Human, tile);
                let Some(Choice { tile: reply, .. }) = Choice::at(position) else { break };
                replies.push((position.address(), reply));
                position = position.with(Player::Machine, reply);
            }
        }
        layout.write(&Table::from_iter(replies.clone())).is_ok_and(|image| {
            let played = lookups(&Setup { image, ..setup.clone() }, moves());
            let seen = played.into_iter().map(|it| (it.discs, it.lamp.tile()));
            seen.eq(replies.into_iter().map(|(discs, tile)| (discs, Some(tile))))
        })
    })
}

/// Fills the chip with one byte after another, to see what each lights, and how each disc changes the address.
fn guess(setup: &Setup) -> Option<Layout> {
    let erased = setup.filled(Image::ERASED);
    let after_x: Vec<_> =
        Tile::all().map(|tile| lookups(&erased, [tile]).first()?.address).collect::<Option<_>>()?;
    // Each line is as on the empty board after most openings.
    let empty: u32 = (0..32)
        .map(|line| 1 << line)
        .filter(|line| after_x.iter().filter(|&it| it & line != 0).count() > 4)
        .sum();
    let (mut lines, mut lamps) = ([None; Address::LINES], [None; 256]);
    (0..9).for_each(|sensor| lines[sensor] = Some(after_x[sensor] ^ empty));
    for byte in 0..=u8::MAX {
        let filled = setup.filled(byte);
        // The lamp of a tile that has just been taken may be kept dark.
        let mut lit =
            Tile::all().take(2).map(|tile| lookups(&filled, [tile]).first()?.lamp.tiles());
        lamps[usize::from(byte)] =
            lit.find(|&lit| lit != Some(Tiles::NONE)).unwrap_or(Some(Tiles::NONE));
        let only = lamps[usize::from(byte)].and_then(|lit| Lamp::of(lit).tile());
        if let Some(tile) =
            only.filter(|&tile| lines[Address::line(Player::Machine, tile)].is_none())
        {
            let moves: Vec<_> = Tile::all().filter(|&other| other != tile).take(2).collect();
            let without_o = after_x[moves[0].index()] ^ after_x[moves[1].index()] ^ empty;
            lines[Address::line(Player::Machine, tile)] =
                Some(lookups(&filled, moves).get(1)?.address? ^ without_o);
        }
    }
    let place = |turn: Position| {
        let mut discs =
            (0..Address::LINES).filter(|sensor| turn.address().value() >> sensor & 1 == 1);
        Some((turn, discs.try_fold(empty, |address, sensor| Some(address ^ lines[sensor]?))?))
    };
    Some(Layout::new(setup.rig.capacity(), turns().map(place).collect::<Option<_>>()?, lamps))
}
