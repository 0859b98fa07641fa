//! `noughts play`.

use std::{
    io::{self, IsTerminal},
    time::UNIX_EPOCH,
};

use anyhow::ensure;
use game::{Player, Tile};
use machine::{Machine, Setup, verify::Defects};
use rom::Image;

use crate::{
    circuit::GameArgs,
    files::{self, Files},
    game_text,
    output::{self, Status, say},
    prompt,
};

/// Play a game in the terminal, and see the address and the byte behind each move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts play
  noughts play --first machine --board static
  noughts play --first machine --rom dump.hex")]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    let takes_input = args.game.rom.path().is_some_and(files::is_standard);
    ensure!(!takes_input, "the moves come from standard input, so --rom must name a file");
    let takes_input = files::is_standard(args.game.circuit.board.path());
    ensure!(!takes_input, "the moves come from standard input, so --board must name a file");
    let mut setup = args.game.setup(files)?;
    if setup.first == Player::Machine
        && setup.rig.ports().wheel.is_some()
        && args.game.opening.is_none()
    {
        // Moves that are piped in have no line to spare, so then the moment is that of the command.
        let question = "The wheel is spinning. Press Enter to stop it. ";
        if io::stdin().is_terminal() && prompt::ask(question)?.is_none() {
            return Ok(Status::Fine);
        }
        setup.spin = setup.spin_of(UNIX_EPOCH.elapsed().unwrap_or_default());
    }
    play(&setup)
}

/// What bare `noughts` does when it cannot open the window.
pub(crate) fn instead_of_window(why: &str) -> anyhow::Result<Status> {
    output::inform(format!("{why}, so the game is played here in the terminal."));
    play(&Setup::new(Image::from(table::Strategy::Classic)))
}

/// Plays until the game ends or the player leaves.
fn play(setup: &Setup) -> anyhow::Result<Status> {
    let (machine, defects) = (&mut Machine::new(setup)?, &mut Defects::of_design(setup));
    say!("You are X. Type the number of a tile, or q to leave.");
    show_reply(machine, defects);
    while machine.status() == machine::Status::HumanToMove
        && let Some(line) = prompt::ask("Your tile: ")?
    {
        let tiles = Tile::parse_list(&line).unwrap_or_else(|error| {
            output::error(error);
            Vec::new()
        });
        for tile in tiles {
            if let Err(refusal) = machine.play(tile) {
                output::error(refusal);
                break;
            }
            show_reply(machine, defects);
        }
    }
    game_text::conclusion(machine, defects);
    Ok(defects.verdict_on_game(machine).into())
}

fn show_reply(machine: &mut Machine, defects: &mut Defects) {
    let index = machine.lookups().len();
    machine.run();
    defects.note(machine);
    game_text::lookup(machine, index);
    game_text::grid(machine.discs());
}
