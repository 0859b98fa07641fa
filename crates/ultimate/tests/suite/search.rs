//! The search: its proofs, its limits, and pausing.

use std::time::{Duration, Instant};

use crate::common::{DRAWN_BOARD, ENDGAME, FREE_MOVE, Minimax, after, cells_left, random_game};
use game::{Ending, Player, Value};
use ultimate::{Level, Limits, Line, Position, Random, Search};

const KINDS: [fn(Position, Limits) -> Option<Search>; 2] = [Search::new, Search::analysis];

fn finished(search: Option<Search>) -> Search {
    let mut search = search.unwrap();
    search.finish();
    search
}

#[test]
fn a_win_in_one_is_taken() {
    let search = finished(Search::new(after(DRAWN_BOARD), Limits::NONE));
    assert_eq!(search.best().moves(), ["36".parse().unwrap()]);
    assert_eq!(search.best().score().proven(), Some(Value::Win(1)));
}

#[test]
fn the_known_endgame_is_won_in_nine_plies_by_54_only() {
    let nine = ("54".parse().unwrap(), Some(Value::Win(9)));
    for kind in KINDS {
        let search = finished(kind(after(ENDGAME), Limits::NONE));
        let [best, rest @ ..] = search.lines() else { panic!("no lines") };
        assert_eq!((best.first(), best.score().proven()), nine);
        assert!(rest.iter().all(|line| line.score().proven().unwrap() <= Value::Draw));
    }
}

/// Checks a claimed result. A proof may take longer than best play, but can never be quicker.
fn check(line: &Line, position: &Position, minimax: &mut Minimax) {
    let (Some(claim), truth) = (line.score().proven(), minimax.value_of(position, line.first()))
    else {
        return;
    };
    let sound = match (claim, truth) {
        (Value::Win(claim), Value::Win(truth)) | (Value::Loss(claim), Value::Loss(truth)) => {
            claim >= truth
        }
        _ => claim == truth,
    };
    assert!(sound, "{line:?} claims {claim:?} but is {truth:?} in {position:?}");
}

#[test]
fn every_proof_agrees_with_plain_minimax_however_early_the_search_is_cut_off() {
    let mut results = [0; 3];
    for seed in 0..150 {
        let mut minimax = Minimax::default();
        for position in random_game(seed).into_iter().filter(|p| cells_left(p) <= 12) {
            let truth = minimax.value(&position);
            results[(truth.cmp_result(Value::Draw) as i8 + 1) as usize] += 1;
            let cut_off = [30, 200, 1500].map(|nodes| Limits::NONE.with_nodes(nodes));
            for limits in cut_off.into_iter().chain([Level::Medium.limits(seed)]) {
                for kind in KINDS {
                    let search = finished(kind(position, limits));
                    search.lines().iter().for_each(|line| check(line, &position, &mut minimax));
                }
                let claim = finished(Search::new(position, limits)).best().score().proven();
                assert!(claim.is_none_or(|claim| claim.cmp_result(truth).is_eq()), "{position:?}");
            }
            for kind in KINDS {
                let search = finished(kind(position, Limits::NONE.with_nodes(200_000)));
                for line in search.lines() {
                    assert!(line.score().proven().is_some(), "{line:?} in {position:?}");
                    check(line, &position, &mut minimax);
                }
                assert!(search.best().score().proven().unwrap().cmp_result(truth).is_eq());
            }
        }
    }
    assert!(results.iter().all(|&count| count > 25), "losses, draws and wins: {results:?}");
}

#[test]
fn the_expected_line_of_the_known_endgame_runs_to_the_win() {
    for kind in KINDS {
        let search = finished(kind(after(ENDGAME), Limits::NONE));
        let end = search.best().moves().iter().try_fold(after(ENDGAME), |p, &next| p.play(next));
        assert_eq!(end.unwrap().ending(), Some(Ending::Won(Player::Human)));
    }
}

#[test]
fn pausing_changes_nothing() {
    for kind in KINDS {
        for position in [Position::START, after(FREE_MOVE), after(ENDGAME)] {
            let limits = Limits::NONE.with_nodes(30_000);
            let whole = finished(kind(position, limits));
            for slice in [1, 37, 5000] {
                let mut search = kind(position, limits).unwrap();
                while !search.advance(slice) {}
                assert_eq!(format!("{search:?}"), format!("{whole:?}"), "slices of {slice}");
            }
        }
    }
}

#[test]
fn slices_and_node_limits_overrun_by_no_more_than_one_list_of_moves() {
    for kind in KINDS {
        let mut search = kind(after(FREE_MOVE), Limits::NONE.with_nodes(20_000)).unwrap();
        while !search.is_finished() {
            let before = search.nodes();
            search.advance(500);
            assert!(search.nodes() - before <= 500 + 82);
        }
        assert!((20_000..=20_082).contains(&search.nodes()));
    }
}

#[test]
fn the_clock_stops_a_search_that_could_never_finish() {
    let (started, time) = (Instant::now(), Duration::from_millis(30));
    let search = finished(Search::new(Position::START, Limits::NONE.with_time(time)));
    // Generous, because a busy computer may suspend the test. The match benchmark measures this.
    assert!(search.elapsed() >= time && started.elapsed() < Duration::from_secs(5));
}

#[test]
fn even_with_no_budget_an_analysis_has_a_legal_line_for_every_move_best_first() {
    for position in (0..3).flat_map(random_game) {
        for nodes in [0, 3000] {
            let search = finished(Search::analysis(position, Limits::NONE.with_nodes(nodes)));
            let mut firsts: Vec<_> = search.lines().iter().map(Line::first).collect();
            firsts.sort();
            assert_eq!(firsts, position.moves().collect::<Vec<_>>());
            assert!(search.lines().is_sorted_by(|a, b| a.score() >= b.score()));
            for line in search.lines() {
                assert!(line.moves().iter().try_fold(position, |p, &next| p.play(next)).is_ok());
            }
        }
    }
}

#[test]
fn a_finished_game_has_no_search_and_no_random_move() {
    let over = after(&format!("{DRAWN_BOARD} 36"));
    assert!(KINDS.iter().all(|kind| kind(over, Limits::NONE).is_none()));
    assert_eq!(Random::new(0).choose(&over), None);
}

#[test]
fn each_level_outscores_the_one_below() {
    // Expert is left to the match benchmark, being too slow for a test.
    for pair in Level::ALL[..4].windows(2) {
        let mut half_points = 0;
        for seed in 0..10 {
            let (mut position, stronger) = (Position::START, Player::BOTH[seed as usize % 2]);
            let level = |position: Position| pair[usize::from(position.mover() == stronger)];
            while let Some(mut search) = Search::new(position, level(position).limits(seed)) {
                position = position.play(search.finish().first()).unwrap();
            }
            half_points += match position.ending().unwrap() {
                Ending::Won(winner) => 2 * u32::from(winner == stronger),
                Ending::Draw => 1,
            };
        }
        assert!(half_points >= 14, "{pair:?}: {half_points} of 20");
    }
}
