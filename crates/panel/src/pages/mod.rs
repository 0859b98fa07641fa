//! The pages that the top bar switches between.

mod charts;
pub(crate) mod make;
mod map;
mod marks;
pub(crate) mod schematic;
pub(crate) mod ultimate;

use egui::{Rect, Ui, vec2};

use crate::{
    look::{
        controls::card,
        layout::{self, region},
        screen::{is_small, margin},
    },
    model::{
        Model,
        place::{Page, Tab},
        settings::View,
    },
    stage,
    tabs::{self, Tabs},
};

/// The space below a page that has no tabs.
const FOOT: f32 = 12.0;

/// Each page, its title and its key. Marks has none, so that no pupil comes on it by a slip.
pub(crate) const PAGES: [(Page, &str, &str); 7] = [
    (Page::Machine, "Machine", "M"),
    (Page::Schematic, "Schematic", "D"),
    (Page::Make, "Make", "K"),
    (Page::Charts, "Charts", "C"),
    (Page::Map, "ROM map", "R"),
    (Page::Ultimate, "Ultimate", "U"),
    (Page::Marks, "Marks", ""),
];

#[derive(Default)]
pub(crate) struct Pages {
    pub(crate) tabs: Tabs,
    pub(crate) schematic: schematic::SchematicPage,
    charts: charts::ChartsPage,
    map: map::MapPage,
    marks: marks::MarksPage,
    ultimate: ultimate::UltimatePage,
}

impl Pages {
    pub(crate) fn show(&mut self, ui: &mut Ui, rect: Rect, model: &Model) {
        let (sides, workspace) = (vec2(margin(ui), 0.0), model.workspace());
        let page = workspace.place.page;
        if page == Page::Machine && model.view() == View::Simple {
            // A lesson in the simple view can be about one tab, which then has the page to itself.
            let is_about_tab =
                model.course.as_ref().is_some_and(|course| course.step().scene.tab != Tab::Lookups);
            let least_height = if is_about_tab { 340.0 } else { 240.0 };
            return layout::page(ui, "simple", rect, least_height, |ui, rect| {
                let rect = rect.shrink2(sides);
                if is_about_tab {
                    self.tabs.show(ui, rect.with_max_y(rect.bottom() - FOOT), model);
                } else {
                    stage::simple::show(ui, rect, model);
                }
            });
        }
        // The tabs' titles lie along the window's edge, where nothing that they open can move them.
        let has_tabs = page == Page::Machine && !is_small(ui);
        let (foot, least_height) = match page {
            _ if is_small(ui) => (0.0, 240.0),
            Page::Machine => {
                (tabs::STRIP, stage::least_height(ui) + tabs::heights(workspace).start().min(242.0))
            }
            Page::Schematic | Page::Make | Page::Ultimate | Page::Marks => (FOOT, 380.0),
            Page::Charts | Page::Map => (FOOT, 480.0),
        };
        let (rect, foot) = rect.split_top_bottom_at_y(rect.bottom() - foot);
        layout::page(ui, PAGES[page as usize].1, rect, least_height, |ui, rect| {
            self.show_page(ui, rect.shrink2(sides), model)
        });
        if has_tabs {
            self.tabs.show_titles(ui, foot.shrink2(sides), workspace);
        }
    }

    fn show_page(&mut self, ui: &mut Ui, rect: Rect, model: &Model) {
        let (workspace, session) = (model.workspace(), &model.workspace().session);
        let inset = if is_small(ui) {
            rect.shrink2(vec2(0.0, 8.0))
        } else {
            rect.with_min_y(rect.top() + 14.0)
        };
        let ui = &mut region(ui, "page", inset);
        match (workspace.place.page, session.table()) {
            (Page::Machine, _) => {
                let bottom = stage::show(ui, rect, tabs::heights(workspace), model);
                self.tabs.show(ui, rect.with_min_y(bottom), model);
            }
            (Page::Schematic, _) => {
                stage::show_around(ui, rect, model, |ui, rect| {
                    self.schematic.show(ui, rect, model, &mut self.tabs)
                });
            }
            (Page::Make, _) => make::show(ui, model),
            (Page::Charts | Page::Map, None) => {
                _ = card(ui).show(ui, |ui| tabs::show_no_table(ui, session))
            }
            (Page::Charts, _) => self.charts.show(ui, session),
            (Page::Map, _) => self.map.show(ui, session),
            (Page::Marks, _) => self.marks.show(ui, model),
            (Page::Ultimate, _) => self.ultimate.show(ui, &workspace.ultimate),
        }
    }
}
