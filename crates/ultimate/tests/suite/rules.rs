//! The rules, against published counts and against a naive second implementation.

use crate::common::{DRAWN_BOARD, ENDGAME, FREE_MOVE, after};
use game::{Ending, Player, Tile};
use proptest::{prelude::*, test_runner::RngSeed};
use ultimate::{IllegalMove, Move, Position, Random};

#[test]
fn perft_from_the_start_gives_the_published_counts() {
    let counts = [1, 81, 720, 6336, 55_080, 473_256, 4_020_960, 33_782_544, 281_067_408];
    for (depth, count) in (0..).zip(counts) {
        assert_eq!(Position::START.perft(depth), count, "depth {depth}");
    }
}

#[test]
fn perft_is_right_across_won_boards_drawn_boards_and_game_ends() {
    for (moves, counts) in [
        (FREE_MOVE, [46, 574, 6864, 80_612, 905_582, 10_097_446]),
        (DRAWN_BOARD, [5, 39, 375, 3177, 27_959, 205_167]),
        (ENDGAME, [17, 76, 333, 1408, 5790, 22_729]),
    ] {
        assert_eq!([1, 2, 3, 4, 5, 6].map(|depth| after(moves).perft(depth)), counts, "{moves}");
    }
}

#[test]
fn each_refusal_gives_its_reason() {
    let won = format!("{DRAWN_BOARD} 36");
    for (moves, next, reason) in [
        ("51", "55", "the last move was to cell 1, so this one must be in board 1"),
        ("55", "55", "that cell already holds an X"),
        (FREE_MOVE, "31", "board 3 is closed, because X has won it"),
        (DRAWN_BOARD, "41", "board 4 is closed, because it is full"),
        (&won, "11", "the game is over"),
    ] {
        assert_eq!(after(moves).play(next.parse().unwrap()).unwrap_err().to_string(), reason);
    }
}

#[test]
fn anything_but_two_digits_is_refused_by_name() {
    for text in ["", "5", "555", "50", "05", "e5", "+5", "5 5", "é"] {
        let error = text.parse::<Move>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("{text:?} is not a move")), "{error}");
    }
}

#[test]
fn the_random_player_spreads_evenly_over_the_openings() {
    let (mut random, mut counts) = (Random::new(0), std::collections::HashMap::new());
    for _ in 0..81_000 {
        *counts.entry(random.choose(&Position::START)).or_insert(0) += 1;
    }
    // The mean is 1,000 and the standard deviation 31.
    assert!(counts.len() == 81 && counts.values().all(|count| (850..1150).contains(count)));
}

/// The rules again, on plain arrays.
#[derive(Default)]
struct Naive {
    cells: [[Option<Player>; 9]; 9],
    played: Vec<(usize, usize)>,
}

fn three_in_a_line(grid: [Option<Player>; 9]) -> Option<Player> {
    let lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)];
    lines.into_iter().find_map(|(first, step)| {
        grid[first].filter(|_| (1..3).all(|n| grid[first + n * step] == grid[first]))
    })
}

impl Naive {
    fn mover(&self) -> Player {
        Player::BOTH[self.played.len() % 2]
    }

    fn is_closed(&self, board: usize) -> bool {
        three_in_a_line(self.cells[board]).is_some() || !self.cells[board].contains(&None)
    }

    fn ending(&self) -> Option<Ending> {
        let winner = three_in_a_line(self.cells.map(three_in_a_line));
        winner.map(Ending::Won).or((0..9).all(|b| self.is_closed(b)).then_some(Ending::Draw))
    }

    fn allows(&self, board: usize, cell: usize) -> bool {
        let sent = self.played.last().map(|last| last.1).filter(|&sent| !self.is_closed(sent));
        self.ending().is_none()
            && sent.is_none_or(|sent| sent == board)
            && !self.is_closed(board)
            && self.cells[board][cell].is_none()
    }

    fn bears_out(&self, refusal: IllegalMove, board: usize, cell: usize) -> bool {
        match refusal {
            IllegalMove::GameOver => self.ending().is_some(),
            IllegalMove::SentTo(sent) => {
                sent.index() != board && self.played.last().unwrap().1 == sent.index()
            }
            IllegalMove::BoardWon(_, side) => three_in_a_line(self.cells[board]) == Some(side),
            IllegalMove::BoardFull(_) => !self.cells[board].contains(&None),
            IllegalMove::Taken(side) => self.cells[board][cell] == Some(side),
        }
    }
}

fn every_move() -> impl Iterator<Item = Move> {
    Tile::all().flat_map(|board| Tile::all().map(move |cell| Move::new(board, cell)))
}

#[test]
fn a_move_is_spelt_board_then_cell() {
    for next in every_move() {
        let text = format!("{}{}", next.board(), next.cell());
        assert_eq!((next.to_string(), text.parse()), (text, Ok(next)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn whole_games_agree_with_the_naive_rules(picks in prop::collection::vec(0usize..10_000, 82)) {
        let (mut position, mut naive) = (Position::START, Naive::default());
        for pick in picks {
            let mut legal = Vec::new();
            for next in every_move() {
                let (board, cell) = (next.board().index(), next.cell().index());
                prop_assert_eq!(position.board(next.board()).at(next.cell()), naive.cells[board][cell]);
                prop_assert_eq!(position.play(next).is_ok(), naive.allows(board, cell));
                match position.play(next) {
                    Ok(_) => legal.push(next),
                    Err(refusal) => prop_assert!(naive.bears_out(refusal, board, cell), "{refusal}"),
                }
            }
            prop_assert_eq!(&position.moves().collect::<Vec<_>>(), &legal);
            prop_assert_eq!(position.playable_boards(), legal.iter().map(|m| m.board()).collect());
            prop_assert_eq!((position.mover(), position.ending()), (naive.mover(), naive.ending()));
            if legal.is_empty() {
                break;
            }
            let next = legal[pick % legal.len()];
            position = position.play(next).unwrap();
            naive.cells[next.board().index()][next.cell().index()] = Some(naive.mover());
            naive.played.push((next.board().index(), next.cell().index()));
        }
        let line = position.winning_line().unwrap_or_default();
        let owners = std::array::from_fn(|board| {
            three_in_a_line(naive.cells[board]).filter(|_| line.bits() >> board & 1 == 1)
        });
        prop_assert_eq!(Some(three_in_a_line(owners).map_or(Ending::Draw, Ending::Won)), naive.ending());
    }
}
