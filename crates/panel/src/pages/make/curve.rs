//! How the training has gone: the results of its games, and the losing games left in the table.

use egui::{Align2, Color32, Rect, Ui, Vec2, pos2, vec2};

use crate::{
    look::{
        canvas::Canvas,
        controls::caption,
        layout::band,
        screen::is_small,
        theme::{mono, sans, strong},
    },
    model::workshop::matchboxes::Sample,
    words::thousands,
};

/// The room at the right for each line's name, and at the left for the scale.
const NAMES: f32 = 84.0;
const SCALE: f32 = 36.0;

impl Sample {
    /// The parts of its games that were won, drawn and lost, in hundredths.
    fn shares(&self) -> [f32; 3] {
        let counts = [self.results.won, self.results.drawn, self.results.lost].map(|it| it as f32);
        counts.map(|count| 100.0 * count / counts.iter().sum::<f32>().max(1.0))
    }
}

pub(super) fn show(ui: &mut Ui, samples: &[Sample]) {
    let room = if is_small(ui) { 0.0 } else { ui.clip_rect().bottom() - ui.cursor().top() - 6.0 };
    let (all, canvas) = (band(ui, room.clamp(190.0, 380.0)), Canvas::new(ui));
    let plots = Rect::from_min_max(all.min + Vec2::X * SCALE, all.max - vec2(NAMES, 18.0));
    let (results, left) = plots.split_top_bottom_at_fraction(0.5);
    let (results, left) =
        (results.with_min_y(results.top() + 24.0), left.with_min_y(left.top() + 36.0));

    // Each tick is ten times the games of the one before.
    let decades = (samples.last().map_or(0, |it| it.games).max(1000) as f32).log10().ceil();
    let x = |games: f32| {
        plots.left() + plots.width() * (games.log10() - 1.0).max(0.0) / (decades - 1.0)
    };
    let foot = all.bottom() - 7.0;
    for decade in 1..=decades as u32 {
        let games = 10_u64.pow(decade);
        for plot in [results, left] {
            canvas.painter.vline(x(games as f32), plot.y_range(), (1.0, canvas.raised));
        }
        if plots.width() / decades > 48.0 || (decades as u32 - decade).is_multiple_of(2) {
            canvas.centred(pos2(x(games as f32), foot), thousands(games), mono(10.5), canvas.faint);
        }
    }
    canvas.right(pos2(all.right(), foot), "games", sans(12.0), canvas.faint);
    let most =
        samples.iter().map(|it| it.losing_games).max().unwrap_or(0).max(1).next_multiple_of(100);
    paint_scale(&canvas, results, "Its games against random moves", "100%");
    paint_scale(&canvas, left, "Losing games left in its table", &most.to_string());
    let Some(last) = samples.last() else {
        let text = "The curves are drawn while it trains";
        canvas.centred(results.center(), text, sans(13.0), canvas.faint);
        return;
    };

    let line = |plot: Rect, part: &dyn Fn(&Sample) -> f32, ink: Color32| {
        let point =
            |it: &Sample| pos2(x(it.games as f32), plot.bottom() - plot.height() * part(it));
        canvas.painter.line(samples.iter().map(point).collect(), (2.0, ink));
        canvas.painter.circle_filled(point(last), 3.0, ink);
        point(last)
    };
    let names = [("won", canvas.good), ("drawn", canvas.soft), ("lost", canvas.bad)];
    let mut ends: Vec<_> =
        (0..3).map(|at| (line(results, &|it| it.shares()[at] / 100.0, names[at].1), at)).collect();
    ends.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
    let mut floor = f32::MAX;
    for (end, at) in ends {
        floor = end.y.min(floor - 14.0);
        let text = format!("{} {:.0}%", names[at].0, last.shares()[at]);
        canvas.left(pos2(end.x + 8.0, floor), text, strong(12.0), names[at].1);
    }
    let end = line(left, &|it| it.losing_games as f32 / most as f32, canvas.lamp);
    canvas.left(end + vec2(8.0, -3.0), last.losing_games, strong(13.0), canvas.lamp);
    let [won, drawn, lost] = last.shares();
    let shares = format!("won {won:.0}%, drew {drawn:.0}% and lost {lost:.0}%");
    caption(ui, all, "curve", format!("Curve. Of its latest games it {shares}."));
}

/// A plot's heading, and its lines for nothing and for the `most`.
fn paint_scale(canvas: &Canvas, plot: Rect, heading: &str, most: &str) {
    let at = plot.left_top() - vec2(SCALE, 9.0);
    canvas.write(at, Align2::LEFT_BOTTOM, heading, sans(13.0), canvas.soft);
    for (y, text) in [(plot.top(), most), (plot.bottom(), "0")] {
        canvas.painter.hline(plot.x_range(), y, (1.0, canvas.line));
        canvas.right(pos2(plot.left() - 5.0, y), text, mono(10.5), canvas.faint);
    }
}
