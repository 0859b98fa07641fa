//! `noughts build`.

use std::path::{Path, PathBuf};

use anyhow::bail;
use game::{Player, Position, Tile};
use machine::Rig;
use rom::{Encoding, format::ReadOptions};
use strings::count;
use table::{Strategy, Table};

use crate::{
    board_args::BoardArgs,
    choice::one_of,
    files::{Files, input_name},
    image_args::WriteArgs,
    output::{self, Status},
    program,
};

/// Write an EPROM image, ready for a device programmer or a simulator
///
/// The image is the size of the board's chip, and suits the board's wiring: the simulated circuit
/// is probed for the address that each position forms, and the byte that lights each lamp. If
/// positions share an address, the default table is fitted to that. Your own is never altered.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts build -o classic.hex
  noughts build --chip 27C040 -o classic.bin
  noughts build --board static -o static.hex
  noughts build --board mine.toml -o mine.bin
  noughts build --rules mine.txt -o mine.bin
  noughts build --program \"python3 player.py\" -o player.bin
  noughts build --strategy complete --format logisim -o rom.hex")]
pub(crate) struct Args {
    #[command(flatten)]
    write: WriteArgs,

    /// How to fill the table
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of(Strategy::ALL))]
    strategy: Strategy,

    /// Fill it from a list of rules, one a line, or from a table in CSV
    ///
    /// The rules are win, block, fork, block fork, centre, opposite corner, corner, side, any and
    /// tile N. Each may have a condition, as in: corner if X has the centre
    #[arg(long, visible_alias = "table", value_name = "FILE", conflicts_with = "strategy")]
    rules: Option<PathBuf>,

    /// Fill it by asking a program, which reads a board a line and prints a tile a line
    ///
    /// A board is as in .../XO./X.. with O to move, and a tile is 1 to 9, row by row.
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["strategy", "rules"])]
    program: Option<String>,

    /// How a byte names a tile. With one-hot, an adapter sits between the chip and the board
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of(Encoding::ALL))]
    encoding: Encoding,

    #[command(flatten)]
    board: BoardArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    let Args { write, strategy, rules, program, encoding, board } = args;
    write.format()?;
    let board = board.board_with_warnings(files)?;
    let (table, what) = match (rules, program) {
        (Some(path), _) => {
            (read_table(files, path, &board)?, format!("the image of {}", input_name(path)))
        }
        (_, Some(command)) => {
            (program::table(command, &board, None)?, "the program's image".to_owned())
        }
        _ => built_in_table(*strategy, &board),
    };
    write.write_table(files, &board, (&table, *encoding), &what)?;
    Ok(Status::Fine)
}

fn read_table(files: &mut Files, path: &Path, board: &Rig) -> anyhow::Result<Table> {
    let (dump, name) = (files.read(path, ReadOptions::default())?, input_name(path));
    let format = dump.format().name();
    let Some(work) = dump.work() else {
        bail!("{name} is an image ({format}), and not rules or a table of tiles");
    };
    dump.warnings().for_each(|note| output::warning(format!("{name}: {note}")));
    let table = work.table(board.wheel());
    if let gaps @ 1.. = table.gaps(board.wheel()).len() {
        output::warning(format!(
            "{name}: the machine will stall, with no move in {gaps} of the positions that play reaches"
        ));
    }
    Ok(table)
}

/// A strategy's table, or one that has been fitted to the board in its place, and what to call it.
fn built_in_table(strategy: Strategy, board: &Rig) -> (Table, String) {
    let table = board.table(strategy);
    if table == strategy.table_for(board.wheel()) {
        return (table, format!("the {strategy} image"));
    }
    let is_slow = |(position, tile): &(Position, Tile)| {
        let wins = position.threats(Player::Machine);
        !wins.is_empty() && !wins.contains(*tile)
    };
    let slow = match table.in_order_of_play(board.wheel()).into_iter().filter(is_slow).count() {
        0 => String::new(),
        slow => {
            format!(" In {} it wins later, and not at once.", count(slow, "position", "positions"))
        }
    };
    output::inform(format!(
        "Some positions share an address on this board, so the table has other replies than {strategy}, which are as good.{slow}"
    ));
    (table, "a perfect image".to_owned())
}
