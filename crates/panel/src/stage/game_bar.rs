//! Whose turn it is, the faults in force, and the choices that start a game.

use board::Fault;
use egui::{Align, Layout, Popup, Rect, Ui};
use game::{Ending, Player};
use machine::{Hand, Machine, Status};

use crate::{
    look::{
        canvas::Canvas,
        controls::{Icon, IconButton, aside, primary, segmented, styled},
        layout::{from_right, row},
        screen::{is_narrow, is_small, is_touch},
        theme::{Palette, sans, strong},
    },
    model::{
        Model,
        message::{Hardware, Message, Play},
        place::Page,
        session::Session,
        settings::View,
    },
    net_menu::with_plain_names,
    outbox::{Outbox, Sends},
    words::{abridged, capitalised, plural},
};

pub(super) fn height(ui: &Ui) -> f32 {
    if is_touch(ui) { 52.0 } else { 46.0 }
}

/// Draws the bar at the top of `rect`, and returns the rest.
pub(super) fn show_above(ui: &mut Ui, rect: Rect, model: &Model) -> Rect {
    let (bar, rest) = rect.split_top_bottom_at_y(rect.top() + height(ui));
    show(&mut row(ui, "game bar", bar), model);
    rest
}

/// On a small screen the switches and the faults are left to the view, which has room below the board.
fn show(ui: &mut Ui, model: &Model) {
    let (palette, session) = (Palette::of(ui.ctx()), &model.workspace().session);
    let view = (model.workspace().place.page == Page::Machine).then(|| model.view());
    let machine = session.now();
    let colour = match machine.status() {
        Status::Stalled => palette.bad,
        Status::Over(Ending::Won(Player::Machine)) => palette.lamp,
        Status::Over(Ending::Won(Player::Human)) => palette.good,
        _ => palette.text,
    };
    let size = if ui.available_width() < 400.0 { 16.0 } else { 19.0 };
    let is_spinning = machine.status() == Status::Spinning;
    if !(is_spinning && is_narrow(ui)) {
        styled(ui, headline(machine), strong(size), colour);
    }
    if is_spinning {
        let stop = ui.add(primary(ui, "Stop the wheel"));
        stop.on_hover_text("Lets go of SPIN. A click on the board does too").sends(Play::StopWheel);
    }
    let has_room = ui.available_width() > 280.0;
    if session.record().is_in_past() && has_room {
        aside(ui, "in the past");
    } else if !session.is_running() && machine.is_busy() && has_room {
        aside(ui, "paused");
    }
    from_right(ui, |ui| {
        // A lesson chooses its own view.
        show_view_switch(ui, view.filter(|_| model.shows_own()));
        let new_game =
            ui.button("New game").on_hover_text("Clear the board and reset the circuit (N)");
        // The first click of a double one may have been on a button that has gone, such as a lesson's last.
        new_game.sends_once(Play::NewGame);
        if is_small(ui) {
            return;
        }
        // In a narrow window, the faults need the room that the switches' labels take.
        let least = if session.now().faults().is_empty() { 420.0 } else { 720.0 };
        let has_labels = ui.available_width() > least;
        let switches = [(show_first as fn(&mut Ui, &Session), "First"), (show_board, "Board")];
        for (switch, label) in &switches[..if view == Some(View::Simple) { 1 } else { 2 }] {
            switch(ui, session);
            if has_labels {
                aside(ui, *label);
                ui.add_space(6.0);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            show_faults(ui, session, ui.available_width());
        });
    });
}

fn show_view_switch(ui: &mut Ui, view: Option<View>) {
    let (other, short, name, tip) = match view {
        Some(View::Simple) => {
            (View::Bench, "Bench", "Full bench", "The circuit, its cycles and the debugger")
        }
        Some(View::Bench) => {
            (View::Simple, "Simple", "Simple view", "Only the board, the address and the reply")
        }
        None => return,
    };
    let button = ui.button(if is_narrow(ui) { short } else { name }).accessible_name(name);
    button.on_hover_text(tip).sends(Message::SetView(other));
}

pub(super) fn show_first(ui: &mut Ui, session: &Session) {
    let names = if is_small(ui) { ["Human first", "Machine first"] } else { ["Human", "Machine"] };
    let players = Player::BOTH.into_iter().zip(names);
    let tip = "Who starts. This sets the FIRST switch (F)";
    if let Some(first) = segmented(ui, ("First", tip), session.now().first(), players) {
        ui.send(Play::SetFirst(first));
    }
}

pub(super) fn show_board(ui: &mut Ui, session: &Session) {
    let boards = session.boards().into_iter().map(|(rig, _)| abridged(&capitalised(rig), 12));
    let tip = "The built-in boards are our reconstructions. Static follows all that its author has published (B)";
    if let Some(board) = segmented(ui, ("Board", tip), session.board_index(), boards.enumerate()) {
        ui.send(Hardware::SetBoard(board));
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
        Status::Spinning => "The wheel spins",
        _ => "Machine's turn",
    }
}

/// A button that clears the one fault or, if there are several or its name needs more `room`, a menu of them.
pub(crate) fn show_faults(ui: &mut Ui, session: &Session, room: f32) {
    let (faults, bad) = (session.now().faults(), Palette::of(ui.ctx()).bad);
    let phrase = |fault: &Fault| with_plain_names(session.circuit().netlist(), fault.phrase());
    let show_fault = |ui: &mut Ui, fault: &Fault| {
        let text = phrase(fault);
        let tip =
            if fault.is_held() { "Let this net go" } else { "Mend this, and play the game again" };
        ui.add(IconButton::new(Icon::Close, &text, &format!("Clear fault: {text}")).coloured(bad))
            .on_hover_text(tip)
            .sends_once(Hardware::ClearFault(fault.clone()));
    };
    match &faults[..] {
        [] => {}
        [only] if Canvas::new(ui).width(&phrase(only), &sans(14.0)) + 40.0 < room => {
            show_fault(ui, only)
        }
        _ => {
            let count = plural(faults.len(), "fault");
            let button = ui.add(IconButton::new(Icon::Open, &count, &count).coloured(bad));
            Popup::menu(&button).show(|ui| {
                faults.iter().for_each(|fault| show_fault(ui, fault));
                if faults.len() > 1 {
                    ui.button("Clear all faults").sends(Hardware::ClearFaults);
                }
            });
        }
    }
}
