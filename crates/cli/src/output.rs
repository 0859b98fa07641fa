//! What every command shares on its way out: exit codes, colours, warnings and JSON.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anstyle::{AnsiColor, Style};
use rom::format::ReadError;
use strings::{escape, printable};
use table::grade::Verdict;

/// Addresses are cyan and bytes red, as in the article's charts.
pub(crate) const ADDRESS: Style = AnsiColor::Cyan.on_default();
pub(crate) const BYTE: Style = AnsiColor::Red.on_default();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();

/// The exit code. Of several, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine = 0,
    /// The thing tested failed.
    Failed = 1,
    /// Bad usage, or input that cannot be read.
    Unusable = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        if verdict == Verdict::Faulty { Self::Failed } else { Self::Fine }
    }
}

/// Standard output, which drops the styles unless it is a terminal that wants colour.
pub(crate) fn stdout() -> impl Write {
    anstream::stdout().lock()
}

/// Prints one JSON value on one line.
pub(crate) fn json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    // JSON itself escapes only the control characters below the space.
    let text = escape(&serde_json::to_string(value)?, |c| format!("\\u{:04x}", u32::from(c)));
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Says something routine on standard error, where it cannot mix with an image.
pub(crate) fn inform(text: impl Display) {
    // If standard error is closed there is nowhere left to report that.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub(crate) fn warning(text: impl Display) {
    complain(CAUTION, "warning", text);
}

pub(crate) fn error(text: impl Display) {
    complain(BAD, "error", text);
}

/// Prints why a command failed. Each bad line of a list of rules gets a line of its own.
pub(crate) fn failure(failure: &anyhow::Error) {
    let contexts = failure.chain().take(failure.chain().count() - 1);
    let start: String = contexts.map(|context| format!("{context}: ")).collect();
    for cause in causes(failure) {
        error(format_args!("{start}{cause}"));
    }
}

/// The root cause of an error, or each of them.
pub(crate) fn causes(failure: &anyhow::Error) -> Vec<String> {
    let root = failure.root_cause();
    let is_lines = root.is::<ReadError>() || root.is::<rom::file::Error>();
    if is_lines {
        root.to_string().lines().map(str::to_owned).collect()
    } else {
        vec![root.to_string()]
    }
}

fn complain(style: Style, label: &str, text: impl Display) {
    // If standard error is closed there is nowhere left to report that.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(text));
}

/// Gives the status that a report has earned, even if its reader left early, as `head` does.
pub(crate) fn conclude(status: Status, printed: anyhow::Result<()>) -> anyhow::Result<Status> {
    match printed {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(status),
    }
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
