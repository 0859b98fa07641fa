//! What the search thinks a position is worth.

use std::{cmp::Ordering, fmt};

use game::Value;

/// An estimate of this size multiplies the odds by e.
pub(super) const LOG_ODDS: i32 = 256;
pub(super) const MAX_ESTIMATE: i32 = 20_000;
/// A win with no more discs to play. Each further disc takes one point off.
pub(super) const WIN: i32 = 30_000;

/// Whether the points stand for a forced win or loss rather than an estimate.
pub(super) const fn is_decisive(points: i32) -> bool {
    points.abs() > WIN - 100
}

/// The result of searching a position, for its mover.
///
/// A win or a loss is proven by its points. Zero points may be a mere estimate, so a draw is
/// proven by the two flags, which come only from the rules and never from the evaluation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Finding {
    pub(super) points: i32,
    pub(super) cannot_lose: bool,
    pub(super) cannot_win: bool,
}

impl Finding {
    pub(super) const DRAW: Self = Self { points: 0, cannot_lose: true, cannot_win: true };

    /// A win once `discs` discs have been played from the root.
    pub(super) const fn win(discs: usize) -> Self {
        Self { points: WIN - discs as i32, cannot_lose: true, cannot_win: false }
    }

    /// The same finding as the opponent sees it.
    pub(super) const fn reversed(self) -> Self {
        Self { points: -self.points, cannot_lose: self.cannot_win, cannot_win: self.cannot_lose }
    }

    /// The same finding counted from a root that is `discs` earlier, or later if negative.
    pub(super) const fn delayed(self, discs: i32) -> Self {
        let delay = if is_decisive(self.points) { self.points.signum() * discs } else { 0 };
        Self { points: self.points - delay, ..self }
    }

    /// These flags with the nearest points that they allow.
    pub(super) fn with_points(self, points: i32) -> Self {
        let ruled_out = if points < 0 { self.cannot_lose } else { self.cannot_win };
        Self { points: if ruled_out { 0 } else { points }, ..self }
    }
}

/// The worth of a move to the player who makes it: a proven result, or an estimate.
///
/// Greater is better. It displays as `wins in 5`, `draws`, `loses in 3` or `62%`. The counts are
/// of the winner's moves, and the percentage is the [outlook](Self::outlook).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    points: i32,
    drawn: bool,
}

impl Score {
    pub(super) const fn new(finding: Finding) -> Self {
        Self { points: finding.points, drawn: finding.cannot_lose && finding.cannot_win }
    }

    /// The result with best play, if the search has proved it.
    ///
    /// The count of discs includes the move itself. The winner needs no more than that many, but
    /// there may be a quicker way that the search has not seen.
    pub const fn proven(self) -> Option<Value> {
        let discs = (WIN - self.points.abs()) as u8;
        match self.points {
            _ if self.drawn => Some(Value::Draw),
            points if !is_decisive(points) => None,
            1.. => Some(Value::Win(discs)),
            _ => Some(Value::Loss(discs)),
        }
    }

    /// The share of a point that the player can expect: 1 for a win, ½ for a draw, 0 for a loss.
    /// An estimate stays within 0.01 to 0.99.
    pub fn outlook(self) -> f32 {
        match self.proven() {
            Some(Value::Win(_)) => 1.0,
            Some(Value::Loss(_)) => 0.0,
            _ => (1.0 + (-self.points as f32 / LOG_ODDS as f32).exp()).recip().clamp(0.01, 0.99),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.points, self.drawn).cmp(&(other.points, other.drawn))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.proven() {
            Some(Value::Win(1)) => "wins now".to_owned(),
            Some(Value::Win(discs)) => format!("wins in {}", discs.div_ceil(2)),
            Some(Value::Loss(discs)) => format!("loses in {}", discs / 2),
            Some(Value::Draw) => "draws".to_owned(),
            None => format!("{:.0}%", self.outlook() * 100.0),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_read_plainly_and_sort_from_loss_to_win() {
        let estimate = |points| Finding::default().with_points(points);
        let rising = [
            (Finding::win(2).reversed(), "loses in 1"),
            (Finding::win(6).reversed(), "loses in 3"),
            (estimate(-MAX_ESTIMATE), "1%"),
            (estimate(0), "50%"),
            (Finding::DRAW, "draws"),
            // e / (1 + e) is 0.731.
            (estimate(LOG_ODDS), "73%"),
            (Finding::win(9), "wins in 5"),
            (Finding::win(1), "wins now"),
        ];
        assert!(rising.is_sorted_by_key(|&(finding, _)| Score::new(finding)));
        for (finding, text) in rising {
            assert_eq!(Score::new(finding).to_string(), text);
        }
    }
}
