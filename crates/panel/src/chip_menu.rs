//! The choice of the memory in the socket.

use chip::PartType;
use egui::{Button, Ui};

use crate::{
    look::controls::picker,
    model::{message::Hardware, session::Session},
    outbox::Sends,
    words::sentence,
};

/// One that does not fit says why.
pub(crate) fn show(ui: &mut Ui, session: &Session) {
    let (chip, base) = (session.board().chip(), session.board().base());
    let list = picker(ui, "Chip", 140.0, chip, |ui| {
        let others =
            PartType::memories().map(|chip| chip.to_string()).filter(|name| name != base.chip());
        for name in [base.chip().to_owned()].into_iter().chain(others) {
            let misfit = base.board().with_chip(&name).err();
            let button = ui.add_enabled(misfit.is_none(), Button::selectable(name == chip, &name));
            button
                .on_disabled_hover_text(misfit.map(sentence).unwrap_or_default())
                .sends(Hardware::SetChip(name));
        }
    });
    list.on_hover_text("The memory in the socket");
}
