//! A part as its files give it: its value, and the nets on its pins.

use chip::{Identity, PartType};
use strings::printable;

use crate::units::resistance;

/// The most components on a board, of whatever kind.
pub(crate) const MAX_COMPONENTS: usize = 2000;
pub(crate) const MAX_PINS: usize = 256;
/// The most pins of all the components together.
const MAX_PINS_IN_ALL: usize = 20_000;
pub(crate) const LONGEST_NAME: usize = 200;

/// How the values of plain diodes begin.
const DIODES: &[&str] = &[
    "1N", "BAT", "BAV", "BAS", "LL4", "MBR", "SS", "UF", "FR", "SB", "SM4", "ES1", "US1", "D_",
    "DIODE", "SCHOTTKY",
];
/// The same for diodes that conduct backwards too, above some voltage.
const ZENERS: &[&str] =
    &["1N47", "1N52", "1N53", "1N7", "BZ", "SMBJ", "SMAJ", "P6KE", "D_ZENER", "D_TVS", "ZENER"];

/// Hall switches that pull pin 3 low near a south pole, with their supply on pins 1 and 2.
const HALL_SWITCHES: &[&str] = &["US5881", "US5781", "A3144"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Component {
    pub(crate) reference: String,
    pub(crate) value: String,
    pub(crate) job: String,
    /// The model that its value names.
    pub(crate) identity: Option<Identity>,
    /// What its KiCad file gives, if it has one.
    pub(crate) footprint: String,
    /// Each pin that is on a net, by its number or its function, and that net.
    pub(crate) pins: Vec<(String, String)>,
    /// Where it sits on the PCB, in micrometres from the top left.
    pub(crate) place: Option<(i64, i64)>,
}

/// What a component is, going by its reference and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Ic(Identity),
    Resistor,
    /// Several resistors in one package.
    Resistors,
    /// A fuse, a bead, a coil or a net tie: as good as a wire.
    Link,
    Switch,
    Hall,
    Led,
    Diode,
    /// A capacitor, a connector, a hole or the like, which the logic does not depend on.
    Inert,
    /// Any other part that there is no model of.
    Unknown,
}

impl Component {
    /// Finds its model: among the board file's own, or else among those built in.
    pub(crate) fn identify(&mut self, models: &[PartType]) {
        self.identity = Identity::among(models, &self.value).or_else(|| Identity::of(&self.value));
    }

    /// Adds it to a board's components, with its names made safe to print.
    pub(crate) fn add_to(mut self, all: &mut Vec<Self>) -> Result<(), String> {
        let pins = self.pins.iter_mut().flat_map(|(pin, net)| [(pin, false), (net, true)]);
        let own = [&mut self.reference, &mut self.value, &mut self.job].map(|name| (name, false));
        for (name, is_net) in own.into_iter().chain(pins) {
            *name = printable(short(name)?);
            // Two names that differ only in letters which could not be read would become one net.
            if short(name)?.contains(char::REPLACEMENT_CHARACTER) && is_net {
                return Err(format!(
                    "the net {name:?} has a letter that cannot be read: save the file as UTF-8"
                ));
            }
        }
        let reference = &self.reference;
        if all.len() == MAX_COMPONENTS {
            return Err(format!("the board has more than the limit of {MAX_COMPONENTS} parts"));
        } else if self.pins.len() > MAX_PINS {
            return Err(format!("{reference} has more than the limit of {MAX_PINS} pins"));
        } else if all.iter().chain([&self]).map(|it| it.pins.len()).sum::<usize>() > MAX_PINS_IN_ALL
        {
            return Err(format!("the board has more than the limit of {MAX_PINS_IN_ALL} pins"));
        } else if self.kind() != Kind::Inert && all.iter().any(|it| it.reference == *reference) {
            return Err(format!("two parts are named {reference}: give each its own"));
        }
        all.push(self);
        Ok(())
    }

    /// The nets on its pins.
    pub(crate) fn nets(&self) -> impl Iterator<Item = &str> {
        self.pins.iter().map(|(_, net)| net.as_str())
    }

    pub(crate) fn touches(&self, net: &str) -> bool {
        self.nets().any(|own| own == net)
    }

    pub(crate) fn net(&self, pin: &str) -> Option<&str> {
        self.pins.iter().find(|(number, _)| number == pin).map(|(_, net)| net.as_str())
    }

    /// Whether every pin's number is one that this part has in its DIP package.
    pub(crate) fn fits(&self, identity: &Identity) -> bool {
        let pins = identity.part_type.pins();
        self.pins
            .iter()
            .all(|(number, _)| pins.iter().any(|pin| pin.number().to_string() == *number))
    }

    /// The letters that its reference begins with.
    pub(crate) fn prefix(&self) -> String {
        let letters = self.reference.chars().take_while(char::is_ascii_alphabetic);
        letters.collect::<String>().to_ascii_uppercase()
    }

    pub(crate) fn is_connector(&self) -> bool {
        matches!(&*self.prefix(), "J" | "P" | "CN" | "CON")
    }

    pub(crate) fn is_capacitor(&self) -> bool {
        matches!(&*self.prefix(), "C" | "CP")
    }

    /// The pins that it joins for good, if it is a link, a net tie, a 0 Ω resistor or a bridged jumper.
    pub(crate) fn joined_pins(&self) -> Vec<&str> {
        let value = self.value.to_ascii_uppercase();
        match self.kind() {
            Kind::Link if self.prefix() == "NT" => self.pins.iter().map(|pin| &*pin.0).collect(),
            Kind::Link => vec!["1", "2"],
            Kind::Resistor if resistance(&self.value) == Some(0) => vec!["1", "2"],
            Kind::Switch if value.contains("BRIDGED123") => vec!["1", "2", "3"],
            Kind::Switch if value.contains("BRIDGED") => vec!["1", "2"],
            _ => Vec::new(),
        }
    }

    /// The anode and the cathode of each LED in it. Pins that have only numbers are as in KiCad's plain LED.
    pub(crate) fn diodes(&self) -> Vec<[&str; 2]> {
        let names = || self.pins.iter().map(|(name, _)| name.as_str());
        let named = |letter| Vec::from_iter(names().filter(|name| name.contains(letter)));
        let [anodes, cathodes] = ['A', 'K'].map(named);
        if anodes.is_empty() || cathodes.is_empty() {
            return vec![["2", "1"]];
        }
        // One anode or one cathode may be common to all.
        let colours = 0..anodes.len().max(cathodes.len());
        colours.map(|at| [anodes[at % anodes.len()], cathodes[at % cathodes.len()]]).collect()
    }

    pub(crate) fn kind(&self) -> Kind {
        let (prefix, value) = (self.prefix(), self.value.to_ascii_uppercase());
        let is_one_of = |starts: &[&str]| starts.iter().any(|it| value.starts_with(it));
        let is_diode = value == "D" || is_one_of(DIODES);
        match prefix.as_str() {
            _ if is_one_of(HALL_SWITCHES) => Kind::Hall,
            "R" if self.pins.len() <= 2 => Kind::Resistor,
            "R" | "RN" | "RP" | "RA" => Kind::Resistors,
            "F" | "FB" | "L" | "NT" => Kind::Link,
            "SW" | "S" | "PB" | "JP" => Kind::Switch,
            "D" if is_one_of(ZENERS) => Kind::Unknown,
            "D" if is_diode && self.pins.len() <= 2 => Kind::Diode,
            "D" if is_diode => Kind::Unknown,
            // Some countries' drawings give ICs this letter.
            "D" if let Some(identity) = &self.identity => Kind::Ic(identity.clone()),
            "D" | "LED" | "LD" | "DL" => Kind::Led,
            "C" | "CP" | "J" | "P" | "CN" | "CON" | "H" | "MH" | "TP" | "BT" => Kind::Inert,
            _ => match self.identity.clone() {
                Some(identity) => Kind::Ic(identity),
                None if self.pins.is_empty() => Kind::Inert,
                None if matches!(prefix.as_str(), "U" | "IC") => Kind::Unknown,
                // A mounting hole or a logo may have pads, but they are all on one net.
                None if self.pins.iter().all(|pin| pin.1 == self.pins[0].1) => Kind::Inert,
                None => Kind::Unknown,
            },
        }
    }
}

/// A name, unless it is too long.
pub(crate) fn short(name: &str) -> Result<&str, String> {
    let cause = || format!("a name is longer than the limit of {LONGEST_NAME} bytes");
    (name.len() <= LONGEST_NAME).then_some(name).ok_or_else(cause)
}
