//! A web page that lists every chart, and prints as a booklet of them.

use game::Player;
use strings::xml_text;

use super::{Chart, Charts};
use crate::markup::document;

const VIEWPORT: &str = "<meta name=\"viewport\" content=\"width=device-width\">\n";
const STYLE: &str = "\
body { font: 16px/1.5 Lato, 'Helvetica Neue', Arial, sans-serif; color: #1d2430; background: #fff;
  max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: .15rem .75rem .15rem 0; border-bottom: 1px solid #e4e8ed }
a { color: #007c91 }
.flawed, .flawed a { color: #c62828; font-weight: bold }
img { display: none }
@media print { img { display: block; max-width: 100%; max-height: 95vh; break-before: page } }";

impl Charts {
    /// An HTML page that links to each chart as `NAME.svg`. `source` is as for [`Chart::svg`].
    pub fn index(&self, source: &str) -> String {
        let (source, sides) =
            (xml_text(source), Player::BOTH.map(|first| side(self, first)).concat());
        let mut body = format!(
            "<p>Drawn from {source}. Print this page to get every chart, one to a sheet.</p>\n{sides}"
        );
        for name in self.all().iter().map(|chart| &chart.name) {
            body += &format!("<img src=\"{name}.svg\" alt=\"Chart {name}\">\n");
        }
        document("Reply charts", VIEWPORT, STYLE, &body)
    }
}

fn side(charts: &Charts, first: Player) -> String {
    let mut total = 0;
    let row = |chart: &Chart| {
        total += chart.fresh;
        let class = if chart.is_flawed() { " class=\"flawed\"" } else { "" };
        let (name, summary, fresh) = (&chart.name, chart.summary(), chart.fresh);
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
