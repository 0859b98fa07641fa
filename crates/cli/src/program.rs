//! Asking another program for its table. Only the flag `--program` leads here.

use std::{
    cell::RefCell,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::{Context, anyhow, bail};
use game::{Player, Position, Tile};
use machine::Rig;
use sysinfo::{Pid, ProcessRefreshKind, RefreshKind, System};
use table::Table;

use crate::progress;

/// How long it may take over one answer.
const MAX_WAIT: Duration = Duration::from_secs(10);
const LONGEST_LINE: u64 = 200;

/// It is stopped when this is dropped.
struct Program {
    child: Child,
    lines: Receiver<String>,
}

/// Starts a command, and asks it once about each position that its own replies lead to.
/// `first` keeps to the games that one side starts.
pub(crate) fn table(command: &str, board: &Rig, first: Option<Player>) -> anyhow::Result<Table> {
    let first = first.or((!board.ports().has_first()).then_some(Player::Human));
    let ask = || {
        let state = RefCell::new((Program::start(command)?, Ok(())));
        let reply = |position: Position| {
            let (program, result) = &mut *state.borrow_mut();
            if result.is_err() || first.is_some_and(|first| position.starter() != Some(first)) {
                return None;
            }
            let answer =
                program.ask(position).with_context(|| format!("asked about {}", position.cells()));
            answer.map_err(|error| *result = Err(error)).ok()?
        };
        let table = Table::reached(board.wheel(), reply);
        state.into_inner().1.map(|()| table)
    };
    progress::show("Asking the program", ask).with_context(|| strings::printable(command))
}

impl Program {
    fn start(command: &str) -> anyhow::Result<Self> {
        // A backslash parts a Windows path, and escapes nothing.
        let words = shell_words::split(&if cfg!(windows) {
            command.replace('\\', "/")
        } else {
            command.to_owned()
        })?;
        let (name, arguments) = words.split_first().context("--program needs a command")?;
        let started =
            Command::new(name).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            started.context("cannot start it: give a command, such as \"python3 player.py\"")?;
        let (mut output, (sender, lines)) =
            (BufReader::new(child.stdout.take().expect("it is piped")), mpsc::sync_channel(0));
        thread::spawn(move || {
            let mut line = Vec::new();
            while (&mut output)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
                && sender.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        });
        Ok(Self { child, lines })
    }

    fn ask(&mut self, position: Position) -> anyhow::Result<Option<Tile>> {
        // If it has gone, what it printed last or how it ended says more than a broken pipe does.
        let _ = self
            .child
            .stdin
            .as_mut()
            .expect("it is piped")
            .write_all((position.cells() + "\n").as_bytes());
        let line = self.lines.recv_timeout(MAX_WAIT).map_err(|error| match error {
            RecvTimeoutError::Timeout => anyhow!("it gave no answer in {} s, and was stopped. It must flush its output after each line", MAX_WAIT.as_secs()),
            RecvTimeoutError::Disconnected => anyhow!("it ended without an answer. It must read one board after another, until its input ends"),
        })?;
        match line.parse::<Tile>() {
            Ok(tile) if position.free().contains(tile) => Ok(Some(tile)),
            Ok(tile) => {
                bail!("it answered {tile}, and that tile is taken. Tiles are 1 to 9, row by row")
            }
            Err(_) if line.eq_ignore_ascii_case("none") => Ok(None),
            Err(_) => bail!(
                "it answered {line:?}, which is not a tile from 1 to 9. Anything else must go to standard error"
            ),
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        // It has a moment in which to finish by itself.
        let _ = self.lines.recv_timeout(Duration::from_millis(200));
        let processes = RefreshKind::nothing().with_processes(ProcessRefreshKind::nothing());
        if let Ok(system) = System::new_with_specifics(processes) {
            stop(&system, Pid::from_u32(self.child.id()));
        }
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// Stops a process and all that it started, as the command may be a script that runs the real player.
fn stop(system: &System, id: Pid) {
    system.process(id).map(|process| process.kill());
    let children = system.processes().values().filter(|process| process.parent() == Some(id));
    children.for_each(|child| stop(system, child.pid()));
}
