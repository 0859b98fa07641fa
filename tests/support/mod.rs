//! A scratch folder in which to run the binary.

// Each test program uses only some of this.
#![allow(dead_code)]

use std::{env, fs, path::Path, process::Output};

use assert_cmd::Command;
use tempfile::TempDir;

const NOUGHTS: &str = env!("CARGO_BIN_EXE_noughts");
pub(crate) const CLASSIC: &[u8] = include_bytes!("../../roms/classic.bin");

pub(crate) fn classic_with(address: usize, byte: u8) -> Vec<u8> {
    [&CLASSIC[..address], &[byte], &CLASSIC[address + 1..]].concat()
}

pub(crate) struct Desk(TempDir);

/// What a command printed, and its exit code.
pub(crate) struct Run {
    pub(crate) out: String,
    pub(crate) err: String,
    pub(crate) code: Option<i32>,
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        Self::new().and(name, content)
    }

    pub(crate) fn and(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path().join(name), content).unwrap();
        self
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    #[track_caller]
    pub(crate) fn run(&self, args: &[&str], code: i32) -> Run {
        self.pipe(b"", args, code)
    }

    #[track_caller]
    pub(crate) fn pipe(&self, input: &[u8], args: &[&str], code: i32) -> Run {
        let output =
            Command::new(NOUGHTS).current_dir(&self.0).args(args).write_stdin(input).output();
        let run = Run::from(output.unwrap());
        assert_eq!(run.code, Some(code), "{args:?}: {}", run.err);
        run
    }

    /// Runs a line as someone would who had pasted it.
    pub(crate) fn shell(&self, line: &str) -> Run {
        let folder = Path::new(NOUGHTS).parent().unwrap().display();
        let path = format!("{folder}:{}", env::var("PATH").unwrap());
        Command::new("bash")
            .current_dir(&self.0)
            .env("PATH", path)
            .args(["-c", line])
            .output()
            .unwrap()
            .into()
    }
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { out, err, code: status.code() }
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}", self.err))
    }
}
