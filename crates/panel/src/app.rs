//! The window as a whole: what it holds, and the order of things in a frame.

use egui::{CentralPanel, Context, Frame, Rect, ScrollArea, Sense, Ui, vec2};

use crate::{
    dialogs::{Dialog, Notice},
    host::Host,
    keys,
    lessons::{self, Course},
    look::{
        controls::{MARGIN, row},
        theme::{self, Palette},
    },
    model::{progress::Progress, session::Session, settings::Settings},
    pages::{Page, Workspace},
    request::Request,
    top_bar,
};

const TOP_BAR: f32 = 46.0;
/// The least width that the views are laid out for. A narrower window scrolls.
const NARROWEST: f32 = 780.0;

pub(crate) struct App {
    /// The user's own machine, which waits while a lesson runs.
    pub(crate) own: Workspace,
    pub(crate) course: Option<Course>,
    pub(crate) contents: lessons::Contents,
    pub(crate) progress: Progress,
    pub(crate) settings: Settings,
    pub(crate) host: Host,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) notice: Option<Notice>,
    /// Set once the user has agreed to close the window.
    pub(crate) closing: bool,
}

impl App {
    pub(crate) fn new(
        ctx: &Context,
        session: Session,
        storage: Option<&dyn eframe::Storage>,
    ) -> Self {
        let settings = storage.map(Settings::load).unwrap_or_default();
        theme::install_fonts(ctx);
        settings.theme.apply(ctx);
        ctx.set_zoom_factor(settings.zoom);
        let (course, contents, host, dialog, notice, closing) = Default::default();
        let (own, progress) =
            (Workspace::new(session), storage.map(Progress::load).unwrap_or_default());
        let mut app =
            Self { own, course, contents, progress, settings, host, dialog, notice, closing };
        app.own.open_work();
        app.announce_image();
        app
    }

    /// The workspace on view.
    pub(crate) fn workspace(&mut self) -> &mut Workspace {
        self.course.as_mut().map_or(&mut self.own, |course| &mut course.workspace)
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.settings.theme.apply(&ctx);
        self.settings.zoom = ctx.zoom_factor();
        // What was typed into a prompt is no shortcut, even if its Enter came in the same frame.
        let was_asking = self.host.is_asking();
        self.hear_host(&ctx);
        let mut requests = Vec::new();
        if self.dialog.is_none() && !was_asking && !self.host.is_asking() {
            keys::handle(&ctx, self, &mut requests);
        }
        let speed = self.settings.speed;
        self.workspace().session.tick(speed, ctx.input(|input| input.time));

        CentralPanel::default().frame(Frame::new().fill(Palette::of(&ctx).page)).show(ui, |ui| {
            let size = ui.available_size().max(vec2(NARROWEST, 0.0));
            ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
                let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                self.show_page(ui, rect, &mut requests);
            });
        });
        self.show_dialogs(&ctx, &mut requests);
        for request in requests {
            self.grant(&ctx, request);
            ctx.request_repaint();
        }
        // Nothing asks for another frame while the machine waits, so an idle window uses no CPU.
        if let Some(seconds) =
            self.workspace().session.next_step_in(speed, ctx.input(|input| input.time))
        {
            ctx.request_repaint_after_secs(seconds as f32);
        }
        #[cfg(target_arch = "wasm32")]
        self.tell_page();
    }

    fn show_page(&mut self, ui: &mut Ui, rect: Rect, requests: &mut Vec<Request>) {
        let palette = Palette::of(ui.ctx());
        let (bar, mut page) = rect.split_top_bottom_at_y(rect.top() + TOP_BAR);
        ui.painter().rect_filled(bar, 0.0, palette.card);
        ui.painter().hline(bar.x_range(), bar.bottom(), (1.0, palette.line));
        top_bar::show(&mut row(ui, "top bar", bar.shrink2(vec2(MARGIN, 0.0))), self, requests);

        if self.course.is_some() {
            let (strip, rest) = page.split_top_bottom_at_y(page.top() + lessons::view::STRIP);
            let strip = strip.shrink2(vec2(MARGIN, 0.0)).with_min_y(strip.top() + 8.0);
            if let Some(course) =
                lessons::view::show_strip(ui, strip, &mut self.course, &mut self.progress)
            {
                self.dialog = Some(Dialog::Certificate(course));
            }
            page = rest;
        }
        if self.course.as_mut().is_some_and(|course| lessons::view::show_hunt(ui, page, course)) {
            return;
        }
        let mut speed = self.settings.speed;
        self.workspace().show(ui, page, &mut speed, requests);
        self.settings.speed = speed;
    }

    fn grant(&mut self, ctx: &Context, request: Request) {
        let workspace = self.workspace();
        match request {
            Request::ShowInMemory(address) => {
                workspace.page = Page::Machine;
                workspace.tabs.show_in_memory(address, &workspace.session);
            }
            Request::ShowOnBoard(address) => {
                workspace.page = Page::Machine;
                workspace.session.set_pattern(address);
            }
            Request::ShowTab(tab) => (workspace.page, workspace.tabs.open) = (Page::Machine, tab),
            Request::Burn => self.burn(ctx),
            Request::ReplaceWork(work) => self.replace_work(ctx, work),
            Request::SaveWork(way) => self.save_work(way),
            Request::ShowLessons => {
                self.contents.show_course_of(self.course.as_ref());
                self.dialog = Some(Dialog::Lessons);
            }
            Request::ShowHelp => self.dialog = Some(Dialog::Help),
            Request::OpenRom => self.host.pick(),
            Request::Reread { bank } => self.reread(ctx, bank),
            Request::UseBuiltIn(strategy) => self.use_built_in(ctx, strategy),
            Request::SaveRom(format) => self.save_image(format),
            Request::SaveSchematic => {
                let svg = workspace.schematic.svg(&workspace.session);
                self.save_other("schematic.svg".to_owned(), svg.into_bytes());
            }
            Request::SaveWaveform => self.save_waveform(),
            Request::SaveText(name, text) => self.save_other(name, text.into_bytes()),
            #[cfg(target_arch = "wasm32")]
            Request::CopyLink => self.copy_link(),
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.show(ui);
        frame.storage_mut().into_iter().for_each(|storage| self.progress.save(storage));
    }

    /// This also runs while the window is minimised, when it may still be asked to close.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.guard_closing(ctx);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.save(storage);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
