//! A sheet as a page to print, in black and white.

use emath::{Pos2, Vec2};
use itertools::{Itertools, chain};
use strings::xml_text;

use crate::{
    Figure, Outline, Point, Rail, Shape, Sheet, Style, Text,
    text::{shortened, wrapped},
};

/// The papers, on their sides, in millimetres.
pub(crate) const PAPERS: [(&str, [f32; 2]); 5] = [
    ("A4", [297.0, 210.0]),
    ("A3", [420.0, 297.0]),
    ("A2", [594.0, 420.0]),
    ("A1", [841.0, 594.0]),
    ("A0", [1189.0, 841.0]),
];
/// From the paper's edge to the frame, from that to the drawing, and the height of the title's strip.
const MARGIN: f32 = 8.0;
const PADDING: f32 = 3.0;
const TITLE: f32 = 11.0;
/// The least pitch in millimetres on A4, and on larger paper. They make names of 5 and 4 points.
const LEAST_PITCH: [f32; 2] = [2.45, 2.0];
const GREATEST_PITCH: f32 = 3.6;
const BOLD: &str = r#" font-weight="bold""#;

impl Sheet {
    /// The smallest paper on which it is legible, its size, and the pitch on it.
    fn page(&self) -> (&'static str, [f32; 2], f32) {
        let edges = Vec2::splat(2.0 * (MARGIN + PADDING)) + Vec2::DOWN * TITLE;
        let pitch = |paper| ((Vec2::from(paper) - edges) / self.bounds().size()).min_elem();
        let pages = PAPERS.map(|(name, paper)| (name, paper, pitch(paper).min(GREATEST_PITCH)));
        let is_legible = |&(name, _, pitch): &_| pitch >= LEAST_PITCH[usize::from(name != "A4")];
        pages.into_iter().find(is_legible).unwrap_or(pages[4])
    }

    /// The paper that [`Sheet::svg`] is made for, such as `A3`.
    pub fn paper(&self) -> &'static str {
        self.page().0
    }

    /// The sheet as an SVG file.
    pub fn svg(&self) -> String {
        let (paper, [width, height], pitch) = self.page();
        let (title, notes) = (xml_text(&self.title), xml_text(&self.notes()));
        let frame = self.frame(paper, width - MARGIN, height - MARGIN);
        // Some programs set very small fonts badly, so the drawing is written in tenths of a pitch.
        let scale = pitch / 10.0;
        let Vec2 { x, y } = Pos2::new(width, height - TITLE) / 2.0 - self.bounds().center() * pitch;
        let (strokes, texts) = (self.strokes(), self.texts().map(|it| text(&it)).join("\n"));
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" role="img">
<title>Schematic of {title}</title>
<desc>{notes}</desc>
<style>@page {{ size: {width}mm {height}mm; margin: 0 }} @media print {{ :root {{ width: 100%; height: 100% }} }}</style>
<rect width="{width}" height="{height}" fill="#fff"/>
{frame}
<g transform="translate({x:.2} {y:.2}) scale({scale:.4})">
{strokes}
{texts}
</g>
</svg>
"##
        )
    }

    /// The frame, and the title's strip at the foot of it.
    fn frame(&self, paper: &str, right: f32, bottom: f32) -> String {
        let write = |x: f32, y: f32, size: f32, more: &str, text: &str| {
            format!(r#"<text x="{x}" y="{y}" font-size="{size}"{more}>{}</text>"#, xml_text(text))
        };
        let (title, maker) = (shortened(&self.title, 28), format!("Drawn by noughts, for {paper}"));
        let left = MARGIN + PADDING + Style::Strong.room(&title) * 5.0 / Style::Strong.size() + 5.0;
        let notes = wrapped(&self.notes(), ((right - 45.0 - left) / 1.35) as usize);
        let top = bottom - TITLE / 2.0 + 2.4 - 1.5 * notes.len() as f32;
        let mut elements = vec![format!(
            r##"<path d="M{MARGIN} {MARGIN}H{right}V{bottom}H{MARGIN}ZM{MARGIN} {}H{right}" fill="none" stroke="#000" stroke-width="0.3"/>"##,
            bottom - TITLE
        )];
        elements.push(write(MARGIN + PADDING, bottom - 3.8, 5.0, BOLD, &title));
        for (row, line) in notes.iter().enumerate() {
            elements.push(write(left, top + 3.0 * row as f32, 2.6, "", line));
        }
        elements.push(write(right - PADDING, bottom - 4.6, 2.6, r#" text-anchor="end""#, &maker));
        elements.join("\n")
    }

    fn strokes(&self) -> String {
        let line = |ends: [Point; 2]| path(&ends.map(Point::spot));
        let entries = self.buses.iter().flat_map(|bus| &bus.entries);
        let wires = chain(&self.wires, entries).map(|wire| line(wire.ends));
        let leads = self.figures.iter().flat_map(Figure::pins).map(|pin| path(&pin.lead()));
        let crosses = self.unused.iter().flat_map(|at| {
            [-0.22, 0.22].map(|y| path(&[at.plus([-0.22, y]), at.plus([0.22, -y])]))
        });
        let thin = chain!(wires, leads, crosses).join("");
        let thick = self.buses.iter().flat_map(|bus| &bus.lines).map(|&ends| line(ends)).join("");
        let symbols = self.figures.iter().flat_map(|figure| figure.shapes(false));
        let shapes = symbols.chain(self.rails.iter().flat_map(Rail::shapes)).map(shape).join("\n");
        let dots = self.junctions.iter().map(|(_, at)| circle(at.spot(), 0.19, "")).join("\n");
        format!(
            r##"<g fill="none" stroke="#000" stroke-width="1.1" stroke-linecap="round" stroke-linejoin="round">
<path stroke-width="0.7" d="{thin}"/>
<path stroke-width="2.8" d="{thick}"/>
{shapes}
</g>
{dots}"##
        )
    }
}

fn shape(Shape { outline, spots }: Shape) -> String {
    let data = path(&spots);
    match outline {
        Outline::Line => format!(r#"<path d="{data}"/>"#),
        Outline::Body => format!(r##"<path fill="#f2f2f2" d="{data}Z"/>"##),
        Outline::Solid => format!(r##"<path fill="#000" stroke-width="0.5" d="{data}Z"/>"##),
        Outline::Ring(radius) => circle(spots[0], radius, r#" stroke-width="0.8""#),
    }
}

fn tenths(length: f32) -> f32 {
    (length * 100.0).round() / 10.0 + 0.0
}

fn path(spots: &[Pos2]) -> String {
    format!("M{}", spots.iter().map(|it| format!("{} {}", tenths(it.x), tenths(it.y))).join("L"))
}

fn circle(Pos2 { x, y }: Pos2, radius: f32, more: &str) -> String {
    format!(r#"<circle cx="{}" cy="{}" r="{}"{more}/>"#, tenths(x), tenths(y), tenths(radius))
}

fn text(text: &Text) -> String {
    let [x, y, size] = [text.at.x, text.at.y, text.style.size()].map(tenths);
    // From halfway up the capitals to the baseline.
    let drop = tenths(text.style.size() * 0.36);
    let place = match text.is_vertical {
        true => format!(r#"transform="translate({x} {y}) rotate(-90)" y="{drop}""#),
        false => format!(r#"x="{x}" y="{}""#, tenths((y + drop) / 10.0)),
    };
    let anchor = ["", r#" text-anchor="middle""#, r#" text-anchor="end""#][text.align as usize];
    let style = match text.style {
        Style::Strong => BOLD,
        Style::Remark => r#" font-style="italic""#,
        _ => "",
    };
    let words = xml_text(&text.text);
    let mut element = format!(r#"<text {place} font-size="{size}"{anchor}{style}>{words}</text>"#);
    if text.is_barred {
        let room = text.span(1.0).translate(Vec2::UP * 0.02);
        let bar = path(&[room.left_top(), room.right_top()]);
        element += &format!(r##"<path stroke="#000" stroke-width="0.55" d="{bar}"/>"##);
    }
    element
}
