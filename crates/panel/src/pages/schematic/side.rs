//! The column beside the sheet: a way to any net or part, the marks, and the key.

use chip::Level;
use egui::{Button, Key, Popup, Response, ScrollArea, Ui, vec2};

use super::{
    drawing::{Drawing, Target},
    marks::{BADGE, MAX_SUSPECTS, Mark},
    paint,
};
use crate::{
    look::{
        canvas::Canvas,
        controls::{aside, field, hotspot},
        layout::band,
        screen::{is_small, worded},
        theme::sans,
    },
    words::sentence,
};

/// The height of a row of the key, and of a mark, which a finger must be able to press.
const ROWS: [f32; 2] = [20.0, 24.0];

/// What the user has picked, and what they are pointing at.
#[derive(Default)]
pub(super) struct Choice {
    pub(super) picked: Option<Target>,
    pub(super) pointed: Option<Target>,
}

/// `wanted` is what has been typed of a name. A small screen has only that field, and its matches float.
pub(super) fn show(
    ui: &mut Ui,
    wanted: &mut String,
    drawing: &Drawing,
    marks: &[Mark],
    suspects: usize,
) -> Choice {
    let mut choice = Choice::default();
    let width = ui.available_width().min(240.0);
    let (response, entered) = field(ui, "Find a net or a part", "Net or part", wanted, width);
    let typed = wanted.trim().to_lowercase();
    let mut matches = |ui: &mut Ui| show_matches(ui, &typed, entered, drawing, &mut choice);
    if is_small(ui) {
        Popup::from_response(&response).open(!typed.is_empty()).show(|ui| {
            ui.set_width(response.rect.width() - 16.0);
            ScrollArea::vertical().max_height(180.0).show(ui, matches);
        });
    } else {
        ui.add_space(2.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        match typed.is_empty() {
            true => show_notes(ui, drawing, marks, suspects, &mut choice),
            false => matches(ui),
        }
    }
    if choice.picked.is_some() || ui.input(|input| input.key_pressed(Key::Escape)) {
        wanted.clear();
    }
    choice
}

/// The nets and the parts with this in one of their names, the closest first. Enter picks the first.
fn show_matches(ui: &mut Ui, wanted: &str, entered: bool, drawing: &Drawing, choice: &mut Choice) {
    let (contents, mut matches) = (&drawing.sheet.contents, Vec::new());
    let mut offer = |target, title: String, names: [&String; 3]| {
        let names = names.into_iter().filter(|name| name.to_lowercase().contains(wanted));
        matches.extend(names.map(String::len).min().map(|length| ((length, title), target)));
    };
    for (index, net) in contents.nets.iter().enumerate() {
        if net.rail.is_none() && !net.pins.is_empty() {
            offer(Target::Net(index), net.label.clone(), [&net.label, &net.name, &net.simulated]);
        }
    }
    for (index, part) in contents.parts.iter().enumerate() {
        let title = format!("{} {}", part.reference, part.value);
        offer(Target::Part(index), title, [&part.reference, &part.value, &contents.caption(index)]);
    }
    matches.sort_by(|(a, _), (b, _)| a.cmp(b));
    choice.picked = matches.first().filter(|_| entered).map(|&(_, target)| target);
    if matches.is_empty() {
        aside(ui, "No net or part has that in its name.");
    }
    for ((_, title), target) in matches {
        choice.note(&ui.add(Button::new(title).frame_when_inactive(false).truncate()), target);
    }
}

impl Choice {
    fn note(&mut self, response: &Response, target: Target) {
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        self.picked = self.picked.or(response.clicked().then_some(target));
        self.pointed =
            self.pointed.or((response.hovered() || response.has_focus()).then_some(target));
    }
}

/// The marks, the key, and any warning.
fn show_notes(
    ui: &mut Ui,
    drawing: &Drawing,
    marks: &[Mark],
    suspects: usize,
    choice: &mut Choice,
) {
    let canvas = Canvas::new(ui);
    for (index, mark) in marks.iter().enumerate() {
        let (rect, target) = (band(ui, ROWS[1]), Target::Mark(index));
        let response = hotspot(ui, rect, index, &mark.text).on_hover_text(&mark.text);
        choice.note(&response, target);
        let (left, colour) = (rect.left_center(), mark.kind.colour(&canvas));
        mark.kind.paint(&canvas, left + vec2(BADGE + 2.0, 0.0));
        let ink = if choice.pointed == Some(target) { canvas.text } else { colour };
        let title = canvas.shortened(&mark.title, &sans(12.5), rect.width() - 26.0);
        canvas.left(left + vec2(24.0, 0.0), title, sans(12.5), ink);
        if response.has_focus() {
            canvas.ring(rect, 4.0, canvas.accent);
        }
    }
    if suspects > MAX_SUSPECTS {
        aside(ui, format!("Troubleshoot has {suspects} suspects: too many to mark yet."));
    }
    if !marks.is_empty() || suspects > 0 {
        ui.add_space(10.0);
    }
    show_key(ui, &canvas);
    ui.add_space(10.0);
    let hint = worded(ui, "Point at a wire, or click it.");
    aside(ui, drawing.sheet.warning.as_ref().map_or(hint, sentence));
}

fn show_key(ui: &mut Ui, canvas: &Canvas) {
    let mut sample = |level, text: &str, has_changed| {
        let left = band(ui, ROWS[0]).left_center().round() + vec2(0.0, 0.5);
        let ends = [left + vec2(4.0, 0.0), left + vec2(32.0, 0.0)];
        if has_changed {
            paint::halo(canvas, ends, 1.0, canvas.accent);
        }
        paint::wire(canvas, ends, level, (1.0, paint::ink(canvas, level)));
        canvas.left(left + vec2(44.0, 0.0), text, sans(13.0), canvas.soft);
    };
    for level in [Level::High, Level::Low, Level::Floating, Level::Unknown] {
        sample(Some(level), &level.to_string(), false);
    }
    sample(None, "not simulated", false);
    sample(Some(Level::Low), "just changed", true);
}
