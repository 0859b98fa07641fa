//! A game in the fragment of a URL: `first=machine&board=clockless&rom=beatable&moves=7,4`.
//!
//! Links that have been handed out must keep opening, so keys may be added but never changed.

use std::{fmt, str::FromStr};

use chip::Board;
use game::{Player, Tile};
use rom::Strategy;

use super::{session::Session, socket::Socket};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Link {
    first: Player,
    board: Board,
    rom: Strategy,
    moves: Vec<Tile>,
}

impl Link {
    /// The game on view, unless it is one that a link cannot carry.
    pub(crate) fn of(session: &Session) -> Result<Self, &'static str> {
        let (machine, setup) = (session.now(), session.setup());
        let rom = session.socket().strategy().filter(|strategy| strategy.image() == setup.image);
        if machine.is_pattern() || !setup.faults.is_empty() {
            return Err("A link carries a game on a healthy board, and not a pattern or a fault.");
        }
        let rom = rom.ok_or("A link can name only a built-in image that has not been edited.")?;
        Ok(Self { first: setup.first, board: setup.board, rom, moves: machine.human_moves() })
    }

    /// Plays the game on a fresh machine.
    pub(crate) fn open(&self) -> Result<Session, String> {
        let mut session = Session::new(Socket::built_in(self.rom));
        session.replay(|setup| (setup.first, setup.board) = (self.first, self.board), &self.moves);
        match self.moves.get(session.now().human_moves().len()) {
            Some(&tile) => session
                .now()
                .clone()
                .play(tile)
                .map_err(|refusal| format!("X{tile} cannot be played: {refusal}"))?,
            None => return Ok(session),
        }
        Err("its moves cannot be played".to_owned())
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<_> = self.moves.iter().map(Tile::to_string).collect();
        write!(
            f,
            "first={}&board={}&rom={}&moves={}",
            self.first,
            self.board,
            self.rom,
            moves.join(",")
        )
    }
}

impl FromStr for Link {
    type Err = String;

    fn from_str(fragment: &str) -> Result<Self, String> {
        let mut link = Self::default();
        // Mail programs escape the commas.
        let fragment = fragment.replace("%2C", ",").replace("%2c", ",").replace("%20", " ");
        for pair in fragment.trim_start_matches('#').split('&').filter(|pair| !pair.is_empty()) {
            let read = match pair.split_once('=') {
                Some(("first", value)) => {
                    value.parse().map(|first| link.first = first).map_err(|e| format!("{e}"))
                }
                Some(("board", value)) => {
                    value.parse().map(|board| link.board = board).map_err(|e| format!("{e}"))
                }
                Some(("rom", value)) => {
                    value.parse().map(|rom| link.rom = rom).map_err(|e| format!("{e}"))
                }
                Some(("moves", value)) => Tile::parse_list(value)
                    .map(|moves| link.moves = moves)
                    .map_err(|e| format!("{e}")),
                _ => Err(format!("{pair:?} does not set first, board, rom or moves")),
            };
            read?;
        }
        Ok(link)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(fragment: &str) -> Result<Session, String> {
        fragment.parse::<Link>()?.open()
    }

    #[test]
    fn a_link_opens_its_game_and_is_written_back_the_same() {
        assert_eq!(open("#moves=7%2C4").unwrap().now().discs().value(), 8264 + 512);
        let fragment = "first=machine&board=clockless&rom=complete&moves=7";
        assert_eq!(Link::of(&open(fragment).unwrap()).unwrap().to_string(), fragment);
    }

    #[test]
    fn a_bad_link_is_refused_with_its_cause() {
        for (fragment, cause) in [
            ("moves=7,5", "X5 cannot be played: tile 5 is taken"),
            ("moves=7,7", "X7 cannot be played: tile 7 is taken"),
            ("moves=7,4,2,3", "X3 cannot be played: the game is over"),
            ("moves=0", "\"0\" is not a tile"),
            ("first=nobody", "\"nobody\" is not a player"),
            ("mvoes=7", "\"mvoes=7\" does not set"),
        ] {
            let error = open(fragment).unwrap_err();
            assert!(error.starts_with(cause), "{error}");
        }
    }

    #[test]
    fn an_edited_image_gets_no_link() {
        let mut session = open("").unwrap();
        session.edit(|socket| socket.edit(game::Address::default(), 1));
        assert!(Link::of(&session).is_err());
    }
}
