//! The lamps that do not name moves must tell the truth too.

use super::*;

/// Verifies a board, replays each finding, and returns their sentences.
#[track_caller]
fn lies(file: &str) -> Vec<String> {
    let desk = desk(file);
    let report = on_board(&desk, "verify classic.bin --json", 1).json();
    assert_eq!((&report["verdict"], counts(&report)), (&json!("faulty"), CLASSIC_COUNTS));
    let findings = report["findings"].as_array().unwrap().iter().map(|finding| {
        assert_eq!(finding["kind"], "wrong-lamp");
        let [text, replay] = ["text", "replay"].map(|key| finding[key].as_str().unwrap());
        assert!(desk.run(&words(replay)[1..], 1).out.contains(text), "{replay}");
        let trace = desk.run(&words(&format!("{replay} --json"))[1..], 1).json();
        assert!(trace["wrong_lamps"].as_array().unwrap().contains(&finding["text"]));
        text.to_owned()
    });
    let mut lies: Vec<_> = findings.collect();
    lies.sort();
    lies
}

#[test]
fn two_of_the_humans_lamps_that_are_exchanged_are_reported() {
    let file = edited(BUTTONS, &[("[\"LED1..9\"]", "[\"LED2..1\", \"LED3..9\"]")]);
    let expected = [1, 2].map(|tile| {
        ["dark, though X is there", "lit, though X is not there"]
            .map(|lie| format!("The human's lamp on tile {tile} is {lie} (/X{}).", 3 - tile))
    });
    assert_eq!(lies(&file), expected.concat());
}

#[test]
fn a_lamp_for_a_win_or_a_draw_that_lies_is_reported_on_both_kinds_of_machine() {
    for file in [BUTTONS, CLOCKLESS] {
        // D7 is pulled up, and the board looks nothing up once the machine has moved.
        let win = lies(&edited(file, &[("[game]", "[game]\nwin = \"D7=0\"")]));
        assert_eq!(win, ["The lamp for a win is dark, though the machine has won (D7)."]);
        let draw = lies(&edited(file, &[("[game]", "[game]\ndraw = \"D7=1\"")]));
        assert_eq!(draw, ["The lamp for a draw is lit, though the game is not drawn (D7)."]);
    }
}

#[test]
fn a_lamp_that_is_lit_on_the_humans_turn_is_reported() {
    // With no turn logic, the empty board gets the machine's opening on tile 5, whoever starts.
    for file in [CLOCKED, CLOCKLESS] {
        let always_enabled = edited(file, &[("\"/CE\" = \"/CE\"", "\"/CE\" = \"GND\"")]);
        assert_eq!(
            lies(&always_enabled),
            ["One of the machine's lamps is lit on the human's turn (/Y5)."]
        );
    }
}
