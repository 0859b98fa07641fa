//! A hex view of the whole EPROM, in which bytes can be changed.

mod byte;
mod grid;

use egui::Ui;

use self::grid::{MARGIN, ROW};
use crate::{
    look::{
        controls::{Icon, IconButton, aside, styled},
        entry::{self, Edit, Entry},
        layout::{extend_page, from_right, region, scroll, toolbar},
        screen::{control_height, is_narrow},
        theme::{Palette, sans},
    },
    model::{
        Model,
        message::{Hardware, Message},
        place::Dialog,
        session::Session,
    },
    outbox::{Outbox, Sends},
    undo_button::show_undo,
    words::plural,
};

#[derive(Default)]
pub(crate) struct Memory {
    selected: u32,
    ignores_bus: bool,
    /// The bus's address when it was last followed, so that the user can look elsewhere meanwhile.
    followed: Option<u32>,
    /// Whether the selection must be scrolled into view.
    reveal: bool,
    /// The rows that were wholly in view.
    in_view: std::ops::Range<usize>,
    /// Whether an edit has just been sent. The game is played again, and the bus may then move.
    is_editing: bool,
    go_to: Entry,
    new_byte: Entry,
}

impl Memory {
    /// Selects an address, and stays there until the bus moves.
    pub(crate) fn visit(&mut self, address: u32, session: &Session) {
        self.followed = session.live_address();
        self.select(address);
    }

    fn select(&mut self, address: u32) {
        (self.selected, self.reveal) = (address, true);
        self.go_to.clear();
        self.new_byte.clear();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, model: &Model) {
        let session = &model.workspace().session;
        if self.selected as usize >= session.board().capacity() {
            self.select(0);
        }
        // The selection must not move from under what is being typed, or because of an edit.
        // Until a row has been drawn, the typing is in some other view.
        if entry::is_typing(ui.ctx()) && !self.in_view.is_empty()
            || std::mem::take(&mut self.is_editing)
        {
            self.followed = session.live_address();
        }
        let moved = session.live_address().filter(|&address| Some(address) != self.followed);
        if let Some(address) = moved.filter(|_| !self.ignores_bus) {
            self.visit(address, session);
        }
        let body = ui.max_rect().with_min_y(ui.max_rect().top() + control_height(ui) + 10.0);
        self.show_toolbar(&mut toolbar(ui), model);
        if body.width() < 700.0 {
            let side = &mut region(ui, "byte", body);
            let top = scroll(side, "byte", |ui| self.show_byte(ui, session)) + 6.0;
            let grid = body.with_min_y(top).with_max_y(extend_page(ui, top + 7.0 * ROW));
            return self.show_grid(&mut region(ui, "grid", grid), session);
        }
        let width =
            (body.width() - if is_narrow(ui) { 320.0 } else { 370.0 }).min(MARGIN + 42.0 * 16.0);
        let (grid, side) = body.split_left_right_at_x(body.left() + width);
        self.show_grid(&mut region(ui, "grid", grid), session);
        let side = &mut region(ui, "byte", side.with_min_x(side.left() + 20.0));
        scroll(side, "byte", |ui| self.show_byte(ui, session));
        extend_page(ui, grid.bottom());
    }

    fn show_toolbar(&mut self, ui: &mut Ui, model: &Model) {
        let session = &model.workspace().session;
        let is_short = ui.available_width() < 700.0;
        aside(ui, "Go to");
        let (response, edit) =
            self.go_to.show(ui, ("Go to address", "address"), &self.selected.to_string(), 84.0);
        response.on_hover_text("Decimal, or hex after 0x");
        // The selection keeps up with the typing, so the two never differ.
        let address = match edit {
            Some(Edit::Typed) => {
                self.go_to.typed().and_then(|typed| read_address(typed, session).ok())
            }
            Some(Edit::Entered | Edit::Left) => {
                self.go_to.take(|typed| read_address(typed, session))
            }
            None => None,
        };
        if let Some(address) = address {
            (self.selected, self.reveal) = (address, true);
        }
        let narrow = is_narrow(ui);
        if !narrow {
            aside(ui, "Programmed");
        }
        for (way, text, name) in
            [(-1, "Previous", "Previous programmed byte"), (1, "Next", "Next programmed byte")]
        {
            let button = IconButton::new(Icon::Step(way), if narrow { "" } else { text }, name);
            if ui.add(button).on_hover_text(name).clicked()
                && let Some(address) = next_programmed(session, self.selected, way.into())
            {
                self.select(address);
            }
        }
        if !is_short && ui.checkbox(&mut !self.ignores_bus, "Follow the bus").changed() {
            (self.ignores_bus, self.followed) = (!self.ignores_bus, None);
        }
        from_right(ui, |ui| {
            if !is_short {
                ui.button("Save…")
                    .accessible_name("Save the image")
                    .sends(Message::ShowDialog(Some(Dialog::SaveImage)));
                show_undo(ui, model, true);
            }
            show_undo(ui, model, false);
            let edits = session.socket().edits;
            if edits > 0 && !is_short {
                let text = format!("{} edited", plural(edits, "byte"));
                styled(ui, text, sans(13.0), Palette::of(ui.ctx()).lamp);
            }
        });
    }

    fn store(&mut self, ui: &Ui, byte: Option<u8>, session: &Session) {
        let Some(byte) = byte else { return };
        // With a mistake in Go to, there is no telling which address is meant.
        self.go_to.take(|typed| read_address(typed, session));
        if self.go_to.typed().is_none() {
            self.new_byte.clear();
            self.is_editing = true;
            ui.send(Hardware::Store(self.selected, byte));
        }
    }
}

/// Reads an address in the chip, in decimal or in hex after `0x`.
pub(super) fn read_address(typed: &str, session: &Session) -> Result<u32, String> {
    let last = session.board().capacity() as u32 - 1;
    let address = match typed.to_lowercase().strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => typed.parse(),
    };
    let refusal = || format!("{typed:?} is not an address: use 0 to {last}, or hex after 0x");
    address.ok().filter(|&address| address <= last).ok_or_else(refusal)
}

fn read_byte(typed: &str) -> Result<u8, String> {
    let digits = typed.strip_prefix("0x").or(typed.strip_prefix("0X")).unwrap_or(typed);
    u8::from_str_radix(digits, 16).map_err(|_| format!("{typed:?} is not a byte: use 00 to FF"))
}

/// The nearest programmed byte in one direction, going round.
fn next_programmed(session: &Session, from: u32, way: i32) -> Option<u32> {
    let (image, filler) = (&session.socket().image, session.filler());
    let count = image.size() as i32;
    let mut addresses =
        (1..=count).map(|steps| (from as i32 + steps * way).rem_euclid(count) as u32);
    addresses.find(|&address| image.byte(address as usize) != filler)
}
