//! The machine's own board.

use egui::{Rect, Response, Ui};
use game::{Address, Player, Tile};
use machine::{Machine, Status};

use super::Pointed;
use crate::{
    look::{
        board::{Board, tile_buttons},
        controls::{is_active, is_pointed},
        screen::is_touch,
    },
    model::{message::Play, session::Session},
    outbox::Outbox,
};

/// Whether a tile's lamp is lit, if that is known. A button machine's lamps are drawn as its Os, so
/// there only the newest counts.
fn lamp(machine: &Machine, tile: Tile) -> Option<bool> {
    let (circuit, ports) = (machine.circuit(), machine.circuit().netlist().ports());
    let is_old = ports.has_buttons
        && machine.discs().discs(Player::Machine).contains(tile)
        && machine.lookups().last().is_some_and(|lookup| lookup.lamp.tile() != Some(tile));
    ports.lamps[tile.index()].read(circuit.levels()).map(|is_lit| is_lit && !is_old)
}

fn board_of(machine: &Machine) -> Board {
    let lamps = |state| Tile::all().filter(|&tile| lamp(machine, tile) == state).collect();
    Board {
        discs: machine.shown(),
        lit: lamps(Some(true)),
        unknown: lamps(None),
        played: if machine.is_pattern() { Address::default() } else { machine.discs() },
        ..Board::default()
    }
}

/// Passes on any tile that is clicked, and returns the one that is pointed at.
pub(super) fn interact(
    ui: &Ui,
    rect: Rect,
    session: &Session,
    on_click: impl FnOnce(Tile, &Response, &Session),
) -> Option<Tile> {
    let board = board_of(session.now());
    let tiles = tile_buttons(ui, rect, |tile| board.describe(tile));
    for (tile, response) in &tiles {
        response.clone().on_hover_text(format!("Tile {tile} (key {tile})"));
    }
    // While a lesson asks its question, a finger's tap is how to point.
    let only_points = session.locked && is_touch(ui);
    if let Some((tile, response)) =
        tiles.iter().find(|(_, response)| response.clicked() && !only_points)
    {
        on_click(*tile, response, session);
    }
    // A tap that is a move is not also a question about that tile.
    let counts = |it| if session.locked { is_pointed(ui, it) } else { is_active(it) };
    tiles.iter().find(|(_, response)| counts(response)).map(|&(tile, _)| tile)
}

/// Acts on a click on a tile, unless it is the second of a double one whose first has played there.
pub(crate) fn touch(tile: Tile, click: &Response, session: &Session) {
    let has_disc = session.now().discs().position().is_some_and(|discs| discs.at(tile).is_some());
    let is_repeat = has_disc && (click.double_clicked() || click.triple_clicked());
    if !is_repeat || session.now().is_pattern() {
        click.ctx.send(Play::Touch(tile));
    }
}

pub(super) fn paint(ui: &Ui, rect: Rect, machine: &Machine, pointed: Pointed) {
    let player = pointed.and_then(|(_, player)| player).unwrap_or(Player::Human);
    let pointed = pointed.map(|(tile, _)| tile);
    let ghost = match machine.status() {
        Status::Reaching(tile) => Some((tile, player)),
        Status::HumanToMove => pointed.map(|tile| (tile, player)),
        _ => None,
    };
    Board { pointed, ghost, ..board_of(machine) }.paint(ui, rect);
}
