//! What the pages to print share.

use strings::xml_text;

/// A web page, with its title as its heading. `meta` is any more of its head.
pub(crate) fn document(title: &str, meta: &str, style: &str, body: &str) -> String {
    let title = xml_text(title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         {meta}<title>{title}</title>\n<style>\n{style}\n</style>\n<h1>{title}</h1>\n{body}</html>\n"
    )
}
