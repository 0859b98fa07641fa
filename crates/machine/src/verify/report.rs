//! The result of playing every game, for the command line and the panel alike.

use rom::{Layout, report::ImageReport};
use strings::count;
use table::grade::{Counts, Verdict};

use super::Defects;

/// How a machine played, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The moves that the image made in the circuit, and the diagnosis of the image.
    pub image: ImageReport,
    /// What else is wrong with the machine.
    pub defects: Defects,
    /// How the memory was read in those games, on a board that cannot be probed. There is none if
    /// a byte did not always light the same lamp.
    pub layout_in_play: Option<Layout>,
}

impl Report {
    /// The verdict on the whole machine.
    pub fn verdict(&self) -> Verdict {
        self.defects.verdict(self.image.moves)
    }

    /// The grounds for the verdict, to follow it: `4 losses and 2 missed wins in 728 games`.
    pub fn summary(&self) -> String {
        match self.image.human_first.filter(|_| self.image.is_human_first_only) {
            Some(counts) => {
                let verdict = self.defects.verdict(counts.verdict());
                format!(
                    "no table for games that the machine starts. With the human first it is {verdict}: {}",
                    self.grounds(verdict, counts)
                )
            }
            None => self.grounds(self.verdict(), self.image.totals()),
        }
    }

    fn grounds(&self, verdict: Verdict, counts: Counts) -> String {
        let Counts { losses, stalls, missed_wins, .. } = counts;
        let flaws = strings::counts(&[
            (losses, "loss", "losses"),
            (stalls, "stall", "stalls"),
            (missed_wins, "missed win", "missed wins"),
            (self.defects.wrong_lamps.len(), "wrong lamp", "wrong lamps"),
        ]);
        let games = count(counts.games(), "game", "games");
        let problems = count(self.defects.problems.len(), "problem", "problems");
        let risks = match self.defects.risks.len() {
            0 => String::new(),
            risks => format!("; {}", count(risks, "risk", "risks")),
        };
        let grounds = match (verdict, self.defects.problems.is_empty()) {
            (Verdict::Perfect, _) => format!("no loss, stall or missed win in {games}"),
            (Verdict::Unbeaten, _) => format!("no loss or stall in {games}, but {flaws}"),
            (Verdict::Faulty, true) => format!("{flaws} in {games}"),
            _ if flaws.is_empty() => format!("{problems} on the board"),
            _ => format!("{problems} on the board, and {flaws} in {games}"),
        };
        grounds + &risks
    }

    /// The gravest thing that is wrong, in a line, if anything is.
    pub fn worst(&self) -> Option<String> {
        let problem = self.defects.problems.first().map(|(problem, _)| problem.to_string());
        let is_moves = self.image.moves == self.verdict();
        let finding = self.image.findings.first().filter(|_| is_moves).map(|it| it.title());
        problem.or(finding).or(self.defects.wrong_lamps.first().map(|(lamp, _)| lamp.to_string()))
    }
}
