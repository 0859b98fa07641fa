//! The article's reply charts, drawn from the image in the socket.

mod picker;
mod tree;

use egui::{RichText, Ui};
use table::chart::Chart;

use crate::{
    look::{
        controls::aside,
        layout::{from_right, in_card, region, scroll},
        screen::{is_small, is_touch},
        theme::strong,
    },
    model::{
        message::{Document, Message, Play},
        place::Spot,
        session::Session,
    },
    outbox::Outbox,
};

#[derive(Default)]
pub(super) struct ChartsPage {
    selected: Option<String>,
    /// The chart that the game was last in. When that changes, the page follows.
    followed: Option<String>,
}

impl ChartsPage {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        let (first, moves) = (session.now().first(), session.now().human_moves());
        let (Some(charts), opening) = (session.charts(), session.now().opening()) else { return };
        let playing = charts.of_game(first, opening, &moves).map(|chart| chart.name.clone());
        if playing.is_some() && playing != self.followed {
            self.selected.clone_from(&playing);
        }
        self.followed = playing;
        let find = |name: &str| charts.find(name).ok();
        let wanted = self.selected.as_deref().and_then(find).or_else(|| find("X7,4"));
        let Some(chart) = wanted.or(charts.all().first()) else { return };

        let rect = ui.max_rect();
        let is_upright = is_small(ui) || rect.height() > rect.width();
        let side = rect.with_max_x(rect.left() + if is_touch(ui) { 340.0 } else { 274.0 });
        let main = if is_upright {
            rect.with_max_y(rect.bottom() - if is_small(ui) { 0.0 } else { 450.0 })
        } else {
            rect.with_min_x(side.right() + 8.0)
        };
        let path = ((chart.first(), chart.opening()) == (first, opening)
            && !session.now().is_pattern())
        .then_some(&moves[..]);
        let mut played = None;
        let bottom = in_card(ui, "chart", main, |ui| {
            show_heading(ui, chart, session);
            played = tree::show(ui, charts, chart, path);
        });
        let side = if is_upright { rect.with_min_y(bottom + 12.0) } else { side };
        scroll(&mut region(ui, "picker", side), "picker", |ui| {
            if let Some(name) = picker::show(ui, charts, chart, session.ports().has_first()) {
                self.selected = Some(name);
                Spot::Top.reveal(ui.ctx());
            }
        });
        if let Some(moves) = played {
            self.selected = Some(chart.name.clone());
            ui.send(Play::Replay(chart.first(), chart.opening(), moves));
        }
    }
}

fn show_heading(ui: &mut Ui, chart: &Chart, session: &Session) {
    let (summary, image) =
        (format!("The opening, and then {}", chart.summary()), &session.socket().name);
    let save = |ending, svg| Message::Save(Document::Text(chart.name.clone() + ending, svg));
    let is_one_line = ui.available_width() > 740.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("Chart {}", chart.name)).font(strong(19.0)));
        if is_one_line {
            aside(ui, &summary);
        }
        from_right(ui, |ui| {
            if ui.button("Save SVG…").on_hover_text("A handout to print").clicked() {
                ui.send(save(".svg", chart.svg(image)));
            }
            let blank = ui.button(if is_one_line { "Save blank…" } else { "Blank…" });
            if blank.on_hover_text("The same boards, for a pupil to fill in").clicked() {
                ui.send(save("-blank.svg", chart.blank_svg(image)));
            }
        });
    });
    if !is_one_line {
        aside(ui, summary);
    }
}
