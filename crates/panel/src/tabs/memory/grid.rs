//! The rows of bytes.

use std::collections::HashSet;

use egui::{Event, Key, Rect, Role, ScrollArea, Sense, Ui, pos2, vec2};

use super::{Memory, read_byte};
use crate::{
    look::{
        canvas::Canvas,
        controls::{arrows, named},
        entry,
        layout::{band, region},
        screen::is_narrow,
        theme::{digits, mono},
    },
    model::session::Session,
};

pub(super) const ROW: f32 = 22.0;
/// The width of the row's address, in decimal and in hex.
pub(super) const MARGIN: f32 = 122.0;

impl Memory {
    pub(super) fn show_grid(&mut self, ui: &mut Ui, session: &Session) {
        let faults: HashSet<_> =
            session.report().image.faults().map(|(address, _)| address).collect();
        let (socket, size) = (session.socket(), session.board().capacity());
        let (head, body) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + ROW);
        let (narrow, columns) = (is_narrow(ui), if head.width() < 380.0 { 8 } else { 16 });
        let margin = if narrow { 58.0 } else { MARGIN };
        let pitch = (head.width() - margin - 14.0) / columns as f32;
        let cell = |top: f32, column: usize| {
            let left = head.left() + margin + pitch * column as f32;
            Rect::from_min_size(pos2(left, top), vec2(pitch, ROW))
        };
        let canvas = Canvas::new(ui);
        for column in 0..columns {
            let at = cell(head.top(), column).center();
            canvas.centred(at, format!("+{column}"), mono(11.0), canvas.faint);
        }

        let ui = &mut region(ui, "rows", body);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        let selected_row = self.selected as usize / columns;
        if std::mem::take(&mut self.reveal) && !self.in_view.contains(&selected_row) {
            let above = (body.height() / ROW / 2.0).floor();
            area = area.vertical_scroll_offset((selected_row as f32 - above).max(0.0) * ROW);
        }
        let mut byte = None;
        let output = area.show_rows(ui, ROW, size / columns, |ui, rows| {
            let (rect, canvas) = (band(ui, ROW * rows.len() as f32), Canvas::new(ui));
            let response =
                ui.interact(rect.intersect(body), egui::Id::unique("memory grid"), Sense::click());
            let held = socket.image.byte(self.selected as usize);
            let name = format!("Memory: address {} holds {held:02X}", self.selected);
            let response = named(response, Role::Grid, name);
            let click = response.interact_pointer_pos().filter(|_| response.clicked());
            for (line, row) in rows.enumerate() {
                let (top, base) = (rect.top() + ROW * line as f32, row * columns);
                let at = |x: f32| pos2(head.left() + x, top + ROW / 2.0);
                canvas.right(at(50.0), base, mono(13.0), canvas.address);
                if !narrow {
                    canvas.left(at(60.0), format!("0x{base:05X}"), mono(11.5), canvas.faint);
                }
                for (column, address) in (0..columns).zip(base as u32..) {
                    if click.is_some_and(|at| cell(top, column).contains(at)) {
                        self.select(address);
                        response.request_focus();
                    }
                    let cell = cell(top, column).shrink(1.0);
                    paint_byte(&canvas, cell, session, address, faults.contains(&address));
                    if address == self.selected {
                        let ink = if response.has_focus() { canvas.text } else { canvas.accent };
                        canvas.ring(cell, 4.0, ink);
                    }
                }
            }
            entry::claim_typing(&response);
            if response.has_focus() {
                byte = self.type_on_grid(ui);
            }
            let (across, down) = arrows(ui, &response);
            let moved = self.selected.checked_add_signed(across + down * columns as i32);
            if let Some(address) =
                moved.filter(|&moved| moved != self.selected && (moved as usize) < size)
            {
                self.select(address);
            }
        });
        let top = output.state.clamped_offset().y / ROW;
        self.in_view = top.ceil() as usize..(top + body.height() / ROW) as usize;
        if self.reveal {
            ui.ctx().request_repaint();
        }
        self.store(ui, byte, session);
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
}

fn paint_byte(canvas: &Canvas, cell: Rect, session: &Session, address: u32, at_fault: bool) {
    let byte = session.socket().image.byte(address as usize);
    if session.live_address() == Some(address) {
        canvas.plate(cell, 4.0, canvas.tint(canvas.address, 0.2), canvas.address);
    }
    let (font, ink) = match (at_fault, byte == session.filler()) {
        (true, _) => (digits(13.5), canvas.card),
        (_, true) => (mono(13.0), canvas.faint),
        _ => (digits(13.5), canvas.byte),
    };
    if at_fault {
        canvas.painter.rect_filled(cell.shrink(2.0), 3.0, canvas.bad);
    }
    canvas.centred(cell.center(), format!("{byte:02X}"), font, ink);
    if session.socket().is_edited(address) {
        let corner = cell.right_top() + vec2(-2.0, 2.0);
        canvas.painter.circle(corner, 3.5, canvas.lamp, (1.0, canvas.card));
    }
}
