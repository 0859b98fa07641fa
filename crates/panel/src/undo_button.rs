//! The Undo and Redo buttons that stand beside an editor.

use egui::Ui;

use crate::{
    look::{controls::button_if, screen::worded},
    model::{Model, message::Message},
    outbox::Sends,
};

/// The verb, the key and the message of each, in the order of `History::next`.
pub(crate) const STEPS: [(&str, &str, Message); 2] =
    [("Undo", "Ctrl+Z", Message::Undo), ("Redo", "Ctrl+Shift+Z", Message::Redo)];

pub(crate) fn show_undo(ui: &mut Ui, model: &Model, redoes: bool) {
    let (verb, key, message) = STEPS[usize::from(redoes)].clone();
    let change = model.history.next()[usize::from(redoes)];
    let tip = worded(ui, format!("{verb} {} ({key})", change.unwrap_or_default()));
    button_if(ui, change.is_some(), verb).on_hover_text(tip).sends(message);
}
