//! Boards and games as the commands print them.

use game::{Address, Ending, Player, Tile};
use machine::{Machine, Status, verify::Defects};

use crate::output::{ADDRESS, BAD, BYTE, FAINT, STRONG, say};

/// One turn of the machine on one line. `index` counts from 0.
pub(crate) fn lookup(machine: &Machine, index: usize) {
    let Some(lookup) = machine.lookups().get(index) else { return };
    let cause = lookup.after.map_or("--".to_owned(), |tile| format!("X{tile}"));
    let address = lookup.address.map_or("?".to_owned(), |address| address.to_string());
    let byte = lookup.byte.map_or("??".to_owned(), |byte| format!("{byte:02X}"));
    let reply = lookup.lamp.tile().map_or("no move".to_owned(), |tile| format!("O{tile}"));
    if lookup.is_spun {
        return say!("{}.  {cause} → the wheel stops → {reply}", index + 1);
    }
    let missed =
        machine.missed_address(lookup).map(|formed| format!("  (the discs form {formed})"));
    let read = format!("address {ADDRESS}{address:>6}{ADDRESS:#} → byte {BYTE}{byte}{BYTE:#}");
    say!("{}.  {cause} → {read} → {reply}{}", index + 1, missed.unwrap_or_default());
}

/// The discs, with each free tile's number, between blank lines.
pub(crate) fn grid(discs: Address) {
    let position = discs.position().unwrap_or_default();
    let cells: Vec<_> = Tile::all()
        .map(|tile| match position.at(tile) {
            Some(player) => format!(" {STRONG}{}{STRONG:#} ", player.disc()),
            None => format!(" {FAINT}{tile}{FAINT:#} "),
        })
        .collect();
    let rows: Vec<_> =
        cells.chunks(3).map(|row| format!("    {}", row.join("│").trim_end())).collect();
    say!("\n{}\n", rows.join("\n    ───┼───┼───\n"));
}

/// What is wrong with the machine, and how the game stands.
pub(crate) fn conclusion(machine: &Machine, defects: &Defects) {
    let reason = machine.stall_reason().unwrap_or_default();
    for (problem, _) in &defects.problems {
        if !reason.contains(&problem.to_string()) {
            say!("{BAD}{}.{BAD:#} {problem}", problem.label());
        }
    }
    if let count @ 2.. = machine.circuit().violation_count() {
        say!("Timing rules were broken {count} times in all.");
    }
    for (lamp, _) in &defects.wrong_lamps {
        say!("{BAD}Wrong lamp.{BAD:#} {lamp}");
    }
    match machine.status() {
        Status::Over(Ending::Won(player)) => say!("{STRONG}The {player} wins.{STRONG:#}"),
        Status::Over(Ending::Draw) => say!("{STRONG}The game is a draw.{STRONG:#}"),
        Status::Stalled => {
            let late = machine.circuit().violation_count() > 0;
            let label = if late { "Stalled by a timing violation." } else { "Stalled." };
            say!("{BAD}{label}{BAD:#} {reason}")
        }
        _ => say!("It is the {}'s turn.", Player::Human),
    }
}
