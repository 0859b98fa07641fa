//! Saying that long work is still going on.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

/// Does some work that prints nothing. If it takes long, standard error says `what` and for how long.
pub(crate) fn show<T>(what: &str, work: impl FnOnce() -> T) -> T {
    // A terminal has one line rewritten, and a log gets a new one each time.
    let is_terminal = io::stderr().is_terminal();
    let (pause, end) = if is_terminal { (1, '\r') } else { (5, '\n') };
    let (working, done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (start, mut line) = (Instant::now(), String::new());
            // If standard error is closed there is nowhere left to report that.
            while done.recv_timeout(Duration::from_secs(pause)) == Err(RecvTimeoutError::Timeout) {
                line = format!("{what}: {} s", start.elapsed().as_secs());
                let _ = write!(io::stderr(), "{line}{end}");
            }
            if is_terminal && !line.is_empty() {
                let _ = write!(io::stderr(), "{:1$}\r", "", line.len());
            }
        });
        let _working = working;
        work()
    })
}
