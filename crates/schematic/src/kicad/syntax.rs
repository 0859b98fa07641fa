//! How KiCad writes text, lengths and fonts.

use emath::Pos2;

use crate::Style;

/// One pitch, in millimetres.
pub(super) const PITCH: f32 = 2.54;
/// KiCad gives the height of a capital, and its letters are wide: this is the height that makes a
/// text no longer than the room that it has.
const CAPITAL: f32 = 1.5;

pub(super) const STROKE: &str = "(stroke (width 0) (type default) (color 0 0 0 0))";

/// A string that KiCad takes as it is.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A user's text. Braces would make a variable, a bar or a subscript of it.
pub(super) fn plain(text: &str) -> String {
    quoted(&text.replace('{', "(").replace('}', ")"))
}

/// `/CE` as `~{CE}`.
pub(super) fn barred(name: &str) -> String {
    name.strip_prefix('/').map_or_else(|| name.to_owned(), |name| format!("~{{{name}}}"))
}

/// A length in pitches, in millimetres.
pub(super) fn length(pitches: f32) -> f64 {
    (f64::from(pitches) * f64::from(PITCH) * 1e3).round() / 1e3 + 0.0
}

pub(super) fn pair(Pos2 { x, y }: Pos2) -> String {
    format!("{} {}", length(x), length(y))
}

/// The look of a text, with any `more` such as its justification.
pub(super) fn effects(style: Style, more: &str) -> String {
    let size = length(style.size() * CAPITAL / PITCH);
    let weight = match style {
        Style::Strong => " bold",
        Style::Remark => " italic",
        _ => "",
    };
    format!("(effects (font (size {size} {size}){weight}){more})")
}

/// One of a symbol's fields. `text` is already quoted.
pub(super) fn property((id, name): (u8, &str), text: &str, place: &str, effects: &str) -> String {
    format!("    (property \"{name}\" {text} (id {id}) (at {place}) {effects})\n")
}

pub(super) const REFERENCE: (u8, &str) = (0, "Reference");
pub(super) const VALUE: (u8, &str) = (1, "Value");
pub(super) const FOOTPRINT: (u8, &str) = (2, "Footprint");
