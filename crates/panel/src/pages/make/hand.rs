//! A table by hand: the machine asks wherever it has no reply.

use egui::{Button, Rect, RichText, Sense, Ui, Vec2, vec2};
use game::{Player, Position, Tile};
use machine::Status;

use table::{Gap, Work, grade::Flaw};

use crate::{
    look::{
        canvas::Canvas,
        controls::{aside, hotspot, primary, title},
        layout::{Spot, spot},
        screen::worded,
        theme::{mono, strong},
    },
    model::{session::Session, workshop::Piece},
    words::thousands,
};

/// The side of each small board.
const CARD: f32 = 54.0;

pub(super) struct ByHand {
    /// Whether an answer also serves the turned and mirrored positions.
    is_symmetric: bool,
    /// A position whose reply has just been taken out, to be asked for again.
    reopened: Option<Position>,
}

impl Default for ByHand {
    fn default() -> Self {
        Self { is_symmetric: true, reopened: None }
    }
}

/// The position in which the machine has stalled, if that is for want of a reply in a table made by hand.
pub(super) fn question(piece: &Piece, session: &Session) -> Option<Position> {
    let Work::Hand(replies) = piece.work() else { return None };
    let is_stalled = session.now().status() == Status::Stalled && piece.is_in(session.socket());
    session
        .now()
        .discs()
        .position()
        .filter(|&it| is_stalled && it.starter().is_some() && replies.at(it).is_none())
}

/// The gaps that this board can meet.
fn gaps<'a>(
    piece: &'a Piece,
    session: &Session,
) -> impl Iterator<Item = &'a Gap> + Clone + use<'a> {
    let has_first = session.ports().has_first();
    piece.outcome().gaps.iter().filter(move |gap| has_first || gap.first == Player::Human)
}

/// Plays up to a missing reply: one for the side that starts now, while there are any.
pub(super) fn go_to_gap(piece: &Piece, session: &mut Session) {
    let (first, asked) = (session.now().first(), question(piece, session));
    let mut all: Vec<_> = gaps(piece, session).collect();
    all.sort_by_key(|gap| gap.first != first);
    let after = all.iter().position(|gap| Some(gap.position) == asked).map_or(0, |at| at + 1);
    if let Some(gap) = all.get(after).or(all.first()) {
        session.replay(|setup| setup.first = gap.first, &gap.moves);
    }
}

impl ByHand {
    /// The table with this answer in it, unless the tile is taken.
    pub(super) fn answer(&self, piece: &Piece, position: Position, tile: Tile) -> Option<Work> {
        let mut replies = piece.work().table();
        replies.store(position, tile, self.is_symmetric);
        position.free().contains(tile).then_some(Work::Hand(replies))
    }

    /// Returns the table if it was changed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        piece: &Piece,
        session: &mut Session,
    ) -> Option<Work> {
        let is_burnt = piece.is_in(session.socket());
        let reopened = self.reopened.take().filter(|_| is_burnt);
        if let Some(gap) = gaps(piece, session).find(|gap| Some(gap.position) == reopened) {
            session.replay(|setup| setup.first = gap.first, &gap.moves);
            ui.ctx().request_repaint();
        }
        let (missing, stored) = (gaps(piece, session).count(), &piece.outcome().replies);
        let count = |count, one, many| {
            format!("{} {}", thousands(count), if count == 1 { one } else { many })
        };
        ui.label(
            RichText::new(match missing {
                0 => "No reply is missing".to_owned(),
                _ => format!("{} missing", count(missing, "reply is", "replies are")),
            })
            .font(strong(18.0)),
        );
        let for_human = gaps(piece, session).filter(|gap| gap.first == Player::Human).count();
        aside(
            ui,
            match missing {
                0 => "Every game can be played to its end. Now see what the judge says.".to_owned(),
                _ => format!(
                    "{for_human} when the human starts, and {} when the machine does. Play, and it asks whenever it is \
                 stuck. Each answer leads to new positions, so the count rises before it falls.",
                    missing - for_human
                ),
            },
        );
        ui.horizontal_wrapped(|ui| {
            let (text, can_go) = ("Go to the next", is_burnt && missing > 0);
            let is_urged = can_go && question(piece, session).is_none();
            let button = ui
                .add_enabled(can_go, if is_urged { primary(ui, text) } else { Button::new(text) });
            spot(ui, Spot::Work, button.rect);
            if button.on_hover_text("Plays up to a missing reply (G)").clicked() {
                go_to_gap(piece, session);
                Spot::Top.reveal(ui.ctx());
                ui.ctx().request_repaint();
            }
            ui.checkbox(&mut self.is_symmetric, "Also store it turned and mirrored");
        });
        ui.separator();
        if stored.is_empty() {
            title(ui, "As the article's author did it");
            for line in [
                "1.  Put an X on the board. The blank chip has no reply, so the machine stalls.",
                "2.  Click the tile where its O should go. That tile's number is stored at the board's address.",
                "3.  Play on, or go to the next missing reply, until there are none.",
            ] {
                ui.label(worded(ui, line));
            }
            return None;
        }
        title(
            ui,
            worded(
                ui,
                format!(
                    "{} in play. Click one to change it.",
                    count(stored.len(), "reply", "replies")
                ),
            ),
        );
        let losing = |it: &&table::grade::Finding| it.kind == Flaw::Loss;
        let blunders: Vec<_> = session
            .report()
            .image
            .findings
            .iter()
            .filter(|it| is_burnt && losing(it))
            .map(|it| it.position)
            .collect();
        let position = show_replies(ui, stored, &blunders, session.socket().has_our_map())?;
        let mut replies = piece.work().table();
        replies.erase(position, self.is_symmetric);
        self.reopened = Some(position);
        Spot::Top.reveal(ui.ctx());
        Some(Work::Hand(replies))
    }
}

/// Each reply as a small board, with any that lose first. Returns the position of one that was clicked.
fn show_replies(
    ui: &mut Ui,
    replies: &[(Position, Tile)],
    blunders: &[Position],
    has_our_map: bool,
) -> Option<Position> {
    let mut replies = replies.to_vec();
    replies.sort_by_key(|it| !blunders.contains(&it.0));
    let pitch = vec2(CARD + 10.0, CARD + 24.0);
    let across = (((ui.available_width() + 4.0) / pitch.x) as usize).max(1);
    let (all, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), pitch.y * replies.len().div_ceil(across) as f32),
        Sense::hover(),
    );
    let (canvas, mut clicked) = (Canvas::new(ui), None);
    for (index, (position, tile)) in replies.into_iter().enumerate() {
        let corner = all.min
            + Vec2::splat(3.0)
            + pitch * vec2((index % across) as f32, (index / across) as f32);
        let card = Rect::from_min_size(corner, Vec2::splat(CARD));
        // A row beyond each edge is kept, so that the Tab key can go on to it.
        if !ui.is_rect_visible(card.expand(pitch.y)) {
            continue;
        }
        let (address, loses) = (position.address(), blunders.contains(&position));
        let name = format!(
            "Change the reply to {}: tile {tile}{}",
            table::discs(address),
            if loses { ", which loses" } else { "" }
        );
        let response = hotspot(ui, card, address, &name).on_hover_text(name);
        canvas.small_board(card, address, Some(tile));
        let (text, ink) = if loses {
            ("loses".to_owned(), canvas.bad)
        } else if has_our_map {
            (address.to_string(), canvas.faint)
        } else {
            (format!("tile {tile}"), canvas.faint)
        };
        canvas.centred(card.center_bottom() + vec2(0.0, 10.0), text, mono(11.0), ink);
        if response.hovered() || response.has_focus() || loses {
            canvas.ring(
                card.expand(3.0),
                5.0,
                if loses && !response.has_focus() { canvas.bad } else { canvas.accent },
            );
        }
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        // After the first click of a double one, another reply has this place.
        clicked =
            clicked.or((response.clicked() && !response.double_clicked()).then_some(position));
    }
    clicked
}
