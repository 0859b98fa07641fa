//! A line of news, or an error, that floats above the page.

use egui::{Align2, Area, Id, Order, ScrollArea, Ui, vec2};

use crate::{
    look::{
        controls::{Icon, IconButton, age, dialog_frame, primary},
        theme::{Palette, sans},
    },
    model::{Notice, message::Message},
    outbox::{Outbox, Sends},
};

/// How long good news stays, in seconds. An error, or an offer to undo, stays until it is dismissed.
const NEWS: f64 = 8.0;
/// A longer text, such as a list of bad lines, scrolls.
const MAX_HEIGHT: f32 = 150.0;

pub(crate) fn show(ui: &Ui, notice: Option<&Notice>) {
    let age = age(ui, notice.cloned());
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let offer = Notice::news("Drop a dump or a board file to open it.".to_owned());
        return show_notice(ui, &offer);
    }
    let Some(notice) = notice else { return };
    show_notice(ui, notice);
    if !notice.is_error && !notice.offers_undo {
        match NEWS - age {
            ..=0.0 => ui.send(Message::Tell(None)),
            left => ui.ctx().request_repaint_after_secs(left as f32),
        }
    }
}

fn show_notice(ui: &Ui, notice: &Notice) {
    let (ctx, palette) = (ui.ctx(), Palette::of(ui.ctx()));
    let colour = if notice.is_error { palette.bad } else { palette.accent };
    let frame =
        dialog_frame(ui).fill(palette.tint(colour, 0.14)).stroke((1.5, colour)).inner_margin(12);
    let area = Area::new(Id::unique("notice"))
        .order(Order::Tooltip)
        .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -crate::tabs::STRIP - 8.0));
    area.show(ctx, |ui| {
        frame.show(ui, |ui| {
            ui.horizontal(|ui| {
                let width = (ctx.content_rect().width()
                    - if notice.offers_undo { 170.0 } else { 100.0 })
                .min(760.0);
                let text =
                    ui.painter().layout(notice.text.clone(), sans(15.0), palette.text, width);
                let height = text.size().y.clamp(ui.spacing().interact_size.y, MAX_HEIGHT);
                let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                let label = area.show(ui, |ui| ui.label(text)).inner;
                ctx.accesskit_node_builder(label.id, |node| {
                    node.set_live(egui::accesskit::Live::Assertive)
                });
                if notice.offers_undo {
                    ui.add(primary(ui, "Undo")).accessible_name("Undo that").sends(Message::Undo);
                }
                let dismiss = ui.add(IconButton::new(Icon::Close, "", "Dismiss"));
                dismiss.on_hover_text("Dismiss (Escape)").sends(Message::Tell(None));
            })
        })
    });
}
