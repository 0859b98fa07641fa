//! The strip that guides the learner through a lesson.

mod contents;
mod hunt;

pub(crate) use contents::Contents;
use egui::{
    Align, Button, Color32, Layout, Rect, RichText, ScrollArea, Shape, TextWrapMode, Ui, vec2,
};

use crate::{
    look::{
        controls::{
            Icon, IconButton, announce, aside, button_if, field, is_entered, primary, primary_if,
            styled,
        },
        entry::select_all,
        layout::{self, card_shape, from_right, region},
        screen::{control_height, is_narrow, is_small, is_touch, margin, worded},
        theme::{Palette, sans, strong},
    },
    model::{
        Model,
        lessons::{Course, State, script::Goal},
        message::Lesson,
        place::Page,
    },
    outbox::{Outbox, Sends},
    story,
};

/// The least height of the strip above a page, so that the page stays still as its words change.
const HEIGHT_ABOVE: f32 = 124.0;

/// If the step hides a fault, draws its board in the Machine page's place and returns true.
pub(crate) fn show_hunt(ui: &mut Ui, page: Rect, model: &Model) -> bool {
    let hunt = model.course.as_ref().and_then(|course| course.hunt.as_ref());
    let Some(hunt) = hunt.filter(|_| model.workspace().place.page == Page::Machine) else {
        return false;
    };
    layout::page(ui, "hunt", page, 0.0, |ui, rect| {
        let rect = rect.shrink2(vec2(margin(ui), 12.0));
        hunt::show(&mut region(ui, "hunt", rect), hunt);
    });
    true
}

#[derive(Default)]
pub(crate) struct Strip {
    typed: String,
    /// Whether the field for the answer has been given the keyboard.
    has_had_focus: bool,
    /// The most height that it has needed in this step.
    height: Option<f32>,
}

impl Strip {
    /// Draws the strip of a lesson or of the article's example, if there is one, and takes its room from
    /// `page`: from the top or, in a wide and short window, from the left.
    pub(crate) fn show(&mut self, ui: &mut Ui, page: &mut Rect, model: &Model) {
        if model.shows_own() {
            return;
        }
        let course = model.course.as_ref();
        let width = if is_small(ui) { (page.width() * 0.32).clamp(250.0, 300.0) } else { 310.0 };
        let is_beside = page.height() < 690.0
            && page.width() > 1.6 * page.height()
            && (is_small(ui) || page.width() - width >= 800.0);
        let room = page.shrink2(vec2(margin(ui), 8.0));
        let room = if is_beside {
            room.with_max_x(page.left() + width)
        } else {
            room.with_max_y(room.top() + page.height() * if course.is_some() { 0.55 } else { 0.3 })
        };
        let (plate, palette) = (ui.painter().add(Shape::Noop), Palette::of(ui.ctx()));
        let is_passed = course.is_some_and(|course| course.state == State::Passed);
        let colour = if is_passed { palette.good } else { palette.accent };
        let padding = vec2(if is_small(ui) { 10.0 } else { 14.0 }, 8.0);
        let area = ScrollArea::vertical()
            .id_salt(course.map(|course| course.place))
            .auto_shrink([false, true]);
        let output =
            area.show(&mut region(ui, "lesson", room.shrink2(padding)), |ui| match course {
                Some(course) => {
                    let was_done =
                        model.progress.get(&course.lesson().key(course.place.1)).is_some();
                    self.show_step(ui, course, colour, is_passed || was_done)
                }
                None => story::show(ui, model.workspace()),
            });
        let least = if is_small(ui) { 0.0 } else { self.height.unwrap_or(HEIGHT_ABOVE) };
        let height = (output.content_size.y + 2.0 * padding.y).max(least).min(room.height());
        self.height = Some(height);
        let strip = if is_beside { room } else { room.with_max_y(room.top() + height) };
        *page = if is_beside {
            page.with_min_x(strip.right())
        } else {
            page.with_min_y(strip.bottom())
        };
        ui.painter().set(plate, card_shape(strip, palette.tint(colour, 0.08), colour));
    }

    fn show_step(&mut self, ui: &mut Ui, course: &Course, colour: Color32, may_go_on: bool) {
        let (is_wide, goal) = (ui.available_width() > 720.0, &course.step().goal);
        ui.horizontal(|ui| show_heading(ui, course, colour, is_wide, may_go_on));
        let words = worded(ui, course.words());
        // Above the bench, two lines must be enough.
        let is_long =
            is_wide && (is_narrow(ui) || words.chars().count() as f32 * 4.4 > ui.available_width());
        let size = if is_small(ui) || is_long { 14.0 } else { 16.5 };
        announce(&ui.label(RichText::new(words).size(size)));
        let has_answer = course.state != State::Trying || goal.is_question() || goal.is_gradual();
        if course.state != State::Passed && has_answer {
            ui.horizontal_wrapped(|ui| {
                self.show_answer(ui, course);
                show_remark(ui, course);
            });
        }
        if may_go_on && !is_wide {
            show_next(ui, course, true);
        }
    }

    fn show_answer(&mut self, ui: &mut Ui, course: &Course) {
        match &course.step().goal {
            _ if course.state == State::Strayed => show_again(ui, course, "Set it up again"),
            Goal::Number(_) => {
                let (response, entered) =
                    field(ui, "Your answer", "answer", &mut self.typed, 110.0);
                let is_given = ui.button("Check").on_hover_text("Enter").clicked() || entered;
                if is_given {
                    ui.send(Lesson::Number(self.typed.clone()));
                }
                // A keyboard on the screen would cover what the question is about.
                if !self.has_had_focus && !is_touch(ui) {
                    response.request_focus();
                }
                // A wrong answer is selected, so that the next is typed in its place.
                if !self.has_had_focus || response.gained_focus() {
                    select_all(&response);
                }
                self.has_had_focus = !is_given;
            }
            Goal::Choice { right, wrong } => {
                // In the order of the alphabet, the right one has no usual place.
                let mut choices: Vec<_> = wrong.iter().chain([right]).collect();
                choices.sort();
                for choice in choices {
                    let is_long = ui.max_rect().width() < 330.0 && choice.len() > 30;
                    let wrap = if is_long { TextWrapMode::Wrap } else { TextWrapMode::Extend };
                    ui.add(Button::new(choice).wrap_mode(wrap))
                        .sends(Lesson::Choose(choice.clone()));
                }
            }
            Goal::Fault => {
                let (response, _) = field(ui, "Your answer", "net, as A3", &mut self.typed, 104.0);
                if response.gained_focus() {
                    select_all(&response);
                }
                for (text, high) in [("is stuck low", false), ("is stuck high", true)] {
                    ui.button(text).sends(Lesson::NameFault(self.typed.clone(), high));
                }
            }
            goal if goal.is_gradual() => ui
                .button("Check")
                .on_hover_text("Gives a hint if you are not there yet")
                .sends(Lesson::Hint),
            _ => show_again(ui, course, "Try again"),
        }
    }
}

fn show_heading(ui: &mut Ui, course: &Course, colour: Color32, is_wide: bool, may_go_on: bool) {
    let (lesson, (number, step)) = (course.lesson(), course.place);
    let name = RichText::new(format!("Lesson {}: {}", number + 1, lesson.title)).color(colour);
    from_right(ui, |ui| {
        if is_wide {
            show_next(ui, course, may_go_on);
        }
        let buttons = [
            (Lesson::Leave, Icon::Close, "Leave lesson", true),
            (Lesson::SetUp(step), Icon::Again, "Restart step", true),
            (Lesson::SetUp(step.saturating_sub(1)), Icon::Step(-1), "Previous step", step > 0),
        ];
        for (message, icon, text, is_enabled) in buttons {
            let button = if is_wide {
                button_if(ui, is_enabled, text)
            } else {
                ui.add_enabled(is_enabled, IconButton::new(icon, "", text)).on_hover_text(text)
            };
            button.sends(message);
        }
        let layout = if is_wide {
            Layout::left_to_right(Align::Center)
        } else {
            Layout::top_down(Align::Min)
        };
        ui.with_layout(layout, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(name.font(strong(if is_wide { 15.0 } else { 13.5 })));
            aside(ui, format!("Step {} of {}", step + 1, lesson.steps.len()));
        });
    });
}

/// A step that was passed on an earlier day need not be done again.
fn show_next(ui: &mut Ui, course: &Course, may_go_on: bool) {
    let text = match (course.is_last_step(), course.is_in_last_lesson()) {
        (false, _) => "Next step",
        (true, false) => "Next lesson",
        (true, true) => "Finish",
    };
    let passed = course.state == State::Passed;
    let next = ui.add_enabled(may_go_on, primary_if(ui, passed, text));
    let next = next.on_hover_text(if passed { "Enter" } else { "You have done this step before" });
    if next.on_disabled_hover_text("Do this step first").clicked() || passed && is_entered(ui) {
        ui.send(Lesson::Next);
    }
}

fn show_remark(ui: &mut Ui, course: &Course) {
    let Some(remark) = course.remark() else { return };
    let size = if ui.max_rect().width() < 900.0 { 13.0 } else { 15.0 };
    let is_below = ui.max_rect().width() < 720.0;
    if is_below {
        ui.end_row();
    }
    ui.vertical(|ui| {
        ui.add_space(if is_below { 0.0 } else { (control_height(ui) - 1.25 * size) / 2.0 });
        announce(&styled(ui, worded(ui, remark), sans(size), Palette::of(ui.ctx()).lamp));
    });
}

fn show_again(ui: &mut Ui, course: &Course, text: &str) {
    if ui.add(primary(ui, text)).on_hover_text("Sets the step up afresh (Enter)").clicked()
        || is_entered(ui)
    {
        ui.send(Lesson::SetUp(course.place.1));
    }
}
