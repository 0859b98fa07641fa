//! Why the chip is almost empty: what each address can mean, and how many there are of each sort.

use game::{Address, Position};

use table::{boards, turns};

use crate::Image;

/// What an address means, for a map of the ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell {
    /// It gives one tile to both players.
    Impossible,
    /// It is a board, but no game asks the machine to move there.
    Possible,
    /// A game could ask the machine to move there, but the image holds nothing for it.
    MachineToMove,
    /// The image holds something there, whether or not a game could ask for it.
    Programmed,
}

/// The addresses of an image, sorted by what they mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// Every address.
    pub addresses: usize,
    /// Those that give no tile to both players.
    pub possible: usize,
    /// Those at which a game could ask the machine to move.
    pub machine_to_move: usize,
    /// Those that do not hold the filler.
    pub programmed: usize,
    /// The byte that stands for nothing: FF, or 00 in an image that is padded with zeros.
    pub filler: u8,
    image: Image,
}

impl Census {
    /// Counts an image.
    pub fn of(image: &Image) -> Self {
        let filler = filler(image);
        Self {
            addresses: image.bytes().len(),
            possible: boards().count(),
            machine_to_move: turns().len(),
            programmed: image.bytes().len() - count(image, filler),
            filler,
            image: image.clone(),
        }
    }

    /// What one address means.
    pub fn cell(&self, address: Address) -> Cell {
        if self.image.byte(address.index()) != self.filler {
            return Cell::Programmed;
        }
        match address.position().map(Position::starter) {
            None => Cell::Impossible,
            Some(None) => Cell::Possible,
            Some(Some(_)) => Cell::MachineToMove,
        }
    }
}

/// FF, unless more of the image is 00.
fn filler(image: &Image) -> u8 {
    if count(image, 0) > count(image, Image::ERASED) { 0 } else { Image::ERASED }
}

fn count(image: &Image, value: u8) -> usize {
    image.count(image, |byte, _| byte == value)
}
