//! The keyboard.

use egui::{Context, Event, Key, Modifiers};
use game::Tile;
use machine::Stride;

use crate::{
    host::IN_BROWSER,
    look::entry,
    model::{playback::Speed, session::Session, settings::Settings, socket::Socket},
    pages::{Page, Workspace, ultimate::Action},
    request::Request,
};

pub(crate) const HELP: [(&str, &[(&str, &str)]); 2] = [
    (
        "The machine",
        &[
            ("1–9", "Put a disc on a tile"),
            ("Space", "Run or pause"),
            ("← →", "One cycle back or forward"),
            ("Shift+← →", "One net change"),
            ("↑ ↓", "One move"),
            ("Home End", "The first or the last moment"),
            ("S Shift+S", "Slower, faster"),
            ("N", "New game"),
            ("F B", "Who starts, which board"),
            ("T Shift+T", "Next tab, the one before"),
            ("+ − 0", "Schematic: zoom, fit; Ctrl+arrows pan"),
            ("Ctrl+Z", "Undo an edit; with Shift, redo"),
        ],
    ),
    (
        "Everywhere",
        &[
            ("M D K C R U", "The pages, from left to right"),
            ("L", "Lessons"),
            ("Ctrl+O", "Open a dump, a table or a board file"),
            ("Ctrl+S", "Save the image; in Make, your work"),
            ("G", "Make: go to the next missing reply"),
            ("Ctrl + −", "Zoom"),
            ("Tab", "Reach any control; Enter presses it"),
            ("Escape", "Leave a control, dismiss a notice"),
            ("F1", "This page"),
            ("Ctrl+Q", "Quit"),
            ("1–9", "Ultimate: the board if free, then the cell"),
            ("H ←", "Ultimate: hint, undo"),
        ],
    ),
];

/// Whether a key, as the help or a menu writes it, reaches the panel. A browser keeps some.
pub(crate) fn works(key: &str) -> bool {
    !IN_BROWSER || !matches!(key, "Ctrl+Q" | "Ctrl + −" | "Ctrl +" | "Ctrl −" | "Ctrl 0")
}

pub(crate) fn handle(
    ctx: &Context,
    workspace: &mut Workspace,
    settings: &mut Settings,
    requests: &mut Vec<Request>,
) {
    if egui::Popup::is_any_open(ctx) {
        return;
    }
    let (in_field, is_typing) = (ctx.text_edit_focused(), entry::is_typing(ctx));
    // A control that was reached with Tab needs these keys for itself.
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    let is_for_control = |key| {
        matches!(
            key,
            Key::Space
                | Key::ArrowLeft
                | Key::ArrowRight
                | Key::ArrowUp
                | Key::ArrowDown
                | Key::Home
                | Key::End
        )
    };
    for event in ctx.input(|input| input.events.clone()) {
        let Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
        if modifiers.command {
            // A field has an undo of its own.
            if !(in_field && matches!(key, Key::Z | Key::Y)) {
                command(key, modifiers, workspace, requests);
            }
        } else if key == Key::F1 {
            requests.push(Request::ShowHelp);
        } else if !(is_typing || modifiers.alt || has_focus && is_for_control(key)) {
            plain(key, modifiers.shift, workspace, settings, requests);
        }
    }
}

fn command(key: Key, modifiers: Modifiers, workspace: &mut Workspace, requests: &mut Vec<Request>) {
    let edited = match key {
        Key::O => return requests.push(Request::OpenRom),
        Key::S if workspace.page == Page::Make => {
            return requests.push(Request::SaveWork(workspace.make.workshop.way));
        }
        Key::Z | Key::Y if workspace.page == Page::Make => {
            return workspace.make.undo(modifiers.shift || key == Key::Y, requests);
        }
        Key::S => return requests.push(Request::SaveRom(workspace.session.socket().format())),
        _ if workspace.page == Page::Schematic && workspace.schematic.pan_by_key(key) => None,
        Key::Z if workspace.page == Page::Ultimate => return workspace.ultimate.act(Action::Undo),
        Key::Z if !modifiers.shift => workspace.session.edit(Socket::undo),
        Key::Z | Key::Y => workspace.session.edit(Socket::redo),
        _ => None,
    };
    requests.extend(edited.map(Request::ShowInMemory));
}

fn plain(
    key: Key,
    shift: bool,
    workspace: &mut Workspace,
    settings: &mut Settings,
    requests: &mut Vec<Request>,
) {
    match key {
        Key::L => requests.push(Request::ShowLessons),
        Key::Escape => requests.push(Request::DismissNotice),
        Key::S => {
            let notch = settings.speed.notch();
            settings.speed = Speed::ALL
                [notch.saturating_add_signed(if shift { 1 } else { -1 }).min(Speed::ALL.len() - 1)];
        }
        _ => {}
    }
    if let Some((page, ..)) = Page::ALL.into_iter().find(|page| page.2 == key) {
        workspace.page = page;
    }
    match (workspace.page, key.name().parse::<Tile>().ok(), key) {
        (Page::Ultimate, Some(digit), _) => workspace.ultimate.type_digit(digit),
        (Page::Ultimate, _, Key::N) => workspace.ultimate.act(Action::NewGame),
        (Page::Ultimate, _, Key::H) => workspace.ultimate.act(Action::Hint),
        (Page::Ultimate, _, Key::ArrowLeft) => workspace.ultimate.act(Action::Undo),
        (Page::Ultimate, _, Key::Space) => workspace.ultimate.act(Action::Pause),
        (Page::Ultimate, _, Key::Escape) => workspace.ultimate.act(Action::Cancel),
        (Page::Ultimate, ..) => {}
        (Page::Make, Some(tile), _) => workspace.make.touch(tile, &mut workspace.session, requests),
        (Page::Make, ..) => workspace.make.press(key, &mut workspace.session),
        (Page::Schematic, ..) if workspace.schematic.zoom_by_key(key) => {}
        (Page::Machine, _, Key::T) => {
            workspace.tabs.open = workspace.tabs.open.after(if shift { -1 } else { 1 })
        }
        (_, Some(tile), _) => workspace.session.touch(tile),
        _ => machine(key, shift, &mut workspace.session),
    }
}

fn machine(key: Key, shift: bool, session: &mut Session) {
    let stride = if shift { Stride::Change } else { Stride::Cycle };
    match key {
        Key::Space => session.run_or_pause(),
        Key::ArrowLeft => session.back(stride),
        Key::ArrowRight => session.forward(stride),
        Key::ArrowUp => session.back(Stride::Move),
        Key::ArrowDown => session.forward(Stride::Move),
        Key::Home => session.seek(0),
        Key::End => session.seek(usize::MAX),
        Key::N => session.new_game(|_| {}),
        Key::F => session.set_first(session.now().first().other()),
        Key::B => {
            let boards = session.boards();
            let now =
                boards.iter().position(|board| board == session.board().base()).unwrap_or_default();
            session.set_board(&boards[(now + 1) % boards.len()]);
        }
        _ => {}
    }
}
