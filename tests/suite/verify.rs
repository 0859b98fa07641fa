//! `noughts verify`. The counts come from an independent solver.

use rom::Image;
use serde_json::{Value, json};

use crate::support::{CLASSIC, Desk, classic_with, words};

fn beatable() -> Vec<u8> {
    Image::from(table::Strategy::Beatable).bytes().to_vec()
}

/// The classic image, as read by something that asks for one address and gets another.
fn misread(seen: impl Fn(usize) -> usize) -> Vec<u8> {
    (0..CLASSIC.len()).map(|at| CLASSIC[seen(at)]).collect()
}

fn swap(value: usize, a: usize, b: usize) -> usize {
    value & !(1 << a | 1 << b) | (value >> a & 1) << b | (value >> b & 1) << a
}

/// The one diagnosis of a faulty dump, which the text report must give too.
fn cause(dump: &[u8]) -> Value {
    let desk = Desk::with("a.bin", dump);
    let report = desk.run(&words("verify a.bin --json"), 1).json();
    let [cause] = &report["diagnosis"].as_array().unwrap()[..] else { panic!("{report}") };
    let text = desk.run(&words("verify a.bin"), 1).out.replace("\n  ", " ");
    assert!(text.contains(cause["text"].as_str().unwrap()), "{text}");
    cause.clone()
}

/// Addresses, wins, draws, losses, stalls and missed wins.
fn figures(side: &Value) -> Value {
    ["addresses", "wins", "draws", "losses", "stalls", "missed_wins"]
        .map(|key| side[key].clone())
        .into()
}

#[test]
fn classic_is_perfect_and_the_verdict_comes_first() {
    let desk = Desk::with("a.bin", CLASSIC);
    let text = desk.run(&["verify", "a.bin"], 0).out;
    assert!(
        text.starts_with("a.bin: perfect: no loss, stall or missed win in 533 games\n"),
        "{text}"
    );
    let report = desk.run(&["verify", "a.bin", "--json"], 0).json();
    assert_eq!(figures(&report["human_first"]), json!([294, 366, 91, 0, 0, 0]));
    assert_eq!(figures(&report["machine_first"]), json!([81, 72, 4, 0, 0, 0]));
    let rest = ["file", "verdict", "encoding", "findings", "diagnosis"].map(|key| &report[key]);
    assert_eq!(json!(rest), json!(["a.bin", "perfect", "tile", [], []]));
}

#[test]
fn a_side_that_is_not_tested_is_null() {
    let desk = Desk::with("a.bin", CLASSIC);
    let report = desk.run(&["verify", "a.bin", "--json", "--first", "machine"], 0).json();
    assert_eq!(
        (&report["human_first"], &report["machine_first"]["wins"]),
        (&Value::Null, &json!(72))
    );
}

#[test]
fn swapped_lines_are_named_with_their_pins() {
    let cause = cause(&misread(|at| swap(at, 3, 11)));
    assert_eq!(
        json!([cause["kind"], cause["lines"], cause["pins"]]),
        json!(["address-swapped", ["A3", "A11"], [9, 25]])
    );
    assert!(cause["text"].as_str().unwrap().contains("A3 (pin 9) and A11 (pin 25)"));
    assert_eq!(cause["wires"][0], json!({"line": "A3", "on": "A11", "inverted": false}));
}

#[test]
fn each_fault_of_a_home_made_reader_is_named() {
    let bridge =
        |value: usize, both: usize| if value & both == both { value } else { value & !both };
    let data = |map: &dyn Fn(usize) -> usize| -> Vec<u8> {
        CLASSIC.iter().map(|&byte| map(byte.into()) as u8).collect()
    };
    let toss = |at: usize| crc32fast::hash(at.to_string().as_bytes()) as usize % 3 % 2;
    let every_line: Vec<_> = (0..18).map(|line| format!("A{line}")).collect();
    let cases = [
        (
            [b"Ready\r\n", CLASSIC].concat(),
            json!({"kind": "shifted", "lines": [], "offset": 7}),
            "7 bytes come before the image",
        ),
        (vec![0x20; CLASSIC.len()], json!({"kind": "blank"}), "Every byte is 20"),
        (
            misread(|at| bridge(at, 0b1100_0000)),
            json!({"kind": "address-bridged", "lines": ["A6", "A7"], "level": 0}),
            "A6 (pin 6) and A7 (pin 5) are bridged",
        ),
        (
            data(&|byte| bridge(byte, 0b110)),
            json!({"kind": "data-bridged", "lines": ["D1", "D2"], "pins": [14, 15]}),
            "both low whenever either is",
        ),
        (
            misread(|at| at ^ toss(at) << 3),
            json!({"kind": "address-floating", "lines": ["A3"]}),
            "a loose contact",
        ),
        (
            misread(|at| at ^ 1),
            json!({"kind": "rewired", "wires": [{"line": "A0", "on": "A0", "inverted": true}]}),
            "A0 is inverted, as by a programmer's byte swap",
        ),
        (
            data(&|byte| swap(swap(byte, 0, 7), 3, 4)),
            json!({"kind": "rewired", "lines": ["D0", "D3", "D4", "D7"]}),
            "D0 (pin 13) and D7 (pin 21) are swapped",
        ),
        (
            misread(|at| at ^ 0x3FFFF),
            json!({"kind": "rewired", "lines": every_line}),
            "every address line is inverted",
        ),
        (
            misread(|at| at >> 9 | (at & 511) << 9),
            json!({"kind": "rewired", "lines": every_line}),
            "X and O are exchanged",
        ),
    ];
    for (dump, keys, said) in cases {
        let cause = cause(&dump);
        assert!(cause["text"].as_str().unwrap().contains(said), "{cause}");
        for (key, value) in keys.as_object().unwrap() {
            assert_eq!(&cause[key], value, "{cause}");
        }
    }
}

#[test]
fn a_short_file_gets_a_warning_and_a_diagnosis() {
    let run = Desk::with("a.bin", &CLASSIC[..65_536]).run(&["verify", "a.bin", "--json"], 1);
    assert!(run.err.contains("warning"), "{}", run.err);
    assert_eq!(run.json()["diagnosis"][0]["kind"], "short");
}

#[test]
fn a_reference_shows_a_wrong_bit_that_no_game_meets() {
    let desk = Desk::with("a.bin", classic_with(3, 0xFE)).and("good.bin", CLASSIC);
    assert_eq!(desk.run(&["verify", "a.bin", "--json"], 0).json()["diagnosis"], json!([]));
    let report = desk.run(&["verify", "a.bin", "--json", "--against", "good.bin"], 1).json();
    let cause = &report["diagnosis"][0];
    assert_eq!(
        json!([cause["kind"], cause["addresses"], cause["needs_erase"]]),
        json!(["bit-errors", [3], true])
    );
    assert!(desk.run(&["verify", "a.bin", "--against", "gone.bin"], 2).err.contains("gone.bin"));
}

#[test]
fn a_fault_in_the_circuit_fails_a_healthy_dump_without_blaming_it() {
    let desk = Desk::with("a.bin", CLASSIC);
    for flags in [["--fault", "A6=0"], ["--clock", "12MHz"]] {
        let report = desk.run(&["verify", "a.bin", "--json", flags[0], flags[1]], 1).json();
        assert_eq!(
            json!([report["diagnosis"], report["findings"][0]["blame"]]),
            json!([[], "circuit"])
        );
    }
    desk.run(&["verify", "a.bin", "--board", "clockless", "--clock", "12MHz"], 0);
    assert!(desk.run(&["verify", "a.bin", "--fault", "A18=0"], 2).err.contains("A18"));
}

#[test]
fn every_file_is_reported_and_the_highest_code_wins() {
    let desk = Desk::with("a.bin", CLASSIC).and("b.bin", beatable());
    desk.run(&["verify", "b.bin", "a.bin"], 1);
    let run = desk.run(&["verify", "gone\".bin", "a.bin", "b.bin", "--json"], 2);
    let lines: Vec<Value> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let verdicts: Vec<_> =
        lines.iter().map(|line| json!([line["file"], line["verdict"]])).collect();
    assert_eq!(
        json!(verdicts),
        json!([["gone\".bin", null], ["a.bin", "perfect"], ["b.bin", "faulty"]])
    );
    assert!(lines[0]["error"].as_str().unwrap().contains("gone"));
    let text = desk.run(&["verify", "gone.bin", "a.bin", "b.bin"], 2).out;
    assert!(text.contains("\n3 files: 1 perfect, 1 faulty, 1 unreadable\n"), "{text}");
}

#[test]
fn standard_input_is_read_once() {
    let desk = Desk::with("a.bin", CLASSIC);
    assert!(desk.pipe(CLASSIC, &["verify", "-"], 0).out.starts_with("standard input: perfect"));
    assert!(
        desk.pipe(CLASSIC, &["verify", "a.bin", "--against", "-"], 0)
            .out
            .contains("Every byte equals")
    );
    assert!(desk.pipe(b"", &["verify", "-", "-"], 2).err.contains("only once"));
}

#[cfg(unix)]
#[test]
fn a_replay_command_works_when_pasted_into_a_shell() {
    let banked = [vec![0xFF; 1 << 18], beatable()].concat();
    let hardware =
        ["--fault", "D1=1", "--clock", "2.5 MHz", "--grade", "70", "--input-format", "bin"];
    let cases: [(&str, &[u8], &[&str]); 5] = [
        ("Ann's $dump; #1.bin", &beatable(), &[]),
        ("-two\tbanks", &banked, &["--bank", "1", "--board", "clockless"]),
        ("a.bin", CLASSIC, &hardware),
        ("a.bin", CLASSIC, &["--clock", "12MHz"]),
        ("a.bin", CLASSIC, &["--encoding", "one-hot"]),
    ];
    for (name, image, flags) in cases {
        let desk = Desk::with(name, image);
        let args = [&["verify", "--all"], flags, &["--", name]].concat();
        let text = desk.run(&args, 1).out;
        let report = desk.run(&[&["verify", "--json"], &args[1..]].concat(), 1).json();
        let findings = report["findings"].as_array().unwrap();
        assert!(!findings.is_empty());
        for finding in findings.iter().take(4).chain(findings.last()) {
            let command = finding["replay"].as_str().unwrap();
            assert!(text.contains(&format!("\n  {command}\n")), "{command}");
            let trace = desk.shell(&format!("{command} --json")).json();
            let seen = |lookup: &Value| {
                ["address", "byte", "tile"].iter().all(|key| lookup[key] == finding[key])
            };
            assert!(trace["lookups"].as_array().unwrap().iter().any(seen), "{command}");
            match finding["kind"].as_str().unwrap() {
                "loss" => assert_eq!(trace["outcome"], "human-wins", "{command}"),
                "stall" => assert_eq!(trace["outcome"], "stalled", "{command}"),
                kind => assert_eq!(kind, "missed-win"),
            }
        }
    }
}

#[test]
fn a_closed_pipe_does_not_pass_what_has_failed() {
    let desk = Desk::with("good.bin", CLASSIC).and("bad.bin", classic_with(64, 1));
    for (args, code) in [
        ("verify good.bin", 0),
        ("verify bad.bin", 1),
        ("verify bad.bin good.bin --json", 1),
        ("diff good.bin bad.bin", 1),
        ("trace 7 --clock 12MHz", 1),
    ] {
        let run = desk.unread(&words(args));
        assert_eq!((run.code, &*run.err), (Some(code), ""), "{args}");
    }
}

#[test]
fn a_closed_pipe_does_not_spare_later_files() {
    let desk = Desk::with("good.bin", CLASSIC).and("bad.bin", classic_with(64, 1));
    for flag in ["", "--json"] {
        for (last, code) in [("good.bin", 0), ("bad.bin", 1), ("gone.bin", 2)] {
            let args = format!("verify good.bin {last} {flag}");
            assert_eq!(desk.unread(&words(&args)).code, Some(code), "{args}");
        }
    }
}

#[test]
fn a_table_in_the_upper_half_is_pointed_out_and_not_called_erased() {
    let desk = Desk::with("a.bin", [&[0xFF; 1 << 18], CLASSIC].concat());
    let report = desk.run(&words("verify a.bin --json"), 1).json();
    assert_eq!(report["diagnosis"], json!([]));
    assert!(report["hints"][0].as_str().unwrap().ends_with("use --bank 1."), "{report}");
    assert!(desk.run(&words("verify a.bin"), 1).out.contains("use --bank 1."));
    desk.run(&words("verify a.bin --bank 1"), 0);
}

#[test]
fn a_few_bytes_too_many_are_no_bank() {
    let run = Desk::with("a.bin", [CLASSIC, &[0x1A; 128]].concat()).run(&["verify", "a.bin"], 0);
    assert!(run.err.contains("128 bytes too long"), "{}", run.err);
    assert!(run.out.starts_with("a.bin: perfect") && !run.out.contains("Diagnosis"));
    assert!(!(run.out + &run.err).contains("bank"));
}

#[test]
fn a_hint_comes_with_the_flag_that_acts_on_it() {
    let desk = Desk::with("a.bin", CLASSIC).and("b.bin", classic_with(0, 0xFF));
    assert!(desk.run(&words("verify a.bin --encoding one-hot"), 1).out.contains("--encoding tile"));
    assert!(desk.run(&words("verify b.bin"), 1).out.contains("use --first human."));
}

mod shared {
    use super::*;

    /// Verifies another builder's image. These are not ours to distribute, and come from:
    ///
    /// | Name | Repository on GitHub | File |
    /// |---|---|---|
    /// | `fets-engine.bin` | schilkp/Fets_and_Crosses (MIT) | `ROM/engine_rom.bin` at b2b6604 |
    /// | `fets-logisim-512k` | the same | `Logisim/ROM_ai` |
    /// | `toomey-18bit.rom` | DoctorWkt/TTL_TicTacToe (GPL-3.0) | `ttt.rom` at 9dc8af1 |
    /// | `toomey-final-16k.rom` | the same | `ttt.rom` at f5dd26a |
    fn real(name: &str, flags: &[&str], code: i32) -> Value {
        let path = format!("{}/../shared/dumps/{name}", env!("CARGO_MANIFEST_DIR"));
        let report = Desk::new().run(&[&["verify", &path, "--json"], flags].concat(), code).json();
        assert_eq!(report["diagnosis"], json!([]), "{name}");
        report
    }

    fn outline(report: &Value) -> Value {
        let [human, machine] = ["human_first", "machine_first"].map(|side| figures(&report[side]));
        json!([report["verdict"], report["encoding"], human, machine])
    }

    #[test]
    #[ignore = "needs ../shared/dumps"]
    fn schilks_engine_is_unbeaten() {
        assert_eq!(
            outline(&real("fets-engine.bin", &[], 0)),
            json!(["unbeaten", "one-hot", [299, 408, 177, 0, 0, 0], [134, 119, 26, 0, 0, 4]])
        );
    }

    #[test]
    #[ignore = "needs ../shared/dumps"]
    fn schilks_logisim_image_loses_to_1_9_3_6() {
        let report = real("fets-logisim-512k", &[], 1);
        assert_eq!(
            outline(&report),
            json!(["faulty", "one-hot", [296, 402, 179, 4, 0, 0], [139, 121, 22, 0, 0, 2]])
        );
        let finding =
            ["kind", "first", "moves", "address", "byte"].map(|key| &report["findings"][0][key]);
        assert_eq!(json!(finding), json!(["loss", "human", [1, 9, 3, 6], 8449, 64]));
    }

    #[test]
    #[ignore = "needs ../shared/dumps"]
    fn toomeys_image_is_perfect_if_the_human_starts() {
        let report = real("toomey-18bit.rom", &[], 1);
        assert_eq!(
            outline(&report),
            json!(["faulty", "tile", [447, 498, 183, 0, 0, 0], [1, 0, 0, 0, 1, 0]])
        );
        assert!(report["hints"][0].as_str().unwrap().contains("--first human"));
        assert_eq!(real("toomey-18bit.rom", &["--first", "human"], 0)["verdict"], "perfect");
    }

    #[test]
    #[ignore = "needs ../shared/dumps"]
    fn toomeys_final_image_is_for_another_circuit() {
        let hint = &real("toomey-final-16k.rom", &[], 1)["hints"][0];
        assert_eq!(hint, "The file covers only 16 KiB and seems made for another circuit.");
    }
}
