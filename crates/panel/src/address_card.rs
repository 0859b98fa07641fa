//! One address as a board, with what the image holds there.

use egui::{Rect, Ui, Vec2};
use game::Address;
use table::grade::Flaw;

use crate::{
    look::{
        canvas::Canvas,
        controls::{aside, caption, styled},
        layout::space,
        theme::{Palette, digits, mono, sans},
    },
    model::{
        message::{Message, Play},
        place::Page,
        session::Session,
    },
    outbox::Outbox,
};

/// An address in the chip and the discs that form it, as far as each is known. Returns the board's rectangle.
pub(crate) fn show(
    ui: &mut Ui,
    address: Option<u32>,
    discs: Option<Address>,
    session: &Session,
) -> Option<Rect> {
    let byte = address.map(|address| session.socket().image.byte(address as usize));
    let is_programmed = byte.is_some_and(|byte| byte != session.filler());
    // In a one-hot image padded with zeros, the filler is also a move.
    let is_asked =
        discs.and_then(Address::position).is_some_and(|position| position.starter().is_some());
    let reply = session
        .table()
        .zip(byte)
        .and_then(|(table, byte)| table.layout.tile(byte))
        .filter(|_| is_programmed || is_asked);
    ui.horizontal_top(|ui| {
        let board = discs.map(|discs| {
            let board = space(ui, Vec2::splat(126.0));
            Canvas::new(ui).small_board(board, discs, reply);
            let place =
                address.map_or("No address".to_owned(), |address| format!("Address {address}"));
            caption(ui, board, "board", format!("{place} as a board: {}", names(discs)));
            ui.add_space(4.0);
            board
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let Some((address, byte)) = address.zip(byte) else {
                aside(ui, "No address is known for these discs.");
                return;
            };
            let unnamed = if is_programmed { "names no tile" } else { "nothing stored" };
            let tile = reply.map_or(unnamed.to_owned(), |tile| format!("tile {tile}"));
            show_values(ui, address, byte, tile);
            aside(ui, discs.map_or("No discs are known to form this address.".to_owned(), meaning));
            if let Some((_, flaw)) = session.report().image.faults().find(|&(at, _)| at == address)
            {
                let text = match flaw {
                    Flaw::Loss => "This byte loses.",
                    Flaw::Stall => "This byte stalls the machine.",
                    Flaw::MissedWin => "This byte misses a win.",
                };
                styled(ui, text, sans(13.0), Palette::of(ui.ctx()).bad);
            }
        });
        board
    })
    .inner
}

fn show_values(ui: &mut Ui, address: u32, byte: u8, meaning: String) {
    let palette = Palette::of(ui.ctx());
    ui.horizontal(|ui| {
        styled(ui, address, digits(22.0), palette.address);
        styled(ui, format!("0x{address:05X}"), mono(12.0), palette.faint);
    });
    ui.horizontal(|ui| {
        let byte_label = styled(ui, format!("{byte:02X}"), digits(22.0), palette.byte);
        byte_label.on_hover_text(format!("{:04b} {:04b}", byte >> 4, byte & 15));
        aside(ui, meaning);
    });
}

/// A button that sets the discs out, on a board that has discs.
pub(crate) fn show_put_button(ui: &mut Ui, discs: Option<Address>, session: &Session) {
    let Some(discs) = discs.filter(|_| !session.ports().has_buttons) else { return };
    let button = ui.button("Put on the board");
    if button.on_hover_text("Ends the game, and looks these discs up").clicked() {
        ui.send(Message::ShowPage(Page::Machine));
        ui.send(Play::SetPattern(discs));
    }
}

fn meaning(address: Address) -> String {
    match address.position() {
        None => "Impossible: a tile is claimed twice.".to_owned(),
        Some(position) => match (position.starter(), position.ending()) {
            (Some(first), _) => format!("The machine's turn, if the {first} started."),
            (None, Some(_)) => "A board on which the game is over.".to_owned(),
            (None, None) => "A board, but never the machine's turn.".to_owned(),
        },
    }
}

fn names(discs: Address) -> String {
    if discs.value() == 0 { "empty".to_owned() } else { table::discs(discs).replace(',', " ") }
}
