//! The screen that the panel is on: how large it is, and whether fingers work it.

use egui::{Context, Id, Ui, Vec2, os::OperatingSystem, vec2};

/// The least window that the whole bench fits in.
pub(crate) const BENCH: Vec2 = vec2(780.0, 480.0);
/// The width of a page below which views leave out what matters least.
pub(crate) const WIDE: f32 = 960.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Screen {
    /// The width that the views have. A lesson may take some of the window's.
    pub(crate) width: f32,
    pub(crate) is_touch: bool,
}

impl Screen {
    fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    /// Holds for all that is drawn next.
    pub(crate) fn apply(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
        if ctx.global_style().spacing.interact_size.y != self.control_height() {
            ctx.all_styles_mut(|style| style.spacing.interact_size.y = self.control_height());
            ctx.request_repaint();
        }
    }

    fn control_height(self) -> f32 {
        if self.is_touch { 40.0 } else { 28.0 }
    }
}

pub(crate) fn is_touch(ui: &Ui) -> bool {
    Screen::of(ui.ctx()).is_touch
}

pub(crate) fn is_narrow(ui: &Ui) -> bool {
    Screen::of(ui.ctx()).width < WIDE + 32.0
}

/// Whether the bench does not fit, as on a phone. Each page then scrolls as a whole, and its parts do not.
pub(crate) fn is_small(ui: &Ui) -> bool {
    let window = ui.ctx().content_rect().size();
    window.x < BENCH.x || window.y < BENCH.y
}

/// The height of a button, and the least width of one.
pub(crate) fn control_height(ui: &Ui) -> f32 {
    Screen::of(ui.ctx()).control_height()
}

/// The space at each side of the window.
pub(crate) fn margin(ui: &Ui) -> f32 {
    if is_small(ui) { 10.0 } else { 16.0 }
}

/// Our own text, which is written for a mouse and a PC, in the words of this device.
pub(crate) fn worded(ui: &Ui, text: impl Into<String>) -> String {
    const FOR_TOUCH: [(&str, &str); 7] = [
        ("Point at a wire, or click it", "Tap a wire"),
        ("Click", "Tap"),
        ("click", "tap"),
        ("Point at", "Tap"),
        ("as you point", "as you tap"),
        (" (or →)", ""),
        (" (→)", ""),
    ];
    let touch = FOR_TOUCH.into_iter().filter(|_| is_touch(ui));
    let mac = (ui.ctx().os() == OperatingSystem::Mac).then_some(("Ctrl", "Cmd"));
    touch.chain(mac).fold(text.into(), |text, (usual, here)| text.replace(usual, here))
}
