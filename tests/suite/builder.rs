//! A builder's own chip, wiring and faults, from the command line.

use serde_json::{Value, json};

use crate::support::{self, CLASSIC, Desk, Run, words};

#[track_caller]
fn run(desk: &Desk, line: &str, code: i32) -> Run {
    desk.run(&words(line), code)
}

#[test]
fn each_chip_that_fits_gets_an_image_of_its_size_which_plays_perfectly() {
    let desk = Desk::new();
    // Without A17, O on tile 9 falls on the address of the same board without it.
    let folded: Vec<u8> = (0..1 << 17).map(|at| CLASSIC[at] & CLASSIC[at | 1 << 17]).collect();
    for (chips, image) in [
        ("27C020 27C2001 SST39SF020A", CLASSIC.to_vec()),
        ("27C040 sst39sf040", CLASSIC.repeat(2)),
        ("27C010 SST39SF010A", folded),
    ] {
        for chip in words(chips) {
            run(&desk, &format!("build --chip {chip} -o chip.bin"), 0);
            assert!(desk.bytes("chip.bin") == image, "{chip}");
            let verified = run(&desk, &format!("verify chip.bin --chip {chip} --json"), 0);
            assert_eq!((&verified.json()["verdict"], &*verified.err), (&json!("perfect"), ""));
            assert_eq!(verified.json()["crc32"], format!("{:08x}", crc32fast::hash(&image)));
            assert!(
                run(&desk, &format!("trace 7 4 --chip {chip}"), 0).out.contains("byte 01 → O1")
            );
        }
    }
}

#[test]
fn a_chip_that_cannot_fit_is_refused_with_the_reason() {
    let desk = Desk::new();
    for (flags, reason) in [
        ("--chip 27C512", "it has 28 pins and 16 address lines"),
        ("--chip AT28C256-15", "it has 28 pins and 15 address lines"),
        ("--chip 74HC42", "is not a memory that we know"),
        ("--chip 27C010 --strategy complete", "X1 and X1,O9 both form address 1"),
    ] {
        assert!(
            run(&desk, &format!("build {flags} -o chip.bin"), 2).err.contains(reason),
            "{flags}"
        );
        assert!(!desk.path().join("chip.bin").exists());
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "needs bash")]
fn a_27c040_that_was_programmed_only_in_its_lower_half_is_faulty_and_not_called_erased() {
    let half = [CLASSIC, &[0xFF; 1 << 18]].concat();
    let desk = Desk::with("read.bin", half).and("classic.bin", CLASSIC);
    for file in ["read.bin", "classic.bin"] {
        let report = run(&desk, &format!("verify {file} --chip 27C040 --json"), 1).json();
        assert_eq!(report["diagnosis"], json!([]));
        assert!(report["hints"][0].as_str().unwrap().contains("The data is in the lower half"));
        let stall = &report["findings"][1];
        assert_eq!(stall["address"], (1 << 18) + 1);
        assert!(
            desk.shell(stall["replay"].as_str().unwrap()).out.contains("address 262145 → byte FF")
        );
    }
    assert!(run(&desk, "verify read.bin", 1).out.contains("--chip"));
}

#[test]
fn a_one_hot_image_has_one_bit_for_each_tile() {
    let desk = Desk::new();
    for flags in ["", "--chip 27C010"] {
        run(&desk, &format!("build --encoding one-hot -o hot.bin {flags}"), 0);
        assert_eq!([64, 8264].map(|at| desk.bytes("hot.bin")[at]), [0b1_0000, 0b1]);
        let report = run(&desk, &format!("verify hot.bin --json {flags}"), 0).json();
        assert_eq!(
            (&report["verdict"], &report["encoding"]),
            (&json!("perfect"), &json!("one-hot"))
        );
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "needs bash")]
fn a_rewired_dump_is_offered_the_board_that_plays_it_and_that_board_builds_the_same_bytes() {
    let rewire = |address: fn(usize) -> usize, data: fn(u8) -> u8| -> Vec<u8> {
        (0..1 << 18).map(|at| data(CLASSIC[address(at)])).collect()
    };
    let exchanged = |at| at >> 9 | (at & 511) << 9;
    for (dump, is_lowest) in [
        (rewire(|at| at ^ 0x3FFFF, |byte| byte), true),
        (rewire(exchanged, u8::reverse_bits), true),
        (rewire(|at| at ^ 1, |byte| !byte), false),
    ] {
        let desk = Desk::with("dump.bin", &dump);
        let report = run(&desk, "verify dump.bin --json", 1).json();
        let mut hints = report["hints"].as_array().unwrap().iter();
        let command =
            hints.find_map(|it| it.as_str()?.split_once("wired to match, run ")).unwrap().1;
        assert_eq!(desk.shell(command).code, Some(0));
        run(&desk, "check rewired.toml", 0);
        assert!(run(&desk, "verify dump.bin --board rewired.toml", 0).out.contains("perfect"));
        run(&desk, "build --board rewired.toml -o built.bin", 0);
        assert_eq!(desk.bytes("built.bin") == dump, is_lowest);
    }
    let desk = Desk::with("dump.bin", CLASSIC);
    assert!(
        run(&desk, "export board --for dump.bin -o x.toml", 2)
            .err
            .contains("no swapped or rewired lines")
    );
}

#[test]
fn on_a_wired_board_a_diagnosis_names_the_chips_own_address_and_pin() {
    let active_low: Vec<u8> = CLASSIC.iter().rev().copied().collect();
    let desk = Desk::with("low.bin", &active_low).and("classic.bin", CLASSIC);
    run(&desk, "export board --for low.bin -o low.toml", 0);
    let verify =
        |dump: Vec<u8>| desk.pipe(&dump, &words("verify - --board low.toml --json"), 1).json();

    let (place, mut aged) = (0x3FFFF ^ 64, active_low.clone());
    aged[place] = 0x07;
    let report = verify(aged);
    assert_eq!(report["findings"][0]["address"], place);
    assert_eq!(report["diagnosis"][0]["addresses"], json!([place]));

    let report = verify((0..1 << 18).map(|at| active_low[at | 8]).collect());
    assert_eq!(
        (&report["diagnosis"][0]["kind"], &report["diagnosis"][0]["pins"]),
        (&json!("address-stuck"), &json!([9]))
    );

    let report = verify(CLASSIC.to_vec());
    assert!(
        report["hints"][0].as_str().unwrap().ends_with("noughts build --board low.toml -o new.bin")
    );
    assert!(
        run(&desk, "trace 7 --board low.toml", 0).out.contains("address 262079 → byte 05 → O5")
    );
}

#[test]
fn a_fault_that_cannot_be_made_is_refused_with_the_cause() {
    for (fault, cause) in [
        ("swap:A3", "swap:A3,A5"),
        ("swap:A3,a3", "both are A3"),
        ("bridge:A3,Z9", "no net named \"Z9\""),
        ("bridge:A3,VCC", "VCC is a supply rail"),
        ("open:U99.1", "no IC named \"U99\""),
        ("open:U11.33", "it has 1 to 32"),
        ("open:U11.16", "only inputs and outputs"),
    ] {
        assert!(
            Desk::new().run(&["trace", "7", "--fault", fault], 2).err.contains(cause),
            "{fault}"
        );
    }
}

#[test]
fn a_finding_under_a_wiring_fault_blames_the_circuit_and_can_be_replayed() {
    let desk = Desk::with("classic.bin", CLASSIC);
    let report = run(&desk, "verify classic.bin --fault bridge:A3,A4 --json", 1).json();
    let finding = &report["findings"][0];
    assert!(finding["text"].as_str().unwrap().contains("With A3 bridged to A4"), "{finding}");
    assert!(finding["replay"].as_str().unwrap().ends_with("--fault bridge:A3,A4"));
}

#[test]
fn a_script_can_follow_the_troubleshooter_with_saw_and_json() {
    let (desk, mut line) = (Desk::new(), "troubleshoot --board clockless --json".to_owned());
    let report = loop {
        let report = run(&desk, &line, 0).json();
        let Some(address) = report["next"]["address"].as_u64() else { break report };
        // The clockless board with lamp 5 dead: the EPROM is enabled on the machine's turn.
        let (first, discs) = (report["next"]["first"].as_str().unwrap(), address.count_ones());
        let tile = CLASSIC[address as usize];
        let is_lit = (discs % 2 == 1) == (first == "human") && tile != 0xFF && tile != 5;
        line += &format!(
            " --saw {first}:{address}={}",
            if is_lit { tile.to_string() } else { "none".into() }
        );
    };
    assert_eq!(report["suspects"], json!(["/Y5=1"]));
    assert_eq!(report["checks"][0]["pins"], json!(["U13 pin 6", "lamp 5"]));
}

#[test]
fn the_dialogue_survives_mistakes_and_offers_to_take_an_answer_back() {
    let typed = "back\nten\nX7=5\nX7=1,2,3,4\nback 9\nback 2\nq\n";
    let run = Desk::new().pipe(typed.as_bytes(), &words("troubleshoot --board clockless"), 0);
    for text in ["No single fault", "  2. X7=1,2,3,4", "to take an answer back; or q"] {
        assert!(run.out.contains(text), "{text}: {}", run.out);
    }
    assert!(run.out.ends_with("Your answers: --saw X7=5\n"), "{}", run.out);
    for text in ["no answer to take back", "\"ten\" does not name lamps", "numbered 1 to 2"] {
        assert!(run.err.contains(text), "{text}: {}", run.err);
    }
}

#[test]
fn answers_that_no_single_fault_fits_give_exit_code_1_and_presses_are_not_discs() {
    let desk = Desk::with("buttons.toml", include_str!("../../boards/buttons.toml"));
    let report =
        run(&desk, "troubleshoot --board clockless --saw 64=5 --saw 64=1 --json", 1).json();
    assert_eq!((&report["suspects"], &report["next"]), (&json!([]), &json!(null)));
    assert!(
        run(&desk, "troubleshoot --board buttons.toml --saw X7=5", 2).err.contains("has buttons")
    );
    assert!(run(&desk, "troubleshoot --saw P7=5", 2).err.contains("has no buttons"));
}

#[test]
fn a_diagnosis_goes_by_the_chips_own_size_and_lines() {
    let desk = Desk::new();
    run(&desk, "build --chip 27C010 -o small.bin", 0);
    let verify = |dump: &[u8], flags: &str, code| {
        desk.pipe(dump, &words(&format!("verify - --json {flags}")), code).json()
    };
    let text = |report: Value| report["diagnosis"][0]["text"].as_str().unwrap().to_owned();

    let small = desk.bytes("small.bin");
    assert!(
        text(verify(&small[..1 << 16], "--chip 27C010", 1))
            .contains("64 KiB of the chip's 128 KiB")
    );
    let pairs: Vec<u8> = (0..small.len()).map(|at| small[at ^ 1]).collect();
    assert!(text(verify(&pairs, "--chip 27C010", 1)).contains("A0 is inverted"));
    assert!(verify(&small, "", 1)["hints"].to_string().contains("--chip 27C010"));

    run(&desk, "build --chip 27C040 -o big.bin", 0);
    let aged = support::classic_with(8264, 3);
    let report = verify(&[CLASSIC, &aged].concat(), "--chip 27C040", 1);
    assert_eq!(report["diagnosis"][0]["addresses"], json!([(1 << 18) + 8264]));
    let report = verify(&[&aged, CLASSIC].concat(), "--chip 27C040 --against big.bin", 1);
    assert_eq!((&report["differing"], &report["hints"]), (&json!(1), &json!([])));
}

#[test]
fn the_board_for_a_rewired_dump_has_its_chip() {
    let upper: Vec<u8> = CLASSIC.iter().rev().copied().collect();
    let desk = Desk::with("dump.bin", [vec![0xFF; 1 << 18], upper].concat());
    let command = "export board --for dump.bin --chip 27C040 -o rewired.toml";
    assert!(run(&desk, "verify dump.bin --chip 27C040", 1).out.contains(command));
    run(&desk, command, 0);
    assert_eq!(run(&desk, "verify dump.bin --board rewired.toml", 0).err, "");
}

#[test]
fn the_troubleshooter_says_when_the_image_is_the_trouble() {
    let desk = Desk::with("classic.bin", CLASSIC).and("short.bin", &CLASSIC[..9000]);
    let dark = run(&desk, "troubleshoot --rom classic.bin --chip 27C040 --saw X7=none", 2);
    assert!(dark.err.contains("even a sound board would stay dark"));
    let stalling = run(&desk, "troubleshoot --rom short.bin --board clockless --saw X7=5", 0);
    assert!(stalling.err.contains("stalls even on a sound board"));
}
