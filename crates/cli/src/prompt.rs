//! What a player types during a game.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Context, ensure};

use crate::output::{self, say};

/// Longer than any line of tiles, and short enough that an endless one does no harm.
const MAX_LINE: u64 = 4096;

/// Asks for a line of standard input, and trims it. `None` means that the player has left.
pub(crate) fn ask(question: &str) -> anyhow::Result<Option<String>> {
    output::print(question);
    if output::write_error().is_some() {
        return Ok(None);
    }
    let mut line = Vec::new();
    let read = io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line);
    let length = read.context("cannot read standard input")?;
    ensure!((length as u64) < MAX_LINE, "a line of input is too long to be a move or an answer");
    let line = String::from_utf8_lossy(&line).trim().to_owned();
    // A terminal has echoed the line, unless it was the end of input.
    if length == 0 || !io::stdin().is_terminal() {
        say!("{}", line.escape_debug());
    }
    let leaves = matches!(&*line.to_lowercase(), "q" | "quit" | "exit");
    Ok((length > 0 && !leaves).then_some(line))
}
