//! Choosing the next pattern to ask for.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    slice,
};

use game::{Address, Player, Position, Tile, Tiles};
use itertools::Itertools;
use rayon::prelude::*;

use super::{
    Pattern, Sighting, Troubleshooter,
    suspect::{Forecast, Suspect},
};
use crate::{Machine, Setup, Status};

/// The most lookups to simulate for one question. A count, and no time, so that the same answers
/// always lead to the same question.
const MAX_LOOKUPS: usize = 12_000;
/// Once some pattern splits the suspects, it looks for a better one only for this long.
const USUAL_LOOKUPS: usize = 6_000;
/// It never gives up on splitting them before it has tried this many patterns.
const LEAST_TRIED: usize = 12;
/// The most for a question that puts the last suspects to the test.
const MAX_CONFIRMING_LOOKUPS: usize = 2_000;
/// How many forecasts are worth sharing among the cores. Some of the last batch may not be needed.
const BATCH: usize = 64;
/// The most presses that it asks for at once.
const MOST_PRESSES: usize = 3;
/// How many patterns must show a fault before it is named.
const SHOWINGS: usize = 2;

/// The positions that have a reply or, with buttons, the starts of games. They are in a fixed
/// shuffle, so that the first few are a fair sample.
pub(super) fn replies(sound: &Machine) -> Vec<Pattern> {
    let table = sound.table();
    let has_reply = |position: &Position| table.is_none_or(|it| it.tile(*position).is_some());
    let pattern = |it: Position| Some(Pattern::new(it.address(), it.starter()?));
    let mut replies: Vec<_> = match sound.has_buttons() {
        true => openings(sound),
        false => table::turns().filter(has_reply).filter_map(pattern).collect(),
    };
    let number = |it: &Pattern| {
        it.presses().fold(it.discs.value(), |number, tile| 10 * number + u32::from(tile.number()))
    };
    replies.sort_by_key(|it| number(it).wrapping_mul(0x9E37_79B9));
    replies
}

/// Every way to play the first few moves that a sound machine answers.
fn openings(sound: &Machine) -> Vec<Pattern> {
    let start = |first| {
        let machine = Machine::sound(&Setup { first, ..sound.setup() });
        (Pattern::new(Address::default(), first), machine)
    };
    let (mut waiting, mut found): (Vec<_>, _) =
        (sound.rig().starters().map(start).collect(), Vec::new());
    while let Some((pattern, mut machine)) = waiting.pop() {
        machine.run();
        found.extend(
            (machine.status() != Status::Stalled && !machine.lookups().is_empty())
                .then_some(pattern),
        );
        for tile in Tile::all().filter(|_| pattern.presses().count() < MOST_PRESSES) {
            let mut next = machine.clone();
            waiting.extend(
                next.play(tile).ok().and(pattern.then(tile)).map(|pattern| (pattern, next)),
            );
        }
    }
    found
}

/// The pattern with one disc put down, taken away or exchanged for another, and the switch either way.
fn variations(pattern: Pattern) -> impl Iterator<Item = Pattern> {
    let discs = pattern.discs.value();
    let lines = || (0..Address::LINES).map(|line| 1 << line).chain([0]);
    let fewer = lines().filter(move |line| discs & line == *line).map(move |line| discs ^ line);
    let changed = fewer.flat_map(move |fewer| lines().map(move |line| fewer | line));
    let boards = changed.filter_map(|discs| Address::new(discs)?.position());
    boards.flat_map(|it| Player::BOTH.map(|first| Pattern::new(it.address(), first)))
}

impl Troubleshooter {
    /// The patterns that are worth trying on a suspect, the likeliest to tell something first.
    ///
    /// Almost every address is blank. So a lamp lights only for a position that has a reply, or for
    /// a pattern that a fault turns into one. The replies come first and then their variations,
    /// starting with those of the replies that the suspect gets wrong.
    fn candidates(&self, suspect: &Suspect) -> impl Iterator<Item = Pattern> {
        let is_right =
            |pattern: &Pattern| self.forecast(suspect, *pattern).lit == self.expected(*pattern);
        let near = std::iter::once_with(move || {
            let mut replies =
                if self.ports().has_buttons { Vec::new() } else { self.replies.clone() };
            replies.par_sort_by_cached_key(is_right);
            replies.into_iter().chain([Pattern::default()]).flat_map(variations)
        });
        // A few replies come first with the switch the wrong way, which is what tests the turn logic.
        let out_of_turn = self.replies.iter().take(4).map(|it| it.switched());
        let spin = self.setup.rig.ports().wheel.map(|_| Pattern::default().switched());
        let all = spin
            .into_iter()
            .chain(out_of_turn)
            .chain(self.replies.iter().copied())
            .chain(near.flatten());
        all.filter(move |&pattern| self.admit(pattern).is_ok()).unique()
    }

    /// Each pattern, with the forecast of each suspect. They are worked out in batches, on every core.
    fn forecasts(
        &self,
        suspects: &[&Suspect],
        mut patterns: impl Iterator<Item = Pattern>,
    ) -> impl Iterator<Item = (Pattern, Vec<Forecast>)> {
        let of_all = |pattern| {
            let each = suspects.par_iter().map(|suspect| self.forecast(suspect, pattern));
            (pattern, each.collect())
        };
        let next_batch = move || {
            let batch: Vec<_> = patterns.by_ref().take(BATCH.div_ceil(suspects.len())).collect();
            (!batch.is_empty()).then(|| batch.into_par_iter().map(of_all).collect::<Vec<_>>())
        };
        std::iter::from_fn(next_batch).flatten()
    }

    /// A pattern that could disprove a fault that fits so far, unless it has been tested enough.
    ///
    /// The last suspect may only be the nearest to a fault that is not on the list. So it must
    /// foretell several patterns that a sound board would answer otherwise. And each disc must have
    /// been in a pattern that lit a lamp, since a dark board is what nearly any fault gives.
    pub(super) fn confirming_question(
        &self,
        suspect: &Suspect,
        seen: &[Sighting],
    ) -> Option<Pattern> {
        let shows = |pattern: Pattern, lamps: Tiles| lamps != self.expected(pattern);
        let proved = |pattern: Pattern, lamps: Tiles| {
            if lamps.is_empty() { 0 } else { pattern.discs.value() }
        };
        let showing: HashSet<_> =
            seen.iter().filter(|it| shows(it.pattern, it.lamps)).map(|it| it.pattern).collect();
        let discs = seen.iter().fold(0, |discs, it| discs | proved(it.pattern, it.lamps));
        let fresh = self.candidates(suspect).filter(|&new| seen.iter().all(|it| it.pattern != new));
        let mut spent = 0;
        let scored =
            self.forecasts(slice::from_ref(&suspect), fresh).map_while(|(pattern, forecasts)| {
                let Forecast { lit, unknown, cost } = forecasts[0];
                spent += cost;
                let is_wanted = showing.len() < SHOWINGS && shows(pattern, lit);
                let gain = (proved(pattern, lit) & !discs).count_ones() + u32::from(is_wanted);
                (spent <= MAX_CONFIRMING_LOOKUPS)
                    .then_some((gain * u32::from(unknown.is_empty()), pattern))
            });
        let useful = scored.filter(|&(gain, _)| gain > 0);
        useful.min_by_key(|(gain, pattern)| (Reverse(*gain), effort(pattern))).map(|(_, best)| best)
    }

    /// The pattern that leaves the fewest of these suspects on average, if any tried splits them.
    pub(super) fn best_question(&self, suspects: &[&Suspect]) -> Option<Pattern> {
        let count = Some(suspects.len()).filter(|&count| count > 1)?;
        let mut tries = self.forecasts(suspects, self.candidates(suspects[0]));
        let (mut scored, mut spent, mut limit) = (Vec::new(), 0, MAX_LOOKUPS);
        while spent < limit || limit == MAX_LOOKUPS && scored.len() < LEAST_TRIED {
            let Some((pattern, forecasts)) = tries.next() else { break };
            let mut sizes = HashMap::<Tiles, usize>::new();
            for forecast in forecasts {
                *sizes.entry(forecast.lit).or_default() += 1;
                spent += forecast.cost;
            }
            if sizes.len() > 1 {
                limit = USUAL_LOOKUPS;
            }
            scored.push((sizes.values().map(|size| size * size).sum::<usize>(), pattern));
        }
        let splitting = scored.into_iter().filter(|(left, _)| *left < count * count);
        splitting.min_by_key(|(left, it)| (*left, effort(it))).map(|best| best.1)
    }
}

/// Orders patterns by how much trouble they are to set up.
pub(super) fn effort(pattern: &Pattern) -> (u32, Player, Address) {
    (pattern.discs.value().count_ones(), pattern.first, pattern.discs)
}

/// The empty board, and each disc or press by itself.
pub(super) fn simplest() -> impl Iterator<Item = Pattern> {
    let lone = |tile| Player::BOTH.map(|player| Position::EMPTY.with(player, tile).address());
    let boards = Tile::all().flat_map(lone).chain([Address::default()]);
    boards
        .map(|discs| Pattern::new(discs, Player::Human))
        .chain(Tile::all().filter_map(|tile| Pattern::default().then(tile)))
}
