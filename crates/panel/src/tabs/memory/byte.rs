//! The selected byte: what it means, and the controls that change it.

use egui::Ui;
use game::Tile;
use machine::Breakpoint;

use super::{Memory, read_byte};
use crate::{
    address_card,
    look::{
        canvas::Canvas,
        controls::{aside, hotspot, is_active},
        discs::tile_rect,
        entry::Edit,
        screen::worded,
        theme::Palette,
    },
    model::{message::Transport, session::Session},
    outbox::Sends,
};

impl Memory {
    pub(super) fn show_byte(&mut self, ui: &mut Ui, session: &Session) {
        let (address, palette) = (self.selected, Palette::of(ui.ctx()));
        let discs = session.discs_at(address);
        let board = address_card::show(ui, Some(address), discs, session);
        let mut byte = None;
        for tile in Tile::all() {
            let Some(cell) = board.map(|board| tile_rect(board, tile, 3.0)) else { break };
            let response = hotspot(ui, cell, tile, format!("Store tile {tile}"));
            if is_active(&response) {
                Canvas::new(ui).ring(cell, 5.0, palette.accent);
            }
            if response.on_hover_text(format!("Store tile {tile} at this address")).clicked() {
                byte = session.table().and_then(|table| table.layout.byte(tile));
            }
        }
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            let prompt = if board.is_some() { "Click a tile, or type" } else { "New byte" };
            aside(ui, worded(ui, prompt));
            let (_, edit) = self.new_byte.show(ui, ("New byte", "hex"), "", 46.0);
            let store = ui.button("Store").on_hover_text("One or two hex digits (Enter)");
            if store.clicked() || edit == Some(Edit::Entered) {
                byte = self.new_byte.take(read_byte);
            }
        });
        self.store(ui, byte, session);
        ui.horizontal(|ui| {
            address_card::show_put_button(ui, discs, session);
            let point = Breakpoint::Address(address);
            let mut is_set = session.playback.breakpoints.contains(&point);
            ui.checkbox(&mut is_set, "Break here").sends(Transport::ToggleBreakpoint(point));
        });
    }
}
