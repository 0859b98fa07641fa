//! The `eprom` player, against the table's rule applied with no circuit.

use game::{Address, Player, Tile, Tiles};
use table::Choice;
use ultimate::{BoardChoice, Eprom, Fallback, Position};

use crate::common::{DRAWN_BOARD, after, random_game};

#[test]
fn the_published_lookups_come_out_whichever_side_it_plays() {
    // The opponent has tile 7 of board 1; then also tile 4, against the mover's disc on 5.
    let eprom = Eprom::new();
    for (moves, address, byte) in
        [("17", 64, 5), ("21 17", 64, 5), ("17 71 14 42 21 15 53", 8264, 1)]
    {
        let reply = eprom.reply(&after(moves), Tile::new(1).unwrap()).unwrap();
        assert_eq!((reply.address.value(), reply.byte), (address, byte), "{moves}");
    }
}

#[test]
fn each_fallback_explains_itself() {
    let eprom = Eprom::new();
    let explain = |moves| eprom.choose(&after(moves)).unwrap().to_string();
    assert_eq!(explain("11"), "Board 1 is address 1, which holds 05 and lights tile 5.");
    assert_eq!(
        explain("12 21"),
        "The table has no entry for board 1: one side has too many discs. Without the disc on 2 \
         it is address 0, which holds 05 and lights tile 5."
    );
    // Its own disc on 5 is line A13. Without it the table would ask for tile 5 again.
    assert_eq!(
        explain("15 51"),
        "The table has no entry for board 1: address 8192 reads FF. Lifting discs lights no free \
         tile, so it takes the lowest, 1."
    );
}

/// The rule's tile for the mover, were these discs lifted.
fn rule(position: &Position, board: Tile, lifted: Tiles) -> Option<(Address, Tile)> {
    let small = lifted.iter().fold(position.board(board), game::Position::without);
    let shown = Address::of(small.discs(position.mover().other()), small.discs(position.mover()));
    Some((shown, Choice::at(shown.position()?)?.tile))
}

#[test]
fn every_reply_is_the_rules_or_a_declared_fallback() {
    let (eprom, mut seen) = (Eprom::new(), [0; 3]);
    for position in (0..20).flat_map(random_game) {
        for board in position.playable_boards().iter() {
            let reply = eprom.reply(&position, board).unwrap();
            let (small, tile) = (position.board(board), reply.played.cell());
            assert!(position.play(reply.played).is_ok());
            assert_eq!(rule(&position, board, Tiles::NONE).is_some(), reply.fallback.is_none());
            let (kind, lifted) = match reply.fallback {
                None => (0, Tiles::NONE),
                Some(Fallback::Lifted(lifted)) => (1, lifted),
                Some(Fallback::LowestFree) => {
                    assert_eq!((Some(tile), reply.byte), (small.free().iter().next(), 0xFF));
                    seen[2] += 1;
                    continue;
                }
            };
            seen[kind] += 1;
            assert_eq!(rule(&position, board, lifted), Some((reply.address, tile)));
            assert_eq!(reply.byte, tile.number());
            let starter = reply.address.position().unwrap().starter();
            assert_eq!(Some(reply.first), starter);
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn on_a_free_move_it_wins_a_board_or_else_blocks_or_else_takes_the_first() {
    let (eprom, mut seen) = (Eprom::new(), std::collections::BTreeSet::new());
    for position in (0..20).flat_map(random_game).filter(|p| p.playable_boards().len() > 1) {
        let boards = position.playable_boards();
        let replies: Vec<_> =
            boards.iter().map(|board| eprom.reply(&position, board).unwrap().played).collect();
        let completing = |side: Player| {
            let won = |small: game::Position| small.discs(side).line().is_some();
            replies.iter().find(|next| won(position.board(next.board()).with(side, next.cell())))
        };
        let expected = (completing(position.mover()).map(|&next| (next, BoardChoice::Wins)))
            .or(completing(position.mover().other()).map(|&next| (next, BoardChoice::Blocks)))
            .unwrap_or((replies[0], BoardChoice::Lowest));
        let reply = eprom.choose(&position).unwrap();
        assert_eq!((reply.played, reply.board_choice), expected);
        seen.insert(reply.board_choice);
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn closed_boards_and_finished_games_get_no_reply() {
    let eprom = Eprom::new();
    assert_eq!(eprom.reply(&after(DRAWN_BOARD), Tile::new(4).unwrap()), None);
    assert_eq!(eprom.choose(&after(&format!("{DRAWN_BOARD} 36"))), None);
}
