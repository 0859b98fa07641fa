//! The 81 cells.

use egui::{Rect, Role, Sense, Shape, Ui, Vec2, vec2};
use game::{Ending, Tile};
use ultimate::{Move, Position};

use crate::{
    look::{
        canvas::Canvas,
        controls::{caption, is_active, named},
        discs::tile_rect,
        theme::{mono, strong},
    },
    model::ultimate::UltimateGame,
};

/// Draws the board, and returns the move under the pointer and whether it was clicked.
///
/// `preview` is a move that is pointed at elsewhere.
pub(super) fn show(
    ui: &Ui,
    rect: Rect,
    game: &UltimateGame,
    preview: Option<Move>,
) -> Option<(Move, bool)> {
    let (canvas, position) = (Canvas::new(ui), game.position());
    let gap = (rect.width() * 0.014).round();
    let small = |board| tile_rect(rect, board, gap);
    let cell =
        |next: Move| tile_rect(small(next.board()).shrink(gap * 0.8), next.cell(), gap * 0.4);
    let all = || Tile::all().flat_map(|board| Tile::all().map(move |tile| Move::new(board, tile)));
    let holder = |next: Move| position.board(next.board()).at(next.cell());
    let (mover, last_mover) = (position.mover(), position.mover().other());

    let mut pointed = None;
    for next in all() {
        let legal = position.play(next).is_ok();
        let free = if legal { "open" } else { "empty" };
        let state = holder(next).map_or(free.to_owned(), |player| player.disc().to_string());
        // Only the legal cells are stops for the Tab key.
        let sense = if legal { Sense::click() } else { Sense::CLICK };
        let response = ui.interact(cell(next), ui.scope_id().with(next.to_string()), sense);
        let response = named(response, Role::Button, format!("Cell {next}: {state}"));
        if response.clicked() || pointed.is_none() && is_active(&response) {
            pointed = Some((next, response.clicked()));
        }
    }
    let ghost = pointed
        .map(|(next, _)| next)
        .or(preview)
        .and_then(|next| Some((next, position.play(next).ok()?)));

    for board in Tile::all() {
        let open = position.playable_boards().contains(board)
            && game.typed.is_none_or(|typed| typed == board);
        let fill = if open { canvas.tint(canvas.accent, 0.16) } else { canvas.card };
        canvas.plate(small(board), 9.0, fill, canvas.line);
        if open {
            canvas.ring(small(board), 9.0, canvas.accent);
        }
    }
    for next in all() {
        let (rect, closed) = (cell(next), position.board(next.board()).ending().is_some());
        let radius = rect.width() * 0.3;
        let fill = if closed { canvas.tint(canvas.raised, 0.5) } else { canvas.raised };
        canvas.painter.rect_filled(rect, 5.0, fill);
        let mark = |player, strength| {
            canvas.mark(rect.center(), radius, player, canvas.tint(canvas.ink(player), strength));
        };
        match holder(next) {
            Some(player) => mark(player, if closed { 0.25 } else { 1.0 }),
            None if ghost.is_some_and(|(pointed, _)| pointed == next) => mark(mover, 0.5),
            None if position.playable_boards().contains(next.board()) => {
                let font = mono((radius * 0.7).clamp(10.0, 14.0).round());
                canvas.centred(rect.center(), next, font, canvas.faint);
            }
            None => {}
        }
        if game.moves().last() == Some(&next) {
            canvas.ring(rect, 5.0, canvas.ink(last_mover));
        }
        if game.hint() == Some(next) {
            canvas.ring(rect.expand(1.0), 6.0, canvas.good);
            canvas.ring(rect.shrink(1.0), 4.0, canvas.good);
        }
    }
    for board in Tile::all() {
        paint_ending(ui, &canvas, small(board), board, position);
    }
    for board in ghost.iter().flat_map(|(_, after)| after.playable_boards().iter()) {
        let outline = small(board).expand(gap * 0.3);
        let corners = [
            outline.left_top(),
            outline.right_top(),
            outline.right_bottom(),
            outline.left_bottom(),
            outline.left_top(),
        ];
        let stroke = (2.5, canvas.ink(last_mover));
        canvas.painter.extend(Shape::dashed_line(&corners, stroke, 9.0, 6.0));
    }
    canvas.strike(position.winning_line(), small, gap, last_mover);
    pointed
}

fn paint_ending(ui: &Ui, canvas: &Canvas, rect: Rect, board: Tile, position: &Position) {
    let result = match position.board(board).ending() {
        Some(Ending::Won(player)) => {
            canvas.mark(rect.center(), rect.width() * 0.31, player, canvas.ink(player));
            format!("won by {}", player.disc())
        }
        Some(Ending::Draw) => {
            let label = Rect::from_center_size(rect.center(), rect.size() * vec2(0.62, 0.24));
            canvas.plate(label, 8.0, canvas.card, canvas.faint);
            let font = strong((rect.width() * 0.13).round());
            canvas.centred(rect.center(), "drawn", font, canvas.soft);
            "drawn".to_owned()
        }
        None => return,
    };
    let corner = Rect::from_min_size(rect.min, Vec2::splat(2.0));
    caption(ui, corner, board, format!("Board {board} is {result}"));
}
