//! A board that is large enough to play on: the nine tiles, with their discs and their lamps.

use egui::{Align2, Rect, Response, Ui, epaint::RectShape, vec2};
use game::{Address, Player, Tile, Tiles};

use super::{
    canvas::Canvas,
    controls::{hotspot, is_active},
    discs::tile_rect,
    theme::{Palette, digits, mono},
};
use crate::{model::message::Play, outbox::Outbox};

#[derive(Clone, Copy, Default)]
pub(crate) struct Board {
    pub(crate) discs: Address,
    pub(crate) lit: Tiles,
    /// The lamps that may or may not be lit.
    pub(crate) unknown: Tiles,
    /// The discs of a game, of which three in a line are struck through.
    pub(crate) played: Address,
    pub(crate) pointed: Option<Tile>,
    /// A disc that may be about to land.
    pub(crate) ghost: Option<(Tile, Player)>,
}

pub(crate) fn cell(board: Rect, tile: Tile) -> Rect {
    let gap = (board.width() * 0.024).round();
    tile_rect(board.shrink(gap + 1.0), tile, gap)
}

pub(crate) fn tile_buttons(
    ui: &Ui,
    board: Rect,
    name: impl Fn(Tile) -> String,
) -> Vec<(Tile, Response)> {
    Tile::all().map(|tile| (tile, hotspot(ui, cell(board, tile), tile, name(tile)))).collect()
}

impl Board {
    /// Draws it with a button of this name on each tile. Returns the one that was clicked.
    pub(crate) fn show(self, ui: &Ui, rect: Rect, name: impl Fn(Tile) -> String) -> Option<Tile> {
        let buttons = tile_buttons(ui, rect, name);
        let pointed = buttons.iter().find(|(_, button)| is_active(button));
        Self { pointed: pointed.map(|&(tile, _)| tile), ..self }.paint(ui, rect);
        buttons.iter().find(|(_, button)| button.clicked()).map(|&(tile, _)| tile)
    }

    /// Draws it as a board on which a click is a move.
    pub(crate) fn play(self, ui: &Ui, rect: Rect) {
        if let Some(tile) = self.show(ui, rect, |tile| self.describe(tile)) {
            ui.send(Play::Touch(tile));
        }
    }

    fn holders(&self, tile: Tile) -> [bool; 2] {
        Player::BOTH.map(|player| self.discs.discs(player).contains(tile))
    }

    /// What a screen reader says of a tile.
    pub(crate) fn describe(&self, tile: Tile) -> String {
        let discs = match self.holders(tile) {
            [false, false] => "empty",
            [true, false] => "X",
            [false, true] => "O",
            [true, true] => "X and O",
        };
        let lamp = if self.lit.contains(tile) { ", lamp lit" } else { "" };
        format!("Tile {tile}: {discs}{lamp}")
    }

    pub(crate) fn paint(&self, ui: &Ui, board: Rect) {
        let (canvas, corner) = (Canvas::new(ui), board.width() * 0.03);
        canvas.plate(board, corner * 1.6, canvas.card, canvas.line);
        for tile in Tile::all() {
            self.paint_tile(&canvas, cell(board, tile), corner, tile);
        }
        for player in Player::BOTH {
            let line = self.played.discs(player).line();
            canvas.strike(line, |tile| cell(board, tile), board.width() * 0.014, player);
        }
    }

    fn paint_tile(&self, canvas: &Canvas, rect: Rect, corner: f32, tile: Tile) {
        let (centre, radius) = (rect.center(), rect.width() * 0.335);
        let (is_lit, holders) = (self.lit.contains(tile), self.holders(tile));
        if is_lit {
            let glow =
                RectShape::filled(rect.expand(1.0), corner, Palette::GLOW.gamma_multiply(0.55));
            canvas.painter.add(glow.with_blur_width(rect.width() * 0.16));
            canvas.painter.rect_filled(rect, corner, canvas.tint(Palette::GLOW, 0.42));
            canvas.glow(centre, rect.width() * 0.5);
            canvas.ring(rect, corner, Palette::GLOW);
        } else {
            let outline = canvas.line.lerp_to_gamma(canvas.raised, 0.5);
            canvas.plate(rect, corner, canvas.raised, outline);
        }
        let size = (rect.width() * 0.135).clamp(9.0, 18.0).round();
        let inset = vec2(size * 0.5, size * 0.3);
        let ink = if is_lit { canvas.text } else { canvas.faint };
        // On a small board a disc would cover the number.
        if !holders.contains(&true) || rect.width() > 50.0 {
            canvas.write(rect.min + inset, Align2::LEFT_TOP, tile, mono(size), ink);
        }
        if self.unknown.contains(tile) {
            let at = rect.right_top() + vec2(-inset.x, inset.y);
            canvas.write(at, Align2::RIGHT_TOP, "?", digits(size), canvas.unknown);
        }

        if holders.contains(&true) {
            let rim = if holders == [true, true] { canvas.bad } else { canvas.line };
            canvas.blank_disc(centre, radius, rim);
            canvas.marks(centre, radius * 0.62, self.discs, tile);
        } else if let Some((_, player)) = self.ghost.filter(|&(at, _)| at == tile) {
            let ink = canvas.raised.lerp_to_gamma(canvas.ink(player), 0.3);
            canvas.mark(centre, radius * 0.62, player, ink);
        } else if is_lit {
            canvas.painter.circle(centre, radius * 0.42, Palette::GLOW, (1.0, canvas.lamp));
        } else {
            // The socket that waits for a disc.
            canvas.painter.circle(centre, radius * 0.16, canvas.card, (1.0, canvas.line));
        }
        if self.pointed == Some(tile) {
            canvas.ring(rect, corner, canvas.accent);
        }
    }
}
