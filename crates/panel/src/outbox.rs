//! How a view sends a message. It waits in the frame's own storage until the drawing is done.

use egui::{Context, Id, Response};

use crate::model::message::{Document, Message};

pub(crate) trait Outbox {
    fn send(&self, message: impl Into<Message>);
}

impl Outbox for Context {
    fn send(&self, message: impl Into<Message>) {
        self.data_mut(|data| {
            data.get_temp_mut_or_default::<Vec<Message>>(Id::NULL).push(message.into())
        });
    }
}

pub(crate) trait Sends {
    /// Sends a message if it was clicked.
    fn sends(self, message: impl Into<Message>);

    /// The same for a control that goes away when it is clicked. The second click of a double one would
    /// land on whatever has taken its place.
    fn sends_once(self, message: impl Into<Message>);
}

impl Sends for Response {
    fn sends(self, message: impl Into<Message>) {
        if self.clicked() {
            self.ctx.send(message);
        }
    }

    fn sends_once(self, message: impl Into<Message>) {
        if !self.double_clicked() && !self.triple_clicked() {
            self.sends(message);
        }
    }
}

/// Offers a text for saving, under this name.
pub(crate) fn save_text(name: &str, text: String) -> Message {
    Message::Save(Document::Text(name.to_owned(), text))
}

pub(crate) fn take_messages(ctx: &Context) -> Vec<Message> {
    ctx.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default()
}
