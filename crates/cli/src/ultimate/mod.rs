//! `noughts ultimate`.

mod best;
mod board;
mod play;
mod players;

use anyhow::Context;
use game::Ending;
use ultimate::{Move, Position};

use crate::{
    output::{Status, say, texts},
    progress,
};

/// Ultimate noughts and crosses: the game that no EPROM can hold
///
/// Nine small boards form a large one, and the cell played names the board in which the opponent
/// must answer. A move is two digits, board then cell, each 1-9 row by row: 55 is the very centre.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts ultimate play --level easy")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Args),
    Best(best::Args),
    Perft(Perft),
}

/// Count the sequences of exactly DEPTH legal moves, to check the rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  noughts ultimate perft 5 55 51")]
struct Perft {
    /// The length of the sequences, 0-81. Each step takes about eight times as long
    #[arg(value_parser = clap::value_parser!(u32).range(..=81), allow_negative_numbers = true)]
    depth: u32,
    #[command(flatten)]
    opening: Opening,
}

#[derive(clap::Args)]
struct Opening {
    /// The moves so far, X first, each as board then cell: 55 51 or 55,51
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

impl Opening {
    /// The moves, and the position that they give.
    fn replay(&self) -> anyhow::Result<(Vec<Move>, Position)> {
        let moves = Move::parse_list(&self.moves.join(" "))?;
        let position =
            (1..).zip(&moves).try_fold(Position::START, |position, (number, &next)| {
                position.play(next).with_context(|| format!("move {number}, {next}, is illegal"))
            })?;
        Ok((moves, position))
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    match &args.command {
        Command::Play(args) => play::run(args)?,
        Command::Best(args) => best::run(args)?,
        Command::Perft(Perft { depth, opening }) => {
            let (_, position) = opening.replay()?;
            say!("{}", progress::show("Counting", || position.perft(*depth)));
        }
    }
    Ok(Status::Fine)
}

fn spell(moves: &[Move]) -> String {
    texts(moves).join(" ")
}

/// How a finished game ended, in words.
fn result(position: &Position) -> Option<String> {
    let boards = texts(position.winning_line().unwrap_or_default().iter());
    Some(match position.ending()? {
        Ending::Won(winner) => format!("{} wins with boards {}", winner.disc(), boards.join("-")),
        Ending::Draw => "it is a draw".to_owned(),
    })
}
