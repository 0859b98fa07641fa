//! `noughts ultimate`, end to end.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

/// X wins at once by 36.
const WIN_IN_REACH: &str = "56 61 19 95 55 58 82 24 42 27 74 46 64 43 33 37 77 73 39 92 26 65 54 \
    44 47 78 88 85 69 93 34 41 16 67 71 14 49 94 45 18 84 48 86 63";
/// X wins in 9 plies, by 54 only.
const ENDGAME: &str = "13 35 51 12 25 53 32 26 64 48 83 33 36 63 34 47 79 93 38 86 69 99 91 15 57 \
    77 74 44 49 97 71 18 88 81 31 68 84 42 23 39 95 55 56 61 76 66 67 78 89 96 65 59 24 46 62 29";

fn ultimate(args: &str) -> assert_cmd::Command {
    let mut command = cargo_bin_cmd!("noughts");
    command.arg("ultimate").args(args.split_whitespace());
    command
}

fn typed(args: &str, input: impl Into<Vec<u8>>) -> String {
    let run = ultimate(args).write_stdin(input).assert().success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn best(args: &str) -> Value {
    serde_json::from_str(&typed(&format!("best {args} --json"), "")).unwrap()
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}

#[test]
fn perft_prints_the_count_alone() {
    assert_eq!(typed("perft 0", ""), "1\n");
    assert_eq!(typed("perft 4", ""), "55080\n");
    assert_eq!(typed("perft 1 55,51", ""), "9\n");
    assert_eq!(typed(&format!("perft 6 {ENDGAME}"), ""), "22729\n");
    assert_eq!(typed(&format!("perft 1 {WIN_IN_REACH} 36"), ""), "0\n");
}

#[test]
fn best_proves_the_endgame_for_both_sides() {
    let win = best(&format!("{ENDGAME} --nodes 200000"));
    assert_eq!(
        [&win["move"], &win["proven"], &win["plies"]],
        [&json!("54"), &json!("win"), &json!(9)]
    );
    assert_eq!(best(&format!("{ENDGAME} 54 --nodes 200000"))["proven"], "loss");
}

#[test]
fn best_proves_nothing_of_the_opening_and_repeats_itself_under_a_node_limit() {
    assert_eq!(best("--time 20ms").get("proven"), Some(&Value::Null));
    assert_eq!(best("55 --nodes 20000"), best("55 --nodes 20000"));
    assert_eq!(best("55 --level easy --seed 3"), best("55 --level easy --seed 3"));
    assert_eq!(best("--player random --seed 3"), best("--player random --seed 3"));
}

#[test]
fn all_scores_every_legal_move() {
    let report = best(&format!("{ENDGAME} --all --nodes 1000000"));
    let moves = report["moves"].as_array().unwrap();
    let wins: Vec<_> = moves.iter().filter(|m| m["proven"] == "win").map(|m| &m["move"]).collect();
    assert_eq!((moves.len(), wins), (17, vec![&json!("54")]));
    let text = typed(&format!("best {WIN_IN_REACH} --all --nodes 1000"), "");
    assert!(text.starts_with("36") && text.lines().next().unwrap().ends_with("wins now"), "{text}");
}

#[test]
fn the_eprom_reports_its_lookup() {
    let report = best("77 --player eprom");
    for (key, value) in
        json!({"move": "75", "proven": null, "address": 64, "byte": 5, "fallback": null})
            .as_object()
            .unwrap()
    {
        assert_eq!(report.get(key), Some(value), "{key}");
    }
    assert_eq!(best("12 21 --player eprom")["fallback"], "lifted");
    assert_eq!(best("15 51 --player eprom")["fallback"], "lowest-free");
}

#[test]
fn nonsense_is_bad_usage_with_a_reason() {
    let over = format!("best {WIN_IN_REACH} 36");
    for (args, reason) in [
        ("perft 1 55 11", "move 2, 11, is illegal: the last move was to cell 5"),
        ("best 55 55", "move 2, 55, is illegal: that cell already holds an X"),
        ("play 5", "\"5\" is not a move"),
        (&over, "the game is over: X wins with boards"),
        ("perft 82", "82 is not in 0..=81"),
        ("perft -1", "-1 is not in 0..=81"),
        ("best --time 50", "with its unit"),
        ("best --time 0ms", "above zero"),
        ("best --time -1s", "above zero"),
        ("best --time nans", "above zero"),
        ("best --time 1e30s", "as in 50ms"),
        ("best --nodes 0", "above zero"),
        ("best --level hardest", "beginner, easy, medium, hard, expert"),
        ("best --level hard --time 1s", "cannot be used with"),
        ("best --player eprom --all", "--all needs --player search"),
        ("play --x nobody", "use human, search, eprom or random"),
    ] {
        let run = ultimate(args).assert().code(2).stdout("");
        assert_says(&String::from_utf8_lossy(&run.get_output().stderr), &[reason]);
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    for command in ["", "play", "best", "perft"] {
        let help = typed(&format!("{command} --help"), "");
        assert_says(&help, &["Example", &format!("  noughts ultimate {command}")]);
    }
}

#[test]
fn play_refuses_illegal_moves_with_the_reason_and_ends_with_its_input() {
    let text = typed("play --player eprom", b"77\n11\nxyz\n\xff\n\n".as_slice());
    assert_says(
        &text,
        &[
            "O plays 75. Board 7 is address 64",
            "[O]",
            "Refused: 11 is illegal: the last move was to cell 5, so this one must be in board 5.",
            "Refused: \"xyz\" is not a move",
            "Moves so far: 77 75\n",
        ],
    );
    assert!(!text.contains('\x1b'));
}

#[test]
fn undo_takes_back_the_reply_too_and_a_cell_alone_will_do() {
    let text = typed("play --player eprom", "undo\n11\nundo\n77\n5\nundo\nquit\n");
    assert_says(&text, &["no move of yours", "X plays 55", "Moves so far: 77 75\n"]);
}

#[test]
fn a_hint_finds_the_win_and_the_game_ends() {
    let text = typed(&format!("play {WIN_IN_REACH}"), "hint\n36\n");
    assert_says(&text, &["Try 36, which wins now", "36 and wins board 3", "Game over: X wins"]);
}

#[test]
fn the_machine_may_start() {
    let text = typed("play --first machine --player eprom", "");
    assert_says(&text, &["X plays 15", "O to play in board 5"]);
}

#[test]
fn two_computers_play_a_whole_legal_game() {
    let text = typed("play --x random --o search --nodes 2000", "");
    assert_says(&text, &["Game over: O wins"]);
    let moves = text.lines().last().unwrap().strip_prefix("Moves: ").unwrap();
    assert_eq!(typed(&format!("perft 1 {moves}"), ""), "0\n");
}
