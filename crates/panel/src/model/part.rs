//! The parts of the model that are kept between runs. Undo puts back earlier values of the same parts.

use machine::{Breakpoint, troubleshoot::Sighting};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::{
    link::Link,
    own_board::BoardFile,
    own_image::ImageFile,
    place::Place,
    progress::Progress,
    settings::Settings,
    socket::Rom,
    workshop::{Method, SharedWork},
};

/// Stored as JSON, in format 1. A later release may add to it, but must keep reading all this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(prefix = "noughts.work.", serialize_all = "kebab-case")]
pub(crate) enum Part {
    Board(Option<BoardFile>),
    Image(Option<ImageFile>),
    Table(SharedWork),
    Rom(Rom),
    Game(#[serde(with = "As::<Box<DisplayFromStr>>")] Box<Link>),
    Breakpoints(#[serde(with = "As::<Vec<DisplayFromStr>>")] Vec<Breakpoint>),
    Answers(#[serde(with = "As::<Vec<DisplayFromStr>>")] Vec<Sighting>),
    Ultimate(#[serde(with = "As::<Box<DisplayFromStr>>")] Box<Link>),
    Place(Place),
    Lesson(Option<LessonPart>),
    Progress(Progress),
    Settings(Settings),
    /// The name that saved work carries.
    Name(Option<String>),
    /// The last change that cleared some work, so that it can be undone after a reload.
    Undo(Option<Change>),
    /// How often everything has been cleared. When that changes, every window starts afresh.
    Cleared(u32),
}

/// A learner's place in a lesson.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LessonPart {
    /// The lesson's id and the step's, as in `bits/first`.
    pub(crate) step: String,
    pub(crate) seed: Option<u32>,
    pub(crate) misses: u32,
    pub(crate) is_passed: bool,
    /// Whether the learner has made anything in the step.
    #[serde(default)]
    pub(crate) has_work: bool,
    pub(crate) hunt: Option<HuntPart>,
    /// Those of the step's own workspace.
    pub(crate) parts: Vec<Part>,
}

/// The discs on the board with the hidden fault, and the nets that have been probed.
pub(crate) type HuntPart = (u32, Vec<String>);

/// Something that can be undone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Change {
    /// What to call it after "Undo".
    pub(crate) name: String,
    /// Whether it cleared some work.
    pub(crate) clears: bool,
    /// The parts that it changed, as they were.
    pub(crate) parts: Vec<Part>,
}

impl Part {
    /// What it is stored under. A browser's storage is shared with every other page on its host.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::Table(SharedWork(work)) => match Method::of(work) {
                Method::Hand => "noughts.work.table",
                Method::Rules => "noughts.work.rules",
                Method::Learning => "noughts.work.matchboxes",
            },
            Self::Progress(_) => "noughts.progress",
            Self::Settings(_) => "noughts.settings",
            _ => self.into(),
        }
    }

    /// Whether each window has its own.
    pub(crate) fn is_of_window(&self) -> bool {
        matches!(
            self,
            Self::Board(_)
                | Self::Image(_)
                | Self::Rom(_)
                | Self::Game(_)
                | Self::Breakpoints(_)
                | Self::Place(_)
                | Self::Lesson(_)
                | Self::Cleared(_)
        )
    }

    /// What the user would miss if this were lost, if there is anything.
    pub(crate) fn work(&self) -> Option<String> {
        match self {
            Self::Image(Some(image)) if !image.edits.is_empty() => {
                Some(format!("your edits to {}", image.file.name))
            }
            Self::Table(work) if !work.is_blank() => {
                Some(format!("your {}", Method::of(&work.0).noun()))
            }
            Self::Answers(seen) if !seen.is_empty() => Some("your answers".to_owned()),
            Self::Ultimate(link) if !link.ultimate.is_empty() => {
                Some("your game of Ultimate".to_owned())
            }
            Self::Lesson(Some(lesson)) if lesson.has_work => {
                Some("what you had in the lesson".to_owned())
            }
            Self::Progress(progress) if *progress != Progress::default() => {
                Some("your progress in the lessons".to_owned())
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::model::Model;

    #[test]
    fn the_keys_of_stored_work_never_change() {
        let keys: Vec<_> = Model::default().kept().iter().map(super::Part::key).collect();
        let work = "table rules matchboxes board image rom game breakpoints answers ultimate place \
            lesson name undo cleared";
        for name in work.split(' ') {
            assert!(keys.contains(&format!("noughts.work.{name}").as_str()), "{name}: {keys:?}");
        }
    }
}
