//! The strip that guides the learner through a lesson.

use egui::{Button, Rect, RichText, Ui, vec2};

use super::{Course, State, hunt, script::Goal};
use crate::{
    look::{
        canvas::Canvas,
        controls::{HEIGHT, MARGIN, aside, field, from_right, is_narrow, primary, region, row},
        theme::{Palette, strong},
    },
    model::progress::Progress,
    pages::Page,
};

/// The height of the strip.
pub(crate) const STRIP: f32 = 132.0;

/// If the step hides a fault, draws its board in the Machine page's place and returns true.
pub(crate) fn show_hunt(ui: &mut Ui, page: Rect, course: &mut Course) -> bool {
    let Some(hunt) = course.hunt.as_mut().filter(|_| course.workspace.page == Page::Machine) else {
        return false;
    };
    if let Some(seed) =
        hunt::view::show(&mut region(ui, "hunt", page.shrink2(vec2(MARGIN, 12.0))), hunt)
    {
        *course = Course::new(course.lesson, course.step, Some(seed));
    }
    true
}

/// Draws the strip. It sets `slot` to the next step, or to `None` when the learner leaves. If that is
/// by finishing a course, it returns which.
pub(crate) fn show_strip(
    ui: &mut Ui,
    rect: Rect,
    slot: &mut Option<Course>,
    progress: &mut Progress,
) -> Option<usize> {
    let course = slot.as_mut()?;
    course.watch();
    course.take_result().into_iter().for_each(|(step, done)| progress.record(step, done));
    let (canvas, passed) = (Canvas::new(ui), course.state == State::Passed);
    let colour = if passed { canvas.good } else { canvas.accent };
    canvas.plate(rect, 10.0, canvas.tint(colour, 0.08), colour);
    let rect = rect.shrink2(vec2(14.0, 8.0));

    let (mut change, mut finished) = (None, None);
    let heading = &mut row(ui, "lesson heading", rect.with_max_y(rect.top() + HEIGHT));
    let lesson = course.lesson();
    heading.label(
        RichText::new(format!("Lesson {}: {}", course.lesson + 1, lesson.title))
            .font(strong(15.0))
            .color(colour),
    );
    aside(heading, format!("Step {} of {}", course.step + 1, lesson.steps.len()));
    from_right(heading, |ui| {
        let is_last = course.step + 1 == lesson.steps.len();
        let text = match (is_last, course.is_in_last_lesson()) {
            (false, _) => "Next step",
            (true, false) => "Next lesson",
            (true, true) => "Finish",
        };
        let next =
            ui.add_enabled(passed, if passed { primary(ui, text) } else { Button::new(text) });
        let entered = passed && is_entered(ui);
        if next.on_hover_text("Enter").on_disabled_hover_text("Do this step first").clicked()
            || entered
        {
            change = Some(course.next());
            finished = (is_last && course.is_in_last_lesson()).then_some(lesson.course);
        }
        if ui.add_enabled(course.step > 0, Button::new("Previous step")).clicked() {
            change = Some(Some(course.at_step(course.step - 1)));
        }
        if ui.button("Leave lesson").on_hover_text("Back to your own ROM and game").clicked() {
            change = Some(None);
        }
    });

    let body = rect.with_min_y(rect.top() + HEIGHT + 4.0);
    let (text, answer) = body.split_top_bottom_at_y(body.bottom() - HEIGHT);
    let words = course.words();
    // Two lines must be enough.
    let is_long = words.chars().count() as f32 * 4.4 > body.width();
    let words = RichText::new(words).size(if is_narrow(ui) || is_long { 14.0 } else { 16.5 });
    region(ui, "lesson text", if passed { body } else { text }).label(words);
    if !passed && show_answer(&mut row(ui, "lesson answer", answer), course) {
        change = Some(Some(course.at_step(course.step)));
    }
    if let Some(change) = change {
        *slot = change;
        ui.ctx().request_repaint();
    }
    finished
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
            if std::mem::take(&mut course.wants_focus) {
                response.request_focus();
            }
        }
        Goal::Choice { right, wrong } => {
            // In the order of the alphabet, the right one has no usual place.
            let mut choices: Vec<_> = wrong.iter().chain([right]).collect();
            choices.sort();
            for choice in choices {
                if ui.button(choice).clicked() {
                    course.answer(choice == right);
                    ui.ctx().request_repaint();
                }
            }
        }
        Goal::Fault => {
            field(ui, "Your answer", "net, as A3", &mut course.typed, 110.0);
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
    let remark = match course.state {
        State::Missed => format!("Not quite. {}", course.fill(&step.hint)),
        State::Unreadable if course.hunt.is_some() => {
            "Type the name of one of the nets below.".to_owned()
        }
        State::Unreadable => "Type the answer as a number, in digits.".to_owned(),
        State::Strayed => {
            "This is no longer the position, ROM or circuit that the step is about.".to_owned()
        }
        State::Trying | State::Passed => return again,
    };
    let size = if ui.available_width() < 660.0 { 12.5 } else { 15.0 };
    ui.add(
        egui::Label::new(RichText::new(remark).size(size).color(Palette::of(ui.ctx()).lamp)).wrap(),
    );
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
