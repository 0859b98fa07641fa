//! The manual says what the program does.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rom::{Census, Encoding, Image, report::Grader};
use table::{Choice, Strategy};

use crate::support;

const TABLE: &str = include_str!("../../docs/machine.md");

/// The README and every page in docs/, each with its path.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.is_file()).chain([
        root.join("README.md"),
        root.join("CONTRIBUTING.md"),
        root.join("roms/README.md"),
    ]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Runs a page's commands in order, in one folder. Returns how many there were.
#[cfg(unix)]
fn follow(page: &str) -> usize {
    // These build, serve or simulate, and have checks of their own.
    let is_elsewhere = |line: &str| {
        ["cargo ", "web/", "benches/", "python3 ", "iverilog ", "target/"]
            .iter()
            .any(|word| line.lines().next().is_some_and(|command| command.contains(word)))
    };
    let desk = support::Desk::new();
    fs::create_dir(desk.path().join("roms")).unwrap();
    fs::create_dir(desk.path().join("boards")).unwrap();
    let desk = desk.and("boards/small.toml", include_str!("../../boards/small.toml"));
    let mut commands = 0;
    for (number, part) in page.split("```").enumerate() {
        let is_fenced = number % 2 == 1;
        if is_fenced && let Some(session) = part.strip_prefix("console\n") {
            let indent = &session[..session.find('$').unwrap()];
            let lines = session.lines().map(|line| line.strip_prefix(indent).unwrap_or(line));
            let session = lines.fold(String::new(), |text, line| text + "\n" + line);
            for step in session.split("\n$ ").skip(1).filter(|step| !is_elsewhere(step)) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                let printed = desk.shell(&format!("exec 2>&1; {command}")).out;
                assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
                commands += 1;
            }
            continue;
        }
        let in_table = |row| str::strip_prefix(row, "| `noughts ")?.split('`').next();
        let lines: Vec<String> = match part.strip_prefix("sh\n") {
            Some(script) if is_fenced => script.trim().lines().map(str::to_owned).collect(),
            _ => {
                let table = part.split("| Command | Gives |").nth(1).unwrap_or_default();
                table.lines().filter_map(in_table).map(|args| format!("noughts {args}")).collect()
            }
        };
        for command in lines.iter().filter(|line| !is_elsewhere(line)) {
            let run = desk.shell(command);
            assert_eq!(run.code, Some(0), "{command}: {}", run.err);
            commands += 1;
        }
    }
    commands
}

#[cfg(unix)]
#[test]
fn every_command_runs_as_shown() {
    assert!(pages().iter().map(|(_, page)| follow(page)).sum::<usize>() >= 30);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(['`', ',', '\''], "")
    };
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            let (file, wanted) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&file).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            assert!(
                file.exists() && (wanted.is_empty() || has_heading()),
                "{}: {target}",
                path.display()
            );
        }
    }
}

#[test]
fn the_mistakes_are_listed_exactly() {
    let is_mistake = |row: &&str| row.starts_with("| human |") || row.starts_with("| machine |");
    let report = Grader::new(&Image::from(Strategy::Beatable), Encoding::Tile).on_table();
    let expected = report.findings.iter().map(|finding| {
        let moves: Vec<_> = finding.moves.iter().map(ToString::to_string).collect();
        let (tile, right) =
            (finding.answer.tile.unwrap(), Choice::at(finding.position).unwrap().tile);
        let (first, address) = (finding.first, finding.address());
        format!("| {first} | {} | {address} | {tile} | {right}", moves.join(" "))
    });
    let without_clue = |row: &'static str| row.rsplit_once(" | ").unwrap().0;
    let listed: Vec<_> = TABLE.lines().filter(is_mistake).map(without_clue).collect();
    assert_eq!(listed, expected.collect::<Vec<_>>());
}

#[test]
fn the_figures_of_the_images_are_the_computed_ones() {
    for strategy in [Strategy::Classic, Strategy::Beatable] {
        let (image, start) = (Image::from(strategy), format!("| `{strategy}` |"));
        let bytes = format!("| {} |", Census::of(&image).programmed);
        assert!(TABLE.lines().any(|row| row.starts_with(&start) && row.ends_with(&bytes)));
        for (first, it) in Grader::new(&image, Encoding::Tile).on_table().sides() {
            let figures = [it.addresses, it.wins, it.draws, it.losses].map(|n| n.to_string());
            let row = format!("{start} {first} | {} |", figures.join(" | "));
            assert!(TABLE.contains(&row), "{row}");
        }
    }
}
