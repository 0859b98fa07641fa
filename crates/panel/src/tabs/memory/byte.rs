//! The selected byte: what it means, and the controls that change it.

use egui::Ui;
use game::Tile;
use machine::Breakpoint;

use super::{Memory, read_byte};
use crate::{
    look::{
        address_card,
        canvas::Canvas,
        controls::{aside, hotspot},
        discs::tile_rect,
        entry::Edit,
        screen::worded,
        theme::Palette,
    },
    model::session::Session,
    request::Request,
    tabs::breakpoints,
};

impl Memory {
    pub(super) fn show_byte(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        requests: &mut Vec<Request>,
    ) {
        let (address, palette) = (self.selected, Palette::of(ui.ctx()));
        match session.board().bank() {
            Some(0) => {}
            Some(_) => {
                let place = session.board().first_address() + address.value();
                aside(ui, format!("A18 is tied high, so in the chip this is address {place}."));
            }
            None => {
                aside(ui, "This is the lower half of the 512 KiB memory. Both halves are played.");
            }
        }
        let flaw = address_card::flaw_at(&session.report().image, address);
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
        let then = session.now().image().byte(session.socket().in_chip(address));
        if then != session.socket().image().byte(address.index()) {
            aside(
                ui,
                format!("At the moment on view it held {then:02X}. It has been edited since."),
            );
        }
    }
}
