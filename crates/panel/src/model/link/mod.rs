//! What is on view, in the fragment of a URL: `first=machine&board=clockless&rom=beatable&moves=7,4`.
//!
//! Links that have been handed out must keep opening, so keys may be added but never changed.

mod text;

use ::ultimate::{Move, Position};
use game::Player;
use table::{Strategy, rules::Rules};

use super::{
    place::Page,
    session::Bookmark,
    ultimate::{Seat, UltimateGame},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Link {
    pub(super) page: Page,
    pub(super) bookmark: Bookmark,
    pub(super) rom: Strategy,
    /// These take the place of `rom`.
    pub(super) rules: Option<Rules>,
    pub(super) ultimate: Vec<Move>,
    /// Who plays X and O in Ultimate, if not the usual players.
    pub(super) seats: [Option<Seat>; 2],
    /// A lesson and one of its steps, in place of any game.
    pub(super) lesson: Option<(usize, usize)>,
    /// Chooses the fault that a lesson hides.
    pub(super) seed: Option<u32>,
}

impl Link {
    pub(super) fn of_ultimate(game: &UltimateGame) -> Self {
        let seats = Player::BOTH.map(|side| Some(game.seat(side)));
        Self { page: Page::Ultimate, ultimate: game.moves().to_vec(), seats, ..Self::default() }
    }

    pub(super) fn ultimate(&self) -> Result<UltimateGame, String> {
        Position::after(&self.ultimate).map_err(|refusal| refusal.to_string())?;
        let mut game = UltimateGame::from_moves(&self.ultimate, self.seats);
        game.wait_for_user();
        Ok(game)
    }
}
