//! What this is, and its keys.

use egui::{Grid, Ui};

use crate::{
    keys,
    look::{
        controls::{aside, styled, title},
        screen::worded,
        theme::{Palette, mono},
    },
};

pub(super) fn show(ui: &mut Ui) {
    let palette = Palette::of(ui.ctx());
    ui.heading(concat!("noughts ", env!("CARGO_PKG_VERSION")));
    ui.label(
        "An emulator of the noughts-and-crosses machine that Dr Hugo Holden published in Silicon Chip in 2023. It has \
         no processor: the discs form an address, and an EPROM holds the reply there.",
    );
    aside(
        ui,
        "Published: that idea, the charts and the example addresses. Our reconstruction: the circuits, the map from \
         discs to address lines, and the built-in images. The original's schematic and ROM are not available to us.",
    );
    ui.add_space(6.0);
    ui.spacing_mut().interact_size.y = 18.0;
    let columns = if ui.available_width() < 700.0 { 1 } else { keys::HELP.len() };
    ui.columns(columns, |uis| {
        for (index, (heading, keys)) in keys::HELP.into_iter().enumerate() {
            let ui = &mut uis[index % columns];
            title(ui, heading);
            let grid =
                Grid::new(heading).spacing([12.0, 4.0]).max_col_width(ui.available_width() - 110.0);
            grid.show(ui, |ui| {
                for (key, action) in keys.iter().filter(|(key, _)| keys::works(key)) {
                    styled(ui, worded(ui, *key), mono(13.0), palette.accent);
                    ui.label(worded(ui, *action));
                    ui.end_row();
                }
            });
        }
    });
}
