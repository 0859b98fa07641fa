//! What can be wrong with a board that was built: a held net, or a mistake in its soldering.

use std::str::FromStr;

use strings::ParseError;
use strum::{Display, EnumIter, EnumString};

/// One thing wrong with a board.
///
/// | Written | Means |
/// |---|---|
/// | `A6=0`, `D2=1` | The net is held low or high |
/// | `swap:A3,A5` | The two nets' drivers are exchanged |
/// | `bridge:A3,A4` | The two nets are joined. Where their drivers disagree, low is assumed to win |
/// | `open:U11.9` | That pin of an IC is lifted off its net |
/// | `sensors:mirrored` | A [`SensorMistake`] |
#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Display)]
pub enum Fault {
    /// A net, and whether it is held high.
    #[display("{_0}={}", u8::from(*_1))]
    Held(String, bool),
    /// Two nets.
    #[display("swap:{}", _0.join(","))]
    Swap([String; 2]),
    /// Two nets.
    #[display("bridge:{}", _0.join(","))]
    Bridge([String; 2]),
    /// A part's reference, and its pin's number or name.
    #[display("open:{}", _0.join("."))]
    Open([String; 2]),
    /// All the sensors of a disc machine.
    #[display("sensors:{_0}")]
    Sensors(SensorMistake),
}

/// A mistake that is made in the same way at every sensor. It displays as its word in a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum SensorMistake {
    /// Each X sensor is on the O line of its tile, and the reverse.
    Exchanged,
    /// Each is active with no disc, and idle with one.
    Inverted,
    /// The left and right columns have changed places.
    Mirrored,
    /// The top and bottom rows have changed places.
    Keypad,
    /// Rows and columns have changed places.
    Columns,
    /// Tile 9's sensors are on tile 1's lines, and so on.
    Backwards,
}

impl SensorMistake {
    /// What it says of the sensors.
    fn words(self) -> &'static str {
        match self {
            Self::Exchanged => "exchanged between X and O",
            Self::Inverted => "inverted",
            Self::Mirrored => "mirrored left to right",
            Self::Keypad => "in keypad order (7 8 9 on top)",
            Self::Columns => "numbered down the columns",
            Self::Backwards => "numbered backwards",
        }
    }

    /// The sensor whose line this one is wired to. X on tiles 1 to 9 are 0 to 8, and O are 9 to 17.
    pub fn line(self, sensor: usize) -> usize {
        let (side, row, column) = (sensor / 9, sensor % 9 / 3, sensor % 3);
        let (side, row, column) = match self {
            Self::Exchanged => (1 - side, row, column),
            Self::Inverted => (side, row, column),
            Self::Mirrored => (side, row, 2 - column),
            Self::Keypad => (side, 2 - row, column),
            Self::Columns => (side, column, row),
            Self::Backwards => (side, 2 - row, 2 - column),
        };
        9 * side + 3 * row + column
    }
}

impl Fault {
    /// Holds the named net high or low.
    pub fn held(net: &str, high: bool) -> Self {
        Self::Held(net.to_owned(), high)
    }

    /// The net's name. For a swap or a bridge it is the first net's, and for a lifted pin the part's.
    pub fn net(&self) -> &str {
        match self {
            Self::Held(name, _) => name,
            Self::Swap(names) | Self::Bridge(names) | Self::Open(names) => &names[0],
            Self::Sensors(_) => "sensors",
        }
    }

    /// Whether it holds a net high.
    pub fn is_high(&self) -> bool {
        matches!(self, Self::Held(_, true))
    }

    /// Whether it holds a net. Any other fault changes the wiring, and so needs the power off.
    pub fn is_held(&self) -> bool {
        matches!(self, Self::Held(..))
    }

    /// The nets that it is on. A lifted pin has one of its own, named as in `U11.9`.
    pub fn nets(&self) -> Vec<String> {
        match self {
            Self::Held(name, _) => vec![name.clone()],
            Self::Swap(names) | Self::Bridge(names) => names.to_vec(),
            Self::Open(pin) => vec![pin.join(".")],
            Self::Sensors(_) => Vec::new(),
        }
    }

    /// A few words for it, such as `A6 held low`.
    pub fn phrase(&self) -> String {
        self.words(" ")
    }

    /// The same as a statement: `A6 is held low`.
    pub fn clause(&self) -> String {
        match self {
            Self::Sensors(mistake) => format!("The sensors are {}", mistake.words()),
            _ => self.words(" is "),
        }
    }

    fn words(&self, link: &str) -> String {
        match self {
            Self::Held(net, high) => format!("{net}{link}held {}", chip::Level::from(*high)),
            Self::Swap([a, b]) => format!("{a}{link}swapped with {b}"),
            Self::Bridge([a, b]) => format!("{a}{link}bridged to {b}"),
            Self::Open([part, pin]) => format!("{part} pin {pin}{link}lifted"),
            Self::Sensors(mistake) => format!("sensors {}", mistake.words()),
        }
    }
}

impl FromStr for Fault {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let pair = |halves: Option<(&str, &str)>| {
            let names = halves.map(|(a, b)| [a, b].map(|name| name.trim().to_owned()));
            names.filter(|names| names.iter().all(|name| !name.is_empty()))
        };
        let held = pair(text.rsplit_once('=')).filter(|it| matches!(&*it[1], "0" | "1"));
        let kind = held.map(|[net, level]| Self::Held(net, level == "1")).or_else(|| {
            let (word, rest) = text.split_once(':')?;
            match &*word.trim().to_ascii_lowercase() {
                "swap" => pair(rest.split_once(',')).map(Self::Swap),
                "bridge" => pair(rest.split_once(',')).map(Self::Bridge),
                "open" => pair(rest.rsplit_once('.')).map(Self::Open),
                "sensors" => rest.trim().parse().ok().map(Self::Sensors),
                _ => None,
            }
        });
        let expected = "a fault: use NET=0 or NET=1 as in A6=0, swap:A3,A5, bridge:A3,A4, open:U11.9, \
             or sensors: and one of exchanged, inverted, mirrored, keypad, columns and backwards";
        kind.ok_or_else(|| ParseError::new(text, expected))
    }
}

/// Why a fault cannot be made on a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FaultError(pub(crate) String);

impl From<chip::UnknownNet> for FaultError {
    fn from(error: chip::UnknownNet) -> Self {
        Self(error.to_string())
    }
}
