//! What stops the page until it is closed: the list of lessons, the help, and the question before a loss.

use egui::{Grid, Id, RichText, ScrollArea, Ui};

use crate::{
    change::Change,
    documents::Documents,
    host::IN_BROWSER,
    keys,
    lessons::{Contents, Pick},
    look::{
        controls::{aside, modal, primary, title},
        layout::from_right,
        screen::{is_small, worded},
        theme::{Palette, mono},
    },
    model::progress::Progress,
    request::Request,
    words::plural,
};

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Dialog {
    Lessons,
    /// What was done in this course.
    Certificate(usize),
    Help,
}

#[derive(Default)]
pub(crate) struct Dialogs {
    pub(crate) open: Option<Dialog>,
    pub(crate) contents: Contents,
}

impl Dialogs {
    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        documents: &mut Documents,
        progress: &mut Progress,
        requests: &mut Vec<Request>,
    ) {
        if let Some(change) = documents.pending.take() {
            self.open = None;
            let modal = modal(ui, Id::unique("confirm"), 600.0, |ui| {
                confirm(ui, documents, &change, requests)
            });
            match modal.inner {
                (_, true) => documents.apply(ui.ctx(), change),
                (keeps, _) if keeps || modal.should_close() => {}
                _ => documents.pending = Some(change),
            }
        }
        let Some(dialog) = self.open else { return };
        let width = if matches!(dialog, Dialog::Help) { 760.0 } else { 600.0 };
        let modal = modal(ui, Id::unique(dialog), width, |ui| {
            let height = ui.ctx().content_rect().height() - if is_small(ui) { 96.0 } else { 130.0 };
            let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            area.show(ui, |ui| match dialog {
                Dialog::Help => show_help(ui),
                Dialog::Certificate(course) => {
                    self.contents.show_certificate(ui, course, progress, requests)
                }
                Dialog::Lessons => match self.contents.show(ui, progress, requests) {
                    Some(Pick::Step(course)) => {
                        documents.go_to_step(ui.ctx(), Some(*course));
                        self.open = None;
                    }
                    Some(Pick::Certificate(course)) => {
                        self.open = Some(Dialog::Certificate(course))
                    }
                    None => {}
                },
            });
            ui.horizontal(|ui| {
                from_right(ui, |ui| {
                    self.open.take_if(|_| ui.button("Close").on_hover_text("Escape").clicked());
                })
            });
        });
        self.open.take_if(|_| modal.should_close());
    }
}

/// Returns whether to keep things as they are, and whether to make the change.
fn confirm(
    ui: &mut Ui,
    documents: &Documents,
    change: &Change,
    requests: &mut Vec<Request>,
) -> (bool, bool) {
    let (socket, losses) = (documents.own.session.socket(), documents.losses(change));
    ui.heading(match losses.work_to_save() {
        Some(way) => format!("You have not saved your {}", way.noun()),
        None if losses.edits => {
            format!("{} in {}", plural(socket.unsaved(), "unsaved byte"), socket.name())
        }
        None => "Leave what you are doing?".to_owned(),
    });
    ui.label(losses.warning(change));
    if losses.has_unsaved() && IN_BROWSER {
        aside(
            ui,
            "A page cannot tell whether a download was kept. If you have yours, discard these.",
        );
    }
    ui.add_space(8.0);
    ui.horizontal_wrapped(|ui| {
        if !losses.has_unsaved() {
            let go = ui.add(primary(ui, "Go ahead")).clicked();
            return (ui.button("Stay here").clicked(), go);
        }
        let (save, discard, request) = match losses.work_to_save() {
            Some(way) => ("Save first…", "Discard", Request::SaveWork(way)),
            None => ("Save them first…", "Discard the edits", Request::SaveRom(socket.format())),
        };
        requests.extend(ui.add(primary(ui, save)).clicked().then_some(request));
        (ui.button("Keep editing").clicked(), ui.button(discard).clicked())
    })
    .inner
}

fn show_help(ui: &mut Ui) {
    let palette = Palette::of(ui.ctx());
    ui.heading(concat!("noughts ", env!("CARGO_PKG_VERSION")));
    ui.label(
        "An emulator of the noughts-and-crosses machine that Dr Hugo Holden published in Silicon Chip in 2023. It has \
         no processor: the discs form an address, and an EPROM holds the reply there.",
    );
    aside(
        ui,
        "Published: that idea, the charts and the example addresses. Our reconstruction: both circuits, the map from \
         discs to address lines, and the built-in images. The original's schematic and ROM are not available to us.",
    );
    ui.add_space(6.0);
    ui.spacing_mut().interact_size.y = 18.0;
    let columns = if ui.available_width() < 700.0 { 1 } else { keys::HELP.len() };
    ui.columns(columns, |uis| {
        for (index, (heading, keys)) in keys::HELP.into_iter().enumerate() {
            let ui = &mut uis[index % columns];
            title(ui, heading);
            let grid =
                Grid::new(heading).spacing([12.0, 4.0]).max_col_width(ui.available_width() - 110.0);
            grid.show(ui, |ui| {
                for (key, action) in keys.iter().filter(|(key, _)| keys::works(key)) {
                    ui.label(
                        RichText::new(worded(ui, *key)).font(mono(13.0)).color(palette.accent),
                    );
                    ui.label(worded(ui, *action));
                    ui.end_row();
                }
            });
        }
    });
}
