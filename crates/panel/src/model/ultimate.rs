//! A game of Ultimate and the engines that think about it, a few milliseconds in each frame.

use std::{cell::OnceCell, time::Duration};

use ::ultimate::{Eprom, Level, Limits, Move, Position, Random, Reply, Search};
use game::{Player, Tile};
use web_time::Instant;

use super::message::Ultimate;
use crate::words::sentence;

/// How long the engines may think in one frame.
const SLICE: Duration = Duration::from_millis(5);
const NODES_BETWEEN_LOOKS: u64 = 1000;
/// After this the engine's view is left as it stands, and the window goes idle.
const ANALYSIS_NODES: u64 = 400_000;
/// The least time that a computer takes over a move, in seconds, so that the eye can follow.
const PAUSE: f64 = 0.5;

/// It is displayed as a link writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Seat {
    Human,
    Random,
    Eprom,
    #[strum(to_string = "{0}")]
    Search(Level),
}

impl Seat {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [Self::Human, Self::Random, Self::Eprom]
            .into_iter()
            .chain(Level::ALL.iter().map(|&level| Self::Search(level)))
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Human => "Human".to_owned(),
            Self::Random => "Random".to_owned(),
            Self::Eprom => "EPROM table".to_owned(),
            Self::Search(level) => format!("Search: {level}"),
        }
    }
}

#[derive(Default)]
pub(crate) struct UltimateGame {
    moves: Vec<Move>,
    position: Position,
    /// Who plays X and who plays O, if they have been chosen.
    seats: [Option<Seat>; 2],
    /// Stops the computers, so that a move taken back is not simply played again.
    pub(crate) paused: bool,
    pub(crate) wants_view: bool,
    pub(crate) wants_hint: bool,
    pub(crate) refusal: Option<String>,
    /// The board whose number has been typed, on a free move.
    pub(crate) typed: Option<Tile>,
    eprom: OnceCell<Eprom>,
    seed: u64,
    turn: Turn,
}

/// What has been worked out about the position on the board.
#[derive(Default)]
struct Turn {
    began: Option<f64>,
    thinking: Option<Search>,
    analysis: Option<Search>,
    table: OnceCell<Option<Reply>>,
}

impl UltimateGame {
    /// The game after as many of these moves as are legal.
    pub(crate) fn from_moves(moves: &[Move], seats: [Option<Seat>; 2]) -> Self {
        let mut game = Self { seats, ..Self::default() };
        moves.iter().for_each(|&next| game.apply(next));
        game
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn seat(&self, side: Player) -> Seat {
        let usual = if side == Player::Human { Seat::Human } else { Seat::Search(Level::Medium) };
        self.seats[side as usize].unwrap_or(usual)
    }

    pub(super) fn update(&mut self, message: Ultimate) {
        let typed = self.typed.take();
        self.refusal = None;
        match message {
            Ultimate::Play(next) => self.play(next),
            Ultimate::Type(digit) => match typed.or(self.given_board()) {
                Some(board) => self.play(Move::new(board, digit)),
                None if self.is_humans_turn()
                    && self.position.playable_boards().contains(digit) =>
                {
                    self.typed = Some(digit)
                }
                // The rules say what is wrong with that board.
                None => self.play(Move::new(digit, digit)),
            },
            Ultimate::Cancel => {}
            Ultimate::NewGame => {
                (self.moves, self.paused) = (Vec::new(), false);
                self.arrive(Position::START);
            }
            Ultimate::TakeBack => self.take_back(),
            Ultimate::Hint => self.wants_hint = true,
            Ultimate::Pause => self.paused = self.has_no_human() && !self.paused,
            Ultimate::SetSeat(side, seat) => {
                (self.seats[side as usize], self.turn.thinking, self.paused) =
                    (Some(seat), None, false)
            }
            Ultimate::ShowOpinions(wants_view) => self.wants_view = wants_view,
        }
    }

    pub(crate) fn is_humans_turn(&self) -> bool {
        self.position.ending().is_none() && self.seat(self.position.mover()) == Seat::Human
    }

    pub(crate) fn has_no_human(&self) -> bool {
        Player::BOTH.iter().all(|&side| self.seat(side) != Seat::Human)
    }

    /// The human's move.
    fn play(&mut self, next: Move) {
        if self.position.ending().is_none() && !self.is_humans_turn() {
            self.refusal = Some(format!(
                "It is {}'s turn, and the computer plays {0}.",
                self.position.mover().disc()
            ));
        } else {
            self.apply(next);
        }
    }

    fn apply(&mut self, next: Move) {
        match self.position.play(next) {
            Ok(position) => {
                self.moves.push(next);
                self.arrive(position);
            }
            Err(refusal) => self.refusal = Some(sentence(refusal)),
        }
    }

    fn arrive(&mut self, position: Position) {
        (self.position, self.turn, self.wants_hint, self.refusal) =
            (position, Turn::default(), false, None);
    }

    /// Goes back to the human's last turn or, with no human, one move and pauses.
    fn take_back(&mut self) {
        while self.moves.pop().is_some() {
            self.arrive(Position::after(&self.moves).unwrap_or_default());
            if self.is_humans_turn() || self.has_no_human() {
                break;
            }
        }
        self.wait_for_user();
    }

    /// Keeps two computers from playing on by themselves.
    pub(crate) fn wait_for_user(&mut self) {
        self.paused = self.has_no_human();
    }

    /// The engine's view of every move, as far as it has got.
    pub(crate) fn analysis(&self) -> Option<&Search> {
        self.turn.analysis.as_ref()
    }

    pub(crate) fn hint(&self) -> Option<Move> {
        self.analysis()
            .filter(|search| self.wants_hint && search.is_finished())
            .map(|search| search.best().first())
    }

    /// What the table would play, asked through the circuit.
    pub(crate) fn table_reply(&self) -> Option<&Reply> {
        let choose = || self.eprom.get_or_init(Eprom::new).choose(&self.position);
        self.turn.table.get_or_init(choose).as_ref()
    }

    /// The one small board that must be played in, unless the move is free.
    pub(crate) fn given_board(&self) -> Option<Tile> {
        let boards = self.position.playable_boards();
        boards.iter().next().filter(|_| boards.len() == 1)
    }

    /// Thinks for one frame, and moves if a computer is ready. Returns the seconds until it has more to do.
    pub(super) fn think(&mut self, now: f64) -> Option<f64> {
        if self.position.ending().is_some() {
            return None;
        }
        let (deadline, position) = (Instant::now() + SLICE, self.position);
        let began = *self.turn.began.get_or_insert(now);
        // The time of the first move differs from game to game, and so the games do too.
        if self.moves.len() < 2 {
            self.seed = began.to_bits();
        }
        let seed = self.seed.wrapping_add(self.moves.len() as u64);
        let seat = if self.paused { Seat::Human } else { self.seat(position.mover()) };
        let choice = match seat {
            Seat::Human => None,
            Seat::Random => Random::new(seed).choose(&position),
            Seat::Eprom => self.table_reply().map(|reply| reply.played),
            Seat::Search(level) => match advance(&mut self.turn.thinking, deadline, || {
                Search::new(position, level.limits(seed))
            }) {
                Some(best) => Some(best),
                None => return Some(0.0),
            },
        };
        let wait = began + PAUSE - now;
        if let Some(choice) = choice.filter(|_| wait <= 0.0) {
            self.apply(choice);
            return Some(0.0);
        }
        let start = || Search::analysis(position, Limits::NONE.with_nodes(ANALYSIS_NODES));
        if (self.wants_view || self.wants_hint)
            && advance(&mut self.turn.analysis, deadline, start).is_none()
        {
            return Some(0.0);
        }
        choice.map(|_| wait)
    }
}

/// Carries a search on until the deadline, and gives its move once it has finished.
fn advance(
    search: &mut Option<Search>,
    deadline: Instant,
    start: impl FnOnce() -> Option<Search>,
) -> Option<Move> {
    if search.is_none() {
        *search = start();
    }
    let search = search.as_mut()?;
    while !search.advance(NODES_BETWEEN_LOOKS) && Instant::now() < deadline {}
    search.is_finished().then(|| search.best().first())
}
