//! Fits the evaluation's weights to games that the search plays against itself.
//!
//! ```text
//! train play FIRST_SEED GAMES NODES > games.txt
//! train fit EPOCHS LAMBDA crates/ultimate/src/search/weights.bin < games.txt
//! ```
//!
//! Rebuild after `fit`, and the next `play` uses the new weights. A game is one line of moves, and
//! each searched move carries the mover's outlook, as in `55:0.561`.

#[path = "../src/search/features.rs"]
mod features;
#[path = "../src/lines.rs"]
mod lines;

use std::{
    error::Error,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    io::{self, Write},
};

use features::{FEATURE_ONE, FEATURES, FILTERS, OUTPUT_ONE, SYMMETRIES};
use game::Tile;
use ultimate::{Limits, Position, Random, Search};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const BATCH: usize = 1024;
const LEARNING_RATE: f32 = 0.006;
const WEIGHT_DECAY: f32 = 0.01;
/// The rows after the features: the output weights, and the bias in the first place of the last.
const OUTPUT: usize = FEATURES;
const BIAS: usize = FEATURES + 1;

type Weights = Vec<[f32; FILTERS]>;

struct Sample {
    features: Box<[u16]>,
    target: f32,
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", seed, games, nodes] => play(seed.parse()?, games.parse()?, nodes.parse()?),
        ["fit", epochs, lambda, file] => {
            Ok(std::fs::write(file, pack(&fit(read(lambda.parse()?)?, epochs.parse()?)?))?)
        }
        _ => Err("usage: train play FIRST_SEED GAMES NODES | train fit EPOCHS LAMBDA FILE".into()),
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn play(first_seed: u64, games: usize, nodes: u64) -> Result<()> {
    let mut out = io::stdout().lock();
    for seed in (first_seed..).take(games) {
        let (mut random, mut position) = (Random::new(seed), Position::START);
        let opening = 2 + hash(seed) % 10;
        for ply in 0.. {
            // A rare random move shows the network the lopsided positions that a search meets.
            let next = if ply < opening || hash((seed, ply)).is_multiple_of(25) {
                let Some(next) = random.choose(&position) else { break };
                write!(out, "{next} ")?;
                next
            } else {
                let Some(mut search) = Search::new(position, Limits::NONE.with_nodes(nodes)) else {
                    break;
                };
                let line = search.finish();
                write!(out, "{}:{:.3} ", line.first(), line.score().outlook())?;
                line.first()
            };
            position = position.play(next)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn features_of(position: &Position) -> Box<[u16]> {
    let (mover, playable) = (position.mover(), position.playable_boards());
    let mut on = Vec::new();
    for board in Tile::all() {
        let [own, other] = [mover, mover.other()].map(|p| position.board(board).discs(p).bits());
        let (index, class) = (board.index(), features::class(own, other));
        on.push(features::class_feature(index, class));
        if features::is_open(class) {
            let marks = lines::bits(features::marks(own, other));
            on.extend(marks.map(|mark| features::mark_feature(index, mark)));
        }
        if playable.len() == 1 && playable.contains(board) {
            on.push(features::in_play_feature(index, class));
        }
    }
    on.extend((playable.len() > 1).then_some(features::FREE_MOVE));
    on.into_iter().map(|feature| feature as u16).collect()
}

/// A position's target is its own outlook, with the share `lambda` taken from the next position's
/// target. The last target is the proven result, so this is TD(λ).
fn read(lambda: f32) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for game in io::stdin().lines() {
        let (mut position, mut turns) = (Position::START, Vec::new());
        for word in game?.split_whitespace() {
            let (next, outlook) = word.split_once(':').map_or((word, None), |(m, o)| (m, Some(o)));
            let after = position.play(next.parse()?)?;
            turns.push((position, outlook.map(str::parse::<f32>).transpose()?, after));
            position = after;
        }
        let mut later: Option<f32> = None;
        for (position, outlook, after) in turns.into_iter().rev() {
            // What follows a random move says nothing of the position before it.
            later = outlook.map(|own| later.map_or(own, |l| own + lambda * (1.0 - l - own)));
            // The search sees a win in one without asking the network.
            if let Some(target) = later.filter(|_| after.winning_line().is_none()) {
                samples.push(Sample { features: features_of(&position), target });
            }
        }
    }
    Ok(samples)
}

/// Adds the gradient of one sample's cross-entropy, and returns its squared error.
fn learn(
    sample: &Sample,
    weights: &Weights,
    images: &[[usize; SYMMETRIES]],
    gradient: &mut Weights,
) -> f32 {
    let mut sums = [[0.0f32; FILTERS]; SYMMETRIES];
    for &feature in &sample.features {
        for (sums, &image) in sums.iter_mut().zip(&images[usize::from(feature)]) {
            *sums = std::array::from_fn(|f| sums[f] + weights[image][f]);
        }
    }
    let squares: [f32; FILTERS] =
        std::array::from_fn(|f| sums.iter().map(|sums| sums[f].clamp(0.0, 1.0).powi(2)).sum());
    let output = weights[OUTPUT];
    let log_odds = weights[BIAS][0] + (0..FILTERS).map(|f| squares[f] * output[f]).sum::<f32>();
    let error = (1.0 + (-log_odds).exp()).recip() - sample.target;
    gradient[BIAS][0] += error;
    gradient[OUTPUT] = std::array::from_fn(|f| gradient[OUTPUT][f] + error * squares[f]);
    let slopes: [[f32; FILTERS]; SYMMETRIES] = sums.map(|sums| {
        std::array::from_fn(|f| {
            if (0.0..1.0).contains(&sums[f]) { error * output[f] * 2.0 * sums[f] } else { 0.0 }
        })
    });
    for &feature in &sample.features {
        for (slopes, &image) in slopes.iter().zip(&images[usize::from(feature)]) {
            gradient[image] = std::array::from_fn(|f| gradient[image][f] + slopes[f]);
        }
    }
    error * error
}

/// AdamW, with a rate that falls to nothing. The last twentieth is held back to measure the fit.
fn fit(mut samples: Vec<Sample>, epochs: usize) -> Result<Weights> {
    let held_back = samples.split_off(samples.len() * 19 / 20);
    if samples.is_empty() {
        return Err("no games on standard input".into());
    }
    let images: Vec<_> =
        (0..FEATURES).map(|f| std::array::from_fn(|s| features::transformed(f, s))).collect();
    let start = |row, f| (hash((row, f)) % 1000) as f32 / 25_000.0 - 0.01;
    let mut weights: Weights =
        (0..=BIAS).map(|row| std::array::from_fn(|f| start(row, f))).collect();
    weights[OUTPUT] = std::array::from_fn(|f| if f % 2 == 0 { 0.5 } else { -0.5 });
    let zero = vec![[0.0; FILTERS]; BIAS + 1];
    let (mut mean, mut power) = (zero.clone(), zero.clone());
    let (steps, mut step) = (epochs * samples.len().div_ceil(BATCH), 0);
    for epoch in 1..=epochs {
        (1..samples.len()).for_each(|i| samples.swap(i, hash((epoch, i)) as usize % (i + 1)));
        let mut error = 0.0;
        for batch in samples.chunks(BATCH) {
            let mut gradient = zero.clone();
            error += batch.iter().map(|s| learn(s, &weights, &images, &mut gradient)).sum::<f32>();
            step += 1;
            let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
            let warm_up = (1.0 - 0.999f32.powi(step)).sqrt();
            let moments = mean.as_flattened_mut().iter_mut().zip(power.as_flattened_mut());
            let slopes = weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
            for ((weight, slope), (mean, power)) in slopes.zip(moments) {
                // The small constant keeps unused weights' moments out of slow subnormal floats.
                *mean += 0.1 * (slope + 1e-12 - *mean);
                *power += 0.001 * (slope * slope + 1e-12 - *power);
                *weight -=
                    rate * (warm_up * *mean / (power.sqrt() + 0.01) + WEIGHT_DECAY * *weight);
            }
        }
        let mut unused = zero.clone();
        let unseen: f32 = held_back.iter().map(|s| learn(s, &weights, &images, &mut unused)).sum();
        eprintln!(
            "epoch {epoch}: mean squared error {:.5} on {} positions, {:.5} on those held back",
            error / samples.len() as f32,
            samples.len(),
            unseen / held_back.len() as f32,
        );
    }
    Ok(weights)
}

fn pack(weights: &Weights) -> Vec<u8> {
    let numbers = weights.as_flattened()[..=BIAS * FILTERS].iter().enumerate();
    numbers
        .flat_map(|(i, weight)| {
            let one = if i < OUTPUT * FILTERS { FEATURE_ONE } else { OUTPUT_ONE };
            ((weight * f32::from(one)).round() as i16).to_le_bytes()
        })
        .collect()
}
