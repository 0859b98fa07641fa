//! Setting a step's scene, on a machine of its own.

use chip::Phase;
use game::{Address, Tile};
use machine::Stride;
use table::{
    Strategy, Table, Work,
    learner::{Learner, Method},
};

use super::{
    figures,
    script::{Byte, Goal, Scene, Step},
};
use crate::{
    model::{
        playback::Mode,
        session::{Remark, Session},
        socket::Socket,
        workshop::Way,
    },
    pages::{
        Workspace,
        make::MakePage,
        ultimate::game::{Game, Seat},
    },
};

pub(super) fn resolve(byte: &Byte) -> Option<(Address, Tile)> {
    Some((figures::discs(&byte.at)?, byte.tile.parse().ok()?))
}

pub(super) fn set(step: &Step) -> Workspace {
    let (scene, mut make) = (&step.scene, MakePage::default());
    let mut session = Session::new(fill_socket(scene, &mut make));
    let mut moves = scene.moves();
    let pending = scene.cycles.and_then(|cycles| Some((moves.pop()?, cycles)));
    session.replay(|setup| setup.first = scene.first(), &moves);
    if scene.scanned || pending.is_some() {
        Phase::ALL.iter().for_each(|_| session.forward(Stride::Cycle));
        session.run_or_pause();
    }
    if let Some((tile, cycles)) = pending {
        session.touch(tile);
        (0..cycles).for_each(|_| session.forward(Stride::Cycle));
    }
    if session.is_at_opening() && !session.now().is_busy() {
        // The usual first sentence offers any tile, and a lesson may want a certain one.
        session.remark = Some(Remark::AtRest("The board is empty.".to_owned()));
    }
    session.locked = step.goal.is_question() || scene.hidden_fault;
    if scene.paused {
        session.playback.mode = Mode::Paused;
    }
    make.hides_game = matches!(step.goal, Goal::Beat);
    let mut workspace = Workspace::new(session);
    (workspace.page, workspace.tabs.open, workspace.make) = (scene.page, scene.tab, make);
    workspace.schematic.visiting.clone_from(&scene.net);
    if let Some(puzzle) = scene.puzzle {
        let seats = [Seat::Search(ultimate::Level::Hard), Seat::Human];
        workspace.ultimate.game = Game::from_moves(&puzzle.get().moves(), seats);
    }
    workspace
}

/// The scene's image. If that is made in one of the Make page's ways, it is put on that page too.
fn fill_socket(scene: &Scene, make: &mut MakePage) -> Socket {
    let stored = scene.store.as_ref().and_then(resolve);
    let mut is_burnt = true;
    if scene.hand {
        let mut replies = Table::default();
        if let Some((position, tile)) = stored.and_then(|it| it.0.position().zip(Some(it.1))) {
            replies.store(position, tile, true);
        }
        make.open(Work::Hand(replies));
    } else if let Some(rules) = &scene.rules {
        make.open(Work::Rules(rules.parse().expect("the tests set every scene")));
    } else if let Some(training) = &scene.learner {
        let method = if training.michie { Method::Michie } else { Method::Prune };
        make.open(Work::Learned(Learner::new(method, 1)));
        let piece = make.workshop.piece_mut(Way::Learning);
        make.learning.train_at_once(training.games, piece);
        piece.mark_saved();
        is_burnt = training.burnt;
    } else {
        is_burnt = false;
    }
    if is_burnt {
        return Socket::made(make.workshop.current()).scratch();
    }
    let mut socket = Socket::built_in(Strategy::Classic).scratch();
    stored.into_iter().for_each(|(address, tile)| socket.edit(address, tile.number()));
    socket
}
