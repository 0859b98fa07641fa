//! Controls in the house style. Each has a name for a screen reader and shows the keyboard focus.

use std::{fmt::Debug, hash::Hash};

use egui::{
    Align, Button, Color32, ComboBox, CursorIcon, FontId, Frame, Id, Key, Modal, ModalResponse,
    Popup, Pos2, Rect, Response, RichText, Role, ScrollArea, Sense, TextEdit, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};

use super::{
    canvas::Canvas,
    layout::space,
    screen::{control_height, is_small, is_touch, worded},
    theme::{Palette, mono, sans, strong},
};

/// Makes something painted into a button.
pub(crate) fn hotspot(
    ui: &Ui,
    rect: Rect,
    salt: impl Hash + Debug,
    name: impl ToString,
) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(salt), Sense::click());
    named(response, Role::Button, name).on_hover_cursor(CursorIcon::PointingHand)
}

/// A card that is a button as a whole. Its contents are then painted on it.
pub(crate) fn card_button(ui: &Ui, rect: Rect, place: usize, name: String) -> Response {
    let (canvas, response) = (Canvas::new(ui), hotspot(ui, rect, place, name));
    let outline = if is_active(&response) { canvas.accent } else { canvas.line };
    canvas.plate(rect, 8.0, canvas.card, outline);
    response
}

/// Whether the mouse is on it, or it has the focus.
pub(crate) fn is_active(response: &Response) -> bool {
    response.hovered() || response.has_focus()
}

/// Whether it is active or, since a finger cannot hover, was tapped by the last touch.
pub(crate) fn is_pointed(ui: &Ui, response: &Response) -> bool {
    // A tap also hovers, for that one frame, and must be noted even so.
    was_tapped(ui, response) || is_active(response)
}

/// Whether Enter was pressed, and not on some control.
pub(crate) fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter))
        && ui.memory(|memory| memory.focused().is_none())
}

fn was_tapped(ui: &Ui, response: &Response) -> bool {
    let (key, frame) = (Id::unique("last tap"), ui.ctx().cumulative_frame_nr());
    if response.clicked() && is_touch(ui) {
        ui.data_mut(|data| data.insert_temp(key, (response.id, frame)));
    }
    let Some((tapped, when)) = ui.data(|data| data.get_temp::<(Id, u64)>(key)) else {
        return false;
    };
    // A quick tap is pressed and released in one frame, and its own press must not end it.
    if when != frame && ui.input(|input| input.pointer.any_pressed()) {
        ui.data_mut(|data| data.remove::<(Id, u64)>(key));
        return false;
    }
    tapped == response.id
}

/// The seconds for which something has been as it is now. There is one clock for each type.
pub(crate) fn age<T: Clone + PartialEq + Send + Sync + 'static>(ui: &Ui, state: T) -> f64 {
    let now = ui.input(|input| input.time);
    ui.data_mut(|data| {
        let last = data.get_temp_mut_or_default::<Option<(T, f64)>>(Id::NULL);
        last.take_if(|(old, _)| *old != state);
        now - last.get_or_insert((state, now)).1
    })
}

/// A tooltip that a tap shows too.
pub(crate) fn with_tip(ui: &Ui, response: Response, tip: &str) -> Response {
    if was_tapped(ui, &response) && ui.is_rect_visible(response.rect) {
        response.show_tooltip_text(tip);
        return response;
    }
    response.on_hover_text(tip)
}

/// Has a screen reader say this text whenever it changes.
pub(crate) fn announce(label: &Response) {
    label.ctx.accesskit_node_builder(label.id, |node| node.set_live(egui::accesskit::Live::Polite));
}

pub(crate) fn dialog_frame(ui: &Ui) -> Frame {
    Frame::popup(ui.style()).corner_radius(12).inner_margin(if is_small(ui) { 12 } else { 20 })
}

/// A dialog that stops the page. It is narrower than `width` if the window is.
pub(crate) fn modal<T>(
    ui: &Ui,
    id: Id,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> ModalResponse<T> {
    let room = ui.ctx().content_rect().width() - if is_small(ui) { 40.0 } else { 80.0 };
    Modal::new(id).frame(dialog_frame(ui)).show(ui.ctx(), |ui| {
        ui.set_width(width.min(room));
        contents(ui)
    })
}

/// While a menu is open, covers the page, so that the tap which closes the menu presses nothing.
pub(crate) fn shield_page_from_menus(ui: &Ui) {
    if is_touch(ui) && egui::Popup::is_any_open(ui.ctx()) {
        ui.interact(ui.max_rect(), Id::unique("shield"), Sense::CLICK);
    }
}

/// Says what something painted shows, for a screen reader.
pub(crate) fn caption(
    ui: &Ui,
    rect: Rect,
    salt: impl Hash + Debug,
    text: impl ToString,
) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(("caption", salt)), Sense::hover());
    named(response, Role::Label, text)
}

pub(crate) fn named(response: Response, role: Role, name: impl ToString) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, response.enabled(), name.to_string()));
    response
}

pub(crate) fn card(ui: &Ui) -> Frame {
    let palette = Palette::of(ui.ctx());
    Frame::new().fill(palette.card).stroke((1.0, palette.line)).corner_radius(10).inner_margin(12)
}

pub(crate) fn styled(ui: &mut Ui, text: impl ToString, font: FontId, ink: Color32) -> Response {
    ui.label(RichText::new(text.to_string()).font(font).color(ink))
}

pub(crate) fn heading(ui: &mut Ui, text: impl Into<String>, size: f32) {
    ui.label(RichText::new(text).font(strong(size)));
}

pub(crate) fn title(ui: &mut Ui, text: impl Into<String>) {
    heading(ui, text, 14.5);
}

/// Text that matters less than its neighbours.
pub(crate) fn aside(ui: &mut Ui, text: impl Into<String>) -> Response {
    styled(ui, text.into(), sans(13.0), Palette::of(ui.ctx()).soft)
}

pub(crate) fn warning(ui: &mut Ui, text: impl Into<String>) {
    ui.colored_label(Palette::of(ui.ctx()).lamp, text.into());
}

pub(crate) fn error(ui: &mut Ui, text: impl Into<String>) {
    ui.colored_label(Palette::of(ui.ctx()).bad, text.into());
}

/// A button that is not always enabled.
pub(crate) fn button_if(ui: &mut Ui, is_enabled: bool, text: &str) -> Response {
    ui.add_enabled(is_enabled, Button::new(text))
}

/// A list that drops down from the name of its current choice.
pub(crate) fn picker(
    ui: &mut Ui,
    name: &str,
    width: f32,
    current: &str,
    choices: impl FnOnce(&mut Ui),
) -> Response {
    let list = ComboBox::from_id_salt(name).width(width).height(400.0).truncate();
    list.selected_text(current).show_ui(ui, choices).response.accessible_name(name)
}

/// A button that shows the current choice, and opens a menu of the others.
pub(crate) fn drop_down(
    ui: &mut Ui,
    (name, current): (&str, &str),
    min_width: f32,
    choices: impl FnOnce(&mut Ui),
) -> Response {
    let name = format!("{name}: {current}");
    let button = ui.add(IconButton { min_width, ..IconButton::new(Icon::Open, current, &name) });
    Popup::menu(&button).show(|ui| ScrollArea::vertical().show(ui, choices));
    button
}

/// The − and + buttons. Returns the factor of the one that was clicked.
pub(crate) fn zoom_buttons(ui: &mut Ui, shortcut: &str) -> Option<f32> {
    let (size, mut clicked) = (vec2(control_height(ui) + 4.0, control_height(ui)), None);
    for (text, name, factor) in [("−", "Zoom out", 0.5), ("+", "Zoom in", 2.0)] {
        let button = ui.add(Button::new(text).min_size(size)).accessible_name(name);
        if button.on_hover_text(worded(ui, format!("{name} ({shortcut})"))).clicked() {
            clicked = Some(factor);
        }
    }
    clicked
}

/// The one button in view that moves things on.
pub(crate) fn primary(ui: &Ui, text: &str) -> Button<'static> {
    let palette = Palette::of(ui.ctx());
    Button::new(RichText::new(text).font(strong(14.0)).color(palette.card)).fill(palette.accent)
}

/// A button that is the one to press only at times.
pub(crate) fn primary_if(ui: &Ui, is_urged: bool, text: &str) -> Button<'static> {
    if is_urged { primary(ui, text) } else { Button::new(text) }
}

/// A one-line text field. Returns its response, and whether Enter was pressed in it.
pub(crate) fn field(
    ui: &mut Ui,
    name: &str,
    hint: &str,
    text: &mut String,
    width: f32,
) -> (Response, bool) {
    let edit = TextEdit::singleline(text).hint_text(hint).font(mono(14.0)).desired_width(width);
    let response =
        ui.add(edit.margin(vec2(8.0, control_height(ui) / 2.0 - 9.0))).accessible_name(name);
    let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    (response, entered)
}

/// A choice of one from a few, side by side. Returns the option that was newly picked.
pub(crate) fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    (name, tip): (&str, &str),
    current: T,
    options: impl IntoIterator<Item = (T, impl ToString)>,
) -> Option<T> {
    let (canvas, font) = (Canvas::new(ui), sans(13.5));
    let options: Vec<_> = options.into_iter().map(|(it, text)| (it, text.to_string())).collect();
    let width = |text: &str| canvas.width(text, &font).ceil() + 20.0;
    let widths = options.iter().map(|(_, text)| width(text));
    let whole = space(ui, vec2(widths.sum::<f32>() + 4.0, control_height(ui)));
    canvas.plate(whole, 7.0, canvas.card, canvas.line);
    let (mut rest, mut picked) = (whole.shrink(2.0), None);
    for (index, (option, text)) in options.into_iter().enumerate() {
        let rect = rest.with_max_x(rest.left() + width(&text));
        rest.min.x = rect.right();
        let (name, is_current) = (format!("{name}: {text}"), option == current);
        let target = rect.expand2(vec2(0.0, 2.0));
        let response = choice(ui, target, Role::RadioButton, (&name, index), is_current);
        if is_current {
            let [fill, outline] = [0.22, 0.6].map(|part| canvas.tint(canvas.accent, part));
            canvas.plate(rect, 5.0, fill, outline);
        } else if response.clicked() {
            picked = Some(option);
        }
        if response.has_focus() {
            canvas.ring(rect, 5.0, canvas.accent);
        }
        let ink = if is_current || response.hovered() { canvas.text } else { canvas.faint };
        canvas.centred(rect.center(), text, font.clone(), ink);
        response.on_hover_text(tip);
    }
    picked
}

pub(crate) fn tab_width(ui: &Ui, text: &str, size: f32) -> f32 {
    Canvas::new(ui).width(text, &strong(size)).ceil() + 16.0
}

/// One of a row of tabs, as tall as the row. When selected it has a bar along the `edge` that
/// faces what it opens.
pub(crate) fn tab(ui: &mut Ui, text: &str, size: f32, selected: bool, edge: Align) -> Response {
    let canvas = Canvas::new(ui);
    let rect = space(ui, vec2(tab_width(ui, text, size), ui.available_height()));
    let response = choice(ui, rect, Role::Tab, (text, 0), selected);
    let ink = if selected || response.hovered() { canvas.text } else { canvas.faint };
    canvas.centred(rect.center(), text, if selected { strong(size) } else { sans(size) }, ink);
    if selected {
        let bar = Rect::from_x_y_ranges(
            rect.x_range().shrink(6.0),
            edge.align_size_within_range(2.5, rect.y_range()),
        );
        canvas.painter.rect_filled(bar, 1.0, canvas.accent);
    }
    if response.has_focus() {
        canvas.ring(rect.shrink2(vec2(0.0, 3.0)), 6.0, canvas.accent);
    }
    response
}

/// Its place tells it from another of the same name, as a user's board may be.
fn choice(
    ui: &Ui,
    rect: Rect,
    role: Role,
    (name, place): (&str, usize),
    selected: bool,
) -> Response {
    let response = ui.interact(rect, ui.scope_id().with((name, place)), Sense::click());
    response.widget_info(|| WidgetInfo::selected(role, ui.is_enabled(), selected, name));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A painted symbol. The fonts have none of these.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Icon {
    Run,
    Pause,
    /// One chevron for each size of step, and negative to point back.
    Step(i8),
    Close,
    /// A chevron that points down.
    Open,
    Up,
    Dot,
    Menu,
    /// An arrow that goes round.
    Again,
}

impl Icon {
    pub(crate) fn paint(self, canvas: &Canvas, centre: Pos2, ink: Color32) {
        let at = |x: f32, y: f32| centre + vec2(x, y);
        let stroke = |corners: &[Pos2]| _ = canvas.painter.line(corners.to_vec(), (1.6, ink));
        match self {
            Self::Run => canvas.triangle([at(-4.0, -5.5), at(5.5, 0.0), at(-4.0, 5.5)], ink),
            Self::Pause => {
                for x in [-2.8, 2.8] {
                    canvas.painter.line_segment([at(x, -5.0), at(x, 5.0)], (3.0, ink));
                }
            }
            Self::Step(count) => {
                let tip = 2.0 * f32::from(count.signum());
                for index in 0..count.abs() {
                    let x = (f32::from(index) - f32::from(count.abs() - 1) / 2.0) * 4.5;
                    stroke(&[at(x - tip, -4.5), at(x + tip, 0.0), at(x - tip, 4.5)]);
                }
            }
            Self::Close => [-3.5, 3.5].iter().for_each(|&y| stroke(&[at(-3.5, y), at(3.5, -y)])),
            Self::Open => stroke(&[at(-4.5, -2.0), at(0.0, 2.0), at(4.5, -2.0)]),
            Self::Up => stroke(&[at(-4.5, 2.0), at(0.0, -2.0), at(4.5, 2.0)]),
            Self::Menu => [-5.0, 0.0, 5.0].iter().for_each(|&y| stroke(&[at(-7.0, y), at(7.0, y)])),
            Self::Again => {
                let arc =
                    (0..=14).map(|step| centre + Vec2::angled(0.35 * step as f32 - 2.3) * 5.0);
                canvas.painter.line(arc.collect(), (1.6, ink));
                canvas.triangle([at(-6.2, -6.4), at(-6.2, -0.6), at(-0.6, -1.4)], ink);
            }
            Self::Dot => _ = canvas.painter.circle_filled(centre, 4.0, ink),
        }
    }
}

/// A button with an icon, and perhaps a word beside it.
pub(crate) struct IconButton<'a> {
    pub(crate) icon: Icon,
    pub(crate) text: &'a str,
    /// For a screen reader.
    pub(crate) name: &'a str,
    pub(crate) colour: Option<Color32>,
    pub(crate) min_width: f32,
}

impl<'a> IconButton<'a> {
    pub(crate) fn new(icon: Icon, text: &'a str, name: &'a str) -> Self {
        Self { icon, text, name, colour: None, min_width: 0.0 }
    }

    pub(crate) fn coloured(self, colour: Color32) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

impl egui::Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (canvas, font) = (Canvas::new(ui), sans(13.5));
        let text_width =
            if self.text.is_empty() { 0.0 } else { canvas.width(self.text, &font).ceil() + 6.0 };
        let content = 12.0 + text_width;
        let size = vec2(content + 18.0, 0.0)
            .max(Vec2::splat(control_height(ui)))
            .max(Vec2::X * self.min_width);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let look = ui.style().interact(&response);
        match self.colour {
            Some(colour) if !response.has_focus() => {
                let fill = canvas.tint(colour, if response.hovered() { 0.2 } else { 0.12 });
                canvas.plate(rect, 6.0, fill, canvas.tint(colour, 0.6));
            }
            _ => canvas.plate(rect, 6.0, look.weak_bg_fill, look.bg_stroke.color),
        }
        let left = rect.center().x - content / 2.0;
        let icon_follows = matches!(self.icon, Icon::Close | Icon::Open | Icon::Step(1..));
        let (icon_x, text_x) =
            if icon_follows { (left + text_width, left) } else { (left, left + 18.0) };
        let ink = self.colour.unwrap_or(canvas.text);
        self.icon.paint(&canvas, pos2(icon_x + 6.0, rect.center().y), ink);
        canvas.left(pos2(text_x, rect.center().y), self.text, font, ink);
        named(response, Role::Button, self.name)
    }
}

/// Keeps the arrow keys for a focused widget, and returns the way that they point this frame.
pub(crate) fn arrows(ui: &Ui, response: &Response) -> (i32, i32) {
    if !response.has_focus() {
        return (0, 0);
    }
    let filter =
        egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    let presses = |key| ui.input(|input| input.num_presses(key)) as i32;
    (
        presses(Key::ArrowRight) - presses(Key::ArrowLeft),
        presses(Key::ArrowDown) - presses(Key::ArrowUp),
    )
}
