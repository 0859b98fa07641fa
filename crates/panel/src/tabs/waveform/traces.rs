//! Turning moments into strokes. However long the record, a row costs no more than its width.

use chip::{Level, Levels, Word};
use egui::{Color32, Rangef, Rect, Shape, Stroke, pos2, vec2};
use machine::Record;

use super::{
    Span,
    rows::{Kind, Row},
};
use crate::look::{canvas::Canvas, theme::mono};

/// The moments that fall in one column of the plot.
pub(super) struct Sample {
    x: Rangef,
    /// The levels and the driven levels at the last of them, which last until the next sample.
    last: [Levels; 2],
    /// The same for all of them at once, in which a net that changed is unknown.
    blend: [Levels; 2],
}

/// The width of a column, in points.
const COLUMN: f32 = 2.0;
/// More moments in a column than any one lookup has. Only a free-running clock packs so many in.
const CROWD: usize = 12;

pub(super) fn sample(record: &Record, span: Span, plot: Rangef) -> Vec<Sample> {
    let [first, last] = span.moments(record);
    let mut samples: Vec<(usize, Sample)> = Vec::new();
    for circuit in record.moments().take(last + 1).skip(first).map(|moment| moment.circuit()) {
        let x = span.x(circuit.now(), plot).max(plot.min - 8.0);
        let levels = [*circuit.levels(), *circuit.driven()];
        match samples.last_mut() {
            Some((count, sample)) if x - sample.x.min < COLUMN => {
                *count += 1;
                sample.blend = [0, 1].map(|kind| sample.blend[kind].blend(&levels[kind]));
                sample.last = levels;
            }
            previous => {
                if let Some((_, sample)) = previous {
                    sample.x.max = x;
                }
                samples.push((1, Sample { x: Rangef::point(x), last: levels, blend: levels }));
            }
        }
    }
    if let Some((_, sample)) = samples.last_mut() {
        sample.x.max = span
            .x(record.latest().circuit().now(), plot)
            .min(plot.max + 8.0)
            .max(sample.x.min + 8.0);
    }
    let settle = |(count, sample): (usize, Sample)| {
        if count > CROWD { sample } else { Sample { blend: sample.last, ..sample } }
    };
    samples.into_iter().map(settle).collect()
}

/// Paints one row. `None` stands for changes too close together to draw.
pub(super) fn paint(canvas: &Canvas, rect: Rect, row: &Row, samples: &[Sample], colour: Color32) {
    let mut runs: Vec<(Rangef, Option<Word>)> = Vec::new();
    for sample in samples {
        let word = row.read(&sample.last[0], &sample.last[1]);
        let steady =
            sample.x.span() > 2.0 * COLUMN || word == row.read(&sample.blend[0], &sample.blend[1]);
        let value = steady.then_some(word);
        match runs.last_mut() {
            Some((x, last)) if *last == value => x.max = sample.x.max,
            _ => runs.push((sample.x, value)),
        }
    }
    let stroke = Stroke::new(1.3, colour);
    for (index, &(x, value)) in runs.iter().enumerate() {
        let area = Rect::from_x_y_ranges(x, rect.y_range());
        match value {
            None => _ = canvas.painter.rect_filled(area, 0.0, canvas.tint(colour, 0.5)),
            Some(word) if row.is_floating(word) => {
                let ends = [area.left_center(), area.right_center()];
                canvas.painter.extend(Shape::dashed_line(&ends, (1.3, canvas.soft), 4.0, 4.0));
            }
            Some(word) if word.value().is_none() => hatch(canvas, area),
            Some(word) if row.kind == Kind::Group => {
                paint_value(canvas, area, rect, &row.text(word), colour)
            }
            Some(word) => {
                let high = word.level(0) == Level::High;
                if high {
                    canvas.painter.rect_filled(area, 0.0, canvas.tint(colour, 0.12));
                }
                canvas.painter.hline(x, if high { area.top() } else { area.bottom() }, stroke);
                if index > 0 {
                    canvas.painter.vline(x.min, area.y_range(), stroke);
                }
            }
        }
    }
}

fn hatch(canvas: &Canvas, area: Rect) {
    let (ink, inside) = (canvas.tint(canvas.unknown, 0.7), canvas.clipped(area));
    canvas.plate(area, 0.0, canvas.tint(canvas.unknown, 0.12), ink);
    for step in (area.left() / 7.0) as i32 - 3..=(area.right() / 7.0) as i32 {
        let foot = pos2(step as f32 * 7.0, area.bottom());
        inside.painter.line_segment([foot, pos2(foot.x + area.height(), area.top())], (1.0, ink));
    }
}

/// A bus's value in the usual long hexagon.
fn paint_value(canvas: &Canvas, area: Rect, plot: Rect, text: &str, colour: Color32) {
    if area.width() < 5.0 {
        canvas.painter.rect_filled(area.shrink2(vec2(0.4, 0.0)), 0.0, canvas.tint(colour, 0.5));
        return;
    }
    let (left, right) = (area.left() + 2.5, area.right() - 2.5);
    let corners = vec![
        area.left_center(),
        pos2(left, area.top()),
        pos2(right, area.top()),
        area.right_center(),
        pos2(right, area.bottom()),
        pos2(left, area.bottom()),
    ];
    canvas.painter.add(Shape::convex_polygon(corners, canvas.tint(colour, 0.08), (1.0, colour)));
    let visible = area.intersect(plot);
    if visible.width() > text.len() as f32 * 7.0 + 6.0 {
        canvas.centred(visible.center(), text, mono(11.5), canvas.text);
    }
}
