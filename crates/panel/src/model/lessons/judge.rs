//! Judging what the learner has done on the machine.

use board::Fault;
use chip::Phase;
use game::{Address, Ending, Player, Position, Tile, Value};
use machine::Status;
use table::Work;

use super::{
    Course, figures,
    scene::resolve,
    script::{Goal, Standard, Step},
};
use crate::model::{game::awaits_reply, place::Page, workshop::Method};

impl Course {
    /// Whether the learner has left the step's scene, as by starting a new game.
    pub(super) fn has_strayed(&self) -> bool {
        let (session, Step { scene, goal, .. }) = (&self.workspace.session, self.step());
        if let Some(puzzle) = scene.puzzle {
            return !self.workspace.ultimate.moves().starts_with(&puzzle.get().moves());
        }
        let is_making = scene.page == Page::Make;
        if is_making && self.has_left_table() {
            return true;
        }
        let (machine, start) = (session.record().latest(), self.start.machine.setup());
        let (mut setup, moves) = (machine.setup(), machine.human_moves());
        // What the step asks to be changed is no straying.
        match goal {
            _ if scene.hidden_fault => return false,
            Goal::Beat if is_making => setup.first = start.first,
            _ if is_making => return false,
            Goal::Stored(_) => setup.image = session.socket().fit.image.clone(),
            Goal::Held(_) => setup.faults.clear(),
            Goal::Overclock => setup.clock = start.clock,
            // The answer is read from the one moment at which the machine was paused.
            Goal::Number(_)
                if scene.cycles.is_some()
                    && session.circuit().levels() != self.start.machine.circuit().levels() =>
            {
                return true;
            }
            _ => {}
        }
        machine.is_pattern()
            || setup != start
            || !moves.starts_with(&scene.moves)
            || goal.is_question() && scene.page.is_playable() && moves != scene.moves
    }

    /// Whether the Make page no longer shows the table that the step is about.
    fn has_left_table(&self) -> bool {
        let (work, start) = (&self.workspace.table().shared, &self.start);
        // A change of rewards leaves other matchboxes, even when they are empty.
        let rewards = |table: &Work| {
            if let Work::Learned(learner) = table { Some(learner.method) } else { None }
        };
        self.workspace.place.method != start.method
            || rewards(&work.0) != rewards(&start.work.0)
            || match self.step().goal {
                Goal::Teach => !self.workspace.workshop.matchboxes.samples.is_empty(),
                Goal::Table(_) | Goal::Reply(_) => work.is_blank() && !start.work.is_blank(),
                _ => *work != start.work,
            }
    }

    /// Whether the learner has done the right thing, or `None` while there is nothing to judge.
    pub(super) fn is_right(&self) -> Option<bool> {
        let (session, scene) = (&self.workspace.session, &self.step().scene);
        let machine = session.now();
        // The first lookups of a game are part of the scene, and going back through them is no answer.
        let moved = !scene.moves.starts_with(&machine.human_moves());
        match &self.step().goal {
            Goal::Number(_) | Goal::Choice { .. } | Goal::Fault => None,
            Goal::Table(standard) => self.meets(standard).then_some(true),
            Goal::Symptom => self.hunt.as_ref()?.shows_symptom().then_some(true),
            Goal::Teach => {
                self.workspace.workshop.matchboxes.ending.map(|it| it == Ending::Won(Player::Human))
            }
            Goal::Reply(byte) => {
                let ((address, tile), table) =
                    (resolve(byte)?, self.workspace.workshop.table(Method::Hand));
                (!table.shared.is_blank()).then(|| {
                    address.position().and_then(|at| table.outcome().table.get(at)) == Some(tile)
                })
            }
            Goal::Held(fault) => {
                let faults = session.record().latest().faults();
                (!faults.is_empty()).then(|| fault.parse::<Fault>().is_ok_and(|it| faults == [it]))
            }
            Goal::Bus(_) if moved => Some(false),
            _ if machine.is_busy() || awaits_reply(machine) => None,
            Goal::Discs(discs) => moved.then(|| figures::discs(discs) == Some(machine.discs())),
            Goal::Bus(discs) => {
                let shown = session.live_address() == figures::discs(discs).map(Address::value);
                (shown && machine.circuit().phase() == Some(Phase::Show)).then_some(true)
            }
            Goal::Stored(byte) => {
                let ((address, tile), image) = (resolve(byte)?, &session.socket().image);
                (moved || image != self.start.machine.image())
                    .then(|| image.byte(address.index()) == tile.number())
            }
            Goal::Overclock => {
                let (circuit, megahertz) = (machine.circuit(), figures::limit_mhz()? + 1);
                let clock = circuit.clock();
                (clock != self.start.machine.circuit().clock()).then(|| {
                    clock.hertz() == megahertz * 1_000_000 && circuit.violation_count() > 0
                })
            }
            Goal::Beat => match machine.status() {
                Status::Over(ending) => Some(ending == Ending::Won(Player::Human)),
                Status::Stalled => Some(false),
                _ => None,
            },
            Goal::Puzzle => {
                let (puzzle, played) = (scene.puzzle?.get(), self.workspace.ultimate.moves());
                played.get(puzzle.moves().len()).map(|&tried| tried == puzzle.answer())
            }
        }
    }

    /// Whether the table that the step is about is in the socket, and is this good.
    fn meets(&self, standard: &Standard) -> bool {
        let table = self.workspace.table();
        let outcome = table.outcome();
        let loses_at_most = |games| outcome.gaps.is_empty() && outcome.losing_games <= games;
        let is_answered =
            |tile| outcome.table.get(Position::EMPTY.with(Player::Human, tile)).is_some();
        let is_safe = |&(position, tile): &(Position, Tile)| {
            position.value_of(Player::Machine, tile) >= Value::Draw
        };
        table.is_in(self.workspace.session.socket())
            && match standard {
                Standard::SafeOpenings => {
                    Tile::all().all(is_answered) && outcome.replies.iter().all(is_safe)
                }
                Standard::AsGoodAs(rules) => {
                    figures::losing_games(rules).is_some_and(loses_at_most)
                }
                Standard::Unbeaten => loses_at_most(0),
            }
    }
}
