//! The large board as text. Nothing in it depends on colour.

use anstyle::{AnsiColor, Style};
use game::{Ending, Player, Tile};
use ultimate::{Move, Position};

use crate::output::FAINT;

const CROSS: [&str; 3] = ["    ╲   ╱    ", "      ╳      ", "    ╱   ╲    "];
const NOUGHT: [&str; 3] = ["   ╭─────╮   ", "   │     │   ", "   ╰─────╯   "];

fn style(side: Player) -> Style {
    match side {
        Player::Human => AnsiColor::Yellow.on_default().bold(),
        Player::Machine => AnsiColor::Blue.on_default().bold(),
    }
}

/// Each cell that may be played shows its move, and the last move is in brackets. A won board is
/// one large disc, and a drawn board is in small letters.
pub(super) fn draw(position: &Position, last: Option<Move>) -> String {
    let rule = |[left, cross, right]: [char; 3]| {
        format!("{left}{bar}{cross}{bar}{cross}{bar}{right}\n", bar = "━".repeat(13))
    };
    let tiles: Vec<_> = Tile::all().collect();
    let mut text = String::new();
    for (band, boards) in tiles.chunks(3).enumerate() {
        text += &rule(if band == 0 { ['┏', '┳', '┓'] } else { ['┣', '╋', '┫'] });
        for (row, cells) in tiles.chunks(3).enumerate() {
            for &board in boards {
                text.push('┃');
                if let Some(Ending::Won(winner)) = position.board(board).ending() {
                    let picture = if winner == Player::Human { CROSS } else { NOUGHT };
                    text += &format!("{style}{}{style:#}", picture[row], style = style(winner));
                } else {
                    text.extend(cells.iter().map(|&c| cell(position, Move::new(board, c), last)));
                    text.push(' ');
                }
            }
            text += "┃\n";
        }
    }
    text + &rule(['┗', '┻', '┛'])
}

/// Four columns.
fn cell(position: &Position, place: Move, last: Option<Move>) -> String {
    let small = position.board(place.board());
    let (style, disc) = match small.at(place.cell()) {
        None if position.play(place).is_ok() => return format!("  {place}"),
        None => (FAINT, '·'),
        Some(side) if small.ending().is_some() => (FAINT, side.disc().to_ascii_lowercase()),
        Some(side) => (style(side), side.disc()),
    };
    let [open, close] = if last == Some(place) { ['[', ']'] } else { [' ', ' '] };
    format!(" {open}{style}{disc}{style:#}{close}")
}
