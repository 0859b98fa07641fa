//! The charts against an independent solver's figures, and their layout for any table.

use emath::{Pos2, Rect};
use game::{Address, Player};
use proptest::{prelude::*, test_runner::RngSeed};
use rom::{Encoding, Image, StoredTable, report::Grader};
use table::{
    Strategy as Builtin,
    chart::{Chart, Charts, Ending},
    grade::Flaw,
};

use crate::support::*;

fn classic() -> Charts {
    StoredTable::published(&Image::from(Builtin::Classic), Encoding::Tile).charts()
}

#[test]
fn x7_4_has_its_nine_replies_six_wins_and_one_draw() {
    let charts = classic();
    let chart = charts.find("X7,4").unwrap();
    let replies: Vec<_> = chart.replies().map(|r| (r.address, r.byte)).collect();
    #[rustfmt::skip]
    assert_eq!(replies, [
        (8264, 1), (8778, 9), (8780, 9), (8808, 9), (8904, 9), (9032, 8),
        (74570, 3), (74572, 2), (74600, 2),
    ]);
    assert_eq!(chart.summary(), "9 replies: 6 wins and 1 draw for the machine");
    assert_eq!(chart.nodes()[0].reply.map(|r| (r.address, r.byte)), Some((64, 5)));
    assert_eq!(chart.nodes()[9].moves, tiles("7 4 9 6"));
}

#[test]
fn the_count_falls_from_591_to_285() {
    let charts = classic();
    let tally = charts.tally(Player::Human);
    assert_eq!([tally.charts, tally.replies, tally.distinct, tally.openings], [63, 591, 285, 9]);
    let sized = |size| charts.side(Player::Human).filter(|c| c.replies().count() == size).count();
    assert_eq!([sized(9), sized(21)], [61, 2]);
    let tally = charts.tally(Player::Machine);
    assert_eq!([tally.charts, tally.distinct + tally.openings], [8, 81]);
}

#[test]
fn the_same_discs_in_another_order_share_a_reply() {
    let charts = classic();
    let holders: Vec<_> = charts.holding(8264).map(|chart| &chart.name).collect();
    assert_eq!(holders, ["X4,7", "X7,4"]);
    assert!(charts.find("X7,4").unwrap().replies().all(|reply| reply.shared));
    // X on 1 and then 5 is impossible, because the machine takes the centre.
    assert!(!charts.find("X5,2").unwrap().replies().next().unwrap().shared);
}

#[test]
fn a_chart_is_found_by_any_spelling_or_by_its_game() {
    let charts = classic();
    for (typed, name) in [("x7,4", "X7,4"), ("7 4", "X7,4"), ("O5,X1", "O5,X1"), ("o,1", "O5,X1")] {
        assert_eq!(charts.find(typed).unwrap().name, name);
    }
    assert_eq!(charts.of_game(Player::Human, None, &tiles("7 4 9")).unwrap().name, "X7,4");
    assert!(charts.of_game(Player::Human, None, &tiles("7")).is_none());
    let error = charts.find("X7,5").unwrap_err().to_string();
    assert!(error.ends_with("use X7,1, X7,2, X7,3, X7,4, X7,6, X7,8 or X7,9"), "{error}");
    for typed in ["", "X7", "X7,4,9", "O1,X2", "O5,X5", "é", "O"] {
        assert!(charts.find(typed).is_err(), "{typed}");
    }
}

#[test]
fn a_bad_byte_is_marked_and_so_is_the_loss_that_follows() {
    let charts = StoredTable::published(
        &with_byte(&Image::from(Builtin::Complete), 8264, 2),
        Encoding::Tile,
    )
    .charts();
    let nodes = charts.find("X7,4").unwrap().nodes();
    assert_eq!(nodes[1].reply.unwrap().flaw, Some(Flaw::Loss));
    assert_eq!((&nodes[2].moves, nodes[2].ending), (&tiles("7 4 1"), Some(Ending::Loss)));
    assert!(!charts.find("X7,1").unwrap().is_flawed());
}

#[test]
fn an_erased_chip_has_a_stalled_chart_for_each_opening() {
    let charts = StoredTable::published(&Image::erased(Address::COUNT), Encoding::Tile).charts();
    assert_eq!(charts.all().len(), 10);
    assert_eq!(charts.find("X7,4").unwrap().name, "X7");
    assert_eq!(charts.find("O5,X1").unwrap().games(Ending::Stall), 1);
    charts.all().iter().for_each(assert_tidy);
}

#[test]
fn every_human_first_chart_of_classic_fits_760_by_560() {
    for chart in classic().side(Player::Human) {
        let layout = chart.layout();
        assert!(layout.size.x <= 760.0 && layout.size.y <= 560.0, "{}", chart.name);
    }
    classic().all().iter().for_each(assert_tidy);
}

#[test]
fn the_name_of_the_image_stays_text() {
    let charts = classic();
    for page in [charts.all()[0].svg("<b>&\u{1}"), charts.index("<b>&\u{1}")] {
        assert!(page.contains("&lt;b&gt;&amp;\u{FFFD}") && !page.contains("<b>"));
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.left() < b.right() && b.left() < a.right() && a.top() < b.bottom() && b.top() < a.bottom()
}

/// Nothing overlaps, nothing leaves the page, and no line runs through a card.
fn assert_tidy(chart: &Chart) {
    let (name, layout) = (&chart.name, chart.layout());
    let page = Rect::from_min_size(Pos2::ZERO, layout.size);
    assert_eq!(layout.cards.len(), chart.nodes().len());
    for (index, card) in layout.cards.iter().enumerate() {
        assert!(page.contains_rect(card.frame), "{name}");
        assert!(
            layout.cards[..index].iter().all(|other| !overlap(card.frame, other.frame)),
            "{name}"
        );
        let parts = [card.board, card.heading, card.address, card.byte, card.note, card.shared];
        assert!(parts.iter().all(|&part| card.frame.contains_rect(part)), "{name}");
        assert!(pairs(parts.len()).all(|(a, b)| !overlap(parts[a], parts[b])), "{name}");
        assert_eq!(card.edge.is_empty(), index == 0, "{name}");
        for ends in card.edge.windows(2) {
            let line = Rect::from_points(ends);
            assert!(layout.cards.iter().all(|other| !overlap(line, other.frame)), "{name}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_table_is_drawn_tidily_and_its_charts_agree_with_its_grade(
        seed: u64,
        careless in 0..=100u64,
        stalls: bool,
    ) {
        let mut image = careless_table(seed, careless);
        if stalls {
            image = map_bytes(&image, |byte| if byte == 6 { 0 } else { byte });
        }
        let charts = StoredTable::published(&image, Encoding::Tile).charts();
        charts.all().iter().for_each(assert_tidy);
        let report = Grader::new(&image, Encoding::Tile).on_table();
        for (first, counts) in Player::BOTH.into_iter().zip([report.human_first, report.machine_first]) {
            let counts = counts.unwrap();
            let games = |ending| charts.side(first).map(|chart| chart.games(ending)).sum::<usize>();
            prop_assert_eq!(
                [Ending::Win, Ending::Draw, Ending::Loss, Ending::Stall].map(games),
                [counts.wins, counts.draws, counts.losses, counts.stalls]
            );
            let tally = charts.tally(first);
            // An opening is counted even if it stalls, but a later stall is no reply.
            let stalls = report.findings.iter().filter(|it| (it.kind, it.first) == (Flaw::Stall, first));
            let later = stalls.filter(|it| !it.position.discs(Player::Machine).is_empty()).count();
            prop_assert_eq!(tally.distinct + tally.openings + later, counts.addresses);
        }
    }
}
