//! Asking once for the name that saved work carries.

use egui::Ui;

use crate::{
    look::controls::{aside, field, primary},
    model::{
        message::{Document, Message},
        workshop::Method,
    },
    outbox::{Outbox, Sends},
};

/// `saving` is the work that is waiting to be saved.
pub(super) fn show(ui: &mut Ui, typed: &mut String, saving: Option<Method>) {
    ui.heading("Whose work is this?");
    let (name, is_entered) =
        field(ui, "Your name", "Your name", typed, ui.available_width() - 16.0);
    if !is_entered && ui.memory(|memory| memory.focused().is_none()) {
        name.request_focus();
    }
    aside(
        ui,
        "It goes in the file and in the file's name, for your teacher. It is sent nowhere, and you can leave it empty.",
    );
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        let done = ui.add(primary(ui, if saving.is_some() { "Save…" } else { "Change it" }));
        if done.accessible_name("Use this name").clicked() || is_entered {
            ui.send(Message::SetName(std::mem::take(typed)));
            if let Some(method) = saving {
                ui.send(Message::Save(Document::Work(method)));
            }
        }
        ui.button("Cancel").sends(Message::ShowDialog(None));
    });
}
