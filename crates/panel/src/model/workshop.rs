//! The tables that the user is making: one in each of the three ways.

use game::{Position, Tile};
use serde::Deserialize;
use table::{Gap, Table, Work, learner::Learner};

use super::socket::Socket;

/// The most changes that can be undone.
const HISTORY: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Way {
    #[default]
    Hand,
    Rules,
    Learning,
}

impl Way {
    pub(crate) const ALL: [Self; 3] = [Self::Hand, Self::Rules, Self::Learning];

    pub(crate) fn of(work: &Work) -> Self {
        match work {
            Work::Hand(_) => Self::Hand,
            Work::Rules(_) => Self::Rules,
            Work::Learned(_) => Self::Learning,
        }
    }

    /// What is made this way, as in "your rules".
    pub(crate) fn noun(self) -> &'static str {
        ["table", "rules", "matchboxes"][self as usize]
    }

    pub(crate) fn extension(self) -> &'static str {
        if self == Self::Rules { "txt" } else { "csv" }
    }

    pub(crate) fn file_name(self) -> String {
        format!("my-{}.{}", self.noun(), self.extension())
    }

    fn blank(self) -> Work {
        match self {
            Self::Hand => Work::Hand(Table::default()),
            Self::Rules => Work::Rules(Default::default()),
            Self::Learning => Work::Learned(Learner::default()),
        }
    }
}

/// What follows from a piece of work. It is found once for each change.
pub(crate) struct Outcome {
    pub(crate) table: Table,
    /// The replies that play can reach.
    pub(crate) replies: Vec<(Position, Tile)>,
    pub(crate) gaps: Vec<Gap>,
    pub(crate) losing_games: usize,
}

/// One table in the making.
pub(crate) struct Piece {
    work: Work,
    outcome: std::cell::OnceCell<Outcome>,
    /// What was last opened or saved.
    saved: Work,
    /// Whether that is kept only by the link in the address bar.
    is_linked: bool,
    undo: Vec<Work>,
    redo: Vec<Work>,
}

impl Piece {
    fn new(work: Work) -> Self {
        let (outcome, undo, redo) = Default::default();
        Self { saved: work.clone(), is_linked: false, work, outcome, undo, redo }
    }

    pub(crate) fn work(&self) -> &Work {
        &self.work
    }

    pub(crate) fn outcome(&self) -> &Outcome {
        self.outcome.get_or_init(|| {
            let table = self.work.table();
            let (gaps, losing_games) = (table.gaps(), table.losing_games());
            Outcome { replies: table.in_order_of_play(), table, gaps, losing_games }
        })
    }

    /// The same with all that was made taken out. A learner keeps its method and its seed.
    pub(crate) fn blank(&self) -> Work {
        match &self.work {
            Work::Learned(learner) => Work::Learned(Learner::new(learner.method, learner.seed)),
            work => Way::of(work).blank(),
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.work == self.blank()
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.work != self.saved && !self.is_blank()
    }

    pub(crate) fn mark_saved(&mut self) {
        (self.saved, self.is_linked) = (self.work.clone(), false);
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub(crate) fn mark_linked(&mut self) {
        self.is_linked = true;
    }

    /// Work that came in a link is unsaved once the address bar has moved on.
    pub(crate) fn leave_link(&mut self) {
        if std::mem::take(&mut self.is_linked) {
            self.saved = self.blank();
        }
    }

    /// Whether the socket holds just this table.
    pub(crate) fn is_in(&self, socket: &Socket) -> bool {
        let is_same_way = socket.work().is_some_and(|it| Way::of(it) == Way::of(&self.work));
        is_same_way
            && socket.edited() == 0
            && socket.table().as_ref() == Some(&self.outcome().table)
    }

    /// Makes a change that can be undone.
    pub(crate) fn edit(&mut self, new: Work) {
        self.undo.drain(..self.undo.len().saturating_sub(HISTORY));
        self.undo.push(std::mem::replace(&mut self.work, new));
        (self.redo, self.outcome) = Default::default();
    }

    /// Lets the matchboxes learn, which cannot be undone.
    pub(crate) fn teach(&mut self, lesson: impl FnOnce(&mut Learner)) {
        if let Work::Learned(learner) = &mut self.work {
            lesson(learner);
            self.outcome.take();
        }
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Undoes a change, or redoes it. Returns whether there was one.
    pub(crate) fn undo(&mut self, redoes: bool) -> bool {
        let (from, to) = if redoes {
            (&mut self.redo, &mut self.undo)
        } else {
            (&mut self.undo, &mut self.redo)
        };
        let Some(work) = from.pop() else { return false };
        to.push(std::mem::replace(&mut self.work, work));
        self.outcome.take();
        true
    }
}

pub(crate) struct Workshop {
    /// The one on view.
    pub(crate) way: Way,
    pieces: [Piece; 3],
}

impl Default for Workshop {
    fn default() -> Self {
        Self { way: Way::default(), pieces: Way::ALL.map(|way| Piece::new(way.blank())) }
    }
}

impl Workshop {
    pub(crate) fn piece(&self, way: Way) -> &Piece {
        &self.pieces[way as usize]
    }

    pub(crate) fn piece_mut(&mut self, way: Way) -> &mut Piece {
        &mut self.pieces[way as usize]
    }

    pub(crate) fn current(&self) -> &Piece {
        self.piece(self.way)
    }

    /// Puts some work in the place of whatever was made the same way, and shows it.
    pub(crate) fn open(&mut self, work: Work) {
        self.way = Way::of(&work);
        self.pieces[self.way as usize] = Piece::new(work);
    }

    /// The ways whose work is unsaved.
    pub(crate) fn unsaved(&self) -> Vec<Way> {
        Way::ALL.into_iter().filter(|&way| self.piece(way).is_unsaved()).collect()
    }

    /// The way, if any, whose unsaved work would be lost by opening this.
    pub(crate) fn would_lose(&self, work: Option<&Work>) -> Vec<Way> {
        let is_lost = |work: &&Work| {
            let piece = self.piece(Way::of(work));
            piece.is_unsaved() && piece.work != **work
        };
        work.filter(is_lost).map(Way::of).into_iter().collect()
    }
}
