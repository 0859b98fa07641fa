//! One address as a board, with what the image holds there.

use egui::{Rect, RichText, Sense, Ui, Vec2};
use game::{Address, Player};
use rom::report::ImageReport;
use table::grade::Flaw;

use super::{
    canvas::Canvas,
    controls::{aside, caption},
    theme::{Palette, digits, mono},
};
use crate::model::socket::Socket;

/// Returns the board's rectangle.
pub(crate) fn show(ui: &mut Ui, address: Address, socket: &Socket, flaw: Option<Flaw>) -> Rect {
    let (palette, byte) = (Palette::of(ui.ctx()), socket.image().byte(address.index()));
    let programmed = byte != socket.census().filler;
    // In a one-hot image padded with zeros, the filler is also a move.
    let asked = address.position().is_some_and(|position| position.starter().is_some());
    let reply = socket.encoding().decode(byte).filter(|_| programmed || asked);
    ui.horizontal_top(|ui| {
        let (board, _) = ui.allocate_exact_size(Vec2::splat(126.0), Sense::hover());
        Canvas::new(ui).small_board(board, address, reply);
        caption(ui, board, "board", format!("Address {address} as a board: {}", discs(address)));
        ui.add_space(4.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            show_address(ui, address);
            ui.horizontal(|ui| {
                ui.label(
                    RichText::new(format!("{byte:02X}")).font(digits(22.0)).color(palette.byte),
                );
                aside(
                    ui,
                    reply.map_or(
                        if programmed { "names no tile" } else { "nothing stored" }.to_owned(),
                        |tile| format!("tile {tile}"),
                    ),
                );
            });
            aside(ui, meaning(address));
            if let Some(flaw) = flaw {
                let text = match flaw {
                    Flaw::Loss => "This byte loses.",
                    Flaw::Stall => "This byte stalls the machine.",
                    _ => "This byte misses a win.",
                };
                ui.label(RichText::new(text).size(13.0).color(palette.bad));
            }
        });
        board
    })
    .inner
}

/// An address and its byte, for a board on which they are no position and no tile.
pub(crate) fn show_bare(ui: &mut Ui, address: Address, socket: &Socket) {
    let byte = socket.image().byte(address.index());
    show_address(ui, address);
    ui.horizontal(|ui| {
        let colour = Palette::of(ui.ctx()).byte;
        ui.label(RichText::new(format!("{byte:02X}")).font(digits(22.0)).color(colour));
        ui.label(RichText::new(format!("{:04b} {:04b}", byte >> 4, byte & 15)).font(mono(13.0)));
    });
    aside(ui, "This board does not have our address map, so no position is drawn.");
}

fn show_address(ui: &mut Ui, address: Address) {
    let (palette, hex) = (Palette::of(ui.ctx()), format!("0x{:05X}", address.value()));
    ui.horizontal(|ui| {
        ui.label(RichText::new(address.to_string()).font(digits(22.0)).color(palette.address));
        ui.label(RichText::new(hex).font(mono(12.0)).color(palette.faint));
    });
}

/// The gravest flaw of the byte at an address.
pub(crate) fn flaw_at(report: &ImageReport, address: Address) -> Option<Flaw> {
    faults(report).find(|fault| fault.0 == address).map(|fault| fault.1)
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

fn discs(address: Address) -> String {
    let named = Player::BOTH
        .into_iter()
        .flat_map(|p| address.discs(p).iter().map(move |tile| format!("{}{tile}", p.disc())));
    let names: Vec<_> = named.collect();
    if names.is_empty() { "empty".to_owned() } else { names.join(" ") }
}

/// The bytes that are to blame, by their addresses in their bank.
pub(crate) fn faults(report: &ImageReport) -> impl Iterator<Item = (Address, Flaw)> {
    report.faults().filter_map(|(at, flaw)| Some((Address::new(at % Address::COUNT as u32)?, flaw)))
}
