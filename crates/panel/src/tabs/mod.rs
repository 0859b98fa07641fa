//! The tabs below the bench.

mod breakpoints;
mod chips;
mod experiments;
mod finding;
mod lookups;
mod memory;
mod save_menu;
mod troubleshoot;
mod verdict;
mod waveform;
mod why;

use std::ops::RangeInclusive;

use board::Fault;
use egui::{Align, Popup, Rect, ScrollArea, Ui};
use game::Address;
pub(crate) use save_menu::save_menu;
use serde::Deserialize;

use crate::{
    look::{
        controls::{Icon, IconButton, aside, tab, title},
        layout::{PADDING, Spot, in_card, row, scroll, spot},
        screen::{control_height, is_narrow, is_small},
    },
    model::session::Session,
    request::Request,
};

/// The height of the row of titles.
pub(crate) const STRIP: f32 = 40.0;
/// The space between the bench and the open tab.
const GAP: f32 = 10.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tab {
    #[default]
    Lookups,
    Why,
    Verdict,
    Waveform,
    Memory,
    Chips,
    Breakpoints,
    Experiments,
    Troubleshoot,
}

impl Tab {
    /// Each tab, its title, and the height that its contents need. The stage shrinks to give it that.
    const ALL: [(Self, &str, f32); 9] = [
        (Self::Lookups, "Lookups", 56.0),
        (Self::Why, "Why this byte?", 180.0),
        (Self::Verdict, "Verdict", 180.0),
        (Self::Waveform, "Waveform", 330.0),
        (Self::Memory, "Memory", 300.0),
        (Self::Chips, "Chips", 420.0),
        (Self::Breakpoints, "Breakpoints", 150.0),
        (Self::Experiments, "Experiments", 180.0),
        (Self::Troubleshoot, "Troubleshoot", 180.0),
    ];

    /// The tab so many places on, going round.
    pub(crate) fn after(self, places: isize) -> Self {
        Self::ALL[(self as isize + places).rem_euclid(Self::ALL.len() as isize) as usize].0
    }
}

#[derive(Default)]
pub(crate) struct Tabs {
    pub(crate) open: Tab,
    waveform: waveform::Waveform,
    memory: memory::Memory,
    chips: chips::Chips,
    breakpoints: breakpoints::Breakpoints,
    experiments: experiments::Experiments,
    troubleshoot: troubleshoot::Troubleshoot,
}

impl Tabs {
    /// The height that the open tab needs, and the height that it would like.
    pub(crate) fn heights(&self, session: &mut Session) -> RangeInclusive<f32> {
        let has_list = match self.open {
            Tab::Verdict => finding::Row::all(session.report()).len() > 2,
            Tab::Troubleshoot => self.troubleshoot.has_list(),
            _ => false,
        };
        let needed = if has_list { 330.0 } else { Tab::ALL[self.open as usize].2 };
        // The small tabs ask for the same, so that the bench stays as it is. Lookups leaves it more.
        let liked = if self.open == Tab::Lookups { 86.0 } else { needed.max(180.0) };
        let frame = GAP + 2.0 * PADDING;
        needed + frame..=liked + frame
    }

    pub(crate) fn show_in_memory(&mut self, address: Address, session: &Session) {
        self.open = Tab::Memory;
        self.memory.visit(address, session);
    }

    /// The nets that the user has added to the waveform, by name.
    pub(crate) fn added_nets(&mut self) -> &mut Vec<String> {
        &mut self.waveform.added
    }

    /// The faults that would explain the builder's answers so far.
    pub(crate) fn suspects(&mut self, session: &Session) -> Vec<Fault> {
        self.troubleshoot.suspects(session)
    }

    pub(crate) fn show_titles(&mut self, ui: &mut Ui, strip: Rect, session: &Session) {
        let mut titles = row(ui, "tabs", strip);
        let size = if is_narrow(ui) { 13.0 } else { 14.0 };
        if is_narrow(ui) {
            titles.spacing_mut().item_spacing.x = 0.0;
        }
        for (which, title, _) in Tab::ALL {
            let count =
                if which == Tab::Breakpoints { session.playback.breakpoints.len() } else { 0 };
            let title = if count > 0 { format!("{title} ({count})") } else { title.to_owned() };
            let response = tab(&mut titles, &title, size, which == self.open, Align::Min);
            if response.on_hover_text("T shows the next tab, and Shift+T the one before").clicked()
            {
                self.open = which;
                ui.ctx().request_repaint();
            }
        }
    }

    /// On a small screen, a menu above the open tab takes the place of the titles.
    fn show_menu(&mut self, ui: &mut Ui) {
        let title = Tab::ALL[self.open as usize].1;
        Popup::menu(&ui.add(IconButton::new(Icon::Open, title, &format!("Tab: {title}")))).show(
            |ui| {
                ScrollArea::vertical().show(ui, |ui| {
                    for (which, title, _) in Tab::ALL {
                        if ui.selectable_value(&mut self.open, which, title).clicked() {
                            Spot::Tab.reveal(ui.ctx());
                        }
                    }
                });
            },
        );
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        session: &mut Session,
        requests: &mut Vec<Request>,
    ) {
        let mut body = rect.with_min_y(rect.top() + GAP);
        if is_small(ui) {
            let menu = body.with_max_y(body.top() + control_height(ui));
            self.show_menu(&mut row(ui, "tab menu", menu));
            body = body.with_min_y(menu.bottom() + 6.0).with_max_y(menu.bottom() + 360.0);
        }
        let bottom = in_card(ui, Tab::ALL[self.open as usize].1, body, |ui| {
            self.show_open(ui, session, requests)
        });
        spot(ui, Spot::Tab, body.with_max_y(bottom));
    }

    fn show_open(&mut self, ui: &mut Ui, session: &mut Session, requests: &mut Vec<Request>) {
        match self.open {
            Tab::Waveform | Tab::Chips | Tab::Breakpoints | Tab::Troubleshoot
                if ui.available_width() < 700.0 =>
            {
                title(ui, "This tab needs a wider screen");
                aside(ui, "Try a tablet or a computer, or turn a large phone on its side.");
            }
            Tab::Lookups => lookups::show(ui, session),
            Tab::Why if lacks_map(ui, session) => {}
            Tab::Why => why::show(ui, session),
            Tab::Verdict => verdict::show(ui, session, requests),
            Tab::Waveform => self.waveform.show(ui, session, requests),
            Tab::Memory => self.memory.show(ui, session, requests),
            Tab::Chips => self.chips.show(ui, session),
            Tab::Breakpoints => _ = scroll(ui, "all", |ui| self.breakpoints.show(ui, session)),
            Tab::Experiments => _ = scroll(ui, "all", |ui| self.experiments.show(ui, session)),
            Tab::Troubleshoot => self.troubleshoot.show(ui, session),
        }
    }
}

/// If the board does not have our address map, says so in place of a view that needs it.
pub(crate) fn lacks_map(ui: &mut Ui, session: &Session) -> bool {
    let Some(reason) = session.lacks_map() else { return false };
    title(ui, reason);
    aside(
        ui,
        "On our boards the discs are the address, and the byte is a tile's number, so every byte can be read as a move. Verdict still grades this board.",
    );
    true
}
