//! A hex view of the whole EPROM, in which bytes can be changed.

use std::collections::HashSet;

use egui::{Align2, Button, Event, Key, Rect, RichText, Role, ScrollArea, Sense, Ui, pos2, vec2};
use game::{Address, Tile};
use machine::{
    Breakpoint,
    socket::{Half, capacity, first_address, half_read},
};
use rom::format::Format;

use super::breakpoints;
use crate::{
    look::{
        address_card,
        canvas::Canvas,
        controls::{Icon, IconButton, arrows, aside, hotspot, named},
        discs::tile_rect,
        entry::{self, Edit, Entry},
        layout::{extend_page, from_right, region, row, scroll},
        screen::{control_height, is_narrow, worded},
        theme::{Palette, digits, mono},
    },
    model::{session::Session, socket::Socket},
    request::Request,
    words::{capitalised, plural},
};

const ROW: f32 = 22.0;
/// The width of the row's address, in decimal and in hex.
const MARGIN: f32 = 122.0;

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
        let size = size(session);
        let address = match edit {
            Some(Edit::Typed) => {
                self.go_to.typed().and_then(|typed| read_address(typed, size).ok())
            }
            Some(Edit::Entered | Edit::Left) => self.go_to.take(|typed| read_address(typed, size)),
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

    fn show_grid(&mut self, ui: &mut Ui, session: &mut Session) {
        let faults: HashSet<_> = session.report().faults().map(|(address, _)| address).collect();
        let (socket, live, size) = (session.socket(), session.live_address(), size(session));
        let (head, body) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + ROW);
        let (narrow, columns) = (is_narrow(ui), if head.width() < 380.0 { 8 } else { 16 });
        let margin = if narrow { 58.0 } else { MARGIN };
        let pitch = (head.width() - margin - 14.0) / columns as f32;
        let cell = |top: f32, column: usize| {
            Rect::from_min_size(
                pos2(head.left() + margin + pitch * column as f32, top),
                vec2(pitch, ROW),
            )
        };
        let canvas = Canvas::new(ui);
        for column in 0..columns {
            canvas.centred(
                cell(head.top(), column).center(),
                format!("+{column}"),
                mono(11.0),
                canvas.faint,
            );
        }

        let ui = &mut region(ui, "rows", body);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        let selected_row = self.selected.index() / columns;
        if std::mem::take(&mut self.reveal) && !self.in_view.contains(&selected_row) {
            let above = (body.height() / ROW / 2.0).floor();
            area = area.vertical_scroll_offset((selected_row as f32 - above).max(0.0) * ROW);
        }
        let mut byte = None;
        let output = area.show_rows(ui, ROW, size / columns, |ui, rows| {
            let (rect, _) = ui.allocate_exact_size(
                vec2(ui.available_width(), ROW * rows.len() as f32),
                Sense::hover(),
            );
            let response =
                ui.interact(rect.intersect(body), egui::Id::unique("memory grid"), Sense::click());
            let name = format!(
                "Memory: address {} holds {:02X}",
                self.selected,
                socket.image().byte(self.selected)
            );
            let response = named(response, Role::Grid, name);
            let canvas = Canvas::new(ui);
            for (line, row) in rows.enumerate() {
                let (top, base) = (rect.top() + ROW * line as f32, row * columns);
                let middle = pos2(head.left(), top + ROW / 2.0);
                canvas.write(
                    middle + vec2(50.0, 0.0),
                    Align2::RIGHT_CENTER,
                    base,
                    mono(13.0),
                    canvas.address,
                );
                if !narrow {
                    canvas.write(
                        middle + vec2(60.0, 0.0),
                        Align2::LEFT_CENTER,
                        format!("0x{base:05X}"),
                        mono(11.5),
                        canvas.faint,
                    );
                }
                for (column, address) in
                    (0..columns).filter_map(|c| Some((c, Address::new((base + c) as u32)?)))
                {
                    let cell = cell(top, column).shrink(1.0);
                    if response.clicked()
                        && response
                            .interact_pointer_pos()
                            .is_some_and(|at| cell.expand(1.0).contains(at))
                    {
                        self.select(address);
                        response.request_focus();
                    }
                    paint_byte(
                        &canvas,
                        cell,
                        socket,
                        address,
                        Some(address) == live,
                        faults.contains(&address),
                    );
                    if address == self.selected {
                        canvas.ring(
                            cell,
                            4.0,
                            if response.has_focus() { canvas.text } else { canvas.accent },
                        );
                    }
                }
            }
            entry::claim_typing(&response);
            if response.has_focus() {
                byte = self.type_on_grid(ui);
            }
            let (across, down) = arrows(ui, &response);
            let moved = self
                .selected
                .value()
                .checked_add_signed(across + down * columns as i32)
                .and_then(Address::new);
            if let Some(address) = moved.filter(|&it| it != self.selected && it.index() < size) {
                self.select(address);
            }
        });
        let top = output.state.clamped_offset().y / ROW;
        self.in_view = top.ceil() as usize..(top + body.height() / ROW) as usize;
        if self.reveal {
            ui.ctx().request_repaint();
        }
        self.store(byte, session);
    }

    /// Digits typed on the selected byte replace it, once there are two or at Enter.
    fn type_on_grid(&mut self, ui: &Ui) -> Option<u8> {
        let mut byte = None;
        for event in ui.input(|input| input.events.clone()) {
            let mut typed = self.new_byte.typed().unwrap_or_default().to_owned();
            match event {
                Event::Text(text) if !text.trim().is_empty() => {
                    typed += &text;
                    let is_whole = typed.len() >= 2 && !typed.to_lowercase().starts_with("0x");
                    self.new_byte.type_over(typed);
                    if is_whole {
                        byte = self.new_byte.take(read_byte);
                    }
                }
                Event::Key { key: Key::Enter, pressed: true, .. } => {
                    byte = self.new_byte.take(read_byte);
                }
                Event::Key { key: Key::Backspace, pressed: true, .. } => self.new_byte.clear(),
                _ => {}
            }
        }
        byte
    }

    fn store(&mut self, byte: Option<u8>, session: &mut Session) {
        let Some(byte) = byte else { return };
        // With a mistake in Go to, there is no telling which address is meant.
        self.go_to.take(|typed| read_address(typed, size(session)));
        if self.go_to.typed().is_none() {
            self.new_byte.clear();
            if byte != session.socket().image().byte(self.selected) {
                session.edit(|socket| socket.edit(self.selected, byte));
            }
        }
    }

    fn show_byte(&mut self, ui: &mut Ui, session: &mut Session, requests: &mut Vec<Request>) {
        let (address, palette) = (self.selected, Palette::of(ui.ctx()));
        match half_read(session.board()) {
            Half::Lower => {}
            Half::Upper => {
                let place = first_address(session.board()) + address.value();
                aside(ui, format!("A18 is tied high, so in the chip this is address {place}."));
            }
            Half::Both => {
                aside(ui, "This is the lower half of the 512 KiB memory. Both halves are played.");
            }
        }
        let flaw = address_card::flaw_at(session.report(), address);
        let board = if session.socket().has_our_map() {
            Some(address_card::show(ui, address, session.socket(), flaw))
        } else {
            address_card::show_bare(ui, address, session.socket());
            None
        };
        let mut byte = None;
        for (board, tile) in
            board.into_iter().flat_map(|it| Tile::all().map(move |tile| (it, tile)))
        {
            let cell = tile_rect(board, tile, 3.0);
            let response = hotspot(ui, cell, tile, format!("Store tile {tile}"));
            if response.hovered() || response.has_focus() {
                Canvas::new(ui).ring(cell, 5.0, palette.accent);
            }
            if response.on_hover_text(format!("Store tile {tile} at this address")).clicked() {
                byte = Some(session.socket().encoding().encode(tile));
            }
        }
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            aside(
                ui,
                worded(ui, if board.is_some() { "Click a tile, or type" } else { "New byte" }),
            );
            let (_, edit) = self.new_byte.show(ui, ("New byte", "hex"), "", 46.0);
            let store = ui.button("Store").on_hover_text("One or two hex digits (Enter)");
            if store.clicked() || edit == Some(Edit::Entered) {
                byte = self.new_byte.take(read_byte);
            }
        });
        self.store(byte, session);
        ui.horizontal(|ui| {
            if board.is_some()
                && !session.ports().has_buttons
                && ui
                    .button("Put on the board")
                    .on_hover_text("Ends the game, and looks these discs up")
                    .clicked()
            {
                requests.push(Request::ShowOnBoard(address));
            }
            let (points, point) = (&mut session.playback.breakpoints, Breakpoint::Address(address));
            if ui.checkbox(&mut points.contains(&point), "Break here").changed() {
                breakpoints::toggle(points, point);
            }
        });
        let then = session.now().image().byte(address);
        if then != session.socket().image().byte(address) {
            aside(
                ui,
                format!("At the moment on view it held {then:02X}. It has been edited since."),
            );
        }
    }
}

/// How many bytes there are to show.
fn size(session: &Session) -> usize {
    capacity(session.board()).min(Address::COUNT)
}

fn read_address(typed: &str, size: usize) -> Result<Address, String> {
    match typed.parse::<Address>().map_err(|error| error.to_string())? {
        address if address.index() < size => Ok(address),
        _ => Err(format!("this board's memory ends at {}", size - 1)),
    }
}

fn read_byte(typed: &str) -> Result<u8, String> {
    let digits = typed.strip_prefix("0x").or(typed.strip_prefix("0X")).unwrap_or(typed);
    u8::from_str_radix(digits, 16).map_err(|_| format!("{typed:?} is not a byte: use 00 to FF"))
}

/// One entry for each format that can be written.
pub(crate) fn save_menu(ui: &mut Ui, requests: &mut Vec<Request>) {
    for &format in Format::ALL {
        if ui.button(format!("{} (.{})", capitalised(format.name()), format.extension())).clicked()
        {
            requests.push(Request::SaveRom(format));
        }
    }
}

/// The nearest programmed byte in one direction, going round.
fn next_programmed(socket: &Socket, size: usize, from: Address, way: i32) -> Option<Address> {
    let (count, filler) = (size as i32, socket.census().filler);
    let addresses = (1..=count).filter_map(|steps| {
        Address::new((from.value() as i32 + steps * way).rem_euclid(count) as u32)
    });
    addresses.into_iter().find(|&address| socket.image().byte(address) != filler)
}

fn paint_byte(
    canvas: &Canvas,
    cell: Rect,
    socket: &Socket,
    address: Address,
    live: bool,
    at_fault: bool,
) {
    let byte = socket.image().byte(address);
    if live {
        canvas.plate(cell, 4.0, canvas.tint(canvas.address, 0.2), canvas.address);
    }
    let (font, ink) = match (at_fault, byte == socket.census().filler) {
        (true, _) => (digits(13.5), canvas.card),
        (_, true) => (mono(13.0), canvas.faint),
        _ => (digits(13.5), canvas.byte),
    };
    if at_fault {
        canvas.painter.rect_filled(cell.shrink(2.0), 3.0, canvas.bad);
    }
    canvas.centred(cell.center(), format!("{byte:02X}"), font, ink);
    if socket.is_unsaved(address) {
        canvas.painter.circle(
            cell.right_top() + vec2(-2.0, 2.0),
            3.5,
            canvas.lamp,
            (1.0, canvas.card),
        );
    }
}
