//! Dividing a page, and scrolling it.

use egui::{
    Align, Color32, Context, Id, Layout, Pos2, Rect, ScrollArea, Sense, Shape, StrokeKind, Ui,
    UiBuilder, Vec2, epaint::RectShape, style::ScrollAnimation, vec2,
};

use super::{
    screen::{control_height, is_small},
    theme::Palette,
};
use crate::model::place::Spot;

/// The space between a card's edge and its contents.
pub(crate) const PADDING: f32 = 12.0;

/// A child that fills `rect` and lays its contents out from the top.
pub(crate) fn region(ui: &mut Ui, salt: &str, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(salt).max_rect(rect).layout(Layout::top_down(Align::Min)))
}

/// A child that fills `rect` and lays its contents out in one row.
pub(crate) fn row(ui: &mut Ui, salt: &str, rect: Rect) -> Ui {
    let layout = Layout::left_to_right(Align::Center);
    ui.new_child(UiBuilder::new().id_salt(salt).max_rect(rect).layout(layout))
}

/// Makes room for something painted.
pub(crate) fn space(ui: &mut Ui, size: Vec2) -> Rect {
    ui.allocate_exact_size(size, Sense::hover()).0
}

/// Makes room for something painted across the whole width.
pub(crate) fn band(ui: &mut Ui, height: f32) -> Rect {
    space(ui, vec2(ui.available_width(), height))
}

/// Makes room for a row of controls, and returns it.
pub(crate) fn toolbar(ui: &mut Ui) -> Ui {
    let rect = band(ui, control_height(ui));
    row(ui, "toolbar", rect)
}

/// Makes room for so many cells, in as many rows as they need. Returns the top left corner of each.
pub(crate) fn cells(ui: &mut Ui, count: usize, pitch: Vec2, gap: Vec2) -> Vec<Pos2> {
    // The last in a row needs no gap after it, and rounding must not push it to the next.
    let across = (((ui.available_width() + gap.x + 0.5) / pitch.x) as usize).max(1);
    let all = band(ui, pitch.y * count.div_ceil(across) as f32 - gap.y);
    let place = |index| vec2((index % across) as f32, (index / across) as f32);
    (0..count).map(|index| all.min + pitch * place(index)).collect()
}

/// Lays the rest of a row out from its right end.
pub(crate) fn from_right(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), contents);
}

/// Whether there is too little width for two parts of a page to stand side by side.
pub(crate) fn is_stacked(rect: Rect) -> bool {
    rect.width() < 540.0
}

/// Whether a square on this page leaves its room below it, and not beside it.
pub(crate) fn is_upright(rect: Rect) -> bool {
    is_stacked(rect) || rect.height() > rect.width()
}

/// The room that is left beside or below the first part of a page, after a gap. A small screen's page
/// grows, so there what goes below keeps the whole height.
pub(crate) fn room_after(ui: &Ui, all: Rect, first: Rect, is_below: bool, gap: Vec2) -> Rect {
    match (is_below, first.max + gap) {
        (false, start) => all.with_min_x(start.x),
        (true, start) if is_small(ui) => all.translate(Vec2::DOWN * (start.y - all.top())),
        (true, start) => all.with_min_y(start.y),
    }
}

/// The largest square that leaves the `reserve` beside it or below it, and the room that it does leave.
pub(crate) fn square_and_rest(ui: &Ui, reserve: Vec2, least_side: f32) -> (Rect, Rect) {
    let all = ui.max_rect();
    let (side, indent) = if is_upright(all) {
        let side = all.width().min((all.height() - reserve.y).max(least_side));
        (side, (all.width() - side) / 2.0)
    } else {
        (all.height().min(all.width() - reserve.x), 0.0)
    };
    let square = Rect::from_min_size(all.min + Vec2::X * indent, Vec2::splat(side.floor()));
    (square, room_after(ui, all, square, is_upright(all), vec2(22.0, 6.0)))
}

/// The shape of a card, to go behind contents that have been drawn and measured.
pub(crate) fn card_shape(rect: Rect, fill: Color32, outline: Color32) -> RectShape {
    RectShape::new(rect, 10.0, fill, (1.0, outline), StrokeKind::Inside)
}

/// Fills the rest of the space, and scrolls if that is not enough. On a small screen it makes the
/// page longer instead. Returns the bottom of what it has filled.
pub(crate) fn scroll(ui: &mut Ui, salt: &str, contents: impl FnOnce(&mut Ui)) -> f32 {
    if is_small(ui) {
        contents(ui);
        return extend_page(ui, ui.min_rect().bottom());
    }
    let area = ScrollArea::vertical().id_salt(salt).auto_shrink(false).min_scrolled_height(0.0);
    area.show(ui, contents);
    ui.max_rect().bottom()
}

/// Draws a card, which on a small screen is as tall as its contents make the page. Returns its bottom.
pub(crate) fn in_card(ui: &mut Ui, salt: &str, rect: Rect, contents: impl FnOnce(&mut Ui)) -> f32 {
    let (plate, palette) = (ui.painter().add(Shape::Noop), Palette::of(ui.ctx()));
    let (inside, outside) = (&mut region(ui, salt, rect.shrink(PADDING)), take_page_end(ui.ctx()));
    if !is_small(ui) {
        inside.shrink_clip_rect(rect.shrink(2.0));
    }
    contents(inside);
    let end = take_page_end(ui.ctx()).max(inside.min_rect().bottom()) + PADDING;
    let rect = if is_small(ui) { rect.with_max_y(end) } else { rect };
    ui.painter().set(plate, card_shape(rect, palette.card, palette.line));
    extend_page(ui, outside.max(rect.bottom()));
    rect.bottom()
}

/// Makes the page reach at least this far down, and returns `bottom`.
pub(crate) fn extend_page(ui: &Ui, bottom: f32) -> f32 {
    let end = take_page_end(ui.ctx()).max(bottom);
    ui.data_mut(|data| data.insert_temp(Id::unique("page end"), end));
    bottom
}

fn take_page_end(ctx: &Context) -> f32 {
    ctx.data_mut(|data| data.remove_temp(Id::unique("page end"))).unwrap_or(f32::MIN)
}

/// Gives `contents` a rectangle as tall as `rect`, or `least_height`, and scrolls to the end of all
/// that it draws.
pub(crate) fn page(
    ui: &mut Ui,
    salt: &str,
    rect: Rect,
    least_height: f32,
    contents: impl FnOnce(&mut Ui, Rect),
) {
    ScrollArea::vertical().auto_shrink(false).show(&mut region(ui, salt, rect), |ui| {
        let size = Vec2::new(rect.width(), rect.height().max(least_height));
        let rect = Rect::from_min_size(ui.cursor().min, size);
        take_page_end(ui.ctx());
        spot(ui, Spot::Top, rect.with_max_y(rect.top() + 1.0));
        contents(ui, rect);
        let end = take_page_end(ui.ctx());
        let foot = if end > rect.bottom() + 0.5 { end + PADDING } else { rect.bottom() };
        ui.expand_to_include_rect(rect.with_max_y(foot));
    });
}

impl Spot {
    /// Scrolls to it over the next few frames, in which the page settles.
    pub(crate) fn reveal(self, ctx: &Context) {
        let until = ctx.cumulative_frame_nr() + 3;
        ctx.data_mut(|data| data.insert_temp(Id::unique("spot"), (self, until)));
        ctx.request_repaint();
    }
}

/// Says where a spot is.
pub(crate) fn spot(ui: &Ui, spot: Spot, rect: Rect) {
    let wanted = ui.data(|data| data.get_temp::<(Spot, u64)>(Id::unique("spot")));
    if wanted
        .is_some_and(|(wanted, until)| wanted == spot && ui.ctx().cumulative_frame_nr() <= until)
    {
        // Of a part that is taller than the page, the start matters most.
        let is_tall = rect.height() + 2.0 * PADDING > ui.clip_rect().height();
        ui.scroll_to_rect_animation(rect, is_tall.then_some(Align::Min), ScrollAnimation::none());
        ui.ctx().request_repaint();
    }
}
