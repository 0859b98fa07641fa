//! Pages to print for a class: a worksheet, the `classic` table, the answers, and a certificate.

use game::{Address, Player, Position, Tile};
use strings::{either, list, xml_text};

use crate::{Strategy, boards, chart::Charts, discs, markup::document, rules::Rules};

const STYLE: &str = "\
body { font: 11pt/1.35 Lato, 'Helvetica Neue', Arial, sans-serif; color: #000; background: #fff;
  max-width: 180mm; margin: 8mm auto }
@page { size: A4; margin: 12mm }
h1 { font-size: 17pt; margin: 0 0 2mm } h2 { font-size: 13pt; margin: 4mm 0 1mm; clear: both; break-after: avoid }
ol { padding-left: 7mm; margin: 0 } li { break-inside: avoid; margin: 0 0 2.2mm; clear: both; min-height: 7mm }
.line { display: inline-block; width: 26mm; border-bottom: .3mm solid; margin-left: 2mm }
.award { border: 1.2mm double; padding: 8mm 12mm; margin-top: 6mm; font-size: 13pt } .award h2 { font-size: 22pt }
.long { width: 60mm } .whole { display: block; width: auto; height: 7mm; margin: 0 } .page { break-before: page }
table { border-collapse: collapse } li table { float: right; margin: 0 0 2mm 4mm }
td { border: .3mm solid; width: 6mm; height: 6mm; padding: 0; text-align: center; font-weight: bold; line-height: 1 }
.key { display: flex; gap: 8mm; align-items: center } .key td { width: 15mm; font-weight: normal }
.row { display: flex; justify-content: space-around; margin: 2mm 0 5mm }
.row td { width: 7mm; height: 7mm } .row .line { display: block; width: 21mm; height: 7mm; margin: 0 }
.rom { columns: 8; column-rule: .2mm solid; font: 9.5pt/1.25 monospace; white-space: pre; margin: 0 }";

const NAME_LINE: &str = "<span class=\"line long\"></span>";

struct Exercise {
    question: String,
    /// Any board that goes beside it.
    board: Option<Position>,
    answer: String,
}

fn ask(question: &str, board: Option<Position>, answer: impl ToString) -> Exercise {
    Exercise { question: question.to_owned(), board, answer: answer.to_string() }
}

fn board(x: &[u8], o: &[u8]) -> Position {
    let tiles = |numbers: &[u8]| numbers.iter().filter_map(|&it| Tile::new(it)).collect();
    Position::new(tiles(x), tiles(o)).unwrap_or(Position::EMPTY)
}

/// The questions on reading a table, under the lessons that they need.
fn reading() -> Vec<(&'static str, Vec<Exercise>)> {
    let table = Strategy::Classic.table();
    let charts = Charts::of_table(&table);
    let (one, three, unknown) = (board(&[9], &[]), board(&[1, 9], &[5]), board(&[2, 5], &[1]));
    let (last, corner) = (board(&[3, 6], &[5]), board(&[1], &[]).discs(Player::Human));
    let twice = Address::of(corner, corner);
    let reply = |position| table.at(position).map_or(0, Tile::number);
    let nodes = charts.find("X7,4").map(|chart| chart.nodes()).unwrap_or_default();
    let survivors = nodes.iter().filter(|node| node.moves.len() == 3 && node.ending.is_none());
    let addresses = vec![
        ask("What address does this board form?", Some(one), one.address()),
        ask("And this one?", Some(three), three.address()),
        ask(
            &format!("Draw the discs that form address {}.", unknown.address()),
            Some(Position::EMPTY),
            discs(unknown.address()),
        ),
    ];
    let bytes = vec![
        ask(
            "Look the address of question 2 up in the printed table. Which tile does the machine play?",
            None,
            reply(three),
        ),
        ask(
            "The machine starts. Which address does it read first?",
            None,
            Position::EMPTY.address(),
        ),
    ];
    let origin = vec![
        ask(
            "On the Charts page, open chart X7,4. Which third move is the only one that does not lose at once?",
            None,
            either(survivors.map(|it| it.moves[2])),
        ),
        ask(
            &format!("Address {twice} can never occur. Which tile does it claim twice?"),
            None,
            list(twice.discs(Player::Human).iter()),
        ),
        ask(
            "Each of nine tiles is empty, X or O. How many boards is that?",
            None,
            boards().count(),
        ),
    ];
    let to_hand_in = vec![
        ask(
            "Be the machine. What is this board's address, and which tile does the table give? (2 marks)",
            Some(last),
            format!("{}; tile {}", last.address(), reply(last)),
        ),
        ask(
            "A four-by-four game has two wires for each tile. How many addresses has its table? (1 mark)",
            None,
            1_u64 << (2 * 4 * 4),
        ),
        ask(
            "Does the machine think? Give one thing that you saw today as your reason. (2 marks)",
            None,
            "Either view. One mark for a piece of evidence, such as the spoilt byte or their own game as the chip. One for saying who did the thinking, or when.",
        ),
    ];
    vec![
        ("After lesson 2", addresses),
        ("After lesson 3", bytes),
        ("After lessons 5 and 6", origin),
        ("After lesson 8: to hand in", to_hand_in),
    ]
}

fn making() -> Vec<(&'static str, Vec<Exercise>)> {
    let rules: Rules = "win, block, centre, corner, side".parse().unwrap_or_default();
    let fire = |text: &str, position| {
        let fired =
            rules.choose(position).map(|(index, tile)| format!("{}: tile {tile}", rules.0[index]));
        ask(text, Some(position), fired.unwrap_or_default())
    };
    let trap = board(&[1, 9], &[5]);
    let safe =
        trap.free().iter().filter(|&it| trap.value_of(Player::Machine, it) >= game::Value::Draw);
    let first = format!(
        "The rules are <b>{rules}</b>. The first that can be used decides, and takes its lowest tile. Which rule fires here, and where does O go?"
    );
    let by_rules = vec![
        fire(&first, board(&[1, 2, 9], &[4, 5])),
        fire("And here?", trap),
        ask("X can now force a win. Which tiles would have been safe for O?", None, either(safe)),
    ];
    let beads = "A matchbox holds 6 beads for tile 2, 3 for tile 4 and 3 for tile 8. What is the chance that it plays tile 2?";
    vec![
        ("After the first two steps of lesson 10", by_rules),
        ("After lesson 11", vec![ask(beads, None, format!("6 in {}", 6 + 3 + 3))]),
    ]
}

/// A table of nine cells.
fn grid(cell: impl Fn(Tile) -> String) -> String {
    let cells = Tile::all()
        .map(|it| format!("{}<td>{}", if it.index() % 3 == 0 { "<tr>" } else { "" }, cell(it)));
    format!("<table>{}</table>", cells.collect::<String>())
}

fn draw(position: Position) -> String {
    grid(|tile| position.at(tile).map(Player::disc).into_iter().collect())
}

fn page(title: &str, top: &str, item: impl Fn(&Exercise) -> String, end: &str) -> String {
    let (mut body, mut number) = (format!("{top}\n"), 1);
    for (heading, exercises) in reading().into_iter().chain(making()) {
        let items: String = exercises.iter().map(|it| format!("<li>{}\n", item(it))).collect();
        body += &format!("<h2>{heading}</h2>\n<ol start=\"{number}\">\n{items}</ol>\n");
        number += exercises.len();
    }
    document(title, "", STYLE, &(body + end))
}

/// A record of a course, as HTML. Its texts may hold anything.
pub fn certificate(course: &str, name: &str, lines: &[String]) -> String {
    let name = if name.trim().is_empty() { NAME_LINE.to_owned() } else { xml_text(name) };
    let lines: String = lines.iter().map(|line| format!("<p>{}</p>\n", xml_text(line))).collect();
    document(course, "", STYLE, &format!("<div class=\"award\">\n<h2>{name}</h2>\n{lines}</div>\n"))
}

/// The tiles' numbers, and what each disc adds to the address.
fn key() -> String {
    let [x, o] =
        Player::BOTH.map(|player| grid(|tile| (1 << Address::line(player, tile)).to_string()));
    format!(
        "<div class=\"key\"><div>Tiles{}</div><div>An X adds{x}</div><div>An O adds{o}</div></div>",
        grid(|tile| tile.to_string())
    )
}

/// One page with every reply, as HTML, with which a pupil can be the EPROM.
pub fn lookup_table() -> String {
    let row = |(address, tile): (Address, Tile)| format!("{:>6} → {tile}\n", address.value());
    let rows: String = Strategy::Classic.table().iter().map(row).collect();
    let body = format!(
        "<p>Add up the discs on the board. Find that address below, and put an O on the tile beside it. \
         You do not need to know the rules, and you will never lose.</p>\n{}\n<h2>Address → tile</h2>\n<p class=\"rom\">{rows}</p>\n",
        key()
    );
    document("Be the EPROM", "", STYLE, &body)
}

/// The pupils' pages, as HTML: the questions, and a blank chart for a table of their own.
pub fn questions() -> String {
    let top = format!("<p>Name{NAME_LINE}</p>\n{}", key());
    let item = |Exercise { question, board, .. }: &Exercise| {
        let lines = if question.starts_with("Does") {
            "<span class=\"line whole\"></span>".repeat(2)
        } else {
            "<span class=\"line\"></span>".to_owned()
        };
        format!("{}{question}{lines}", board.map(draw).unwrap_or_default())
    };
    let row = |count| {
        let card = format!("<div>{}<span class=\"line\"></span></div>", draw(Position::EMPTY));
        format!("<div class=\"row\">{}</div>\n", card.repeat(count))
    };
    let chart = format!(
        "<h1 class=\"page\">A chart of your own</h1>\n<p>On each board, draw the discs and write their address on the line. \
         Then draw your reply, and ring it.</p>\n<h2>X's first move</h2>\n{}<h2>One second move for X</h2>\n{}\
         <h2>Each of X's third moves</h2>\n{}<h2>Each fourth move, where the game goes on</h2>\n{}",
        row(1),
        row(1),
        row(5),
        row(5).repeat(2),
    );
    page("The machine with no processor", &top, item, &chart)
}

/// The teacher's page, as HTML.
pub fn answers() -> String {
    let top = "<p>These are for the <b>classic</b> image, which is a reconstruction.</p>";
    let item = |it: &Exercise| format!("{} <b class=\"answer\">{}</b>", it.question, it.answer);
    page("Answers", top, item, "")
}
