//! What only a desktop has: files that the command line names, and files that change while they are open.

use std::path::Path;

use super::{
    Model, Notice,
    file::File,
    game::Game,
    own_image::{ImageFile, OwnImage},
    place::Place,
    socket::Rom,
    tray::{Opened, Tray},
};

const CHANGED: &str = "changed on disk, and has been read again";

impl Model {
    pub(super) fn start(&mut self, game: Game, image: Option<OwnImage>) {
        let session = &mut self.own.session;
        session.own_board = game.own_board.clone().or(session.own_board.take());
        (session.game, session.rom) = (game, Rom::default());
        session.refit();
        session.start();
        self.go_to_step(None);
        self.own.place = Place::default();
        self.open(Opened { image, ..Opened::default() });
    }

    /// The files that the user's own machine is made from.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn watched(&self) -> Vec<std::path::PathBuf> {
        let session = &self.own.session;
        let image = session.own_image().filter(|_| session.rom == Rom::Own);
        let board = session.game.own_board.iter().flat_map(|board| board.file.paths.clone());
        image.and_then(|image| image.kept.file.path.clone()).into_iter().chain(board).collect()
    }

    pub(super) fn reread(&mut self, path: &Path) {
        let name = path.file_name().unwrap_or_default().display();
        let image = self.own.session.own_image().and_then(|image| image.kept.file.path.as_deref());
        match if image == Some(path) { self.reread_image(path) } else { self.reread_board() } {
            Ok(true) => {
                let news = format!("{name} {CHANGED}.");
                // A board and its dump may change together.
                let is_other =
                    |old: &String| old.matches(CHANGED).count() == 1 && !old.contains(&news);
                let other = self.notice.take().map(|old| old.text).filter(is_other);
                self.notice =
                    Some(Notice::news(other.map_or(String::new(), |it| it + " ") + &news));
            }
            Ok(false) => {
                _ = self.notice.take_if(|notice| notice.text.starts_with("The file changed"))
            }
            Err(cause) => {
                let text = format!(
                    "The file changed, but cannot be read. {cause}. The last good one stays in use."
                );
                self.notice = Some(Notice::error(text));
            }
        }
    }

    /// Returns whether the machine has changed.
    fn reread_image(&mut self, path: &Path) -> Result<bool, String> {
        let (file, session) = (File::read(path)?, &mut self.own.session);
        let Some(old) = session.own_image().filter(|old| old.kept.file.bytes != file.bytes) else {
            return Ok(false);
        };
        let before = session.socket().clone();
        let image =
            OwnImage::read(ImageFile { file, edits: Default::default(), ..old.kept.clone() })?;
        session.own_image = Some(image);
        session.reload();
        let has_changed =
            (&session.socket().image, &session.socket().work) != (&before.image, &before.work);
        self.own.open_work();
        Ok(has_changed)
    }

    fn reread_board(&mut self) -> Result<bool, String> {
        let Some(old) = self.own.session.game.own_board.clone() else { return Ok(false) };
        let Some((path, kicad)) = old.file.paths.split_first() else { return Ok(false) };
        let board = Tray::read_board(path, kicad.first())?;
        // A netlist that is written again may be the same, but no longer stale.
        let has_changed =
            !board.is_same(&old) || board.rig.board().check() != old.rig.board().check();
        if has_changed {
            self.own.session.move_to_board(board.rig.clone(), Some(board));
        }
        Ok(has_changed)
    }
}
