//! A button for each chart, and the count of their replies.

use egui::{Align2, Rect, Sense, Ui, Vec2, pos2, vec2};
use game::{Player, Tile};
use table::chart::{Chart, Charts};

use crate::{
    look::{
        canvas::Canvas,
        controls::{aside, hotspot, title},
        layout::is_stacked,
        theme::{digits, mono, sans},
    },
    words::thousands,
};

/// Returns the name of the chart that was picked.
pub(super) fn show(
    ui: &mut Ui,
    charts: &Charts,
    current: &Chart,
    has_first: bool,
) -> Option<String> {
    let (canvas, mut picked) = (Canvas::new(ui), None);
    let columns = if is_stacked(ui.max_rect()) { 1 } else { 2 };
    let width = (ui.available_width() / columns as f32 - 12.0).min(420.0);
    let pitch = (width - 28.0) / 9.0;
    let mut grid = |ui: &mut Ui, first: Player, lines: usize| {
        let (rect, _) = ui.allocate_exact_size(vec2(width, pitch * lines as f32), Sense::hover());
        let cell = |line: usize, column: usize| {
            Rect::from_min_size(
                rect.min + vec2(28.0 + pitch * column as f32, pitch * line as f32),
                Vec2::splat(pitch - 2.0),
            )
        };
        for chart in charts.side(first) {
            // A chart whose opening stalls has no second move, and sits on the diagonal.
            let column = chart.moves().last().map_or(Tile::CENTRE.index(), |tile| tile.index());
            let opening = chart.nodes()[0].moves.first().copied().or(chart.opening());
            let line = opening.map_or(0, Tile::index);
            if pick(ui, cell(line, column), column + 1, chart, chart.name == current.name) {
                picked = Some(chart.name.clone());
            }
        }
        for line in 0..lines {
            let name =
                if lines > 1 { format!("{}{},", first.disc(), line + 1) } else { "O,".to_owned() };
            let at = pos2(rect.left(), cell(line, 0).center().y);
            canvas.write(at, Align2::LEFT_CENTER, name, sans(13.0), canvas.soft);
        }
    };
    ui.columns(columns, |uis| {
        title(&mut uis[0], "Human first");
        grid(&mut uis[0], Player::Human, 9);
        uis[columns - 1].vertical(|ui| {
            show_tally(ui, charts, current, width);
            if !has_first {
                return;
            }
            ui.add_space(6.0);
            title(ui, "Machine first");
            let has_wheel = charts.all().iter().any(|chart| chart.opening().is_some());
            grid(ui, Player::Machine, if has_wheel { 9 } else { 1 });
            aside(ui, charts.tally(Player::Machine).to_string());
        });
    });
    picked
}

/// One chart's button. Returns whether it was clicked.
fn pick(ui: &Ui, rect: Rect, number: usize, chart: &Chart, selected: bool) -> bool {
    let (canvas, response) =
        (Canvas::new(ui), hotspot(ui, rect, &chart.name, format!("Open chart {}", chart.name)));
    let (fill, ink) = match (selected, chart.is_flawed()) {
        (true, flawed) => (if flawed { canvas.bad } else { canvas.accent }, canvas.card),
        (false, true) => (canvas.tint(canvas.bad, 0.25), canvas.text),
        (false, false) => (canvas.raised, canvas.soft),
    };
    let outline = if chart.is_flawed() { canvas.bad } else { fill };
    let outline = if response.hovered() || response.has_focus() { canvas.text } else { outline };
    canvas.plate(rect, 5.0, fill, outline);
    canvas.centred(rect.center(), number, mono(12.5), ink);
    response.on_hover_text(format!("{}: {}", chart.name, chart.summary())).clicked()
}

/// Two lines that climb chart by chart: every reply, and only those not met before.
fn show_tally(ui: &mut Ui, charts: &Charts, current: &Chart, width: f32) {
    let tally = charts.tally(Player::Human);
    ui.add_space(4.0);
    if tally.replies == 0 {
        return title(ui, "The charts hold no replies yet");
    }
    let [replies, bytes] = [tally.replies, tally.distinct].map(thousands);
    title(ui, format!("{replies} replies fall to {bytes}"));
    let (rect, _) = ui.allocate_exact_size(vec2(width, 104.0), Sense::hover());
    let canvas = Canvas::new(ui);
    let plot = rect.with_max_x(rect.right() - 66.0).shrink2(vec2(0.0, 8.0));
    let (mut all, mut distinct) = (0, 0);
    let pitch = plot.width() / tally.charts as f32;
    let top = |count: usize| plot.bottom() - plot.height() * count as f32 / tally.replies as f32;
    for (index, chart) in charts.side(Player::Human).enumerate() {
        (all, distinct) = (all + chart.replies().count(), distinct + chart.fresh);
        let column = plot.left() + pitch * index as f32..=plot.left() + pitch * (index + 1) as f32;
        let lit = chart.name == current.name;
        for (count, ink) in [(all, canvas.line), (distinct, canvas.tint(canvas.address, 0.75))] {
            let bar = Rect::from_x_y_ranges(column.clone(), top(count)..=plot.bottom());
            let ink = if lit { ink.lerp_to_gamma(canvas.text, 0.6) } else { ink };
            canvas.painter.rect_filled(bar, 0.0, ink);
        }
    }
    let label = |y: f32, count: usize, word: &str, ink| {
        let at = pos2(plot.right() + 8.0, y);
        canvas.write(at, Align2::LEFT_CENTER, count, digits(14.0), ink);
        canvas.write(at + vec2(0.0, 14.0), Align2::LEFT_CENTER, word, sans(11.5), ink);
    };
    label(top(all), all, "in all", canvas.soft);
    label(top(distinct).max(top(all) + 30.0), distinct, "distinct", canvas.address);
    let why = "Two orders of play that leave the same discs share one byte.";
    aside(ui, format!("Running totals over the {} charts. {why}", tally.charts));
}
