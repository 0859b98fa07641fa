//! The pages that the top bar switches between.

mod charts;
pub(crate) mod make;
mod map;
pub(crate) mod schematic;
pub(crate) mod ultimate;

use egui::{Context, Rect, Ui, vec2};
use serde::Deserialize;
use table::Work;

use crate::{
    look::{
        controls::card,
        layout::{self, Spot, region},
        screen::{is_small, margin},
    },
    model::{playback::Speed, session::Session, settings::View, socket::Socket},
    request::Request,
    stage::{self, Controls},
    tabs::{self, Tab, Tabs},
};

/// The space below a page that has no tabs.
const FOOT: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Page {
    #[default]
    Machine,
    Schematic,
    Make,
    Charts,
    Map,
    Ultimate,
}

impl Page {
    /// Each page, its title and its key.
    pub(crate) const ALL: [(Self, &str, egui::Key); 6] = [
        (Self::Machine, "Machine", egui::Key::M),
        (Self::Schematic, "Schematic", egui::Key::D),
        (Self::Make, "Make", egui::Key::K),
        (Self::Charts, "Charts", egui::Key::C),
        (Self::Map, "ROM map", egui::Key::R),
        (Self::Ultimate, "Ultimate", egui::Key::U),
    ];

    /// Whether it has the board, the game's bar and the transport.
    pub(crate) fn is_playable(self) -> bool {
        matches!(self, Self::Machine | Self::Schematic)
    }
}

/// Both games and every view of them. A lesson gets one of its own, so the user's is untouched.
pub(crate) struct Workspace {
    pub(crate) session: Session,
    pub(crate) page: Page,
    /// Whether the bench is shown even to a user of the simple view, because a tab was asked for.
    pub(crate) needs_bench: bool,
    pub(crate) tabs: Tabs,
    pub(crate) ultimate: ultimate::Ultimate,
    pub(crate) schematic: schematic::SchematicPage,
    pub(crate) make: make::MakePage,
    charts: charts::ChartsPage,
    map: map::MapPage,
}

impl Workspace {
    pub(crate) fn new(session: Session) -> Self {
        let (page, tabs, ultimate, schematic, make, charts, map) = Default::default();
        Self { session, page, needs_bench: false, tabs, ultimate, schematic, make, charts, map }
    }

    /// If the socket holds somebody's table, opens that on the Make page.
    pub(crate) fn open_work(&mut self) {
        if let Some(work) = self.session.socket().work() {
            self.make.open(work.clone());
            self.page = Page::Make;
        }
    }

    /// Replaces the Make page's work, in the socket too if it is there.
    pub(crate) fn start_again(&mut self, work: Work) {
        let (socket, is_learner) = (self.session.socket(), matches!(work, Work::Learned(_)));
        let (follows, is_scratch) =
            (self.make.workshop.current().is_in(socket) && !is_learner, socket.is_scratch());
        self.make.open(work);
        if follows {
            let socket = Socket::made(self.make.workshop.current());
            self.session.load(if is_scratch { socket.scratch() } else { socket });
        }
    }

    pub(crate) fn show_tab(&mut self, ctx: &Context, tab: Tab) {
        (self.page, self.tabs.open, self.needs_bench) = (Page::Machine, tab, true);
        if tab == Tab::Lookups { Spot::Top } else { Spot::Tab }.reveal(ctx);
    }

    /// The height below which the page must scroll.
    fn least_height(&mut self, ui: &Ui) -> f32 {
        match self.page {
            _ if is_small(ui) => 240.0,
            Page::Machine => {
                stage::least_height(ui) + self.tabs.heights(&mut self.session).start().min(242.0)
            }
            Page::Schematic | Page::Make | Page::Ultimate => 380.0,
            _ => 480.0,
        }
    }

    /// `view` is `None` if the bench is to be shown with no choice of the simple view.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        view: Option<View>,
        speed: &mut Speed,
        requests: &mut Vec<Request>,
    ) {
        let sides = vec2(margin(ui), 0.0);
        if self.page == Page::Machine && view == Some(View::Simple) {
            return layout::page(ui, "simple", rect, 240.0, |ui, rect| {
                stage::simple::show(ui, rect.shrink2(sides), &mut self.session, requests)
            });
        }
        // The tabs' titles lie along the window's edge, where nothing that they open can move them.
        let has_tabs = self.page == Page::Machine && !is_small(ui);
        let foot = if has_tabs {
            tabs::STRIP
        } else if is_small(ui) {
            0.0
        } else {
            FOOT
        };
        let (page, foot) = rect.split_top_bottom_at_y(rect.bottom() - foot);
        let controls =
            &mut Controls { view: view.filter(|_| self.page == Page::Machine), speed, requests };
        let least = self.least_height(ui);
        layout::page(ui, Page::ALL[self.page as usize].1, page, least, |ui, rect| {
            self.show_page(ui, rect.shrink2(sides), controls)
        });
        if has_tabs {
            self.tabs.show_titles(ui, foot.shrink2(sides), &self.session);
        }
    }

    fn show_page(&mut self, ui: &mut Ui, rect: Rect, controls: &mut Controls<'_>) {
        let Self { session, .. } = self;
        let inset = if is_small(ui) {
            rect.shrink2(vec2(0.0, 8.0))
        } else {
            rect.with_min_y(rect.top() + 14.0)
        };
        let ui = &mut region(ui, "page", inset);
        match self.page {
            Page::Machine => {
                let bottom = stage::show(ui, rect, self.tabs.heights(session), session, controls);
                self.tabs.show(ui, rect.with_min_y(bottom), session, controls.requests);
            }
            Page::Schematic => {
                stage::show_around(ui, rect, session, controls, |ui, rect, session| {
                    self.schematic.show(ui, rect, session, &mut self.tabs)
                });
            }
            Page::Make => self.make.show(ui, session, controls.requests),
            Page::Charts | Page::Map if !session.socket().has_our_map() => {
                _ = card(ui).show(ui, |ui| tabs::lacks_map(ui, session))
            }
            Page::Charts => self.charts.show(ui, session, controls.requests),
            Page::Map => self.map.show(ui, session, controls.requests),
            Page::Ultimate => self.ultimate.show(ui),
        }
    }
}
