//! What every command shares on its way out: exit codes, colours, warnings and JSON.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::OnceLock,
};

use anstyle::{AnsiColor, Style};
use rom::format::ReadError;
use serde_json::{Value, json};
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

/// Prints a line on standard output.
macro_rules! say {
    ($($text:tt)*) => { $crate::output::print(format!($($text)*) + "\n") };
}
pub(crate) use say;

/// Why standard output stopped taking text. A command goes on regardless, so that it gives the
/// exit code that it has earned even if its reader left early, as `head` does.
static WRITE_ERROR: OnceLock<io::Error> = OnceLock::new();

pub(crate) fn write_error() -> Option<&'static io::Error> {
    WRITE_ERROR.get()
}

/// Prints text, without its styles unless standard output is a terminal that wants colour.
pub(crate) fn print(text: impl AsRef<[u8]>) {
    send(anstream::stdout(), text.as_ref());
}

/// Prints the content of a file, byte for byte.
pub(crate) fn raw(bytes: impl AsRef<[u8]>) {
    send(io::stdout(), bytes.as_ref());
}

fn send(mut out: impl Write, bytes: &[u8]) {
    if let Err(error) = out.write_all(bytes).and_then(|()| out.flush()) {
        WRITE_ERROR.get_or_init(|| error);
    }
}

/// Prints one JSON value on one line.
pub(crate) fn json(value: &Value) {
    // JSON itself escapes only the control characters below the space.
    raw(escape(&value.to_string(), |c| format!("\\u{:04x}", u32::from(c))) + "\n");
}

/// A JSON object without those of its `optional` keys that are null or an empty list.
pub(crate) fn omitting(optional: &[&str], mut object: Value) -> Value {
    let is_empty = |value: &Value| value.is_null() || *value == json!([]);
    if let Value::Object(keys) = &mut object {
        keys.retain(|key, value| !(optional.contains(&key.as_str()) && is_empty(value)));
    }
    object
}

/// Each item as its text.
pub(crate) fn texts(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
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

/// Whether a file that was to be written is a pipe that nobody reads any longer.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
