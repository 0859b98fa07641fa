//! `noughts completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{
    Cli,
    output::{self, Status},
};

/// Print a script that makes a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts completions bash > ~/.local/share/bash-completion/completions/noughts
  noughts completions fish > ~/.config/fish/completions/noughts.fish")]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

pub(crate) fn run(args: &Args) -> Status {
    // The generator panics if a write fails, so it is not given standard output itself.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "noughts", &mut script);
    output::raw(script);
    Status::Fine
}
