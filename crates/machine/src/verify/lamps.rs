//! What the lamps must show while the machine has no move to make.

use chip::Probe;
use game::{Ending, Player, Tile};
use strings::list;

use crate::{Machine, Status};

/// One way in which a lamp is wrong. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{what} ({}).", list(nets))]
pub struct WrongLamp {
    pub(super) what: String,
    /// The nets of the lamps that are wrong in this way.
    nets: Vec<String>,
}

/// The machine must have settled, and be waiting for the human or done.
pub(super) fn wrong_lamps(machine: &Machine) -> Vec<WrongLamp> {
    let (ports, circuit, status) = (machine.ports(), machine.circuit(), machine.status());
    let mut found: Vec<WrongLamp> = Vec::new();
    // `describe` is given what the lamp does, such as `is lit`.
    let mut expect = |lamp: &Probe, is_lit: bool, describe: &dyn Fn(&str) -> String| {
        let what = match lamp.read(circuit.levels()) {
            Some(shown) if shown == is_lit => return,
            Some(true) => describe("is lit"),
            Some(false) => describe("is dark"),
            None => describe("could show anything"),
        };
        let net = circuit.netlist().name(lamp.signal(circuit.netlist()).0).to_owned();
        match found.iter_mut().find(|known| known.what == what) {
            Some(known) => known.nets.push(net),
            None => found.push(WrongLamp { what, nets: vec![net] }),
        }
    };
    let not = |is_so: bool| if is_so { "" } else { "not " };
    if let Some(lamp) = &ports.win {
        let has_won = status == Status::Over(Ending::Won(Player::Machine));
        expect(lamp, has_won, &|state| {
            format!("The lamp for a win {state}, though the machine has {}won", not(has_won))
        });
    }
    if let Some(lamp) = &ports.draw {
        let is_drawn = status == Status::Over(Ending::Draw);
        expect(lamp, is_drawn, &|state| {
            format!("The lamp for a draw {state}, though the game is {}drawn", not(is_drawn))
        });
    }
    for (lamp, tile) in ports.human_lamps.iter().zip(Tile::all()) {
        let has_x = machine.discs().discs(Player::Human).contains(tile);
        expect(lamp, has_x, &|state| {
            format!("The human's lamp on tile {tile} {state}, though X is {}there", not(has_x))
        });
    }
    // A button machine keeps its own tiles lit to the end. What a disc machine shows then is no matter.
    let when = match status {
        Status::HumanToMove => "on the human's turn",
        _ if ports.has_buttons => "after the game has ended",
        _ => return found,
    };
    for (lamp, tile) in ports.lamps.iter().zip(Tile::all()) {
        let is_held = ports.has_buttons && machine.discs().discs(Player::Machine).contains(tile);
        expect(lamp, is_held, &|state| format!("One of the machine's lamps {state} {when}"));
    }
    found
}
