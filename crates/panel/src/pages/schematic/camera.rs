//! Which part of the sheet is on view.

use egui::{Pos2, Rect, Response, Ui, Vec2};

/// The most points to a pitch.
const CLOSEST: f32 = 40.0;
/// The space round a sheet that is fitted to the view, in points.
const MARGIN: f32 = 10.0;

/// Maps the sheet's pitches to the screen's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct View {
    pub(super) rect: Rect,
    /// The spot of the sheet that is in the middle of `rect`.
    centre: Pos2,
    pub(super) scale: f32,
}

impl View {
    fn fitting(rect: Rect, part: Rect) -> Self {
        let scale = ((rect.size() - Vec2::splat(2.0 * MARGIN)) / part.size()).min_elem();
        Self { rect, centre: part.center(), scale: scale.clamp(0.05, CLOSEST / 2.0) }
    }

    pub(super) fn point(&self, spot: Pos2) -> Pos2 {
        self.rect.center() + (spot - self.centre) * self.scale
    }

    pub(super) fn area(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.point(rect.min), self.point(rect.max))
    }

    pub(super) fn spot(&self, point: Pos2) -> Pos2 {
        self.centre + (point - self.rect.center()) / self.scale
    }
}

#[derive(Default)]
pub(super) struct Camera {
    /// The view as it was last drawn, and the least scale that it may have.
    last: Option<(View, f32)>,
    /// Until the user moves it, the view fits the sheet to the window.
    is_moved: bool,
}

impl Camera {
    #[cfg(test)]
    pub(super) fn view(&self) -> View {
        self.last.unwrap().0
    }

    pub(super) fn fit(&mut self) {
        self.is_moved = false;
    }

    /// Zooms about a point of the screen, or about the middle.
    pub(super) fn zoom(&mut self, factor: f32, pivot: Option<Pos2>) {
        let Some((view, least)) = self.last.as_mut().filter(|_| factor != 1.0) else { return };
        let offset = pivot.map_or(Vec2::ZERO, |pivot| pivot - view.rect.center());
        let scale = (view.scale * factor).min(CLOSEST).max(*least);
        view.centre += offset / view.scale - offset / scale;
        (view.scale, self.is_moved) = (scale, true);
    }

    /// Moves the sheet by so many points.
    pub(super) fn pan(&mut self, by: Vec2) {
        let Some((view, _)) = self.last.as_mut().filter(|_| by != Vec2::ZERO) else { return };
        view.centre -= by / view.scale;
        self.is_moved = true;
    }

    /// Brings a spot to the middle, at no less than this scale.
    pub(super) fn visit(&mut self, spot: Pos2, scale: f32) {
        let Some((view, _)) = &mut self.last else { return };
        (view.centre, view.scale, self.is_moved) = (spot, view.scale.max(scale), true);
    }

    /// Applies the drags, the wheel and the pinches over the view, and returns it.
    pub(super) fn follow(&mut self, ui: &Ui, response: &Response, bounds: Rect) -> View {
        let touch =
            ui.input(|input| input.multi_touch()).filter(|it| response.rect.contains(it.start_pos));
        self.pan(touch.map_or(response.drag_delta(), |touch| touch.translation_delta));
        if let Some(pivot) = touch.map(|touch| touch.center_pos).or(response.hover_pos()) {
            // The page must not scroll as well.
            let (pinch, wheel) = ui.input_mut(|input| {
                (input.zoom_delta(), std::mem::take(&mut input.smooth_scroll_delta))
            });
            self.zoom(pinch * (wheel.y / 250.0).exp(), Some(pivot));
            self.pan(Vec2::X * wheel.x);
        }
        let fitted = View::fitting(response.rect, bounds);
        let view = match self.last.filter(|_| self.is_moved) {
            Some((view, _)) => {
                View { rect: fitted.rect, centre: bounds.clamp(view.centre), ..view }
            }
            None => fitted,
        };
        self.last = Some((view, fitted.scale));
        view
    }
}
