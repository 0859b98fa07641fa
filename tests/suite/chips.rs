//! An image is the whole chip, whatever its size and wiring.

use serde_json::{Value, json};

use crate::support::{CLASSIC, Desk, Run, classic_with, words};

const BANK: usize = 1 << 18;

#[track_caller]
fn run(desk: &Desk, line: &str, code: i32) -> Run {
    desk.run(&words(line), code)
}

/// Two 512 KiB files. In the upper half of the second, 8264 holds the losing 03.
fn big_files() -> Desk {
    Desk::with("big.bin", CLASSIC.repeat(2))
        .and("spoilt.bin", [CLASSIC, &classic_with(8264, 3)].concat())
}

#[test]
fn every_byte_of_both_halves_is_compared() {
    let desk = big_files().and("classic.bin", CLASSIC);
    for flags in ["", "--chip 27C040"] {
        let report = run(&desk, &format!("diff big.bin spoilt.bin --json {flags}"), 1).json();
        assert_eq!(
            (&report["worse"], &report["changes"][0]["address"]),
            (&json!(1), &json!(BANK + 8264))
        );
    }
    // With A18 tied high, no game reads the lower half.
    let desk = desk.and("lower.bin", [&classic_with(8264, 3), CLASSIC].concat());
    assert_eq!(
        run(&desk, "diff big.bin lower.bin --chip 27C040 --json", 1).json()["never_reached"],
        1
    );
    run(&desk, "diff big.bin spoilt.bin --bank 0", 0);
    for files in [
        "spoilt.bin --against big.bin",
        "big.bin --against spoilt.bin",
        "classic.bin --against spoilt.bin",
    ] {
        assert_eq!(
            run(&desk, &format!("verify {files} --json"), 1).json()["differing"],
            1,
            "{files}"
        );
    }
    run(&desk, "verify big.bin --against classic.bin", 0);
}

#[test]
fn a_file_whose_banks_differ_passes_only_if_each_does() {
    let desk = big_files().and("sound.bin", [CLASSIC, &classic_with(3, 0xFE)].concat());
    let report = run(&desk, "verify spoilt.bin --json", 1).json();
    let replay = report["findings"][0]["replay"].as_str().unwrap();
    assert_eq!(replay, "noughts trace 4 7 1 --rom spoilt.bin --bank 1");
    for passing in ["spoilt.bin --bank 0", "spoilt.bin --chip 27C020", "big.bin", "sound.bin"] {
        run(&desk, &format!("verify {passing}"), 0);
    }
}

#[test]
fn diff_and_chart_go_by_a_boards_own_wiring() {
    let desk = Desk::new();
    let board = run(&desk, "export board --board clockless -o -", 0).out;
    let active_low = board
        .replace("1 = \"VCC\", 2 = \"A0..17\"", "1 = \"GND\", 2 = \"A0..17\"")
        .replace("1 = \"A0..17\", 2 = \"GND\"", "1 = \"A0..17\", 2 = \"VCC\"");
    let desk = desk.and("low.toml", active_low);
    run(&desk, "build --board low.toml -o mine.bin", 0);
    let address = (BANK - 1) ^ 8264;
    let chart = run(&desk, "chart X7,4 --rom mine.bin --board low.toml", 0).out;
    assert!(chart.contains("6 wins and 1 draw") && chart.contains(&address.to_string()), "{chart}");

    let mut worse = desk.bytes("mine.bin");
    worse[address] = 3;
    let report =
        run(&desk.and("worse.bin", worse), "diff mine.bin worse.bin --board low.toml --json", 1)
            .json();
    assert_eq!(
        (&report["worse"], &report["changes"][0]["board"]),
        (&json!(1), &json!(".../XO./X.."))
    );
}

/// The one diagnosis of a dump, with a reference and without.
#[track_caller]
fn diagnosis(dump: Vec<u8>) -> Value {
    let desk = Desk::with("dump.bin", dump).and("classic.bin", CLASSIC);
    let [given, built_in] = ["--against classic.bin", ""].map(|flags| {
        run(&desk, &format!("verify dump.bin --json {flags}"), 1).json()["diagnosis"][0].take()
    });
    assert_eq!(given["kind"], built_in["kind"]);
    given
}

#[test]
fn a_chip_that_was_not_erased_is_diagnosed() {
    let old = Desk::new().raw(b"", &words("build --strategy beatable --format bin -o -"), 0).stdout;
    let found = diagnosis(CLASSIC.iter().zip(old).map(|(new, old)| new & old).collect());
    assert_eq!((&found["kind"], &found["needs_erase"]), (&json!("not-erased"), &json!(true)));
}

#[test]
fn pages_that_were_left_blank_are_diagnosed() {
    let mut dump = CLASSIC.to_vec();
    dump[8192..8192 + 128].fill(0xFF);
    dump[8448..8448 + 128].fill(0xFF);
    let found = diagnosis(dump);
    assert_eq!(
        (&found["kind"], &found["addresses"]),
        (&json!("blank-pages"), &json!([8192, 8448]))
    );
}
