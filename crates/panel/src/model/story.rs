//! The article's example, which plays itself on a machine of its own.

use game::Tile;
use machine::Status;

use super::{message::Play, session::Remark, workspace::Workspace};

/// The seconds for which the board rests before each X.
const PAUSE: f64 = 1.2;

pub(crate) struct Story {
    pub(crate) workspace: Workspace,
    /// The example's tiles that are still to be played, the next one last.
    to_play: Vec<Tile>,
    /// When the next is due.
    due: Option<f64>,
}

impl Story {
    pub(super) fn new() -> Self {
        let mut workspace = Workspace::default();
        workspace.session.move_to_board("static".parse().expect("it is built in"), None);
        workspace.session.remark = Some(Remark::AtRest("The board is empty.".to_owned()));
        Self { workspace, to_play: [4, 7].into_iter().filter_map(Tile::new).collect(), due: None }
    }

    /// Plays the next X if it is due. Returns the seconds until it will be.
    pub(super) fn tick(&mut self, now: f64) -> Option<f64> {
        let session = &mut self.workspace.session;
        if session.is_moving() {
            return None;
        }
        // A reader who takes over is left to it.
        let machine = session.now();
        if machine.status() != Status::HumanToMove
            || machine.lookups().len() + self.to_play.len() != 2
        {
            self.to_play.clear();
        }
        let &tile = self.to_play.last()?;
        let wait = *self.due.get_or_insert(now + PAUSE) - now;
        if wait <= 0.0 {
            session.play(Play::Touch(tile));
            self.to_play.pop();
            self.due = None;
        }
        Some(wait.max(0.0))
    }
}
