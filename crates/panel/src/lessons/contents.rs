//! The list of lessons with the learner's progress, and the certificate at the end of a course.

use egui::{Key, Rect, RichText, Ui, Vec2, vec2};
use table::worksheet;

use crate::{
    look::{
        canvas::Canvas,
        controls::{aside, card_button, field, hotspot, is_active, primary, segmented, styled},
        layout::{band, is_stacked},
        screen::is_touch,
        theme::{Palette, digits, sans, strong},
    },
    model::{
        lessons::{
            Course, LESSONS, keys,
            script::{self, COURSES},
        },
        message::{Lesson, Message},
        place::Dialog,
        progress::Progress,
    },
    outbox::{Outbox, Sends, save_text},
};

#[derive(Default)]
pub(crate) struct Contents {
    /// The course on view.
    course: usize,
    /// The name for a certificate. It is not stored.
    name: String,
}

/// How much of a course has been done, and what there is to show for it.
fn record(course: usize, progress: &Progress) -> Vec<String> {
    let done: Vec<_> = keys(course).filter_map(|key| progress.get(&key)).collect();
    let at_once = done.iter().filter(|it| it.misses == 0).count();
    let count = format!(
        "{} of {} steps done, {at_once} of them at the first try.",
        done.len(),
        keys(course).count()
    );
    let results = done.iter().map(|it| it.result.clone()).filter(|result| !result.is_empty());
    [count].into_iter().chain(results).collect()
}

impl Contents {
    /// Turns to the course that is being taken, if one is.
    pub(crate) fn follow(&mut self, course: Option<&Course>) {
        self.course = course.map_or(self.course, |course| course.lesson().course);
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, progress: &Progress) {
        ui.horizontal_wrapped(|ui| {
            ui.heading("Lessons");
            ui.add_space(8.0);
            let courses = COURSES.iter().map(|course| &course.name).enumerate();
            let picked =
                segmented(ui, ("Course", "Each course stands alone"), self.course, courses);
            self.course = picked.unwrap_or(self.course);
        });
        aside(ui, format!("{} Your own ROM and game are kept.", COURSES[self.course].about));
        for (index, lesson) in
            LESSONS.iter().enumerate().filter(|(_, lesson)| lesson.course == self.course)
        {
            show_lesson(ui, index, lesson, progress);
        }
        ui.horizontal_wrapped(|ui| {
            let done = keys(self.course).filter(|key| progress.get(key).is_some()).count();
            aside(ui, format!("{done} of {} steps done", keys(self.course).count()));
            if done > 0 {
                ui.button("Certificate")
                    .sends(Message::ShowDialog(Some(Dialog::Certificate(self.course))));
                if ui.button("Forget them").clicked() {
                    ui.send(Message::ShowDialog(None));
                    ui.send(Lesson::Forget(self.course));
                }
            }
            ui.menu_button("To print", |ui| {
                let pages = [
                    ("The worksheet…", "worksheet.html", worksheet::questions as fn() -> _),
                    ("The table, to be the EPROM…", "table.html", worksheet::lookup_table),
                ];
                for (text, name, page) in pages {
                    if ui.button(text).clicked() {
                        ui.send(save_text(name, page()));
                    }
                }
            });
        });
    }

    pub(crate) fn show_certificate(&mut self, ui: &mut Ui, course: usize, progress: &Progress) {
        let (outline, palette) = (&COURSES[course], Palette::of(ui.ctx()));
        let mut lines = record(course, progress);
        styled(ui, &outline.title, strong(24.0), palette.good);
        lines.iter().for_each(|line| _ = ui.label(RichText::new(line).size(16.0)));
        // It is a claim of what was learnt, so it waits for the whole course.
        if keys(course).all(|key| progress.get(&key).is_some()) {
            ui.add_space(4.0);
            ui.label(RichText::new(&outline.summary).color(palette.soft));
            lines.push(outline.summary.clone());
        }
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            field(ui, "Your name", "Your name", &mut self.name, 220.0);
            if ui.add(primary(ui, "Save it to print…")).clicked() {
                let page = worksheet::certificate(&outline.title, &self.name, &lines);
                ui.send(save_text("certificate.html", page));
            }
        });
    }
}

/// A button for the lesson, which opens its first step that has not been done, and one for each step.
fn show_lesson(ui: &mut Ui, index: usize, lesson: &script::Lesson, progress: &Progress) {
    let (side, is_below) = (if is_touch(ui) { 36.0 } else { 26.0 }, is_stacked(ui.max_rect()));
    let (rect, canvas) = (band(ui, if is_below { 52.0 + side } else { 46.0 }), Canvas::new(ui));
    let done: Vec<_> = lesson.keys().map(|key| progress.get(&key).is_some()).collect();
    let (main, steps) = if is_below {
        (rect, rect.with_min_y(rect.top() + 42.0).with_min_x(rect.left() + 46.0))
    } else {
        rect.split_left_right_at_x(rect.right() - 6.0 - (side + 4.0) * done.len() as f32)
    };
    let button = card_button(ui, rect, index, format!("Start lesson: {}", lesson.title));
    let key = Key::from_name(&(index + 1).to_string());
    if button.clicked() || key.is_some_and(|key| ui.input(|input| input.key_pressed(key))) {
        ui.send(Lesson::Open(index, done.iter().position(|is_done| !is_done).unwrap_or(0)));
    }
    let ink = if done.contains(&false) { canvas.accent } else { canvas.good };
    canvas.centred(rect.min + vec2(24.0, 23.0), index + 1, digits(20.0), ink);
    for (text, down, font, ink) in [
        (&lesson.title, 14.0, strong(14.5), canvas.text),
        (&lesson.about, 33.0, sans(13.0), canvas.soft),
    ] {
        let text = canvas.shortened(text, &font, main.width() - 52.0);
        canvas.left(rect.min + vec2(48.0, down), text, font, ink);
    }
    for (step, is_done) in done.into_iter().enumerate() {
        let centre = steps.left_center() + vec2((side + 4.0) * (step as f32 + 0.5), 0.0);
        let square = Rect::from_center_size(centre, Vec2::splat(side));
        let state = if is_done { ": done" } else { "" };
        let name = format!("Lesson {}, step {}{state}", index + 1, step + 1);
        let button = hotspot(ui, square.expand(2.0), (index, step), &name).on_hover_text(name);
        if is_done {
            let tick = [vec2(-5.0, 0.0), vec2(-1.5, 4.0), vec2(5.0, -4.0)].map(|it| centre + it);
            canvas.plate(square, side / 2.0, canvas.good, canvas.line);
            canvas.painter.line(tick.into(), (2.0, canvas.card));
        } else {
            canvas.plate(square, side / 2.0, canvas.raised, canvas.line);
            canvas.centred(centre, step + 1, sans(12.0), canvas.soft);
        }
        if is_active(&button) {
            canvas.ring(square, side / 2.0, canvas.accent);
        }
        button.sends(Lesson::Open(index, step));
    }
}
