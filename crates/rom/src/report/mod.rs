//! How a dump plays, and why.
//!
//! ```
//! use rom::{Encoding, Image, report::Grader};
//! use table::{Strategy, grade::Verdict};
//!
//! let mut image = Image::from(Strategy::Classic);
//! image.set(8264, 0x05);
//! let report = Grader::new(&image, Encoding::Tile).on_table();
//! assert_eq!(report.moves, Verdict::Faulty);
//! assert_eq!(report.findings[0].title(), "Stalls after X4,7");
//! assert_eq!(report.diagnosis[0].kind, "bit-errors");
//! ```

mod explain;
mod hint;
mod search;

use game::Player;
pub use hint::{Hint, Remedy};
use table::Table;
use table::grade::{Chance, Counts, Finding, Flaw, Opponent, Score, Verdict};

use crate::{
    Encoding, Image, Layout, StoredTable,
    diagnosis::{Diagnosis, Pinout},
    format::Dump,
};

/// An image to be graded, and all that is known about it. Start from [`Grader::new`].
#[derive(Clone, Copy, Debug)]
pub struct Grader<'a> {
    /// The chip.
    pub image: &'a Image,
    /// The encoding that it is read in.
    pub encoding: Encoding,
    /// The encoding that its bytes seem to be in, which the report may suggest.
    pub detected: Encoding,
    /// How the board reads it. With none, it is judged only by its games.
    pub layout: Option<&'a Layout>,
    /// The chip's pins, unless they are a 27C020's.
    pub pins: Option<&'a Pinout>,
    /// The one side whose games are played, or `None` for both.
    pub first: Option<Player>,
    /// The image that it should equal, in place of the nearest built-in one.
    pub reference: Option<&'a Image>,
    /// The table that takes the classic one's place on this board, if that does not fit.
    pub fitted: Option<&'a Table>,
    /// The file that it came from, so that the file's length and its other banks count.
    pub file: Option<&'a Dump>,
    /// Whether somebody has just made it. Without a reference, no damage is then looked for.
    pub is_handmade: bool,
}

impl<'a> Grader<'a> {
    /// For an image in the published layout, with each side starting.
    pub fn new(image: &'a Image, encoding: Encoding) -> Self {
        Self {
            image,
            encoding,
            detected: encoding,
            layout: Some(Layout::published(encoding)),
            pins: None,
            fitted: None,
            first: None,
            reference: None,
            file: None,
            is_handmade: false,
        }
    }

    /// Plays every game against the bare table.
    pub fn on_table(&self) -> ImageReport {
        let layout = self.layout.unwrap_or_else(|| Layout::published(self.encoding));
        self.run(|_| StoredTable { image: self.image, layout })
    }

    /// Plays every game against whatever holds the image. `start` makes it ready for a game.
    ///
    /// The diagnosis is of the image alone, so it never blames a dump for a fault in the circuit.
    pub fn run<O: Opponent>(&self, start: impl FnMut(Player) -> O) -> ImageReport {
        let played = self.scores(start);
        let counts = |side| Some(played.iter().find(|score| score.first == side)?.counts);
        let (human_first, machine_first) = (counts(Player::Human), counts(Player::Machine));
        let moves = worst(&played);
        let safety = Chance::mean(played.iter().map(|score| score.safety));
        let has_replies = |first| {
            self.layout.is_none_or(|layout| {
                let table = StoredTable { image: self.image, layout };
                table::turns()
                    .any(|turn| turn.starter() == Some(first) && table.tile(turn).is_some())
            })
        };
        let is_human_first_only =
            played.len() == 2 && has_replies(Player::Human) && !has_replies(Player::Machine);
        let (diagnosis, hints) = explain::explain(self, moves);
        let mut findings: Vec<_> = played.into_iter().flat_map(|score| score.findings).collect();
        findings.sort_by(Finding::cmp_urgency);
        ImageReport {
            moves,
            encoding: self.encoding,
            human_first,
            machine_first,
            safety,
            is_human_first_only,
            findings,
            diagnosis,

            hints,
        }
    }

    /// The score for each side that is to start.
    fn scores<O: Opponent>(&self, mut start: impl FnMut(Player) -> O) -> Vec<Score> {
        let sides =
            Player::BOTH.into_iter().filter(|&side| self.first.is_none_or(|only| only == side));
        sides.map(|first| Score::of(start(first), first)).collect()
    }
}

fn worst(scores: &[Score]) -> Verdict {
    scores.iter().map(|score| score.counts.verdict()).fold(Verdict::Perfect, Verdict::max)
}

/// How an image played, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImageReport {
    /// How good its moves are, over every side that was tested.
    pub moves: Verdict,
    /// The encoding that the image was read in.
    pub encoding: Encoding,
    /// The games that the human started, if they were tested.
    pub human_first: Option<Counts>,
    /// The games that the machine started, if they were tested.
    pub machine_first: Option<Counts>,
    /// The chance of getting through a game against random moves with no loss or stall. Each side starts as often.
    pub safety: Chance,
    /// Whether both sides were tested, and the image has no reply at all for games that the machine starts.
    pub is_human_first_only: bool,
    /// Every flawed reply, the gravest and then the shortest first.
    pub findings: Vec<Finding>,
    /// The likely causes. A healthy image has none, nor has one that is only badly programmed.
    pub diagnosis: Vec<Diagnosis>,
    /// Other things worth saying.
    pub hints: Vec<Hint>,
}

impl ImageReport {
    /// The counts of each side that was tested.
    pub fn sides(&self) -> impl Iterator<Item = (Player, Counts)> {
        let sides = Player::BOTH.into_iter().zip([self.human_first, self.machine_first]);
        sides.filter_map(|(first, counts)| Some((first, counts?)))
    }

    /// The addresses whose bytes are to blame. An address with two flaws comes twice.
    pub fn faults(&self) -> impl Iterator<Item = (u32, Flaw)> {
        let of_bytes = self.findings.iter().filter(|finding| finding.answer.circuit.is_none());
        of_bytes.map(|finding| (finding.address(), finding.kind))
    }

    /// The counts of all the sides together.
    pub fn totals(&self) -> Counts {
        self.sides().fold(Counts::default(), |sum, (_, side)| Counts {
            addresses: sum.addresses + side.addresses,
            wins: sum.wins + side.wins,
            draws: sum.draws + side.draws,
            losses: sum.losses + side.losses,
            stalls: sum.stalls + side.stalls,
            missed_wins: sum.missed_wins + side.missed_wins,
        })
    }
}
