//! Setting a step's scene, on a machine of its own.

use chip::Phase;
use game::{Address, Tile};
use machine::Stride;
use table::{
    Table, Work,
    learner::{self, Learner},
};

use super::{
    figures,
    script::{Byte, Scene, Step},
};
use crate::model::{
    message::{Hardware, Make, Play, Transport},
    playback::Mode,
    session::Remark,
    ultimate::{Seat, UltimateGame},
    workshop::SharedWork,
    workspace::Workspace,
};

pub(super) fn resolve(byte: &Byte) -> Option<(Address, Tile)> {
    Some((figures::discs(&byte.at)?, byte.tile.parse().ok()?))
}

pub(super) fn set(step: &Step) -> Workspace {
    let (scene, mut workspace) = (&step.scene, Workspace::default());
    fill_socket(scene, &mut workspace);
    let (session, mut moves) = (&mut workspace.session, scene.moves.clone());
    let pending = scene.cycles.and_then(|cycles| Some((moves.pop()?, cycles)));
    session.play(Play::Replay(scene.first, None, moves));
    if scene.scanned || pending.is_some() {
        Phase::ALL.iter().for_each(|_| session.travel(Transport::Forward(Stride::Cycle)));
        session.travel(Transport::RunOrPause);
    }
    if let Some((tile, cycles)) = pending {
        session.play(Play::Touch(tile));
        (0..cycles).for_each(|_| session.travel(Transport::Forward(Stride::Cycle)));
    }
    if session.is_at_opening() && !session.now().is_busy() {
        // The usual first sentence offers any tile, and a lesson may want a certain one.
        session.remark = Some(Remark::AtRest("The board is empty.".to_owned()));
    }
    session.locked = step.goal.is_question() || scene.hidden_fault;
    if scene.paused {
        session.playback.mode = Mode::Paused;
    }
    (workspace.place.page, workspace.place.tab) = (scene.page, scene.tab);
    if let Some(puzzle) = scene.puzzle {
        let seats = [Seat::Search(::ultimate::Level::Hard), Seat::Human].map(Some);
        workspace.ultimate = UltimateGame::from_moves(&puzzle.get().moves(), seats);
    }
    workspace
}

/// If the scene's image is made by one of the Make page's methods, it is put on that page too.
fn fill_socket(scene: &Scene, Workspace { session, workshop, place, .. }: &mut Workspace) {
    let stored = scene.store.as_ref().and_then(resolve);
    let work = if scene.hand {
        let mut replies = Table::default();
        if let Some((discs, tile)) = stored {
            replies.store(discs.position().expect("the tests set every scene"), tile, true);
        }
        Work::Hand(replies)
    } else if let Some(rules) = &scene.rules {
        Work::Rules(rules.parse().expect("the tests set every scene"))
    } else if let Some(training) = &scene.learner {
        let method = if training.michie { learner::Method::Michie } else { learner::Method::Prune };
        Work::Learned(Learner::new(method, 1))
    } else {
        if let Some((discs, tile)) = stored {
            session.change(Hardware::Store(discs.value(), tile.number()));
        }
        return;
    };
    place.method = workshop.open(SharedWork(work.into()));
    if let Some(training) = &scene.learner {
        workshop.update(Make::Train(training.games), &mut place.method, session);
        while workshop.matchboxes.is_training() {
            workshop.train();
        }
    }
    if scene.learner.as_ref().is_none_or(|training| training.burnt) {
        workshop.update(Make::Burn, &mut place.method, session);
    }
}
