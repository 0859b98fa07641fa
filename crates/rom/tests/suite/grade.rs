//! Verdicts, counts, findings and hints. The counts come from an independent solver.

use game::{Ending, Player, Position, Tile};
use proptest::{prelude::*, test_runner::RngSeed};
use rom::{
    Encoding, Image,
    report::{Grader, ImageReport},
};
use table::{
    Strategy as Builtin,
    grade::{Flaw, Verdict},
};

use crate::{beatable::MISTAKES, support::*};

fn report(image: &Image) -> ImageReport {
    Grader::new(image, Encoding::Tile).on_table()
}

#[test]
fn classic_and_complete_are_perfect() {
    for strategy in [Builtin::Classic, Builtin::Complete] {
        let report = report(&Image::from(strategy));
        assert_eq!(figures(report.human_first), [294, 366, 91, 0, 0, 0]);
        assert_eq!(figures(report.machine_first), [81, 72, 4, 0, 0, 0]);
        assert_eq!(report.totals().games(), 533);
        assert_eq!(
            (report.moves, report.findings, report.hints),
            (Verdict::Perfect, vec![], vec![])
        );
    }
}

#[test]
fn a_loss_blames_the_reply_that_threw_the_game_and_not_the_last_one() {
    // After X on opposite corners, a corner loses to a fork two moves later.
    let report = report(&with_byte(&Image::from(Builtin::Complete), 8449, 3));
    let [finding] = &report.findings[..] else { panic!("{:?}", report.findings) };
    assert_eq!((finding.kind, finding.after), (Flaw::Loss, 2));
    assert_eq!(finding.title(), "X wins with 1 9 7 4");
    assert_eq!(
        finding.to_string(),
        "Address 8449 holds 03, which plays tile 3 and lets X force a win. \
         Tile 2, 4, 6 or 8 would hold the draw."
    );
    assert_eq!(report.faults().collect::<Vec<_>>(), [(8449, Flaw::Loss)]);
}

#[test]
fn a_stall_is_no_lamp_or_a_taken_tile_and_ends_its_game() {
    for (byte, words) in [(0xFF, "lights no lamp"), (0x07, "lights tile 7, which is taken")] {
        let report = report(&with_byte(&Image::from(Builtin::Classic), 8264, byte));
        // X7,4 and X4,7 each lose their six wins and one draw.
        assert_eq!(figures(report.human_first)[1..], [366 - 12, 91 - 2, 0, 2, 0]);
        assert!(report.findings[0].to_string().contains(words));
    }
}

#[test]
fn a_win_given_up_is_a_miss_but_a_slower_win_is_not() {
    // X on 2, 4 and 7, O on 1 and 5: tile 9 wins at once, and tile 6 only draws.
    let missed = report(&with_byte(&Image::from(Builtin::Complete), 8778, 6));
    assert_eq!((missed.moves, figures(missed.human_first)[5]), (Verdict::Unbeaten, 1));
    assert_eq!(missed.findings[0].good().iter().collect::<Vec<_>>(), tiles("9"));
    // X on 1 and 3, O on 2 and 5: tile 8 wins at once, and tile 4 makes two threats.
    let slower = with_byte(&Image::from(Builtin::Complete), 1 + 4 + 1024 + 8192, 4);
    assert_eq!(report(&slower).moves, Verdict::Perfect);
}

#[test]
fn a_side_that_is_not_tested_does_not_count() {
    let image = map_addresses(&Image::from(Builtin::Classic), |at| {
        if (at & 0o777).count_ones() == (at >> 9).count_ones() { 262_143 } else { at }
    });
    let both = report(&image);
    assert_eq!((both.moves, both.diagnosis.len()), (Verdict::Faulty, 0));
    assert!(both.hints[0].to_string().ends_with("the machine starts, but passes the others."));
    let one =
        Grader { first: Some(Player::Human), ..Grader::new(&image, Encoding::Tile) }.on_table();
    assert_eq!((one.moves, one.machine_first), (Verdict::Perfect, None));
}

#[test]
fn the_wrong_encoding_gets_a_hint() {
    let report = report(&one_hot(&Image::from(Builtin::Classic)));
    assert!(report.hints[0].to_string().ends_with("read in the one-hot encoding."));
    assert_eq!(report.diagnosis, []);
}

#[test]
fn the_flaws_of_beatable_are_its_listed_mistakes() {
    let report = report(&Image::from(Builtin::Beatable));
    let mut listed = MISTAKES.map(|(_, address, ..)| (address, Flaw::Loss));
    let mut found: Vec<_> = report.faults().collect();
    listed.sort();
    found.sort();
    assert_eq!(found, listed);
    let hints: Vec<_> = report.hints.iter().map(ToString::to_string).collect();
    assert_eq!(hints, ["This is the built-in beatable image: it is meant to lose."]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_finding_replays(seed: u64, careless in 20..=100u64) {
        let image = careless_table(seed, careless);
        let findings = report(&image).findings;
        prop_assert!(!findings.is_empty());
        for finding in findings {
            let mut asked = Vec::new();
            let mut answer = |position: Position| {
                if position.ending().is_some() {
                    return position;
                }
                asked.push(position);
                position.with(Player::Machine, Tile::new(image.byte(position.address().index())).unwrap())
            };
            let opens = finding.first == Player::Machine;
            let start = if opens { answer(Position::EMPTY) } else { Position::EMPTY };
            let end = finding.moves.iter().fold(start, |at, &tile| answer(at.with(Player::Human, tile)));
            prop_assert_eq!(asked[finding.after - usize::from(!opens)], finding.position);
            prop_assert_eq!(end.ending() == Some(Ending::Won(Player::Human)), finding.kind == Flaw::Loss);
            prop_assert!(!finding.good().contains(finding.answer.tile.unwrap()));
        }
    }
}
