//! The menu of formats, for the Memory tab and the File menu.

use egui::Ui;
use rom::format::Format;

use crate::{request::Request, words::capitalised};

/// One entry for each format that can be written.
pub(crate) fn save_menu(ui: &mut Ui, requests: &mut Vec<Request>) {
    for &format in Format::ALL {
        if ui.button(format!("{} (.{})", capitalised(format.name()), format.extension())).clicked()
        {
            requests.push(Request::SaveRom(format));
        }
    }
}
