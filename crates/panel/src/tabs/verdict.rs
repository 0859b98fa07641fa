//! The result of playing every game against the image, with each finding ready to replay.

use chip::Netlist;
use egui::{Grid, ScrollArea, Ui, vec2};
use game::Player;
use machine::{rewired_board, verify::Report};
use rom::{
    Encoding,
    report::{Hint, Remedy},
};

use super::finding::Row;
use crate::{
    look::{
        controls::{aside, segmented, styled, title, warning},
        layout::{extend_page, from_right, region, room_after, scroll},
        screen::worded,
        theme::{Palette, mono, sans, strong},
    },
    model::{
        message::{Hardware, Message},
        session::Session,
    },
    outbox::{Outbox, Sends, save_text},
    words::{capitalised, plural, sentence},
};

pub(super) fn show(ui: &mut Ui, session: &Session) {
    let all = ui.max_rect();
    let is_below = all.width() < 700.0;
    let left =
        if is_below { all } else { all.with_max_x(all.left() + (all.width() * 0.46).max(434.0)) };
    let report = session.report();
    let bottom = scroll(&mut region(ui, "summary", left), "summary", |ui| {
        show_summary(ui, session, report);
        show_banks(ui, session);
    });

    let right = room_after(ui, all, left.with_max_y(bottom), is_below, vec2(20.0, 10.0));
    let ui = &mut region(ui, "findings", right);
    show_findings(ui, report, session.circuit().netlist());
    extend_page(ui, ui.min_rect().bottom());
}

fn show_findings(ui: &mut Ui, report: &Report, netlist: &Netlist) {
    let rows = Row::all(report);
    if rows.is_empty() {
        title(ui, "No findings");
        aside(
            ui,
            "Every possible game was played through the emulated circuit. The machine never lost, never \
            stalled and never let a forced win go.",
        );
        ui.add_space(4.0);
        ui.button("Test a dump of your own…")
            .on_hover_text(worded(ui, "Or drop a file on this window (Ctrl+O)"))
            .sends(Message::Pick);
        return;
    }
    let has_game = rows.iter().any(|row| row.replay().is_some());
    let advice = if has_game { " Click one to replay it." } else { "" };
    let risks = report.defects.risks.len();
    let counts = [(rows.len() - risks, "finding"), (risks, "risk")]
        .into_iter()
        .filter(|&(count, _)| count > 0);
    let counts = strings::list(counts.map(|(count, word)| plural(count, word)));
    title(ui, worded(ui, format!("{counts}.{advice}")));
    let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    list.show(ui, |ui| {
        for (index, row) in rows.iter().enumerate() {
            row.show(ui, index, netlist);
        }
    });
}

/// The verdict in one word, and in its colour.
pub(crate) fn show_word(ui: &mut Ui, report: &Report, size: f32) {
    let ink = Palette::of(ui.ctx()).verdict(report.verdict());
    styled(ui, capitalised(report.verdict()), strong(size), ink);
}

pub(crate) fn show_misfit(ui: &mut Ui, session: &Session, reason: &str) {
    let board = session.board().full_name();
    warning(ui, format!("This table cannot be laid out for {board}: {reason}."));
}

fn show_summary(ui: &mut Ui, session: &Session, report: &Report) {
    let (socket, rig) = (session.socket(), session.board());
    ui.horizontal_wrapped(|ui| {
        show_word(ui, report, 18.0);
        ui.label(sentence(report.summary()));
        if let Some(dump) = &socket.dump {
            aside(ui, format!("Read as {}.", dump.format().name()));
        }
    });
    if socket.edits > 0 {
        warning(ui, format!("You have edited {} of this image.", plural(socket.edits, "byte")));
    }
    for diagnosis in &report.image.diagnosis {
        let when = if socket.edits > 0 { "Before your edits: " } else { "" };
        warning(ui, format!("{when}{diagnosis}"));
    }
    offer_board(ui, session, report);

    if rig.layout(Encoding::Tile).is_err() {
        aside(ui, "This board is graded by its lamps alone.");
    }
    match &socket.misfit {
        Some(reason) => show_misfit(ui, session, reason),
        None => report.image.hints.iter().for_each(|hint| _ = aside(ui, hint_text(hint))),
    }
    ui.scope(|ui| show_counts(ui, report));
    ui.horizontal_wrapped(|ui| show_switches(ui, session));
    if report.image.encoding == Encoding::OneHot {
        aside(
            ui,
            "It was played through a one-hot adapter. Choose “Tile” to test a board that has none.",
        );
    }
    let fit = &socket.fit;
    for note in fit.notes.iter().map(sentence).chain(fit.warnings.iter().map(sentence)) {
        aside(ui, note);
    }
    if !rig.board().about().is_empty() {
        aside(ui, format!("About this board: {}", rig.board().about()));
    }
}

fn show_counts(ui: &mut Ui, report: &Report) {
    let palette = Palette::of(ui.ctx());
    let (gap, side, first, last) = if ui.available_width() < 420.0 {
        (7.0, "", "bytes", "missed")
    } else {
        (14.0, " first", "addresses", "missed wins")
    };
    ui.spacing_mut().interact_size.y = 18.0;
    Grid::new("counts").spacing([gap, 2.0]).min_col_width(0.0).show(ui, |ui| {
        for heading in ["", first, "wins", "draws", "losses", "stalls", last] {
            styled(ui, heading, sans(12.0), palette.faint);
        }
        ui.end_row();
        for (player, it) in report.image.sides() {
            aside(ui, capitalised(player) + side);
            let counts = [it.addresses, it.wins, it.draws, it.losses, it.stalls, it.missed_wins];
            for (column, count) in counts.into_iter().enumerate() {
                let ink = if column >= 3 && count > 0 { palette.bad } else { palette.text };
                from_right(ui, |ui| _ = styled(ui, count, mono(13.0), ink));
            }
            ui.end_row();
        }
    });
}

fn show_switches(ui: &mut Ui, session: &Session) {
    let sides = [
        (None, "Both"),
        (Some(Player::Human), "Human first"),
        (Some(Player::Machine), "Machine first"),
    ];
    let tip = "Which games to test. Some images have a table for only one side";
    if session.ports().has_first()
        && let Some(tested) = segmented(ui, ("Test", tip), session.tested, sides)
    {
        ui.send(Hardware::Test(tested));
    }
    let encodings = [(Encoding::Tile, "Tile"), (Encoding::OneHot, "One-hot")];
    let tip = "How a byte names a tile. One-hot puts an adapter between the chip and the board";
    let (socket, layout) = (session.socket(), session.board().layout(Encoding::Tile));
    let has_use = layout.is_ok_and(|layout| layout.reads(Encoding::Tile));
    if socket.dump.is_some()
        && socket.work.is_none()
        && (has_use || socket.fit.encoding == Encoding::OneHot)
        && let Some(encoding) = segmented(ui, ("Encoding", tip), socket.fit.encoding, encodings)
    {
        ui.send(Hardware::SetEncoding(encoding));
    }
}

/// Offers the board on which a rewired dump is right.
fn offer_board(ui: &mut Ui, session: &Session, report: &Report) {
    let Some(file) = rewired_board(session.board(), &report.image.diagnosis) else { return };
    ui.horizontal(|ui| {
        ui.button("Play it on such a board")
            .sends(Hardware::UseBoard("rewired".to_owned(), file.clone()));
        ui.button("Save that board's file…").sends(save_text("rewired.toml", file));
    });
}

fn show_banks(ui: &mut Ui, session: &Session) {
    let fitting = (session.board().capacity() / game::Address::COUNT).max(1);
    let Some(dump) = session.socket().dump.as_ref().filter(|dump| dump.work().is_none()) else {
        return;
    };
    if dump.banks() < fitting && !session.socket().fit.warnings.is_empty() {
        ui.button("Repeat the file to fill the chip").sends(Hardware::SetBank(dump.bank()));
    }
    if dump.banks() <= fitting {
        return;
    }
    let banks = (0..dump.banks()).map(|bank| (bank, format!("Bank {bank}")));
    let tip = "Which 256 KiB of the file goes in the socket";
    if let Some(bank) = segmented(ui, ("Use", tip), dump.bank(), banks) {
        ui.send(Hardware::SetBank(bank));
    }
}

/// Adds which of the buttons here follows the hint.
fn hint_text(hint: &Hint) -> String {
    match hint.remedy {
        None => hint.to_string(),
        Some(Remedy::First(first)) => {
            format!("{hint} Choose “{} first” below.", capitalised(first))
        }
        Some(Remedy::Encoding(other)) => format!("{hint} Choose “{}” below.", capitalised(other)),
        Some(Remedy::Bank(bank)) => format!("{hint} Choose “Bank {bank}” below."),
        Some(Remedy::Wheel) => format!("{hint} Choose the Static board."),
        Some(Remedy::Rebuild) => format!(
            "{hint} For one that suits it, choose a built-in image at the top, and save that."
        ),
    }
}
