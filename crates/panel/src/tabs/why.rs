//! The reasoning behind a stored byte, which was done when the image was made.

use egui::{Label, Rect, RichText, Ui, Vec2, vec2};
use game::{Player, Position, Tile, Tiles, Value};
use machine::Status;
use rom::StoredTable;
use table::{Choice, Reason, Work};

use crate::{
    look::{
        canvas::Canvas,
        controls::{aside, caption, error, title, warning},
        discs::tile_rect,
        layout::{extend_page, is_stacked, region, room_after, scroll, space},
        screen::is_small,
        theme::{Palette, sans, strong},
    },
    model::{session::Session, socket::Socket},
    words::plural,
};

const DISCLAIMER: &str = "All this reasoning happened once, when the ROM was made. The machine does none of it: \
    it only reads the byte.";

pub(super) fn show(ui: &mut Ui, session: &Session, table: StoredTable<'_>) {
    let lookup = session.lookup();
    if lookup.is_some_and(|lookup| lookup.is_spun) || session.now().status() == Status::Spinning {
        title(ui, "The opening is no byte: the wheel picks it");
        ui.label("Any tile will do, as each leads to a draw with best play. The EPROM holds the replies for the games after all nine.");
        return;
    }
    let address = lookup.and_then(|lookup| lookup.address);
    let formed = lookup
        .and_then(|lookup| table.layout.address(lookup.discs))
        .filter(|_| !session.ports().has_buttons);
    let misread = formed.zip(address).filter(|(formed, seen)| formed != seen);
    // The byte was chosen for the discs that its address stands for, which a fault can make other discs.
    let discs = misread
        .map_or(lookup.map(|lookup| lookup.discs), |(_, seen)| table.layout.discs(seen as usize));
    let misread = misread
        .map(|(formed, seen)| format!("The discs form {formed}, but the EPROM sees {seen}."));
    let position = discs.and_then(|discs| discs.position());
    let (Some(address), Some(position), Some(choice)) =
        (address, position, position.and_then(Choice::at))
    else {
        ui.label(match (lookup, address, misread) {
            (None, ..) => "Play a tile. This tab then shows what each reply would lead to, and why the stored one was chosen.".to_owned(),
            (_, None, _) => "The address bus is unknown, so no byte is read.".to_owned(),
            (.., Some(misread)) => format!("{misread} No game asks the machine to move there, so no byte was chosen for it."),
            _ => "No game asks the machine to move with these discs, so no byte was chosen for them.".to_owned(),
        });
        aside(ui, DISCLAIMER);
        return;
    };
    let byte = table.image.byte(address as usize);
    let (stored, holds) = (table.layout.tile(byte), format!("Address {address} holds {byte:02X}."));
    let rect = ui.max_rect();
    let height = if is_small(ui) { 170.0 } else { rect.height().min(260.0) };
    let board = Rect::from_min_size(rect.min, vec2(300.0, height));
    let rest = room_after(ui, rect, board, is_stacked(rect), vec2(22.0, 8.0));
    extend_page(ui, board.bottom());
    paint_outcomes(ui, board, position, stored);

    scroll(&mut region(ui, "rule", rest), "rule", |ui| {
        ui.spacing_mut().item_spacing.y = 7.0;
        if let Some(misread) = misread {
            error(ui, misread);
        }
        show_sharing(ui, &table.sharing(position), address);
        if let Some(work) = &session.socket().work {
            show_own_reason(ui, (work, table.layout.wheel()), position, &holds, stored.is_none());
        } else {
            title(ui, format!("{holds} {}", judgement(position, choice, stored)));
            if session.socket().name == Socket::FITTED && stored != Some(choice.tile) {
                ui.label("This table was fitted to the wiring. It takes any of the best tiles, so that positions that share an address agree.");
            }
            for (number, (reason, text)) in (1..).zip(rule(position, choice)) {
                ui.label(step(ui, format!("{number}.  {text}"), reason == choice.reason));
            }
            ui.add_space(2.0);
        }
        warning(ui, DISCLAIMER);
    });
}

/// One of a list of rules, which stands out if it is the one that decided.
fn step(ui: &Ui, text: String, has_decided: bool) -> RichText {
    let (text, palette) = (RichText::new(text), Palette::of(ui.ctx()));
    if has_decided {
        text.font(strong(14.0)).color(palette.accent)
    } else {
        text.color(palette.faint)
    }
}

/// The other positions for which the same byte has to serve.
fn show_sharing(ui: &mut Ui, others: &[Position], address: u32) {
    if others.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for other in others.iter().take(8) {
            let (board, discs) = (space(ui, Vec2::splat(48.0)), other.address());
            Canvas::new(ui).small_board(board, discs, None);
            caption(ui, board, discs, format!("Shares the address: {}", table::discs(discs)));
        }
        let (these, form) = if others.len() == 1 {
            ("This other position", "forms")
        } else {
            ("These other positions", "form")
        };
        ui.label(format!(
            "{these} {form} address {address} too, on this board. One tile has to suit them all."
        ));
    });
}

/// How a table that somebody made came by this byte.
fn show_own_reason(
    ui: &mut Ui,
    (work, wheel): (&Work, Tiles),
    position: Position,
    holds: &str,
    is_blank: bool,
) {
    match work {
        Work::Hand(_) if is_blank => title(ui, format!("{holds} No reply has been chosen for it.")),
        Work::Hand(_) => title(ui, format!("{holds} That reply was chosen by hand.")),
        _ if is_blank
            && work.table(wheel).gaps(wheel).iter().all(|gap| gap.position != position) =>
        {
            title(ui, format!("{holds} No game with this table reaches it, so nothing was stored."))
        }
        Work::Rules(rules) => {
            let fired = rules.choose(position);
            let outcome = fired.map_or("No rule offers a free tile".to_owned(), |(index, tile)| {
                format!("Rule {}, “{}”, chose tile {tile}", index + 1, rules.0[index])
            });
            title(ui, format!("{holds} {outcome}:"));
            let tried = fired.map_or(rules.0.len(), |(index, _)| index + 1);
            ui.horizontal_wrapped(|ui| {
                for (number, rule) in (1..).zip(&rules.0[..tried]) {
                    let has_decided = fired.is_some() && number == tried;
                    let text = step(ui, format!("{number}. {rule}   "), has_decided);
                    ui.add(Label::new(text).extend());
                }
            });
            aside(
                ui,
                "The first rule that offers a free tile decides, and takes the lowest of its tiles.",
            );
        }
        Work::Learned(learner) => {
            title(ui, format!("{holds} That was the commonest bead in its matchbox."));
            let beads = learner.beads(position);
            let count = |tile: Tile| format!("{} for tile {tile}", beads[tile.index()]);
            let counts = position.free().iter().map(count).collect::<Vec<_>>().join(", ");
            ui.label(format!("Its beads: {counts}. Of equals, the lowest tile is taken."));
        }
    }
}

/// Compares the stored reply with the rule's.
fn judgement(position: Position, choice: Choice, stored: Option<Tile>) -> String {
    let value = |tile| position.value_of(Player::Machine, tile);
    let remark = match stored.filter(|&tile| position.free().contains(tile)) {
        Some(tile) if tile == choice.tile => return format!("The rule chose tile {tile}:"),
        Some(tile) if value(tile).cmp_result(value(choice.tile)).is_eq() => {
            format!("Tile {tile} gives the same result")
        }
        Some(tile) => format!("Tile {tile} is a mistake"),
        None => "That names no free tile".to_owned(),
    };
    format!("{remark}; our rule would choose tile {}:", choice.tile)
}

/// The four parts of the rule, each with what it did here.
fn rule(position: Position, choice: Choice) -> [(Reason, String); 4] {
    let names = |tiles: Tiles| {
        let numbers: Vec<_> = tiles.iter().map(|tile| tile.to_string()).collect();
        format!("tile{} {}", if tiles.len() == 1 { "" } else { "s" }, numbers.join(", "))
    };
    let best = outcome(position.value_of(Player::Machine, choice.tile)).to_lowercase();
    let parts = [
        (Reason::Opening, "The first O goes to the centre, or to tile 1 if X has the centre"),
        (Reason::BestValue, "Take the best result, and an earlier win before a later one"),
        (Reason::MostThreats, "Among equals, leave the most threats to complete a line"),
        (Reason::LowestTile, "Among equals, take the lowest tile"),
    ];
    let mut is_decided = false;
    parts.map(|(reason, text)| {
        let line = match reason {
            Reason::BestValue if !is_decided => format!("{text}: {} ({best}).", names(choice.best)),
            Reason::MostThreats if !is_decided => format!("{text}: {}.", names(choice.sharpest)),
            Reason::LowestTile if !is_decided => format!("{text}: tile {}.", choice.tile),
            _ => format!("{text}."),
        };
        is_decided |= reason == choice.reason;
        (reason, line)
    })
}

/// The count is of the winner's moves.
fn outcome(value: Value) -> String {
    match value {
        Value::Win(1) => "Wins now".to_owned(),
        Value::Win(discs) => format!("Wins in {}", discs.div_ceil(2)),
        Value::Draw => "Draws".to_owned(),
        Value::Loss(discs) => format!("Loses in {}", discs / 2),
    }
}

fn paint_outcomes(ui: &Ui, board: Rect, position: Position, stored: Option<Tile>) {
    let canvas = Canvas::new(ui);
    for tile in Tile::all() {
        let cell = tile_rect(board, tile, 4.0);
        if let Some(player) = position.at(tile) {
            canvas.painter.rect_filled(cell, 6.0, canvas.raised);
            canvas.mark(cell.center(), cell.height().min(70.0) * 0.28, player, canvas.ink(player));
        } else {
            let value = position.value_of(Player::Machine, tile);
            let ink = match value {
                Value::Win(_) => canvas.good,
                Value::Draw => canvas.text,
                Value::Loss(_) => canvas.bad,
            };
            let threats = position.with(Player::Machine, tile).threats(Player::Machine).len();
            let threats = match value {
                Value::Win(1) => "three in a line".to_owned(),
                _ => plural(threats, "threat"),
            };
            canvas.plate(cell, 6.0, canvas.tint(ink, 0.07), canvas.line);
            canvas.centred(cell.center() - vec2(0.0, 4.0), outcome(value), strong(14.0), ink);
            canvas.centred(cell.center() + vec2(0.0, 13.0), &threats, sans(11.5), canvas.faint);
            caption(ui, cell, tile, format!("O on tile {tile}: {}, {threats}", outcome(value).to_lowercase()))
                .on_hover_text("The result for the machine with best play on both sides, counted in the winner's moves");
        }
        canvas.centred(cell.min + Vec2::splat(10.0), tile, sans(11.0), canvas.faint);
        if stored == Some(tile) {
            canvas.ring(cell, 6.0, canvas.lamp);
        }
    }
}
