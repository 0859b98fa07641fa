//! One chart, as a tree of boards.

use egui::{
    Align2, Label, Pos2, Rect, Response, RichText, Sense, Shape, Stroke, Ui, Vec2,
    emath::TSTransform, vec2,
};
use game::Tile;
use itertools::Itertools;
use table::chart::{Card, Chart, Charts, Ending, Node};

use crate::look::{
    canvas::Canvas,
    controls::{aside, hotspot, with_tip},
    layout::{scroll, spot},
    screen::{is_narrow, worded},
    theme::{digits, sans, strong},
};

use crate::model::place::Spot;

/// Below this scale a board's text would be too small.
const SMALLEST: f32 = 0.72;

fn paint_shared(canvas: &Canvas, centre: Pos2, radius: f32) {
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius);
    canvas.painter.add(Shape::convex_polygon(corners.into(), canvas.faint, Stroke::NONE));
}

/// Draws the chart and its key. Returns the moves of the board that was clicked.
pub(super) fn show(
    ui: &mut Ui,
    charts: &Charts,
    chart: &Chart,
    path: Option<&[Tile]>,
) -> Option<Vec<Tile>> {
    let (layout, mut clicked) = (chart.layout(), None);
    let room = ui.available_size() - vec2(6.0, if is_narrow(ui) { 50.0 } else { 30.0 });
    let on_path = |node: &Node| path.is_some_and(|moves| moves.starts_with(&node.moves));
    let nodes: Vec<_> = chart.nodes().iter().zip(&layout.cards).collect();
    let mut show_card = |ui: &Ui, place: TSTransform, node: &Node, card: &Card| {
        let card = card.transformed(place);
        let response = hotspot(ui, card.frame, &node.moves, describe(node));
        paint_card(ui, &response, node, &card, place.scaling, on_path(node));
        let shared = node.reply.filter(|reply| reply.shared).into_iter();
        let others =
            shared.flat_map(|reply| charts.holding(reply.address)).map(|chart| &chart.name);
        let others = others.filter(|&name| *name != chart.name).join("  ");
        let response = if others.is_empty() {
            response.on_hover_text("Play to here")
        } else {
            with_tip(ui, response, &format!("Also in {others}"))
        };
        if response.clicked() {
            clicked = Some(node.moves.clone());
        }
    };
    scroll(ui, "tree", |ui| {
        let scale = (room / layout.size).min_elem().clamp(SMALLEST, 1.5);
        let size = layout.size * scale;
        if size.x > room.x + 0.5 {
            show_rows(ui, &nodes, &mut show_card);
        } else {
            let (rect, _) = ui.allocate_exact_size(size.max(room), Sense::hover());
            let place = TSTransform::new(rect.center().to_vec2() - size / 2.0, scale);
            let canvas = Canvas::new(ui);
            for (is_lit, stroke) in [(false, (1.2, canvas.line)), (true, (2.5, canvas.accent))] {
                for (_, card) in nodes.iter().filter(|(node, _)| on_path(node) == is_lit) {
                    canvas.painter.line(card.transformed(place).edge, stroke);
                }
            }
            nodes.iter().for_each(|(node, card)| show_card(ui, place, node, card));
        }
        show_key(ui);
    });
    clicked
}

/// In place of a tree that is too wide: the boards that follow from each board, in rows that wrap.
fn show_rows(
    ui: &mut Ui,
    nodes: &[(&Node, &Card)],
    mut show_card: impl FnMut(&Ui, TSTransform, &Node, &Card),
) {
    let parent = |node: &Node| node.moves[..node.moves.len().saturating_sub(1)].to_vec();
    let mut nodes = nodes.to_vec();
    nodes.sort_by_key(|(node, _)| (node.moves.len(), parent(node)));
    // The boards of the opening have no alternatives, so they share the first row.
    let is_alone = |node: &Node| {
        nodes.iter().filter(|(other, _)| other.moves.len() <= node.moves.len()).count()
            <= node.moves.len() + 1
    };
    let heading = |node: &Node| match parent(node) {
        moves if is_alone(node) || moves.is_empty() => "The opening".to_owned(),
        moves => format!("Your choices after X{}", moves.iter().join(",")),
    };
    for family in nodes.chunk_by(|a, b| heading(a.0) == heading(b.0)) {
        aside(ui, heading(family[0].0));
        let row = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(5.0);
            for (node, card) in family {
                let width = (ui.max_rect().width() - 21.0) / 5.0;
                let scale = (width / card.frame.width()).clamp(SMALLEST, 1.0);
                let (rect, _) = ui.allocate_exact_size(card.frame.size() * scale, Sense::hover());
                let offset = rect.center() - card.frame.center() * scale;
                show_card(ui, TSTransform::new(offset, scale), node, card);
            }
        });
        if family.iter().any(|(node, _)| !is_alone(node)) && family[0].0.moves.len() <= 3 {
            spot(ui, Spot::Choices, row.response.rect);
        }
    }
}

fn show_key(ui: &mut Ui) {
    let canvas = Canvas::new(ui);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal_wrapped(|ui| {
        let word = |text: &str, ink| Label::new(RichText::new(text).size(12.5).color(ink)).extend();
        ui.add(word("address", canvas.address));
        ui.add(word("byte", canvas.byte));
        ui.add(word("the lamp that it lights", canvas.lamp));
        ui.add(word("this game's path", canvas.accent));
        let text = "also in another chart.";
        let size = vec2(canvas.width(text, &sans(12.5)) + 14.0, 16.0);
        let at = ui.allocate_exact_size(size, Sense::hover()).0.left_center();
        paint_shared(&canvas, at + vec2(5.0, 0.0), 5.0);
        canvas.write(at + vec2(14.0, 0.0), Align2::LEFT_CENTER, text, sans(12.5), canvas.soft);
        ui.add(word(&worded(ui, "Click a board to play to it."), canvas.soft));
    });
}

fn describe(node: &Node) -> String {
    let mut text = match &node.moves[..] {
        [] => "The opening".to_owned(),
        moves => format!("After X{}", moves.iter().join(",")),
    };
    if let Some(reply) = node.reply {
        let shared = if reply.shared { ", shared" } else { "" };
        text += &format!(": {} holds {:02X}{shared}", reply.address, reply.byte);
    }
    text + &node.note().map(|note| format!(", {note}")).unwrap_or_default()
}

/// The card is in its place on the screen, at this scale.
fn paint_card(ui: &Ui, response: &Response, node: &Node, card: &Card, scale: f32, on_path: bool) {
    let (canvas, flawed) = (&Canvas::new(ui), node.flaw().is_some());
    let size = |size: f32| (size * scale * 2.0).round() / 2.0;
    let fill = if on_path { canvas.tint(canvas.accent, 0.12) } else { canvas.card };
    canvas.plate(card.frame, 7.0, fill, canvas.line);
    let is_pointed = response.hovered() || response.has_focus();
    let rings = [(is_pointed, canvas.text), (flawed, canvas.bad), (on_path, canvas.accent)];
    if let Some((_, colour)) = rings.into_iter().find(|&(is_shown, _)| is_shown) {
        canvas.ring(card.frame, 7.0, colour);
    }
    canvas.small_board(card.board, node.position.address(), node.reply.and_then(|it| it.tile));
    let text = |rect: Rect, text: String, font, ink| {
        canvas.centred(rect.center(), &text, canvas.fitted(&text, font, rect.width() + 4.0), ink);
    };
    let heading = node.moves.last().map_or("start".to_owned(), |tile| format!("X{tile}"));
    text(card.heading, heading, strong(size(14.0)), canvas.text);
    if let Some(reply) = node.reply {
        text(card.address, reply.address.to_string(), digits(size(15.0)), canvas.address);
        text(card.byte, format!("→{:02X}", reply.byte), digits(size(15.0)), canvas.byte);
        if reply.shared {
            paint_shared(canvas, card.shared.center(), size(5.0));
        }
    }
    if let Some(note) = node.note() {
        let ink = match node.ending {
            Some(Ending::Win) if !flawed => canvas.good,
            Some(Ending::Draw) | None if !flawed => canvas.soft,
            _ => canvas.bad,
        };
        text(card.note, note.to_owned(), strong(size(12.5)), ink);
    }
}
