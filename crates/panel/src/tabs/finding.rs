//! One thing that is wrong with a machine, as a row of the Verdict tab.

use chip::{Netlist, Problem};
use egui::{Align2, Rect, Ui, Vec2, text::LayoutJob, vec2};
use machine::verify::{Game, Report, WrongLamp};
use table::grade::Finding;

use crate::{
    look::{
        canvas::Canvas,
        controls::{card_button, hotspot},
        layout::band,
        screen::is_small,
        theme::{sans, strong},
    },
    model::{message::Play, place::Spot},
    net_menu::with_plain_names,
    outbox::Sends,
};

const ROW: f32 = 68.0;

pub(super) enum Row<'a> {
    /// Or a risk, which has no game.
    Problem(&'a Problem, Option<&'a Game>),
    Lamp(&'a WrongLamp, &'a Game),
    Move(&'a Finding),
}

impl<'a> Row<'a> {
    /// The board's defects come first, as they may be why the moves are wrong.
    pub(super) fn all(Report { image, defects, .. }: &'a Report) -> Vec<Self> {
        let problems =
            defects.problems.iter().map(|(problem, game)| Self::Problem(problem, game.as_ref()));
        let lamps = defects.wrong_lamps.iter().map(|(lamp, game)| Self::Lamp(lamp, game));
        problems
            .chain(lamps)
            .chain(image.findings.iter().map(Self::Move))
            .chain(defects.risks.iter().map(|risk| Self::Problem(risk, None)))
            .collect()
    }

    /// What plays its game, if it has one.
    pub(super) fn replay(&self) -> Option<Play> {
        Some(match *self {
            Self::Problem(problem, game) => {
                Play::ShowDefect(game?.clone(), problem.to_string(), Some(problem.clone()))
            }
            Self::Lamp(lamp, game) => Play::ShowDefect(game.clone(), lamp.to_string(), None),
            Self::Move(finding) => Play::ShowFinding(finding.clone()),
        })
    }

    pub(super) fn show(&self, ui: &mut Ui, index: usize, netlist: &Netlist) {
        let (canvas, width) = (Canvas::new(ui), ui.available_width());
        // There may be hundreds of moves, so each has a fixed height, and only those in view are worded.
        let fixed = matches!(self, Self::Move(_)).then(|| band(ui, ROW));
        if fixed.is_some_and(|rect| !ui.is_rect_visible(rect.expand(ROW))) {
            return;
        }
        let (heading, text, ink) = match self {
            Self::Problem(problem, _) => {
                let ink = if problem.is_risk { canvas.lamp } else { canvas.bad };
                (problem.label().to_owned(), problem.to_string(), ink)
            }
            Self::Lamp(lamp, _) => ("Wrong lamp".to_owned(), lamp.to_string(), canvas.bad),
            Self::Move(finding) => (finding.title(), finding.to_string(), canvas.text),
        };
        let text = with_plain_names(netlist, text);
        let (indent, most_rows) = if fixed.is_some() { (ROW + 5.0, 2) } else { (12.0, usize::MAX) };
        let mut job =
            LayoutJob::simple(text.clone(), sans(12.5), canvas.soft, width - indent - 14.0);
        job.wrap.max_rows = most_rows;
        let body = canvas.painter.layout_job(job);
        let rect = fixed.unwrap_or_else(|| band(ui, body.size().y.round() + 36.0));
        if let Some(replay) = self.replay() {
            let button = card_button(ui, rect, index, format!("Replay: {heading}"));
            if button.clicked() && is_small(ui) {
                Spot::Top.reveal(ui.ctx());
            }
            let button = if body.elided { button.on_hover_text(text) } else { button };
            button.sends(replay);
        } else {
            canvas.plate(rect, 8.0, canvas.card, canvas.line);
            hotspot(ui, rect, index, text);
        }
        if let Self::Move(finding) = self {
            let board = Rect::from_min_size(rect.min, Vec2::splat(ROW)).shrink(7.0);
            canvas.small_board(board, finding.position.address(), finding.answer.tile);
        }
        let left = rect.min + vec2(indent, 6.0);
        canvas.write(left, Align2::LEFT_TOP, heading, strong(13.5), ink);
        canvas.painter.galley(left + vec2(0.0, 21.0), body, canvas.soft);
    }
}
