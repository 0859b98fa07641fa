//! Other people's KiCad files, which are kept outside the repository.

use super::*;

const TOOMEY: &str = include_str!("../../../boards/toomey.toml");
/// From a zero-delay simulation of his PCB's nets, and from a walk of the bare table.
const TOOMEY_COUNTS: [[u64; 4]; 2] = [[498, 183, 0, 0], [99, 2, 0, 0]];

fn read(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../shared/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A board file beside Toomey's PCB and ROM, under the names that he gave them.
fn beside_his_files(file: &str) -> Desk {
    let desk = desk(file).and("ttt_ttl.kicad_pcb", read("boards/toomey.kicad_pcb"));
    desk.and("ttt.rom", read("dumps/toomey-final-16k.rom"))
}

#[track_caller]
fn plays_as_toomeys(desk: &Desk) {
    let run = on_board(desk, "verify ttt.rom --json", 0);
    assert_eq!((counts(&run.json()), run.err.as_str()), (TOOMEY_COUNTS, ""));
    assert_eq!((&run.json()["verdict"], &run.json()["diagnosis"]), (&json!("perfect"), &json!([])));
}

#[test]
#[ignore = "needs ../shared"]
fn toomeys_machine_is_perfect_whether_written_imported_or_exported() {
    let desk = beside_his_files(TOOMEY);
    plays_as_toomeys(&desk);
    desk.run(&words("check board.toml"), 0);
    let opening = on_board(&desk, "trace --first machine --rom ttt.rom --json", 0).json();
    assert_eq!(each(&opening["lookups"], "tile"), json!([1]));

    let whole = on_board(&desk, "export board -o -", 0).out;
    plays_as_toomeys(&Desk::with("board.toml", whole).and("ttt.rom", desk.bytes("ttt.rom")));
    desk.run(&words("import ttt_ttl.kicad_pcb -o board.toml --force"), 0);
    plays_as_toomeys(&desk);
}

#[test]
#[ignore = "needs ../shared"]
fn his_lamps_for_a_win_and_a_draw_are_wrong_when_exchanged() {
    let edits = [("win = \"D19\"", "win = \"D20\""), ("draw = \"D20\"", "draw = \"D19\"")];
    let desk = beside_his_files(&edited(TOOMEY, &edits));
    let report = on_board(&desk, "verify ttt.rom --json", 1).json();
    assert_eq!(each(&report["findings"], "kind"), json!(vec!["wrong-lamp"; 4]));
}

#[test]
#[ignore = "needs ../shared"]
fn our_image_in_his_machine_gets_no_diagnosis() {
    let desk = beside_his_files(TOOMEY);
    assert_eq!(on_board(&desk, "verify classic.bin --json", 1).json()["diagnosis"], json!([]));
    assert!(on_board(&desk, "trace 1", 1).err.contains("give its own image with --rom"));
}

#[test]
#[ignore = "needs ../shared"]
fn every_kicad_file_is_read_whole_and_keeps_its_problems_when_exported() {
    for (name, parts, nets) in [
        ("toomey.kicad_pcb", 82, 106),
        ("kicad5.net", 276, 383),
        ("kicad8.kicad_pcb", 36, 124),
        ("kicad9.net", 6, 6),
    ] {
        let desk = Desk::with(name, read(&format!("boards/{name}")));
        let run = desk.run(&["import", name, "-o", "board.toml"], 0);
        assert!(run.err.contains(&format!("Read {parts} parts and {nets} nets")), "{}", run.err);
        on_board(&desk, "export board -o whole.toml", 0);
        let code = i32::from(!name.starts_with("toomey"));
        let [kicad, imported, exported] = [name, "board.toml", "whole.toml"]
            .map(|file| desk.run(&["check", file, "--json"], code).out);
        assert_eq!((&kicad, &kicad), (&imported, &exported));
    }
}
