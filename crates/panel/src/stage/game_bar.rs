//! Whose turn it is, the faults in force, and the choices that start a game.

use chip::Fault;
use egui::{RichText, ScrollArea, Ui};
use game::{Ending, Player};
use machine::{Hand, Machine, Status};

use crate::{
    look::{
        canvas::{capitalised, plural},
        controls::{Icon, IconButton, aside, from_right, is_narrow, segmented},
        theme::{Palette, strong},
    },
    model::session::Session,
};

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let palette = Palette::of(ui.ctx());
    let machine = session.now();
    let colour = match machine.status() {
        Status::Stalled => palette.bad,
        Status::Over(Ending::Won(Player::Machine)) => palette.lamp,
        Status::Over(Ending::Won(Player::Human)) => palette.good,
        _ => palette.text,
    };
    ui.label(RichText::new(headline(machine)).font(strong(19.0)).color(colour));
    if session.record().is_in_past() {
        aside(ui, "in the past");
    } else if !session.is_running() && machine.is_busy() {
        aside(ui, "paused");
    }
    // In a narrow window, the faults need the room that the choices' labels take.
    let has_labels = !is_narrow(ui) || machine.circuit().faults().is_empty();
    from_right(ui, |ui| {
        let new_game =
            ui.button("New game").on_hover_text("Clear the board and reset the circuit (N)");
        // The first click of a double one may have been on a button that has gone, such as a lesson's last.
        if new_game.clicked() && !new_game.double_clicked() {
            session.new_game(|_| {});
        }
        ui.add_space(6.0);
        let players = [(Player::Human, "Human"), (Player::Machine, "Machine")];
        let tip = "Who starts. This sets the FIRST switch (F)";
        if let Some(first) = segmented(ui, ("First", tip), session.now().first(), &players) {
            session.set_first(first);
        }
        if has_labels {
            aside(ui, "First");
        }
        ui.add_space(6.0);
        let boards = session.boards();
        let names: Vec<_> = boards.iter().map(|board| short_name(&board.to_string())).collect();
        let boards: Vec<_> = boards.into_iter().zip(names.iter().map(String::as_str)).collect();
        let tip = "Clocked and clockless are our reconstructions. Clockless is closer to the published description (B)";
        if let Some(board) = segmented(ui, ("Board", tip), session.board().base(), &boards) {
            session.set_board(board);
        }
        if has_labels {
            aside(ui, "Board");
        }
        ui.add_space(6.0);
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ScrollArea::horizontal().show(ui, |ui| show_faults(ui, session));
        });
    });
}

fn short_name(name: &str) -> String {
    match name.char_indices().nth(12) {
        Some((end, _)) => capitalised(format!("{}…", &name[..end])),
        None => capitalised(name),
    }
}

pub(crate) fn headline(machine: &Machine) -> &'static str {
    match machine.status() {
        _ if machine.is_pattern() => "A pattern of discs",
        Status::LampLit(_) if machine.hand() == Hand::Manual && !machine.is_busy() => {
            "Place the machine's O"
        }
        Status::HumanToMove | Status::Reaching(_) => "Your turn",
        Status::Over(Ending::Won(Player::Machine)) => "The machine wins",
        Status::Over(Ending::Won(Player::Human)) => "You win",
        Status::Over(Ending::Draw) => "A draw",
        Status::Stalled => "Stalled",
        _ => "Machine's turn",
    }
}

/// One button that clears every fault, if there are at least `least`. Returns the faults.
pub(crate) fn show_fault_count(ui: &mut Ui, session: &mut Session, least: usize) -> Vec<Fault> {
    let faults = session.now().circuit().faults();
    if faults.len() >= least {
        let text = plural(faults.len(), "fault");
        let button = IconButton::new(Icon::Close, &text, "Clear all faults")
            .coloured(Palette::of(ui.ctx()).bad);
        if ui.add(button).on_hover_text("Clear every fault").clicked() {
            session.clear_faults();
        }
    }
    faults
}

/// One button for each fault, which clears it.
fn show_faults(ui: &mut Ui, session: &mut Session) {
    let bad = Palette::of(ui.ctx()).bad;
    for fault in show_fault_count(ui, session, 2) {
        let text = fault.phrase();
        let name = format!("Clear fault: {text}");
        let tip =
            if fault.is_held() { "Let this net go" } else { "Mend this, and play the game again" };
        if ui
            .add(IconButton::new(Icon::Close, &text, &name).coloured(bad))
            .on_hover_text(tip)
            .clicked()
        {
            session.clear_fault(&fault);
        }
    }
}
