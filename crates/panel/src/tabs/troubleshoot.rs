//! Finding the fault in a machine that was built, from the lamps that the builder clicks.

use egui::{Align2, Rect, Ui, Vec2, vec2};
use game::{Player, Tile, Tiles};
use machine::troubleshoot::{Advice, Outlook, Pattern, Sighting};

use crate::{
    look::{
        board::Board,
        canvas::Canvas,
        controls::{
            aside, button_if, heading, hotspot, is_active, primary, styled, title, warning,
        },
        discs::tile_rect,
        layout::{from_right, region, scroll, space},
        screen::is_narrow,
        theme::{Palette, sans, strong},
    },
    model::{
        message::{Hardware, Play, Troubleshoot},
        session::Session,
        troubleshoot::Answers,
    },
    outbox::{Outbox, Sends},
    words::sentence,
};

/// The side of the board on which lamps are clicked, and of the board of an earlier answer.
const BOARD: f32 = 174.0;
const ANSWER: f32 = 54.0;

#[derive(Default)]
pub(super) struct TroubleshootTab {
    /// The pattern on view, and the lamps that have been clicked for it so far.
    pattern: Pattern,
    lit: Tiles,
}

/// Whether there are enough suspects on view to need more room.
pub(super) fn has_list(answers: &Answers) -> bool {
    matches!(answers.result(), Some((_, Some(advice))) if advice.checks.len() > 1)
}

impl TroubleshootTab {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, answers: &Answers) {
        if let Some(reason) = answers.refusal(session) {
            title(ui, sentence(reason));
            if !answers.seen().is_empty() {
                ui.button("Start again").sends(Troubleshoot::StartAgain);
            }
            return;
        }
        let Some((outlook, advice)) = answers.result() else { return show_start(ui, session) };
        let all = ui.max_rect();
        let columns = if is_narrow(ui) { 4.0 } else { 6.0 };
        let (left, right) = all.split_left_right_at_x(all.right() - columns * (ANSWER + 8.0) - 8.0);
        let main = &mut region(ui, "main", left.with_max_x(left.right() - 20.0));
        if let Some(pattern) = outlook.next {
            if pattern != self.pattern {
                *self = Self { pattern, lit: Tiles::NONE };
            }
            self.show_question(main, session, outlook, answers.seen().len() + 1);
        } else if let Some(advice) = advice {
            show_advice(main, session, advice);
        }
        show_answers(&mut region(ui, "answers", right), answers.seen(), outlook);
    }

    fn show_question(&mut self, ui: &mut Ui, session: &Session, outlook: &Outlook, number: usize) {
        let (all, pattern) = (ui.max_rect(), self.pattern);
        let board = Rect::from_min_size(all.min, Vec2::splat(BOARD.min(all.height())));
        let name = |tile| {
            let disc = pattern.discs.position().and_then(|it| it.at(tile));
            let disc = disc.map_or("no disc".to_owned(), |player| player.disc().to_string());
            let state = if self.lit.contains(tile) { "lit" } else { "dark" };
            format!("Your lamp {tile}: {state}, {disc}")
        };
        let theirs = Board { discs: pattern.discs, lit: self.lit, ..Board::default() };
        if let Some(tile) = theirs.show(ui, board, name) {
            self.lit = Tiles::from_bits(self.lit.bits() ^ 1 << tile.index());
            ui.ctx().request_repaint();
        }
        let ui = &mut region(ui, "question", all.with_min_x(board.right() + 18.0));
        scroll(ui, "question", |ui| {
            let has_buttons = session.ports().has_buttons;
            title(ui, format!("Pattern {number}: {}", pattern.task(session.ports())));
            // A real wheel is a blur. The one above is slowed to a lamp at a time, so it is no guide.
            let spins = pattern.spins(session.ports());
            ui.label(match has_buttons {
                true => "Then click each tile here on which the machine's lamp is lit.",
                false if spins => "The wheel is too quick to follow. While it spins, click each tile here whose lamp glows.",
                false if pattern.discs.value() == 0 => "Switch on with the tiles empty. Then click each tile here whose lamp is lit.",
                false => "Switch on with the tiles empty, and place these discs. Then click each tile here whose lamp is lit.",
            });
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                let text = match self.lit.len() {
                    0 => "No lamp is lit".to_owned(),
                    1 => format!("Lamp {} is lit", Sighting::write_lamps(self.lit)),
                    count => format!("These {count} lamps are lit"),
                };
                ui.add(primary(ui, &text))
                    .sends_once(Troubleshoot::Answer(Sighting { pattern, lamps: self.lit }));
                let tip = "Ends the game above, and does this on the emulated board";
                if !spins && ui.button("Try it above").on_hover_text(tip).clicked() {
                    ui.send(Play::NewGame);
                    ui.send(Play::SetFirst(pattern.first));
                    if has_buttons {
                        ui.send(Play::Replay(pattern.first, None, pattern.presses().collect()));
                    } else {
                        ui.send(Play::SetPattern(pattern.discs));
                    }
                }
            });
            ui.add_space(4.0);
            aside(ui, format!("{} {}", outlook.summary(), assumption(session)));
            if session.report().image.sides().all(|(_, counts)| counts.stalls > 0)
                && session.now().faults().is_empty()
            {
                warning(ui, "This image stalls on the emulated board too. See Verdict first.");
            }
        });
    }
}

/// The answers outlast a change of either, so this is always on view.
fn assumption(session: &Session) -> String {
    let (board, rom) = (session.board().full_name(), &session.socket().name);
    format!("This is for the board ({board}) and the ROM ({rom}) chosen above.")
}

fn show_start(ui: &mut Ui, session: &Session) {
    title(ui, "Does the machine that you built light the wrong lamp?");
    ui.set_max_width(ui.available_width().min(680.0));
    ui.label(format!(
        "Try a few patterns of discs or presses on it, and click the lamps that light. Each answer rules \
         out the faults that would light other lamps. {}", assumption(session)
    ));
    aside(
        ui,
        "It looks for one held net, one swap within a bus, one bridge between neighbouring pins, \
             or sensors that are all inverted or out of order.",
    );
    ui.add_space(4.0);
    ui.add(primary(ui, "Start"))
        .accessible_name("Start troubleshooting")
        .sends(Troubleshoot::Start);
}

fn show_advice(ui: &mut Ui, session: &Session, advice: &Advice) {
    let palette = Palette::of(ui.ctx());
    scroll(ui, "advice", |ui| {
        heading(ui, &advice.headline, 16.0);
        aside(ui, assumption(session));
        advice.notes.iter().for_each(|note| _ = aside(ui, note));
        for check in &advice.checks {
            ui.separator();
            ui.horizontal(|ui| {
                styled(ui, check.fault.phrase(), strong(14.0), palette.bad);
                from_right(ui, |ui| {
                    let is_made = session.now().faults() == [check.fault.clone()];
                    let button = button_if(ui, !is_made, "Make it above");
                    let button = button.accessible_name(format!("Make it above: {}", check.fault));
                    if button.on_hover_text("Makes this the emulated board's only fault").clicked()
                    {
                        ui.send(Hardware::ClearFaults);
                        ui.send(Hardware::AddFault(check.fault.clone()));
                    }
                });
            });
            ui.add_space(-6.0);
            ui.label(&check.measure);
            aside(ui, format!("Look at {}.", check.pins.join(", ")));
        }
        if let Some(text) = &advice.afterword {
            ui.separator();
            aside(ui, text);
        }
    });
}

fn show_answers(ui: &mut Ui, seen: &[Sighting], outlook: &Outlook) {
    if seen.is_empty() {
        return;
    }

    ui.horizontal(|ui| {
        title(ui, "Your answers");
        from_right(ui, |ui| ui.button("Start again").sends(Troubleshoot::StartAgain));
    });
    scroll(ui, "answers", |ui| {
        ui.spacing_mut().item_spacing = vec2(8.0, 4.0);
        if !outlook.doubtful.is_empty() {
            aside(ui, "Without one of those in red, the rest would fit. Click it to take it back.");
        }
        ui.horizontal_wrapped(|ui| {
            for (index, &sighting) in seen.iter().enumerate() {
                show_answer(ui, index, sighting, outlook.doubtful.contains(&index));
            }
        });
        // Below the answers, so that two rows of them are in view.
        if outlook.doubtful.is_empty() {
            aside(ui, "Click one to take it back.");
        }
    });
}

fn show_answer(ui: &mut Ui, index: usize, sighting: Sighting, is_doubtful: bool) {
    let rect = space(ui, vec2(ANSWER, ANSWER + 16.0));
    let doubt = if is_doubtful { ", doubtful" } else { "" };
    let response =
        hotspot(ui, rect, index, format!("Take back answer {}: {sighting}{doubt}", index + 1));
    let (canvas, board) = (Canvas::new(ui), rect.with_max_y(rect.top() + ANSWER));
    for tile in Tile::all() {
        let cell = tile_rect(board.shrink(3.0), tile, 1.5);
        canvas.small_tile(cell, sighting.pattern.discs, tile, sighting.lamps.contains(tile));
    }
    let switch = if sighting.pattern.first == Player::Machine { " FIRST" } else { "" };
    let label = format!("{}{switch}", index + 1);
    let ink = if is_doubtful { canvas.bad } else { canvas.faint };
    canvas.write(rect.center_bottom(), Align2::CENTER_BOTTOM, label, sans(11.5), ink);
    if is_active(&response) {
        canvas.ring(board, 5.0, canvas.accent);
    } else if is_doubtful {
        canvas.ring(board, 5.0, canvas.bad);
    }
    response.on_hover_text(sighting.to_string()).sends_once(Troubleshoot::TakeBack(index));
}
