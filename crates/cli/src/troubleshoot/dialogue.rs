//! Asking for one pattern after another in the terminal.

use machine::{
    Rig,
    troubleshoot::{Outlook, Sighting, Troubleshooter},
};

use super::{outlook, status, text};
use crate::{
    output::{self, FAINT, Status, say},
    prompt,
};

pub(super) fn run(troubleshooter: &Troubleshooter, board: &Rig) -> anyhow::Result<Status> {
    let mut seen = Vec::new();
    let (how, own) = match board.ports().has_buttons {
        true => ("press the buttons in turn", "P7,P4=1,5"),
        false => ("switch on with no discs, put them down", "X7,X4,O5=2"),
    };
    say!(
        "This looks for one fault in a {board} board. For each pattern, {how},\n\
    and type the machine's lamps that are lit: 5, or 2,3, or none. You can also type\n\
    {own} for a pattern of your own, back to take an answer back, or q to leave."
    );
    loop {
        let outlook = outlook(troubleshooter, &seen);
        say!("");
        text::print(troubleshooter, &seen, &outlook);
        let is_found = outlook.next.is_none() && !outlook.suspects.is_empty();
        if is_found || !hear(troubleshooter, &outlook, &mut seen)? {
            if !seen.is_empty() {
                let flags: Vec<_> = seen.iter().map(|it| format!("--saw {it}")).collect();
                say!("\n{FAINT}Your answers: {}{FAINT:#}", flags.join(" "));
            }
            return Ok(status(&outlook));
        }
    }
}

/// Asks until a line changes what has been seen. Returns false if the builder leaves instead.
fn hear(
    troubleshooter: &Troubleshooter,
    outlook: &Outlook,
    seen: &mut Vec<Sighting>,
) -> anyhow::Result<bool> {
    let question = match outlook.next {
        Some(_) => &format!("{}. Lamps lit: ", seen.len() + 1),
        None => "\nType back, or back and a number, to take an answer back; or q: ",
    };
    while let Some(line) = prompt::ask(question)? {
        match obey(&line, troubleshooter, outlook, seen) {
            Ok(()) => return Ok(true),
            Err(cause) => output::error(cause),
        }
    }
    Ok(false)
}

fn obey(
    line: &str,
    troubleshooter: &Troubleshooter,
    outlook: &Outlook,
    seen: &mut Vec<Sighting>,
) -> Result<(), String> {
    if let Some(number) = line.to_lowercase().strip_prefix("back").map(str::trim) {
        let number = if number.is_empty() { Some(seen.len()) } else { number.parse().ok() };
        return match number.filter(|number| (1..=seen.len()).contains(number)) {
            Some(number) => Ok(_ = seen.remove(number - 1)),
            None if seen.is_empty() => Err("there is no answer to take back".to_owned()),
            None => Err(format!("the answers are numbered 1 to {}", seen.len())),
        };
    }
    let sighting = match outlook.next {
        _ if line.contains('=') => line.parse()?,
        Some(pattern) => Sighting { pattern, lamps: Sighting::read_lamps(line)? },
        None => return Err(format!("{line:?} is neither back nor q")),
    };
    troubleshooter.admit(sighting.pattern)?;
    seen.push(sighting);
    Ok(())
}
