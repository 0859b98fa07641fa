//! A chart as a page to print. Every mark differs in shape or words as well as in colour, so that
//! it survives a black-and-white copier.

use emath::{Pos2, Rect, Vec2, pos2, vec2};
use game::{Player, Tile};
use itertools::Itertools;
use strings::xml_text;

use super::{Card, Chart, Ending, Layout, Node};
use crate::grade::Flaw;

const INK: &str = "#1d2430";
const FAINT: &str = "#5c6675";
const RULE: &str = "#aab2bd";
/// Addresses are cyan and bytes red, as in the article. Both are dark enough to read on paper.
const CYAN: &str = "#007c91";
const RED: &str = "#c62828";
const GREEN: &str = "#1f6f3d";
const AMBER: &str = "#9a5b00";

const LATEST: &str = r##"fill="#e4e8ed""##;
const LIT: &str = r##"fill="#fde3e1""##;
const DASHED: &str = r#" stroke-dasharray="5 3""#;
const BOLD: &str = r#" font-weight="bold""#;

const SANS: &str = "Lato, 'Helvetica Neue', Arial, sans-serif";
const MONO: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";

/// The width of a digit of `MONO` at 15 px.
const DIGIT: f32 = 9.0;
const MARGIN: f32 = 32.0;
const HEADER: f32 = 84.0;
const FOOTER: f32 = 84.0;
/// The key needs this much.
const NARROWEST: f32 = 748.0;
/// The most characters of the image's name that fit in the footer, even if all are wide.
const LONGEST_SOURCE: usize = 60;

impl Chart {
    /// The chart as a page to print. `source` names the image, and may be any text.
    pub fn svg(&self, source: &str) -> String {
        page(self, source, false)
    }

    /// The same page with its addresses, bytes and replies left for a pupil to fill in.
    pub fn blank_svg(&self, source: &str) -> String {
        page(self, source, true)
    }
}

fn page(chart: &Chart, source: &str, is_blank: bool) -> String {
    let Layout { size, cards } = chart.layout();
    let inner = size.x.max(NARROWEST);
    let flawed = chart.is_flawed() && !is_blank;
    let key_height = FOOTER + if flawed { 22.0 } else { 0.0 };
    let (width, height) = (inner + 2.0 * MARGIN, HEADER + size.y + key_height + 2.0 * MARGIN);
    let task = "Under each board, write its address and the byte there. Then draw in the O";
    let (name, summary) = (&chart.name, if is_blank { task.to_owned() } else { chart.summary() });

    let mut svg = Svg(vec![format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{SANS}" role="img">
<title>Chart {name}</title>
<desc>{summary}. Drawn from {}.</desc>
<style>@media print {{ :root {{ width: 100%; height: 100% }} }}</style>
<rect width="{width}" height="{height}" fill="#fff"/>"##,
        xml_text(source)
    )]);
    svg.text(MARGIN, MARGIN + 14.0, 28.0, INK, BOLD, &format!("Chart {name}"));
    let starts = format!("The {} starts. {summary}.", chart.first());
    svg.text(MARGIN, MARGIN + 46.0, 15.0, FAINT, "", &starts);

    let left = MARGIN + (inner - size.x) / 2.0;
    svg.0.push(format!(r#"<g transform="translate({left} {})">"#, MARGIN + HEADER));
    // One path for all, because siblings share a stretch, which would darken if drawn twice.
    let path = cards[1..].iter().map(|card| format!("M{}", coordinates(&card.edge))).join("");
    svg.0.push(format!(r#"<path d="{path}" fill="none" stroke="{FAINT}" stroke-width="1.5"/>"#));
    for (node, card) in chart.nodes().iter().zip(&cards) {
        if is_blank { svg.blank_card(node, card) } else { svg.card(node, card) }
    }
    svg.0.push("</g>".to_owned());
    svg.key(MARGIN + HEADER + size.y + 26.0, inner, is_blank, flawed, source);
    svg.0.join("\n") + "\n</svg>\n"
}

/// The elements of a page, one a line.
struct Svg(Vec<String>);

impl Svg {
    fn card(&mut self, node: &Node, card: &Card) {
        let (outline, thickness) = match node.flaw() {
            Some(Flaw::MissedWin) => (AMBER, 2.5),
            Some(_) => (RED, 2.5),
            None => (RULE, 1.0),
        };
        let dashes = if node.parent.is_none() { DASHED } else { "" };
        let style =
            format!(r##"fill="#fff" stroke="{outline}" stroke-width="{thickness}"{dashes}"##);
        self.rect(card.frame, 4.0, &style);
        self.board(node, card);

        if let Some(reply) = node.reply {
            let address = reply.address.to_string();
            // On one line they read as a phrase, so a short address draws the two together.
            let spare = if card.address.top() == card.byte.top() { 6 - address.len() } else { 0 };
            let byte = card.byte.translate(Vec2::LEFT * spare as f32 * DIGIT / 2.0);
            self.label(card.address, 15.0, CYAN, MONO, &address);
            self.label(byte, 15.0, RED, MONO, &format!("→ {:02X}", reply.byte));
            if reply.shared {
                self.diamond(card.shared.center());
            }
        }
        if let Some(note) = node.note() {
            let (fill, ink) = match (node.flaw(), node.ending) {
                (Some(Flaw::MissedWin), _) => (AMBER, "#fff"),
                (None, Some(Ending::Win)) => ("#e1f2e6", GREEN),
                (None, Some(Ending::Draw) | None) => ("#d5dae1", INK),
                _ => (RED, "#fff"),
            };
            self.rect(card.note, card.note.height() / 2.0, &format!(r#"fill="{fill}""#));
            self.label(card.note, 12.0, ink, SANS, note);
        }
    }

    fn blank_card(&mut self, node: &Node, card: &Card) {
        self.rect(card.frame, 4.0, &format!(r##"fill="#fff" stroke="{RULE}""##));
        self.board(&Node { reply: None, ..node.clone() }, card);
        for place in [card.address, card.byte].into_iter().filter(|_| node.reply.is_some()) {
            let place = place.expand2(vec2(-2.0, 2.0));
            self.line([place.left_bottom(), place.right_bottom()], FAINT, 0.8);
        }
    }

    /// The board, and the move that is its heading.
    fn board(&mut self, node: &Node, card: &Card) {
        let (board, side, played) = (card.board, card.board.width() / 3.0, node.played());
        let square = |tile: Tile| {
            let place = vec2((tile.index() % 3) as f32, (tile.index() / 3) as f32);
            Rect::from_min_size(board.min + place * side, Vec2::splat(side))
        };
        let lit = node.reply.and_then(|reply| reply.tile);
        if let Some(&tile) = node.moves.last() {
            self.label(card.heading, 15.0, INK, SANS, &format!("X{tile}"));
            self.rect(square(tile), 0.0, LATEST);
        }
        if let Some(tile) = lit {
            self.rect(square(tile), 0.0, LIT);
        }
        for Pos2 { x, y } in [side, 2.0 * side].map(|third| board.min + Vec2::splat(third)) {
            self.line([pos2(x, board.top()), pos2(x, board.bottom())], RULE, 1.0);
            self.line([pos2(board.left(), y), pos2(board.right(), y)], RULE, 1.0);
        }
        for player in Player::BOTH {
            let mut line = played.discs(player).line().unwrap_or_default().iter();
            if let (Some(from), Some(to)) = (line.next(), line.next_back()) {
                let colour = if player == Player::Machine { "#8fd0a4" } else { "#f2a39e" };
                let ends = [from, to].map(|tile| square(tile).center());
                self.line(ends, colour, round(board.width() / 14.0));
            }
        }
        for tile in Tile::all() {
            if let Some(player) = played.at(tile) {
                self.disc(square(tile), player, lit == Some(tile));
            }
        }
    }

    fn disc(&mut self, tile: Rect, player: Player, lit: bool) {
        let Pos2 { x, y } = tile.center();
        let (colour, weight) = if lit { (RED, 0.13) } else { (INK, 0.07) };
        let thickness = round(tile.width() * weight);
        if player == Player::Machine {
            let radius = round(tile.width() * 0.29);
            self.0.push(format!(
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{colour}" stroke-width="{thickness}"/>"#
            ));
        } else {
            let arm = tile.width() / 4.0;
            for arm in [vec2(arm, arm), vec2(arm, -arm)] {
                self.line([tile.center() - arm, tile.center() + arm], colour, thickness);
            }
        }
    }

    fn key(&mut self, top: f32, width: f32, is_blank: bool, flawed: bool, source: &str) {
        self.line([MARGIN, MARGIN + width].map(|x| pos2(x, top)), RULE, 1.0);
        let mut y = top + 22.0;
        let sample = |x| Rect::from_min_size(pos2(x, y - 9.5), Vec2::splat(19.0));
        let (human, machine) = (sample(MARGIN), sample(MARGIN + 118.0));
        self.rect(human, 0.0, LATEST);
        self.disc(human, Player::Human, false);
        self.text(human.right() + 7.0, y, 13.0, INK, "", "latest move");
        if is_blank {
            self.text(machine.left(), y, 13.0, INK, "", &format!("Name: {}", "_".repeat(40)));
        } else {
            self.rect(machine, 0.0, LIT);
            self.disc(machine, Player::Machine, true);
            self.text(machine.right() + 7.0, y, 13.0, INK, "", "the reply");
            self.text(MARGIN + 222.0, y, 13.0, CYAN, BOLD, "address");
            self.text(MARGIN + 282.0, y, 13.0, RED, BOLD, "→ hex byte");
            self.diamond(pos2(MARGIN + 380.0, y));
            self.text(MARGIN + 392.0, y, 13.0, INK, "", "also in another chart");
            let dashed = format!(r#"fill="none" stroke="{RULE}"{DASHED}"#);
            self.rect(sample(MARGIN + 550.0), 4.0, &dashed);
            self.text(MARGIN + 576.0, y, 13.0, INK, "", "opening, not counted");
        }
        if flawed {
            y += 24.0;
            let words = "Bytes to blame: a blunder lets X force a win, a stall is no legal move, \
                         missed is a win given up.";
            self.text(MARGIN, y, 13.0, INK, "", words);
        }
        // The end of a long path says more than its start.
        let excess = source.chars().count().saturating_sub(LONGEST_SOURCE);
        let tail: String = source.chars().skip(excess).collect();
        let from = format!("Drawn from {}{tail}.", if excess > 0 { "…" } else { "" });
        self.text(MARGIN, y + 28.0, 11.0, FAINT, "", &from);
    }

    fn diamond(&mut self, Pos2 { x, y }: Pos2) {
        self.0.push(format!(r#"<path d="M{x} {y}m0 -5l5 5l-5 5l-5 -5z" fill="{FAINT}"/>"#));
    }

    fn rect(&mut self, place: Rect, radius: f32, style: &str) {
        let (Pos2 { x, y }, Vec2 { x: width, y: height }) = (place.min, place.size());
        self.0.push(format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {style}/>"#
        ));
    }

    fn line(&mut self, ends: [Pos2; 2], colour: &str, thickness: f32) {
        self.0.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{thickness}" stroke-linecap="round"/>"#,
            coordinates(&ends)
        ));
    }

    fn label(&mut self, place: Rect, size: f32, colour: &str, font: &str, text: &str) {
        let Pos2 { x, y } = place.center();
        let style = format!(r#" font-family="{font}" font-weight="bold" text-anchor="middle""#);
        self.text(x, y, size, colour, &style, text);
    }

    /// `middle` is the height of the text's centre. Not every renderer has `dominant-baseline`.
    fn text(&mut self, x: f32, middle: f32, size: f32, colour: &str, style: &str, text: &str) {
        let y = round(middle + size * 0.36);
        self.0.push(format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{style}>{}</text>"#,
            xml_text(text)
        ));
    }
}

fn coordinates(points: &[Pos2]) -> String {
    points.iter().map(|Pos2 { x, y }| format!("{x},{y}")).join(" ")
}

fn round(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}
