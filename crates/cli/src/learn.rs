//! `noughts learn`.

use rom::Encoding;
use table::learner::{Learner, Method, Results};

use crate::{
    board_args::BoardArgs,
    choice::one_of,
    files::Files,
    image_args::WriteArgs,
    output::{self, Status},
};

/// The most games between two rows of progress, which take about a second.
const MAX_GAMES_IN_A_ROW: u32 = 2_000_000;

/// Let matchboxes of beads learn the game, and write the image of what they have learnt
///
/// They play against random moves, and are told only how each game ended. The image holds each
/// box's commonest bead. The same flags always give the same bytes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts learn -o learnt.bin
  noughts learn --method michie --games 20000 --seed 7 -o menace.bin")]
pub(crate) struct Args {
    #[command(flatten)]
    write: WriteArgs,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 400_000, allow_hyphen_values = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    games: u32,

    /// Chooses the random moves and the beads that are drawn
    #[arg(long, value_name = "S", default_value_t = 1, allow_hyphen_values = true)]
    seed: u32,

    /// prune throws out the last move of a lost game; michie gives +3, +1 or -1 beads for every move
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of(Method::ALL))]
    method: Method,

    #[command(flatten)]
    board: BoardArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    args.write.format()?;
    let board = args.board.board_with_warnings(files)?;
    let mut learner = Learner::new(args.method, args.seed);
    // Standard error, because the image may go to standard output.
    output::inform("    games   won  drawn  lost  losing games left");
    while learner.games() < args.games {
        let games =
            (9 * learner.games()).clamp(100, MAX_GAMES_IN_A_ROW).min(args.games - learner.games());
        let (until, mut results) = (learner.games() + games, Results::default());
        learner.train(games, &mut results);
        let [won, drawn, lost] = [results.won, results.drawn, results.lost]
            .map(|it| 100.0 * f64::from(it) / f64::from(games));
        let left = learner.table(board.wheel()).losing_games(board.wheel());
        output::inform(format!("{until:>9}{won:>5.0}%{drawn:>6.0}%{lost:>5.0}%{left:>19}"));
    }
    let table = learner.table(board.wheel());
    args.write.write_table(files, &board, (&table, Encoding::Tile), "the learnt image")?;
    Ok(Status::Fine)
}
