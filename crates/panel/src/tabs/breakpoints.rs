//! The events at which a run stops.

use egui::{RichText, Ui};
use machine::Breakpoint;

use crate::{
    look::{
        canvas::sentence,
        controls::{Icon, IconButton, aside, field, title},
        theme::Palette,
    },
    model::session::Session,
};

#[derive(Default)]
pub(super) struct Breakpoints {
    typed: String,
    error: Option<String>,
}

impl Breakpoints {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let (palette, points) = (Palette::of(ui.ctx()), &mut session.playback.breakpoints);
        title(ui, "Stop at the nanosecond when…");
        for (point, text) in [
            (Breakpoint::Read, "the EPROM drives a valid byte"),
            (Breakpoint::Violation, "a timing rule is broken"),
        ] {
            if ui.checkbox(&mut points.contains(&point), text).changed() {
                toggle(points, point);
            }
        }
        ui.horizontal_wrapped(|ui| {
            ui.label("the address bus reaches");
            let (_, entered) = field(ui, "Breakpoint address", "address", &mut self.typed, 90.0);
            if ui.button("Add").on_hover_text("Decimal, or hex after 0x (Enter)").clicked()
                || entered
            {
                let point = self.typed.parse().map(Breakpoint::Address);
                self.error = point.as_ref().err().map(sentence);
                if let Ok(point) = point {
                    points.extend((!points.contains(&point)).then_some(point));
                    self.typed.clear();
                }
            }
            points.retain(|point| {
                let Breakpoint::Address(address) = point else { return true };
                let (text, name) =
                    (address.to_string(), format!("Remove the breakpoint on {address}"));
                !ui.add(IconButton::new(Icon::Close, &text, &name).coloured(palette.address))
                    .clicked()
            });
            if let Some(error) = &self.error {
                ui.label(RichText::new(error).color(palette.bad));
            }
        });
        aside(ui, "A breakpoint stops Run and every step forward. Press Run to go on from it.");
    }
}

pub(super) fn toggle(points: &mut Vec<Breakpoint>, point: Breakpoint) {
    match points.iter().position(|&other| other == point) {
        Some(index) => _ = points.remove(index),
        None => points.push(point),
    }
}
