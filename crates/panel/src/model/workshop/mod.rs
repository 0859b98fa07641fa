//! The tables that the user is making: one by each of the three methods.

pub(crate) mod matchboxes;

use std::{cell::OnceCell, sync::Arc};

use game::{Player, Position, Tile, Tiles};
use machine::Status;
use rom::format::{Dump, Format, ReadOptions, write_work};
use serde::{Deserialize, Serialize};
use table::{Gap, Table, Work, learner::Learner};

use self::matchboxes::Matchboxes;
use super::{
    message::{Hardware, Make, Play},
    session::Session,
    socket::{Rom, Socket},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Method {
    #[default]
    Hand,
    Rules,
    Learning,
}

impl Method {
    pub(crate) const ALL: [Self; 3] = [Self::Hand, Self::Rules, Self::Learning];

    pub(crate) fn of(work: &Work) -> Self {
        match work {
            Work::Hand(_) => Self::Hand,
            Work::Rules(_) => Self::Rules,
            Work::Learned(_) => Self::Learning,
        }
    }

    /// What is made by it, as in "your rules".
    pub(crate) fn noun(self) -> &'static str {
        ["table", "rules", "matchboxes"][self as usize]
    }

    pub(crate) fn format(self) -> Format {
        if self == Self::Rules { Format::Rules } else { Format::Csv }
    }

    fn blank(self) -> Work {
        match self {
            Self::Hand => Work::Hand(Table::default()),
            Self::Rules => Work::Rules(Default::default()),
            Self::Learning => Work::Learned(Learner::default()),
        }
    }
}

/// Work that is cheap to clone and to compare. It is stored as the file that Save would write.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredWork", try_from = "StoredWork")]
pub(crate) struct SharedWork(pub(crate) Arc<Work>);

#[derive(Serialize, Deserialize)]
struct StoredWork {
    method: Method,
    /// No file holds an empty table or an empty list.
    file: Option<String>,
}

impl From<SharedWork> for StoredWork {
    fn from(SharedWork(work): SharedWork) -> Self {
        let method = Method::of(&work);
        Self { method, file: (*work != method.blank()).then(|| write_work(&work)) }
    }
}

impl TryFrom<StoredWork> for SharedWork {
    type Error = String;

    fn try_from(StoredWork { method, file }: StoredWork) -> Result<Self, String> {
        let Some(file) = file else { return Ok(Self(method.blank().into())) };
        let options = ReadOptions::default().with_format(method.format());
        let dump = Dump::parse(file.as_bytes(), options).map_err(|error| error.to_string())?;
        Ok(Self(dump.work().ok_or("it holds no table")?.clone().into()))
    }
}

impl SharedWork {
    /// The same with all that was made taken out. A learner keeps its rewards and its seed.
    pub(crate) fn blank(&self) -> Work {
        match &*self.0 {
            Work::Learned(learner) => Work::Learned(Learner::new(learner.method, learner.seed)),
            work => Method::of(work).blank(),
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        *self.0 == self.blank()
    }
}

/// What follows from some work. It is found once for each change.
pub(crate) struct Outcome {
    pub(crate) table: Table,
    /// The replies that play can reach.
    pub(crate) replies: Vec<(Position, Tile)>,
    pub(crate) gaps: Vec<Gap>,
    pub(crate) losing_games: usize,
}

/// One table in the making.
pub(crate) struct OwnTable {
    pub(crate) shared: SharedWork,
    /// The openings of the wheel on the board that it is for.
    wheel: Tiles,
    outcome: OnceCell<Outcome>,
}

impl OwnTable {
    fn new(shared: SharedWork, wheel: Tiles) -> Self {
        Self { shared, wheel, outcome: OnceCell::new() }
    }

    pub(crate) fn work(&self) -> &Work {
        &self.shared.0
    }

    pub(crate) fn learner(&self) -> Option<&Learner> {
        if let Work::Learned(learner) = self.work() { Some(learner) } else { None }
    }

    pub(crate) fn outcome(&self) -> &Outcome {
        self.outcome.get_or_init(|| {
            let table = self.work().table(self.wheel);
            let (gaps, losing_games) = (table.gaps(self.wheel), table.losing_games(self.wheel));
            Outcome { replies: table.in_order_of_play(self.wheel), table, gaps, losing_games }
        })
    }

    /// Whether the socket holds just this table.
    pub(crate) fn is_in(&self, socket: &Socket) -> bool {
        socket.work.as_deref().map(Method::of) == Some(Method::of(self.work()))
            && socket.table.as_ref() == Some(&self.outcome().table)
    }

    /// The position in which the machine has stalled, if that is for want of a reply in a table made by hand.
    pub(crate) fn question(&self, session: &Session) -> Option<Position> {
        let Work::Hand(replies) = self.work() else { return None };
        let position = session.now().discs().position()?;
        let is_stalled = session.now().status() == Status::Stalled && self.is_in(session.socket());
        (is_stalled && position.starter().is_some() && replies.at(position).is_none())
            .then_some(position)
    }

    /// The gaps that the board can meet.
    pub(crate) fn gaps(&self, session: &Session) -> Vec<&Gap> {
        let has_first = session.ports().has_first();
        self.outcome().gaps.iter().filter(|gap| has_first || gap.first == Player::Human).collect()
    }

    /// Lets the matchboxes learn.
    fn teach(&mut self, lesson: impl FnOnce(&mut Learner)) {
        if let Work::Learned(learner) = Arc::make_mut(&mut self.shared.0) {
            lesson(learner);
            self.outcome.take();
        }
    }
}

pub(crate) struct Workshop {
    tables: [OwnTable; 3],
    /// Whether an answer also serves the turned and mirrored positions.
    pub(crate) is_symmetric: bool,
    pub(crate) matchboxes: Matchboxes,
}

impl Default for Workshop {
    fn default() -> Self {
        let tables =
            Method::ALL.map(|method| OwnTable::new(SharedWork(method.blank().into()), Tiles::NONE));
        Self { tables, is_symmetric: true, matchboxes: Matchboxes::default() }
    }
}

impl Workshop {
    pub(crate) fn table(&self, method: Method) -> &OwnTable {
        &self.tables[method as usize]
    }

    /// Puts some work in the place of whatever was made by the same method, which it returns.
    pub(super) fn open(&mut self, work: SharedWork) -> Method {
        let method = Method::of(&work.0);
        if method == Method::Learning {
            self.matchboxes = Matchboxes::default();
        }
        self.tables[method as usize] = OwnTable::new(work, self.table(method).wheel);
        method
    }

    /// Has the tables cover the openings of a board's wheel.
    pub(super) fn set_wheel(&mut self, wheel: Tiles) {
        for table in self.tables.iter_mut().filter(|table| table.wheel != wheel) {
            *table = OwnTable::new(table.shared.clone(), wheel);
        }
    }

    /// Plays the games of training that fit in one frame.
    pub(super) fn train(&mut self) {
        self.matchboxes.train(&mut self.tables[Method::Learning as usize]);
    }

    /// Plays a move against the table on view, or answers the machine's question.
    pub(super) fn touch(&mut self, tile: Tile, method: Method, session: &mut Session) {
        let table = &mut self.tables[method as usize];
        match table.question(session) {
            _ if method == Method::Learning => self.matchboxes.play(tile, table),
            Some(position) if position.free().contains(tile) => {
                let mut replies = table.work().table(Tiles::NONE);
                replies.store(position, tile, self.is_symmetric);
                self.edit(Work::Hand(replies), session);
            }
            None if table.is_in(session.socket()) => session.play(Play::Touch(tile)),
            _ => {}
        }
    }

    /// `method` is the one on view.
    pub(super) fn update(&mut self, message: Make, method: &mut Method, session: &mut Session) {
        let table = &mut self.tables[*method as usize];
        let (is_learning, is_burnt) = (*method == Method::Learning, table.is_in(session.socket()));
        match message {
            Make::Show(other) => *method = other,
            Make::SetSymmetric(is_symmetric) => self.is_symmetric = is_symmetric,
            Make::NewGame(first) if is_learning => self.matchboxes.restart(first, table),
            Make::NewGame(first) => session.play(Play::SetFirst(first)),
            Make::GoToGap if *method == Method::Hand && is_burnt => {
                // Those for the side that starts now come first.
                let (mut gaps, asked) = (table.gaps(session), table.question(session));
                gaps.sort_by_key(|gap| gap.first != session.now().first());
                let after =
                    gaps.iter().position(|gap| Some(gap.position) == asked).map_or(0, |at| at + 1);
                if let Some(gap) = gaps.get(after).or(gaps.first()) {
                    session.play(Play::Replay(gap.first, gap.opening, gap.moves.clone()));
                }
            }
            Make::GoToGap => {}
            Make::Reopen(position) => {
                let mut replies = table.work().table(Tiles::NONE);
                replies.erase(position, self.is_symmetric);
                self.edit(Work::Hand(replies), session);
                let gaps = self.table(Method::Hand).gaps(session);
                if let Some(gap) = gaps.iter().find(|gap| gap.position == position) {
                    session.play(Play::Replay(gap.first, gap.opening, gap.moves.clone()));
                }
            }
            Make::Edit(work) => self.edit(work, session),
            Make::StartAgain(work) => {
                let work = SharedWork(work.into());
                if is_burnt && !is_learning {
                    session.change(Hardware::SetRom(Rom::Made(work.clone())));
                }
                self.open(work);
            }
            Make::Burn => session.burn(table.shared.clone()),
            Make::Train(games) => self.matchboxes.start_training(games),
        }
    }

    fn edit(&mut self, work: Work, session: &mut Session) {
        let work = SharedWork(work.into());
        self.open(work.clone());
        session.burn(work);
    }
}
