//! What the table would play, what the search would play, and the search's view of every move.

use egui::{Align2, Color32, Rect, Ui, Vec2, vec2};
use game::Value;
use ultimate::{Line, Move, Reply, Score, Search};

use crate::{
    look::{
        canvas::Canvas,
        controls::{aside, caption, card, hotspot, is_active, styled, title},
        layout::{band, space},
        screen::is_touch,
        theme::{digits, mono, sans, strong},
    },
    model::{message::Ultimate, ultimate::UltimateGame},
    outbox::Sends,
    words::thousands,
};

const ROW: f32 = 24.0;

/// Returns the move that is pointed at, and the move that was clicked.
pub(super) fn show(ui: &mut Ui, game: &UltimateGame) -> (Option<Move>, Option<Move>) {
    let mut wants_view = game.wants_view;
    ui.checkbox(&mut wants_view, "Show what the table and the search think")
        .sends(Ultimate::ShowOpinions(wants_view));
    let (Some(reply), Some(search)) =
        (game.wants_view.then(|| game.table_reply()).flatten(), game.analysis())
    else {
        return (None, None);
    };
    card(ui).show(ui, |ui| show_comparison(ui, reply, search));
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        title(ui, "Every move");
        let (depth, nodes) = (search.depth(), thousands(search.nodes()));
        aside(ui, format!("{depth} moves ahead, {nodes} positions"));
    });
    aside(ui, "The mover's expected share of a point, and the play that would follow.");
    let (mut pointed, mut clicked) = (None, None);
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = if is_touch(ui) { 36.0 } else { ROW };
    for line in search.lines() {
        let rect = space(ui, vec2(ui.available_width() - 8.0, height));
        if !ui.is_rect_visible(rect.expand(height)) {
            continue;
        }
        let sequel: Vec<_> = line.moves().iter().skip(1).map(Move::to_string).collect();
        let name = format!("Move {}: {}, then {}", line.first(), line.score(), sequel.join(" "));
        let response = hotspot(ui, rect, line.first().to_string(), name);
        let active = is_active(&response);
        paint_line(&Canvas::new(ui), rect, line, &sequel, active);
        pointed = pointed.or(active.then_some(line.first()));
        clicked = clicked.or(response.clicked().then_some(line.first()));
    }
    (pointed, clicked)
}

fn ink(canvas: &Canvas, score: Score) -> Color32 {
    match score.proven() {
        Some(Value::Win(_)) => canvas.good,
        Some(Value::Loss(_)) => canvas.bad,
        _ => canvas.soft,
    }
}

fn show_comparison(ui: &mut Ui, reply: &Reply, search: &Search) {
    let (canvas, rect) = (Canvas::new(ui), band(ui, 88.0));
    let side = (rect.width() - 246.0).clamp(30.0, rect.height());
    let board = Rect::from_min_size(rect.min, Vec2::splat(side));
    let is_lit = reply.fallback.is_none() || reply.byte != 0xFF;
    canvas.small_board(board, reply.address, is_lit.then_some(reply.played.cell()));
    let (table, engine) = rect.with_min_x(board.right() + 14.0).split_left_right_at_fraction(0.54);
    let worth = search.lines().iter().find(|line| line.first() == reply.played).map(Line::score);
    let best = search.best();
    let columns = [
        (table, format!("Table, board {}", reply.played.board()), reply.played, worth),
        (engine, "Search".to_owned(), best.first(), Some(best.score())),
    ];
    for (column, heading, next, score) in columns {
        canvas.write(column.left_top(), Align2::LEFT_TOP, &heading, strong(13.0), canvas.faint);
        let at = column.left_bottom() - vec2(0.0, 18.0);
        let end = canvas.left(at, next, digits(28.0), canvas.text).right_center();
        if let Some(score) = score {
            canvas.left(end + vec2(8.0, 2.0), score, sans(13.0), ink(&canvas, score));
        }
        caption(ui, column, &heading, format!("{heading}: plays {next}"));
    }
    let (middle, byte) = (vec2(0.0, 35.0), format!("{:02X}", reply.byte));
    let address = canvas.left(table.min + middle, reply.address, digits(16.0), canvas.address);
    canvas.left(address.right_center(), format!(" → {byte}"), digits(16.0), canvas.byte);
    caption(ui, address, "lookup", format!("Address {} holds {byte}", reply.address));
    canvas.left(engine.min + middle, "looks ahead", sans(13.0), canvas.soft);
    // A fixed height keeps the list below from jumping at every move.
    ui.allocate_ui(vec2(ui.available_width(), 64.0), |ui| {
        ui.set_min_height(64.0);
        let swapped = if search.position().mover() == game::Player::Human {
            " The table always plays O, so X and O change places."
        } else {
            ""
        };
        styled(ui, format!("{reply}{swapped}"), sans(12.5), canvas.soft);
    });
}

fn paint_line(canvas: &Canvas, rect: Rect, line: &Line, sequel: &[String], active: bool) {
    if active {
        canvas.plate(rect, 5.0, canvas.raised, canvas.accent);
    }
    let at = |x: f32| rect.left_center() + vec2(x, 0.0);
    let (score, colour) = (line.score(), ink(canvas, line.score()));
    canvas.left(at(6.0), line.first(), digits(14.0), canvas.text);
    let track = Rect::from_min_size(at(34.0) - vec2(0.0, 3.0), vec2(56.0, 6.0));
    let (filled, _) = track.split_left_right_at_fraction(score.outlook());
    canvas.plate(track, 3.0, canvas.card, canvas.line);
    canvas.painter.rect_filled(filled, 3.0, colour);
    canvas.left(at(98.0), score, sans(13.0), colour);
    let room = ((rect.width() - 176.0) / canvas.width("00 ", &mono(12.0))) as usize;
    let sequel = sequel[..room.min(sequel.len())].join(" ");
    canvas.left(at(176.0), sequel, mono(12.0), canvas.faint);
}
