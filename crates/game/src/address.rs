//! The 18-bit number that the discs form.

use std::str::FromStr;

use strings::ParseError;

use crate::{Player, Tile, Tiles};

/// An EPROM address. X on tile n sets line A(n − 1), and O on tile n sets line A(n + 8).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display,
)]
pub struct Address(u32);

impl Address {
    /// The number of address lines.
    pub const LINES: usize = 18;
    /// The number of addresses.
    pub const COUNT: usize = 1 << Self::LINES;

    /// The address with this value, if it fits in 18 bits.
    pub const fn new(value: u32) -> Option<Self> {
        if (value as usize) < Self::COUNT { Some(Self(value)) } else { None }
    }

    /// The address that these discs form. A tile may be in both sets, though on no real board.
    pub const fn of(x: Tiles, o: Tiles) -> Self {
        Self(x.bits() as u32 | (o.bits() as u32) << 9)
    }

    /// Every address, in order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT as u32).map(Self)
    }

    /// The line, 0–17, that this player's disc on this tile drives.
    pub const fn line(player: Player, tile: Tile) -> usize {
        match player {
            Player::Human => tile.index(),
            Player::Machine => tile.index() + 9,
        }
    }

    /// The address as a number.
    pub const fn value(self) -> u32 {
        self.0
    }

    /// The address as an offset into an image.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The tiles that this address gives to a player.
    pub const fn discs(self, player: Player) -> Tiles {
        Tiles::from_bits(match player {
            Player::Human => self.0,
            Player::Machine => self.0 >> 9,
        } as u16)
    }
}

impl FromStr for Address {
    type Err = ParseError;

    /// Reads decimal, or hex after `0x`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let trimmed = text.trim();
        let value = match trimmed.strip_prefix("0x").or_else(|| trimmed.strip_prefix("0X")) {
            Some(hex) => u32::from_str_radix(hex, 16),
            None => trimmed.parse(),
        };
        value
            .ok()
            .and_then(Self::new)
            .ok_or_else(|| ParseError::new(text, "an address: use 0 to 262143, or 0x0 to 0x3FFFF"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn the_published_addresses_come_out_of_the_map() {
        let tiles = |text| Tile::parse_list(text).unwrap().into_iter().collect();
        assert_eq!(Address::of(tiles("7"), Tiles::NONE).value(), 64);
        assert_eq!(Address::of(tiles("7 4"), tiles("5")).value(), 8264);
    }

    #[test]
    fn three_to_the_ninth_addresses_claim_no_tile_twice() {
        assert_eq!(Address::all().filter_map(Address::position).count(), 19_683);
    }

    #[test]
    fn an_address_beyond_18_bits_is_refused() {
        assert!("262144".parse::<Address>().is_err());
        assert!("0x40000".parse::<Address>().is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_address_survives_its_discs_and_its_spellings(value in 0u32..1 << 18) {
            let address = Address(value);
            let (x, o) = (address.discs(Player::Human), address.discs(Player::Machine));
            prop_assert_eq!(Address::of(x, o), address);
            prop_assert_eq!(value.to_string().parse(), Ok(address));
            prop_assert_eq!(format!("{value:#x}").parse(), Ok(address));
        }
    }
}
