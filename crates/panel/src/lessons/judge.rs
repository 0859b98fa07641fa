//! Judging what the learner has done on the machine.

use board::Fault;
use chip::Phase;
use game::{Ending, Player, Position, Tile, Value};
use machine::Status;

use super::{
    Course, figures,
    scene::resolve,
    script::{Goal, Standard},
};
use crate::{model::workshop::Way, pages::Page};

impl Course {
    /// Whether the learner has left the step's scene, as by starting a new game.
    pub(super) fn has_strayed(&self) -> bool {
        let (session, step) = (&self.workspace.session, self.step());
        if let Some(puzzle) = step.scene.puzzle {
            return !self.workspace.ultimate.game.moves().starts_with(&puzzle.get().moves());
        }
        let machine = session.record().latest();
        let (mut setup, moves) = (machine.setup(), machine.human_moves());
        let is_making = step.scene.page == Page::Make;
        // What the step asks to be changed is no straying.
        match step.goal {
            _ if step.scene.hidden_fault => return false,
            Goal::Beat if is_making => setup.first = self.scene.first,
            _ if is_making => return false,
            Goal::Stored(_) => setup.image = session.socket().fit().image.clone(),
            Goal::Held(_) => setup.faults.clear(),
            Goal::Overclock => setup.clock = self.scene.clock,
            _ => {}
        }
        machine.is_pattern()
            || setup != self.scene
            || !moves.starts_with(&step.scene.moves())
            || step.goal.is_question()
                && step.scene.page.is_playable()
                && moves != step.scene.moves()
    }

    /// Whether the learner has done the right thing, or `None` while there is nothing to judge.
    pub(super) fn judge(&self) -> Option<bool> {
        let (session, scene) = (&self.workspace.session, &self.step().scene);
        let machine = session.now();
        // The first lookups of a game are part of the scene, and going back through them is no answer.
        let moved = !scene.moves().starts_with(&machine.human_moves());
        match &self.step().goal {
            Goal::Number(_) | Goal::Choice { .. } | Goal::Fault => None,
            Goal::Table(standard) => self.meets(standard).then_some(true),
            Goal::Symptom => self.hunt.as_ref()?.shows_symptom().then_some(true),
            Goal::Teach => {
                self.workspace.make.learning.ending.map(|it| it == Ending::Won(Player::Human))
            }
            Goal::Reply(byte) => {
                let ((address, tile), piece) =
                    (resolve(byte)?, self.workspace.make.workshop.piece(Way::Hand));
                (!piece.is_blank()).then(|| {
                    address.position().and_then(|at| piece.outcome().table.get(at)) == Some(tile)
                })
            }
            Goal::Held(fault) => {
                let faults = session.record().latest().faults();
                (!faults.is_empty()).then(|| fault.parse::<Fault>().is_ok_and(|it| faults == [it]))
            }
            Goal::Bus(_) if moved => Some(false),
            _ if machine.is_busy() => None,
            Goal::Discs(discs) => moved.then(|| figures::discs(discs) == Some(machine.discs())),
            Goal::Bus(discs) => {
                let shown = session.live_address() == figures::discs(discs);
                (shown && machine.circuit().phase() == Some(Phase::Show)).then_some(true)
            }
            Goal::Stored(byte) => {
                let ((address, tile), image) = (resolve(byte)?, session.socket().image());
                (moved || image != self.classic.image())
                    .then(|| image.byte(address.index()) == tile.number())
            }
            Goal::Overclock => {
                let (circuit, megahertz) = (machine.circuit(), figures::limit_mhz()? + 1);
                let clock = circuit.clock();
                (clock != self.scene.clock).then(|| {
                    clock.hertz() == megahertz * 1_000_000 && circuit.violation_count() > 0
                })
            }
            Goal::Beat => match machine.status() {
                Status::Over(ending) => Some(ending == Ending::Won(Player::Human)),
                Status::Stalled => Some(false),
                _ => None,
            },
            Goal::Puzzle => {
                let (puzzle, played) = (scene.puzzle?.get(), self.workspace.ultimate.game.moves());
                played.get(puzzle.moves().len()).map(|&tried| tried == puzzle.answer())
            }
        }
    }

    /// Whether the table that the step is about is in the socket, and is this good.
    fn meets(&self, standard: &Standard) -> bool {
        let piece = self.workspace.make.workshop.piece(self.way);
        let outcome = piece.outcome();
        let loses_at_most = |games| outcome.gaps.is_empty() && outcome.losing_games <= games;
        let is_safe = |position: Position| {
            let reply = outcome.replies.iter().find(|it| it.0 == position);
            reply.is_some_and(|it| position.value_of(Player::Machine, it.1) >= Value::Draw)
        };
        piece.is_in(self.workspace.session.socket())
            && match standard {
                Standard::SafeOpenings => {
                    Tile::all().all(|it| is_safe(Position::EMPTY.with(Player::Human, it)))
                }
                Standard::AsGoodAs(rules) => {
                    figures::losing_games(rules).is_some_and(loses_at_most)
                }
                Standard::Unbeaten => loses_at_most(0),
            }
    }
}
