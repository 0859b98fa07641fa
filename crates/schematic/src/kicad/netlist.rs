//! The netlist that KiCad would export, so that the board file works before KiCad has been opened.

use std::collections::HashSet;

use board::PURPOSE;

use super::{
    Design,
    syntax::{plain, quoted},
};

pub(super) fn text(design: &Design<'_>) -> String {
    let Design { sheet, references, footprints, .. } = design;
    let mut text =
        "(export (version \"E\")\n  (design (tool \"noughts\"))\n  (components\n".to_owned();
    for ((part, reference), footprint) in
        sheet.contents.parts.iter().zip(references).zip(footprints)
    {
        let [value, footprint, job] = [&part.value, footprint, &part.job].map(|it| plain(it));
        let job = format!("(property (name \"{PURPOSE}\") (value {job}))");
        text += &format!(
            "    (comp (ref \"{reference}\") (value {value}) (footprint {footprint}) {job})\n"
        );
    }
    text += "  )\n  (nets\n";
    let labelled: HashSet<_> = sheet.labels.iter().map(|label| label.net).collect();
    for (index, net) in sheet.contents.nets.iter().enumerate() {
        let Some((part, pin)) = net.pins.first() else { continue };
        let name = match net.rail {
            Some(_) => quoted(&design.label(index)),
            None if labelled.contains(&index) => quoted(&format!("/{}", design.label(index))),
            None => plain(&format!("Net-({}-Pad{pin})", references[*part])),
        };
        text += &format!("    (net (code \"{}\") (name {name})", index + 1);
        for (part, pin) in &net.pins {
            text += &format!("\n      (node (ref \"{}\") (pin {}))", references[*part], plain(pin));
        }
        text += ")\n";
    }
    text + "  )\n)\n"
}
