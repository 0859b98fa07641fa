//! The window, driven as a user would drive it: by the names that a screen reader hears.

mod boards;
mod builder;
mod classroom;
mod debugger;
mod files;
mod first_screen;
mod lessons;
mod make;
mod moments;
mod pictures;
mod random;
mod schematic;
mod screens;
mod simple;
mod structure;
mod typing;
mod ultimate;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use egui::{Key, Modifiers, Pos2, Vec2, vec2};
use egui_kittest::{
    Harness, Node,
    kittest::{NodeT, Queryable},
};
use rom::Image;
use table::Strategy;

use crate::{
    app::App,
    look::theme,
    model::{playback::Speed, session::Session, socket::Socket},
};

const LARGE: Vec2 = vec2(1280.0, 800.0);
const SMALL: Vec2 = vec2(1024.0, 768.0);
const PHONE: Vec2 = vec2(390.0, 750.0);
const SMALL_PHONE: Vec2 = vec2(360.0, 640.0);
const PHONE_ON_ITS_SIDE: Vec2 = vec2(844.0, 390.0);
const TABLET: Vec2 = vec2(820.0, 1180.0);
const CHROMEBOOK: Vec2 = vec2(1366.0, 650.0);

struct User(Harness<'static, App>);

impl User {
    /// At a new window, with the viewing speed set to instant.
    fn new() -> Self {
        let mut user = Self::at(LARGE);
        user.app().settings.speed = Speed::INSTANT;
        user
    }

    /// At a screen that is worked by fingers, with the viewing speed set to instant.
    fn touching(size: Vec2) -> Self {
        let mut user = Self::at(size);
        (user.app().is_touch, user.app().settings.speed) = (true, Speed::INSTANT);
        user.settle();
        user
    }

    fn at(size: Vec2) -> Self {
        let app = App::new(
            &egui::Context::default(),
            Session::new(Socket::built_in(Strategy::Classic)),
            None,
        );
        let builder = Harness::builder().with_size(size).with_max_steps(20_000).with_step_dt(0.05);
        Self(builder.with_context_setup(theme::install_fonts).build_ui_state(fill_window, app))
    }

    fn app(&mut self) -> &mut App {
        self.0.state_mut()
    }

    fn session(&mut self) -> &mut Session {
        &mut self.app().documents.workspace().session
    }

    fn settle(&mut self) -> &mut Self {
        self.0.run();
        self
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        self.0.run_steps((seconds / 0.05).round() as usize);
        self.settle()
    }

    /// The one thing with this name or, failing that, the first whose name begins so.
    #[track_caller]
    fn find<'a>(&'a self, name: &'a str) -> Node<'a> {
        let named = |exact: bool| {
            self.names()
                .find(move |(text, _)| if exact { text == name } else { text.starts_with(name) })
        };
        let found = named(true).or_else(|| named(false));
        found.unwrap_or_else(|| panic!("nothing is named {name:?} among {:#?}", self.texts())).1
    }

    fn names(&self) -> impl Iterator<Item = (String, Node<'_>)> {
        let nodes = self.0.query_all_by(|node| node.role() != egui::Role::TextRun);
        nodes.filter_map(|node| {
            Some((node.accesskit_node().label().or(node.accesskit_node().value())?, node))
        })
    }

    fn texts(&self) -> Vec<String> {
        self.names().map(|(text, _)| text).collect()
    }

    fn can_see(&self, text: &str) -> bool {
        self.names().any(|(name, _)| name.contains(text))
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.can_see(text), "{text:?} is not among {:#?}", self.texts());
        self
    }

    #[track_caller]
    fn sees_no(&mut self, text: &str) -> &mut Self {
        assert!(!self.can_see(text), "{text:?} is among {:#?}", self.texts());
        self
    }

    #[track_caller]
    fn click(&mut self, name: &str) -> &mut Self {
        if self.app().is_touch {
            self.find(name).scroll_to_me();
            self.settle();
        }
        self.find(name).click();
        self.settle()
    }

    #[track_caller]
    fn point_at(&mut self, name: &str) -> &mut Self {
        self.find(name).hover();
        self.settle()
    }

    fn click_at(&mut self, at: Pos2) -> &mut Self {
        self.0.hover_at(at);
        self.0.drag_at(at);
        self.0.drop_at(at);
        self.settle()
    }

    /// Clicks these tiles, one after the other.
    #[track_caller]
    fn play(&mut self, tiles: &[u8]) -> &mut Self {
        for tile in tiles {
            self.click(&format!("Tile {tile}:"));
        }
        self
    }

    fn press(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().for_each(|&key| _ = self.press_with(Modifiers::NONE, key));
        self
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// Replaces what is in a field, and presses Enter.
    #[track_caller]
    fn enter(&mut self, field: &str, text: &str) -> &mut Self {
        self.click(field).press_with(Modifiers::COMMAND, Key::A).types(text).press(&[Key::Enter])
    }

    /// Types as a keyboard does, with a key and its text for each character.
    fn types(&mut self, text: &str) -> &mut Self {
        for letter in text.chars().map(String::from) {
            Key::from_name(&letter).into_iter().for_each(|key| self.0.key_press(key));
            self.0.event(egui::Event::Text(letter));
        }
        self.settle()
    }

    /// Holds a net, or lets it go, as the Chips tab does.
    fn hold(&mut self, net: &str, high: Option<bool>) -> &mut Self {
        let net = self.session().now().circuit().netlist().find(net).unwrap();
        self.session().hold(net, high);
        self.settle()
    }

    fn set_clock(&mut self, clock: &str) -> &mut Self {
        self.click("Experiments").enter("Clock frequency", clock).press(&[Key::Escape])
    }

    fn follow(&mut self, fragment: &str) -> &mut Self {
        let ctx = self.0.ctx.clone();
        self.app().documents.handle(&ctx, crate::host::Event::Link(fragment.to_owned()));
        self.settle()
    }

    /// The median and the 95th percentile of the time that a frame takes to lay out.
    fn frame_times(&mut self, mut between: impl FnMut(&mut App)) -> [Duration; 2] {
        // A context of its own has no accessibility tree, like a window with no screen reader on.
        let ctx = egui::Context::default();
        theme::install_fonts(&ctx);
        let frame = |_| {
            let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, LARGE));
            between(self.app());
            let (input, start) =
                (egui::RawInput { screen_rect, ..Default::default() }, Instant::now());
            ctx.run_ui(input, |ui| self.app().show(ui)).drop_without_applying_deltas();
            start.elapsed()
        };
        let mut times: Vec<_> = (0..101).map(frame).collect();
        times.sort();
        [times[50], times[95]]
    }

    fn drop_file(&mut self, path: &Path) -> &mut Self {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.settle()
    }
}

/// Draws the app with none of the margin that the harness would put around it.
fn fill_window(ui: &mut egui::Ui, app: &mut App) {
    let window = ui.ctx().content_rect();
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(window));
    ui.set_clip_rect(window);
    app.show(&mut ui);
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[derive(Default)]
struct Store(std::collections::HashMap<String, String>);

impl eframe::Storage for Store {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

/// The classic image with some bytes changed.
fn damaged(changes: &[(u32, u8)]) -> Image {
    let mut image = Image::from(Strategy::Classic);
    for &(address, byte) in changes {
        image.set(game::Address::new(address).unwrap().index(), byte);
    }
    image
}
