//! The lessons as data, read from the files in `assets/courses`.
//!
//! The ids are what progress is stored by and what links name, so they must never change.

use std::sync::LazyLock;

use game::{Player, Tile};
use serde::Deserialize;
use serde_with::{As, DisplayFromStr, StringWithSeparator, formats::SpaceSeparator};

use crate::model::place::{Page, Spot, Tab};

const FILES: [&str; 3] = [
    include_str!("../../../assets/courses/table.toml"),
    include_str!("../../../assets/courses/making.toml"),
    include_str!("../../../assets/courses/logic.toml"),
];

pub(crate) static COURSES: LazyLock<[Outline; 3]> = LazyLock::new(|| {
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
pub(crate) struct Outline {
    /// A short name, for its button.
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) about: String,
    /// What it has shown, for its certificate.
    pub(crate) summary: String,
    #[serde(rename = "lesson")]
    pub(crate) lessons: Vec<Lesson>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lesson {
    id: String,
    pub(crate) title: String,
    pub(crate) about: String,
    /// Whether it is taught in the simple view, with no part numbers on the screen.
    #[serde(default)]
    pub(crate) simple: bool,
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

    pub(crate) fn keys(&self) -> impl Iterator<Item = String> {
        (0..self.steps.len()).map(|step| self.key(step))
    }
}

/// The key of each step of a course.
pub(crate) fn keys(course: usize) -> impl Iterator<Item = String> {
    COURSES[course].lessons.iter().flat_map(Lesson::keys)
}

/// The lesson and the step that a link names. A lesson alone means its first step.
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
    pub(crate) scene: Scene,
    /// What to do.
    pub(crate) task: String,
    /// Shown after a wrong try.
    pub(crate) hint: String,
    /// Shown once it is right.
    pub(crate) done: String,
    /// A line for the certificate.
    #[serde(default)]
    pub(crate) keep: String,
    pub(crate) goal: Goal,
}

/// How the window is set up for a step. The image is `classic`, unless the scene makes another.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Scene {
    #[serde(with = "As::<DisplayFromStr>")]
    pub(crate) first: Player,
    /// The human's tiles.
    #[serde(with = "As::<StringWithSeparator<SpaceSeparator, Tile>>")]
    pub(crate) moves: Vec<Tile>,
    /// If given, the machine is paused so many cycles after the last of those.
    pub(crate) cycles: Option<usize>,
    /// Whether the machine has also scanned its own last disc.
    pub(crate) scanned: bool,
    pub(crate) paused: bool,
    pub(crate) page: Page,
    pub(crate) tab: Tab,
    /// What to scroll to, if the screen is too small for the whole page.
    pub(crate) look_at: Spot,
    /// The net that a small or touch screen zooms the schematic to.
    pub(crate) net: Option<String>,
    /// A byte that is changed or, in a table made by hand, the one reply that it has.
    pub(crate) store: Option<Byte>,
    /// Whether the table is one that is being made by hand.
    pub(crate) hand: bool,
    pub(crate) rules: Option<String>,
    pub(crate) learner: Option<Training>,
    pub(crate) puzzle: Option<Puzzle>,
    /// Whether a board with a hidden fault takes the Machine page's place.
    pub(crate) hidden_fault: bool,
    /// Whether that board starts in a position which shows the fault.
    pub(crate) shows_symptom: bool,
}

/// Matchboxes that have played so many games.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Training {
    pub(crate) games: u32,
    pub(crate) michie: bool,
    pub(crate) burnt: bool,
}

/// A reply at the address that some discs form. Discs are written as `X7 O5`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Byte {
    pub(crate) at: String,
    pub(crate) tile: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Puzzle {
    BadSmallMove,
    GiveUpABoard,
}

impl Puzzle {
    pub(crate) fn get(self) -> ::ultimate::Puzzle {
        match self {
            Self::BadSmallMove => ::ultimate::Puzzle::BAD_SMALL_MOVE,
            Self::GiveUpABoard => ::ultimate::Puzzle::GIVE_UP_A_BOARD,
        }
    }
}

/// What the learner must bring about.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Goal {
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
pub(crate) enum Standard {
    /// Each first move by X has a reply, and no reply throws a game away.
    SafeOpenings,
    /// It never stalls, and loses no more games than these rules do.
    AsGoodAs(String),
    Unbeaten,
}

impl Goal {
    /// Whether it is met by an answer, rather than by something done on the machine.
    pub(crate) fn is_question(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Choice { .. } | Self::Fault)
    }

    /// Whether it takes many actions, so that none of them is wrong until the learner asks for a hint.
    pub(crate) fn is_gradual(&self) -> bool {
        matches!(self, Self::Table(_) | Self::Symptom)
    }
}
