//! A hex view of the whole EPROM, in which bytes can be changed.

mod byte;
mod grid;

use egui::{Button, RichText, Ui};
use game::Address;

use self::grid::{MARGIN, ROW};
use super::save_menu;
use crate::{
    look::{
        controls::{Icon, IconButton, aside},
        entry::{self, Edit, Entry},
        layout::{extend_page, from_right, region, row, scroll},
        screen::{control_height, is_narrow, worded},
        theme::Palette,
    },
    model::{session::Session, socket::Socket},
    request::Request,
    words::plural,
};

pub(super) struct Memory {
    selected: Address,
    follow: bool,
    /// The bus's address when it was last followed, so that the user can look elsewhere meanwhile.
    followed: Option<Address>,
    /// Whether the selection must be scrolled into view.
    reveal: bool,
    /// The rows that were wholly in view.
    in_view: std::ops::Range<usize>,
    go_to: Entry,
    new_byte: Entry,
}

impl Default for Memory {
    fn default() -> Self {
        let (selected, followed, reveal, in_view, go_to, new_byte) = Default::default();
        Self { selected, follow: true, followed, reveal, in_view, go_to, new_byte }
    }
}

impl Memory {
    /// Selects an address, and stays there until the bus moves.
    pub(super) fn visit(&mut self, address: Address, session: &Session) {
        self.followed = session.live_address();
        self.select(address);
    }

    fn select(&mut self, address: Address) {
        (self.selected, self.reveal) = (address, true);
        self.go_to.clear();
        self.new_byte.clear();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, requests: &mut Vec<Request>) {
        let size = size(session);
        if self.selected.index() >= size {
            self.select(Address::default());
        }
        // The selection must not move from under what is being typed.
        let is_typing = self.go_to.typed().or(self.new_byte.typed()).is_some();
        if is_typing || entry::is_typing(ui.ctx()) {
            self.followed = session.live_address();
        }
        if let Some(address) =
            session.live_address().filter(|&address| self.follow && Some(address) != self.followed)
        {
            self.visit(address, session);
        }
        let (bar, body) =
            ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + control_height(ui));
        let body = body.with_min_y(body.top() + 10.0);
        self.show_toolbar(&mut row(ui, "toolbar", bar), session, requests);
        if body.width() < 700.0 {
            let side = &mut region(ui, "byte", body);
            let top = scroll(side, "byte", |ui| self.show_byte(ui, session, requests)) + 6.0;
            let grid = body.with_min_y(top).with_max_y(extend_page(ui, top + 7.0 * ROW));
            return self.show_grid(&mut region(ui, "grid", grid), session);
        }
        let width =
            (body.width() - if is_narrow(ui) { 320.0 } else { 370.0 }).min(MARGIN + 42.0 * 16.0);
        let (grid, side) = body.split_left_right_at_x(body.left() + width);
        self.show_grid(&mut region(ui, "grid", grid), session);
        let side = &mut region(ui, "byte", side.with_min_x(side.left() + 20.0));
        scroll(side, "byte", |ui| self.show_byte(ui, session, requests));
        extend_page(ui, grid.bottom());
    }

    fn show_toolbar(&mut self, ui: &mut Ui, session: &mut Session, requests: &mut Vec<Request>) {
        let is_short = ui.available_width() < 700.0;
        aside(ui, "Go to");
        let (response, edit) =
            self.go_to.show(ui, ("Go to address", "address"), &self.selected.to_string(), 84.0);
        response.on_hover_text("Decimal, or hex after 0x");
        // The selection keeps up with the typing, so the two never differ.
        let (size, base) = (size(session), session.board().first_address());
        let address = match edit {
            Some(Edit::Typed) => {
                self.go_to.typed().and_then(|typed| read_address(typed, size, base).ok())
            }
            Some(Edit::Entered | Edit::Left) => {
                self.go_to.take(|typed| read_address(typed, size, base))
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
        let socket = session.socket();
        for (way, text, name) in
            [(-1, "Previous", "Previous programmed byte"), (1, "Next", "Next programmed byte")]
        {
            let button = IconButton::new(Icon::Step(way), if narrow { "" } else { text }, name);
            let button = ui.add_enabled(socket.census().programmed > 0, button);
            if button.on_hover_text(name).on_disabled_hover_text("No byte is programmed").clicked()
                && let Some(address) = next_programmed(socket, size, self.selected, way.into())
            {
                self.select(address);
            }
        }
        if !is_short && ui.checkbox(&mut self.follow, "Follow the bus").changed() {
            self.followed = None;
        }
        let (unsaved, can_undo, can_redo) =
            (socket.unsaved(), socket.can_undo(), socket.can_redo());
        from_right(ui, |ui| {
            if !is_short {
                ui.menu_button("Save as…", |ui| save_menu(ui, requests));
            }
            let steps = [
                ("Redo", "Ctrl+Shift+Z", can_redo, Socket::redo as fn(&mut Socket) -> _),
                ("Undo", "Ctrl+Z", can_undo, Socket::undo),
            ];
            for &(text, key, is_possible, step) in &steps[usize::from(is_short)..] {
                if ui
                    .add_enabled(is_possible, Button::new(text))
                    .on_hover_text(worded(ui, key))
                    .clicked()
                    && let Some(address) = session.edit(step)
                {
                    self.select(address);
                }
            }
            if is_short {
                return;
            }
            if session.socket().is_scratch() && can_undo {
                aside(ui, if narrow { "Not kept" } else { "A lesson's edits are not kept" });
            } else if unsaved > 0 {
                ui.label(
                    RichText::new(plural(unsaved, "unsaved byte"))
                        .size(13.0)
                        .color(Palette::of(ui.ctx()).lamp),
                );
            }
        });
    }

    fn store(&mut self, byte: Option<u8>, session: &mut Session) {
        let Some(byte) = byte else { return };
        // With a mistake in Go to, there is no telling which address is meant.
        self.go_to
            .take(|typed| read_address(typed, size(session), session.board().first_address()));
        if self.go_to.typed().is_none() {
            self.new_byte.clear();
            if byte != session.socket().image().byte(self.selected.index()) {
                session.edit(|socket| socket.edit(self.selected, byte));
            }
        }
    }
}

/// How many bytes there are to show.
fn size(session: &Session) -> usize {
    session.board().capacity().min(Address::COUNT)
}

/// `base` is where the bank on view starts. The bench shows addresses with that added.
fn read_address(typed: &str, size: usize, base: u32) -> Result<Address, String> {
    if let Some(address) =
        typed.parse::<u32>().ok().and_then(|at| Address::new(at.checked_sub(base)?))
        && base > 0
    {
        return Ok(address);
    }
    match typed.parse::<Address>().map_err(|error| error.to_string())? {
        address if address.index() < size => Ok(address),
        _ => Err(format!("this board's memory ends at {}", size - 1)),
    }
}

fn read_byte(typed: &str) -> Result<u8, String> {
    let digits = typed.strip_prefix("0x").or(typed.strip_prefix("0X")).unwrap_or(typed);
    u8::from_str_radix(digits, 16).map_err(|_| format!("{typed:?} is not a byte: use 00 to FF"))
}

/// The nearest programmed byte in one direction, going round.
fn next_programmed(socket: &Socket, size: usize, from: Address, way: i32) -> Option<Address> {
    let (count, filler) = (size as i32, socket.census().filler);
    let addresses = (1..=count).filter_map(|steps| {
        Address::new((from.value() as i32 + steps * way).rem_euclid(count) as u32)
    });
    addresses.into_iter().find(|&address| socket.image().byte(address.index()) != filler)
}
