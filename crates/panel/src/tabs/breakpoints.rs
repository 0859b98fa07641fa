//! The events at which a run stops.

use egui::Ui;
use machine::Breakpoint;

use super::memory::read_address;
use crate::{
    look::{
        controls::{Icon, IconButton, aside, title},
        entry::{Edit, Entry},
        theme::Palette,
    },
    model::{message::Transport, session::Session},
    outbox::{Outbox, Sends},
};

pub(super) fn show(ui: &mut Ui, entry: &mut Entry, session: &Session) {
    let (palette, points) = (Palette::of(ui.ctx()), &session.playback.breakpoints);
    title(ui, "Stop at the nanosecond when…");
    for (point, text) in [
        (Breakpoint::Read, "the EPROM drives a valid byte"),
        (Breakpoint::Violation, "a timing rule is broken"),
    ] {
        ui.checkbox(&mut points.contains(&point), text).sends(Transport::ToggleBreakpoint(point));
    }
    ui.horizontal_wrapped(|ui| {
        ui.label("the address bus reaches");
        let (_, edit) = entry.show(ui, ("Breakpoint address", "address"), "", 90.0);
        let add = ui.button("Add").on_hover_text("Decimal, or hex after 0x (Enter)");
        if (add.clicked() || edit == Some(Edit::Entered))
            && let Some(point) =
                entry.take(|typed| read_address(typed, session)).map(Breakpoint::Address)
            && !points.contains(&point)
        {
            ui.send(Transport::ToggleBreakpoint(point));
        }
        for &point in points {
            let Breakpoint::Address(address) = point else { continue };
            let (text, name) = (address.to_string(), format!("Remove the breakpoint on {address}"));
            ui.add(IconButton::new(Icon::Close, &text, &name).coloured(palette.address))
                .sends_once(Transport::ToggleBreakpoint(point));
        }
    });
    aside(
        ui,
        "A breakpoint stops Run, a replay and every step forward. Press Run to go on from it.",
    );
}
