//! The menus, the pages, and the image in the socket with its verdict.

use egui::{
    Align, Button, Popup, Response, ScrollArea, TextFormat, TextWrapMode, Ui, text::LayoutJob, vec2,
};
use game::Player;
use table::Strategy;

use crate::{
    look::{
        canvas::Canvas,
        controls::{Icon, IconButton, aside, drop_down, tab, tab_width},
        layout::{from_right, space},
        screen::{is_narrow, is_small, is_touch, worded},
        theme::{Palette, sans, strong},
    },
    model::{
        Model, Notice,
        message::{Document, Hardware, Message},
        not_kept,
        place::{Dialog, Page, Tab},
        session::Session,
        settings::{Settings, Theme},
        socket::Rom,
    },
    outbox::Sends,
    pages::PAGES,
    undo_button,
    words::{abridged, plural},
};

/// The most characters of a file's name that the bar has room for.
const LONGEST_NAME: usize = 18;

pub(crate) fn show(ui: &mut Ui, model: &Model) {
    let (session, page) = (&model.workspace().session, model.workspace().place.page);
    let canvas = Canvas::new(ui);
    ui.spacing_mut().item_spacing.x = 3.0;
    let has_one_menu = is_small(ui);
    if has_one_menu {
        Popup::menu(&ui.add(IconButton::new(Icon::Menu, "", "Menu"))).show(|ui| {
            let window = ui.ctx().content_rect();
            ui.set_width((window.width() - 40.0).min(320.0));
            let height = window.height() - 70.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                aside(ui, format!("ROM: {}", session.socket().name));
                image_menu(ui, session);
                ui.separator();
                file_menu(ui, model);
                ui.separator();
                view_menu(ui, model.settings);
            });
        });
    } else {
        let logo = space(ui, vec2(22.0, 22.0));
        canvas.mark(logo.center(), 9.5, Player::Machine, canvas.lamp);
        if !is_narrow(ui) {
            ui.heading("noughts");
            ui.add_space(12.0);
        }
        menu(ui, "File", |ui| file_menu(ui, model));
        menu(ui, "View", |ui| view_menu(ui, model.settings));
        ui.add_space(14.0);
    }
    // The pages come first for the Tab key, so they go by the room that the rest took last time.
    let id = ui.scope_id().with("right");
    let taken = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    show_pages(ui, page, !model.marks.files.is_empty(), ui.available_width() - taken);
    from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let lessons = ui.button("Lessons").on_hover_text("Guided lessons on the live machine (L)");
        lessons.sends(Message::ShowDialog(Some(Dialog::Lessons)));
        ui.add_space(if has_one_menu { 0.0 } else { 8.0 });
        show_verdict(ui, session);
        if let Some(cause) = &model.store_error {
            let text = if has_one_menu { "" } else { "Not kept" };
            let warning = IconButton::new(Icon::Dot, text, "Your work is not being kept")
                .coloured(canvas.bad);
            ui.add(warning).sends(Message::Tell(Some(Notice::error(not_kept(cause)))));
        }
        if !has_one_menu {
            show_image(ui, session);
        }
        // The game's bar lists the faults itself.
        if !page.is_playable() && ui.available_width() > 110.0 {
            crate::stage::show_faults(ui, session, 0.0);
        }
        let width = ui.min_rect().width();
        if (width - taken).abs() > 0.5 {
            ui.data_mut(|data| data.insert_temp(id, width));
            ui.ctx().request_discard("the top bar has changed");
        }
    });
}

/// A tab for each page or, if there is not so much room, a menu of them. Only a teacher has Marks.
fn show_pages(ui: &mut Ui, open: Page, has_marks: bool, room: f32) {
    const SIZE: f32 = 14.5;
    let pages = &PAGES[..PAGES.len() - usize::from(!has_marks && open != Page::Marks)];
    let needs =
        pages.iter().map(|(_, title, _)| tab_width(ui, title, SIZE) + ui.spacing().item_spacing.x);
    if needs.sum::<f32>() > room {
        drop_down(ui, ("Page", PAGES[open as usize].1), 0.0, |ui| {
            for &(page, title, key) in pages {
                item(ui, title, key).sends(Message::ShowPage(page));
            }
        });
        return;
    }
    for &(page, title, key) in pages {
        let tab = tab(ui, title, SIZE, page == open, Align::Max);
        let tip = format!("{title} ({key})").replace(" ()", "");
        tab.on_hover_text(tip).sends(Message::ShowPage(page));
    }
}

fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    Popup::menu(&ui.add(Button::new(title).frame_when_inactive(false))).show(contents);
}

fn item(ui: &mut Ui, text: &str, key: &str) -> Response {
    let key = worded(ui, if crate::keys::works(key) && !is_touch(ui) { key } else { "" });
    ui.add(Button::new(text).shortcut_text(key)).accessible_name(text)
}

fn file_menu(ui: &mut Ui, model: &Model) {
    item(ui, "Open a dump, a table or a board file…", "Ctrl+O").sends(Message::Pick);
    item(ui, "Save the image…", "Ctrl+S").sends(Message::ShowDialog(Some(Dialog::SaveImage)));
    item(ui, "Save the schematic as SVG…", "").sends(Message::Save(Document::Schematic));
    item(ui, "Save the waveform as VCD…", "").sends(Message::Save(Document::Waveform));
    #[cfg(target_arch = "wasm32")]
    item(ui, "Copy a link to this game", "").sends(Message::CopyLink);
    ui.separator();
    item(ui, "Mark a class's work", "").sends(Message::ShowPage(Page::Marks));
    if let Some(name) = model.name.as_ref().filter(|name| !name.is_empty()) {
        item(ui, &format!("Not {name}? Change the name…"), "")
            .sends(Message::ShowDialog(Some(Dialog::Name(None))));
    }
    ui.separator();
    for ((verb, key, message), change) in undo_button::STEPS.into_iter().zip(model.history.next()) {
        let text = change.map_or(verb.to_owned(), |change| format!("{verb} {change}"));
        ui.add_enabled_ui(change.is_some(), |ui| item(ui, &text, key).sends(message));
    }
    item(ui, "Start afresh…", "").sends(Message::ShowDialog(Some(Dialog::StartAfresh)));
    #[cfg(not(target_arch = "wasm32"))]
    {
        ui.separator();
        let mut settings = model.settings;
        let tick = ui.checkbox(&mut settings.types_paths, "Type paths");
        tick.on_hover_text("For a desktop on which no file chooser opens")
            .sends(Message::SetSettings(settings));
        if item(ui, "Quit", "Ctrl+Q").clicked() {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }
}

fn view_menu(ui: &mut Ui, settings: Settings) {
    for (theme, name) in Theme::ALL {
        ui.radio(settings.theme == theme, name)
            .sends(Message::SetSettings(Settings { theme, ..settings }));
    }
    ui.separator();
    let zooms = [
        ("Zoom in", "Ctrl +", settings.zoom + 0.1),
        ("Zoom out", "Ctrl −", settings.zoom - 0.1),
        ("Actual size", "Ctrl 0", 1.0),
    ];
    for (text, key, zoom) in zooms {
        if item(ui, text, key).clicked() {
            ui.ctx().set_zoom_factor(zoom.clamp(*Settings::ZOOMS.start(), *Settings::ZOOMS.end()));
        }
    }
    ui.separator();
    item(ui, "The board alone", "").sends(Message::ShowBoardAlone(true));
    item(ui, "Keys, and about this machine", "F1").sends(Message::ShowDialog(Some(Dialog::Help)));
}

fn show_verdict(ui: &mut Ui, session: &Session) {
    let (palette, report) = (Palette::of(ui.ctx()), session.report());
    let (verdict, summary) = (report.verdict(), report.summary());
    let text = match session.tested {
        Some(first) => format!("{verdict}, {first} first"),
        None => verdict.to_string(),
    };
    let name = format!("Verdict: {text}");
    let text = if is_small(ui) { verdict.to_string() } else { text };
    let pill = ui.add(IconButton::new(Icon::Dot, &text, &name).coloured(palette.verdict(verdict)));
    let tip = format!("Every game, played on this circuit: {summary}");
    pill.on_hover_text(tip).sends(Message::ShowTab(Tab::Verdict));
}

/// The image's name, which opens its menu. It is laid out from the right.
fn show_image(ui: &mut Ui, session: &Session) {
    let socket = session.socket();
    let name = &socket.name;
    let shown = abridged(name, if is_narrow(ui) { LONGEST_NAME / 2 } else { LONGEST_NAME });
    let (mark, edits) = if socket.edits > 0 { (" *", ", with your edits") } else { ("", "") };
    let picker =
        ui.add(IconButton::new(Icon::Open, &(shown + mark), &format!("ROM: {name}{mark}")));
    let picker = picker.on_hover_text(format!("The image in the socket: {name}{edits}"));
    Popup::menu(&picker).show(|ui| {
        image_menu(ui, session);
        ui.separator();
        item(ui, "Open a ROM dump…", "Ctrl+O").sends(Message::Pick);
    });
    if !is_narrow(ui) {
        aside(ui, "ROM");
    }
}

fn image_menu(ui: &mut Ui, session: &Session) {
    let palette = Palette::of(ui.ctx());
    let wrap = if is_small(ui) { TextWrapMode::Wrap } else { TextWrapMode::Extend };
    ui.spacing_mut().button_padding = vec2(8.0, 5.0);
    let built_in = Strategy::ALL.iter().map(|&strategy| {
        (Rom::BuiltIn(strategy), strategy.to_string(), strategy.description().to_owned())
    });
    let own = session.own_image().map(|image| {
        let about = format!("Your own, with {} edited", plural(image.kept.edits.len(), "byte"));
        (Rom::Own, image.kept.file.name.clone(), about)
    });
    for (rom, name, about) in built_in.chain(own) {
        let mut text = LayoutJob::default();
        text.append(&format!("{name}\n"), 0.0, TextFormat::simple(strong(14.0), palette.text));
        text.append(&about, 0.0, TextFormat::simple(sans(12.5), palette.soft));
        let button = Button::selectable(*session.rom() == rom, text);
        ui.add(button.wrap_mode(wrap)).accessible_name(name).sends(Hardware::SetRom(rom));
    }
}
