//! What a builder puts on the board and what they see, and how they type both.

use std::{fmt, str::FromStr};

use chip::Ports;
use game::{Address, Player, Tile, Tiles};
use itertools::Itertools;
use table::discs;

/// Discs on the board or presses of its buttons, and the FIRST switch. Written as `8264`, `X7,X4,O5`,
/// `machine:X7,O5` or `P7,P4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// The discs, as the address that they form in the published layout. Each press counts as an X.
    pub discs: Address,
    /// Who the switch says started.
    pub first: Player,
    presses: [Option<Tile>; 5],
}

/// The lamps that lit for a pattern. Written as `64=5`, `8264=2,3` or `machine:0=none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{pattern}={}", Self::write_lamps(*lamps))]
pub struct Sighting {
    /// What was on the board.
    pub pattern: Pattern,
    /// What lit.
    pub lamps: Tiles,
}

impl Pattern {
    /// Some discs, and no presses.
    pub fn new(discs: Address, first: Player) -> Self {
        Self { discs, first, ..Self::default() }
    }

    /// The same with one more press, unless it has as many as a game can.
    pub(super) fn then(mut self, tile: Tile) -> Option<Self> {
        *self.presses.iter_mut().find(|it| it.is_none())? = Some(tile);
        Some(Self { discs: Address::of(self.presses().collect(), Tiles::NONE), ..self })
    }

    /// The same with the switch the other way.
    #[must_use]
    pub fn switched(self) -> Self {
        Self { first: self.first.other(), ..self }
    }

    /// The buttons to press, in order.
    pub fn presses(self) -> impl Iterator<Item = Tile> + Clone {
        self.presses.into_iter().flatten()
    }

    /// Whether it sets a board's wheel spinning, so that lamps glow rather than light.
    pub fn spins(self, ports: &Ports) -> bool {
        ports.wheel.is_some() && self == Self::default().switched()
    }

    /// What to do with a board, as the words of a command: `set the board like this, with FIRST on`.
    pub fn task(self, ports: &Ports) -> String {
        let level = if self.first == Player::Machine { "on" } else { "off" };
        let spin = if ports.wheel.is_some() { " and SPIN held down" } else { "" };
        let switches =
            if ports.has_first() { format!(", with FIRST {level}{spin}") } else { String::new() };
        match self.presses().join(", then ") {
            _ if !ports.has_buttons => format!("set the board like this{switches}"),
            presses if presses.is_empty() => {
                format!("start a new game{switches}, and press no tile")
            }
            presses => format!("start a new game{switches}, and press {presses}"),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = if self.first == Player::Machine { "machine:" } else { "" };
        match self.discs.value() {
            0 => write!(f, "{first}0"),
            _ if self.presses[0].is_some() => {
                write!(f, "{first}{}", self.presses().map(|tile| format!("P{tile}")).join(","))
            }
            _ => write!(f, "{first}{}", discs(self.discs)),
        }
    }
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (first, discs) = match text.split_once(':') {
            Some((first, discs)) => {
                (first.trim().parse().map_err(|error| format!("{error}"))?, discs)
            }
            None => (Player::Human, text),
        };
        if discs.trim_start().starts_with(['P', 'p']) {
            let press = |pattern: Self, word: &str| {
                pattern.then(Tile::new(word.strip_prefix(['P', 'p'])?.parse().ok()?)?)
            };
            return words(discs).try_fold(Self::new(Address::default(), first), press).ok_or_else(
                || format!("{:?} is not up to five presses, as in P7,P4", discs.trim()),
            );
        }
        let discs = match discs.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            true => discs.parse().map_err(|error| format!("{error}"))?,
            false => read_discs(discs)?,
        };
        let both =
            Tile::all().find(|&tile| Player::BOTH.iter().all(|&it| discs.discs(it).contains(tile)));
        match both {
            Some(tile) => Err(format!("{:?} puts both an X and an O on tile {tile}", text.trim())),
            None => Ok(Self::new(discs, first)),
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

fn read_discs(text: &str) -> Result<Address, String> {
    let line = |word: &str| {
        let (letter, number) = word.split_at_checked(1)?;
        let player = Player::BOTH
            .into_iter()
            .find(|it| letter.eq_ignore_ascii_case(&it.disc().to_string()))?;
        Some(1 << Address::line(player, Tile::new(number.parse().ok()?)?))
    };
    let lines: Option<Vec<u32>> = words(text).map(line).collect();
    let discs = lines.and_then(|lines| Address::new(lines.into_iter().reduce(|a, b| a | b)?));
    discs.ok_or_else(|| {
        format!(
            "{:?} is not a pattern of discs: use an address such as 8264, or X7,X4,O5",
            text.trim()
        )
    })
}

impl Sighting {
    /// Reads `5`, `2,3` or `none`.
    pub fn read_lamps(text: &str) -> Result<Tiles, String> {
        if matches!(&*text.trim().to_ascii_lowercase(), "none" | "0") {
            return Ok(Tiles::NONE);
        }
        let tiles: Option<Tiles> = words(text).map(|word| Tile::new(word.parse().ok()?)).collect();
        tiles.filter(|tiles| !tiles.is_empty()).ok_or_else(|| {
            format!(
                "{:?} does not name lamps: use tiles 1 to 9, as in 5 or 2,3, or none",
                text.trim()
            )
        })
    }

    /// Writes what [`Sighting::read_lamps`] reads.
    pub fn write_lamps(lamps: Tiles) -> String {
        if lamps.is_empty() { "none".to_owned() } else { lamps.iter().join(",") }
    }
}

impl FromStr for Sighting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (pattern, lamps) = text.split_once('=').ok_or_else(|| {
            format!("{text:?} is not DISCS=LAMPS, as in 64=5, X7,X4,O5=2,3 or machine:0=none")
        })?;
        Ok(Self { pattern: pattern.parse()?, lamps: Self::read_lamps(lamps)? })
    }
}
