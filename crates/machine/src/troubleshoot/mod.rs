//! Finding the fault in a machine that was built, from the lamps that it lights.
//!
//! Each single fault is a suspect with a simulated board of its own. A suspect is cleared when its
//! board lights other lamps than the builder saw.

mod advice;
mod question;
mod sighting;
mod suspect;

pub use advice::{Advice, Check};
use board::Fault;
use chip::Ports;
use game::{Player, Tiles};
use itertools::Itertools;
use rayon::prelude::*;
pub use sighting::{Pattern, Sighting};

use self::suspect::{Forecast, Suspect};
use crate::{Machine, Setup, verify};

/// All the suspects for one board and one image. It remembers nothing of what it has been told.
#[derive(Clone, Debug)]
pub struct Troubleshooter {
    setup: Setup,

    /// The sound board comes first.
    suspects: Vec<Suspect>,
    /// The positions for which the image has a reply.
    replies: Vec<Pattern>,
}

/// What follows from all that the builder has seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// The faults that would explain it. `None` is a sound board.
    pub suspects: Vec<Option<Fault>>,
    /// Those that could, but only through lamps that the simulation cannot predict.
    pub unpredictable: Vec<Fault>,
    /// The pattern that best splits the suspects or, if none does, one that could disprove them.
    pub next: Option<Pattern>,
    /// If there are no suspects, the places of the sightings without any one of which there would be.
    pub doubtful: Vec<usize>,
}

impl Outlook {
    /// How many suspects are left, in a sentence.
    pub fn summary(&self) -> String {
        let faults = match self.suspects.iter().flatten().count() {
            1 if self.suspects.len() == 1 => "1 fault fits so far, and is not confirmed".to_owned(),
            1 => "1 fault fits".to_owned(),
            count => format!("{count} faults fit"),
        };
        let sound = if self.suspects.contains(&None) { ", and so does a sound board" } else { "" };
        format!("{faults}{sound}.")
    }
}

impl Troubleshooter {
    /// For the board and the image of a setup. Its faults are left out, as they are what is sought.
    pub fn new(setup: &Setup) -> Result<Self, &'static str> {
        let setup = Setup { first: Player::Human, faults: Vec::new(), ..setup.clone() };
        let netlist = setup.sound_netlist();
        let sound = Machine::sound(&setup);
        let faults = [None].into_iter().chain(suspect::faults(netlist).into_iter().map(Some));
        let (suspects, replies) = (faults.map(Suspect::new).collect(), question::replies(&sound));
        if replies.is_empty() {
            return Err(
                "this image holds no reply where this board looks for one, so even a sound board would \
                 stay dark: check the board, the chip and the image with verify",
            );
        }
        Ok(Self { setup, suspects, replies })
    }

    /// A warning, if the image stalls even on a sound board.
    pub fn caution(&self) -> Option<&'static str> {
        let report = verify::all_games(&self.setup).ok()?;
        report.image.sides().all(|(_, counts)| counts.stalls > 0).then_some(
            "this image stalls even on a sound board: check the board, the chip and the image with verify",
        )
    }

    /// Refuses a pattern that this board cannot be given.
    pub fn admit(&self, pattern: Pattern) -> Result<(), &'static str> {
        match (self.ports().has_buttons, pattern.presses().next()) {
            _ if pattern.first == Player::Machine && !self.ports().has_first() => {
                Err("this board has no FIRST switch")
            }
            (false, Some(_)) => Err("this machine has no buttons: give its discs, as in X7,O5"),
            (true, None) if pattern.discs.value() != 0 => {
                Err("this machine has buttons: give the presses in order, as in P7,P4")
            }
            _ => Ok(()),
        }
    }

    /// Where the board meets the game.
    pub fn ports(&self) -> &Ports {
        self.setup.rig.ports()
    }

    /// The lamps that a sound board lights.
    fn expected(&self, pattern: Pattern) -> Tiles {
        self.forecast(&self.suspects[0], pattern).lit
    }

    fn forecast(&self, suspect: &Suspect, pattern: Pattern) -> Forecast {
        suspect.forecast(&self.setup, pattern)
    }

    /// The suspects that are left, and what to try next. A lamp that cannot be predicted is taken to be dark.
    pub fn outlook(&self, seen: &[Sighting]) -> Outlook {
        let judged = self.judge(seen, 1);
        let fitting = |is_guess| {
            judged.iter().filter(move |it| it.misses.is_empty() && it.is_guess == is_guess)
        };
        let left: Vec<_> = fitting(false).map(|it| it.suspect).collect();
        let unpredictable = fitting(true).filter_map(|it| it.suspect.fault.clone()).collect();
        let doubtful = if left.is_empty() { self.doubtful(seen) } else { Vec::new() };
        let suspects = left.iter().map(|suspect| suspect.fault.clone()).collect();
        // A sound board would be the first, and every other suspect has been a test of that.
        let fault = left.first().filter(|suspect| suspect.fault.is_some());
        let next = self.best_question(&left).or_else(|| self.confirming_question(fault?, seen));
        Outlook { suspects, unpredictable, next, doubtful }
    }

    /// The places of the sightings that are the only ones to clear some suspect.
    fn doubtful(&self, seen: &[Sighting]) -> Vec<usize> {
        let near =
            self.judge(seen, 2).into_iter().filter(|it| it.misses.len() == 1 && !it.is_guess);
        near.map(|it| it.misses[0]).sorted().dedup().collect()
    }

    /// Tries each suspect on the sightings, until it has got this many wrong.
    fn judge(&self, seen: &[Sighting], most_misses: usize) -> Vec<Judged<'_>> {
        let judge = |suspect| {
            let mut judged = Judged { suspect, misses: Vec::new(), is_guess: false };
            for (place, sighting) in seen.iter().enumerate() {
                let Forecast { lit, unknown, .. } = self.forecast(suspect, sighting.pattern);
                let wrong = lit.bits() ^ sighting.lamps.bits();
                judged.is_guess |= wrong & unknown.bits() != 0;
                judged.misses.extend((wrong & !unknown.bits() != 0).then_some(place));
                if judged.misses.len() == most_misses {
                    break;
                }
            }
            judged
        };
        self.suspects.par_iter().map(judge).collect()
    }
}

struct Judged<'a> {
    suspect: &'a Suspect,
    /// The places of the sightings that it gets wrong.
    misses: Vec<usize>,
    /// Whether it fits some other only through a lamp that cannot be predicted.
    is_guess: bool,
}
