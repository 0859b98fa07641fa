//! Fields that take a value. They all treat Enter, Escape and mistakes in the same way.

use egui::{
    Align2, Area, Context, Frame, Id, Key, Order, Response, Ui,
    text::{CCursor, CCursorRange},
    text_edit::TextEditState,
    vec2,
};

use super::{
    controls::{field, styled},
    theme::{Palette, sans},
};
use crate::words::sentence;

/// Where the last widget to call [`claim_typing`] is noted.
fn claimant() -> Id {
    Id::unique("takes typing")
}

/// Keeps letters and digits from being taken as commands while this widget has the focus.
pub(crate) fn claim_typing(response: &Response) {
    response.ctx.data_mut(|data| data.insert_temp(claimant(), response.id));
}

/// Whether letters and digits belong to the widget that has the focus.
pub(crate) fn is_typing(ctx: &Context) -> bool {
    let claimed = ctx.data(|data| data.get_temp::<Id>(claimant()));
    ctx.text_edit_focused() || claimed.is_some_and(|id| ctx.memory(|memory| memory.has_focus(id)))
}

/// Where the last [`Entry`] that had the focus, and nothing typed in it, is noted.
fn idle() -> Id {
    Id::unique("idle entry")
}

/// Whether the focus is in a field that may have typing of its own to undo.
pub(crate) fn has_draft(ctx: &Context) -> bool {
    let idle = ctx.data(|data| data.get_temp::<Option<Id>>(idle())).flatten();
    ctx.text_edit_focused() && idle != ctx.memory(|memory| memory.focused())
}

/// A field, and what has been typed in it but not yet taken.
///
/// Enter takes the text and keeps the focus, so that what is typed next comes here too. Escape
/// drops the text. A mistake is shown beside the field, until the text changes.
#[derive(Default)]
pub(crate) struct Entry {
    typed: Option<String>,
    error: Option<String>,
}

/// What the user did to an [`Entry`] in this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edit {
    Typed,
    Entered,
    /// Moved the focus elsewhere, other than by Escape.
    Left,
}

impl Entry {
    /// Draws the field. It shows `value` while nothing has been typed.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        (name, hint): (&str, &str),
        value: &str,
        width: f32,
    ) -> (Response, Option<Edit>) {
        let mut text = self.typed.clone().unwrap_or_else(|| value.to_owned());
        let (response, entered) = field(ui, name, hint, &mut text, width);
        if entered {
            response.request_focus();
        }
        let arrived = response.gained_focus() || response.clicked();
        if entered || arrived && self.typed.is_none() {
            select_all(&response);
        }
        let edit = if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.clear();
            None
        } else if response.changed() {
            self.type_over(text);
            Some(if entered { Edit::Entered } else { Edit::Typed })
        } else if entered {
            Some(Edit::Entered)
        } else {
            response.lost_focus().then_some(Edit::Left)
        };
        if response.has_focus() {
            let is_idle = self.typed.is_none() || entered;
            ui.data_mut(|data| data.insert_temp(idle(), is_idle.then_some(response.id)));
        }
        self.show_error(&response);
        (response, edit)
    }

    pub(crate) fn typed(&self) -> Option<&str> {
        self.typed.as_deref()
    }

    pub(crate) fn type_over(&mut self, text: String) {
        *self = Self { typed: Some(text), error: None };
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Takes what has been typed, if anything has. Text that cannot be read stays, with the reason.
    pub(crate) fn take<T, E: ToString>(
        &mut self,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Option<T> {
        let typed = self.typed.take().filter(|typed| !typed.trim().is_empty());
        self.error = None;
        read(typed.as_deref()?.trim())
            .map_err(|error| *self = Self { typed, error: Some(sentence(error)) })
            .ok()
    }

    /// It floats, so that it is in view wherever the field is, and moves nothing else.
    fn show_error(&self, field: &Response) {
        let (Some(error), palette) = (&self.error, Palette::of(&field.ctx)) else { return };
        let frame = Frame::popup(&field.ctx.global_style())
            .fill(palette.tint(palette.bad, 0.14))
            .stroke((1.0, palette.bad));
        Area::new(field.id.with("error"))
            .order(Order::Foreground)
            .interactable(false)
            .pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(field.rect.left_top() - vec2(0.0, 4.0))
            .show(&field.ctx, |ui| {
                ui.set_max_width(420.0_f32.min(field.ctx.content_rect().width() - 20.0));
                frame.show(ui, |ui| styled(ui, error, sans(13.0), palette.text))
            });
    }
}

/// Selects a field's text, so that typing replaces it.
pub(crate) fn select_all(field: &Response) {
    let mut state = TextEditState::load(&field.ctx, field.id).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(usize::from(u16::MAX)));
    state.cursor.set_char_range(Some(all));
    state.store(&field.ctx, field.id);
}
