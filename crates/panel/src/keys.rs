//! The keyboard.

use egui::{Context, Event, Key, Modifiers};
use game::Tile;
use machine::Stride;

use crate::{
    host::IN_BROWSER,
    look::entry,
    model::{
        Model,
        message::{Document, Hardware, Make, Message, Play, Transport, Ultimate},
        place::{Dialog, Page},
        playback::Speed,
        session::Session,
        settings::Settings,
        workspace::Workspace,
    },
    outbox::Outbox,
    pages::{PAGES, make, schematic::SchematicPage},
    tabs,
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
            ("G", "Make: go to the next missing reply"),
        ],
    ),
    (
        "Everywhere",
        &[
            ("M D K C R U", "The pages, from left to right"),
            ("L", "Lessons"),
            ("Ctrl+O", "Open a dump, a table or a board file"),
            ("Ctrl+S", "Save the image; in Make, your work"),
            ("Ctrl+Z", "Undo; with Shift, redo"),
            ("Ctrl + −", "Zoom"),
            ("Tab", "Reach any control; Enter presses it"),
            ("Escape", "Leave a control, dismiss a notice"),
            ("F1", "This page"),
            ("Ctrl+Q", "Quit"),
            ("1–9", "Ultimate: the board if free, then the cell"),
            ("H ←", "Ultimate: hint, take back"),
        ],
    ),
];

/// Whether a key, as the help or a menu writes it, reaches the panel. A browser keeps some.
pub(crate) fn works(key: &str) -> bool {
    !IN_BROWSER || !matches!(key, "Ctrl+Q" | "Ctrl + −" | "Ctrl +" | "Ctrl −" | "Ctrl 0")
}

/// The keys of this frame that are commands, and not for a menu or for the control that has the focus.
pub(crate) fn pressed(ctx: &Context) -> Vec<(Key, Modifiers)> {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, F1, Home, Space, Y, Z};
    if egui::Popup::is_any_open(ctx) {
        return Vec::new();
    }
    let (is_typing, has_draft) = (entry::is_typing(ctx), entry::has_draft(ctx));
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    let mut keys = Vec::new();
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let &Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else {
                return true;
            };
            // An AZERTY keyboard has signs on its row of digits, unless Shift is down.
            let key = physical_key
                .filter(|key| tile(*key).is_some() && modifiers.is_none())
                .unwrap_or(key);
            let is_undo = modifiers.command && matches!(key, Z | Y);
            let is_command = match key {
                // A field undoes its own typing, while it has any.
                _ if modifiers.command => !(is_undo && has_draft),
                F1 => true,
                _ if is_typing || modifiers.alt => false,
                Space | ArrowLeft | ArrowRight | ArrowUp | ArrowDown | Home | End => !has_focus,
                _ => true,
            };
            if is_command {
                keys.push((key, modifiers));
            }
            !(is_command && is_undo)
        });
    });
    keys
}

fn tile(key: Key) -> Option<Tile> {
    key.name().parse().ok()
}

pub(crate) fn handle(
    ctx: &Context,
    (key, modifiers): (Key, Modifiers),
    model: &Model,
    schematic: &mut SchematicPage,
) {
    let page = model.workspace().place.page;
    let moves_sheet = page == Page::Schematic
        && if modifiers.command { schematic.pan_by_key(key) } else { schematic.zoom_by_key(key) };
    // The probe's page has a board of its own, and hides the machine that the other keys work.
    let is_probing = page == Page::Machine && model.course.iter().any(|it| it.hunt.is_some());
    let message = match () {
        () if moves_sheet => None,
        () if modifiers.command => command(key, modifiers.shift, model.workspace()),
        () if is_probing && tile(key).is_none() => anywhere(key, modifiers.shift, model.settings),
        () => anywhere(key, modifiers.shift, model.settings)
            .or_else(|| on_page(key, modifiers.shift, model.workspace())),
    };
    if key == Key::Escape {
        ctx.send(Message::Tell(None));
    }
    if let Some(message) = message {
        ctx.send(message);
    }
}

fn command(key: Key, shift: bool, Workspace { place, .. }: &Workspace) -> Option<Message> {
    Some(match key {
        Key::O => Message::Pick,
        Key::S if place.page == Page::Make => Message::Save(Document::Work(place.method)),
        Key::S => Message::ShowDialog(Some(Dialog::SaveImage)),
        Key::Z if !shift => Message::Undo,
        Key::Z | Key::Y => Message::Redo,
        _ => return None,
    })
}

fn anywhere(key: Key, shift: bool, settings: Settings) -> Option<Message> {
    Some(match key {
        Key::F1 => Message::ShowDialog(Some(Dialog::Help)),
        Key::L => Message::ShowDialog(Some(Dialog::Lessons)),
        Key::S => {
            let notch = settings.speed.notch().saturating_add_signed(if shift { 1 } else { -1 });
            Message::SetSettings(Settings {
                speed: Speed::ALL[notch.min(Speed::ALL.len() - 1)],
                ..settings
            })
        }
        _ => Message::ShowPage(PAGES.into_iter().find(|&(.., its_key)| its_key == key.name())?.0),
    })
}

fn on_page(key: Key, shift: bool, workspace: &Workspace) -> Option<Message> {
    Some(match (workspace.place.page, tile(key), key) {
        (Page::Ultimate, Some(digit), _) => Ultimate::Type(digit).into(),
        (Page::Ultimate, _, Key::N) => Ultimate::NewGame.into(),
        (Page::Ultimate, _, Key::H) => Ultimate::Hint.into(),
        (Page::Ultimate, _, Key::ArrowLeft) => Ultimate::TakeBack.into(),
        (Page::Ultimate, _, Key::Space) => Ultimate::Pause.into(),
        (Page::Ultimate, _, Key::Escape) => Ultimate::Cancel.into(),
        (Page::Ultimate | Page::Marks, ..) => return None,
        (_, Some(tile), _) => Play::Touch(tile).into(),
        (Page::Make, _, Key::N) => Make::NewGame(make::first(workspace)).into(),
        (Page::Make, _, Key::F) => Make::NewGame(make::first(workspace).other()).into(),
        (Page::Make, _, Key::G) => Make::GoToGap.into(),
        (Page::Make, ..) => return None,
        (Page::Machine, _, Key::T) => {
            Message::ChooseTab(tabs::after(workspace.place.tab, if shift { -1 } else { 1 }))
        }
        _ => return on_bench(key, shift, &workspace.session),
    })
}

fn on_bench(key: Key, shift: bool, session: &Session) -> Option<Message> {
    let stride = if shift { Stride::Change } else { Stride::Cycle };
    Some(match key {
        Key::Space => Transport::RunOrPause.into(),
        Key::ArrowLeft => Transport::Back(stride).into(),
        Key::ArrowRight => Transport::Forward(stride).into(),
        Key::ArrowUp => Transport::Back(Stride::Move).into(),
        Key::ArrowDown => Transport::Forward(Stride::Move).into(),
        Key::Home => Transport::Seek(0).into(),
        Key::End => Transport::Seek(usize::MAX).into(),
        Key::N => Play::NewGame.into(),
        Key::F => Play::SetFirst(session.now().first().other()).into(),
        Key::B => Hardware::SetBoard((session.board_index() + 1) % session.boards().len()).into(),
        _ => return None,
    })
}
