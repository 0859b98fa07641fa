//! Where a board keeps each reply in its chip, and which byte lights which lamp.

use game::{Address, Player, Position, Tile, Tiles};

use crate::{Encoding, Image, census, english::count, grade::Table};

/// How one disc machine reads its memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    size: usize,
    /// Each position that the board can look up, in the order of [`Layout::positions`], and its address.
    places: Vec<(Position, u32)>,
    /// The lamps that each byte lights, where that is known.
    lamps: [Option<Tiles>; 256],
    /// Kept, since it takes a look at every place and is asked for in each of the panel's frames.
    base: Option<u32>,
}

impl Layout {
    /// Every position in which a game could ask the machine to move.
    pub fn positions() -> impl Iterator<Item = Position> {
        census::turns()
    }

    /// The layout of a chip of `size` bytes. `places` keeps the order of [`Layout::positions`].
    pub fn new(size: usize, places: Vec<(Position, u32)>, lamps: [Option<Tiles>; 256]) -> Self {
        let is_ours = |&base: &u32| {
            size >= Address::COUNT
                && places.iter().all(|(it, place)| *place == base + it.address().value())
        };
        let base = places.first().map(|first| first.1 & Address::COUNT as u32).filter(is_ours);
        Self { size, places, lamps, base }
    }

    /// Our own address map and one of our encodings, starting at `base`.
    pub fn plain(size: usize, base: u32, encoding: Encoding) -> Self {
        let places = Self::positions().map(|it| (it, base + it.address().value())).collect();
        let lamps =
            std::array::from_fn(|byte| Some(encoding.decode(byte as u8).into_iter().collect()));
        Self::new(size, places, lamps)
    }

    /// The address of the table's first byte, if the table has our address map.
    pub fn base(&self) -> Option<u32> {
        self.base
    }

    /// Whether every byte lights the lamp that it names in this encoding.
    pub fn reads(&self, encoding: Encoding) -> bool {
        (0..=u8::MAX).all(|byte| self.tile(byte) == encoding.decode(byte))
    }

    /// How many bytes the chip holds.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Each position that the board can look up, and its address in the chip.
    pub fn places(&self) -> &[(Position, u32)] {
        &self.places
    }

    /// The address in the chip at which a position is looked up.
    pub fn place(&self, position: Position) -> Option<u32> {
        let found = self.places.binary_search_by_key(&position.address(), |it| it.0.address());
        found.ok().map(|at| self.places[at].1)
    }

    /// The first position that is looked up at an address, in either half of a 512 KiB chip.
    pub(crate) fn position_at(&self, address: Address) -> Option<Position> {
        self.places
            .iter()
            .find(|it| it.1 as usize % Address::COUNT == address.index())
            .map(|it| it.0)
    }

    /// The lamps that a byte lights, if that is known.
    pub(crate) fn lamps(&self, byte: u8) -> Option<Tiles> {
        self.lamps[usize::from(byte)]
    }

    /// The tile whose lamp a byte lights, if it lights exactly one.
    pub fn tile(&self, byte: u8) -> Option<Tile> {
        self.lamps(byte).filter(|lit| lit.len() == 1)?.iter().next()
    }

    /// The lowest byte that lights a tile's lamp and no other.
    pub(crate) fn byte(&self, tile: Tile) -> Option<u8> {
        (0..=u8::MAX).find(|&byte| self.tile(byte) == Some(tile))
    }

    /// What goes where there is no reply: FF, unless that lights a lamp and another byte does not.
    pub(crate) fn filler(&self) -> u8 {
        let is_dark = |byte: &u8| self.lamps(*byte) == Some(Tiles::NONE);
        (0..=u8::MAX).rev().find(is_dark).unwrap_or(Image::ERASED)
    }

    /// The address lines that are the same in every lookup.
    fn tied_lines(&self) -> u32 {
        let first = self.places.first().map_or(0, |it| it.1);
        let changing = self.places.iter().fold(0, |lines, it| lines | it.1 ^ first);
        !changing & (self.size as u32 - 1)
    }

    /// The whole of a chip that plays a table on this board. It repeats across the lines that are tied.
    pub fn write(&self, table: Table<'_>) -> Result<Vec<u8>, String> {
        let tied = self.tied_lines();
        let mut replies: Vec<_> = (self.places.iter())
            .filter_map(|&(position, place)| Some((place, position, table.tile(position)?)))
            .collect();
        replies.sort_by_key(|&(place, position, _)| (place, position.address()));
        collisions(&replies)?;

        let bytes: Vec<_> = Tile::all().map(|tile| self.byte(tile)).collect();
        let mut chip = vec![self.filler(); self.size];
        for (place, _, tile) in replies {
            let byte =
                bytes[tile.index()].ok_or_else(|| format!("no byte lights lamp {tile} alone"))?;
            // Counts up through the levels that the tied lines could have.
            let next = |&levels: &u32| (levels != tied).then(|| levels.wrapping_sub(tied) & tied);
            for levels in std::iter::successors(Some(0), next) {
                chip[(place & !tied | levels) as usize] = byte;
            }
        }
        Ok(chip)
    }
}

/// Refuses replies, in order of address, of which two that differ share one. It names the simplest pair.
fn collisions(replies: &[(u32, Position, Tile)]) -> Result<(), String> {
    let pairs = replies.chunk_by(|a, b| a.0 == b.0).filter_map(|sharing| {
        Some([sharing[0], *sharing.iter().find(|other| other.2 != sharing[0].2)?])
    });
    let pairs: Vec<_> = pairs.collect();
    let free = |pair: &&[(u32, Position, Tile); 2]| pair[0].1.free().len() + pair[1].1.free().len();
    let Some([(place, a, a_tile), (_, b, b_tile)]) = pairs.iter().rev().max_by_key(free) else {
        return Ok(());
    };
    let others = match pairs.len() - 1 {
        0 => String::new(),
        more => format!(
            "; positions collide at {} too",
            count(more, "other address", "other addresses")
        ),
    };
    Err(format!(
        "{} and {} both form address {place}, but the replies to them are {a_tile} and {b_tile}{others}",
        discs(a.address()),
        discs(b.address())
    ))
}

/// Discs as a builder types them: `X4,X7,O5`.
pub fn discs(discs: Address) -> String {
    let side = |player: Player| {
        discs.discs(player).iter().map(move |tile| format!("{}{tile}", player.disc()))
    };
    let all: Vec<_> = Player::BOTH.into_iter().flat_map(side).collect();
    if all.is_empty() { "the empty board".to_owned() } else { all.join(",") }
}
