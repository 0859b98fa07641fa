//! A perfect table for a board on which several positions form the same address.
//!
//! It is a problem for a SAT solver. One variable says that a game reaches a position, and one that
//! an address holds a tile.

use std::collections::BTreeMap;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use game::{Address, Player, Position, Tile, Tiles};

use crate::{Gap, Table, grade::Flaw, positions::turns_after};

struct Search<F> {
    solver: BasicSolver,
    /// The address of each position that the board can look up.
    place: F,
    reached: BTreeMap<Address, Lit>,
    holds: BTreeMap<(u32, Tile), Lit>,
    /// Each says that one position, if a game reaches it, gets the win that it could have at once.
    wishes: Vec<Lit>,
}

impl Table {
    /// A table that never loses and never lets a win go, and that gives positions with the same
    /// `place` the same reply. It takes a win at once wherever the others leave it free to.
    ///
    /// It is for the games that these sides start. `None` means that there is no such table.
    pub fn sharing(
        place: impl Fn(Position) -> Option<u32>,
        starters: &[Player],
        wheel: Tiles,
    ) -> Option<Self> {
        let mut search = Search {
            solver: BasicSolver::default(),
            place,
            reached: BTreeMap::new(),
            holds: BTreeMap::new(),
            wishes: Vec::new(),
        };
        for start in starters.iter().flat_map(|&first| Gap::first_turns(first, wheel)) {
            let is_reached = search.add(start.position);
            search.solver.add_clause_reuse(&mut vec![is_reached]);
        }
        let held = search.solve()?;
        let reply = |position: Position| held.get(&(search.place)(position)?).copied();
        Some(Self::reached(wheel, |position| {
            reply(position).filter(|_| position.starter().is_some_and(|it| starters.contains(&it)))
        }))
    }
}

impl<F: Fn(Position) -> Option<u32>> Search<F> {
    fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var(lbool::FALSE, true), true)
    }

    /// Adds a position and all that perfect play can lead to. Returns its variable.
    fn add(&mut self, position: Position) -> Lit {
        if let Some(&known) = self.reached.get(&position.address()) {
            return known;
        }
        let is_reached = self.variable();
        self.reached.insert(position.address(), is_reached);
        let (mut some_reply, mut some_win) = (vec![!is_reached], vec![!is_reached]);
        let is_sound = |&tile: &Tile| Flaw::of(position, Some(tile)).is_none();
        if let Some(place) = (self.place)(position) {
            for tile in position.free().iter().filter(is_sound) {
                let is_held = self.holds(place, tile);
                some_reply.push(is_held);
                some_win
                    .extend(position.threats(Player::Machine).contains(tile).then_some(is_held));
                for (_, next) in turns_after(position.with(Player::Machine, tile)) {
                    let follows = self.add(next);
                    self.solver.add_clause_reuse(&mut vec![!is_reached, !is_held, follows]);
                }
            }
        }
        if (2..some_reply.len()).contains(&some_win.len()) {
            let wish = self.variable();
            self.wishes.push(wish);
            self.solver.add_clause_reuse(&mut [some_win, vec![!wish]].concat());
        }
        self.solver.add_clause_reuse(&mut some_reply);
        is_reached
    }

    /// The variable for a tile at an address, which holds no other then.
    fn holds(&mut self, place: u32, tile: Tile) -> Lit {
        if let Some(&known) = self.holds.get(&(place, tile)) {
            return known;
        }
        let is_held = self.variable();
        for &other in Tile::all().filter_map(|other| self.holds.get(&(place, other))) {
            self.solver.add_clause_reuse(&mut vec![!is_held, !other]);
        }
        self.holds.insert((place, tile), is_held);
        is_held
    }

    /// The tile at each address. Wishes that clash are dropped one by one, and then each is tried again.
    fn solve(&mut self) -> Option<BTreeMap<u32, Tile>> {
        let (mut kept, mut dropped) = (self.wishes.clone(), Vec::new());
        (self.solver.solve_limited(&[]) == lbool::TRUE).then_some(())?;
        while self.solver.solve_limited(&kept) != lbool::TRUE {
            let last =
                kept.iter().rposition(|wish| self.solver.unsat_core_contains_var(wish.var()))?;
            dropped.push(kept.remove(last));
        }
        for wish in kept {
            self.solver.add_clause_reuse(&mut vec![wish]);
        }
        for wish in dropped {
            if self.solver.solve_limited(&[wish]) == lbool::TRUE {
                self.solver.add_clause_reuse(&mut vec![wish]);
            }
        }
        (self.solver.solve_limited(&[]) == lbool::TRUE).then_some(())?;
        let held = self
            .holds
            .iter()
            .filter(|&(_, &is_held)| self.solver.value_lit(is_held) == lbool::TRUE);
        Some(held.map(|(&entry, _)| entry).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without(tiles: &[u8]) -> Option<Table> {
        let lost: u32 = tiles.iter().map(|tile| 1 << (tile + 8)).sum();
        let table =
            Table::sharing(|it| Some(it.address().value() & !lost), &Player::BOTH, Tiles::NONE)?;
        let mut chip = BTreeMap::new();
        for (discs, tile) in table.iter() {
            assert_eq!(*chip.entry(discs.value() & !lost).or_insert(tile), tile);
        }
        assert_eq!((table.losing_games(Tiles::NONE), table.gaps(Tiles::NONE).len()), (0, 0));
        Some(table)
    }

    /// The answers are those of another solver, given the same question.
    #[test]
    fn some_wirings_with_fifteen_lines_have_a_perfect_table_and_none_with_fourteen() {
        for tiles in [&[1, 3][..], &[1, 2, 5], &[2, 5, 8], &[1, 3, 5]] {
            assert!(without(tiles).is_some(), "{tiles:?}");
        }
        for tiles in [&[7, 8, 9][..], &[1, 5, 9], &[1, 2, 3, 5]] {
            assert!(without(tiles).is_none(), "{tiles:?}");
        }
    }

    #[test]
    fn with_every_line_each_win_is_taken_at_once() {
        for (position, tile) in without(&[]).unwrap().in_order_of_play(Tiles::NONE) {
            let wins = position.threats(Player::Machine);
            assert!(wins.is_empty() || wins.contains(tile), "{}", position.cells());
        }
    }
}
