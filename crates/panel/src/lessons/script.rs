//! The lessons as data, read from the files in `assets/courses`.
//!
//! The ids are what progress is stored by and what links name, so they must never change.

use std::sync::LazyLock;

use game::{Player, Tile};
use serde::Deserialize;

use crate::{look::layout::Spot, pages::Page, tabs::Tab};

const FILES: [&str; 3] = [
    include_str!("../../assets/courses/table.toml"),
    include_str!("../../assets/courses/making.toml"),
    include_str!("../../assets/courses/logic.toml"),
];

pub(super) static COURSES: LazyLock<[Outline; 3]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let mut outline: Outline =
            toml::from_str(FILES[index]).expect("the tests read these files");
        outline.lessons.iter_mut().for_each(|lesson| lesson.course = index);
        outline
    })
});

/// The lessons of all the courses, which are numbered straight through.
pub(crate) static LESSONS: LazyLock<Vec<&Lesson>> =
    LazyLock::new(|| COURSES.iter().flat_map(|it| &it.lessons).collect());

/// One course.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Outline {
    /// A short name, for its button.
    pub(super) name: String,
    pub(super) title: String,
    pub(super) about: String,
    /// What it has shown, for its certificate.
    pub(super) summary: String,
    #[serde(rename = "lesson")]
    pub(super) lessons: Vec<Lesson>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lesson {
    id: String,
    pub(crate) title: String,
    pub(super) about: String,
    #[serde(rename = "step")]
    pub(crate) steps: Vec<Step>,
    #[serde(skip)]
    pub(crate) course: usize,
}

impl Lesson {
    /// What a step is known by, such as `bits/first`.
    pub(crate) fn key(&self, step: usize) -> String {
        format!("{}/{}", self.id, self.steps[step].id)
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = String> {
        (0..self.steps.len()).map(|step| self.key(step))
    }
}

/// The lesson and the step that a link names. A lesson alone means its first step.
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) fn find(key: &str) -> Result<(usize, usize), String> {
    let place = |(index, lesson): (usize, &&Lesson)| {
        Some((index, lesson.keys().position(|it| it == key || lesson.id == key)?))
    };
    LESSONS.iter().enumerate().find_map(place).ok_or_else(|| {
        let ids: Vec<_> = LESSONS.iter().map(|it| it.id.as_str()).collect();
        format!("{key:?} is not a lesson or a step of one; the lessons are {}", ids.join(", "))
    })
}

/// Each step sets its own scene, so it can be tried again or entered by itself.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    id: String,
    #[serde(default)]
    pub(super) scene: Scene,
    /// What to do.
    pub(super) task: String,
    /// Shown after a wrong try.
    pub(super) hint: String,
    /// Shown once it is right.
    pub(super) done: String,
    /// A line for the certificate.
    #[serde(default)]
    pub(super) keep: String,
    pub(super) goal: Goal,
}

/// How the window is set up for a step. The image is `classic`, unless the scene makes another.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Scene {
    first: Option<String>,
    /// The human's tiles.
    moves: String,
    /// If given, the machine is paused so many cycles after the last of those.
    pub(super) cycles: Option<usize>,
    /// Whether the machine has also scanned its own last disc.
    pub(super) scanned: bool,
    pub(super) paused: bool,
    pub(super) page: Page,
    pub(super) tab: Tab,
    /// What to scroll to, if the screen is too small for the whole page.
    pub(super) look_at: Spot,
    /// The net that a small or touch screen zooms the schematic to.
    pub(super) net: Option<String>,
    /// A byte that is changed or, in a table made by hand, the one reply that it has.
    pub(super) store: Option<Byte>,
    /// Whether the table is one that is being made by hand.
    pub(super) hand: bool,
    pub(super) rules: Option<String>,
    pub(super) learner: Option<Training>,
    pub(super) puzzle: Option<Puzzle>,
    /// Whether a board with a hidden fault takes the Machine page's place.
    pub(super) hidden_fault: bool,
    /// Whether that board starts in a position which shows the fault.
    pub(super) shows_symptom: bool,
}

impl Scene {
    pub(super) fn first(&self) -> Player {
        self.first.as_deref().and_then(|first| first.parse().ok()).unwrap_or_default()
    }

    pub(super) fn moves(&self) -> Vec<Tile> {
        Tile::parse_list(&self.moves).unwrap_or_default()
    }
}

/// Matchboxes that have played so many games.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Training {
    pub(super) games: u32,
    pub(super) michie: bool,
    pub(super) burnt: bool,
}

/// A reply at the address that some discs form. Discs are written as `X7 O5`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Byte {
    pub(super) at: String,
    pub(super) tile: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Puzzle {
    BadSmallMove,
    GiveUpABoard,
}

impl Puzzle {
    pub(super) fn get(self) -> ultimate::Puzzle {
        match self {
            Self::BadSmallMove => ultimate::Puzzle::BAD_SMALL_MOVE,
            Self::GiveUpABoard => ultimate::Puzzle::GIVE_UP_A_BOARD,
        }
    }
}

/// What the learner must bring about.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Goal {
    /// The machine at rest with these discs on the board.
    Discs(String),
    /// A whole scan of these discs, stepped through.
    Bus(String),
    /// This number, typed.
    Number(String),
    Choice {
        right: String,
        wrong: Vec<String>,
    },
    /// This byte, edited into the image.
    Stored(Byte),
    /// A win for the human.
    Beat,
    /// The winning move in the scene's puzzle.
    Puzzle,
    /// This answer to the blank chip's question.
    Reply(Byte),
    /// A table on the Make page that is burnt, and is this good.
    Table(Standard),
    /// A win against the matchboxes.
    Teach,
    /// This fault, and no other.
    Held(String),
    /// The clock at the first whole number of megahertz that fails.
    Overclock,
    /// A position that shows the hidden fault.
    Symptom,
    /// The hidden fault, named.
    Fault,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Standard {
    /// Each first move by X has a reply that does not lose.
    SafeOpenings,
    /// It never stalls, and loses no more games than these rules do.
    AsGoodAs(String),
    Unbeaten,
}

impl Goal {
    /// Whether it is met by an answer, rather than by something done on the machine.
    pub(super) fn is_question(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Choice { .. } | Self::Fault)
    }

    /// Whether it takes many actions, so that none of them is wrong until the learner asks for a hint.
    pub(super) fn is_gradual(&self) -> bool {
        matches!(self, Self::Table(_) | Self::Symptom)
    }
}
