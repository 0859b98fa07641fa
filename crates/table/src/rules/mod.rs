//! A strategy as a list of rules. The first that offers a free tile decides.

mod link;
mod read;
mod vocabulary;
mod words;

use derive_more::Display;
use game::{Player, Position, Tile, Tiles};
use itertools::Itertools;
pub use link::split_link;
pub use read::{BadLine, RulesError};

use crate::Table;

const CORNERS: Tiles = Tiles::from_bits(0b101_000_101);
const SIDES: Tiles = Tiles::from_bits(0b010_101_010);

/// Which tiles a rule offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "`Action::meaning` says what each is")]
pub enum Action {
    Win,
    Block,
    Fork,
    #[strum(to_string = "block fork")]
    BlockFork,
    Centre,
    #[strum(to_string = "opposite corner")]
    OppositeCorner,
    Corner,
    Side,
    Any,
    #[strum(to_string = "tile {0}")]
    Tile(Tile),
}

impl Action {
    /// All but those that name a tile by its number.
    pub const NAMED: [Self; 9] = [
        Self::Win,
        Self::Block,
        Self::Fork,
        Self::BlockFork,
        Self::Centre,
        Self::OppositeCorner,
        Self::Corner,
        Self::Side,
        Self::Any,
    ];

    /// What it offers, in a few words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Win => "A tile that completes a line for O",
            Self::Block => "A tile that would complete a line for X",
            Self::Fork => "A tile that leaves O two ways to win",
            Self::BlockFork => "A tile that would leave X two ways to win",
            Self::Centre => "Tile 5",
            Self::OppositeCorner => "A corner across from an X",
            Self::Corner => "Tile 1, 3, 7 or 9",
            Self::Side => "Tile 2, 4, 6 or 8",
            Self::Any => "Any free tile",
            Self::Tile(_) => "That tile",
        }
    }

    fn offers(self, position: Position, tile: Tile) -> bool {
        let forks = |player| position.with(player, tile).threats(player).len() >= 2;
        match self {
            Self::Win => position.threats(Player::Machine).contains(tile),
            Self::Block => position.threats(Player::Human).contains(tile),
            Self::Fork => forks(Player::Machine),
            Self::BlockFork => forks(Player::Human),
            Self::Centre => tile == Tile::CENTRE,
            Self::OppositeCorner => faces(position.discs(Player::Human), tile),
            Self::Corner => CORNERS.contains(tile),
            Self::Side => SIDES.contains(tile),
            Self::Any => true,
            Self::Tile(named) => tile == named,
        }
    }
}

/// Whether a tile is a corner, with one of these discs across from it.
fn faces(discs: Tiles, tile: Tile) -> bool {
    CORNERS.contains(tile) && Tile::new(10 - tile.number()).is_some_and(|it| discs.contains(it))
}

/// What a side may have on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Holding {
    #[display("a corner")]
    Corner,
    #[display("opposite corners")]
    OppositeCorners,
    #[display("a side")]
    Side,
    #[display("{}", if *_0 == Tile::CENTRE { "the centre".to_owned() } else { format!("tile {_0}") })]
    Tile(Tile),
}

/// What must be so for a rule to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Condition {
    /// A side has this.
    #[display("{} has {_1}", _0.disc())]
    Has(Player, Holding),
    /// It is the machine's first move, its second, and so on.
    #[display("it is move {_0}")]
    Move(u8),
}

impl Condition {
    /// The most moves that the machine makes in a game.
    pub const MOVES: u8 = 5;

    /// Every condition on one side's discs.
    pub fn of(player: Player) -> impl Iterator<Item = Self> {
        let named =
            [Holding::Tile(Tile::CENTRE), Holding::Corner, Holding::OppositeCorners, Holding::Side];
        let tiles = Tile::all().filter(|&tile| tile != Tile::CENTRE).map(Holding::Tile);
        named.into_iter().chain(tiles).map(move |holding| Self::Has(player, holding))
    }

    fn holds(self, position: Position) -> bool {
        match self {
            Self::Move(number) => position.discs(Player::Machine).len() + 1 == usize::from(number),
            Self::Has(player, holding) => position.discs(player).iter().any(|tile| match holding {
                Holding::Corner => CORNERS.contains(tile),
                Holding::OppositeCorners => faces(position.discs(player), tile),
                Holding::Side => SIDES.contains(tile),
                Holding::Tile(named) => tile == named,
            }),
        }
    }
}

/// One line of a list.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
#[display("{action}{}{}", if conditions.is_empty() { "" } else { " if " }, conditions.iter().join(" and "))]
pub struct Rule {
    /// What it offers.
    pub action: Action,
    /// All of these must be so.
    pub conditions: Vec<Condition>,
    /// The comments that came with it in a file, which go back there.
    comments: Vec<String>,
}

impl From<Action> for Rule {
    fn from(action: Action) -> Self {
        Self { action, conditions: Vec::new(), comments: Vec::new() }
    }
}

impl Rule {
    /// The lowest free tile that it offers.
    pub fn offer(&self, position: Position) -> Option<Tile> {
        let applies = self.conditions.iter().all(|it| it.holds(position));
        position.free().iter().find(|&tile| applies && self.action.offers(position, tile))
    }
}

/// The rules, in the order in which they are tried. They display on one line, with commas between.
#[derive(Clone, Debug, Default, PartialEq, Eq, Display)]
#[display("{}", _0.iter().join(", "))]
pub struct Rules(pub Vec<Rule>);

impl Rules {
    /// The most rules in a list.
    pub const LONGEST: usize = 200;

    /// The place in the list of the rule that decides, and its tile.
    pub fn choose(&self, position: Position) -> Option<(usize, Tile)> {
        self.0.iter().enumerate().find_map(|(index, rule)| Some((index, rule.offer(position)?)))
    }

    /// The text of a rule file.
    pub fn file(&self) -> String {
        let lines = |rule: &Rule| {
            let comments = rule.comments.iter().map(|comment| format!("# {comment}\n")).join("");
            format!("{comments}{rule}\n")
        };
        self.0.iter().map(lines).collect()
    }

    /// Its reply at each position that play can reach.
    pub fn table(&self, wheel: Tiles) -> Table {
        Table::reached(wheel, |position| Some(self.choose(position)?.1))
    }
}
