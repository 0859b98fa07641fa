//! Saving the image: what will be written, and for which board and chip.

use egui::{Grid, Ui};
use rom::format::Format;

use crate::{
    chip_menu,
    look::{
        controls::{aside, error, is_entered, picker, primary, styled, warning},
        theme::{Palette, strong},
    },
    model::{
        message::{Document, Message},
        session::Session,
    },
    outbox::{Outbox, Sends},
    words::{capitalised, plural, sentence},
};

pub(super) fn show(ui: &mut Ui, chosen: &mut Option<Format>, session: &Session) {
    let (socket, width) = (session.socket(), ui.available_width() - 80.0);
    let format = chosen.unwrap_or(socket.format());
    ui.heading("Save the image");
    Grid::new("save").num_columns(2).spacing([14.0, 6.0]).max_col_width(width).show(ui, |ui| {
        aside(ui, "Image");
        ui.label(match socket.edits {
            0 => socket.name.clone(),
            edits => format!("{}, with {} edited", socket.name, plural(edits, "byte")),
        });
        ui.end_row();
        aside(ui, "Board");
        ui.label(session.board().to_string());
        ui.end_row();
        aside(ui, "Chip");
        chip_menu::show(ui, session);
        ui.end_row();
        aside(ui, "Format");
        show_formats(ui, format, chosen);
        ui.end_row();
    });
    ui.separator();
    let refusal = session.refuses_to_save(format);
    match &refusal {
        Some(reason) => error(ui, reason),
        None => show_summary(ui, session, format),
    }
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        let save = ui
            .add_enabled(refusal.is_none(), primary(ui, "Save…"))
            .accessible_name("Save the file");
        if save.clicked() || is_entered(ui) && refusal.is_none() {
            ui.send(Message::ShowDialog(None));
            ui.send(Message::Save(Document::Image(format)));
        }
        ui.button("Cancel").sends(Message::ShowDialog(None));
    });
}

fn show_formats(ui: &mut Ui, current: Format, chosen: &mut Option<Format>) {
    let name = |format: Format| format!("{} (.{})", capitalised(format.name()), format.extension());
    picker(ui, "Format", 220.0, &name(current), |ui| {
        for &format in Format::ALL {
            if ui.selectable_label(format == current, name(format)).clicked() {
                *chosen = Some(format);
            }
        }
    });
}

fn show_summary(ui: &mut Ui, session: &Session, format: Format) {
    let (socket, board, palette) = (session.socket(), session.board(), Palette::of(ui.ctx()));
    if let Some(table) = socket.bare_table(format) {
        let replies = strings::count(table.iter().count(), "reply", "replies");
        ui.label(format!(
            "The file will hold the table's {replies}, for any board. It is not a chip's image."
        ));
        return;
    }
    let size = strings::size(socket.image.size());
    ui.label(format!("The file will hold all {size} of a {}, for {board}.", board.chip()));
    let verdict = session.report().verdict();
    let faults = if session.now().faults().is_empty() {
        ""
    } else {
        ", with the faults that you have put on it"
    };
    let text = format!("In that chip and board it is {verdict}{faults}.");
    styled(ui, text, strong(14.0), palette.verdict(verdict));
    let adapter = (socket.fit.encoding == rom::Encoding::OneHot).then(|| {
        "it needs the one-hot adapter, which is --encoding one-hot on the command line".to_owned()
    });
    for text in socket.fit.warnings.iter().chain(&adapter) {
        warning(ui, sentence(text));
    }
}
