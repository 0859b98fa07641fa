//! The project's own symbols. KiCad draws a symbol with y running up the page.

use std::collections::BTreeMap;

use board::Sort;
use emath::{Pos2, pos2};
use itertools::Itertools;

use super::{
    Design, file_name,
    syntax::{FOOTPRINT, REFERENCE, VALUE, barred, effects, length, pair, plain, property, quoted},
};
use crate::{
    Outline, Pin, Shape, Style,
    symbol::{self, Drive, Form, Symbol, line},
    text::numbered,
};

/// The symbol that tells the rules check that a rail has a supply.
pub(super) const POWER_FLAG: &str = "PWR_FLAG";

#[derive(Default)]
pub(super) struct Library {
    name: String,
    /// Each symbol's name and its text, which has `NAME` wherever that name goes.
    symbols: Vec<(String, String)>,
    /// The symbol of each part.
    pub(super) parts: Vec<String>,
    /// The symbol of each rail, by its net.
    pub(super) rails: BTreeMap<usize, String>,
}

/// Stands for a symbol's name until it has one. No board's text has a control character.
const NAME: &str = "\0";

impl Library {
    pub(super) fn of(design: &Design<'_>) -> Self {
        let sheet = design.sheet;
        let mut library = Self { name: design.name.clone(), ..Self::default() };
        let flag = [[0.0, 0.0], [0.0, -0.5], [-0.4, -0.75], [0.0, -1.0], [0.4, -0.75], [0.0, -0.5]];
        library.add(POWER_FLAG, power("#FLG", "pwr", "power_out line", &[line(flag)]));
        for (listed, units) in design.parts.iter().zip(&sheet.contents.symbols) {
            let prefix = numbered(&listed.reference).map_or("U", |(prefix, _)| prefix);
            let has_one_value = units[0].form != Form::Discrete || listed.sort == Sort::Switch;
            let wanted = file_name(if has_one_value { &listed.value } else { prefix });
            let name = library.add(&wanted, part(prefix, &listed.footprint, units));
            library.parts.push(name);
        }
        for rail in &sheet.rails {
            let (label, shapes) = (design.label(rail.net), symbol::rail(rail.is_high));
            let text = power("#PWR", &label, "power_in line", &shapes);
            let name = library.add(&sheet.contents.nets[rail.net].label.replace('/', ""), text);
            library.rails.insert(rail.net, name);
        }
        library
    }

    /// Returns the symbol's name, which is the one wanted unless a different symbol has that.
    fn add(&mut self, wanted: &str, text: String) -> String {
        let mut name = wanted.to_owned();
        for number in 2.. {
            match self.symbols.iter().find(|(taken, _)| *taken == name) {
                Some(known) if known.1 == text => break,
                Some(_) => name = format!("{wanted}-{number}"),
                None => self.symbols.push((name.clone(), text.clone())),
            }
        }
        name
    }

    /// Every symbol, with `prefix` before its name.
    pub(super) fn symbols(&self, prefix: &str) -> String {
        let named = |(name, text): &(String, String)| {
            format!("  (symbol \"{prefix}{name}\" {}  )\n", text.replace(NAME, name))
        };
        self.symbols.iter().map(named).collect()
    }

    pub(super) fn file(&self) -> String {
        format!("(kicad_symbol_lib (version 20211014) (generator noughts)\n{})\n", self.symbols(""))
    }

    /// The table by which KiCad finds the file.
    pub(super) fn table(&self) -> String {
        let name = &self.name;
        format!(
            "(sym_lib_table\n  (lib (name \"{name}\") (type \"KiCad\") (uri \"${{KIPRJMOD}}/{name}.kicad_sym\") (options \"\") (descr \"\"))\n)\n"
        )
    }
}

fn flipped(Pos2 { x, y }: Pos2) -> String {
    pair(pos2(x, -y))
}

fn part(prefix: &str, footprint: &str, units: &[Symbol]) -> String {
    let first = &units[0];
    let mut text = format!(
        "{}(pin_names (offset 1.016){}) (in_bom yes) (on_board yes)\n",
        if first.shows_numbers { "" } else { "(pin_numbers hide) " },
        if first.shows_names { "" } else { " hide" },
    );
    let (body, shown) = (first.body(), effects(Style::Plain, ""));
    let at = |y| flipped(pos2(body.center().x, y)) + " 0";
    text += &property(REFERENCE, &quoted(prefix), &at(body.top() - 0.6), &shown);
    text += &property(VALUE, &quoted(NAME), &at(body.bottom() + 0.6), &shown);
    text += &property(FOOTPRINT, &plain(footprint), "0 0 0", &effects(Style::Plain, " hide"));
    if units.len() > 1 {
        // The units are not all alike, so KiCad must not swap them when it annotates.
        text += &property((4, "ki_locked"), "\"\"", "0 0 0", &shown);
    }
    for (index, symbol) in units.iter().enumerate() {
        text += &unit(index, symbol.posed(false).map(shape).chain(symbol.pins.iter().map(pin)));
    }
    text
}

fn power(prefix: &str, net: &str, kind: &str, shapes: &[Shape]) -> String {
    let (font, hidden) = (effects(Style::Plain, ""), effects(Style::Plain, " hide"));
    // A hidden power input joins the net of its own name.
    let pin = format!(
        "(pin {kind} (at 0 0 0) (length 0) hide (name {} {font}) (number \"1\" {font}))",
        quoted(net)
    );
    [
        "(power) (pin_numbers hide) (pin_names (offset 0) hide) (in_bom yes) (on_board yes)\n"
            .to_owned(),
        property(REFERENCE, &quoted(prefix), "0 0 0", &hidden),
        property(VALUE, &quoted(NAME), "0 3.81 0", &font),
        unit(0, shapes.iter().map(shape).chain([pin])),
    ]
    .concat()
}

fn unit(index: usize, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("      {item}\n")).collect();
    format!("    (symbol \"{NAME}_{}_1\"\n{items}    )\n", index + 1)
}

fn shape(Shape { outline, spots }: &Shape) -> String {
    let fill = match outline {
        Outline::Line | Outline::Ring(_) => "none",
        Outline::Body => "background",
        Outline::Solid => "outline",
    };
    let look = format!("(stroke (width 0.2) (type default) (color 0 0 0 0)) (fill (type {fill}))");
    if let Outline::Ring(radius) = *outline {
        let (centre, radius) = (flipped(spots[0]), length(radius));
        return format!("(circle (center {centre}) (radius {radius}) {look})");
    }
    let closed = spots.iter().chain(spots.first().filter(|_| fill != "none"));
    let points = closed.map(|&spot| format!("(xy {})", flipped(spot))).join(" ");
    format!("(polyline (pts {points}) {look})")
}

fn pin(pin: &Pin) -> String {
    let kind = match pin.drive {
        Drive::Input => "input",
        Drive::Output => "output",
        Drive::ThreeState => "tri_state",
        Drive::Power => "power_in",
        Drive::Passive => "passive",
    };
    format!(
        "(pin {kind} {} (at {} {}) (length {}) (name {} {}) (number {} {}))",
        if pin.is_clock { "clock" } else { "line" },
        flipped(pin.at.spot()),
        [0, 180, 270, 90][pin.side as usize],
        length(pin.length),
        quoted(&if pin.name.is_empty() { "~".to_owned() } else { barred(&pin.name) }),
        effects(Style::Name, ""),
        plain(&pin.number),
        effects(Style::Number, ""),
    )
}
