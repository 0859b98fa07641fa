//! The board file that would play a rewired dump.

use rom::{Encoding, diagnosis::Diagnosis};

use crate::Rig;

/// The text of a board file that plays a dump, if its diagnosis is that lines are swapped or rewired.
///
/// There is none if the chip lacks one of those lines. Nor is there for one-hot bytes on data lines
/// that have moved, because the adapter sits in the socket, ahead of any wiring.
pub fn rewired_board(rig: &Rig, diagnosis: &[Diagnosis]) -> Option<String> {
    let rewiring = diagnosis.iter().find_map(Diagnosis::rewiring)?;
    let is_straight = (0..).zip(rewiring.data).all(|(line, wire)| wire == (line, false));
    if rewiring.encoding != Encoding::Tile && !is_straight {
        return None;
    }
    rig.board().rewired(&rewiring.address, &rewiring.data)
}
