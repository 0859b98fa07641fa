//! What floats above the page: notices, the list of lessons, the help, and the question before a loss.

use egui::{Align2, Area, Context, Frame, Grid, Id, Modal, Order, RichText, ScrollArea, Ui, vec2};

use crate::{
    app::App,
    documents::Change,
    host::IN_BROWSER,
    keys,
    lessons::Pick,
    look::{
        canvas::plural,
        controls::{Icon, IconButton, aside, from_right, primary, title},
        theme::{Palette, mono},
    },
    request::Request,
};

/// How long good news stays, in seconds. An error stays until it is dismissed.
const NEWS: f64 = 8.0;

pub(crate) enum Dialog {
    Lessons,
    /// What was done in this course.
    Certificate(usize),
    Help,
    /// Asks before a change that would lose something.
    Confirm(Change),
}

pub(crate) struct Notice {
    text: String,
    is_error: bool,
    shown_at: Option<f64>,
}

impl Notice {
    pub(crate) fn error(text: String) -> Self {
        Self { text, is_error: true, shown_at: None }
    }

    pub(crate) fn news(text: String) -> Self {
        Self { is_error: false, ..Self::error(text) }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn is_error(&self) -> bool {
        self.is_error
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Returns whether it is to stay.
    fn show(&mut self, ctx: &Context) -> bool {
        let (palette, now) = (Palette::of(ctx), ctx.input(|input| input.time));
        let left = *self.shown_at.get_or_insert(now) + NEWS - now;
        if !self.is_error {
            ctx.request_repaint_after_secs(left.max(0.0) as f32);
        }
        let colour = if self.is_error { palette.bad } else { palette.accent };
        let frame =
            frame(ctx).fill(palette.tint(colour, 0.14)).stroke((1.5, colour)).inner_margin(12);
        let area = Area::new(Id::unique("notice"))
            .order(Order::Tooltip)
            .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -crate::tabs::STRIP - 8.0));
        let dismissed = area.show(ctx, |ui| {
            frame.show(ui, |ui| {
                ui.horizontal(|ui| {
                    let width = (ctx.content_rect().width() - 140.0).min(760.0);
                    let text = ui.painter().layout(
                        self.text.clone(),
                        crate::look::theme::sans(15.0),
                        palette.text,
                        width,
                    );
                    let label = ui.label(text);
                    ctx.accesskit_node_builder(label.id, |node| {
                        node.set_live(egui::accesskit::Live::Assertive)
                    });
                    ui.add(IconButton::new(Icon::Close, "", "Dismiss"))
                        .on_hover_text("Dismiss (Escape)")
                        .clicked()
                })
            })
        });
        !dismissed.inner.inner.inner && (self.is_error || left > 0.0)
    }
}

pub(crate) fn frame(ctx: &Context) -> Frame {
    Frame::popup(&ctx.global_style()).corner_radius(12).inner_margin(20)
}

impl App {
    pub(crate) fn show_dialogs(&mut self, ctx: &Context, requests: &mut Vec<Request>) {
        self.notice.take_if(|notice| !notice.show(ctx));
        if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
            Notice::news("Drop a dump or a board file to open it.".to_owned()).show(ctx);
        }
        if self.host.is_asking() {
            return;
        }
        let Some(dialog) = self.dialog.take() else { return };
        let (mut close, mut discard, mut next) = (false, false, None);
        let id = Id::unique(("dialog", std::mem::discriminant(&dialog)));
        let modal = Modal::new(id).frame(frame(ctx)).show(ctx, |ui| {
            ui.set_width(
                (ctx.content_rect().width() - 80.0).min(if matches!(dialog, Dialog::Help) {
                    760.0
                } else {
                    600.0
                }),
            );
            let height = ctx.content_rect().height() - 120.0;
            match &dialog {
                Dialog::Confirm(change) => (close, discard) = self.confirm(ui, change, requests),
                other => {
                    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
                        ui,
                        |ui| match other {
                            Dialog::Help => show_help(ui),
                            Dialog::Certificate(course) => self.contents.show_certificate(
                                ui,
                                *course,
                                &self.progress,
                                requests,
                            ),
                            _ => match self.contents.show(ui, &mut self.progress, requests) {
                                Some(Pick::Step(course)) => {
                                    (self.course, close) = (Some(*course), true)
                                }
                                Some(Pick::Certificate(course)) => {
                                    next = Some(Dialog::Certificate(course))
                                }
                                None => {}
                            },
                        },
                    );
                    ui.horizontal(|ui| {
                        from_right(ui, |ui| {
                            close |= ui.button("Close").on_hover_text("Escape").clicked()
                        })
                    });
                }
            }
        });
        match dialog {
            Dialog::Confirm(change) if discard => self.apply(ctx, change),
            _ if close || modal.should_close() => {}
            _ => self.dialog = next.or(Some(dialog)),
        }
    }

    /// Returns whether to keep things as they are, and whether to make the change.
    fn confirm(&self, ui: &mut Ui, change: &Change, requests: &mut Vec<Request>) -> (bool, bool) {
        let (socket, losses) = (self.own.session.socket(), self.losses(change));
        ui.heading(match losses.work.first() {
            _ if losses.edits => {
                format!("{} in {}", plural(socket.unsaved(), "unsaved byte"), socket.name())
            }
            Some(way) => format!("You have not saved your {}", way.noun()),
            None => "Leave what you are doing?".to_owned(),
        });
        ui.label(losses.warning(change));
        if losses.has_unsaved() && IN_BROWSER {
            aside(
                ui,
                "A page cannot tell whether a download was kept. If you have yours, discard these.",
            );
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if !losses.has_unsaved() {
                let go = ui.add(primary(ui, "Go ahead")).clicked();
                return (ui.button("Stay here").clicked(), go);
            }
            let (save, discard, request) = match losses.work.first().filter(|_| !losses.edits) {
                Some(&way) => ("Save first…", "Discard", Request::SaveWork(way)),
                None => {
                    ("Save them first…", "Discard the edits", Request::SaveRom(socket.format()))
                }
            };
            requests.extend(ui.add(primary(ui, save)).clicked().then_some(request));
            (ui.button("Keep editing").clicked(), ui.button(discard).clicked())
        })
        .inner
    }
}

fn show_help(ui: &mut Ui) {
    let palette = Palette::of(ui.ctx());
    ui.heading(concat!("noughts ", env!("CARGO_PKG_VERSION")));
    ui.label(
        "An emulator of the noughts-and-crosses machine that Dr Hugo Holden published in Silicon Chip in 2023. It has \
         no processor: the discs form an address, and an EPROM holds the reply there.",
    );
    aside(
        ui,
        "Published: that idea, the charts and the example addresses. Our reconstruction: both circuits, the map from \
         discs to address lines, and the built-in images. The original's schematic and ROM are not available to us.",
    );
    ui.add_space(6.0);
    ui.spacing_mut().interact_size.y = 18.0;
    ui.columns(keys::HELP.len(), |columns| {
        for (ui, (heading, keys)) in columns.iter_mut().zip(keys::HELP) {
            title(ui, heading);
            Grid::new(heading).spacing([12.0, 4.0]).show(ui, |ui| {
                for (key, action) in keys.iter().filter(|(key, _)| keys::works(key)) {
                    ui.label(RichText::new(*key).font(mono(13.0)).color(palette.accent));
                    ui.label(*action);
                    ui.end_row();
                }
            });
        }
    });
}
