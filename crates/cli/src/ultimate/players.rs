//! The computer's players, and the flags that set their strength.

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

use ultimate::{Level, Limits};

use crate::choice::one_of;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Computer {
    /// Looks ahead, and proves endgames
    #[default]
    Search,
    /// Asks the emulated circuit about one small board, blind to where that sends the opponent
    Eprom,
    /// Plays any legal move
    Random,
}

#[derive(clap::Args)]
pub(super) struct Strength {
    /// How long the search may think about a move, as in 50ms or 2s
    #[arg(long, value_parser = parse_time, allow_hyphen_values = true)]
    time: Option<Duration>,
    /// How many positions the search may look at. Without --time, the result is repeatable
    #[arg(long, value_name = "N", value_parser = parse_nodes, allow_negative_numbers = true)]
    nodes: Option<u64>,
    /// The search's difficulty
    #[arg(long, conflicts_with_all = ["time", "nodes"])]
    #[arg(ignore_case = true, value_parser = one_of(Level::ALL))]
    level: Option<Level>,
    /// Makes the random player and the levels repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Strength {
    /// Differs from run to run, unless the user asked for a repeatable one.
    pub(super) fn seed(&self) -> u64 {
        self.seed.or(self.nodes).unwrap_or_else(|| RandomState::new().hash_one(()))
    }

    /// The limits that the user gave, if any.
    pub(super) fn limits(&self, seed: u64) -> Option<Limits> {
        let timed = self.time.map(|time| Limits::NONE.with_time(time));
        let counted = self.nodes.map(|nodes| timed.unwrap_or(Limits::NONE).with_nodes(nodes));
        counted.or(timed).or(self.level.map(|level| level.limits(seed)))
    }
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let units = [("ms", 1e-3), ("s", 1.0), ("min", 60.0)];
    let seconds = units.into_iter().find_map(|(unit, seconds)| {
        Some(text.strip_suffix(unit)?.trim_end().parse::<f64>().ok()? * seconds)
    });
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("use a time above zero with its unit, as in 50ms, 1.5s or 2min")
}

fn parse_nodes(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&nodes| nodes > 0).ok_or("use a whole number above zero")
}
