//! The lessons as data, read from `assets/lessons.toml`.

use std::sync::LazyLock;

use game::{Player, Tile};
use serde::Deserialize;

use crate::{pages::Page, tabs::Tab};

pub(crate) static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        lesson: Vec<Lesson>,
    }
    let file: File = toml::from_str(include_str!("../../assets/lessons.toml"))
        .expect("the tests read this file");
    file.lesson
});

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lesson {
    pub(crate) title: String,
    pub(super) about: String,
    #[serde(rename = "step")]
    pub(crate) steps: Vec<Step>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    #[serde(default)]
    pub(super) scene: Scene,
    pub(super) task: String,
    pub(super) hint: String,
    pub(super) done: String,
    pub(super) goal: Goal,
}

/// How the window is set up for a step. The image is always `classic`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Scene {
    first: Option<String>,
    moves: String,
    /// Whether the machine has also scanned its own last disc.
    pub(super) scanned: bool,
    pub(super) paused: bool,
    pub(super) page: Page,
    pub(super) tab: Tab,
    pub(super) store: Option<Byte>,
    pub(super) puzzle: Option<Puzzle>,
}

impl Scene {
    pub(super) fn first(&self) -> Player {
        self.first.as_deref().and_then(|first| first.parse().ok()).unwrap_or_default()
    }

    pub(super) fn moves(&self) -> Vec<Tile> {
        Tile::parse_list(&self.moves).unwrap_or_default()
    }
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
    Stored(Byte),
    /// A win for the human.
    Beat,
    /// The winning move in the scene's puzzle.
    Puzzle,
}

impl Goal {
    /// Whether it is met by an answer, rather than by something done on the machine.
    pub(super) fn is_question(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Choice { .. })
    }
}
