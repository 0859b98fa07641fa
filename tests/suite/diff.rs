//! `noughts diff`.

use serde_json::json;

use crate::support::{CLASSIC, Desk, classic_with};

#[test]
fn the_same_image_in_another_format_does_not_differ() {
    let desk = Desk::with("a.bin", CLASSIC).and("a.hex", include_bytes!("../../roms/classic.hex"));
    assert_eq!(
        desk.run(&["diff", "a.bin", "a.hex"], 0).out,
        "a.bin and a.hex hold the same image.\n"
    );
}

#[test]
fn a_changed_byte_is_shown_as_a_board_and_two_moves() {
    let desk = Desk::with("a.bin", CLASSIC).and("b.bin", classic_with(8264, 0x02));
    let text = desk.run(&["diff", "a.bin", "b.bin"], 1).out;
    assert!(
        text.ends_with("1 worse\n    8264  .../XO./X..  01 → 02  tile 1 (draw) → tile 2 (loss)\n"),
        "{text}"
    );
    let json = desk.run(&["diff", "b.bin", "a.bin", "--json"], 1).json();
    assert_eq!(json!([json["better"], json["worse"], json["a"]["file"]]), json!([1, 0, "b.bin"]));
    let expected = json!([{
        "address": 8264, "board": ".../XO./X..", "effect": "better",
        "a": {"byte": 2, "tile": 2, "result": "loss", "reached": true},
        "b": {"byte": 1, "tile": 1, "result": "draw", "reached": true},
    }]);
    assert_eq!(json["changes"], expected);
}

#[test]
fn a_long_list_is_cut_short_unless_all_is_asked_for() {
    let desk = Desk::with("a.bin", CLASSIC).and("b.hex", include_bytes!("../../roms/complete.hex"));
    let text = desk.run(&["diff", "a.bin", "b.hex"], 1).out;
    assert!(text.contains("4145 never reached") && text.contains("and 4135 more"), "{text}");
    assert_eq!(desk.run(&["diff", "a.bin", "b.hex", "--all"], 1).out.lines().count(), 3 + 4145);
}

#[test]
fn one_image_may_come_from_standard_input_and_a_missing_one_is_named() {
    let desk = Desk::with("a.bin", CLASSIC);
    assert!(
        desk.pipe(&classic_with(262_143, 0), &["diff", "a.bin", "-"], 1)
            .out
            .contains("not a board")
    );
    assert!(desk.run(&["diff", "-", "-"], 2).err.contains("only one"));
    assert!(desk.run(&["diff", "a.bin", "gone.bin"], 2).err.contains("gone.bin"));
}
