//! A line of news, or an error, that floats above the page.

use egui::{Align2, Area, Id, Order, ScrollArea, Ui, vec2};

use crate::look::{
    controls::{Icon, IconButton, dialog_frame},
    theme::{Palette, sans},
};

/// How long good news stays, in seconds. An error stays until it is dismissed.
const NEWS: f64 = 8.0;
/// A longer text, such as a list of bad lines, scrolls.
const MAX_HEIGHT: f32 = 150.0;

pub(crate) struct Notice {
    text: String,
    is_error: bool,
    shown_at: Option<f64>,
}

impl Notice {
    pub(crate) fn error(text: String) -> Self {
        Self { text, is_error: true, shown_at: None }
    }

    pub(crate) fn news(text: String) -> Self {
        Self { is_error: false, ..Self::error(text) }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.is_error
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Returns whether it is to stay.
    pub(crate) fn show(&mut self, ui: &Ui) -> bool {
        let ctx = ui.ctx();
        let (palette, now) = (Palette::of(ctx), ctx.input(|input| input.time));
        let left = *self.shown_at.get_or_insert(now) + NEWS - now;
        if !self.is_error {
            ctx.request_repaint_after_secs(left.max(0.0) as f32);
        }
        let colour = if self.is_error { palette.bad } else { palette.accent };
        let frame = dialog_frame(ui)
            .fill(palette.tint(colour, 0.14))
            .stroke((1.5, colour))
            .inner_margin(12);
        let area = Area::new(Id::unique("notice"))
            .order(Order::Tooltip)
            .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -crate::tabs::STRIP - 8.0));
        let dismissed = area.show(ctx, |ui| {
            frame.show(ui, |ui| {
                ui.horizontal(|ui| {
                    let width = (ctx.content_rect().width() - 100.0).min(760.0);
                    let text =
                        ui.painter().layout(self.text.clone(), sans(15.0), palette.text, width);
                    let height = text.size().y.clamp(ui.spacing().interact_size.y, MAX_HEIGHT);
                    let area =
                        ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                    let label = area.show(ui, |ui| ui.label(text)).inner;
                    ctx.accesskit_node_builder(label.id, |node| {
                        node.set_live(egui::accesskit::Live::Assertive)
                    });
                    ui.add(IconButton::new(Icon::Close, "", "Dismiss"))
                        .on_hover_text("Dismiss (Escape)")
                        .clicked()
                })
            })
        });
        !dismissed.inner.inner.inner && (self.is_error || left > 0.0)
    }
}
