//! Where in the window the user is.

use serde::{Deserialize, Serialize};

use super::workshop::Method;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Place {
    pub(crate) page: Page,
    pub(crate) tab: Tab,
    /// Which of the Make page's tables is on view.
    pub(crate) method: Method,
    /// Whether the bench is shown even to a user of the simple view, because a tab was asked for.
    pub(crate) needs_bench: bool,
    /// Whether the window shows nothing but the board.
    pub(crate) is_board_alone: bool,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Page {
    #[default]
    Machine,
    Schematic,
    Make,
    Charts,
    Map,
    Ultimate,
    Marks,
}

impl Page {
    /// Whether it has the board, the game's bar and the transport.
    pub(crate) fn is_playable(self) -> bool {
        matches!(self, Self::Machine | Self::Schematic)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tab {
    #[default]
    Lookups,
    Why,
    Verdict,
    Memory,
    Waveform,
    Chips,
    Breakpoints,
    Experiments,
    Troubleshoot,
}

impl Tab {
    pub(crate) fn is_in_debugger(self) -> bool {
        self >= Self::Waveform
    }
}

/// A part of a page that a lesson, or a control elsewhere, can bring into view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Spot {
    #[default]
    Top,
    Transport,
    /// Who starts, and which board.
    Switches,
    Tab,
    /// The Make page's controls, or the probes for a hidden fault.
    Work,
    /// The last of the rules.
    NewRule,
    Judge,
    /// The first row of a chart in which the human has a choice.
    Choices,
    /// The ROM map's counts.
    Census,
}

/// What stops the page until it is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dialog {
    Lessons,
    /// What was done in this course.
    Certificate(usize),
    Help,
    SaveImage,
    /// Whose work it is, before this is saved.
    Name(Option<Method>),
    /// Whether to clear all that is kept.
    StartAfresh,
    /// Whether to close the window, when the store has refused some work.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a browser asks that itself"))]
    Close,
}
