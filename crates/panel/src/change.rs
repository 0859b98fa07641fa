//! The changes that can cost the user something, and what each would cost.

use machine::Rig;
use table::Work;

#[cfg(any(test, target_arch = "wasm32"))]
use crate::link::Linked;
use crate::{
    lessons::Course,
    model::{socket::Socket, workshop::Way},
    pages::Workspace,
};

/// Something that takes the place of the user's image, game or work.
pub(crate) enum Change {
    Load(Box<Socket>),
    /// A board from a file, and any dump that came with it.
    Board(Rig, Option<Box<Socket>>),
    #[cfg(not(target_arch = "wasm32"))]
    Reload(Box<Socket>),
    #[cfg(any(test, target_arch = "wasm32"))]
    FollowLink(Linked),
    /// A table from the Make page.
    Burn(Box<Socket>),
    /// Other work for the Make page, such as none at all.
    Replace(Work),
    /// A step of a lesson, or the end of the lessons.
    Step(Option<Box<Course>>),
    Close,
}

/// What a change would take from the user.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Losses {
    pub(crate) edits: bool,
    work: Vec<Way>,
    /// What has been made in a lesson, whose Make page lasts for one step.
    pub(crate) lesson_work: Vec<Way>,
    game: bool,
    lesson: bool,
}

impl Losses {
    pub(crate) fn of(change: &Change, own: &Workspace, course: Option<&Course>) -> Self {
        let Some(workshop) = course.map(|it| &it.workspace.make.workshop) else {
            return Self::of_own(change, own, false);
        };
        match change {
            Change::Replace(work) => {
                Self { lesson_work: workshop.would_lose(Some(work)), ..Self::default() }
            }
            _ => Self { lesson_work: workshop.unsaved(), ..Self::of_own(change, own, true) },
        }
    }

    /// `lesson` is whether one is hiding the user's own workspace.
    fn of_own(change: &Change, own: &Workspace, lesson: bool) -> Self {
        let socket = own.session.socket();
        let (edits, workshop) = (socket.unsaved() > 0, &own.make.workshop);
        // Whoever loads an image expects a new game, unless a lesson is hiding the old one.
        let loading =
            Losses { game: lesson && own.session.has_game(), lesson, ..Losses::default() };
        match change {
            Change::Load(next) | Change::Board(_, Some(next)) => Losses {
                edits: edits && next.image() != socket.image(),
                work: workshop.would_lose(next.work()),
                ..loading
            },
            Change::Board(board, None) => {
                Losses { edits: socket.would_lose_edits(board), ..loading }
            }
            #[cfg(not(target_arch = "wasm32"))]
            Change::Reload(next) => {
                Losses { edits, work: workshop.would_lose(next.work()), game: false, ..loading }
            }
            #[cfg(any(test, target_arch = "wasm32"))]
            Change::FollowLink(linked) => Losses {
                edits: edits && linked.session().is_some(),
                work: workshop.would_lose(linked.session().and_then(|it| it.socket().work())),
                game: linked.replaces_game(own),
                ..loading
            },
            Change::Burn(_) => Losses { edits, ..Losses::default() },
            Change::Replace(work) => {
                Losses { work: workshop.would_lose(Some(work)), ..Losses::default() }
            }
            Change::Step(_) => Losses::default(),
            Change::Close => Losses { edits, work: workshop.unsaved(), ..Losses::default() },
        }
    }

    pub(crate) fn has_unsaved(&self) -> bool {
        self.edits || self.work_to_save().is_some()
    }

    /// The work to offer to save. A lesson's comes first, then any edits, and then the user's own.
    pub(crate) fn work_to_save(&self) -> Option<Way> {
        self.lesson_work.first().or(self.work.first().filter(|_| !self.edits)).copied()
    }

    pub(crate) fn warning(&self, change: &Change) -> String {
        let cause = match change {
            Change::Load(next) => format!("Loading {}", next.name()),
            Change::Board(board, _) => format!("Loading {board}"),
            #[cfg(not(target_arch = "wasm32"))]
            Change::Reload(_) => "The file has changed on disk. Reloading it".to_owned(),
            #[cfg(any(test, target_arch = "wasm32"))]
            Change::FollowLink(_) => "Following the link".to_owned(),
            Change::Burn(next) => format!("Burning {}", next.name()),
            Change::Replace(_) => "Starting again".to_owned(),
            Change::Step(_) => "Leaving this step".to_owned(),
            Change::Close => "Closing the window".to_owned(),
        };
        let lost: Vec<_> = (self.lesson_work.iter())
            .map(|way| format!("the {} that you made in the lesson", way.noun()))
            .chain(self.edits.then(|| "your edits".to_owned()))
            .chain(self.work.iter().map(|way| format!("your {}", way.noun())))
            .collect();
        let lose = format!("lose {}", lost.join(" and "));
        let effects = [
            (self.lesson, "end the lesson"),
            (self.game, "clear your game"),
            (!lost.is_empty(), &lose),
        ];
        let effects: Vec<_> = effects.iter().filter(|it| it.0).map(|it| it.1).collect();
        format!("{cause} would {}.", effects.join(" and "))
    }
}
