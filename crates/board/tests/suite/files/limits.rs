//! Files that are too large, or that would grow so. Each is refused soon, and in little memory.

use std::time::{Duration, Instant};

use crate::files::{file, kicad::BOARD, with_netlist};

#[track_caller]
fn is_refused(file: &str, netlist: &str, start: &str, cause: &str) {
    let began = Instant::now();
    let board = with_netlist(file, netlist.as_bytes());
    let refusal = board.and_then(|it| it.compile().map_err(|it| it.to_string())).unwrap_err();
    assert!(refusal.starts_with(start) && refusal.contains(cause), "{refusal}");
    assert!(refusal.len() < 500 && began.elapsed() < Duration::from_secs(30));
    // Only Linux says how much memory the process has had at most.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        assert!(peak.trim_end_matches("kB").trim().parse::<u32>().unwrap() < 512 << 10, "{peak}");
    }
}

/// A key that names this many fifties of parts.
fn many(stem: &str, fifties: usize) -> String {
    (0..fifties).map(|run| format!("{stem}{run}x1..50 ")).collect()
}

#[test]
fn a_board_file_has_limits() {
    let (long, pins) = ("n".repeat(900_000), "1..64 65..128 129..192 193..256");
    let nets = |n| format!("J{n}0.pins.'{pins}' = 'a{n}x1..64 b{n}x1..64 c{n}x1..64 d{n}x1..64'\n");
    let pull = |n| format!("R{n}.pins.'1 2' = 'I0 GND'\n");
    for (parts, start, cause) in [
        ("#".repeat(1 << 20), "", "at most 1 MiB"),
        (format!("J2 = {}", "[".repeat(500_000)), "line 11", ""),
        (format!("{}b = 1", "a.".repeat(400_000)), "", ""),
        ("'J2..99999999999'.value = ''".into(), "line 11", "64 names in a run"),
        (format!("'{}'.value = ''", many("J", 41)), "line 11", "2000 in a list"),
        (format!("'{}'.value = ''", many("J", 40)), "line 11", "limit of 2000 parts"),
        (format!("J2.pins.'{pins} 257' = 'N'"), "line 11", "limit of 256 pins"),
        (
            format!("'{}'.pins.'{pins}' = '{}'", many("J", 39), &long[..200]),
            "line 11",
            "limit of 20000 pins",
        ),
        (format!("J2.pins.1 = '{long}'"), "line 11", "limit of 200 bytes"),
        (
            format!("'{}' = {{ value = '27C040', unused = '{long}' }}", many("U", 39)),
            "line 11",
            "limit of 200 bytes",
        ),
        (format!("'{}'.value = '{long}'", many("J", 39)), "line 11", "limit of 200 bytes"),
        ("'U1..64'.value = '7400'".into(), "", "65 ICs, and the limit is 64"),
        ("'U1..63'.value = '74154'".into(), "", "limit of 1024"),
        ((1..=20).map(nets).collect(), "", "limit of 5000 nets"),
        ((1..=501).map(pull).collect(), "", "limit of 500 resistors"),
    ] {
        is_refused(&file("", &parts), "", start, cause);
    }
    let signals = format!("signals = [{}]", "{name='I0'},".repeat(80_000));
    is_refused(&file(&signals, ""), "", "line 2", "2000 signals");
    let ignore = format!("ignore = [{}]", "'U1..64',".repeat(100_000));
    is_refused(&file(&ignore, ""), "", "line 2", "2000 names in a list");
}

#[test]
fn a_kicad_file_has_limits() {
    let refused = |netlist: String, cause| is_refused(BOARD, &netlist, "x: ", cause);
    refused(" ".repeat((64 << 20) + 1), "at most 64 MiB");
    refused(format!("(kicad_pcb\n{}", "(a ".repeat(1 << 20)), "line 2: the file nests deeper");
    refused(
        format!("(kicad_pcb\n{})", "(at)".repeat(1 << 20)),
        "line 2: the file has more than the limit",
    );
    refused(
        format!("(kicad_pcb{})", "\n(module)".repeat(3000)),
        "line 2002: the board has more than the limit of 2000 parts",
    );
    let pads: String = (0..300).map(|n| format!("(pad {n} (net 1 N))")).collect();
    refused(format!("(kicad_pcb (module {pads}))"), "limit of 256 pins");
    let (name, nodes) = ("n".repeat(1 << 20), "(node (ref J1) (pin 1))".repeat(100_000));
    refused(
        format!("(export (components (comp (ref J1))) (nets (net (name {name}) {nodes})))"),
        "limit of 200 bytes",
    );
}
