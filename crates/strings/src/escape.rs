//! Making text from outside the program safe to print.

use std::fmt::Display;

/// Whether a terminal would obey a character rather than show it: a control code, a line break or
/// a change of writing direction.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The text with escapes such as `\n` for what cannot be printed.
pub fn printable(text: impl Display) -> String {
    escape(&text.to_string(), |c| c.escape_default().to_string())
}

/// The text with each unprintable character replaced by what `spell` makes of it.
pub fn escape(text: &str, spell: impl Fn(char) -> String) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) { escaped += &spell(c) } else { escaped.push(c) }
    }
    escaped
}

/// Makes any text safe as the content of an XML or HTML element.
pub fn xml_text(text: &str) -> String {
    // XML forbids these characters even as references.
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    let text = text.replace(forbidden, "\u{FFFD}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
