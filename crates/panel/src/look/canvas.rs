//! Painting in the house style.

use chip::Level;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};

use super::theme::Palette;

/// A painter and the palette. It derefs to the palette, so `canvas.address` is a colour.
#[derive(derive_more::Deref)]
pub(crate) struct Canvas {
    pub(crate) painter: Painter,
    #[deref(forward)]
    palette: &'static Palette,
}

impl Canvas {
    pub(crate) fn new(ui: &Ui) -> Self {
        Self { painter: ui.painter().clone(), palette: Palette::of(ui.ctx()) }
    }

    pub(crate) fn clipped(&self, rect: Rect) -> Self {
        Self { painter: self.painter.with_clip_rect(rect), palette: self.palette }
    }

    pub(crate) fn write(
        &self,
        at: Pos2,
        anchor: Align2,
        text: impl ToString,
        font: FontId,
        ink: Color32,
    ) -> Rect {
        self.painter.text(at, anchor, text, font, ink)
    }

    pub(crate) fn centred(
        &self,
        at: Pos2,
        text: impl ToString,
        font: FontId,
        ink: Color32,
    ) -> Rect {
        self.write(at, Align2::CENTER_CENTER, text, font, ink)
    }

    /// Text that starts at this point, and is level with it.
    pub(crate) fn left(&self, at: Pos2, text: impl ToString, font: FontId, ink: Color32) -> Rect {
        self.write(at, Align2::LEFT_CENTER, text, font, ink)
    }

    /// Text that ends at this point, and is level with it.
    pub(crate) fn right(&self, at: Pos2, text: impl ToString, font: FontId, ink: Color32) -> Rect {
        self.write(at, Align2::RIGHT_CENTER, text, font, ink)
    }

    pub(crate) fn width(&self, text: &str, font: &FontId) -> f32 {
        self.painter.layout_no_wrap(text.to_owned(), font.clone(), Color32::PLACEHOLDER).size().x
    }

    /// The font, made smaller if the text would otherwise be wider than `room`.
    pub(crate) fn fitted(&self, text: &str, mut font: FontId, room: f32) -> FontId {
        let width = self.width(text, &font);
        if width > room {
            font.size = ((font.size * room / width * 2.0).floor() / 2.0).max(4.0);
        }
        font
    }

    /// The font at a size in which the text fits, unless that is too small to read.
    pub(crate) fn legible(&self, text: &str, font: FontId, room: f32) -> Option<FontId> {
        let font = self.fitted(text, font, room);
        (font.size >= 9.0 && self.width(text, &font) <= room).then_some(font)
    }

    /// As much of the text as fits.
    pub(crate) fn shortened(&self, text: &str, font: &FontId, room: f32) -> String {
        let cuts = text.char_indices().rev().map(|(end, _)| format!("{}…", &text[..end]));
        let mut tries = [text.to_owned()].into_iter().chain(cuts);
        tries.find(|text| self.width(text, font) <= room).unwrap_or_default()
    }

    /// A rounded box with a thin outline.
    pub(crate) fn plate(&self, rect: Rect, radius: f32, fill: Color32, outline: Color32) {
        self.painter.rect(rect, radius, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
    }

    /// The strong outline of something selected, focused or just changed.
    pub(crate) fn ring(&self, rect: Rect, radius: f32, colour: Color32) {
        self.painter.rect_stroke(rect, radius, Stroke::new(2.0, colour), StrokeKind::Inside);
    }

    /// An arrow that points right, with its tip at `tip`.
    pub(crate) fn arrow(&self, tail: f32, tip: Pos2, thickness: f32, colour: Color32) {
        let head = 4.0 + thickness * 1.3;
        self.painter.hline(tail..=tip.x - head + 1.0, tip.y, Stroke::new(thickness, colour));
        self.triangle([tip, tip + vec2(-head, head * 0.7), tip + vec2(-head, -head * 0.7)], colour);
    }

    pub(crate) fn triangle(&self, corners: [Pos2; 3], colour: Color32) {
        self.painter.add(Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE));
    }

    /// One line's level in a box: solid for high, empty for low, and a letter for the other two.
    /// With no font there is room only for shapes, and the doubtful levels get a slash or a dash.
    pub(crate) fn level(&self, rect: Rect, level: Level, colour: Color32, font: Option<FontId>) {
        let radius = (rect.height() * 0.18).min(6.0);
        let (fill, outline, ink, symbol) = match level {
            Level::High => (colour, colour, self.card, "1"),
            Level::Low => (self.card, self.line, self.faint, "0"),
            Level::Floating => (self.card, self.faint, self.soft, "z"),
            Level::Unknown => (self.tint(self.unknown, 0.08), self.line, self.unknown, "?"),
        };
        self.plate(rect, radius, fill, outline);
        let inner = rect.shrink(rect.height() * 0.28);
        match (font, level) {
            (Some(font), _) => _ = self.centred(rect.center(), symbol, font, ink),
            (None, Level::Unknown) => {
                _ = self.painter.line_segment([inner.left_bottom(), inner.right_top()], (1.0, ink))
            }
            (None, Level::Floating) => {
                _ = self.painter.hline(inner.x_range(), inner.center().y, (1.0, ink))
            }
            (None, _) => {}
        }
    }
}
