//! Discs and small boards.

use egui::{Color32, Pos2, Rect, Stroke, Vec2, vec2};
use game::{Address, Player, Tile, Tiles};

use super::{canvas::Canvas, theme::Palette};

/// Where a tile lies in a square of nine, with `gap` between neighbours.
pub(crate) fn tile_rect(board: Rect, tile: Tile, gap: f32) -> Rect {
    let size = (board.size() - Vec2::splat(2.0 * gap)) / 3.0;
    let place = vec2((tile.index() % 3) as f32, (tile.index() / 3) as f32);
    Rect::from_min_size(board.min + place * (size + Vec2::splat(gap)), size)
}

impl Canvas {
    pub(crate) fn ink(&self, player: Player) -> Color32 {
        match player {
            Player::Human => self.text,
            Player::Machine => self.lamp,
        }
    }

    /// An X or an O that fills a circle of this radius.
    pub(crate) fn mark(&self, centre: Pos2, radius: f32, player: Player, ink: Color32) {
        let stroke = Stroke::new((radius * 0.26).max(1.3), ink);
        match player {
            Player::Machine => {
                _ = self.painter.circle_stroke(centre, radius * 0.88 - stroke.width / 2.0, stroke)
            }
            Player::Human => {
                for arm in [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|arm| arm * radius * 0.72) {
                    self.painter.line_segment([centre - arm, centre + arm], stroke);
                    if stroke.width > 3.0 && ink.is_opaque() {
                        self.painter.circle_filled(centre - arm, stroke.width / 2.0, ink);
                        self.painter.circle_filled(centre + arm, stroke.width / 2.0, ink);
                    }
                }
            }
        }
    }

    /// A disc that stands on something, before its mark is drawn.
    pub(crate) fn blank_disc(&self, centre: Pos2, radius: f32, rim: Color32) {
        let shadow = centre + Vec2::DOWN * radius * 0.09;
        self.painter.circle_filled(shadow, radius, Color32::from_black_alpha(70));
        self.painter.circle(centre, radius, self.card, (1.5, rim));
    }

    /// A lamp's light, which fades to nothing at this radius.
    pub(crate) fn glow(&self, centre: Pos2, radius: f32) {
        const RAYS: u32 = 40;
        let mut fan = egui::Mesh::default();
        fan.colored_vertex(centre, Palette::GLOW);
        for ray in 0..RAYS {
            let way = Vec2::angled(std::f32::consts::TAU * ray as f32 / RAYS as f32);
            fan.colored_vertex(centre + way * radius, Color32::TRANSPARENT);
            fan.add_triangle(0, ray + 1, (ray + 1) % RAYS + 1);
        }
        self.painter.add(fan);
    }

    /// The marks that an address puts on one tile. A tile claimed twice gets both.
    pub(crate) fn marks(&self, centre: Pos2, radius: f32, discs: Address, tile: Tile) {
        for player in Player::BOTH.into_iter().rev() {
            if discs.discs(player).contains(tile) {
                self.mark(centre, radius, player, self.ink(player));
            }
        }
    }

    /// An address as a small board. `reply` is lit, and a tile that is claimed twice is red.
    pub(crate) fn small_board(&self, rect: Rect, discs: Address, reply: Option<Tile>) {
        let gap = (rect.width() * 0.025).clamp(1.5, 4.0);
        for tile in Tile::all() {
            let cell = tile_rect(rect, tile, gap);
            let holders = Player::BOTH.iter().filter(|&&p| discs.discs(p).contains(tile)).count();
            if holders == 2 || holders == 1 && reply == Some(tile) {
                self.plate(cell, cell.width() * 0.14, self.tint(self.bad, 0.25), self.bad);
                self.marks(cell.center(), cell.width() * 0.33, discs, tile);
            } else {
                self.small_tile(cell, discs, tile, reply == Some(tile));
            }
        }
    }

    pub(crate) fn small_tile(&self, cell: Rect, discs: Address, tile: Tile, is_lit: bool) {
        let (radius, corner) = (cell.width() * 0.33, cell.width() * 0.14);
        if is_lit {
            self.plate(cell, corner, self.tint(Palette::GLOW, 0.3), self.lamp);
        } else {
            self.painter.rect_filled(cell, corner, self.raised);
        }
        // The reply is a lamp. An O would look like one more of the discs that form the address.
        if is_lit && !Player::BOTH.iter().any(|&player| discs.discs(player).contains(tile)) {
            self.painter.circle(cell.center(), radius * 0.62, Palette::GLOW, (1.0, self.lamp));
        }
        self.marks(cell.center(), radius, discs, tile);
    }

    /// The stroke through three in a line, if there is one.
    pub(crate) fn strike(
        &self,
        line: Option<Tiles>,
        cell: impl Fn(Tile) -> Rect,
        width: f32,
        player: Player,
    ) {
        let mut tiles = line.unwrap_or_default().iter();
        let (Some(from), Some(to)) = (tiles.next(), tiles.next_back()) else { return };
        let ends = [from, to].map(|tile| cell(tile).center());
        let overhang = (ends[1] - ends[0]) * 0.16;
        let ends = [ends[0] - overhang, ends[1] + overhang];
        for (width, colour) in [(width + 4.0, self.card), (width, self.ink(player))] {
            self.painter.line_segment(ends, (width, colour));
            ends.iter().for_each(|&end| _ = self.painter.circle_filled(end, width / 2.0, colour));
        }
    }
}
