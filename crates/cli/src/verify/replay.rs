//! The commands that a report suggests, ready to paste into a shell. Their flags put the same image
//! in the same circuit.

use game::Player;
use machine::Setup;
use table::Game;

use super::{Graded, Source};
use crate::shell::{quote, quote_path};

/// The `trace` that plays a game.
pub(super) fn trace(graded: &Graded<'_>, Game { first, opening, moves }: &Game) -> String {
    let Graded { args, fit, setup, .. } = graded;
    let moves: String = moves.iter().map(|tile| format!(" {tile}")).collect();
    let opening = opening.map_or("none".to_owned(), |tile| tile.to_string());
    let is_machine_first = *first == Player::Machine;
    let unasked = if args.circuit.board.named().is_some() { fit.encoding } else { fit.detected };
    let usual = Setup::on(setup.rig.clone(), setup.image.clone());
    let flags = [
        flag("first", first, is_machine_first),
        flag("opening", opening, is_machine_first && setup.rig.ports().wheel.is_some()),
        format!(" --rom {}{}", dump(graded), reading(graded)),
        flag("encoding", setup.encoding, setup.encoding != unasked),
        board(graded),
        flag("clock", setup.clock.to_string().replace(' ', ""), setup.clock != usual.clock),
        flag("grade", setup.grade, setup.grade != usual.grade),
        setup.faults.iter().map(|it| format!(" --fault {}", quote(it.to_string()))).collect(),
    ];
    format!("noughts trace{moves}{}", flags.concat())
}

pub(super) fn build(graded: &Graded<'_>) -> String {
    format!("noughts build{} -o new.bin", board(graded))
}

/// The `build` that writes the file which the other commands name for a program.
pub(super) fn build_program(graded: &Graded<'_>) -> String {
    let command = quote(graded.source.path());
    format!("noughts build --program {command}{} -o {}", board(graded), dump(graded))
}

pub(super) fn export_board(graded: &Graded<'_>) -> String {
    let against = graded.args.against.as_deref().map(quote_path).unwrap_or_default();
    let against = flag("against", against, graded.args.against.is_some());
    let (dump, reading, board) = (dump(graded), reading(graded), board(graded));
    format!("noughts export board --for {dump}{reading}{against}{board} -o rewired.toml")
}

fn dump(graded: &Graded<'_>) -> String {
    match graded.source {
        Source::File(path) => quote_path(path),
        Source::Program(_) => "program.bin".to_owned(),
    }
}

/// The flags that say how the dump was read.
fn reading(Graded { args, dump, is_worst_bank, .. }: &Graded<'_>) -> String {
    flag("input-format", dump.format(), args.read.input_format == Some(dump.format()))
        + &flag("bank", dump.bank(), args.read.has_bank() || *is_worst_bank)
}

/// The flags that name the board and its chip.
fn board(Graded { args, setup, .. }: &Graded<'_>) -> String {
    let board = &args.circuit.board;
    flag("board", quote_path(board.path()), board.named().is_some())
        + &flag("chip", quote(setup.rig.chip()), setup.rig != *setup.rig.base())
}

/// A flag with a space before it, or nothing.
fn flag(name: &str, value: impl std::fmt::Display, is_needed: bool) -> String {
    if is_needed { format!(" --{name} {value}") } else { String::new() }
}
