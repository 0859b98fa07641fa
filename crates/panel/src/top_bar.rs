//! The menus, the pages, and the image in the socket with its verdict.

use egui::{Button, Popup, RichText, Sense, Ui, vec2};
use game::Player;
use rom::Strategy;

use crate::{
    app::App,
    look::{
        canvas::Canvas,
        controls::{Icon, IconButton, aside, from_right, is_narrow, tab, tab_width},
        theme::{Palette, Theme, sans, strong},
    },
    model::{session::Session, settings::Settings},
    pages::Page,
    request::Request,
    tabs::{Tab, save_menu},
};

/// The most characters of a file's name that the bar has room for.
const LONGEST_NAME: usize = 18;

pub(crate) fn show(ui: &mut Ui, app: &mut App, requests: &mut Vec<Request>) {
    let canvas = Canvas::new(ui);
    ui.spacing_mut().item_spacing.x = 3.0;
    let (logo, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
    canvas.mark(logo.center(), 9.5, Player::Machine, canvas.lamp);
    if !is_narrow(ui) {
        ui.label(RichText::new("noughts").font(strong(17.0)));
        ui.add_space(12.0);
    }
    menu(ui, "File", |ui| file_menu(ui, app.own.session.socket().file().is_some(), requests));
    menu(ui, "View", |ui| view_menu(ui, &mut app.settings, requests));
    ui.add_space(14.0);
    let workspace = app.workspace();
    // The pages come first for the Tab key, so they go by the room that the rest took last time.
    let id = ui.scope_id().with("right");
    let taken = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    show_pages(ui, &mut workspace.page, ui.available_width() - taken);
    from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        if ui.button("Lessons").on_hover_text("Guided lessons on the live machine (L)").clicked() {
            requests.push(Request::ShowLessons);
        }
        ui.add_space(8.0);
        show_image(ui, &mut workspace.session, requests);
        // The game's bar lists the faults itself.
        if !workspace.page.is_playable() {
            crate::stage::show_fault_count(ui, &mut workspace.session, 1);
        }
        let width = ui.min_rect().width();
        if (width - taken).abs() > 0.5 {
            ui.data_mut(|data| data.insert_temp(id, width));
            ui.ctx().request_discard("the top bar has changed");
        }
    });
}

/// A tab for each page or, if there is not so much room, a menu of them.
fn show_pages(ui: &mut Ui, open: &mut Page, room: f32) {
    const SIZE: f32 = 14.5;
    let needs = Page::ALL.map(|page| tab_width(ui, page.1, SIZE) + ui.spacing().item_spacing.x);
    if needs.iter().sum::<f32>() > room {
        let title = Page::ALL[*open as usize].1;
        Popup::menu(&ui.add(IconButton::new(Icon::Open, title, &format!("Page: {title}")))).show(
            |ui| {
                for (page, title, key) in Page::ALL {
                    if item(ui, title, key.name()) {
                        *open = page;
                    }
                }
            },
        );
        return;
    }
    for (page, title, key) in Page::ALL {
        let tab = tab(ui, title, SIZE, page == *open, egui::Align::Max);
        if tab.on_hover_text(format!("{title} ({})", key.name())).clicked() {
            *open = page;
        }
    }
}

fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    Popup::menu(&ui.add(Button::new(title).frame_when_inactive(false))).show(contents);
}

fn item(ui: &mut Ui, text: &str, key: &str) -> bool {
    let key = if crate::keys::works(key) { key } else { "" };
    ui.add(Button::new(text).shortcut_text(key)).accessible_name(text).clicked()
}

#[cfg_attr(
    target_arch = "wasm32",
    expect(unused_variables, reason = "a browser cannot read a file again")
)]
fn file_menu(ui: &mut Ui, has_file: bool, requests: &mut Vec<Request>) {
    if item(ui, "Open a dump, a table or a board file…", "Ctrl+O") {
        requests.push(Request::OpenRom);
    }
    #[cfg(not(target_arch = "wasm32"))]
    if ui.add_enabled(has_file, Button::new("Read the dump again")).clicked() {
        requests.push(Request::Reread { bank: None });
    }
    ui.menu_button("Save the image as", |ui| save_menu(ui, requests));
    if item(ui, "Save the schematic as SVG…", "") {
        requests.push(Request::SaveSchematic);
    }
    if item(ui, "Save the waveform as VCD…", "") {
        requests.push(Request::SaveWaveform);
    }
    #[cfg(target_arch = "wasm32")]
    if item(ui, "Copy a link to this game", "") {
        requests.push(Request::CopyLink);
    }
    #[cfg(not(target_arch = "wasm32"))]
    if item(ui, "Quit", "Ctrl+Q") {
        ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
    }
}

fn view_menu(ui: &mut Ui, settings: &mut Settings, requests: &mut Vec<Request>) {
    for (theme, name) in Theme::ALL {
        ui.radio_value(&mut settings.theme, theme, name);
    }
    ui.separator();
    let zooms = [
        ("Zoom in", "Ctrl +", settings.zoom + 0.1),
        ("Zoom out", "Ctrl −", settings.zoom - 0.1),
        ("Actual size", "Ctrl 0", 1.0),
    ];
    for (text, key, zoom) in zooms {
        if item(ui, text, key) {
            ui.ctx().set_zoom_factor(zoom.clamp(*Settings::ZOOMS.start(), *Settings::ZOOMS.end()));
        }
    }
    ui.separator();
    if item(ui, "Keys, and about this machine", "F1") {
        requests.push(Request::ShowHelp);
    }
}

/// The verdict and the image's name, laid out from the right.
fn show_image(ui: &mut Ui, session: &mut Session, requests: &mut Vec<Request>) {
    let (palette, report) = (Palette::of(ui.ctx()), session.report());
    let (verdict, summary) = (report.verdict, report.summary());
    let text = match session.tested {
        Some(first) => format!("{verdict}, {first} first"),
        None => verdict.to_string(),
    };
    let name = format!("Verdict: {text}");
    let pill = ui.add(IconButton::new(Icon::Dot, &text, &name).coloured(palette.verdict(verdict)));
    if pill.on_hover_text(format!("Every game, played on this circuit: {summary}")).clicked() {
        requests.push(Request::ShowTab(Tab::Verdict));
    }

    let socket = session.socket();
    let name = socket.name();
    let letters: Vec<char> = name.chars().collect();
    let most = if is_narrow(ui) { LONGEST_NAME / 2 } else { LONGEST_NAME };
    let shown = match letters.len() {
        length if length <= most => name.clone(),
        length => letters[..most / 2 - 1]
            .iter()
            .chain(&['…'])
            .chain(&letters[length - most / 2..])
            .collect(),
    };
    let mark = if socket.unsaved() > 0 { " *" } else { "" };
    let picker = ui.add(IconButton::new(
        Icon::Open,
        &format!("{shown}{mark}"),
        &format!("ROM: {name}{mark}"),
    ));
    let picker = picker.on_hover_text(format!(
        "The image in the socket: {name}{}",
        if mark.is_empty() { "" } else { ", with unsaved edits" }
    ));
    Popup::menu(&picker).show(|ui| {
        ui.spacing_mut().button_padding = vec2(8.0, 5.0);
        for &strategy in Strategy::ALL {
            let mut text = egui::text::LayoutJob::default();
            text.append(
                &format!("{strategy}\n"),
                0.0,
                egui::TextFormat::simple(strong(14.0), palette.text),
            );
            text.append(
                strategy.description(),
                0.0,
                egui::TextFormat::simple(sans(12.5), palette.soft),
            );
            let button = Button::selectable(socket.strategy() == Some(strategy), text);
            if ui
                .add(button.wrap_mode(egui::TextWrapMode::Extend))
                .accessible_name(strategy.to_string())
                .clicked()
            {
                requests.push(Request::UseBuiltIn(strategy));
            }
        }
        ui.separator();
        if item(ui, "Open a ROM dump…", "Ctrl+O") {
            requests.push(Request::OpenRom);
        }
    });
    if !is_narrow(ui) {
        aside(ui, "ROM");
    }
}
