//! The article's reply charts, drawn from the image in the socket.

use egui::{Align2, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};
use game::{Player, Tile};
use rom::chart::{self, Card, Chart, Charts, Ending, Node};

use crate::{
    look::{
        canvas::{Canvas, thousands},
        controls::{HEIGHT, aside, from_right, hotspot, is_narrow, region, row, title},
        theme::{digits, mono, sans, strong},
    },
    model::session::Session,
    request::Request,
    tabs::scroll,
};

const PICKER: f32 = 262.0;
/// Below this scale a chart scrolls, as its text would be too small.
const SMALLEST: f32 = 0.72;

#[derive(Default)]
pub(super) struct ChartsPage {
    selected: Option<String>,
    /// The chart that the game was last in. When that changes, the page follows.
    followed: Option<String>,
}

impl ChartsPage {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, requests: &mut Vec<Request>) {
        let (first, moves) = (session.now().first(), session.now().human_moves());
        let charts = session.socket().charts();
        let playing = charts.of_game(first, &moves).map(|chart| chart.name().to_owned());
        if playing.is_some() && playing != self.followed {
            self.selected.clone_from(&playing);
        }
        self.followed = playing;
        let wanted = [self.selected.as_deref(), Some("X7,4")]
            .into_iter()
            .flatten()
            .find_map(|name| charts.find(name).ok());
        let Some(chart) = wanted.or(charts.all().first()) else { return };

        let (side, main) =
            ui.max_rect().split_left_right_at_x(ui.max_rect().left() + PICKER + 12.0);
        scroll(&mut region(ui, "picker", side), "picker", |ui| self.show_picker(ui, charts, chart));
        let main = main.with_min_x(main.left() + 8.0);
        let canvas = Canvas::new(ui);
        canvas.plate(main, 10.0, canvas.card, canvas.line);
        let main = main.shrink(12.0);
        let heading = &mut row(ui, "heading", main.with_max_y(main.top() + HEIGHT));
        heading.label(egui::RichText::new(format!("Chart {}", chart.name())).font(strong(19.0)));
        from_right(heading, |ui| {
            if ui.button("Save SVG…").on_hover_text("A handout to print").clicked() {
                requests.push(Request::SaveText(
                    format!("{}.svg", chart.name()),
                    chart.svg(&session.socket().name()),
                ));
            }
            if ui
                .button("Save blank…")
                .on_hover_text("The same boards, for a pupil to fill in")
                .clicked()
            {
                let svg = chart.blank_svg(&session.socket().name());
                requests.push(Request::SaveText(format!("{}-blank.svg", chart.name()), svg));
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(
                    egui::Label::new(
                        egui::RichText::new(format!("The opening, and then {}", chart.summary()))
                            .color(canvas.soft),
                    )
                    .truncate(),
                );
            });
        });
        paint_key(&canvas, main.left_bottom() - vec2(0.0, 8.0), is_narrow(ui));

        let tree = Rect::from_x_y_ranges(
            main.x_range(),
            main.top() + HEIGHT + 10.0..=main.bottom() - 26.0,
        );
        let path = (chart.first() == first && !session.now().is_pattern()).then_some(&moves[..]);
        if let Some(moves) = show_tree(&mut region(ui, "tree", tree), charts, chart, path) {
            let first = chart.first();
            self.selected = Some(chart.name().to_owned());
            session.replay(|setup| setup.first = first, &moves);
        }
    }

    fn show_picker(&mut self, ui: &mut Ui, charts: &Charts, current: &Chart) {
        let canvas = Canvas::new(ui);
        let pitch = (PICKER - 28.0) / 9.0;
        let mut grid = |ui: &mut Ui, first: Player, lines: usize| {
            let (rect, _) =
                ui.allocate_exact_size(vec2(PICKER, pitch * lines as f32), Sense::hover());
            let cell = |line: usize, column: usize| {
                Rect::from_min_size(
                    rect.min + vec2(28.0 + pitch * column as f32, pitch * line as f32),
                    Vec2::splat(pitch - 2.0),
                )
            };
            for chart in charts.side(first) {
                // A chart whose opening stalls has no second move, and sits on the diagonal.
                let column = chart.moves().last().map_or(Tile::CENTRE.index(), |tile| tile.index());
                let line = if first == Player::Human {
                    chart.moves().first().map_or(0, |tile| tile.index())
                } else {
                    0
                };
                if pick(ui, cell(line, column), column + 1, chart, chart.name() == current.name()) {
                    self.selected = Some(chart.name().to_owned());
                }
            }
            for line in 0..lines {
                let name = if first == Player::Human {
                    format!("X{},", line + 1)
                } else {
                    "O,".to_owned()
                };
                canvas.write(
                    pos2(rect.left(), cell(line, 0).center().y),
                    Align2::LEFT_CENTER,
                    name,
                    sans(13.0),
                    canvas.soft,
                );
            }
        };
        title(ui, "Human first");
        grid(ui, Player::Human, 9);
        show_tally(ui, charts, current);
        ui.add_space(6.0);
        title(ui, "Machine first");
        grid(ui, Player::Machine, 1);
        aside(ui, charts.tally(Player::Machine).to_string());
    }
}

/// One chart's button. Returns whether it was clicked.
fn pick(ui: &Ui, rect: Rect, number: usize, chart: &Chart, selected: bool) -> bool {
    let (canvas, response) =
        (Canvas::new(ui), hotspot(ui, rect, chart.name(), format!("Open chart {}", chart.name())));
    let (fill, ink) = match (selected, chart.is_flawed()) {
        (true, flawed) => (if flawed { canvas.bad } else { canvas.accent }, canvas.card),
        (false, true) => (canvas.tint(canvas.bad, 0.25), canvas.text),
        (false, false) => (canvas.raised, canvas.soft),
    };
    let outline = if response.hovered() || response.has_focus() {
        canvas.text
    } else if chart.is_flawed() {
        canvas.bad
    } else {
        fill
    };
    canvas.plate(rect, 5.0, fill, outline);
    canvas.centred(rect.center(), number, mono(12.5), ink);
    response.on_hover_text(format!("{}: {}", chart.name(), chart.summary())).clicked()
}

/// Two lines that climb chart by chart: every reply, and only those not met before.
fn show_tally(ui: &mut Ui, charts: &Charts, current: &Chart) {
    let tally = charts.tally(Player::Human);
    ui.add_space(4.0);
    title(
        ui,
        format!("{} replies fall to {}", thousands(tally.replies), thousands(tally.distinct)),
    );
    let (rect, _) = ui.allocate_exact_size(vec2(PICKER, 104.0), Sense::hover());
    let canvas = Canvas::new(ui);
    let plot = rect.with_max_x(rect.right() - 66.0).shrink2(vec2(0.0, 8.0));
    let (mut all, mut distinct) = (0, 0);
    let pitch = plot.width() / tally.charts.max(1) as f32;
    let top =
        |count: usize| plot.bottom() - plot.height() * count as f32 / tally.replies.max(1) as f32;
    for (index, chart) in charts.side(Player::Human).enumerate() {
        (all, distinct) = (all + chart.replies().count(), distinct + chart.fresh());
        let column = plot.left() + pitch * index as f32..=plot.left() + pitch * (index + 1) as f32;
        let lit = chart.name() == current.name();
        for (count, ink) in [(all, canvas.line), (distinct, canvas.tint(canvas.address, 0.75))] {
            let bar = Rect::from_x_y_ranges(column.clone(), top(count)..=plot.bottom());
            canvas.painter.rect_filled(
                bar,
                0.0,
                if lit { ink.lerp_to_gamma(canvas.text, 0.6) } else { ink },
            );
        }
    }
    let label_y = [top(all), top(distinct).max(top(all) + 30.0)];
    for (y, count, word, ink) in [
        (label_y[0], all, "in all", canvas.soft),
        (label_y[1], distinct, "distinct", canvas.address),
    ] {
        canvas.write(pos2(plot.right() + 8.0, y), Align2::LEFT_CENTER, count, digits(14.0), ink);
        canvas.write(
            pos2(plot.right() + 8.0, y + 14.0),
            Align2::LEFT_CENTER,
            word,
            sans(11.5),
            ink,
        );
    }
    aside(
        ui,
        format!(
            "Running totals over the {} charts. Two orders of play that leave the same discs share one byte.",
            tally.charts
        ),
    );
}

fn paint_key(canvas: &Canvas, mut at: Pos2, narrow: bool) {
    for (text, ink) in
        [("address", canvas.address), ("byte", canvas.byte), ("this game's path", canvas.accent)]
    {
        at.x = canvas.write(at, Align2::LEFT_CENTER, text, sans(12.5), ink).right() + 16.0;
    }
    paint_shared(canvas, at + vec2(5.0, 0.0), 5.0);
    let text = if narrow {
        "also in another chart"
    } else {
        "also in another chart.  Click a board to play to it."
    };
    canvas.write(at + vec2(16.0, 0.0), Align2::LEFT_CENTER, text, sans(12.5), canvas.soft);
}

fn paint_shared(canvas: &Canvas, centre: Pos2, radius: f32) {
    let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)]
        .map(|way| centre + way * radius);
    canvas.painter.add(egui::Shape::convex_polygon(
        corners.to_vec(),
        canvas.faint,
        egui::Stroke::NONE,
    ));
}

/// Where the layout's units fall on the screen.
#[derive(Clone, Copy)]
struct Frame {
    origin: Pos2,
    scale: f32,
}

impl Frame {
    fn point(self, point: chart::Point) -> Pos2 {
        self.origin + vec2(point.x, point.y) * self.scale
    }

    fn rect(self, rect: chart::Rect) -> Rect {
        Rect::from_center_size(
            self.point(rect.centre()),
            vec2(rect.width, rect.height) * self.scale,
        )
    }
}

/// Returns the moves of the board that was clicked.
fn show_tree(
    ui: &mut Ui,
    charts: &Charts,
    chart: &Chart,
    path: Option<&[Tile]>,
) -> Option<Vec<Tile>> {
    let (layout, room) = (chart.layout(), ui.available_size());
    let scale = (room.x / layout.width).min(room.y / layout.height).clamp(SMALLEST, 1.5);
    let size = vec2(layout.width, layout.height) * scale;
    let mut clicked = None;
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let (rect, _) = ui.allocate_exact_size(size.max(room) - Vec2::splat(0.5), Sense::hover());
        let (canvas, frame) =
            (Canvas::new(ui), Frame { origin: rect.center() - size / 2.0, scale });
        let on_path = |node: &Node| path.is_some_and(|moves| moves.starts_with(&node.moves));
        let mut nodes: Vec<_> = chart.nodes().iter().zip(&layout.cards).collect();
        nodes.sort_by_key(|(node, _)| on_path(node));
        for &(node, card) in &nodes {
            let stroke = if on_path(node) { (2.5, canvas.accent) } else { (1.2, canvas.line) };
            canvas
                .painter
                .line(card.edge.iter().map(|&point| frame.point(point)).collect(), stroke);
        }
        for (node, card) in chart.nodes().iter().zip(&layout.cards) {
            let response = hotspot(ui, frame.rect(card.frame), &node.moves, describe(node));
            paint_card(
                &canvas,
                frame,
                node,
                card,
                on_path(node),
                response.hovered() || response.has_focus(),
            );
            let others = node
                .reply
                .filter(|reply| reply.shared)
                .into_iter()
                .flat_map(|reply| charts.holding(reply.address));
            let others: Vec<_> =
                others.map(Chart::name).filter(|&name| name != chart.name()).collect();
            let tip = if others.is_empty() {
                "Play to here".to_owned()
            } else {
                format!("Also in {}", others.join("  "))
            };
            if response.on_hover_text(tip).clicked() {
                clicked = Some(node.moves.clone());
            }
        }
    });
    clicked
}

fn describe(node: &Node) -> String {
    let moves: Vec<_> = node.moves.iter().map(Tile::to_string).collect();
    let mut text = if moves.is_empty() {
        "The opening".to_owned()
    } else {
        format!("After X{}", moves.join(","))
    };
    if let Some(reply) = node.reply {
        text += &format!(
            ": {} holds {:02X}{}",
            reply.address,
            reply.byte,
            if reply.shared { ", shared" } else { "" }
        );
    }
    text + &node.note().map(|note| format!(", {note}")).unwrap_or_default()
}

fn paint_card(
    canvas: &Canvas,
    frame: Frame,
    node: &Node,
    card: &Card,
    on_path: bool,
    pointed: bool,
) {
    let (outline, size) =
        (frame.rect(card.frame), |size: f32| (size * frame.scale * 2.0).round() / 2.0);
    let flawed = node.reply.is_some_and(|reply| reply.flaw.is_some());
    canvas.plate(
        outline,
        7.0,
        if on_path { canvas.tint(canvas.accent, 0.12) } else { canvas.card },
        canvas.line,
    );
    let ring = [(pointed, canvas.text), (flawed, canvas.bad), (on_path, canvas.accent)]
        .into_iter()
        .find(|ring| ring.0);
    if let Some((_, colour)) = ring {
        canvas.ring(outline, 7.0, colour);
    }
    canvas.small_board(
        frame.rect(card.board),
        node.position.address(),
        node.reply.and_then(|reply| reply.tile),
    );
    let text = |rect: chart::Rect, text: String, font, ink| {
        let font = canvas.fitted(&text, font, frame.rect(rect).width() + 4.0);
        canvas.centred(frame.rect(rect).center(), text, font, ink);
    };
    text(
        card.heading,
        node.moves.last().map_or("start".to_owned(), |tile| format!("X{tile}")),
        strong(size(14.0)),
        canvas.text,
    );
    if let Some(reply) = node.reply {
        text(card.address, reply.address.to_string(), digits(size(15.0)), canvas.address);
        text(card.byte, format!("→{:02X}", reply.byte), digits(size(15.0)), canvas.byte);
        if reply.shared {
            paint_shared(canvas, frame.rect(card.shared).center(), size(5.0));
        }
    }
    if let Some(note) = node.note() {
        let ink = match node.ending {
            Some(Ending::Win) if !flawed => canvas.good,
            Some(Ending::Draw) if !flawed => canvas.soft,
            _ => canvas.bad,
        };
        text(card.note, note.to_owned(), strong(size(12.5)), ink);
    }
}
