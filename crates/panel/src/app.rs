//! The window as a whole, and the order of things in a frame: input, time, drawing, and the store.

use egui::{CentralPanel, Context, Event, Frame, Ui, vec2};

use crate::{
    dialogs::Dialogs,
    host::{Host, keeper::Keeper},
    keys,
    lessons::{self, Strip},
    look::{
        controls::shield_page_from_menus,
        layout::row,
        screen::{Screen, is_small, margin},
        theme::{self, Palette},
    },
    model::{
        Model,
        message::{Effect, Message},
        settings::Settings,
    },
    notice,
    outbox::{Outbox, take_messages},
    pages::Pages,
    top_bar,
};

const TOP_BAR: f32 = 46.0;

pub(crate) struct App {
    pub(crate) model: Model,
    pub(crate) views: Views,
    pub(crate) host: Host,
    pub(crate) keeper: Keeper,
    /// Whether the screen is worked by fingers.
    pub(crate) is_touch: bool,
}

/// What belongs to the views alone, such as how far they have scrolled and what is half typed.
#[derive(Default)]
pub(crate) struct Views {
    pub(crate) pages: Pages,
    strip: Strip,
    dialogs: Dialogs,
}

impl App {
    /// Puts back whatever the keeper's store holds.
    pub(crate) fn new(ctx: &Context, mut keeper: Keeper) -> Self {
        let mut model = Model::default();
        model.update(Message::Restore(keeper.load(&model)));
        theme::install_fonts(ctx);
        model.settings.theme.apply(ctx);
        ctx.set_zoom_factor(model.settings.zoom);
        Screen::default().apply(ctx);
        Self { model, views: Views::default(), host: Host::default(), keeper, is_touch: false }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        self.model.settings.theme.apply(ctx);
        Screen { width: ctx.content_rect().width(), is_touch: self.is_touch }.apply(ctx);
        self.take_input(ui);
        // Nothing asks for another frame while the machine waits, so an idle window uses no CPU.
        if let Some(seconds) =
            self.model.tick(ctx.input(|input| input.time), is_small(ui) || self.is_touch)
        {
            ctx.request_repaint_after_secs(seconds as f32);
        }
        self.views.show(ui, &self.model, self.is_touch, self.host.is_asking());
        self.update(ctx);
        // Training and dragging change something in every frame, so they are stored when they end.
        if !self.model.workspace().workshop.matchboxes.is_training()
            && !ctx.input(|input| input.pointer.is_decidedly_dragging())
        {
            self.store(ctx);
        }
    }

    fn take_input(&mut self, ui: &Ui) {
        let ctx = ui.ctx();
        if ctx.zoom_factor() != self.model.settings.zoom {
            ctx.send(Message::SetSettings(Settings {
                zoom: ctx.zoom_factor(),
                ..self.model.settings
            }));
        }
        // What was typed into a prompt is no shortcut, even if its Enter came in the same frame.
        let was_asking = self.host.is_asking();
        if self.host.poll(ui, &self.model)
            || ctx.input(|input| input.events.contains(&Event::WindowFocused(true)))
        {
            self.adopt();
        }
        self.update(ctx);
        for key in keys::pressed(ctx) {
            if self.model.dialog.is_none() && !was_asking && !self.host.is_asking() {
                keys::handle(ctx, key, &self.model, &mut self.views.pages.schematic);
                self.update(ctx);
            }
        }
    }

    /// Takes what other windows have stored, so that this one never writes over work that it has not seen.
    fn adopt(&mut self) {
        let parts = self.keeper.read();
        if !parts.is_empty() {
            self.model.update(Message::Adopt(parts));
        }
    }

    /// Applies the messages that have been sent, and does what the model asks in return.
    pub(crate) fn update(&mut self, ctx: &Context) {
        let messages = take_messages(ctx);
        if !messages.is_empty() {
            self.adopt();
            ctx.request_repaint();
        }
        for message in messages {
            self.model.update(message);
        }
        for effect in std::mem::take(&mut self.model.effects) {
            match effect {
                Effect::Choose(download) => self.host.choose(download, &self.model.settings),
                Effect::Reveal(spot) => spot.reveal(ctx),
                Effect::Select(address) => {
                    self.views.pages.tabs.memory.visit(address, &self.model.workspace().session)
                }
                Effect::ResetViews => self.views = Views::default(),
                Effect::ClearStore => self.keeper.replace_all(),
                Effect::Close => ctx.send_viewport_cmd(egui::ViewportCommand::Close),
                #[cfg(target_arch = "wasm32")]
                Effect::CopyLink(fragment) => crate::host::web::copy_link(&fragment),
            }
        }
    }

    fn store(&mut self, ctx: &Context) {
        let error = self.keeper.write(self.model.kept());
        if error != self.model.store_error {
            self.model.update(Message::StoreFailed(error));
            ctx.request_repaint();
        }
    }
}

impl Views {
    fn show(&mut self, ui: &mut Ui, model: &Model, is_touch: bool, is_asking: bool) {
        let palette = Palette::of(ui.ctx());
        CentralPanel::default().frame(Frame::new().fill(palette.page)).show(ui, |ui| {
            if model.own.place.is_board_alone {
                return crate::stage::board_alone::show(ui, ui.max_rect(), &model.own.session);
            }
            let (bar, mut page) =
                ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + TOP_BAR);
            ui.painter().rect_filled(bar, 0.0, palette.card);
            ui.painter().hline(bar.x_range(), bar.bottom(), (1.0, palette.line));
            let bar = bar.shrink2(vec2(margin(ui), 0.0));
            top_bar::show(&mut row(ui, "top bar", bar), model);
            self.strip.show(ui, &mut page, model);
            Screen { width: page.width(), is_touch }.apply(ui.ctx());
            if !lessons::show_hunt(ui, page, model) {
                self.pages.show(ui, page, model);
            }
            shield_page_from_menus(ui);
        });
        notice::show(ui, model.notice.as_ref());
        if !is_asking {
            self.dialogs.show(ui, model);
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// This also runs while the window is minimised, when it may still be asked to close.
    #[cfg(not(target_arch = "wasm32"))]
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.guard_closing(ctx);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl App {
    /// Stores all that is left to store, and keeps the window open if that cannot be done.
    pub(crate) fn guard_closing(&mut self, ctx: &Context) {
        use crate::model::place::Dialog;
        if ctx.input(|input| input.viewport().close_requested()) {
            self.store(ctx);
            if self.model.would_lose_work() {
                ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
                ctx.send_viewport_cmd(egui::ViewportCommand::Minimized(false));
                self.model.update(Message::ShowDialog(Some(Dialog::Close)));
            }
        }
    }
}
