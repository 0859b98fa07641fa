//! All that can be wrong with a machine besides its choice of moves, and the verdict that follows.

use chip::Problem;
use table::{Game, grade::Verdict};

use super::{
    lamps::{WrongLamp, wrong_lamps},
    trials,
};
use crate::{Machine, Setup, Status};

/// What has been found wrong with a machine, each with the shortest game that shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Defects {
    /// The problems in the wiring, which need no game, and then those that play has shown.
    pub problems: Vec<(Problem, Option<Game>)>,
    /// What usually works, though the datasheets do not promise it. These do not change the verdict.
    pub risks: Vec<Problem>,
    /// Each way in which a lamp has been lit or dark when it should not be.
    pub wrong_lamps: Vec<(WrongLamp, Game)>,
}

impl Defects {
    /// Those of a board's design: its wiring, its timing, and how it takes power-on and bounce.
    /// The setup's faults play no part.
    pub fn of_design(setup: &Setup) -> Self {
        let check = setup.rig.board().check();
        let mut found = [&check.problems[..], &check.risks].concat();
        found.extend(setup.timing().iter().flat_map(|timing| timing.risks(setup.clock)));
        if check.problems.is_empty() {
            found.extend(setup.rig.why_none_plays(setup.encoding).map(|reason| {
                let text = format!("No image can make this board play: {reason}.");
                Problem::new("cannot-play", text)
                    .because("Look for a part that is the wrong way round, or on the wrong net.")
            }));
            found.extend(trials::problems(&Setup { faults: Vec::new(), ..setup.clone() }));
        }
        let (risks, problems): (Vec<_>, Vec<_>) = found.into_iter().partition(|it| it.is_risk);
        Self {
            problems: problems.into_iter().map(|it| (it, None)).collect(),
            risks,
            wrong_lamps: Vec::new(),
        }
    }

    /// The same, with the problems that ten games show. It leaves the lamps to [`super::examine`], as they depend on the image.
    pub fn of_board(setup: &Setup) -> Self {
        let mut defects = Self::of_design(setup);
        trials::play(&Setup { faults: Vec::new(), ..setup.clone() }, None, |machine| {
            defects.note(machine)
        });
        Self { wrong_lamps: Vec::new(), ..defects }
    }

    /// The problems that are the board's own, whatever its image, its clock and the moment.
    pub fn lasting(&self) -> impl Iterator<Item = &Problem> {
        let lasts = |(problem, game): &&(Problem, Option<Game>)| {
            game.is_none() || matches!(problem.kind, "floating-input" | "glitch")
        };
        self.problems.iter().filter(lasts).map(|(problem, _)| problem)
    }

    /// The verdict on the whole machine, given that on its moves. Every verdict is made here.
    pub fn verdict(&self, moves: Verdict) -> Verdict {
        if self.problems.is_empty() && self.wrong_lamps.is_empty() {
            moves
        } else {
            Verdict::Faulty
        }
    }

    /// The same for one game. Losing it is no fault of the machine, but stalling is.
    pub fn verdict_on_game(&self, machine: &Machine) -> Verdict {
        let has_stalled = machine.status() == Status::Stalled;
        self.verdict(if has_stalled { Verdict::Faulty } else { Verdict::Perfect })
    }

    /// Adds what a game has shown so far. Its machine must be waiting for the human, or done.
    pub fn note(&mut self, machine: &Machine) {
        let game = || Game {
            first: machine.first(),
            opening: machine.opening(),
            moves: machine.human_moves(),
        };
        let is_shorter = |known: &Game| machine.human_moves().len() < known.moves.len();
        let has_stalled = machine.status() == Status::Stalled;
        let settled = (!has_stalled).then(|| machine.settled());
        let circuit = settled.as_ref().unwrap_or(machine).circuit();
        if circuit.violation_count() > 0 {
            // It has come true.
            self.risks.retain(|risk| risk.kind != "clock");
        }
        for problem in circuit.problems().into_iter().chain(circuit.steady_problems()) {
            if problem.is_risk {
                let mut known =
                    self.risks.iter().chain(self.problems.iter().map(|(known, _)| known));
                let is_new = !known.any(|known| known.is_like(&problem));
                self.risks.extend(is_new.then_some(problem));
                continue;
            }
            self.risks.retain(|risk| risk.kind != problem.kind || !risk.is_like(&problem));
            match self.problems.iter_mut().find(|(known, _)| known.is_like(&problem)) {
                Some(known) if known.1.as_ref().is_some_and(is_shorter) => {
                    *known = (problem, Some(game()));
                }
                Some(_) => {}
                None => self.problems.push((problem, Some(game()))),
            }
        }
        for lamp in settled.iter().flat_map(wrong_lamps) {
            match self.wrong_lamps.iter_mut().find(|(known, _)| known.what == lamp.what) {
                Some(known) if is_shorter(&known.1) => *known = (lamp, game()),
                Some(_) => {}
                None => self.wrong_lamps.push((lamp, game())),
            }
        }
    }
}
