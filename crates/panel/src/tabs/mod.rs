//! The tabs below the bench.

mod breakpoints;
mod chips;
mod experiments;
mod finding;
mod lookups;
mod memory;

mod troubleshoot;
pub(crate) mod verdict;
mod waveform;
mod why;

use std::ops::RangeInclusive;

use egui::{Align, Rect, Ui, vec2};

use crate::{
    look::{
        controls::{aside, drop_down, tab, title},
        entry::Entry,
        layout::{PADDING, in_card, row, scroll, space, spot},
        screen::{control_height, is_narrow, is_small},
        theme::Palette,
    },
    model::{
        Model,
        message::Message,
        place::{Spot, Tab},
        session::Session,
        settings::View,
        workspace::Workspace,
    },
    outbox::Sends,
};

/// The height of the row of titles.
pub(crate) const STRIP: f32 = 40.0;
/// The space between the bench and the open tab.
const GAP: f32 = 10.0;

/// Each tab, its title, and the height that its contents need. The stage shrinks to give it that.
const TABS: [(Tab, &str, f32); 9] = [
    (Tab::Lookups, "Lookups", 56.0),
    (Tab::Why, "Why this byte?", 180.0),
    (Tab::Verdict, "Verdict", 180.0),
    (Tab::Memory, "Memory", 300.0),
    (Tab::Waveform, "Waveform", 330.0),
    (Tab::Chips, "Chips", 420.0),
    (Tab::Breakpoints, "Breakpoints", 150.0),
    (Tab::Experiments, "Experiments", 180.0),
    (Tab::Troubleshoot, "Troubleshoot", 180.0),
];

/// The tab so many places on, going round.
pub(crate) fn after(tab: Tab, places: isize) -> Tab {
    TABS[(tab as isize + places).rem_euclid(TABS.len() as isize) as usize].0
}

/// The height that the open tab needs, and the height that it would like.
pub(crate) fn heights(
    Workspace { session, answers, place, .. }: &Workspace,
) -> RangeInclusive<f32> {
    let has_list = match place.tab {
        Tab::Verdict => finding::Row::all(session.report()).len() > 2,
        Tab::Troubleshoot => troubleshoot::has_list(answers),
        _ => false,
    };
    let needed = if has_list { 330.0 } else { TABS[place.tab as usize].2 };
    // The small tabs ask for the same, so that the bench stays as it is. Lookups leaves it more.
    let liked = if place.tab == Tab::Lookups { 86.0 } else { needed.max(180.0) };
    let frame = GAP + 2.0 * PADDING;
    needed + frame..=liked + frame
}

#[derive(Default)]
pub(crate) struct Tabs {
    /// The debugger's tab that was last open.
    in_debugger: Option<Tab>,
    waveform: waveform::Waveform,
    pub(crate) memory: memory::Memory,
    chips: chips::Chips,
    breakpoint: Entry,
    experiments: experiments::Experiments,
    troubleshoot: troubleshoot::TroubleshootTab,
}

impl Tabs {
    /// The nets that the user has added to the waveform, by name.
    pub(crate) fn added_nets(&mut self) -> &mut Vec<String> {
        &mut self.waveform.added
    }

    /// The debugger's five titles are behind one, until that is open.
    pub(crate) fn show_titles(&mut self, ui: &mut Ui, strip: Rect, workspace: &Workspace) {
        let (open, size) = (workspace.place.tab, if is_narrow(ui) { 13.0 } else { 14.0 });
        let ui = &mut row(ui, "tabs", strip);
        if is_narrow(ui) {
            ui.spacing_mut().item_spacing.x = 0.0;
        }
        self.in_debugger = Some(open).filter(|open| open.is_in_debugger()).or(self.in_debugger);
        let breakpoints = workspace.session.playback.breakpoints.len();
        for (which, title, _) in TABS {
            if which == Tab::Waveform {
                let (gap, line) = (space(ui, vec2(9.0, 16.0)), Palette::of(ui.ctx()).line);
                ui.painter().vline(gap.center().x, gap.y_range(), (1.0, line));
            }
            if which.is_in_debugger() && !open.is_in_debugger() {
                let debugger =
                    tab(ui, "Debugger…", size, false, Align::Min).accessible_name("Debugger");
                let debugger = debugger
                    .on_hover_text("Waveform, Chips, Breakpoints, Experiments and Troubleshoot");
                return debugger.sends(Message::ChooseTab(self.in_debugger.unwrap_or(which)));
            }
            let title = if which == Tab::Breakpoints && breakpoints > 0 {
                format!("{title} ({breakpoints})")
            } else {
                title.to_owned()
            };
            let response = tab(ui, &title, size, which == open, Align::Min);
            response
                .on_hover_text("T shows the next tab, and Shift+T the one before")
                .sends(Message::ChooseTab(which));
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, rect: Rect, model: &Model) {
        let (mut body, open) = (rect.with_min_y(rect.top() + GAP), model.workspace().place.tab);
        if is_small(ui) && model.view() == View::Bench {
            let menu = body.with_max_y(body.top() + control_height(ui));
            show_menu(&mut row(ui, "tab menu", menu), open);
            body = body.with_min_y(menu.bottom() + 6.0).with_max_y(menu.bottom() + 360.0);
        }
        let bottom = in_card(ui, TABS[open as usize].1, body, |ui| self.show_open(ui, model));
        spot(ui, Spot::Tab, body.with_max_y(bottom));
    }

    fn show_open(&mut self, ui: &mut Ui, model: &Model) {
        let Workspace { session, answers, place, .. } = model.workspace();
        match place.tab {
            Tab::Waveform | Tab::Chips | Tab::Breakpoints | Tab::Troubleshoot
                if ui.available_width() < 700.0 =>
            {
                title(ui, "This tab needs a wider screen");
                aside(ui, "Try a tablet or a computer, or turn a large phone on its side.");
            }
            Tab::Lookups => lookups::show(ui, session, model.shows_own()),
            Tab::Why => match session.table() {
                Some(table) => why::show(ui, session, table),
                None => show_no_table(ui, session),
            },
            Tab::Verdict => verdict::show(ui, session),
            Tab::Memory => self.memory.show(ui, model),
            Tab::Waveform => self.waveform.show(ui, session),
            Tab::Chips => self.chips.show(ui, session),
            Tab::Breakpoints => {
                _ = scroll(ui, "all", |ui| breakpoints::show(ui, &mut self.breakpoint, session))
            }
            Tab::Experiments => _ = scroll(ui, "all", |ui| self.experiments.show(ui, session)),
            Tab::Troubleshoot => self.troubleshoot.show(ui, session, answers),
        }
    }
}

/// On a small screen, a menu above the open tab takes the place of the titles.
fn show_menu(ui: &mut Ui, open: Tab) {
    drop_down(ui, ("Tab", TABS[open as usize].1), 0.0, |ui| {
        for (which, title, _) in TABS {
            if which == Tab::Waveform {
                ui.separator();
                aside(ui, "Debugger");
            }
            ui.selectable_label(which == open, title).sends(Message::ShowTab(which));
        }
    });
}

/// In place of a view that needs a table.
pub(crate) fn show_no_table(ui: &mut Ui, session: &Session) {
    title(ui, format!("No table can be read from {}.", session.board().full_name()));
    aside(
        ui,
        "In the games that were played, its addresses were unknown, or a byte did not always light the same lamp. Verdict still grades it.",
    );
}
