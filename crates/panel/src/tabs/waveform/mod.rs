//! The logic analyser: the record as waveforms.

mod rows;
mod traces;

use std::collections::HashSet;

use chip::{Circuit, Time};
use egui::{Align2, Rangef, Rect, Role, Sense, Ui, Vec2, pos2, vec2};
use machine::{Record, Step};

use self::{
    rows::{Kind, Row},
    traces::Sample,
};
use crate::{
    look::{
        canvas::Canvas,
        controls::{Icon, aside, button_if, caption, hotspot, is_active, named, zoom_buttons},
        layout::{band, from_right, scroll, toolbar},
        theme::{digits, mono},
    },
    model::{
        message::{Document, Message, Transport},
        session::Session,
    },
    net_menu::with_plain_names,
    outbox::{Outbox, Sends},
};

/// The least and the greatest height of a row.
const ROW: (f32, f32) = (23.0, 30.0);
const RULER: f32 = 24.0;
/// The width of the names and of the values at the cursor.
const NAMES: f32 = 186.0;
/// The narrowest view, in picoseconds.
const NARROWEST: f64 = 20_000.0;

/// A stretch of time, in picoseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Span {
    start: f64,
    length: f64,
}

impl Span {
    fn whole(record: &Record) -> Self {
        let [start, end] = [&record[0], record.latest()].map(|m| m.circuit().now().picos() as f64);
        let least = record.now().circuit().clock().period().picos() as f64 * 4.0;
        Self { start, length: (end - start).max(least) * 1.02 }
    }

    fn x(self, time: Time, plot: Rangef) -> f32 {
        // Far-off times are kept near, where an f32 is still exact.
        plot.min
            + plot.span()
                * ((time.picos() as f64 - self.start) / self.length).clamp(-1.0, 2.0) as f32
    }

    fn time(self, x: f32, plot: Rangef) -> f64 {
        self.start + self.length * f64::from((x - plot.min) / plot.span())
    }

    /// The first and the last moment that it shows.
    fn moments(self, record: &Record) -> [usize; 2] {
        let ends = [self.start, self.start + self.length];
        ends.map(|picos| record.index_at(Time::from_picos(picos as i64)))
    }

    fn zoomed(self, factor: f64, pivot: f64) -> Self {
        let length = (self.length / factor).max(NARROWEST);
        Self { start: pivot - (pivot - self.start) * length / self.length, length }
    }
}

#[derive(Default)]
pub(super) struct Waveform {
    /// `None` shows the whole record, however it grows.
    view: Option<Span>,
    /// The time of the cursor when it was last drawn.
    cursor: Time,
    is_seeking: bool,
    expanded: HashSet<String>,
    /// The nets that the user has asked for, by name. They are shown first.
    pub(super) added: Vec<String>,
}

impl Waveform {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        self.show_toolbar(&mut toolbar(ui), session);
        let ruler = band(ui, RULER);
        let bottom_right = pos2(ruler.right() - 12.0, ui.max_rect().bottom());
        let plot = Rect::from_min_max(ruler.min + Vec2::X * NAMES, bottom_right);
        let rows = rows::of(session.now().circuit().netlist(), &self.added, &self.expanded);
        let mut span = Span::whole(session.record());
        ui.add_space(-ui.spacing().item_spacing.y);
        let height =
            ((plot.height() - RULER - 2.0) / rows.len() as f32).floor().clamp(ROW.0, ROW.1);
        scroll(ui, "rows", |ui| {
            span = self.interact(ui, plot, session);
            let samples = traces::sample(session.record(), span, plot.x_range());
            ui.spacing_mut().item_spacing.y = 0.0;
            for row in &rows {
                let rect = band(ui, height).with_max_x(plot.right());
                self.show_row(ui, rect, row, &samples, session.circuit());
            }
        });
        paint_marks(ui, plot, span, session);
    }

    fn show_toolbar(&mut self, ui: &mut Ui, session: &Session) {
        let record = session.record();
        let cursor = session.circuit().now().picos() as f64;
        if ui.button("Whole game").clicked() {
            self.view = None;
        }
        let access = access(record);
        let button = button_if(ui, access.is_some(), "EPROM access");
        let button = button.on_hover_text("Zoom to the read nearest the cursor");
        if button.on_disabled_hover_text("Nothing has been read yet").clicked() {
            self.view = access;
        }
        if let Some(factor) = zoom_buttons(ui, "Ctrl+wheel") {
            let span = self.view.unwrap_or(Span::whole(record));
            let pivot = cursor.clamp(span.start, span.start + span.length);
            self.view = Some(span.zoomed(factor.into(), pivot));
        }
        let length = self.view.unwrap_or(Span::whole(record)).length;
        aside(ui, format!("{} in view", Time::from_picos(length as i64)));
        from_right(ui, |ui| {
            ui.button("Save VCD…")
                .on_hover_text("For GTKWave or another viewer")
                .sends(Message::Save(Document::Waveform));
            let key = "Dashed is floating, hatched unknown.";
            match ui.available_width() {
                540.0.. => _ = aside(ui, format!("Click to move the cursor, drag to pan. {key}")),
                250.0.. => _ = aside(ui, key),
                _ => {}
            }
        });
    }

    /// Applies the pointer's clicks, drags and zooms, and returns what is then in view.
    fn interact(&mut self, ui: &Ui, plot: Rect, session: &Session) -> Span {
        let response = ui.interact(plot, ui.scope_id().with("plot"), Sense::CLICK | Sense::DRAG);
        let response = named(response, Role::Image, "Waveform plot");
        let whole = Span::whole(session.record());
        let mut span = self.view.unwrap_or(whole);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            // A click just short of an edge means that edge.
            let time = Time::from_picos(span.time(pointer.x + 3.0, plot.x_range()) as i64);
            ui.send(Transport::Seek(session.record().index_at(time)));
        }
        let mut shift = response.drag_delta().x;
        if let Some(pointer) = response.hover_pos() {
            let (zoom, scroll) =
                ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta().x));
            span = span.zoomed(zoom.into(), span.time(pointer.x, plot.x_range()));
            shift += scroll;
        }
        span.start -= span.length * f64::from(shift / plot.width());
        let cursor = session.circuit().now();
        // The view follows the cursor, unless that was put where it is by a click in the view.
        let moved = cursor != self.cursor && !self.is_seeking;
        (self.cursor, self.is_seeking) = (cursor, response.clicked());
        if moved && !(span.start..=span.start + span.length).contains(&(cursor.picos() as f64)) {
            span.start = cursor.picos() as f64 - span.length / 2.0;
        }
        self.view = (span.length < whole.length * 0.999).then(|| Span {
            start: span.start.clamp(whole.start, whole.start + whole.length - span.length),
            ..span
        });
        self.view.unwrap_or(whole)
    }

    fn show_row(&mut self, ui: &Ui, rect: Rect, row: &Row, samples: &[Sample], circuit: &Circuit) {
        let (label, trace) = rect.split_left_right_at_x(rect.left() + NAMES);
        let value = row.text(row.read(circuit.levels(), circuit.driven()));
        let name = with_plain_names(circuit.netlist(), row.name.clone());
        let (canvas, icon) = (Canvas::new(ui), label.with_max_x(label.left() + 16.0));
        let response = if row.kind == Kind::Group {
            let is_open = self.expanded.contains(&row.name);
            let (verb, chevron) =
                if is_open { ("Collapse", Icon::Open) } else { ("Expand", Icon::Step(1)) };
            chevron.paint(&canvas, label.left_center() + vec2(7.0, 0.0), canvas.faint);
            let response = hotspot(ui, label, &row.name, format!("{verb} {name}: {value}"));
            if response.clicked() && !self.expanded.remove(&row.name) {
                self.expanded.insert(row.name.clone());
            }
            response
        } else {
            // An added net may have a second row, so its name cannot tell them apart.
            let place = ui.next_auto_id();
            caption(ui, label.with_min_x(icon.right()), place, format!("{name}: {value}"))
        };
        if row.kind == Kind::Added {
            let action = format!("Remove {name} from the waveform");
            let remove = hotspot(ui, icon, ("remove", &row.name), action);
            if remove.clicked() {
                self.added.retain(|name| *name != row.name);
                ui.ctx().request_repaint();
            }
            let ink = if is_active(&remove) { canvas.accent } else { canvas.faint };
            Icon::Close.paint(&canvas, icon.center(), ink);
        }
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if !ui.is_rect_visible(rect) {
            return;
        }
        canvas.painter.hline(rect.x_range(), rect.bottom(), (1.0, canvas.raised));
        if response.has_focus() {
            canvas.ring(label, 4.0, canvas.accent);
        }
        let indent = if row.kind == Kind::Member { 30.0 } else { 18.0 };
        let room = NAMES - indent - 16.0 - canvas.width(&value, &digits(12.0));
        let name = canvas.shortened(&name, &mono(12.5), room);
        canvas.left(label.left_center() + vec2(indent, 0.0), name, mono(12.5), canvas.soft);
        let colour = row.bus.map_or(canvas.good, |bus| canvas.bus(bus));
        canvas.right(label.right_center() - vec2(10.0, 0.0), value, digits(12.0), colour);
        traces::paint(&canvas.clipped(trace), trace.shrink2(vec2(0.0, 4.0)), row, samples, colour);
        response.on_hover_text(if row.meaning.is_empty() { &row.name } else { &row.meaning });
    }
}

/// The stretch from the EPROM's inputs changing to its data being valid, with a margin, for the
/// last read before the cursor or else the first after it.
fn access(record: &Record) -> Option<Span> {
    let valid = |index: usize| record[index].circuit().memory_output().value().is_some();
    // Only a lookup's own scan is searched, so that a long idle record costs nothing.
    let lookups = record.latest().lookups();
    let now = record.now().circuit().now();
    let lookup = lookups.iter().rfind(|lookup| lookup.time <= now).or(lookups.first())?;
    let end = (1..=record.index_at(lookup.time))
        .rev()
        .take(200)
        .find(|&index| valid(index) && !valid(index - 1))?;
    let access = record.now().setup().access_time().picos() as f64;
    let start = record[end].circuit().now().picos() as f64 - 2.0 * access;
    Some(Span { start, length: 3.0 * access })
}

/// The ruler, the discs, the violations and the cursor, over all the rows.
fn paint_marks(ui: &Ui, plot: Rect, span: Span, session: &Session) {
    let record = session.record();
    let canvas = Canvas::new(ui).clipped(plot.expand2(vec2(6.0, 0.0)));
    let x = |time| span.x(time, plot.x_range());
    let least = span.length * 110.0 / f64::from(plot.width());
    let decade = 10f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|n| n * decade)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * decade);
    for tick in (span.start / step).ceil() as i64..=((span.start + span.length) / step) as i64 {
        let time = Time::from_picos(tick * step as i64);
        canvas.painter.vline(x(time), plot.top()..=plot.top() + RULER, (1.0, canvas.line));
        if x(time) + canvas.width(&time.to_string(), &mono(11.0)) + 5.0 < plot.right() {
            let at = pos2(x(time) + 5.0, plot.top() - 1.0);
            canvas.write(at, Align2::LEFT_TOP, time, mono(11.0), canvas.faint);
        }
    }
    let [first, last] = span.moments(record);
    let mut marked = f32::MIN;
    // Several moments can share the first instant in view.
    for index in first.saturating_sub(8).max(1)..=last {
        let (moment, before) = (&record[index], record[index - 1].circuit());
        let at = pos2(x(moment.circuit().now()), plot.top() + RULER - 5.0);
        if let Step::Disc(player, _) = moment.last_step() {
            canvas.mark(at, 4.5, player, canvas.ink(player));
        }
        if moment.circuit().violation_count() > before.violation_count() && at.x > marked + 8.0 {
            marked = at.x;
            canvas.painter.vline(at.x, at.y..=plot.bottom(), (1.5, canvas.bad));
            let sign = [vec2(0.0, -11.0), vec2(8.0, 4.0), vec2(-8.0, 4.0)];
            canvas.triangle(sign.map(|corner| at + corner), canvas.bad);
            canvas.centred(at - vec2(0.0, 1.5), "!", digits(10.0), canvas.card);
            let violation = moment.circuit().violations().get(before.violation_count() as usize);
            let text = violation.map_or("Too many to list.".to_owned(), ToString::to_string);
            let rect = Rect::from_x_y_ranges(at.x - 8.0..=at.x + 8.0, plot.y_range());
            caption(ui, rect, index, format!("Violation marker. {text}")).on_hover_text(text);
        }
    }
    let cursor = pos2(x(session.circuit().now()), plot.top() + RULER);
    canvas.painter.vline(cursor.x, cursor.y..=plot.bottom(), (1.5, canvas.accent));
    let head = [vec2(0.0, 6.0), vec2(-5.0, 0.0), vec2(5.0, 0.0)];
    canvas.triangle(head.map(|corner| cursor + corner), canvas.accent);
}
