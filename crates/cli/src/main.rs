//! The `noughts` command: arguments in, text out.

mod board_args;
mod build;
mod chart;
mod check;
mod choice;
mod circuit;
mod completions;
mod convert;
mod diff;
mod export;
mod files;
mod game_text;
mod image_args;
mod import;
mod learn;
mod output;
#[cfg(feature = "panel")]
mod panel;
mod play;
mod program;
mod progress;
mod prompt;
mod shell;
mod trace;
mod troubleshoot;
mod ultimate;
mod verify;
mod wildcards;
mod worksheet;

use std::{io::ErrorKind, process::ExitCode};

use clap::{
    Parser, Subcommand,
    error::{ContextKind, ContextValue},
};

use crate::{files::Files, output::Status};

/// An emulator of a noughts-and-crosses machine that has an EPROM and no processor
#[derive(Parser)]
#[command(name = "noughts", bin_name = "noughts", version)]
#[command(
    after_help = "With no command it opens the window or, where there can be none, plays in the terminal.

Examples:
  noughts trace 7 4
  noughts verify dump.bin"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

// Each command's help is the doc comment of its arguments.
#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "panel")]
    Panel(panel::Args),
    Play(play::Args),
    Trace(trace::Args),
    Build(build::Args),
    Learn(learn::Args),
    Verify(verify::Args),
    Troubleshoot(troubleshoot::Args),
    Convert(convert::Args),
    Diff(diff::Args),
    Chart(chart::Args),
    Worksheet(worksheet::Args),
    Import(import::Args),
    Check(check::Args),
    Export(export::Args),
    Ultimate(ultimate::Args),
    Completions(completions::Args),
}

fn run(command: Command) -> anyhow::Result<Status> {
    let files = &mut Files::default();
    match command {
        #[cfg(feature = "panel")]
        Command::Panel(args) => panel::run(&args, files),
        Command::Play(args) => play::run(&args, files),
        Command::Trace(args) => trace::run(&args, files),
        Command::Build(args) => build::run(&args, files),
        Command::Learn(args) => learn::run(&args, files),
        Command::Verify(args) => verify::run(&args, files),
        Command::Troubleshoot(args) => troubleshoot::run(&args, files),
        Command::Convert(args) => convert::run(&args, files),
        Command::Diff(args) => diff::run(&args, files),
        Command::Chart(args) => chart::run(&args, files),
        Command::Worksheet(args) => worksheet::run(&args, files),
        Command::Import(args) => import::run(&args, files),
        Command::Check(args) => check::run(&args, files),
        Command::Export(args) => export::run(&args, files),
        Command::Ultimate(args) => ultimate::run(&args),
        Command::Completions(args) => Ok(completions::run(&args)),
    }
}

/// Clap quotes arguments in its errors just as they came.
fn printable(mut error: clap::Error) -> clap::Error {
    let raw = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if text.contains(strings::is_unprintable) => {
            Some((kind, strings::printable(text)))
        }
        _ => None,
    });
    for (kind, text) in raw.collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(text));
        // A tip repeats the argument, among styles that cannot be told from it.
        error.remove(ContextKind::Suggested);
    }
    error
}

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| printable(error).exit());
    let result = match cli.command {
        Some(command) => run(command),
        #[cfg(feature = "panel")]
        None => panel::run_by_default(),
        #[cfg(not(feature = "panel"))]
        None => play::instead_of_window("This build has no window"),
    };
    let status = match (result, output::write_error()) {
        (Ok(_), Some(error)) if error.kind() != ErrorKind::BrokenPipe => {
            output::error(format!("cannot write standard output: {error}"));
            Status::Unusable
        }
        (Ok(status), _) => status,
        (Err(error), _) if output::is_closed_pipe(&error) => Status::Fine,
        (Err(error), _) => {
            output::failure(&error);
            Status::Unusable
        }
    };
    ExitCode::from(status as u8)
}
