//! Making a table of one's own: by hand, by rules, or by letting matchboxes learn.

mod curve;
mod hand;
mod judge;
mod learning;
mod matchbox;
mod rules;

use egui::{Button, Key, Popup, Rect, RichText, Ui, Vec2};
use game::{Player, Tile};
use table::Work;

use crate::{
    look::{
        canvas::Canvas,
        controls::{Icon, IconButton, announce, aside, primary, segmented},
        layout::{Spot, from_right, in_card, is_stacked, region, row, scroll, spot},
        screen::{control_height, is_small, worded},
        theme::{Palette, strong},
    },
    model::{
        session::Session,
        workshop::{Way, Workshop},
    },
    request::Request,
    stage,
};

const GAP: f32 = 14.0;
const FIRST: [(Player, &str); 2] = [(Player::Human, "Human"), (Player::Machine, "Machine")];

#[derive(Default)]
pub(crate) struct MakePage {
    pub(crate) workshop: Workshop,
    /// Set by a lesson that asks the learner to find a winning game unaided.
    pub(crate) hides_game: bool,
    hand: hand::ByHand,
    pub(crate) learning: learning::Learning,
}

impl MakePage {
    pub(crate) fn open(&mut self, work: Work) {
        if matches!(work, Work::Learned(_)) {
            self.learning = Default::default();
        }
        self.workshop.open(work);
    }

    /// Puts the changed work of the way on view in the socket.
    fn edit(&mut self, work: Option<Work>, requests: &mut Vec<Request>) {
        let Some(work) = work else { return };
        self.workshop.piece_mut(Way::of(&work)).edit(work);
        requests.push(Request::Burn);
    }

    pub(crate) fn undo(&mut self, redoes: bool, requests: &mut Vec<Request>) {
        let way = self.workshop.way;
        requests.extend(self.workshop.piece_mut(way).undo(redoes).then_some(Request::Burn));
    }

    /// A click on a tile, or its key: a move, or the answer to the machine's question.
    pub(crate) fn touch(&mut self, tile: Tile, session: &mut Session, requests: &mut Vec<Request>) {
        let (way, piece) = (self.workshop.way, self.workshop.current());
        match hand::question(piece, session) {
            _ if way == Way::Learning => self.learning.play(tile, self.workshop.piece_mut(way)),
            Some(position) => {
                let answered = self.hand.answer(piece, position, tile);
                self.edit(answered, requests);
            }
            None if piece.is_in(session.socket()) => session.touch(tile),
            None => {}
        }
    }

    pub(crate) fn press(&mut self, key: Key, session: &mut Session) {
        let (way, piece) = (self.workshop.way, self.workshop.current());
        match key {
            Key::N if way == Way::Learning => self.learning.restart(self.learning.first(), piece),
            Key::F if way == Way::Learning => {
                self.learning.restart(self.learning.first().other(), piece)
            }
            Key::N => session.new_game(|_| {}),
            Key::F => session.set_first(session.now().first().other()),
            Key::G if way == Way::Hand && piece.is_in(session.socket()) => {
                hand::go_to_gap(piece, session)
            }
            _ => {}
        }
    }

    /// What to say under the board.
    pub(crate) fn sentence(&self, session: &Session) -> String {
        let piece = self.workshop.current();
        match hand::question(piece, session) {
            _ if self.workshop.way == Way::Learning => self.learning.sentence(piece),
            Some(_) if !session.socket().has_our_map() => {
                "It has no reply to this. Click the tile where its O should go.".to_owned()
            }
            Some(position) => format!(
                "Address {} holds no reply. Click the tile where its O should go.",
                position.address()
            ),
            None if piece.is_in(session.socket()) => session.sentence(),
            None => format!("The socket holds {}.", session.socket().name()),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, requests: &mut Vec<Request>) {
        let all = ui.max_rect();
        self.show_bar(
            &mut row(ui, "bar", all.with_max_y(all.top() + control_height(ui))),
            requests,
        );
        let body =
            all.with_min_y(all.top() + control_height(ui) + if is_small(ui) { 4.0 } else { 12.0 });
        let way = self.workshop.way;
        if way != Way::Learning && self.workshop.current().is_in(session.socket()) {
            session.catch_up();
        }
        let (game, work, judge) = arrange(ui, body);
        let bottom = self.show_game(ui, game, session, requests);
        let mut changed = None;
        let work = work.unwrap_or(body.with_min_y(bottom + 8.0).with_max_y(bottom + 600.0));
        let bottom = in_card(ui, "work", work, |ui| {
            scroll(ui, "work", |ui| match way {
                Way::Hand => changed = self.hand.show(ui, self.workshop.current(), session),
                Way::Rules => changed = rules::show(ui, self.workshop.current(), session),
                Way::Learning => self.learning.show(ui, self.workshop.piece_mut(way), requests),
            });
        });
        let judge = judge.unwrap_or(work.with_min_y(bottom + 8.0).with_max_y(bottom + 600.0));
        let bottom = in_card(ui, "judge", judge, |ui| {
            scroll(ui, "judge", |ui| {
                judge::show(ui, self.workshop.current(), self.hides_game, session, requests)
            });
        });
        spot(ui, Spot::Judge, judge.with_min_y(judge.top().max(bottom - 220.0)).with_max_y(bottom));
        self.edit(changed, requests);
    }

    fn show_bar(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let ways =
            [(Way::Hand, "By hand"), (Way::Rules, "By rules"), (Way::Learning, "By learning")];
        let tip = "Each way keeps its own work";
        self.workshop.way =
            segmented(ui, ("Make", tip), self.workshop.way, &ways).unwrap_or(self.workshop.way);
        from_right(ui, |ui| {
            if ui.available_width() < 380.0 {
                let button = ui.add(IconButton::new(Icon::Menu, "", "Save, open or undo"));
                Popup::menu(&button).show(|ui| self.show_file_buttons(ui, requests));
            } else {
                self.show_file_buttons(ui, requests);
            }
        });
    }

    fn show_file_buttons(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let (way, piece) = (self.workshop.way, self.workshop.current());
        let button = |ui: &mut Ui, is_enabled, text, tip: &str| {
            ui.add_enabled(is_enabled, Button::new(text)).on_hover_text(worded(ui, tip)).clicked()
        };
        if button(
            ui,
            !piece.is_blank(),
            "Save…",
            &format!("Save your {} as a file (Ctrl+S)", way.noun()),
        ) {
            requests.push(Request::SaveWork(way));
        }
        if button(
            ui,
            true,
            "Open…",
            "Open a table in CSV, a list of rules, or saved matchboxes (Ctrl+O)",
        ) {
            requests.push(Request::OpenRom);
        }
        if button(ui, !piece.is_blank(), "Start again", "Clear this way's work") {
            requests.push(Request::ReplaceWork(piece.blank()));
        }
        let is_unsaved = piece.is_unsaved();
        if way != Way::Learning && button(ui, piece.can_undo(), "Undo", "Ctrl+Z") {
            self.undo(false, requests);
        }
        if is_unsaved {
            aside(ui, "Not saved");
        }
    }

    /// The board, with whose turn it is above it, and the sentence below or beside it. Returns its bottom.
    fn show_game(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        session: &mut Session,
        requests: &mut Vec<Request>,
    ) -> f32 {
        let (heading, rest) = rect.split_top_bottom_at_y(rect.top() + 34.0);
        let is_beside =
            is_small(ui) && rect.height() < rect.width() + 150.0 && rect.width() > 320.0;
        let side = if is_beside {
            rest.height().min(rect.width() / 2.0)
        } else {
            rect.width().min((rest.height() - control_height(ui) - 88.0).max(200.0))
        };
        let indent = if is_small(ui) && !is_beside { (rect.width() - side) / 2.0 } else { 0.0 };
        let board = Rect::from_min_size(rest.min + Vec2::X * indent, Vec2::splat(side.floor()));
        let rest = if is_beside {
            rest.with_min_x(board.right() + 10.0)
        } else {
            rest.with_min_y(board.bottom() + 10.0)
        };
        let (way, palette) = (self.workshop.way, Palette::of(ui.ctx()));
        let is_learning = way == Way::Learning;
        let is_ready = is_learning || self.workshop.current().is_in(session.socket());
        let clicked = match () {
            () if is_learning => self.learning.show_board(ui, board),
            () if is_ready => show_machine(ui, board, &self.workshop, session),
            () => {
                show_invitation(ui, board, &self.workshop, requests);
                None
            }
        };
        clicked.into_iter().for_each(|tile| self.touch(tile, session, requests));

        let piece = self.workshop.current();
        let (headline, ink) = match hand::question(piece, session) {
            _ if is_learning => (self.learning.headline(), palette.text),
            Some(_) => ("What should it play?", palette.lamp),
            None if is_ready => (stage::headline(session.now()), palette.text),
            None => ("", palette.text),
        };
        row(ui, "headline", heading.with_max_y(heading.bottom() - 4.0))
            .label(RichText::new(headline).font(strong(19.0)).color(ink));
        let bottom = scroll(&mut region(ui, "below", rest), "below", |ui| {
            ui.add_enabled_ui(is_ready, |ui| {
                ui.horizontal_wrapped(|ui| {
                    let first =
                        if is_learning { self.learning.first() } else { session.now().first() };
                    let other =
                        segmented(ui, ("First", "Who starts (F)"), first, &FIRST).map(|_| Key::F);
                    let key = other.or(ui
                        .button("New game")
                        .on_hover_text("N")
                        .clicked()
                        .then_some(Key::N));
                    key.into_iter().for_each(|key| self.press(key, session));
                })
            });
            let text = self.sentence(session);
            // Only the machine's own question is reworded, since the rest may name the user's file.
            let text = if ink == palette.lamp { worded(ui, text) } else { text };
            announce(&ui.label(RichText::new(text).size(if is_beside { 14.0 } else { 15.0 })));
        });
        if clicked.is_some() {
            ui.ctx().request_repaint();
        }
        bottom.max(board.bottom())
    }
}

/// Where the game, the work and the judge go. One that has no place follows the one before.
fn arrange(ui: &Ui, body: Rect) -> (Rect, Option<Rect>, Option<Rect>) {
    let columns = |left: f32| {
        (
            body.with_max_x(body.left() + left.floor()),
            body.with_min_x(body.left() + left.floor() + GAP),
        )
    };
    if is_stacked(body) {
        (body, None, None)
    } else if is_small(ui) {
        let (game, rest) = columns((body.width() * 0.3).min(body.width() - 350.0).max(200.0));
        (game, Some(rest), None)
    } else if body.height() > body.width() {
        let (game, judge) = columns(body.width() * 0.48);
        let middle = body.top() + game.width() + 150.0;
        (
            game.with_max_y(middle),
            Some(body.with_min_y(middle + GAP)),
            Some(judge.with_max_y(middle)),
        )
    } else {
        let (game, rest) = columns(
            (body.width() * 0.4 - 140.0)
                .clamp(214.0, 460.0)
                .min((body.height() - 150.0).max(250.0)),
        );
        let judge =
            rest.with_min_x(rest.right() - (body.width() * 0.23).clamp(230.0, 340.0).floor());
        (game, Some(rest.with_max_x(judge.left() - GAP)), Some(judge))
    }
}

/// The real machine's board. Returns any tile that was clicked.
fn show_machine(ui: &Ui, board: Rect, workshop: &Workshop, session: &mut Session) -> Option<Tile> {
    let mut clicked = None;
    // The second click of a double one would answer a question that has not been read.
    let pointed = stage::show_board(ui, board, session, |tile, click, session| {
        let is_taken = session.now().discs().position().is_some_and(|it| it.at(tile).is_some());
        clicked = (!(click.double_clicked() && is_taken)).then_some(tile);
    });
    let canvas = Canvas::new(ui);
    for tile in hand::question(workshop.current(), session).iter().flat_map(|it| it.free().iter()) {
        let (cell, strength) =
            (stage::cell(board, tile), if pointed == Some(tile) { 0.9 } else { 0.25 });
        canvas.mark(
            cell.center(),
            cell.width() * 0.24,
            Player::Machine,
            canvas.raised.lerp_to_gamma(canvas.lamp, strength),
        );
    }
    clicked
}

/// In the board's place while the socket holds something else.
fn show_invitation(ui: &mut Ui, board: Rect, workshop: &Workshop, requests: &mut Vec<Request>) {
    let canvas = Canvas::new(ui);
    canvas.small_board(board, Default::default(), None);
    let text = match workshop.current().is_blank() {
        true => "Start from a blank chip".to_owned(),
        false => format!("Burn my {}", workshop.way.noun()),
    };
    let place =
        Rect::from_center_size(board.center(), Vec2::new((board.width() - 8.0).min(196.0), 44.0));
    let button = region(ui, "invitation", place).put(place, primary(ui, &text).wrap());
    requests.extend(button.clicked().then_some(Request::Burn));
}
