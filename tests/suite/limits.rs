//! The binary under the limits that a shell can set. Only Linux enforces the one on memory.

#![cfg(target_os = "linux")]

use std::{fs, time::Duration};

use assert_cmd::Command;
use tempfile::TempDir;

/// Runs a script in which `$0` is the binary, checks that it ends with code 2 and leaves the
/// existing `out.bin` untouched and alone, and gives what it said.
#[track_caller]
fn refusal(script: &str) -> String {
    let folder = TempDir::new().unwrap();
    let existing = folder.path().join("out.bin");
    fs::write(&existing, "precious").unwrap();
    let mut shell = Command::new("sh");
    shell.current_dir(&folder).args(["-c", script, env!("CARGO_BIN_EXE_noughts")]);
    // This only stops a hang: it is long so that a busy machine cannot fail the test.
    let output = shell.timeout(Duration::from_secs(30)).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{script}: {said}");
    assert_eq!(fs::read(existing).unwrap(), b"precious");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    said
}

/// Converts what a command prints, with 1 GiB of memory.
#[track_caller]
fn refusal_of(source: &str) -> String {
    refusal(&format!("ulimit -v 1048576 && {source} | \"$0\" convert - -o out.bin"))
}

#[test]
fn an_endless_stream_is_refused() {
    for source in ["yes :0100400005BA", "cat /dev/zero"] {
        assert!(refusal_of(source).contains("limit of 32 MiB"), "{source}");
    }
    let said = refusal("ulimit -v 1048576 && \"$0\" convert /dev/zero -o out.bin");
    assert!(said.contains("/dev/zero: the input is larger than the limit of 32 MiB"), "{said}");
}

#[test]
fn a_huge_run_is_refused() {
    let said = refusal_of(r"printf 'v2.0 raw\n99999999999*ff\n'");
    assert!(said.contains("line 2: the run \"99999999999*ff\" goes beyond"), "{said}");
}

#[test]
fn an_address_near_4_gib_is_refused() {
    for file in [
        r":02000004FFFFFC\n:01FFF000010F\n:00000001FF\n",
        r"S306FFFFFFF0010B\n",
        r"@FFFFFFF0 01\n",
        r"v3.0 hex words addressed\nfffffff0: 01\n",
    ] {
        let said = refusal_of(&format!("printf '{file}'"));
        assert!(said.contains("address 0xFFFFFFF0 is beyond the limit of 1 MiB"), "{said}");
    }
}

#[test]
fn a_write_that_fails_part_way_leaves_the_old_file() {
    // With the signal ignored, passing the size limit fails the write as a full disk would.
    let said = refusal("trap '' XFSZ && ulimit -f 64 && \"$0\" build -o out.bin");
    assert!(said.starts_with("error: cannot write out.bin: "), "{said}");
}
