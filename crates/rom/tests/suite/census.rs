//! The census and the map, against counts from an independent solver.

use game::Address;
use rom::{Cell, Census, Image};
use table::Strategy;

use crate::support::*;

#[test]
fn the_count_falls_from_262144_to_375() {
    let census = Census::of(&Image::from(Strategy::Classic));
    assert_eq!(
        [census.addresses, census.possible, census.machine_to_move, census.programmed],
        [262_144, 19_683, 4520, 375]
    );
    let cells = |cell| Address::all().filter(|&address| census.cell(address) == cell).count();
    assert_eq!(
        [Cell::Impossible, Cell::Possible, Cell::MachineToMove, Cell::Programmed].map(cells),
        [262_144 - 19_683, 19_683 - 4520, 4520 - 375, 375]
    );
}

#[test]
fn zeros_used_as_padding_are_not_counted_as_programmed() {
    let padded =
        map_bytes(&Image::from(Strategy::Classic), |byte| if byte == 0xFF { 0 } else { byte });
    let census = Census::of(&padded);
    assert_eq!((census.filler, census.programmed), (0, 375));
}
