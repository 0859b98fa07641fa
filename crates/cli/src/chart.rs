//! `noughts chart`.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use game::Player;
use rom::StoredTable;
use table::{
    chart::{Chart, Charts, Ending, Node},
    grade::Flaw,
};

use crate::{
    board_args::BoardArgs,
    files::{self, Files},
    image_args::RomArgs,
    output::{self, ADDRESS, BAD, BYTE, CAUTION, FAINT, GOOD, STRONG, Status, say},
};

const INDEX: &str = "index.html";

/// Draw the table as charts: trees of boards, addresses and bytes
///
/// With the human first there is a chart for each first two moves, such as X7,4. With the machine
/// first there is one for each answer to each opening, such as O5,X1. With no name, this lists them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  noughts chart X7,4
  noughts chart O5,X1 --rom dump.bin -o chart.svg
  noughts chart --all -o charts")]
pub(crate) struct Args {
    /// The chart to draw, such as X7,4 or O5,X1
    #[arg(value_name = "CHART")]
    name: Vec<String>,

    /// Draw every chart
    #[arg(long, conflicts_with = "name")]
    all: bool,

    /// Leave out the addresses, bytes and replies, for a pupil to fill in
    #[arg(long, requires = "output")]
    blank: bool,

    /// Write SVG to this file (- is standard output), or with --all to this folder, with an index
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    #[command(flatten)]
    rom: RomArgs,

    #[command(flatten)]
    board: BoardArgs,
}

pub(crate) fn run(args: &Args, files: &mut Files) -> anyhow::Result<Status> {
    let board = args.board.board_with_warnings(files)?;
    let fit = args.rom.fit(files, &board, args.board.named().is_some())?;
    let layout = board
        .table_layout(fit.encoding)
        .map_err(|reason| anyhow!("no table can be read from this board's chip: {reason}"))?;
    // A handout is passed around, so it does not say where the file is kept.
    let source = match args.rom.path() {
        Some(path) => {
            let name = files::input_name(Path::new(path.file_name().unwrap_or_default()));
            format!("{name} (CRC-32 {:08x})", fit.image.crc32())
        }
        None => "the classic image of noughts, a reconstruction".to_owned(),
    };
    let charts = StoredTable { image: &fit.image, layout: &layout }.charts();
    let named = (!args.name.is_empty()).then(|| charts.find(&args.name.join(" "))).transpose()?;
    let draw =
        |chart: &Chart| if args.blank { chart.blank_svg(&source) } else { chart.svg(&source) };
    match (named, &args.output) {
        (Some(chart), Some(path)) => {
            if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
                bail!("a chart is written as SVG, so {} should end in .svg", path.display());
            }
            files.write(path, draw(chart).as_bytes())?;
        }
        (Some(chart), None) => print(std::slice::from_ref(chart)),
        (None, Some(folder)) if args.all => {
            let page = |chart: &Chart| (format!("{}.svg", chart.name), draw(chart));
            let mut pages: Vec<_> = charts.all().iter().map(page).collect();
            pages.push((INDEX.to_owned(), charts.index(&source)));
            files.write_folder(folder, &pages)?;
            let (count, index) = (charts.all().len(), folder.join(INDEX));
            output::inform(format!("Wrote {count} charts and {}", index.display()));
        }
        (None, Some(_)) => bail!("name the chart to write, such as X7,4, or use --all"),
        (None, None) if args.all => print(charts.all()),
        (None, None) => list(&charts),
    }
    Ok(Status::Fine)
}

fn list(charts: &Charts) {
    for first in Player::BOTH.into_iter().filter(|&first| charts.side(first).next().is_some()) {
        let gap = if first == Player::Human { "" } else { "\n" };
        say!("{gap}{STRONG}The {first} starts{STRONG:#}");
        for chart in charts.side(first) {
            let flawed =
                if chart.is_flawed() { format!("  {BAD}flawed{BAD:#}") } else { String::new() };
            let (name, fresh, summary) = (&chart.name, chart.fresh, chart.summary());
            say!("  {name:<5} {fresh:>3} new of {summary}{flawed}");
        }
        say!("{}", charts.tally(first));
    }
}

fn print(charts: &[Chart]) {
    for chart in charts {
        let (name, first, summary) = (&chart.name, chart.first(), chart.summary());
        say!("{STRONG}Chart {name}{STRONG:#}: the {first} starts. {summary}.\n");
        say!("{FAINT}human       board         address  byte  reply{FAINT:#}");
        print_tree(chart, 0, "", "");
        say!("");
    }
    say!("{FAINT}Boards are row by row, after the reply. * is also in another chart.{FAINT:#}");
}

/// `branch` goes before this node's line, and `trunk` before those of its sequels.
fn print_tree(chart: &Chart, index: usize, branch: &str, trunk: &str) {
    let node = &chart.nodes()[index];
    let human = node.moves.last().map_or("-".to_owned(), |tile| format!("X{tile}"));
    let lookup = node.reply.map_or(String::new(), |reply| {
        let tile = reply.tile.map_or("--".to_owned(), |tile| format!("O{tile}"));
        let (address, byte, shared) =
            (reply.address, reply.byte, if reply.shared { '*' } else { ' ' });
        format!("{ADDRESS}{address:>7}{ADDRESS:#}{shared} {BYTE}{byte:02X}{BYTE:#}    {tile}")
    });
    let line = format!(
        "{:<11} {}   {lookup:<17}  {}",
        format!("{branch}{human}"),
        node.played().cells(),
        remark(node)
    );
    say!("{}", line.trim_end());
    let mut children = chart.children(index).peekable();
    while let Some(child) = children.next() {
        let (branch, below) =
            if children.peek().is_some() { ("├ ", "│ ") } else { ("└ ", "  ") };
        print_tree(chart, child, &format!("{trunk}{branch}"), &format!("{trunk}{below}"));
    }
}

fn remark(node: &Node) -> String {
    let (style, words) = match (node.reply.and_then(|reply| reply.flaw), node.ending) {
        (Some(Flaw::Loss), _) => (BAD, "blunder: lets X force a win"),
        (Some(Flaw::MissedWin), _) => (CAUTION, "gives up a forced win"),
        (_, Some(Ending::Win)) => (GOOD, Ending::Win.label()),
        (_, Some(Ending::Draw)) => (STRONG, Ending::Draw.label()),
        (_, Some(ending)) => (BAD, ending.label()),
        (_, None) if node.reply.is_none() => (FAINT, "opening, by the wheel"),
        (_, None) if node.parent.is_none() => (FAINT, "opening"),
        (_, None) => return String::new(),
    };
    format!("{style}{words}{style:#}")
}
