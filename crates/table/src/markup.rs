//! What the pages to print share.

/// A web page, with its title as its heading. `meta` is any more of its head.
pub(crate) fn document(title: &str, meta: &str, style: &str, body: &str) -> String {
    let title = escape(title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         {meta}<title>{title}</title>\n<style>\n{style}\n</style>\n<h1>{title}</h1>\n{body}</html>\n"
    )
}

/// Makes any text safe as the content of an XML or HTML element.
pub(crate) fn escape(text: &str) -> String {
    // XML forbids these characters even as references.
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    let text = text.replace(forbidden, "\u{FFFD}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
