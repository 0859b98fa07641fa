//! The mark sheet: a class's hand-ins, with the best first.

use egui::{
    Align, Label, Layout, ProgressBar, RichText, ScrollArea, Sense, TextEdit, TextFormat, Ui,
    WidgetText, text::LayoutJob, vec2,
};
use machine::marks::{self, Entry, Row};
use table::worksheet;

use crate::{
    look::{
        controls::{aside, button_if, card, primary, primary_if, title},
        screen::{control_height, is_small},
        theme::{Palette, mono, sans, strong},
    },
    model::{
        Model, Notice,
        marks::Marks,
        message::{Mark, Message},
    },
    outbox::{Outbox, Sends, save_text},
    words::plural,
};

const MEASURE: &str = "The rank goes by the chance of getting through a game against random moves, with no loss or stall.";

#[derive(Default)]
pub(super) struct MarksPage {
    /// The links that have been pasted, and not yet marked.
    links: String,
}

impl MarksPage {
    pub(super) fn show(&mut self, ui: &mut Ui, model: &Model) {
        let marks = &model.marks;
        ui.horizontal_wrapped(|ui| {
            ui.heading("Mark sheet");
            ui.add_space(8.0);
            ui.add(primary_if(ui, marks.files.is_empty(), "Add files…")).sends(Message::Pick);
            if !marks.rows.is_empty() && !marks.is_busy() {
                if ui.add(primary(ui, "Save as CSV…")).clicked() {
                    ui.send(save_text("marks.csv", marks::csv(&marks.entries)));
                }
                ui.button("Clear")
                    .on_hover_text("Empties the sheet. The files are not touched")
                    .sends_once(Mark::Clear);
            }
            if marks.files.is_empty() && !marks.cleared.is_empty() {
                ui.button("Bring the last sheet back").sends_once(Mark::BringBack);
            }
        });
        self.show_links(ui);
        ui.collapsing("For the teacher", |ui| {
            if ui.button("Save the worksheet's answers…").clicked() {
                ui.send(save_text("answers.html", worksheet::answers()));
            }
        });
        ui.add_space(4.0);
        card(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            if marks.files.is_empty() {
                title(ui, "Drop a class's files here, or paste their links above");
                ui.label("Rules, tables and images are all marked alike, by playing every game.");
                aside(ui, "Nothing leaves this computer, and the sheet is not kept when you close the window.");
            } else if marks.is_busy() {
                let (done, all) = (marks.entries.len(), marks.files.len());
                ui.label(format!("Marking {} of {all}", done + 1));
                ui.add(ProgressBar::new(done as f32 / all as f32).desired_height(8.0));
            } else {
                aside(ui, format!("{}, on the {} board. {MEASURE}", plural(marks.rows.len(), "hand-in"), model.own.session.board().full_name()));
                show_sheet(ui, marks);
            }
        });
    }

    fn show_links(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 120.0).min(640.0);
            let hint = if is_small(ui) {
                "Links, one a line"
            } else {
                "Links, one a line, each after its pupil's name"
            };
            let field = TextEdit::multiline(&mut self.links).hint_text(hint).desired_rows(1);
            let field =
                field.desired_width(width).margin(vec2(8.0, control_height(ui) / 2.0 - 9.0));
            let area = ScrollArea::vertical().id_salt("links").max_height(64.0).max_width(width);
            area.show(ui, |ui| ui.add(field).accessible_name("Links"));
            if button_if(ui, !self.links.trim().is_empty(), "Mark links").clicked() {
                ui.send(Mark::Paste(std::mem::take(&mut self.links)));
            }
        });
    }
}

/// The widths of the rank, the name, the verdict and the chance. The remark has the rest, or a line of its own.
fn widths(ui: &Ui) -> [f32; 4] {
    [36.0, if is_small(ui) { (ui.available_width() - 210.0).max(60.0) } else { 260.0 }, 80.0, 66.0]
}

/// A cell that is cut short if need be, and then shows all its text under the pointer, or when it is tapped.
fn cell(ui: &mut Ui, width: f32, text: impl Into<WidgetText>) {
    let (text, size) = (text.into(), vec2(width, control_height(ui)));
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        let all = Notice::news(text.text().to_owned());
        ui.add(Label::new(text).truncate().sense(Sense::click())).sends(Message::Tell(Some(all)));
    });
}

fn show_sheet(ui: &mut Ui, marks: &Marks) {
    let (widths, faint) = (widths(ui), Palette::of(ui.ctx()).faint);
    ui.horizontal(|ui| {
        let remark = (!is_small(ui)).then_some((200.0, "The game that beats it"));
        for (width, text) in
            widths.into_iter().zip(["Rank", "Name", "Verdict", "Safe"]).chain(remark)
        {
            cell(ui, width, RichText::new(text).color(faint));
        }
    });
    let height = if is_small(ui) {
        2.0 * control_height(ui) + ui.spacing().item_spacing.y
    } else {
        control_height(ui)
    };
    let list = ScrollArea::vertical().auto_shrink([false, true]).min_scrolled_height(200.0);
    list.show_rows(ui, height, marks.rows.len(), |ui, on_view| {
        for row in &marks.rows[on_view] {
            let entry = &marks.entries[row.entry];
            ui.horizontal(|ui| {
                show_mark(ui, widths, row, entry);
                if !is_small(ui) {
                    show_remark(ui, row, entry);
                }
            });
            if is_small(ui) {
                ui.horizontal(|ui| show_remark(ui, row, entry));
            }
        }
    });
}

fn show_mark(ui: &mut Ui, widths: [f32; 4], row: &Row, entry: &Entry) {
    let (palette, mark) = (Palette::of(ui.ctx()), entry.mark.as_ref());
    let mut name =
        LayoutJob::simple_singleline(entry.title().to_owned(), strong(14.0), palette.text);
    if !entry.name.is_empty() {
        name.append(&entry.file, 8.0, TextFormat::simple(sans(12.5), palette.faint));
    }
    let rank = row.rank.map(|rank| rank.to_string()).unwrap_or_default();
    let ink = mark.map_or(palette.lamp, |mark| palette.verdict(mark.verdict));
    let safety = mark.map(|mark| format!("{:>6}%", mark.safety.to_string())).unwrap_or_default();
    cell(ui, widths[0], RichText::new(rank).font(mono(14.0)));
    cell(ui, widths[1], name);
    cell(ui, widths[2], RichText::new(entry.word()).color(ink));
    cell(ui, widths[3], RichText::new(safety).font(mono(14.0)));
}

fn show_remark(ui: &mut Ui, row: &Row, entry: &Entry) {
    let palette = Palette::of(ui.ctx());
    let remark = match &entry.mark {
        Ok(mark) => {
            let play = ui.button("Play").accessible_name(format!("Play {}", entry.title()));
            play.on_hover_text("Puts this table in the socket, and plays that game")
                .sends_once(Mark::Play(row.entry));
            if mark.remark.is_empty() { "None does" } else { &mark.remark }
        }
        Err(cause) => cause,
    };
    let share = if row.twins.is_empty() { 1.0 } else { 0.5 };
    cell(ui, (ui.available_width() - 16.0) * share, RichText::new(remark).color(palette.soft));
    if !row.twins.is_empty() {
        let twins = RichText::new(format!("Same table as {}", row.twins));
        cell(ui, ui.available_width() - 16.0, twins.color(palette.lamp));
    }
}
