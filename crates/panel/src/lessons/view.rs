//! The strip that guides the learner through a lesson.

use egui::{Align, Button, Color32, Layout, Rect, RichText, ScrollArea, Ui, vec2};

use super::{Course, State, hunt, script::Goal};
use crate::{
    look::{
        controls::{Icon, IconButton, announce, aside, field, primary},
        layout::{self, from_right, region},
        screen::{control_height, is_narrow, is_small, is_touch, margin, worded},
        theme::{Palette, strong},
    },
    model::progress::Progress,
    pages::Page,
};

/// The least height of the strip above a page, so that the page stays still as its words change.
const HEIGHT_ABOVE: f32 = 124.0;

/// If the step hides a fault, draws its board in the Machine page's place and returns true.
pub(crate) fn show_hunt(ui: &mut Ui, page: Rect, course: &mut Course) -> bool {
    let Some(hunt) = course.hunt.as_mut().filter(|_| course.workspace.page == Page::Machine) else {
        return false;
    };
    let mut seed = None;
    layout::page(ui, "hunt", page, 0.0, |ui, rect| {
        let rect = rect.shrink2(vec2(margin(ui), 12.0));
        seed = hunt::view::show(&mut region(ui, "hunt", rect), hunt);
    });
    if seed.is_some() {
        *course = Course::new(course.lesson, course.step, seed);
    }
    true
}

/// Where the learner asks to go.
#[derive(Clone, Copy, PartialEq)]
enum Go {
    Next,
    Previous,
    Again,
    Away,
}

/// A learner's request to leave a step.
pub(crate) struct Exit {
    /// The step to go to, or `None` to leave the lessons.
    pub(crate) next: Option<Course>,
    /// The course that this finishes.
    pub(crate) finishes: Option<usize>,
}

/// Draws the strip, and takes its room from `page`: from the top or, in a wide and short window, from
/// the left.
pub(crate) fn show_strip(
    ui: &mut Ui,
    page: &mut Rect,
    course: &mut Course,
    progress: &mut Progress,
) -> Option<Exit> {
    course.watch();
    course.take_result().into_iter().for_each(|(step, done)| progress.record(step, done));
    if course.strip_height.is_none() {
        course.step().scene.look_at.reveal(ui.ctx());
    }
    let width = if is_small(ui) { (page.width() * 0.32).clamp(250.0, 300.0) } else { 310.0 };
    let is_beside = page.height() < 690.0
        && page.width() > 1.6 * page.height()
        && (is_small(ui) || page.width() - width >= 800.0);
    let room = page.shrink2(vec2(margin(ui), 8.0));
    let room = if is_beside {
        room.with_max_x(page.left() + width)
    } else {
        room.with_max_y(room.top() + page.height() * 0.55)
    };
    let (plate, palette) = (ui.painter().add(egui::Shape::Noop), Palette::of(ui.ctx()));
    let colour = if course.state == State::Passed { palette.good } else { palette.accent };

    let (mut go, padding) = (None, vec2(if is_small(ui) { 10.0 } else { 14.0 }, 8.0));
    let area = ScrollArea::vertical().id_salt(course.place()).auto_shrink([false, true]);
    let output = area.show(&mut region(ui, "lesson", room.shrink2(padding)), |ui| {
        go = show_step(ui, course, colour)
    });
    let least = course.strip_height.filter(|_| !is_small(ui)).unwrap_or(if is_small(ui) {
        0.0
    } else {
        HEIGHT_ABOVE
    });
    let height = (output.content_size.y + 2.0 * padding.y).max(least).min(room.height());
    course.strip_height = Some(height);
    let strip = if is_beside { room } else { room.with_max_y(room.top() + height) };
    *page =
        if is_beside { page.with_min_x(strip.right()) } else { page.with_min_y(strip.bottom()) };
    let fill = palette.tint(colour, 0.08);
    ui.painter().set(
        plate,
        egui::epaint::RectShape::new(strip, 10.0, fill, (1.0, colour), egui::StrokeKind::Inside),
    );

    let (go, index) = (go?, course.lesson().course);
    let next = match go {
        Go::Next => course.next(),
        Go::Previous => Some(course.at_step(course.step - 1)),
        Go::Again => Some(course.at_step(course.step)),
        Go::Away => None,
    };
    ui.ctx().request_repaint();
    Some(Exit { finishes: (go == Go::Next && next.is_none()).then_some(index), next })
}

fn show_step(ui: &mut Ui, course: &mut Course, colour: Color32) -> Option<Go> {
    let (is_wide, passed) = (ui.available_width() > 720.0, course.state == State::Passed);
    let mut go = ui.horizontal(|ui| show_heading(ui, course, colour, is_wide)).inner;
    let words = worded(ui, course.words());
    // Above the bench, two lines must be enough.
    let is_long =
        is_wide && (is_narrow(ui) || words.chars().count() as f32 * 4.4 > ui.available_width());
    announce(&ui.label(RichText::new(words).size(if is_small(ui) || is_long {
        14.0
    } else {
        16.5
    })));
    if passed && !is_wide {
        go = go.or(show_next(ui, course));
    } else if !passed
        && (course.state != State::Trying
            || course.step().goal.is_question()
            || course.step().goal.is_gradual())
    {
        go = go.or(ui.horizontal_wrapped(|ui| show_answer(ui, course)).inner.then_some(Go::Again));
    }
    go
}

fn show_heading(ui: &mut Ui, course: &Course, colour: Color32, is_wide: bool) -> Option<Go> {
    let (lesson, mut go) = (course.lesson(), None);
    let name =
        RichText::new(format!("Lesson {}: {}", course.lesson + 1, lesson.title)).color(colour);
    let place = format!("Step {} of {}", course.step + 1, lesson.steps.len());
    from_right(ui, |ui| {
        let mut button = |ui: &mut Ui, target, icon, text: &str, is_enabled| {
            let button = match is_wide {
                true => ui.add_enabled(is_enabled, Button::new(text)),
                false => ui.add_enabled(is_enabled, IconButton::new(icon, "", text)),
            };
            go = go.or(button.clicked().then_some(target));
        };
        let next = is_wide.then(|| show_next(ui, course)).flatten();
        button(ui, Go::Away, Icon::Close, "Leave lesson", true);
        button(ui, Go::Previous, Icon::Step(-1), "Previous step", course.step > 0);
        go = go.or(next);
        let layout = if is_wide {
            Layout::left_to_right(Align::Center)
        } else {
            Layout::top_down(Align::Min)
        };
        ui.with_layout(layout, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(name.font(strong(if is_wide { 15.0 } else { 13.5 })));
            aside(ui, place);
        });
    });
    go
}

fn show_next(ui: &mut Ui, course: &Course) -> Option<Go> {
    let text = match (course.step + 1 == course.lesson().steps.len(), course.is_in_last_lesson()) {
        (false, _) => "Next step",
        (true, false) => "Next lesson",
        (true, true) => "Finish",
    };
    let passed = course.state == State::Passed;
    let next = ui.add_enabled(passed, if passed { primary(ui, text) } else { Button::new(text) });
    let next = next.on_hover_text("Enter").on_disabled_hover_text("Do this step first");
    (next.clicked() || passed && is_entered(ui)).then_some(Go::Next)
}

/// Returns whether the learner wants the step to start again.
fn show_answer(ui: &mut Ui, course: &mut Course) -> bool {
    let mut again = false;
    let step = course.step();
    match &step.goal {
        _ if course.state == State::Strayed => again = try_again(ui),
        Goal::Number(expected) => {
            let (response, entered) = field(ui, "Your answer", "answer", &mut course.typed, 110.0);
            if ui.button("Check").on_hover_text("Enter").clicked() || entered {
                course.check_number(expected);
                course.wants_focus = course.state != State::Passed;
                ui.ctx().request_repaint();
            }
            // A keyboard on the screen would cover what the question is about.
            if std::mem::take(&mut course.wants_focus) && !is_touch(ui) {
                response.request_focus();
            }
        }
        Goal::Choice { right, wrong } => {
            // In the order of the alphabet, the right one has no usual place.
            let mut choices: Vec<_> = wrong.iter().chain([right]).collect();
            choices.sort();
            for choice in choices {
                if ui
                    .add(Button::new(choice).wrap_mode(
                        if ui.max_rect().width() < 330.0 && choice.len() > 30 {
                            egui::TextWrapMode::Wrap
                        } else {
                            egui::TextWrapMode::Extend
                        },
                    ))
                    .clicked()
                {
                    course.answer(choice == right);
                    ui.ctx().request_repaint();
                }
            }
        }
        Goal::Fault => {
            field(ui, "Your answer", "net, as A3", &mut course.typed, 104.0);
            for (text, high) in [("is stuck low", false), ("is stuck high", true)] {
                if ui.button(text).clicked() {
                    course.check_fault(high);
                    ui.ctx().request_repaint();
                }
            }
        }
        goal if goal.is_gradual() => {
            if ui.button("Check").on_hover_text("Gives a hint if you are not there yet").clicked() {
                course.answer(false);
            }
        }
        _ if course.state == State::Trying => {}
        _ => again = try_again(ui),
    }
    let Some(remark) = course.remark() else { return again };
    let size = if ui.max_rect().width() < 900.0 { 13.0 } else { 15.0 };
    let is_below = ui.max_rect().width() < 720.0;
    if is_below {
        ui.end_row();
    }
    ui.vertical(|ui| {
        ui.add_space(if is_below { 0.0 } else { (control_height(ui) - 1.25 * size) / 2.0 });
        let text = RichText::new(worded(ui, remark)).size(size).color(Palette::of(ui.ctx()).lamp);
        announce(&ui.label(text));
    });
    again
}

fn try_again(ui: &mut Ui) -> bool {
    let button = ui.add(primary(ui, "Try again"));
    button.on_hover_text("Sets the step up afresh (Enter)").clicked() || is_entered(ui)
}

/// Whether Enter was pressed, and not on some control.
fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Enter))
        && ui.memory(|memory| memory.focused().is_none())
}
