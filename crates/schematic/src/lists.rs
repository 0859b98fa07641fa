//! A board as lists: its parts, and its wiring pin by pin.

use board::{ListedPart, Listing, Sort};
use itertools::Itertools;
use strings::short_list;

use crate::{Connection, Contents, text::numbered};

/// Parts that are the same to buy.
pub(crate) struct Lot<'a>(pub(crate) Vec<&'a ListedPart>);

impl<'a> Lot<'a> {
    /// The parts in the order of their references, with those that have the same key together.
    pub(crate) fn all<K: PartialEq>(
        parts: &'a [ListedPart],
        key: fn(&ListedPart) -> K,
    ) -> Vec<Self> {
        let mut lots: Vec<(K, Self)> = Vec::new();
        for part in parts.iter().sorted_by_key(|part| numbered(&part.reference)) {
            let key = key(part);
            match lots.iter_mut().find(|(other, _)| *other == key) {
                Some((_, lot)) => lot.0.push(part),
                None => lots.push((key, Self(vec![part]))),
            }
        }
        lots.into_iter().map(|(_, lot)| lot).collect()
    }

    pub(crate) fn references(&self) -> String {
        self.0.iter().map(|part| &part.reference).join(" ")
    }

    /// What they do, each job once.
    pub(crate) fn jobs(&self) -> String {
        let jobs = self.0.iter().map(|part| part.job.as_str()).filter(|job| !job.is_empty());
        let jobs = jobs.map(|job| if job.starts_with("decouples ") { "decoupling" } else { job });
        jobs.unique().join("; ")
    }
}

/// A part's value, spelt in one way: `4k7`, `4.7 kΩ` and `4700` are the same. One that says more, as
/// `4k7 1%` does, is another thing to buy, and stays as it is.
pub(crate) fn value(part: &ListedPart) -> String {
    // The ways to write its unit, and the powers of ten that may stand for its decimal point.
    let (units, prefixes): (&[_], &[_]) = match part.sort {
        Sort::Resistor => (&["Ω", "\u{2126}", "ohm", "ohms"], &[("Rr", 0), ("Kk", 3), ("M", 6)]),
        Sort::Capacitor => (&["F", "f"], &[("Uuµμ", -6), ("Nn", -9), ("Pp", -12)]),
        _ => return part.value.clone(),
    };
    let text = part.value.replace(' ', "");
    let text = units.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(&text);
    let prefixed = prefixes.iter().find_map(|(letters, power)| {
        let (whole, decimals) = text.split_once(|c| letters.contains(c))?;
        Some(format!("{}e{power}", format!("{whole}.{decimals}").trim_end_matches('.')))
    });
    let number = prefixed.as_deref().unwrap_or(text).parse::<f64>();
    number.map_or(part.value.clone(), |number| format!("{number} {}", units[0]))
}

/// `U11.22 (/CE)`, `LED1.2 (anode)` or `R1.1`.
fn pin_name(contents: &Contents, pin: &Connection) -> String {
    let (part, number) = (&contents.parts[pin.part], pin.number.as_str());
    let name = match (&part.sort, number, &pin.model) {
        (Sort::Led | Sort::Diode, "1", _) => "cathode",
        (Sort::Led | Sort::Diode, "2", _) => "anode",
        (.., Some(model)) => model.name(),
        (.., None) => return format!("{}.{number}", part.reference),
    };
    format!("{}.{number} ({name})", part.reference)
}

/// Every part and every connection, as text to wire a board by.
pub fn wiring_list(listing: Listing) -> String {
    let (title, contents) = (listing.name.clone(), Contents::of(listing));
    let parts = Lot::all(&contents.parts, value).into_iter().map(|lot| {
        let uses = [lot.references(), lot.jobs()].iter().filter(|it| !it.is_empty()).join(": ");
        [format!("{} × {}", lot.0.len(), lot.0[0].value), uses]
    });
    let mut nets: Vec<_> = contents.nets.iter().filter(|net| !net.pins.is_empty()).collect();
    nets.sort_by_key(|net| (net.rail.is_none(), numbered(&net.label).unwrap_or((&net.label, 0))));
    let nets = nets.into_iter().map(|net| {
        let order = |pin: &&Connection| (!pin.drives(), pin.part, pin.number.parse::<u8>().ok());
        let pins = net.pins.iter().sorted_by_key(order);
        [net.label.clone(), pins.map(|pin| pin_name(&contents, pin)).join(", ")]
    });
    let open = contents.parts.iter().enumerate().filter_map(|(at, part)| {
        let Sort::Ic(kind) = &part.sort else { return None };
        let numbers = kind.pins().iter().map(|pin| pin.number().to_string());
        let open = numbers.filter(|number| contents.net_on(at, number).is_none()).join(", ");
        (!open.is_empty()).then(|| [part.reference.clone(), open])
    });

    let mut text = format!("The wiring of {title}\n");
    text += "U1.2 is pin 2 of U1, and a / before a name means active low.\n";
    if !contents.added().is_empty() {
        let added = short_list(contents.added().iter().map(|it| &it.reference));
        text += &format!("A real board needs {added} too, which its file does not have.\n");
    }
    text += &section("Parts", parts);
    text += &section("Nets, each with any output first", nets);
    text + &section("Pins to leave open", open)
}

fn section(title: &str, rows: impl Iterator<Item = [String; 2]>) -> String {
    let rows: Vec<_> = rows.collect();
    let width = rows.iter().map(|[name, _]| name.chars().count()).max().unwrap_or(0).min(24);
    let lines = rows.iter().map(|[name, rest]| format!("  {name:width$}  {rest}\n")).join("");
    format!("\n{title}\n{lines}")
}
