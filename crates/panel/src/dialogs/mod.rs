//! What stops the page until it is closed.

mod help;
mod name;
mod save;

use egui::{Button, Id, RichText, ScrollArea, Ui};

use crate::{
    lessons::Contents,
    look::{
        controls::{modal, primary},
        layout::from_right,
        screen::is_small,
        theme::Palette,
    },
    model::{Model, message::Message, not_kept, place::Dialog},
    outbox::{Outbox, Sends},
};

const AFRESH: &str = "This clears all that is kept on this computer: your name, tables, rules, matchboxes, edits, opened files, \
    answers, games and progress in the lessons. It cannot be undone. Files that you have saved are not touched.";

#[derive(Default)]
pub(crate) struct Dialogs {
    contents: Contents,
    /// The one that the user last chose for an image.
    format: Option<rom::format::Format>,
    name: String,
}

impl Dialogs {
    pub(crate) fn show(&mut self, ui: &Ui, model: &Model) {
        let Some(dialog) = model.dialog else {
            return self.contents.follow(model.course.as_ref());
        };
        let width = match dialog {
            Dialog::Help => 760.0,
            Dialog::Lessons | Dialog::Certificate(_) => 600.0,
            _ => 440.0,
        };
        let modal = modal(ui, Id::unique(dialog), width, |ui| match dialog {
            Dialog::Help => show_page(ui, help::show),
            Dialog::Lessons => show_page(ui, |ui| {
                // Every course gets the longest one's room, so that the tabs stay under the pointer.
                ui.set_min_height(ui.available_height().min(540.0));
                self.contents.show(ui, &model.progress);
            }),
            Dialog::Certificate(course) => {
                show_page(ui, |ui| self.contents.show_certificate(ui, course, &model.progress))
            }
            Dialog::SaveImage => save::show(ui, &mut self.format, &model.workspace().session),
            Dialog::Name(method) => name::show(ui, &mut self.name, method),
            Dialog::StartAfresh => show_question(
                ui,
                ["Start afresh?", AFRESH, "Clear everything"],
                Message::StartAfresh,
            ),
            Dialog::Close => {
                let text = not_kept(model.store_error.as_deref().unwrap_or_default());
                show_question(
                    ui,
                    ["Close the window?", &text, "Close, and lose it"],
                    Message::Close,
                )
            }
        });
        if modal.should_close() {
            ui.send(Message::ShowDialog(None));
        }
    }
}

/// Something long, which scrolls above its Close button.
fn show_page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - if is_small(ui) { 96.0 } else { 130.0 };
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents);
    ui.horizontal(|ui| {
        from_right(ui, |ui| {
            ui.button("Close").on_hover_text("Escape").sends(Message::ShowDialog(None))
        })
    });
}

/// Asks whether to go on, and lose work for good.
fn show_question(ui: &mut Ui, [heading, text, verb]: [&str; 3], go_on: Message) {
    ui.heading(heading);
    ui.label(text);
    ui.add_space(8.0);
    ui.horizontal_wrapped(|ui| {
        ui.add(primary(ui, "Keep my work")).sends(Message::ShowDialog(None));
        ui.add(Button::new(RichText::new(verb).color(Palette::of(ui.ctx()).bad))).sends_once(go_on);
    });
}
