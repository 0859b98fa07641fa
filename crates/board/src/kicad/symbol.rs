//! What a KiCad symbol says of a part beyond its value and its nets.

use itertools::Itertools;

use crate::component::{Component, Kind};

/// What people type in a value to say that the part is left off the board.
const NOT_FITTED: [&str; 6] = ["DNP", "DNF", "DNI", "NOPOP", "DO NOT POPULATE", "DO NOT FIT"];

#[derive(Default)]
pub(super) struct Symbol {
    /// Its name in its library, such as `R_Pack04_SIP`. Only a netlist gives it.
    pub(super) name: String,
    /// Whether it is marked as not to be populated.
    pub(super) is_dnp: bool,
    /// The number and the function of each pin that has one.
    pub(super) functions: Vec<(String, String)>,
}

impl Symbol {
    /// Puts all that into the component, so that a board file can be written from it.
    pub(super) fn apply(&self, part: &mut Component) {
        let value =
            format!(" {} ", part.value.to_uppercase().replace(|c: char| !c.is_alphanumeric(), " "));
        if self.is_dnp || NOT_FITTED.iter().any(|words| value.contains(&format!(" {words} "))) {
            return part.pins.clear();
        }
        if part.kind() == Kind::Switch && !value.contains("BRIDGED") {
            let mut words = self.name.split('_').chain(part.footprint.split('_'));
            if let Some(bridged) = words.find(|word| word.starts_with("Bridged")) {
                part.value = format!("{} {bridged}", part.value);
            }
        }
        if let Some(names) = self.names(part)
            && names.iter().all_unique()
            && names.iter().ne(part.pins.iter().map(|pin| &pin.0))
        {
            part.pins.iter_mut().zip(names).for_each(|(pin, name)| pin.0 = name);
            // Its pads no longer have the numbers of our pins.
            part.footprint.clear();
        }
    }

    /// The function of the pin with a number.
    fn function(&self, number: &str) -> Option<String> {
        if let Some((_, function)) = self.functions.iter().find(|(pin, _)| pin == number) {
            return Some(chip::names::label(function));
        }
        // KiCad 5 gives no functions. The pins of its SIP packs are paired in order, and `Q_NPN_BCE` spells its own.
        let pin: u8 = number.parse().ok()?;
        if self.name.ends_with("_SIP") {
            return Some(format!("R{}.{}", pin.div_ceil(2), 2 - pin % 2));
        }
        let letters = self.name.strip_prefix("Q_")?.rsplit('_').next()?;
        letters.chars().nth(usize::from(pin).checked_sub(1)?).map(String::from)
    }

    /// What we call each of the part's pins, if their functions say.
    fn names(&self, part: &Component) -> Option<Vec<String>> {
        let functions = part.pins.iter().map(|(number, _)| self.function(number));
        let functions: Vec<_> = functions.collect::<Option<_>>()?;
        let is_end = |name: &String| name.ends_with(".1") || name.ends_with(".2");
        let pole = |name: &String| if name.contains('K') { "1" } else { "2" }.to_owned();
        let is_pole = |name: &String| name.len() <= 2 && name.contains('A') != name.contains('K');
        match part.kind() {
            Kind::Resistors if functions.iter().all(is_end) => Some(functions),
            Kind::Led | Kind::Diode if !functions.iter().all(is_pole) => None,
            Kind::Led if functions.len() > 2 => Some(functions),
            Kind::Led | Kind::Diode => Some(functions.iter().map(pole).collect()),
            // A memory or a transistor in another package has the same pins under other numbers.
            Kind::Ic(identity) if identity.is_memory() || identity.part_type.is_transistor() => {
                let number =
                    |name: &String| Some(identity.part_type.pin(name)?.number().to_string());
                functions.iter().map(number).collect()
            }
            _ => None,
        }
    }
}
