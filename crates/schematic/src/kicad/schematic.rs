//! The `.kicad_sch` file.

use board::PURPOSE;

use super::{
    Design,
    library::{Library, POWER_FLAG},
    syntax::{
        FOOTPRINT, PITCH, REFERENCE, STROKE, VALUE, barred, effects, pair, plain, property, quoted,
    },
};
use crate::{
    Align, Bus, Point, Rail, Side, Spot, Style, Text,
    geometry::point,
    svg::PAPERS,
    text::{shortened, wrapped},
};

/// In pitches: the room for KiCad's frame, and for its title block above that.
const BORDER: i32 = 6;
const TITLE: i32 = 14;

/// A symbol in its place.
struct Placed<'a> {
    symbol: &'a str,
    at: Point,
    faces: Side,
    unit: usize,
    /// Each field's text, already quoted, and where it shows if it does.
    reference: (String, Option<&'a Text>),
    value: (String, Option<&'a Text>),
    footprint: &'a str,
    job: &'a str,
}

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
    let [min, max] = sheet.bounds.on_grid();
    let needed = max - min + point(2 * BORDER, 2 * BORDER + TITLE);
    let in_pitches = |[width, height]: Spot| point((width / PITCH) as i32, (height / PITCH) as i32);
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
    let mut notes = wrapped(&sheet.notes().join(" "), 76);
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
    fn place(&self, spot: Spot) -> String {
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
                let ends: Vec<_> = from.line_to(to).filter(is_end).collect();
                ends.windows(2).for_each(|pair| self.add_line("bus", [pair[0], pair[1]]));
            }
            self.add_bus_label(bus);
            for [from, to] in bus.entries.iter().map(|entry| entry.ends) {
                let (at, size) = (self.place(from.spot()), pair((to - from).spot()));
                self.add(format!("bus_entry (at {at}) (size {size}) {STROKE}"));
            }
        }
        for (_, at) in &sheet.junctions {
            self.add(format!(
                "junction (at {}) (diameter 0) (color 0 0 0 0)",
                self.place(at.spot())
            ));
        }
        for at in &sheet.unused {
            self.add(format!("no_connect (at {})", self.place(at.spot())));
        }
        for label in &sheet.labels {
            let (angle, side) =
                if label.text.align == Align::End { (180, "right") } else { (0, "left") };
            let (name, at) = (quoted(&self.design.label(label.net)), self.place(label.at.spot()));
            let look = effects(Style::Name, &format!(" (justify {side} bottom)"));
            self.add(format!("label {name} (at {at} {angle}) {look}"));
        }
        for text in &sheet.remarks {
            // Loose text cannot be centred.
            let room = text.likely_bounds();
            let at = self.place([room.min[0], room.max[1]]);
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
        let (at, angle, look) = match &bus.caption {
            Some((at, text)) => (
                at,
                if text.is_vertical { 90 } else { 0 },
                effects(text.style, " (justify left bottom)"),
            ),
            None => (first, 0, "(effects (font (size 0.3 0.3)) (justify left bottom))".to_owned()),
        };
        self.add(format!("label {} (at {} {angle}) {look}", quoted(&name), self.place(at.spot())));
    }

    fn add_parts(&mut self) {
        let Self { design, library, .. } = *self;
        for figure in &design.sheet.figures {
            let part = figure.part;
            self.add_symbol(&Placed {
                symbol: &library.parts[part],
                at: figure.at,
                faces: figure.faces,
                unit: figure.unit,
                reference: (quoted(&design.references[part]), Some(&figure.reference)),
                value: (plain(&design.sheet.contents.parts[part].value), figure.value.as_ref()),
                footprint: &design.footprints[part],
                job: &design.sheet.contents.parts[part].job,
            });
        }
    }

    fn add_rail(&mut self, rail: &Rail) {
        let value = (quoted(&self.design.label(rail.net)), rail.text.as_ref());
        let symbol = &self.library.rails[&rail.net];
        self.add_symbol(&Placed {
            faces: rail.faces,
            ..self.power("#PWR", symbol, rail.at, value)
        });
    }

    /// Tells the rules check that each rail has a supply.
    fn add_flags(&mut self, corner: Point) {
        let (contents, mut at) = (&self.design.sheet.contents, corner);
        for &net in self.library.rails.keys() {
            let faces = if contents.nets[net].rail == Some(true) { Side::Up } else { Side::Down };
            let flag = at + point(4, 0);
            self.add_rail(&Rail::new(contents, net, at, faces));
            self.add_line("wire", [at, flag]);
            let text = Text::new(POWER_FLAG, Style::Plain, flag.plus([0.0, -1.5]), Align::Middle);
            self.add_symbol(&self.power(
                "#FLG",
                POWER_FLAG,
                flag,
                (quoted(POWER_FLAG), Some(&text)),
            ));
            at.x += 10;
        }
    }

    fn power<'a>(
        &self,
        prefix: &str,
        symbol: &'a str,
        at: Point,
        value: (String, Option<&'a Text>),
    ) -> Placed<'a> {
        let reference = (quoted(&format!("{prefix}0{}", self.instances.len() + 1)), None);
        Placed { symbol, at, faces: Side::Right, unit: 0, reference, value, footprint: "", job: "" }
    }

    fn add_symbol(&mut self, placed: &Placed<'_>) {
        let (at, unit) = (self.place(placed.at.spot()), placed.unit + 1);
        let (footprint, job) = ((plain(placed.footprint), None), (plain(placed.job), None));
        let fields = [
            (REFERENCE, &placed.reference),
            (VALUE, &placed.value),
            (FOOTPRINT, &footprint),
            ((4, PURPOSE), &job),
        ];
        let fields = fields.map(|(field, (content, text))| match text {
            // A field turns and flips with its symbol. One that is centred stays where it is put.
            Some(text) => {
                let angle = if text.is_vertical == placed.faces.is_vertical() { 0 } else { 90 };
                let place = format!("{} {angle}", self.place(text.likely_bounds().centre()));
                property(field, content, &place, &effects(text.style, ""))
            }
            None => property(field, content, &format!("{at} 0"), &effects(Style::Plain, " hide")),
        });
        let turn = ["0) (mirror y", "0", "90", "270"][placed.faces as usize];
        let uuid = self.add(format!(
            "symbol (lib_id \"{}:{}\") (at {at} {turn}) (unit {unit}) (in_bom yes) (on_board yes)\n{}   ",
            self.design.name,
            placed.symbol,
            fields[..3 + usize::from(!placed.job.is_empty())].concat(),
        ));
        self.instances.push(format!(
            "    (path \"/{uuid}\" (reference {}) (unit {unit}) (value {}) (footprint {}))\n",
            placed.reference.0, placed.value.0, footprint.0
        ));
    }
}
