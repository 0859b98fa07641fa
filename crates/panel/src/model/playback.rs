//! Running, which is stepping at a pace that the eye can follow.

use std::{fmt, time::Duration};

use machine::Breakpoint;
use serde::{Deserialize, Serialize};

/// How many lookups [`Pace::Easing`] shows slowly.
const SLOW_LOOKUPS: usize = 2;

/// How fast the cycles are shown. It has nothing to do with the simulated clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Speed {
    /// Cycles each second, or `None` for instant.
    Rate(Option<f64>),
    Paced(Pace),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pace {
    /// Stops at each sentence until the user goes on.
    Waiting,
    /// One cycle a second until the user has seen them, and then quickly.
    Easing,
}

impl Speed {
    pub(crate) const WAITING: Self = Self::Paced(Pace::Waiting);
    pub(crate) const BRISK: Self = Self::Rate(Some(4.0));
    pub(crate) const INSTANT: Self = Self::Rate(None);
    pub(crate) const ALL: [Self; 10] = [
        Self::WAITING,
        Self::Rate(Some(0.25)),
        Self::Rate(Some(0.5)),
        Self::Rate(Some(1.0)),
        Self::Paced(Pace::Easing),
        Self::Rate(Some(2.0)),
        Self::BRISK,
        Self::Rate(Some(10.0)),
        Self::Rate(Some(30.0)),
        Self::INSTANT,
    ];

    /// Its place in [`Speed::ALL`].
    pub(crate) fn notch(self) -> usize {
        Self::ALL.iter().position(|&speed| speed == self).unwrap_or_default()
    }

    /// How long each cycle is shown, once so many lookups have been.
    pub(super) fn seconds(self, lookups_seen: usize) -> f64 {
        match self {
            Self::Rate(rate) => rate.map_or(0.0, |rate| 1.0 / rate.max(0.1)),
            Self::Paced(Pace::Waiting) => 0.0,
            Self::Paced(Pace::Easing) if lookups_seen < SLOW_LOOKUPS => 1.0,
            Self::Paced(Pace::Easing) => 0.15,
        }
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::Paced(Pace::Easing)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rate(Some(rate @ ..=1.0)) => write!(f, "A step every {} s", 1.0 / rate),
            Self::Rate(Some(rate)) => write!(f, "{rate} steps a second"),
            Self::Rate(None) => f.write_str("Instant"),
            Self::Paced(Pace::Waiting) => f.write_str("Wait at each step"),
            Self::Paced(Pace::Easing) => f.write_str("Slow, then quick"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Steps whenever there is something to do.
    #[default]
    Running,
    /// Stopped to look at a moment. The next disc sets it running again.
    Looking,
    /// Stopped until the user says Run.
    Paused,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Playback {
    pub(crate) mode: Mode,
    pub(crate) breakpoints: Vec<Breakpoint>,
    /// Whether Run keeps the clock going while the machine waits for the human.
    pub(crate) free_running: bool,
    /// How many of the machine's turns have been shown to their end by running.
    pub(super) lookups_seen: usize,
    /// Whether the user has asked for one more step at [`Pace::Waiting`].
    pub(super) is_step_wanted: bool,
    /// How long the window has been open.
    pub(super) clock: Duration,
    /// When the moment on view appeared, in seconds. `None` means that it has only just.
    pub(super) shown_at: Option<f64>,
}
