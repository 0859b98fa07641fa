//! The `.kicad_sch` file.

use board::PURPOSE;
use emath::{Align, Pos2};
use itertools::Itertools;

use super::{
    Design,
    library::{Library, POWER_FLAG},
    syntax::{
        FOOTPRINT, PITCH, REFERENCE, STROKE, VALUE, barred, effects, pair, plain, property, quoted,
    },
};
use crate::{
    Bus, Point, Rail, Side, Style, Text,
    geometry::{on_grid, point},
    svg::PAPERS,
    text::{shortened, wrapped},
};

/// In pitches: the room for KiCad's frame, and for its title block above that.
const BORDER: i32 = 6;
const TITLE: i32 = 14;

/// A field's text, already quoted, and where it shows if it does.
type Field<'a> = (String, Option<&'a Text>);

struct Writer<'a> {
    design: &'a Design<'a>,
    library: &'a Library,
    /// Where the sheet's origin is on the paper.
    origin: Point,
    items: Vec<String>,
    /// KiCad 6 lists the symbols a second time.
    instances: Vec<String>,
}

pub(super) fn text(design: &Design<'_>, library: &Library) -> String {
    let sheet = design.sheet;
    let [min, max] = on_grid(sheet.bounds());
    let needed = max - min + point(2 * BORDER, 2 * BORDER + TITLE);
    let in_pitches = |[x, y]: [f32; 2]| point((x / PITCH) as i32, (y / PITCH) as i32);
    let fits = |size: Point| size.x >= needed.x && size.y >= needed.y;
    let (paper, size) = match PAPERS.into_iter().find(|paper| fits(in_pitches(paper.1))) {
        Some((name, size)) => (quoted(name), in_pitches(size)),
        None => (format!("\"User\" {}", pair(needed.spot())), needed),
    };
    let spare = size - needed;
    let origin = point(BORDER + spare.x / 2, BORDER + spare.y / 2) - min;

    let mut writer = Writer { design, library, origin, items: Vec::new(), instances: Vec::new() };
    writer.add_wiring();
    writer.add_parts();
    sheet.rails.iter().for_each(|rail| writer.add_rail(rail));
    writer.add_flags(point(BORDER + 4, size.y - BORDER - TITLE / 2) - origin);

    // The title block has room for four comments, and shows the first at the bottom.
    let mut notes = wrapped(&sheet.notes(), 76);
    notes.truncate(4);
    let comment = |(number, line): (u8, &String)| format!(" (comment {number} {})", plain(line));
    format!(
        "(kicad_sch (version 20211123) (generator noughts)\n  (uuid {})\n  (paper {paper})\n  \
         (title_block (title {}){})\n  (lib_symbols\n{}  )\n{}  \
         (sheet_instances (path \"/\" (page \"1\")))\n  (symbol_instances\n{}  )\n)\n",
        uuid(0),
        plain(&shortened(&sheet.title, 40)),
        (1..).zip(notes.iter().rev()).map(comment).collect::<String>(),
        library.symbols(&format!("{}:", design.name)),
        writer.items.concat(),
        writer.instances.concat(),
    )
}

/// The same board always gives the same file, so these are counted and not random.
fn uuid(number: usize) -> String {
    format!("6e6f7567-6874-4000-8000-{number:012x}")
}

impl Writer<'_> {
    fn place(&self, spot: Pos2) -> String {
        pair(self.origin.plus(spot))
    }

    /// Adds an item, which is given without its outer brackets. Returns its UUID.
    fn add(&mut self, item: String) -> String {
        let uuid = uuid(self.items.len() + 1);
        self.items.push(format!("  ({item} (uuid {uuid}))\n"));
        uuid
    }

    fn add_line(&mut self, kind: &str, ends: [Point; 2]) {
        let [from, to] = ends.map(|end| self.place(end.spot()));
        self.add(format!("{kind} (pts (xy {from}) (xy {to})) {STROKE}"));
    }

    fn add_wiring(&mut self) {
        let sheet = self.design.sheet;
        sheet.wires.iter().for_each(|wire| self.add_line("wire", wire.ends));
        for bus in &sheet.buses {
            for &[from, to] in &bus.lines {
                // In KiCad 9, an entry joins a bus only at the end of a line.
                let is_end = |at: &Point| {
                    [from, to].contains(at) || bus.entries.iter().any(|it| it.ends[1] == *at)
                };
                let pieces = from.line_to(to).filter(is_end).tuple_windows();
                pieces.for_each(|(from, to)| self.add_line("bus", [from, to]));
            }
            self.add_bus_label(bus);
            for [from, to] in bus.entries.iter().map(|entry| entry.ends) {
                let (at, size) = (self.place(from.spot()), pair((to - from).spot()));
                self.add(format!("bus_entry (at {at}) (size {size}) {STROKE}"));
            }
        }
        for (_, at) in &sheet.junctions {
            let at = self.place(at.spot());
            self.add(format!("junction (at {at}) (diameter 0) (color 0 0 0 0)"));
        }
        for at in &sheet.unused {
            self.add(format!("no_connect (at {})", self.place(at.spot())));
        }
        for label in &sheet.labels {
            let (angle, side) =
                if label.text.align == Align::Max { (180, "right") } else { (0, "left") };
            let (name, at) = (quoted(&self.design.label(label.net)), self.place(label.at.spot()));
            let look = effects(Style::Name, &format!(" (justify {side} bottom)"));
            self.add(format!("label {name} (at {at} {angle}) {look}"));
        }
        for text in &sheet.remarks {
            // Loose text cannot be centred.
            let at = self.place(text.span(1.0).left_bottom());
            let look = effects(text.style, " (justify left bottom)");
            self.add(format!("text {} (at {at} 0) {look}", plain(&text.text)));
        }
    }

    /// KiCad wants every bus to be labelled with its members.
    fn add_bus_label(&mut self, bus: &Bus) {
        let Some([first, _]) = bus.lines.first() else { return };
        let members: Vec<_> = bus.vectors.split(' ').map(barred).collect();
        let name = match &members[..] {
            [only] => only.clone(),
            _ => format!("{{{}}}", members.join(" ")),
        };
        let (at, look) = match &bus.caption {
            Some((at, text)) => (at, effects(text.style, " (justify left bottom)")),
            None => (first, "(effects (font (size 0.3 0.3)) (justify left bottom))".to_owned()),
        };
        let angle = if bus.caption.iter().any(|(_, text)| text.is_vertical) { 90 } else { 0 };
        self.add(format!("label {} (at {} {angle}) {look}", quoted(&name), self.place(at.spot())));
    }

    fn add_parts(&mut self) {
        let Self { design, library, .. } = *self;
        for figure in &design.sheet.figures {
            let part = &design.parts[figure.part];
            let mut fields = vec![
                (quoted(&part.reference), Some(&figure.reference)),
                (plain(&part.value), figure.value.as_ref()),
                (plain(&part.footprint), None),
            ];
            fields.extend((!part.job.is_empty()).then(|| (plain(&part.job), None)));
            let symbol = &library.parts[figure.part];
            self.add_symbol(symbol, figure.unit + 1, (figure.at, figure.faces), &fields);
        }
    }

    fn add_rail(&mut self, rail: &Rail) {
        let value = (quoted(&self.design.label(rail.net)), rail.text.as_ref());
        self.add_power("#PWR", &self.library.rails[&rail.net], (rail.at, rail.faces), value);
    }

    /// Tells the rules check that each rail has a supply.
    fn add_flags(&mut self, corner: Point) {
        let (contents, mut at) = (&self.design.sheet.contents, corner);
        for &net in self.library.rails.keys() {
            let faces = if contents.nets[net].rail == Some(true) { Side::Up } else { Side::Down };
            let flag = at + point(4, 0);
            self.add_rail(&contents.rail(net, at, faces));
            self.add_line("wire", [at, flag]);
            let text = Text::new(POWER_FLAG, Style::Plain, flag.plus([0.0, -1.5]), Align::Center);
            let value = (quoted(POWER_FLAG), Some(&text));
            self.add_power("#FLG", POWER_FLAG, (flag, Side::Right), value);
            at.x += 10;
        }
    }

    fn add_power(&mut self, prefix: &str, symbol: &str, place: (Point, Side), value: Field<'_>) {
        let reference = quoted(&format!("{prefix}0{}", self.instances.len() + 1));
        self.add_symbol(symbol, 1, place, &[(reference, None), value, (quoted(""), None)]);
    }

    /// The fields are its reference, its value, its footprint and any job.
    fn add_symbol(&mut self, name: &str, unit: usize, place: (Point, Side), fields: &[Field<'_>]) {
        let (at, faces) = (self.place(place.0.spot()), place.1);
        let property = |(field, (content, text)): (_, &Field<'_>)| match text {
            // A field turns and flips with its symbol. One that is centred stays where it is put.
            Some(text) => {
                let angle = if text.is_vertical == faces.is_vertical() { 0 } else { 90 };
                let place = format!("{} {angle}", self.place(text.span(1.0).center()));
                property(field, content, &place, &effects(text.style, ""))
            }
            None => property(field, content, &format!("{at} 0"), &effects(Style::Plain, " hide")),
        };
        let names = [REFERENCE, VALUE, FOOTPRINT, (4, PURPOSE)];
        let properties: String = names.into_iter().zip(fields).map(property).collect();
        let turn = ["0) (mirror y", "0", "90", "270"][faces as usize];
        let uuid = self.add(format!(
            "symbol (lib_id \"{}:{name}\") (at {at} {turn}) (unit {unit}) (in_bom yes) (on_board yes)\n{properties}   ",
            self.design.name,
        ));
        self.instances.push(format!(
            "    (path \"/{uuid}\" (reference {}) (unit {unit}) (value {}) (footprint {}))\n",
            fields[0].0, fields[1].0, fields[2].0
        ));
    }
}
