//! Boards and games as the commands print them.

use std::{
    collections::HashSet,
    io::{self, Write},
};

use chip::Violation;
use game::{Address, Ending, Player, Tile};
use machine::{Machine, Status, socket::reads_our_table, verify::wrong_lamps};

use crate::output::{self, ADDRESS, BAD, BYTE, FAINT, STRONG};

/// One turn of the machine on one line. `index` counts from 0.
pub(crate) fn lookup(out: &mut impl Write, machine: &Machine, index: usize) -> io::Result<()> {
    let Some(lookup) = machine.lookups().get(index) else { return Ok(()) };
    let cause = lookup.after.map_or("--".to_owned(), |tile| format!("X{tile}"));
    let address = lookup.location.map_or("?".to_owned(), |address| address.to_string());
    let byte = lookup.byte.map_or("??".to_owned(), |byte| format!("{byte:02X}"));
    let reply = lookup.lamp.tile().map_or("no move".to_owned(), |tile| format!("O{tile}"));
    write!(out, "{}.  {cause} → address {ADDRESS}{address:>6}{ADDRESS:#}", index + 1)?;
    write!(out, " → byte {BYTE}{byte}{BYTE:#} → {reply}")?;
    if let Some(formed) = lookup.missed_address()
        && reads_our_table(machine.circuit().design().board)
    {
        write!(out, "  (the discs form {formed})")?;
    }
    writeln!(out)
}

/// The discs, with each free tile's number, between blank lines.
pub(crate) fn board(out: &mut impl Write, machine: &Machine) -> io::Result<()> {
    grid(out, machine.discs())
}

/// The same for any discs that a board could hold.
pub(crate) fn grid(out: &mut impl Write, discs: Address) -> io::Result<()> {
    let position = discs.position().unwrap_or_default();
    let cells: Vec<_> = Tile::all()
        .map(|tile| match position.at(tile) {
            Some(player) => format!(" {STRONG}{}{STRONG:#} ", player.disc()),
            None => format!(" {FAINT}{tile}{FAINT:#} "),
        })
        .collect();
    let rows: Vec<_> =
        cells.chunks(3).map(|row| format!("    {}", row.join("│").trim_end())).collect();
    writeln!(out, "\n{}\n", rows.join("\n    ───┼───┼───\n"))
}

/// How the game stands, and any timing rule that was broken on the way.
pub(crate) fn conclusion(out: &mut impl Write, machine: &Machine) -> io::Result<()> {
    violations(out, machine)?;
    // The reason for a stall gives the first.
    let in_reason = usize::from(machine.status() == Status::Stalled);
    for hazard in machine.circuit().hazards().iter().skip(in_reason) {
        let label = if hazard.is_oscillation { "Oscillation" } else { "Contention" };
        writeln!(out, "{BAD}{label}.{BAD:#} {hazard}")?;
    }
    for text in wrong_lamps(machine) {
        writeln!(out, "{BAD}Wrong lamp.{BAD:#} {text}")?;
    }
    match machine.status() {
        Status::Over(Ending::Won(player)) => writeln!(out, "{STRONG}The {player} wins.{STRONG:#}"),
        Status::Over(Ending::Draw) => writeln!(out, "{STRONG}The game is a draw.{STRONG:#}"),
        Status::Stalled => {
            let late = machine.circuit().violation_count() > 0;
            let label = if late { "Stalled by a timing violation." } else { "Stalled." };
            writeln!(out, "{BAD}{label}{BAD:#} {}", machine.stall_reason().unwrap_or_default())
        }
        _ => writeln!(out, "It is the {}'s turn.", Player::Human),
    }
}

/// The first breach of each rule at each part, unless the reason for a stall gives it, and a count
/// of the rest.
fn violations(out: &mut impl Write, machine: &Machine) -> io::Result<()> {
    let (circuit, mut kinds) = (machine.circuit(), HashSet::new());
    let is_new = |it: &&Violation| kinds.insert((it.part().reference(), it.rule()));
    let in_reason = usize::from(machine.status() == Status::Stalled);
    for violation in circuit.violations().iter().filter(is_new).skip(in_reason) {
        writeln!(out, "{BAD}Timing violation.{BAD:#} {violation}")?;
    }
    match circuit.violation_count() - kinds.len() as u64 {
        0 => Ok(()),
        _ => writeln!(out, "Timing rules were broken {} times in all.", circuit.violation_count()),
    }
}

/// A game fails if it stalls, breaks a timing rule, meets contention or oscillation, or ends with
/// a wrong lamp.
pub(crate) fn status(machine: &Machine) -> output::Status {
    let circuit = machine.circuit();
    if machine.status() == Status::Stalled
        || circuit.violation_count() > 0
        || !circuit.hazards().is_empty()
        || !wrong_lamps(machine).is_empty()
    {
        output::Status::Failed
    } else {
        output::Status::Fine
    }
}
