//! Making a table of one's own: by hand, by rules, or by letting matchboxes learn.

mod curve;
mod hand;
mod judge;
mod learning;
mod matchbox;
mod rules;

use egui::{Popup, Rect, RichText, Ui, Vec2};
use game::Player;

use crate::{
    look::{
        board::{Board, cell},
        canvas::Canvas,
        controls::{Icon, IconButton, announce, button_if, primary, segmented, styled},
        layout::{from_right, in_card, is_stacked, region, room_after, row, scroll, spot, toolbar},
        screen::{control_height, is_small, worded},
        theme::{Palette, strong},
    },
    model::{
        Model,
        lessons::script::Goal,
        message::{Document, Make, Message},
        place::Spot,
        workshop::Method,
        workspace::Workspace,
    },
    outbox::{Outbox, Sends},
    stage,
    undo_button::show_undo,
};

const GAP: f32 = 14.0;
const FIRST: [(Player, &str); 2] = [(Player::Human, "Human"), (Player::Machine, "Machine")];

pub(super) fn show(ui: &mut Ui, model: &Model) {
    let (all, workspace) = (ui.max_rect(), model.workspace());
    let Workspace { session, workshop, place, .. } = workspace;
    show_bar(&mut toolbar(ui), model);
    let body =
        all.with_min_y(all.top() + control_height(ui) + if is_small(ui) { 4.0 } else { 12.0 });
    let (game, work, judge) = arrange(ui, body);
    let bottom = show_game(ui, game, workspace);
    let work = work.unwrap_or(body.with_min_y(bottom + 8.0).with_max_y(bottom + 600.0));
    let bottom = in_card(ui, "work", work, |ui| {
        scroll(ui, "work", |ui| match place.method {
            Method::Hand => hand::show(ui, workspace),
            Method::Rules => rules::show(ui, workspace.table(), session),
            Method::Learning => {
                matchbox::show(ui, &workshop.matchboxes);
                learning::show(ui, workspace.table(), &workshop.matchboxes);
            }
        });
    });
    let judge = judge.unwrap_or(work.with_min_y(bottom + 8.0).with_max_y(bottom + 600.0));
    // A lesson may ask the learner to find a winning game unaided.
    let hides_game =
        model.course.as_ref().is_some_and(|course| matches!(course.step().goal, Goal::Beat));
    let bottom = in_card(ui, "judge", judge, |ui| {
        scroll(ui, "judge", |ui| judge::show(ui, workspace.table(), hides_game, session));
    });
    spot(ui, Spot::Judge, judge.with_min_y(judge.top().max(bottom - 220.0)).with_max_y(bottom));
}

/// Who starts the game on this page.
pub(crate) fn first(workspace: &Workspace) -> Player {
    match workspace.place.method {
        Method::Learning => workspace.workshop.matchboxes.first,
        _ => workspace.session.now().first(),
    }
}

/// What to say under the board.
pub(crate) fn sentence(workspace: &Workspace) -> String {
    let (table, session) = (workspace.table(), &workspace.session);
    match (table.question(session), session.lookup().and_then(|lookup| lookup.address)) {
        _ if workspace.place.method == Method::Learning => {
            learning::sentence(table, &workspace.workshop.matchboxes)
        }
        (Some(_), Some(address)) => {
            format!("Address {address} holds no reply. Click the tile where its O should go.")
        }
        (Some(_), None) => {
            "It has no reply to this. Click the tile where its O should go.".to_owned()
        }
        _ if table.is_in(session.socket()) => session.sentence(),
        _ => format!("The socket holds {}.", session.socket().name),
    }
}

fn show_bar(ui: &mut Ui, model: &Model) {
    let methods =
        [(Method::Hand, "By hand"), (Method::Rules, "By rules"), (Method::Learning, "By learning")];
    if let Some(method) =
        segmented(ui, ("Make", "Each keeps its own work"), model.workspace().place.method, methods)
    {
        ui.send(Make::Show(method));
    }
    from_right(ui, |ui| {
        if ui.available_width() < 380.0 {
            let button = ui.add(IconButton::new(Icon::Menu, "", "Save, open or undo"));
            Popup::menu(&button).show(|ui| show_file_buttons(ui, model));
        } else {
            show_file_buttons(ui, model);
        }
    });
}

fn show_file_buttons(ui: &mut Ui, model: &Model) {
    let (method, work) = (model.workspace().place.method, &model.workspace().table().shared);
    let tip = worded(ui, format!("Save your {} as a file (Ctrl+S)", method.noun()));
    let save = button_if(ui, !work.is_blank(), "Save…");
    save.on_hover_text(tip).sends(Message::Save(Document::Work(method)));
    let tip = worded(ui, "Open a table in CSV, a list of rules, or saved matchboxes (Ctrl+O)");
    ui.button("Open…").on_hover_text(tip).sends(Message::Pick);
    let clear = button_if(ui, !work.is_blank(), "Start again");
    clear
        .on_hover_text(format!("Clear your {}", method.noun()))
        .sends(Make::StartAgain(work.blank()));
    show_undo(ui, model, false);
}

/// The board, with whose turn it is above it, and the sentence below or beside it. Returns its bottom.
fn show_game(ui: &mut Ui, rect: Rect, workspace: &Workspace) -> f32 {
    let (top, rest) = rect.split_top_bottom_at_y(rect.top() + 34.0);
    let is_beside = is_small(ui) && rect.height() < rect.width() + 150.0 && rect.width() > 320.0;
    let side = if is_beside {
        rest.height().min(rect.width() / 2.0)
    } else {
        rect.width().min((rest.height() - control_height(ui) - 88.0).max(200.0))
    };
    let indent = if is_small(ui) && !is_beside { (rect.width() - side) / 2.0 } else { 0.0 };
    let board = Rect::from_min_size(rest.min + Vec2::X * indent, Vec2::splat(side.floor()));
    let rest = room_after(ui, rest, board, !is_beside, Vec2::splat(10.0));
    let (table, session, palette) = (workspace.table(), &workspace.session, Palette::of(ui.ctx()));
    let (is_learning, matchboxes) =
        (workspace.place.method == Method::Learning, &workspace.workshop.matchboxes);
    let (is_ready, is_asking) =
        (is_learning || table.is_in(session.socket()), table.question(session).is_some());
    let headline = if is_learning {
        let discs = matchboxes.position.address();
        Board { discs, played: discs, ..Board::default() }.play(ui, board);
        learning::headline(matchboxes)
    } else if is_ready {
        show_machine(ui, board, workspace);
        if is_asking { "What should it play?" } else { stage::headline(session.now()) }
    } else {
        show_invitation(ui, board, workspace);
        ""
    };
    let ink = if is_asking { palette.lamp } else { palette.text };
    let top = &mut row(ui, "headline", top.with_max_y(top.bottom() - 4.0));
    styled(top, headline, strong(19.0), ink);
    let bottom = scroll(&mut region(ui, "below", rest), "below", |ui| {
        ui.add_enabled_ui(is_ready, |ui| {
            ui.horizontal_wrapped(|ui| {
                let first = first(workspace);
                if let Some(other) = segmented(ui, ("First", "Who starts (F)"), first, FIRST) {
                    ui.send(Make::NewGame(other));
                }
                ui.button("New game").on_hover_text("N").sends(Make::NewGame(first));
            })
        });
        // Only the machine's own question is reworded, since the rest may name the user's file.
        let text = if is_asking { worded(ui, sentence(workspace)) } else { sentence(workspace) };
        announce(&ui.label(RichText::new(text).size(if is_beside { 14.0 } else { 15.0 })));
    });
    bottom.max(board.bottom())
}

/// Where the game, the work and the judge go. One that has no place follows the one before.
fn arrange(ui: &Ui, body: Rect) -> (Rect, Option<Rect>, Option<Rect>) {
    let columns = |width: f32| {
        let first = body.with_max_x(body.left() + width.floor());
        (first, body.with_min_x(first.right() + GAP))
    };
    if is_stacked(body) {
        (body, None, None)
    } else if is_small(ui) {
        let (game, rest) = columns((body.width() * 0.3).min(body.width() - 350.0).max(200.0));
        (game, Some(rest), None)
    } else if body.height() > body.width() {
        let (game, judge) = columns(body.width() * 0.48);
        let middle = body.top() + game.width() + 150.0;
        let work = body.with_min_y(middle + GAP);
        (game.with_max_y(middle), Some(work), Some(judge.with_max_y(middle)))
    } else {
        let width = (body.width() * 0.4 - 140.0).clamp(214.0, 460.0);
        let (game, rest) = columns(width.min((body.height() - 150.0).max(250.0)));
        let judge =
            rest.with_min_x(rest.right() - (body.width() * 0.23).clamp(230.0, 340.0).floor());
        (game, Some(rest.with_max_x(judge.left() - GAP)), Some(judge))
    }
}

/// The real machine's board.
fn show_machine(ui: &Ui, board: Rect, workspace: &Workspace) {
    let pointed = stage::show_board(ui, board, &workspace.session, stage::touch);
    let (canvas, question) = (Canvas::new(ui), workspace.table().question(&workspace.session));
    for tile in question.iter().flat_map(|position| position.free().iter()) {
        let (cell, strength) = (cell(board, tile), if pointed == Some(tile) { 0.9 } else { 0.25 });
        let ink = canvas.raised.lerp_to_gamma(canvas.lamp, strength);
        canvas.mark(cell.center(), cell.width() * 0.24, Player::Machine, ink);
    }
}

/// In the board's place while the socket holds something else.
fn show_invitation(ui: &mut Ui, board: Rect, workspace: &Workspace) {
    Canvas::new(ui).small_board(board, Default::default(), None);
    let text = if workspace.table().shared.is_blank() {
        "Start from a blank chip".to_owned()
    } else {
        format!("Burn my {}", workspace.place.method.noun())
    };
    let place =
        Rect::from_center_size(board.center(), Vec2::new((board.width() - 8.0).min(196.0), 44.0));
    region(ui, "invitation", place).put(place, primary(ui, &text).wrap()).sends(Make::Burn);
}
