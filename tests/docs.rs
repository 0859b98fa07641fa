//! docs/table.md and docs/dumps.md say what the program does.

mod verify_support;

use rom::{Census, Choice, Encoding, Strategy, report::Exam};

const TABLE: &str = include_str!("../docs/table.md");

/// Runs a page's commands in order, in one folder. Returns how many there were.
#[cfg(unix)]
fn follow(page: &str) -> usize {
    let desk = verify_support::Desk::new();
    let mut commands = 0;
    for (number, part) in page.split("```").enumerate() {
        let is_fenced = number % 2 == 1;
        if is_fenced && let Some(session) = part.strip_prefix("console\n") {
            let indent = &session[..session.find('$').unwrap()];
            let lines = session.lines().map(|line| line.strip_prefix(indent).unwrap_or(line));
            let session = lines.fold(String::new(), |text, line| text + "\n" + line);
            for step in session.split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                let printed = desk.shell(&format!("exec 2>&1; {command}")).out;
                assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
                commands += 1;
            }
        } else {
            let in_table = |row| str::strip_prefix(row, "| `noughts ")?.split('`').next();
            let lines: Vec<String> = if is_fenced {
                part.trim().lines().skip(1).map(str::to_owned).collect()
            } else {
                part.lines().filter_map(in_table).map(|args| format!("noughts {args}")).collect()
            };
            for command in lines {
                let run = desk.shell(&command);
                assert_eq!(run.code, Some(0), "{command}: {}", run.err);
                commands += 1;
            }
        }
    }
    commands
}

#[cfg(unix)]
#[test]
fn every_command_runs_as_shown() {
    assert!(follow(TABLE) >= 10);
    assert!(follow(include_str!("../docs/dumps.md")) >= 9);
}

#[test]
fn the_mistakes_are_listed_exactly() {
    let is_mistake = |row: &&str| row.starts_with("| human |") || row.starts_with("| machine |");
    let expected = Strategy::Beatable.mistakes().iter().map(|mistake| {
        let moves: Vec<_> = mistake.moves.iter().map(ToString::to_string).collect();
        let right = Choice::at(mistake.address.position().unwrap()).unwrap().tile;
        let rom::Mistake { first, address, tile, clue, .. } = mistake;
        format!("| {first} | {} | {address} | {tile} | {right} | {clue} |", moves.join(" "))
    });
    assert_eq!(TABLE.lines().filter(is_mistake).collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

#[test]
fn the_figures_of_the_images_are_the_computed_ones() {
    for strategy in [Strategy::Classic, Strategy::Beatable] {
        let (image, start) = (strategy.image(), format!("| `{strategy}` |"));
        let bytes = format!("| {} |", Census::of(&image).programmed);
        assert!(TABLE.lines().any(|row| row.starts_with(&start) && row.ends_with(&bytes)));
        for (first, it) in Exam::new(&image, Encoding::Tile).on_table().sides() {
            let figures = [it.addresses, it.wins, it.draws, it.losses].map(|n| n.to_string());
            let row = format!("{start} {first} | {} |", figures.join(" | "));
            assert!(TABLE.contains(&row), "{row}");
        }
    }
}
