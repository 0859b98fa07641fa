//! A board that can be played, and what has been worked out about it.

use std::{
    ops::Range,
    str::FromStr,
    sync::{Arc, OnceLock},
};

use board::{Board, BoardError};
use chip::{Bus, Netlist, Ports, Schedule};
use game::{Address, Player, Tiles};
use rom::{Encoding, Image, Layout, diagnosis::Pinout};
use strings::ParseError;

/// A board that has been compiled. Clones share it, and it is freed with the last of them.
#[derive(Clone, derive_more::Debug, derive_more::Display)]
#[debug("{:?}", self.full_name())]
#[display("{}", self.board().name())]
pub struct Rig(Arc<Shared>);

struct Shared {
    board: Board,
    /// The rig that this is with another chip in its socket, if it is.
    base: Option<Rig>,
    netlist: Arc<Netlist>,
    /// The netlist with the one-hot adapter.
    adapted: OnceLock<Arc<Netlist>>,
    probed: Probed,
}

/// What probing has found. It takes some milliseconds, so each part waits until it is asked for.
#[derive(Default)]
pub(crate) struct Probed {
    /// The layout in each encoding, or why there is none.
    pub(crate) layouts: [OnceLock<Result<Layout, String>>; 2],
    /// The same for a board that can only be seen in play.
    pub(crate) layouts_in_play: [OnceLock<Option<Layout>>; 2],
    /// The table that takes the classic one's place if that does not fit, or why there is none.
    pub(crate) fitted: OnceLock<Option<Result<table::Table, String>>>,
    /// The schedule of its netlist in each encoding, if one can be proved.
    pub(crate) schedules: [OnceLock<Option<Arc<Schedule>>>; 2],
    pub(crate) reads_out_of_turn: OnceLock<bool>,
    pub(crate) wheel: OnceLock<Tiles>,
    pinout: OnceLock<Pinout>,
}

/// Each is read when it is first asked for.
static BUILT_IN: [OnceLock<Rig>; Board::BUILT_IN.len()] = [const { OnceLock::new() }; _];

impl Rig {
    /// Compiles a board, or says why it cannot be played.
    pub fn new(board: Board) -> Result<Self, BoardError> {
        Self::with_base(board, None)
    }

    fn with_base(board: Board, base: Option<Self>) -> Result<Self, BoardError> {
        let (netlist, adapted, probed) =
            (board.compile()?.into(), OnceLock::new(), Probed::default());
        Ok(Self(Arc::new(Shared { board, base, netlist, adapted, probed })))
    }

    /// Each built-in board, the default first.
    pub fn built_in() -> Vec<Self> {
        (0..BUILT_IN.len()).map(Self::nth_built_in).collect()
    }

    fn nth_built_in(place: usize) -> Self {
        let read = || Self::new(Board::built_in(Board::BUILT_IN[place]).ok()?).ok();
        BUILT_IN[place].get_or_init(|| read().expect("the tests play the built-in boards")).clone()
    }

    /// Whether a name is enough to find its file, whatever chip it has.
    pub fn is_built_in(&self) -> bool {
        let place = Board::BUILT_IN.iter().position(|&name| name == self.board().name());
        place.is_some_and(|place| Self::nth_built_in(place) == *self.base())
    }

    /// What its file says.
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// The same board with this memory in its socket. `name` is as it is printed on the chip.
    pub fn with_chip(&self, name: &str) -> Result<Self, BoardError> {
        let base = self.base();
        let board = base.board().with_chip(name)?;
        if board == *base.board() {
            Ok(base.clone())
        } else {
            Self::with_base(board, Some(base.clone()))
        }
    }

    /// The rig with the memory that its file gives it.
    pub fn base(&self) -> &Self {
        self.0.base.as_ref().unwrap_or(self)
    }

    /// The name of the memory in its socket.
    pub fn chip(&self) -> &str {
        self.0.netlist.memory().map_or("", |memory| &memory.value)
    }

    pub(crate) fn pinout(&self) -> &Pinout {
        let pins = self.0.netlist.memory().into_iter().flat_map(|memory| memory.part_type().pins());
        self.probed().pinout.get_or_init(|| Pinout(pins.map(|pin| pin.name().to_owned()).collect()))
    }

    /// Its name, and the chip's if that is not its file's: `clocked with the 27C040`.
    pub fn full_name(&self) -> String {
        match self.0.base {
            Some(_) => format!("{self} with the {}", self.chip()),
            None => self.to_string(),
        }
    }

    /// Its wiring with no fault. One-hot bytes need an adapter between the socket and the data bus.
    pub fn netlist(&self, encoding: Encoding) -> &Arc<Netlist> {
        let adapted = || self.board().netlist(true, &[]).map_or(self.0.netlist.clone(), Arc::new);
        match encoding {
            Encoding::Tile => &self.0.netlist,
            Encoding::OneHot => self.0.adapted.get_or_init(adapted),
        }
    }

    pub(crate) fn schedule(&self, encoding: Encoding) -> Option<Arc<Schedule>> {
        let prove = || Schedule::prove(self.netlist(encoding)).map(Arc::new);
        self.probed().schedules[encoding as usize].get_or_init(prove).clone()
    }

    /// Where it meets the game.
    pub fn ports(&self) -> &Ports {
        self.0.netlist.ports()
    }

    /// Those who can start a game on it.
    pub(crate) fn starters(&self) -> impl Iterator<Item = Player> {
        Player::BOTH.into_iter().filter(|&first| first == Player::Human || self.ports().has_first())
    }

    /// How many bytes its memory holds.
    pub fn capacity(&self) -> usize {
        1 << self.0.netlist.bus(Bus::Address).len()
    }

    /// The one bank of its memory that it can read. `None` means that A18 is a signal.
    pub fn bank(&self) -> Option<usize> {
        let netlist = &self.0.netlist;
        let a18 = netlist.bus(Bus::Address).get(Address::LINES);
        a18.map_or(Some(0), |&a18| netlist.rail(a18).map(usize::from))
    }

    /// The addresses that it can read, which are fewer than its memory's if the highest lines are tied.
    pub fn range_read(&self) -> Range<usize> {
        let netlist = &self.0.netlist;
        let rails: Vec<_> =
            netlist.bus(Bus::Address).iter().map(|&net| netlist.rail(net)).collect();
        let signals = rails.iter().rposition(Option::is_none).map_or(0, |highest| highest + 1);
        let high = (signals..rails.len()).filter(|&line| rails[line] == Some(true));
        let start = high.map(|line| 1 << line).sum();
        start..start + (1 << signals)
    }

    /// The address at which the first bank that it reads starts.
    pub fn first_address(&self) -> u32 {
        (self.bank().unwrap_or(0) * Image::BANK) as u32
    }

    pub(crate) fn probed(&self) -> &Probed {
        &self.0.probed
    }
}

impl Default for Rig {
    fn default() -> Self {
        Self::nth_built_in(0)
    }
}

impl FromStr for Rig {
    type Err = ParseError;

    /// Reads the name of a built-in board.
    fn from_str(name: &str) -> Result<Self, ParseError> {
        let known = ParseError::find(name, "a board", &Board::BUILT_IN)?;
        let place = Board::BUILT_IN.iter().position(|&it| it == known);
        Ok(Self::nth_built_in(place.expect("it was found among them")))
    }
}

impl PartialEq for Rig {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.board(), &self.0.base) == (other.board(), &other.0.base)
    }
}

impl Eq for Rig {}
