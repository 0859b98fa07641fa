//! A sheet as a page to print, in black and white.

use crate::{
    Align, Point, Rect, Shape, Sheet, Spot, Style, Text,
    text::{shortened, wrapped},
};

/// The papers, on their sides, in millimetres.
pub(crate) const PAPERS: [(&str, Spot); 5] = [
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

impl Sheet {
    /// The smallest paper on which it is legible, its size, and the pitch on it.
    fn page(&self) -> (&'static str, Spot, f32) {
        let fit = |(name, paper): (_, Spot)| {
            let ([width, height], edges) = (self.bounds.size(), 2.0 * (MARGIN + PADDING));
            (
                name,
                paper,
                ((paper[0] - edges) / width)
                    .min((paper[1] - edges - TITLE) / height)
                    .min(GREATEST_PITCH),
            )
        };
        PAPERS
            .map(fit)
            .into_iter()
            .find(|page| page.2 >= LEAST_PITCH[usize::from(page.0 != "A4")])
            .unwrap_or(fit(PAPERS[4]))
    }

    /// The paper that [`Sheet::svg`] is made for, such as `A3`.
    pub fn paper(&self) -> &'static str {
        self.page().0
    }

    /// The sheet as an SVG file.
    pub fn svg(&self) -> String {
        let (paper, [width, height], pitch) = self.page();
        let (right, bottom, notes) = (width - MARGIN, height - MARGIN, self.notes().join(" "));
        let mut svg = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" role="img">"#
            ),
            format!(
                "<title>Schematic of {}</title>\n<desc>{}</desc>",
                escape(&self.title),
                escape(&notes)
            ),
            format!(
                "<style>@page {{ size: {width}mm {height}mm; margin: 0 }} @media print {{ :root {{ width: 100%; height: 100% }} }}</style>"
            ),
            format!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##),
            format!(
                r##"<path d="M{MARGIN} {MARGIN}H{right}V{bottom}H{MARGIN}ZM{MARGIN} {}H{right}" fill="none" stroke="#000" stroke-width="0.3"/>"##,
                bottom - TITLE
            ),
        ];
        let write = |[x, y]: Spot, size: f32, more: &str, text: &str| {
            format!(r#"<text x="{x}" y="{y}" font-size="{size}"{more}>{}</text>"#, escape(text))
        };
        let title = Text::new(&shortened(&self.title, 28), Style::Strong, [0.0; 2], Align::Start);
        let left = MARGIN + PADDING + title.bounds().size()[0] * 5.0 / title.size() + 5.0;
        svg.push(write(
            [MARGIN + PADDING, bottom - 3.8],
            5.0,
            r#" font-weight="bold""#,
            &title.text,
        ));
        let lines = wrapped(&notes, ((right - 45.0 - left) / 1.35) as usize);
        let top = bottom - TITLE / 2.0 + 2.4 - 1.5 * lines.len() as f32;
        svg.extend(
            lines
                .iter()
                .zip(0_u8..)
                .map(|(line, row)| write([left, top + 3.0 * f32::from(row)], 2.6, "", line)),
        );
        svg.push(write(
            [right - PADDING, bottom - 4.6],
            2.6,
            r#" text-anchor="end""#,
            &format!("Drawn by noughts, for {paper}"),
        ));

        let ([x, y], middle) = (self.bounds.centre(), (height - TITLE) / 2.0);
        // Some programs set very small fonts badly, so the drawing is written in tenths of a pitch.
        svg.push(format!(
            r#"<g transform="translate({:.2} {:.2}) scale({:.4})">"#,
            width / 2.0 - x * pitch,
            middle - y * pitch,
            pitch / 10.0
        ));
        svg.extend(self.strokes());
        svg.extend(self.texts().map(|it| text(&it)));
        svg.push("</g>\n</svg>\n".to_owned());
        svg.join("\n")
    }

    fn strokes(&self) -> Vec<String> {
        let line = |ends: &[Point; 2]| path(&ends.map(Point::spot));
        let stroke =
            |width: f32, data: String| format!(r#"<path stroke-width="{width}" d="{data}"/>"#);
        let leads = self
            .figures
            .iter()
            .flat_map(|it| it.pins())
            .map(|pin| path(&[pin.at.spot(), pin.root()]));
        let wires = self
            .wires
            .iter()
            .chain(self.buses.iter().flat_map(|bus| &bus.entries))
            .map(|it| line(&it.ends));
        let crosses = self.unused.iter().flat_map(|at| {
            [-0.22, 0.22].map(|y| path(&[at.plus([-0.22, y]), at.plus([0.22, -y])]))
        });
        let mut strokes = vec![
            r##"<g fill="none" stroke="#000" stroke-width="1.1" stroke-linecap="round" stroke-linejoin="round">"##.to_owned(),
            stroke(0.7, wires.chain(leads).chain(crosses).collect()),
            stroke(2.8, self.buses.iter().flat_map(|bus| &bus.lines).map(line).collect()),
        ];
        let shapes = self.figures.iter().flat_map(|it| it.shapes(&self.contents, false));
        strokes.extend(shapes.chain(self.rails.iter().flat_map(|rail| rail.shapes())).map(
            |shape| match shape {
                Shape::Line(spots) => format!(r#"<path d="{}"/>"#, path(&spots)),
                Shape::Body(spots) => format!(r##"<path fill="#f2f2f2" d="{}Z"/>"##, path(&spots)),
                Shape::Solid(spots) => {
                    format!(r##"<path fill="#000" stroke-width="0.5" d="{}Z"/>"##, path(&spots))
                }
                Shape::Ring(centre, radius) => circle(centre, radius, r#" stroke-width="0.8""#),
            },
        ));
        strokes.push("</g>".to_owned());
        strokes.extend(self.junctions.iter().map(|(_, at)| circle(at.spot(), 0.19, "")));
        strokes
    }
}

fn tenths(length: f32) -> f32 {
    (length * 100.0).round() / 10.0 + 0.0
}

fn path(spots: &[Spot]) -> String {
    let pairs: Vec<_> =
        spots.iter().map(|[x, y]| format!("{} {}", tenths(*x), tenths(*y))).collect();
    format!("M{}", pairs.join("L"))
}

fn circle(centre: Spot, radius: f32, more: &str) -> String {
    let [x, y] = centre.map(tenths);
    format!(r#"<circle cx="{x}" cy="{y}" r="{}"{more}/>"#, tenths(radius))
}

fn text(text: &Text) -> String {
    // From halfway up the capitals to the baseline.
    let ([x, y], drop) = (text.at.map(tenths), tenths(text.size() * 0.36));
    let place = match text.is_vertical {
        true => format!(r#"transform="translate({x} {y}) rotate(-90)" y="{drop}""#),
        false => format!(r#"x="{x}" y="{}""#, tenths((y + drop) / 10.0)),
    };
    let anchor = ["", r#" text-anchor="middle""#, r#" text-anchor="end""#][text.align as usize];
    let style = match text.style {
        Style::Strong => r#" font-weight="bold""#,
        Style::Remark => r#" font-style="italic""#,
        _ => "",
    };
    let mut element = format!(
        r#"<text {place} font-size="{}"{anchor}{style}>{}</text>"#,
        tenths(text.size()),
        escape(&text.text)
    );
    if text.is_barred {
        let Rect { min, max } = text.likely_bounds();
        let bar = path(&[[min[0], min[1] - 0.02], [max[0], min[1] - 0.02]]);
        element += &format!(r##"<path stroke="#000" stroke-width="0.55" d="{bar}"/>"##);
    }
    element
}

fn escape(text: &str) -> String {
    // A board's text has no control characters, but XML forbids these two as well.
    let text = text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
