//! A game up to one moment, which is what a link holds and what is kept between runs.

use game::Player;
use machine::{Hand, Status, Step};

use super::Session;
use crate::model::{
    game::{Action, Game, MAX_MOMENTS, Run, awaits_reply},
    socket::{Rom, Socket},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bookmark {
    pub(crate) game: Game,
    /// Whether the machine's last O is not down yet.
    pub(crate) waiting: bool,
    /// The moment on view, counted from the landing of the last disc, unless the machine is at rest.
    pub(crate) step: Option<usize>,
}

impl Bookmark {
    /// Plays it, or says why it cannot be played.
    fn run(&self, socket: &Socket) -> Result<Run, String> {
        let setup = self.game.setup(socket);
        let netlist = setup.power_on().map_err(|error| error.to_string())?.netlist().clone();
        let mut moves = 0;
        for entry in &self.game.log {
            match &entry.action {
                Action::Play(_) => moves += 1,
                Action::Hold(net, _) => _ = netlist.find(net).map_err(|error| error.to_string())?,
                Action::Pattern(_) => {}
            }
        }
        // Each turn of the human brings three steps of progress: X, the lookup and O.
        let lookups = moves + usize::from(setup.first == Player::Machine);
        let stop = self.waiting.then(|| (moves + 2 * lookups).saturating_sub(1));
        let mut run = Run::new(&self.game, socket, stop);
        if let Some(steps) = self.step {
            let record = &mut run.record;
            let landing =
                record.moments().rposition(|moment| matches!(moment.last_step(), Step::Disc(..)));
            record.seek(landing.unwrap_or(0));
            (0..steps).for_each(|_| _ = record.step());
        }
        Ok(run)
    }
}

impl Session {
    /// The game on view. One that is running is marked where it will come to rest.
    pub(crate) fn bookmark(&self) -> Bookmark {
        let (is_moving, record) = (self.is_moving(), self.record());
        let (view, until) =
            if is_moving { (record.latest(), usize::MAX) } else { (self.now(), self.run.moment()) };
        let entries = self.game.log.iter().zip(&self.run.moments);
        let done = entries.filter(|(_, moment)| moment.is_some_and(|moment| moment <= until));
        let mut log: Vec<_> = done.map(|(entry, _)| entry.clone()).collect();
        let is_reaching = matches!(view.status(), Status::Reaching(_));
        if is_reaching && !is_moving {
            log.pop_if(|entry| matches!(entry.action, Action::Play(_)));
        }
        let since_disc =
            (1..=record.cursor()).rev().take(MAX_MOMENTS).map(|index| record[index].last_step());
        let since_disc = since_disc.take_while(|step| !matches!(step, Step::Disc(..)));
        let steps = since_disc.filter(|&step| step != Step::Choice).count();
        let waits_for_user = self.game.hand == Hand::Manual && (awaits_reply(view) || is_reaching);
        Bookmark {
            game: Game { log, ..self.game.clone() },
            waiting: if is_moving { waits_for_user } else { awaits_reply(view) },
            step: (!is_moving && !self.run.has_just_settled() && steps < MAX_MOMENTS)
                .then_some(steps),
        }
    }

    /// Plays a game with a ROM, and shows it. One that `must_be_whole` is refused if any move is.
    pub(in crate::model) fn open(
        &mut self,
        mut bookmark: Bookmark,
        rom: Rom,
        must_be_whole: bool,
    ) -> Result<(), String> {
        // The same board from a file knows where that is, and whether its netlist is stale.
        let Game { rig, own_board, .. } = &mut bookmark.game;
        if let (Some(board), Some(own)) = (own_board, &self.own_board)
            && board.is_same(own)
        {
            let chosen = (rig != rig.base()).then(|| own.rig.with_chip(rig.chip()).ok()).flatten();
            (*rig, *board) = (chosen.unwrap_or(own.rig.clone()), own.clone());
        }
        let socket = Socket::new(&rom, self.own_image(), &bookmark.game.rig);
        let run = bookmark.run(&socket)?;
        if let Some((tile, cause)) = run.refusal.filter(|_| must_be_whole) {
            return Err(format!("X{tile} cannot be played: {cause}"));
        }
        self.own_board = bookmark.game.own_board.clone().or(self.own_board.take());
        (self.game, self.rom, self.socket, self.run) = (bookmark.game, rom, socket, run);
        (self.remark, self.tested, self.analysis) = Default::default();
        self.resume();
        if bookmark.step.is_some() || bookmark.waiting {
            self.look();
        }
        Ok(())
    }
}
