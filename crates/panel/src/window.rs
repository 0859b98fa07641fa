//! Opening the window on a desktop.

use std::path::Path;

use egui::{IconData, ViewportBuilder, vec2};
use machine::Setup;
use rom::{Encoding, format::ReadOptions};
use table::Strategy;

use crate::{
    app::App,
    model::{
        session::Session,
        socket::{File, Origin, Socket},
        source::Source,
    },
};

/// Why the window could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// There is no screen to put it on.
    #[error("there is no display to open a window on")]
    NoDisplay,
    /// The desktop refused, for this reason.
    #[error("cannot open a window: {0}")]
    Desktop(String),
}

/// The panel, before its window is opened.
#[derive(Debug)]
pub struct Window(Session);

impl Default for Window {
    /// The built-in `classic` image in a healthy clocked board.
    fn default() -> Self {
        Self(Session::new(Socket::built_in(Strategy::Classic)))
    }
}

impl Window {
    /// Puts a dump in the socket. It is read again whenever it changes on disk.
    ///
    /// With no encoding given, the one that the dump seems to use is taken.
    pub fn with_file(
        path: &Path,
        options: ReadOptions,
        encoding: Option<Encoding>,
    ) -> Result<Self, rom::file::Error> {
        let (dump, source) = (rom::file::read(path, options)?, Source::Path(path.to_owned()));
        let file = File { name: source.name(), source, dump, options, encoding };
        Ok(Self(Session::new(Socket::new(Origin::File(file)))))
    }

    /// The hardware and the image that it will start with.
    pub fn setup(&self) -> Setup {
        self.0.setup()
    }

    /// Takes who starts, the board, the clock, the grade and the faults from a setup.
    pub fn set_hardware(&mut self, hardware: &Setup) {
        self.0.set_hardware(hardware);
    }

    /// Opens the window, and returns when it is closed. It must be called on the main thread.
    pub fn open(self) -> Result<(), Error> {
        if USES_X11_OR_WAYLAND
            && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
        {
            return Err(Error::NoDisplay);
        }
        let viewport = ViewportBuilder::default()
            .with_app_id("noughts")
            .with_title("noughts")
            .with_icon(icon());
        let viewport =
            viewport.with_inner_size(vec2(1280.0, 800.0)).with_min_inner_size(vec2(360.0, 360.0));
        // A remembered size would shrink by the zoom at every start.
        let options = eframe::NativeOptions {
            viewport,
            persist_window: false,
            event_loop_builder: Some(Box::new(adapt_event_loop)),
            ..Default::default()
        };
        let start = Box::new(|creation: &eframe::CreationContext<'_>| {
            let mut app = App::new(&creation.egui_ctx, self.0, creation.storage);
            app.documents.host.chooser = Some(rfd::AsyncFileDialog::new().set_parent(creation));
            Ok(Box::new(app) as Box<dyn eframe::App>)
        });
        eframe::run_native("noughts", options, start)
            .map_err(|error| Error::Desktop(format!("{error}. {}", advice())))
    }
}

const USES_X11_OR_WAYLAND: bool = cfg!(all(unix, not(target_vendor = "apple")));

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// winit takes no dropped files on Wayland, so XWayland is used where there is one.
#[cfg(all(unix, not(target_vendor = "apple")))]
fn adapt_event_loop(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    if is_set("DISPLAY") {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(builder);
    }
}

/// The Quit in winit's menu ends the program at once. Without that menu Cmd+Q reaches egui, which
/// asks the window to close, and so we can ask about unsaved work.
#[cfg(target_vendor = "apple")]
fn adapt_event_loop(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
}

#[cfg(not(unix))]
fn adapt_event_loop(_: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {}

/// What a window needs on this system.
fn advice() -> &'static str {
    if !USES_X11_OR_WAYLAND {
        "A window needs a graphics driver with OpenGL 2.0 or later. The browser build is another way to run the panel"
    } else if Path::new("/etc/debian_version").exists() {
        "On Debian or Ubuntu, a window needs: apt install libx11-6 libx11-xcb1 libxcursor1 libxi6 \
         libxkbcommon-x11-0 libegl1 libgl1-mesa-dri"
    } else {
        "A window needs the libraries X11, Xcursor, Xi, xkbcommon-x11 and EGL, and Mesa's drivers"
    }
}

/// A lit O on a dark tile, drawn here so that no image decoder is needed.
fn icon() -> IconData {
    const SIZE: u32 = 128;
    let pixel = |index: u32| {
        let at = vec2((index % SIZE) as f32, (index / SIZE) as f32) - egui::Vec2::splat(63.5);
        let coverage = |distance: f32| (0.5 - distance).clamp(0.0, 1.0);
        let tile =
            coverage((at.abs() - egui::Vec2::splat(36.0)).max(egui::Vec2::ZERO).length() - 24.0);
        let ring = coverage((at.length() - 30.0).abs() - 8.0);
        let colour = egui::Color32::from_rgb(0x16, 0x1C, 0x25)
            .lerp_to_gamma(crate::look::theme::Palette::GLOW, ring);
        [colour.r(), colour.g(), colour.b(), (tile * 255.0) as u8]
    };
    IconData { rgba: (0..SIZE * SIZE).flat_map(pixel).collect(), width: SIZE, height: SIZE }
}
