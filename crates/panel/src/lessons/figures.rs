//! The figures in a lesson's text, each computed when it is shown.
//!
//! | Written | Becomes |
//! |---|---|
//! | `{address X7 O5}`, `{sum X7 O5}` | The address that the discs form, and its weights with `+` between |
//! | `{byte …}`, `{tile …}` | What the image holds there, in hex and as a tile |
//! | `{safe …}` | How many of the machine's replies there do not lose |
//! | `{lines}`, `{addresses}`, `{possible}`, `{legal}`, `{programmed}` | The census |
//! | `{charts}`, `{replies}`, `{distinct}` | The human-first charts' counts |
//! | `{ultimate-lines}`, `{ultimate-bytes}`, `{ultimate-chips}` | The size of the larger game's table |
//! | `{answer}`, `{tempting}` | The scene's puzzle's winning move, and the table's |

use game::{Address, Player, Tile, Tiles, Value};
use ultimate::{Puzzle, TableSize};

use crate::{look::canvas::thousands, model::socket::Socket};

/// Reads discs written as `X7 O5`.
pub(super) fn discs(text: &str) -> Option<Address> {
    let mut sets = [Tiles::NONE; 2];
    for word in text.split_whitespace() {
        let player = Player::BOTH.into_iter().find(|player| word.starts_with(player.disc()))?;
        sets[player as usize] = sets[player as usize].with(word[1..].parse().ok()?);
    }
    Some(Address::of(sets[0], sets[1]))
}

/// Fills in every figure. One that makes no sense is left as it was written.
pub(crate) fn fill(text: &str, socket: &Socket, puzzle: Option<Puzzle>) -> String {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, (name, after))) =
        rest.split_once('{').and_then(|(b, tail)| Some((b, tail.split_once('}')?)))
    {
        filled += before;
        filled += &figure(name, socket, puzzle).unwrap_or_else(|| format!("{{{name}}}"));
        rest = after;
    }
    filled + rest
}

fn figure(written: &str, socket: &Socket, puzzle: Option<Puzzle>) -> Option<String> {
    let (name, argument) = written.split_once(' ').unwrap_or((written, ""));
    let address = discs(argument)?;
    let (byte, tally) = (socket.image().byte(address), || socket.charts().tally(Player::Human));
    Some(match name {
        "address" => address.to_string(),
        "sum" => argument
            .split(' ')
            .map(|disc| Some(discs(disc)?.to_string()))
            .collect::<Option<Vec<_>>>()?
            .join(" + "),
        "byte" => format!("{byte:02X}"),
        "tile" => socket.encoding().decode(byte)?.to_string(),
        "safe" => {
            let position = address.position()?;
            let is_safe = |&tile: &Tile| position.value_of(Player::Machine, tile) >= Value::Draw;
            position.free().iter().filter(is_safe).count().to_string()
        }
        "lines" => Address::LINES.to_string(),
        "addresses" => thousands(socket.census().addresses),
        "possible" => thousands(socket.census().possible),
        "legal" => thousands(socket.census().machine_to_move),
        "programmed" => thousands(socket.census().programmed),
        "charts" => thousands(tally().charts),
        "replies" => thousands(tally().replies),
        "distinct" => thousands(tally().distinct),
        "ultimate-lines" => TableSize::ULTIMATE.address_lines().to_string(),
        "ultimate-bytes" => TableSize::ULTIMATE.bytes(),
        "ultimate-chips" => TableSize::ULTIMATE.chips(),
        "answer" => puzzle?.answer().to_string(),
        "tempting" => puzzle?.tempting().to_string(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use rom::Strategy;

    use super::*;
    use crate::lessons::script::LESSONS;

    #[test]
    fn every_figure_in_the_lessons_is_computed_and_none_is_typed() {
        let socket = Socket::built_in(Strategy::Classic);
        for step in LESSONS.iter().flat_map(|lesson| &lesson.steps) {
            for text in [&step.task, &step.hint, &step.done] {
                let typed =
                    text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit));
                let filled = fill(text, &socket, step.scene.puzzle.map(|puzzle| puzzle.get()));
                assert!(!typed && !filled.contains('{'), "{filled}");
            }
        }
    }

    #[test]
    fn the_figures_are_the_published_ones() {
        let text = "{sum O5 X7 X4} = {address O5 X7 X4} holds {byte X7 X4 O5}; {charts} charts, {distinct} replies";
        let filled = fill(text, &Socket::built_in(Strategy::Classic), None);
        assert_eq!(filled, "8192 + 64 + 8 = 8264 holds 01; 63 charts, 285 replies");
    }
}
