//! The machine's turns so far, as a row of cards.

use egui::{Rect, Ui, Vec2, pos2, vec2};
use machine::Lookup;

use crate::{
    look::{
        canvas::Canvas,
        controls::{card_button, styled},
        layout::{cells, region},
        screen::{control_height, is_narrow, is_small},
        theme::{Palette, digits, sans, strong},
    },
    model::{message::Transport, session::Session},
    outbox::Sends,
    story,
};

/// The most turns that the machine can have.
const SLOTS: usize = 5;
const GAP: f32 = 10.0;
const PROVENANCE: &str = "After Dr Hugo Holden's machine (Silicon Chip, 2023). The lookup and its examples are \
    published; the built-in circuits and images are our reconstruction.";

pub(super) fn show(ui: &mut Ui, session: &Session, offers_story: bool) {
    let (made, all) = (session.now().lookups().len(), session.lookups().to_vec());
    let rect = ui.max_rect();
    // A lesson can leave room for the cards alone.
    let has_note = rect.height() > 80.0;
    let note = match has_note {
        false => 0.0,
        true if is_narrow(ui) => 42.0,
        true => 24.0,
    };
    let across = (((rect.width() + GAP) / (140.0 + GAP)) as usize).clamp(1, SLOTS);
    let height = if is_small(ui) { 64.0 } else { (rect.height() - note).min(rect.width() / 7.0) };
    let (pitch, gap) = (vec2((rect.width() + GAP) / across as f32, height + GAP), Vec2::splat(GAP));
    let corners = cells(ui, all.len().max(1), pitch, gap);
    let middle = pos2(rect.center().x, rect.top() + height / 2.0);
    if all.is_empty() && offers_story {
        let line = Rect::from_center_size(middle, vec2(rect.width(), control_height(ui)));
        region(ui, "story", line).vertical_centered(story::show_button);
    } else if all.is_empty() {
        let canvas = Canvas::new(ui);
        canvas.centred(middle, "Each lookup is kept here", sans(13.0), canvas.faint);
    }
    if has_note {
        ui.vertical_centered(|ui| styled(ui, PROVENANCE, sans(12.0), Palette::of(ui.ctx()).faint));
    }
    for (index, (lookup, corner)) in all.iter().zip(corners).enumerate() {
        // Lookups after the moment on view are faded.
        ui.set_opacity(if index < made { 1.0 } else { 0.45 });
        let (card, texts) = (Rect::from_min_size(corner, pitch - gap), texts(lookup));
        let button =
            card_button(ui, card, index, format!("Lookup {}: {}", index + 1, texts.join(" → ")));
        button.on_hover_text("Go back to this lookup").sends(Transport::SeekLookup(*lookup));
        paint(&Canvas::new(ui), card.shrink((card.height() * 0.09).min(10.0)), lookup, texts);
    }
}

/// The human's move, the address, the byte and the reply.
fn texts(lookup: &Lookup) -> [String; 4] {
    let [address, byte] = match lookup.is_spun {
        true => ["wheel", "stops"].map(str::to_owned),
        false => [
            lookup.address.map_or("?".to_owned(), |address| address.to_string()),
            lookup.byte.map_or("??".to_owned(), |byte| format!("{byte:02X}")),
        ],
    };
    [
        lookup.after.map_or("start".to_owned(), |tile| format!("X{tile}")),
        address,
        byte,
        lookup.lamp.tile().map_or("none".to_owned(), |tile| format!("O{tile}")),
    ]
}

fn paint(canvas: &Canvas, rect: Rect, lookup: &Lookup, texts: [String; 4]) {
    let side = rect.height().min(rect.width() * 0.5).min(rect.width() - 78.0).floor();
    let board =
        Rect::from_min_size(pos2(rect.left(), rect.center().y - side / 2.0), Vec2::splat(side));
    canvas.small_board(board, lookup.discs, lookup.lamp.tile());
    // The board shows both moves, so a short card does without their lines.
    let shown = if rect.height() < 70.0 { 1..3 } else { 0..4 };
    let pitch = (rect.height() / shown.len() as f32).min(26.0);
    let size = (pitch * 0.72).min((rect.width() - side - 30.0) / 3.7).round();
    let looks = [
        (strong(size), canvas.text),
        (digits(size), canvas.address),
        (digits(size), canvas.byte),
        (strong(size), canvas.lamp),
    ];
    for (line, (text, (font, ink))) in
        texts.into_iter().zip(looks).enumerate().filter(|(line, _)| shown.contains(line))
    {
        let at = pos2(board.right() + 29.0, rect.center().y + pitch * (line as f32 - 1.5));
        if line > 0 {
            canvas.arrow(at.x - 18.0, at - vec2(6.0, 0.0), 1.0, canvas.faint);
        }
        canvas.left(at, text, font, ink);
    }
}
