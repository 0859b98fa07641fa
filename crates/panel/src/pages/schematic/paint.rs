//! Painting the wires and the symbols at the moment on view.

use board::Sort;
use chip::{Level, Net};
use egui::{Color32, Mesh, Pos2, Rect, Stroke, emath::GuiRounding, epaint::RectShape, vec2};
use schematic::{Outline, Rail, Shape};

use super::{
    camera::View,
    drawing::{Drawing, Target},
    lettering,
    marks::Mark,
};
use crate::{
    look::{canvas::Canvas, theme::Palette},
    model::session::Session,
};

/// What is on view, to be painted and pointed at.
pub(super) struct Scene<'a> {
    pub(super) canvas: Canvas,
    pub(super) view: View,
    pub(super) drawing: &'a Drawing,
    pub(super) session: &'a Session,
    pub(super) marks: &'a [Mark],
    pub(super) pointed: Option<Target>,
}

/// A wire in the style of its level: thick, thin, dashed or dotted. `None` is not simulated.
pub(super) fn wire(canvas: &Canvas, ends: [Pos2; 2], level: Option<Level>, pen: (f32, Color32)) {
    let (weight, ink) = pen;
    let dashed = |length: f32, width: f32| {
        let (pen, dash, gap) = ((width * weight, ink), length * weight, 2.5 * weight);
        canvas.painter.extend(egui::Shape::dashed_line(&ends, pen, dash, gap))
    };
    let solid = |width: f32| {
        // The ends are drawn out, so that corners are square.
        let overlap = (ends[1] - ends[0]).normalized() * (width * weight - 1.0) / 2.0;
        canvas.painter.line_segment([ends[0] - overlap, ends[1] + overlap], (width * weight, ink));
    };
    match level {
        Some(Level::High) => solid(2.4),
        Some(Level::Low) | None => solid(1.0),
        Some(Level::Floating) => dashed(5.0, 1.0),
        Some(Level::Unknown) => dashed(1.8, 1.8),
    }
}

pub(super) fn ink(palette: &Palette, level: Option<Level>) -> Color32 {
    match level {
        Some(Level::High) => palette.good,
        Some(Level::Low | Level::Floating) => palette.faint,
        Some(Level::Unknown) => palette.unknown,
        None => palette.tint(palette.faint, 0.4),
    }
}

/// The band behind a line that stands out.
pub(super) fn halo(canvas: &Canvas, ends: [Pos2; 2], weight: f32, colour: Color32) {
    let (band, colour) = (Rect::from_points(&ends), canvas.tint(colour, 0.5));
    if band.size().min_elem() > 0.5 {
        canvas.painter.line_segment(ends, (7.0 * weight, colour));
    } else {
        canvas.painter.rect_filled(band.expand(3.5 * weight), 3.5 * weight, colour);
    }
}

impl Scene<'_> {
    pub(super) fn paint(&self) {
        self.paint_halos();
        self.paint_wires();
        self.paint_symbols();
        lettering::paint(self);
        for mark in self.marks.iter().rev() {
            mark.places.iter().for_each(|&at| mark.kind.paint(&self.canvas, self.view.point(at)));
        }
    }

    /// The width of a thin line.
    fn weight(&self) -> f32 {
        (self.view.scale / 14.0).max(1.0)
    }

    fn point(&self, spot: Pos2) -> Pos2 {
        self.view.point(spot).round_to_pixel_center(self.canvas.painter.pixels_per_point())
    }

    /// Where a line is on the screen, if it is on view.
    fn line(&self, ends: [Pos2; 2]) -> Option<[Pos2; 2]> {
        let ends = ends.map(|end| self.point(end));
        Rect::from_two_pos(ends[0], ends[1]).expand(8.0).intersects(self.view.rect).then_some(ends)
    }

    /// Whether a net has changed in the last step.
    fn has_changed(&self, live: Option<Net>) -> bool {
        let [now, before] = [self.session.circuit(), self.session.before()].map(|it| it.levels());
        live.is_some_and(|net| now.net(net) != before.net(net))
    }

    pub(super) fn has_bus_changed(&self, bus: usize) -> bool {
        let Drawing { sheet, nets, .. } = self.drawing;
        sheet.buses[bus].nets.iter().any(|&net| self.has_changed(nets[net]))
    }

    /// The nets that stand out while something is pointed at.
    fn nets_of<'a>(&'a self, target: &'a Option<Target>) -> &'a [usize] {
        match target {
            Some(Target::Net(net)) => std::slice::from_ref(net),
            Some(Target::Bus(bus)) => &self.drawing.sheet.buses[*bus].nets,
            Some(Target::Mark(mark)) => &self.marks[*mark].nets,
            _ => &[],
        }
    }

    fn paint_halos(&self) {
        let Self { canvas, drawing, .. } = self;
        let mut marked = vec![None; drawing.nets.len()];
        for mark in self.marks.iter().rev() {
            mark.nets.iter().for_each(|&net| marked[net] = Some(mark.kind.colour(canvas)));
        }
        let (lit, mut halos) = (self.nets_of(&self.pointed), Vec::new());
        for stroke in &drawing.strokes {
            let (width, marked, has_changed) = match stroke.owner {
                Some(Target::Bus(bus)) => (1.5, None, self.has_bus_changed(bus)),
                Some(Target::Net(net)) => (1.0, marked[net], self.has_changed(stroke.live)),
                _ => (1.0, None, self.has_changed(stroke.live)),
            };
            let is_lit = self.nets_of(&stroke.owner).iter().any(|net| lit.contains(net));
            let (rank, colour) = match marked {
                _ if is_lit => (2, marked.unwrap_or(canvas.tint(canvas.text, 0.6))),
                Some(colour) => (1, colour),
                None if has_changed => (0, canvas.accent),
                None => continue,
            };
            halos.extend(self.line(stroke.ends).map(|ends| (rank, ends, width, colour)));
        }
        halos.sort_by_key(|&(rank, ..)| rank);
        // Far out, the rows of pins are closer than a halo is wide.
        let weight = self.weight().min(self.view.scale / 8.5).max(0.7);
        for (_, ends, width, colour) in halos {
            halo(canvas, ends, width * weight, colour);
        }
    }

    /// The supply is always high, and should not draw the eye as a high signal does.
    fn wire_ink(&self, net: usize, level: Option<Level>) -> Color32 {
        let Self { canvas, drawing, session, .. } = self;
        let is_lit = |lamp| drawing.is_active(session.circuit(), lamp);
        match drawing.sheet.contents.nets[net].rail {
            Some(true) => canvas.tint(ink(canvas, level), 0.45),
            _ if level.is_none() && drawing.lamps(net).any(is_lit) => canvas.lamp,
            _ => ink(canvas, level),
        }
    }

    fn paint_wires(&self) {
        let Self { canvas, drawing, view, .. } = self;
        let (circuit, weight) = (self.session.circuit(), self.weight());
        let is_unknown = |&net: &usize| drawing.level(circuit, net) == Some(Level::Unknown);
        for stroke in &drawing.strokes {
            let Some(ends) = self.line(stroke.ends) else { continue };
            let live = stroke.live.map(|live| circuit.levels().net(live));
            let (level, width, ink) = match stroke.owner {
                Some(Target::Net(net)) => {
                    let level = live.or(drawing.level(circuit, net));
                    (level, 1.0, self.wire_ink(net, level))
                }
                Some(Target::Bus(bus)) if drawing.sheet.buses[bus].nets.iter().any(is_unknown) => {
                    (Some(Level::Unknown), 1.8, canvas.bus(drawing.hue(bus)))
                }
                Some(Target::Bus(bus)) => (Some(Level::High), 1.4, canvas.bus(drawing.hue(bus))),
                _ => (live, 1.0, ink(canvas, live)),
            };
            wire(canvas, ends, level, (width * weight, ink));
        }
        for &(net, at) in &drawing.sheet.junctions {
            let level = drawing.level(circuit, net);
            let radius =
                (view.scale * 0.2).max(1.6) + if level == Some(Level::High) { 0.5 } else { 0.0 };
            canvas.painter.circle_filled(self.point(at.spot()), radius, self.wire_ink(net, level));
        }
        for at in drawing.sheet.unused.iter().map(|at| self.point(at.spot())) {
            for arm in [vec2(0.22, 0.22), vec2(0.22, -0.22)].map(|it| it * view.scale) {
                canvas.painter.line_segment([at - arm, at + arm], (weight, canvas.faint));
            }
        }
    }

    fn paint_symbols(&self) {
        let Self { canvas, drawing, view, .. } = self;
        for figure in &drawing.sheet.figures {
            let body = view.area(figure.body());
            if !body.intersects(view.rect.expand(40.0)) {
                continue;
            }
            let is_active = drawing.is_active(self.session.circuit(), figure.part);
            let is_lit = is_active && drawing.sheet.contents.parts[figure.part].sort == Sort::Led;
            if is_lit {
                let glow = Rect::from_center_size(body.center(), vec2(2.6, 2.2) * view.scale);
                let glow = RectShape::filled(glow, view.scale, Palette::GLOW.gamma_multiply(0.7));
                canvas.painter.add(glow.with_blur_width(view.scale * 1.2));
            }
            let ink = match () {
                () if self.pointed == Some(Target::Part(figure.part)) => canvas.accent,
                () if is_active => canvas.text,
                () => canvas.soft,
            };
            let fill = if is_lit { Palette::GLOW } else { canvas.raised };
            figure.shapes(is_active).iter().for_each(|shape| self.paint_shape(shape, ink, fill));
        }
        for shape in drawing.sheet.rails.iter().flat_map(Rail::shapes) {
            self.paint_shape(&shape, canvas.faint, canvas.faint);
        }
    }

    fn paint_shape(&self, shape: &Shape, ink: Color32, fill: Color32) {
        let (painter, stroke) = (&self.canvas.painter, Stroke::new(self.weight(), ink));
        // Only a shape with square corners gains by being moved to whole pixels.
        let is_square = shape.spots.windows(2).all(|it| it[0].x == it[1].x || it[0].y == it[1].y);
        let point = |&spot: &Pos2| if is_square { self.point(spot) } else { self.view.point(spot) };
        let points: Vec<_> = shape.spots.iter().map(point).collect();
        match shape.outline {
            Outline::Line => painter.line(points, stroke),
            Outline::Ring(radius) => {
                painter.circle_stroke(points[0], radius * self.view.scale, stroke)
            }
            Outline::Body | Outline::Solid => {
                let fill = if shape.outline == Outline::Solid { ink } else { fill };
                // egui fills only convex shapes, and an OR gate is not one.
                let (mut fan, count) = (Mesh::default(), points.len() as u32);
                points.iter().for_each(|&point| fan.colored_vertex(point, fill));
                fan.colored_vertex(self.view.point(shape.bounds().center()), fill);
                (0..count).for_each(|corner| fan.add_triangle(count, corner, (corner + 1) % count));
                painter.add(fan);
                painter.add(egui::Shape::closed_line(points, stroke))
            }
        };
    }
}
