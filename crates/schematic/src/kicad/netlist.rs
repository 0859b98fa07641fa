//! The netlist that KiCad would export, so that the board file works before KiCad has been opened.

use std::collections::HashSet;

use board::{ListedPart, PURPOSE};

use super::{
    Design,
    syntax::{plain, quoted},
};

pub(super) fn text(design: &Design<'_>) -> String {
    let Design { sheet, parts, .. } = design;
    let mut text =
        "(export (version \"E\")\n  (design (tool \"noughts\"))\n  (components\n".to_owned();
    for ListedPart { reference, value, footprint, job, .. } in parts {
        let [value, footprint, job] = [value, footprint, job].map(|it| plain(it));
        let job = format!("(property (name \"{PURPOSE}\") (value {job}))");
        text += &format!(
            "    (comp (ref \"{reference}\") (value {value}) (footprint {footprint}) {job})\n"
        );
    }
    text += "  )\n  (nets\n";
    let labelled: HashSet<_> = sheet.labels.iter().map(|label| label.net).collect();
    for (index, net) in sheet.contents.nets.iter().enumerate() {
        let Some(first) = net.pins.first() else { continue };
        let name = match net.rail {
            Some(_) => quoted(&design.label(index)),
            None if labelled.contains(&index) => quoted(&format!("/{}", design.label(index))),
            None => plain(&format!("Net-({}-Pad{})", parts[first.part].reference, first.number)),
        };
        text += &format!("    (net (code \"{}\") (name {name})", index + 1);
        for pin in &net.pins {
            let (reference, number) = (&parts[pin.part].reference, plain(&pin.number));
            text += &format!("\n      (node (ref \"{reference}\") (pin {number}))");
        }
        text += ")\n";
    }
    text + "  )\n)\n"
}
