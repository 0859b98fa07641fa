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
//! | `{first-moves}` | How many first moves differ once turning and mirroring are allowed for |
//! | `{rules}`, `{games}`, `{losing}` | The Make page's rules, its matchboxes' games, and the games that its table loses |
//! | `{losing win, block}` | The games that those rules lose |
//! | `{level EQUAL}` | A net's level in the scene, as 0 or 1 |
//! | `{latch-ns}`, `{access-ns}`, `{setup-ns}`, `{path-ns}`, `{limit-mhz}` | The address path's times, their sum, and the clock that it allows |
//! | `{worst-sum}`, `{worst-ns}`, `{sure-mhz}` | The critical path's times with `+` between, their sum, and the whole megahertz that the datasheets guarantee |
//! | `{fault}`, `{seed}` | The hidden fault, and its number |

use ::ultimate::TableSize;
use chip::{Identity, Time};
use game::{Address, Player, Position, Tile, Tiles, Value};
use itertools::Itertools;
use rom::{Census, Encoding, Image, StoredTable};
use table::{Strategy, Table, Work, rules::Rules};

use super::{Course, script::Puzzle};
use crate::words::thousands;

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
pub(super) fn fill(text: &str, course: &Course) -> String {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, (name, after))) =
        rest.split_once('{').and_then(|(b, tail)| Some((b, tail.split_once('}')?)))
    {
        filled += before;
        filled += &figure(name, course).unwrap_or_else(|| format!("{{{name}}}"));
        rest = after;
    }
    filled + rest
}

/// The times on the path from the latches to the reply register.
fn path() -> Option<[Time; 3]> {
    let ([latch, _], [_, setup]) =
        (Identity::of("74HC373")?.delay_and_setup(), Identity::of("74HC273")?.delay_and_setup());
    Some([latch, chip::SpeedGrade::default().access_time(), setup])
}

/// The fastest whole number of megahertz at which that path fits into two cycles.
pub(super) fn limit_mhz() -> Option<u32> {
    Some((2e3 / path()?.iter().map(|it| it.nanos()).sum::<f64>()) as u32)
}

pub(super) fn losing_games(rules: &str) -> Option<usize> {
    Some(rules.parse::<Rules>().ok()?.table(Tiles::NONE).losing_games(Tiles::NONE))
}

fn figure(written: &str, course: &Course) -> Option<String> {
    let (name, argument) = written.split_once(' ').unwrap_or((written, ""));
    let (circuit, work) = (course.start.machine.circuit(), course.workspace.table().work());
    let timing = || course.start.machine.setup().timing();
    let worst = || Some(timing()?.path.iter().map(|step| step.time.nanos()).collect::<Vec<_>>());
    Some(match (name, work) {
        ("first-moves", _) => {
            let (mut replies, positions) =
                (Table::default(), Tile::all().map(|it| Position::EMPTY.with(Player::Human, it)));
            let mut is_new = |it: &Position| {
                replies.at(*it).is_none()
                    && it.free().iter().any(|tile| replies.store(*it, tile, true) > 0)
            };
            positions.filter(|it| is_new(it)).count().to_string()
        }
        ("rules", Work::Rules(rules)) => rules.to_string(),
        ("games", Work::Learned(learner)) => thousands(learner.games()),
        ("losing", _) if argument.is_empty() => {
            thousands(course.workspace.table().outcome().losing_games)
        }
        ("losing", _) => thousands(losing_games(argument)?),
        ("level", _) => {
            u8::from(circuit.levels().net(circuit.netlist().find(argument).ok()?).value()?)
                .to_string()
        }
        ("latch-ns", _) => path()?[0].nanos().to_string(),
        ("access-ns", _) => path()?[1].nanos().to_string(),
        ("setup-ns", _) => path()?[2].nanos().to_string(),
        ("path-ns", _) => path()?.iter().map(|it| it.nanos()).sum::<f64>().to_string(),
        ("limit-mhz", _) => limit_mhz()?.to_string(),
        ("worst-sum", _) => worst()?.iter().join(" + "),
        ("worst-ns", _) => worst()?.iter().sum::<f64>().to_string(),
        ("sure-mhz", _) => (timing()?.guaranteed.hertz() / 1_000_000).to_string(),
        ("fault", _) => course.hunt.as_ref()?.answer(),
        ("seed", _) => course.seed()?.to_string(),
        _ => return of_table(name, argument, course),
    })
}

fn of_table(name: &str, argument: &str, course: &Course) -> Option<String> {
    let (image, puzzle) =
        (Image::from(Strategy::Classic), course.step().scene.puzzle.map(Puzzle::get));
    let address = discs(argument)?;
    let (byte, census) = (image.byte(address.index()), || Census::of(&image));
    let tally = || StoredTable::published(&image, Encoding::Tile).charts().tally(Player::Human);
    Some(match name {
        "address" => address.to_string(),
        "sum" => argument.split(' ').filter_map(discs).join(" + "),
        "byte" => format!("{byte:02X}"),
        "tile" => Encoding::Tile.decode(byte)?.to_string(),
        "safe" => {
            let position = address.position()?;
            let is_safe = |&tile: &Tile| position.value_of(Player::Machine, tile) >= Value::Draw;
            position.free().iter().filter(is_safe).count().to_string()
        }
        "lines" => Address::LINES.to_string(),
        "addresses" => thousands(census().addresses),
        "possible" => thousands(census().possible),
        "legal" => thousands(census().machine_to_move),
        "programmed" => thousands(census().programmed),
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
    use super::*;
    use crate::model::lessons::script::LESSONS;

    #[test]
    fn every_figure_in_the_lessons_is_computed_and_none_is_typed() {
        for (index, lesson) in LESSONS.iter().enumerate() {
            for (number, step) in lesson.steps.iter().enumerate() {
                let course = Course::new((index, number), None);
                for text in [&step.task, &step.hint, &step.done, &step.keep] {
                    let words = text.split(|c: char| !c.is_alphanumeric());
                    let typed = words.filter(|it| it.len() > 1).any(|it| it.parse::<u64>().is_ok());
                    let filled = fill(text, &course);
                    assert!(!typed && !filled.contains('{'), "{filled}");
                }
            }
        }
    }

    #[test]
    fn the_figures_are_the_published_ones() {
        let text = "{sum O5 X7 X4} = {address O5 X7 X4} holds {byte X7 X4 O5}; {charts} charts, {distinct} replies";
        let filled = fill(text, &Course::new((0, 0), None));
        assert_eq!(filled, "8192 + 64 + 8 = 8264 holds 01; 63 charts, 285 replies");
    }
}
