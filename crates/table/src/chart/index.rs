//! A web page that lists every chart, and prints as a booklet of them.

use game::Player;

use super::{Chart, Charts, svg::escape};

const STYLE: &str = "\
body { font: 16px/1.5 Lato, 'Helvetica Neue', Arial, sans-serif; color: #1d2430; background: #fff;
  max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: .15rem .75rem .15rem 0; border-bottom: 1px solid #e4e8ed }
a { color: #007c91 }
.flawed, .flawed a { color: #c62828; font-weight: bold }
img { display: none }
@media print { img { display: block; max-width: 100%; max-height: 95vh; break-before: page } }";

pub(super) fn page(charts: &Charts, source: &str) -> String {
    let source = escape(source);
    let sides: String = Player::BOTH.map(|first| side(charts, first)).concat();
    let image = |chart: &Chart| format!("<img src=\"{0}.svg\" alt=\"Chart {0}\">\n", chart.name());
    let images: String = charts.all().iter().map(image).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Reply charts</title>\n<style>\n{STYLE}\n</style>\n<h1>Reply charts</h1>\n\
         <p>Drawn from {source}. Print this page to get every chart, one to a sheet.</p>\n\
         {sides}{images}</html>\n"
    )
}

fn side(charts: &Charts, first: Player) -> String {
    let mut total = 0;
    let row = |chart: &Chart| {
        total += chart.fresh();
        let class = if chart.is_flawed() { " class=\"flawed\"" } else { "" };
        let (name, summary, fresh) = (chart.name(), chart.summary(), chart.fresh());
        format!(
            "<tr{class}><td><a href=\"{name}.svg\">{name}</a><td>{summary}<td>{fresh}<td>{total}\n"
        )
    };
    let rows: String = charts.side(first).map(row).collect();
    format!(
        "<h2>The {first} starts</h2>\n<p>{}</p>\n<table>\n\
         <tr><th>Chart<th>Holds<th>New addresses<th>So far\n{rows}</table>\n",
        charts.tally(first)
    )
}
